//! `irpack extract`, and the part of it that `dump --function` shares.

use irpack::ir::{Global, GlobalId};
use irpack::{ExtractOptions, Module, Reader};
use serde::Serialize;

use crate::arguments::Extract;
use crate::choice::Term;
use crate::failure::{Failure, Outcome};
use crate::input::{Input, Loader, Unit, is_standard_stream};
use crate::output::Output;
use crate::symbols::{defines, is_defined};
use crate::target::refuse_to_lose;
use crate::text::{Name, counted, grouped, unescaped};

#[derive(Serialize)]
struct Report {
    output: String,
    output_bytes: u64,
    chosen: Vec<Name>,
}

pub fn run(arguments: &Extract, loader: &Loader) -> Outcome {
    let output = Output::new(&arguments.output, arguments.to)?;
    if arguments.json && is_standard_stream(&output.path) {
        return Err(Failure::json_on_standard_output());
    }
    let terms = arguments.choice.terms()?;
    let options =
        ExtractOptions::default().with_local_definitions(!arguments.declare_locals).with_recursive(arguments.recursive);
    let input = Input::open(&arguments.file)?;
    let units = loader.units(&input);
    refuse_to_lose(&input, units.iter().flatten().map(|unit| unit.siblings).next().unwrap_or(1), &output.path)?;
    let (module, names, what) = if arguments.delete {
        let (module, names, count) = delete(&input, units, &terms, loader)?;
        (module, names, format!("all but {}", counted(count, "definition")))
    } else {
        let (module, names) = globals(&input, units, &terms, &options, loader)?;
        let functions = counted(module.bodies().count(), "function");
        (module, names, functions)
    };
    let bytes = output.write(&module, &input.label, loader.console)?;
    if arguments.json {
        let chosen = names.into_iter().map(Name::new).collect();
        return loader.console.print_json(&Report { output: output.label(), output_bytes: bytes, chosen });
    }
    loader.console.summarize(format_args!("{what} -> {} ({} bytes)", output.label(), grouped(bytes)));
    Ok(())
}

/// Some globals as a module, and their names in it.
type Extracted = (Module, Vec<Vec<u8>>);

/// Extracts the chosen globals. Of several modules, the first that has a definition for every term is used.
pub fn globals(
    input: &Input,
    units: Vec<Outcome<Unit>>,
    terms: &[Term],
    options: &ExtractOptions,
    loader: &Loader,
) -> Outcome<Extracted> {
    let count = units.len();
    first_of(input, units, terms, loader, |unit| {
        let extract = |reader: &Reader| {
            let ids = choose(reader, terms).map_err(|error| unit.failure(error))??;
            let names = ids.iter().map(|&id| Ok(reader.global(id)?.name().to_vec())).collect::<irpack::Result<_>>();
            names
                .and_then(|names| Ok((reader.extract_globals(&ids, options)?, names)))
                .map_err(|error| unit.failure(error).into())
        };
        if let Some(reader) = loader.reader(unit)? {
            return extract(&reader);
        }
        let module = loader.load(unit)?.module;
        if count > 1 {
            choose(&module, terms).map_err(|error| unit.failure(error))??;
        }
        let bytes = module.to_bytes().map_err(|error| unit.failure(error))?;
        extract(&Reader::new_with(&bytes, &loader.limits).map_err(|error| unit.failure(error))?)
    })
}

fn delete(
    input: &Input,
    units: Vec<Outcome<Unit>>,
    terms: &[Term],
    loader: &Loader,
) -> Outcome<(Module, Vec<Vec<u8>>, usize)> {
    first_of(input, units, terms, loader, |unit| {
        let module = loader.load(unit)?.module;
        let ids = choose(&module, terms).map_err(|error| unit.failure(error))??;
        let names = ids.iter().map(|&id| module.global(id).name().to_vec()).collect();
        let (module, count) = irpack::link::remove_definitions(module, &ids).map_err(|error| unit.failure(error))?;
        Ok((module, names, count))
    })
}

