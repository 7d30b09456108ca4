//! Comdats, global variables, functions, aliases and ifuncs.

use super::file::BitcodeModule;
use super::importer::Importer;
use super::record::{Operands, alignment, entry, known, optional_entry, unknown};
use super::support::too_old;
use super::values::{Ahead, Slot};
use crate::error::{Result, bail, ensure, error};
use crate::ir::globals::{Kind, at};
use crate::ir::release::Feature;
use crate::ir::table::Storage;
use crate::ir::word::{GlobalId, Tag, TypeId, Word};
use crate::ir::{CodeModel, ComdatSelection, DllStorage, Linkage, ThreadLocal, UnnamedAddr, Visibility};
use crate::llvm::codes::module;

/// The highest number of a calling convention.
pub(super) const CONVENTION_MASK: u64 = 1023;

#[derive(Default)]
pub(super) struct Globals {
    pub(super) sections: Vec<Word>,
    pub(super) collectors: Vec<Word>,
    comdats: Vec<Word>,
    /// Whether names are in the module's symbol table and in the records of comdats, as they were before LLVM 5.
    pub(super) are_named_in_place: bool,
    /// The value id of each function that has a body.
    pub(super) defined: Vec<(u64, GlobalId)>,
}

fn linkage(code: u64) -> Result<Word> {
    let linkage = match code {
        0 | 5 | 6 | 15 => Linkage::EXTERNAL,
        2 => Linkage::APPENDING,
        3 => Linkage::INTERNAL,
        7 => Linkage::EXTERN_WEAK,
        8 => Linkage::COMMON,
        9 | 13 | 14 => Linkage::PRIVATE,
        12 => Linkage::AVAILABLE_EXTERNALLY,
        1 | 16 => Linkage::WEAK,
        10 | 17 => Linkage::WEAK_ODR,
        4 | 18 => Linkage::LINKONCE,
        11 | 19 => Linkage::LINKONCE_ODR,
        _ => return Err(unknown("linkage", code)),
    };
    Ok(Word::small(linkage.number()))
}

fn visibility(operands: &mut Operands<'_>) -> Result<Word> {
    known(Visibility::NAMES, operands.or_zero(), "visibility")
}

fn dll_storage(operands: &mut Operands<'_>) -> Result<Word> {
    known(DllStorage::NAMES, operands.or_zero(), "DLL storage class")
}

fn thread_local(operands: &mut Operands<'_>) -> Result<Word> {
    known(ThreadLocal::NAMES, operands.or_zero(), "thread-local model")
}

fn unnamed_addr(operands: &mut Operands<'_>) -> Result<Word> {
    known(UnnamedAddr::NAMES, operands.or_zero(), "kind of unnamed address")
}

/// Zig writes 2 for a symbol that is local only by its linkage, which LLVM reads as 0.
fn dso_local(operands: &mut Operands<'_>) -> Word {
    (operands.or_zero() == 1).into()
}

/// A constant whose id counts from one. Constants come after globals, so it is looked up later.
fn optional_constant(id: u64) -> Result<Word> {
    if id == 0 { Ok(Word::NULL) } else { Ahead::Value.word(id - 1) }
}

impl<'a> BitcodeModule<'a> {
    /// Reads an offset and a length in the string table.
    pub(super) fn table_bytes(&self, operands: &mut Operands<'_>) -> Result<&'a [u8]> {
        let (offset, len) = (operands.or_zero(), operands.or_zero());
        if len == 0 {
            return Ok(&[]);
        }
        let Some(table) = self.string_table else {
            bail!(Truncated, "the bitcode ends before the string table that holds the module's names");
        };
        let string = (|| table.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(len).ok()?))();
        string.ok_or_else(|| error!(Malformed, "a name lies outside the string table"))
    }
}

