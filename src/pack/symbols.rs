//! The index of which members may define a symbol. It holds hashes, so a member still has to confirm it.

use crate::bitstream::{BitCursor, BitWriter};
use crate::error::{Result, ensure};
use crate::ir::module::needs::is_local;
use crate::ir::{Global, Linkage, Module};

const PER_PAGE: usize = 512;
const FINGERPRINT_BITS: u32 = 16;
const GAP_ORDER: u32 = 6;

/// The names that a module defines for other modules.
pub(super) fn defined_by(module: &Module) -> impl Iterator<Item = &[u8]> {
    let is_defined = |global: &Global<'_>| match (global.as_function(), global.as_variable()) {
        _ if is_local(global.record) || global.linkage() == Linkage::AVAILABLE_EXTERNALLY => false,
        (Some(_), _) => module.body_data(global.id()).is_some(),
        (_, variable) => variable.is_none_or(|variable| variable.initializer().is_some()),
    };
    module.globals().filter(is_defined).map(|global| global.name())
}

pub(super) fn hash(name: &[u8]) -> u32 {
    crc32fast::hash(name)
}

/// The page of a hash, and its fingerprint there.
pub(super) fn locate(hash: u32, pages: usize) -> (usize, u32) {
    let scaled = u64::from(hash) * pages as u64;
    ((scaled >> 32) as usize, scaled as u32 >> (32 - FINGERPRINT_BITS))
}

fn member_bits(members: usize) -> u32 {
    members.next_power_of_two().ilog2()
}

/// The pages for some hashes, each with the number of a member.
pub(super) fn encode(mut entries: Vec<(u32, u32)>, members: usize) -> impl Iterator<Item = Vec<u8>> {
    entries.sort_unstable();
    let (pages, mut done) = (entries.len().div_ceil(PER_PAGE), 0);
    (0..pages).map(move |page| {
        let len = entries[done..].partition_point(|entry| locate(entry.0, pages).0 == page);
        let (mut out, mut previous) = (BitWriter::new(), 0);
        out.write_golomb(len as u32, GAP_ORDER);
        for &(hash, member) in &entries[done..done + len] {
            let fingerprint = locate(hash, pages).1;
            out.write_golomb(fingerprint - std::mem::replace(&mut previous, fingerprint), GAP_ORDER);
            out.write(member.into(), member_bits(members));
        }
        done += len;
        out.into_bytes()
    })
}

/// The fingerprints of a page, each with the number of its member.
pub(super) fn decode_page(page: &[u8], members: usize) -> Result<Vec<(u32, usize)>> {
    let (mut cursor, mut fingerprint, mut entries) = (BitCursor::new(page), 0u32, Vec::new());
    for _ in 0..cursor.read_golomb(GAP_ORDER) {
        fingerprint = fingerprint.saturating_add(cursor.read_golomb(GAP_ORDER));
        let member = cursor.read_short(member_bits(members)) as usize;
        ensure!(!cursor.overran() && member < members, Malformed, "the index names a member that does not exist");
        entries.push((fingerprint, member));
    }
    ensure!(!cursor.overran() && cursor.bits_left() < 8, Malformed, "a page goes on after its last item");
    Ok(entries)
}