/// Why a module gave nothing.
enum Miss {
    /// It defines nothing for a term. This says so.
    Lacks(String),
    Failed(Failure),
}

impl From<Failure> for Miss {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

fn first_of<T>(
    input: &Input,
    units: Vec<Outcome<Unit>>,
    terms: &[Term],
    loader: &Loader,
    attempt: impl Fn(&Unit) -> Result<T, Miss>,
) -> Outcome<T> {
    let count = units.len();
    for unit in units {
        let outcome = unit.and_then(|unit| match attempt(&unit) {
            Ok(found) => Ok(Some(found)),
            Err(Miss::Lacks(why)) if count == 1 => Err(unit.failure(why)),
            Err(Miss::Lacks(_)) => Ok(None),
            Err(Miss::Failed(failure)) => Err(failure),
        });
        if let Some(found) = if count == 1 { outcome? } else { loader.console.survive(outcome)?.flatten() } {
            return Ok(found);
        }
    }
    let names = Vec::from_iter(terms.iter().map(|term| term.text)).join(" and ");
    Err(Failure::at(&input.label, format_args!("none of its {count} modules defines {names}")))
}

/// The globals of a module, in memory or in a file.
trait Symbols {
    fn named(&self, name: &[u8]) -> irpack::Result<Option<Global<'_>>>;
    fn all(&self) -> impl Iterator<Item = irpack::Result<Global<'_>>>;
    fn defines(&self, global: Global) -> irpack::Result<bool>;
}

impl Symbols for Module {
    fn named(&self, name: &[u8]) -> irpack::Result<Option<Global<'_>>> {
        Ok(self.global_named(name))
    }

    fn all(&self) -> impl Iterator<Item = irpack::Result<Global<'_>>> {
        self.globals().map(Ok)
    }

    fn defines(&self, global: Global) -> irpack::Result<bool> {
        Ok(defines(self, global))
    }
}

impl Symbols for Reader<'_> {
    fn named(&self, name: &[u8]) -> irpack::Result<Option<Global<'_>>> {
        self.global_named(name)
    }

    fn all(&self) -> impl Iterator<Item = irpack::Result<Global<'_>>> {
        self.symbols()
    }

    fn defines(&self, global: Global) -> irpack::Result<bool> {
        Ok(is_defined(global, self.has_body(global.id())?))
    }
}

/// The definitions that the terms stand for. A term that is a symbol means only that one, and is found by the index.
fn choose(symbols: &impl Symbols, terms: &[Term]) -> irpack::Result<Result<Vec<GlobalId>, Miss>> {
    let (mut chosen, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for term in terms {
        let exact = term.symbols().iter().find_map(|name| symbols.named(name).transpose());
        let found: Vec<Global> = match exact {
            Some(global) => vec![global?],
            None => {
                symbols.all().filter(|it| it.as_ref().map_or(true, |&it| term.matches(it))).collect::<Result<_, _>>()?
            }
        };
        let mut is_met = false;
        for &global in found.iter().filter(|&&global| term.matches(global)) {
            if symbols.defines(global)? {
                chosen.extend(seen.insert(global.id()).then_some(global.id()));
                is_met = true;
            }
        }
        if !is_met {
            return Ok(Err(Miss::Lacks(lack(term, !found.is_empty()))));
        }
    }
    Ok(Ok(chosen))
}

fn lack(term: &Term, exists: bool) -> String {
    let name = unescaped(term.text);
    match (name.escape_ascii(), exists, term.is_of_functions()) {
        _ if term.is_pattern() => format!("no definition matches `{}`", term.text),
        (name, true, true) => format!("@{name} has no body: it is only declared, or is no function"),
        (name, true, false) => format!("@{name} is only declared"),
        (name, false, true) => format!("there is no function named @{name}"),
        (name, false, false) => format!("there is no global named @{name}"),
    }
}
