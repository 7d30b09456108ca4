//! The records of the module block: its strings, comdats and globals.

use super::refusal::{expressible, inexpressible, number_of, place_of};
use super::{Exporter, NameTable, UNNUMBERED};
use crate::error::{Result, error};
use crate::ir::globals::{Function, Variable, at};
use crate::ir::release::{Feature, Release};
use crate::ir::word::{Tag, Word};
use crate::ir::{
    CallingConvention, CodeModel, ComdatId, ConstId, DataLayout, DllStorage, Global, GlobalKind, Module, Sanitizers,
    ThreadLocal, TypeKind, UnnamedAddr,
};
use crate::llvm::codes::module;

/// LLVM's number for each linkage, in the model's order.
const LINKAGE_CODES: [u32; 11] = [0, 12, 18, 19, 16, 17, 2, 3, 9, 7, 8];
const MAX_CALLING_CONVENTION: u32 = 1023;
const ALL_SANITIZERS: u32 = 0b1111;
/// Says that a variable's record gives the type of its value, not of its address.
const EXPLICIT_TYPE: u64 = 2;

/// The names of globals, comdats and partitions, each once.
#[derive(Default)]
pub(super) struct StringTable {
    offsets: Vec<u32>,
    order: Vec<Word>,
    len: u32,
    /// The names of the types in a summary, which follow the others.
    appended: Vec<u8>,
}

impl StringTable {
    pub(super) fn new(module: &Module) -> Self {
        Self { offsets: vec![UNNUMBERED; module.strings.len()], order: Vec::new(), len: 0, appended: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.len as usize + self.appended.len()
    }

    /// Adds a name once the globals are written, and returns its offset.
    pub(super) fn append(&mut self, name: &[u8]) -> u64 {
        self.appended.extend_from_slice(name);
        (self.len() - name.len()) as u64
    }

    pub(super) fn parts<'a>(&'a self, module: &'a Module) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.order.iter().map(|&string| module.bytes(string)).chain([&self.appended[..]])
    }
}

/// What the records of globals refer to by number, from one.
struct Referents<'m> {
    sections: NameTable<'m>,
    collectors: NameTable<'m>,
    comdats: Vec<u32>,
}

pub(super) fn convention_code(convention: CallingConvention) -> Result<u32> {
    expressible!(convention.number() <= MAX_CALLING_CONVENTION, "the calling convention {}", convention.number());
    Ok(convention.number())
}

impl<'m> Exporter<'m> {
    pub(super) fn write_globals(&mut self) -> Result<()> {
        let header = &self.module.header;
        if self.release < Release::PRESUMED {
            DataLayout::check_release(self.module).map_err(|why| error!(Unexportable, "{why}"))?;
        }
        let comdats = self.write_comdats()?;
        for (code, text) in [(module::TRIPLE, &header.target_triple), (module::DATALAYOUT, &header.data_layout)] {
            if !text.is_empty() {
                self.emit_text(code, text);
            }
        }
        self.write_assembly()?;
        // Without this record LLVM names a module after its file. Only a bare summary, with no producer, lacks it.
        if !header.source_filename.is_empty() || !header.producer.is_empty() {
            self.emit_text(module::SOURCE_FILENAME, &header.source_filename);
        }

        let globals = || self.survey.globals.iter().map(|&id| self.module.global(id));
        let sections = globals().filter_map(|global| {
            global.as_function().map(|function| function.section()).or_else(|| Some(global.as_variable()?.section()))
        });
        let collectors = globals().filter_map(|global| Some(global.as_function()?.garbage_collector()));
        let none = || std::iter::once(&b""[..]);
        let mut referents = Referents {
            sections: NameTable::starting_with(none().chain(sections)),
            collectors: NameTable::starting_with(none().chain(collectors)),
            comdats,
        };
        referents.sections.names[1..].iter().for_each(|name| self.emit_text(module::SECTIONNAME, name));
        referents.collectors.names[1..].iter().for_each(|name| self.emit_text(module::GCNAME, name));
        for global in self.survey.globals.iter().map(|&id| self.module.global(id)) {
            let code = self.global_record(global, &mut referents).map_err(|error| error.within(place_of(global)))?;
            self.emit(code);
        }
        Ok(())
    }

