//! Declaring an intrinsic by its name.

use super::pattern::Signature;
use super::shape::Shape;
use super::{Intrinsic, PREFIX};
use crate::error::{Error, Result, ensure, error};
use crate::ir::build::global;
use crate::ir::typing::Abridged;
use crate::ir::{GlobalId, Module, Release, TypeId};

/// # Intrinsics
impl Module {
    /// The function for an intrinsic, which is declared if the module has none, with the full name, the signature and
    /// the attributes that the module's release gives it.
    ///
    /// `name` is the name without types, and `overloads` are the types that follow it in the full name.
    ///
    /// ```
    /// use irpack::{Module, Release, ir::TypeId};
    ///
    /// let mut module = Module::new(Release::LLVM_22);
    /// let add = module.declare_intrinsic("llvm.uadd.with.overflow", &[TypeId::I64])?;
    /// assert_eq!(module.global(add).name(), b"llvm.uadd.with.overflow.i64");
    /// assert_eq!(module.display(module.global(add).value_type()).to_string(), "{ i64, i1 } (i64, i64)");
    /// # Ok::<(), irpack::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::Misuse`](crate::ErrorKind::Misuse) if the release has no such intrinsic, if that does not take
    /// these types, or if some other global has the full name. [`ErrorKind::Unsupported`](crate::ErrorKind::Unsupported)
    /// for a target's intrinsic without the feature `target-intrinsics`.
    pub fn declare_intrinsic(&mut self, name: &str, overloads: &[TypeId]) -> Result<GlobalId> {
        let overloads: Vec<TypeId> = self.own_all(overloads)?.into_iter().map(TypeId).collect();
        let found = Intrinsic::find(self.release, name.as_bytes()).ok_or_else(|| missing(self.release, name))?;
        ensure!(found.name == name, Misuse, "name the intrinsic without its types, as `{}`", found.name);
        let signature = found.function_type(self, &overloads)?;
        let name = found.free_name(self, &overloads, signature)?;
        if self.global_named(&name).is_some() {
            return self.declare_function(name, signature);
        }
        let attributes = found.attribute_list(self, signature)?;
        self.add_global(global::Function::new().name(name).value_type(signature).attributes(attributes))
    }
}

/// Why a release has no intrinsic of a name.
fn missing(release: Release, name: &str) -> Error {
    let shown = Abridged(name.as_bytes());
    if !name.starts_with(PREFIX) {
        return error!(Misuse, "`{shown}` is not the name of an intrinsic, which starts with `{PREFIX}`");
    }
    if !Intrinsic::is_unknown(release, name.as_bytes()) {
        return error!(Unsupported, "`{shown}` belongs to a target, so it needs the feature `target-intrinsics`");
    }
    let mut others = Release::ALL.iter().filter(|&&other| Intrinsic::find(other, name.as_bytes()).is_some());
    match (others.clone().next(), others.next_back()) {
        (Some(first), _) if *first > release => {
            error!(Misuse, "`{shown}` needs {first}, and the module is for {release}")
        }
        (_, Some(last)) if *last < release => {
            error!(Misuse, "`{shown}` exists only up to {last}, and the module is for {release}")
        }
        _ => error!(Misuse, "{release} has no intrinsic `{shown}`"),
    }
}

impl Intrinsic<'_> {
    /// Its type with these overloaded types.
    pub(crate) fn function_type(&self, module: &mut Module, overloads: &[TypeId]) -> Result<TypeId> {
        let (name, release) = (self.name, module.release);
        let signature = Signature::parse(self.row.signature)
            .ok_or_else(|| error!(Unsupported, "the table of intrinsics has an unknown signature for `{name}`"))?;
        let (count, given) = (signature.overload_count(), overloads.len());
        let plural = if count == 1 { "" } else { "s" };
        ensure!(given == count, Misuse, "`{name}` takes {count} overloaded type{plural} in {release}, not {given}");
        let shapes = signature.shapes(module, overloads).ok_or_else(|| {
            let types: Vec<String> = overloads.iter().map(|&ty| module.brief(ty).to_string()).collect();
            error!(Misuse, "`{name}` cannot be overloaded on {} in {release}", types.join(", "))
        })?;
        let types = Shape::make_all(&shapes, module)?;
        if signature.is_variadic {
            module.variadic_function_type(types[0], &types[1..])
        } else {
            module.function_type(types[0], &types[1..])
        }
    }

    /// The full name, with a number that no other signature has if it needs one.
    pub(crate) fn free_name(&self, module: &Module, overloads: &[TypeId], signature: TypeId) -> Result<Vec<u8>> {
        let mangled = self.mangled_name(module, overloads);
        let mangled = mangled.ok_or_else(|| error!(Misuse, "the name of `{}` cannot spell these types", self.name))?;
        let numbered = (0u64..).map(|number| [&mangled.bytes, format!(".{number}").as_bytes()].concat());
        let is_free = |name: &Vec<u8>| module.global_named(name).is_none_or(|global| global.value_type() == signature);
        let numbered = numbered.take_while(|_| mangled.needs_number).find(is_free);
        Ok(numbered.unwrap_or(mangled.bytes))
    }
}
