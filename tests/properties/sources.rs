//! The rules of docs/architecture.md that the compiler does not hold the sources to.

use std::path::{Path, PathBuf};

/// The folders of `src`, from the lowest row up. One may name those of lower rows only.
const ROWS: &[&[&str]] = &[
    &["error", "limits", "magics", "parallel"],
    &["bitstream"],
    &["ir"],
    &["analysis"],
    &["summary", "verify"],
    &["retarget"],
    &["format", "link", "llvm", "text"],
    &["diff", "file", "reader", "serde_form"],
    &["pack"],
    &["generator"],
    &["fuzzing"],
];

/// Each line of the library outside its tests and comments, with its file and number.
fn lines() -> Vec<(PathBuf, usize, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut pending, mut lines) = (vec![root.clone()], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() && !path.ends_with("tests") {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") && !path.ends_with("tests.rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = (1..).zip(text.lines()).take_while(|(_, line)| !line.ends_with("mod tests {"));
            let code = code.filter(|(_, line)| !line.trim_start().starts_with("//"));
            lines.extend(code.map(|(number, line)| (path.strip_prefix(&root).unwrap().into(), number, line.into())));
        }
    }
    assert!(lines.len() > 10_000, "the sources were not found");
    lines
}

fn assert_none(rule: &str, breaks: impl Fn(&Path, &str) -> bool) {
    let found = lines().into_iter().filter(|(path, _, line)| breaks(path, line));
    let found: Vec<String> = found.map(|(path, number, line)| format!("{}:{number}: {line}", path.display())).collect();
    assert!(found.is_empty(), "{rule}:\n{}", found.join("\n"));
}

fn compares_a_release_with_a_number(line: &str) -> bool {
    let is_release = |word: &str| {
        let word = word.trim_end_matches([')', ',', ';']).trim_end_matches(".0").trim_end_matches(".number(");
        word.trim_end_matches(['(', ')']).ends_with("release")
    };
    let is_number = |word: &str| word.contains("Release::LLVM_") || word.starts_with(|it: char| it.is_ascii_digit());
    let words: Vec<&str> = line.split_whitespace().collect();
    let mut comparisons = words.windows(3).filter(|words| ["<", "<=", "==", "!=", ">=", ">"].contains(&words[1]));
    comparisons.any(|words| is_release(words[0]) && is_number(words[2]) || is_number(words[0]) && is_release(words[2]))
}

#[test]
fn no_code_compares_a_release_with_a_number() {
    for line in ["if self.release.0 >= 22 {", "a(module.release().number() < 19)", "Release::LLVM_14 == release"] {
        assert!(compares_a_release_with_a_number(line), "{line}");
    }
    assert_none("ask a row of a table with `has`", |_, line| compares_a_release_with_a_number(line));
}

#[test]
fn imports_point_down() {
    let row = |folder: &str| ROWS.iter().position(|row| row.contains(&folder));
    assert_none("a folder may name only those of lower rows", |path, line| {
        let own = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let named = line.split("crate::").skip(1).filter_map(|rest| rest.split([':', ';']).next());
        let mut others =
            named.filter(|&folder| folder != own && !["error", "limits"].contains(&folder)).filter_map(row);
        !["bin", "lib"].contains(&own) && others.any(|other| Some(other) >= row(own))
    });
}
