//! The members of a pack, and the pages that list them.

use std::borrow::Cow;

use super::directory::{push_bytes, read_bytes};
use crate::error::{Result, ensure, error};
use crate::format::{read_varint, write_varint};

pub(super) const PER_PAGE: usize = 64;
/// The longest path, in bytes.
const MAX_PATH: usize = 1 << 15;

const EXECUTABLE: u64 = 1;
const FOLDER: u64 = 2;
const FLAG_BITS: u32 = 2;

/// A file in a pack, or an empty folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Member {
    pub(super) path: Vec<u8>,
    pub(super) size: u64,
    pub(super) is_executable: bool,
    pub(super) is_folder: bool,
    pub(super) module_count: usize,
    /// Its group, and its place in that. Equal files have the same.
    pub(super) place: (usize, usize),
}

impl Member {
    /// Its relative path, with `/` between the parts. In a pack from elsewhere it need not be a safe one.
    pub fn path(&self) -> &[u8] {
        &self.path
    }

    /// The bytes of the file.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Whether the file may be run.
    pub fn is_executable(&self) -> bool {
        self.is_executable
    }

    /// Whether it is a folder that held nothing.
    pub fn is_folder(&self) -> bool {
        self.is_folder
    }

    /// How many modules of bitcode the file holds.
    pub fn module_count(&self) -> usize {
        self.module_count
    }

    /// For messages.
    pub(super) fn name(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.path)
    }
}

/// Refuses a path that could lead out of the folder that it is taken from.
pub(super) fn check_path(path: &[u8]) -> Result<()> {
    ensure!(!path.starts_with(b"/"), Malformed, "the path is absolute");
    let is_plain = |part: &[u8]| !matches!(part, b"" | b"." | b"..") && !part.contains(&0);
    ensure!(
        path.split(|&byte| byte == b'/').all(is_plain),
        Malformed,
        "the path has an empty part, `.`, `..` or a zero byte"
    );
    ensure!(path.len() <= MAX_PATH, Malformed, "the path is longer than {MAX_PATH} bytes");
    Ok(())
}

pub(super) fn encode_page(members: &[Member]) -> Vec<u8> {
    let (mut page, mut previous) = (Vec::new(), &[][..]);
    for member in members {
        let shared = member.path.iter().zip(previous).take_while(|(own, other)| own == other).count();
        write_varint(&mut page, shared as u64);
        push_bytes(&mut page, &member.path[shared..]);
        let flags = EXECUTABLE * u64::from(member.is_executable) + FOLDER * u64::from(member.is_folder);
        let fields = [
            (member.module_count as u64) << FLAG_BITS | flags,
            member.size,
            member.place.0 as u64,
            member.place.1 as u64,
        ];
        fields.into_iter().for_each(|field| write_varint(&mut page, field));
        previous = &member.path;
    }
    page
}

pub(super) fn decode_page(mut page: &[u8], count: usize) -> Result<Vec<Member>> {
    let (rest, mut members) = (&mut page, Vec::<Member>::with_capacity(count));
    let index = |value: u64| usize::try_from(value).unwrap_or(usize::MAX);
    for _ in 0..count {
        let previous = members.last().map_or(&[][..], Member::path);
        let shared = previous.get(..index(read_varint(rest)?));
        let path =
            [shared.ok_or_else(|| error!(Malformed, "a path shares more than the one before has"))?, read_bytes(rest)?]
                .concat();
        ensure!(
            *path > *previous && path.len() <= MAX_PATH,
            Malformed,
            "the paths are not in order, or one is too long"
        );
        let (flags, size, place) =
            (read_varint(rest)?, read_varint(rest)?, (index(read_varint(rest)?), index(read_varint(rest)?)));
        let (is_executable, is_folder, module_count) =
            (flags & EXECUTABLE != 0, flags & FOLDER != 0, index(flags >> FLAG_BITS));
        ensure!(
            module_count as u64 <= size / 8,
            Malformed,
            "a file of {size} bytes cannot hold {module_count} modules"
        );
        members.push(Member { path, size, is_executable, is_folder, module_count, place });
    }
    ensure!(rest.is_empty(), Malformed, "a page goes on after its last item");
    Ok(members)
}
