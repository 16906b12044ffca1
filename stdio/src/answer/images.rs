//! Moves screenshots out of an answer's JSON, to be sent as images.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};

use super::Answer;

/// Some assistants refuse an answer over 1 MB, its text included.
const ALL_IMAGES_BYTES: usize = 900_000;

type Members = IndexMap<String, Box<RawValue>>;

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Image {
    pub mime_type: String,
    /// Base64.
    pub data: String,
}

impl Answer {
    /// Takes the `image` of the result, or of each step's result.
    pub fn lift_images(&mut self) -> Option<()> {
        let result = self.fields.get_mut("result").filter(|result| result.get().contains("\"mimeType\""))?;
        match serde_json::from_str::<Vec<Members>>(result.get()) {
            Ok(mut steps) => {
                self.images = steps.iter_mut().filter_map(|step| lift(step.get_mut("result")?)).collect();
                *result = to_raw_value(&steps).ok()?;
            }
            Err(_) => self.images.extend(lift(result)),
        }
        Some(())
    }

    /// Drops the earliest images until the rest fit in one MCP answer.
    pub fn limit_images(&mut self) {
        let totals = self.images.iter().rev().scan(0, |total, image| {
            *total += image.data.len();
            Some(*total)
        });
        let dropped = totals.filter(|total| *total > ALL_IMAGES_BYTES).count();
        if self.images.drain(..dropped).count() > 0 {
            self.say(&format!(
                "The first {dropped} of its images did not fit in this answer; each `file` has its picture."
            ));
        }
    }
}

fn lift(result: &mut Box<RawValue>) -> Option<Image> {
    let mut members: Members = serde_json::from_str(result.get()).ok()?;
    let image: Image = serde_json::from_str(members.shift_remove("image")?.get()).ok()?;
    // Anything else would make the assistant refuse the whole answer.
    let is_base64 = image.data.len().is_multiple_of(4)
        && image.data.trim_end_matches('=').bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte));
    (is_base64 && image.mime_type.starts_with("image/")).then_some(())?;
    *result = to_raw_value(&members).ok()?;
    Some(image)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn the_last_images_of_a_list_of_steps_are_kept() {
        let step = |data: &str| json!({"result": {"file": data, "image": {"mimeType": "image/png", "data": data.repeat(400_000)}}});
        let mut answer = Answer::success([step("A"), json!({"result": 1}), step("B"), step("C")]);
        answer.lift_images();
        answer.limit_images();
        assert_eq!(answer.images.iter().map(|image| &image.data[..1]).collect::<String>(), "BC");
        assert_eq!(answer.get::<Value>("result").unwrap()[0], json!({"result": {"file": "A"}}));
        assert!(answer.get::<String>("message").unwrap().contains("first 1 "));
    }
}
