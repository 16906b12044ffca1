//! The `.meta` files of the package.

use std::borrow::Cow;

use crate::Platform;

type File = (String, Cow<'static, [u8]>);

pub fn guid_in(meta: &[u8]) -> Option<&str> {
    str::from_utf8(meta).ok()?.lines().find_map(|line| line.strip_prefix("guid:")).map(str::trim)
}

/// A new `.meta` for one of the package's sources.
pub fn meta_for(path: &str, is_folder: bool) -> File {
    let plain = |importer: &str| meta(path, &format!("{importer}:\n  externalObjects: {{}}"));
    match path.rsplit('.').next() {
        _ if is_folder => folder(path),
        _ if path == "package.json" => plain("PackageManifestImporter"),
        Some("asmdef") => plain("AssemblyDefinitionImporter"),
        Some("cs") => meta(
            path,
            "MonoImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  defaultReferences: []\n  \
             executionOrder: 0\n  icon: {instanceID: 0}",
        ),
        _ => text(path),
    }
}

pub(crate) fn folder(path: &str) -> File {
    meta(path, "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}")
}

pub(crate) fn text(path: &str) -> File {
    meta(path, "TextScriptImporter:\n  externalObjects: {}")
}

/// The libraries share one name, so each must be enabled for its own system and processor alone.
/// The package's build step keeps them out of every player but a development build that has opted in.
pub(crate) fn library(platform: &Platform) -> File {
    let (os, player) = match platform.os {
        "windows" => ("Windows", "Win64"),
        "macos" => ("OSX", "OSXUniversal"),
        _ => ("Linux", "Linux64"),
    };
    let cpu = if platform.arch == "aarch64" { "ARM64" } else { "x86_64" };
    let importer = format!(
        "\
PluginImporter:
  externalObjects: {{}}
  serializedVersion: 2
  iconMap: {{}}
  executionOrder: {{}}
  defineConstraints: []
  isPreloaded: 0
  isOverridable: 0
  isExplicitlyReferenced: 0
  validateReferences: 1
  platformData:
  - first:
      Any:\x20
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {cpu}
        DefaultValueInitialized: true
        OS: {os}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: {cpu}"
    );
    meta(&platform.library_path(), &importer)
}

fn meta(path: &str, importer: &str) -> File {
    // Made from the path, so that it is the same in every release.
    let guid = format!("7c41e9b2d05a4f63a8b1c6de{:08x}", crc32fast::hash(path.as_bytes()));
    let ending = "  userData: \n  assetBundleName: \n  assetBundleVariant: \n";
    (format!("{path}.meta"), format!("fileFormatVersion: 2\nguid: {guid}\n{importer}\n{ending}").into_bytes().into())
}
