//! Keeping the texts of all differences in proportion to the modules.
//!
//! The texts are held in memory, and a small module can have a vast one: thirty nested `{T, T}` make gigabytes.

use std::fmt::{self, Write};

use crate::ir::Module;
use crate::text::{Item, Numbering, Part};

/// What any module is allowed.
const BASE: usize = 4 << 20;
/// Real text takes less than a tenth of these.
const BYTES_PER_WORD: usize = 512;
const BYTES_PER_STRING_BYTE: usize = 16;
/// Less is not worth starting the printer for. A name is always allowed this much.
const LEAST: usize = 1 << 10;

/// The last line of a text that was cut.
pub(super) const CUT: &str = "; The rest is too long to show.\n";

/// The bytes of text that one module has left.
pub(super) struct Allowance(usize);

/// Takes text until it is full.
struct Bounded {
    text: String,
    room: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, ascii: &str) -> fmt::Result {
        let taken = ascii.len().min(self.room);
        self.text.push_str(&ascii[..taken]);
        self.room -= taken;
        if taken == ascii.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl Allowance {
    pub(super) fn new(module: &Module) -> Self {
        let in_bodies = module.bodies().map(|body| body.data.words.len() + body.data.insts.len());
        let in_tables = module.tables.iter().map(|table| table.words.len() + table.len());
        let in_roots = module.named_metadata().map(|named| named.nodes().len());
        let words: usize =
            in_bodies.chain(in_tables).chain(in_roots).chain(module.annotation_maps().map(|map| map.len())).sum();
        let for_strings = module.strings.bytes.len().saturating_mul(BYTES_PER_STRING_BYTE);
        Self(words.saturating_mul(BYTES_PER_WORD).saturating_add(for_strings).saturating_add(BASE))
    }

    /// A line or more for each part. It takes at most half of what is left, so that later differences are shown too.
    pub(super) fn lines(&mut self, numbering: &Numbering<'_>, mut parts: impl Iterator<Item = Part>) -> String {
        let mut out = Bounded { text: String::new(), room: self.0 / 2 };
        let is_whole =
            out.room >= LEAST && parts.all(|part| writeln!(out, "{}", numbering.display(Item(part))).is_ok());
        self.0 -= out.text.len();
        if !is_whole {
            out.text.extend((!out.text.is_empty() && !out.text.ends_with('\n')).then_some('\n'));
            out.text.push_str(CUT);
        }
        out.text
    }

    /// Any number of source files can have one long name.
    pub(super) fn name(&mut self, mut name: String) -> String {
        let room = LEAST.max(self.0 / 2);
        if name.len() > room {
            name = format!("{}...", &name[..room]);
        }
        self.0 = self.0.saturating_sub(name.len());
        name
    }
}
