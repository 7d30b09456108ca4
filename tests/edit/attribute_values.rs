//! The values of attributes mean the same in every release.

use std::fmt::Debug;

use irpack::ir::attributes::*;
use irpack::ir::build::AttributePlace::{self, Function, Parameter};
use irpack::ir::{Align, TypeId};
use irpack::{Module, Release, Result};

use crate::support::*;

/// Checks how a release spells a value, and what is read back.
#[track_caller]
fn check<V: AttributeValue + Clone + PartialEq + Debug>(
    release: u32,
    place: AttributePlace,
    value: V,
    text: &str,
    read: Option<V>,
) {
    let mut module = Module::new(Release::new(release).unwrap());
    let pointer = module.pointer_to(TypeId::I8, 0).unwrap();
    let signature = module.function_type(pointer, &[pointer, TypeId::I8, TypeId::I64, TypeId::FLOAT]).unwrap();
    let function = module.add_function("f", signature).unwrap();
    module.set_attribute_value(function, place, value).unwrap();
    always(&module, |module| {
        let set = module.attributes_at(id(module, "f"), place);
        assert_eq!(set.map_or_else(String::new, |set| module.display(set).to_string()), text);
        assert_eq!(module.attribute_value::<V>(set), read);
    });
}

#[track_caller]
fn exact<V: AttributeValue + Clone + PartialEq + Debug>(release: u32, place: AttributePlace, value: V, text: &str) {
    check(release, place, value.clone(), text, Some(value));
}

#[test]
fn memory_has_the_form_of_its_release() {
    use MemoryLocation::*;
    let reads_arguments = Memory::NONE.with(Arguments, Access::Read);
    let reads = Memory::everywhere(Access::Read);
    for release in 14..=15 {
        exact(release, Function, Memory::NONE, "readnone");
        exact(release, Function, reads, "readonly");
        exact(release, Function, reads_arguments, "argmemonly readonly");
        let both = Memory::NONE.with(Arguments, Access::Write).with(Inaccessible, Access::Write);
        exact(release, Function, both, "inaccessiblemem_or_argmemonly writeonly");
        check(release, Function, reads.with(Arguments, Access::Write), "", None);
    }
    for release in 16..=23 {
        exact(release, Function, Memory::NONE, "memory(none)");
        exact(release, Function, reads_arguments, "memory(argmem: read)");
        exact(release, Function, reads.with(Inaccessible, Access::None), "memory(read, inaccessiblemem: none)");
    }
    let errno = Memory::NONE.with(Errno, Access::Write);
    exact(21, Function, errno, "memory(errnomem: write)");
    let wider = Memory::everywhere(Access::Write).with(Arguments, Access::None).with(Inaccessible, Access::None);
    check(20, Function, errno, "memory(write, argmem: none, inaccessiblemem: none)", Some(wider));
    let target = Memory::NONE.with(Target1, Access::Read);
    exact(22, Function, target, "memory(target_mem1: read)");
    check(21, Function, target, "memory(inaccessiblemem: read)", Some(Memory::NONE.with(Inaccessible, Access::Read)));
}

#[test]
fn values_of_pointers_and_numbers_have_the_form_of_their_release() {
    let pointer = Parameter(0);
    exact(20, pointer, Captures::NONE, "nocapture");
    exact(21, pointer, Captures::NONE, "captures(none)");
    let returned = Captures::new(Captured::ADDRESS_IS_NULL).with_result(Captured::ADDRESS | Captured::PROVENANCE);
    exact(22, pointer, returned, "captures(address_is_null, ret: address, provenance)");
    check(19, pointer, returned, "", None);
    exact(14, pointer, Align::new(16).unwrap(), "align 16");
    exact(14, pointer, Dereferenceable::new(1 << 40), "dereferenceable(1099511627776)");
    check(22, pointer, DereferenceableOrNull::new(0), "", None);
    exact(22, pointer, DeadOnReturn::WHOLE, "dead_on_return");
    exact(23, pointer, DeadOnReturn::WHOLE, "dead_on_return");
    exact(23, pointer, DeadOnReturn::new(4), "dead_on_return(4)");
    check(22, pointer, DeadOnReturn::new(4), "", None);
    exact(19, pointer, Initializes::new([8..12, 0..2, 5..5, 2..4, 9..10]), "initializes((0, 4), (8, 12))");
    let wrapping = Some(ValueRange::new(TypeId::I8, 1, -56));
    check(19, Parameter(1), ValueRange::new(TypeId::I8, 1, 200), "range(i8 1, -56)", wrapping);
    check(18, Parameter(1), ValueRange::new(TypeId::I8, 1, 200), "", None);
    exact(17, Parameter(3), FloatClasses::NAN | FloatClasses::NEGATIVE_ZERO, "nofpclass(nan nzero)");
}

#[test]
fn values_of_functions_have_the_form_of_their_release() {
    exact(15, Function, AllocKind::ALLOC | AllocKind::ZEROED, "allockind(\"alloc,zeroed\")");
    exact(14, Function, AllocSize::new(2, None), "allocsize(2)");
    exact(14, Function, AllocSize::new(2, Some(1)), "allocsize(2,1)");
    exact(15, Function, UnwindTable::SYNC, "uwtable(sync)");
    exact(15, Function, UnwindTable::ASYNC, "uwtable");
    check(14, Function, UnwindTable::SYNC, "uwtable", Some(UnwindTable::ASYNC));
    exact(17, Function, VscaleRange::new(2, None), "vscale_range(2,0)");
    exact(17, Function, StackAlign::new(Align::new(32).unwrap()), "alignstack(32)");
    let flushing =
        DenormalEnvironment::default().with_float(DenormalMode::new(Denormals::PreserveSign, Denormals::Ieee));
    exact(23, Function, flushing, "denormal_fpenv(float: preservesign|ieee)");
    exact(22, Function, flushing, r#""denormal-fp-math"="ieee,ieee" "denormal-fp-math-f32"="preserve-sign,ieee""#);
}

#[test]
fn a_value_replaces_all_forms_of_the_one_before() -> Result<()> {
    let m = &mut Module::new(Release::LLVM_15);
    let (mut b, _) = define(m, "f", TypeId::VOID, &[TypeId::I8])?;
    let (f, call) = (b.function(), b.call(b.function(), &[b.argument(0)?.into()])?);
    b.set_attribute_value(call, Function, Memory::NONE.with(MemoryLocation::Arguments, Access::Read))?;
    b.set_attribute_value(call, Function, Memory::everywhere(Access::Write))?;
    b.ret_void()?;
    has_lines(m, &["attributes #0 = { writeonly }"]);
    refused(m, "both bounds", |m| m.set_attribute_value(f, Parameter(0), ValueRange::new(TypeId::I8, -1, 255)));
    refused(m, "twice", |m| m.set_attribute_value(f, Function, AllocSize::new(0, Some(0))));
    refused(m, "start at zero", |m| m.set_attribute_value(f, Function, VscaleRange::new(0, None)));
    Ok(())
}
