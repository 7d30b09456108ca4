//! Builds from nothing a program for a garbage-collected language, and writes `DIR/gc.irp`.
//!
//!     cargo run --example gc_roots -- DIR
//!
//! The program has debug info, a statepoint token for each allocation, and a map "llvm.gc.root" that gives each
//! heap type its trace table. Its source would be:
//!
//! ```text
//! 1  struct Node { value: int, next: Node }
//! 2  struct Pair { left: Node, right: Node }
//! 3  fn main() {
//! 4      let node = new Node; node.value = 42
//! 5      let pair = new Pair; pair.right = node
//! 6      return pair.right.value - 42
//! 7  }
//! ```

use irpack::ir::build::{AttributePlace, di, global, inst};
use irpack::ir::dwarf::{EmissionKind, Encoding, Language, SubprogramFlags, Tag};
use irpack::ir::{AttributeName, Builder, DebugLoc, FlagBehavior, GlobalId, InstId, Linkage, NodeId, TypeId, Value};
use irpack::{Module, Release, Result};

/// The debug info that the code refers to.
struct Source {
    main: NodeId,
    node_variable: NodeId,
    pair_variable: NodeId,
}

fn describe_source(module: &mut Module) -> Result<Source> {
    let file = module.add_node(di::File::new().filename("list.gc").directory("."))?;
    let unit = di::CompileUnit::new().language(Language::C99).file(file).producer("gc_roots");
    let unit = module.add_distinct_node(unit.emission_kind(EmissionKind::FULL_DEBUG))?;
    module.register_compile_unit(unit)?;
    let version = module.const_i32(5);
    module.set_module_flag(FlagBehavior::MAX, "Dwarf Version", version)?;

    let pointer_to = |base: NodeId| di::DerivedType::new().tag(Tag::POINTER_TYPE).base_type(base).size(64);
    let describe_struct = |module: &mut Module, name: &str, line: u32, fields: [(&str, NodeId); 2]| {
        let mut members = Vec::new();
        for ((name, ty), offset) in fields.into_iter().zip([0, 64]) {
            let member = di::DerivedType::new().tag(Tag::MEMBER).name(name).base_type(ty);
            members.push(module.add_node(member.size(64).offset(offset))?);
        }
        let composite = di::CompositeType::new().tag(Tag::STRUCTURE_TYPE).name(name).file(file).line(line);
        let members = module.add_tuple(members)?;
        module.add_node(composite.size(128).elements(members))
    };

    // Node points to itself, so its pointer type is made from a forward declaration.
    let int = module.add_node(di::BasicType::new().name("int").size(64).encoding(Encoding::SIGNED))?;
    let forward = module.add_temporary_node(di::CompositeType::new().name("Node"))?;
    let node_pointer = module.add_node(pointer_to(forward))?;
    let node = describe_struct(module, "Node", 1, [("value", int), ("next", node_pointer)])?;
    module.replace_temporary(forward, node)?;
    let pair = describe_struct(module, "Pair", 2, [("left", node_pointer), ("right", node_pointer)])?;
    let pair_pointer = module.add_node(pointer_to(pair))?;

    let types = module.add_tuple([int])?;
    let signature = module.add_node(di::SubroutineType::new().types(types))?;
    let main = di::Subprogram::new().name("main").scope(file).file(file).line(3).scope_line(3).ty(signature);
    let main = module.add_distinct_node(main.unit(unit).subprogram_flags(SubprogramFlags::DEFINITION))?;
    let local = di::LocalVariable::new().scope(main).file(file);
    Ok(Source {
        main,
        node_variable: module.add_node(local.clone().name("node").line(4).ty(node_pointer))?,
        pair_variable: module.add_node(local.name("pair").line(5).ty(pair_pointer))?,
    })
}

/// A constant that tells the collector how many references a type holds, and at which offsets.
fn trace_table(module: &mut Module, name: &str, offsets: &[i32]) -> Result<GlobalId> {
    let offsets: Vec<_> = offsets.iter().map(|&offset| module.const_i32(offset)).collect();
    let fields = [module.const_i32(offsets.len() as i32), module.const_array(TypeId::I32, &offsets)?];
    let table = global::Variable::new().name(name).initializer(module.const_struct(&fields)?);
    module.add_global(table.is_constant(true).linkage(Linkage::INTERNAL))
}

