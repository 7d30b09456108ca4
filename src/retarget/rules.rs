//! The rules of lowering, by the names that reports and `docs/retargeting.md` give them.

use super::Effect;

macro_rules! rules {
    ($($rule:ident = $name:literal, $effect:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(super) enum Lowering {
            $($rule),*
        }

        impl Lowering {
            #[cfg(test)]
            pub(super) const ALL: &[Self] = &[$(Self::$rule),*];

            pub(super) fn name(self) -> &'static str {
                match self { $(Self::$rule => $name),* }
            }

            pub(super) fn effect(self) -> Effect {
                match self { $(Self::$rule => Effect::$effect),* }
            }
        }
    };
}

rules! {
    TypedPointers = "typed-pointers", Exact;
    DebugRecord = "debug-record", Exact;
    Instruction = "instruction", Exact;
    Atomic = "atomic", Exact;
    Constant = "constant", Exact;
    IntrinsicForm = "intrinsic-form", Exact;
    IntrinsicExpansion = "intrinsic-expansion", Exact;
    LibraryCall = "library-call", Exact;
    AttributeForm = "attribute-form", Exact;
    DebugForm = "debug-form", Exact;
    ModuleFlag = "module-flag", Exact;
    DataLayout = "data-layout", Exact;
    Padding = "padding", Exact;
    KernelAnnotation = "kernel-annotation", Exact;

    Flag = "flag", Hint;
    Poison = "poison", Hint;
    Provenance = "provenance", Hint;
    Access = "access", Hint;
    Attribute = "attribute", Hint;
    Attachment = "attachment", Hint;
    IntrinsicHint = "intrinsic-hint", Hint;

    DebugField = "debug-field", DebugDetail;
    DebugNode = "debug-node", DebugDetail;
    VariableLocation = "variable-location", DebugDetail;
    Assignment = "assignment", DebugDetail;
    DwarfVersion = "dwarf-version", DebugDetail;

    Instrumentation = "instrumentation", Setting;
    Placement = "placement", Setting;
    Processor = "processor", Setting;
}
