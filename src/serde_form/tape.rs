//! A whole document as one flat run of tokens, so that its keys can be read in any order.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::spelling::MAX_EXACT;
use crate::error::{Error, Result, error};
use crate::limits::Budget;

/// Deeper than the form goes, and shallow enough for any stack.
const MAX_DEPTH: usize = 32;
/// How much memory is charged for at a time.
const CHARGE_STEP: usize = 1024;

#[derive(Clone, Copy)]
enum Token {
    Null,
    Bool(bool),
    Unsigned(u64),
    Negative(i64),
    /// A number with a fraction, or one that may have been rounded.
    Inexact,
    Text {
        start: u32,
        end: u32,
    },
    /// The elements follow, up to the token at `end`.
    List {
        end: u32,
    },
    /// Each key follows, and then its value, up to the token at `end`.
    Object {
        end: u32,
    },
}

pub(super) struct Tape<'a> {
    tokens: Vec<Token>,
    text: String,
    pub(super) budget: &'a Budget,
    charged: usize,
    /// Why recording stopped, where a deserializer's own error cannot say the kind.
    pub(super) refusal: Option<Error>,
}

impl<'a> Tape<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self { tokens: Vec::new(), text: String::new(), budget, charged: 0, refusal: None }
    }

    pub(super) fn record<'de, D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error> {
        Recorder { tape: self, depth: 0 }.deserialize(deserializer)
    }

    /// The document, once it is recorded.
    pub(super) fn root(&self) -> Item<'_> {
        Item { tape: self, at: 0 }
    }

    fn make_room(&mut self, text: usize) -> Result<()> {
        let text = self.text.len() + text;
        if text.max(self.tokens.len()) >= u32::MAX as usize / 2 {
            return Err(error!(Unsupported, "the document has more than 2 GiB of strings or 2^31 values; use .irp"));
        }
        let owed = (text + size_of_val(&*self.tokens)).saturating_sub(self.charged);
        if owed > 0 {
            self.budget.charge((owed + CHARGE_STEP) as u64, 1)?;
            self.charged += owed + CHARGE_STEP;
        }
        Ok(())
    }

    fn push<E: de::Error>(&mut self, token: Token, text: &str) -> Result<(), E> {
        self.make_room(text.len()).map_err(|error| E::custom(self.refusal.insert(error)))?;
        self.tokens.push(token);
        self.text.push_str(text);
        Ok(())
    }
}

struct Recorder<'t, 'a> {
    tape: &'t mut Tape<'a>,
    depth: usize,
}

impl<'a> Recorder<'_, 'a> {
    fn inner(&mut self) -> Recorder<'_, 'a> {
        Recorder { tape: self.tape, depth: self.depth + 1 }
    }

    /// Holds the place of a list or object, whose end is not yet known.
    fn open<E: de::Error>(&mut self) -> Result<usize, E> {
        if self.depth == MAX_DEPTH {
            return Err(E::custom("lists and objects are nested deeper than in any module"));
        }
        self.tape.push(Token::Null, "")?;
        Ok(self.tape.tokens.len() - 1)
    }
}

impl<'de> DeserializeSeed<'de> for Recorder<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Recorder<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a part of an irpack module")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.tape.push(Token::Null, "")
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.tape.push(Token::Bool(value), "")
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.tape.push(Token::Unsigned(value), "")
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.tape.push(u64::try_from(value).map_or(Token::Negative(value), Token::Unsigned), "")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        // Tools that hold all numbers as doubles may write 8.0 or 1e15.
        let is_whole = value.fract() == 0.0 && value.abs() <= MAX_EXACT as f64;
        if is_whole { self.visit_i64(value as i64) } else { self.tape.push(Token::Inexact, "") }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        let start = self.tape.text.len();
        self.tape.push(Token::Text { start: start as u32, end: (start + text.len()) as u32 }, text)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut elements: A) -> Result<(), A::Error> {
        let at = self.open()?;
        while elements.next_element_seed(self.inner())?.is_some() {}
        self.tape.tokens[at] = Token::List { end: self.tape.tokens.len() as u32 };
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        let at = self.open()?;
        while entries.next_key_seed(self.inner())?.is_some() {
            entries.next_value_seed(self.inner())?;
        }
        self.tape.tokens[at] = Token::Object { end: self.tape.tokens.len() as u32 };
        Ok(())
    }
}

/// One value of a document.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    tape: &'a Tape<'a>,
    at: usize,
}

impl<'a> Item<'a> {
    fn token(self) -> Token {
        self.tape.tokens[self.at]
    }

    fn end(self) -> usize {
        match self.token() {
            Token::List { end } | Token::Object { end } => end as usize,
            _ => self.at + 1,
        }
    }

    fn children(self) -> impl Iterator<Item = Self> + Clone {
        let child = move |at: usize| (at < self.end()).then_some(Self { at, ..self });
        std::iter::successors(child(self.at + 1), move |previous| child(previous.end()))
    }

    pub(super) fn is_null(self) -> bool {
        matches!(self.token(), Token::Null)
    }

