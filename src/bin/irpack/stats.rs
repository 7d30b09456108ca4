//! `irpack stats`.

mod groups;
mod page;
mod tally;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::mem::take;

use irpack::Module;
use irpack::ir::GlobalKind;
use irpack::text::Numbering;
use serde::Serialize;

pub use self::tally::Grouping;
use crate::arguments::Stats;
use crate::blocks::{Block, Listing};
use crate::console::{ACCENT, HEADING};
use crate::failure::Outcome;
use crate::input::{Input, Loader};
use crate::output::Format;
use crate::text::{Name, bar, demangled, escaped, grouped};
use crate::tree::with_folders_opened;

const BAR_WIDTH: u64 = 30;

#[derive(Serialize)]
struct Report<'a> {
    module: &'a str,
    format: &'static str,
    bytes: u64,
    producer: Name,
    release: u32,
    source: Name,
    target: Name,
    data_layout: Name,
    counts: Counts,
    blocks: Vec<Share>,
    largest_functions: Vec<Function>,
}

macro_rules! counts {
    ($($field:ident),*) => {
        #[derive(Default, Serialize)]
        struct Counts {
            $($field: usize),*
        }

        impl Counts {
            fn rows(&self) -> impl Iterator<Item = (String, usize)> {
                [$((stringify!($field).replace('_', " "), self.$field)),*].into_iter()
            }
        }
    };
}

counts!(
    defined_functions,
    declared_functions,
    variables,
    aliases,
    ifuncs,
    comdats,
    named_types,
    basic_blocks,
    instructions,
    debug_records,
    metadata_nodes,
    distinct_nodes,
    annotation_maps
);

/// All the blocks of one name.
#[derive(Serialize)]
struct Share {
    name: String,
    count: u64,
    bytes: u64,
}

#[derive(Serialize)]
struct Function {
    name: Name,
    basic_blocks: usize,
    instructions: usize,
}

pub fn run(arguments: &Stats, loader: &Loader) -> Outcome {
    if !arguments.by.is_empty() || !arguments.since.is_empty() || arguments.html.is_some() {
        return groups::run(arguments, loader);
    }
    let files = with_folders_opened(&arguments.report.files, loader.console)?;
    // The blocks of each module of the file at hand, listed once for all of them.
    let mut listed: (String, Vec<Vec<Block>>) = Default::default();
    let mut is_first = true;
    loader.for_each(files.iter().map(|path| Input::read(path)), |unit, _| {
        let module = loader.load(unit)?.module;
        let (input, format) = (unit.input, unit.input.format());
        let blocks = match format {
            Format::Irp if !input.is_pack => Listing::of_irp(&input.bytes).blocks,
            Format::Irp | Format::Json | Format::Ll => {
                Listing::of_irp(&module.to_bytes().map_err(|error| unit.failure(error))?).blocks
            }
            _ => {
                if listed.0 != input.label || listed.1.get(unit.position).is_some_and(Vec::is_empty) {
                    listed = (input.label.clone(), Listing::of_bitcode(&input.bytes).into_modules());
                }
                // Damage to a member may leave no way to tell whose blocks are whose.
                if listed.1.len() == unit.siblings { take(&mut listed.1[unit.position]) } else { Vec::new() }
            }
        };
        let (counts, largest_functions) = count(&module, arguments);
        let report = Report {
            module: &unit.label,
            format: if input.is_pack { "irpk" } else { format.extension() },
            bytes: unit.size(),
            producer: Name::new(module.producer()),
            release: module.release().number(),
            source: Name::new(module.source_filename()),
            target: Name::new(module.target_triple()),
            data_layout: Name::new(module.data_layout()),
            counts,
            blocks: shares(blocks),
            largest_functions,
        };
        if arguments.report.json {
            return loader.console.print_json(&report);
        }
        let gap = if take(&mut is_first) { "" } else { "\n" };
        loader.console.print(|out| out.write_all(gap.as_bytes()).and_then(|()| report.write(out)))
    })
}

