//! Where LLVM's text of a debug-info node departs from the model's table.
//!
//! By default the fields are printed in the table's order, those that are zero or empty are left out, and the nodes
//! that they name are numbered in the same order.

use std::sync::LazyLock;

use crate::ir::dwarf::{MacroKind, Tag as DwarfTag};
use crate::ir::field::Sort;
use crate::ir::nodes::{Kind, at};
use crate::ir::schema::{Record, Role};
use crate::ir::word::{Tag, Word};

/// When and how a field is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rule {
    /// Left out if it has this value.
    Default(u32),
    Always,
    /// A string that is printed when it is there, even if empty.
    MayBeEmpty,
    /// Metadata that shows as an unsigned number if it is an integer, and not at all if that is zero.
    Size,
    /// Metadata that shows as a signed number if it is an integer.
    Bound,
    /// Metadata that shows as a signed number if it is an expression of just that.
    ExpressionBound,
    /// It depends on the node's other fields.
    Dependent,
}

/// The positions of some fields of a kind of node.
macro_rules! fields {
    ($kind:ident: $($field:ident),+) => { &[$(at::$kind::$field),+] };
}

#[cfg(any(feature = "generator", feature = "parse"))]
pub(super) use fields;

/// The labels that the text splits `pointer_auth` into, each with its bits. One of a single bit is a `bool`.
pub(crate) const POINTER_AUTH: [(&str, u32); 5] = [
    ("ptrAuthKey", 15),
    ("ptrAuthIsAddressDiscriminated", 1 << 4),
    ("ptrAuthExtraDiscriminator", 0xffff << 5),
    ("ptrAuthIsaPointer", 1 << 21),
    ("ptrAuthAuthenticatesNullValues", 1 << 22),
];

/// The values of `enum_kind` that have names.
pub(crate) const ENUM_KINDS: [&str; 2] = ["DW_APPLE_ENUM_KIND_Closed", "DW_APPLE_ENUM_KIND_Open"];

/// The fields whose rule is not the one that their role gives.
fn rules(kind: Kind) -> &'static [(Rule, &'static [usize])] {
    use Rule::{Always, Bound, Default, Dependent, ExpressionBound};
    macro_rules! table {
        ($($kind:ident { $($rule:expr => $($field:ident),+);* })*) => {
            match kind {
                $(Kind::$kind => {
                    const RULES: &[(Rule, &[usize])] = &[$(($rule, fields!($kind: $($field),+))),*];
                    RULES
                })*
            }
        };
    }
    table! {
        Tuple {}
        Location { Always => line, scope }
        Expression {}
        GlobalVariableExpression {}
        Generic { Always => tag }
        Subrange { Bound => count, lower_bound, upper_bound, stride }
        GenericSubrange { ExpressionBound => count, lower_bound, upper_bound, stride }
        Enumerator { Always => name; Dependent => value }
        BasicType { Default(DwarfTag::BASE_TYPE.0) => tag }
        FixedPointType {
            Default(DwarfTag::BASE_TYPE.0) => tag; Always => kind; Dependent => factor, numerator, denominator
        }
        StringType { Default(DwarfTag::STRING_TYPE.0) => tag }
        SubrangeType { Always => base_type }
        DerivedType { Always => tag, base_type; Dependent => pointer_auth }
        CompositeType { Always => tag; Bound => rank; Dependent => enum_kind }
        SubroutineType { Always => types }
        File { Always => filename, directory; Dependent => checksum }
        CompileUnit {
            Always => file, is_optimized, runtime_version, emission_kind;
            Dependent => language;
            Default(1) => split_debug_inlining
        }
        Subprogram { Always => scope, subprogram_flags; Dependent => virtual_index }
        LexicalBlock { Always => scope }
        LexicalBlockFile { Always => scope, discriminator }
        Namespace { Always => scope }
        CommonBlock { Always => scope, declaration }
        SourceModule { Always => scope }
        TemplateTypeParameter { Always => ty }
        TemplateValueParameter { Default(DwarfTag::TEMPLATE_VALUE_PARAMETER.0) => tag; Always => value }
        GlobalVariable { Always => scope, is_local, is_definition }
        LocalVariable { Always => scope }
        Label { Always => scope, line }
        ObjCProperty {}
        ImportedEntity { Always => tag, scope }
        Macro { Always => kind }
        MacroFile { Default(MacroKind::START_FILE.0) => kind; Always => file }
        AssignId {}
    }
}

