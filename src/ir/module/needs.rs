//! What a global needs beside it: the one walk behind copying, extracting and `analysis::Reach`.
//!
//! [`Needs`] knows what each thing leads to. Its caller takes the words in turn, and chooses for each global whether it
//! is defined or only declared.

use foldhash::{HashMap, HashSet};

use crate::error::Result;
use crate::ir::body::BodyData;
use crate::ir::globals::{Kind, at};
use crate::ir::schema::Record;
use crate::ir::word::{GlobalId, Tag, Word};
use crate::ir::{DllStorage, Linkage, Module, constants, groups, instructions, types};

/// The intrinsics whose first argument is a function whose frame they read. It must be in the same module.
const FRAME_READERS: [&str; 2] = ["llvm.localrecover", "llvm.eh.recoverfp"];

/// A module, in memory or in a file. Only the words of a record may be read: its strings may not be at hand.
pub(crate) trait Source {
    fn words_of(&self, record: Word) -> Result<Record<'_>>;
    /// The record of a global with all its attachments, which `words_of` may leave in a body that is not yet read.
    fn definition_of(&self, global: GlobalId) -> Result<Record<'_>> {
        self.words_of(global.0)
    }

    fn body_of(&self, global: GlobalId) -> Result<Option<&BodyData>>;
    fn symbol(&self, name: &[u8]) -> Result<Option<GlobalId>>;
    fn all_globals(&self) -> impl Iterator<Item = Word>;

    /// The kind and record of a declaration of any global.
    fn declaration_of(&self, global: GlobalId) -> Result<(Kind, Vec<Word>)> {
        let record = self.words_of(global.0)?;
        let is_code = self.words_of(record.word(at::Variable::value_type))?.kind == types::Kind::Function as u8;
        let kind = if is_code { Kind::Function } else { Kind::Variable };
        let (fields, attachments) = record.words.split_at(Kind::of(record.kind).schema().fields.len());
        let mut words = if kind as u8 == record.kind { fields } else { &fields[..at::Alias::aliasee] }.to_vec();
        words.resize(kind.schema().fields.len(), Word::NULL);
        let of_definitions: &[usize] = if is_code {
            &[at::Function::comdat, at::Function::personality, at::Function::prefix, at::Function::prologue]
        } else {
            &[at::Variable::comdat, at::Variable::initializer]
        };
        of_definitions.iter().for_each(|&position| words[position] = Word::NULL);
        words[at::Variable::linkage] = Word::small(Linkage::EXTERNAL.0);
        if words[at::Variable::dll_storage] == Word::small(DllStorage::DLLEXPORT.0) {
            words[at::Variable::dll_storage] = Word::NULL;
        }
        // Those on arguments stay.
        words.extend(attachments.chunks_exact(3).filter(|attachment| !attachment[0].is_null()).flatten());
        Ok((kind, words))
    }
}

impl Source for Module {
    fn words_of(&self, record: Word) -> Result<Record<'_>> {
        Ok(self.record(record))
    }

    fn body_of(&self, global: GlobalId) -> Result<Option<&BodyData>> {
        Ok(self.body_data(global))
    }

    fn symbol(&self, name: &[u8]) -> Result<Option<GlobalId>> {
        Ok(self.global_named(name).map(|global| global.id()))
    }

    fn all_globals(&self) -> impl Iterator<Item = Word> {
        self.live(Tag::Global)
    }
}

pub(crate) fn linkage_of(global: Record<'_>) -> Linkage {
    Linkage::from_number(global.word(at::Variable::linkage).0)
}

/// Whether no other module can name a global.
pub(crate) fn is_local(global: Record<'_>) -> bool {
    matches!(linkage_of(global), Linkage::INTERNAL | Linkage::PRIVATE) || global.word(at::Variable::name).is_null()
}

/// Whether a module that uses a global must define it, since no other is bound to supply it.
pub(crate) fn is_unlinkable(global: Record<'_>) -> bool {
    is_local(global) || matches!(linkage_of(global), Linkage::LINKONCE | Linkage::LINKONCE_ODR)
}

/// The comdat of a variable or a function, or null.
pub(crate) fn comdat_of(global: Record<'_>) -> Word {
    comdat_position(global.kind).map_or(Word::NULL, |position| global.word(position))
}

