//! Each tool through each interface, at a usual size and at ten times that.

use std::cell::{Cell, RefCell};
use std::fs;

use serde_json::{Value, json};
use unity_mcp_protocol::tools::Tool;
use unity_mcp_tests::{EditorOptions, Mcp, Stack};

use crate::report::{figure, heading, row};
use crate::timing::{median, milliseconds};

const SCRIPT: &str = r#"
public static class Game
{
    [UnityMCP.AITool("Adds them up.")]
    static int Sum(int[] numbers) => System.Linq.Enumerable.Sum(numbers);

    [UnityEditor.InitializeOnLoadMethod]
    static void Listen() => UnityMCP.AI.On<int[]>("sum", numbers => Sum(numbers));
}"#;

const TEST_ASSEMBLY: &str = r#"{"name": "Checks", "includePlatforms": ["Editor"], "overrideReferences": true,
    "references": ["UnityEngine.TestRunner", "UnityEditor.TestRunner"], "precompiledReferences": ["nunit.framework.dll"]}"#;

const FILL_SCENE: &str = r#"
for (int i = 0; i < AI.Arg<int>("groups"); i++) {
    var group = new GameObject("Group " + i).transform;
    for (int j = 0; j < 99; j++) new GameObject($"Crate {i}.{j}", typeof(Rigidbody)).transform.SetParent(group);
    AI.Log("filled group " + i);
}"#;

/// Makes the arguments of a call from a number that no other call has had.
type Arguments<'a> = &'a dyn Fn(usize) -> Value;

struct Bench {
    stack: Stack,
    mcp: RefCell<Mcp>,
    calls: Cell<usize>,
    rows: RefCell<Vec<(String, [f64; 3])>>,
}

pub fn run() {
    let (usual, large) = (Bench::measure(1), Bench::measure(10));
    heading("Tools, in ms: usual size / ten times that", &["Work, at the usual size", "MCP", "HTTP", "Command line"]);
    for ((work, usual), (_, large)) in usual.iter().zip(&large) {
        let pair = |at: usize| format!("{} / {}", figure(usual[at], ""), figure(large[at], ""));
        row(&[work, &pair(0), &pair(1), &pair(2)]);
    }
}

impl Bench {
    fn measure(size: usize) -> Vec<(String, [f64; 3])> {
        let tests: String =
            (0..20 * size).map(|n| format!("[Test] public void Holds{n}() => Assert.AreEqual(1, 1);")).collect();
        let options = EditorOptions::default()
            .script("Assets/Game.cs", SCRIPT)
            .script("Assets/Checks/Checks.asmdef", TEST_ASSEMBLY);
        let stack = Stack::start_with(
            options
                .script("Assets/Checks/Checks.cs", format!("using NUnit.Framework; public class Checks {{ {tests} }}")),
        );
        let bench = Self { mcp: stack.world.mcp().into(), stack, calls: Cell::new(0), rows: RefCell::default() };
        bench.prepare("run_tests", json!({}));
        bench.time("`run_tests`: 20 tests", "run_tests", 5, &|_| json!({}));
        bench.prepare("execute", json!({"code": FILL_SCENE, "args": {"groups": 10 * size}}));
        bench.code(size);
        bench.scene(size);
        bench.history(size);
        bench.game(size);
        bench.rows.take()
    }

    fn code(&self, size: usize) {
        let lines = |n: usize| (0..5 * size).map(|i| format!("sum += Mathf.Abs({n} - {i});\n")).collect::<String>();
        let numbers = |n: usize| Vec::from_iter(n..n + 100 * size);
        self.time(
            "`execute_code`: 5 new lines",
            "execute_code",
            41,
            &|n| json!({"code": format!("int sum = 0;\n{}return sum;", lines(n))}),
        );
        self.time(
            "`query`: a name among 1,000 objects",
            "query",
            41,
            &|n| json!({"query": format!("Scene['Crate {}.{}'].transform.position", n % (10 * size), n % 99)}),
        );
        self.time(
            "`find_api`: 15 matches",
            "find_api",
            11,
            &|n| json!({"query": (["get component", "add force", "Find"][n % 3]), "count": 15 * size}),
        );
        self.time(
            "`send_event`: 100 numbers",
            "send_event",
            41,
            &|n| json!({"name": "sum", "data": {"value": numbers(n)}}),
        );
        self.time(
            "`call_tool`: 100 numbers",
            "call_tool",
            41,
            &|n| json!({"name": "sum", "arguments": {"numbers": numbers(n)}}),
        );
        self.time("`run_steps`: 5 queries", "run_steps", 41, &|n| {
            json!({"steps": vec![json!({"tool": "query", "arguments": {"query": format!("Time.frameCount + {n}")}}); 5 * size]})
        });
        self.time("`compile`: nothing changed", "compile", 5, &|_| json!({}));
    }