    fn write_assembly(&mut self) -> Result<()> {
        let (parts, header) = (|| self.module.assembly_parts(), &self.module.header);
        let mut tidy = Module::new(self.module.release());
        tidy.set_assembly_parts(parts().map(|part| (part.text(), part.target_cpu(), part.target_features())))?;
        let is_tidy =
            (&tidy.header.assembly, &tidy.header.assembly_targets) == (&header.assembly, &header.assembly_targets);
        expressible!(is_tidy, "module assembly that is not in whole lines, with one part for each run of a target");
        for part in tidy.assembly_parts() {
            for (name, value) in [("target_features", part.target_features()), ("target_cpu", part.target_cpu())] {
                if !value.is_empty() {
                    self.require(Feature::AsmProperties)?;
                    self.emit_text(module::ASM_PROPERTY, &[name.as_bytes(), b"\0", value].concat());
                }
            }
            self.emit_text(module::ASM, part.text());
        }
        Ok(())
    }

    fn write_comdats(&mut self) -> Result<Vec<u32>> {
        let module = self.module;
        let mut numbers = vec![0; module.table(Tag::Comdat).len()];
        for (number, id) in (1..).zip(self.survey.comdats.iter().copied()) {
            let comdat = module.comdat(id);
            let selection = number_of!(comdat.selection())
                .map_err(|error| error.within(format_args!("${}", comdat.name().escape_ascii())))?;
            self.push_symbol(comdat.0.word(0));
            self.push(selection + 1);
            self.emit(module::COMDAT);
            numbers[id.0.index()] = number;
        }
        Ok(numbers)
    }

    /// Pushes the offset and the size of a name in the string table.
    pub(super) fn push_symbol(&mut self, name: Word) {
        let (len, table) = (self.module.bytes(name).len() as u32, &mut self.strings);
        if len > 0 && table.offsets[name.index()] == UNNUMBERED {
            table.offsets[name.index()] = table.len;
            table.order.push(name);
            table.len += len;
        }
        self.record.extend([if len > 0 { table.offsets[name.index()] } else { 0 }, len].map(u64::from));
    }

    fn optional_value(&self, constant: Option<ConstId>) -> u32 {
        constant.map_or(0, |constant| self.constant_number(constant.0) + 1)
    }

    fn global_record(&mut self, global: Global<'m>, referents: &mut Referents<'m>) -> Result<u32> {
        let address_type = self.module.ty(global.ty());
        let space =
            address_type.address_space().ok_or_else(|| inexpressible("a global whose address is no pointer"))?;
        if let TypeKind::TypedPointer(pointer) = address_type.kind() {
            expressible!(pointer.pointee() == global.value_type(), "a global whose address points to another type");
        }
        // LLVM 15 and 16 learn from the type table whether pointers are typed.
        self.type_number(global.ty())?;
        let common = Common {
            space,
            linkage: LINKAGE_CODES[number_of!(global.linkage())? as usize],
            visibility: number_of!(global.visibility())?,
            dll_storage: number_of!(global.dll_storage())?,
            thread_local: number_of!(global.thread_local())?,
            unnamed_addr: number_of!(global.unnamed_addr())?,
            is_dso_local: global.is_dso_local().into(),
            comdat: global.comdat().map_or(0, |ComdatId(comdat)| referents.comdats[comdat.index()]),
            partition: global.record.word(at::Variable::partition),
        };
        self.push_symbol(global.record.word(at::Variable::name));
        self.push_type(global.value_type())?;
        let (code, target) = match global.kind() {
            GlobalKind::Variable(variable) => return self.variable_record(variable, &common, referents),
            GlobalKind::Function(function) => {
                let is_declaration = self.module.body_data(global.id()).is_none();
                return self.function_record(function, is_declaration, &common, referents);
            }
            GlobalKind::Alias(alias) => (module::ALIAS, alias.aliasee()),
            GlobalKind::IFunc(ifunc) => (module::IFUNC, ifunc.resolver()),
        };
        self.push_all([space, self.constant_number(target.0), common.linkage, common.visibility]);
        if code == module::ALIAS {
            expressible!(global.attachment_words().is_empty(), "an attachment on an alias");
            self.push_all([common.dll_storage, common.thread_local, common.unnamed_addr]);
        } else {
            expressible!(global.dll_storage() == DllStorage::DEFAULT, "a DLL storage class on an ifunc");
            expressible!(global.thread_local() == ThreadLocal::NONE, "a thread-local ifunc");
            expressible!(global.unnamed_addr() == UnnamedAddr::NONE, "`unnamed_addr` on an ifunc");
        }
        self.push(common.is_dso_local);
        self.push_partition(common.partition)?;
        Ok(code)
    }