fn count(module: &Module, arguments: &Stats) -> (Counts, Vec<Function>) {
    let numbering = Numbering::new(module);
    let mut counts = Counts {
        comdats: module.comdats().count(),
        named_types: module.named_types().count(),
        metadata_nodes: numbering.numbered_nodes().count(),
        distinct_nodes: numbering.numbered_nodes().filter(|node| node.is_distinct()).count(),
        annotation_maps: module.annotation_maps().len(),
        ..Counts::default()
    };
    let mut sizes = Vec::new();
    for global in module.globals() {
        match (global.kind(), module.body(global.id())) {
            (_, Some(body)) => {
                let (blocks, instructions) = (body.blocks().count(), body.instructions().count());
                counts.defined_functions += 1;
                counts.basic_blocks += blocks;
                counts.instructions += instructions;
                counts.debug_records += body.blocks().flat_map(|block| block.entries()).count() - instructions;
                sizes.push((global.name(), blocks, instructions));
            }
            (GlobalKind::Function(_), _) => counts.declared_functions += 1,
            (GlobalKind::Alias(_), _) => counts.aliases += 1,
            (GlobalKind::IFunc(_), _) => counts.ifuncs += 1,
            _ => counts.variables += 1,
        }
    }
    sizes.sort_by_key(|&(_, _, instructions)| Reverse(instructions));
    let largest = sizes.into_iter().take(arguments.top).map(|(name, basic_blocks, instructions)| {
        let name = if arguments.demangle { demangled(name) } else { Name::new(name) };
        Function { name, basic_blocks, instructions }
    });
    (counts, largest.collect())
}

fn shares(blocks: Vec<Block>) -> Vec<Share> {
    let mut totals = BTreeMap::<String, (u64, u64)>::new();
    for block in blocks {
        let own_bytes = block.own_bytes();
        let (count, bytes) = totals.entry(block.name).or_default();
        *count += 1;
        *bytes += own_bytes;
    }
    let mut shares: Vec<_> = totals.into_iter().map(|(name, (count, bytes))| Share { name, count, bytes }).collect();
    shares.sort_by_key(|share| Reverse(share.bytes));
    shares
}

impl Report<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{HEADING}{}{HEADING:#}", escaped(self.module))?;
        let size = format!("{} bytes of .{}", grouped(self.bytes), self.format);
        let producer = format!("{} (LLVM {})", self.producer, self.release);
        let [source, target] = [&self.source, &self.target].map(|name| name.or("(none)"));
        for (name, value) in [("size", size), ("producer", producer), ("source", source), ("target", target)] {
            writeln!(out, "  {name:<9} {value}")?;
        }
        writeln!(out, "\n{HEADING}Counts{HEADING:#}")?;
        for (name, count) in self.counts.rows() {
            writeln!(out, "  {name:<21} {:>13}", grouped(count as u64))?;
        }
        if let Some(largest) = self.blocks.first() {
            let has_no_blocks = [Format::Json, Format::Ll].iter().any(|format| format.extension() == self.format);
            let remark = if has_no_blocks { ", once saved as .irp" } else { "" };
            writeln!(out, "\n{HEADING}Bytes by block{remark}{HEADING:#}")?;
            let total: u64 = self.blocks.iter().map(|share| share.bytes).sum();
            for Share { name, bytes, .. } in &self.blocks {
                let (percent, bar) =
                    (100.0 * *bytes as f64 / total.max(1) as f64, bar(*bytes, largest.bytes, BAR_WIDTH));
                writeln!(out, "  {name:<21} {:>13} {percent:>5.1}%  {ACCENT}{bar}{ACCENT:#}", grouped(*bytes))?;
            }
        }
        if !self.largest_functions.is_empty() {
            writeln!(out, "\n{HEADING}Largest functions, by instructions{HEADING:#}")?;
        }
        for Function { name, instructions, .. } in &self.largest_functions {
            writeln!(out, "  {:>9}  {}", grouped(*instructions as u64), name.or("(unnamed)"))?;
        }
        Ok(())
    }
}
