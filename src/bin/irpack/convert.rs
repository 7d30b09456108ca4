//! `irpack convert` and `irpack strip`: of one module into a file, of many into a folder, or inside a container.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use irpack::summary::SummaryKind;
use irpack::{ContainerKind, Module, Retarget, Rewriter};
use rayon::prelude::*;
use serde::Serialize;

use crate::arguments::{Convert, SummaryChoice};
use crate::failure::{Failure, Outcome};
use crate::folder::Folder;
use crate::input::{Input, Keep, Loaded, Loader, Unit, WITHOUT_IR, is_standard_stream};
use crate::output::{Format, Output};
use crate::retarget::{self, Retargeting};
use crate::target::{Request, Target};
use crate::text::{counted, duration, grouped, path_label};
use crate::threads;

/// Inputs are read until they come to this many bytes, and then converted together.
const BATCH_BYTES: usize = 256 << 20;

type Change = fn(&mut Module);

#[derive(Serialize)]
struct Converted {
    input: String,
    output: String,
    input_bytes: u64,
    output_bytes: u64,
    seconds: f64,
    not_kept: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retarget: Option<Retargeting>,
}

struct Job<'a> {
    arguments: &'a Convert,
    loader: &'a Loader<'a>,
    change: Change,
    retarget: Option<Retarget>,
    keep: Keep,
    /// Whether the inputs are to be the halves of one split LTO unit.
    joins_halves: bool,
    start: Instant,
}

pub fn run(arguments: &Convert, loader: &Loader, change: Change) -> Outcome {
    let keep = if arguments.exact { Keep::ItsOwnBitcode } else { Keep::Nothing };
    let reads_summary = arguments.summary != Some(SummaryChoice::None);
    let loader = &Loader { reads_summary, selection: loader.selection.clone(), ..*loader };
    let retarget = retarget::requested(arguments)?;
    if let Some(retarget) = retarget.as_ref().filter(|_| arguments.check) {
        return retarget::check(arguments, retarget, loader, change);
    }
    let job = Job { arguments, loader, change, retarget, keep, joins_halves: false, start: Instant::now() };
    let request = Request { path: &arguments.output, to: arguments.to, is_best: arguments.best };
    if is_standard_stream(request.path) {
        if arguments.json {
            return Err(Failure::json_on_standard_output());
        }
        // Wrong usage shows before a slow pipe is read.
        Output::new(request.path, request.to)?;
    }
    let [path] = &arguments.inputs[..] else {
        return match request.for_inputs(arguments.inputs.len())? {
            Target::SplitUnit(output) => Job { joins_halves: true, ..job }.join_halves(&request, &output),
            _ => job.fill_folder(|batch| read_in_batches(&arguments.inputs, loader, batch)),
        };
    };
    let input = Input::read(path)?;
    let mut units = loader.units(&input);
    let Some(modules) = units.iter().flatten().map(|unit| unit.siblings).next() else {
        units.into_iter().filter_map(Result::err).for_each(|failure| loader.console.report(&failure));
        return Ok(());
    };
    if arguments.exact && loader.selection.is_none() && request.is_irp_file() {
        crate::target::refuse_to_lose(&input, modules, request.path)?;
        let output = Output { is_best: arguments.best, ..Output::new(request.path, request.to)? };
        return Job { keep: Keep::WholeFile, ..job }.write_file(&units.remove(0)?, &output);
    }
    match request.for_input(&input, modules, units.len())? {
        Target::Module(output) => job.write_file(&units.remove(0)?, &output),
        Target::Original(output) => job.give_back(&units.remove(0)?, &request, &output),
        Target::Container(output) => job.rewrite(&input, units, &output),
        Target::Folder | Target::SplitUnit(_) => job.fill_folder(|batch| batch(units)),
    }
}

type Batch<'a> = &'a mut dyn FnMut(Vec<Outcome<Unit>>) -> Outcome;

