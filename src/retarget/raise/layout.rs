//! The data layout, as the reader of a newer release completes it.
//!
//! That is not every change in `history::layouts`: the reader puts each part in a place of its own, and misses some.

use crate::ir::Release;
use crate::ir::release::{Releases, since};
use crate::retarget::history::layouts::{AARCH64, X86, is_of};

/// A change to the parts of a layout.
#[derive(Clone, Copy)]
enum Edit {
    /// Adds a part at the end, unless one starts as given.
    Append(&'static str, &'static str),
    /// Adds a part at the start, unless it is there.
    Prepend(&'static str),
    /// Puts the second part in the place of the first.
    Replace(&'static str, &'static str),
    /// Adds the second part after the first, unless it is there.
    After(&'static str, &'static str),
    /// Adds a part before the stack's alignment, or else last, unless it is there.
    BeforeStack(&'static str),
    /// Adds the address spaces of pointers with an explicit size, after the mangling and any 32-bit pointer.
    SizedPointers,
    /// Adds the alignment of `i128`, after the mangling, the pointers and the integers.
    WideIntegers,
}

const AMDGCN: &[&str] = &["amdgcn"];
const AMDGPU: &[&str] = &["amdgcn", "r600"];
const SPIR: &[&str] = &["spir-", "spir64", "spirv32", "spirv64"];
const ALIGNED_LATER: &[&str] = &["sparc", "mips64", "mipsisa64", "powerpc64", "ppc64", "wasm"];

/// The starts of a triple, what else it holds, what is done, and the releases that do it.
const EDITS: &[(&[&str], &str, Edit, Releases)] = &[
    (SPIR, "", Edit::Append("G", "G1"), since(19)),
    (&["riscv64"], "", Edit::Replace("n64", "n32:64"), since(16)),
    (&["loongarch64"], "", Edit::Replace("n64", "n32:64"), since(19)),
    (AMDGPU, "", Edit::Append("G", "G1"), since(12)),
    (AMDGCN, "", Edit::Append("ni", "ni:7"), since(17)),
    (AMDGCN, "", Edit::Replace("ni:7", "ni:7:8"), since(17)),
    (AMDGCN, "", Edit::Replace("ni:7:8", "ni:7:8:9"), since(18)),
    (AMDGCN, "", Edit::Append("p7", "p7:160:256:256:32"), since(17)),
    (AMDGCN, "", Edit::Append("p8", "p8:128:128"), since(17)),
    (AMDGCN, "", Edit::Replace("p8:128:128", "p8:128:128:128:48"), since(21)),
    (AMDGCN, "", Edit::Append("p9", "p9:192:256:256:32"), since(18)),
    (AMDGPU, "", Edit::Prepend("m:e"), since(22)),
    (AARCH64, "", Edit::Append("Fn32", "Fn32"), since(19)),
    (AARCH64, "", Edit::SizedPointers, since(20)),
    (ALIGNED_LATER, "", Edit::After("i64:64", "i128:128"), since(20)),
    (&["powerpc", "ppc"], "aix", Edit::BeforeStack("f64:32:64"), since(22)),
    (&["s390x"], "", Edit::After("E", "S64"), since(23)),
    (X86, "", Edit::SizedPointers, since(10)),
    (X86, "", Edit::WideIntegers, since(18)),
    (X86.split_at(2).1, "msvc", Edit::Replace("f80:32", "f80:128"), since(14)),
    (X86.split_at(2).1, "win32", Edit::Replace("f80:32", "f80:128"), since(14)),
];

pub(super) fn raised(layout: &[u8], triple: &[u8], to: Release) -> Vec<u8> {
    let (Ok(text), name) = (str::from_utf8(layout), String::from_utf8_lossy(triple)) else { return layout.to_vec() };
    let mut parts: Vec<&str> = text.split_terminator('-').collect();
    // These keep their wide integers as they were: MIPS under its 32-bit ABI, and Intel's microcontroller.
    let keeps_integers = parts.contains(&"m:m") || name.contains("elfiamcu");
    for &(_, _, edit, _) in EDITS.iter().filter(|row| to.has(row.3) && is_of(triple, row.0) && name.contains(row.1)) {
        let find = |part: &str| parts.iter().position(|&it| it == part);
        match edit {
            Edit::Append("Fn32", _) if parts.is_empty() => {}
            Edit::Append(start, new) if !parts.iter().any(|it| it.starts_with(start)) => parts.push(new),
            Edit::Prepend(new) if find(new).is_none() => parts.insert(0, new),
            Edit::Replace(old, new) => find(old).into_iter().for_each(|position| parts[position] = new),
            Edit::After(old, new) if !keeps_integers && find(new).is_none() => {
                find(old).into_iter().for_each(|position| parts.insert(position + 1, new));
            }
            Edit::BeforeStack(new) if !parts.is_empty() && find(new).is_none() => {
                parts.insert(find("S128").unwrap_or(parts.len()), new);
            }
            Edit::SizedPointers => add_sized_pointers(&mut parts),
            Edit::WideIntegers if !keeps_integers && find("i128:128").is_none() => add_wide_integers(&mut parts),
            Edit::Append(..) | Edit::Prepend(_) | Edit::After(..) | Edit::BeforeStack(_) | Edit::WideIntegers => {}
        }
    }
    parts.join("-").into_bytes()
}

fn add_sized_pointers(parts: &mut Vec<&str>) {
    const ADDED: [&str; 3] = ["p270:32:32", "p271:32:32", "p272:64:64"];
    let position = match parts[..] {
        _ if parts.contains(&ADDED[0]) => return,
        ["e" | "E", mangling, "p:32:32", _, ..] if mangling.starts_with("m:") => 3,
        ["e" | "E", mangling, _, ..] if mangling.starts_with("m:") => 2,
        _ => return,
    };
    parts.splice(position..position, ADDED);
}

fn add_wide_integers(parts: &mut Vec<&str>) {
    let ["e", rest @ ..] = &parts[..] else { return };
    let is_early = |part: &&&str| part.starts_with(['m', 'p', 'i']);
    let early = rest.iter().take_while(is_early).count();
    if rest.iter().filter(is_early).count() == early {
        parts.insert(early + 1, "i128:128");
    }
}
