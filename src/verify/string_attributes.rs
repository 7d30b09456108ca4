//! The string attributes that LLVM's verifier reads.

use super::Verifier;
use super::attributes::Owner;
use crate::ir::attributes::{AllocKind, DenormalEnvironment, DenormalMode};
use crate::ir::release::{Releases, Rule, between, since, until};
use crate::ir::typing::{Abridged, Checked, require};
use crate::ir::{AttributeSetId, TypeId, types};

/// The keys that are empty, "true" or "false" wherever they stand, each with the releases that check it.
const SWITCHES: &[(&str, Releases)] = &[
    ("allow_direct_access_in_hot_patch_function", since(21)),
    ("amdgpu-unsafe-fp-atomics", until(14)),
    ("approx-func-fp-math", between(15, 21)),
    ("less-precise-fpmad", Releases::ALL),
    ("loader-replaceable", since(21)),
    ("marked_for_windows_hot_patching", since(21)),
    ("no-infs-fp-math", until(22)),
    ("no-inline-line-tables", Releases::ALL),
    ("no-jump-tables", Releases::ALL),
    ("no-nans-fp-math", until(22)),
    ("no-signed-zeros-fp-math", Releases::ALL),
    ("profile-sample-accurate", Releases::ALL),
    ("unsafe-fp-math", until(21)),
    ("use-sample-profile", Releases::ALL),
];

type IsValid = fn(&str) -> bool;

/// The keys of functions and calls whose values have a form, each with the releases that ask for that form.
const FORMS: &[(&str, Releases, IsValid)] = &[
    ("alloc-variant-zeroed", since(21), |value| !value.is_empty()),
    ("branch-protection-pauth-lr", since(19), is_switch),
    ("branch-target-enforcement", between(18, 18), |value| matches!(value, "true" | "false")),
    ("branch-target-enforcement", since(19), is_switch),
    (DenormalEnvironment::OLD_KEYS[0], between(20, 22), are_denormal_modes),
    (DenormalEnvironment::OLD_KEYS[1], between(20, 22), are_denormal_modes),
    ("frame-pointer", until(18), |value| value != "reserved"),
    ("frame-pointer", until(21), |value| value != "non-leaf-no-reserve"),
    ("frame-pointer", Releases::ALL, |it| {
        matches!(it, "all" | "none" | "non-leaf" | "reserved" | "non-leaf-no-reserve")
    }),
    ("guarded-control-stack", since(19), is_switch),
    ("patchable-function-entry", Releases::ALL, |value| count(value).is_some()),
    ("patchable-function-entry-section", since(21), |value| !value.is_empty()),
    ("patchable-function-prefix", Releases::ALL, |value| count(value).is_some()),
    ("sign-return-address", since(18), |value| matches!(value, "none" | "all" | "non-leaf")),
    ("sign-return-address-key", since(18), |value| matches!(value, "a_key" | "b_key")),
    ("target-features", since(22), |value| value.is_empty() || value.split(',').all(|it| it.starts_with(['+', '-']))),
    ("warn-stack-size", Releases::ALL, |value| count(value).is_some()),
];

const ZA: &[&str] = &["aarch64_new_za", "aarch64_in_za", "aarch64_out_za", "aarch64_inout_za", "aarch64_preserves_za"];
const ZT0: &[&str] =
    &["aarch64_new_zt0", "aarch64_in_zt0", "aarch64_out_zt0", "aarch64_inout_zt0", "aarch64_preserves_zt0"];

/// No two keys of a row go together.
const EXCLUSIVE: &[(Releases, &[&[&str]])] = &[
    (since(16), &[&["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"]]),
    (between(16, 18), &[&["aarch64_pstate_za_new", "aarch64_pstate_za_preserved"]]),
    (between(16, 18), &[&["aarch64_pstate_za_new", "aarch64_pstate_za_shared"]]),
    (between(18, 19), &[ZT0]),
    (between(19, 19), &[ZA]),
    (since(20), &[ZA, &["aarch64_za_state_agnostic"]]),
    (since(20), &[ZT0, &["aarch64_za_state_agnostic"]]),
];

fn is_switch(value: &str) -> bool {
    matches!(value, "" | "true" | "false")
}

fn count(value: &str) -> Option<u32> {
    value.parse().ok().filter(|_| !value.starts_with('+'))
}

fn are_denormal_modes(value: &str) -> bool {
    DenormalMode::of_string(value).is_some()
}

/// The number that a text starts with, and the rest.
fn leading_count(text: &str) -> (Option<u32>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (count(&text[..text.len() - rest.len()]), rest)
}

/// The number of parameters that a name of the vector function ABI describes, if it is well formed. It is `_ZGV`, an
/// instruction set, a mask, a length, the parameters, `_`, the scalar's name and perhaps the vector's in brackets.
fn vector_variant_parameters(name: &str) -> Option<usize> {
    let name = name.strip_prefix("_ZGV")?;
    let (set, rest) = name.split_at_checked(if name.starts_with("_LLVM_") { "_LLVM_".len() } else { 1 })?;
    let rest = rest.strip_prefix(['M', 'N'])?;
    let rest = match leading_count(rest) {
        (Some(1..), rest) => rest,
        _ => rest.strip_prefix('x').filter(|_| matches!(set, "s" | "r"))?,
    };
    let (mut parameters, names) = rest.split_once('_')?;
    let mut found = 0;
    while !parameters.is_empty() {
        parameters = match parameters.strip_prefix(['l', 'R', 'L', 'U']) {
            Some(step) => leading_count(step.strip_prefix(['s', 'n']).unwrap_or(step)).1,
            None => parameters.strip_prefix(['v', 'u'])?,
        };
        if let Some((align, rest)) = parameters.strip_prefix('a').map(leading_count) {
            parameters = align.filter(|align| align.is_power_of_two()).and(Some(rest))?;
        }
        found += 1;
    }
    let is_named = match names.split_once('(') {
        Some((scalar, vector)) => !scalar.is_empty() && vector.len() > 1 && vector.ends_with(')'),
        None => !names.is_empty() && set != "_LLVM_",
    };
    (is_named && found > 0).then_some(found)
}

