//! The cost of the bridge itself: calls to a Unity that answers at once, beside another bridge.

use std::process::Command;
use std::thread;

use serde_json::{Value, json};
use unity_mcp_tests::{FakeUnity, Mcp, PATIENCE, World, programs};

use crate::peer;
use crate::report::{Target, comparison, comparison_heading};
use crate::timing::{median, median_ms, milliseconds, resident_mb};

pub const ANSWER: &str = "forty-two";
const CALLS: usize = 2_000;
const IN_FLIGHT: usize = 8;

struct Figures {
    start_ms: f64,
    call_ms: f64,
    calls_per_second: f64,
    memory_mb: f64,
    list_kb: f64,
}

pub fn run() {
    let world = World::new();
    let server = world.server();
    answer_at_once(FakeUnity::connect(&server));
    let ours = measure(&world, || world.command(programs::client()), json!({"code": "return 1;"}), &[server.pid()]);
    let theirs = measure(&world, peer::prepare(&world), json!({"action": "execute", "code": "return 1;"}), &[]);

    comparison_heading("The bridge alone", peer::NAME);
    comparison("A call", "ms", ours.call_ms, theirs.call_ms, Target::AtMost(1.0 / 4.0));
    comparison("Calls a second", "", ours.calls_per_second, theirs.calls_per_second, Target::AtLeast(10.0));
    comparison("Start to handshake", "ms", ours.start_ms, theirs.start_ms, Target::AtMost(1.0 / 50.0));
    comparison("Memory of client and server", "MB", ours.memory_mb, theirs.memory_mb, Target::AtMost(1.0 / 4.0));
    comparison("Size of `tools/list`", "KB", ours.list_kb, theirs.list_kb, Target::AtMost(1.0 / 8.0));
}

pub fn answer_at_once(mut unity: FakeUnity) {
    thread::spawn(move || {
        while let Some(message) = unity.receive_within(PATIENCE) {
            if message["type"] == "execute" {
                unity.answer(&message, json!(ANSWER));
            }
        }
    });
}

fn measure(world: &World, command: impl Fn() -> Command, arguments: Value, other_processes: &[u32]) -> Figures {
    let mut started = None;
    let start_ms = median((0..7).map(|_| {
        let mut command = command();
        started.take().inspect(|earlier: &Mcp| earlier.process.kill());
        milliseconds(|| drop(started.insert(world.mcp_from(&mut command)).initialize("2025-06-18", json!({}))))
    }));
    let mut mcp = started.unwrap();
    let list_kb = mcp.request("tools/list", json!({})).to_string().len() as f64 / 1e3;

    let call = json!({"name": "execute_code", "arguments": arguments});
    let call_ms = median_ms(CALLS, |_| check(&mcp.request("tools/call", call.clone())));
    let all_ms = milliseconds(|| {
        for sent in 0..CALLS + IN_FLIGHT {
            if sent >= IN_FLIGHT {
                let response = std::iter::repeat_with(|| mcp.receive()).find(|message| message["method"].is_null());
                check(&response.unwrap()["result"]);
            }
            if sent < CALLS {
                mcp.begin("tools/call", call.clone());
            }
        }
    });
    let memory_mb = resident_mb(&[&[mcp.pid()], other_processes].concat());
    mcp.process.kill();
    Figures { start_ms, call_ms, calls_per_second: CALLS as f64 / all_ms * 1e3, memory_mb, list_kb }
}

fn check(result: &Value) {
    assert!(result["content"][0]["text"].as_str().is_some_and(|text| text.contains(ANSWER)), "wrong answer: {result}");
}
