//! The order in which LLVM holds the operands of a node in memory, which is neither its text's nor its record's.

use crate::ir::nodes::{Kind, at};

macro_rules! operand_orders {
    ($($kind:ident: $($field:ident)*;)*) => {
        /// The positions of the fields that are metadata. `None` if those are all the node's references, in order.
        pub(super) fn operand_order(kind: Kind) -> Option<&'static [usize]> {
            match kind {
                Kind::Tuple | Kind::Generic => None,
                $(Kind::$kind => Some(&[$(at::$kind::$field),*]),)*
            }
        }
    };
}

operand_orders! {
    Location: scope inlined_at;
    Expression: ;
    GlobalVariableExpression: variable expression;
    Subrange: count lower_bound upper_bound stride;
    GenericSubrange: count lower_bound upper_bound stride;
    Enumerator: name;
    BasicType: file scope name size;
    FixedPointType: file scope name size;
    StringType: name size string_length string_length_expression string_location_expression;
    SubrangeType: file scope name size base_type lower_bound upper_bound stride bias;
    DerivedType: file scope name size offset base_type extra_data annotations;
    CompositeType: file scope name size offset base_type elements vtable_holder template_params identifier
        discriminator data_location associated allocated rank annotations specification bit_stride;
    SubroutineType: types;
    File: filename directory checksum source;
    CompileUnit: file producer flags split_debug_filename enums retained_types globals imports macros sysroot sdk;
    Subprogram: file scope name linkage_name ty unit declaration retained_nodes containing_type template_params
        thrown_types annotations target_func_name;
    LexicalBlock: file scope;
    LexicalBlockFile: file scope;
    Namespace: scope name;
    CommonBlock: scope declaration name file;
    SourceModule: file scope name config_macros include_path apinotes;
    TemplateTypeParameter: name ty;
    TemplateValueParameter: name ty value;
    GlobalVariable: scope name file ty linkage_name declaration template_params annotations;
    LocalVariable: scope name file ty annotations;
    Label: scope name file;
    ObjCProperty: name file getter setter ty;
    ImportedEntity: scope entity name file elements;
    Macro: name value;
    MacroFile: file nodes;
    AssignId: ;
}
