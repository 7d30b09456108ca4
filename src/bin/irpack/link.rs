//! `irpack link`.

use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

use irpack::ir::Global;
use irpack::link::{self, LinkOptions};
use irpack::{Linker, Module, Retarget};
use serde::Serialize;

use crate::arguments::Link;
use crate::failure::{Failure, Outcome};
use crate::input::{Input, Loader, is_standard_stream};
use crate::output::Output;
use crate::retarget::{self, Retargeting};
use crate::symbols::defines;
use crate::text::{Name, counted, duration, grouped, path_label, unescaped};

const LABEL: &str = "the linked module";

#[derive(Default, Serialize)]
struct Report {
    output: String,
    modules: usize,
    input_bytes: u64,
    output_bytes: u64,
    internalized: usize,
    removed: usize,
    warnings: Vec<String>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    retarget: Option<Retargeting>,
}

struct Job<'a> {
    loader: &'a Loader<'a>,
    output: &'a Output,
    report: Report,
    /// The symbols of the first input, if `--internalize` keeps them.
    exported: Option<HashSet<Vec<u8>>>,
}

pub fn run(arguments: &Link, loader: &Loader) -> Outcome {
    let (start, console) = (Instant::now(), loader.console);
    let output = Output::new(&arguments.output, arguments.to)?;
    if arguments.json && is_standard_stream(&output.path) {
        return Err(Failure::json_on_standard_output());
    }
    let paths = || arguments.inputs.iter().chain(&arguments.overrides);
    if paths().chain(&arguments.keep_list).filter(|path| is_standard_stream(path)).count() > 1 {
        return Err(Failure::Usage("only one input can come from standard input".into()));
    }
    let named: Vec<Vec<u8>> = arguments.keep.iter().map(|name| unescaped(name)).collect();
    let listed = arguments.keep_list.as_deref().map(read_list).transpose()?.unwrap_or_default();

    let loader = &Loader { reads_summary: false, selection: loader.selection.clone(), ..*loader };
    let exported = arguments.internalize.then(HashSet::new);
    let mut job = Job { loader, output: &output, report: Report::default(), exported };
    let (mut linker, mut kept) = (Linker::new(), HashSet::new());
    named.iter().chain(&listed).for_each(|name| linker.require(name));
    let progress = console.progress(paths().filter_map(|path| Some(path.metadata().ok()?.len())).sum());
    for (position, path) in paths().enumerate() {
        let (is_only_needed, overrides) = (arguments.only_needed && position > 0, position >= arguments.inputs.len());
        job.add(&mut linker, path, is_only_needed, overrides)?;
        kept.extend(job.exported.take().into_iter().flatten());
        progress.set_position(job.report.input_bytes);
    }
    progress.finish_and_clear();
    let (mut module, mut report) = (linker.finish().map_err(failure)?, job.report);

    let lacks = |name: &&Vec<u8>| !module.global_named(name).is_some_and(|global| defines(&module, global));
    if let Some(name) = named.iter().find(lacks) {
        return Err(Failure::Error(format!("--keep names {}, which no input defines", Name::new(&name[..]))));
    }
    if let [first, rest @ ..] = &Vec::from_iter(listed.iter().filter(lacks))[..] {
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        report.warnings.push(format!("--keep-list names {}{more}, which no input defines", Name::new(&first[..])));
        console.warn(&report.warnings[report.warnings.len() - 1]);
    }
    if arguments.internalize || !named.is_empty() || arguments.keep_list.is_some() {
        kept.extend(named.into_iter().chain(listed));
        report.internalized = link::internalize(&mut module, |global| kept.contains(global.name()));
    }
    if arguments.remove_unreachable {
        report.removed = link::remove_unreachable(&mut module).map_err(failure)?;
    }
    (module, report.retarget) = retarget::apply(arguments.llvm.map(Retarget::new).as_ref(), module, LABEL)?;
    module.set_summary(arguments.summary.and_then(|choice| choice.kind()));
    report.output_bytes = output.write(&module, LABEL, console)?;
    // The process is about to end, and freeing each function takes time.
    std::mem::forget(module);
    (report.output, report.seconds) = (output.label(), start.elapsed().as_secs_f64());
    if arguments.json {
        return console.print_json(&report);
    }
    let (modules, read, written) = (counted(report.modules, "module"), report.input_bytes, report.output_bytes);
    let changes = [(report.internalized, "made internal"), (report.removed, "removed")].into_iter();
    let changes: String =
        changes.filter(|it| it.0 > 0).map(|(count, how)| format!(", {} {how}", counted(count, "global"))).collect();
    let (read, written, time) = (grouped(read), grouped(written), duration(start.elapsed()));
    console
        .summarize(format_args!("{modules} ({read} bytes) -> {} ({written} bytes{changes}) in {time}", report.output));
    retarget::note_losses(report.retarget.iter(), console);
    Ok(())
}

/// The linker names the inputs itself.
fn failure(error: irpack::Error) -> Failure {
    Failure::Error(error.to_string())
}

/// The names of a file that has one to a line. A line that starts with `#` is a comment.
fn read_list(path: &Path) -> Outcome<Vec<Vec<u8>>> {
    let text = if is_standard_stream(path) {
        std::io::read_to_string(std::io::stdin())
    } else {
        std::fs::read_to_string(path)
    };
    let text = text.map_err(|error| Failure::at(path_label(path), error))?;
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    Ok(lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(unescaped).collect())
}

impl Job<'_> {
    fn add(&mut self, linker: &mut Linker, path: &Path, is_only_needed: bool, overrides: bool) -> Outcome {
        let input = Input::read(path)?;
        let units = self.loader.units_or_only(&input).into_iter().collect::<Outcome<Vec<_>>>()?;
        crate::target::refuse_to_lose(&input, units.first().map_or(1, |unit| unit.siblings), &self.output.path)?;
        self.report.input_bytes += input.bytes.len() as u64;
        let options = LinkOptions::default().with_only_needed(is_only_needed).with_override(overrides);
        // The members of a library need each other in any order, and do not override each other.
        let mut library = (units.len() > 1 && (is_only_needed || overrides)).then(Linker::new);
        for unit in &units {
            let module = self.loader.load(unit)?.module;
            if let Some(exported) = &mut self.exported {
                let symbols = module.globals().filter(|&global| is_exported(&module, global));
                exported.extend(symbols.map(|global| global.name().to_vec()));
            }
            self.report.modules += 1;
            match &mut library {
                Some(library) => self.link(library, &unit.label, module, &LinkOptions::default())?,
                None => self.link(linker, &unit.label, module, &options)?,
            }
        }
        library.map_or(Ok(()), |library| self.link(linker, &input.label, library.finish().map_err(failure)?, &options))
    }

    fn link(&mut self, linker: &mut Linker, label: &str, module: Module, options: &LinkOptions) -> Outcome {
        let outcome = linker.add_with(label, module, options);
        for warning in linker.take_warnings() {
            self.loader.console.warn(&warning);
            self.report.warnings.push(warning);
        }
        outcome.map_err(failure)
    }
}

/// Whether a module offers a symbol to others, and does not merely hold a copy of it.
fn is_exported(module: &Module, global: Global) -> bool {
    use irpack::ir::Linkage as L;
    defines(module, global) && matches!(global.linkage(), L::EXTERNAL | L::WEAK | L::WEAK_ODR | L::COMMON)
}
