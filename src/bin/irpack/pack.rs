//! `irpack pack` and `irpack unpack`.

use std::path::Path;
use std::time::Instant;

use irpack::SaveOptions;
use irpack::pack::{Member, Pack, PackWriter};
use serde::Serialize;

use crate::arguments;
use crate::failure::{Failure, Outcome};
use crate::input::{Input, Loader, is_standard_stream};
use crate::output::{Format, Output};
use crate::text::{Name, counted, duration, escaped, grouped, unescaped};

#[derive(Serialize)]
struct Packed {
    output: String,
    files: usize,
    other_files: usize,
    unread_bitcode: usize,
    input_bytes: u64,
    output_bytes: u64,
}

#[derive(Serialize)]
struct Listed {
    path: Name,
    bytes: u64,
    modules: usize,
    executable: bool,
    folder: bool,
}

#[derive(Serialize)]
struct Unpacked {
    written: usize,
    failed: usize,
}

pub fn pack(arguments: &arguments::Pack, loader: &Loader) -> Outcome {
    let (console, start) = (loader.console, Instant::now());
    if arguments.json && is_standard_stream(&arguments.output) {
        return Err(Failure::Usage("--json and `-o -` both need standard output".into()));
    }
    let output = Output::new(&arguments.output, Some(Format::Irp))?;
    let mut writer =
        PackWriter::new().with_limits(loader.limits).with_options(SaveOptions::default().with_best(arguments.best));
    for path in &arguments.paths {
        writer.add_path(path).map_err(|error| Failure::Error(error.to_string()))?;
    }
    if writer.remove_file(&output.path) {
        // Only an old pack may give way to the new one.
        if Pack::open(&output.path).is_err_and(|error| error.kind() == irpack::ErrorKind::UnknownFormat) {
            return Err(Failure::Usage(format!("{} is one of the inputs; give another OUT", output.label())));
        }
        console.note(format_args!("left out {}, which is the pack itself", output.label()));
    }
    let (input_bytes, mut report) = (writer.input_size(), Default::default());
    let progress = console.progress(input_bytes);
    let written =
        output.write_with(console, |out| writer.write(out, |bytes| progress.inc(bytes)).map(|done| report = done));
    progress.finish_and_clear();
    let (output_bytes, files) = (written?, irpack::pack::PackReport::files(&report));
    let (other_files, unread_bitcode) = (report.other_files(), report.unread_bitcode());
    if other_files + unread_bitcode > 0 {
        let all = counted(other_files + unread_bitcode, "file");
        console.note(format_args!("stored {all} as compressed bytes: {other_files} without bitcode, {unread_bitcode} with bitcode that cannot be stored as modules"));
    }
    if arguments.json {
        return console.print_json(&Packed {
            output: output.label(),
            files,
            other_files,
            unread_bitcode,
            input_bytes,
            output_bytes,
        });
    }
    let (from, to) = (counted(files, "file"), output.label());
    console.summarize(format_args!(
        "{from} ({} bytes) -> {to} ({} bytes) in {}",
        grouped(input_bytes),
        grouped(output_bytes),
        duration(start.elapsed())
    ));
    Ok(())
}

/// The member with a path, or all those in the folder of that path.
fn named(pack: &Pack, path: &Path) -> irpack::Result<Vec<Member>> {
    let parts = path.iter().filter(|part| *part != ".").map(|part| part.as_encoded_bytes());
    let path = parts.collect::<Vec<_>>().join(&b'/');
    if let Some(member) = pack.member_named(&path)? {
        return Ok(vec![member]);
    }
    let folder = [&path[..], b"/"].concat();
    pack.members().filter(|member| member.as_ref().map_or(true, |it| it.path().starts_with(&folder))).collect()
}

/// The members that the command line asks for. Damage that hides others is reported.
fn chosen(arguments: &arguments::Unpack, pack: &Pack, input: &Input, loader: &Loader) -> Outcome<Vec<Member>> {
    let failure = |error: irpack::Error| Failure::at(&input.label, error);
    if let Some(symbol) = &arguments.defining {
        let members = pack.members_defining(unescaped(symbol)).map_err(failure)?;
        return Some(members)
            .filter(|it| !it.is_empty())
            .ok_or_else(|| Failure::at(&input.label, format_args!("no member defines {symbol}")));
    }
    let paths: Vec<&Path> =
        arguments.members.iter().map(|it| &**it).chain(loader.selection.iter().map(Path::new)).collect();
    if paths.is_empty() {
        pack.index_faults().into_iter().for_each(|error| loader.console.report(&failure(error)));
        return Ok(pack
            .members()
            .filter_map(|member| member.map_err(|error| loader.console.report(&failure(error))).ok())
            .collect());
    }
    let mut members = Vec::new();
    for path in paths {
        let found = named(pack, path).map_err(failure)?;
        if found.is_empty() {
            return Err(Failure::at(
                &input.label,
                format_args!("there is no member `{}`; --list shows them", path.display()),
            ));
        }
        members.extend(found);
    }
    members.sort_by(|a, b| a.path().cmp(b.path()));
    members.dedup();
    Ok(members)
}

fn list(members: &[Member], is_json: bool, loader: &Loader) -> Outcome {
    if is_json {
        return members.iter().try_for_each(|member| {
            let (path, bytes, modules) = (Name::new(member.path()), member.size(), member.module_count());
            loader.console.print_json(&Listed {
                path,
                bytes,
                modules,
                executable: member.is_executable(),
                folder: member.is_folder(),
            })
        });
    }
    loader.console.print(|out| {
        members.iter().try_for_each(|member| {
            let modules =
                if member.module_count() == 0 { String::new() } else { counted(member.module_count(), "module") };
            let mark = if member.is_folder() { "/" } else { "" };
            writeln!(out, "{:>13} {modules:<11} {}{mark}", grouped(member.size()), escaped(member.path()))
        })
    })
}

pub fn unpack(arguments: &arguments::Unpack, loader: &Loader) -> Outcome {
    let (console, start, input) = (loader.console, Instant::now(), Input::open(&arguments.file)?);
    let (pack, failure) = (input.open_pack(&loader.limits)?, |error: irpack::Error| Failure::at(&input.label, error));
    let members = chosen(arguments, &pack, &input, loader)?;
    let Some(folder) = &arguments.output else { return list(&members, arguments.json, loader) };
    if is_standard_stream(folder) {
        let ([member], false) = (&members[..], arguments.json) else {
            return Err(Failure::Usage("standard output takes one member, and no --json; give -o DIR".into()));
        };
        return Output::new(folder, Some(Format::Bc))?
            .write_bytes(&pack.read(member).map_err(failure)?, console)
            .map(drop);
    }
    let progress = console.progress(members.iter().fold(0, |sum, member| sum.saturating_add(member.size())));
    let failures = pack.unpack(&members, folder, |bytes| progress.inc(bytes));
    progress.finish_and_clear();
    let failures = failures.map_err(failure)?;
    let report = Unpacked { written: members.len() - failures.len(), failed: failures.len() };
    failures.into_iter().for_each(|error| console.report(&failure(error)));
    if arguments.json {
        return console.print_json(&report);
    }
    let (written, to) = (counted(report.written, "member"), Output::label_of(folder));
    console.summarize(format_args!("{} -> {written} in {to}, in {}", input.label, duration(start.elapsed())));
    Ok(())
}
