//! Making metadata nodes, and changing their operands.

use super::fields::{Fields, Operands};
use super::ids::check_complete;
use super::{IntoField, NodeFields, di};
use crate::error::{Result, bail, ensure};
use crate::ir::dwarf::{self, MacroKind, SubprogramFlags};
use crate::ir::nodes::{Kind, at};
use crate::ir::table::Storage;
use crate::ir::word::*;
use crate::ir::{ConstantKind, DebugLoc, Metadata, Module};

/// The first field of the kinds where LLVM's text has a default other than zero for it.
fn default_first_field(kind: Kind) -> u32 {
    match kind {
        Kind::BasicType | Kind::FixedPointType => dwarf::Tag::BASE_TYPE.0,
        Kind::StringType => dwarf::Tag::STRING_TYPE.0,
        Kind::TemplateValueParameter => dwarf::Tag::TEMPLATE_VALUE_PARAMETER.0,
        Kind::MacroFile => MacroKind::START_FILE.0,
        _ => 0,
    }
}

/// # Making metadata
///
/// A node is *uniqued* (nodes with equal operands are one node), *distinct* (it never merges with another) or
/// *temporary* (it stands in for one that is not yet made).
impl Module {
    /// A metadata string.
    pub fn add_string(&mut self, text: impl AsRef<[u8]>) -> StringId {
        self.give(|module| module.string_word(text.as_ref()))
    }

    /// The uniqued `!{...}` of these operands.
    ///
    /// No node can hold an argument or an instruction:
    ///
    /// ```compile_fail,E0277
    /// fn hold(module: &mut irpack::Module, instruction: irpack::ir::InstId) {
    ///     module.add_tuple([instruction]);
    /// }
    /// ```
    pub fn add_tuple(
        &mut self,
        operands: impl IntoIterator<Item = impl IntoField<Option<Metadata>>>,
    ) -> Result<NodeId> {
        self.add_node(di::Tuple::new().operands(operands))
    }

    /// The uniqued node with these fields.
    ///
    /// Compile units, definitions of subprograms and assignment ids are refused, since LLVM has only distinct ones.
    pub fn add_node(&mut self, description: impl Into<NodeFields>) -> Result<NodeId> {
        self.new_node(Storage::Uniqued, &description.into().0)
    }

    /// A new distinct node. It needs no reference to itself to stay apart from others.
    pub fn add_distinct_node(&mut self, description: impl Into<NodeFields>) -> Result<NodeId> {
        self.new_node(Storage::Distinct, &description.into().0)
    }

    /// A forward declaration, for building cycles. It must be given to [`replace_temporary`](Self::replace_temporary)
    /// before the module is saved; otherwise the error names its kind and first string.
    pub fn add_temporary_node(&mut self, description: impl Into<NodeFields>) -> Result<NodeId> {
        self.new_node(Storage::Temporary, &description.into().0)
    }

    /// A location as a uniqued `DILocation`, for [`DebugLoc::with_inlined_at`] or a loop's metadata.
    pub fn add_location_node(&mut self, location: DebugLoc) -> Result<NodeId> {
        let place = di::Location::new().line(location.line).column(u32::from(location.column)).scope(location.scope());
        let place = place.inlined_at(location.inlined_at().map(Metadata::Node)).is_implicit_code(location.is_implicit);
        self.add_node(place.atom_group(location.atom_group).atom_rank(u32::from(location.atom_rank)))
    }

    fn new_node(&mut self, storage: Storage, fields: &Fields) -> Result<NodeId> {
        self.ensure_interner();
        let kind = Kind::of(fields.kind);
        let first = Some(Word::small(default_first_field(kind))).filter(|word| !word.is_null());
        let words = self.node_words(kind, first.as_slice(), fields)?;
        self.check_node(kind, storage, &words)?;
        Ok(self.node_of(kind, storage, &words))
    }

    fn node_words(&mut self, kind: Kind, base: &[Word], fields: &Fields) -> Result<Vec<Word>> {
        let mut words = self.apply_fields(None, kind.schema(), base, fields)?;
        // LLVM's text must have one, and its reader of bitcode takes none for the empty one.
        if kind == Kind::GlobalVariableExpression && words[at::GlobalVariableExpression::expression].is_null() {
            words[at::GlobalVariableExpression::expression] = self.intern(Tag::Node, Kind::Expression as u8, &[]);
        }
        Ok(words)
    }

    fn node_of(&mut self, kind: Kind, storage: Storage, words: &[Word]) -> NodeId {
        self.give(|module| match storage {
            Storage::Uniqued => module.intern(Tag::Node, kind as u8, words),
            _ => module.push_record(Tag::Node, kind as u8, storage, words),
        })
    }

