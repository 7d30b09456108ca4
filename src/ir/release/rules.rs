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
        DllVisibility = since(16), "DLL storage restricts visibility";
        SizedInitializer = since(21), "an initializer has a size";
        ListsAreNotValues = since(17), "`llvm.used` and the lists of constructors have no uses";
        WholeWaveMask = since(22), "a whole-wave function starts with an i1";
        AvailableAliasee = since(16), "an `available_externally` alias names a global of that linkage";
        IFuncLinkage = since(15), "an ifunc has the linkage of a definition";
        DefinedResolver = since(15), "the resolver of an ifunc is defined";
        ResolverType = since(16), "the resolver of an ifunc returns a pointer, and is in its address space";
        KcfiType = since(16), "`!kcfi_type` holds one i32";
        AssociatedPointer = since(17), "`!associated` holds a pointer to another global";
        ImplicitReference = since(22), "`!implicit.ref` holds a pointer to another global";
        AbsoluteSymbolRanges = since(17), "`!absolute_symbol` holds ranges";
        PairedPointerAuthFlags = since(19), "the platform and version of the pointer authentication ABI go together";

        // Attributes.
        SmallPointees = since(19), "what is passed in memory is below 4 GB";
        VScalePowers = since(17), "the bounds of `vscale_range` are powers of two";
        PairedSigningKey = since(19), "a key for return addresses needs a scope";

        // Instructions and calls.
        NakedArguments = since(20), "a `naked` function does not use its arguments";
        CallBranchResultOnEdge = until(15), "the result of a `callbr` exists only on its normal edge";
        CallBranchLabels = since(15), "each indirect target of a `callbr` has a label constraint";
        CallBranchToIntrinsics = since(23), "`callbr` can call intrinsics";
        SwiftErrorSlot = since(15), "a `swifterror` `alloca` is of one pointer";
        AmdgpuStack = since(21), "an `alloca` on AMDGPU is in address space 5";
        UncallableEntries = since(21), "a kernel or a shader cannot be called";
        ImmediateInRange = since(21), "an `immarg` is within its `range`";
        VectorImmediates = since(23), "an `immarg` can be a vector";
        RuntimeCallsInFunclets = since(17), "an intrinsic that becomes a call names its funclet";
        ConvergenceControl = since(17), "convergence tokens are checked";
        TokensOnlyIfConvergent = until(21), "only a convergent call has a convergence token";

        // Intrinsics.
        OverloadedVaStart = since(19), "`va_start` has a type in its name";
        UnconditionalAssumptions = since(22), "an `assume` with bundles has the condition `true`";
        AssumedSizeIsAnyInteger = since(21), "the size in a `dereferenceable` assumption need not be a constant";
        AssumptionsLikeAttributes = until(22), "an assumption has the operands of the attribute that it is named for";
        CallBranchLandingPad = since(17), "`callbr.landingpad` starts a target of its `callbr`";
        LifetimeOfAlloca = since(22), "a lifetime marker takes an `alloca`";
        ThreadLocalAddress = since(19), "`threadlocal.address` takes a thread-local global";
        PrefetchCache = since(18), "the cache of a `prefetch` is 0 or 1";
        FloatClassMask = since(16), "`is.fpclass` tests only known classes";
        ThreeWayComparison = since(19), "`scmp` and `ucmp` give two bits or more for each element";
        PointerMaskWidth = since(18), "the mask of `ptrmask` is as wide as an index";
        SubvectorBounds = since(15), "`vector.insert` and `vector.extract` stay within their vector";
        RelocationByCollector = since(16), "`gc.relocate` takes what its collector manages";

        // Attachments.
        EmptyNonNull = since(16), "`!nonnull` is empty";
        AccessGroups = since(15), "`!llvm.access.group` holds access groups";
        MemoryProfiles = since(15), "`!memprof` and `!callsite` are checked";
        MemoryModelTags = since(19), "`!mmra` is checked";
        ExcludedAddressSpaces = since(20), "`!noalias.addrspace` is checked";
        CalleeTypes = since(22), "`!callee_type` is only for calls";
        GeneralizedCalleeTypes = between(22, 22), "`!callee_type` holds generalized function types";
        AllocationTokens = since(22), "`!alloc_token` is checked";
        StoreCaptures = since(22), "`!captures` is checked";
        NoFreeCasts = since(22), "`!nofree` is checked";
        WeightsWithOrigin = since(19), "branch weights can start with their origin";
        KnownProfiles = since(21), "`!prof` is branch weights or a well-formed value profile";
        UnknownProfileNamesPass = since(22), "an unknown profile names a pass";

        // Debug info.
        ExtraDataByTag = since(22), "`extraData:` suits the tag";
        NoNullElements = since(20), "`elements:` holds no null";
        ArrayHasBase = since(18), "an array has a base type";
        DeclarationHasNoDeclaration = since(17), "the declaration of a subprogram has no `declaration:`";
        NoRetainedTypes = until(22), "`retainedNodes:` holds only variables, labels and imports";
        RetainedInOwnScope = since(22), "`retainedNodes:` holds only nodes of its subprogram";
        DeclaredAddressType = since(21), "a declared address is a pointer or an integer";
        EntryValueOfContext = since(17), "an entry value is of a `swiftasync` argument";
    }
}
