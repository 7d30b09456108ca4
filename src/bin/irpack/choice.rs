//! Choosing globals by name or by pattern, mangled or not.

use irpack::ir::Global;
use regex_lite::Regex;

use crate::arguments::Choice;
use crate::failure::{Failure, Outcome};
use crate::names::{plain_name, source_form};
use crate::text::unescaped;

/// One name or pattern of the command line.
pub struct Term<'a> {
    pub text: &'a str,
    kind: Kind,
}

enum Kind {
    Function,
    Global,
    Pattern(Regex),
}

impl Choice {
    pub fn terms(&self) -> Outcome<Vec<Term<'_>>> {
        terms(&self.functions, &self.globals, &self.patterns)
    }
}

pub fn terms<'a>(functions: &'a [String], globals: &'a [String], patterns: &'a [String]) -> Outcome<Vec<Term<'a>>> {
    let pattern = |text: &'a String| match Regex::new(text) {
        Ok(regex) => Ok(Term { text, kind: Kind::Pattern(regex) }),
        Err(error) => Err(Failure::Usage(format!("`{text}` is not a regular expression: {error}"))),
    };
    let functions = functions.iter().map(|text| Ok(Term { text, kind: Kind::Function }));
    functions
        .chain(globals.iter().map(|text| Ok(Term { text, kind: Kind::Global })))
        .chain(patterns.iter().map(pattern))
        .collect()
}

impl Term<'_> {
    pub fn is_of_functions(&self) -> bool {
        matches!(self.kind, Kind::Function)
    }

    pub fn is_pattern(&self) -> bool {
        matches!(self.kind, Kind::Pattern(_))
    }

    /// The symbols that it may be: as it is written, and as the command prints one.
    pub fn symbols(&self) -> Vec<Vec<u8>> {
        if self.is_pattern() { Vec::new() } else { vec![self.text.into(), unescaped(self.text)] }
    }

    /// A demangled name may leave out the parameters, and then stands for all overloads.
    pub fn matches(&self, global: Global) -> bool {
        let name = global.name();
        match &self.kind {
            _ if name.is_empty() => false,
            Kind::Function if global.as_function().is_none() => false,
            Kind::Pattern(regex) => {
                regex.is_match(&String::from_utf8_lossy(name))
                    || source_form(name).is_some_and(|form| regex.is_match(&form))
            }
            Kind::Function | Kind::Global => {
                self.symbols().iter().any(|symbol| symbol == name)
                    || source_form(name).is_some_and(|form| form == self.text || plain_name(name) == self.text)
            }
        }
    }
}
