//! What releases print differently. Each expected line is that of the release's own tools.

use irpack::ir::build::{AttributePlace, di, global};
use irpack::ir::dwarf::{Convention, Operation, Tag};
use irpack::ir::{AttributeName, CallingConvention, TypeId};
use irpack::{Module, Release, Result};

use crate::define;

/// The text of a module of one release.
fn text(release: u32, build: impl FnOnce(&mut Module) -> Result<()>) -> String {
    let mut module = Module::new(Release::new(release).unwrap());
    build(&mut module).unwrap();
    module.to_string()
}

/// Checks that the release `first` prints `new`, where the one before it prints `old`.
#[track_caller]
fn assert_changes(first: u32, [old, new]: [&str; 2], build: impl Fn(&mut Module) -> Result<()>) {
    for (release, expected) in [(first - 1, old), (first, new)] {
        let text = text(release, &build);
        assert!(text.contains(expected), "LLVM {release} prints {expected:?}:\n{text}");
    }
}

fn list(module: &mut Module, node: impl Into<irpack::ir::build::NodeFields>) -> Result<()> {
    let node = module.add_node(node)?;
    module.append_named_metadata("n", node)
}

#[test]
fn a_dwarf_name_is_a_number_to_a_release_that_lacks_it() {
    assert_changes(16, ["(tag: 17152)", "(tag: DW_TAG_LLVM_ptrauth_type)"], |module| {
        list(module, di::Generic::new().tag(Tag::LLVM_PTRAUTH_TYPE))
    });
    let convention = |cc| move |module: &mut Module| list(module, di::SubroutineType::new().convention(cc));
    // Here LLVM prints the number as a raw byte, which it cannot read back.
    assert_changes(19, ["cc: 205", "cc: DW_CC_LLVM_PreserveNone"], convention(Convention::LLVM_PRESERVENONE));
    assert_changes(21, ["_OpenCLKernel", "_DeviceKernel"], convention(Convention::LLVM_DEVICEKERNEL));
}

#[test]
fn an_expression_is_numbers_to_a_release_that_refuses_it() {
    let op = |op: Operation| u64::from(op.number());
    let rows = [
        (16, vec![op(Operation::LLVM_ARG), 0, op(Operation::LLVM_ENTRY_VALUE), 1], ["(4101, 0, 4099, 1)", "_arg, 0"]),
        (17, vec![op(Operation::EQ)], ["(41)", "(DW_OP_eq)"]),
        (19, vec![op(Operation::LLVM_EXTRACT_BITS_ZEXT), 8, 8], ["(4103, 8, 8)", "_bits_zext, 8, 8)"]),
        (22, vec![op(Operation::DEREF), op(Operation::NEG)], ["(6, 31)", "(DW_OP_deref, DW_OP_neg)"]),
    ];
    for (first, elements, texts) in rows {
        assert_changes(first, texts, |module| list(module, di::Expression::new().elements(elements.clone())));
    }
}

#[test]
fn a_label_shows_line_zero_from_llvm_23() {
    assert_changes(23, ["name: \"top\")", "line: 0)"], |module| list(module, di::Label::new().name("top")));
}

#[test]
fn a_convention_that_is_gone_is_a_number() {
    assert_changes(18, ["declare webkit_jscc void", "declare cc12 void"], |module| {
        let function = global::Function::new().name("f").value_type(module.function_type(TypeId::VOID, &[])?);
        module.add_global(function.calling_convention(CallingConvention::WEBKIT_JS)).map(drop)
    });
}

#[test]
fn uwtable_is_a_flag_among_flags_in_llvm_14() {
    assert_changes(15, ["{ nounwind uwtable willreturn }", "{ nounwind willreturn uwtable }"], |module| {
        let function = module.function_type(TypeId::VOID, &[]).and_then(|ty| module.add_function("f", ty))?;
        for name in [AttributeName::UWTABLE, AttributeName::WILLRETURN, AttributeName::NOUNWIND] {
            let attribute = module.flag_attribute(name)?;
            module.add_attribute(function, AttributePlace::Function, attribute)?;
        }
        Ok(())
    });
}

