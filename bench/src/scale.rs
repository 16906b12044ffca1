//! Large jobs, each also at a tenth of its size to show how the cost grows.

use serde_json::{Value, json};
use unity_mcp_tests::{FakeUnity, Server, Stack, World, wait_until};

use crate::relay::{ANSWER, answer_at_once};
use crate::report::{figure, heading, row};
use crate::timing::{median_ms, milliseconds, resident_mb};

const LINES_PER_SECOND: usize = 60_000;
const LOG_FILTERS: &[&str] =
    &["level=error", "contains=crate+77777+", "contains=absent", "level=warning&contains=fell"];

const LARGE_VALUES: &[(&str, &str)] = &[
    ("a string", r#"return new string('x', AI.Arg<int>("bytes"));"#),
    ("floats", r#"return Enumerable.Range(1, AI.Arg<int>("bytes") / 10).Select(i => i / 7f).ToArray();"#),
    ("vectors", r#"return Enumerable.Range(1, AI.Arg<int>("bytes") / 40).Select(i => Vector3.one * i / 7f).ToList();"#),
    (
        "objects",
        r#"return Enumerable.Range(1, AI.Arg<int>("bytes") / 42).Select(i => new { id = i, name = "Crate", open = true }).ToList();"#,
    ),
];

/// Logs from a thread of the editor, at a steady rate.
const FLOOD: &str = r#"
int lines = AI.Arg<int>("lines"), rate = AI.Arg<int>("rate");
await System.Threading.Tasks.Task.Run(() => {
    var clock = System.Diagnostics.Stopwatch.StartNew();
    for (int i = 0; i < lines; i++) {
        while (i > clock.Elapsed.TotalSeconds * rate) System.Threading.Thread.Sleep(1);
        if (i % 1000 == 0) AI.LogError("flood: crate " + i + " has no collider");
        else if (i % 100 == 0) AI.LogWarning("flood: crate " + i + " fell through the floor");
        else AI.Log("flood: crate " + i + " spawned");
    }
});"#;

pub fn run() {
    heading("Scale", &["Work", "A tenth", "Full size"]);
    let (tenth, full) = (measure(1), measure(10));
    for ((work, tenth), (_, full)) in tenth.iter().zip(&full) {
        row(&[work, tenth, full]);
    }
}

fn measure(tenths: usize) -> Vec<(String, String)> {
    let stack = Stack::start();
    let mut figures = large_values(&stack, tenths * 1_000_000);
    figures.extend(logs(&stack, tenths * 100_000));
    drop(stack);
    figures.extend(editors(tenths * 10));
    figures
}

fn large_values(stack: &Stack, bytes: usize) -> Vec<(String, String)> {
    let mut mcp = stack.world.mcp();
    let mut figures = Vec::new();
    for (shape, code) in LARGE_VALUES {
        let request = json!({"code": code, "args": {"bytes": bytes}, "timeout": 60_000});
        let size = stack.call("execute", request.clone())["result"].to_string().len() as f64 / 1e6;
        let time = median_ms(5, |_| assert_eq!(mcp.call("execute_code", request.clone())["complete"], true));
        figures.push((format!("A 10 MB result over MCP: {shape}"), format!("{} ({size:.1} MB)", figure(time, "ms"))));
    }
    figures
}

fn logs(stack: &Stack, lines: usize) -> Vec<(String, String)> {
    let total = |filter: &str| page(&stack.server, filter)["total"].as_u64().unwrap() as usize;
    let before = total("");
    let storing_ms = milliseconds(|| {
        stack.call("execute", json!({"code": FLOOD, "args": {"lines": lines, "rate": LINES_PER_SECOND}}));
        let last = format!("flood: crate {} spawned", lines - 1);
        wait_until("the last line to be stored", || page(&stack.server, "")["logs"][0]["message"] == *last);
    });
    let (rate, dropped) = (lines as f64 / storing_ms * 1e3, (before + lines).abs_diff(total("")));
    let stored = format!("{rate:.0} a second, {dropped} dropped");
    let mut figures = vec![(format!("A million distinct log lines, offered at {LINES_PER_SECOND} a second"), stored)];
    for filter in LOG_FILTERS {
        let time = median_ms(9, |_| drop(page(&stack.server, filter)));
        figures.push((format!("A page of them over HTTP: `{filter}`"), figure(time, "ms")));
    }
    figures
}

fn page(server: &Server, filter: &str) -> Value {
    let (status, page) = server.get(&format!("/api/logs?{filter}"));
    assert_eq!(status, 200, "{page}");
    page
}

fn editors(count: usize) -> Vec<(String, String)> {
    let world = World::new();
    let server = world.server();
    let project = |number: usize| format!("/projects/{}", number % count);
    for number in 0..count {
        answer_at_once(FakeUnity::connect_as(&server, &project(number)));
    }
    let call_ms = median_ms(2_000, |number| {
        let (_, answer) = server.post("/api/execute", json!({"code": "return 1;", "project": project(number)}));
        assert_eq!(answer["result"], ANSWER);
    });
    vec![
        ("100 editors on one server: a call over HTTP".into(), figure(call_ms, "ms")),
        ("100 editors on one server: its memory".into(), figure(resident_mb(&[server.pid()]), "MB")),
    ]
}
