//! Texts with one token changed: irpack must refuse what LLVM's parser refuses, and read the rest as LLVM does.
//!
//! The changes follow from a seed. These variables choose others than the sample that runs by default:
//!
//! | Variable | Default | Meaning |
//! |---|---|---|
//! | `IRPACK_TEXTS` | `tests` | A folder of `.ll` files |
//! | `IRPACK_CHANGES` | 150 | The number of changes for each release |
//! | `IRPACK_SEED` | 1 | The seed |
//!
//! With `--nocapture` it prints the count of each outcome. Each text that is judged differently is kept in `target/tmp`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs};

use irpack::text::ParseOptions;
use irpack::{Module, Release};

use crate::tools::attempt;

const CHANGES_TO_A_FILE: usize = 4;
const LARGEST_FILE: u64 = 40_000;

/// What LLVM's parser refuses and irpack's reads, by a part of LLVM's message, and why.
const READ_ALL_THE_SAME: &[(&str, &str)] = &[
    ("wrong number of indexes", "irpack drops `uselistorder`, and does not count uses"),
    ("value has no uses", "irpack drops `uselistorder`, and does not count uses"),
    ("value only has one use", "irpack drops `uselistorder`, and does not count uses"),
];

/// What `llvm-as` assembles and irpack refuses, by a part of irpack's message, and why.
const REFUSED_ALL_THE_SAME: &[(&str, &str)] = &[];

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as usize % count
    }
}

fn setting(name: &str, default: usize) -> usize {
    env::var(name).map_or(default, |value| value.parse().expect(name))
}

fn texts_under(folder: PathBuf) -> Vec<PathBuf> {
    let (mut pending, mut found) = (vec![folder], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "ll") && path.metadata().unwrap().len() <= LARGEST_FILE {
            found.push(path);
        }
    }
    found.sort();
    found
}

fn tokens(text: &[u8]) -> Vec<Range<usize>> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    let run = |from: usize, fits: fn(&u8) -> bool| from + text[from..].iter().take_while(|byte| fits(byte)).count();
    while let Some(&first) = text.get(at) {
        let body = at + usize::from(b"%@$!#^+".contains(&first));
        let end = match text.get(body) {
            _ if first == b';' => run(at, |&byte| byte != b'\n'),
            Some(b'"') => text.len().min(run(body + 1, |&byte| byte != b'"') + 1),
            _ => run(body, |byte| byte.is_ascii_alphanumeric() || b"_.$-+".contains(byte)).max(at + 1),
        };
        tokens.extend((first != b';' && !first.is_ascii_whitespace()).then_some(at..end));
        at = end;
    }
    tokens
}

/// Deletes or repeats a token, or puts another in its place or before it. Half of the others are of the same class, as
/// only those reach the rules of types.
fn with_one_change(text: &[u8], tokens: &[Range<usize>], random: &mut Random) -> Vec<u8> {
    let class = |token: &Range<usize>| match text[token.clone()] {
        [b'i', b'0'..=b'9', ..] => b'i',
        [b'0'..=b'9' | b'-', ..] => b'0',
        [first, ..] if !first.is_ascii_alphabetic() && token.len() > 1 => first,
        [b'a'..=b'z', ..] => b'a',
        [b'A'..=b'Z', ..] => b'A',
        _ => b',',
    };
    loop {
        let (old, way) = (tokens[random.below(tokens.len())].clone(), random.below(8));
        let fits = |other: &&Range<usize>| {
            text[(*other).clone()] != text[old.clone()] && (way < 4 || class(other) == class(&old))
        };
        let others: Vec<_> = tokens.iter().filter(fits).collect();
        let Some(other) = others.get(random.below(others.len().max(1))) else { continue };
        let (own, other) = (&text[old.clone()], &text[(*other).clone()]);
        let new = match way {
            0 => b" ".to_vec(),
            1 => [own, b" ", own].concat(),
            2 => [b" ", other, b" ", own].concat(),
            _ => other.to_vec(),
        };
        return [&text[..old.start], &new, &text[old.end..]].concat();
    }
}

fn read(release: u32, text: &[u8]) -> irpack::Result<Module> {
    let options = ParseOptions::default().with_release(Release::new(release)?);
    Module::from_text_with(text, &options).map(|parsed| parsed.into_module())
}

