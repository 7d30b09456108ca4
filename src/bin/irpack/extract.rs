//! `irpack extract`, and the part of it that `dump --function` shares.

use irpack::{ExtractOptions, Module, Reader};

use crate::arguments::Extract;
use crate::failure::{Failure, Outcome};
use crate::input::{Input, Loader, Unit};
use crate::output::Output;
use crate::target::refuse_to_lose;
use crate::text::{counted, grouped, unescaped};

pub fn run(arguments: &Extract, loader: &Loader) -> Outcome {
    let output = Output::new(&arguments.output, arguments.to)?;
    let options = ExtractOptions::default().with_local_definitions(!arguments.declare_locals);
    let input = Input::open(&arguments.file)?;
    let units = loader.units(&input);
    refuse_to_lose(&input, units.iter().flatten().map(|unit| unit.siblings).next().unwrap_or(1), &output.path)?;
    let (module, _) = functions(&input, units, &arguments.functions, &options, loader)?;
    let bytes = output.write(&module, &input.label, loader.console)?;
    let functions = counted(module.bodies().count(), "function");
    loader.console.summarize(format_args!("{functions} -> {} ({} bytes)", output.label(), grouped(bytes)));
    Ok(())
}

/// Some functions as a module, and their names in it.
type Extracted = (Module, Vec<Vec<u8>>);

/// Extracts the named functions. Of several modules, the first that defines them all is used.
pub fn functions(
    input: &Input,
    units: Vec<Outcome<Unit>>,
    names: &[String],
    options: &ExtractOptions,
    loader: &Loader,
) -> Outcome<Extracted> {
    let count = units.len();
    let attempt = |unit: Unit| {
        let extracted = if let Some(reader) = loader.reader(&unit)? {
            extract(&reader, names, options)
        } else {
            let module = loader.load(&unit)?.module;
            if count > 1 && !names.iter().all(|name| defines(&module, name)) {
                return Ok(None);
            }
            module.to_bytes().and_then(|bytes| extract(&Reader::new_with(&bytes, &loader.limits)?, names, options))
        };
        extracted.map(Some).map_err(|error| unit.failure(error))
    };
    for unit in units {
        let outcome = unit.and_then(attempt);
        if let Some(found) = if count == 1 { outcome? } else { loader.console.survive(outcome)?.flatten() } {
            return Ok(found);
        }
    }
    Err(Failure::at(&input.label, format_args!("none of its {count} modules defines {}", names.join(" and "))))
}

fn defines(module: &Module, name: &str) -> bool {
    let global = module.global_named(name).or_else(|| module.global_named(unescaped(name)));
    global.is_some_and(|global| module.body(global.id()).is_some())
}

fn extract(reader: &Reader, names: &[String], options: &ExtractOptions) -> irpack::Result<Extracted> {
    let spelling = |name: &String| Ok(reader.global_named(name)?.map_or_else(|| unescaped(name), |f| f.name().into()));
    let names = names.iter().map(spelling).collect::<irpack::Result<Vec<_>>>()?;
    Ok((reader.extract(&names, options)?, names))
}
