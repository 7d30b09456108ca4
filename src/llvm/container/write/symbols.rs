//! The names that an archive's index lists for each member.

use std::collections::{HashMap, HashSet};

use object::read::archive::ArchiveFile;
use object::read::coff::{ImportFile, ImportType};
use object::{Object, ObjectSymbol};

use crate::error::{Result, error};
use crate::ir::symbols::linker_names;
use crate::llvm::container::objects::{MAX_NAME_SHARING, damaged, parse_object};
use crate::llvm::container::streams;
use crate::llvm::import::{ImportOptions, import};

type Names = Vec<Vec<u8>>;

pub(super) struct Symbols<'o> {
    /// What the old index says, by the offset of a member's header.
    listed: HashMap<u64, Names>,
    /// The bytes that names may still take.
    allowance: usize,
    options: &'o ImportOptions,
}

impl<'o> Symbols<'o> {
    pub(super) fn new(archive: &ArchiveFile<'_>, len: usize, options: &'o ImportOptions) -> Result<Self> {
        let mut symbols = Self { listed: HashMap::new(), allowance: len.saturating_mul(MAX_NAME_SHARING), options };
        for symbol in archive.symbols().map_err(damaged("archive"))?.into_iter().flatten() {
            let symbol = symbol.map_err(damaged("archive"))?;
            let name = symbols.admit(symbol.name())?;
            symbols.listed.entry(symbol.offset().0).or_default().push(name);
        }
        Ok(symbols)
    }

    /// The names for the member at `offset`, which held `old` and holds `new`.
    pub(super) fn of_member(&mut self, offset: u64, old: &[u8], new: &[u8]) -> Result<Names> {
        self.allowance = self.allowance.saturating_add(new.len().saturating_mul(MAX_NAME_SHARING));
        let (listed, is_bitcode) = (self.listed.remove(&offset).unwrap_or_default(), streams::is_bitcode(new));
        // Of what has not changed, the archiver knew best. Machine code never has.
        if !listed.is_empty() && (!is_bitcode || std::ptr::eq(old, new)) {
            return Ok(listed);
        }
        if !is_bitcode {
            return self.of_machine_code(new);
        }
        let (mut names, has_assembly) = self.of_bitcode(new)?;
        // The archiver had an assembler, and so saw what macros and the like define.
        if has_assembly && !listed.is_empty() {
            let known: HashSet<_> = self.of_bitcode(old)?.0.into_iter().chain(names.iter().cloned()).collect();
            names.extend(listed.into_iter().filter(|name| !known.contains(name)));
        }
        Ok(names)
    }

    /// The symbols of all the modules, and whether any has module-level assembly.
    fn of_bitcode(&mut self, bitcode: &[u8]) -> Result<(Names, bool)> {
        let (mut names, mut has_assembly) = (Vec::new(), false);
        for imported in import(bitcode, self.options)? {
            for name in linker_names(imported.module())? {
                names.push(self.admit(&name)?);
            }
            has_assembly |= !imported.module().assembly().is_empty();
        }
        Ok((names, has_assembly))
    }

    fn of_machine_code(&mut self, member: &[u8]) -> Result<Names> {
        if let Ok(stub) = ImportFile::parse(member) {
            let thunk = (stub.import_type() != ImportType::Data).then(|| stub.symbol().to_vec());
            return Ok([[b"__imp_", stub.symbol()].concat()].into_iter().chain(thunk).collect());
        }
        let Ok(file) = parse_object(member) else { return Ok(Vec::new()) };
        let defined = file.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined());
        defined.map(|symbol| self.admit(symbol.name_bytes().map_err(damaged("object file"))?)).collect()
    }

    fn admit(&mut self, name: &[u8]) -> Result<Vec<u8>> {
        let left = self.allowance.checked_sub(name.len());
        self.allowance =
            left.ok_or_else(|| error!(Malformed, "the names of the archive's symbols overlap too much"))?;
        Ok(name.to_vec())
    }
}
