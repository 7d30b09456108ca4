//! What single intrinsics ask of their constant arguments and of the shapes of their types, beyond the signature.

use super::body::BodyVerifier;
use super::calls::Call;
use crate::ir::attributes::VscaleRange;
use crate::ir::release::{Releases, Rule, between, since, until};
use crate::ir::typing::{Checked, require};
use crate::ir::word::Word;
use crate::ir::{AttributeKind, AttributeName, CallingConvention, CastOp, Flags, Predicate, TypeId};

/// What a constant argument may be.
#[derive(Clone, Copy)]
enum Allowed {
    Between(i64, i64),
    PowerOfTwo,
    ZeroOrPowerOfTwo,
    MultipleOf(i64),
}

use Allowed::{Between, MultipleOf, PowerOfTwo, ZeroOrPowerOfTwo};

const FLAG: Allowed = Between(0, 1);
const FLOAT_CLASSES: Allowed = Between(0, 0x3ff);

/// The rules of an intrinsic's constant arguments: a position, what may stand there, and the releases that say so.
fn constant_rules(name: &str) -> &'static [(usize, Allowed, Releases)] {
    const ALL: Releases = Releases::ALL;
    macro_rules! rules {
        ($($rule:expr),*) => { const { &[$($rule),*] } };
    }
    match name {
        "prefetch" => rules![(1, FLAG, ALL), (2, Between(0, 3), ALL), (3, FLAG, since(16))],
        "is.fpclass" => rules![(1, FLOAT_CLASSES, since(16))],
        "vp.is.fpclass" => rules![(1, FLOAT_CLASSES, since(18))],
        "invariant.start" => rules![(0, Between(-1, i64::MAX), ALL)],
        "experimental.get.vector.length" => rules![(1, Between(1, i64::MAX), ALL)],
        "masked.load" => rules![(1, PowerOfTwo, until(21))],
        "masked.store" => rules![(2, PowerOfTwo, until(21))],
        "masked.gather" => rules![(1, ZeroOrPowerOfTwo, until(21))],
        "masked.scatter" => rules![(2, ZeroOrPowerOfTwo, until(21))],
        "aarch64.prefetch" => {
            rules![(1, FLAG, since(16)), (2, Between(0, 3), since(16)), (3, FLAG, since(16)), (4, FLAG, since(16))]
        }
        "aarch64.range.prefetch" => rules![(1, FLAG, ALL), (2, FLAG, ALL)],
        "amdgcn.cs.chain" => rules![(4, FLAG, since(23))],
        _ if name.starts_with("amdgcn.mfma.scale") => {
            rules![(3, Between(0, 4), ALL), (4, Between(0, 4), ALL)]
        }
        _ if name.starts_with("nvvm.setmaxnreg.") => {
            rules![(0, MultipleOf(8), since(18)), (0, Between(24, 256), between(18, 20))]
        }
        _ if name.starts_with("nvvm.fence.proxy.tensormap_generic.acquire") => {
            rules![(1, Between(128, 128), between(20, 20))]
        }
        _ => &[],
    }
}

impl Allowed {
    fn check(self, position: usize, number: i64) -> Checked {
        let is_power = number > 0 && number.count_ones() == 1 || number == i64::from(i32::MIN);
        match self {
            Between(least, most) => {
                require!(number >= least, "argument {position} cannot be below {least}");
                require!(number <= most, "argument {position} must be at most {most}");
            }
            PowerOfTwo => require!(is_power, "argument {position} must be a power of two"),
            ZeroOrPowerOfTwo => require!(is_power || number == 0, "argument {position} must be 0 or a power of two"),
            MultipleOf(step) => require!(number % step == 0, "argument {position} must be a multiple of {step}"),
        }
        Ok(())
    }
}

const ROUNDING_MODES: [&str; 5] = ["tonearest", "tonearestaway", "downward", "upward", "towardzero"];
const EXCEPTION_MODES: [&str; 3] = ["ignore", "maytrap", "strict"];

