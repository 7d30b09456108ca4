//! `irpack convert` and `irpack strip`: of one module into a file, or of many into a folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf, is_separator};
use std::time::{Duration, Instant};

use irpack::Module;
use rayon::prelude::*;
use serde::Serialize;

use crate::arguments::Convert;
use crate::failure::{Failure, Outcome};
use crate::folder::Folder;
use crate::input::{Input, Loaded, Loader, Unit, is_bare_bitcode, is_standard_stream};
use crate::output::{Format, Output};
use crate::text::{counted, duration, grouped};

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
}

struct Job<'a> {
    arguments: &'a Convert,
    loader: &'a Loader<'a>,
    change: Change,
    start: Instant,
}

pub fn run(arguments: &Convert, loader: &Loader, change: Change) -> Outcome {
    let job = Job { arguments, loader, change, start: Instant::now() };
    let Convert { inputs, output, to, json } = arguments;
    let is_piped = is_standard_stream(output);
    if *json && is_piped {
        return Err(Failure::Usage("--json and `-o -` both need standard output; did you mean --to json?".into()));
    }
    let is_folder = !is_piped && (output.is_dir() || output.to_string_lossy().ends_with(is_separator));
    let refuse_file = |several: String| {
        if is_folder || !(is_piped || output.exists() || Format::of(output).is_some()) {
            return Ok(());
        }
        Err(Failure::Usage(format!("{several}, so OUT must be a folder, and `{}` is not one", output.display())))
    };
    let [path] = &inputs[..] else {
        refuse_file(format!("there are {} inputs", inputs.len()))?;
        return job.fill_folder(|batch| read_in_batches(inputs, loader, batch));
    };
    // Wrong usage shows before a slow pipe is read.
    let file = Output::new(output, *to);
    if is_piped {
        file.as_ref().map_err(Failure::clone)?;
    }
    let input = Input::read(path)?;
    let mut units = loader.units(&input);
    if units.iter().all(Result::is_err) {
        units.into_iter().filter_map(Result::err).for_each(|failure| loader.console.report(&failure));
        return Ok(());
    }
    if is_folder || units.len() > 1 {
        refuse_file(format!("{} holds {} modules and --module does not choose one", input.label, units.len()))?;
        return job.fill_folder(|batch| batch(units));
    }
    job.write_file(&units.remove(0)?, &file?)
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
    fn convert(&self, unit: &Unit, output: &Output, start: Instant) -> Outcome<Converted> {
        let Loaded { mut module, left_out } = self.loader.load(unit)?;
        (self.change)(&mut module);
        let output_bytes = output.write(&module, &unit.label, self.loader.console)?;
        Ok(Converted {
            input: unit.label.clone(),
            output: output.label(),
            input_bytes: unit.size(),
            output_bytes,
            seconds: start.elapsed().as_secs_f64(),
            not_kept: left_out.iter().map(ToString::to_string).collect(),
        })
    }

    fn write_file(&self, unit: &Unit, output: &Output) -> Outcome {
        let console = self.loader.console;
        let done = self.convert(unit, output, self.start)?;
        if self.arguments.json {
            return console.print_json(&done);
        }
        let is_embedded = unit.input.format() == Format::Bc && !is_bare_bitcode(&unit.input.bytes);
        let what = if is_embedded { "bytes of bitcode" } else { "bytes" };
        console.summarize(format_args!(
            "{} ({} {what}) -> {} {}",
            done.input,
            grouped(done.input_bytes),
            done.output,
            result(done.input_bytes, done.output_bytes, self.start.elapsed()),
        ));
        self.note_left_out(&done.not_kept);
        Ok(())
    }

    fn fill_folder(&self, feed: impl FnOnce(Batch) -> Outcome) -> Outcome {
        let (Convert { inputs, output: path, to, json }, console) = (self.arguments, self.loader.console);
        let format = to.unwrap_or(Format::Irp);
        let folder = Folder::create(path, format.extension(), inputs);
        let mut folder = folder.map_err(|error| Failure::at(path.display(), error))?;
        let progress = console.progress(inputs.iter().filter_map(|path| Some(path.metadata().ok()?.len())).sum());
        let convert = |(unit, output): &(Unit, Output)| {
            let done = self.convert(unit, output, Instant::now());
            progress.inc((unit.input.bytes.len() / unit.siblings) as u64);
            done.inspect_err(|failure| console.report(failure)).ok()
        };
        let mut done = Vec::new();
        feed(&mut |units| {
            let mut tasks = Vec::new();
            for unit in units {
                if let Some(unit) = console.survive(unit)? {
                    let path = folder.claim(unit.input.path, &name_in_folder(&unit));
                    tasks.push((unit, Output { path, format }));
                }
            }
            match &tasks[..] {
                [] | [_] => done.extend(tasks.iter().filter_map(convert)),
                _ => done.par_extend(tasks.par_iter().with_max_len(1).filter_map(convert)),
            }
            Ok(())
        })?;
        progress.finish_and_clear();
        if *json {
            return done.iter().try_for_each(|module| console.print_json(module));
        }
        if !done.is_empty() {
            let read = done.iter().map(|module| module.input_bytes).sum();
            let written = result(read, done.iter().map(|module| module.output_bytes).sum(), self.start.elapsed());
            let modules = counted(done.len(), "module");
            console.summarize(format_args!("{modules} ({} bytes) -> {} {written}", grouped(read), path.display()));
        }
        let left_out: BTreeSet<String> = done.into_iter().flat_map(|module| module.not_kept).collect();
        self.note_left_out(&Vec::from_iter(left_out));
        Ok(())
    }

    fn note_left_out(&self, parts: &[String]) {
        if !parts.is_empty() {
            self.loader.console.note(format_args!("not kept: {}", parts.join(", ")));
        }
    }
}

fn result(read: u64, written: u64, time: Duration) -> String {
    let percent = 100.0 * written as f64 / read.max(1) as f64;
    format!("({} bytes, {percent:.1}%) in {}", grouped(written), duration(time))
}

/// A module is named after its file, unless that holds several that have names.
fn name_in_folder(unit: &Unit) -> String {
    let path: &Path = unit.input.path;
    match unit.member() {
        Some(member) if unit.siblings > 1 || is_standard_stream(path) => member.to_owned(),
        _ => path.to_string_lossy().into_owned(),
    }
}
