//! Writing a pack.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Component, Path, PathBuf};

use foldhash::HashMap;
use walkdir::WalkDir;

use super::directory::{PageWriter, Section};
use super::group::{self, Form, Stored};
use super::member::{self, Member, check_path};
use super::symbols;
use crate::error::{Error, Result, bail, ensure, error};
use crate::parallel::Workers;
use crate::{Limits, SaveOptions};

/// A group ends at one of these. They bound the memory of a thread, and what is decoded to take out one member.
const GROUP_BYTES: u64 = 8 << 20;
const GROUP_FILES: usize = 256;

#[derive(Debug, PartialEq, Eq)]
enum Origin {
    Bytes(Vec<u8>),
    /// With its size when it was added.
    File(Box<Path>, u64),
    EmptyFolder,
}

impl Origin {
    fn size(&self) -> u64 {
        match self {
            Self::Bytes(bytes) => bytes.len() as u64,
            Self::File(_, size) => *size,
            Self::EmptyFolder => 0,
        }
    }

    fn read(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.into()),
            Self::File(path, _) => {
                std::fs::read(path).map(Cow::Owned).map_err(|error| Error::from(error).within(path.display()))
            }
            Self::EmptyFolder => Ok(Cow::Borrowed(&[])),
        }
    }
}

/// Gathers files, and writes them as a pack. The same files give the same bytes, in whatever order they were added.
#[derive(Debug, Default)]
pub struct PackWriter {
    /// By path, each with whether it is executable.
    entries: BTreeMap<Box<[u8]>, (Origin, bool)>,
    options: SaveOptions,
    limits: Limits,
}

/// What went into a pack.
#[derive(Clone, Debug, Default)]
pub struct PackReport {
    files: usize,
    other_files: usize,
    unread_bitcode: usize,
    size: u64,
}

impl PackReport {
    /// How many files it has.
    pub fn files(&self) -> usize {
        self.files
    }

    /// How many of those hold no bitcode, and are stored as compressed bytes.
    pub fn other_files(&self) -> usize {
        self.other_files
    }

    /// How many hold bitcode and are stored so too, as it is damaged, too old or too new, or past a limit.
    pub fn unread_bitcode(&self) -> usize {
        self.unread_bitcode
    }

    /// The bytes of the pack.
    pub fn size(&self) -> u64 {
        self.size
    }
}

/// The path that a file or folder has in a pack: as it is given, or its last part if it is absolute or has `..`.
fn stored_root(path: &Path) -> Result<PathBuf> {
    let parts = || path.components().filter(|part| *part != Component::CurDir);
    if parts().all(|part| matches!(part, Component::Normal(_))) {
        return Ok(parts().collect());
    }
    let name = path.file_name().map(PathBuf::from);
    name.map_or_else(|| Ok(path.canonicalize()?.file_name().map(PathBuf::from).unwrap_or_default()), Ok)
}

fn is_executable(metadata: &std::fs::Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0;
    #[cfg(not(unix))]
    {
        let _ = metadata;
        false
    }
}

impl PackWriter {
    /// A writer without files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how modules are encoded.
    #[must_use]
    pub fn with_options(mut self, options: SaveOptions) -> Self {
        self.options = options;
        self
    }

