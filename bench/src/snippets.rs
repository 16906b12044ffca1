//! Snippets and queries over MCP, beside the compile alone in a resident Roslyn.

use serde_json::{Value, json};
use unity_mcp_tests::{Mcp, Stack};

use crate::baseline::Baseline;
use crate::report::{Target, comparison, comparison_heading, figure};
use crate::timing::{median, milliseconds, resident_mb};
use crate::workload::Workload;

const WARM_UP: usize = 600;
const TIMED: usize = 300;
const RELOADS: usize = 5;

pub fn run(seed: u64) {
    let mut workload = Workload::new(seed);
    let stack = Stack::start();
    let mut mcp = stack.world.mcp();
    let baseline = Baseline::build(&stack);
    let execute = |mcp: &mut Mcp, code: &String| timed_call(mcp, "execute_code", json!({"code": code}));

    let warm_up = [workload.reading_snippets(WARM_UP / 2), workload.changing_snippets(WARM_UP / 2)].concat();
    let warm = |snippets: &[String]| median(baseline.compile_ms(&[&warm_up, snippets].concat()).split_off(WARM_UP));
    for code in &warm_up {
        execute(&mut mcp, code);
    }

    let reading = workload.reading_snippets(TIMED);
    let (new_ms, compile_ms) = (median(reading.iter().map(|code| execute(&mut mcp, code))), warm(&reading));
    let repeated_ms = median(reading.iter().map(|code| execute(&mut mcp, code)));
    let queries = workload.queries(TIMED);
    let query_ms = median(queries.iter().map(|query| timed_call(&mut mcp, "query", json!({"query": query}))));
    let changing = workload.changing_snippets(TIMED);
    let (change_ms, change_compile_ms) = (median(changing.iter().map(|code| execute(&mut mcp, code))), warm(&changing));

    let (first_ten, baseline_first_ten): (Vec<f64>, Vec<f64>) = (0..RELOADS)
        .map(|round| {
            let ten = workload.reading_snippets(10);
            stack.editor.write("Assets/Edited.cs", format!("class Edited {{ public const int Round = {round}; }}"));
            stack.editor.refresh();
            let ours: f64 = ten.iter().map(|code| execute(&mut mcp, code)).sum();
            (ours, baseline.compile_ms(&ten).iter().sum::<f64>())
        })
        .unzip();

    comparison_heading("Snippets and queries", "Resident Roslyn, compile only");
    let (ten_ms, ten_compiles_ms) = (median(first_ten), median(baseline_first_ten));
    comparison("Ten new snippets right after a reload", "ms", ten_ms, ten_compiles_ms, Target::AtMost(1.0 / 5.0));
    comparison("A new snippet", "ms", new_ms, compile_ms, Target::AtMost(1.5));
    comparison("A new snippet that changes the scene", "ms", change_ms, change_compile_ms, Target::AtMost(2.5));
    comparison("A repeated snippet", "ms", repeated_ms, compile_ms, Target::AtMost(1.0 / 3.0));
    comparison("A new query", "ms", query_ms, compile_ms, Target::AtMost(1.0 / 3.0));

    let compiler = stack.server.instances()[0]["vitals"]["compilerPid"].as_u64().expect("the compiler runs");
    let memory = figure(resident_mb(&[compiler as u32]), "MB");
    println!("\nSeed {seed}. With {} assemblies loaded, the compiler process holds {memory}.", baseline.references());
}

fn timed_call(mcp: &mut Mcp, tool: &str, arguments: Value) -> f64 {
    milliseconds(|| {
        let answer = mcp.call(tool, arguments.clone());
        assert!(answer["success"] == true && answer["complete"] == true, "{arguments} gave {answer}");
    })
}
