//! The evaluator gives what the compiler gives: the same value, static type, order of effects and kind of failure.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};
use unity_mcp_tests::{EditorOptions, Stack};

/// The leaves and the branches of each sort of expression. `#N` is a hole for a number, and so on; `#A` takes any.
const GRAMMAR: &[(char, &str, &str)] = &[
    (
        'N',
        "0; 1; 2; 7; 300; -1; 2147483647; -2147483648; 4000000000; 5L; 0x1F; 0.5; 1e10; 0.1f; 3f; 'a'; Probe.Three; \
         Probe.sb; Probe.b; Probe.s; Probe.us; Probe.zero; Probe.least; Probe.u; Probe.l; Probe.ul; Probe.f; \
         Probe.money; Probe.some; Probe.none; float.NaN; long.MaxValue; Mathf.PI; Probe.pet.Legs; Probe.Throw()",
        "#N + #N; #N - #N; #N * #N; #N / #N; #N % #N; (#N + #N); - #N; +(#N); ~#N; (#N & #N); (#N | #N); (#N ^ #N); \
         (#N << #N); (#N >> #N); (#B ? #N : #N); Math.Max(#N, #N); Math.Abs(#N); Mathf.Clamp(#N, #N, #N); \
         Probe.numbers[#N]; Probe.grid[1, #N]; Probe.scores[#S]; (#S).Length; (#V).y; Vector3.Dot(#V, #V); \
         (#O)?.weight; (Probe.none ?? #N); Probe.Step(1, #N) - Probe.Step(2, #N); Probe.First(Probe.numbers); (#A)",
    ),
    (
        'B',
        "true; false; Scene['Player'].activeSelf; Scene['Player']; Scene['Nobody']; Probe.destroyed",
        "#N < #N; #N >= #N; #N == #N; #N != #N; #B && #B; #B || #B; !(#B); (#B) ^ (#B); (#B) == (#B); #V == #V; \
         #S == #S; #S != null; #O == #O; #O != null; #E == #E; #E > #E; (#E & #E) != 0; (#A) == null; (#A) == (#A); \
         Probe.destroyed == null; Probe.Step(3, #B) && Probe.Step(4, #B); (#S).Contains(#S); (#A).Equals(#A); \
         string.IsNullOrEmpty(#S)",
    ),
    (
        'S',
        "'abc'; \"a\"; ''; Probe.nothing; Scene['Player'].name; Probe.pet.Label; Probe.dog.Label; \
         Probe.destroyed?.GetType().Name; Probe.Kind<Dictionary<string, int[]>>(); Probe.Kind<int>(); Probe.Rest()",
        "(#S + #A); (#A + #S); Probe.Pick(#A); Probe.Pick(#N); Probe.Pair(#A, #A); Probe.Pair(#N, #N); \
         Probe.Rest(#A); Probe.Rest(#A, #A); Probe.Rest(#N, #N, #N); (#O).Speak(#N); (#O).Eat(#N); (#O)[#A]; \
         (#O)?.friend?.Label; (#A).ToString(); (#S ?? #S); Probe.words[#N]; string.Join('--', #A, #A); \
         string.Join(', ', Probe.words); string.Format('{0}!', #A); (#S).Split('b')[0]; (#S)?.Substring(#N)",
    ),
    (
        'V',
        "Vector3.up; Vector2.one; Scene['Player'].transform.position; Scene['Nobody']?.transform.position",
        "(#V + #V); (#V * #N); (#N * #V); -(#V); (#V).normalized; new Vector3(#N, #N, #N); new Vector3(#N, 1); \
         Vector3.Lerp(#V, #V, #N); (#B ? #V : #V); (Quaternion.identity * #V)",
    ),
    ('E', "Mood.Calm; Mood.None; Probe.mood; 0", "(#E | #E); ~#E; (#B ? #E : #E)"),
    ('O', "Probe.dog; Probe.animal; Probe.stray", "(#O).friend; (#O ?? #O); (#B ? #O : #O); (#B ? #O : null)"),
    ('A', "null; Probe.boxed; Probe.numbers; Probe.pet; typeof(int)", "#N; #N; #B; #S; #V; #E; #O"),
];

fn expression(sort: char, depth: u32) -> BoxedStrategy<String> {
    let (_, leaves, branches) = GRAMMAR.iter().find(|rule| rule.0 == sort).unwrap();
    let choose = |forms: &'static str| select(forms.split("; ").collect::<Vec<_>>());
    // `#A` only chooses a sort, which takes no depth.
    let (odds, below) = if sort == 'A' { (6, depth) } else { (depth * depth, depth.saturating_sub(1)) };
    let form = prop_oneof![1 => choose(leaves), odds => choose(branches)];
    let filled = form.prop_flat_map(move |form| {
        let mut pieces = form.split('#');
        let start = Just(pieces.next().unwrap().to_owned()).boxed();
        let holes = pieces.map(|piece| {
            let hole = expression(piece.chars().next().unwrap(), below);
            hole.prop_map(move |inside| inside + &piece[1..]).boxed()
        });
        std::iter::once(start).chain(holes).collect::<Vec<_>>()
    });
    filled.prop_map(|pieces| pieces.concat()).boxed()
}

fn essence(answer: &Value) -> Value {
    let thrown = answer["error"].as_str().filter(|_| answer["errorKind"] == "exception");
    json!([answer["result"]["seen"], answer["errorKind"], thrown.and_then(|error| error.split(':').next())])
}

#[test]
fn the_evaluator_equals_the_compiler() {
    let stack = Stack::start_with(EditorOptions::default().script("Assets/Probe.cs", include_str!("scripts/Probe.cs")));
    stack.value("Probe.destroyed = new GameObject(); Object.DestroyImmediate(Probe.destroyed);");
    let cases = std::env::var("PROPTEST_CASES").map_or(300, |cases| cases.parse().unwrap());
    let config = Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() };
    let (succeeded, reflected) = (Cell::new(0), Cell::new(0));

    let outcome = TestRunner::new(Config { max_shrink_iters: 50, ..config }).run(&expression('A', 2), |inner| {
        let query = format!("Probe.Show(Probe.Reset(), {inner})");
        // The evaluator knows no comments.
        let (evaluated, compiled) = (stack.query(&query), stack.query(&format!("{query} /**/")));
        prop_assert_eq!(essence(&evaluated), essence(&compiled), "{} against {}", evaluated, compiled);
        prop_assert_ne!(&compiled["result"]["reflected"], true);
        succeeded.set(succeeded.get() + u32::from(evaluated["success"] == true));
        reflected.set(reflected.get() + u32::from(evaluated["result"]["reflected"] == true));
        Ok(())
    });

    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    let (succeeded, reflected) = (succeeded.get(), reflected.get());
    assert!(succeeded * 2 > cases && reflected * 4 > succeeded * 3, "{reflected} of {succeeded} needed no compiler");
}
