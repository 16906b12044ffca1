//! Snippets and queries over MCP, beside the compile alone in a resident Roslyn.

use serde_json::{Value, json};
use unity_mcp_tests::{Mcp, Stack};

use crate::baseline::Baseline;
use crate::report::{Target, comparison, comparison_heading, figure};
use crate::timing::{cpu_ms, median, milliseconds, resident_mb, wait_until_idle};
use crate::workload::Workload;

const WARM_UP_ROUNDS: usize = 3;
const TURN: usize = 25;
const TIMED: usize = 300;
const RELOADS: usize = 5;

pub fn run(seed: u64) {
    let mut workload = Workload::new(seed);
    let stack = Stack::start();
    let mut mcp = stack.world.mcp();
    let baseline = Baseline::build(&stack);
    let execute = |mcp: &mut Mcp, code: &String| timed_call(mcp, "execute_code", json!({"code": code}));

    let compiler = stack.server.instances()[0]["vitals"]["compilerPid"].as_u64().expect("the compiler runs") as u32;
    let mut resident = baseline.start();
    for _ in 0..WARM_UP_ROUNDS {
        let snippets = [workload.reading_snippets(100), workload.changing_snippets(100)].concat();
        resident.compile_ms(&snippets);
        for code in &snippets {
            execute(&mut mcp, code);
        }
        // .NET optimizes hot code in the background, which an assistant's pauses leave time for.
        wait_until_idle(&[compiler, resident.pid()]);
    }
    stack.editor.reload();
    wait_until_idle(&[compiler]);

    // They take turns, so that a change in the machine's speed hits both.
    let mut side_by_side = |mcp: &mut Mcp, snippets: &[String]| {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for turn in snippets.chunks(TURN) {
            ours.extend(turn.iter().map(|code| execute(mcp, code)));
            theirs.extend(resident.compile_ms(turn));
        }
        (median(ours), median(theirs))
    };
    let reading = workload.reading_snippets(TIMED);
    let (new_ms, compile_ms) = side_by_side(&mut mcp, &reading);
    let repeated_ms = median(reading.iter().map(|code| execute(&mut mcp, code)));
    let queries = workload.queries(TIMED);
    let query_ms = median(queries.iter().map(|query| timed_call(&mut mcp, "query", json!({"query": query}))));
    let (change_ms, change_compile_ms) = side_by_side(&mut mcp, &workload.changing_snippets(TIMED));

    let (first_ten, baseline_first_ten): (Vec<f64>, Vec<f64>) = (0..RELOADS)
        .map(|round| {
            let ten = workload.reading_snippets(10);
            stack.editor.write("Assets/Edited.cs", format!("class Edited {{ public const int Round = {round}; }}"));
            stack.editor.refresh();
            let ours: f64 = ten.iter().map(|code| execute(&mut mcp, code)).sum();
            (ours, baseline.start().compile_ms(&ten).iter().sum::<f64>())
        })
        .unzip();

    comparison_heading("Snippets and queries", "Resident Roslyn, compile only");
    let (ten_ms, ten_compiles_ms) = (median(first_ten), median(baseline_first_ten));
    comparison("Ten new snippets right after a reload", "ms", ten_ms, ten_compiles_ms, Target::AtMost(1.0 / 5.0));
    comparison("A new snippet", "ms", new_ms, compile_ms, Target::AtMost(1.5));
    comparison("A new snippet that changes the scene", "ms", change_ms, change_compile_ms, Target::AtMost(2.5));
    comparison("A repeated snippet", "ms", repeated_ms, compile_ms, Target::AtMost(1.0 / 3.0));
    comparison("A new query", "ms", query_ms, compile_ms, Target::AtMost(1.0 / 3.0));

    let memory = figure(resident_mb(&[compiler]), "MB");
    println!("\nSeed {seed}. With {} assemblies loaded, the compiler process holds {memory}.", baseline.references());
    background_costs(&stack);
}

/// The editor's CPU time, which includes the stand-in's own.
fn background_costs(stack: &Stack) {
    let editor = [stack.editor.pid()];
    let per_sample = |count: usize| {
        let (before, expressions) = (cpu_ms(&editor), vec!["Scene['Player'].transform.position"; count]);
        let answer = stack.call("watch", json!({"expressions": expressions, "seconds": 5}));
        (cpu_ms(&editor) - before) as f64 / answer["result"]["samples"].as_f64().expect("a watch counts its samples")
    };
    let [_, one, eleven] = [11, 1, 11].map(per_sample);
    println!("Ten more watched positions cost the editor {} a frame.", figure(eleven - one, "ms"));
    let before = cpu_ms(&editor);
    std::thread::sleep(std::time::Duration::from_secs(10));
    println!("In ten idle seconds the editor uses {} ms of CPU.", cpu_ms(&editor) - before);
}

fn timed_call(mcp: &mut Mcp, tool: &str, arguments: Value) -> f64 {
    milliseconds(|| {
        let answer = mcp.call(tool, arguments.clone());
        assert!(answer["success"] == true && answer["complete"] == true, "{arguments} gave {answer}");
    })
}
