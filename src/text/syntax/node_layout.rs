//! Where LLVM's text of a debug-info node departs from the model's table.
//!
//! By default the fields are printed in the table's order, those that are zero or empty are left out, and the nodes
//! that they name are numbered in the same order.

use std::sync::LazyLock;

use crate::ir::dwarf::{MacroKind, Tag as DwarfTag};
use crate::ir::field::Sort;
use crate::ir::nodes::Kind;
use crate::ir::schema::Record;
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

#[derive(Default)]
struct Departures {
    rules: &'static [(Rule, &'static [&'static str])],
    /// Each run of fields is printed right after the first of the run.
    runs: &'static [&'static [&'static str]],
    /// These fields are numbered before the others.
    numbered_first: &'static [&'static str],
}

fn departures(kind: Kind) -> Departures {
    use Rule::{Always, Bound, Dependent, ExpressionBound, MayBeEmpty, Size};
    const BOUNDS: &[&str] = &["count", "lowerBound", "upperBound", "stride"];
    const BASE_TYPE: (Rule, &[&str]) = (Rule::Default(DwarfTag::BASE_TYPE.0), &["tag"]);
    const SIZE: (Rule, &[&str]) = (Size, &["size"]);
    let rules: &[(Rule, &[&str])] = match kind {
        Kind::Location => &[(Always, &["line", "scope"])],
        Kind::Generic => &[(Always, &["tag"])],
        Kind::Subrange => &[(Bound, BOUNDS)],
        Kind::GenericSubrange => &[(ExpressionBound, BOUNDS)],
        Kind::Enumerator => &[(Always, &["name"]), (Dependent, &["value"])],
        Kind::BasicType => &[BASE_TYPE, SIZE],
        Kind::FixedPointType => {
            &[BASE_TYPE, SIZE, (Always, &["kind"]), (Dependent, &["factor", "numerator", "denominator"])]
        }
        Kind::StringType => &[(Rule::Default(DwarfTag::STRING_TYPE.0), &["tag"]), SIZE],
        Kind::SubrangeType => &[(Always, &["baseType"]), SIZE],
        Kind::DerivedType => &[(Always, &["tag", "baseType"]), (Size, &["size", "offset"]), (Dependent, &["ptrAuth"])],
        Kind::CompositeType => {
            &[(Always, &["tag"]), (Size, &["size", "offset"]), (Bound, &["rank"]), (Dependent, &["enumKind"])]
        }
        Kind::SubroutineType => &[(Always, &["types"])],
        Kind::File => &[(Always, &["filename", "directory"]), (Dependent, &["checksum"]), (MayBeEmpty, &["source"])],
        Kind::CompileUnit => &[
            (Always, &["file", "isOptimized", "runtimeVersion", "emissionKind"]),
            (Dependent, &["language"]),
            (Rule::Default(1), &["splitDebugInlining"]),
        ],
        Kind::Subprogram => &[(Always, &["scope", "spFlags"]), (Dependent, &["virtualIndex"])],
        Kind::LexicalBlock | Kind::Namespace | Kind::SourceModule | Kind::LocalVariable => &[(Always, &["scope"])],
        Kind::LexicalBlockFile => &[(Always, &["scope", "discriminator"])],
        Kind::CommonBlock => &[(Always, &["scope", "declaration"])],
        Kind::TemplateTypeParameter => &[(Always, &["type"])],
        Kind::TemplateValueParameter => {
            &[(Rule::Default(DwarfTag::TEMPLATE_VALUE_PARAMETER.0), &["tag"]), (Always, &["value"])]
        }
        Kind::GlobalVariable => &[(Always, &["scope", "isLocal", "isDefinition"])],
        Kind::Label => &[(Always, &["scope", "line"])],
        Kind::ImportedEntity => &[(Always, &["tag", "scope"])],
        Kind::Macro => &[(Always, &["type"])],
        Kind::MacroFile => &[(Rule::Default(MacroKind::START_FILE.0), &["type"]), (Always, &["file"])],
        _ => &[],
    };
    let runs: &[&[&str]] = match kind {
        Kind::BasicType => {
            &[&["name", "scope", "file", "line"], &["align", "dataSize"], &["encoding", "num_extra_inhabitants"]]
        }
        Kind::FixedPointType => &[&["name", "scope", "file", "line"]],
        Kind::CompositeType => &[&["offset", "num_extra_inhabitants"]],
        Kind::Subprogram => &[&["scopeLine", "containingType", "virtualIndex", "thisAdjustment"]],
        _ => &[],
    };
    let numbered_first: &[&str] = match kind {
        Kind::BasicType | Kind::FixedPointType | Kind::SubrangeType => &["file", "scope"],
        Kind::LexicalBlock | Kind::LexicalBlockFile | Kind::SourceModule => &["file"],
        Kind::StringType => &["size"],
        Kind::DerivedType | Kind::CompositeType => &["file", "scope", "size", "offset"],
        Kind::Subprogram => &["file", "scope", "type", "unit", "declaration", "retainedNodes", "containingType"],
        _ => &[],
    };
    Departures { rules, runs, numbered_first }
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
        let (table, departures) = (kind.schema().fields, departures(kind));
        let position_of = |label: &&str| table.iter().position(|field| field.label == *label);
        let mut printed: Vec<usize> = (0..table.len()).collect();
        for run in departures.runs {
            let run: Vec<usize> = run.iter().filter_map(position_of).collect();
            printed.retain(|position| !run[1..].contains(position));
            printed = printed.iter().flat_map(|at| if *at == run[0] { run.clone() } else { vec![*at] }).collect();
        }
        let field = |position: usize| {
            let field = &table[position];
            let rule = departures.rules.iter().find(|rule| rule.1.contains(&field.label));
            let (lead, rule) = (format!(", {}: ", field.label), rule.map_or(Rule::Default(0), |rule| rule.0));
            FieldLayout { position, lead, sort: field.sort, rule }
        };
        let first: Vec<usize> = departures.numbered_first.iter().filter_map(position_of).collect();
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
