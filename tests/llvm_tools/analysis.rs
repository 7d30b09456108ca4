//! `DataLayout` and `Dominators` agree with LLVM's.
//!
//! They are compared on the bitcode in the folders that `IRPACK_BITCODE` lists, as `PATH` does, or else on a program
//! that is compiled for several targets. With `--nocapture` the tests say how much they compared.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use irpack::analysis::{Cfg, Dominators};
use irpack::ir::{AttributeKind, BlockId, ConstId, ConstantKind, DataLayout, GlobalKind, Instruction, InstructionKind};
use irpack::ir::{AttributeListId, Metadata, TypeId, TypeKind, Value};
use irpack::text::Numbering;
use irpack::{Module, Release};

use crate::tools::{assemble, attempt, run};

const PROGRAM: &str = r#"
    typedef float three __attribute__((ext_vector_type(3)));
    struct __attribute__((packed)) tight { char tag; long long value; };
    struct all { char c; double d; short s[3]; long double l; three v; struct tight t[2]; void *p; };
    struct all table[4];
    int walk(struct all *all, int n) {
        int total = table[2].s[1];
        if (n & 1) goto inside;
        for (; n > 0; n--) {
            switch (all[n].c) { case 0: case 1: continue; case 2: return total; case 3: total += all->t[1].value; }
        inside:
            while (all[-1].s[2] > total) total += all[n].v.y > 0 || all->p ? 1 : 2;
        }
        return total;
    never:
        goto never;
    }
"#;
const TARGETS: [&str; 6] = ["x86_64-linux", "i686-linux", "armv7-none-eabi", "s390x-linux", "avr", "wasm32"];

fn for_each_input(mut test: impl FnMut(&str, &[u8])) {
    let Some(folders) = std::env::var_os("IRPACK_BITCODE") else {
        for (target, level) in TARGETS.into_iter().zip(["-O0", "-O1"].into_iter().cycle()) {
            let arguments = ["-xc", "-", "-c", "-w", "-emit-llvm", "-o", "-", "-target", target, level];
            test(target, &run("clang-22", &arguments, PROGRAM.as_bytes()));
        }
        return;
    };
    for entry in std::env::split_paths(&folders).flat_map(|folder| std::fs::read_dir(folder).unwrap()) {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "bc") {
            test(&path.to_string_lossy(), &std::fs::read(&path).unwrap());
        }
    }
}

/// The output and the report of some passes.
fn opt(release: Release, arguments: &[&str], input: &[u8]) -> (Vec<u8>, String) {
    let output = attempt(&format!("opt-{}", release.number()), &[arguments, &["-", "-o", "-"]].concat(), input);
    let report = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{release}: {report}");
    (output.stdout, report)
}

/// Collects the types that a module's globals, code and metadata use.
struct Types<'m> {
    module: &'m Module,
    types: BTreeSet<TypeId>,
    constants: BTreeSet<ConstId>,
}

impl<'m> Types<'m> {
    fn of(module: &'m Module) -> Self {
        let mut found = Self { module, types: BTreeSet::new(), constants: BTreeSet::new() };
        module.named_types().for_each(|ty| found.add(ty));
        for global in module.globals() {
            [global.ty(), global.value_type()].into_iter().for_each(|ty| found.add(ty));
            match global.kind() {
                GlobalKind::Variable(variable) => variable.initializer().into_iter().for_each(|it| found.constant(it)),
                GlobalKind::Function(function) => found.attributes(function.attributes()),
                _ => {}
            }
        }
        for instruction in module.bodies().flat_map(|body| body.instructions()) {
            found.add(instruction.ty());
            instruction.operands().filter_map(|operand| operand.as_constant()).for_each(|it| found.constant(it));
            found.attributes(instruction.as_call().and_then(|call| call.attributes()));
            match instruction.kind() {
                InstructionKind::Alloca(alloca) => found.add(alloca.allocated_type()),
                InstructionKind::GetElementPtr(gep) => found.add(gep.source_type()),
                _ => {}
            }
        }
        for operand in Numbering::new(module).numbered_nodes().flat_map(|node| node.references()) {
            if let Metadata::Constant(constant) = operand {
                found.constant(constant);
            }
        }
        found
    }

