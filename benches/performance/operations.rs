//! irpack's side of the benchmark: what a worker process runs.

use std::collections::HashSet;
use std::hint::black_box;
use std::io;
use std::path::Path;

use irpack::ir::{AnnotationMap, GlobalId, TypeId};
use irpack::{Module, Reader, Release, Retarget};
use llvm_bitcode::BitStreamReader;
use llvm_bitcode::bitcode::Signature;
use llvm_bitcode::read::{BlockItem, BlockIter};

use crate::figures::Figures;
use crate::parsing::text_path;
use crate::subject::{best_path, exact_path};
use crate::{Result, heap, tools};

/// The entries by which the large annotation map exceeds the small one.
pub const EXTRA_ANNOTATIONS: u64 = 100_000;

/// Runs what `Subject::worker` asks for, and prints the figures.
pub fn serve(request: &[&str]) -> Result<()> {
    let [operation, runs, bitcode, irp, function @ ..] = request else { return Err("too few arguments".into()) };
    let mut meter = Meter { runs: runs.parse()?, figures: Figures::default() };
    let bitcode = || tools::read(Path::new(bitcode));
    let saved = || tools::read(Path::new(irp));
    let imported = || -> Result<Module> { Ok(Module::from_bitcode(&bitcode()?)?) };
    match (*operation, function) {
        ("load", _) => meter.run(operation, &saved()?, |bytes| Module::from_bytes(bytes))?,
        ("load_best", _) => {
            meter.run(operation, &tools::read(&best_path(Path::new(irp)))?, |it| Module::from_bytes(it))?
        }
        ("import", _) => meter.run(operation, &bitcode()?, |bytes| Module::from_bitcode(bytes))?,
        ("parse", _) => meter.run(operation, &tools::read(&text_path(Path::new(irp)))?, |it| Module::from_text(it))?,
        ("save", _) => meter.run(operation, &imported()?, Module::to_bytes)?,
        ("export", _) => {
            let module = imported()?;
            let exported = meter.run_and_keep(operation, &module, Module::to_bitcode)?;
            meter.figures.put("export.bytes", exported.len() as f64);
        }
        ("lower", _) => meter.run(operation, &bitcode()?, |bytes| {
            let lowered = Retarget::new(Release::LLVM_14).run(Module::from_bitcode(bytes)?)?;
            lowered.module().to_bitcode().map(|bitcode| (bitcode, lowered))
        })?,
        ("exact", _) => meter.run(operation, &Module::load(exact_path(Path::new(irp)))?, Module::to_bitcode)?,
        ("verify", _) => meter.run(operation, &Module::load(irp)?, Module::verify)?,
        ("dump", _) => meter.run(operation, &Module::load(irp)?, |module| module.write_text(io::sink()))?,
        ("disassemble", _) => return Ok(imported()?.write_text(io::stdout().lock())?),
        ("function", [name]) => {
            meter.run(operation, &Path::new(irp), |path| read_function(Reader::open(path)?, name))?
        }
        ("bc_function", [name]) => {
            meter.run(operation, &bitcode()?, |bytes| read_function(Reader::new(bytes)?, name).map(drop))?;
        }
        ("edit", [name]) => first_edits(&mut meter, &saved()?, name)?,
        ("function" | "bc_function" | "edit", []) => {}
        ("annotations", _) => annotations(&mut meter, Module::load(irp)?)?,
        ("scan", _) => {
            // The crate refuses some valid bitcode, which is no reason to lose the other figures.
            if let Err(error) = meter.run(operation, &bitcode()?, |bytes| scan(bytes)) {
                eprintln!("llvm-bitcode cannot scan {}: {error}", request[2]);
                return Ok(());
            }
        }
        _ => return Err(format!("there is no operation {operation}").into()),
    }
    print!("{}", meter.figures);
    Ok(())
}

struct Meter {
    /// Zero asks for the heap, not the time.
    runs: usize,
    figures: Figures,
}

type Outcome<T, E> = std::result::Result<T, E>;

impl Meter {
    fn run<I, T, E>(&mut self, name: &str, input: &I, work: impl Fn(&I) -> Outcome<T, E>) -> Outcome<(), E> {
        self.run_and_keep(name, input, work).map(drop)
    }