impl<'a> Verifier<'a> {
    fn string_attribute(&self, set: Option<AttributeSetId>, key: &str) -> Option<&'a [u8]> {
        self.module.attribute_text(set?, key)
    }

    fn check_string(&self, set: AttributeSetId, key: &str, is_valid: impl Fn(&str) -> bool) -> Checked {
        let wrong = self.string_attribute(Some(set), key).filter(|value| !is_valid(&String::from_utf8_lossy(value)));
        wrong.map_or(Ok(()), |value| Err(format!("cannot have \"{key}\"=\"{}\"", Abridged(value))))
    }

    pub(super) fn check_string_attributes(&self, set: AttributeSetId, is_on_function: bool) -> Checked {
        // Strings come last in a set.
        let last = self.module.attribute_set(set).attributes().next_back();
        if last.is_none_or(|last| self.module.attribute(last).name().is_some()) {
            return Ok(());
        }
        SWITCHES.iter().filter(|row| self.has(row.1)).try_for_each(|row| self.check_string(set, row.0, is_switch))?;
        if !is_on_function {
            return Ok(());
        }
        FORMS.iter().filter(|row| self.has(row.1)).try_for_each(|row| self.check_string(set, row.0, row.2))?;
        let has = |key: &str| self.string_attribute(Some(set), key).is_some();
        require!(
            !has("sign-return-address-key") || has("sign-return-address") || !self.has(Rule::PairedSigningKey),
            "has \"sign-return-address-key\" without \"sign-return-address\""
        );
        for (_, keys) in EXCLUSIVE.iter().filter(|row| self.has(row.0)) {
            let mut present = keys.iter().copied().flatten().filter(|key| has(key));
            if let Some((first, second)) = present.next().zip(present.next()) {
                return Err(format!("cannot have both \"{first}\" and \"{second}\""));
            }
        }
        Ok(())
    }

    /// The rules that tie the strings of a function or a call to its signature.
    pub(super) fn check_strings_against(&self, set: AttributeSetId, ty: TypeId, owner: Owner) -> Checked {
        let signature = types::Function(self.module.record(ty.0));
        let parameters = signature.parameters().len();
        if self.has(Rule::UndefinedTableOnCalls) && owner == Owner::Function {
            self.check_string(set, "aarch64_zt0_undef", |_| false)?;
        }
        if self.has(Rule::VectorVariantNames) {
            let fits = |name: &str| vector_variant_parameters(name) == Some(parameters);
            self.check_string(set, "vector-function-abi-variant", fits)?;
        }
        if self.has(Rule::ModularFormat) {
            let last = parameters + usize::from(signature.is_variadic());
            self.check_string(set, "modular-format", |value| self.is_modular_format(value, last))?;
        }
        if self.has(Rule::WideVectorsNeedEvex) && self.is_for(&["x86_64", "i386", "i486", "i586", "i686", "amd64"]) {
            let is_wide = |ty| self.module.vector_shape(ty).is_some() && self.module.primitive_bits(ty).0 >= 512;
            if signature.parameters().chain([signature.result()]).any(is_wide) {
                self.check_string(set, "target-features", |it| !it.contains("+avx512f") || !it.contains("-evex512"))?;
            }
        }
        if self.has(Rule::ZeroedVariant) { self.check_zeroed_variant(set, ty) } else { Ok(()) }
    }

    /// `last` is the highest position, from one, that an argument can have.
    fn is_modular_format(&self, value: &str, last: usize) -> bool {
        let [_, format, first, modular, whole, ..] = value.split(',').collect::<Vec<_>>()[..] else { return false };
        let is_position =
            |text: &str, least: usize| count(text).is_some_and(|it| (least..=last).contains(&(it as usize)));
        let is_complete = is_position(format, 1) && !modular.is_empty() && !whole.is_empty();
        if self.has(Rule::WholeModularFormat) { is_complete && is_position(first, 0) } else { is_position(first, 1) }
    }

    fn check_zeroed_variant(&self, set: AttributeSetId, ty: TypeId) -> Checked {
        let name = self.string_attribute(Some(set), "alloc-variant-zeroed");
        let Some(variant) = name.and_then(|name| self.module.global_named(name)?.as_function()) else { return Ok(()) };
        let theirs = self.function_set(variant.attributes());
        let [family, their_family] = [Some(set), theirs].map(|set| self.string_attribute(set, "alloc-family"));
        let is_zeroed =
            self.module.attribute_value::<AllocKind>(theirs).is_some_and(|it| it.contains(AllocKind::ZEROED));
        require!(
            is_zeroed && variant.value_type() == ty && (family.is_none() || family == their_family),
            "needs its \"alloc-variant-zeroed\" to be a zeroing allocator of the same type and family"
        );
        Ok(())
    }
}
