//! What LLVM's text asks of a module beyond what its bitcode does.
//!
//! The parser refuses some things that bitcode leaves to the verifier, and gives one form to things that have several.
//! A module that keeps to this file prints a text that is read, and that then prints the same.

use crate::generator::fields::Generator;
use crate::ir::attributes::names::place;
use crate::ir::attributes::{self, Captures, Memory};
use crate::ir::dwarf::{Encoding, Operation, SubprogramFlags};
use crate::ir::field::Sort;
use crate::ir::release::Feature;
use crate::ir::word::{Tag, Word};
use crate::ir::{
    AttributeId, AttributeName, ConstId, DllStorage, GlobalId, Linkage, TypeId, Visibility, constants, globals,
    instructions, nodes,
};
use crate::text::syntax::accepted::Accepted;
use crate::text::syntax::node_layout::POINTER_AUTH;
use crate::text::syntax::node_rules;
use crate::text::{Rule, rule_of};

impl Generator<'_> {
    /// A number that an attribute's syntax can spell.
    pub(super) fn spellable_number(&mut self, name: AttributeName, any: u64) -> u64 {
        let mut captured = || self.choose.pick(&[0, 1, 3]) | self.choose.pick(&[0, 4, 12]);
        match name {
            AttributeName::CAPTURES => captured() << 4 | captured(),
            AttributeName::ALIGN | AttributeName::ALIGNSTACK => 1 << (any % 33),
            AttributeName::ALLOCKIND => 1 + any % 63,
            AttributeName::ALLOCSIZE => (any % 7) << 32 | if any.is_multiple_of(2) { 7 } else { u32::MAX.into() },
            AttributeName::DENORMAL_FPENV => any % 256,
            AttributeName::NOFPCLASS => 1 + any % 1023,
            AttributeName::UWTABLE => 1 + any % 2,
            AttributeName::MEMORY => any,
            _ => any.max(1),
        }
    }

    fn is_spellable_attribute(&self, id: Word, place: u8) -> bool {
        let Some(row) = self.module.attribute(AttributeId(id)).name().and_then(AttributeName::row) else { return true };
        let record = self.module.record(id);
        let is_sound = match attributes::Kind::of(record.kind) {
            attributes::Kind::Typed => !record.word(attributes::at::Typed::ty).is_null(),
            attributes::Kind::Range | attributes::Kind::RangeList => {
                record.words[1..].chunks(2).all(|bounds| bounds[0] != bounds[1])
            }
            _ => true,
        };
        let is_upgraded = match row.name {
            AttributeName::NOCAPTURE => !self.has(Captures::AS_FLAG),
            name => place == place::FUNCTION && Memory::of_old_flag(name).is_some() && !self.has(Accepted::MemoryFlags),
        };
        is_sound && !is_upgraded && row.places & place != 0
    }

    fn spellable_set(&mut self, set: Word, place: u8, refused: Option<AttributeName>) -> Word {
        let all = if set.is_null() { &[][..] } else { self.module.record(set).words };
        let is_refused = |id: Word| refused.is_some() && self.module.attribute(AttributeId(id)).name() == refused;
        let kept = all.iter().copied().filter(|&id| self.is_spellable_attribute(id, place) && !is_refused(id));
        let kept: Vec<Word> = kept.collect();
        if kept.is_empty() { Word::NULL } else { self.module.attribute_set_word(&kept) }
    }

    /// The list without the attributes that cannot stand where they do.
    pub(super) fn spellable_list(&mut self, list: Word, signature: TypeId) -> Word {
        let mut sets = if list.is_null() { Vec::new() } else { self.module.record(list).words.to_vec() };
        let has_result = self.module.ty(signature).as_function().is_some_and(|it| it.result() != TypeId::VOID);
        // Text has no place for the attributes of a parameter that does not exist.
        sets.truncate(2 + self.module.ty(signature).as_function().map_or(0, |it| it.parameters().len()));
        for (position, set) in sets.iter_mut().enumerate() {
            let place = [place::FUNCTION, place::RESULT].get(position).copied().unwrap_or(place::PARAMETER);
            *set = self.spellable_set(*set, place, has_result.then_some(AttributeName::SRET));
        }
        self.module.attribute_list_word(&sets)
    }

    pub(super) fn make_global_spellable(&mut self, id: GlobalId, has_body: bool, words: &mut [Word]) {
        use globals::{Kind, at};
        let global = self.module.global(id);
        let (kind, ty, value_type) = (global.code(), global.ty(), global.value_type());
        let mut linkage = Linkage(words[at::Variable::linkage].0);
        let is_declared = matches!(linkage, Linkage::EXTERNAL | Linkage::EXTERN_WEAK);
        let is_of_data = matches!(linkage, Linkage::APPENDING | Linkage::COMMON);
        let is_allowed = match kind {
            Kind::Variable if words[at::Variable::initializer].is_null() => is_declared,
            Kind::Variable => linkage != Linkage::EXTERN_WEAK,
            Kind::Function if !has_body => is_declared,
            Kind::Function => !is_of_data && linkage != Linkage::EXTERN_WEAK,
            Kind::Alias => !is_of_data && !matches!(linkage, Linkage::EXTERN_WEAK | Linkage::AVAILABLE_EXTERNALLY),
            Kind::IFunc => true,
        };
        if !is_allowed {
            linkage = Linkage::EXTERNAL;
        }
        words[at::Variable::linkage] = Word::small(linkage.0);
        if linkage.is_local() {
            words[at::Variable::visibility] = Word::small(Visibility::DEFAULT.0);
            words[at::Variable::dll_storage] = Word::NULL;
        }
        if DllStorage(words[at::Variable::dll_storage].0) == DllStorage::DLLIMPORT {
            words[at::Variable::is_dso_local] = Word::NULL;
        }
        match kind {
            Kind::Variable => {
                let set = &mut words[at::Variable::attributes];
                *set = self.spellable_set(*set, place::FUNCTION, None);
            }
            Kind::Function => {
                let list = &mut words[at::Function::attributes];
                *list = self.spellable_list(*list, value_type);
            }
            Kind::Alias => {}
            // The text has no address space for an ifunc but its resolver's.
            Kind::IFunc => words[at::IFunc::resolver] = self.constant(ty),
        }
    }

    /// The constant that the parser makes of an aggregate or of data, as far as the two print differently.
    pub(super) fn shortest_form(&mut self, constant: Word) -> Word {
        use constants::{Kind, at};
        let (record, ty) = (self.module.record(constant), self.module.constant(ConstId(constant)).ty());
        if record.kind == Kind::Data as u8 {
            let is_zero = self.module.bytes(record.word(at::Data::bytes)).iter().all(|&byte| byte == 0);
            return if is_zero { self.module.intern_zero(ty).0 } else { constant };
        }
        let is_plain = |&element: &Word| {
            let record = self.module.record(element);
            element.is(Tag::Constant) && record.words.len() == 1
        };
        let is_number = |&element: &Word| {
            element.is(Tag::Constant)
                && matches!(Kind::of(self.module.record(element).kind), Kind::Integer | Kind::Float)
        };
        let (elements, is_struct) = (&record.words[1..], self.module.ty(ty).struct_fields().is_some());
        let lane = self.module.ty(ty).member(0).unwrap_or(self.module.scalar_type(ty));
        let is_data = !is_struct && matches!(self.module.primitive_bits(lane).0, 8 | 16 | 32 | 64);
        let has_shorter = elements.iter().all(is_plain) || is_data && elements.iter().all(is_number);
        if has_shorter { self.module.intern_zero(ty).0 } else { constant }
    }

    /// Inline assembly whose constraints fit a type, if any can.
    pub(super) fn constraints_for(&mut self, signature: TypeId) -> Option<Word> {
        let function = self.module.ty(signature).as_function().filter(|function| !function.is_variadic())?;
        let outputs = match self.module.ty(function.result()).struct_fields() {
            Some(fields) => Some(fields.len()).filter(|&count| count > 1)?,
            None => usize::from(function.result() != TypeId::VOID),
        };
        let constraints = [vec!["=r"; outputs], vec!["r"; function.parameters().len()]].concat();
        Some(self.module.bytes_word(constraints.join(",").as_bytes()))
    }

    pub(super) fn is_spellable(&self, kind: instructions::Kind, words: &[Word]) -> bool {
        use instructions::{Kind, at};
        let is_local = |word: Word| word.is(Tag::Instruction) || word.is(Tag::Argument);
        let is_parent = |word: Word| is_local(word) || self.module.record(word).kind == constants::Kind::Null as u8;
        match kind {
            Kind::Switch => {
                let cases: Vec<Word> = words[at::Switch::cases..].iter().copied().step_by(2).collect();
                cases.iter().enumerate().all(|(position, case)| !cases[..position].contains(case))
            }
            Kind::Phi => words.len() > at::Phi::FIELDS || self.has(Accepted::EmptyPhis),
            Kind::CatchPad => is_local(words[0]),
            Kind::CleanupPad => is_parent(words[0]),
            Kind::CatchSwitch => is_parent(words[0]) && words.len() > at::CatchSwitch::handlers,
            Kind::CallBranch => self.module.pointer_lane_space(self.type_of(words[at::Call::callee])) == Some(0),
            Kind::GetElementPtr => {
                let source = TypeId(words[at::GetElementPtr::source_type]);
                crate::ir::DataLayout::with_first_fault(&self.module).0.of_type(&self.module, source).is_ok()
            }
            _ => true,
        }
    }

    /// Fits a node's fields to the text, and tells whether it may be uniqued. Nodes that differ only in what is not
    /// printed would become one, so each that may be uniqued gets a number of its own.
    pub(super) fn make_node_spellable(&mut self, kind: nodes::Kind, words: &mut Vec<Word>) -> bool {
        use nodes::{Kind, at};
        let fields = kind.schema().fields;
        for (position, field) in fields.iter().enumerate() {
            let word = words[position];
            let is_needed =
                node_rules::never_null(kind) == Some(position) || node_rules::required(kind).contains(&position);
            words[position] = match (rule_of(kind, position), node_rules::largest(kind, position)) {
                (_, Some(largest)) => self.module.int_word(self.module.int(word).min(largest)),
                (Rule::Size | Rule::Bound, _) if word.is(Tag::Constant) => self.integer(TypeId::I64),
                _ if field.sort == Sort::Text && is_needed && self.module.bytes(word).is_empty() => {
                    self.module.string_word(b"x")
                }
                _ if matches!(field.sort, Sort::Reference { .. }) && is_needed && word.is_null() => {
                    self.pick(Tag::Node)
                }
                _ => word,
            };
        }
        self.typing.marks += 1;
        let mark = Word::small(self.typing.marks);
        match kind {
            Kind::File if words[at::File::checksum_kind].is_null() => words[at::File::checksum] = Word::NULL,
            Kind::DerivedType => {
                let bits = self.module.int(words[at::DerivedType::pointer_auth]) as u32;
                let bits = bits & POINTER_AUTH.iter().map(|row| row.1).sum::<u32>();
                words[at::DerivedType::pointer_auth] =
                    Word::small(if bits & POINTER_AUTH[0].1 == 0 { 0 } else { bits });
            }
            Kind::CompileUnit if words[at::CompileUnit::source_language_name].is_null() => {
                words[at::CompileUnit::source_language_version] = Word::NULL;
            }
            // LLVM reads a signed ratio without a minus sign in too few bits.
            Kind::FixedPointType if Encoding(words[at::FixedPointType::encoding].0) == Encoding::SIGNED_FIXED => {
                let negative = self.small_integer(TypeId::I64, (self.typing.marks as usize).wrapping_neg());
                words[at::FixedPointType::numerator..=at::FixedPointType::denominator].fill(negative);
            }
            // `virtuality` has no name for both.
            Kind::Subprogram if !self.has(Feature::SubprogramFlags) => {
                let flags = &mut words[at::Subprogram::subprogram_flags].0;
                *flags &=
                    if *flags & SubprogramFlags::PURE_VIRTUAL.0 == 0 { u32::MAX } else { !SubprogramFlags::VIRTUAL.0 };
            }
            Kind::Subprogram if words[at::Subprogram::ty].is_null() && !self.has(Accepted::UntypedSubprograms) => {
                words[at::Subprogram::ty] = self.pick(Tag::Node);
            }
            Kind::Expression => words.extend([Word::small(Operation::PLUS_UCONST.0), mark]),
            Kind::Tuple => words.push(self.small_integer(TypeId::I32, self.typing.marks as usize)),
            _ => {}
        }
        let line = fields.iter().position(|field| field.label == "line" && self.has(field.releases));
        line.into_iter().for_each(|line| words[line] = mark);
        line.is_some() || matches!(kind, Kind::Tuple | Kind::Expression)
    }
}
