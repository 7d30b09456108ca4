//! Moving one input into the output: each of its words is translated once, when something that is linked names it.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::comdats::Groups;
use super::globals::{Incoming, Unfilled};
use super::output::{Output, POINTER_CASTS};
use super::structs::InputStructs;
use super::{LinkOptions, Linker};
use crate::error::{Error, Result};
use crate::ir::body::BodyData;
use crate::ir::schema::schemas;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, Word};
use crate::ir::{Module, constants, types};

/// The copy of a uniqued record whose operands are being copied.
const OPEN: Word = Word(1);
/// The copy of a list of attributes that has none left, and so is null.
pub(super) const EMPTIED: Word = Word(2);
/// The copy of a global that is not linked, or of a constant that holds one. Only metadata meets it.
pub(super) const GONE: Word = Word(3);

/// The output's word for each string and record of the input, or null.
pub(super) struct Copies {
    /// By tag: where its entries start. It is zero for a word that means the same in every module.
    starts: [u32; 32],
    words: Vec<Word>,
}

impl Copies {
    fn new(source: &Module) -> Self {
        let (mut starts, mut len) = ([0; 32], 1);
        let strings = [Tag::String, Tag::Wide].map(|tag| (tag, source.strings.len()));
        for (tag, count) in strings.into_iter().chain(Tag::TABLES.map(|tag| (tag, source.table(tag).len()))) {
            starts[tag as usize] = len as u32;
            len += count;
        }
        let mut copies = Self { starts, words: vec![Word::NULL; len] };
        (0..types::BUILTIN.len()).map(|index| Word::new(Tag::Type, index)).for_each(|ty| copies.set(ty, ty));
        copies
    }

    /// The translation of any word, unless it has none yet.
    #[inline(always)]
    pub(super) fn get(&self, word: Word) -> Option<Word> {
        // Without a branch on the tag, which no processor predicts.
        let start = self.starts[(word.0 >> Word::INDEX_BITS) as usize];
        let mask = u32::from(start != 0).wrapping_neg();
        let copy = self.words[((start + word.index() as u32) & mask) as usize];
        (copy.0 | !mask > GONE.0).then_some(Word(copy.0 | word.0 & !mask))
    }

    /// What is stored for a string or record, which may be null or a mark.
    #[inline]
    pub(super) fn stored(&self, word: Word) -> Word {
        self.words[self.position(word)]
    }

    #[inline]
    pub(super) fn set(&mut self, word: Word, copy: Word) {
        let position = self.position(word);
        self.words[position] = copy;
    }

    #[inline]
    fn position(&self, word: Word) -> usize {
        self.starts[(word.0 >> Word::INDEX_BITS) as usize] as usize + word.index()
    }
}

pub(super) struct Transfer<'a> {
    pub(super) linker: &'a mut Linker,
    /// Without its bodies.
    pub(super) source: &'a Module,
    pub(super) bodies: Vec<Option<Box<BodyData>>>,
    pub(super) options: LinkOptions,
    pub(super) copies: Copies,
    /// By the index of the global.
    pub(super) incoming: Vec<Incoming>,
    pub(super) groups: Groups,
    pub(super) structs: InputStructs<'a>,
    /// The definitions that must be linked, the next one last.
    pub(super) wanted: Vec<Word>,
    pub(super) unfilled: Vec<Unfilled>,
    /// Their attachments wait until they can no longer bring a global in.
    pub(super) declarations: Vec<Unfilled>,
    /// Structs and nodes that have their copy before their words are copied.
    pub(super) hollow: VecDeque<(Word, Word)>,
    /// The lists of attributes that lost `nocallback`, with what they were.
    pub(super) unstripped: HashMap<Word, Word>,
    /// Whether naming a global links it. It does not once only named metadata is left.
    pub(super) is_pulling: bool,
    pub(super) must_sort_attachments: bool,
    /// The first error that was met where none can be returned.
    pub(super) failure: Option<Error>,
    /// The uniqued records that are being copied, each with where its translated words start in `operands`.
    open: Vec<(Word, usize)>,
    operands: Vec<Word>,
}

impl<'a> Transfer<'a> {
    pub(super) fn new(
        linker: &'a mut Linker,
        source: &'a Module,
        bodies: Vec<Option<Box<BodyData>>>,
        options: LinkOptions,
    ) -> Self {
        Self {
            linker,
            source,
            bodies,
            options,
            copies: Copies::new(source),
            incoming: Vec::new(),
            groups: Groups::default(),
            structs: InputStructs::default(),
            wanted: Vec::new(),
            unfilled: Vec::new(),
            declarations: Vec::new(),
            hollow: VecDeque::new(),
            unstripped: HashMap::default(),
            is_pulling: true,
            must_sort_attachments: false,
            failure: None,
            open: Vec::new(),
            operands: Vec::new(),
        }
    }

    pub(super) fn run(mut self) -> Result<()> {
        self.merge_kinds();
        self.find_namesakes()?;
        self.choose_comdats()?;
        self.select()?;
        self.strip_no_callback();
        self.link_wanted();
        self.merge_annotations()?;
        self.link_wanted();
        self.is_pulling = false;
        self.merge_named_metadata()?;
        self.finish_globals();
        self.bind_comdats();
        self.list_new_structs();
        self.failure.map_or(Ok(()), Err)
    }

    pub(super) fn output(&mut self) -> &mut Output {
        &mut self.linker.output
    }

    pub(super) fn module(&mut self) -> &mut Module {
        &mut self.linker.output.module
    }

