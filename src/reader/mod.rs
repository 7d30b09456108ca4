//! Reading parts of a file without the rest.

mod bitcode;
mod extract;
#[cfg(feature = "fs")]
mod open;
mod store;

pub use extract::ExtractOptions;

use std::fmt;
use std::sync::{Arc, OnceLock};

use self::store::Store;
use crate::error::{Result, error};
use crate::format::store::{Listing, Pages, cached};
use crate::format::{NAMED_METADATA, Source, annotation_map};
use crate::ir::module::Header;
use crate::ir::module::riders::summary::Summary;
use crate::ir::word::Word;
use crate::ir::*;
use crate::limits::Limits;

/// Reads single functions, nodes and annotation maps from an `.irp` file or LLVM bitcode, checking only what it touches.
///
/// It gives the same views as a [`Module`], but each look-up can fail. What is decoded is kept. For an `.irp` file, its
/// ids are those of the module that [`Module::from_bytes`] makes of the same file.
///
/// Of bitcode, opening reads the types, globals and constants. Bodies are read at their first use, and so are nodes if
/// the file has LLVM's index of them. Its ids hold for this reader alone, and two may name equal strings. Bitcode that
/// must be raised or names no release, as Apple's and Zig's, is imported whole, and so is any with annotation maps.
///
/// ```
/// # fn lines(bytes: &[u8]) -> irpack::Result<()> {
/// let reader = irpack::Reader::new(bytes)?;
/// for location in reader.function("main")?.instructions().filter_map(|instruction| instruction.location()) {
///     let position = reader.source_position(location)?;
///     println!("{}:{}", position.filename().escape_ascii(), position.line());
/// }
/// # Ok(())
/// # }
/// ```
pub struct Reader<'a> {
    store: Store<'a>,
    release: Release,
    skipped_blocks: Vec<u32>,
    limits: Limits,
    len: u64,
    header: OnceLock<Header>,
    summary: OnceLock<Option<Arc<Summary>>>,
}

/// A debug location with its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourcePosition<'a> {
    filename: &'a [u8],
    directory: &'a [u8],
    line: u32,
    column: u16,
}

impl<'a> SourcePosition<'a> {
    /// The file's name, which is empty if the scope has no file.
    pub fn filename(&self) -> &'a [u8] {
        self.filename
    }

    /// The directory that a relative name starts from.
    pub fn directory(&self) -> &'a [u8] {
        self.directory
    }

    /// The line, from one. Zero is unknown.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The column, from one. Zero is unknown.
    pub fn column(&self) -> u16 {
        self.column
    }
}

