//! A pass that gives every function a call counter, and prints the counts when the program exits.
//!
//!     cargo run --example count_calls -- IN.bc OUT.bc

use irpack::ir::build::global::Variable;
use irpack::ir::{GlobalId, Linkage, Ordering, RmwOp, TypeId};
use irpack::{Module, Result};

pub fn count_calls(module: &mut Module) -> Result<()> {
    let functions: Vec<_> = module.bodies().filter_map(|body| Some((body.function(), body.entry()?.id()))).collect();
    let (zero, one) = (module.const_i64(0), module.const_i64(1));
    let mut counters = Vec::new();
    for (function, entry) in functions {
        let counter = module.add_global(Variable::new().initializer(zero).linkage(Linkage::PRIVATE))?;
        counters.push((counter, add_text(module, module.global(function).name().to_vec())?));
        let mut builder = module.builder(function)?;
        builder.position_at_start(entry)?;
        builder.atomic_rmw(RmwOp::ADD, counter, one, Ordering::MONOTONIC)?;
    }

    let signature = module.variadic_function_type(TypeId::I32, &[TypeId::PTR])?;
    let (printf, format) = (module.declare_function("printf", signature)?, add_text(module, "%lld %s\n".into())?);
    let signature = module.function_type(TypeId::VOID, &[])?;
    let report = module.add_function("count_calls.report", signature)?;
    module.set_linkage(report, Linkage::INTERNAL)?;
    let mut builder = module.builder(report)?;
    let entry = builder.append_block("entry")?;
    builder.position_at_end(entry)?;
    for (counter, name) in counters {
        let count = builder.load(TypeId::I64, counter)?;
        builder.call(printf, &[format.into(), count.into(), name.into()])?;
    }
    builder.ret_void()?;

    // On ELF targets, what this section points to is called at exit.
    let hook = Variable::new().name("count_calls.hook").initializer(report).section(".fini_array");
    module.add_global(hook.linkage(Linkage::INTERNAL)).map(drop)
}

fn add_text(module: &mut Module, text: Vec<u8>) -> Result<GlobalId> {
    let text = module.const_c_string(text);
    module.add_global(Variable::new().initializer(text).is_constant(true).linkage(Linkage::PRIVATE))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, input, output] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: count_calls IN.bc OUT.bc".into());
    };
    let mut module = Module::from_bitcode(&std::fs::read(input)?)?;
    count_calls(&mut module)?;
    Ok(std::fs::write(output, module.to_bitcode()?)?)
}
