//! Builds the stand-in, and lays it out as an install of Unity. All of it is cached by content.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::programs::checkout;
use crate::toolbox::{self, Dotnet, digest, files_in, made_once};

pub const OLDEST_UNITY: &str = "2021.3.58f1";
pub const NEWEST_UNITY: &str = "6000.7.0a1";

const RELEASES: &str = "2019.4 2020.1 2020.2 2020.3 2021.1 2021.2 2021.3 2022.1 2022.2 2022.3 2023.1 2023.2 2023.3 \
    6000.0 6000.1 6000.2 6000.3 6000.4 6000.5 6000.6 6000.7";
const ENGINE: &str = "UnityEngine.CoreModule";
const EDITOR: &str = "UnityEditor.CoreModule";

/// Where an editor keeps its compiler.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Layout {
    /// `NetCoreRuntime` and `DotNetSdkRoslyn`, as up to 6000.4.
    Runtime,
    /// The same with Roslyn 3.8, as in 2021.3.
    OldRoslyn,
    /// `DotNetSdk`, beside a `NetCoreRuntime` that cannot run it, as from 6000.5.
    Sdk,
    /// `Runtime` under `Resources/Scripting`, as on macOS from 6000.3.
    MacResources,
}

pub struct Install {
    /// `EditorApplication.applicationContentsPath`.
    pub contents: PathBuf,
    pub launcher: PathBuf,
    pub modules: PathBuf,
    pub csc: PathBuf,
}

/// Year and release, such as `(6000, 5)`.
pub fn release(version: &str) -> (u32, u32) {
    let mut numbers = version.split('.').map(|part| part.parse().expect("a version such as 6000.0.78f1"));
    (numbers.next().unwrap(), numbers.next().unwrap())
}

/// The symbols that an editor of this version compiles with.
pub fn defines(version: &str) -> Vec<String> {
    let (year, minor) = release(version);
    let reached = RELEASES.split_whitespace().filter(|earlier| release(earlier) <= (year, minor));
    let (editor, player) = match cfg!(target_os = "macos") {
        true => ("UNITY_EDITOR_OSX", "UNITY_STANDALONE_OSX"),
        false => ("UNITY_EDITOR_LINUX", "UNITY_STANDALONE_LINUX"),
    };
    ["UNITY_EDITOR", editor, "UNITY_STANDALONE", player, "ENABLE_MONO", "NET_STANDARD_2_1", "DEBUG", "TRACE"]
        .map(String::from)
        .into_iter()
        .chain([format!("UNITY_{year}"), format!("UNITY_{year}_{minor}")])
        .chain(reached.map(|earlier| format!("UNITY_{}_OR_NEWER", earlier.replace('.', "_"))))
        .collect()
}

pub fn sources() -> PathBuf {
    checkout().join("tests/editor")
}

pub fn cache() -> PathBuf {
    toolbox::cache().join("stand-in")
}

impl Install {
    pub fn build(version: &str, layout: Layout, has_signal_tick: bool) -> Self {
        let dotnet = Dotnet::current();
        let options = [format!("-define:{}", defines(version).join(";"))];
        let assemblies = compile_all(&dotnet, &options, has_signal_tick);
        let roslyn = if layout == Layout::OldRoslyn { old_roslyn(&dotnet) } else { dotnet.roslyn() };
        let (contents, scripting) = match layout {
            Layout::MacResources => ("Unity.app/Contents", "Unity.app/Contents/Resources/Scripting"),
            _ => ("Editor/Data", "Editor/Data"),
        };
        let mono = toolbox::mono();

        let name = format!("Unity Editor {}", digest((&assemblies, layout, &roslyn, &mono)));
        let root = made_once(cache().join("installs").join(name), |root| {
            let _ = fs::remove_dir_all(root);
            let scripting = root.join(scripting);
            fs::create_dir_all(scripting.join("Managed/UnityEngine"))?;
            for assembly in &assemblies {
                fs::copy(assembly, scripting.join("Managed/UnityEngine").join(assembly.file_name().unwrap()))?;
            }
            fs::rename(scripting.join("Managed/UnityEngine/Unity.exe"), root.join("Unity.exe"))?;
            link(mono.ancestors().nth(2).unwrap(), &scripting.join("MonoBleedingEdge"))?;
            link(&dotnet.standard_references(), &scripting.join("NetStandard/ref/2.1.0"))?;
            if layout == Layout::Sdk {
                link(&dotnet.root, &scripting.join("DotNetSdk"))?;
                link(Path::new("/usr/bin/false"), &scripting.join("NetCoreRuntime/dotnet"))
            } else {
                link(&dotnet.root, &scripting.join("NetCoreRuntime"))?;
                link(&roslyn, &scripting.join("DotNetSdkRoslyn"))
            }
        });
        Self {
            contents: root.join(contents),
            launcher: root.join("Unity.exe"),
            modules: root.join(scripting).join("Managed/UnityEngine"),
            csc: roslyn.join("csc.dll"),
        }
    }
}

