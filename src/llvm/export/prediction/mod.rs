//! Predicting the records that LLVM wrote for a module, so that `exact` need store only how a file differs.
//!
//! The records are the exporter's own, in LLVM's order and with LLVM's numbers. **Stored files depend on every detail
//! of what is predicted**, right or wrong: `spec/exact.md` defines it, and the frozen files pin it. Nothing here may
//! depend on ids or on what no root reaches, since saving keeps neither.

mod census;
mod metadata;
mod node_operands;
mod orders;
mod symbols;
mod values;

use foldhash::HashMap;

use self::metadata::is_location_item;
pub(crate) use self::metadata::part_start;
use self::orders::FunctionOrders;
pub(crate) use self::orders::{Corrector, List, Orders};
use super::formats::Formats;
use super::types::TypeTable;
use super::{Exporter, MODULE_VERSION, NameTable};
use crate::bitstream::{BlockWriter, Item};
use crate::error::Result;
use crate::ir::word::{AttributeSetId, Tag, Word};
use crate::llvm::codes::{identification, metadata as metadata_code, module, symtab};

/// LLVM indexes the module's metadata if it has more records than this.
const INDEX_THRESHOLD: usize = 25;

/// The tags that LLVM lists in every module.
const BUNDLE_TAGS: [&str; 12] = [
    "deopt",
    "funclet",
    "gc-transition",
    "cfguardtarget",
    "preallocated",
    "gc-live",
    "clang.arc.attachedcall",
    "ptrauth",
    "kcfi",
    "convergencectrl",
    "align",
    "deactivation-symbol",
];

impl Orders<'_> {
    /// Hands over the items of a stream that holds just this module. Offsets are left out, or zero.
    pub(crate) fn predict(&self, listener: &mut dyn FnMut(Item<'_>)) -> Result<()> {
        let formats = Formats::of(self.module, &self.survey);
        let mut exporter = Exporter::new(self.module, &self.survey, &formats);
        exporter.out = BlockWriter::diverted(listener);
        exporter.types = TypeTable::given(self.module, &self.types);
        exporter.bundle_tags = NameTable::starting_with(BUNDLE_TAGS.map(str::as_bytes));
        exporter.constant_numbers.fill(0);
        exporter.predict_module(self)?;
        exporter.predict_symbols();
        Ok(())
    }
}

impl<'m> Exporter<'m> {
    fn predict_module(&mut self, orders: &'m Orders<'m>) -> Result<()> {
        let formats = self.formats;
        self.out.enter(&formats.identification);
        self.emit_text(identification::STRING, self.module.producer());
        self.out.record(identification::EPOCH, &[0]);
        self.out.exit();

        self.out.enter(&formats.module);
        self.out.record(module::VERSION, &[MODULE_VERSION]);
        for &list in &orders.attribute_lists {
            match list.tag() {
                Tag::AttributeSet => self.push_variable_attributes(Some(AttributeSetId(list)))?,
                _ => self.push_attribute_list(list)?,
            }
            self.record.clear();
        }
        self.write_types();
        self.attributes.write(&mut self.out, formats);
        let constants = self.take_constant_numbers(&orders.values, 0);
        self.write_globals()?;
        self.out.record(module::VSTOFFSET, &[0]);
        self.write_constants(&constants)?;
        self.write_metadata_kinds();
        self.predict_module_metadata(orders)?;
        for (format, names) in [(&formats.bundle_tags, &self.bundle_tags), (&formats.sync_scopes, &self.sync_scopes)]
            .map(|(format, table)| (format, NameTable::starting_with(table.names.iter().copied())))
        {
            self.write_names(format, &names);
        }
        orders.functions.iter().try_for_each(|function| self.predict_function(orders, function))?;
        self.out.enter(&formats.value_names);
        for function in &orders.functions {
            self.out.record(symtab::FNENTRY, &[self.constant_number(function.id.0).into()]);
        }
        self.out.exit();
        self.out.exit();
        Ok(())
    }

    /// Numbers the constants among some values by their places, and returns them.
    fn take_constant_numbers(&mut self, values: &[Word], first: u32) -> Vec<Word> {
        let constants = (first..).zip(values).filter(|(_, word)| word.is(Tag::Constant));
        let numbered = constants.map(|(number, &word)| {
            self.constant_numbers[word.index()] = number;
            word
        });
        numbered.collect()
    }

