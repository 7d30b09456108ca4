//! Looks inside a module: `cargo run --example dump -- FILE`.
//!
//! FILE is an `.irp` file, or LLVM bitcode in any container. Bitcode is shown as it would be saved.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use irpack::ir::{Instruction, TypeId};
use irpack::text::Numbering;
use irpack::{FileBlocks, Module};

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1) else {
        eprintln!("usage: dump FILE");
        return ExitCode::from(2);
    };
    match dump(path.as_ref(), &mut BufWriter::new(io::stdout().lock())) {
        Err(error) if error.downcast_ref::<io::Error>().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            eprintln!("{}: {error}", path.display());
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn dump(path: &std::path::Path, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let mut bytes = std::fs::read(path)?;
    if !irpack::is_irp(&bytes) {
        bytes = Module::from_bitcode(&bytes)?.to_bytes()?;
    }

    // Listing blocks decodes nothing, so it works on a damaged file too.
    writeln!(out, "Blocks:")?;
    for block in FileBlocks::of(&bytes).blocks() {
        let state = if block.is_intact() { "ok" } else { "DAMAGED" };
        writeln!(out, "  {:<20} {:>9} bytes  crc32 {:08x} {state}", block.name(), block.size(), block.checksum())?;
    }

    let module = Module::from_bytes(&bytes)?;
    // One numbering serves every line, so that `!3` is the same node in each.
    let text = Numbering::new(&module);

    // Uniqued nodes with equal operands are one node. A distinct node has an identity of its own.
    writeln!(out, "Metadata:")?;
    for node in text.numbered_nodes() {
        let flag = if node.is_distinct() { "distinct" } else { "uniqued" };
        writeln!(out, "  {flag:<8} {}", text.display(node.id()))?;
    }

    // Names are bytes, and may hold anything: escape them.
    writeln!(out, "Annotation maps:")?;
    for map in module.annotation_maps() {
        writeln!(out, "  {}", map.name().escape_ascii())?;
        for (key, value) in map.iter() {
            writeln!(out, "    {} -> {}", text.display(key), text.display(value))?;
        }
    }

    writeln!(out, "Functions that use tokens:")?;
    for body in module.bodies() {
        let is_token = |value| module.value_type(body.function(), value) == TypeId::TOKEN;
        let touches_token = |inst: &Instruction| inst.ty() == TypeId::TOKEN || inst.operands().any(is_token);
        for (position, inst) in body.instructions().filter(touches_token).enumerate() {
            if position == 0 {
                writeln!(out, "  @{}", module.global(body.function()).name().escape_ascii())?;
            }
            writeln!(out, "    {}", text.display(inst))?;
        }
    }
    Ok(out.flush()?)
}
