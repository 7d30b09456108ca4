//! A valid module stays valid in any release, or is refused.

use std::sync::LazyLock;

use super::Change;
use super::round_trips::assert_same;
use crate::generator::Modules;
use crate::generator::choices::Choices;
use crate::ir::intrinsics::Intrinsic;
use crate::ir::{TypeId, Value};
use crate::text::ParseOptions;
use crate::{ErrorKind, Module, Release, Result, Retarget};

/// It has something for most rules, and can be lowered to every release.
pub static TOUR: LazyLock<Module> = LazyLock::new(|| {
    let options = ParseOptions::default().with_release(Some(Release::LLVM_22));
    Module::from_text_with(include_bytes!("retarget.ll"), &options).expect("the tour parses").into_module()
});

const INTRINSICS: &str = "abs smax umin scmp uadd.sat ssub.sat sshl.sat fshl smul.fix.sat clmul pdep masked.sdiv
    umul.with.overflow maximum minimumnum fptosi.sat fptoui.sat is.fpclass ldexp frexp modf sincos roundeven lrint llround
    tan atan2 exp10 vector.reduce.add vector.reduce.smin vector.reduce.fadd vector.reduce.fmax vector.reduce.fminimum
    vector.partial.reduce.add vector.reverse vector.splice vector.splice.left vector.splice.right vector.extract
    vector.insert vector.interleave2 vector.interleave3 vector.deinterleave2 stepvector get.active.lane.mask
    experimental.cttz.elts experimental.vector.extract.last.active ptrmask experimental.memset.pattern memcpy.inline
    memset.inline is.constant objectsize masked.load masked.store masked.gather masked.scatter masked.expandload powi
    prefetch stacksave invariant.start ptr.annotation var.annotation vp.load vp.gather ubsantrap";

/// The input chooses a module and up to three releases to take it through.
pub fn retarget(input: &[u8]) {
    let (head, rest) = input.split_at(input.len().min(96));
    let mut head = head.iter().copied();
    let mut next_byte = || head.next().unwrap_or(0);
    let mut choose = Choices::new(&mut next_byte);
    let mut module = match choose.below(8) {
        0 => Modules::any().from_bytes(rest),
        1..=3 => repaired(Modules::exportable().from_bytes(rest)),
        4 | 5 => changed_tour(&mut choose),
        _ => intrinsic_calls(&mut choose),
    };
    for _ in 0..=choose.below(3) {
        let release = choose.pick(Release::ALL);
        let is_typed = release.has(crate::ir::release::Feature::TypedPointers) && choose.one_in(2);
        let Some(next) = step(module, Retarget::new(release).with_typed_pointers(is_typed)) else { return };
        module = next;
    }
}

/// An invalid module only has to cause no panic.
fn step(module: Module, retarget: Retarget) -> Option<Module> {
    let (from, is_valid) = (module.release(), module.faults().is_empty() && module.warnings().is_empty());
    let report = retarget.check(&module);
    let done = match retarget.run(module) {
        Ok(done) => done,
        Err(error) => {
            let is_refusal = matches!(error.kind(), ErrorKind::Unexportable | ErrorKind::Misuse);
            assert!(is_refusal || !is_valid, "{retarget:?} of a valid module for {from} fails: {error}");
            return None;
        }
    };
    assert!(report.is_ok_and(|report| report == *done.report()), "`check` and `run` differ");
    let module = done.into_module();
    let (faults, saved, bitcode) = (module.verify(), module.to_bytes(), module.to_bitcode());
    if !is_valid {
        return None;
    }
    faults.unwrap_or_else(|error| panic!("{retarget:?} of a module for {from} is invalid: {error}\n{module}"));
    let loaded = Module::from_bytes(&saved.expect("it can be saved")).expect("what is saved loads");
    assert_same(&loaded, &module);
    Module::from_bitcode(&bitcode.expect("a valid module can be exported")).expect("what is exported can be imported");
    Some(loaded)
}