fn read_in_batches(paths: &[PathBuf], loader: &Loader, batch: Batch) -> Outcome {
    let (mut inputs, mut bytes) = (Vec::new(), 0);
    for (position, path) in paths.iter().enumerate() {
        if let Some(input) = loader.console.survive(Input::read(path))? {
            bytes += input.bytes.len();
            inputs.push(input);
        }
        if bytes >= BATCH_BYTES || position + 1 == paths.len() {
            batch(inputs.iter().flat_map(|input| loader.units(input)).collect())?;
            inputs.clear();
            bytes = 0;
        }
    }
    Ok(())
}

impl Job<'_> {
    /// Loads and changes a module, and hands it to `write`, which returns the bytes that it came to.
    fn convert(&self, unit: &Unit, output: &Output, write: impl FnOnce(&Module) -> Outcome<u64>) -> Outcome<Converted> {
        let start = Instant::now();
        if self.keep != Keep::Nothing && output.format != Format::Irp {
            return Err(Failure::Usage("--exact is for writing .irp; converting that to .bc needs no flag".into()));
        }
        if self.arguments.best && output.format != Format::Irp {
            return Err(Failure::Usage("--best is for writing .irp".into()));
        }
        let Loaded { mut module, left_out } = self.loader.load_keeping(unit, self.keep)?;
        let mut not_kept: Vec<String> = left_out.iter().map(ToString::to_string).collect();
        let others = module.original().map(|original| original.other_modules().len());
        let holds_ir = module.original().is_none_or(|original| original.holds_ir());
        (self.change)(&mut module);
        let (mut module, retarget) = retarget::apply(self.retarget.as_ref(), module, &unit.label)?;
        if self.arguments.name_globals {
            module.name_globals().map_err(|error| unit.failure(error))?;
        }
        if let Some(choice) = self.arguments.summary {
            self.choose_summary(&mut module, unit, choice.kind());
        }
        if module.original().is_none() || !matches!(output.format, Format::Irp | Format::Bc) {
            if !holds_ir {
                return Err(unit.failure(WITHOUT_IR));
            }
            not_kept.extend(self.lose_exact_bytes(unit, others)?);
        }
        Ok(Converted {
            input: unit.label.clone(),
            output: output.label(),
            input_bytes: if self.keep == Keep::WholeFile { unit.input.bytes.len() as u64 } else { unit.size() },
            output_bytes: write(&module)?,
            seconds: start.elapsed().as_secs_f64(),
            not_kept,
            retarget,
        })
    }

    fn choose_summary(&self, module: &mut Module, unit: &Unit, kind: Option<SummaryKind>) {
        if kind != Some(SummaryKind::Thin) {
            return module.set_summary(kind);
        }
        // A linker takes one module for ThinLTO from a file.
        if is_for_full_lto(module) && (self.joins_halves || unit.shares_with_previous()) {
            return module.set_summary(Some(SummaryKind::Full));
        }
        let has_vtables = || module.globals().any(|it| it.as_variable().is_some() && it.attachment("type").is_some());
        if module.summary_kind() != kind && number_flag(module, "EnableSplitLTOUnit") == Some(1) && has_vtables() {
            self.loader.console.warn(format_args!(
                "{}: it is marked as a split LTO unit and irpack does not split it, so ThinLTO will not see its vtables",
                unit.label
            ));
        }
        if module.globals().any(|global| global.name().is_empty()) {
            self.loader.console.warn(format_args!(
                "{}: LLVM's linkers crash in ThinLTO on its globals without a name; add --name-globals",
                unit.label
            ));
        }
        module.set_summary(kind);
    }

    /// What to report when the output has no exact bytes. `others` counts the modules that they held, if there were any.
    fn lose_exact_bytes(&self, unit: &Unit, others: Option<usize>) -> Outcome<Option<String>> {
        match others {
            None if self.keep == Keep::Nothing => Ok(None),
            None if unit.input.format() != Format::Bc => {
                Err(unit.failure("--exact gives back bitcode, and this is neither bitcode nor made with --exact"))
            }
            None | Some(0) => Ok(Some("exact bytes".into())),
            Some(others) => Err(unit.failure(format_args!(
                "its exact bytes hold {}, which would be lost with them; work on the bitcode instead",
                counted(others, "more module")
            ))),
        }
    }

    fn convert_to_file(&self, unit: &Unit, output: &Output) -> Outcome<Converted> {
        self.convert(unit, output, |module| output.write(module, &unit.label, self.loader.console))
    }

    /// The bitcode of a module that shares `output` with more, and what `inspect` sees in the module.
    fn convert_to_part<T: Default>(
        &self,
        unit: &Unit,
        output: &Output,
        inspect: impl FnOnce(&Module) -> T,
    ) -> Outcome<(Converted, Vec<u8>, T)> {
        let (mut bitcode, mut seen) = Default::default();
        let done = self.convert(unit, output, |module| {
            (bitcode, seen) = (output.encode(module, &unit.label)?, inspect(module));
            Ok(Vec::len(&bitcode) as u64)
        })?;
        Ok((done, bitcode, seen))
    }

    fn write_file(&self, unit: &Unit, output: &Output) -> Outcome {
        let mut done = self.convert_to_file(unit, output)?;
        done.seconds = self.start.elapsed().as_secs_f64();
        let is_embedded =
            self.keep != Keep::WholeFile && unit.input.container().is_some_and(|kind| kind != ContainerKind::Bitcode);
        let what = if is_embedded { "bytes of bitcode" } else { "bytes" };
        let from = format!("{} ({} {what})", done.input, grouped(done.input_bytes));
        self.report(&from, (done.input_bytes, done.output_bytes), &[done])
    }

    /// Without fitting exact bytes, OUT names no format.
    fn give_back(&self, unit: &Unit, request: &Request, output: &Output) -> Outcome {
        let done = self.convert(unit, output, |module| {
            let original = module.original().map(|_| output.encode(module, &unit.label)).transpose()?;
            match original.filter(|file| ContainerKind::of(file).is_some_and(|kind| request.suits(kind))) {
                Some(file) => output.write_bytes(&file, self.loader.console),
                None => request.for_module(unit.input)?.write(module, &unit.label, self.loader.console),
            }
        })?;
        let from = format!("{} ({} bytes)", done.input, grouped(done.input_bytes));
        self.report(&from, (done.input_bytes, done.output_bytes), &[done])
    }

    /// Writes nothing unless every module converts.
    fn rewrite(&self, input: &Input, units: Vec<Outcome<Unit>>, output: &Output) -> Outcome {
        let (console, failure) = (self.loader.console, |error| Failure::at(&input.label, error));
        threads::start(None);
        let progress = console.progress(input.bytes.len() as u64);
        let convert = |unit: Outcome<Unit>| {
            let unit = unit?;
            let (done, bitcode, ()) = self.convert_to_part(&unit, output, |_| ())?;
            progress.inc(unit.share_of_input());
            Ok((unit.position, bitcode, done))
        };
        let outcomes: Vec<Outcome<_>> = units.into_par_iter().with_max_len(1).map(convert).collect();
        progress.finish_and_clear();
        if outcomes.iter().any(Result::is_err) {
            outcomes.into_iter().filter_map(Result::err).for_each(|failure| console.report(&failure));
            return Err(Failure::at(output.label(), "not written, as a module could not be converted"));
        }
        let mut rewriter = Rewriter::new(&input.bytes, &self.loader.import_options()).map_err(failure)?;
        let mut done = Vec::new();
        for (position, bitcode, converted) in outcomes.into_iter().flatten() {
            rewriter.replace(position, bitcode).map_err(failure)?;
            done.push(converted);
        }
        let sizes = (input.bytes.len() as u64, output.write_bytes(&rewriter.finish().map_err(failure)?, console)?);
        let from = format!("{} ({} bytes, {})", input.label, grouped(sizes.0), counted(done.len(), "module"));
        self.report(&from, sizes, &done)
    }

    /// The halves of a split unit come from one source, and one of them is marked for full LTO.
    fn join_halves(&self, request: &Request, output: &Output) -> Outcome {
        let refusal = || request.needs_folder("there are 2 inputs, which are not the halves of one split LTO unit");
        let inspect = |module: &Module| (is_for_full_lto(module), module.source_filename().to_vec());
        let mut halves = Vec::new();
        for path in &self.arguments.inputs {
            let input = Input::read(path)?;
            let Ok([unit]) = <[_; 1]>::try_from(self.loader.units(&input)) else { return Err(refusal()) };
            let unit = unit?;
            crate::target::refuse_to_lose(&input, unit.siblings, &output.path)?;
            halves.push(self.convert_to_part(&unit, output, inspect)?);
        }
        halves.sort_by_key(|(_, _, (is_full, _))| *is_full);
        if !matches!(&halves[..], [(.., (false, thin)), (.., (true, full))] if thin == full) {
            return Err(refusal());
        }
        let (done, bitcode): (Vec<_>, Vec<_>) = halves.into_iter().map(|(done, bitcode, _)| (done, bitcode)).unzip();
        let joined = irpack::join_bitcode(&bitcode).map_err(|error| Failure::at(output.label(), error))?;
        self.report_modules(output.write_bytes(&joined, self.loader.console)?, &done)
    }

    fn fill_folder(&self, feed: impl FnOnce(Batch) -> Outcome) -> Outcome {
        let (Convert { inputs, output: path, to, .. }, console) = (self.arguments, self.loader.console);
        let format = to.unwrap_or(Format::Irp);
        let folder = Folder::create(path, format.extension(), inputs);
        let mut folder = folder.map_err(|error| Failure::at(path_label(path), error))?;
        threads::start(None);
        let progress = console.progress(inputs.iter().filter_map(|path| Some(path.metadata().ok()?.len())).sum());
        let convert = |(unit, output): &(Unit, Output)| {
            let done = self.convert_to_file(unit, output);
            progress.inc(unit.share_of_input());
            done.inspect_err(|failure| console.report(failure)).ok()
        };
        let mut done = Vec::new();
        feed(&mut |units| {
            let mut tasks = Vec::new();
            for unit in units {
                if let Some(unit) = console.survive(unit)? {
                    let own_file = unit.input.is_one_module(unit.siblings).then_some(unit.input.path);
                    let path = folder.claim(own_file, &name_in_folder(&unit));
                    tasks.push((unit, Output { path, format, is_best: self.arguments.best }));
                }
            }
            match &tasks[..] {
                [] | [_] => done.extend(tasks.iter().filter_map(convert)),
                _ => done.par_extend(tasks.par_iter().with_max_len(1).filter_map(convert)),
            }
            Ok(())
        })?;
        progress.finish_and_clear();
        self.report_modules(done.iter().map(|module| module.output_bytes).sum(), &done)
    }

    fn report_modules(&self, written: u64, done: &[Converted]) -> Outcome {
        let read = done.iter().map(|module| module.input_bytes).sum();
        self.report(&format!("{} ({} bytes)", counted(done.len(), "module"), grouped(read)), (read, written), done)
    }

    fn report(&self, from: &str, (read, written): (u64, u64), done: &[Converted]) -> Outcome {
        let console = self.loader.console;
        if self.arguments.json {
            return done.iter().try_for_each(|module| console.print_json(module));
        }
        if !done.is_empty() {
            let to = Output::label_of(&self.arguments.output);
            console.summarize(format_args!("{from} -> {to} {}", result(read, written, self.start.elapsed())));
        }
        let left_out: BTreeSet<&str> = done.iter().flat_map(|module| &module.not_kept).map(String::as_str).collect();
        if !left_out.is_empty() {
            console.note(format_args!("not kept: {}", Vec::from_iter(left_out).join(", ")));
        }
        retarget::note_losses(done.iter().filter_map(|module| module.retarget.as_ref()), console);
        Ok(())
    }
}

fn number_flag(module: &Module, name: &str) -> Option<i64> {
    module.constant(module.module_flag(name)?.as_constant()?).as_i64()
}

fn is_for_full_lto(module: &Module) -> bool {
    number_flag(module, "ThinLTO") == Some(0)
}

fn result(read: u64, written: u64, time: Duration) -> String {
    let percent = 100.0 * written as f64 / read.max(1) as f64;
    format!("({} bytes, {percent:.1}%) in {}", grouped(written), duration(time))
}

/// A module is named after its file, unless that holds several that have names.
fn name_in_folder(unit: &Unit) -> String {
    let path: &Path = unit.input.path;
    match unit.member() {
        Some(member) if unit.siblings > 1 || unit.input.is_pack || is_standard_stream(path) => member.to_owned(),
        _ => path.to_string_lossy().into_owned(),
    }
}
