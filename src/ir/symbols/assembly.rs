//! The symbols of module-level assembly, as far as its labels and directives tell without an assembler.

use std::collections::HashMap;

use crate::ir::{Linkage, Visibility};

/// A symbol that module-level assembly defines or declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssemblySymbol<'a> {
    name: &'a [u8],
    is_defined: bool,
    linkage: Linkage,
    visibility: Visibility,
}

impl<'a> AssemblySymbol<'a> {
    /// The name as the linker sees it, with any prefix that the target gives to names.
    pub fn name(&self) -> &'a [u8] {
        self.name
    }

    /// Whether the assembly gives it a value.
    pub fn is_defined(&self) -> bool {
        self.is_defined
    }

    /// `external`, `weak`, `common` or `internal`.
    pub fn linkage(&self) -> Linkage {
        self.linkage
    }

    /// Who sees the symbol.
    pub fn visibility(&self) -> Visibility {
        self.visibility
    }
}

/// The symbols that labels and directives name in module-level assembly. Those that instructions only use are left out.
///
/// ```
/// let found = irpack::ir::AssemblySymbols::of(b".globl entry\nentry: ret\n");
/// assert!(found.symbols()[0].name() == b"entry" && found.symbols()[0].is_defined());
/// ```
#[derive(Clone, Debug)]
pub struct AssemblySymbols<'a> {
    symbols: Vec<AssemblySymbol<'a>>,
    positions: HashMap<&'a [u8], usize>,
    is_complete: bool,
}

impl<'a> AssemblySymbols<'a> {
    /// Reads assembly in the syntax of the GNU assembler, such as [`Module::assembly`](crate::Module::assembly).
    pub fn of(assembly: &'a [u8]) -> Self {
        let mut found = Self { symbols: Vec::new(), positions: HashMap::new(), is_complete: true };
        let (mut rest, mut open_blocks) = (assembly, 0);
        while !rest.is_empty() {
            let statement;
            (statement, rest) = first_statement(rest);
            found.read(statement, &mut open_blocks);
        }
        found.symbols.retain(|symbol| symbol.is_defined || symbol.linkage != Linkage::INTERNAL);
        found.positions = HashMap::new();
        found
    }

    /// The symbols, in the order in which they are first named.
    pub fn symbols(&self) -> &[AssemblySymbol<'a>] {
        &self.symbols
    }

    /// False if the assembly has macros, conditions, included files or symbol versions, which may define more.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// `open_blocks` counts the macros, repetitions and conditions around the statement, whose content is passed over.
    fn read(&mut self, statement: &'a [u8], open_blocks: &mut usize) {
        let (mut word, mut rest) = first_word(statement);
        while let (false, Some(after)) = (word.is_empty(), rest.strip_prefix(b":")) {
            if *open_blocks == 0 {
                self.change(word, |symbol| symbol.is_defined = true);
            }
            (word, rest) = first_word(after);
        }
        let mut operands = rest.split(|&byte| byte == b',').map(|operand| first_word(operand).0);
        let mut each = |found: &mut Self, count: usize, change: fn(&mut AssemblySymbol<'a>)| {
            operands.by_ref().take(count).for_each(|name| found.change(name, change));
        };
        match &word.to_ascii_lowercase()[..] {
            b".macro" | b".rept" | b".irp" | b".irpc" | [b'.', b'i', b'f', ..] => {
                (*open_blocks, self.is_complete) = (*open_blocks + 1, false);
            }
            b".endm" | b".endmacro" | b".endr" | b".endif" => *open_blocks = open_blocks.saturating_sub(1),
            _ if *open_blocks > 0 => {}
            _ if rest.starts_with(b"=") => self.change(word, |symbol| symbol.is_defined = true),
            b".include" | b".symver" => self.is_complete = false,
            b".set" if !rest.contains(&b',') => {} // On MIPS, an option of the assembler.
            b".set" | b".equ" | b".equiv" | b".thumb_set" | b".lcomm" => {
                each(self, 1, |symbol| symbol.is_defined = true)
            }
            b".comm" => each(self, 1, |symbol| (symbol.is_defined, symbol.linkage) = (true, Linkage::COMMON)),
            b".globl" | b".global" => each(self, usize::MAX, |symbol| {
                symbol.linkage = if symbol.linkage == Linkage::INTERNAL { Linkage::EXTERNAL } else { symbol.linkage };
            }),
            b".weak" | b".weak_definition" | b".weak_reference" => {
                each(self, usize::MAX, |symbol| symbol.linkage = Linkage::WEAK);
            }
            b".hidden" | b".private_extern" => each(self, usize::MAX, |symbol| symbol.visibility = Visibility::HIDDEN),
            b".protected" => each(self, usize::MAX, |symbol| symbol.visibility = Visibility::PROTECTED),
            _ => {}
        }
    }

    fn change(&mut self, name: &'a [u8], change: fn(&mut AssemblySymbol<'a>)) {
        // The position in the section, numbered labels and temporary ones reach no object file.
        if matches!(name, [] | [b'.'] | [b'0'..=b'9', ..] | [b'.', b'L', ..]) {
            return;
        }
        let position = *self.positions.entry(name).or_insert(self.symbols.len());
        if position == self.symbols.len() {
            let (linkage, visibility) = (Linkage::INTERNAL, Visibility::DEFAULT);
            self.symbols.push(AssemblySymbol { name, is_defined: false, linkage, visibility });
        }
        change(&mut self.symbols[position]);
    }
}

/// The text up to a newline, a semicolon or a comment, and the text after that.
fn first_statement(text: &[u8]) -> (&[u8], &[u8]) {
    let after = |at: usize, end: &[u8]| {
        text[at..]
            .windows(end.len())
            .position(|window| window == end)
            .map_or(&[][..], |len| &text[at + len + end.len()..])
    };
    let (mut at, mut is_quoted) = (0, false);
    while at < text.len() {
        match (&text[at..], is_quoted) {
            ([b'\n', rest @ ..], _) | ([b';', rest @ ..], false) => return (&text[..at], rest),
            ([b'"', ..], _) => is_quoted = !is_quoted,
            ([b'\\', ..], true) => at += 1,
            ([b'/', b'*', ..], false) => return (&text[..at], after(at + 2, b"*/")),
            // Where `#` marks an immediate, only the rest of an instruction is lost, unless another follows on its line.
            ([b'/', b'/', ..] | [b'#', b' ' | b'\t' | b'a'..=b'z' | b'A'..=b'Z', ..], false) => {
                return (&text[..at], after(at, b"\n"));
            }
            _ => {}
        }
        at += 1;
    }
    (text, &[])
}

/// A name or a directive, without its quotes, and what follows it without white space.
fn first_word(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii_start();
    let (word, rest) = match text.strip_prefix(b"\"") {
        Some(quoted) => {
            let len = quoted.iter().take_while(|&&byte| byte != b'"').count();
            (&quoted[..len], quoted.get(len + 1..).unwrap_or_default())
        }
        None => {
            let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"_.$@?".contains(byte);
            text.split_at(text.iter().take_while(is_in_name).count())
        }
    };
    (word, rest.trim_ascii_start())
}