    pub(super) fn push_all<const N: usize>(&mut self, operands: [u32; N]) {
        self.record.extend(operands.map(u64::from));
    }

    fn variable_record(
        &mut self,
        variable: Variable<'m>,
        common: &Common,
        referents: &mut Referents<'m>,
    ) -> Result<u32> {
        self.push(u64::from(common.space) << 2 | EXPLICIT_TYPE | u64::from(variable.is_constant()));
        self.push_all([
            self.optional_value(variable.initializer()),
            common.linkage,
            self.align_code(variable.align().into())?,
            referents.sections.number(variable.section()),
            common.visibility,
            common.thread_local,
            common.unnamed_addr,
            variable.is_externally_initialized().into(),
            common.dll_storage,
            common.comdat,
        ]);
        self.push_variable_attributes(variable.attributes())?;
        self.push(common.is_dso_local);
        self.push_partition(common.partition)?;
        let (sanitizers, code_model) = (variable.sanitizers(), variable.code_model());
        expressible!(sanitizers.number() & !ALL_SANITIZERS == 0, "{sanitizers:?}");
        self.push_since(Feature::GlobalSanitizer, sanitizers.number(), sanitizers != Sanitizers::EMPTY)?;
        self.push_since(Feature::GlobalCodeModel, number_of!(code_model)?, code_model != CodeModel::DEFAULT)?;
        Ok(module::GLOBALVAR)
    }

    /// Pushes an operand that a release added to the end of a record. Older ones have none, so it must not be needed.
    pub(super) fn push_since(&mut self, feature: Feature, operand: u32, is_needed: bool) -> Result<()> {
        if is_needed || self.has(feature) {
            self.require(feature)?;
            self.push(operand);
        }
        Ok(())
    }

    fn push_partition(&mut self, partition: Word) -> Result<()> {
        if !partition.is_null() || self.has(Feature::Partitions) {
            self.require(Feature::Partitions)?;
            self.push_symbol(partition);
        }
        Ok(())
    }

    fn function_record(
        &mut self,
        function: Function<'m>,
        is_declaration: bool,
        common: &Common,
        referents: &mut Referents<'m>,
    ) -> Result<u32> {
        expressible!(function.thread_local() == ThreadLocal::NONE, "a thread-local function");
        self.push_all([convention_code(function.calling_convention())?, is_declaration.into(), common.linkage]);
        self.push_attribute_list(function.attributes().into())?;
        self.push_all([
            self.align_code(function.align().into())?,
            referents.sections.number(function.section()),
            common.visibility,
            referents.collectors.number(function.garbage_collector()),
            common.unnamed_addr,
            self.optional_value(function.prologue()),
            common.dll_storage,
            common.comdat,
            self.optional_value(function.prefix()),
            self.optional_value(function.personality()),
            common.is_dso_local,
        ]);
        self.push_since(Feature::FunctionAddressSpace, common.space, common.space != 0)?;
        self.push_partition(common.partition)?;
        let preferred = function.preferred_align();
        self.push_since(Feature::PreferredAlignment, self.align_code(preferred.into())?, preferred.is_some())?;
        Ok(module::FUNCTION)
    }
}

/// The operands that the records of all globals draw on.
struct Common {
    space: u32,
    linkage: u32,
    visibility: u32,
    dll_storage: u32,
    thread_local: u32,
    unnamed_addr: u32,
    is_dso_local: u32,
    comdat: u32,
    partition: Word,
}