fn declare_cold(module: &mut Module, name: &str, parameters: &[TypeId]) -> Result<()> {
    let function = module.function_type(TypeId::I32, parameters).and_then(|ty| module.add_function(name, ty))?;
    let cold = module.flag_attribute(AttributeName::COLD)?;
    module.add_attribute(function, AttributePlace::Function, cold)
}

#[test]
fn an_intrinsic_has_the_attributes_of_its_release() {
    let ctpop = |module: &mut Module| declare_cold(module, "llvm.ctpop.i32", &[TypeId::I32]);
    assert_changes(15, ["{ nofree nosync nounwind readnone speculatable willreturn }", "{ nocallback nofree"], ctpop);
    assert_changes(
        16,
        ["readnone", "{ nocallback nofree nosync nounwind speculatable willreturn memory(none) }"],
        ctpop,
    );
    assert_changes(21, ["{ nocallback", "{ cold }"], |module| declare_cold(module, "llvm.ctpop.i32", &[]));
    assert_changes(21, ["cold\ndeclare", "cold\n; Unknown intrinsic\n"], |module| declare_cold(module, "llvm.x", &[]));
}

#[test]
fn the_attributes_that_llvm_replaces_are_no_difference() -> Result<()> {
    for release in (14..).map_while(|number| Release::new(number).ok()) {
        let (mut left, mut right) = (Module::new(release), Module::new(release));
        declare_cold(&mut left, "llvm.ctpop.i32", &[TypeId::I32])?;
        right.declare_intrinsic("llvm.ctpop", &[TypeId::I32])?;
        let found = irpack::diff(&left, &right);
        assert!(found.iter().all(|change| !change.subject().is_significant()), "{found:?}");
    }
    Ok(())
}

#[test]
fn a_mask_of_classes_has_a_comment_from_llvm_23() {
    assert_changes(23, ["e+00, i32 515)", "e+00, /* (nan pinf) */ i32 515)"], |module| {
        let test = module.declare_intrinsic("llvm.is.fpclass", &[TypeId::FLOAT])?;
        let arguments = [module.const_float(TypeId::FLOAT, 1.0)?.into(), module.const_i32(515).into()];
        define(module, "f", |builder| builder.call(test, &arguments).map(drop)).map(drop)
    });
}

#[test]
fn wide_floats_have_literals_in_llvm_23() -> Result<()> {
    let mut module = Module::new(Release::LLVM_23);
    let (extended, quad, pair) = (module.x86_fp80_type(), module.fp128_type(), module.ppc_fp128_type());
    let rows = [
        (extended, 0x3FFF_C000_0000_0000_0000, "1.500000e+00"),
        (extended, 0x3FFD_9999_9999_9999_999A, "3.000000e-01"),
        (extended, 0x3FFD_9999_9999_9999_9999, "f0x3FFD9999999999999999"),
        (extended, 0x7FFF_8000_0000_0000_0000, "+inf"),
        (extended, 0x7FFF_8000_0000_0000_0005, "+snan(0x5)"),
        (extended, 1, "3.645200e-4951"),
        (quad, 0x7FFF_8000_0000_0001_0000_0000_0000_0005, "+nan(0x10000000000000005)"),
        (quad, 1 << 127, "-0.000000e+00"),
        (pair, 0x3C69_9999_9999_9998_3FD3_3333_3333_3333, "3.000000e-01"),
        (pair, 0xC2B2_15C0_0000_0000_4629_3E59_39A0_8CEA, "1.000000e+30"),
        (pair, 0x3FD3_3333_3333_3333, "f0x00000000000000003FD3333333333333"),
    ];
    for (ty, bits, expected) in rows {
        let constant = module.const_float_bits(ty, bits)?;
        assert_eq!(module.display(constant).to_string(), format!("{} {expected}", module.display(ty)));
    }
    Ok(())
}
