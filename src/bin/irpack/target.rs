//! What `convert` and `strip` make of OUT: a folder, one module's file, or a file of the input's own kind.

use std::path::{Path, is_separator};

use irpack::ContainerKind;

use crate::failure::{Failure, Outcome};
use crate::input::{Input, is_standard_stream};
use crate::output::{Format, Output};

const ARCHIVES: [&str; 3] = ["a", "lib", "rlib"];
const OBJECTS: [&str; 7] = ["o", "obj", "so", "dylib", "dll", "exe", "wasm"];

pub enum Target {
    /// A file for each module.
    Folder,
    /// A file for the only module.
    Module(Output),
    /// The input with new bitcode in it.
    Container(Output),
    /// The object file or archive that an .irp file was made from, if it proves to have the exact bytes of one.
    Original(Output),
    /// One bitcode file for two inputs, if they prove to be the halves of a split LTO unit.
    SplitUnit(Output),
}

/// OUT and `--to`.
pub struct Request<'a> {
    pub path: &'a Path,
    pub to: Option<Format>,
    pub is_best: bool,
}

impl Request<'_> {
    /// The target for several inputs.
    pub fn for_inputs(&self, count: usize) -> Outcome<Target> {
        match self.folder(&format!("there are {count} inputs")) {
            Err(_) if count == 2 && self.format() == Some(Format::Bc) && !self.ends_in(&ARCHIVES) => {
                self.bitcode().map(Target::SplitUnit)
            }
            outcome => outcome,
        }
    }

    /// The target for one input that has `modules`, of which `--module` leaves `selected`.
    pub fn for_input(&self, input: &Input, modules: usize, selected: usize) -> Outcome<Target> {
        if self.is_folder() {
            return Ok(Target::Folder);
        }
        let is_in_place = input.is_at(self.path);
        let may_be_bitcode = self.format().is_none_or(|format| format == Format::Bc);
        let keeps_kind = match input.container() {
            Some(ContainerKind::Bitcode) if modules == 1 => {
                self.format().is_none() && (is_in_place || self.ends_in(&["o", "obj"]))
            }
            Some(ContainerKind::Bitcode) => {
                is_in_place || selected > 1 && (self.format().is_some() || self.ends_in(&OBJECTS))
            }
            Some(ContainerKind::Archive) => is_in_place || self.ends_in(&ARCHIVES),
            Some(ContainerKind::Universal) => {
                is_in_place || selected > 1 && (self.ends_in(&ARCHIVES) || self.ends_in(&OBJECTS))
            }
            Some(_) => is_in_place || self.ends_in(&OBJECTS),
            None => false,
        };
        if keeps_kind && may_be_bitcode {
            let is_plain = input.is_one_module(modules);
            return self.bitcode().map(if is_plain { Target::Module } else { Target::Container });
        }
        refuse_to_lose(input, modules, self.path)?;
        if selected > 1 {
            return self.folder(&format!("{} holds {selected} modules and --module does not choose one", input.label));
        }
        if input.format() == Format::Irp
            && !input.is_pack
            && self.to.is_none()
            && (self.ends_in(&ARCHIVES) || self.ends_in(&OBJECTS))
        {
            return self.bitcode().map(Target::Original);
        }
        self.for_module(input).map(Target::Module)
    }

    /// The file for one module by itself.
    pub fn for_module(&self, input: &Input) -> Outcome<Output> {
        if self.to.is_none() && self.ends_in(&ARCHIVES) {
            return Err(Failure::Usage(format!(
                "an archive is written only from an archive, and {} is none",
                input.label
            )));
        }
        Output::new(self.path, self.to).map(|output| Output { is_best: self.is_best, ..output })
    }

    /// Whether OUT is named as a file of this kind may be.
    pub fn suits(&self, kind: ContainerKind) -> bool {
        kind == ContainerKind::Universal || (kind == ContainerKind::Archive) == self.ends_in(&ARCHIVES)
    }

    pub fn is_irp_file(&self) -> bool {
        !self.is_folder() && self.format() == Some(Format::Irp)
    }

    /// The error for a file that is asked to hold more than it can.
    pub fn needs_folder(&self, reason: &str) -> Failure {
        Failure::Usage(format!("{reason}, so OUT must be a folder, and `{}` is not one", self.path.display()))
    }

    fn folder(&self, reason: &str) -> Outcome<Target> {
        let is_named_as_file = Format::of(self.path).is_some() || self.ends_in(&ARCHIVES) || self.ends_in(&OBJECTS);
        let is_file = !self.is_folder() && (is_standard_stream(self.path) || self.path.exists() || is_named_as_file);
        if is_file { Err(self.needs_folder(reason)) } else { Ok(Target::Folder) }
    }

    fn bitcode(&self) -> Outcome<Output> {
        Output::new(self.path, Some(Format::Bc))
    }

    fn format(&self) -> Option<Format> {
        self.to.or_else(|| Format::of(self.path))
    }

    fn is_folder(&self) -> bool {
        !is_standard_stream(self.path) && (self.path.is_dir() || self.path.to_string_lossy().ends_with(is_separator))
    }

    fn ends_in(&self, extensions: &[&str]) -> bool {
        self.path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
    }
}

/// Refuses to write one module over an input that holds more than that.
pub fn refuse_to_lose(input: &Input, modules: usize, output: &Path) -> Outcome {
    match input.container().map(|kind| kind.to_string()).or(input.is_pack.then(|| "pack".into())) {
        Some(kind) if !input.is_one_module(modules) && input.is_at(output) => Err(Failure::Usage(format!(
            "writing one module over the {kind} {} would lose all else that it holds; give another OUT",
            input.label
        ))),
        _ => Ok(()),
    }
}