    fn check_node(&self, kind: Kind, storage: Storage, words: &[Word]) -> Result<()> {
        let schema = kind.schema();
        check_complete(schema, words)?;
        for (field, &word) in schema.fields.iter().zip(words) {
            // The fields that take constants but no nodes are the wide numbers of enumerators and fixed-point types.
            if field.sort.tags() == crate::ir::field::CONSTANT_TAGS && !word.is_null() {
                let number = self.constant(ConstId(word)).kind();
                let is_integer = matches!(number, ConstantKind::Integer(_) | ConstantKind::WideInteger(_));
                ensure!(is_integer, Misuse, "{}.{} must be an integer", schema.name, field.name);
            }
        }
        let is_only_distinct = match kind {
            Kind::CompileUnit | Kind::AssignId => true,
            Kind::Subprogram => SubprogramFlags(self.int(words[at::Subprogram::subprogram_flags]) as u32)
                .contains(SubprogramFlags::DEFINITION),
            _ => false,
        };
        if is_only_distinct && storage == Storage::Uniqued {
            bail!(Misuse, "this {} must be distinct; use `add_distinct_node`", schema.label);
        }
        Ok(())
    }

    /// A node like this one but for the named fields. The original is left alone.
    ///
    /// The result is uniqued, distinct or temporary as the original is.
    pub fn with_fields(&mut self, node: NodeId, description: impl Into<NodeFields>) -> Result<NodeId> {
        let (node, words) = self.changed_fields(node, &description.into().0)?;
        Ok(self.node_like(node, &words))
    }

    /// A tuple like this one but for one operand. The original is left alone.
    ///
    /// The result is uniqued, distinct or temporary as the original is.
    pub fn with_operand(
        &mut self,
        node: NodeId,
        index: usize,
        operand: impl IntoField<Option<Metadata>>,
    ) -> Result<NodeId> {
        let (node, position, word) = self.changed_operand(node, index, operand)?;
        let mut words = self.record(node.0).words.to_vec();
        words[position] = word;
        Ok(self.node_like(node, &words))
    }

    /// Sets the named fields in place, for all users of the node.
    ///
    /// A uniqued node that then equals another, or names itself, becomes distinct.
    pub fn replace_fields(&mut self, node: NodeId, description: impl Into<NodeFields>) -> Result<()> {
        let (node, words) = self.changed_fields(node, &description.into().0)?;
        self.store_node(node.0, &words);
        Ok(())
    }

    /// Sets one operand of a tuple in place, for all users of the node.
    ///
    /// A uniqued node that then equals another, or names itself, becomes distinct.
    pub fn replace_operand(
        &mut self,
        node: NodeId,
        index: usize,
        operand: impl IntoField<Option<Metadata>>,
    ) -> Result<()> {
        let (node, position, word) = self.changed_operand(node, index, operand)?;
        if self.record(node.0).storage == Storage::Uniqued {
            let mut words = self.record(node.0).words.to_vec();
            words[position] = word;
            self.store_node(node.0, &words);
        } else {
            self.set_record_word(node.0, position, word);
        }
        Ok(())
    }

    fn node_like(&mut self, node: NodeId, words: &[Word]) -> NodeId {
        let record = self.record(node.0);
        self.node_of(Kind::of(record.kind), record.storage, words)
    }

    fn changed_fields(&mut self, node: NodeId, fields: &Fields) -> Result<(NodeId, Vec<Word>)> {
        let node = self.own(node)?;
        let record = self.record(node.0);
        let (kind, storage, old) = (Kind::of(record.kind), record.storage, record.words.to_vec());
        let given = Kind::of(fields.kind).schema().name;
        ensure!(fields.kind == kind as u8, Misuse, "{node:?} is a {}, not a {given}", kind.schema().name);
        let words = self.node_words(kind, &old, fields)?;
        self.check_node(kind, storage, &words).map(|()| (node, words))
    }

    fn changed_operand(
        &mut self,
        node: NodeId,
        index: usize,
        operand: impl IntoField<Option<Metadata>>,
    ) -> Result<(NodeId, usize, Word)> {
        let node = self.own(node)?;
        let (kind, len) = (self.node(node).code(), self.record(node.0).words.len());
        let schema = kind.schema();
        ensure!(matches!(kind, Kind::Tuple | Kind::Generic), Misuse, "a {} has fields, not operands", schema.name);
        let count = len - schema.fields.len();
        ensure!(index < count, Misuse, "{node:?} has {count} operands, so none at {index}");
        let (mut operands, position) = (Operands::default(), schema.fields.len() + index);
        operand.push_to(&mut operands);
        let word = self.operand_word(schema, position, &operands.0[0]);
        Ok((node, position, self.own_field(None, schema, position, word)?))
    }
}
