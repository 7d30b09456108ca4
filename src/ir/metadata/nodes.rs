//! Metadata nodes: tuples, and the kinds of debug info.
//!
//! The size and offset of a type are metadata in every release: an `i64` constant where LLVM before 21 has a number,
//! and none where that number is zero.

use crate::ir::dwarf::*;
use crate::ir::schema::{Record, Role, records};
use crate::ir::table::Storage;
use crate::ir::value::Metadata;
use crate::ir::word::{ConstId, NodeId};

/// Hands the table of nodes to a macro that takes the rows of `records!`.
///
/// Fields that are often absent come last, where they take no room.
macro_rules! node_table {
    ($consumer:ident) => {
        $consumer! {
            /// A metadata node, to match on.
            enum NodeKind {}

            /// `!{...}`
            Tuple = "" {} [operands: Option<Metadata>]
            /// A source location as a node: what another is inlined at, or where a loop starts.
            Location = "DILocation" {
                line: u32 = "line" @ 1,
                column: u32 = "column" @ 2,
                scope: Option<Metadata> = "scope" @ 3 as Scope,
                inlined_at: Option<Metadata> = "inlinedAt" @ 4,
                is_implicit_code: bool = "isImplicitCode" @ 5 where since(8),
                atom_group: u64 = "atomGroup" @ 6 where since(21),
                atom_rank: u32 = "atomRank" @ 7 where since(21),
            }
            /// A DWARF expression: operations, each followed by its arguments.
            Expression = "DIExpression" {} [elements: u64]
            /// A global variable, with where it is found.
            GlobalVariableExpression = "DIGlobalVariableExpression" {
                variable: Option<Metadata> = "var" @ 1,
                expression: Option<Metadata> = "expr" @ 2,
            }
            /// A debug-info node of a tag that has no kind of its own.
            Generic = "GenericDINode" {
                tag: Tag = "tag" @ 1,
                header: Option<&'a [u8]> = "header",
            } [operands: Option<Metadata>]
            /// One dimension of an array.
            Subrange = "DISubrange" {
                count: Option<Metadata> = "count" @ 1,
                lower_bound: Option<Metadata> = "lowerBound" @ 2,
                upper_bound: Option<Metadata> = "upperBound" @ 3 where since(11),
                stride: Option<Metadata> = "stride" @ 4 where since(11),
            }
            /// The dimensions of an array whose rank is not known.
            GenericSubrange = "DIGenericSubrange" where since(12) {
                count: Option<Metadata> = "count" @ 1,
                lower_bound: Option<Metadata> = "lowerBound" @ 2,
                upper_bound: Option<Metadata> = "upperBound" @ 3,
                stride: Option<Metadata> = "stride" @ 4,
            }
            /// One name of an enumeration. Its value is an integer constant of any width.
            Enumerator = "DIEnumerator" {
                name: Option<&'a [u8]> = "name" @ 2,
                value: ConstId = "value",
                is_unsigned: bool = "isUnsigned",
            }
            /// A type such as `int`.
            BasicType = "DIBasicType" {
                tag: Tag = "tag" @ 1,
                name: Option<&'a [u8]> = "name" @ 2,
                size: Option<Metadata> = "size" @ 3 as Size,
                align: u32 = "align" @ 4,
                encoding: Encoding = "encoding" @ 5,
                flags: DebugFlags = "flags" @ 6 where since(8),
                num_extra_inhabitants: u32 = "num_extra_inhabitants" @ 7 where since(20),
                data_size: u32 = "dataSize" @ 8 where since(22),
                file: Option<Metadata> = "file" @ 9 as File where since(23),
                line: u32 = "line" @ 10 where since(23),
                scope: Option<Metadata> = "scope" @ 11 as Scope where since(23),
            }
            /// A fixed-point type. The numerator and denominator are integer constants.
            FixedPointType = "DIFixedPointType" where since(21) {
                tag: Tag = "tag" @ 1,
                name: Option<&'a [u8]> = "name" @ 2,
                size: Option<Metadata> = "size" @ 3 as Size,
                align: u32 = "align" @ 4,
                encoding: Encoding = "encoding" @ 5,
                flags: DebugFlags = "flags" @ 6,
                kind: FixedPointKind = "kind" @ 7,
                factor: i64 = "factor",
                numerator: Option<ConstId> = "numerator",
                denominator: Option<ConstId> = "denominator",
                file: Option<Metadata> = "file" as File where since(23),
                line: u32 = "line" where since(23),
                scope: Option<Metadata> = "scope" as Scope where since(23),
            }
            /// A Fortran character type.
            StringType = "DIStringType" where since(12) {
                tag: Tag = "tag" @ 1,
                name: Option<&'a [u8]> = "name" @ 2,
                string_length: Option<Metadata> = "stringLength" @ 3,
                string_length_expression: Option<Metadata> = "stringLengthExpression" @ 4,
                string_location_expression: Option<Metadata> = "stringLocationExpression" @ 5 where since(14),
                size: Option<Metadata> = "size" @ 6 as Size,
                align: u32 = "align" @ 7,
                encoding: Encoding = "encoding" @ 8,
            }
            /// A type that is a range of another.
            SubrangeType = "DISubrangeType" where since(21) {
                name: Option<&'a [u8]> = "name" @ 1,
                scope: Option<Metadata> = "scope" @ 4 as Scope,
                file: Option<Metadata> = "file" @ 2 as File,
                line: u32 = "line" @ 3,
                size: Option<Metadata> = "size" @ 5 as Size,
                align: u32 = "align" @ 6,
                flags: DebugFlags = "flags" @ 7,
                base_type: Option<Metadata> = "baseType" @ 8,
                lower_bound: Option<Metadata> = "lowerBound" @ 9,
                upper_bound: Option<Metadata> = "upperBound" @ 10,
                stride: Option<Metadata> = "stride" @ 11,
                bias: Option<Metadata> = "bias" @ 12,
            }
            /// A pointer, member, typedef or other type made from one base type.
            DerivedType = "DIDerivedType" {
                tag: Tag = "tag" @ 1,
                name: Option<&'a [u8]> = "name" @ 2,
                scope: Option<Metadata> = "scope" @ 5 as Scope,
                file: Option<Metadata> = "file" @ 3 as File,
                line: u32 = "line" @ 4,
                base_type: Option<Metadata> = "baseType" @ 6,
                size: Option<Metadata> = "size" @ 7 as Size,
                align: u32 = "align" @ 8,
                offset: Option<Metadata> = "offset" @ 9 as Size,
                flags: DebugFlags = "flags" @ 10,
                extra_data: Option<Metadata> = "extraData" @ 11,
                dwarf_address_space: Option<u32> = "dwarfAddressSpace" @ 12,
                annotations: Option<Metadata> = "annotations" @ 13 where since(14),
                pointer_auth: u32 = "ptrAuth" @ 14 where since(19),
            }
            /// A struct, class, union, array or enumeration.
            CompositeType = "DICompositeType" {
                tag: Tag = "tag" @ 1,
                name: Option<&'a [u8]> = "name" @ 2,
                scope: Option<Metadata> = "scope" @ 5 as Scope,
                file: Option<Metadata> = "file" @ 3 as File,
                line: u32 = "line" @ 4,
                base_type: Option<Metadata> = "baseType" @ 6,
                size: Option<Metadata> = "size" @ 7 as Size,
                align: u32 = "align" @ 8,
                offset: Option<Metadata> = "offset" @ 9 as Size,
                flags: DebugFlags = "flags" @ 10,
                elements: Option<Metadata> = "elements" @ 11,
                runtime_lang: Language = "runtimeLang" @ 12,
                vtable_holder: Option<Metadata> = "vtableHolder" @ 13,
                template_params: Option<Metadata> = "templateParams" @ 14,
                identifier: Option<&'a [u8]> = "identifier" @ 15,
                discriminator: Option<Metadata> = "discriminator" @ 16,
                data_location: Option<Metadata> = "dataLocation" @ 17 where since(11),
                associated: Option<Metadata> = "associated" @ 18 where since(12),
                allocated: Option<Metadata> = "allocated" @ 19 where since(12),
                rank: Option<Metadata> = "rank" @ 20 where since(12),
                annotations: Option<Metadata> = "annotations" @ 21 where since(14),
                num_extra_inhabitants: u32 = "num_extra_inhabitants" @ 22 where since(20),
                specification: Option<Metadata> = "specification" @ 23 where since(20),
                enum_kind: Option<u32> = "enumKind" @ 24 where since(21),
                bit_stride: Option<Metadata> = "bitStride" @ 25 where since(21),
            }
            /// The type of a function.
            SubroutineType = "DISubroutineType" {
                flags: DebugFlags = "flags" @ 1,
                convention: Convention = "cc" @ 3,
                types: Option<Metadata> = "types" @ 2,
            }
            /// A source file.
            File = "DIFile" {
                filename: Option<&'a [u8]> = "filename" @ 1,
                directory: Option<&'a [u8]> = "directory" @ 2,
                checksum_kind: ChecksumKind = "checksumkind" @ 3,
                checksum: Option<&'a [u8]> = "checksum" @ 4,
                source: Option<&'a [u8]> = "source" @ 5 as MayBeEmpty,
            }
            /// A translation unit. It has a `language`, or a `source_language_name` and version.
            CompileUnit = "DICompileUnit" {
                language: Language = "language",
                source_language_name: LanguageName = "sourceLanguageName" where since(22),
                source_language_version: u32 = "sourceLanguageVersion" @ 22 where since(22),
                file: Option<Metadata> = "file" @ 2 as File,
                producer: Option<&'a [u8]> = "producer" @ 3,
                is_optimized: bool = "isOptimized" @ 4,
                flags: Option<&'a [u8]> = "flags" @ 5,
                runtime_version: u32 = "runtimeVersion" @ 6,
                split_debug_filename: Option<&'a [u8]> = "splitDebugFilename" @ 7,
                emission_kind: EmissionKind = "emissionKind" @ 8,
                enums: Option<Metadata> = "enums" @ 9,
                retained_types: Option<Metadata> = "retainedTypes" @ 10,
                globals: Option<Metadata> = "globals" @ 12,
                imports: Option<Metadata> = "imports" @ 13,
                macros: Option<Metadata> = "macros" @ 15,
                dwo_id: u64 = "dwoId" @ 14,
                split_debug_inlining: bool = "splitDebugInlining" @ 16,
                debug_info_for_profiling: bool = "debugInfoForProfiling" @ 17,
                name_table_kind: NameTableKind = "nameTableKind" @ 18,
                ranges_base_address: bool = "rangesBaseAddress" @ 19 where since(11),
                sysroot: Option<&'a [u8]> = "sysroot" @ 20 where since(11),
                sdk: Option<&'a [u8]> = "sdk" @ 21 where since(11),
                dialect: LanguageDialect = "dialect" @ 23 where since(23),
            }
            /// A function, declared or defined.
            Subprogram = "DISubprogram" {
                name: Option<&'a [u8]> = "name" @ 2,
                linkage_name: Option<&'a [u8]> = "linkageName" @ 3,
                scope: Option<Metadata> = "scope" @ 1 as Scope,
                file: Option<Metadata> = "file" @ 4 as File,
                line: u32 = "line" @ 5,
                ty: Option<Metadata> = "type" @ 6,
                scope_line: u32 = "scopeLine" @ 7,
                flags: DebugFlags = "flags" @ 11,
                subprogram_flags: SubprogramFlags = "spFlags" @ 9,
                unit: Option<Metadata> = "unit" @ 12,
                template_params: Option<Metadata> = "templateParams" @ 13,
                declaration: Option<Metadata> = "declaration" @ 14,
                retained_nodes: Option<Metadata> = "retainedNodes" @ 15,
                containing_type: Option<Metadata> = "containingType" @ 8,
                virtual_index: u32 = "virtualIndex" @ 10,
                this_adjustment: i64 = "thisAdjustment" @ 16,
                thrown_types: Option<Metadata> = "thrownTypes" @ 17,
                annotations: Option<Metadata> = "annotations" @ 18 where since(14),
                target_func_name: Option<&'a [u8]> = "targetFuncName" @ 19 where since(15),
                key_instructions: bool = "keyInstructions" @ 20 where since(21),
            }
            /// A block of source code.
            LexicalBlock = "DILexicalBlock" {
                scope: Option<Metadata> = "scope" @ 1 as Scope,
                file: Option<Metadata> = "file" @ 2 as File,
                line: u32 = "line" @ 3,
                column: u32 = "column" @ 4,
            }
            /// A part of a block that is in another file, or has a discriminator.
            LexicalBlockFile = "DILexicalBlockFile" {
                scope: Option<Metadata> = "scope" @ 1 as Scope,
                file: Option<Metadata> = "file" @ 2 as File,
                discriminator: u32 = "discriminator" @ 3,
            }
            /// A namespace.
            Namespace = "DINamespace" {
                name: Option<&'a [u8]> = "name" @ 2,
                scope: Option<Metadata> = "scope" @ 1 as Scope,
                export_symbols: bool = "exportSymbols",
            }
            /// A Fortran common block.
            CommonBlock = "DICommonBlock" where since(9) {
                scope: Option<Metadata> = "scope" @ 1 as Scope,
                declaration: Option<Metadata> = "declaration" @ 2,
                name: Option<&'a [u8]> = "name" @ 3,
                file: Option<Metadata> = "file" @ 4 as File,
                line: u32 = "line" @ 5,
            }
            /// A module of the source language.
            SourceModule = "DIModule" {
                scope: Option<Metadata> = "scope" @ 2 as Scope,
                name: Option<&'a [u8]> = "name" @ 3,
                config_macros: Option<&'a [u8]> = "configMacros" @ 4,
                include_path: Option<&'a [u8]> = "includePath" @ 5,
                /// Up to LLVM 10 it is the system root, which later releases read as this.
                apinotes: Option<&'a [u8]> = "apinotes" @ 6,
                file: Option<Metadata> = "file" @ 1 as File where since(11),
                line: u32 = "line" @ 7 where since(11),
                is_decl: bool = "isDecl" @ 8 where since(12),
            }
            /// A type argument of a template.
            TemplateTypeParameter = "DITemplateTypeParameter" {
                name: Option<&'a [u8]> = "name" @ 1,
                ty: Option<Metadata> = "type" @ 2,
                defaulted: bool = "defaulted" @ 3 where since(11),
            }
            /// A value argument of a template.
            TemplateValueParameter = "DITemplateValueParameter" {
                tag: Tag = "tag" @ 1,
                name: Option<&'a [u8]> = "name" @ 2,
                ty: Option<Metadata> = "type" @ 3,
                defaulted: bool = "defaulted" @ 4 where since(11),
                value: Option<Metadata> = "value" @ 5,
            }
            /// A global variable of the source.
            GlobalVariable = "DIGlobalVariable" {
                name: Option<&'a [u8]> = "name" @ 2,
                linkage_name: Option<&'a [u8]> = "linkageName" @ 3,
                scope: Option<Metadata> = "scope" @ 1 as Scope,
                file: Option<Metadata> = "file" @ 4 as File,
                line: u32 = "line" @ 5,
                ty: Option<Metadata> = "type" @ 6,
                is_local: bool = "isLocal" @ 7,
                is_definition: bool = "isDefinition" @ 8,
                declaration: Option<Metadata> = "declaration" @ 9,
                template_params: Option<Metadata> = "templateParams" @ 10 where since(8),
                align: u32 = "align" @ 11,
                annotations: Option<Metadata> = "annotations" @ 12 where since(14),
            }
            /// A local variable or, where `arg` counts from one, a parameter.
            LocalVariable = "DILocalVariable" {
                name: Option<&'a [u8]> = "name" @ 2,
                arg: u32 = "arg" @ 6,
                scope: Option<Metadata> = "scope" @ 1 as Scope,
                file: Option<Metadata> = "file" @ 3 as File,
                line: u32 = "line" @ 4,
                ty: Option<Metadata> = "type" @ 5,
                flags: DebugFlags = "flags" @ 7,
                align: u32 = "align" @ 8,
                annotations: Option<Metadata> = "annotations" @ 9 where since(14),
            }
            /// A label in the source.
            Label = "DILabel" {
                scope: Option<Metadata> = "scope" @ 1 as Scope,
                name: Option<&'a [u8]> = "name" @ 2,
                file: Option<Metadata> = "file" @ 3 as File,
                line: u32 = "line" @ 4,
                column: u32 = "column" @ 5 where since(21),
                is_artificial: bool = "isArtificial" where since(21),
                coro_suspend_idx: Option<u32> = "coroSuspendIdx" @ 6 where since(21),
            }
            /// An Objective-C property.
            ObjCProperty = "DIObjCProperty" {
                name: Option<&'a [u8]> = "name" @ 1,
                file: Option<Metadata> = "file" @ 2 as File,
                line: u32 = "line" @ 3,
                setter: Option<&'a [u8]> = "setter" @ 4,
                getter: Option<&'a [u8]> = "getter" @ 5,
                attributes: u32 = "attributes" @ 6,
                ty: Option<Metadata> = "type" @ 7,
            }
            /// A `using` or `import`.
            ImportedEntity = "DIImportedEntity" {
                tag: Tag = "tag" @ 1,
                name: Option<&'a [u8]> = "name" @ 5,
                scope: Option<Metadata> = "scope" @ 2 as Scope,
                entity: Option<Metadata> = "entity" @ 3,
                file: Option<Metadata> = "file" @ 6 as File,
                line: u32 = "line" @ 4,
                elements: Option<Metadata> = "elements" @ 7 where since(14),
            }
            /// A macro's definition, or its end.
            Macro = "DIMacro" {
                kind: MacroKind = "type" @ 1,
                line: u32 = "line" @ 2,
                name: Option<&'a [u8]> = "name" @ 3,
                value: Option<&'a [u8]> = "value" @ 4,
            }
            /// The macros of an included file.
            MacroFile = "DIMacroFile" {
                kind: MacroKind = "type" @ 1,
                line: u32 = "line" @ 2,
                file: Option<Metadata> = "file" @ 3 as File,
                nodes: Option<Metadata> = "nodes" @ 4,
            }
            /// What links a store to its `#dbg_assign` records. It has only an identity.
            AssignId = "DIAssignID" where since(16) {}
        }
    };
}