    fn run_and_keep<I, T, E>(&mut self, name: &str, input: &I, work: impl Fn(&I) -> Outcome<T, E>) -> Outcome<T, E> {
        let work = || work(black_box(input));
        if self.runs == 0 {
            // What the process sets up once is no part of the result.
            work()?;
            let (result, usage) = heap::count(work);
            self.figures.put(format!("{name}.held"), usage.held as f64);
            self.figures.put(format!("{name}.peak"), usage.peak as f64);
            return result;
        }
        for _ in 1..self.runs {
            self.figures.time(name, work)?;
        }
        self.figures.time(name, work)
    }
}

fn read_function<'a>(reader: Reader<'a>, name: &str) -> irpack::Result<Reader<'a>> {
    let entries = reader.function(name)?.blocks().flat_map(|block| block.entries());
    for location in entries.filter_map(|entry| entry.location()) {
        black_box(reader.source_position(location)?);
    }
    Ok(reader)
}

/// The first edit builds the uniquing tables, and the first search for users builds the use lists.
fn first_edits(meter: &mut Meter, saved: &[u8], name: &str) -> Result<()> {
    for _ in 0..meter.runs {
        let mut module = Module::from_bytes(saved)?;
        let function = module.global_named(name).ok_or("the function is gone")?.id();
        meter.figures.time("first_edit", || insert_instruction(&mut module, function, 0x5eed_0001))?;
        meter.figures.time("next_edit", || insert_instruction(&mut module, function, 0x5eed_0002))?;
        meter.figures.time("first_users", || module.users(function))?;
        meter.figures.time("next_users", || module.users(function))?;
    }
    Ok(())
}

fn insert_instruction(module: &mut Module, function: GlobalId, number: i64) -> Result<()> {
    let entry = module.body(function).and_then(|body| body.entry()).ok_or("the function has no blocks")?.id();
    let operand = module.const_i64(number);
    let mut builder = module.builder(function)?;
    builder.position_at_start(entry)?;
    builder.freeze(operand)?;
    Ok(())
}

/// Asks about the type of every value, in a map of every second type that they have, and then in a far larger one.
fn annotations(meter: &mut Meter, mut module: Module) -> Result<()> {
    let mut types: Vec<TypeId> = module.globals().map(|global| global.ty()).collect();
    for body in module.bodies() {
        types.extend(body.arguments().map(|argument| module.value_type(body.function(), argument)));
        types.extend(body.instructions().map(|instruction| instruction.ty()).filter(|&ty| ty != TypeId::VOID));
    }
    if types.is_empty() {
        return Ok(());
    }
    let (mut map, mut seen, annotation) = (AnnotationMap::new("benchmark"), HashSet::new(), module.const_i32(1));
    for &ty in types.iter().filter(|&&ty| seen.insert(ty)).step_by(2) {
        map.put(ty, annotation);
    }
    meter.figures.put("values", types.len() as f64);
    meter.figures.put("annotations", map.len() as f64);

    let look_up = |map: &AnnotationMap| -> Result<usize> { Ok(types.iter().filter_map(|&ty| map.get(ty)).count()) };
    meter.run("get", &map, look_up)?;
    for length in 0..EXTRA_ANNOTATIONS {
        map.put(module.array_type(TypeId::I32, length)?, annotation);
    }
    meter.run("get_large", &map, look_up)
}

/// Passes over every record with the iterator beneath `llvm-bitcode`'s visitor, which keeps nothing.
fn scan(bitcode: &[u8]) -> Result<u64> {
    fn count_records(mut block: BlockIter<'_, '_>) -> Result<u64> {
        let mut records = 0;
        while let Some(item) = block.try_next()? {
            records += match item {
                BlockItem::Block(inner) => count_records(inner)?,
                // Dropping a record decodes its operands.
                BlockItem::Record(_) => 1,
            };
        }
        Ok(records)
    }
    let (_, stream) = Signature::parse(bitcode).ok_or("no signature")?;
    count_records(BitStreamReader::new().iter_bitcode(stream))
}
