//! Writes floats for the package, since Mono's own formatting is slow and not always the shortest.

/// Writes the shortest JSON that reads back as `value`, and gives its length.
pub fn format(value: f64, single: bool, output: &mut [u8]) -> usize {
    let mut buffer = zmij::Buffer::new();
    let text = match value {
        f64::INFINITY => r#""Infinity""#,
        f64::NEG_INFINITY => r#""-Infinity""#,
        _ if value.is_nan() => r#""NaN""#,
        0.0 => "0",
        _ if single => buffer.format_finite(value as f32),
        _ => buffer.format_finite(value),
    };
    copy(text.strip_suffix(".0").unwrap_or(text), output)
}

/// Writes floats, or with three to an item `Vector3`s, each followed by a comma. Gives their length.
pub fn format_items(values: &[f32], are_vectors: bool, output: &mut [u8]) -> usize {
    let frames: &[(&str, &str)] =
        if are_vectors { &[(r#"{"x":"#, ","), (r#""y":"#, ","), (r#""z":"#, "},")] } else { &[("", ",")] };
    let mut length = 0;
    for (value, (before, after)) in values.iter().zip(frames.iter().cycle()) {
        length += copy(before, &mut output[length..]);
        length += format(f64::from(*value), true, &mut output[length..]);
        length += copy(after, &mut output[length..]);
    }
    length
}

fn copy(text: &str, output: &mut [u8]) -> usize {
    output[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}
