//! What each field of a debug-info node may name.

use super::Verifier;
use super::lookup::is_constant;
use crate::ir::Module;
use crate::ir::Node;
use crate::ir::nodes::{Kind, at};
use crate::ir::typing::{Checked, require};
use crate::ir::word::{Tag, Word};

/// A set of kinds of operand: a bit for each kind of node, and three more.
#[derive(Clone, Copy)]
pub(super) struct Class(u64, &'static str);

const ABSENT: u64 = 1 << 63;
const CONSTANT: u64 = 1 << 62;
const STRING: u64 = 1 << 61;

macro_rules! kinds {
    ($($kind:ident)|+) => { $(1 << Kind::$kind as u8)|+ };
}

const TYPES: u64 =
    kinds!(BasicType | FixedPointType | StringType | SubrangeType | DerivedType | CompositeType | SubroutineType);
const LOCAL_SCOPES: u64 = kinds!(Subprogram | LexicalBlock | LexicalBlockFile);
const COMPUTED: u64 = kinds!(LocalVariable | GlobalVariable | Expression);
const UNTAGGED: u64 = kinds!(Tuple | Location | Expression | GlobalVariableExpression | Macro | MacroFile | AssignId);

pub(super) const TYPE: Class = Class(ABSENT | TYPES, "a type");
pub(super) const LOCAL_SCOPE: Class = Class(LOCAL_SCOPES, "a subprogram or a lexical block");
pub(super) const LOCATION: Class = Class(ABSENT | kinds!(Location), "a location");
pub(super) const MEMBER_DATA: Class =
    Class(ABSENT | CONSTANT | STRING | kinds!(ObjCProperty | Tuple), "a constant, a string or a property");
const SCOPE: Class = Class(
    ABSENT | TYPES | LOCAL_SCOPES | kinds!(File | CompileUnit | Namespace | CommonBlock | SourceModule),
    "a scope",
);
const FILE: Class = Class(ABSENT | kinds!(File), "a file");
const TUPLE: Class = Class(ABSENT | kinds!(Tuple), "a tuple");
const NUMBER: Class = Class(ABSENT | CONSTANT, "a constant");
const AMOUNT: Class = Class(ABSENT | CONSTANT | COMPUTED, "a constant, a variable or an expression");
const BOUND: Class = Class(AMOUNT.0 | kinds!(DerivedType), "a constant, a variable, a member or an expression");
const RUNTIME_AMOUNT: Class = Class(ABSENT | COMPUTED, "a variable or an expression");
const ENTITY: Class = Class(!(UNTAGGED | CONSTANT | STRING), "a debug-info node with a tag");
const TEMPLATE_PARAMETER: Class = Class(kinds!(TemplateTypeParameter | TemplateValueParameter), "template parameters");
const RETAINED: Class =
    Class(TYPES | kinds!(LocalVariable | Label | ImportedEntity | GlobalVariableExpression), "local entities");
const MACRO: Class = Class(kinds!(Macro | MacroFile), "macros");

impl Class {
    const fn required(self) -> Self {
        Self(self.0 & !ABSENT, self.1)
    }
}

enum Shape {
    One(Class),
    /// Nothing, or a tuple of these.
    List(Class),
}

use Shape::{List, One};

macro_rules! shapes {
    ($($kind:ident { $($field:ident: $shape:expr),* $(,)? })*) => {
        fn shapes(kind: Kind) -> &'static [(usize, Shape)] {
            match kind {
                $(Kind::$kind => const { &[$((at::$kind::$field, $shape)),*] },)*
                _ => &[],
            }
        }
    };
}