pub(crate) use node_table;

node_table!(records);

/// A view of a metadata node.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(crate) id: NodeId,
    pub(crate) record: Record<'a>,
}

impl<'a> Node<'a> {
    /// The node's id. For a node that was replaced, this is the replacement's.
    #[inline]
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// The kind of node, with its fields.
    #[inline]
    pub fn kind(&self) -> NodeKind<'a> {
        NodeKind::of(self.record)
    }

    #[inline]
    pub(crate) fn code(&self) -> Kind {
        Kind::of(self.record.kind)
    }

    /// The kind's name in LLVM's text, such as `DISubprogram`. A tuple has none.
    pub fn kind_name(&self) -> &'static str {
        self.code().schema().label
    }

    /// Whether the node has an identity apart from its operands.
    #[inline]
    pub fn is_distinct(&self) -> bool {
        self.record.storage == Storage::Distinct
    }

    /// Whether the node stands in for one that is not yet made.
    #[inline]
    pub fn is_temporary(&self) -> bool {
        self.record.storage == Storage::Temporary
    }

    /// The operands, if this is a tuple.
    #[inline]
    pub fn as_tuple(&self) -> Option<crate::ir::List<'a, Option<Metadata>>> {
        (self.code() == Kind::Tuple).then(|| Tuple(self.record).operands())
    }

    /// The nodes, strings and constants that this node names, whatever its kind.
    pub fn references(&self) -> impl Iterator<Item = Metadata> + use<'a> {
        self.record.words.iter().filter_map(|&word| Metadata::from_word(word))
    }

    /// The `file:` of a scope, type or variable. A file is its own.
    pub fn file(&self) -> Option<NodeId> {
        if self.code() == Kind::File { Some(self.id) } else { self.node_field(Role::File) }
    }

    /// The `scope:` of any kind that has one.
    pub fn scope(&self) -> Option<NodeId> {
        self.node_field(Role::Scope)
    }

    fn node_field(&self, role: Role) -> Option<NodeId> {
        let position = self.code().schema().position_of(role)?;
        Metadata::from_word(self.record.word(position))?.as_node()
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(f)
    }
}