/// The lines that LLVM prints of bitcode, in an order and without the parts that its upgrades shuffle.
fn printed(release: u32, bitcode: &[u8]) -> Option<Vec<String>> {
    let output = attempt(&format!("llvm-dis-{release}"), &[], bitcode);
    let text = String::from_utf8_lossy(&output.stdout);
    let groups: BTreeMap<_, _> =
        text.lines().filter_map(|it| it.strip_prefix("attributes ")?.split_once(" = ")).collect();
    let is_compared =
        |line: &&str| !["attributes #", "source_filename", ";", "^"].iter().any(|it| line.starts_with(it));
    let expanded = |line: &str| {
        let words = line.split("; preds").next().unwrap_or(line).split([' ', ',']);
        Vec::from_iter(words.map(|word| groups.get(word).copied().unwrap_or(word))).join(" ")
    };
    let mut lines = Vec::from_iter(text.lines().filter(|line| !line.is_empty()).filter(is_compared).map(expanded));
    lines.sort_by_key(|line| line.starts_with("declare ").then(|| line.clone()));
    (output.status.success() && output.stderr.is_empty()).then_some(lines)
}

/// The outcome, or else how irpack is wrong.
fn judge(release: u32, text: &[u8]) -> Result<String, String> {
    let assemble = |arguments: &[&str]| attempt(&format!("llvm-as-{release}"), arguments, text);
    let (llvm, ours) = (assemble(&[]), read(release, text));
    let said = String::from_utf8_lossy(&llvm.stderr).lines().next().unwrap_or_default().to_owned();
    let explained = |causes: &[(&str, &str)], message: &str| {
        causes.iter().find(|it| message.contains(it.0)).map(|it| it.1.to_owned())
    };
    if said.contains(": error: ") {
        return match ours {
            Err(_) => Ok("both parsers refuse it".into()),
            Ok(_) => explained(READ_ALL_THE_SAME, &said).map(|why| format!("only LLVM refuses it: {why}")).ok_or(said),
        };
    }
    let expected = (llvm.status.success() && said.is_empty()).then(|| printed(release, &llvm.stdout)).flatten();
    match (expected, ours) {
        (None, Ok(_)) => Ok("both parsers read it, and LLVM then refuses it, warns or crashes".into()),
        (None, Err(_)) => Ok("irpack's parser refuses it, and LLVM refuses it later, warns or crashes".into()),
        (Some(_), Err(error)) => explained(REFUSED_ALL_THE_SAME, error.message())
            .map(|why| format!("only irpack refuses it: {why}"))
            .ok_or_else(|| format!("only irpack refuses it: {error}")),
        (Some(expected), Ok(module)) => {
            let bitcode = module.to_bitcode().map_err(|error| format!("irpack cannot export it: {error}"))?;
            let found = printed(release, &bitcode).ok_or("LLVM cannot read irpack's bitcode")?;
            let different = expected.iter().zip(&found).find(|(left, right)| left != right);
            if found == expected {
                Ok("both make the same module of it".into())
            } else {
                Err(format!("the modules differ: {different:?}"))
            }
        }
    }
}

fn check_release(release: u32) {
    let own = || Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let mut files = texts_under(env::var_os("IRPACK_TEXTS").map_or_else(own, PathBuf::from));
    let (changes, seed) = (setting("IRPACK_CHANGES", 150), setting("IRPACK_SEED", 1));
    let mut random = Random(seed as u64 * 100 + u64::from(release));
    let (mut done, mut outcomes, mut wrong) = (0, BTreeMap::<String, usize>::new(), Vec::new());
    while done < changes {
        assert!(!files.is_empty(), "LLVM {release} and irpack read none of the files alike");
        let position = random.below(files.len());
        let (name, text) = (files[position].file_stem().unwrap().to_owned(), fs::read(&files[position]).unwrap());
        let tokens = tokens(&text);
        if tokens.len() < 5 || !judge(release, &text).is_ok_and(|outcome| outcome.contains("the same module")) {
            files.swap_remove(position);
            continue;
        }
        for _ in 0..CHANGES_TO_A_FILE.min(changes - done) {
            let changed = with_one_change(&text, &tokens, &mut random);
            done += 1;
            match judge(release, &changed) {
                Ok(outcome) => *outcomes.entry(outcome).or_default() += 1,
                Err(why) => {
                    let kept =
                        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("changed-{release}-{seed}-{done}.ll"));
                    fs::write(&kept, changed).unwrap();
                    wrong.push(format!("{}, from {}: {why}", kept.display(), name.display()));
                }
            }
        }
    }
    outcomes.iter().for_each(|(outcome, count)| println!("LLVM {release}: {count:5} {outcome}"));
    assert!(wrong.is_empty(), "{} of {changes} differ:\n{}", wrong.len(), wrong.join("\n"));
}

#[test]
fn llvm_15() {
    check_release(15);
}

#[test]
fn llvm_22() {
    check_release(22);
}
