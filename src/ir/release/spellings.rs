//! The ways in which releases spell one and the same construct differently.

use super::{release_table, since, until};

release_table! {
    /// A spelling in LLVM's text, with the releases that print it.
    enum Spelling {
        NumberedLabels = since(9), "a number as the label of a block";
        DoubledBackslash = since(10), "two backslashes for one in a string";
        NumberedArguments = since(10), "`%0` for an argument without a name";
        NoDuplicates = until(12), "`noduplicates` for `nodeduplicate`";
        PoisonInMasks = since(17), "`poison` rather than `undef` for a gap in a shuffle's mask";
        Splats = since(20), "`splat (...)` for a vector of equal numbers";
        UnknownIntrinsics = since(21), "`; Unknown intrinsic` above a function that is none but for its name";
        MisdeclaredIntrinsics = since(21), "an intrinsic's own attributes, if its signature is wrong";
        TargetMemory = since(22), "`target_mem0:` and `target_mem1:` in `memory`";
        JointTargetMemory = since(23), "`target_mem:` for both of the target's locations in `memory`";
        FloatLiterals = since(23), "`f0x...`, `+inf` and `+qnan`";
        LabelsOnLineZero = since(23), "`line: 0` in a `DILabel`";
        AssemblyParts = since(23), "`module asm` once for many lines";
    }
}
