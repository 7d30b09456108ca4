//! Reading inputs, recognising them, and getting at their modules.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use irpack::pack::{Member, Pack, is_pack};
use irpack::text::{ParseOptions, ParsedText};
use irpack::{
    BitcodeFile, BitcodeModule, ContainerKind, ErrorKind, ImportOptions, Imported, LeftOut, Limits, Module, Reader,
    Release,
};

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::output::Format;
use crate::text::{counted, escaped, path_label};

/// Enough of a file to tell what it is.
const HEAD: u64 = 4096;
/// Each module of a pack takes some memory while a command goes through them.
const MOST_PACKED_MODULES: u64 = 4 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub const WITHOUT_IR: &str =
    "it holds the exact bytes of a ThinLTO index or of bitcode for a thin link, and no IR; convert it to .bc as it is";

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// One file, or standard input.
pub struct Input<'a> {
    pub path: &'a Path,
    pub label: String,
    /// Empty if `is_on_disk`.
    pub bytes: Vec<u8>,
    /// Whether this is an .irp file or a pack that is left for a reader to pick from.
    is_on_disk: bool,
    pub is_pack: bool,
}

impl<'a> Input<'a> {
    pub fn read(path: &'a Path) -> Outcome<Self> {
        Self::new(path, false)
    }

    /// As `read`, but an .irp file stays on disk.
    pub fn open(path: &'a Path) -> Outcome<Self> {
        Self::new(path, true)
    }

    fn new(path: &'a Path, is_lazy: bool) -> Outcome<Self> {
        let is_piped = is_standard_stream(path);
        if is_piped && io::stdin().is_terminal() {
            return Err(Failure::Usage("standard input is a terminal; pipe a module in, or name a file".into()));
        }
        let label = if is_piped { "standard input".into() } else { path_label(path) };
        let mut input = Self { path, label, bytes: Vec::new(), is_on_disk: false, is_pack: false };
        let outcome = if is_piped { input.drain(io::stdin().lock()) } else { input.fill(is_lazy) };
        input.is_pack |= is_pack(&input.bytes);
        outcome.map_err(|error| Failure::at(&input.label, error)).map(|()| input)
    }

    pub fn open_pack(&self, limits: &Limits) -> Outcome<Pack<'_>> {
        let pack =
            if self.is_on_disk { Pack::open_with(self.path, limits) } else { Pack::new_with(&self.bytes, limits) };
        pack.map_err(|error| Failure::at(&self.label, error))
    }

    fn fill(&mut self, is_lazy: bool) -> io::Result<()> {
        let mut file = File::open(self.path)?;
        if !file.metadata()?.is_file() {
            return self.drain(file);
        }
        (&file).take(HEAD).read_to_end(&mut self.bytes)?;
        self.is_pack = is_pack(&self.bytes);
        if self.is_pack || is_lazy && irpack::is_irp(&self.bytes) {
            self.bytes.clear();
            self.is_on_disk = true;
            return Ok(());
        }
        file.read_to_end(&mut self.bytes).map(drop)
    }

    /// Reads a pipe or a device. It may never end, as /dev/zero does not, so of one that is of no known kind only the
    /// start is read, which is enough for the error.
    fn drain(&mut self, mut stream: impl Read) -> io::Result<()> {
        let mut wanted = HEAD;
        while stream.by_ref().take(wanted).read_to_end(&mut self.bytes)? > 0 {
            if !self.is_foreign() {
                return stream.read_to_end(&mut self.bytes).map(drop);
            }
            if !may_start_text(&self.bytes) {
                break;
            }
            wanted = self.bytes.len() as u64;
        }
        Ok(())
    }

    /// Whether what has been read is the start of no kind of input.
    fn is_foreign(&self) -> bool {
        match self.format() {
            Format::Bc => is_no_bitcode(&self.bytes),
            Format::Ll => Module::from_text(&self.bytes).is_err_and(|error| error.kind() == ErrorKind::UnknownFormat),
            Format::Irp | Format::Json => false,
        }
    }

    /// The kind of file, if it is one that may hold bitcode.
    pub fn container(&self) -> Option<ContainerKind> {
        ContainerKind::of(&self.bytes)
    }

    /// Whether the file, which has that many `modules`, holds one module and nothing else.
    pub fn is_one_module(&self, modules: usize) -> bool {
        modules == 1 && !self.is_pack && self.container().is_none_or(|kind| kind == ContainerKind::Bitcode)
    }

    /// Whether writing to `output` would replace this input.
    pub fn is_at(&self, output: &Path) -> bool {
        let own = if is_standard_stream(self.path) { Path::new("/dev/stdin") } else { self.path };
        let file = |path: &Path| path.canonicalize().ok().filter(|path| path.is_file());
        !is_standard_stream(output) && file(own).is_some_and(|own| file(output) == Some(own))
    }

    /// What the content is. The importer has the words for what is none of them.
    pub fn format(&self) -> Format {
        let text = self.bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.bytes);
        let is_utf16 = text.starts_with(b"\xff\xfe{\0") || text.starts_with(b"\xfe\xff\0{");
        if self.is_on_disk || irpack::is_irp(&self.bytes) || is_pack(&self.bytes) {
            Format::Irp
        } else if is_utf16 || text.trim_ascii_start().starts_with(b"{") {
            Format::Json
        } else if looks_like_text(&self.bytes) && self.container().is_none() && is_no_bitcode(&self.bytes) {
            Format::Ll
        } else {
            Format::Bc
        }
    }
}

