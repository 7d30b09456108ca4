//! The module: what it owns, and reading it.

pub(super) mod annotations;
pub(super) mod assembly;
mod equality;
pub(crate) mod exact;
pub(crate) mod needs;
mod pack;
pub(crate) mod riders;
pub(crate) mod structure;

use std::fmt;
use std::sync::OnceLock;

use foldhash::HashMap;

use self::riders::{Seat, Watched};
use crate::ir::body::BodyData;
use crate::ir::intern::Interner;
use crate::ir::owner::OwnedStrings;
use crate::ir::release::{InReleases, Release};
use crate::ir::schema::Record;
use crate::ir::table::{Storage, StringSource, Table};
use crate::ir::word::*;
use crate::ir::{
    AnnotationMap, Attribute, AttributeList, AttributeName, AttributeSet, Body, Comdat, Constant, Global, List, Node,
    Type, Value, globals, types,
};

/// The strings that describe a module as a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) producer: Vec<u8>,
    pub(crate) source_filename: Vec<u8>,
    pub(crate) target_triple: Vec<u8>,
    pub(crate) data_layout: Vec<u8>,
    pub(crate) assembly: Vec<u8>,
    /// The targets of the parts of `assembly`, packed as `assembly.rs` says. Empty unless some part has one.
    pub(crate) assembly_targets: Vec<u8>,
    /// The lengths of records that the producer writes beyond its release's, as `metadata/vendor.rs` says.
    pub(crate) vendor_operands: Vec<u8>,
}

