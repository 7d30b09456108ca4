//! The rules of valid IR that only some releases have. One that came with a construct asks for that construct's row.

use super::{between, release_table, since, until};

release_table! {
    /// A rule, with the releases whose verifier or bitcode reader applies it.
    enum Rule {
        // The module, its types and its globals.
        WellFormedLayout = between(20, 22), "every part of the data layout is one of the known forms";
        NoRecursiveTypes = since(20), "a struct cannot contain itself";
        TargetTypeParameters = since(20), "a known target type has its own number of parameters";
        TargetTypesAtDepth = since(20), "a target type that no global can be is refused within an aggregate too";
        TargetTypesOnStack = since(20), "only some target types can be on the stack";
        ScalableStructs = since(12), "a struct can hold scalable vectors";
        ScalableArrays = since(18), "an array can hold scalable vectors";
        SizedScalableStructs = since(17), "a struct of one type of scalable vector has a size";
        DllVisibility = since(16), "DLL storage restricts visibility";
        SizedInitializer = since(21), "an initializer has a size";
        ListsAreNotValues = since(17), "`llvm.used` and the lists of constructors have no uses";
        WholeWaveMask = since(22), "a whole-wave function starts with an i1";
        AvailableAliasee = since(16), "an `available_externally` alias names a global of that linkage";
        WeakImports = since(12), "an `extern_weak` global can be `dllimport`";
        IFuncLinkage = since(15), "an ifunc has the linkage of a definition";
        DefinedResolver = since(15), "the resolver of an ifunc is defined";
        ResolverType = since(16), "the resolver of an ifunc returns a pointer, and is in its address space";
        IFuncAttachments = since(22), "an ifunc has no `!dbg` and no `!prof`";
        SectionProperties = since(23), "`!elf_section_properties` holds two integers";
        WorkGroupSize = since(23), "`!reqd_work_group_size` holds three integers";
        KcfiType = since(16), "`!kcfi_type` holds one i32";
        AssociatedPointer = since(17), "`!associated` holds a pointer to another global";
        ImplicitReference = since(22), "`!implicit.ref` holds a pointer to another global";
        AbsoluteSymbolRanges = since(17), "`!absolute_symbol` holds ranges";
        MinimumFlags = since(15), "a module flag can merge to its minimum";
        ErrnoTypes = since(22), "`!llvm.errno.tbaa` is not empty";
        PairedPointerAuthFlags = since(19), "the platform and version of the pointer authentication ABI go together";

        // Attributes.
        NoFreeParameters = since(10), "a parameter can be `nofree`";
        StackAlignOfParameters = since(13), "a parameter can have `alignstack`";
        IndirectAsmElementType = since(14), "an indirect operand of inline assembly has `elementtype`";
        SmallPointees = since(19), "what is passed in memory is below 4 GB";
        SmallByValAlign = between(15, 18), "`byval` is aligned to at most 2^14, as is any argument";
        ArgumentAlign = since(15), "the type of an argument or a result is aligned to at most 2^32";
        RangesOfOtherWidths = since(20), "the reader drops a `range` of another width than its value's";
        ImmediatesWithRange = since(21), "`immarg` can go with `range`";
        StackAlignOfResults = since(21), "a result can have `alignstack`";
        ElementTypeOfResults = since(23), "the result of an intrinsic can have `elementtype`";
        UndefinedTableOnCalls = between(20, 22), "only a call is \"aarch64_zt0_undef\"";
        VectorVariantNames = since(18), "a vector variant has a name of the vector function ABI";
        ModularFormat = since(22), "a modular format has five parts, and its first argument exists";
        WholeModularFormat = since(23), "every part of a modular format is checked, and it may have no first argument";
        WideVectorsNeedEvex = between(18, 21), "AVX-512 passes 512-bit vectors only with `evex512`";
        ZeroedVariant = since(21), "the zeroing variant of an allocator is like it";
        VScalePowers = since(17), "the bounds of `vscale_range` are powers of two";
        PairedSigningKey = since(19), "a key for return addresses needs a scope";

        // Instructions and calls.
        NakedArguments = since(20), "a `naked` function does not use its arguments";
        CallBranchResultOnEdge = until(16), "the result of a `callbr` exists only on its normal edge";
        CallBranchLabels = since(15), "each indirect target of a `callbr` has a label constraint";
        CallBranchByAddress = until(14), "the indirect targets of a `callbr` differ, and their addresses are its arguments";
        CallBranchToKill = since(22), "`callbr` can call `amdgcn.kill`";
        IntelModifiers = since(11), "an operand of Intel assembly can stand in braces, with a modifier";
        AnyFailureOrdering = since(13), "a `cmpxchg` can fail with a stronger ordering than it succeeds with";
        AtomicFloatExchange = since(9), "`atomicrmw xchg` takes floats";
        FastMathVariadicCalls = since(10), "the text of a variadic call can have fast-math flags";
        SinglePointerVectorCasts = since(8), "a pointer can be cast to and from a vector of one";
        FastMathArrays = since(10), "a call that gives an array of floats can have fast-math flags";
        AtomicPointerExchange = since(15), "`atomicrmw xchg` takes pointers";
        ReadablePointerExchange = since(16), "LLVM can read what it prints of an `atomicrmw xchg` of a pointer";
        AtomicFloatVectors = since(19), "`atomicrmw` takes vectors of floats";
        ElementwiseOrdering = since(23), "`atomicrmw elementwise` is not `seq_cst`";
        FastMathStructs = since(20), "a call that gives a struct of floats can have fast-math flags";
        CastAfterMustTail = until(22), "a `bitcast` can stand between a `musttail` call and its `ret`";
        SwiftErrorSlot = since(15), "a `swifterror` `alloca` is of one pointer";
        AmdgpuStack = since(21), "an `alloca` on AMDGPU is in address space 5";
        UncallableEntries = since(21), "a kernel or a shader cannot be called";
        UncallableChains = since(17), "a function of a chain convention cannot be called";
        InvokedRethrow = since(12), "`wasm.rethrow` can be invoked";
        InvokedThrow = since(21), "`wasm.throw` can be invoked";
        ClaimedResults = since(21), "an attached call can be `objc_claimAutoreleasedReturnValue`";
        ImmediateInRange = since(21), "an `immarg` is within its `range`";
        VectorImmediates = since(23), "an `immarg` can be a vector";
        RuntimeCallsInFunclets = since(17), "an intrinsic that becomes a call names its funclet";
        ConvergenceControl = since(17), "convergence tokens are checked";
        TokensOnlyIfConvergent = until(20), "only a convergent call has a convergence token";

        // Intrinsics.
        SignaturesOfUnusedIntrinsics = since(23), "an intrinsic has its signature even if nothing calls it";
        ResizedIntegersOnly = since(23), "a type that follows from another by twice or half the width is of integers";
        UnconditionalAssumptions = since(22), "an `assume` with bundles has the condition `true`";
        AssumedSizeIsAnyInteger = since(21), "the size in a `dereferenceable` assumption need not be a constant";
        AssumptionsLikeAttributes = until(22), "an assumption has the operands of the attribute that it is named for";
        CallBranchLandingPad = since(17), "`callbr.landingpad` starts a target of its `callbr`";
        LifetimeOfAlloca = since(22), "a lifetime marker takes an `alloca`";
        ThreadLocalAddress = since(19), "`threadlocal.address` takes a thread-local global";
        PointerMaskWidth = since(18), "the mask of `ptrmask` is as wide as an index";
        StructuredAlloca = since(23), "`structured.alloca` has an `elementtype`, and lifetime markers take it";
        WideSignedOverflow = since(14), "`smul.with.overflow` on more bits than a pointer needs no helper that libgcc lacks";
        WideSignedOverflowOnAArch64 = since(20), "that holds on AArch64 too";
        VectorRint = since(18), "`lrint` and `llrint` take vectors";
        VectorRound = since(20), "`lround` and `llround` take vectors";
        ScalarConstrainedRounding = until(22), "a constrained rounding to an integer takes no vectors";
        ResultsByLayout = since(21), "`thread.pointer` and `get.dynamic.area.offset` follow the data layout";
        SizedPatterns = since(21), "the pattern of a `memset` has a size";
        PatchpointResult = since(19), "a patchpoint under `anyregcc` gives a single value";
        SpliceOffsets = between(22, 22), "a splice to the left or right stays within its vector";
        MatrixOperandShapes = since(17), "the operands of a matrix product have the given shapes";
        PredicatedOperations = since(15), "predicated casts and comparisons are checked";
        ChainEndsBlock = since(21), "`amdgcn.cs.chain` is followed by `unreachable`";
        ChainsFromShaders = since(22), "most shaders can call `amdgcn.cs.chain`";
        ChainArguments = since(18), "`amdgcn.cs.chain` takes its scalars `inreg`, and its vectors not";
        ExecFromParameter = since(21), "`amdgcn.init.exec.from.input` takes a scalar parameter";
        RelocationByCollector = since(16), "`gc.relocate` takes what its collector manages";

        // Attachments.
        EmptyNonNull = since(16), "`!nonnull` is empty";
        AccessGroups = since(15), "`!llvm.access.group` holds access groups";
        MemoryProfiles = since(15), "`!memprof` and `!callsite` are checked";
        ProfileEndsInSize = between(19, 19), "an entry of `!memprof` can end in a size";
        ProfileEndsInPairs = since(20), "after its strings, an entry of `!memprof` holds pairs of integers";
        EmptyAccessTags = since(17), "an empty `!tbaa` is dropped, and does not stop the reader";
        NestedAnnotations = since(17), "`!annotation` can hold tuples of strings";
        VectorRanges = since(17), "a vector can have `!range`";
        LoadHints = since(23), "`!noundef`, `!nofpclass` and `!invariant.load` are checked";
        InlineHistory = since(23), "`!inline_history` holds functions, and is only for calls";
        MemoryModelTags = since(19), "`!mmra` is checked";
        ExcludedAddressSpaces = since(20), "`!noalias.addrspace` is checked";
        CalleeTypes = since(22), "`!callee_type` is only for calls";
        GeneralizedCalleeTypes = between(22, 22), "`!callee_type` holds generalized function types";
        AllocationTokens = since(22), "`!alloc_token` is checked";
        StoreCaptures = since(22), "`!captures` is checked";
        NoFreeCasts = since(22), "`!nofree` is checked";
        WeightsWithOrigin = since(19), "branch weights can start with their origin";
        KnownProfiles = since(21), "`!prof` is branch weights or a well-formed value profile";
        UnknownProfile = since(21), "a profile can be unknown";
        UnknownProfileNamesPass = since(22), "an unknown profile names a pass";

        // Debug info.
        ReadDiscriminators = since(8), "the bitcode reader keeps the discriminator of a variant part";
        RvalueAddressSpaces = since(9), "an rvalue reference can have `dwarfAddressSpace:`";
        TypelessExternals = since(11), "the declaration of a global variable needs no type";
        StringsAsBasicTypes = since(12), "a basic type can have the tag of a string type";
        SetTypes = since(13), "a derived type can be a set";
        ExpressionCounts = since(13), "the count of a subrange can be an expression";
        ImmutableTypes = since(14), "a derived type can be immutable";
        NameLists = since(14), "a composite type can be a name list";
        ExtraDataByTag = since(22), "`extraData:` suits the tag";
        BoundedSubranges = until(18), "a subrange has a count or an upper bound, unless it is Fortran's";
        MembersAsBounds = since(22), "a bound of a subrange type can be a member";
        UniformEmbeddedSource = until(17), "all or none of the files of a unit hold their source";
        RetainedImports = since(17), "`retainedNodes:` can hold imports";
        TypedSubprograms = since(23), "a subprogram has a type";
        NoLocalsInUnits = since(23), "the lists of a compile unit hold nothing that is local to a function";
        NoNullElements = since(20), "`elements:` holds no null";
        ArrayHasBase = since(18), "an array has a base type";
        DeclarationHasNoDeclaration = since(17), "the declaration of a subprogram has no `declaration:`";
        NoRetainedTypes = until(22), "`retainedNodes:` holds only variables, labels and imports";
        RetainedInOwnScope = since(22), "`retainedNodes:` holds only nodes of its subprogram";
        DeclaredAddressType = since(21), "a declared address is a pointer or an integer";
        EntryValueOfContext = since(17), "code can have an entry value, of a `swiftasync` argument";
    }
}

/// The bound of `Rule::SmallByValAlign`, in bytes.
pub(crate) const SMALL_ARGUMENT_ALIGNMENT: u64 = 1 << 14;
