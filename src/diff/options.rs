//! Leaving out of a comparison what a reader does not care about. It is taken out of copies of both modules.

use std::borrow::Cow;
use std::fmt;

use foldhash::HashMap;

use crate::ir::globals::at;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{ConstantKind, Global, Linkage, Module, constants, types};

/// Gives another spelling for a string, or `None` to leave it.
type Spelling<'a> = &'a dyn Fn(&[u8]) -> Option<Vec<u8>>;

/// What [`diff_with`](super::diff_with) ignores. By default that is nothing.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct DiffOptions<'a> {
    ignores_debug_info: bool,
    ignores_private_names: bool,
    spelling: Option<Spelling<'a>>,
}

impl<'a> DiffOptions<'a> {
    /// Whether debug info counts. Without it, neither do the other places in the source that a compiler writes down:
    /// `!srcloc`, the lines and columns of Rust's panics, and those in the names of its closures' types.
    #[must_use]
    pub fn with_debug_info(mut self, counts: bool) -> Self {
        self.ignores_debug_info = !counts;
        self
    }

    /// Whether the names of private globals count. Without them, `@.str.7` is matched as an unnamed global is.
    #[must_use]
    pub fn with_private_names(mut self, count: bool) -> Self {
        self.ignores_private_names = !count;
        self
    }

    /// Compares and shows names by another spelling, such as one without hashes, where `spelling` gives one.
    ///
    /// It is asked about the names of globals, comdats and structs, metadata strings, and the source file's name.
    /// Globals that end up with one name are matched by what uses them, and then by their content.
    #[must_use]
    pub fn with_spelling(mut self, spelling: &'a dyn Fn(&[u8]) -> Option<Vec<u8>>) -> Self {
        self.spelling = Some(spelling);
        self
    }

    pub(super) fn ignores_any(&self) -> bool {
        self.ignores_debug_info || self.ignores_private_names || self.spelling.is_some()
    }

    /// A module without what is ignored. Its names may clash, so it is fit only for comparing.
    pub(super) fn apply<'m>(&self, module: &'m Module) -> Cow<'m, Module> {
        if !self.ignores_any() {
            return Cow::Borrowed(module);
        }
        let mut module = module.clone();
        module.ensure_interner();
        if self.ignores_debug_info {
            module.strip_debug_info();
            forget_places(&mut module);
        }
        let is_private = |global: &Global<'_>| self.ignores_private_names && global.linkage() == Linkage::PRIVATE;
        for global in module.globals().filter(is_private).map(|global| global.id()).collect::<Vec<_>>() {
            set_field(&mut module, global, at::Variable::name, Word::NULL);
        }
        if let Some(spelling) = self.spelling {
            respell(&mut module, &[Tag::Global, Tag::Comdat, Tag::Type, Tag::Node], spelling);
            if let Some(name) = spelling(module.source_filename()) {
                module.set_source_filename(name);
            }
        }
        module.symbols = Default::default();
        module.merge_duplicates();
        Cow::Owned(module)
    }
}

impl fmt::Debug for DiffOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DiffOptions")
            .field("ignores_debug_info", &self.ignores_debug_info)
            .field("ignores_private_names", &self.ignores_private_names)
            .finish_non_exhaustive()
    }
}

fn set_field(module: &mut Module, global: GlobalId, position: usize, word: Word) {
    module.table_mut(Tag::Global).words_of_mut(global.index())[position] = word;
}

/// Passes the names in these tables through `spelling`, and every string of a node. The interner is then untrue.
fn respell(module: &mut Module, tags: &[Tag], spelling: Spelling<'_>) {
    let mut spelled: HashMap<Word, Word> = HashMap::default();
    for record in tags.iter().flat_map(|&tag| module.live(tag)).collect::<Vec<_>>() {
        let view = module.record(record);
        let positions = match record.tag() {
            Tag::Node => 0..view.words.len(),
            Tag::Global => at::Variable::name..at::Variable::name + 1,
            Tag::Type if view.kind != types::Kind::NamedStruct as u8 => continue,
            _ => 0..1,
        };
        for position in positions {
            let old = module.record(record).word(position);
            if old.is(Tag::String) {
                let new = *spelled.entry(old).or_insert_with(|| {
                    spelling(module.bytes(old))
                        .filter(|new| !new.is_empty())
                        .map_or(old, |new| module.string_word(&new))
                });
                module.tables[record.table()].words_of_mut(record.index())[position] = new;
            }
        }
    }
}

fn forget_places(module: &mut Module) {
    let panics: Vec<_> =
        module.globals().filter_map(|global| Some((global.id(), panic_place(module, global)?))).collect();
    for (global, (mut words, length)) in panics {
        let numbers = module.record(words[2]).word(constants::at::Data::ty);
        let bytes = module.string_word(&[&length[..], &[0; 8]].concat());
        words[2] = module.intern_constant(constants::Kind::Data, &[numbers, bytes]).0;
        let initializer = module.intern_constant(constants::Kind::Aggregate, &words).0;
        set_field(module, global, at::Variable::initializer, initializer);
        // Its name is a hash of its content.
        set_field(module, global, at::Variable::name, Word::NULL);
    }

    let (kind, anywhere) = (module.string_word(b"srcloc"), module.intern(Tag::Node, 0, &[]));
    for body in module.bodies.iter_mut().flatten() {
        for inst in &body.insts {
            let attachments = body.words[inst.attachment_range()].chunks_exact_mut(2);
            attachments.filter(|pair| pair[0] == kind).for_each(|pair| pair[1] = anywhere);
        }
    }
    respell(module, &[Tag::Type], &without_spans);
}

/// For a `core::panic::Location`: the words of its value, and the bytes of its file name's length. Its line and column
/// follow those.
fn panic_place(module: &Module, global: Global<'_>) -> Option<([Word; 3], Vec<u8>)> {
    let value =
        |global: Global<'_>| Some(module.constant(global.as_variable().filter(|it| it.is_constant())?.initializer()?));
    let place = value(global)?;
    let (ConstantKind::Aggregate(_), &[ty, file, numbers]) = (place.kind(), place.record.words) else { return None };
    let bytes = |word: Word| match module.constant(crate::ir::ConstId(word)).kind() {
        ConstantKind::Data(data) => Some(data.bytes()),
        // Older releases of Rust wrap the name in a struct.
        ConstantKind::Aggregate(wrapper) => match module.constant(wrapper.elements().next()?).kind() {
            ConstantKind::Data(data) => Some(data.bytes()),
            _ => None,
        },
        _ => None,
    };
    let name = bytes(value(file.is(Tag::Global).then(|| module.global(GlobalId(file)))?)?.id.0)?;
    let ConstantKind::Data(data) = module.constant(crate::ir::ConstId(numbers)).kind() else { return None };
    let is_place = name.strip_suffix(b"\0").unwrap_or(name).ends_with(b".rs") && matches!(data.bytes().len(), 12 | 16);
    is_place.then(|| ([ty, file, numbers], data.bytes()[..data.bytes().len() - 8].to_vec()))
}

/// A type's name without the spans in it, as that of `{closure@src/lib.rs:3:9: 3:12}`.
fn without_spans(name: &[u8]) -> Option<Vec<u8>> {
    let mut parts = str::from_utf8(name).ok()?.split(".rs:");
    let first = parts.next()?;
    let rest = parts.map(|part| part.trim_start_matches(|it: char| it.is_ascii_digit() || it == ':' || it == ' '));
    Some(std::iter::once(first).chain(rest).collect::<Vec<_>>().join(".rs").into_bytes())
}
