//! A block's codebook. Opening one only finds its shapes and codes; each is read at its first use, since a lazy reader
//! needs few of them.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::Counts;
use super::code::Code;
use super::rules::Rule;
use super::shape::Shape;
use crate::bitstream::{BitCursor, on_best_cpu};
use crate::error::{Result, ensure, error};
use crate::format::built_in;
use crate::format::container::{BlockKind, Encoding};
use crate::format::family::{Companions, Family, MAX_OWN_CODES, usage};
use crate::format::prediction::{CODE_BITS_ORDER, KIND_ORDER, SHAPE_BITS_ORDER};
use crate::format::symbols::{Lengths, Listing};

const MAX_SHAPES: u32 = 4096;

/// The bits of a shape or a code in the codebook's page.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: u64,
    end: u64,
}

/// A kind and a lane, or for a shape's own code the shape and a use.
type Owner = (usize, usize);

#[derive(Clone, Debug)]
pub(crate) struct Codebook {
    pub(in crate::format) family: &'static Family,
    pub(super) rules: &'static [Rule],
    encoding: Encoding,
    page: Cow<'static, [u8]>,
    counts: Counts,
    /// The first stands for no code. Those of contexts follow, and from `first_own` on those of shapes.
    codes: Vec<OnceLock<Code>>,
    code_places: Vec<(Owner, Span)>,
    first_own: usize,
    /// By context: the number of its code.
    code_numbers: Vec<u16>,
    pub(super) shapes: Vec<OnceLock<Box<Shape>>>,
    /// Each with its kind.
    shape_places: Vec<(usize, Span)>,
    /// By the number that starts a record, whether it has a shape or not: the numbers of their codes.
    pub(super) companions: Vec<Companions>,
    /// By shape: its first companion. Every record waits for one of these, so they lie close together.
    pub(super) next_codes: Vec<u16>,
    /// Set once a code that was needed did not read, since a hot loop has no way to say so.
    has_broken_code: OnceLock<()>,
}

/// The codes of a codebook, for a hot loop to keep in machine registers.
#[derive(Clone, Copy)]
pub(super) struct Codes<'b> {
    book: &'b Codebook,
    codes: &'b [OnceLock<Code>],
}

impl<'b> Codes<'b> {
    #[inline(always)]
    fn get(self, number: u16, home: Option<usize>) -> &'b Code {
        self.codes[usize::from(number)].get().unwrap_or_else(|| self.book.build_code(number, home))
    }

    /// The code with a number, for words of a context that is, or stands in for, `home`.
    #[inline(always)]
    pub(super) fn for_words(self, number: u16, home: usize) -> &'b Code {
        self.get(number, Some(home))
    }

    #[inline(always)]
    pub(super) fn for_numbers(self, number: u16) -> &'b Code {
        self.get(number, None)
    }

    /// The code of a context of numbers.
    #[inline(always)]
    pub(super) fn of(self, context: usize) -> &'b Code {
        self.for_numbers(self.book.code_numbers[context])
    }
}

type Shared = [OnceLock<Codebook>; BlockKind::ALL.len()];

