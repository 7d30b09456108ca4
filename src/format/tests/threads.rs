//! Threads change nothing but the time.

use crate::Module;
use crate::generator::Modules;
use crate::ir::Metadata;

#[test]
fn any_number_of_threads_writes_and_reads_the_same() {
    let mut module = (0..4)
        .map(|seed| Modules::exportable().with_scale(150).from_seed(seed))
        .max_by_key(|module| module.bodies().count())
        .unwrap();
    let nodes: Vec<_> = (0..25_000u32)
        .map(|number| {
            let name = module.add_string(format!("{:x}", number.wrapping_mul(0x9e37_79b9)));
            let operands = [Some(Metadata::from(name)), Some(module.const_i32(number as i32).into()), None];
            module.add_tuple(operands).unwrap()
        })
        .collect();
    module.set_named_metadata("filler", &nodes).unwrap();
    let on = |threads: usize| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let bytes = module.to_bytes().unwrap();
            assert!(Module::from_bytes(&bytes).unwrap() == module);
            bytes
        })
    };
    let alone = on(1);
    assert!(alone.len() > 100_000, "the module is too small for threads to be used");
    assert!(on(2) == alone && on(5) == alone);
}
