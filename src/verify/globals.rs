//! Global variables and functions, their names, linkage and comdats.

use foldhash::HashSet;

use super::Verifier;
use super::attributes::{Names, Owner};
use super::fault::Place;
use super::lookup::{CONSTRUCTOR_LISTS, USED_LISTS};
use crate::ir::globals::{Function, Variable};
use crate::ir::release::Rule;
use crate::ir::typing::{Checked, require};
use crate::ir::word::Word;
use crate::ir::{
    Align, AttributeName as Name, CallingConvention as Convention, ConstantKind, DllStorage, Global, GlobalKind,
    Linkage, TypeId, TypeKind, UnnamedAddr, Visibility, types,
};

impl<'a> Verifier<'a> {
    /// `names` are those of the globals before it, if they are kept.
    pub(super) fn check_global(&self, global: Global<'a>, names: Option<&mut HashSet<&'a [u8]>>) {
        self.place.set(Place { global: Some(global.id()), ..Place::default() });
        self.reach(global.record.words);
        if !global.name().is_empty() && names.is_some_and(|names| !names.insert(global.name())) {
            self.check(Err("another global has this name".into()));
        }
        self.check(self.check_symbol(global));
        self.check(self.check_global_form(global));
        let fields = &global.record.words[..global.code().schema().fields.len()];
        self.check(fields.iter().try_for_each(|&word| self.check_address_use(word)));
        self.check_global_attachments(global);
        match global.kind() {
            GlobalKind::Variable(variable) => {
                self.check(self.check_variable(variable));
                self.check(self.check_special_variable(variable));
            }
            GlobalKind::Function(function) => self.check_function(global, function),
            GlobalKind::Alias(alias) => _ = self.check(self.check_alias(alias)),
            GlobalKind::IFunc(ifunc) => _ = self.check(self.check_ifunc(ifunc)),
        }
    }

    pub(super) fn check_globals_together(&self) {
        self.check_alias_cycles();
        self.check_deoptimizers();
        self.check_comdats();
        self.place.take();
        let across = self.across_functions.borrow();
        if across.has_debug_records && across.has_debug_intrinsics {
            self.check(Err("a module cannot have both debug records and calls of debug intrinsics".into()));
        }
    }

    fn check_deoptimizers(&self) {
        let mut all = self.module.functions().filter(|it| self.intrinsic(it.id().0) == Some("experimental.deoptimize"));
        let convention = |global: Global<'_>| global.as_function().map(|function| function.calling_convention());
        let first = all.next().map(convention);
        if let Some(other) = all.find(|&other| Some(convention(other)) != first) {
            self.place.set(Place { global: Some(other.id()), ..Place::default() });
            self.check(Err("all declarations of `deoptimize` must have one calling convention".into()));
        }
    }

    fn check_comdats(&self) {
        let (module, mut names) = (self.module, HashSet::default());
        let triple = module.target_triple().split(|&byte| byte == b'-');
        let is_coff = triple.clone().any(|part| {
            [&b"windows"[..], b"win32", b"mingw", b"cygwin", b"uefi"].iter().any(|it| part.starts_with(it))
        }) && !triple.clone().any(|part| part.ends_with(b"elf") || part.ends_with(b"macho"));
        for comdat in module.comdats().map(|id| module.comdat(id)) {
            self.place.set(Place { root: Some(("$", comdat.name())), ..Place::default() });
            let mut rules = || {
                require!(names.insert(comdat.name()), "another comdat has this name");
                require!(comdat.selection().name().is_some(), "there is no kind of selection {}", comdat.selection().0);
                let is_private =
                    is_coff && module.global_named(comdat.name()).is_some_and(|it| it.linkage() == Linkage::PRIVATE);
                require!(!is_private, "in COFF, the global that a comdat is named for cannot be private");
                Ok(())
            };
            self.check(rules());
        }
    }

    /// The rules that all kinds of globals share.
    fn check_symbol(&self, global: Global<'a>) -> Checked {
        let (linkage, visibility, storage) = (global.linkage(), global.visibility(), global.dll_storage());
        let known = [
            linkage.name(),
            visibility.name(),
            storage.name(),
            global.thread_local().name(),
            global.unnamed_addr().name(),
        ];
        require!(
            known.iter().all(Option::is_some),
            "the linkage, visibility or storage has a number that stands for nothing"
        );
        let (ty, value_type) = (global.ty(), global.value_type());
        require!(
            self.module.may_point_to(ty, value_type),
            "the address has type {}, which is no pointer to {}",
            self.module.brief(ty),
            self.module.brief(value_type)
        );
        let is_external = matches!(linkage, Linkage::EXTERNAL | Linkage::EXTERN_WEAK);
        require!(is_external || !self.is_declaration(global), "a declaration cannot have `{linkage:?}` linkage");
        let is_array = global.as_variable().is_some() && self.module.type_code(value_type) == types::Kind::Array;
        require!(
            is_array || linkage != Linkage::APPENDING,
            "only a variable that is an array can have `appending` linkage"
        );
        require!(
            global.comdat().is_none() || !self.is_defined_elsewhere(global),
            "a declaration cannot be in a comdat"
        );
        if matches!(linkage, Linkage::INTERNAL | Linkage::PRIVATE) {
            let is_plain = visibility == Visibility::DEFAULT && storage == DllStorage::DEFAULT;
            self.warn(|| is_plain.then_some(()).ok_or("a local symbol has no visibility or DLL storage".into()));
        } else if storage == DllStorage::DLLIMPORT {
            require!(
                visibility == Visibility::DEFAULT || !self.has(Rule::DllVisibility),
                "a `dllimport` global cannot be `{visibility:?}`"
            );
            require!(!global.is_dso_local(), "a `dllimport` global cannot be `dso_local`");
            require!(self.is_defined_elsewhere(global), "a `dllimport` global cannot be defined here");
        } else if storage == DllStorage::DLLEXPORT {
            require!(
                visibility != Visibility::HIDDEN || !self.has(Rule::DllVisibility),
                "a `dllexport` global cannot be `hidden`"
            );
        }
        Ok(())
    }

