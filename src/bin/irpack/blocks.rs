//! The blocks of a file in either format, and `irpack dump --blocks`.

use std::io::{self, Write};

use irpack::{BitcodeBlocks, FileBlocks};
use serde::Serialize;

use crate::console::{BAD, Console, GOOD, HEADING};
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::output::Format;
use crate::text::{escaped, grouped};

#[derive(Serialize)]
pub struct Block {
    pub name: String,
    offset: u64,
    bytes: u64,
    #[serde(flatten)]
    details: Details,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details {
    Irp { checksum: u32, intact: bool },
    Bitcode { member: Option<String>, depth: usize, own_bytes: u64, records: u64 },
}

impl Block {
    /// Its bytes without the blocks inside it.
    pub fn own_bytes(&self) -> u64 {
        match self.details {
            Details::Irp { .. } => self.bytes,
            Details::Bitcode { own_bytes, .. } => own_bytes,
        }
    }
}

#[derive(Serialize)]
pub struct Listing {
    format: &'static str,
    pub blocks: Vec<Block>,
    errors: Vec<String>,
}

impl Listing {
    pub fn of_irp(file: &[u8]) -> Self {
        let listing = FileBlocks::of(file);
        let blocks = listing.blocks().iter().map(|block| Block {
            name: block.name().into(),
            offset: block.offset(),
            bytes: block.size(),
            details: Details::Irp { checksum: block.checksum(), intact: block.is_intact() },
        });
        Self::new(Format::Irp, blocks, listing.errors())
    }

    pub fn of_bitcode(file: &[u8]) -> Self {
        let listing = BitcodeBlocks::of(file);
        let blocks = listing.blocks().iter().map(|block| Block {
            name: block.name().into(),
            offset: block.offset(),
            bytes: block.size(),
            details: Details::Bitcode {
                member: block.member().map(Into::into),
                depth: block.depth(),
                own_bytes: block.own_size(),
                records: block.records(),
            },
        });
        Self::new(Format::Bc, blocks, listing.errors())
    }

    fn new(format: Format, blocks: impl Iterator<Item = Block>, errors: &[irpack::Error]) -> Self {
        let errors = errors.iter().map(ToString::to_string).collect();
        Self { format: format.extension(), blocks: blocks.collect(), errors }
    }

    /// The blocks of each module of a bitcode file: from its identification block to the next module's.
    pub fn into_modules(self) -> Vec<Vec<Block>> {
        let (mut modules, mut has_module) = (Vec::<Vec<Block>>::new(), true);
        for block in self.blocks {
            let is_top = matches!(block.details, Details::Bitcode { depth: 0, .. });
            if modules.is_empty() || is_top && has_module && ["identification", "module"].contains(&&*block.name) {
                modules.push(Vec::new());
                has_module = false;
            }
            has_module |= is_top && block.name == "module";
            modules.last_mut().expect("just pushed").push(block);
        }
        modules
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let third = if self.format == Format::Irp.extension() { "checksum" } else { "records" };
        if !self.blocks.is_empty() {
            writeln!(out, "{HEADING}{:>12} {:>13} {third:>9}  block{HEADING:#}", "offset", "bytes")?;
        }
        for Block { name, offset, bytes, details } in &self.blocks {
            write!(out, "{offset:>12} {:>13} ", grouped(*bytes))?;
            match details {
                Details::Irp { checksum, intact: true } => writeln!(out, " {GOOD}{checksum:08x}{GOOD:#}  {name}")?,
                Details::Irp { checksum, .. } => writeln!(out, " {BAD}{checksum:08x}  {name} (damaged){BAD:#}")?,
                Details::Bitcode { member, depth, records, .. } => {
                    let member = member.as_ref().map(|member| format!(" of {}", escaped(member))).unwrap_or_default();
                    writeln!(out, "{:>9}  {}{name}{member}", grouped(*records), "  ".repeat(*depth))?;
                }
            }
        }
        Ok(())
    }
}

pub fn run(input: &Input, is_json: bool, console: &Console) -> Outcome {
    let listing = match input.format() {
        _ if input.is_pack => {
            return Err(Failure::at(&input.label, "a pack has no blocks; list it with unpack --list"));
        }
        Format::Irp => Listing::of_irp(&input.bytes),
        Format::Json => return Err(Failure::at(&input.label, "JSON has no blocks; convert it to .irp first")),
        Format::Ll => return Err(Failure::at(&input.label, "LLVM's text has no blocks; convert it to .irp first")),
        Format::Bc => Listing::of_bitcode(&input.bytes),
    };
    let printed = if is_json { console.print_json(&listing) } else { console.print(|out| listing.write(out)) };
    listing.errors.iter().for_each(|error| console.report(&Failure::at(&input.label, error)));
    printed
}
