//! Finds the names that a misspelt one may have meant.

const MOST: usize = 3;
/// Comparing costs the product of two lengths, and nobody mistypes a name as long as this.
const LONGEST: usize = 200;

/// The closest first. Case and the usual prefixes of fields do not count, and a name that holds the other is near.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let wanted = plain(name);
    let allowed = wanted.chars().count().div_ceil(4);
    let distance = |candidate: &str| {
        let known = plain(candidate);
        let gap = known.len().abs_diff(wanted.len());
        let edits = (gap <= allowed * 3 && known.len() <= LONGEST).then(|| strsim::osa_distance(&wanted, &known));
        let overlaps = wanted.len().min(known.len()) >= 3 && (known.contains(&wanted) || wanted.starts_with(&known));
        edits.filter(|edits| *edits <= allowed).or(overlaps.then_some(allowed + gap))
    };
    let mut near: Vec<_> = candidates.into_iter().filter_map(|known| Some((distance(known)?, known))).collect();
    near.sort_unstable();
    near.dedup();
    near.into_iter().take(MOST).map(|(_, known)| known).collect()
}

fn plain(name: &str) -> String {
    name.strip_prefix("m_").unwrap_or(name).trim_start_matches('_').trim().to_lowercase()
}
