//! The lazy reader, against a full load.

use std::collections::HashSet;
use std::fmt::Debug;

use super::round_trips::small_or_large;
use crate::ir::word::{Tag, Word};
use crate::ir::*;
use crate::{ExtractOptions, Limits, Reader, Result};

/// How many functions are extracted, each of which may take as long as a load.
const EXTRACTED: usize = 2;

/// Reads all that a file's roots reach. Where the file loads, each read must succeed and give the same.
struct Comparison<'a> {
    reader: &'a Reader<'a>,
    loaded: Option<&'a Module>,
    pending: Vec<Word>,
}

/// All that a body's views give.
fn describe(body: Body<'_>) -> String {
    let arguments: Vec<&[u8]> = body.arguments().map(|argument| body.argument_name(argument)).collect();
    let mut text = format!("{arguments:?}");
    for block in body.blocks() {
        text += &format!("\n{:?}:", block.name());
        for inst in block.entries() {
            let wrapped: Vec<_> = inst.operands().filter_map(Value::as_wrapped).map(|id| body.wrapped(id)).collect();
            let tags: Vec<_> = inst.as_call().iter().flat_map(CallSite::bundles).map(|bundle| bundle.tag()).collect();
            let edges: (Vec<_>, Vec<_>) = (inst.operands().collect(), inst.successors().collect());
            let about = (inst.name(), inst.ty(), inst.location(), inst.attachments());
            text += &format!("\n{inst:?} {about:?} {edges:?} {wrapped:?} {tags:?}");
        }
    }
    text
}

impl<'a> Comparison<'a> {
    #[track_caller]
    fn check<T: Debug>(&self, read: Result<T>, from_module: impl FnOnce(&'a Module) -> T) -> Option<T> {
        // A view must be readable even if the rest of its file is not.
        let found = format!("{read:?}");
        if let Some(module) = self.loaded {
            assert_eq!(found, format!("Ok({:?})", from_module(module)));
        }
        read.ok()
    }

    fn roots(&mut self) {
        let reader = self.reader;
        self.check(Ok(reader.release()), Module::release);
        self.check(reader.producer(), Module::producer);
        self.check(reader.source_filename(), Module::source_filename);
        self.check(reader.target_triple(), Module::target_triple);
        self.check(reader.data_layout(), Module::data_layout);
        self.check(reader.assembly(), Module::assembly);
        self.check(reader.summary(), |module| module.last_riders().summary.as_deref());
        self.check(Ok(reader.globals().len()), |module| module.globals().count());
        self.pending.extend(reader.globals().map_while(Result::ok).map(|global| global.id().0));
        let names = self.loaded.into_iter().flat_map(Module::named_metadata).map(|named| named.name());
        for name in names.chain([&b"all"[..]]) {
            let nodes = self.check(reader.metadata_named(name), |module| Some(module.metadata_named(name)?.nodes()));
            self.pending.extend(nodes.flatten().into_iter().flatten().map(Word::from));
        }
        let names: Result<Vec<&[u8]>> = reader.annotation_map_names().collect();
        for name in
            self.check(names, |module| module.annotation_maps().map(AnnotationMap::name).collect()).unwrap_or_default()
        {
            let entries =
                |map: &AnnotationMap| -> Vec<Word> { map.iter().flat_map(|(key, value)| [key.0, value.0]).collect() };
            let read = reader.annotation_map(name).map(|map| map.as_ref().map(entries));
            self.pending.extend(
                self.check(read, |module| module.annotation_map(name).map(entries)).flatten().unwrap_or_default(),
            );
        }
    }

    /// Reads what a word names, and returns its words.
    fn follow(&mut self, word: Word) -> Option<&'a [Word]> {
        let reader = self.reader;
        macro_rules! view {
            ($view:ident, $id:ident) => {
                self.check(reader.$view($id(word)), |module| module.$view($id(word)))?
            };
        }
        macro_rules! words {
            ($view:ident, $id:ident) => {
                self.check(reader.$view($id(word)).map(|it| it.0.words), |module| module.$view($id(word)).0.words)
            };
        }
        match word.tag() {
            Tag::String => self.check(reader.string(StringId(word)), |module| module.bytes(word)).and(None),
            Tag::Type => Some(view!(ty, TypeId).0.words),
            Tag::Constant => Some(view!(constant, ConstId).record.words),
            Tag::Node => {
                let node = view!(node, NodeId);
                self.check(Ok(node.is_distinct()), |module| module.node(NodeId(word)).is_distinct());
                Some(node.record.words)
            }
            Tag::Attribute => Some(view!(attribute, AttributeId).0.words),
            Tag::Comdat => words!(comdat, ComdatId),
            Tag::AttributeSet => words!(attribute_set, AttributeSetId),
            Tag::AttributeList => words!(attribute_list, AttributeListId),
            Tag::Global => {
                let global = view!(global, GlobalId);
                let by_name = reader.global_named(global.name()).map(|found| found.map(|found| found.id()));
                self.check(by_name, |module| module.global_named(global.name()).map(|found| found.id()));
                self.body(global.id());
                Some(global.record.words)
            }
            _ => None,
        }
    }

