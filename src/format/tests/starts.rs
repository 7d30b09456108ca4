//! A lazy reader decodes only the start of a page, up to whichever item it is asked for first.

use crate::format::in_every_encoding;
use crate::ir::build::di::Tuple;
use crate::ir::word::{Tag, Word};
use crate::ir::{GlobalId, NodeId, StringId, TypeId};
use crate::{Module, Reader, Release};

const COUNT: usize = 130;

/// Short functions, nodes and strings, of which a page holds many. The names have matches, repeats and digits.
fn many_of_each() -> Module {
    let mut module = Module::new(Release::LLVM_22);
    let (signature, mut nodes) = (module.function_type(TypeId::I32, &[]).unwrap(), Vec::new());
    for number in 0..COUNT {
        let name = format!("{}{:016x}", "ab".repeat(number % 9), (number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let (function, value) = (module.add_function(&name, signature).unwrap(), module.const_i32(number as i32));
        nodes.push(module.add_node(Tuple::new().operands([Some(function.into()), Some(value.into())])).unwrap());
        if number % 4 != 0 {
            let mut builder = module.builder(function).unwrap();
            let entry = builder.append_block("").unwrap();
            builder.position_at_end(entry).unwrap();
            builder.ret(value).unwrap();
        }
    }
    module.set_named_metadata("all", &nodes).unwrap();
    module
}

#[test]
fn an_item_is_the_same_whichever_was_asked_for_before_it() {
    for file in in_every_encoding(&many_of_each()).unwrap() {
        let module = Module::from_bytes(&file).unwrap();
        for first in (0..COUNT).step_by(7) {
            let reader = Reader::new(&file).unwrap();
            for index in [0, 1, 16, 17, 32, 33, COUNT - 1].map(|later| (first + later) % COUNT) {
                let (string, node) = (Word::new(Tag::String, index), NodeId(Word::new(Tag::Node, index)));
                assert_eq!(reader.string(StringId(string)).unwrap(), module.bytes(string));
                assert_eq!(reader.node(node).unwrap().record.words, module.node(node).record.words);
                let (body, expected) = (reader.body(GlobalId::at(index)).unwrap(), module.body(GlobalId::at(index)));
                assert_eq!(body.map(|body| &body.data.words), expected.map(|body| &body.data.words));
            }
        }
    }
}
