//! `irpack dump`.

use std::io::{self, Write};
use std::path::Path;

use irpack::ExtractOptions;
use irpack::text::Numbering;

use crate::arguments::Dump;
use crate::failure::Outcome;
use crate::input::{Input, Loaded, Loader};
use crate::output::{Format, Output};
use crate::text::{SafeJson, escaped};
use crate::{blocks, choice, extract};

pub fn run(arguments: &Dump, loader: &Loader) -> Outcome {
    let console = loader.console;
    if arguments.blocks {
        return blocks::run(&Input::read(&arguments.file)?, arguments.json, console);
    }
    let output = Output::new(Path::new("-"), Some(if arguments.json { Format::Json } else { Format::Ll }))?;
    if !arguments.functions.is_empty() {
        let input = Input::open(&arguments.file)?;
        let options = ExtractOptions::default().with_local_definitions(false).with_linkable(false);
        let terms = choice::terms(&arguments.functions, &[], &[])?;
        let (module, names) = extract::globals(&input, loader.units(&input), &terms, &options, loader)?;
        if arguments.json {
            return output.write(&module, &input.label, console).map(drop);
        }
        let numbering = Numbering::new(&module);
        return console.print_plain(|out| {
            for (position, function) in names.iter().filter_map(|name| module.global_named(name)).enumerate() {
                let gap = if position > 0 { "\n" } else { "" };
                writeln!(out, "{gap}{}", numbering.display(function.id()))?;
            }
            Ok(())
        });
    }
    loader.for_each([Input::read(&arguments.file)].into_iter(), |unit, are_several| {
        let Loaded { module, .. } = loader.load(unit)?;
        if are_several && !arguments.json {
            console.print_plain(|out| Ok(writeln!(out, "; ==== {} ====", escaped(&unit.label))?))?;
        }
        if arguments.json && !unit.input.is_one_module(unit.siblings) {
            console.print_plain(|out| {
                module.write_json(OneLine { out: SafeJson::new(&mut *out), is_indenting: false })?;
                Ok(writeln!(out)?)
            })?;
        } else {
            output.write(&module, &unit.label, console)?;
        }
        Ok(())
    })
}

/// Passes JSON on without its line breaks and indentation. A string holds no line break as it is.
struct OneLine<W> {
    out: W,
    is_indenting: bool,
}

impl<W: Write> Write for OneLine<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for (position, line) in bytes.split(|&byte| byte == b'\n').enumerate() {
            self.is_indenting |= position > 0;
            let line = if self.is_indenting { line.trim_ascii_start() } else { line };
            self.is_indenting &= line.is_empty();
            self.out.write_all(line)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