impl Header {
    /// Each string with its name, in the order in which files hold them.
    pub(crate) fn fields(&mut self) -> [(&'static str, &mut Vec<u8>); 7] {
        let Self { producer, source_filename, target_triple, data_layout, assembly, assembly_targets, vendor_operands } =
            self;
        [
            ("producer", producer),
            ("source_filename", source_filename),
            ("target_triple", target_triple),
            ("data_layout", data_layout),
            ("assembly", assembly),
            ("assembly_targets", assembly_targets),
            ("vendor_operands", vendor_operands),
        ]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct NamedData {
    /// A string, or null if empty.
    pub(crate) name: Word,
    pub(crate) nodes: Vec<Word>,
}

/// One unit of LLVM IR, with all that it holds.
///
/// `==` compares content: everything that the globals, comdats, named types, named metadata and annotation maps
/// reach, with the identity of distinct nodes. It does not depend on ids.
///
/// # Panics
/// Like a `Vec` that is full, any call that adds to a module panics at 2^27 entries of one sort, such as constants or
/// one function's instructions, or at 2^32 operands or bytes of strings. [`Limits`](crate::Limits) keep input below that.
pub struct Module {
    pub(crate) release: Release,
    pub(crate) header: Watched<Header>,
    pub(crate) strings: OwnedStrings,
    /// In the order of `Tag::TABLES`.
    pub(crate) tables: Watched<[Table; 8]>,
    /// By the index of the global. Globals past the end have none.
    pub(crate) bodies: Watched<Vec<Option<Box<BodyData>>>>,
    pub(crate) named_metadata: Watched<Vec<NamedData>>,
    pub(crate) custom_kinds: Watched<Vec<Word>>,
    /// Sorted by name, and no name twice.
    pub(crate) annotation_maps: Watched<Vec<AnnotationMap>>,
    /// What rides along. A new field of content must be `Watched`, so that changing it makes this stale.
    seat: Seat,
    /// What loading passed over. It is not content.
    pub(crate) skipped_blocks: Vec<u32>,
    pub(crate) interner: Option<Box<Interner>>,
    /// Built at the first look-up. Whatever adds, renames or erases a global keeps it true or resets it.
    pub(crate) symbols: OnceLock<HashMap<Box<[u8]>, GlobalId>>,
    /// Built by edits. Whatever else changes stored words in place resets it.
    pub(crate) edits: crate::ir::edit::EditState,
}

macro_rules! header_fields {
    ($($(#[$doc:meta])* $field:ident, $setter:ident;)*) => {$(
        $(#[$doc])*
        pub fn $field(&self) -> &[u8] {
            &self.header.$field
        }

        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        pub fn $setter(&mut self, value: impl AsRef<[u8]>) {
            self.header.$field = value.as_ref().to_vec();
        }
    )*};
}

impl Module {
    /// An empty module in the dialect of a release.
    pub fn new(release: Release) -> Self {
        let mut tables: [Table; 8] = Default::default();
        for &(kind, words) in types::BUILTIN {
            tables[Tag::Type.table()].push(kind as u8, Storage::Uniqued, words);
        }
        Self {
            release,
            header: Header { producer: format!("LLVM{}.0.0", release.0).into_bytes(), ..Header::default() }.into(),
            strings: OwnedStrings::new(),
            tables: tables.into(),
            bodies: Watched::default(),
            named_metadata: Watched::default(),
            custom_kinds: Watched::default(),
            annotation_maps: Watched::default(),
            seat: Seat::default(),
            skipped_blocks: Vec::new(),
            interner: None,
            symbols: OnceLock::new(),
            edits: Default::default(),
        }
    }

    /// The release of LLVM that the module came from, and that it is exported for.
    pub fn release(&self) -> Release {
        self.release
    }

    /// Whether the module's release has what a row of a table describes.
    #[inline]
    pub(crate) fn has(&self, row: impl InReleases) -> bool {
        self.release.has(row)
    }

    /// What wrote the module's bitcode, such as `LLVM22.1.8`.
    pub fn producer(&self) -> &[u8] {
        &self.header.producer
    }

    header_fields! {
        /// The name of the source file.
        source_filename, set_source_filename;
        /// The target triple.
        target_triple, set_target_triple;
        /// The data layout string.
        data_layout, set_data_layout;
    }

    #[inline]
    pub(crate) fn table(&self, tag: Tag) -> &Table {
        &self.tables[tag.table()]
    }

    #[inline]
    pub(crate) fn table_mut(&mut self, tag: Tag) -> &mut Table {
        &mut self.tables[tag.table()]
    }

    /// What a word now means, if what it named has been replaced.
    #[inline]
    pub(crate) fn resolve(&self, mut word: Word) -> Word {
        while word.is_record() {
            match self.tables[word.table()].entries.get(word.index()) {
                Some(entry) if entry.storage == Storage::Replaced => word = Word(entry.start),
                _ => break,
            }
        }
        word
    }

    /// The record that a stored word names. A caller's id goes through `resolve` first.
    #[inline]
    pub(crate) fn record(&self, word: Word) -> Record<'_> {
        self.tables[word.table()].record(word.index(), &self.strings)
    }

    /// The bytes of a `String` word, or none for null.
    #[inline]
    pub(crate) fn bytes(&self, word: Word) -> &[u8] {
        if word.is_null() { &[] } else { self.strings.get(word.index()) }
    }

    /// The value of an `Int` or `Wide` word.
    #[inline]
    pub(crate) fn int(&self, word: Word) -> u64 {
        (&self.strings as &dyn StringSource).int(word)
    }

    /// How many instructions and nodes it has, to tell whether threads are worth starting.
    pub(crate) fn bulk(&self) -> usize {
        self.table(Tag::Node).len() + self.bodies.iter().flatten().map(|body| body.insts.len()).sum::<usize>()
    }

    /// The words of a table's entries that are neither replaced nor erased.
    pub(crate) fn live(&self, tag: Tag) -> impl Iterator<Item = Word> + '_ {
        let entries = self.table(tag).entries.iter().enumerate();
        entries.filter(|(_, entry)| entry.is_live()).map(move |(index, _)| Word::new(tag, index))
    }

    /// The bytes of a metadata string.
    ///
    /// # Panics
    /// If the id is [not of this module](crate::ir#ids-of-other-modules).
    pub fn string(&self, id: StringId) -> &[u8] {
        self.bytes(self.word_to_read(id))
    }

    /// A view of a type.
    ///
    /// # Panics
    /// If the id is [not of this module](crate::ir#ids-of-other-modules).
    #[inline]
    pub fn ty(&self, id: TypeId) -> Type<'_> {
        Type(self.record(self.resolve(self.word_to_read(id))))
    }

    /// A view of a constant.
    ///
    /// # Panics
    /// If the id is [not of this module](crate::ir#ids-of-other-modules).
    #[inline]
    pub fn constant(&self, id: ConstId) -> Constant<'_> {
        let word = self.resolve(self.word_to_read(id));
        let is_settled = word.index() < self.tables[word.table()].len();
        let reserved = if is_settled { None } else { self.reserved_record(word) };
        Constant { id: self.marked(ConstId(word)), record: reserved.unwrap_or_else(|| self.record(word)) }
    }

    /// A view of a metadata node, or of what has replaced it.
    ///
    /// # Panics
    /// If the id is [not of this module](crate::ir#ids-of-other-modules).
    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        let word = self.resolve(self.word_to_read(id));
        Node { id: self.marked(NodeId(word)), record: self.record(word) }
    }