    /// The output's word for one of the input. What that names may be hollow until `fill_hollow`.
    #[inline(always)]
    pub(super) fn word(&mut self, word: Word) -> Word {
        match self.copies.get(word) {
            Some(copy) => copy,
            None => self.copy(word),
        }
    }

    /// Copies a record after its operands. It is entered again only from a global, for types, which lead to no global.
    #[inline(never)]
    fn copy(&mut self, root: Word) -> Word {
        let (source, depth) = (self.source, self.open.len());
        let mut done = self.enter(root);
        while let Some(&(record, start)) = self.open[depth..].last() {
            self.operands.extend(done);
            let rest = &source.tables[record.table()].words_of(record.index())[self.operands.len() - start..];
            let is_complete = rest.iter().all(|&word| {
                let copy = self.copies.get(word).or_else(|| self.enter(word));
                self.operands.extend(copy);
                copy.is_some()
            });
            done = is_complete.then(|| self.leave(record, start));
        }
        done.unwrap_or_default()
    }

    /// The copy of a word that has none yet, or `None` after opening it for its operands.
    fn enter(&mut self, word: Word) -> Option<Word> {
        let source = self.source;
        let copy = match word.tag() {
            tag @ (Tag::String | Tag::Wide) => Word::new(tag, self.module().string_word(source.bytes(word)).index()),
            _ if self.copies.stored(word) == GONE => GONE,
            _ if self.copies.stored(word) == EMPTIED => return Some(Word::NULL),
            Tag::Global => self.global(word),
            tag => {
                let record = source.record(word);
                if self.copies.stored(word) == OPEN {
                    // It is on a cycle, and needs its id before its words.
                    self.module().push_record(tag, record.kind, Storage::Uniqued, &[])
                } else if let Some(shared) = self.shared_debug_node(word, record) {
                    shared
                } else if record.storage == Storage::Uniqued {
                    self.copies.set(word, OPEN);
                    self.open.push((word, self.operands.len()));
                    return None;
                } else if tag == Tag::Type {
                    self.named_struct(word)
                } else {
                    self.add_hollow(word, Storage::Distinct)
                }
            }
        };
        self.copies.set(word, copy);
        Some(copy)
    }

    fn leave(&mut self, word: Word, start: usize) -> Word {
        let (record, module) = (self.source.record(word), &mut self.linker.output.module);
        let (words, reserved) = (&mut self.operands[start..], self.copies.stored(word));
        let is_gone = !self.is_pulling && forget_gone(module, self.source, word, words);
        let copy = if is_gone {
            GONE
        } else if reserved != OPEN {
            module.store_node(reserved, words);
            reserved
        } else if word.is(Tag::Constant) && record.kind == constants::Kind::BlockAddress as u8 {
            let words = [words[0], words[1], words[2]];
            self.block_address(record.word(constants::at::BlockAddress::function), words)
        } else {
            module.intern(word.tag(), record.kind, words)
        };
        self.operands.truncate(start);
        self.open.pop();
        self.copies.set(word, copy);
        copy
    }

    fn block_address(&mut self, source_function: Word, words: [Word; 3]) -> Word {
        use constants::at::BlockAddress::{function, ty};
        let (is_linked, output) = (self.incoming[source_function.index()].is_linked, &mut self.linker.output);
        if !is_linked {
            return output.dangling_address(words[ty]);
        }
        let address = output.module.intern_constant(constants::Kind::BlockAddress, &words).0;
        output.block_addresses.entry(words[function]).or_default().push(address);
        address
    }

    pub(super) fn add_hollow(&mut self, word: Word, storage: Storage) -> Word {
        let kind = self.source.record(word).kind;
        let copy = self.module().push_record(word.tag(), kind, storage, &[]);
        self.hollow.push_back((word, copy));
        copy
    }

    /// In the order of their making, so that a definition of a debug type is written over its declaration.
    pub(super) fn fill_hollow(&mut self) {
        let (source, mut words) = (self.source, Vec::new());
        while let Some((word, copy)) = self.hollow.pop_front() {
            let record = source.record(word);
            words.clear();
            words.extend(record.words.iter().map(|&word| self.word(word)));
            let module = &mut self.linker.output.module;
            if word.is(Tag::Type) {
                words[types::at::NamedStruct::name] = module.record(copy).word(types::at::NamedStruct::name);
            } else if !self.is_pulling {
                forget_gone(module, source, word, &mut words);
            }
            let words = schemas(word.tag())[usize::from(record.kind)].trim(&words);
            module.tables[word.table()].rewrite(copy.index(), words);
        }
    }

    /// The global that a constant of the input is the address of, under any casts.
    pub(super) fn source_global(&self, constant: Word) -> Option<Word> {
        Some(Output::without_casts(self.source, constant, POINTER_CASTS)).filter(|word| word.is(Tag::Global))
    }
}

/// Takes what is gone out of the translated words of a record, and tells whether the record must go too.
fn forget_gone(module: &mut Module, source: &Module, record: Word, words: &mut [Word]) -> bool {
    let original = source.record(record);
    let schema = &schemas(record.tag())[usize::from(original.kind)];
    for (position, word) in words.iter_mut().enumerate() {
        if *word != GONE || original.words[position].is_int() {
            continue;
        }
        if record.is(Tag::Constant) {
            return true;
        }
        let may_be_null = schema.sort_at(position).is_some_and(|sort| sort.allows(Word::NULL));
        *word = if may_be_null { Word::NULL } else { module.const_i64(0).0 };
    }
    false
}
