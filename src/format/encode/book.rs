//! A block's codes: written as a codebook or read from the built-in one, and looked up by key.

use std::sync::OnceLock;

use super::fields::Entry;
use super::fitting::Fitted;
use super::literals::{Literals, literal_hash};
use super::shapes::Shapes;
use super::tally::{Key, ROW, Tally};
use super::tokens::Codes;
use crate::bitstream::{BitWriter, CodeSpace};
use crate::format::container::BlockKind;
use crate::format::decode::Codebook;
use crate::format::family::Family;
use crate::format::prediction::{BUCKET_RANGES, BUCKETS, CODE_BITS_ORDER, Symbol, base};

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
            let mut shapes = Shapes::of(decoder);
            let read = decoder.for_each_code(|(first, second), is_own, listing| {
                let context = if is_own { shapes.add_own(first, second) } else { family.context(first, second) };
                fitted.push(Fitted { context, listing });
            });
            read.expect("a test reads every built-in codebook");
            let mut literals = Literals::none(shapes.contexts());
            for code in fitted.iter().filter(|code| !family.holds_numbers(shapes.homes[code.context].into())) {
                let values = code.listing.iter().filter_map(|(_, symbol)| symbol.as_literal());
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
        let mut entries: Vec<(Symbol, Entry)> = Vec::with_capacity(code.listing.symbols.len());
        for (length, symbol) in code.listing.iter() {
            let extra_bits =
                if let Symbol::Step { bucket, .. } = symbol { BUCKET_RANGES[bucket as usize].1 } else { 0 };
            let bits = space.take(length.into());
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
                    visit(Some(self.literals.view().symbol(code.context, word, literal_hash(word)).0), entry)
                }
                Symbol::Escape => visit(None, entry),
                Symbol::Step { .. } => {}
            }
        }
    }

    /// A context without a code has that of its home.
    pub(super) fn codes(&self, family: &Family, fitted: &[Fitted]) -> Codes {
        let (mut owners, mut tally) = (self.shapes.homes.clone(), Tally::new(self.shapes.contexts()));
        let (mut entries, mut escapes) = (vec![Entry::ABSENT; ROW], vec![Entry::EMPTY; owners.len()]);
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
    let (mut last, mut next, mut bits) = (0, 0, BitWriter::new());
    for code in codes {
        let (first, second) = place(code.context);
        out.write_golomb((first - last) as u32, 0);
        out.write_golomb((second - if first == last { next } else { 0 }) as u32, 1);
        (last, next) = (first, second + 1);
        code.listing.write(&mut bits);
        out.append_with_length(&mut bits, CODE_BITS_ORDER);
    }
}
