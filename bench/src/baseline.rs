//! Runs `baseline/Baseline.cs` against the assemblies that an editor has loaded.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Stdio};

use unity_mcp_tests::toolbox::{self, Dotnet};
use unity_mcp_tests::{Stack, programs};

const LOADED: &str =
    r#"AppDomain.CurrentDomain.GetAssemblies().Where(a => !a.IsDynamic && a.Location != "").Select(a => a.Location)"#;

pub struct Baseline {
    folder: PathBuf,
    references: usize,
}

impl Baseline {
    pub fn build(stack: &Stack) -> Self {
        let (dotnet, folder) = (Dotnet::current(), stack.world.path().join("baseline"));
        let references: Vec<String> = serde_json::from_value(stack.value(LOADED)).unwrap();
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("references"), references.join("\n")).unwrap();
        fs::copy(dotnet.roslyn().join("csc.runtimeconfig.json"), folder.join("Baseline.runtimeconfig.json")).unwrap();
        for library in dotnet.roslyn_libraries() {
            fs::copy(&library, folder.join(library.file_name().unwrap())).unwrap();
        }
        let mut csc = dotnet.csc();
        csc.current_dir(&folder).args(["-optimize", "-out:Baseline.dll"]);
        csc.args(dotnet.compiler_references().map(|reference| format!("-r:{}", reference.display())));
        toolbox::run(csc.arg(programs::checkout().join("bench/baseline/Baseline.cs"))).unwrap();
        Self { folder, references: references.len() }
    }

    pub fn references(&self) -> usize {
        self.references
    }

    pub fn start(&self) -> Compiler {
        let mut command = Dotnet::current().command();
        command.current_dir(&self.folder).args(["Baseline.dll", "references"]);
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Compiler { times: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }
}

pub struct Compiler {
    process: Child,
    times: Lines<BufReader<ChildStdout>>,
}

impl Compiler {
    /// The time of each compile. They run back to back.
    pub fn compile_ms(&mut self, snippets: &[String]) -> Vec<f64> {
        let lines: String = snippets.iter().map(|code| code.replace('\n', " ") + "\n").collect();
        self.process.stdin.as_ref().unwrap().write_all(lines.as_bytes()).unwrap();
        snippets.iter().map(|_| self.times.next().expect("it compiles").unwrap().parse().unwrap()).collect()
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }
}

impl Drop for Compiler {
    /// Waiting closes its input.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
