//! The lists that number what a file holds: predicted, and then corrected to be the file's.
//!
//! One wrong place in a list would make every later number wrong, so each is put right before any record is made. A
//! corrected list has a null where the file has something that the module does not.

use std::ops::Range;

use super::census::{Census, Counted};
use super::metadata::{Located, MetadataOrder, is_location_item};
use crate::error::{Result, ensure};
use crate::ir::body::BodyData;
use crate::ir::word::{Tag, Word};
use crate::ir::{GlobalId, Module};
use crate::limits::Budget;
use crate::llvm::export::survey::Survey;

/// Which list is meant.
#[derive(Clone, Copy)]
pub(crate) enum List<'a> {
    Types,
    /// The globals, and the constants of the module.
    Values,
    /// That of the module and of the defined functions.
    Metadata(&'a MetadataOrder<'a>),
    Constants(GlobalId),
    /// The arguments, blocks and instructions that have names.
    Names(GlobalId),
}

pub(crate) trait Corrector {
    /// Makes `items` the file's list. Its first `predicted` are the prediction, and the rest are there to choose from.
    fn correct(&mut self, list: List<'_>, items: &mut Vec<Word>, predicted: usize) -> Result<()>;
}

/// Some of `Orders::metadata`, and the number after its last.
#[derive(Clone, Default)]
pub(super) struct Part {
    pub(super) items: Range<usize>,
    pub(super) end_number: u32,
}

pub(super) struct FunctionOrders<'m> {
    pub(super) id: GlobalId,
    pub(super) body: &'m BodyData,
    pub(super) constants: Vec<Word>,
    pub(super) names: Vec<Word>,
    pub(super) metadata: Part,
    pub(super) wrapped: Range<usize>,
    pub(super) located: Range<usize>,
}

pub(crate) struct Orders<'m> {
    pub(super) module: &'m Module,
    pub(super) survey: Survey<'m>,
    pub(super) types: Vec<Word>,
    pub(super) attribute_lists: Vec<Word>,
    pub(super) values: Vec<Word>,
    /// Without nulls.
    pub(super) metadata: Vec<Word>,
    pub(super) module_metadata: Part,
    pub(super) locations: Vec<Located>,
    pub(super) functions: Vec<FunctionOrders<'m>>,
    pub(super) wrapped: Vec<Word>,
    pub(super) located: Vec<(u32, u32)>,
}

fn correct_whole(corrector: &mut dyn Corrector, list: List<'_>, mut items: Vec<Word>) -> Result<Vec<Word>> {
    let predicted = items.len();
    if predicted > 0 || !matches!(list, List::Names(_)) {
        corrector.correct(list, &mut items, predicted)?;
    }
    Ok(items)
}

fn named_locals(body: &BodyData) -> Vec<Word> {
    let arguments = body.argument_names.iter().enumerate().filter(|(_, name)| !name.is_null());
    let blocks = body.blocks.iter().enumerate().filter(|(_, block)| !block.name.is_null());
    let insts = body.insts.iter().enumerate().filter(|(_, inst)| inst.is_named);
    let arguments = arguments.map(|(index, _)| Word::new(Tag::Argument, index));
    let blocks = blocks.map(|(index, _)| Word::new(Tag::Block, index));
    arguments.chain(blocks).chain(insts.map(|(index, _)| Word::new(Tag::Instruction, index))).collect()
}

/// A large constant may be listed for each of many functions.
fn charge_for(constants: &[Word], module: &Module, budget: &Budget) -> Result<()> {
    let words = constants.iter().flat_map(|constant| module.table(Tag::Constant).words_of(constant.index()));
    budget
        .charge(words.map(|&word| 4 + if word.is(Tag::String) { module.bytes(word).len() as u64 } else { 0 }).sum(), 1)
}

