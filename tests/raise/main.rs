//! Raising a module to a newer release.
//!
//! A file of `cases/` holds cases. Each is a line `;; FROM to TO: title`, the old text, a line `;; gives` and the lines
//! that the new text must have, in order. `;; refused: TEXT` stands for the last two where the error must contain TEXT.

use irpack::retarget::{Effect, Retarget};
use irpack::text::ParseOptions;
use irpack::{ErrorKind, Module, Release};

fn parse(text: &str, release: u32) -> Module {
    let options = ParseOptions::default().with_release(Release::new(release).unwrap());
    Module::from_text_with(text.as_bytes(), &options).unwrap_or_else(|error| panic!("{error}\n{text}")).into_module()
}

fn check(case: &str) {
    let (heading, rest) = case.split_once('\n').unwrap();
    let (from, to) = heading.split_once(':').unwrap().0.split_once(" to ").unwrap();
    let (old, outcome) = rest.split_once(";; ").unwrap();
    let raised = Retarget::new(Release::new(to.parse().unwrap()).unwrap()).run(parse(old, from.parse().unwrap()));
    if let Some(message) = outcome.strip_prefix("refused: ") {
        let error = raised.expect_err(heading);
        assert!(
            error.kind() == ErrorKind::Unexportable && error.to_string().contains(message.trim()),
            "{heading}: {error}"
        );
        return;
    }
    let module = raised.expect(heading).into_module();
    let text = module.to_string();
    module.verify().unwrap_or_else(|error| panic!("{heading}: {error}\n{text}"));
    assert!(Module::from_bitcode(&module.to_bitcode().expect(heading)).unwrap() == module, "{heading}");
    let mut lines = text.lines();
    for wanted in outcome.strip_prefix("gives\n").unwrap().lines().map(str::trim).filter(|line| !line.is_empty()) {
        match wanted.strip_prefix("not ") {
            Some(absent) => assert!(!text.contains(absent), "{heading}: found {absent}\n{text}"),
            None => assert!(lines.any(|line| line.contains(wanted)), "{heading}: no {wanted}\n{text}"),
        }
    }
}

macro_rules! files {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            let file = include_str!(concat!("cases/", stringify!($name), ".ll"));
            file.strip_prefix(";; ").unwrap().split("\n\n;; ").for_each(check);
        }
    )*};
}

files!(attributes, code, intrinsics, module);

#[test]
fn a_dropped_hint_is_reported_and_refused_if_strict() {
    let text = "@t = global { [2 x ptr] } zeroinitializer
        @p = global ptr getelementptr inbounds ({ [2 x ptr] }, ptr @t, i32 0, inrange i32 0, i32 1)";
    let retarget = Retarget::new(Release::LLVM_22);
    let report = retarget.check(&parse(text, 18)).unwrap();
    assert_eq!(report.losses().map(|loss| (loss.effect(), loss.count())).collect::<Vec<_>>(), [(Effect::Hint, 1)]);
    assert!(retarget.with_strict(true).run(parse(text, 18)).unwrap_err().to_string().contains("inrange"));
}

#[test]
fn annotations_of_pointers_that_become_one_must_agree() -> irpack::Result<()> {
    use irpack::ir::TypeId;
    for (second, is_raised) in [(1, true), (2, false)] {
        let mut module = Module::new(Release::LLVM_14);
        let keys = [module.pointer_to(TypeId::I8, 0)?, module.pointer_to(TypeId::I32, 0)?];
        let values = [module.const_i32(1), module.const_i32(second)];
        let mut map = module.create_annotation_map("sizes")?;
        map.put(keys[0], values[0])?;
        map.put(keys[1], values[1])?;
        match Retarget::new(Release::LLVM_22).run(module) {
            Ok(raised) => {
                assert!(is_raised && raised.module().annotation_map("sizes").unwrap().get(TypeId::PTR).is_some())
            }
            Err(error) => assert!(!is_raised && error.to_string().contains("\"sizes\""), "{error}"),
        }
    }
    Ok(())
}