/// Where a kind of global holds its comdat.
pub(crate) fn comdat_position(kind: u8) -> Option<usize> {
    match Kind::of(kind) {
        Kind::Variable => Some(at::Variable::comdat),
        Kind::Function => Some(at::Function::comdat),
        Kind::Alias | Kind::IFunc => None,
    }
}

/// How much is needed of a global, or of the globals that a constant leads to. All else is a `Mention`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    /// Only metadata names it.
    Mention,
    /// Code or data uses it.
    Address,
    /// The same module must define it, as it must what an alias stands on.
    Definition,
    /// No other definition will do, as for the function of a block address.
    ThisDefinition,
}

/// Calls `visit` on each word of the placed blocks and instructions of a body.
pub(crate) fn for_each_need(body: &BodyData, visit: &mut impl FnMut(Word, Need)) {
    // Groups are at most three deep.
    fn operands(body: &BodyData, words: &[Word], need: Need, visit: &mut impl FnMut(Word, Need)) {
        for &word in words {
            match word.is(Tag::Group).then(|| body.group(word)) {
                Some((groups::Kind::Value | groups::Kind::ArgList, words)) => {
                    operands(body, words, Need::Mention, visit)
                }
                Some((_, words)) => operands(body, words, need, visit),
                None => visit(word, need),
            }
        }
    }
    operands(body, &body.argument_names, Need::Mention, visit);
    for block in body.block_order() {
        visit(body.blocks[block.index()].name, Need::Mention);
        for inst in body.inst_order(block).map(|inst| &body.insts[inst.index()]) {
            let (scope, inlined_at) = body.location(inst).map_or_else(Default::default, |at| (at.scope, at.inlined_at));
            operands(body, &[inst.ty.0, scope, inlined_at], Need::Mention, visit);
            let need = if inst.kind.is_debug_record() { Need::Mention } else { Need::Address };
            operands(body, &body.words[inst.whole_range()], need, visit);
        }
    }
}

/// The strings and records that are needed, and those of them that are yet to be followed.
pub(crate) struct Needs<'s, S> {
    source: &'s S,
    known: HashMap<Word, Need>,
    pending: Vec<(Word, Need)>,
    defined: HashSet<GlobalId>,
    /// The next two are found when first wanted.
    frame_readers: Option<Vec<Word>>,
    members: Option<HashMap<Word, Vec<Word>>>,
}

impl<S> Iterator for Needs<'_, S> {
    type Item = (Word, Need);

    /// A word comes again if more is needed of it than before.
    fn next(&mut self) -> Option<(Word, Need)> {
        self.pending.pop()
    }
}

impl<'s, S: Source> Needs<'s, S> {
    pub(crate) fn new(source: &'s S) -> Self {
        let (known, pending, defined) = Default::default();
        Self { source, known, pending, defined, frame_readers: None, members: None }
    }

    pub(crate) fn has(&self, word: Word) -> bool {
        self.known.contains_key(&word)
    }

    /// All that is needed, in no order.
    pub(crate) fn words(&self) -> impl Iterator<Item = Word> {
        self.known.keys().copied()
    }

    /// Whether `add_definition` was called on a global.
    pub(crate) fn is_defined(&self, global: GlobalId) -> bool {
        self.defined.contains(&global)
    }

    /// Numbers, and what belongs to one body, are passed over.
    pub(crate) fn add(&mut self, word: Word, need: Need) {
        let need = if word.is(Tag::Global) || word.is(Tag::Constant) { need } else { Need::Mention };
        if !word.is_int() && word.tag() < Tag::Instruction && self.known.get(&word).is_none_or(|&known| known < need) {
            self.known.insert(word, need);
            self.pending.push((word, need));
        }
    }

    pub(crate) fn add_all(&mut self, words: &[Word], need: Need) {
        words.iter().for_each(|&word| self.add(word, need));
    }

    /// Adds what a record holds, other than a global.
    pub(crate) fn add_parts(&mut self, word: Word, need: Need) -> Result<()> {
        let record = self.source.words_of(word)?;
        let is_block_address = word.is(Tag::Constant) && record.kind == constants::Kind::BlockAddress as u8;
        self.add_all(record.words, if is_block_address { Need::ThisDefinition } else { need });
        Ok(())
    }

    pub(crate) fn add_declaration(&mut self, global: GlobalId) -> Result<()> {
        self.add_all(&self.source.declaration_of(global)?.1, Need::Mention);
        Ok(())
    }