shapes! {
    Location { scope: One(LOCAL_SCOPE), inlined_at: One(LOCATION) }
    GlobalVariableExpression {
        variable: One(Class(kinds!(GlobalVariable), "a global variable")),
        expression: One(Class(ABSENT | kinds!(Expression), "an expression")),
    }
    Subrange { count: One(AMOUNT), lower_bound: One(AMOUNT), upper_bound: One(AMOUNT), stride: One(AMOUNT) }
    GenericSubrange {
        count: One(RUNTIME_AMOUNT),
        lower_bound: One(RUNTIME_AMOUNT.required()),
        upper_bound: One(RUNTIME_AMOUNT),
        stride: One(RUNTIME_AMOUNT.required()),
    }
    BasicType { size: One(NUMBER), file: One(FILE), scope: One(SCOPE) }
    FixedPointType { size: One(NUMBER), file: One(FILE), scope: One(SCOPE) }
    SubrangeType {
        base_type: One(TYPE),
        size: One(NUMBER),
        lower_bound: One(BOUND),
        upper_bound: One(BOUND),
        stride: One(AMOUNT),
        bias: One(AMOUNT),
    }
    DerivedType { file: One(FILE), scope: One(SCOPE), base_type: One(TYPE), size: One(AMOUNT) }
    CompositeType {
        file: One(FILE),
        scope: One(SCOPE),
        base_type: One(TYPE),
        size: One(AMOUNT),
        elements: One(TUPLE),
        vtable_holder: One(TYPE),
        template_params: List(TEMPLATE_PARAMETER),
        discriminator: One(Class(ABSENT | kinds!(DerivedType), "a member")),
    }
    SubroutineType { types: List(Class(TYPE.0, "types")) }
    CompileUnit {
        file: One(FILE.required()),
        enums: List(Class(kinds!(CompositeType), "enumerations")),
        retained_types: List(Class(TYPES | kinds!(Subprogram), "types and subprograms")),
        globals: List(Class(kinds!(GlobalVariableExpression), "global variable expressions")),
        imports: List(Class(kinds!(ImportedEntity), "imported entities")),
        macros: List(MACRO),
    }
    Subprogram {
        scope: One(SCOPE),
        file: One(FILE),
        ty: One(Class(ABSENT | kinds!(SubroutineType), "a subroutine type")),
        containing_type: One(TYPE),
        unit: One(Class(ABSENT | kinds!(CompileUnit), "a compile unit")),
        template_params: List(TEMPLATE_PARAMETER),
        declaration: One(Class(ABSENT | kinds!(Subprogram), "a subprogram")),
        retained_nodes: List(RETAINED),
        thrown_types: List(Class(TYPES, "types")),
    }
    LexicalBlock { scope: One(LOCAL_SCOPE) }
    LexicalBlockFile { scope: One(LOCAL_SCOPE) }
    Namespace { scope: One(SCOPE) }
    CommonBlock { scope: One(SCOPE), declaration: One(Class(ABSENT | kinds!(GlobalVariable), "a global variable")) }
    TemplateTypeParameter { ty: One(TYPE) }
    TemplateValueParameter { ty: One(TYPE) }
    GlobalVariable {
        scope: One(SCOPE),
        file: One(FILE),
        ty: One(TYPE),
        declaration: One(Class(ABSENT | kinds!(DerivedType), "a member")),
    }
    LocalVariable {
        scope: One(LOCAL_SCOPE),
        file: One(FILE),
        ty: One(Class(TYPE.0 & !(kinds!(SubroutineType)), "a type other than a subroutine's")),
    }
    Label { scope: One(LOCAL_SCOPE), file: One(FILE) }
    ObjCProperty { file: One(FILE), ty: One(TYPE) }
    ImportedEntity { scope: One(SCOPE), entity: One(ENTITY) }
    MacroFile { file: One(FILE), nodes: List(MACRO) }
}

impl Verifier<'_> {
    #[inline]
    pub(super) fn is_in_class(&self, word: Word, class: Class) -> bool {
        is_in_class(self.module, word, class)
    }

    pub(super) fn check_class(&self, label: &str, word: Word, class: Class) -> Checked {
        require!(self.is_in_class(word, class), "`{label}:` must be {}", class.1);
        Ok(())
    }

    pub(super) fn check_fields(&self, node: Node<'_>) -> Checked {
        for (position, shape) in shapes(node.code()) {
            let (word, label) = (node.record.word(*position), node.code().schema().fields[*position].label);
            match *shape {
                One(class) => self.check_class(label, word, class)?,
                List(_) if word.is_null() => {}
                List(class) => {
                    let elements = self.tuple(word).ok_or_else(|| format!("`{label}:` must be a tuple"))?;
                    // Short lists cost less to check again than to remember.
                    if elements.len() < 16 || self.is_new(label, [word]) {
                        require!(
                            elements.iter().all(|&it| self.is_in_class(it, class)),
                            "`{label}:` can hold only {}",
                            class.1
                        );
                    }
                }
            }
        }
        Ok(())
    }
}

#[inline]
fn is_in_class(module: &Module, word: Word, class: Class) -> bool {
    let bit = match word.is(Tag::Node).then(|| Kind::of(module.record(word).kind)) {
        Some(kind) => 1 << kind as u8,
        None if is_constant(word) => CONSTANT,
        None if word.is(Tag::String) => STRING,
        None => ABSENT,
    };
    class.0 & bit != 0
}

/// Whether a field that holds one thing may hold this one.
#[cfg(feature = "retarget")]
pub(crate) fn suits_field(module: &Module, (kind, position): (Kind, usize), word: Word) -> bool {
    shapes(kind)
        .iter()
        .all(|shape| !matches!(*shape, (at, One(class)) if at == position && !is_in_class(module, word, class)))
}
