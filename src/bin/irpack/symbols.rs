//! `irpack symbols`.

use irpack::ir::{AssemblySymbols, Global, GlobalKind, Linkage, Visibility};
use serde::Serialize;

use crate::arguments::Symbols;
use crate::console::HEADING;
use crate::failure::Outcome;
use crate::input::{Input, Loader};
use crate::text::{Name, demangled, escaped};

#[derive(Serialize)]
struct Report<'a> {
    module: &'a str,
    symbols: Vec<Symbol>,
}

#[derive(Serialize)]
struct Symbol {
    name: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    demangled: Option<Name>,
    kind: &'static str,
    defined: bool,
    linkage: &'static str,
    visibility: &'static str,
}

impl Symbol {
    fn of_global(global: Global, has_body: bool, must_demangle: bool) -> Self {
        let (kind, defined) = match global.kind() {
            GlobalKind::Function(_) => ("function", has_body),
            GlobalKind::Variable(variable) => ("variable", variable.initializer().is_some()),
            GlobalKind::Alias(_) => ("alias", true),
            GlobalKind::IFunc(_) => ("ifunc", true),
            _ => ("global", true),
        };
        Self::new(global.name(), kind, defined, (global.linkage(), global.visibility()), must_demangle)
    }

    fn new(name: &[u8], kind: &'static str, defined: bool, reach: (Linkage, Visibility), must_demangle: bool) -> Self {
        Self {
            name: Name::new(name),
            demangled: must_demangle.then(|| demangled(name)),
            kind,
            defined,
            linkage: reach.0.name().unwrap_or("unknown"),
            visibility: reach.1.name().unwrap_or("unknown"),
        }
    }
}

pub fn run(Symbols { report: arguments, demangle }: &Symbols, loader: &Loader) -> Outcome {
    loader.for_each(arguments.files.iter().map(|path| Input::open(path)), |unit, are_several| {
        let (mut symbols, assembly): (Vec<_>, _) = match loader.reader(unit)? {
            Some(reader) => {
                let symbol = |global: Global| Ok(Symbol::of_global(global, reader.has_body(global.id())?, *demangle));
                let symbols: irpack::Result<_> = reader.globals().map(|global| symbol(global?)).collect();
                symbols
                    .and_then(|symbols| Ok((symbols, reader.assembly()?.to_vec())))
                    .map_err(|error| unit.failure(error))?
            }
            None => {
                let module = loader.load(unit)?.module;
                let symbol = |global: Global| Symbol::of_global(global, module.body(global.id()).is_some(), *demangle);
                (module.globals().map(symbol).collect(), module.assembly().to_vec())
            }
        };
        let assembly = AssemblySymbols::of(&assembly);
        symbols.extend(assembly.symbols().iter().map(|symbol| {
            Symbol::new(
                symbol.name(),
                "assembly",
                symbol.is_defined(),
                (symbol.linkage(), symbol.visibility()),
                *demangle,
            )
        }));
        if !assembly.is_complete() {
            let cause = "the macros, conditions, included files or versions in its assembly may define more symbols";
            loader.console.warn(format_args!("{}: {cause}", unit.label));
        }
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
                let name = demangled.as_ref().unwrap_or(name).or("(unnamed)");
                writeln!(out, "{kind:<8} {state:<8} {linkage:<12} {name}")
            })
        })
    })
}
