//! Changes real modules at random, and compares the verdicts of `verify` and of LLVM. See `docs/verifier.md`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::Random;
use crate::Module;
use crate::ir::body::BodyData;
use crate::ir::instructions::Kind;
use crate::ir::word::{Tag, Word};
use crate::ir::{ArgId, GlobalId, InstId, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Operand,
    Successor,
    Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Accepted,
    RefusedByExport,
    RejectedByReader,
    RejectedByVerifier,
    /// LLVM's verifier objects only to the debug info, so its reader strips that, with a warning.
    DebugInfoStripped,
}

/// The positions in the pool of the words that are values, or that are blocks.
fn slots(body: &BodyData, wanted: impl Fn(Kind, Word) -> bool) -> Vec<usize> {
    let insts = body.insts.iter().filter(|inst| !inst.kind.is_debug_record());
    let all = insts.flat_map(|inst| inst.record_range().map(move |slot| (inst, slot)));
    let may_change = |kind: Kind, position: usize, word: Word| {
        word.is(Tag::Block) || kind.schema().sort_at(position).is_some_and(|sort| sort.allows(ArgId::at(0).0))
    };
    all.filter(|&(inst, slot)| {
        may_change(inst.kind, slot - inst.start as usize, body.words[slot]) && wanted(inst.kind, body.words[slot])
    })
    .map(|(_, slot)| slot)
    .collect()
}

fn change_operand(module: &mut Module, function: GlobalId, random: &mut Random) -> Option<String> {
    let body = module.body(function)?;
    let is_value = |word: Word| matches!(word.tag(), Tag::Constant | Tag::Global | Tag::Instruction | Tag::Argument);
    let used = slots(body.data, |_, word| is_value(word));
    let slot = random.pick(&used)?;
    let (old, type_of) = (body.data.words[slot], |word| module.value_type(function, Value::from_word(word).unwrap()));
    let results = body.instructions().filter(|inst| inst.ty() != crate::ir::TypeId::VOID).map(|inst| inst.id().0);
    let mut values: Vec<Word> =
        results.chain(body.arguments().map(Word::from)).chain(used.iter().map(|&slot| body.data.words[slot])).collect();
    // A value of another type is nearly always a plain fault, so most changes keep the type.
    let keeps_type = random.below(4) > 0;
    values.retain(|&new| new != old && (!keeps_type || type_of(new) == type_of(old)));
    let new = random.pick(&values)?;
    module.bodies[function.index()].as_mut()?.words[slot] = new;
    Some(format!("word {slot} from {old:?} to {new:?}"))
}

fn change_successor(body: &mut BodyData, random: &mut Random) -> Option<String> {
    let slot = random.pick(&slots(body, |kind, word| kind.is_terminator() && word.is(Tag::Block)))?;
    let (old, new) = (body.words[slot], Word::new(Tag::Block, random.below(body.blocks.len())));
    body.words[slot] = new;
    (old != new).then(|| format!("word {slot} from {old:?} to {new:?}"))
}

fn change_place(body: &mut BodyData, random: &mut Random) -> Option<String> {
    let all: Vec<InstId> =
        (0..body.insts.len()).filter(|&it| !body.insts[it].kind.is_debug_record()).map(InstId::at).collect();
    // Bitcode has no way to say that a terminator is out of place, so those stay.
    let movable: Vec<InstId> =
        all.iter().copied().filter(|inst| !body.insts[inst.index()].kind.is_terminator()).collect();
    let (moved, before) = (random.pick(&movable)?, random.pick(&all)?);
    let block = body.block_of(before)?;
    (before != moved && before.index() != moved.index() + 1).then(|| {
        body.place_inst(moved, block, Some(before));
        format!("{moved:?} before {before:?}")
    })
}

/// Makes one change to a function, if the one picked has room for it.
fn apply(change: Change, module: &mut Module, random: &mut Random) -> Option<String> {
    let function = random.pick(&module.bodies().map(|body| body.function()).collect::<Vec<_>>())?;
    let done = match change {
        Change::Operand => change_operand(module, function, random),
        Change::Successor => change_successor(module.bodies[function.index()].as_mut()?, random),
        Change::Place => change_place(module.bodies[function.index()].as_mut()?, random),
    };
    Some(format!("@{}: {}", module.global(function).name().escape_ascii(), done?))
}

fn ask_llvm(module: &Module, scratch: &Path) -> (Verdict, String) {
    match module.to_bitcode() {
        Ok(bitcode) => fs::write(scratch, bitcode).unwrap(),
        Err(error) => return (Verdict::RefusedByExport, error.to_string()),
    }
    let mut opt = Command::new("opt-22");
    opt.args(["-passes=verify", "-disable-output"]).arg(scratch).env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let output = opt.output().expect("opt-22 is not on PATH; run `apt-get install llvm-22`");
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    let verdict = match output.status.success() {
        true if said.contains("ignoring invalid debug info") => Verdict::DebugInfoStripped,
        true => Verdict::Accepted,
        false if said.to_lowercase().contains("broken") => Verdict::RejectedByVerifier,
        false => Verdict::RejectedByReader,
    };
    (verdict, said.lines().next().unwrap_or_default().to_owned())
}

fn bitcode_files(folders: &std::ffi::OsStr) -> Vec<PathBuf> {
    let entries = env::split_paths(folders).flat_map(|folder| fs::read_dir(folder).unwrap());
    let mut files: Vec<_> =
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension() == Some("bc".as_ref())).collect();
    files.sort();
    files
}

#[test]
#[ignore = "needs opt-22, and IRPACK_CORPUS set to folders of LLVM 22 bitcode"]
fn verify_agrees_with_llvm_on_changed_modules() {
    let number = |name: &str, default: u64| env::var(name).map_or(default, |value| value.parse().unwrap());
    let mut files = bitcode_files(&env::var_os("IRPACK_CORPUS").expect("set IRPACK_CORPUS to folders of .bc files"));
    let (mut random, rounds) = (Random(number("IRPACK_SEED", 1)), number("IRPACK_ROUNDS", 1000) as usize);
    (1..files.len()).for_each(|last| files.swap(last, random.below(last + 1)));
    let (scratch, mut counts, mut disagreements) = (tempfile::tempdir().unwrap(), BTreeMap::new(), Vec::new());
    let mut done = 0;
    for path in files.iter().cycle().take(rounds * 100) {
        let mut module = Module::from_bitcode(&fs::read(path).unwrap()).unwrap();
        assert!(module.verify().is_ok(), "{} is rejected unchanged", path.display());
        let change = [Change::Operand, Change::Successor, Change::Place][done % 3];
        let Some(what) = (0..8).find_map(|_| apply(change, &mut module, &mut random)) else { continue };
        let (ours, (theirs, said)) = (module.verify(), ask_llvm(&module, &scratch.path().join("changed.bc")));
        if ours.is_ok() == (theirs == Verdict::Accepted) {
            *counts.entry((change, theirs)).or_insert(0) += 1;
        } else {
            disagreements.push(format!(
                "{}: {change:?} in {what}\n  LLVM: {theirs:?} {said}\n  irpack: {ours:?}",
                path.display()
            ));
        }
        done += 1;
        if done == rounds {
            break;
        }
    }
    counts.iter().for_each(|((change, verdict), count)| println!("{count:6} agree: {change:?}, {verdict:?}"));
    assert_eq!(done, rounds, "too few of the modules have code to change");
    assert!(disagreements.is_empty(), "{} of {done} disagree:\n{}", disagreements.len(), disagreements.join("\n"));
}