impl Importer<'_> {
    fn table_string(&mut self, operands: &mut Operands<'_>) -> Result<Word> {
        let string = self.source.table_bytes(operands)?;
        if !string.is_empty() {
            self.account_bytes(string.len())?;
        }
        Ok(self.module.bytes_word(string))
    }

    pub(super) fn read_global(&mut self, code: u32, operands: &mut Operands<'_>) -> Result<()> {
        let len = operands.0.len();
        let mut name = if self.globals.are_named_in_place { Word::NULL } else { self.table_string(operands)? };
        if code == module::COMDAT {
            let selection = known(ComdatSelection::NAMES, operands.next()?.wrapping_sub(1), "kind of comdat")?;
            if self.globals.are_named_in_place {
                name = self.name_word(operands.counted()?)?;
            }
            self.globals.comdats.push(self.module.push_record(Tag::Comdat, 0, Storage::Distinct, &[name, selection]));
            return Ok(());
        }
        let kind = match code {
            module::GLOBALVAR => Kind::Variable,
            module::FUNCTION => Kind::Function,
            module::ALIAS => Kind::Alias,
            _ => Kind::IFunc,
        };
        let value_type = self.ty(operands)?;
        self.with_words(|this, words| {
            words.resize(kind.schema().fields.len(), Word::NULL);
            let space = match kind {
                Kind::Variable => this.variable_fields(operands, len, words)?,
                Kind::Function => this.function_fields(operands, len, words)?,
                Kind::Alias | Kind::IFunc => this.indirect_fields(kind, operands, words)?,
            };
            let is_signature = kind != Kind::Function || this.module.ty(value_type).as_function().is_some();
            ensure!(is_signature, Malformed, "the type of a function is not a function type");
            let ty: TypeId = this.pointer_to(value_type, space)?;
            (words[at::Variable::ty], words[at::Variable::name]) = (ty.0, name);
            words[at::Variable::value_type] = value_type.0;
            let word = this.module.push_record(Tag::Global, kind as u8, Storage::Distinct, words);
            this.values.push(Slot { word, ty });
            Ok(())
        })
    }

    /// Reads an entry of the module's symbol table as a name.
    pub(super) fn name_global(&mut self, id: u64, name: &[u64]) -> Result<()> {
        let global = entry(&self.values, id, "global")?.word;
        ensure!(global.is(Tag::Global), Malformed, "value {id} is given a name, but is no global");
        self.account_bytes(name.len())?;
        self.module.table_mut(Tag::Global).words_of_mut(global.index())[at::Variable::name] = self.name_word(name)?;
        Ok(())
    }

    fn partition(&mut self, operands: &mut Operands<'_>) -> Result<Word> {
        self.evidence.shape(Feature::Partitions, !operands.is_empty());
        let partition = self.table_string(operands)?;
        self.evidence.uses_if(Feature::Partitions, !partition.is_null());
        Ok(partition)
    }

    /// Fills in the fields of a variable, and returns its address space.
    fn variable_fields(&mut self, operands: &mut Operands<'_>, len: usize, words: &mut [Word]) -> Result<u64> {
        use at::Variable as at;
        let packed = operands.next()?;
        if packed & 2 == 0 {
            return Err(too_old("a global variable without its value's type"));
        }
        words[at::is_constant] = (packed & 1 == 1).into();
        words[at::initializer] = optional_constant(operands.next()?)?;
        words[at::linkage] = linkage(operands.next()?)?;
        words[at::align] = alignment(operands.next()?)?;
        words[at::section] = optional_entry(&self.globals.sections, operands.next()?, "section")?;
        if operands.is_empty() {
            return Ok(packed >> 2);
        }
        self.evidence.shape(Feature::GlobalSanitizer, len > 18);
        self.evidence.shape(Feature::GlobalCodeModel, len > 19);
        words[at::visibility] = visibility(operands)?;
        words[at::thread_local] = thread_local(operands)?;
        words[at::unnamed_addr] = unnamed_addr(operands)?;
        words[at::is_externally_initialized] = (operands.or_zero() != 0).into();
        words[at::dll_storage] = dll_storage(operands)?;
        words[at::comdat] = optional_entry(&self.globals.comdats, operands.or_zero(), "comdat")?;
        let list = self.attribute_list(operands.or_zero())?;
        words[at::attributes] = if list.is_null() { list } else { self.module.record(list).word(0) };
        words[at::is_dso_local] = dso_local(operands);
        words[at::partition] = self.partition(operands)?;
        words[at::sanitizers] = match operands.or_zero() {
            sanitizers @ ..16 => Word::small(sanitizers as u32),
            sanitizers => return Err(unknown("sanitizer settings", sanitizers)),
        };
        words[at::code_model] = known(CodeModel::NAMES, operands.or_zero(), "code model")?;
        self.evidence.uses_if(Feature::GlobalSanitizer, !words[at::sanitizers].is_null());
        self.evidence.uses_if(Feature::GlobalCodeModel, !words[at::code_model].is_null());
        Ok(packed >> 2)
    }

    fn function_fields(&mut self, operands: &mut Operands<'_>, len: usize, words: &mut [Word]) -> Result<u64> {
        use at::Function as at;
        self.evidence.shape(Feature::PreferredAlignment, len > 21);
        let convention = operands.next()?;
        ensure!(convention <= CONVENTION_MASK, Malformed, "there is no calling convention {convention}");
        words[at::calling_convention] = Word::small(convention as u32);
        if operands.next()? == 0 {
            let function = GlobalId::at(self.module.table(Tag::Global).len());
            self.globals.defined.push((self.values.len() as u64, function));
        }
        words[at::linkage] = linkage(operands.next()?)?;
        words[at::attributes] = self.attribute_list(operands.next()?)?;
        words[at::align] = alignment(operands.next()?)?;
        words[at::section] = optional_entry(&self.globals.sections, operands.next()?, "section")?;
        words[at::visibility] = visibility(operands)?;
        words[at::garbage_collector] = optional_entry(&self.globals.collectors, operands.or_zero(), "collector")?;
        words[at::unnamed_addr] = unnamed_addr(operands)?;
        words[at::prologue] = optional_constant(operands.or_zero())?;
        words[at::dll_storage] = dll_storage(operands)?;
        words[at::comdat] = optional_entry(&self.globals.comdats, operands.or_zero(), "comdat")?;
        words[at::prefix] = optional_constant(operands.or_zero())?;
        words[at::personality] = optional_constant(operands.or_zero())?;
        words[at::is_dso_local] = dso_local(operands);
        // The pointers of a release that could not say otherwise are all in address space 0.
        let has_spaces =
            || self.source.identity.claimed_release().is_none_or(|it| it.has(Feature::FunctionAddressSpace));
        let space = operands.optional().unwrap_or_else(|| if has_spaces() { self.spaces.program.into() } else { 0 });
        self.evidence.uses_if(Feature::FunctionAddressSpace, space != 0);
        words[at::partition] = self.partition(operands)?;
        words[at::preferred_align] = alignment(operands.or_zero())?;
        self.evidence.uses_if(Feature::PreferredAlignment, !words[at::preferred_align].is_null());
        Ok(space)
    }

    fn indirect_fields(&mut self, kind: Kind, operands: &mut Operands<'_>, words: &mut [Word]) -> Result<u64> {
        use at::Alias as at;
        let space = operands.next()?;
        words[at::aliasee] = Ahead::Value.word(operands.next()?)?;
        words[at::linkage] = linkage(operands.next()?)?;
        words[at::visibility] = visibility(operands)?;
        if kind == Kind::Alias {
            words[at::dll_storage] = dll_storage(operands)?;
            words[at::thread_local] = thread_local(operands)?;
            words[at::unnamed_addr] = unnamed_addr(operands)?;
        }
        words[at::is_dso_local] = dso_local(operands);
        words[at::partition] = self.partition(operands)?;
        Ok(space)
    }

    /// Gives the globals their constants, now that all are read.
    pub(super) fn resolve_globals(&mut self) -> Result<()> {
        for position in 0..self.module.table(Tag::Global).words.len() {
            let word = self.module.table(Tag::Global).words[position];
            if Ahead::Value.is(word) {
                self.module.table_mut(Tag::Global).words[position] = self.constant_at(word.index() as u64)?;
            }
        }
        Ok(())
    }
}

const _: () = assert!(at::Alias::aliasee == at::IFunc::resolver);
