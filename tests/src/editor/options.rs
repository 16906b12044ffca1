//! How a stand-in editor is to start.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use serde_json::{Map, Value, json};

use super::install::{self, Install, Layout};
use crate::programs;
use crate::toolbox::{self, DOTNET_ENVIRONMENT, Dotnet, files_in};

#[derive(Clone, Default)]
pub struct EditorOptions {
    pub(super) project: Option<PathBuf>,
    pub(super) own_compiler_cache: bool,
    pub(super) wrapper: Vec<String>,
    version: Option<String>,
    layout: Option<Layout>,
    files: Vec<(String, Vec<u8>)>,
    missing_packages: Vec<String>,
    pub(super) unity: Option<PathBuf>,
    pub(super) arguments: Vec<String>,
    pub(super) environment: Vec<(String, OsString)>,
    pub(super) settings: Map<String, Value>,
}

impl EditorOptions {
    /// An empty or missing folder gets the sample project.
    pub fn project(mut self, folder: impl Into<PathBuf>) -> Self {
        self.project = Some(folder.into());
        self
    }

    /// Runs this program, a real Unity, in place of the stand-in.
    pub fn unity(mut self, program: PathBuf) -> Self {
        self.unity = Some(program);
        self
    }

    /// Adds any file to the project.
    pub fn script(mut self, path: &str, text: impl AsRef<[u8]>) -> Self {
        self.files.push((path.to_owned(), text.as_ref().to_owned()));
        self
    }

    /// Decides the defines and the API, and unless they are given the layout and the size of ids.
    pub fn version(mut self, version: &str) -> Self {
        self.version = Some(version.to_owned());
        self
    }

    pub fn layout(mut self, layout: Layout) -> Self {
        self.layout = Some(layout);
        self
    }

    /// Unity's own arguments, such as `-batchMode`, `-nographics`, `-logFile` or `--virtual-project-clone`.
    pub fn arguments(mut self, arguments: &[&str]) -> Self {
        self.arguments.extend(arguments.iter().map(|argument| argument.to_string()));
        self
    }

    pub fn import_worker(self) -> Self {
        self.arguments(&["-batchMode", "-name", "AssetImportWorker0", "-logFile", "Logs/AssetImportWorker0.log"])
    }

    /// Takes a module or package out of the project's manifest.
    pub fn without_package(mut self, name: &str) -> Self {
        self.missing_packages.push(name.to_owned());
        self
    }

    /// Does not supply the checkout's package to a project that lacks it.
    pub fn without_bridge(self) -> Self {
        self.set("package", json!("")).library(None)
    }

    /// Drops a copy of the package and its library into the project, for a test to change.
    pub fn own_package(self) -> Self {
        Self::package_files().fold(self, |options, (path, bytes)| options.script(&path, bytes))
    }

    /// The package and its library, by their paths in a project.
    pub fn package_files() -> impl Iterator<Item = (String, Vec<u8>)> {
        let (package, library) = (programs::package(), programs::library());
        let copies = files_in(&package).map(move |file| (file.strip_prefix(&package).unwrap().to_owned(), file));
        copies
            .chain([(library.file_name().unwrap().into(), library.clone())])
            .map(|(path, file)| (format!("Assets/Plugins/UnityMCP/{}", path.display()), fs::read(file).unwrap()))
    }

    /// The native library to go with the checkout's package, in place of the checkout's.
    pub fn library(self, library: Option<PathBuf>) -> Self {
        self.set("library", json!(library))
    }

    /// Makes the library build its compiler worker anew, rather than find the one that all tests share.
    pub fn own_compiler_cache(mut self) -> Self {
        self.own_compiler_cache = true;
        self
    }