impl<'a> BodyVerifier<'_, 'a> {
    pub(super) fn check_intrinsic_operands(&self, call: Call<'a>, name: &str) -> Checked {
        // To a release that does not define it, an intrinsic is a function like any other.
        if self.definition(call.callee).is_none() {
            return Ok(());
        }
        for &(position, allowed, _) in constant_rules(name).iter().filter(|rule| self.has(rule.2)) {
            self.integer(call.argument(position)).map_or(Ok(()), |number| allowed.check(position, number))?;
        }
        if let Some(operation) = name.strip_prefix("experimental.constrained.") {
            return self.check_constrained(call, operation);
        }
        match name.split_once('.') {
            Some(("vp", operation)) if self.has(Rule::PredicatedOperations) => self.check_predicated(call, operation),
            Some(("matrix", operation)) => self.check_matrix(call, operation),
            Some(("amdgcn", operation)) => self.check_amdgpu(call, operation),
            _ => self.check_vector_intrinsic(call, name).and_then(|()| self.check_scalar_intrinsic(call, name)),
        }
    }

    fn argument_type(&self, call: Call<'a>, position: usize) -> TypeId {
        self.type_of(call.argument(position))
    }

    fn lanes(&self, ty: TypeId) -> u64 {
        self.module.vector_shape(ty).map_or(1, |shape| shape.0.into())
    }

    fn check_same_shape(&self, left: TypeId, right: TypeId) -> Checked {
        let module = self.module;
        let fits = module.vector_shape(left) == module.vector_shape(right);
        require!(fits, "{} and {} must have the same number of elements", module.brief(left), module.brief(right));
        Ok(())
    }

    fn check_scalar_intrinsic(&self, call: Call<'a>, name: &str) -> Checked {
        let (module, ty, first) = (self.module, call.inst.ty(), self.argument_type(call, 0));
        let bits = module.integer_lane_bits(ty).unwrap_or(0);
        let scale =
            |most: u32| self.integer(call.argument(2)).map_or(Ok(()), |it| Between(0, most.into()).check(2, it));
        match name {
            "smul.fix" | "smul.fix.sat" | "sdiv.fix" | "sdiv.fix.sat" => scale(bits.saturating_sub(1))?,
            "umul.fix" | "umul.fix.sat" | "udiv.fix" | "udiv.fix.sat" => scale(bits)?,
            "bswap" => require!(bits.is_multiple_of(16), "`bswap` takes an even number of bytes"),
            "scmp" | "ucmp" => {
                require!(bits >= 2, "the result of a three-way comparison needs two bits");
                self.check_same_shape(ty, first)?;
            }
            "lround" | "llround" | "lrint" | "llrint" => {
                let rule = if name.ends_with("rint") { Rule::VectorRint } else { Rule::VectorRound };
                require!(self.has(rule) || module.vector_shape(ty).is_none(), "this intrinsic takes no vectors");
                self.check_same_shape(ty, first)?;
            }
            "ptrmask" if self.has(Rule::PointerMaskWidth) => {
                let mask = self.argument_type(call, 1);
                self.check_same_shape(ty, mask)?;
                let fits = self.pointer_widths(ty).map(|widths| widths.index_bits) == module.integer_lane_bits(mask);
                require!(fits, "`ptrmask` takes a pointer and a mask as wide as its index");
            }
            "fptrunc.round" => require!(
                self.names_one_of(call.argument(1), "round.", &ROUNDING_MODES),
                "the last argument must name a rounding mode that is not dynamic"
            ),
            "reloc.none" => {
                require!(self.text(call.argument(0)).is_some(), "`reloc.none` takes a string");
            }
            "thread.pointer" if self.has(Rule::ResultsByLayout) => require!(
                module.ty(ty).address_space() == Some(self.layout.globals_address_space()),
                "`thread.pointer` gives a pointer in the address space of globals"
            ),
            "get.dynamic.area.offset" if self.has(Rule::ResultsByLayout) => require!(
                module.ty(ty).integer_bits() == Some(self.layout.pointer_bits(self.layout.alloca_address_space())),
                "`get.dynamic.area.offset` gives an integer as wide as a pointer into the stack"
            ),
            "experimental.memset.pattern" if self.has(Rule::SizedPatterns) => {
                self.check_sized("a pattern", self.argument_type(call, 1))?;
            }
            "experimental.gc.get.pointer.base" => module.expect_type("the base", ty, first)?,
            "experimental.patchpoint" if self.has(Rule::PatchpointResult) => require!(
                call.convention() != CallingConvention::ANY_REG
                    || module.primitive_bits(ty).0 > 0
                    || module.pointer_lane_space(ty).is_some(),
                "under `anyregcc`, a patchpoint must give a single value"
            ),
            "memcpy.element.unordered.atomic"
            | "memmove.element.unordered.atomic"
            | "memset.element.unordered.atomic" => {
                let size = self.unsigned(call.argument(3)).unwrap_or(1);
                require!(size.is_power_of_two(), "the size of an atomic element must be a power of two");
                for position in 0..if name.starts_with("memset") { 1 } else { 2 } {
                    let align = self.parameter_attribute(call.attributes, position, AttributeName::ALIGN);
                    let is_aligned = matches!(align, Some(AttributeKind::Integer(align)) if align.value() >= size);
                    require!(is_aligned, "argument {position} needs an `align` of at least the element's size");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn check_vector_intrinsic(&self, call: Call<'a>, name: &str) -> Checked {
        let (module, ty) = (self.module, call.inst.ty());
        let (type_at, number) = (|at| self.argument_type(call, at), |at| self.unsigned(call.argument(at)));
        // Each of these was experimental at first.
        match name.strip_prefix("experimental.").unwrap_or(name) {
            "vector.insert" => self.check_subvector(ty, type_at(1), number(2))?,
            "vector.extract" => self.check_subvector(type_at(0), ty, number(1))?,
            operation @ ("vector.splice" | "vector.splice.left" | "vector.splice.right") => {
                let set = self.function_set(self.function.attributes());
                let scale = self.module.attribute_value::<VscaleRange>(set).map_or(1, |range| range.min().into());
                let lanes = self.lanes(ty).saturating_mul(scale).min(i64::MAX as u64) as i64;
                let allowed = match operation {
                    "vector.splice" => Between(-lanes, lanes - 1),
                    _ if !self.has(Rule::SpliceOffsets) => return Ok(()),
                    "vector.splice.left" => Between(0, lanes - 1),
                    _ => Between(0, lanes),
                };
                self.integer(call.argument(2)).map_or(Ok(()), |offset| allowed.check(2, offset))?;
            }
            "stepvector" => require!(
                module.vector_shape(ty).is_some() && module.integer_lane_bits(ty) >= Some(8),
                "`stepvector` gives a vector of integers of 8 bits or more"
            ),
            "get.active.lane.mask" => require!(
                module.vector_shape(ty).is_some() && module.scalar_type(ty) == TypeId::I1,
                "`get.active.lane.mask` gives a vector of i1"
            ),
            "vector.partial.reduce.add" | "vector.partial.reduce.fadd" => {
                require!(
                    self.lanes(type_at(1)).is_multiple_of(self.lanes(ty)),
                    "a partial reduction takes a multiple of the elements that it gives"
                )
            }
            "vector.match" => {
                let is_fixed = module.vector_shape(type_at(1)).is_some_and(|shape| !shape.1);
                let lane = module.scalar_type(type_at(0));
                require!(
                    is_fixed && module.ty(lane).integer_bits().is_some() && module.scalar_type(type_at(1)) == lane,
                    "`vector.match` looks for a fixed vector of the integers that it searches"
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn check_subvector(&self, whole: TypeId, part: TypeId, index: Option<u64>) -> Checked {
        let module = self.module;
        require!(
            module.scalar_type(whole) == module.scalar_type(part),
            "a vector and its part must have one type of element"
        );
        // LLVM looks only at the low half of the index.
        let index = index.map(|index| u64::from(index as u32));
        let (Some(whole), Some(part), Some(index)) = (module.vector_shape(whole), module.vector_shape(part), index)
        else {
            return Ok(());
        };
        require!(index.checked_rem(part.0.into()) == Some(0), "the index of a part must be a multiple of its length");
        require!(
            whole.1 != part.1 || index + u64::from(part.0) <= u64::from(whole.0),
            "the part reaches past the end of its vector"
        );
        Ok(())
    }

    fn check_matrix(&self, call: Call<'a>, operation: &str) -> Checked {
        let (module, ty) = (self.module, call.inst.ty());
        // Each matrix, with the positions of its numbers of rows and columns; then the position of a stride.
        let (matrices, stride): (&[(TypeId, usize, usize)], _) = match operation {
            "multiply" => {
                (&[(ty, 2, 4), (self.argument_type(call, 0), 2, 3), (self.argument_type(call, 1), 3, 4)], None)
            }
            "transpose" => (&[(ty, 1, 2), (self.argument_type(call, 0), 1, 2)], None),
            "column.major.load" => (&[(ty, 3, 4)], Some(1)),
            "column.major.store" => (&[(self.argument_type(call, 0), 4, 5)], Some(2)),
            _ => return Ok(()),
        };
        let (number, element) = (|at: usize| self.unsigned(call.argument(at)), module.scalar_type(matrices[0].0));
        let is_number = module.integer_lane_bits(element).or(module.float_lane_bits(element)).is_some();
        for (index, &(matrix, rows, columns)) in matrices.iter().enumerate() {
            require!(is_number && module.scalar_type(matrix) == element, "the matrices must be of one type of number");
            let size = number(rows).zip(number(columns)).map(|(rows, columns)| rows.saturating_mul(columns));
            let is_checked = index == 0 || self.has(Rule::MatrixOperandShapes);
            require!(
                !is_checked || size.is_none_or(|size| size == self.lanes(matrix)),
                "{} does not hold the rows and columns that are given",
                module.brief(matrix)
            );
        }
        let is_narrow = stride.and_then(number).zip(number(matrices[0].1)).is_some_and(|(stride, rows)| stride < rows);
        require!(!is_narrow, "the stride of a matrix cannot be below its number of rows");
        Ok(())
    }

    fn names_one_of(&self, word: Word, prefix: &str, names: &[&str]) -> bool {
        let rest = self.text(word).and_then(|text| text.strip_prefix(prefix.as_bytes()));
        names.iter().any(|name| Some(name.as_bytes()) == rest)
    }

    fn check_predicate(&self, word: Word, is_float: bool) -> Checked {
        let name = self.text(word).filter(|&name| name != b"true" && name != b"false");
        let fits = |&(number, spelt): &(u32, &str)| {
            spelt.rsplit(' ').next().map(str::as_bytes) == name && Predicate(number).is_float() == is_float
        };
        require!(Predicate::NAMES.values.iter().any(fits), "the comparison must name a predicate");
        Ok(())
    }

    /// An operation that is named for a cast has the rules of that cast.
    fn check_as_cast(&self, call: Call<'a>, operation: &str) -> Checked {
        let name = if matches!(operation, "lrint" | "llrint" | "lround" | "llround") { "fptosi" } else { operation };
        let Some(op) = CastOp::NAMES.value_of(name).map(CastOp) else { return Ok(()) };
        self.module.check_cast(op, self.argument_type(call, 0), call.inst.ty(), Flags::EMPTY)
    }

    fn check_predicated(&self, call: Call<'a>, operation: &str) -> Checked {
        match operation {
            "fcmp" | "icmp" => self.check_predicate(call.argument(2), operation == "fcmp"),
            _ => self.check_as_cast(call, operation),
        }
    }

    fn check_constrained(&self, call: Call<'a>, operation: &str) -> Checked {
        let [.., before, last] = *call.arguments else { return Ok(()) };
        require!(
            self.names_one_of(last, "fpexcept.", &EXCEPTION_MODES),
            "the last argument must name how exceptions behave"
        );
        if operation.starts_with("fcmp") {
            return self.check_predicate(before, true);
        }
        require!(
            self.type_of(before) != TypeId::METADATA
                || self.names_one_of(before, "round.", &ROUNDING_MODES)
                || self.names_one_of(before, "round.", &["dynamic"]),
            "the argument before the last must name a rounding mode"
        );
        let is_rounding = matches!(operation, "lrint" | "llrint" | "lround" | "llround");
        let is_refused = is_rounding && self.has(Rule::ScalarConstrainedRounding);
        require!(!is_refused || self.module.vector_shape(call.inst.ty()).is_none(), "this intrinsic takes no vectors");
        self.check_as_cast(call, operation)
    }
}
