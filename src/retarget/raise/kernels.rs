//! The entries of `!nvvm.annotations` that became a convention and attributes of their functions.

use foldhash::HashSet;

use crate::error::Result;
use crate::ir::build::{AttributePlace, global};
use crate::ir::word::{Tag, Word};
use crate::ir::{CallingConvention, ConstId, GlobalId, Module, NodeId, nodes};
use crate::retarget::history::kernels::{ANNOTATIONS, BOUNDS, GRID_CONSTANT, KERNEL};

pub(super) fn raise(module: &mut Module) -> Result<()> {
    let Some(entries) = module.metadata_named(ANNOTATIONS).filter(|_| module.has(BOUNDS[0].2)) else { return Ok(()) };
    let mut seen: HashSet<NodeId> = HashSet::default();
    let entries: Vec<NodeId> = entries.nodes().filter(|&entry| seen.insert(entry)).collect();
    let mut kept: Vec<NodeId> = Vec::new();
    for entry in entries {
        let words = module.node(entry).as_tuple().map_or_else(Vec::new, |_| module.record(entry.0).words.to_vec());
        let function = words.first().filter(|word| word.is(Tag::Global)).map(|&word| GlobalId(word));
        let Some(function) = function.filter(|&id| module.global(id).as_function().is_some()) else {
            kept.push(entry);
            continue;
        };
        let mut rest = vec![function.0];
        for pair in words[1..].chunks(2) {
            if !matches!(*pair, [key, value] if key.is(Tag::String) && apply(module, function, key, value)?) {
                rest.extend(pair);
            }
        }
        kept.extend((rest.len() > 1).then(|| NodeId(module.intern(Tag::Node, nodes::Kind::Tuple as u8, &rest))));
    }
    module.set_named_metadata(ANNOTATIONS, &kept)
}

fn number(module: &Module, word: Word) -> Option<u64> {
    word.is(Tag::Constant).then(|| module.constant_u64(ConstId(word)))?
}

/// Puts one annotation on its function, if the release has a form for it.
fn apply(module: &mut Module, function: GlobalId, key: Word, value: Word) -> Result<bool> {
    let key = String::from_utf8_lossy(module.bytes(key)).into_owned();
    if key == GRID_CONSTANT.1 && module.has(GRID_CONSTANT.2) && value.is(Tag::Node) {
        let positions = module.record(value).words.iter().filter_map(|&it| u32::try_from(number(module, it)?).ok());
        for position in positions.filter_map(|position| position.checked_sub(1)).collect::<Vec<u32>>() {
            let attribute = module.text_attribute(GRID_CONSTANT.0, "");
            module.add_attribute(function, AttributePlace::Parameter(position), attribute)?;
        }
        return Ok(true);
    }
    let Some(value) = number(module, value) else { return Ok(false) };
    if key == KERNEL.0 {
        if value != 0 {
            module
                .update_global(function, global::Function::new().calling_convention(CallingConvention::PTX_KERNEL))?;
        }
        return Ok(true);
    }
    let found = BOUNDS.iter().find_map(|row| Some((row.0, row.1.iter().position(|&it| it == key)?)));
    let Some((name, position)) = found else { return Ok(false) };
    let old = module.attributes_at(function, AttributePlace::Function).and_then(|set| module.attribute_text(set, name));
    let old = String::from_utf8_lossy(old.unwrap_or_default());
    let mut bounds: Vec<String> = old.split_terminator(',').map(str::to_owned).collect();
    bounds.resize(bounds.len().max(position + 1), "1".into());
    bounds[position] = value.to_string();
    let attribute = module.text_attribute(name, bounds.join(","));
    module.add_attribute(function, AttributePlace::Function, attribute).map(|()| true)
}
