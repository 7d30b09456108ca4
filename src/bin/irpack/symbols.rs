//! `irpack symbols`.

use irpack::Module;
use irpack::ir::{AssemblySymbols, DataLayout, Global, GlobalKind, Linkage, Visibility};
use serde::Serialize;

use crate::arguments::Symbols;
use crate::console::HEADING;
use crate::failure::Outcome;
use crate::input::{Input, Loader, Unit};
use crate::text::{Name, demangled, escaped, grouped};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<u64>,
}

pub fn is_defined(global: Global, has_body: bool) -> bool {
    match global.kind() {
        GlobalKind::Function(_) => has_body,
        GlobalKind::Variable(variable) => variable.initializer().is_some(),
        _ => true,
    }
}

pub fn defines(module: &Module, global: Global) -> bool {
    is_defined(global, module.body(global.id()).is_some())
}

impl Symbols {
    fn has_filter(&self) -> bool {
        self.defined_only || self.undefined_only || self.extern_only
    }

    /// The entry for a global, unless a filter leaves it out.
    fn of_global(&self, global: Global, has_body: bool) -> Option<Symbol> {
        let kind = match global.kind() {
            GlobalKind::Function(_) => "function",
            GlobalKind::Variable(_) => "variable",
            GlobalKind::Alias(_) => "alias",
            GlobalKind::IFunc(_) => "ifunc",
            _ => "global",
        };
        let is_for_llvm = global.name().starts_with(b"llvm.")
            || global.as_variable().is_some_and(|it| it.section() == b"llvm.metadata");
        let symbol =
            self.entry(global.name(), kind, is_defined(global, has_body), (global.linkage(), global.visibility()));
        symbol.filter(|_| !(self.has_filter() && is_for_llvm))
    }

    fn entry(
        &self,
        name: &[u8],
        kind: &'static str,
        defined: bool,
        (linkage, visibility): (Linkage, Visibility),
    ) -> Option<Symbol> {
        let is_emitted = defined && linkage != Linkage::AVAILABLE_EXTERNALLY;
        let is_left_out = self.has_filter() && linkage == Linkage::PRIVATE
            || self.extern_only && linkage == Linkage::INTERNAL
            || if is_emitted { self.undefined_only } else { self.defined_only };
        (!is_left_out).then(|| Symbol {
            name: Name::new(name),
            demangled: self.demangle.then(|| demangled(name)),
            kind,
            defined,
            linkage: linkage.name().unwrap_or("unknown"),
            visibility: visibility.name().unwrap_or("unknown"),
            bytes: None,
            instructions: None,
        })
    }

    /// The entries for the globals of a module, and its assembly.
    fn of_unit(&self, unit: &Unit, loader: &Loader) -> Outcome<(Vec<Symbol>, Vec<u8>)> {
        if let Some(reader) = if self.size { None } else { loader.reader(unit)? } {
            let symbol = |global: Global| Ok(self.of_global(global, reader.has_body(global.id())?));
            let symbols: irpack::Result<_> =
                reader.symbols().filter_map(|global| global.and_then(symbol).transpose()).collect();
            return symbols
                .and_then(|symbols| Ok((symbols, reader.assembly()?.to_vec())))
                .map_err(|error| unit.failure(error));
        }
        let module = loader.load(unit)?.module;
        let layout = self.size.then(|| DataLayout::new(&module)).transpose().map_err(|error| unit.failure(error))?;
        let symbol = |global: Global| {
            let body = module.body(global.id());
            let mut symbol = self.of_global(global, body.is_some())?;
            if let Some(layout) = layout.as_ref().filter(|_| symbol.defined) {
                symbol.instructions = body.map(|body| body.instructions().count() as u64);
                symbol.bytes =
                    global.as_variable().and_then(|_| Some(layout.of_type(&module, global.value_type()).ok()?.size()));
            }
            Some(symbol)
        };
        Ok((module.globals().filter_map(symbol).collect(), module.assembly().to_vec()))
    }
}

pub fn run(arguments: &Symbols, loader: &Loader) -> Outcome {
    loader.for_each(arguments.report.files.iter().map(|path| Input::open(path)), |unit, are_several| {
        let (mut symbols, assembly) = arguments.of_unit(unit, loader)?;
        let assembly = AssemblySymbols::of(&assembly);
        symbols.extend(assembly.symbols().iter().filter_map(|symbol| {
            arguments.entry(symbol.name(), "assembly", symbol.is_defined(), (symbol.linkage(), symbol.visibility()))
        }));
        if !assembly.is_complete() {
            let cause = "the macros, conditions, included files or versions in its assembly may define more symbols";
            loader.console.warn(format_args!("{}: {cause}", unit.label));
        }
        let report = Report { module: &unit.label, symbols };
        if arguments.report.json {
            return loader.console.print_json(&report);
        }
        loader.console.print(|out| {
            if are_several {
                writeln!(out, "{HEADING}{}:{HEADING:#}", escaped(report.module))?;
            }
            report.symbols.iter().try_for_each(
                |Symbol { name, demangled, kind, defined, linkage, bytes, instructions, .. }| {
                    let state = if *defined { "defined" } else { "declared" };
                    write!(out, "{kind:<8} {state:<8} {linkage:<12} ")?;
                    if arguments.size {
                        let size = bytes.zip(Some("bytes")).or(instructions.zip(Some("instr")));
                        let (number, unit) =
                            size.map_or_else(Default::default, |(number, unit)| (grouped(number), unit));
                        write!(out, "{number:>9} {unit:<5}  ")?;
                    }
                    writeln!(out, "{}", demangled.as_ref().unwrap_or(name).or("(unnamed)"))
                },
            )
        })
    })
}