/// Whether this starts as text of any language does. The parser has the words for UTF-16, and for what is not LLVM's.
fn looks_like_text(bytes: &[u8]) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    match bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes) {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b';', ..] | [] => !bytes.is_empty(),
        [a, 0, b, 0, c, 0, ..] | [0, a, 0, b, 0, c, ..] => [a, b, c].into_iter().all(is_plain),
        text => is_plain(&text[0]) && text.iter().take(16).all(|byte| is_plain(byte) || !byte.is_ascii()),
    }
}

fn is_no_bitcode(head: &[u8]) -> bool {
    BitcodeFile::parse(head).is_err_and(|error| error.kind() == ErrorKind::UnknownFormat)
}

/// Whether these bytes are only what text may start with before it shows its kind: white space and comments.
fn may_start_text(head: &[u8]) -> bool {
    let text = head.strip_prefix(BYTE_ORDER_MARK).unwrap_or(head).trim_ascii_start();
    text.len() < HEAD as usize || text.starts_with(b";") || text.starts_with(b"/*")
}

/// One module of an input, not yet read.
pub struct Unit<'a> {
    pub input: &'a Input<'a>,
    /// `file`, or `file(member)` where the file holds several modules.
    pub label: String,
    /// Its place among the file's modules, and how many those are.
    pub position: usize,
    pub siblings: usize,
    bitcode: Option<BitcodeModule<'a>>,
    packed: Option<Packed<'a>>,
}

/// A module of a member of a pack.
struct Packed<'a> {
    pack: Arc<Pack<'a>>,
    member: Member,
    name: String,
    /// Its place among the member's modules.
    position: usize,
}

impl Unit<'_> {
    pub fn member(&self) -> Option<&str> {
        self.packed.as_ref().map_or_else(|| self.bitcode.as_ref()?.name(), |packed| Some(&packed.name))
    }

    /// What an error of the importer is put under. That names a member itself.
    fn place(&self) -> &str {
        if self.member().is_some() { &self.input.label } else { &self.label }
    }

    pub fn shares_with_previous(&self) -> bool {
        self.bitcode.as_ref().is_some_and(BitcodeModule::shares_with_previous)
    }

    /// The size of the file, or of the bitcode if the file holds more than that.
    pub fn size(&self) -> u64 {
        if let Some(Packed { member, .. }) = &self.packed {
            return member.size() / member.module_count() as u64;
        }
        match &self.bitcode {
            Some(bitcode) if !self.input.is_one_module(self.siblings) => bitcode.size(),
            _ => self.input.bytes.len() as u64,
        }
    }

    /// The bytes of the file that count as done with this module.
    pub fn share_of_input(&self) -> u64 {
        (self.input.bytes.len() / self.siblings) as u64
    }

    pub fn failure(&self, error: impl Display) -> Failure {
        Failure::at(&self.label, error)
    }
}