    fn add(&mut self, ty: TypeId) {
        let view = self.module.ty(ty);
        if self.types.insert(ty) {
            match view.kind() {
                TypeKind::Array(array) => self.add(array.element()),
                TypeKind::Vector(vector) => self.add(vector.element()),
                TypeKind::Function(it) => it.parameters().chain([it.result()]).for_each(|ty| self.add(ty)),
                _ => view.struct_fields().into_iter().flatten().for_each(|ty| self.add(ty)),
            }
        }
    }

    fn constant(&mut self, id: ConstId) {
        if self.constants.insert(id) {
            self.add(self.module.constant(id).ty());
            match self.module.constant(id).kind() {
                ConstantKind::Aggregate(aggregate) => aggregate.elements().for_each(|it| self.constant(it)),
                ConstantKind::Cast(cast) => self.constant(cast.operand()),
                ConstantKind::GetElementPtr(gep) => {
                    self.add(gep.source_type());
                    gep.indices().chain([gep.pointer()]).for_each(|it| self.constant(it));
                }
                _ => {}
            }
        }
    }

    fn attributes(&mut self, list: Option<AttributeListId>) {
        let module = self.module;
        let sets = list.into_iter().flat_map(|list| module.attribute_list(list).parameters().flatten());
        for attribute in sets.flat_map(|set| module.attribute_set(set).attributes()) {
            if let AttributeKind::Typed(typed) = module.attribute(attribute).kind() {
                typed.ty().into_iter().for_each(|ty| self.add(ty));
            }
        }
    }
}

/// A module in which LLVM has to work out what `DataLayout` says.
struct Questions<'m> {
    module: &'m Module,
    layout: DataLayout,
    numbering: Numbering<'m>,
    text: String,
    /// How many values have been named.
    names: Cell<usize>,
    /// Each function's subject, and the answers: its alignments, its offsets, and the bytes of its load.
    expected: Vec<(String, [Vec<u64>; 3])>,
}

impl Questions<'_> {
    fn pointer_to(&self, ty: &str) -> String {
        if self.module.release() == Release::LLVM_14 { format!("{ty}*") } else { "ptr".into() }
    }

    /// A call that takes the offset of a `getelementptr` from null, and what that should be as an address.
    fn offset(&self, ty: &str, indices: &str, target: &str, expected: u64) -> (String, u64) {
        let (from, to, name) = (self.pointer_to(ty), self.pointer_to(target), self.names.replace(self.names.get() + 1));
        let address = format!("%p{name} = getelementptr {ty}, {from} null, {indices}");
        let call = format!("{address}\n%i{name} = ptrtoint {to} %p{name} to i64\ncall void @n(i64 %i{name})\n");
        (call, expected & u64::MAX >> (64 - self.layout.index_bits(0)))
    }

    fn ask(&mut self, subject: String, start: &str, offsets: Vec<(String, u64)>, others: [Vec<u64>; 2]) {
        let (calls, offsets): (String, Vec<u64>) = offsets.into_iter().unzip();
        writeln!(self.text, "define void @f{}() {{\n{start}{calls}ret void\n}}", self.expected.len()).unwrap();
        let [alignments, store_sizes] = others;
        self.expected.push((subject, [alignments, offsets, store_sizes]));
    }

    fn ask_about_type(&mut self, ty: TypeId) {
        let (name, view) = (self.numbering.display(ty).to_string(), self.module.ty(ty));
        let Ok(it) = self.layout.of_type(self.module, ty) else {
            use TypeKind::*;
            let is_opaque = matches!(view.kind(), NamedStruct(named) if named.is_opaque());
            let is_no_value = matches!(view.kind(), Void(_) | Function(_) | Label(_) | Metadata(_) | Token(_));
            return assert!(is_opaque || is_no_value, "{name} has no size");
        };
        let mut offsets = Vec::new();
        if !it.is_scalable() {
            offsets.push(self.offset(&name, "i32 1", &name, it.size()));
            for (position, field) in view.struct_fields().into_iter().flatten().enumerate() {
                let (field, indices) = (self.numbering.display(field).to_string(), format!("i32 0, i32 {position}"));
                offsets.push(self.offset(
                    &name,
                    &indices,
                    &field,
                    self.layout.field_offset(self.module, ty, position).unwrap(),
                ));
            }
        }
        let start = format!("%a = alloca {name}\nload volatile {name}, {} %a\n", self.pointer_to(&name));
        self.ask(
            name,
            &start,
            offsets,
            [vec![it.preferred_align().bytes(), it.align().bytes()], vec![it.store_size()]],
        );
    }

    /// The source type, the indices and the offset of a `getelementptr` whose offset is a number.
    fn constant_step(&self, instruction: Instruction<'_>) -> Option<(TypeId, Vec<ConstId>, i64)> {
        let InstructionKind::GetElementPtr(gep) = instruction.kind() else { return None };
        let indices = gep.indices().map(|index| index.as_constant()).collect::<Option<_>>()?;
        let offset = self.layout.gep_offset(self.module, instruction).filter(|_| instruction.ty() == TypeId::PTR)?;
        Some((gep.source_type(), indices, offset))
    }
}

