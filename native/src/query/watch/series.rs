//! The samples of a watch, thinned evenly once they outgrow their bounds.

use std::sync::Arc;

use serde::Serialize;
use serde_json::value::{to_raw_value, RawValue};

use super::summary::Moment;

const MOST_ROWS: usize = 50_000;
const MOST_BYTES: usize = 8 << 20;
const LARGEST_VALUE: usize = 16 << 10;

pub struct Series {
    expressions: Vec<String>,
    /// Every `stride`th sample, then the latest.
    rows: Vec<Row>,
    stride: u64,
    samples: u64,
    bytes: usize,
}

struct Row {
    index: u64,
    moment: Moment,
    values: Vec<Arc<RawValue>>,
}

impl Row {
    fn bytes(&self) -> usize {
        self.values.iter().map(|value| value.get().len() + 1).sum()
    }
}

impl Series {
    pub fn new(expressions: Vec<String>) -> Self {
        Self { expressions, rows: Vec::new(), stride: 1, samples: 0, bytes: 0 }
    }

    pub fn samples(&self) -> u64 {
        self.samples
    }

    pub fn push(&mut self, moment: Moment, mut values: Vec<Arc<RawValue>>) {
        for large in values.iter_mut().filter(|value| value.get().len() > LARGEST_VALUE) {
            *large = raw(&serde_json::json!({"$truncated": format!("{} bytes", large.get().len())})).into();
        }
        if let Some(passed) = self.rows.pop_if(|row| row.index % self.stride != 0) {
            self.bytes -= passed.bytes();
        }
        if self.rows.len() >= MOST_ROWS || self.bytes > MOST_BYTES {
            self.stride *= 2;
            self.rows.retain(|row| row.index % self.stride == 0);
            self.bytes = self.rows.iter().map(Row::bytes).sum();
        }
        let row = Row { index: self.samples, moment, values };
        self.samples += 1;
        self.bytes += row.bytes();
        self.rows.push(row);
    }

    /// Columns of one length, ready to plot.
    pub fn to_json(&self) -> Box<RawValue> {
        #[derive(Serialize)]
        struct Table<'a> {
            stride: u64,
            time: Vec<f64>,
            frame: Vec<u32>,
            watched: Vec<Column<'a>>,
        }
        #[derive(Serialize)]
        struct Column<'a> {
            expression: &'a str,
            values: Vec<&'a RawValue>,
        }
        let column = |at: usize| self.rows.iter().map(|row| &*row.values[at]).collect();
        let expressions = self.expressions.iter().enumerate();
        raw(&Table {
            stride: self.stride,
            time: self.rows.iter().map(|row| row.moment.time).collect(),
            frame: self.rows.iter().map(|row| row.moment.frame).collect(),
            watched: expressions.map(|(at, expression)| Column { expression, values: column(at) }).collect(),
        })
    }
}

fn raw(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("it has only string keys")
}
