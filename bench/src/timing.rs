//! Clocks, medians and memory.

use std::thread::sleep;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};
use unity_mcp_tests::wait_until;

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
    total(pids, Process::memory) as f64 / f64::from(1 << 20)
}

pub fn cpu_ms(pids: &[u32]) -> u64 {
    total(pids, Process::accumulated_cpu_time)
}

pub fn wait_until_idle(pids: &[u32]) {
    wait_until("the processes to be idle", || {
        let before = cpu_ms(pids);
        sleep(Duration::from_millis(300));
        cpu_ms(pids) == before
    });
}

fn total(pids: &[u32], read: fn(&Process) -> u64) -> u64 {
    let pids: Vec<Pid> = pids.iter().copied().map(Pid::from_u32).collect();
    let mut system = System::new().expect("the system can be read");
    let wanted = ProcessRefreshKind::nothing().with_memory().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, wanted);
    pids.iter().map(|pid| read(system.process(*pid).expect("the process runs"))).sum()
}