/// Allocates an object at a safepoint, where the collector may move the `live` ones: they are updated.
fn allocate(builder: &mut Builder, reference: TypeId, live: &mut [Value]) -> Result<InstId> {
    use TypeId as T;
    let module = builder.module_mut();
    let calloc_type = module.function_type(reference, &[T::I64, T::I64])?;
    let calloc = module.declare_function("calloc", calloc_type)?;
    let signature = module.variadic_function_type(T::TOKEN, &[T::I64, T::I32, T::PTR, T::I32, T::I32])?;
    let statepoint = module.declare_function("llvm.experimental.gc.statepoint.p0", signature)?;
    let signature = module.function_type(reference, &[T::TOKEN])?;
    let result = module.declare_function("llvm.experimental.gc.result.p1", signature)?;
    let signature = module.function_type(reference, &[T::TOKEN, T::I32, T::I32])?;
    let relocate = module.declare_function("llvm.experimental.gc.relocate.p1", signature)?;
    let callee_type = module.type_attribute(AttributeName::ELEMENTTYPE, calloc_type)?;

    let ([none, two], [id, one, size]) = ([0, 2].map(|n| module.const_i32(n)), [0, 1, 16].map(|n| module.const_i64(n)));
    let arguments = [id, none, calloc.into(), two, none, one, size, none, none];
    let bundles = builder.bundles(&[("gc-live", &*live)])?;
    let token = builder.insert(inst::Call::new().callee(statepoint).arguments(arguments).bundles(bundles))?;
    builder.add_attribute(token, AttributePlace::Parameter(2), callee_type)?;
    for (position, value) in live.iter_mut().enumerate() {
        let position = builder.module_mut().const_i32(position as i32);
        *value = builder.call(relocate, &[token.into(), position.into(), position.into()])?.into();
    }
    builder.call(result, &[token.into()])
}

pub fn build() -> Result<Module> {
    let mut module = Module::new(Release::LLVM_22);
    module.set_source_filename("list.gc");
    let source = describe_source(&mut module)?;
    let as_is = module.add_node(di::Expression::new())?;
    let answer = module.const_i64(42);

    let reference = module.pointer_type(1)?;
    let node_type = module.add_struct("Node", &[TypeId::I64, reference])?;
    let pair_type = module.add_struct("Pair", &[reference, reference])?;
    let node_table = trace_table(&mut module, "Node.trace", &[8])?;
    let pair_table = trace_table(&mut module, "Pair.trace", &[0, 8])?;
    let mut roots = module.create_annotation_map("llvm.gc.root")?;
    roots.put(node_type, node_table)?;
    roots.put(pair_type, pair_table)?;

    let main = global::Function::new().name("main").value_type(module.function_type(TypeId::I32, &[])?);
    let main = module.add_global(main.garbage_collector("statepoint-example"))?;
    module.set_attachment(main, "dbg", source.main)?;
    let mut builder = module.builder(main)?;
    let entry = builder.append_block("entry")?;
    builder.position_at_end(entry)?;

    builder.set_location(DebugLoc::new(4, 5, source.main))?;
    let node = allocate(&mut builder, reference, &mut [])?;
    builder.debug_value(node, source.node_variable, as_is)?;
    builder.store(answer, node)?;

    builder.set_location(DebugLoc::new(5, 5, source.main))?;
    let mut live = [node.into()];
    let pair = allocate(&mut builder, reference, &mut live)?;
    builder.debug_value(live[0], source.node_variable, as_is)?;
    builder.debug_value(pair, source.pair_variable, as_is)?;
    let right = builder.struct_gep(pair_type, pair, 1)?;
    builder.store(live[0], right)?;

    builder.set_location(DebugLoc::new(6, 5, source.main))?;
    let node = builder.load(reference, right)?;
    let value = builder.load(TypeId::I64, node)?;
    let difference = builder.sub(value, answer)?;
    let status = builder.trunc(difference, TypeId::I32)?;
    builder.ret(status)?;
    Ok(module)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let directory = std::path::PathBuf::from(std::env::args_os().nth(1).ok_or("usage: gc_roots DIR")?);
    let module = build()?;
    module.verify()?;
    std::fs::create_dir_all(&directory)?;
    module.save(directory.join("gc.irp"))?;
    println!("wrote {}", directory.join("gc.irp").display());
    Ok(())
}
