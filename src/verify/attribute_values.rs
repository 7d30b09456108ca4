//! The numbers, ranges and strings that attributes hold.

use super::Verifier;
use super::attributes::Names;
use crate::ir::attributes::{
    Access, AllocKind, AllocSize, DenormalEnvironment, DenormalMode, FloatClasses, Memory, MemoryLocation, VscaleRange,
};
use crate::ir::release::{Releases, Rule, between, since};
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::{AttributeId, AttributeKind, AttributeListId, AttributeName as Name, AttributeSetId, types};

const BOOLEAN: &[&str] = &["", "true", "false"];

/// The string attributes that hold one of a few values, each with the releases that check it and whether it is
/// checked only on functions.
const CHOICES: [(&str, Releases, bool, &[&str]); 14] = [
    ("less-precise-fpmad", Releases::ALL, false, BOOLEAN),
    ("no-infs-fp-math", Releases::ALL, false, BOOLEAN),
    ("no-inline-line-tables", Releases::ALL, false, BOOLEAN),
    ("no-jump-tables", Releases::ALL, false, BOOLEAN),
    ("no-nans-fp-math", Releases::ALL, false, BOOLEAN),
    ("no-signed-zeros-fp-math", Releases::ALL, false, BOOLEAN),
    ("profile-sample-accurate", Releases::ALL, false, BOOLEAN),
    ("use-sample-profile", Releases::ALL, false, BOOLEAN),
    ("frame-pointer", Releases::ALL, true, &["all", "non-leaf", "none", "reserved", "non-leaf-no-reserve"]),
    ("sign-return-address", since(18), true, &["none", "all", "non-leaf"]),
    ("sign-return-address-key", since(18), true, &["a_key", "b_key"]),
    ("branch-target-enforcement", since(18), true, BOOLEAN),
    ("branch-protection-pauth-lr", since(19), true, BOOLEAN),
    ("guarded-control-stack", since(19), true, BOOLEAN),
];

type IsValid = fn(&str) -> bool;

/// The string attributes of functions that have a form of their own, each with the releases that check it.
const FORMS: [(&str, Releases, IsValid); 8] = [
    ("patchable-function-prefix", Releases::ALL, is_count),
    ("patchable-function-entry", Releases::ALL, is_count),
    ("warn-stack-size", Releases::ALL, is_count),
    (DenormalEnvironment::OLD_KEYS[0], between(20, 22), are_denormal_modes),
    (DenormalEnvironment::OLD_KEYS[1], between(20, 22), are_denormal_modes),
    ("patchable-function-entry-section", since(21), |value| !value.is_empty()),
    ("alloc-variant-zeroed", since(21), |value| !value.is_empty()),
    ("target-features", since(22), |value| value.is_empty() || value.split(',').all(|it| it.starts_with(['+', '-']))),
];

fn is_count(value: &str) -> bool {
    value.parse::<u32>().is_ok() && !value.starts_with('+')
}

fn are_denormal_modes(value: &str) -> bool {
    DenormalMode::of_string(value).is_some()
}

/// No two string attributes of a group go together.
const EXCLUSIVE: [(Releases, &[&str]); 3] = [
    (since(16), &["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"]),
    (
        since(20),
        &[
            "aarch64_new_za",
            "aarch64_in_za",
            "aarch64_out_za",
            "aarch64_inout_za",
            "aarch64_preserves_za",
            "aarch64_za_state_agnostic",
        ],
    ),
    (
        since(20),
        &[
            "aarch64_new_zt0",
            "aarch64_in_zt0",
            "aarch64_out_zt0",
            "aarch64_inout_zt0",
            "aarch64_preserves_zt0",
            "aarch64_za_state_agnostic",
        ],
    ),
];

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

impl<'a> Verifier<'a> {
    /// What `memory` says, apart from the flags that stood for it.
    fn memory(&self, set: Option<AttributeSetId>) -> Option<Memory> {
        match self.module.attribute(self.find_attribute(set, Name::MEMORY)?).kind() {
            AttributeKind::Integer(integer) => Some(Memory::unpack(integer.value(), self.module.release)),
            _ => None,
        }
    }

    pub(super) fn string_attribute(&self, set: Option<AttributeSetId>, key: &str) -> Option<&'a [u8]> {
        let words = self.module.attribute_set(set?).attributes().words();
        let attribute = |word| self.module.attribute(AttributeId(word));
        let position =
            words.binary_search_by_key(&(u64::MAX, key.as_bytes()), |&word| attribute(word).sort_key()).ok()?;
        if let AttributeKind::Text(text) = attribute(words[position]).kind() { Some(text.value()) } else { None }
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
                self.module
                    .check_bounds("`range`", range.lower(), range.upper())
                    .map_err(|fault| format!("is wrong: {fault}"))?;
                let is_extreme = matches!(self.integer(range.lower().0), Some(0 | -1));
                require!(range.lower() != range.upper() || is_extreme, "has a `range` whose bounds are equal");
                Ok(())
            }
            AttributeKind::RangeList(list) => {
                let bounds = list.ranges().flat_map(|(lower, upper)| [lower, upper]).map(|bound| self.integer(bound.0));
                let are_rising = bounds.is_sorted_by(|left, right| left.is_some() && left < right);
                require!(
                    are_rising && !list.ranges().is_empty(),
                    "has `initializes` without ranges that rise and stand apart"
                );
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

    pub(super) fn check_string_attributes(&self, set: AttributeSetId, is_on_function: bool) -> Checked {
        let get = |key: &str| self.string_attribute(Some(set), key);
        let check = |key: &str, releases: Releases, is_valid: &dyn Fn(&str) -> bool| {
            let value = get(key).filter(|value| self.has(releases) && !str::from_utf8(value).is_ok_and(is_valid));
            value.map_or(Ok(()), |value| Err(format!("cannot have \"{key}\"=\"{}\"", Abridged(value))))
        };
        for (key, releases, _, values) in CHOICES.into_iter().filter(|row| is_on_function || !row.2) {
            check(key, releases, &|value| values.contains(&value))?;
        }
        if !is_on_function {
            return Ok(());
        }
        for (key, releases, is_valid) in FORMS {
            check(key, releases, &is_valid)?;
        }
        let lacks_scope = get("sign-return-address-key").is_some() && get("sign-return-address").is_none();
        require!(
            !lacks_scope || !self.has(Rule::PairedSigningKey),
            "has \"sign-return-address-key\" without \"sign-return-address\""
        );
        for (_, group) in EXCLUSIVE.into_iter().filter(|row| self.has(row.0)) {
            let mut present = group.iter().filter(|key| get(key).is_some());
            if let Some((first, second)) = present.next().zip(present.next()) {
                return Err(format!("cannot have both \"{first}\" and \"{second}\""));
            }
        }
        Ok(())
    }
}
