//! What snippets are compiled against: the assemblies that are loaded, which may no longer be the files on disk.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use unity_mcp_protocol::home::write_private;
use uuid::Uuid;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Environment {
    /// In the order of loading.
    pub assemblies: Vec<Assembly>,
    pub defines: Vec<String>,
    /// The runtime's class libraries, which it loads on demand.
    pub framework: PathBuf,
    /// A folder of this editor's own, for copies of the assemblies that a script compile may overwrite.
    pub copies: PathBuf,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assembly {
    pub name: String,
    pub path: PathBuf,
    /// The module version id, which changes with the content.
    pub id: String,
}

impl Environment {
    /// Equal when a compiled snippet stays right. Which class libraries happen to be loaded makes no difference.
    pub(super) fn fingerprint(&self) -> u64 {
        // Mono keeps some of them in a `gac` folder beside the profile.
        let class_libraries = self.framework.parent().unwrap_or(&self.framework);
        let ids: BTreeSet<_> = self.outside(class_libraries).map(|assembly| &assembly.id).collect();
        let mut hasher = DefaultHasher::new();
        (ids, &self.defines, &self.framework).hash(&mut hasher);
        hasher.finish()
    }

    /// Lets a worker that starts later still read what is loaded now.
    pub(super) fn keep_copies(&self, editor_contents: &Path) -> io::Result<()> {
        fs::create_dir_all(&self.copies)?;
        let mut wanted = HashSet::new();
        for assembly in self.outside(editor_contents) {
            let copy = self.copies.join(format!("{}.image", assembly.id));
            if !copy.exists() {
                assembly.read().map_or(Ok(()), |image| write_private(&copy, &image))?;
            }
            wanted.insert(copy);
        }
        for entry in fs::read_dir(&self.copies)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "image") && !wanted.contains(&path) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    fn outside<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Assembly> {
        self.assemblies.iter().filter(move |assembly| !assembly.path.starts_with(folder))
    }
}

impl Assembly {
    /// The file, if it still holds this module.
    fn read(&self) -> Option<Vec<u8>> {
        let id = Uuid::parse_str(&self.id).ok()?.to_bytes_le();
        fs::read(&self.path).ok().filter(|image| memchr::memmem::find(image, &id).is_some())
    }
}