    fn scene(&self, size: usize) {
        self.time("`inspect`: the tree of 1,000 objects", "inspect", 21, &|_| json!({}));
        self.time(
            "`inspect`: a search of them",
            "inspect",
            21,
            &|n| json!({"name": format!(".{}", n % 99), "component": "Rigidbody"}),
        );
        self.time(
            "`inspect`: one of them",
            "inspect",
            21,
            &|n| json!({"target": format!("Group 1/Crate 1.{}", n % 99)}),
        );
        let edit = |n: usize| {
            let set =
                |i| json!({"action": "set", "target": format!("Group 2/Crate 2.{i}"), "properties": {"mass": n + 2}});
            json!({"changes": Vec::from_iter((0..5 * size).map(set))})
        };
        self.time("`edit`: 5 properties", "edit", 21, &edit);
        self.time("`revert`: that edit", "revert", 21, &|n| json!({"logId": self.prepare("edit", edit(n))["logId"]}));
        self.time("`screenshot`: 200 pixels wide, of 1920x1080", "screenshot", 5, &|_| json!({"size": 200 * size}));
    }

    fn history(&self, size: usize) {
        let code = "for (int i = 0; i < AI.Arg<int>(\"n\"); i++) AI.Log(\"line \" + i); return new Vector3[AI.Arg<int>(\"n\")];";
        let id = self.prepare("execute", json!({"code": code, "args": {"n": 100 * size}}))["logId"].clone();
        self.time("`get_result`: 100 vectors", "get_result", 41, &|_| json!({"logId": id}));
        self.time("`get_log_details`: those and 100 lines", "get_log_details", 41, &|_| json!({"logId": id}));
        self.time("`get_logs`: 10 lines", "get_logs", 41, &|_| json!({"count": 10 * size}));
        self.time("`cancel`: an await", "cancel", 5, &|_| {
            let waiting = json!({"code": "await Task.Delay(-1);", "timeout": 100});
            json!({"logId": self.stack.server.post("/api/execute", waiting).1["logId"]})
        });
        self.time("`status`", "status", 41, &|_| json!({}));
    }

    fn game(&self, size: usize) {
        self.prepare("play", json!({"action": "start"}));
        self.time(
            "`watch`: 1 query for 0.1 s",
            "watch",
            5,
            &|_| json!({"expressions": vec!["Time.time"; size], "seconds": 0.1}),
        );
        self.time("`profile`: 10 frames", "profile", 5, &|_| json!({"frames": 10 * size}));
        self.time("`input`: 1 key", "input", 5, &|_| json!({"press": Vec::from_iter(('a'..).take(size))}));
        self.time("`play`: a step of 1 frame", "play", 5, &|_| json!({"action": "step", "frames": size}));
    }

    fn prepare(&self, kind: &str, arguments: Value) -> Value {
        let answer = self.stack.call(kind, arguments);
        assert_eq!(answer["success"], true, "{answer}");
        answer
    }

    fn time(&self, work: &str, tool: &str, repetitions: usize, arguments: Arguments) {
        let interfaces = [Self::over_mcp, Self::over_http, Self::in_a_shell];
        let times = interfaces.map(|call| {
            median((0..repetitions).map(|_| {
                let arguments = arguments(self.calls.replace(self.calls.get() + 1));
                fs::write(self.stack.world.path().join("arguments.json"), arguments.to_string()).unwrap();
                let mut answer = Value::Null;
                let time = milliseconds(|| answer = call(self, tool, arguments));
                let is_right = answer["error"].is_null() != (tool == "cancel") && answer["complete"] != false;
                assert!(is_right, "{work}: {answer}");
                time
            }))
        });
        self.rows.borrow_mut().push((work.to_owned(), times));
    }

    fn over_mcp(&self, tool: &str, arguments: Value) -> Value {
        self.mcp.borrow_mut().call(tool, arguments)
    }

    fn over_http(&self, tool: &str, arguments: Value) -> Value {
        let (server, id) = (&self.stack.server, arguments["logId"].as_str().unwrap_or_default());
        match tool {
            "get_result" => server.get(&format!("/api/result/{id}")).1,
            "get_log_details" => server.get(&format!("/api/log/{id}")).1,
            "get_logs" => server.get(&format!("/api/logs?count={}", arguments["count"])).1,
            "status" => server.get("/api/instances").1,
            "cancel" => server.post(&format!("/api/cancel/{id}"), json!({})).1,
            _ => server.call(Tool::named(tool).and_then(Tool::kind).unwrap(), arguments),
        }
    }

    fn in_a_shell(&self, tool: &str, _: Value) -> Value {
        let output = self.stack.world.cli(&[tool, "--json", "--arguments-file", "arguments.json"]);
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
    }
}