    fn predict_module_metadata(&mut self, orders: &'m Orders<'m>) -> Result<()> {
        let (module, all) = (self.module, &orders.metadata[orders.module_metadata.items.clone()]);
        if all.is_empty() && module.named_metadata.is_empty() {
            return Ok(());
        }
        self.out.enter(&self.formats.metadata);
        let records = self.predict_strings(all);
        let is_indexed = records.len() > INDEX_THRESHOLD;
        if is_indexed {
            self.out.record(metadata_code::INDEX_OFFSET, &[0, 0]);
        }
        self.predict_metadata(orders, records)?;
        if is_indexed {
            self.out.record(metadata_code::INDEX, &[]);
        }
        self.write_named_metadata();
        let others = module.globals().filter(|global| global.as_function().is_none());
        module.functions().chain(others).for_each(|global| self.write_declaration_attachments(global.id()));
        self.out.exit();
        Ok(())
    }

    /// Writes the strings that `all` starts with, and returns the rest.
    fn predict_strings<'w>(&mut self, all: &'w [Word]) -> &'w [Word] {
        let (strings, rest) = all.split_at(all.iter().take_while(|word| word.is(Tag::String)).count());
        self.write_strings(strings);
        rest
    }

    fn predict_metadata(&mut self, orders: &Orders<'_>, items: &[Word]) -> Result<()> {
        for &word in items {
            if is_location_item(word) {
                self.write_location_node(&orders.locations[word.index()].location)?;
            } else if !word.is(Tag::String) {
                self.write_metadata(word)?;
            }
        }
        Ok(())
    }

    fn predict_function(&mut self, orders: &'m Orders<'m>, function: &FunctionOrders<'m>) -> Result<()> {
        self.out.enter(&self.formats.function);
        let first_constant = self.start_body(function.id, function.body, orders.values.len() as u32)?;
        let constants = self.take_constant_numbers(&function.constants, first_constant);
        self.locals.number_results(first_constant + function.constants.len() as u32);
        self.write_constants(&constants)?;
        self.predict_function_metadata(orders, function)?;
        self.write_blocks()?;
        self.predict_local_names(function);
        self.write_attachments(self.module.global(function.id));
        self.out.exit();
        Ok(())
    }

    /// After what only this function reaches come its own values as metadata, and then its argument lists.
    fn predict_function_metadata(&mut self, orders: &Orders<'_>, function: &FunctionOrders<'m>) -> Result<()> {
        self.locals.start_metadata_at(function.metadata.end_number);
        let own = &orders.metadata[function.metadata.items.clone()];
        if !own.is_empty() {
            self.open_metadata_block();
            let records = self.predict_strings(own);
            self.predict_metadata(orders, records)?;
        }
        for &(location, item) in &orders.located[function.located.clone()] {
            self.locals.location_numbers[location as usize - 1] = orders.locations[item as usize].number;
        }
        let wrapped = &orders.wrapped[function.wrapped.clone()];
        for &word in wrapped.iter().filter(|word| !word.is(Tag::Group)) {
            if word.is_record() {
                self.locals.wrapped.insert(word, self.metadata_number(word));
            } else {
                self.wrap(word)?;
            }
        }
        let mut lists = HashMap::<&[Word], u32>::default();
        for &list in wrapped.iter().filter(|word| word.is(Tag::Group)) {
            let values = function.body.group(list).1;
            match lists.get(values) {
                Some(&number) => self.locals.wrapped.insert(list, number),
                None => lists.insert(values, self.wrap(list)?),
            };
        }
        self.close_metadata_block();
        Ok(())
    }

    fn predict_local_names(&mut self, function: &FunctionOrders<'_>) {
        let body = function.body;
        if function.names.is_empty() {
            return;
        }
        self.out.enter(&self.formats.value_names);
        for word in function.names.iter().filter(|word| !word.is_null()) {
            let index = word.index();
            let (code, number, name) = match word.tag() {
                Tag::Block => (symtab::BBENTRY, index as u32, body.blocks[index].name),
                Tag::Argument => (symtab::ENTRY, self.locals.first_argument + index as u32, body.argument_names[index]),
                _ => (symtab::ENTRY, self.locals.numbers[index], body.name_word(&body.insts[index])),
            };
            self.push(number);
            self.emit_text(code, self.module.bytes(name));
        }
        self.out.exit();
    }
}
