//! Clocks, medians and memory.

use std::time::Instant;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<f64> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// The median time of `work`, which is given the number of the repetition.
pub fn median_ms(repetitions: usize, mut work: impl FnMut(usize)) -> f64 {
    median((0..repetitions).map(|index| milliseconds(|| work(index))))
}

pub fn resident_mb(pids: &[u32]) -> f64 {
    let pids: Vec<Pid> = pids.iter().copied().map(Pid::from_u32).collect();
    let mut system = System::new().expect("the system can be read");
    let memory = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, memory);
    let bytes: u64 = pids.iter().map(|pid| system.process(*pid).expect("the process runs").memory()).sum();
    bytes as f64 / f64::from(1 << 20)
}
