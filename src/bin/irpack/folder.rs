//! Choosing file names in an output folder.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Leaves room for a number and an extension in the 255 bytes that file systems allow.
const MAX_STEM: usize = 200;

/// Gives out paths that lie directly in one folder and differ from each other, even where case is ignored.
pub struct Folder<'a> {
    path: &'a Path,
    extension: &'static str,
    /// In lower case.
    taken: HashSet<String>,
    /// For each stem in lower case, the last number that was tried.
    numbers: HashMap<String, usize>,
    /// The inputs that lie in the folder, which only their own conversion may replace.
    inputs: HashMap<&'a Path, String>,
}

impl<'a> Folder<'a> {
    pub fn create(path: &'a Path, extension: &'static str, inputs: &'a [PathBuf]) -> std::io::Result<Self> {
        fs::create_dir_all(path)?;
        let real_path = fs::canonicalize(path)?;
        let mut folder =
            Self { path, extension, taken: HashSet::new(), numbers: HashMap::new(), inputs: HashMap::new() };
        for input in inputs {
            let Ok(real) = fs::canonicalize(input) else { continue };
            let name = real.file_name().unwrap_or_default().to_string_lossy();
            if real.parent() == Some(&real_path) && folder.taken.insert(name.to_lowercase()) {
                folder.inputs.insert(input, name.into_owned());
            }
        }
        Ok(folder)
    }

    /// The path for a module that is called `name`, which may hold anything. It may replace `own_file`, the input that
    /// holds it and nothing else.
    pub fn claim(&mut self, own_file: Option<&Path>, name: &str) -> PathBuf {
        let stem = safe_stem(name);
        let mut file = format!("{stem}.{}", self.extension);
        if let Some(input) = own_file.filter(|input| self.inputs.get(input) == Some(&file)) {
            self.inputs.remove(input);
            return self.path.join(file);
        }
        let number = self.numbers.entry(stem.to_lowercase()).or_insert(1);
        // A link would lead out of the folder, or to another output.
        let is_special = |file: &str| fs::symlink_metadata(self.path.join(file)).is_ok_and(|found| !found.is_file());
        while !self.taken.insert(file.to_lowercase()) || is_special(&file) {
            *number += 1;
            file = format!("{stem}-{number}.{}", self.extension);
        }
        self.path.join(file)
    }
}

/// The last part of a path without its extension, in characters that every system takes literally.
fn safe_stem(name: &str) -> String {
    let file = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let file = file.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map_or(file, |(stem, _)| stem);
    let mut stem = String::new();
    for character in file.trim_start_matches(['.', '-', ' ']).chars() {
        if stem.len() < MAX_STEM {
            stem.push(if character.is_alphanumeric() || "._-+@=, ".contains(character) { character } else { '_' });
        }
    }
    let first = stem.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let is_port = first.len() == 4 && matches!(first.trim_end_matches(char::is_numeric), "com" | "lpt");
    match first.as_str() {
        "" => "module".into(),
        // Windows takes these for devices in every folder.
        _ if cfg!(windows) && (is_port || ["con", "prn", "aux", "nul"].contains(&first.as_str())) => format!("_{stem}"),
        _ => stem,
    }
}
