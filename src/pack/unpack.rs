//! Taking many members out of a pack, and putting them in a folder and nowhere else.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use foldhash::HashSet;

use super::directory::Section;
use super::member::{Member, check_path};
use super::read::Pack;
use crate::error::{Error, Result, ensure, error};
use crate::limits::Budget;
use crate::parallel::Workers;

/// One part of a member's path as a name on this system, which must be no more than a name.
fn file_name(part: &[u8]) -> Result<&Path> {
    #[cfg(unix)]
    let name = Some(Path::new(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(part)));
    #[cfg(not(unix))]
    let name = str::from_utf8(part)
        .ok()
        .filter(|name| !name.contains([':', '\\']) && !name.ends_with(['.', ' ']))
        .map(Path::new);
    let name = name.filter(|name| matches!(name.components().collect::<Vec<_>>()[..], [Component::Normal(_)]));
    name.ok_or_else(|| error!(Malformed, "the path has a part that is no name of a file here"))
}

/// Makes sure of a folder, which must not be a link to one.
fn enter(path: &Path) -> Result<()> {
    match fs::create_dir(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            let found = fs::symlink_metadata(path)?;
            ensure!(
                !found.is_symlink(),
                Io,
                "{} is a symbolic link, and nothing is written through one",
                path.display()
            );
            ensure!(found.is_dir(), Io, "{} is in the way: it is no folder", path.display());
            Ok(())
        }
        outcome => Ok(outcome?),
    }
}

/// Where a member goes, once the folders on the way are there.
fn destination(folder: &Path, member: &Member) -> Result<PathBuf> {
    check_path(&member.path)?;
    let names = member.path.split(|&byte| byte == b'/').map(file_name).collect::<Result<Vec<_>>>()?;
    let mut path = folder.to_owned();
    for (position, name) in names.iter().enumerate() {
        path.push(name);
        if position + 1 < names.len() || member.is_folder {
            enter(&path)?;
        }
    }
    Ok(path)
}

/// Whether a path leads to a file of another name, as where the file system ignores case.
fn is_alias(folder: &Path, path: &Path) -> bool {
    let is_listed = |path: &Path| {
        let entries = path.parent().and_then(|parent| parent.read_dir().ok());
        entries.is_some_and(|entries| entries.flatten().any(|entry| Some(&*entry.file_name()) == path.file_name()))
    };
    path.symlink_metadata().is_ok() && !path.ancestors().take_while(|&it| it != folder).all(is_listed)
}

fn put(folder: &Path, member: &Member, bytes: &[u8], may_clash: bool) -> Result<()> {
    let path = destination(folder, member)?;
    if member.is_folder {
        return Ok(());
    }
    ensure!(
        !(may_clash && is_alias(folder, &path)),
        Conflict,
        "this file system takes the name for that of another member"
    );
    Ok(crate::file::put_new(&path, bytes, member.is_executable)?)
}

impl Pack<'_> {
    /// Gives the bytes of each member to `take`, decoding each group once, and returns the failures.
    fn for_each(&self, members: &[&Member], take: impl Fn(&Member, &[u8]) -> Result<()> + Sync) -> Vec<Error> {
        let (mut members, workers) = (members.to_vec(), Workers::new(members.len() > 1));
        members.sort_by_key(|member| member.place);
        let groups: Vec<&[&Member]> = members.chunk_by(|a, b| a.place.0 == b.place.0).collect();
        let of_group = |members: &&[&Member]| {
            let group = self.decode_group(members[0].place.0);
            let equals: Vec<&[&Member]> = members.chunk_by(|a, b| (a.place, a.size) == (b.place, b.size)).collect();
            workers.in_turn(&equals, |equals| {
                let bytes = group.as_ref().map(|group| self.content(group, equals[0])?.into_bytes());
                let bytes = bytes.as_ref().map_err(|&error| error).and_then(Result::as_ref);
                let of_member = |member: &&Member| {
                    let outcome = bytes.map_err(Error::repeated).and_then(|bytes| take(member, bytes));
                    Some(outcome.err()?.within(member.name()))
                };
                equals.iter().filter_map(of_member).collect::<Vec<_>>()
            })
        };
        // A wave at a time, so that no more groups are in memory than there are threads.
        groups.chunks(workers.threads()).flat_map(|wave| workers.in_turn(wave, of_group)).flatten().flatten().collect()
    }

    /// Refuses members that come to more than the limits allow for a pack of this size.
    fn check_total(&self, members: &[Member]) -> Result<()> {
        Budget::new(self.limits, self.source.len())
            .charge(members.iter().fold(0, |sum, it| sum.saturating_add(it.size)), 1)
    }

    /// The faults of the index of symbols, which no member needs.
    pub fn index_faults(&self) -> Vec<Error> {
        (0..self.directory.len(Section::Symbols)).filter_map(|page| self.symbol_page(page).err()).collect()
    }

    /// Checks every byte of the pack, and that every member comes out. Each error names the member that it touches.
    pub fn faults(&self) -> Vec<Error> {
        let mut faults = self.index_faults();
        let members: Vec<Member> =
            self.members().filter_map(|member| member.map_err(|error| faults.push(error)).ok()).collect();
        match self.check_total(&members) {
            Ok(()) => faults.extend(self.for_each(&Vec::from_iter(&members), |member, _| check_path(&member.path))),
            Err(error) => faults.push(error),
        }
        faults
    }

    /// Writes members into a folder, which is made if need be, and returns an error for each that could not be had. A
    /// file that is there already is replaced. `progress` is given the size of each member that is done.
    ///
    /// Nothing is written outside the folder, or through a symbolic link within it.
    ///
    /// # Errors
    /// If the members together are past a limit, or the folder cannot be made. Nothing is written then.
    pub fn unpack(
        &self,
        members: &[Member],
        folder: impl AsRef<Path>,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Vec<Error>> {
        let folder = folder.as_ref();
        self.check_total(members)?;
        fs::create_dir_all(folder).map_err(|error| Error::from(error).within(folder.display()))?;
        // Names that a file system may take for one are written in turn, so that the later sees the earlier.
        let mut seen = HashSet::default();
        let is_clear = |member: &&Member| member.path.is_ascii() && seen.insert(member.path.to_ascii_lowercase());
        let rounds: [Vec<&Member>; 2] = members.iter().partition(is_clear).into();
        let lock = std::sync::Mutex::new(());
        let round = |(members, may_clash): (&Vec<&Member>, bool)| {
            self.for_each(members, |member, bytes| {
                let _turn = may_clash.then(|| lock.lock());
                put(folder, member, bytes, may_clash).inspect(|()| progress(member.size))
            })
        };
        Ok(rounds.iter().zip([false, true]).flat_map(round).collect())
    }
}