impl<'m> Orders<'m> {
    /// The module must be packed. LLVM sorts constants unless it keeps the order of uses.
    pub(crate) fn of(
        module: &'m Module,
        sorts_constants: bool,
        corrector: &mut dyn Corrector,
        budget: &Budget,
    ) -> Result<Self> {
        let insts: usize = module.bodies.iter().flatten().map(|body| body.insts.len()).sum();
        let is_small = insts + module.table(Tag::Node).len() < Word::INDEX_LIMIT;
        ensure!(is_small, LimitExceeded, "the module is too large for its bitcode to be predicted");
        let mut survey = Survey::bare(module);
        let mut census = Census::of(module, &survey.globals);
        let types = correct_whole(corrector, List::Types, std::mem::take(&mut census.types.list))?;
        let mut type_numbers = vec![0; module.table(Tag::Type).len()];
        (0..).zip(&types).filter(|(_, ty)| !ty.is_null()).for_each(|(number, ty)| type_numbers[ty.index()] = number);
        let type_numbers = sorts_constants.then_some(&type_numbers[..]);

        let values = module_values(&mut census, &survey.globals, type_numbers, corrector)?;
        for (number, global) in (0..).zip(&values).filter(|(_, word)| word.is(Tag::Global)) {
            survey.global_numbers[global.index()] = number;
        }
        let list = census.metadata.take_list(census.functions.len());
        let metadata = correct_whole(corrector, List::Metadata(&census.metadata), list)?;

        let mut functions = Vec::with_capacity(census.functions.len());
        let order = &mut census.of_code;
        order.uses.fill(0);
        values.iter().filter(|word| word.is(Tag::Constant)).for_each(|constant| order.uses[constant.index()] = 1);
        for Counted { id, body, operands, wrapped, located } in census.functions {
            census.operands[operands].iter().for_each(|&word| order.add(word, &mut census.types));
            charge_for(&order.list, module, budget)?;
            type_numbers.into_iter().for_each(|numbers| order.sort(numbers));
            order.list.iter().for_each(|constant| order.uses[constant.index()] = 0);
            let constants = correct_whole(corrector, List::Constants(id), std::mem::take(&mut order.list))?;
            let names = correct_whole(corrector, List::Names(id), named_locals(body))?;
            functions.push(FunctionOrders { id, body, constants, names, metadata: Part::default(), wrapped, located });
        }

        let mut kinds: Vec<(Word, usize)> = census.kinds.into_iter().collect();
        kinds.sort_unstable_by_key(|&(_, place)| place);
        survey.kind_numbers =
            kinds.into_iter().map(|(kind, _)| (kind, survey.kinds.number(module.bytes(kind)))).collect();
        survey.comdats = census.comdats;
        survey.metadata_numbers = census.metadata.owners;
        let mut orders = Self {
            module,
            survey,
            types,
            attribute_lists: census.attribute_lists,
            values,
            metadata,
            module_metadata: Part::default(),
            locations: census.metadata.locations,
            functions,
            wrapped: census.wrapped,
            located: census.located,
        };
        orders.number_metadata();
        Ok(orders)
    }

    /// A function's numbers go on from the module's. What the list lacks has the number zero.
    fn number_metadata(&mut self) {
        let (numbers, mut kept, mut number) = (&mut self.survey.metadata_numbers, 0, 0);
        numbers.clear();
        let mut part = &mut self.module_metadata;
        let mut module_count = None;
        for position in 0..self.metadata.len() {
            let word = self.metadata[position];
            if word.is_int() && !word.is_null() {
                number = *module_count.get_or_insert(number);
                part = &mut self.functions[word.0 as usize - 1].metadata;
                *part = Part { items: kept..kept, end_number: number };
                continue;
            }
            if is_location_item(word) {
                self.locations[word.index()].number = number;
            } else if !word.is_null() {
                numbers.set(word, number);
            }
            self.metadata[kept] = word;
            (kept, number) = (kept + usize::from(!word.is_null()), number + 1);
            (part.items.end, part.end_number) = (kept, number);
        }
        for located in self.locations.iter_mut().filter(|located| located.word.is(Tag::Node)) {
            located.number = numbers.get(located.word);
        }
    }
}

/// The constants of code are there to choose from, as a writer may give any of them to the module.
fn module_values(
    census: &mut Census<'_>,
    globals: &[GlobalId],
    type_numbers: Option<&[u32]>,
    corrector: &mut dyn Corrector,
) -> Result<Vec<Word>> {
    type_numbers.into_iter().for_each(|numbers| census.of_module.sort(numbers));
    let mut values: Vec<Word> = globals.iter().map(|global| global.0).chain(census.of_module.list.drain(..)).collect();
    let predicted = values.len();
    values.extend(census.of_code.list.drain(..).filter(|constant| census.of_module.uses[constant.index()] == 0));
    corrector.correct(List::Values, &mut values, predicted)?;
    Ok(values)
}
