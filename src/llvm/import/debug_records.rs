//! Debug locations and debug records. Both are stored after the instruction that they belong to.

use super::importer::Importer;
use super::record::{Operands, entry};
use crate::error::{Error, Result, ensure, error};
use crate::ir::DebugLoc;
use crate::ir::instructions::Kind;
use crate::ir::nodes::{self, at};
use crate::ir::release::Feature;
use crate::ir::schema::Record;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, TypeId, Word};
use crate::llvm::codes::function as code;

#[cold]
fn without_instruction() -> Error {
    error!(Malformed, "a debug location or record comes before any instruction")
}

/// A location from the operands of its record, in their order.
#[inline(always)]
fn location(line: u64, column: u64, scope: Word, inlined_at: Word, rest: [u64; 3]) -> Result<DebugLoc> {
    let (Ok(line), Ok(atom_rank)) = (u32::try_from(line), u8::try_from(rest[2])) else {
        return Err(error!(Malformed, "a debug location has an impossible line or atom rank"));
    };
    // LLVM forgets a column that does not fit.
    let column = u16::try_from(column).unwrap_or(0);
    Ok(DebugLoc { line, column, scope, inlined_at, is_implicit: rest[0] != 0, atom_group: rest[1], atom_rank })
}

#[inline(always)]
fn location_in(record: Record<'_>) -> Result<DebugLoc> {
    use at::Location as at;
    let (scope, inlined_at) = (record.word(at::scope), record.word(at::inlined_at));
    let is_location = record.kind == nodes::Kind::Location as u8
        && scope.is(Tag::Node)
        && (inlined_at.is_null() || inlined_at.is(Tag::Node));
    ensure!(is_location, Malformed, "the location of an instruction or debug record is not a DILocation in a scope");
    let int = |field| record.strings.int(record.word(field));
    let rest = [int(at::is_implicit_code), int(at::atom_group), int(at::atom_rank)];
    location(int(at::line), int(at::column), scope, inlined_at, rest)
}

impl Importer<'_> {
    #[inline(always)]
    pub(super) fn read_location(&mut self, operands: &mut Operands<'_>) -> Result<()> {
        self.evidence.shape(Feature::LocationAtoms, operands.0.len() > 5);
        self.evidence.uses_if(Feature::LocationAtoms, operands.0.len() > 5);
        let (line, column) = (operands.next()?, operands.next()?);
        let scope = self.node_at(operands.next()?.wrapping_sub(1))?;
        let inlined_at = match operands.next()? {
            0 => Word::NULL,
            id => self.node_at(id - 1)?,
        };
        let rest = [operands.or_zero(), operands.or_zero(), operands.or_zero()];
        self.evidence.uses_if(Feature::ImplicitCode, rest[0] != 0);
        self.function.last_location =
            self.function.body.push_location(location(line, column, scope, inlined_at, rest)?);
        self.set_location(self.function.last_location)
    }

    #[inline(always)]
    pub(super) fn set_location(&mut self, location: u32) -> Result<()> {
        self.function.body.insts.last_mut().ok_or_else(without_instruction)?.location = location;
        Ok(())
    }

    /// Adds the location that a `DILocation` node describes to the body.
    pub(super) fn location_of_node(&mut self, node: Word) -> Result<u32> {
        if let Some((kind, storage, words)) = self.indexed_node(node)? {
            let location = location_in(Record { kind, storage, words: &words, strings: &self.module.strings })?;
            return Ok(self.function.body.push_location(location));
        }
        Ok(self.function.body.push_location(location_in(self.module.record(node))?))
    }

    /// A value for metadata to hold. An instruction is named by its id until the end, as a debug record may move it.
    #[inline]
    pub(super) fn movable_value(&mut self, id: u64) -> Result<Word> {
        let word = self.value_at(id)?;
        let may_move = word.is(Tag::Instruction) && word.index() + 1 == self.function.body.insts.len();
        if may_move { self.value_ahead(id) } else { Ok(word) }
    }

    pub(super) fn read_debug_record(&mut self, record: u32, operands: &mut Operands<'_>) -> Result<()> {
        let last = self.function.body.insts.len().checked_sub(1).ok_or_else(without_instruction)?;
        let is_declare_value = record == code::DEBUG_DECLARE_VALUE;
        self.evidence.uses(if is_declare_value { Feature::DeclareValueRecords } else { Feature::DebugRecords });
        let node = self.node_at(operands.next()?)?;
        let is_distinct = match self.indexed_node(node)? {
            Some((_, storage, _)) => storage,
            None => self.module.table(Tag::Node).entries[node.index()].storage,
        } == Storage::Distinct;
        let (location, location_node) =
            if is_distinct { (0, node) } else { (self.location_of_node(node)?, Word::NULL) };
        let subject = self.node_at(operands.next()?)?;
        if record == code::DEBUG_LABEL {
            self.function.body.push_inst(Kind::DebugLabel, TypeId::VOID, &[subject, location_node]);
        } else {
            let expression = self.node_at(operands.next()?)?;
            let value = match record {
                code::DEBUG_VALUE_SIMPLE => self.movable_value(self.absolute(operands.next()?))?,
                _ => entry(&self.metadata.by_id, operands.next()?, "metadata")?,
            };
            let mut words = [value, subject, expression, location_node, Word::NULL, Word::NULL, Word::NULL];
            let kind = match record {
                code::DEBUG_ASSIGN => {
                    let (id, address_expression) = (self.node_at(operands.next()?)?, self.node_at(operands.next()?)?);
                    let address = entry(&self.metadata.by_id, operands.next()?, "metadata")?;
                    words[4..].copy_from_slice(&[id, address, address_expression]);
                    Kind::DebugAssign
                }
                code::DEBUG_DECLARE => Kind::DebugDeclare,
                code::DEBUG_DECLARE_VALUE => Kind::DebugDeclareValue,
                _ => Kind::DebugValue,
            };
            self.function.body.push_inst(kind, TypeId::VOID, &words);
        }
        self.move_behind_record(last, location);
        Ok(())
    }

    /// Lets the debug record just added change places with the instruction at `index`.
    #[inline]
    fn move_behind_record(&mut self, index: usize, location: u32) {
        let insts = &mut self.function.body.insts;
        insts[index + 1].location = location;
        insts.swap(index, index + 1);
        if insts[index + 1].ty != TypeId::VOID {
            self.values[self.function.last_result].word = Word::new(Tag::Instruction, index + 1);
        }
    }
}
