//! `irpack dump`.

use std::path::Path;

use irpack::text::Numbering;
use irpack::{ExtractOptions, LeftOut};

use crate::arguments::Dump;
use crate::failure::Outcome;
use crate::input::{Input, Loaded, Loader};
use crate::output::{Format, Output};
use crate::text::escaped;
use crate::{blocks, extract};

pub fn run(arguments: &Dump, loader: &Loader) -> Outcome {
    let console = loader.console;
    if arguments.blocks {
        return blocks::run(&Input::read(&arguments.file)?, arguments.json, console);
    }
    if !arguments.functions.is_empty() {
        let options = ExtractOptions::default().with_local_definitions(false);
        let (module, names) = extract::functions(&arguments.file, &arguments.functions, &options, loader)?;
        let numbering = Numbering::new(&module);
        return console.print_plain(|out| {
            for (position, function) in names.iter().filter_map(|name| module.global_named(name)).enumerate() {
                let gap = if position > 0 { "\n" } else { "" };
                writeln!(out, "{gap}{}", numbering.display(function.id()))?;
            }
            Ok(())
        });
    }
    let output = Output::new(Path::new("-"), Some(if arguments.json { Format::Json } else { Format::Ll }))?;
    loader.for_each([Input::read(&arguments.file)].into_iter(), |unit, are_several| {
        let Loaded { module, left_out } = loader.load(unit)?;
        if are_several && !arguments.json {
            console.print_plain(|out| Ok(writeln!(out, "; ==== {} ====", escaped(&unit.label))?))?;
        }
        output.write(&module, &unit.label, console)?;
        // Of what import leaves out, this alone is in the text of llvm-dis.
        if left_out.contains(&LeftOut::Summary) {
            console.note(format_args!("{}: not shown: {}", unit.label, LeftOut::Summary));
        }
        Ok(())
    })
}