    fn body(&mut self, id: GlobalId) {
        self.check(self.reader.has_body(id), |module| module.body(id).is_some());
        self.check(self.reader.body(id).map(|body| body.map(describe)), |module| module.body(id).map(describe));
        let Ok(Some(Body { data, .. })) = self.reader.body(id) else { return };
        self.pending
            .extend(data.words.iter().chain(&data.groups.words).chain(data.insts.iter().map(|inst| &inst.ty.0)));
        for &location in &data.locations {
            self.pending.extend([location.scope, location.inlined_at]);
            self.check(
                self.reader.source_position(location).map(|position| position.filename()),
                |module| match module.node(location.scope()).file().map(|file| module.node(file).kind()) {
                    Some(NodeKind::File(file)) => file.filename().unwrap_or_default(),
                    _ => b"",
                },
            );
        }
    }

    fn extract(&self) {
        let globals = self.reader.globals().map_while(Result::ok);
        let defined = globals.filter_map(|global| Some((global.name(), self.reader.function(global.name()).ok()?)));
        for (name, body) in defined.take(EXTRACTED) {
            match self.reader.extract(&[name], &ExtractOptions::default()) {
                Ok(part) => {
                    part.check_structure(&Limits::default()).expect("an extract keeps the model's invariants");
                    let copy = part.bodies().find(|copy| part.global(copy.function()).name() == name);
                    assert!(copy.is_some(), "the function {:?} is not in its extract", body.function());
                }
                Err(error) => assert!(self.loaded.is_none(), "{error}"),
            }
        }
    }
}

/// Reads all of a file through a reader, which must agree with the full load if there is one.
pub(super) fn read_everything(reader: &Reader<'_>, loaded: Option<&Module>) {
    // A full load replaces the attribute sets and lists that are not in their one form, which a reader shows as stored.
    let is_as_stored =
        |module: &&Module| Tag::TABLES.iter().all(|&tag| module.live(tag).count() == module.table(tag).len());
    let loaded = loaded.filter(is_as_stored);
    let mut comparison = Comparison { reader, loaded, pending: Vec::new() };
    // A body that is asked for before its neighbours has only the start of its page decoded.
    (0..reader.globals().len()).rev().step_by(3).skip(1).take(1).for_each(|index| comparison.body(GlobalId::at(index)));
    comparison.roots();
    let mut seen = HashSet::new();
    while let Some(word) = comparison.pending.pop() {
        if seen.insert(word) {
            let words = comparison.follow(word);
            comparison.pending.extend(words.unwrap_or_default());
        }
    }
    comparison.extract();
}

/// The input chooses a module, of which the lazy reader gives what a full load does.
pub fn lazy_reader(input: &[u8]) {
    let bytes = super::round_trips::in_some_encoding(&small_or_large(input), input.len());
    let loaded = Module::from_bytes(&bytes).expect("what is saved loads");
    read_everything(&Reader::new(&bytes).expect("what is saved opens"), Some(&loaded));
    let bitcode = crate::generator::Modules::exportable().from_bytes(input).to_bitcode();
    assert_extracts_alike(&bitcode.expect("the module is exportable"));
}

/// Each of the first globals, and all of them together, are the same from bitcode as from the `.irp` file of its import.
pub fn assert_extracts_alike(bitcode: &[u8]) {
    let stored = Module::from_bitcode(bitcode).and_then(|module| module.to_bytes()).expect("the bitcode imports");
    let [lazy, whole] = [bitcode, &stored].map(|bytes| Reader::new(bytes).expect("the file opens"));
    let count = whole.globals().len();
    for chosen in (0..count.min(EXTRACTED)).map(|index| count - 1 - index..count - index).chain(Some(0..count)) {
        let extract = |reader: &Reader<'_>| {
            // Only an `.irp` file has its globals sorted by kind.
            let mut globals = reader.symbols().collect::<Result<Vec<_>>>()?;
            globals.sort_by_key(|global| global.code() as u8);
            let ids: Vec<GlobalId> = globals[chosen.clone()].iter().map(|global| global.id()).collect();
            reader.extract_globals(&ids, &ExtractOptions::default())
        };
        let [lazy, whole] = [&lazy, &whole].map(|reader| extract(reader).expect("what imports can be extracted"));
        super::round_trips::assert_same(&lazy, &whole);
    }
}
