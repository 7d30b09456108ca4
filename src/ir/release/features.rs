//! The constructs that only some releases have, by name. One that is a row of another table takes its releases there.

use super::{between, release_table, since, until};
use crate::ir::{constants, globals, instructions, nodes, types};

/// The releases of a kind of record, or of one of its fields.
macro_rules! row {
    ($family:ident::$kind:ident) => {
        $family::SCHEMAS[$family::Kind::$kind as usize].releases
    };
    ($family:ident::$kind:ident.$field:ident) => {
        $family::SCHEMAS[$family::Kind::$kind as usize].fields[$family::at::$kind::$field].releases
    };
}

release_table! {
    /// A construct, or a way of writing one in bitcode. It runs from the first release that reads it to the last that
    /// writes it: later ones upgrade it as they read.
    enum Feature {
        TypedPointers = row!(types::TypedPointer), "a typed pointer";
        TypedPointersKept = until(15), "typed pointers that the reader leaves typed";
        MmxType = row!(types::X86Mmx), "the type `x86_mmx`";
        OpaquePointers = row!(types::Pointer), "an opaque pointer";
        BFloatType = row!(types::BFloat), "the type `bfloat`";
        AmxType = row!(types::X86Amx), "the type `x86_amx`";
        ScalableVectors = row!(types::Vector.is_scalable), "a scalable vector";
        OpaquePointersOnRequest = between(14, 14), "opaque pointers under the flag `-opaque-pointers`";
        MixedPointers = between(13, 13), "opaque pointers beside typed ones, which globals and `alloca` always give";
        TargetTypes = row!(types::Target), "a target extension type";
        ByteTypes = row!(types::Byte), "a byte type";
        VectorsAlignAsArrays = until(13), "a vector aligned to the size of an array of its elements";
        PackedVectorSteps = since(18), "an index into a vector that steps by its element's size without padding";
        TokenLikeHandles = between(22, 22), "a DirectX handle that must stay in sight, as a token must";
        StructsCompletedByLinking = until(20), "an opaque struct that is linked to a namesake with a body";

        LargeAlignments = since(14), "an alignment above 2^29";
        FunctionAddressSpace = since(8), "a function outside address space 0";
        Partitions = row!(globals::Variable.partition), "a partition";
        ConstructorsWithoutData = until(8), "a list of constructors or destructors with two fields";
        GlobalSanitizer = row!(globals::Variable.sanitizers), "a sanitizer setting on a global variable";
        GlobalCodeModel = row!(globals::Variable.code_model), "a code model on a global variable";
        PreferredAlignment = row!(globals::Function.preferred_align), "`prefalign`";
        AsmProperties = since(23), "a target CPU or features on module assembly";
        GuidList = since(23), "the index of GUIDs";

        TypedByVal = since(9), "`byval` with a type";
        TypedStructReturn = since(12), "`sret` with a type";
        TypedInAlloca = since(13), "`inalloca` with a type";
        UntypedByVal = until(11), "`byval` without a type";
        UntypedStructReturn = until(11), "`sret` without a type";
        UntypedInAlloca = until(12), "`inalloca` without a type";
        UnwindTableKind = since(15), "`uwtable` with a kind";
        DeadOnReturnSize = since(23), "`dead_on_return` with a size";

        UnwindingAsm = row!(constants::InlineAsm.can_unwind), "inline assembly that can unwind";
        AsmTypeFromPointer = until(13), "inline assembly whose type is its pointer's";
        InrangeIndex = row!(constants::GetElementPtr.in_range_index),
            "`inrange` on an index of a constant `getelementptr`";
        GepFlags = row!(constants::GetElementPtr.in_range_start),
            "`nuw`, `nusw` or `inrange` with offsets on `getelementptr`";
        PtrAuth = row!(constants::PointerAuth), "a `ptrauth` constant";
        PtrAuthDeactivation = row!(constants::PointerAuth.deactivation_symbol),
            "a deactivation symbol on a `ptrauth` constant";
        SplatScalars = since(19), "a vector constant written as one scalar";
        ZeroExtendedWords = until(21), "a wide integer written as one word, and extended with zeros";

        ImpliedAlignment = until(10), "an `alloca`, `load` or `store` without an alignment";
        AtomicAlignment = row!(instructions::AtomicRmw.align), "`align` on `atomicrmw` or `cmpxchg`";
        RmwTypeFromPointer = until(12), "an `atomicrmw` whose type is its pointer's";
        AllocaAddressSpace = since(15), "`alloca` outside the data layout's address space";
        BlockAddressUsers = since(15), "the index of functions that take a block's address";
        ElementwiseAtomics = row!(instructions::AtomicRmw.is_elementwise), "`atomicrmw elementwise`";
        AtomicVectorAccess = since(22), "an atomic load or store of a vector";
        AtomicRmwOnVectors = since(23), "`atomicrmw` on a vector of integers or pointers";
        MetadataInBundles = since(20), "metadata in an operand bundle";

        ImplicitCode = row!(nodes::Location.is_implicit_code), "implicit code in a debug location";
        EarlyRecords = until(7), "a record in a form that no later release writes";
        SubprogramFlags = since(8), "`spFlags:`";
        NameTableKinds = since(8), "`nameTableKind:`";
        VariableTemplates = row!(nodes::GlobalVariable.template_params), "template parameters of a variable";
        WideEnumerators = since(11), "an enumerator whose value is not an i64";
        BoundsAsMetadata = row!(nodes::Subrange.upper_bound), "a lower bound that is not an i64";
        ArgumentLists = since(13), "`DIArgList`";
        DebugRecords = row!(instructions::DebugValue), "a debug record";
        DeclareValueRecords = row!(instructions::DebugDeclareValue), "`#dbg_declare_value`";
        LocationAtoms = row!(nodes::Location.atom_group), "an atom group on a debug location";
        SizesAsMetadata = since(21), "a size or an offset given as metadata";
        FixedPointPlace = row!(nodes::FixedPointType.file), "a file, line or scope on `DIFixedPointType`";
        ExchangedAccessors = until(21), "the getter and setter of a property exchanged, by LLVM's reader and parser";
        VersionedLanguage = row!(nodes::CompileUnit.source_language_name), "a versioned source language name";
    }
}
