//! Sums up what the profiler's counters read in each frame.

use serde::Deserialize;
use serde_json::{json, Map, Value};

const WORST_FRAMES: usize = 3;

/// Each counter has a value for each frame. The first counter decides which frames are the worst.
#[derive(Deserialize)]
pub struct Samples {
    frames: Vec<i64>,
    counters: Vec<(String, Vec<f64>)>,
}

impl Samples {
    pub fn summary(&self) -> Value {
        let spreads: Map<_, _> = self.counters.iter().map(|(name, values)| (name.clone(), spread(values))).collect();
        let mut order: Vec<usize> = (0..self.frames.len()).collect();
        order.sort_by(|&a, &b| self.counters[0].1[b].total_cmp(&self.counters[0].1[a]));
        let frame = |&at: &usize| -> Map<_, _> {
            let values = self.counters.iter().map(|(name, values)| (name.clone(), rounded(values[at])));
            [("frame".to_owned(), self.frames[at].into())].into_iter().chain(values).collect()
        };
        let worst: Vec<_> = order.iter().take(WORST_FRAMES).map(frame).collect();
        json!({"frames": self.frames.len(), "counters": spreads, "worst": worst})
    }
}

/// Percentiles are by nearest rank, so each is a value that some frame had.
fn spread(values: &[f64]) -> Value {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let [p50, p95, p99, max] = [50, 95, 99, 100].map(|rank| rounded(sorted[(sorted.len() * rank).div_ceil(100) - 1]));
    let mean = rounded(values.iter().sum::<f64>() / values.len() as f64);
    json!({"mean": mean, "p50": p50, "p95": p95, "p99": p99, "max": max})
}

fn rounded(value: f64) -> Value {
    ((value * 1000.0).round() / 1000.0).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let values: Vec<f64> = (1..=200).rev().map(f64::from).collect();
        assert_eq!(spread(&values), json!({"mean": 100.5, "p50": 100.0, "p95": 190.0, "p99": 198.0, "max": 200.0}));
        assert_eq!(spread(&[7.0])["p50"], 7.0);
    }
}
