//! The abbreviations of each block. A record that fits none is written in full, so these decide only the size.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::metadata::write_kinds;
use super::nodes::{NodeLayout, location_length};
use super::survey::Survey;
use crate::bitstream::Operand::{Fixed, Literal, Vbr6, Vbr8};
use crate::bitstream::{BitWriter, BlockFormat, BlockWriter, Operand, Rest};
use crate::ir::Module;
use crate::ir::metadata_kinds::fixed_kinds;
use crate::ir::nodes::Kind;
use crate::ir::release::Release;
use crate::ir::word::Tag;
use crate::llvm::codes::call::{HAS_TYPE, TAIL};
use crate::llvm::codes::{ONLY_RECORD, block, constant, function, identification, metadata, module, symtab, ty};
use crate::llvm::node_codes::{code_and_form, node_length_for};

const ZERO: Operand = Literal(0);

/// Modules whose numbers fit in this many bits share the formats of their release, since making them costs more than
/// writing such a module.
const SMALL_WIDTH: u32 = 8;

#[derive(Clone)]
pub(super) struct Formats {
    pub(super) identification: BlockFormat,
    pub(super) module: BlockFormat,
    pub(super) types: BlockFormat,
    pub(super) attribute_groups: BlockFormat,
    pub(super) attribute_lists: BlockFormat,
    pub(super) bundle_tags: BlockFormat,
    pub(super) sync_scopes: BlockFormat,
    pub(super) metadata_kinds: BlockFormat,
    /// The records of the kinds that the release numbers itself, and how many they are.
    pub(super) fixed_kinds: (BitWriter, usize),
    pub(super) constants: BlockFormat,
    pub(super) metadata: BlockFormat,
    pub(super) function: BlockFormat,
    pub(super) value_names: BlockFormat,
    pub(super) attachments: BlockFormat,
    pub(super) string_table: BlockFormat,
    /// By kind of node.
    pub(super) nodes: Vec<NodeLayout>,
}

/// The bits that hold any number up to `most`.
fn width(most: usize) -> u32 {
    (most | 1).ilog2().min(31) + 1
}