macro_rules! header_fields {
    ($($(#[$doc:meta])* $field:ident;)*) => {$(
        $(#[$doc])*
        pub fn $field(&self) -> Result<&[u8]> {
            Ok(&self.header()?.$field)
        }
    )*};
}

macro_rules! views {
    ($($(#[$doc:meta])* $name:ident($id:ident: $id_type:ty) -> $view:ident = |$record:ident| $make:expr;)*) => {$(
        $(#[$doc])*
        pub fn $name(&self, $id: $id_type) -> Result<$view<'_>> {
            self.store.record($id.0).map(|$record| $make)
        }
    )*};
}

impl<'a> Reader<'a> {
    /// Opens a file that is in memory: `.irp`, or anything that [`Module::from_bitcode`] takes.
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        Self::new_with(bytes, &Limits::default())
    }

    /// As [`new`](Self::new), with limits on all that the reader will decode.
    pub fn new_with(bytes: &'a [u8], limits: &Limits) -> Result<Self> {
        Self::over(Source::Memory(bytes[..].into()), limits)
    }

    pub(crate) fn over(source: Source<'a>, limits: &Limits) -> Result<Self> {
        let len = source.len();
        if bitcode::may_be_in(&source)? {
            return Self::of_bitcode_file(source, limits);
        }
        let pages = Pages::open(source, limits)?;
        let (release, skipped_blocks) = (pages.release()?, pages.skipped_blocks());
        Ok(Self { skipped_blocks, ..Self::of(Store::Irp(Box::new(pages)), release, len, limits) })
    }

    fn of(store: Store<'a>, release: Release, len: u64, limits: &Limits) -> Self {
        let (skipped_blocks, header, summary) = Default::default();
        Self { store, release, skipped_blocks, limits: *limits, len, header, summary }
    }

    /// The release of LLVM whose dialect the module speaks.
    pub fn release(&self) -> Release {
        self.release
    }

    /// The numbers of the blocks that a later version wrote, and marked as safe to skip.
    pub fn skipped_blocks(&self) -> &[u32] {
        &self.skipped_blocks
    }

    /// The LTO summary, if the file has one. It reads no function.
    ///
    /// # Errors
    /// If the summary is damaged or past a limit.
    pub fn summary(&self) -> Result<Option<&Summary>> {
        cached(&self.summary, || self.store.summary()).map(Option::as_deref)
    }

    fn header(&self) -> Result<&Header> {
        cached(&self.header, || self.store.header())
    }

    header_fields! {
        /// What wrote the module's bitcode.
        producer;
        /// The name of the source file.
        source_filename;
        /// The target triple.
        target_triple;
        /// The data layout string.
        data_layout;
        /// The module-level assembly.
        assembly;
    }

    views! {
        /// A view of a type.
        ty(id: TypeId) -> Type = |record| Type(record);
        /// A view of a constant.
        constant(id: ConstId) -> Constant = |record| Constant { id, record };
        /// A view of a global.
        global(id: GlobalId) -> Global = |record| Global { id, record };
        /// A view of a metadata node. The nodes that it names are not read.
        node(id: NodeId) -> Node = |record| Node { id, record };
        /// A view of a comdat.
        comdat(id: ComdatId) -> Comdat = |record| Comdat(record);
        /// A view of an attribute.
        attribute(id: AttributeId) -> Attribute = |record| Attribute(record);
        /// A view of a set of attributes.
        attribute_set(id: AttributeSetId) -> AttributeSet = |record| AttributeSet(record);
        /// A view of a list of attribute sets.
        attribute_list(id: AttributeListId) -> AttributeList = |record| AttributeList(record);
    }

    /// The bytes of a metadata string.
    pub fn string(&self, id: StringId) -> Result<&[u8]> {
        self.store.bytes(id.0)
    }

    /// All globals, in order.
    pub fn globals(&self) -> impl ExactSizeIterator<Item = Result<Global<'_>>> {
        (0..self.store.global_count()).map(|index| self.global(GlobalId::at(index)))
    }

    /// As [`globals`](Self::globals), but no body is read. In bitcode, a defined function then lacks its attachments,
    /// which LLVM stores in its body.
    pub fn symbols(&self) -> impl ExactSizeIterator<Item = Result<Global<'_>>> {
        (0..self.store.global_count()).map(GlobalId::at).map(|id| {
            let record = self.store.bare_record(id.0)?;
            self.store.fetch_strings(record.words).map(|()| Global { id, record })
        })
    }

    fn find(&self, name: &[u8]) -> Result<Option<GlobalId>> {
        if name.is_empty() { Ok(None) } else { self.store.find(name) }
    }

    /// The global of a name, found through the file's index.
    pub fn global_named(&self, name: impl AsRef<[u8]>) -> Result<Option<Global<'_>>> {
        self.find(name.as_ref())?.map(|id| self.global(id)).transpose()
    }

    /// Whether a global is a defined function. Its body is not read.
    pub fn has_body(&self, id: GlobalId) -> Result<bool> {
        self.store.has_body(id)
    }

    /// The body of a defined function.
    pub fn body(&self, function: GlobalId) -> Result<Option<Body<'_>>> {
        let Some(data) = self.store.bare_body(function)? else { return Ok(None) };
        self.store.fetch_strings(&data.words)?;
        let names = data.argument_names.iter().chain(data.blocks.iter().map(|block| &block.name));
        self.store.fetch_strings(names.chain(&data.groups.words))?;
        Ok(Some(Body { function, data, strings: &self.store }))
    }

    fn defined_function(&self, name: &[u8]) -> Result<GlobalId> {
        match self.find(name)? {
            Some(id) if self.has_body(id)? => Ok(id),
            Some(_) => {
                Err(error!(NotFound, "@{} has no body: it is only declared, or is no function", name.escape_ascii()))
            }
            None => Err(error!(NotFound, "there is no function named @{}", name.escape_ascii())),
        }
    }

    /// The body of the function of a name. It is an error of kind `NotFound` if none is defined.
    pub fn function(&self, name: impl AsRef<[u8]>) -> Result<Body<'_>> {
        let body = self.body(self.defined_function(name.as_ref())?)?;
        Ok(body.expect("the function has a body"))
    }

    /// The file, line and column of a debug location.
    pub fn source_position(&self, location: DebugLoc) -> Result<SourcePosition<'_>> {
        let bare_node = |id: NodeId| self.store.bare_record(id.0).map(|record| Node { id, record });
        let file = bare_node(location.scope())?.file().map(bare_node).transpose()?;
        let file = file.filter(|file| file.code() == nodes::Kind::File);
        let field = |position: usize| self.store.bytes(file.map_or(Word::NULL, |file| file.record.word(position)));
        let (filename, directory) = (field(nodes::at::File::filename)?, field(nodes::at::File::directory)?);
        Ok(SourcePosition { filename, directory, line: location.line, column: location.column })
    }

    /// The nodes of the named metadata of a name, such as `llvm.dbg.cu`.
    pub fn metadata_named(&self, name: impl AsRef<[u8]>) -> Result<Option<List<'_, NodeId>>> {
        for item in 0..self.store.list_len(Listing::Roots) {
            let record = self.store.listed(Listing::Roots, item)?;
            if record.kind == NAMED_METADATA && self.store.bytes(record.word(0))? == name.as_ref() {
                return Ok(Some(List::new(&record.words[1..], &self.store)));
            }
        }
        Ok(None)
    }

    fn map_name(&self, item: usize) -> Result<&[u8]> {
        self.store.bytes(self.store.listed(Listing::Annotations, item)?.word(0))
    }

    /// The names of the annotation maps, in order.
    pub fn annotation_map_names(&self) -> impl ExactSizeIterator<Item = Result<&[u8]>> {
        (0..self.store.list_len(Listing::Annotations)).map(|item| self.map_name(item))
    }

    /// The annotation map of a name. Its keys and values are ids for this reader.
    pub fn annotation_map(&self, name: impl AsRef<[u8]>) -> Result<Option<AnnotationMap>> {
        let (name, mut items) = (name.as_ref(), 0..self.store.list_len(Listing::Annotations));
        while !items.is_empty() {
            let middle = items.start.midpoint(items.end);
            match self.map_name(middle)?.cmp(name) {
                std::cmp::Ordering::Less => items.start = middle + 1,
                std::cmp::Ordering::Greater => items.end = middle,
                std::cmp::Ordering::Equal => {
                    return annotation_map(name, &self.store.listed(Listing::Annotations, middle)?.words[1..])
                        .map(Some);
                }
            }
        }
        Ok(None)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("release", &self.release.number())
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}
