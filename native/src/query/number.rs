//! Writes floats for the package, since Mono's own formatting is slow and not always the shortest.

/// Writes the shortest JSON that reads back as the finite `value`, and gives its length.
pub fn format(value: f64, single: bool, output: &mut [u8]) -> usize {
    let mut buffer = zmij::Buffer::new();
    let text = if single { buffer.format_finite(value as f32) } else { buffer.format_finite(value) };
    let text = text.strip_suffix(".0").unwrap_or(text);
    output[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}
