//! Large modules, made by linking renamed copies of a real one.

use std::path::{Path, PathBuf};
use std::process::Command;

use irpack::Module;
use irpack::ir::build::global;
use irpack::ir::{Global, GlobalKind, Linkage};

use crate::{Result, subject, tools};

/// The first copy keeps its names, so each of its functions is there whatever the number of copies.
pub fn link_copies(file: &Path, copies: usize) -> Result<PathBuf> {
    let bitcode = tools::read(file)?;
    tools::cached(&format!("linked-{copies}.bc"), &bitcode, |linked| {
        let original = subject::import(file, &bitcode)?;
        let mut linker = Command::new("llvm-link-22");
        linker.args(["--preserve-bc-uselistorder=false", "--disable-verify", "-o"]).arg(linked).arg(file);
        for copy in 1..copies {
            let path = linked.with_file_name(format!("copy-{copy}.bc"));
            std::fs::write(&path, renamed(original.clone(), format!(".copy{copy}").as_bytes())?.to_bitcode()?)?;
            linker.arg(path);
        }
        tools::output(&mut linker).map(drop)
    })
}

/// Renames what the module defines, and its comdats, so that the linker merges none of it.
pub fn renamed(mut module: Module, suffix: &[u8]) -> Result<Module> {
    let defined = module.globals().filter(|global| is_named_definition(&module, global));
    for id in defined.map(|global| global.id()).collect::<Vec<_>>() {
        module.rename_global(id, [module.global(id).name(), suffix].concat())?;
        let Some(old) = module.global(id).comdat().map(|comdat| module.comdat(comdat)) else { continue };
        let comdat = module.add_comdat([old.name(), suffix].concat(), old.selection())?;
        match module.global(id).kind() {
            GlobalKind::Function(_) => module.update_global(id, global::Function::new().comdat(comdat))?,
            _ => module.update_global(id, global::Variable::new().comdat(comdat))?,
        }
    }
    Ok(module)
}

fn is_named_definition(module: &Module, global: &Global<'_>) -> bool {
    let is_defined = match global.kind() {
        GlobalKind::Function(_) => module.body(global.id()).is_some(),
        GlobalKind::Variable(variable) => variable.initializer().is_some(),
        _ => true,
    };
    is_defined && !global.name().is_empty() && global.linkage() != Linkage::APPENDING
}
