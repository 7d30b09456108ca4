//! `irpack annotations`.

use irpack::text::Numbering;
use serde::Serialize;

use crate::arguments;
use crate::console::HEADING;
use crate::failure::Outcome;
use crate::input::{Input, Loader};
use crate::text::{Name, escaped};

#[derive(Serialize)]
struct Report<'a> {
    module: &'a str,
    maps: Vec<Map>,
}

#[derive(Serialize)]
struct Map {
    name: Name,
    entries: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    key: String,
    value: String,
}

pub fn run(arguments: &arguments::Report, loader: &Loader) -> Outcome {
    loader.for_each(arguments.files.iter().map(|path| Input::read(path)), |unit, are_several| {
        let module = loader.load(unit)?.module;
        let numbering = Numbering::new(&module);
        let entry = |(key, value)| Entry {
            key: numbering.display(key).to_string(),
            value: numbering.display(value).to_string(),
        };
        let maps = module.annotation_maps();
        let maps = maps.map(|map| Map { name: Name::new(map.name()), entries: map.iter().map(entry).collect() });
        let report = Report { module: &unit.label, maps: maps.collect() };
        if arguments.json {
            return loader.console.print_json(&report);
        }
        loader.console.print(|out| {
            if are_several && !report.maps.is_empty() {
                writeln!(out, "{HEADING}{}:{HEADING:#}", escaped(report.module))?;
            }
            for Map { name, entries } in &report.maps {
                if entries.is_empty() {
                    writeln!(out, "{name}: (empty)")?;
                }
                entries.iter().try_for_each(|Entry { key, value }| writeln!(out, "{name}: {key} -> {value}"))?;
            }
            Ok(())
        })
    })
}
