//! The signatures of the common intrinsics that belong to no target.

use super::Verifier;
use crate::ir::TypeId;
use crate::ir::types::{Function, Kind};

/// The forms that an intrinsic may be declared in, with `|` between them. A form is the result, then the parameters.
///
/// | Word | Type |
/// |---|---|
/// | `void`, `i32`, `token`, `md` | That type; `md` is metadata |
/// | `ptr`, `int`, `any` | Any pointer; any integer; anything |
/// | `N`, `F`, `T` | Integers, floats or anything, scalar or vector, the same wherever the letter stands |
/// | `ints`, `floats`, `vector` | Such a type, by itself |
/// | `lane` | The element of the last parameter |
/// | `N+flag` | A struct of `N` and of its shape in `i1` |
/// | `...` | Further arguments |
///
/// `#` marks an argument that must be a plain number. The forms after the first are those of older releases.
#[derive(Clone, Copy)]
pub(super) struct Signature(&'static str);

const SIGNATURES: &[(&str, &str)] = &[
    ("memcpy memmove memcpy.inline", "void ptr ptr int #i1 | void ptr ptr int i32 i1"),
    ("memset memset.inline", "void ptr i8 int #i1 | void ptr i8 int i32 i1"),
    ("memcpy.element.unordered.atomic memmove.element.unordered.atomic", "void ptr ptr int #i32"),
    ("memset.element.unordered.atomic", "void ptr i8 int #i32"),
    ("lifetime.start lifetime.end", "void ptr | void #i64 ptr"),
    ("invariant.start", "ptr #i64 ptr"),
    ("invariant.end", "void ptr #i64 ptr"),
    ("launder.invariant.group strip.invariant.group threadlocal.address", "T T"),
    ("assume", "void i1"),
    ("expect", "N N N"),
    ("expect.with.probability", "N N N #floats"),
    ("trap debugtrap donothing sideeffect", "void"),
    ("ubsantrap", "void #i8"),
    ("va_start va_end stackrestore", "void ptr"),
    ("va_copy stackprotector", "void ptr ptr"),
    ("stacksave", "ptr"),
    ("returnaddress frameaddress", "ptr #i32"),
    ("prefetch", "void ptr #i32 #i32 #i32 | void ptr i32 i32"),
    ("objectsize", "int ptr #i1 #i1 #i1 | int ptr i1 i1 | int ptr i1"),
    ("is.constant", "i1 any"),
    ("ptrmask", "T T ints"),
    ("eh.typeid.for", "i32 ptr"),
    ("vscale", "int"),
    ("bswap bitreverse ctpop", "N N"),
    ("ctlz cttz", "N N #i1 | N N"),
    ("abs", "N N #i1"),
    ("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat", "N N N"),
    ("fshl fshr", "N N N N"),
    ("scmp ucmp", "ints N N"),
    ("smul.fix umul.fix sdiv.fix udiv.fix smul.fix.sat umul.fix.sat sdiv.fix.sat udiv.fix.sat", "N N N #i32"),
    ("sadd.with.overflow uadd.with.overflow ssub.with.overflow usub.with.overflow", "N+flag N N"),
    ("smul.with.overflow umul.with.overflow", "N+flag N N"),
    ("sqrt sin cos exp exp2 log log2 log10 fabs floor ceil trunc rint nearbyint round roundeven canonicalize", "F F"),
    ("pow copysign minnum maxnum minimum maximum", "F F F"),
    ("fma fmuladd", "F F F F"),
    ("powi", "F F ints"),
    ("lround llround lrint llrint fptosi.sat fptoui.sat", "ints floats"),
    ("is.fpclass", "ints floats #i32"),
    ("vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or vector.reduce.xor", "lane N"),
    ("vector.reduce.smax vector.reduce.smin vector.reduce.umax vector.reduce.umin", "lane N"),
    ("vector.reduce.fmax vector.reduce.fmin", "lane F"),
    ("vector.reduce.fadd vector.reduce.fmul", "lane lane F"),
    ("vector.insert", "T T vector #i64"),
    ("vector.extract", "vector vector #i64"),
    ("masked.load", "T ptr vector T | T ptr #i32 vector T"),
    ("masked.store", "void vector ptr vector | void vector ptr #i32 vector"),
    ("gcroot", "void ptr ptr"),
    ("gcread", "ptr ptr ptr"),
    ("gcwrite init.trampoline", "void ptr ptr ptr"),
    ("localescape", "void ..."),
    ("localrecover", "ptr ptr ptr #i32"),
    ("experimental.gc.statepoint", "token #i64 #i32 ptr #i32 #i32 ..."),
    ("experimental.gc.result", "any token"),
    ("experimental.gc.relocate", "any token #i32 #i32"),
    ("experimental.guard", "void i1 ..."),
    ("experimental.deoptimize", "any ..."),
    ("experimental.stackmap", "void #i64 #i32 ..."),
    ("experimental.noalias.scope.decl dbg.label", "void md"),
    ("experimental.convergence.entry experimental.convergence.anchor experimental.convergence.loop", "token"),
    ("call.preallocated.setup", "token i32"),
    ("call.preallocated.arg", "ptr token i32"),
    ("call.preallocated.teardown", "void token"),
    ("eh.exceptionpointer", "ptr token"),
    ("eh.exceptioncode", "i32 token"),
    ("coro.id", "token i32 ptr ptr ptr"),
    ("coro.begin coro.free", "ptr token ptr"),
    ("coro.alloc", "i1 token"),
    ("coro.save", "token ptr"),
    ("coro.suspend", "i8 token i1"),
    ("dbg.declare", "void md md md | void md md"),
    ("dbg.value", "void md md md | void md i64 md md"),
    ("dbg.assign", "void md md md md md md"),
];

/// An intrinsic's name after `llvm.`, up to the first part that spells a type.
pub(super) fn base_name(name: &[u8]) -> &str {
    let name = name.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let spells_type = |part: &str| {
        let is_sized =
            |start: &str| part.strip_prefix(start).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        ["i", "f", "p", "v", "a", "b", "bf", "nxv", "ppcf"].into_iter().any(is_sized)
            || ["s_", "sl_", "isVoid", "tspirv", "tdx", "taarch64", "triscv"]
                .iter()
                .any(|start| part.starts_with(start))
    };
    let end = name.match_indices('.').map(|(dot, _)| dot).find(|&dot| spells_type(&name[dot + 1..]));
    &name[..end.unwrap_or(name.len())]
}

pub(super) fn find(base_name: &str) -> Option<Signature> {
    SIGNATURES.iter().find(|row| row.0.split(' ').any(|name| name == base_name)).map(|row| Signature(row.1))
}

impl Verifier<'_> {
    /// The positions of the arguments that must be plain numbers, as bits, if the intrinsic can have this type.
    pub(super) fn match_signature(&self, signature: Signature, ty: TypeId) -> Result<u32, String> {
        let function = Function(self.module.record(ty.0));
        let form = signature.0.split(" | ").find(|form| self.has_form(function, form));
        let form = form.ok_or_else(|| format!("this intrinsic cannot have type {}", self.module.brief(ty)))?;
        Ok(form.split(' ').skip(1).zip(0..).map(|(word, position)| u32::from(word.starts_with('#')) << position).sum())
    }

    fn has_form(&self, function: Function<'_>, form: &str) -> bool {
        let (module, fixed) = (self.module, form.strip_suffix(" ..."));
        let words = fixed.unwrap_or(form).split(' ').map(|word| word.trim_start_matches('#'));
        let last = function.parameters().next_back().unwrap_or(TypeId::VOID);
        let mut bound = None;
        let mut is_bound = |ty: TypeId| *bound.get_or_insert(ty) == ty;
        let mut fits = |(word, ty): (&str, TypeId)| match word {
            "void" => ty == TypeId::VOID,
            "token" => ty == TypeId::TOKEN,
            "md" => ty == TypeId::METADATA,
            "any" => true,
            "ptr" => module.is_pointer(ty),
            "int" => module.type_code(ty) == Kind::Integer,
            "vector" => module.type_code(ty) == Kind::Vector,
            "ints" => module.integer_lane_bits(ty).is_some(),
            "floats" => module.float_lane_bits(ty).is_some(),
            "lane" => ty != last && ty == module.scalar_type(last),
            "N" => module.integer_lane_bits(ty).is_some() && is_bound(ty),
            "F" => module.float_lane_bits(ty).is_some() && is_bound(ty),
            "T" => is_bound(ty),
            "N+flag" => match module.ty(ty).struct_fields().map(|fields| fields.words()) {
                Some(&[value, flag]) => {
                    let (value, flag) = (TypeId(value), TypeId(flag));
                    is_bound(value)
                        && module.scalar_type(flag) == TypeId::I1
                        && module.vector_shape(flag) == module.vector_shape(value)
                }
                _ => false,
            },
            _ => word[1..].parse().ok() == module.ty(ty).integer_bits(),
        };
        function.is_variadic() == fixed.is_some()
            && words.clone().count() == function.parameters().len() + 1
            && words.zip([function.result()].into_iter().chain(function.parameters())).all(&mut fits)
    }
}

#[cfg(test)]
mod tests {
    use super::base_name;

    #[test]
    fn the_base_name_ends_before_the_overloaded_types() {
        assert_eq!(base_name(b"memcpy.p0.p0.i64"), "memcpy");
        assert_eq!(base_name(b"memcpy.inline.p0i8.p0i8.i32"), "memcpy.inline");
        assert_eq!(base_name(b"experimental.gc.result.sl_i32i1s"), "experimental.gc.result");
        assert_eq!(base_name(b"vector.reduce.fadd.nxv2f64"), "vector.reduce.fadd");
        assert_eq!(base_name(b"trap"), "trap");
    }
}
