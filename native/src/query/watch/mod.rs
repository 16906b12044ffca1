//! Records what a `watch` samples: a summary for its answer, and a series for the history.

mod series;
mod summary;

use std::collections::BTreeMap;
use std::time::Instant;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{json, Value};

use series::Series;
use summary::{preview, Moment, Summary};

const MOST_ERRORS: usize = 5;

/// The watches that are running.
#[derive(Default)]
pub struct Watches {
    running: BTreeMap<u64, Recording>,
    begun: u64,
}

impl Watches {
    pub fn begin(&mut self, name: String, expressions: Vec<String>) -> u64 {
        self.begun += 1;
        self.running.insert(self.begun, Recording::new(name, expressions));
        self.begun
    }

    pub fn sample(&mut self, watch: u64, frame: u32, row: &[u8]) {
        if let Some(recording) = self.running.get_mut(&watch) {
            recording.sample(frame, row);
        }
    }

    pub fn log_error(&mut self, message: &str) {
        self.running.values_mut().for_each(|recording| recording.log_error(message));
    }

    pub fn handles(&self) -> Vec<u64> {
        self.running.keys().copied().collect()
    }

    pub fn take(&mut self, watch: u64) -> Option<Recording> {
        self.running.remove(&watch)
    }
}

pub struct Recording {
    /// Of the named result that takes the series.
    pub name: String,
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
    pub fn new(name: String, expressions: Vec<String>) -> Self {
        Self {
            name,
            started: Instant::now(),
            summaries: expressions.iter().map(|expression| Summary::new(expression)).collect(),
            series: Series::new(expressions),
            errors: Vec::new(),
            errors_omitted: 0,
        }
    }

    /// `row` is a JSON array with a value, or `{"$error": TEXT}`, for each expression.
    pub fn sample(&mut self, frame: u32, row: &[u8]) {
        let values: Vec<&RawValue> = serde_json::from_slice(row).expect("the package writes JSON");
        let moment = Moment { time: self.elapsed(), frame };
        let kept = self.summaries.iter_mut().zip(values).map(|(summary, value)| summary.add(moment, value));
        self.series.push(moment, kept.collect());
    }

    fn log_error(&mut self, message: &str) {
        let message = preview(message);
        if let Some(known) = self.errors.iter_mut().find(|known| known.message == message) {
            known.count += 1;
        } else if self.errors.len() < MOST_ERRORS {
            self.errors.push(LoggedError { message, time: self.elapsed(), count: 1 });
        } else {
            self.errors_omitted += 1;
        }
    }

    pub fn summary(&self) -> Value {
        let mut answer = json!({
            "seconds": self.elapsed(),
            "samples": self.series.samples(),
            "watched": self.summaries,
            "errors": self.errors,
            "series": self.name,
        });
        if self.errors_omitted > 0 {
            answer["errorsOmitted"] = self.errors_omitted.into();
        }
        answer
    }

    pub fn series(&self) -> Box<RawValue> {
        self.series.to_json()
    }

    fn elapsed(&self) -> f64 {
        (self.started.elapsed().as_micros() / 100) as f64 / 1e4
    }
}