/// Takes out what is at fault, since few generated modules are valid as a whole.
fn repaired(mut module: Module) -> Module {
    for _ in 0..4 {
        let faults = [module.faults(), module.warnings()].concat();
        if faults.iter().any(|fault| fault.global().is_none()) {
            let names: Vec<Vec<u8>> = module.named_metadata().map(|named| named.name().into()).collect();
            names.into_iter().for_each(|name| _ = module.remove_named_metadata(name));
        }
        for global in faults.iter().filter_map(|fault| fault.global()) {
            // What is still in use cannot go, and the module then stays invalid.
            _ = module.erase_body(global).or_else(|_| module.erase_global(global));
        }
    }
    module
}

fn changed_tour(choose: &mut Choices<'_>) -> Module {
    let start = Retarget::new(choose.pick(Release::ALL)).run(TOUR.clone()).expect("the tour goes to any release");
    let reloaded = |module: &Module| Module::from_bytes(&module.to_bytes().ok()?).ok();
    let mut module = reloaded(start.module()).expect("the tour can be saved");
    for _ in 0..choose.below(6) {
        let changed = choose.pick(&Change::ALL).apply(&module, choose.bits(16)).and_then(|it| reloaded(&it.0));
        module = changed.filter(|changed| changed.faults().is_empty()).unwrap_or(module);
    }
    module
}

fn intrinsic_calls(choose: &mut Choices<'_>) -> Module {
    let mut module = Module::new(choose.pick(Release::ALL).max(choose.pick(Release::ALL)));
    let name = format!("llvm.{}", choose.pick(&Vec::from_iter(INTRINSICS.split_ascii_whitespace())));
    // Most choices of types do not suit it.
    for _ in 0..12 {
        let count = choose.below(4);
        if let Ok(overloads) = (0..count).map(|_| some_type(&mut module, choose)).collect::<Result<Vec<_>>>()
            && add_caller(&mut module, &name, &overloads, choose).is_ok()
        {
            break;
        }
    }
    module
}

fn some_type(module: &mut Module, choose: &mut Choices<'_>) -> Result<TypeId> {
    let byte = choose.byte();
    let lane = match byte % 8 {
        0 => TypeId::FLOAT,
        1 => [module.half_type(), TypeId::DOUBLE, module.x86_fp80_type(), module.ppc_fp128_type()]
            [usize::from(byte >> 6)],
        2 | 3 => module.pointer_to(TypeId::I8, u32::from(byte >> 7))?,
        4 => module.int_type([1, 7, 128, 200][usize::from(byte >> 6)])?,
        5 => TypeId::I64,
        _ => TypeId::I32,
    };
    match byte >> 3 & 7 {
        0 | 1 => module.vector_type(lane, 4),
        2 => module.vector_type(lane, 6),
        3 if byte >> 6 == 0 => module.scalable_vector_type(lane, 4),
        _ => Ok(lane),
    }
}

/// Adds a function that passes its parameters on, and numbers where the intrinsic takes only those.
fn add_caller(module: &mut Module, name: &str, overloads: &[TypeId], choose: &mut Choices<'_>) -> Result<()> {
    let callee = module.declare_intrinsic(name, overloads)?;
    let signature = module.global(callee).value_type();
    let parameters: Vec<TypeId> =
        module.ty(signature).as_function().into_iter().flat_map(|it| it.parameters()).collect();
    let sets =
        Intrinsic::find(module.release(), name.as_bytes()).into_iter().flat_map(|it| it.value_attributes().skip(1));
    let immediates: Vec<bool> = sets.map(|set| set.text().contains("immarg")).collect();
    let caller = module.add_function("caller", signature)?;
    let mut builder = module.builder(caller)?;
    let entry = builder.append_block("")?;
    builder.position_at_end(entry)?;
    let mut arguments: Vec<Value> = Vec::new();
    for (position, ty) in parameters.into_iter().enumerate() {
        let is_number = immediates.get(position) == Some(&true) || choose.one_in(4);
        let number = builder.module_mut().const_int(ty, choose.below(2) as i32).ok().filter(|_| is_number);
        arguments.push(number.map_or(builder.argument(position)?.into(), Value::from));
    }
    let call = builder.call(callee, &arguments)?;
    let is_void = builder.module_mut().value_type(caller, call) == TypeId::VOID;
    if is_void { builder.ret_void().map(drop) } else { builder.ret(call).map(drop) }
}
