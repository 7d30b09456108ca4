//! Any modules link or give an error, and what comes of it can be put to every use.

use super::loading::put_to_use;
use crate::generator::Modules;
use crate::link::{self, LinkOptions, Linker};

/// The input chooses options and two modules of one release. The first comes twice, so that names and comdats meet.
pub fn link_modules(input: &[u8]) {
    let Some((&choices, input)) = input.split_first() else { return };
    let is_chosen = |bit: u8| choices >> bit & 1 == 1;
    let modules = if is_chosen(0) { Modules::exportable() } else { Modules::any() };
    let (first, second) = input.split_at(input.len() / 2);
    let first = modules.from_bytes(first);
    let second = modules.with_release(first.release()).from_bytes(second);
    let options = LinkOptions::default().with_only_needed(is_chosen(1)).with_override(is_chosen(2));
    let inputs = [(&first, LinkOptions::default().with_override(is_chosen(3))), (&second, options), (&first, options)];
    // An error ends a link, so the shorter ones are tried too.
    for count in 1..=inputs.len() {
        let mut linker = Linker::new();
        let added = inputs[..count]
            .iter()
            .try_for_each(|(module, options)| linker.add_with("input", (*module).clone(), options));
        let Ok(mut linked) = added.and_then(|()| linker.finish()) else { return };
        put_to_use(&linked);
        link::internalize(&mut linked, |global| global.id().index() % 3 == 0);
        drop(link::remove_unreachable(&mut linked));
        put_to_use(&linked);
    }
}
