//! Making an importer, and taking from one what can outlive its input.

use super::attachments::Kinds;
use super::attributes::Attributes;
use super::constants::PendingConstants;
use super::file::BitcodeModule;
use super::function::FunctionState;
use super::globals::Globals;
use super::importer::Importer;
use super::metadata::MetadataState;
use super::report::LeftOut;
use super::summary::LtoParts;
use super::types::Types;
use super::values::Slot;
use crate::bitstream::BlockReader;
use crate::ir::word::Word;
use crate::ir::{DefaultSpaces, Module, Release};
use crate::limits::Budget;
use crate::llvm::evidence::Evidence;

/// Defines the part of an importer that reading a body needs. It borrows nothing, so it can be kept or copied.
macro_rules! tables {
    ($($field:ident: $ty:ty,)*) => {
        #[derive(Clone)]
        pub(super) struct Tables {
            reader: BlockReader<'static>,
            $(pub(super) $field: $ty,)*
        }

        impl<'a> Importer<'a> {
            pub(super) fn into_tables(self) -> Tables {
                Tables { reader: self.reader.over(&[]), $($field: self.$field),* }
            }

            pub(super) fn copy_tables(&self) -> Tables {
                Tables { reader: self.reader.clone().over(&[]), $($field: self.$field.clone()),* }
            }

            pub(super) fn with_tables(tables: Tables, source: &'a BitcodeModule<'a>, budget: &'a Budget) -> Self {
                Self {
                    reader: tables.reader.over(&source.stream.bytes[..source.bytes.end]),
                    source,
                    budget,
                    $($field: tables.$field,)*
                    globals: Globals::default(),
                    constants: PendingConstants::default(),
                    function: FunctionState::default(),
                    trace: None,
                    bytes: Vec::new(),
                    words: Vec::new(),
                }
            }

            pub(super) fn new(source: &'a BitcodeModule<'a>, budget: &'a Budget) -> Self {
                let reader = BlockReader::new(&source.stream.bytes[..source.bytes.end], source.bytes.start);
                let mut importer = Self { reader, ..Self::with_tables(Tables::new(), source, budget) };
                // Built later, it would merge nodes whose operands are still stand-ins.
                importer.module.ensure_interner();
                importer.left_out.extend(source.has_symbol_table.then_some(LeftOut::SymbolTable));
                importer
            }
        }
    };
}

tables! {
    owed: u64,
    module: Module,
    evidence: Evidence,
    left_out: Vec<LeftOut>,
    spaces: DefaultSpaces,
    types: Types,
    attributes: Attributes,
    values: Vec<Slot>,
    metadata: MetadataState,
    kinds: Kinds,
    bundle_tags: Vec<Word>,
    sync_scopes: Vec<Word>,
    lto: LtoParts,
}

impl Tables {
    fn new() -> Self {
        let (left_out, spaces, types, attributes, values, metadata, kinds, bundle_tags, sync_scopes, lto) =
            Default::default();
        let (reader, module, evidence) = (BlockReader::new(&[], 0), Module::new(Release::NEWEST), Evidence::new());
        Self {
            reader,
            owed: 0,
            module,
            evidence,
            left_out,
            spaces,
            types,
            attributes,
            values,
            metadata,
            kinds,
            bundle_tags,
            sync_scopes,
            lto,
        }
    }
}
