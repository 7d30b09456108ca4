//! Any bytes are text or an error, and what is printed is read.

use super::loading::{limits, put_to_use};
use crate::generator::Modules;
use crate::summary::SummaryKind;
use crate::text::ParseOptions;
use crate::{Module, Release};

fn options(release: Option<Release>) -> ParseOptions {
    ParseOptions::default().with_limits(limits()).with_release(release)
}

/// The input is LLVM's text. Its length chooses a release, or leaves that to the parser.
pub fn text_bytes(input: &[u8]) {
    let release = Release::ALL.get(input.len() % (2 * Release::ALL.len())).copied();
    match Module::from_text_with(input, &options(release).with_offsets(input.len().is_multiple_of(3))) {
        Ok(parsed) => {
            parsed.module().check_structure(&limits()).expect("the parser keeps the model's invariants");
            put_to_use(parsed.module());
        }
        Err(error) => assert!(!error.to_string().contains(|it: char| it.is_control() && it != '\n'), "{error:?}"),
    }
}

/// The module that the input chooses. It has a summary if each global has a name of its own there.
pub(super) fn spellable(input: &[u8]) -> Module {
    let mut module = Modules::spellable().from_bytes(input);
    if module.globals().all(|global| global.name().first().is_some_and(|&first| first != 1)) {
        module.set_summary(Some(SummaryKind::Thin));
    }
    module
}

/// The input chooses a module. Its text is read as a module that prints the same.
pub fn text_round_trip(input: &[u8]) {
    let module = spellable(input);
    let text = module.to_string();
    let read = |release| match Module::from_text_with(text.as_bytes(), &options(release)) {
        Ok(parsed) => parsed.into_module(),
        Err(error) => panic!("{error}\nin this text of {}:\n{text}", module.release()),
    };
    let again = read(Some(module.release())).to_string();
    if again != text {
        let (found, wanted) = again.lines().zip(text.lines()).find(|(left, right)| left != right).unwrap_or_default();
        panic!("the texts differ\n found: {found}\nwanted: {wanted}\nin this text of {}:\n{text}", module.release());
    }
    read(None);
}