    /// Adds all that a global holds, with its body.
    pub(crate) fn add_definition(&mut self, global: GlobalId) -> Result<()> {
        if !self.defined.insert(global) {
            return Ok(());
        }
        let source = self.source;
        let record = source.definition_of(global)?;
        let stands_on_another = matches!(Kind::of(record.kind), Kind::Alias | Kind::IFunc);
        self.add_all(record.words, if stands_on_another { Need::Definition } else { Need::Address });
        let Some(body) = source.body_of(global)? else { return Ok(()) };
        for_each_need(body, &mut |word, need| self.add(word, need));
        self.add_read_frames(body)
    }

    fn add_read_frames(&mut self, body: &BodyData) -> Result<()> {
        let readers = match self.frame_readers.take() {
            Some(readers) => readers,
            None => {
                let found = FRAME_READERS.iter().filter_map(|name| self.source.symbol(name.as_bytes()).transpose());
                found.map(|reader| reader.map(|reader| reader.0)).collect::<Result<_>>()?
            }
        };
        let placed = body.block_order().flat_map(|block| body.inst_order(block)).take_while(|_| !readers.is_empty());
        for call in placed.map(|inst| &body.insts[inst.index()]).filter(|inst| inst.kind.is_call()) {
            let (fields, arguments) = body.record_words(call).split_at(call.kind.schema().fields.len());
            if let Some(&parent) =
                arguments.first().filter(|_| readers.contains(&fields[instructions::at::Call::callee]))
            {
                self.add(parent, Need::Definition);
            }
        }
        self.frame_readers = Some(readers);
        Ok(())
    }

    /// Adds the globals of a comdat and the aliases of them. A linker may keep this copy of the group and drop all
    /// others, so it must be whole. The first call reads the record of every global.
    pub(crate) fn add_members(&mut self, comdat: Word) -> Result<()> {
        if self.members.is_none() {
            self.members = Some(comdat_members(self.source)?);
        }
        let members = self.members.as_mut().and_then(|members| members.remove(&comdat));
        self.add_all(&members.unwrap_or_default(), Need::Definition);
        Ok(())
    }
}

/// The globals of each comdat, and the aliases of them.
pub(crate) fn comdat_members(source: &impl Source) -> Result<HashMap<Word, Vec<Word>>> {
    let mut members: HashMap<Word, Vec<Word>> = HashMap::default();
    // Of the aliases and constants that were followed. Those on the way are null, which ends a cycle.
    let mut comdats: HashMap<Word, Word> = HashMap::default();
    for global in source.all_globals() {
        let (mut word, mut path) = (global, Vec::new());
        let comdat = loop {
            if let Some(&comdat) = comdats.get(&word) {
                break comdat;
            }
            let record = source.words_of(word)?;
            let Some(base) = base_of(word, record) else {
                break if word.is(Tag::Global) { comdat_of(record) } else { Word::NULL };
            };
            comdats.insert(word, Word::NULL);
            path.push(std::mem::replace(&mut word, base));
        };
        comdats.extend(path.into_iter().map(|word| (word, comdat)));
        if !comdat.is_null() {
            members.entry(comdat).or_default().push(global);
        }
    }
    Ok(members)
}

/// The variable, function or ifunc that a global is, or is an alias of. `None` on a cycle.
#[cfg(feature = "link")]
pub(crate) fn object_of(module: &Module, global: Word) -> Option<Word> {
    let bases = std::iter::successors(Some(global), |&word| Some(module.resolve(base_of(word, module.record(word))?)));
    let last = bases.take(module.table(Tag::Global).len() + module.table(Tag::Constant).len()).last()?;
    (last.is(Tag::Global) && module.record(last).kind != Kind::Alias as u8).then_some(last)
}

/// The address that an alias, a cast or a `getelementptr` is made from.
fn base_of(word: Word, record: Record<'_>) -> Option<Word> {
    let position = match word.tag() {
        Tag::Global if record.kind == Kind::Alias as u8 => at::Alias::aliasee,
        Tag::Constant if record.kind == constants::Kind::Cast as u8 => constants::at::Cast::operand,
        Tag::Constant if record.kind == constants::Kind::GetElementPtr as u8 => constants::at::GetElementPtr::pointer,
        _ => return None,
    };
    Some(record.word(position))
}
