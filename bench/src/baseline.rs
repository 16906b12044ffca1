//! Runs `baseline/Baseline.cs` against the assemblies that an editor has loaded.

use std::fs;
use std::path::PathBuf;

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

    /// The time of each compile, in one new process.
    pub fn compile_ms(&self, snippets: &[String]) -> Vec<f64> {
        let lines: Vec<_> = snippets.iter().map(|code| code.replace('\n', " ")).collect();
        fs::write(self.folder.join("snippets"), lines.join("\n")).unwrap();
        let mut command = Dotnet::current().command();
        let output =
            command.current_dir(&self.folder).args(["Baseline.dll", "references", "snippets"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).lines().map(|line| line.parse().unwrap()).collect()
    }
}
