//! The numbers and ranges that attributes hold.

use super::Verifier;
use super::attributes::Names;
use crate::ir::attributes::{Access, AllocKind, AllocSize, FloatClasses, Memory, MemoryLocation, VscaleRange};
use crate::ir::release::Rule;
use crate::ir::typing::{Checked, require};
use crate::ir::{AttributeKind, AttributeListId, AttributeName as Name, AttributeSetId, types};

fn check_allocation_kind(kind: AllocKind) -> Checked {
    use AllocKind as Kind;
    let count = |kinds: &[Kind]| kinds.iter().filter(|&&one| kind.contains(one)).count();
    require!(
        count(&[Kind::ALLOC, Kind::REALLOC, Kind::FREE]) == 1,
        "has `allockind` without just one of alloc, realloc and free"
    );
    require!(
        !kind.contains(Kind::FREE) || count(&[Kind::UNINITIALIZED, Kind::ZEROED, Kind::ALIGNED]) == 0,
        "has `allockind` free with a modifier"
    );
    require!(!kind.contains(Kind::UNINITIALIZED | Kind::ZEROED), "has `allockind` both zeroed and uninitialized");
    Ok(())
}

impl Verifier<'_> {
    /// What `memory` says, apart from the flags that stood for it.
    fn memory(&self, set: Option<AttributeSetId>) -> Option<Memory> {
        match self.module.attribute(self.find_attribute(set, Name::MEMORY)?).kind() {
            AttributeKind::Integer(integer) => Some(Memory::unpack(integer.value(), self.module.release)),
            _ => None,
        }
    }

    /// Whether a call's own attributes say that it writes nothing, or touches only its arguments.
    pub(super) fn limits_memory(&self, list: Option<AttributeListId>) -> bool {
        let is_limited = |memory: Memory| {
            !memory.anywhere().writes() || memory.with(MemoryLocation::Arguments, Access::None) == Memory::NONE
        };
        self.memory(self.function_set(list)).is_some_and(is_limited)
            || self.function_names(list).meets(Names::of(&[Name::READNONE, Name::READONLY, Name::ARGMEMONLY]))
    }

    pub(super) fn check_attribute_value(&self, attribute: AttributeKind<'_>) -> Checked {
        match attribute {
            AttributeKind::Integer(integer) => self.check_attribute_number(integer.name(), integer.value()),
            AttributeKind::Range(range) => {
                let is_extreme = matches!(self.integer(range.lower().0), Some(0 | -1));
                require!(range.lower() != range.upper() || is_extreme, "has a `range` whose bounds are equal");
                Ok(())
            }
            AttributeKind::RangeList(list) => {
                require!(!list.ranges().is_empty(), "has `initializes` without ranges that rise and stand apart");
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn check_attribute_number(&self, name: Name, value: u64) -> Checked {
        match name {
            Name::ALIGN | Name::ALIGNSTACK => {
                require!(
                    value.is_power_of_two() && value <= 1 << 32,
                    "has `{name:?}` {value}, not a power of two up to 2^32"
                );
            }
            Name::NOFPCLASS => {
                require!(FloatClasses::is_valid(value), "has `nofpclass` with no class, or an unknown one")
            }
            Name::ALLOCKIND => check_allocation_kind(AllocKind(value as u32))?,
            Name::VSCALE_RANGE => {
                let range = VscaleRange::unpack(value);
                let (least, most) = (range.min(), range.max());
                require!(
                    least > 0 && most.is_none_or(|most| least <= most),
                    "has a `vscale_range` that is empty or starts at zero"
                );
                let are_powers = least.is_power_of_two() && most.is_none_or(u32::is_power_of_two);
                require!(
                    are_powers || !self.has(Rule::VScalePowers),
                    "has a `vscale_range` whose bounds are not powers of two"
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// The rules that tie a function's attributes to its parameters.
    pub(super) fn check_function_attributes(&self, list: AttributeListId, signature: types::Function<'_>) -> Checked {
        let set = self.function_set(Some(list));
        if self.find_attribute(set, Name::ALLOCSIZE).is_some()
            && let Some(product) = self.module.attribute_value::<AllocSize>(set)
        {
            for position in [product.size()].into_iter().chain(product.count()) {
                let ty = signature.parameters().get(position as usize);
                let is_integer = ty.is_some_and(|ty| self.module.type_code(ty) == types::Kind::Integer);
                require!(is_integer, "`allocsize` names parameter {position}, which is not an integer parameter");
            }
        }
        if self.memory(set).is_some_and(|memory| !memory.at(MemoryLocation::Arguments).writes()) {
            let mut parameters = self.module.attribute_list(list).parameters();
            require!(
                !parameters.any(|set| self.names(set).has(Name::WRITABLE)),
                "a `writable` parameter needs `memory` that lets arguments be written"
            );
        }
        Ok(())
    }
}