    /// A view of a global.
    ///
    /// # Panics
    /// If the id is [not of this module](crate::ir#ids-of-other-modules).
    #[inline]
    pub fn global(&self, id: GlobalId) -> Global<'_> {
        Global { id: self.marked(id), record: self.record(self.word_to_read(id)) }
    }

    /// A view of a comdat.
    ///
    /// # Panics
    /// If the id is [not of this module](crate::ir#ids-of-other-modules).
    pub fn comdat(&self, id: ComdatId) -> Comdat<'_> {
        Comdat(self.record(self.word_to_read(id)))
    }

    /// A view of an attribute.
    ///
    /// # Panics
    /// If the id is [not of this module](crate::ir#ids-of-other-modules).
    pub fn attribute(&self, id: AttributeId) -> Attribute<'_> {
        Attribute(self.record(self.resolve(self.word_to_read(id))))
    }

    /// A view of a set of attributes.
    ///
    /// # Panics
    /// If the id is [not of this module](crate::ir#ids-of-other-modules).
    pub fn attribute_set(&self, id: AttributeSetId) -> AttributeSet<'_> {
        AttributeSet(self.record(self.resolve(self.word_to_read(id))))
    }

    /// A view of a list of attribute sets.
    ///
    /// # Panics
    /// If the id is [not of this module](crate::ir#ids-of-other-modules).
    pub fn attribute_list(&self, id: AttributeListId) -> AttributeList<'_> {
        AttributeList(self.record(self.resolve(self.word_to_read(id))))
    }

    /// The attribute of a name in a set.
    ///
    /// # Panics
    /// If the id is [not of this module](crate::ir#ids-of-other-modules).
    pub fn find_attribute(&self, set: Option<AttributeSetId>, name: AttributeName) -> Option<Attribute<'_>> {
        let mut attributes = self.attribute_set(set?).attributes().map(|id| self.attribute(id));
        attributes.find(|attribute| attribute.name() == Some(name))
    }

    pub(crate) fn globals_of(&self, kind: globals::Kind) -> impl Iterator<Item = Global<'_>> {
        self.live(Tag::Global).map(|word| self.global(GlobalId(word))).filter(move |global| global.code() == kind)
    }

    /// All globals: the variables, then the functions, aliases and ifuncs, each in their order.
    pub fn globals(&self) -> impl Iterator<Item = Global<'_>> {
        globals::Kind::ALL.iter().flat_map(|&kind| self.globals_of(kind))
    }

    /// The functions, declared or defined, in order.
    pub fn functions(&self) -> impl Iterator<Item = Global<'_>> {
        self.globals_of(globals::Kind::Function)
    }

    /// The global of a name.
    pub fn global_named(&self, name: impl AsRef<[u8]>) -> Option<Global<'_>> {
        let symbols = self.symbols.get_or_init(|| {
            let mut symbols = HashMap::default();
            for global in self.globals().filter(|global| !global.name().is_empty()) {
                symbols.entry(global.name().into()).or_insert(global.id());
            }
            symbols
        });
        symbols.get(name.as_ref()).map(|&id| self.global(id))
    }

    #[inline]
    pub(crate) fn body_data(&self, function: GlobalId) -> Option<&BodyData> {
        self.bodies.get(function.index())?.as_deref()
    }

    pub(crate) fn set_body_data(&mut self, function: GlobalId, body: Option<Box<BodyData>>) {
        if self.bodies.len() <= function.index() {
            self.bodies.resize_with(function.index() + 1, || None);
        }
        self.bodies[function.index()] = body;
    }

    /// The body of a defined function.
    ///
    /// # Panics
    /// If the id is [not of this module](crate::ir#ids-of-other-modules).
    #[inline]
    pub fn body(&self, function: GlobalId) -> Option<Body<'_>> {
        let function = self.marked(GlobalId(self.word_to_read(function)));
        self.body_data(function).map(|data| Body { function, data, strings: &self.strings })
    }

    /// The bodies of the defined functions, in order.
    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.functions().filter_map(|function| self.body(function.id()))
    }

    /// The type of a value in a function.
    ///
    /// # Panics
    /// If the function is not of this module, or the value is not of that function or this module.
    #[inline]
    pub fn value_type(&self, function: GlobalId, value: impl Into<Value>) -> TypeId {
        match value.into() {
            Value::Constant(constant) => self.constant(constant).ty(),
            Value::Argument(argument) => {
                let signature = self.record(self.global(function).value_type().0);
                TypeId(signature.words[types::at::Function::parameters + argument.index()])
            }
            Value::Instruction(inst) => self.body_data(function).map_or(&[][..], |body| &body.insts)[inst.index()].ty,
            Value::Block(_) => TypeId::LABEL,
            Value::Node(_) | Value::String(_) | Value::Wrapped(_) => TypeId::METADATA,
        }
    }

    /// The comdats, used or not.
    pub fn comdats(&self) -> impl Iterator<Item = ComdatId> {
        self.live(Tag::Comdat).map(|word| self.marked(ComdatId(word)))
    }

    /// The structs that have a name, used or not.
    pub fn named_types(&self) -> impl Iterator<Item = TypeId> {
        let is_named = |record: Record<'_>| {
            record.kind == types::Kind::NamedStruct as u8 && !record.word(types::at::NamedStruct::name).is_null()
        };
        self.live(Tag::Type).filter(move |&word| is_named(self.record(word))).map(|word| self.marked(TypeId(word)))
    }

    /// The comdats and then the named types, each by name: the roots whose order is not content.
    pub(crate) fn unordered_roots(&self) -> Vec<Word> {
        let mut roots: Vec<Word> = self.live(Tag::Comdat).chain(self.named_types().map(Word::from)).collect();
        // The name is the first field of both.
        roots.sort_by_key(|&word| (word.is(Tag::Type), self.bytes(self.record(word).word(0))));
        roots
    }

    /// The named metadata, in order.
    pub fn named_metadata(&self) -> impl ExactSizeIterator<Item = NamedMetadata<'_>> {
        self.named_metadata.iter().map(|data| NamedMetadata { data, strings: &self.strings })
    }

    /// The named metadata of a name, such as `llvm.module.flags`.
    pub fn metadata_named(&self, name: impl AsRef<[u8]>) -> Option<NamedMetadata<'_>> {
        self.named_metadata().find(|named| named.name() == name.as_ref())
    }

    /// The annotation maps, by name.
    pub fn annotation_maps(&self) -> impl ExactSizeIterator<Item = &AnnotationMap> {
        self.annotation_maps.iter()
    }

    /// The annotation map of a name.
    pub fn annotation_map(&self, name: impl AsRef<[u8]>) -> Option<&AnnotationMap> {
        let position = self.annotation_maps.binary_search_by(|map| map.name().cmp(name.as_ref())).ok()?;
        Some(&self.annotation_maps[position])
    }

    /// Stores a map whose entries are known to be this module's, and returns the one that it replaces.
    pub(crate) fn insert_annotation_map(&mut self, map: AnnotationMap) -> Option<AnnotationMap> {
        match self.annotation_maps.binary_search_by(|other| other.name().cmp(map.name())) {
            Ok(position) => Some(std::mem::replace(&mut self.annotation_maps[position], map)),
            Err(position) => {
                self.annotation_maps.insert(position, map);
                None
            }
        }
    }

    /// Drops the interner and spare capacity, as an importer does last.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.interner = None;
        self.edits = Default::default();
        self.strings.bytes.shrink_to_fit();
        self.strings.offsets.shrink_to_fit();
        self.tables.iter_mut().for_each(Table::shrink_to_fit);
        self.bodies.iter_mut().flatten().for_each(|body| body.shrink_to_fit());
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Module")
            .field("release", &self.release.0)
            .field("source_filename", &String::from_utf8_lossy(self.source_filename()))
            .field("globals", &self.globals().count())
            .finish_non_exhaustive()
    }
}

/// A view of `!name = !{...}`.
#[derive(Clone, Copy)]
pub struct NamedMetadata<'a> {
    data: &'a NamedData,
    strings: &'a dyn StringSource,
}

impl<'a> NamedMetadata<'a> {
    /// The name, without the `!`.
    pub fn name(&self) -> &'a [u8] {
        self.strings.bytes(self.data.name)
    }

    /// The nodes.
    pub fn nodes(&self) -> List<'a, NodeId> {
        List::new(&self.data.nodes, self.strings)
    }
}
