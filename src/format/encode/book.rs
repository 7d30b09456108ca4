//! A block's codes: written as a codebook or read from the built-in one, and looked up by key.

use std::sync::OnceLock;

use super::fields::Entry;
use super::fitting::Fitted;
use super::literals::{Literals, literal_hash};
use super::shapes::Shapes;
use super::tally::{Key, ROW, Tally};
use super::tokens::Codes;
use crate::bitstream::{BitCursor, BitWriter, CodeSpace};
use crate::format::built_in;
use crate::format::container::BlockKind;
use crate::format::decode::{Codebook, read_code_places};
use crate::format::family::Family;
use crate::format::prediction::{BUCKET_RANGES, BUCKETS, INDEX_ORDER, Symbol, base, class_and_index, first_of, head};

/// What the tokens of a block depend on.
pub(super) struct Alphabet {
    pub(super) shapes: Shapes,
    pub(super) literals: Literals,
}

pub(super) struct BuiltIn {
    pub(super) alphabet: Alphabet,
    pub(super) codes: Codes,
}

impl BuiltIn {
    pub(super) fn of(family: &'static Family) -> &'static Self {
        static BOOKS: [OnceLock<BuiltIn>; BlockKind::ALL.len()] = [const { OnceLock::new() }; _];
        BOOKS[family.block.number()].get_or_init(|| {
            let (decoder, mut fitted) = (Codebook::built_in(family), Vec::new());
            let (mut shapes, mut cursor) = (Shapes::of(decoder), BitCursor::new(built_in::codebook(family.block)));
            cursor.seek(decoder.codes_start);
            for is_own in [false, true] {
                let read = read_code_places(&mut cursor, |cursor, (first, second)| {
                    let context = if is_own { shapes.add_own(first, second) } else { family.context(first, second) };
                    fitted.push(read_code(cursor, context));
                    Ok(())
                });
                read.expect("the decoder has read the same bits");
            }
            let mut literals = Literals::none(shapes.contexts());
            for code in fitted.iter().filter(|code| !family.holds_numbers(shapes.homes[code.context].into())) {
                let values = code.symbols.iter().filter_map(|&(_, symbol)| symbol.as_literal());
                literals.set(code.context, &values.collect::<Vec<u32>>());
            }
            let alphabet = Alphabet { shapes, literals };
            Self { codes: alphabet.codes(family, &fitted), alphabet }
        })
    }
}

impl Alphabet {
    /// Calls `visit` with each symbol of a key that a code has an entry for. A later entry is the shorter.
    fn for_each_entry(&self, family: &Family, code: &Fitted, mut visit: impl FnMut(Option<u32>, Entry)) {
        let (holds_numbers, mut space) =
            (family.holds_numbers(self.shapes.homes[code.context].into()), CodeSpace::default());
        let mut entries: Vec<(Symbol, Entry)> = Vec::with_capacity(code.symbols.len());
        for &(length, symbol) in &code.symbols {
            let extra_bits =
                if let Symbol::Step { bucket, .. } = symbol { BUCKET_RANGES[bucket as usize].1 } else { 0 };
            let bits = space.take(length.into()).expect("the lengths are a prefix code's");
            entries.push((symbol, Entry::new(bits, length, extra_bits)));
        }
        for &(symbol, entry) in &entries {
            let Symbol::Step { base, bucket } = symbol else { continue };
            match BUCKET_RANGES[bucket as usize] {
                (least @ ..Key::SMALL, extra_bits) if holds_numbers && base == base::FIRST => {
                    (least..least + (1 << extra_bits)).for_each(|number| visit(Some(Key::NUMBERS + number), entry));
                }
                _ => visit(Some(base * BUCKETS + bucket), entry),
            }
        }
        for (symbol, entry) in entries {
            match symbol {
                Symbol::Literal(number) if holds_numbers => visit(Some(Key::NUMBERS + number), entry),
                Symbol::Literal(word) => {
                    visit(Some(self.literals.symbol(code.context, word, literal_hash(word)).0), entry)
                }
                Symbol::Escape => visit(None, entry),
                Symbol::Step { .. } => {}
            }
        }
    }

    /// A context without a code has that of its home.
    pub(super) fn codes(&self, family: &Family, fitted: &[Fitted]) -> Codes {
        let (mut owners, mut tally) = (self.shapes.homes.clone(), Tally::new(self.shapes.contexts()));
        let (mut entries, mut escapes) = (vec![Entry::ABSENT; ROW], vec![Entry(0); owners.len()]);
        for code in fitted {
            owners[code.context] = code.context as u16;
            self.for_each_entry(family, code, |symbol, entry| match symbol {
                Some(symbol) => {
                    let id = tally.add(Key::new(code.context as u32, symbol));
                    entries.resize(tally.counts.len(), Entry::ABSENT);
                    entries[id as usize] = entry;
                }
                None => escapes[code.context] = entry,
            });
        }
        Codes { tally, owners, entries, escapes }
    }

    /// Writes the second part of a codebook.
    pub(super) fn write_codes(&self, family: &Family, fitted: &mut [Fitted], out: &mut BitWriter) {
        fitted.sort_unstable_by_key(|code| code.context);
        let (shared, own) = fitted.split_at(fitted.partition_point(|code| code.context < family.sorts.len()));
        write_codes(shared, |context| family.kind_and_lane(context), out);
        write_codes(own, |context| self.shapes.use_of(context), out);
    }
}

/// `place` gives a context's kind and lane, or its shape and use.
fn write_codes(codes: &[Fitted], place: impl Fn(usize) -> (usize, usize), out: &mut BitWriter) {
    out.write_golomb(codes.len() as u32, 0);
    let (mut last, mut next) = (0, 0);
    for code in codes {
        let (first, second) = place(code.context);
        out.write_golomb((first - last) as u32, 0);
        out.write_golomb((second - if first == last { next } else { 0 }) as u32, 1);
        (last, next) = (first, second + 1);
        write_code(out, &code.symbols);
    }
}

fn write_code(out: &mut BitWriter, mut symbols: &[(u8, Symbol)]) {
    for length in 1..=symbols[symbols.len() - 1].0 {
        let of_length;
        (of_length, symbols) = symbols.split_at(symbols.partition_point(|symbol| symbol.0 == length));
        out.write_golomb(of_length.len() as u32, 0);
        for &(_, symbol) in of_length {
            let (head, index) = match symbol {
                Symbol::Step { base, bucket } => (base, bucket),
                Symbol::Literal(value) => {
                    let (class, index) = class_and_index(value);
                    (head::LITERAL + class, index)
                }
                Symbol::Escape => (head::ESCAPE, 0),
            };
            out.write(head.into(), head::BITS);
            out.write_golomb(index, INDEX_ORDER);
        }
    }
}

/// Reads what `write_code` wrote, from bits that are known to be right.
fn read_code(cursor: &mut BitCursor<'_>, context: usize) -> Fitted {
    let (mut symbols, mut room, mut length): (Vec<(u8, Symbol)>, u32, u8) = (Vec::new(), 1, 0);
    while room > 0 {
        let count = cursor.read_golomb(0);
        (room, length) = (2 * room - count, length + 1);
        symbols.extend((0..count).map(|_| match (cursor.read(head::BITS) as u32, cursor.read_golomb(INDEX_ORDER)) {
            (head::ESCAPE, _) => (length, Symbol::Escape),
            (class @ head::LITERAL.., index) => (length, Symbol::Literal(first_of(class - head::LITERAL) + index)),
            (base, bucket) => (length, Symbol::Step { base, bucket }),
        }));
    }
    Fitted { context, symbols }
}