fn rule_of_role(role: Role) -> Rule {
    match role {
        Role::Size => Rule::Size,
        Role::MayBeEmpty => Rule::MayBeEmpty,
        _ => Rule::Default(0),
    }
}

/// Each run of fields is printed right after the first of the run.
fn runs(kind: Kind) -> &'static [&'static [usize]] {
    match kind {
        Kind::BasicType => &[
            fields!(BasicType: name, scope, file, line),
            fields!(BasicType: align, data_size),
            fields!(BasicType: encoding, num_extra_inhabitants),
        ],
        Kind::FixedPointType => &[fields!(FixedPointType: name, scope, file, line)],
        Kind::CompositeType => &[fields!(CompositeType: offset, num_extra_inhabitants)],
        Kind::Subprogram => &[fields!(Subprogram: scope_line, containing_type, virtual_index, this_adjustment)],
        _ => &[],
    }
}

/// The fields that are numbered before the others.
fn numbered_first(kind: Kind) -> &'static [usize] {
    match kind {
        Kind::BasicType => fields!(BasicType: file, scope),
        Kind::FixedPointType => fields!(FixedPointType: file, scope),
        Kind::SubrangeType => fields!(SubrangeType: file, scope),
        Kind::LexicalBlock => fields!(LexicalBlock: file),
        Kind::LexicalBlockFile => fields!(LexicalBlockFile: file),
        Kind::SourceModule => fields!(SourceModule: file),
        Kind::StringType => fields!(StringType: size),
        Kind::DerivedType => fields!(DerivedType: file, scope, size, offset),
        Kind::CompositeType => fields!(CompositeType: file, scope, size, offset),
        Kind::Subprogram => fields!(Subprogram: file, scope, ty, unit, declaration, retained_nodes, containing_type),
        _ => &[],
    }
}

pub(crate) struct FieldLayout {
    pub(crate) position: usize,
    /// `, label: `
    pub(crate) lead: String,
    pub(crate) sort: Sort,
    pub(crate) rule: Rule,
}

pub(crate) struct Layout {
    /// In the order of the text.
    pub(crate) fields: Vec<FieldLayout>,
    /// The positions of the fields that can name a node or constant, in the order of LLVM's operands.
    operands: Vec<usize>,
}

impl Layout {
    fn new(kind: Kind) -> Self {
        let table = kind.schema().fields;
        let mut printed: Vec<usize> = (0..table.len()).collect();
        for run in runs(kind) {
            printed.retain(|position| !run[1..].contains(position));
            printed = printed.iter().flat_map(|at| if *at == run[0] { run.to_vec() } else { vec![*at] }).collect();
        }
        let field = |position: usize| {
            let field = &table[position];
            let stated = rules(kind).iter().find(|rule| rule.1.contains(&position));
            let rule = stated.map_or(rule_of_role(field.role), |rule| rule.0);
            FieldLayout { position, lead: format!(", {}: ", field.label), sort: field.sort, rule }
        };
        let first = numbered_first(kind);
        let others =
            (0..table.len()).filter(|at| !first.contains(at) && table[*at].sort.tags() & Tag::Constant.bit() != 0);
        Self {
            fields: printed.into_iter().map(field).collect(),
            operands: first.iter().copied().chain(others).collect(),
        }
    }

    #[inline]
    pub(crate) fn of(kind: u8) -> &'static Self {
        static LAYOUTS: LazyLock<Vec<Layout>> = LazyLock::new(|| Kind::ALL.iter().copied().map(Layout::new).collect());
        &LAYOUTS[usize::from(kind)]
    }
}

pub(crate) fn rule_of(kind: Kind, position: usize) -> Rule {
    let field = Layout::of(kind as u8).fields.iter().find(|field| field.position == position);
    field.map_or(Rule::Always, |field| field.rule)
}

/// Puts the nodes and constants that a node names on a stack, so that they come off in LLVM's order.
pub(crate) fn push_operands(node: Record<'_>, stack: &mut Vec<Word>) {
    let layout = Layout::of(node.kind);
    let tail = node.words.get(layout.fields.len()..).unwrap_or_default();
    let operands = layout.operands.iter().map(|&position| node.word(position)).chain(tail.iter().copied());
    stack.extend(operands.rev().filter(|word| word.is_record()));
}
