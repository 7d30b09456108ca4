//! The cases of `tests/link/rules`.
//!
//! `;=== TITLE [TAG]` starts a case, `;---` its next input, and `;-->` what irpack makes of them. The inputs are called
//! `a.ll`, `b.ll` and so on. A tag applies to every input but the first.

use std::fmt::Write;

use irpack::link::LinkOptions;
use irpack::text::ParseOptions;
use irpack::{Linker, Module, Release};

pub struct Rule {
    pub title: String,
    pub inputs: Vec<String>,
    pub expected: String,
}

pub fn all() -> Vec<Rule> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/link/rules");
    let mut rules = Vec::new();
    for file in folder.read_dir().unwrap() {
        for case in std::fs::read_to_string(file.unwrap().path()).unwrap().split(";=== ").skip(1) {
            let (title, rest) = case.split_once('\n').unwrap();
            let (inputs, expected) = rest.split_once(";-->\n").unwrap();
            let inputs = inputs.split(";---\n").map(String::from).collect();
            rules.push(Rule { title: title.into(), inputs, expected: expected.trim_end().into() });
        }
    }
    assert!(rules.len() > 50);
    rules
}

pub fn parse(text: &str, release: Release) -> Module {
    let options = ParseOptions::default().with_release(Some(release));
    Module::from_text_with(text.as_bytes(), &options).unwrap().into_module()
}

/// A module's text without comments and blank lines.
pub fn essence(text: &str) -> String {
    let lines = text.lines().map(|line| line.split(';').next().unwrap().trim_end());
    Vec::from_iter(lines.filter(|line| !line.is_empty() && !line.starts_with("source_filename"))).join("\n")
}

impl Rule {
    pub fn has_tag(&self, tag: &str) -> bool {
        self.title.ends_with(&format!("[{tag}]"))
    }

    pub fn release(&self) -> Release {
        if self.has_tag("LLVM 14") { Release::LLVM_14 } else { Release::LLVM_22 }
    }

    pub fn name_of(position: usize) -> String {
        format!("{}.ll", char::from(b'a' + position as u8))
    }

    /// The linked module, and a line for each warning.
    pub fn link(&self) -> irpack::Result<(Module, String)> {
        let later = LinkOptions::default()
            .with_only_needed(self.has_tag("only-needed"))
            .with_override(self.has_tag("override"));
        let (mut linker, mut warnings) = (Linker::new(), String::new());
        for (position, text) in self.inputs.iter().enumerate() {
            let options = if position == 0 { LinkOptions::default() } else { later };
            linker.add_with(Self::name_of(position), parse(text, self.release()), &options)?;
        }
        linker.take_warnings().iter().for_each(|warning| writeln!(warnings, "; warning: {warning}").unwrap());
        Ok((linker.finish()?, warnings))
    }
}
