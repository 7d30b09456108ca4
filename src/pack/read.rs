//! Reading members of a pack, each without the rest.

use std::collections::VecDeque;
use std::fmt;
use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::directory::{Directory, Section};
use super::group::{Content, Group};
use super::member::{self, Member, PER_PAGE};
use super::symbols;
use crate::error::{Result, ensure, error};
use crate::format::Source;
use crate::format::store::file::SharedFile;
use crate::{Limits, Module, Reader};

/// So many decoded groups are kept, since neighbours are mostly wanted together.
const KEPT_GROUPS: usize = 2;

/// An open pack. It reads and checks only the pages that it needs.
///
/// Taking out a member decodes its group: up to 256 neighbours, of 8 MiB together, however large the pack is.
pub struct Pack<'a> {
    pub(super) source: Source<'a>,
    pub(super) directory: Directory,
    pub(super) limits: Limits,
    recent: Mutex<VecDeque<(usize, Arc<Group>)>>,
}

impl Pack<'static> {
    /// Opens a file, and reads only its directory.
    ///
    /// # Errors
    /// As [`new`](Self::new), and if the file cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &Limits::default())
    }

    /// As [`open`](Self::open), with limits on what each call decodes.
    ///
    /// # Errors
    /// As `open`.
    pub fn open_with(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        let open = || {
            let file = File::open(&path)?;
            let metadata = file.metadata()?;
            ensure!(metadata.is_file(), Io, "this is not a regular file; read it into memory and use Pack::new");
            Self::over(Source::File(SharedFile::new(file, metadata.len())), limits)
        };
        open().map_err(|error| error.within(path.as_ref().display()))
    }
}

