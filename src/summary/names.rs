//! Naming the globals that have no name.

use crate::error::Result;
use crate::ir::Module;
use crate::ir::module::riders::summary::guid_of_name;

impl Module {
    /// Gives each global without a name one that no other module has, such as `anon.5f0c9e3b7a1d2468.0`.
    ///
    /// ThinLTO knows a global only by its name, and LLVM's linkers crash on one without.
    ///
    /// # Errors
    /// If a global already has one of the new names.
    pub fn name_globals(&mut self) -> Result<()> {
        let unnamed: Vec<_> = self.globals().filter(|it| it.name().is_empty()).map(|it| it.id()).collect();
        let names: Vec<&[u8]> = self.globals().map(|it| it.name()).chain([self.source_filename()]).collect();
        let tag = guid_of_name(&names.concat());
        (0..)
            .zip(unnamed)
            .try_for_each(|(number, global)| self.rename_global(global, format!("anon.{tag:016x}.{number}")))
    }
}