    fn check_variable(&self, variable: Variable<'a>) -> Checked {
        let (module, ty) = (self.module, variable.value_type());
        let facts = self.types[ty.index()];
        let fits = module.is_storable(ty) && module.type_code(ty) != types::Kind::X86Amx;
        require!(fits && !facts.is_scalable, "a global variable cannot have type {}", module.brief(ty));
        let is_refused = facts.is_never_global
            && (self.has(Rule::TargetTypesAtDepth) || module.type_code(ty) == types::Kind::Target);
        require!(!is_refused, "a global variable cannot hold the target type in {}", module.brief(ty));
        Align::check(variable.align())?;
        require!(variable.code_model().name().is_some(), "there is no code model {}", variable.code_model().0);
        let Some(initializer) = variable.initializer() else { return Ok(()) };
        module.expect_type("the initializer", module.constant(initializer).ty(), ty)?;
        if self.has(Rule::SizedInitializer) {
            self.check_sized("an initializer", ty)?;
        }
        if variable.linkage() == Linkage::COMMON {
            require!(self.is_all_zeros(initializer.0), "a `common` variable must be initialized to zero");
            require!(!variable.is_constant(), "a `common` variable cannot be constant");
            require!(variable.comdat().is_none(), "a `common` variable cannot be in a comdat");
        }
        Ok(())
    }

    /// Whether LLVM would fold a constant to its type's zero.
    fn is_all_zeros(&self, constant: Word) -> bool {
        let mut pending = vec![constant];
        while let Some(word) = pending.pop() {
            match self.constant_kind(word) {
                Some(ConstantKind::Data(data)) if data.bytes().iter().all(|&byte| byte == 0) => {}
                Some(ConstantKind::Aggregate(_)) if !self.is_new("all zeros", [word]) => {}
                Some(ConstantKind::Aggregate(aggregate)) => pending.extend(aggregate.elements().words()),
                _ if self.is_null(word) => {}
                _ => return false,
            }
        }
        true
    }

    fn check_special_variable(&self, variable: Variable<'a>) -> Checked {
        let (module, name) = (self.module, variable.name());
        if !CONSTRUCTOR_LISTS.contains(&name) && !USED_LISTS.contains(&name) {
            return Ok(());
        }
        require!(
            variable.initializer().is_none() || variable.linkage() == Linkage::APPENDING,
            "this list must have `appending` linkage"
        );
        let TypeKind::Array(array) = module.ty(variable.value_type()).kind() else { return Ok(()) };
        if CONSTRUCTOR_LISTS.contains(&name) {
            // The reader adds the third field where it is missing.
            let fields = module.ty(array.element()).struct_fields().map_or(&[][..], |fields| fields.words());
            let fits = matches!(fields, [priority, pointers @ ..] if *priority == TypeId::I32.0
                && (1..=2).contains(&pointers.len()) && pointers.iter().all(|&ty| module.is_pointer(TypeId(ty))));
            require!(fits, "the entries of this list must have type {{ i32, ptr, ptr }}");
            return Ok(());
        }
        require!(module.is_pointer(array.element()), "the entries of this list must be pointers");
        let Some(initializer) = variable.initializer() else { return Ok(()) };
        let members = match module.constant(initializer).kind() {
            ConstantKind::Aggregate(members) => members.elements().words(),
            _ => &[],
        };
        let is_named =
            |&member: &Word| self.as_global(self.strip_casts(member)).is_some_and(|it| !it.name().is_empty());
        require!(!members.is_empty() && members.iter().all(is_named), "this list must hold globals that have names");
        Ok(())
    }