impl Codebook {
    pub(crate) fn built_in(family: &'static Family) -> &'static Self {
        static BOOKS: Shared = [const { OnceLock::new() }; _];
        BOOKS[family.block.number()].get_or_init(|| {
            Self::open(family, Encoding::BuiltIn, built_in::codebook(family.block).into(), &Counts::built_in())
                .expect("a test reads every built-in codebook")
        })
    }

    /// What a block without a codebook is read with.
    pub(in crate::format) fn empty(family: &'static Family) -> &'static Self {
        static BOOKS: Shared = [const { OnceLock::new() }; _];
        BOOKS[family.block.number()].get_or_init(|| {
            // Two counts of zero.
            Self::open(family, Encoding::Original, Cow::Borrowed(&[0b11]), &Counts::built_in())
                .expect("the codebook is well formed")
        })
    }

    pub(super) fn open(
        family: &'static Family,
        encoding: Encoding,
        page: Cow<'static, [u8]>,
        counts: &Counts,
    ) -> Result<Self> {
        let mut book = Self {
            family,
            rules: Rule::all(family),
            encoding,
            page: Cow::Borrowed(&[]),
            counts: counts.clone(),
            codes: Vec::new(),
            code_places: vec![Default::default()],
            first_own: 0,
            code_numbers: vec![0; family.sorts.len()],
            shapes: Vec::new(),
            shape_places: Vec::new(),
            companions: Vec::new(),
            next_codes: Vec::new(),
            has_broken_code: OnceLock::new(),
        };
        let mut cursor = BitCursor::new(&page);
        let found =
            on_best_cpu!(book.find_shapes(&mut cursor)).and_then(|()| on_best_cpu!(book.find_codes(&mut cursor)));
        super::check_end(&[cursor], found, true)?;
        book.shapes.resize_with(book.shape_places.len(), OnceLock::new);
        book.next_codes.extend(book.companions[..book.shapes.len()].iter().map(|codes| codes[usage::NEXT_SHAPE]));
        book.codes.resize_with(book.code_places.len(), OnceLock::new);
        book.codes[0] = Code::none().into();
        Ok(Self { page, ..book })
    }

    /// Passes over a shape or a code. Where the codebook does not say how long one is, `read` must.
    #[inline(always)]
    fn pass(
        &self,
        cursor: &mut BitCursor<'_>,
        order: u32,
        read: impl FnOnce(&mut BitCursor<'_>) -> Result<()>,
    ) -> Result<Span> {
        let len = (self.encoding == Encoding::Indexed).then(|| cursor.read_golomb(order));
        let start = cursor.position();
        match len {
            Some(len) => cursor.skip(len),
            None => read(cursor)?,
        }
        Ok(Span { start, end: cursor.position() })
    }

    #[inline(always)]
    fn find_shapes(&mut self, cursor: &mut BitCursor<'_>) -> Result<()> {
        let (count, family) = (cursor.read_golomb(0), self.family);
        ensure!(count <= MAX_SHAPES, Malformed, "a codebook has {count} shapes, and may have {MAX_SHAPES}");
        self.shape_places.reserve_exact(count as usize);
        for number in 0..count as usize {
            let kind = family.first_kind().saturating_add(cursor.read_golomb(KIND_ORDER) as usize);
            family.schema(kind)?;
            let read = |cursor: &mut BitCursor<'_>| Shape::read(cursor, (number, kind), family, &self.counts).map(drop);
            self.shape_places.push((kind, self.pass(cursor, SHAPE_BITS_ORDER, read)?));
        }
        Ok(())
    }

    #[inline(always)]
    fn find_codes(&mut self, cursor: &mut BitCursor<'_>) -> Result<()> {
        let family = self.family;
        self.find_list_of_codes(cursor, |book, (kind, lane), number| {
            let context = family.find_context(kind, lane);
            let unknown = || error!(Unsupported, "lane {lane} of kind {kind} is unknown; upgrade irpack");
            book.code_numbers[context.ok_or_else(unknown)?] = number;
            Ok(())
        })?;
        self.first_own = self.code_places.len();
        let numbers = |contexts: &Companions| -> Companions {
            let mut numbers = [0; _];
            let pairs = numbers.iter_mut().zip(&contexts[..family.companion_count()]);
            pairs.for_each(|(number, &context)| *number = self.code_numbers[usize::from(context)]);
            numbers
        };
        let of_kinds: Vec<Companions> = family.companions.iter().map(numbers).collect();
        let of_shapes = self.shape_places.iter().map(|shape| &of_kinds[shape.0 - family.first_kind()]);
        self.companions = of_shapes.chain(&of_kinds).copied().collect();
        if self.encoding == Encoding::Original {
            return Ok(());
        }
        self.find_list_of_codes(cursor, |book, (shape, usage), number| {
            let has_room = usize::from(number) < book.first_own + MAX_OWN_CODES;
            ensure!(has_room, Malformed, "the shapes have more than {MAX_OWN_CODES} codes of their own");
            match book.companions[..book.shape_places.len()].get_mut(shape) {
                Some(codes) if usage < family.companion_count() => codes[usage] = number,
                Some(_) if usage >= usage::WORDS => {}
                _ => return Err(no_such_use((shape, usage))),
            }
            Ok(())
        })
    }

    /// Passes over a count and that many codes. `assign` gets the owner and the number of each.
    #[inline(always)]
    fn find_list_of_codes(
        &mut self,
        cursor: &mut BitCursor<'_>,
        assign: impl Fn(&mut Self, Owner, u16) -> Result<()>,
    ) -> Result<()> {
        let (count, mut first, mut next) = (cursor.read_golomb(0), 0usize, 0usize);
        self.code_places.reserve_exact((count as usize).min(self.code_numbers.len() + MAX_OWN_CODES));
        for _ in 0..count {
            let step = cursor.read_golomb(0) as usize;
            first = first.saturating_add(step);
            let owner = (first, (cursor.read_golomb(1) as usize).saturating_add(if step == 0 { next } else { 0 }));
            assign(self, owner, self.code_places.len() as u16)?;
            let span = self.pass(cursor, CODE_BITS_ORDER, |cursor| Lengths::read(cursor, self.encoding).map(drop))?;
            self.code_places.push((owner, span));
            next = owner.1.saturating_add(1);
        }
        Ok(())
    }

    /// Runs `read` on a shape or a code, which must be as long as it says.
    #[inline(always)]
    fn read<T>(&self, span: Span, read: impl FnOnce(&mut BitCursor<'_>) -> Result<T>) -> Result<T> {
        let mut cursor = BitCursor::new(&self.page);
        cursor.seek(span.start);
        let read = read(&mut cursor)?;
        ensure!(cursor.position() == span.end, Malformed, "a shape or a code is not as long as its codebook says");
        Ok(read)
    }

    #[inline(always)]
    pub(super) fn codes(&self) -> Codes<'_> {
        Codes { book: self, codes: &self.codes }
    }

    /// The number of the code of a context.
    pub(super) fn code_number(&self, context: usize) -> u16 {
        self.code_numbers[context]
    }

    #[cold]
    #[inline(never)]
    fn build_code(&self, number: u16, home: Option<usize>) -> &Code {
        let span = self.code_places[usize::from(number)].1;
        let (encoding, context) = (self.encoding, home.map(|home| (home, self.rules[home])));
        let read = |cursor: &mut BitCursor<'_>| match (encoding, context) {
            // A constant encoding leaves the loop over the symbols with no branch.
            (Encoding::Indexed, Some(context)) => on_best_cpu!(Code::read(cursor, Encoding::Indexed, Some(context))),
            (Encoding::Indexed, None) => on_best_cpu!(Code::read(cursor, Encoding::Indexed, None)),
            _ => Code::read(cursor, encoding, context),
        };
        self.codes[usize::from(number)].get_or_init(|| {
            self.read(span, read).unwrap_or_else(|_| {
                self.has_broken_code.get_or_init(|| ());
                Code::none()
            })
        })
    }

    fn listing(&self, span: Span) -> Result<Listing> {
        self.read(span, |cursor| Listing::read(cursor, self.encoding))
    }

    /// The shape with a number that the codebook has.
    pub(super) fn shape(&self, number: usize) -> Result<&Shape> {
        let read = || {
            let (kind, span) = self.shape_places[number];
            let mut shape =
                self.read(span, |cursor| on_best_cpu!(Shape::read(cursor, (number, kind), self.family, &self.counts)))?;
            let slots = shape.slots.list_mut();
            slots.iter_mut().for_each(|slot| slot.set_code(self.code_numbers[slot.context()]));
            let own = &self.code_places[self.first_own..];
            let first = self.first_own + own.partition_point(|code| code.0 < (number, usage::WORDS));
            let owners = self.code_places[first..].iter().map(|code| code.0).take_while(|owner| owner.0 == number);
            for (code, owner) in (first as u16..).zip(owners) {
                slots.get_mut(owner.1 - usage::WORDS).ok_or_else(|| no_such_use(owner))?.set_code(code);
            }
            Ok(shape)
        };
        crate::format::store::cached(&self.shapes[number], read).map(|shape| &**shape)
    }

    pub(in crate::format) fn shapes(&self) -> Result<Vec<&Shape>> {
        (0..self.shapes.len()).map(|number| self.shape(number)).collect()
    }

    /// Calls `visit` with each code's owner, whether that is a shape, and its symbols.
    pub(in crate::format) fn for_each_code(&self, mut visit: impl FnMut(Owner, bool, Listing)) -> Result<()> {
        for (number, &(owner, span)) in self.code_places.iter().enumerate().skip(1) {
            visit(owner, number >= self.first_own, self.listing(span)?);
        }
        Ok(())
    }

    /// Checks the shapes and codes that no page has needed.
    pub(super) fn check_all(&self) -> Result<()> {
        self.shapes()?;
        let is_suspect = |code: &OnceLock<Code>| code.get().is_none() || self.has_broken_code.get().is_some();
        let mut suspects = self.codes.iter().zip(&self.code_places).skip(1).filter(|code| is_suspect(code.0));
        suspects.try_for_each(|(_, place)| self.listing(place.1).map(drop))
    }

    /// What was read with the codes is not to be trusted until this has passed.
    pub(super) fn check_used(&self) -> Result<()> {
        self.has_broken_code.get().map_or(Ok(()), |()| self.check_all())
    }
}

fn no_such_use((shape, usage): Owner) -> crate::Error {
    error!(Malformed, "a code is for use {usage} of shape {shape}, which is not there")
}