impl<'a> Pack<'a> {
    /// Reads the directory of a pack that is in memory.
    ///
    /// # Errors
    /// If it is no pack or too new, or its directory is damaged.
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        Self::new_with(bytes, &Limits::default())
    }

    /// As [`new`](Self::new), with limits on what each call decodes.
    ///
    /// # Errors
    /// As `new`.
    pub fn new_with(bytes: &'a [u8], limits: &Limits) -> Result<Self> {
        Self::over(Source::Memory(bytes.into()), limits)
    }

    fn over(source: Source<'a>, limits: &Limits) -> Result<Self> {
        Ok(Self { directory: Directory::read(&source, limits)?, source, limits: *limits, recent: Mutex::default() })
    }

    fn member_page(&self, page: usize) -> Result<Vec<Member>> {
        let (first, end) = (page * PER_PAGE, self.directory.members.min((page + 1) * PER_PAGE));
        let members = self
            .directory
            .with_page(&self.source, (Section::Members, page), |bytes| member::decode_page(&bytes, end - first));
        members.map_err(|error| error.within(format_args!("the names of members {} to {end}", first + 1)))
    }

    /// The members in the order of their paths, with one error in the place of those whose names are damaged.
    pub fn members(&self) -> impl Iterator<Item = Result<Member>> {
        let (mut last, budget) = (Vec::new(), crate::limits::Budget::new(self.limits, self.source.len()));
        (0..self.directory.len(Section::Members)).flat_map(move |page| {
            let members = self.member_page(page).and_then(|members| {
                budget.charge(members.iter().map(|member| member.path.len() as u64).sum(), 1)?;
                ensure!(members[0].path > last, Malformed, "{} is out of order, or there twice", members[0].name());
                last.clone_from(&members[members.len() - 1].path);
                Ok(members)
            });
            members.map_or_else(|error| vec![Err(error)], |members| members.into_iter().map(Ok).collect())
        })
    }

    /// The member with this path.
    ///
    /// # Errors
    /// If names on the way to it are damaged.
    pub fn member_named(&self, path: impl AsRef<[u8]>) -> Result<Option<Member>> {
        let (path, mut pages) = (path.as_ref(), 0..self.directory.len(Section::Members));
        while !pages.is_empty() {
            let middle = pages.start.midpoint(pages.end);
            let Ok(mut members) = self.member_page(middle) else {
                // It may well be in another page.
                let mut all: Vec<Result<Member>> =
                    self.members().filter(|it| it.as_ref().map_or(true, |it| it.path == path)).collect();
                all.sort_by_key(Result::is_err);
                return all.into_iter().next().transpose();
            };
            match members.binary_search_by(|member| member.path().cmp(path)) {
                Ok(found) => return Ok(Some(members.swap_remove(found))),
                Err(0) => pages.end = middle,
                Err(after) if after == members.len() => pages.start = middle + 1,
                Err(_) => break,
            }
        }
        Ok(None)
    }

    pub(super) fn symbol_page(&self, page: usize) -> Result<Vec<(u32, usize)>> {
        self.directory.with_page(&self.source, (Section::Symbols, page), |bytes| {
            symbols::decode_page(&bytes, self.directory.members)
        })
    }

    /// The members that define a symbol for other modules, found through the pack's index.
    ///
    /// # Errors
    /// If the index or such a member is damaged.
    pub fn members_defining(&self, symbol: impl AsRef<[u8]>) -> Result<Vec<Member>> {
        let (symbol, pages, mut found) = (symbol.as_ref(), self.directory.len(Section::Symbols), Vec::new());
        let (page, fingerprint) = symbols::locate(symbols::hash(symbol), pages);
        let entries = if pages == 0 { Vec::new() } else { self.symbol_page(page)? };
        let numbers: std::collections::BTreeSet<usize> =
            entries.iter().filter(|it| it.0 == fingerprint).map(|it| it.1).collect();
        for number in numbers {
            let member = self.member_page(number / PER_PAGE)?.swap_remove(number % PER_PAGE);
            if self.modules(&member)?.iter().flat_map(symbols::defined_by).any(|name| name == symbol) {
                found.push(member);
            }
        }
        Ok(found)
    }

    pub(super) fn decode_group(&self, number: usize) -> Result<Group> {
        self.directory.with_page(&self.source, (Section::Groups, number), |page| Group::decode(&page, &self.limits))
    }

    fn group(&self, number: usize) -> Result<Arc<Group>> {
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, group)) = recent().iter().find(|known| known.0 == number) {
            return Ok(Arc::clone(group));
        }
        let (group, mut recent) = (Arc::new(self.decode_group(number)?), recent());
        recent.truncate(KEPT_GROUPS - 1);
        recent.push_front((number, Arc::clone(&group)));
        Ok(group)
    }

    pub(super) fn content<'g>(&self, group: &'g Group, member: &Member) -> Result<Content<'g>> {
        group.content(member.place.1, member.size, &self.limits, self.source.len())
    }

    fn with_content<T>(&self, member: &Member, take: impl FnOnce(Content<'_>) -> Result<T>) -> Result<T> {
        let taken = self.group(member.place.0).and_then(|group| take(self.content(&group, member)?));
        taken.map_err(|error| error.within(member.name()))
    }

    /// The file of one of this pack's members, byte for byte.
    ///
    /// # Errors
    /// If its group is damaged, or it is past a limit. The error names the member.
    pub fn read(&self, member: &Member) -> Result<Vec<u8>> {
        self.with_content(member, |content| Ok(content.into_bytes()?.into_owned()))
    }

    /// The modules of a member, as [`import`](crate::import) reads them from its file.
    ///
    /// # Errors
    /// As [`read`](Self::read), and if the file holds no bitcode that can be imported.
    pub fn modules(&self, member: &Member) -> Result<Vec<Module>> {
        self.with_content(member, |content| content.into_modules(&self.limits))
    }

    /// A reader of one of the [`modules`](Self::modules) of a member, counted from zero.
    ///
    /// # Errors
    /// As `modules`, and if the member has no such module.
    pub fn reader(&self, member: &Member, module: usize) -> Result<Reader<'static>> {
        let found = self.modules(member)?.into_iter().nth(module);
        let found = found.ok_or_else(|| error!(NotFound, "{} has no module {module}", member.name()))?;
        Reader::over(Source::Memory(found.to_bytes()?.into()), &self.limits)
    }
}

impl fmt::Debug for Pack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pack")
            .field("members", &self.directory.members)
            .field("len", &self.source.len())
            .finish_non_exhaustive()
    }
}