    fn check_function(&self, global: Global<'a>, function: Function<'a>) {
        let signature = types::Function(self.module.record(function.value_type().0));
        let (intrinsic, body) = (self.intrinsic(global.id().0), self.module.body(global.id()));
        self.check_intrinsic_declaration(global);
        // The reader gives an intrinsic LLVM's own attributes, whatever it is declared with.
        let type_at = |position: usize| signature.parameters().get(position);
        if intrinsic.is_some() {
            // Those of a name that it does not define stay, and are as free as those of a call.
            let owner = Owner::Call { is_intrinsic: true, is_asm: false };
            self.check_attribute_list(self.kept_attributes(global.id().0), function.value_type(), owner, &type_at);
        } else {
            self.check_attribute_list(function.attributes(), function.value_type(), Owner::Function, &type_at);
            self.check(self.check_plain_signature(function, signature));
            self.check(self.check_convention(function, signature));
        }
        let rules = || {
            require!(function.linkage() != Linkage::COMMON, "a function cannot have `common` linkage");
            require!(intrinsic.is_none() || body.is_none(), "an intrinsic cannot be defined");
            require!(function.personality().is_none() || body.is_some(), "a declaration cannot have a personality");
            Align::check(function.align()).and(Align::check(function.preferred_align()))
        };
        self.check(rules());
        body.inspect(|&body| self.check_body(function, body));
    }

    fn check_plain_signature(&self, function: Function<'a>, signature: types::Function<'a>) -> Checked {
        let (module, list) = (self.module, function.attributes());
        let is_special = |&ty: &TypeId| {
            ty == TypeId::METADATA || module.is_token_like(ty) || module.type_code(ty) == types::Kind::X86Amx
        };
        if let Some(ty) = signature.parameters().find(is_special) {
            return Err(format!("only an intrinsic can have a parameter of type {}", module.brief(ty)));
        }
        let result = signature.result();
        require!(!is_special(&result), "only an intrinsic can return a {}", module.brief(result));
        let has_sret = self.kept_parameters(function).take(2).any(|names| names.has(Name::SRET));
        require!(!has_sret || result == TypeId::VOID, "a function with an `sret` parameter must return void");
        let names = self.function_names(list);
        require!(!names.has(Name::BUILTIN), "only a call can be `builtin`");
        require!(
            !names.has(Name::JUMPTABLE) || function.unnamed_addr() == UnnamedAddr::GLOBAL,
            "`jumptable` needs `unnamed_addr`"
        );
        Ok(())
    }

    fn check_convention(&self, function: Function<'a>, signature: types::Function<'a>) -> Checked {
        use Convention as C;
        let (convention, list) = (function.calling_convention(), function.attributes());
        let is_kernel =
            matches!(convention, C::AMDGPU_KERNEL | C::SPIR_KERNEL | C::AMDGPU_CS_CHAIN | C::AMDGPU_CS_CHAIN_PRESERVE);
        let is_shader = matches!(convention, C::AMDGPU_VS | C::AMDGPU_HS | C::AMDGPU_GS | C::AMDGPU_PS | C::AMDGPU_CS);
        let is_fixed = matches!(
            convention,
            C::FAST | C::COLD | C::INTEL_OCL_BI | C::PTX_KERNEL | C::PTX_DEVICE | C::AMDGPU_GFX_WHOLE_WAVE
        );
        require!(
            !is_kernel || signature.result() == TypeId::VOID,
            "a function of the convention `{convention:?}` must return void"
        );
        require!(
            !(is_kernel || is_shader || is_fixed) || !signature.is_variadic(),
            "a function of the convention `{convention:?}` cannot be variadic"
        );
        if list.is_some_and(|list| {
            (is_kernel || is_shader)
                && self.is_new("kernel parameters", [list.0, function.value_type().0, Word(convention.0)])
        }) {
            let names = self.kept_parameters(function).fold(Names::default(), |all, names| all | names);
            let refused = &[Name::SRET, Name::BYVAL, Name::PREALLOCATED, Name::INALLOCA]
                [..if convention == C::SPIR_KERNEL { 1 } else { 4 }];
            let found = refused.iter().find(|&&name| names.has(name));
            found.map_or(Ok(()), |name| {
                Err(format!("a function of the convention `{convention:?}` cannot have `{name:?}`"))
            })?;
            let is_on_stack = |(position, ty): (usize, TypeId)| {
                self.parameter_names(list, position).has(Name::BYREF)
                    && self.module.ty(ty).address_space() == Some(self.layout.alloca_address_space())
            };
            require!(
                convention == C::SPIR_KERNEL || !signature.parameters().enumerate().any(is_on_stack),
                "a function of the convention `{convention:?}` cannot have `byref` into the stack"
            );
        }
        let first = signature.parameters().next();
        let lacks_frame = self.kept_parameters(function).next().is_some_and(|names| !names.has(Name::BYVAL));
        // The reader gives a typed pointer its `byval`.
        let is_typed = first.is_some_and(|ty| self.module.type_code(ty) == types::Kind::TypedPointer);
        require!(
            convention != C::X86_INTERRUPT || !lacks_frame || is_typed,
            "the first parameter of an interrupt handler must be `byval`"
        );
        require!(
            convention != C::AMDGPU_GFX_WHOLE_WAVE
                || !self.has(Rule::WholeWaveMask)
                || first == Some(TypeId::I1) && !self.parameter_names(list, 0).has(Name::INREG),
            "the first parameter of a whole-wave function must be an i1, and not `inreg`"
        );
        Ok(())
    }
}
