//! Records what a `watch` samples: a summary for its answer, and a series for the history.

mod series;
mod summary;

use std::time::Instant;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{json, Value};

use series::Series;
use summary::{preview, Moment, Summary};

const MOST_ERRORS: usize = 5;

pub struct Recording {
    started: Instant,
    summaries: Vec<Summary>,
    series: Series,
    errors: Vec<LoggedError>,
    errors_omitted: u64,
}

#[derive(Serialize)]
struct LoggedError {
    message: String,
    time: f64,
    count: u64,
}

impl Recording {
    pub fn new(expressions: Vec<String>) -> Self {
        Self {
            started: Instant::now(),
            summaries: expressions.iter().map(|expression| Summary::new(expression)).collect(),
            series: Series::new(expressions),
            errors: Vec::new(),
            errors_omitted: 0,
        }
    }

    /// `row` is a JSON array with a value, or `{"$error": TEXT}`, for each expression.
    pub fn sample(&mut self, frame: u32, row: &[u8]) -> serde_json::Result<()> {
        let values: Vec<&RawValue> = serde_json::from_slice(row)?;
        let moment = Moment { time: self.elapsed(), frame };
        let kept = self.summaries.iter_mut().zip(values).map(|(summary, value)| summary.add(moment, value));
        self.series.push(moment, kept.collect());
        Ok(())
    }

    pub fn log_error(&mut self, message: &str) {
        let message = preview(message);
        if let Some(known) = self.errors.iter_mut().find(|known| known.message == message) {
            known.count += 1;
        } else if self.errors.len() < MOST_ERRORS {
            self.errors.push(LoggedError { message, time: self.elapsed(), count: 1 });
        } else {
            self.errors_omitted += 1;
        }
    }

    /// The answer, which points to the series by its `name`, and the series.
    pub fn finish(self, name: &str) -> (Value, Box<RawValue>) {
        let mut answer = json!({
            "seconds": self.elapsed(),
            "samples": self.series.samples(),
            "watched": self.summaries,
            "errors": self.errors,
            "series": name,
        });
        if self.errors_omitted > 0 {
            answer["errorsOmitted"] = self.errors_omitted.into();
        }
        (answer, self.series.to_json())
    }

    fn elapsed(&self) -> f64 {
        (self.started.elapsed().as_micros() / 100) as f64 / 1e4
    }
}
