//! Prints figures as Markdown tables.

#[derive(Clone, Copy)]
pub enum Target {
    /// Ours is at most this fraction of the other's figure.
    AtMost(f64),
    /// Ours is at least this multiple of it.
    AtLeast(f64),
}

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n");
    row(columns);
    println!("|{}", "---|".repeat(columns.len()));
}

pub fn row(cells: &[&str]) {
    println!("| {} |", cells.join(" | "));
}

pub fn comparison_heading(title: &str, other: &str) {
    heading(title, &["Work", "Ours", other, "Ratio", "Target"]);
}

pub fn comparison(work: &str, unit: &str, ours: f64, theirs: f64, target: Target) {
    let ratio = ours / theirs;
    let (met, wanted) = match target {
        Target::AtMost(bound) => (ratio <= bound, format!("at most {}", fraction(bound))),
        Target::AtLeast(bound) => (ratio >= bound, format!("at least {}", fraction(bound))),
    };
    let verdict = format!("{wanted}: {}", if met { "met" } else { "**missed**" });
    row(&[work, &figure(ours, unit), &figure(theirs, unit), &fraction(ratio), &verdict]);
}

/// Three significant digits, or a whole number.
pub fn figure(value: f64, unit: &str) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().take_while(|bound| value < **bound).count().min(2);
    format!("{value:.decimals$} {unit}").trim_end().to_owned()
}

fn fraction(ratio: f64) -> String {
    if ratio < 0.5 { format!("1/{:.1}", 1.0 / ratio) } else { format!("{ratio:.2}x") }.replace(".0x", "x")
}