/// A module, and the parts of its file that it does not hold.
pub struct Loaded {
    pub module: Module,
    pub left_out: Vec<LeftOut>,
}

/// What a module that is imported can give back byte for byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    ItsOwnBitcode,
    WholeFile,
}

/// How the command line says to read modules.
pub struct Loader<'a> {
    pub limits: Limits,
    pub reads_summary: bool,
    pub selection: Option<String>,
    pub from_llvm: Option<Release>,
    pub console: &'a Console,
}

impl Loader<'_> {
    /// The modules of some members of a pack. `--module` finds a member without a look at the others.
    fn units_of_pack<'a>(&self, input: &'a Input<'a>) -> Outcome<Vec<Outcome<Unit<'a>>>> {
        let (pack, failure) = (Arc::new(input.open_pack(&self.limits)?), |error| Failure::at(&input.label, error));
        let wanted = self.selection.as_ref().filter(|wanted| wanted.parse::<usize>().is_err());
        let members: Vec<_> = match wanted.and_then(|wanted| pack.member_named(wanted).ok().flatten()) {
            Some(member) if member.module_count() == 0 => {
                return Err(failure(format!("the member {} holds no modules", escaped(member.path()))));
            }
            Some(member) => vec![Ok(member)],
            None => pack.members().collect(),
        };
        let siblings = members.iter().flatten().fold(0usize, |sum, member| sum.saturating_add(member.module_count()));
        if siblings as u64 > self.limits.count().min(MOST_PACKED_MODULES) {
            return Err(failure(format!(
                "it lists {siblings} modules, too many for one command; choose with --module"
            )));
        }
        let mut units = Vec::new();
        for member in members {
            let Some(member) = member.map_err(|error| units.push(Err(failure(error.to_string())))).ok() else {
                continue;
            };
            let name = String::from_utf8_lossy(member.path()).into_owned();
            for position in 0..member.module_count() {
                let packed =
                    Some(Packed { pack: Arc::clone(&pack), member: member.clone(), name: name.clone(), position });
                let label = format!("{}({name})", input.label);
                units.push(Ok(Unit { input, label, position: units.len(), siblings, bitcode: None, packed }));
            }
        }
        if units.is_empty() { Err(failure("the pack holds no modules".into())) } else { Ok(units) }
    }

    /// The modules of an input, with a failure in the place of each damaged one. Never empty.
    fn all_units<'a>(&self, input: &'a Input<'a>) -> Vec<Outcome<Unit<'a>>> {
        if input.is_pack {
            return self.units_of_pack(input).unwrap_or_else(|failure| vec![Err(failure)]);
        }
        let failure = |error| Failure::at(&input.label, error);
        let found = match (input.format() == Format::Bc).then(|| BitcodeFile::parse(&input.bytes)) {
            None => vec![Ok(None)],
            Some(Err(error)) if error.kind() == ErrorKind::UnknownFormat => {
                let message = error.message().replace("is not LLVM", "is not an .irp file, JSON, LLVM text, LLVM");
                return vec![Err(Failure::at(&input.label, message))];
            }
            Some(Err(error)) => return vec![Err(failure(error))],
            Some(Ok(file)) => {
                if let [first, rest @ ..] = file.members_without_bitcode() {
                    let rest = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
                    self.console.warn(format_args!("{}: no bitcode in the member {first}{rest}", input.label));
                }
                for member in file.unread_members() {
                    self.console.warn(format_args!("{}: did not read the member {member}", input.label));
                }
                file.into_modules().into_iter().map(|module| module.map(Some).map_err(failure)).collect()
            }
        };
        let siblings = found.len();
        let units = found.into_iter().enumerate().map(|(position, bitcode)| {
            let bitcode = bitcode?;
            let label = match bitcode.as_ref().and_then(BitcodeModule::name) {
                _ if siblings == 1 => input.label.clone(),
                Some(member) => format!("{}({member})", input.label),
                None => format!("{}({})", input.label, position + 1),
            };
            Ok(Unit { input, label, position, siblings, bitcode, packed: None })
        });
        units.collect()
    }

    /// As `all_units`, but only those that `--module` selects.
    pub fn units<'a>(&self, input: &'a Input<'a>) -> Vec<Outcome<Unit<'a>>> {
        self.select(self.all_units(input), input)
    }

    fn select<'a>(&self, units: Vec<Outcome<Unit<'a>>>, input: &Input) -> Vec<Outcome<Unit<'a>>> {
        let Some(wanted) = &self.selection else { return units };
        let siblings = units.len();
        let is_wanted = |(position, unit): &(usize, Outcome<Unit>)| {
            wanted.parse() == Ok(position + 1) || unit.as_ref().is_ok_and(|unit| unit.member() == Some(wanted))
        };
        let (selected, others): (Vec<_>, Vec<_>) = units.into_iter().enumerate().partition(is_wanted);
        if !selected.is_empty() {
            return selected.into_iter().map(|(_, unit)| unit).collect();
        }
        // What was asked for may be among the damaged.
        let missing = format!("there is no module `{wanted}` among its {}", counted(siblings, "module"));
        let damaged = others.into_iter().map(|(_, unit)| unit).filter(Result::is_err);
        damaged.chain([Err(Failure::at(&input.label, missing))]).collect()
    }

    /// As `units`, but `--module` does not apply to an input that has just one.
    pub fn units_or_only<'a>(&self, input: &'a Input<'a>) -> Vec<Outcome<Unit<'a>>> {
        let units = self.all_units(input);
        if units.len() > 1 { self.select(units, input) } else { units }
    }

    /// Visits each module of each input, going on past those that fail. The visitor is told if there are several.
    pub fn for_each<'a>(
        &self,
        inputs: impl ExactSizeIterator<Item = Outcome<Input<'a>>>,
        mut visit: impl FnMut(&Unit, bool) -> Outcome,
    ) -> Outcome {
        let are_several = inputs.len() > 1;
        for input in inputs {
            let Some(input) = self.console.survive(input)? else { continue };
            let units = self.units(&input);
            let are_several = are_several || units.len() > 1;
            for unit in units {
                self.console.survive(unit.and_then(|unit| visit(&unit, are_several)))?;
            }
        }
        Ok(())
    }

    pub fn import_options(&self) -> ImportOptions {
        ImportOptions::default().with_limits(self.limits).with_summary(self.reads_summary)
    }

    pub fn load(&self, unit: &Unit) -> Outcome<Loaded> {
        let loaded = self.load_keeping(unit, Keep::Nothing)?;
        if loaded.module.original().is_some_and(|original| !original.holds_ir()) {
            return Err(unit.failure(WITHOUT_IR));
        }
        if let Some(others @ 1..) = loaded.module.original().map(|original| original.other_modules().len()) {
            let more = counted(others, "more module");
            self.console.warn(format_args!("{}: its exact bytes hold {more}; convert it to .bc for those", unit.label));
        }
        Ok(loaded)
    }

    pub fn load_keeping(&self, unit: &Unit, keep: Keep) -> Outcome<Loaded> {
        let Input { path, label, bytes, is_on_disk, .. } = unit.input;
        if let Some(Packed { pack, member, position, .. }) = &unit.packed {
            let options = self.import_options().with_exact(true);
            let exactly =
                |file: Vec<u8>| Ok(irpack::import(&file, &options)?.into_iter().map(Imported::into_module).collect());
            let modules =
                if keep == Keep::Nothing { pack.modules(member) } else { pack.read(member).and_then(exactly) };
            let module = modules.map_err(|error| Failure::at(label, error))?.into_iter().nth(*position);
            let mut module = module.ok_or_else(|| unit.failure("it holds fewer modules than the pack says"))?;
            if !self.reads_summary {
                module.set_summary(None);
            }
            return Ok(Loaded { module, left_out: Vec::new() });
        }
        if let Some(bitcode) = &unit.bitcode {
            let imported = match keep {
                Keep::WholeFile => BitcodeFile::parse(bytes).and_then(|file| file.import_exact(&self.import_options())),
                _ => bitcode.import(&self.import_options().with_exact(keep == Keep::ItsOwnBitcode)),
            };
            let imported = imported.map_err(|error| Failure::at(unit.place(), error))?;
            for warning in imported.notes() {
                self.console.warn(format_args!("{}: {warning}", unit.label));
            }
            let left_out = imported.left_out().to_vec();
            return Ok(Loaded { module: imported.into_module(), left_out });
        }
        let module = match unit.input.format() {
            Format::Ll => {
                let parsed = self.parse(unit, false)?;
                let parts = [
                    (parsed.left_out_summary(), LeftOut::Summary),
                    (parsed.had_use_list_orders(), LeftOut::UseListOrders),
                ];
                let left_out = parts.into_iter().filter_map(|(was_there, part)| was_there.then_some(part)).collect();
                return Ok(Loaded { module: parsed.into_module(), left_out });
            }
            Format::Json => Module::from_json_with(bytes, &self.limits),
            _ if !self.reads_summary && *is_on_disk => {
                let bytes = std::fs::read(path).map_err(|error| Failure::at(label, error))?;
                Module::from_bytes_without_summary(&bytes, &self.limits)
            }
            _ if !self.reads_summary => Module::from_bytes_without_summary(bytes, &self.limits),
            _ if *is_on_disk => Module::load_with(path, &self.limits),
            _ => Module::from_bytes_with(bytes, &self.limits),
        };
        let module = module.map_err(|error| unit.failure(error))?;
        self.warn_of_skipped(module.skipped_blocks(), label);
        Ok(Loaded { module, left_out: Vec::new() })
    }

    /// Reads a unit that is LLVM's text.
    pub fn parse(&self, unit: &Unit, keeps_offsets: bool) -> Outcome<ParsedText> {
        let options = ParseOptions::default().with_release(self.from_llvm).with_limits(self.limits);
        let options = options.with_offsets(keeps_offsets).with_summary(self.reads_summary);
        let parsed = Module::from_text_with(&unit.input.bytes, &options);
        let parsed = parsed.map_err(|error| match error.position() {
            Some(position) => Failure::in_text(&unit.label, position, error.message()),
            None => unit.failure(error),
        })?;
        if self.from_llvm.is_none() {
            let (label, release) = (&unit.label, parsed.module().release());
            self.console.note(format_args!("{label}: read as the text of {release}; --from-llvm chooses another"));
        }
        if parsed.had_outdated_summary() {
            self.console.note(format_args!(
                "{}: its `^` entries do not match its IR; the summary is computed anew",
                unit.label
            ));
        }
        Ok(parsed)
    }

    /// A reader, if the module is .irp or bitcode.
    pub fn reader<'a>(&self, unit: &Unit<'a>) -> Outcome<Option<Reader<'a>>> {
        if let Some(bitcode) = &unit.bitcode {
            return bitcode.reader(&self.limits).map(Some).map_err(|error| Failure::at(unit.place(), error));
        }
        let reader = match unit.input {
            input if input.format() != Format::Irp || input.is_pack => return Ok(None),
            Input { path, is_on_disk: true, .. } => Reader::open_with(path, &self.limits),
            Input { bytes, .. } => Reader::new_with(bytes, &self.limits),
        };
        let reader = reader.map_err(|error| unit.failure(error))?;
        self.warn_of_skipped(reader.skipped_blocks(), &unit.label);
        Ok(Some(reader))
    }

    fn warn_of_skipped(&self, blocks: &[u32], label: &str) {
        if !blocks.is_empty() {
            self.console.warn(format_args!("{label}: passed over the blocks {blocks:?}, which a newer irpack wrote"));
        }
    }
}