/// The numbers that follow a marker in a text.
fn numbers_after(marker: &str, text: &str) -> Vec<u64> {
    let number = |rest: &str| {
        let rest = rest.trim_start_matches("vscale x ");
        let digits = rest.split(|letter: char| letter != '-' && !letter.is_ascii_digit()).next().unwrap();
        digits.parse::<i128>().unwrap_or_else(|_| panic!("LLVM gave no number in\n{text}")) as u64
    };
    text.split(marker).skip(1).map(number).collect()
}

/// Returns how many types and how many offsets of `getelementptr` were compared.
fn compare_layout(label: &str, module: &Module, release: Release) -> [usize; 2] {
    let text = format!("target datalayout = \"{}\"\ndeclare void @n(i64)\n", module.data_layout().escape_ascii());
    let (layout, numbering) = (DataLayout::new(module).unwrap(), Numbering::new(module));
    let mut questions = Questions { module, layout, numbering, text, names: Cell::new(0), expected: Vec::new() };
    let Types { types, constants, .. } = Types::of(module);
    for &ty in &types {
        if let TypeKind::NamedStruct(named) = module.ty(ty).kind() {
            let fields = Vec::from_iter(named.fields().map(|field| questions.numbering.display(field).to_string()));
            let body = if named.is_opaque() { "opaque".into() } else { format!("{{ {} }}", fields.join(", ")) };
            let body = if named.is_packed() { format!("<{body}>") } else { body };
            writeln!(questions.text, "{} = type {body}", questions.numbering.display(ty)).unwrap();
        }
    }
    types.iter().for_each(|&ty| questions.ask_about_type(ty));
    let type_count = questions.expected.len();
    let instructions = module.bodies().flat_map(|body| body.instructions());
    let mut steps: BTreeSet<_> = instructions.filter_map(|instruction| questions.constant_step(instruction)).collect();
    steps.extend(constants.into_iter().filter_map(|id| {
        let ConstantKind::GetElementPtr(gep) = module.constant(id).kind() else { return None };
        let offset = questions.layout.constant_gep_offset(module, id).filter(|_| gep.ty() == TypeId::PTR)?;
        Some((gep.source_type(), gep.indices().collect(), offset))
    }));
    for (ty, indices, offset) in &steps {
        let ty = questions.numbering.display(*ty).to_string();
        let indices =
            Vec::from_iter(indices.iter().map(|&index| questions.numbering.display(index).to_string())).join(", ");
        let offset = questions.offset(&ty, &indices, "", *offset as u64);
        questions.ask(format!("{ty}, {indices}"), "", vec![offset], Default::default());
    }
    let arguments = ["-S", "-disable-verify", "-passes=print-alias-sets,instsimplify"];
    let (answers, report) = opt(release, &arguments, questions.text.as_bytes());
    let answers = String::from_utf8(answers).unwrap();
    let answers = Vec::from_iter(answers.split("\ndefine ").zip(report.split("Alias sets for function")).skip(1));
    assert_eq!(answers.len(), questions.expected.len(), "{label}");
    for ((function, sets), (subject, expected)) in answers.into_iter().zip(&questions.expected) {
        let found =
            [numbers_after(", align ", function), numbers_after("@n(i64 ", function), numbers_after("precise(", sets)];
        assert_eq!(found, *expected, "{label}: {subject}");
    }
    [type_count, steps.len()]
}

#[test]
fn layouts_agree() {
    let (mut modules, mut types, mut offsets) = (0, 0, 0);
    for_each_input(|label, bitcode| {
        let counts = compare_layout(label, &Module::from_bitcode(bitcode).unwrap(), Release::LLVM_22);
        (modules, types, offsets) = (modules + 1, types + counts[0], offsets + counts[1]);
    });
    println!("layouts agree on {types} sized types and {offsets} offsets of getelementptr, in {modules} modules");
    assert!(types > 0 && offsets > 0);
}

