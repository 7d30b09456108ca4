//! Which globals a module defines for a linker, and by what names the target's object files know them.

use std::collections::HashMap;

use super::AssemblySymbols;
use crate::error::Result;
use crate::ir::globals::{Function, Kind};
use crate::ir::values::data_layout::Mangling;
use crate::ir::{
    AttributeKind, AttributeName, CallingConvention, ConstId, ConstantKind, DataLayout, Global, GlobalKind, Linkage,
    Module,
};

/// The names that an archive's index lists for a module, in LLVM's order.
pub(crate) fn linker_names(module: &Module) -> Result<Vec<Vec<u8>>> {
    let layout = DataLayout::with_first_fault(module).0;
    let mut mangler = Mangler { module, layout, unnamed: 0, targets: HashMap::new() };
    let kinds = [Kind::Function, Kind::Variable, Kind::Alias, Kind::IFunc];
    let globals = kinds.into_iter().flat_map(|kind| module.globals_of(kind));
    let offered = globals.filter(|&global| is_offered(module, global));
    let mut names = offered.map(|global| mangler.name(global)).collect::<Result<Vec<_>>>()?;
    let assembly = AssemblySymbols::of(module.assembly());
    let offered =
        assembly.symbols().iter().filter(|symbol| symbol.is_defined() && symbol.linkage() != Linkage::INTERNAL);
    names.extend(offered.map(|symbol| symbol.name().to_vec()));
    Ok(names)
}

/// Whether other objects can link to a definition of this global.
fn is_offered(module: &Module, global: Global<'_>) -> bool {
    let is_emitted = match global.kind() {
        GlobalKind::Function(_) => module.body(global.id()).is_some(),
        GlobalKind::Variable(variable) => variable.initializer().is_some() && variable.section() != b"llvm.metadata",
        GlobalKind::Alias(_) | GlobalKind::IFunc(_) => true,
    };
    let is_kept_in = [Linkage::INTERNAL, Linkage::PRIVATE, Linkage::AVAILABLE_EXTERNALLY].contains(&global.linkage());
    is_emitted && !is_kept_in && !global.name().starts_with(b"llvm.")
}

struct Mangler<'m> {
    module: &'m Module,
    layout: DataLayout,
    /// How many globals without a name have been given one.
    unnamed: u32,
    /// The function, if any, that each address leads to.
    targets: HashMap<ConstId, Option<Function<'m>>>,
}

impl<'m> Mangler<'m> {
    fn name(&mut self, global: Global<'m>) -> Result<Vec<u8>> {
        let (mode, name) = (self.layout.mangling, global.name());
        let is_windows_x86 = mode == Mangling::WindowsX86;
        let prefix: &[u8] = if is_windows_x86 || mode == Mangling::MachO { b"_" } else { b"" };
        match name {
            [] => {
                self.unnamed += 1;
                return Ok([prefix, format!("__unnamed_{}", self.unnamed).as_bytes()].concat());
            }
            [1, verbatim @ ..] => return Ok(verbatim.to_vec()),
            [b'?', ..] if is_windows_x86 || mode == Mangling::Windows => return Ok(name.to_vec()),
            _ => {}
        }
        let function = self.function_of(global);
        let (prefix, mark, function): (&[u8], _, _) = match function.map(|one| (one.calling_convention(), one)) {
            Some((CallingConvention::X86_VECTORCALL, function)) => (b"", "@", function),
            Some((CallingConvention::X86_FASTCALL, function)) if is_windows_x86 => (b"@", "", function),
            Some((CallingConvention::X86_STDCALL, function)) if is_windows_x86 => (prefix, "", function),
            _ => return Ok([prefix, name].concat()),
        };
        let count = self.argument_bytes(function)?.map_or_else(String::new, |bytes| format!("@{bytes}"));
        Ok([prefix, name, mark.as_bytes(), count.as_bytes()].concat())
    }

    /// The function that a global is, or that it is an alias of.
    fn function_of(&mut self, global: Global<'m>) -> Option<Function<'m>> {
        let GlobalKind::Alias(alias) = global.kind() else { return global.as_function() };
        let (mut address, mut path) = (alias.aliasee(), Vec::new());
        let target = loop {
            if let Some(&known) = self.targets.get(&address) {
                break known;
            }
            // This is what a cycle finds.
            self.targets.insert(address, None);
            path.push(address);
            address = match address.as_global().map(|id| self.module.global(id).kind()) {
                Some(GlobalKind::Function(function)) => break Some(function),
                Some(GlobalKind::Alias(alias)) => alias.aliasee(),
                Some(GlobalKind::Variable(_) | GlobalKind::IFunc(_)) => break None,
                None => match self.module.constant(address).kind() {
                    ConstantKind::Cast(cast) => cast.operand(),
                    ConstantKind::GetElementPtr(offset) => offset.pointer(),
                    _ => break None,
                },
            };
        };
        self.targets.extend(path.into_iter().map(|address| (address, target)));
        target
    }

    /// The stack that the arguments take, which Microsoft's conventions put in a name unless it varies.
    fn argument_bytes(&self, function: Function<'m>) -> Result<Option<u64>> {
        const COPIED: [AttributeName; 3] = [AttributeName::BYVAL, AttributeName::INALLOCA, AttributeName::PREALLOCATED];
        let module = self.module;
        let Some(signature) = module.ty(function.value_type()).as_function() else { return Ok(None) };
        let slot = u64::from(self.layout.pointer_bits(0).div_ceil(8).max(1));
        let mut bytes = 0u64;
        for (position, ty) in signature.parameters().enumerate() {
            let set = function.attributes().and_then(|list| module.attribute_list(list).parameter(position));
            if module.find_attribute(set, AttributeName::SRET).is_some() {
                continue;
            }
            if signature.is_variadic() {
                return Ok(None);
            }
            let copied = COPIED.iter().find_map(|&name| match module.find_attribute(set, name)?.kind() {
                AttributeKind::Typed(attribute) => attribute.ty(),
                _ => None,
            });
            bytes =
                bytes.saturating_add(self.layout.of_type(module, copied.unwrap_or(ty))?.size().next_multiple_of(slot));
        }
        Ok(Some(bytes))
    }
}