    /// A command that sets something up, and then becomes the editor.
    pub fn wrapped_in(mut self, words: &[&str]) -> Self {
        self.wrapper = words.iter().map(|word| word.to_string()).collect();
        self
    }

    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.to_owned(), value.into()));
        self
    }

    /// One of the switches that docs/testing.md lists.
    pub fn set(mut self, name: &str, value: Value) -> Self {
        self.settings.insert(name.to_owned(), value);
        self
    }

    /// Prepares the project, and makes `command`, which runs Mono, run the editor on it. Gives the editor's log file.
    pub(super) fn configure(&self, command: &mut Command, project: &Path) -> io::Result<PathBuf> {
        let version = self.chosen_version();
        self.fill(project)?;
        let release = install::release(version);
        let layout = self.layout.unwrap_or(match release {
            (..2022, _) => Layout::OldRoslyn,
            (6000, 5..) => Layout::Sdk,
            _ => Layout::Runtime,
        });
        let has_signal_tick = self.settings.get("signalTick") != Some(&json!(false));
        let install = Install::build(version, layout, has_signal_tick);

        let named_log = self.arguments.iter().skip_while(|argument| *argument != "-logFile").nth(1);
        let log = project.join(named_log.map_or("Logs/Editor.log", String::as_str));
        let dotnet = Dotnet::current();
        let standard = ["netstandard.dll", "mscorlib.dll", "System.dll", "System.Core.dll"];
        let mut settings = json!({
            "tickMs": 100,
            "reloadMs": 0,
            "compileDelayMs": 0,
            "signalTick": true,
            "focused": false,
            "culture": "en-US",
            "firstId": if release >= (6000, 5) { 1_i64 << 60 } else { -1000 },
            "runInBackground": true,
            "frozenFrames": false,
            "screenWidth": 1920,
            "screenHeight": 1080,
            "uvStartsAtTop": false,
            "minimized": false,
            "reloadLosesTestRuns": false,
            "reloadOnPlay": release < (6000, 6),
            "consoleFlags": 0b11_1000_0000,
            "extraAssemblies": [],
            "package": programs::package(),
            "library": (!self.settings.contains_key("library")).then(programs::library),
            "answers": null,
            "version": version,
            "defines": install::defines(version),
            "logPath": log,
            "contents": install.contents,
            "builtInPackages": install::sources().join("api"),
            "dotnet": dotnet.host(),
            "csc": install.csc,
            "compilerEnvironment": Value::from_iter(DOTNET_ENVIRONMENT),
            "frameworkReferences": standard.map(|name| dotnet.standard_references().join(name)),
            "cache": install::cache().join("scripts"),
        });
        for (name, value) in &self.settings {
            *settings.get_mut(name).unwrap_or_else(|| panic!("the stand-in has no setting {name}")) = value.clone();
        }

        command.arg("--debug").arg(&install.launcher).arg("-projectPath").arg(project).args(&self.arguments);
        if named_log.is_none() {
            command.arg("-logFile").arg(&log);
        }
        // Cargo's search paths would lead Mono to the checkout's library, whatever the project holds.
        command.env_remove("LD_LIBRARY_PATH").env_remove("DYLD_FALLBACK_LIBRARY_PATH").current_dir(project);
        command.env("UNITY_STAND_IN", settings.to_string()).env("UNITY_STAND_IN_MODULES", &install.modules);
        write(&log, b"")?;
        let file = fs::File::options().append(true).open(&log)?;
        command.envs(self.environment.clone()).stdout(file.try_clone()?).stderr(file);
        Ok(log)
    }

    /// A command that runs the editor in the user's own environment, and the editor's log file.
    pub fn command(&self, project: &Path) -> io::Result<(Command, PathBuf)> {
        let mut command = Command::new(toolbox::mono());
        let log = self.configure(&mut command, project)?;
        Ok((command, log))
    }

    fn chosen_version(&self) -> &str {
        self.version.as_deref().unwrap_or("6000.0.78f1")
    }

    pub(super) fn fill(&self, project: &Path) -> io::Result<()> {
        let version = self.chosen_version();
        if project.read_dir().map_or(true, |mut entries| entries.next().is_none()) {
            write_sample_project(project)?;
            write(
                &project.join("ProjectSettings/ProjectVersion.txt"),
                format!("m_EditorVersion: {version}\n").as_bytes(),
            )?;
        }
        for name in &self.missing_packages {
            let path = project.join("Packages/manifest.json");
            let mut manifest: Value = serde_json::from_slice(&fs::read(&path)?)?;
            manifest["dependencies"].as_object_mut().and_then(|all| all.remove(name)).expect("a listed package");
            write(&path, manifest.to_string().as_bytes())?;
        }
        self.files.iter().try_for_each(|(path, bytes)| write(&project.join(path), bytes))
    }
}

pub fn write_sample_project(project: &Path) -> io::Result<()> {
    let sample = install::sources().join("sample");
    files_in(&sample).try_for_each(|file| write(&project.join(file.strip_prefix(&sample).unwrap()), &fs::read(&file)?))
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, bytes)
}