/// Types that compilers seldom make, each with the first release in which to ask about it.
const RARE_TYPES: &[(u32, &str)] = &[
    (14, "{ i1, i7, i24, i65, i256, half, bfloat, x86_fp80, fp128, ppc_fp128, {}, [0 x i64], <{ i8, { i8 }, i32 }> }"),
    (14, "{ <32 x i1>, <64 x i1>, <3 x i24>, <2 x i32>, <4 x float>, <3 x double>, <2 x x86_fp80>, [3 x <3 x i8>] }"),
    (16, r#"{ target("spirv.Image", void, 1), target("spirv.Type", i32, 1, 12, 32), target("spirv.Padding", 12) }"#),
    (19, r#"target("aarch64.svcount")"#),
    (19, "{ <vscale x 2 x i32>, <vscale x 2 x i32> }"),
    (20, r#"{ target("dx.Texture", i8), target("dx.Padding", 12), target("amdgcn.named.barrier", 0) }"#),
    (20, r#"target("riscv.vector.tuple", <vscale x 2 x i8>, 3)"#),
];

#[test]
fn rare_types_and_layouts_agree_in_each_release() {
    for release in 14..=22 {
        for layout in ["", "E-p:32:64:128:32-i4:16-i64:64-i128:128:256-f64:32:64-f80:32-v96:32-v128:64:128-a:32:128"] {
            let mut text = format!("target datalayout = \"{layout}\"\n");
            for (position, (_, ty)) in RARE_TYPES.iter().filter(|row| row.0 <= release).enumerate() {
                writeln!(text, "declare void @f{position}({ty})").unwrap();
            }
            if release > 14 {
                text += "define void @g(ptr %p) { getelementptr <4 x i24>, ptr %p, i32 -1, i32 3  ret void }";
            }
            let module = Module::from_bitcode(&assemble(release, &text)).unwrap();
            assert!(compare_layout(&format!("LLVM {release}, \"{layout}\""), &module, module.release())[0] > 20);
        }
    }
}

/// The immediate dominator of each block in a tree that LLVM printed, whose lines start `[depth] %name`.
fn parents_in(tree: &str) -> BTreeMap<String, Option<String>> {
    let mut path: Vec<String> = Vec::new();
    let mut parent = |line: &str| {
        let (depth, rest) = line.trim_start().strip_prefix('[')?.split_once("] ")?;
        path.truncate(depth.parse::<usize>().unwrap() - 1);
        let (name, parent) = (format!("label {}", rest.rsplit_once(" {").unwrap().0), path.last().cloned());
        path.push(name.clone());
        Some((name, parent))
    };
    tree.lines().filter_map(&mut parent).collect()
}

#[test]
fn dominators_agree() {
    let (mut functions, mut blocks) = (0, 0);
    for_each_input(|label, bitcode| {
        // LLVM numbers the whole function anew for each unnamed block that it prints, and `optnone` bars naming them.
        let arguments = ["-force-remove-attribute=optnone", "-passes=forceattrs,function(instnamer,print<domtree>)"];
        let (named, report) = opt(Release::LLVM_22, &arguments, bitcode);
        let module = Module::from_bitcode(&named).unwrap();
        let (numbering, trees) =
            (Numbering::new(&module), Vec::from_iter(report.split("DominatorTree for function: ").skip(1)));
        assert_eq!(trees.len(), module.bodies().count(), "{label}");
        for (body, printed) in module.bodies().zip(trees) {
            let cfg = Cfg::new(body);
            let tree = Dominators::new(&cfg);
            let name = |block: BlockId| numbering.display((body.function(), Value::Block(block))).to_string();
            let found = cfg.reverse_post_order().map(|block| (name(block), tree.immediate_dominator(block).map(name)));
            assert_eq!(BTreeMap::from_iter(found), parents_in(printed), "{label}: {}", printed.lines().next().unwrap());
            (functions, blocks) = (functions + 1, blocks + cfg.reverse_post_order().len());
        }
    });
    println!("dominators agree on {blocks} blocks of {functions} functions");
    assert!(blocks > functions);
}