/// Each `Unity*` folder of `api/` is one assembly. The machinery goes into the two core modules.
fn compile_all(dotnet: &Dotnet, options: &[String], has_signal_tick: bool) -> Vec<PathBuf> {
    let api = sources().join("api");
    let entries = api.read_dir().expect("the stand-in's API").flatten();
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| name.starts_with("UnityEngine.") && name != ENGINE);
    names.sort();

    let module = |name: &str, machinery: &[&str], references: &[PathBuf], options: &[String]| {
        let folders: Vec<_> = machinery.iter().map(|folder| sources().join(folder)).chain([api.join(name)]).collect();
        compile(dotnet, &format!("{name}.dll"), &folders, references, options)
    };
    let mut built = vec![module(ENGINE, &["engine"], &[], options)];
    built.extend(names.iter().map(|name| module(name, &[], &built, options)).collect::<Vec<_>>());
    let without = (!has_signal_tick).then(|| "-define:WITHOUT_SIGNAL_TICK".to_owned());
    built.push(module(EDITOR, &["host"], &built, &[options, without.as_slice()].concat()));
    built.push(compile(dotnet, "Unity.exe", &[sources().join("launcher")], &[], &[]));
    built
}

fn compile(dotnet: &Dotnet, file: &str, folders: &[PathBuf], references: &[PathBuf], options: &[String]) -> PathBuf {
    let files: Vec<_> = folders.iter().flat_map(|folder| files_in(folder)).collect();
    let texts: Vec<_> = files.iter().map(|file| fs::read(file).expect("a source file")).collect();
    let key = digest((file, texts, references, options, &dotnet.sdk));
    let folder = made_once(cache().join("assemblies").join(key), |folder| {
        fs::create_dir_all(folder)?;
        let standard = dotnet.standard_references().join("netstandard.dll");
        let mut csc = dotnet.csc();
        csc.arg(if file.ends_with(".exe") { "-target:exe" } else { "-target:library" });
        csc.arg("-optimize").arg(format!("-out:{}", folder.join(file).display())).args(options);
        csc.args(references.iter().chain([&standard]).map(|reference| format!("-r:{}", reference.display())));
        toolbox::run(csc.args(&files))
    });
    folder.join(file)
}

/// Roslyn 3.8, told to use the current runtime, since its own needs an OpenSSL that systems no longer have.
fn old_roslyn(current: &Dotnet) -> PathBuf {
    made_once(cache().join("roslyn").join(digest(&current.sdk)), |folder| {
        fs::create_dir_all(folder)?;
        for file in Dotnet::oldest().roslyn().read_dir()?.flatten().filter(|entry| entry.path().is_file()) {
            fs::copy(file.path(), folder.join(file.file_name()))?;
        }
        fs::copy(current.roslyn().join("csc.runtimeconfig.json"), folder.join("csc.runtimeconfig.json")).map(drop)
    })
}

pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    fs::create_dir_all(link.parent().unwrap_or(link))?;
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, link);
    #[cfg(windows)]
    return std::os::windows::fs::symlink_dir(target, link);
}