    /// Sets the bounds on importing bitcode. A file that passes one is stored as compressed bytes.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    fn add(&mut self, path: &[u8], origin: Origin, is_executable: bool) -> Result<()> {
        let name = String::from_utf8_lossy(path);
        check_path(path).map_err(|error| error!(Misuse, "{name}: {}", error.message()))?;
        let is_same = |known: &Origin| match (known, &origin) {
            (Origin::File(known, _), Origin::File(new, _)) => known.canonicalize().ok() == new.canonicalize().ok(),
            _ => *known == origin,
        };
        ensure!(
            self.entries.get(path).is_none_or(|known| is_same(&known.0)),
            Conflict,
            "two files would both be {name} in the pack"
        );
        self.entries.insert(path.into(), (origin, is_executable));
        Ok(())
    }

    /// Adds a file from memory, under a relative path with `/` between its parts.
    ///
    /// # Errors
    /// If the path is absolute, has an empty part, `.` or `..`, or is that of another file.
    pub fn add_bytes(&mut self, path: impl AsRef<[u8]>, bytes: Vec<u8>, is_executable: bool) -> Result<()> {
        self.add(path.as_ref(), Origin::Bytes(bytes), is_executable)
    }

    /// Adds a file, or a folder with all that is in it. Files are read when the pack is written.
    ///
    /// A relative path is kept as it is given. Of one that is absolute or has `..`, only the last part is. Symbolic links
    /// are followed, so that they come back as copies.
    ///
    /// # Errors
    /// If something cannot be listed, is neither a file nor a folder, or would have the path of another file.
    pub fn add_path(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let (path, failure) = (path.as_ref(), |error: walkdir::Error| error!(Io, "{error}").with_source(error));
        let root = stored_root(path).map_err(|error| error.within(path.display()))?;
        for entry in WalkDir::new(path).follow_links(true) {
            let entry = entry.map_err(failure)?;
            let (metadata, found) = (entry.metadata().map_err(failure)?, entry.path());
            let parts = root.iter().chain(found.strip_prefix(path).unwrap_or(found));
            let stored = parts.map(|part| part.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/');
            if metadata.is_file() {
                self.add(&stored, Origin::File(found.into(), metadata.len()), is_executable(&metadata))?;
            } else if !metadata.is_dir() {
                bail!(Misuse, "{}: this is neither a file nor a folder", found.display());
            } else if !stored.is_empty() && found.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
                self.add(&stored, Origin::EmptyFolder, false)?;
            }
        }
        Ok(())
    }

    /// Leaves out a file that [`add_path`](Self::add_path) found, such as an old copy of the pack itself. Returns whether
    /// there was one.
    pub fn remove_file(&mut self, path: impl AsRef<Path>) -> bool {
        let (Ok(path), before) = (path.as_ref().canonicalize(), self.entries.len()) else { return false };
        let is_it =
            |file: &Path| file.file_name() == path.file_name() && file.canonicalize().is_ok_and(|it| it == path);
        self.entries.retain(|_, (origin, _)| !matches!(origin, Origin::File(file, _) if is_it(file)));
        self.entries.len() < before
    }

    /// The bytes of all the files so far.
    pub fn input_size(&self) -> u64 {
        self.entries.values().map(|entry| entry.0.size()).sum()
    }

    /// For each entry, the first one that has the same bytes.
    fn first_equals(origins: &[&Origin], workers: Workers) -> Result<Vec<usize>> {
        let mut sizes: HashMap<u64, u32> = HashMap::default();
        origins.iter().for_each(|origin| *sizes.entry(origin.size()).or_default() += 1);
        let checksum = |(): &mut (), origin: &Origin| {
            Ok((origin.size(), if sizes[&origin.size()] > 1 { crc32fast::hash(&origin.read()?) } else { 0 }))
        };
        let (keys, mut firsts) = (workers.map(origins.to_vec(), || (), checksum), HashMap::default());
        let first_equal = |(number, key): (usize, Result<(u64, u32)>)| {
            let first = *firsts.entry(key?).or_insert(number);
            Ok(if first != number && origins[first].read()? == origins[number].read()? { first } else { number })
        };
        keys.into_iter().enumerate().map(first_equal).collect()
    }

    /// Refuses a file whose path is also a folder of another.
    fn check_folders(&self) -> Result<()> {
        for path in self.entries.keys() {
            let mut folders = (0..path.len()).filter(|&end| path[end] == b'/').map(|end| &path[..end]);
            if let Some(folder) =
                folders.find(|&folder| self.entries.get(folder).is_some_and(|it| it.0 != Origin::EmptyFolder))
            {
                bail!(Conflict, "{} would be both a file and a folder in the pack", String::from_utf8_lossy(folder));
            }
        }
        Ok(())
    }

    /// Writes the pack. `progress` is given the bytes of input that are done since its last call.
    ///
    /// # Errors
    /// If a file cannot be read, the path of one is a folder of another, or `out` fails.
    pub fn write(&self, out: impl Write, mut progress: impl FnMut(u64)) -> Result<PackReport> {
        self.check_folders()?;
        let workers = Workers::new(self.input_size() >= 64 << 10);
        let origins: Vec<&Origin> = self.entries.values().map(|entry| &entry.0).collect();
        let firsts = Self::first_equals(&origins, workers)?;
        let (mut groups, mut bytes) = (Vec::<Vec<usize>>::new(), 0);
        for number in (0..origins.len()).filter(|&number| firsts[number] == number) {
            bytes += origins[number].size();
            match groups.last_mut() {
                Some(group) if bytes <= GROUP_BYTES && group.len() < GROUP_FILES => group.push(number),
                _ => {
                    bytes = origins[number].size();
                    groups.push(vec![number]);
                }
            }
        }

        let encode = |group: &Vec<usize>| {
            let files = group.iter().map(|&number| origins[number].read()).collect::<Result<Vec<_>>>()?;
            Ok(group::encode(&files, &self.options, &self.limits, workers))
        };
        let (mut pages, mut stored) = (PageWriter::new(out)?, HashMap::<usize, (Stored, (usize, usize))>::default());
        for (wave, first) in groups.chunks(workers.threads()).zip((0..).step_by(workers.threads())) {
            let encoded: Vec<Result<_>> = workers.in_turn(wave, encode);
            for ((encoded, numbers), group) in encoded.into_iter().zip(wave).zip(first..) {
                let (page, files) = encoded?;
                pages.add(Section::Groups, &page)?;
                progress(files.iter().map(|file| file.size).sum());
                stored.extend(
                    numbers.iter().zip(files).zip(0..).map(|((&number, file), at)| (number, (file, (group, at)))),
                );
            }
        }

        let (mut report, mut page, mut defined) = (PackReport::default(), Vec::new(), Vec::new());
        for (number, (path, &(ref origin, is_executable))) in self.entries.iter().enumerate() {
            let (&(Stored { form, size, module_count, ref symbols }, place), is_folder) =
                (&stored[&firsts[number]], *origin == Origin::EmptyFolder);
            progress(if firsts[number] == number { 0 } else { size });
            report.files += usize::from(!is_folder);
            report.other_files += usize::from(!is_folder && form == Form::Bytes);
            report.unread_bitcode += usize::from(form == Form::BitcodeAsBytes);
            defined.extend(symbols.iter().map(|&hash| (hash, number as u32)));
            page.push(Member { path: path.to_vec(), size, is_executable, is_folder, module_count, place });
            if page.len() == member::PER_PAGE || number + 1 == origins.len() {
                pages.add(Section::Members, &member::encode_page(&std::mem::take(&mut page)))?;
            }
        }
        symbols::encode(defined, origins.len()).try_for_each(|page| pages.add(Section::Symbols, &page))?;
        Ok(PackReport { size: pages.finish(origins.len())?, ..report })
    }

    /// As [`write`](Self::write), to a file. Whatever happens, the path has the whole old file or the whole new one.
    ///
    /// # Errors
    /// As `write`.
    pub fn save(&self, path: impl AsRef<Path>, progress: impl FnMut(u64)) -> Result<PackReport> {
        crate::write_atomically(path, |out| self.write(out, progress))
    }
}
