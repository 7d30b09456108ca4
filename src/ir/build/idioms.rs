//! The globals that every front end writes: strings, and the lists that LLVM knows by name.

use foldhash::HashSet;

use super::global;
use crate::error::{Result, bail, ensure};
use crate::ir::globals::at;
use crate::ir::word::{ConstId, GlobalId, Tag, TypeId};
use crate::ir::{Align, CastOp, ConstantKind, GlobalKind, Linkage, Module, TypeKind, UnnamedAddr};

/// The variable of a list, if there is one yet, with the type of its elements and the elements.
struct Appending {
    name: &'static str,
    variable: Option<GlobalId>,
    element: TypeId,
    elements: Vec<ConstId>,
}

/// # Strings, constructors and used globals
impl Module {
    /// Whether a global is a function without a body or a variable without an initializer.
    ///
    /// # Panics
    /// If the global is not of this module.
    pub fn is_declaration(&self, global: GlobalId) -> bool {
        match self.global(global).kind() {
            GlobalKind::Variable(variable) => variable.initializer().is_none(),
            GlobalKind::Function(_) => self.body_data(global).is_none(),
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) => false,
        }
    }

    /// Adds a private constant that holds these bytes and then a zero, named `.str` with a suffix if that is taken.
    ///
    /// # Errors
    /// Only as for [`add_global`](Self::add_global).
    pub fn add_global_string(&mut self, text: impl AsRef<[u8]>) -> Result<GlobalId> {
        let numbered = (self.table(Tag::Global).len()..).map(|suffix| format!(".str.{suffix}"));
        let name = [".str".to_owned()].into_iter().chain(numbered).find(|name| self.global_named(name).is_none());
        let string = global::Variable::new().name(name.unwrap_or_default()).initializer(self.const_c_string(text));
        let string = string.is_constant(true).linkage(Linkage::PRIVATE).unnamed_addr(UnnamedAddr::GLOBAL);
        self.add_global(string.align(Align::new(1)))
    }

    /// Lists a function in `llvm.global_ctors`, to be called before `main`. Lower priorities run first, and C's
    /// default is 65535.
    ///
    /// # Errors
    /// If it is not a function without parameters, or the module's `llvm.global_ctors` is not such a list.
    pub fn add_constructor(&mut self, function: GlobalId, priority: u32) -> Result<()> {
        self.add_structor("llvm.global_ctors", function, priority)
    }

    /// Lists a function in `llvm.global_dtors`, to be called at exit. Higher priorities run first.
    ///
    /// # Errors
    /// As for [`add_constructor`](Self::add_constructor).
    pub fn add_destructor(&mut self, function: GlobalId, priority: u32) -> Result<()> {
        self.add_structor("llvm.global_dtors", function, priority)
    }

    fn add_structor(&mut self, name: &'static str, function: GlobalId, priority: u32) -> Result<()> {
        let function = self.own_function(function)?;
        let signature = self.ty(self.global(function).value_type()).as_function();
        let takes_nothing = signature.is_some_and(|signature| signature.parameters().is_empty());
        ensure!(takes_nothing, Misuse, "{} has parameters, so it cannot be in @{name}", self.at(function));
        let space = self.ty(self.global(function).ty()).address_space().unwrap_or(0);
        let plain = self.function_type(TypeId::VOID, &[])?;
        let fields = [TypeId::I32, self.pointer_to(plain, space)?, self.pointer_to(TypeId::I8, 0)?];
        let element = self.struct_type(&fields)?;
        let mut list = self.appending(name, element)?;
        let fields: Vec<TypeId> = self.ty(list.element).struct_fields().into_iter().flatten().collect();
        let [TypeId::I32, callee, data] = fields[..] else { bail!(Misuse, "@{name} is not a list of functions") };
        let entry = [self.const_i32(priority as i32), self.address_as(function, callee)?, self.const_zero(data)?];
        list.elements.push(self.const_aggregate(list.element, &entry)?);
        self.store_appending(list, "")
    }

    /// Lists globals in `llvm.used`, so that neither the optimiser nor the linker drops them. Each call makes the
    /// list anew, so give many at once.
    ///
    /// # Errors
    /// If one has no name, or the module's `llvm.used` is not a list of pointers.
    pub fn mark_used(&mut self, globals: &[GlobalId]) -> Result<()> {
        self.add_used("llvm.used", globals)
    }

    /// As [`mark_used`](Self::mark_used) with `llvm.compiler.used`, which leaves the linker free to drop them.
    ///
    /// # Errors
    /// As for [`mark_used`](Self::mark_used).
    pub fn mark_compiler_used(&mut self, globals: &[GlobalId]) -> Result<()> {
        self.add_used("llvm.compiler.used", globals)
    }

    fn add_used(&mut self, name: &'static str, globals: &[GlobalId]) -> Result<()> {
        let element = self.pointer_to(TypeId::I8, 0)?;
        let mut list = self.appending(name, element)?;
        let mut listed: HashSet<ConstId> = list.elements.iter().copied().collect();
        for &global in globals {
            self.own(global)?;
            ensure!(!self.global(global).name().is_empty(), Misuse, "{} cannot be in @{name}", self.at(global));
            let address = self.address_as(global, list.element)?;
            list.elements.extend(listed.insert(address).then_some(address));
        }
        if globals.is_empty() { Ok(()) } else { self.store_appending(list, "llvm.metadata") }
    }

    fn address_as(&mut self, global: GlobalId, pointer: TypeId) -> Result<ConstId> {
        let ty = self.global(global).ty();
        ensure!(self.is_pointer(pointer), Misuse, "{} cannot be listed as {}", self.at(global), self.brief(pointer));
        match self.ty(ty).address_space() == self.ty(pointer).address_space() {
            _ if ty == pointer => Ok(global.into()),
            true => self.const_cast(CastOp::BITCAST, global, pointer),
            false => self.const_cast(CastOp::ADDRSPACECAST, global, pointer),
        }
    }

    /// The list of a name. A new one has elements of the type that is given.
    fn appending(&self, name: &'static str, element: TypeId) -> Result<Appending> {
        let Some(found) = self.global_named(name) else {
            return Ok(Appending { name, variable: None, element, elements: Vec::new() });
        };
        let (Some(variable), TypeKind::Array(array)) = (found.as_variable(), self.ty(found.value_type()).kind()) else {
            bail!(Misuse, "@{name} is not an array");
        };
        let elements = match variable.initializer().map(|initializer| self.constant(initializer).kind()) {
            Some(ConstantKind::Aggregate(aggregate)) => aggregate.elements().collect(),
            None | Some(ConstantKind::Null(_)) => Vec::new(),
            Some(_) => bail!(Misuse, "@{name} does not list its elements"),
        };
        Ok(Appending { name, variable: Some(found.id()), element: array.element(), elements })
    }

    fn store_appending(&mut self, list: Appending, section: &str) -> Result<()> {
        let initializer = self.const_array(list.element, &list.elements)?;
        let Some(variable) = list.variable else {
            let variable = global::Variable::new().name(list.name).initializer(initializer).section(section);
            return self.add_global(variable.linkage(Linkage::APPENDING)).map(drop);
        };
        let (value_type, old) = (self.constant(initializer).ty(), self.global(variable).ty());
        let ty = self.pointer_to(value_type, self.ty(old).address_space().unwrap_or(0))?;
        ensure!(ty == old || !self.is_in_use(variable.0), Misuse, "@{} is in use, so it cannot grow", list.name);
        let mut words = self.record(variable.0).words.to_vec();
        (words[at::Variable::ty], words[at::Variable::value_type]) = (ty.0, value_type.0);
        words[at::Variable::initializer] = initializer.0;
        words[at::Variable::linkage] = self.int_word(Linkage::APPENDING.0.into());
        self.store_record(variable.0, &words);
        Ok(())
    }
}
