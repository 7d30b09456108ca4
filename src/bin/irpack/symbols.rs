//! `irpack symbols`.

use irpack::ir::{Global, GlobalKind};
use serde::Serialize;

use crate::arguments::Symbols;
use crate::console::HEADING;
use crate::failure::Outcome;
use crate::input::{Input, Loader};
use crate::text::{demangled, escaped, json_string};

#[derive(Serialize)]
struct Report<'a> {
    module: &'a str,
    symbols: Vec<Symbol>,
}

#[derive(Serialize)]
struct Symbol {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    demangled: Option<String>,
    kind: &'static str,
    defined: bool,
    linkage: &'static str,
    visibility: &'static str,
}

impl Symbol {
    fn new(global: Global, has_body: bool, must_demangle: bool) -> Self {
        let (kind, defined) = match global.kind() {
            GlobalKind::Function(_) => ("function", has_body),
            GlobalKind::Variable(variable) => ("variable", variable.initializer().is_some()),
            GlobalKind::Alias(_) => ("alias", true),
            GlobalKind::IFunc(_) => ("ifunc", true),
            _ => ("global", true),
        };
        let name = json_string(global.name());
        Self {
            demangled: must_demangle.then(|| demangled(global.name()).unwrap_or_else(|| name.clone())),
            name,
            kind,
            defined,
            linkage: global.linkage().name().unwrap_or("unknown"),
            visibility: global.visibility().name().unwrap_or("unknown"),
        }
    }
}

pub fn run(Symbols { report: arguments, demangle }: &Symbols, loader: &Loader) -> Outcome {
    loader.for_each(arguments.files.iter().map(|path| Input::open(path)), |unit, are_several| {
        let symbols = match loader.reader(unit)? {
            Some(reader) => {
                let symbol = |global: Global| Ok(Symbol::new(global, reader.has_body(global.id())?, *demangle));
                let symbols: irpack::Result<_> = reader.globals().map(|global| symbol(global?)).collect();
                symbols.map_err(|error| unit.failure(error))?
            }
            None => {
                let module = loader.load(unit)?.module;
                let symbol = |global: Global| Symbol::new(global, module.body(global.id()).is_some(), *demangle);
                module.globals().map(symbol).collect()
            }
        };
        let report = Report { module: &unit.label, symbols };
        if arguments.json {
            return loader.console.print_json(&report);
        }
        loader.console.print(|out| {
            if are_several {
                writeln!(out, "{HEADING}{}:{HEADING:#}", escaped(report.module))?;
            }
            report.symbols.iter().try_for_each(|Symbol { name, demangled, kind, defined, linkage, .. }| {
                let state = if *defined { "defined" } else { "declared" };
                let name =
                    if name.is_empty() { "(unnamed)".into() } else { escaped(demangled.as_ref().unwrap_or(name)) };
                writeln!(out, "{kind:<8} {state:<8} {linkage:<12} {name}")
            })
        })
    })
}
