//! What LLVM's parser takes only in some releases, where that is no construct of the model.

use crate::ir::release::{release_table, since, until};

release_table! {
    /// A form of text, with the releases that read it as it stands.
    enum Accepted {
        StarsAsTypes = until(15), "a typed pointer";
        MemoryFlags = until(15), "`readnone` or its kin on a function";
        AggregateExpressions = until(14), "`extractvalue` or `insertvalue` as a constant";
        NamedAddressSpaces = since(16), "an address space given by name";
        EmptyPhis = since(16), "a `phi` without values";
        LocalGaps = since(18), "a gap in the numbers of a function's values";
        Splats = since(18), "`splat`";
        UndeclaredIntrinsics = since(18), "an intrinsic without a declaration";
        DebugIntrinsics = until(18), "a call of a debug intrinsic";
        GlobalGaps = since(19), "a gap in the numbers of globals";
        BlockComments = since(20), "a comment in `/* */`";
        EmptyArraysAsPoison = since(20), "`[]` for `poison`";
        OpaqueConstants = until(20), "a constant of an opaque struct";
        UntypedSubprograms = until(22), "a `!DISubprogram` without `type`";
        FloatsOutOfRange = until(22), "a number beyond the range of its type";
    }
}