    pub(super) fn as_text(self) -> Option<&'a str> {
        let Token::Text { start, end } = self.token() else { return None };
        Some(&self.tape.text[start as usize..end as usize])
    }

    pub(super) fn bool(self) -> Result<bool> {
        if let Token::Bool(value) = self.token() { Ok(value) } else { Err(self.expected("true or false")) }
    }

    /// A whole number in a range. It may be written as a string of its digits.
    pub(super) fn integer(self, min: i128, max: u64) -> Result<i128> {
        let value = match self.token() {
            Token::Unsigned(value) => Some(value.into()),
            Token::Negative(value) => Some(value.into()),
            _ => self.as_text().and_then(|text| text.parse().ok()),
        };
        let value = value.filter(|value| (min..=max.into()).contains(value));
        value.ok_or_else(|| self.expected(format_args!("an integer from {min} to {max}")))
    }

    pub(super) fn unsigned(self, max: u64) -> Result<u64> {
        Ok(self.integer(0, max)? as u64)
    }

    pub(super) fn elements(self) -> Result<impl Iterator<Item = Self> + Clone> {
        if let Token::List { .. } = self.token() { Ok(self.children()) } else { Err(self.expected("a list")) }
    }

    /// The keys and values, if this is an object.
    pub(super) fn as_entries(self) -> Option<impl Iterator<Item = (&'a str, Self)>> {
        let mut children = self.children();
        let next = move || Some((children.next()?.as_text().unwrap_or_default(), children.next()?));
        matches!(self.token(), Token::Object { .. }).then(|| std::iter::from_fn(next))
    }

    /// Where this is in the document, as jq spells it.
    fn path(self) -> String {
        let (mut path, mut item) = (String::new(), self.tape.root());
        while let Some((position, child)) = item.children().enumerate().find(|(_, child)| self.at < child.end()) {
            match item.as_entries().and_then(|mut entries| entries.nth(position / 2)) {
                Some((key, _)) => path += &format!(".{}", shortened(key)),
                None => path += &format!("[{position}]"),
            }
            item = child;
            if item.at == self.at {
                break;
            }
        }
        path
    }

    #[cold]
    pub(super) fn place(self, error: Error) -> Error {
        if self.at == 0 { error } else { error.within(format_args!("at {}", self.path())) }
    }

    #[cold]
    pub(super) fn fault(self, message: impl fmt::Display) -> Error {
        self.place(error!(Malformed, "{message}"))
    }

    #[cold]
    pub(super) fn expected(self, what: impl fmt::Display) -> Error {
        self.fault(format_args!("expected {what}, found {self}"))
    }
}

/// The start of a text from the input, safe to show.
pub(super) fn shortened(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("{}{}", start.escape_debug(), if start.len() < text.len() { "..." } else { "" })
}

impl fmt::Display for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.token() {
            Token::Null => f.write_str("null"),
            Token::Bool(value) => value.fmt(f),
            Token::Unsigned(value) => value.fmt(f),
            Token::Negative(value) => value.fmt(f),
            Token::Inexact => f.write_str("a number with a fraction, or too large to be exact"),
            Token::Text { .. } => write!(f, "\"{}\"", shortened(self.as_text().unwrap_or_default())),
            Token::List { .. } => f.write_str("a list"),
            Token::Object { .. } => f.write_str("an object"),
        }
    }
}

/// An object whose keys are being taken. One that is never taken is unknown.
pub(super) struct Keys<'a> {
    pub(super) object: Item<'a>,
    left: Vec<(&'a str, Item<'a>)>,
    taken: Vec<&'static str>,
}

impl<'a> Keys<'a> {
    pub(super) fn of(object: Item<'a>) -> Result<Self> {
        let left = object.as_entries().ok_or_else(|| object.expected("an object"))?.collect();
        Ok(Self { object, left, taken: Vec::with_capacity(16) })
    }

    /// The value of a key, unless it is absent or null.
    pub(super) fn take(&mut self, key: &'static str) -> Option<Item<'a>> {
        self.taken.push(key);
        let position = self.left.iter().position(|entry| entry.0 == key)?;
        Some(self.left.remove(position).1).filter(|value| !value.is_null())
    }

    pub(super) fn require(&mut self, key: &'static str) -> Result<Item<'a>> {
        self.take(key).ok_or_else(|| self.object.fault(format_args!("the key \"{key}\" is missing or null")))
    }

    /// The elements of a list, of which there are none if it is absent.
    pub(super) fn take_list(&mut self, key: &'static str) -> Result<Vec<Item<'a>>> {
        self.take(key).map_or(Ok(Vec::new()), |list| Ok(list.elements()?.collect()))
    }

    pub(super) fn finish(self) -> Result<()> {
        match self.left.first() {
            None => Ok(()),
            Some((key, value)) if self.taken.contains(key) => Err(value.fault("this key is given twice")),
            Some((_, value)) => Err(value.fault(format_args!("unknown key; expected {}", self.taken.join(", ")))),
        }
    }
}