impl Formats {
    pub(super) fn of(module: &Module, survey: &Survey<'_>) -> Cow<'static, Self> {
        static SMALL: [OnceLock<Formats>; Release::ALL.len()] = [const { OnceLock::new() }; _];
        let values = survey.globals.len() + survey.module_constants.len();
        let widths = [module.table(Tag::Type).len(), values, survey.most_metadata].map(width);
        let is_small = widths.iter().all(|&width| width <= SMALL_WIDTH) && module.header.vendor_operands.is_empty();
        match Release::ALL.iter().position(|&release| release == module.release()).filter(|_| is_small) {
            Some(release) => Cow::Borrowed(SMALL[release].get_or_init(|| Self::new(module, [SMALL_WIDTH; 3]))),
            None => Cow::Owned(Self::new(module, widths)),
        }
    }

    /// Of the module, only its release and its vendor's operands count.
    fn new(module: &Module, [type_width, value_width, node_width]: [u32; 3]) -> Self {
        let (release, node) = (module.release(), Fixed(node_width));
        let text = |id, code, fields| BlockFormat::new(id).with(code, fields, Rest::Fixed(7));
        let metadata_kinds = text(block::METADATA_KIND, metadata::KIND, &[Vbr8]);
        let mut kinds = BlockWriter::inside(&metadata_kinds, BitWriter::new());
        let count = write_kinds(&mut kinds, 0, fixed_kinds(release));
        Self {
            fixed_kinds: (kinds.bits, count),
            identification: text(block::IDENTIFICATION, identification::STRING, &[]),
            // The offset is filled in later, which needs a field of fixed width.
            module: BlockFormat::new(block::MODULE).with(module::VSTOFFSET, &[Fixed(32)], Rest::None),
            types: BlockFormat::new(block::TYPE)
                .with(ty::STRUCT_NAME, &[], Rest::Char6)
                .with(ty::STRUCT_NAME, &[], Rest::Fixed(8))
                .with(ty::STRUCT_NAMED, &[Fixed(1)], Rest::Vbr6)
                .with(ty::FUNCTION, &[Fixed(1)], Rest::Vbr6),
            attribute_groups: BlockFormat::new(block::PARAMATTR_GROUP),
            attribute_lists: BlockFormat::new(block::PARAMATTR),
            bundle_tags: BlockFormat::new(block::OPERAND_BUNDLE_TAGS),
            sync_scopes: BlockFormat::new(block::SYNC_SCOPE_NAMES),
            metadata_kinds,
            constants: constants_format(type_width, value_width),
            metadata: metadata_format(module, node),
            function: function_format(release, node),
            value_names: [symtab::ENTRY, symtab::BBENTRY]
                .into_iter()
                .fold(BlockFormat::shared(block::VALUE_SYMTAB), |format, code| {
                    format.with(code, &[Vbr8], Rest::Char6).with(code, &[Vbr8], Rest::Fixed(8))
                }),
            attachments: BlockFormat::shared(block::METADATA_ATTACHMENT)
                .with(metadata::ATTACHMENT, &[Vbr6, Vbr6, node], Rest::None)
                .with(metadata::ATTACHMENT, &[], Rest::Vbr6),
            string_table: BlockFormat::new(block::STRTAB).with(ONLY_RECORD, &[], Rest::Blob),
            nodes: Kind::ALL.iter().map(|&kind| NodeLayout::new(kind, module)).collect(),
        }
    }

    /// The formats that the block info must define, for the blocks that the module has.
    pub(super) fn shared(&self, survey: &Survey<'_>) -> Vec<&BlockFormat> {
        let mut formats = vec![&self.constants, &self.metadata];
        if !survey.functions.is_empty() {
            formats.extend([&self.function, &self.value_names, &self.attachments]);
        }
        formats
    }
}

fn constants_format(type_width: u32, value_width: u32) -> BlockFormat {
    BlockFormat::shared(block::CONSTANTS)
        .with(constant::SETTYPE, &[Fixed(type_width)], Rest::None)
        .with(constant::NULL, &[], Rest::None)
        .with(constant::UNDEF, &[], Rest::None)
        .with(constant::POISON, &[], Rest::None)
        .with(constant::INTEGER, &[Vbr8], Rest::None)
        .with(constant::AGGREGATE, &[], Rest::Fixed(value_width))
        .with(constant::STRING, &[], Rest::Fixed(7))
        .with(constant::STRING, &[], Rest::Fixed(8))
        .with(constant::CSTRING, &[], Rest::Char6)
        .with(constant::CSTRING, &[], Rest::Fixed(7))
        .with(constant::CSTRING, &[], Rest::Fixed(8))
}

/// Adds an abbreviation of `fields` and then zeros, up to `len` operands.
fn padded(format: BlockFormat, code: u32, fields: &[Operand], len: usize) -> BlockFormat {
    let fields: Vec<Operand> = fields.iter().copied().chain(std::iter::repeat(ZERO)).take(len).collect();
    format.with(code, &fields, Rest::None)
}

fn metadata_format(module: &Module, node: Operand) -> BlockFormat {
    let format = BlockFormat::shared(block::METADATA)
        .with(metadata::STRINGS, &[Vbr6, Vbr6], Rest::Blob)
        .with(metadata::INDEX_OFFSET, &[Fixed(32), Fixed(32)], Rest::None)
        .with(metadata::INDEX, &[], Rest::Vbr6)
        .with(metadata::VALUE, &[Vbr6, Vbr8], Rest::None)
        .with(metadata::NODE, &[], Rest::Vbr6);
    let (flags, v) = (Fixed(3), Vbr6);
    let nodes: [(Kind, &[Operand]); 7] = [
        (Kind::Location, &[Fixed(1), Vbr8, Vbr8, node, ZERO]),
        (Kind::Location, &[Fixed(1), Vbr8, Vbr8, node, node]),
        (Kind::LexicalBlock, &[Fixed(1), node, v, Vbr8, Vbr8]),
        (Kind::LocalVariable, &[flags, node, v, v, Vbr8, v, v, v, v]),
        (Kind::DerivedType, &[flags, v, v, v, v, v, v, v, v, v, v, v]),
        (Kind::Subprogram, &[flags, v, v, v, v, Vbr8, v, Vbr8, ZERO, v, ZERO, v, v, v, v, v]),
        (Kind::AssignId, &[Literal(1)]),
    ];
    nodes.into_iter().fold(format, |format, (kind, fields)| {
        match node_length_for(kind, module).filter(|_| module.has(kind)) {
            Some(len) => padded(format, code_and_form(kind).0, fields, len),
            None => format,
        }
    })
}

fn function_format(release: Release, node: Operand) -> BlockFormat {
    let (v, align) = (Vbr6, Fixed(3));
    let call = |tail: u64| [v, Literal((HAS_TYPE | tail) as u32), v, Vbr8];
    let location_len = location_length(release);
    let mut format = BlockFormat::shared(block::FUNCTION);
    for inlined_at in [ZERO, node] {
        format = padded(format, function::DEBUG_LOC, &[Vbr8, Vbr8, node, inlined_at], location_len);
    }
    format
        .with(function::DEBUG_LOC, &[Vbr8, Vbr8, node], Rest::Vbr6)
        .with(function::DEBUG_LOC_AGAIN, &[], Rest::None)
        .with(function::DEBUG_VALUE_SIMPLE, &[node, node, v, v], Rest::None)
        .with(function::DEBUG_DECLARE, &[node, node, v, node], Rest::None)
        .with(function::LOAD, &[v, v, align, ZERO], Rest::None)
        .with(function::STORE, &[v, v, align, ZERO], Rest::None)
        .with(function::GEP, &[Fixed(3), v], Rest::Vbr6)
        .with(function::BINOP, &[v, v, Fixed(4)], Rest::None)
        .with(function::BINOP, &[v, v, Fixed(4), v], Rest::None)
        .with(function::CAST, &[v, v, Fixed(4)], Rest::None)
        .with(function::CAST, &[v, v, Fixed(4), v], Rest::None)
        .with(function::CMP, &[v, v, Fixed(6)], Rest::None)
        .with(function::BR, &[v], Rest::None)
        .with(function::BR, &[v, v, v], Rest::None)
        .with(function::CALL, &call(0), Rest::Vbr6)
        .with(function::CALL, &call(TAIL), Rest::Vbr6)
        .with(function::CALL, &[v, Fixed(18), v, Vbr8], Rest::Vbr6)
        .with(function::ALLOCA, &[v, v, Vbr8, Fixed(8)], Rest::None)
        .with(function::PHI, &[], Rest::Vbr6)
        .with(function::SELECT, &[v, v, v], Rest::None)
        .with(function::EXTRACTVAL, &[v, v], Rest::None)
        .with(function::RET, &[], Rest::None)
        .with(function::RET, &[v], Rest::None)
        .with(function::UNREACHABLE, &[], Rest::None)
}
