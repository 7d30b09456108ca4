//! The kinds of record that each block holds, and the contexts that their words are coded in.
//!
//! A context is a kind and a *lane*: one of the kind's fields, or one of the things that all kinds have.

use std::sync::LazyLock;

use super::container::BlockKind;
use crate::error::{Result, ensure, error};
use crate::ir::field::{CONSTANT_TAGS, Sort};
use crate::ir::schema::{Schema, Tail, field, schemas};
use crate::ir::structure::check_length;
use crate::ir::word::{Tag, Word};

pub(super) mod lane {
    /// The shape of the record after one of this kind.
    pub(crate) const NEXT_SHAPE: usize = 0;
    pub(crate) const FIELD_COUNT: usize = 1;
    pub(crate) const TAIL_COUNT: usize = 2;
    pub(crate) const EXTRA: usize = 3;
    pub(crate) const LOCATION_MODE: usize = 4;
    pub(crate) const TYPE: usize = 5;
    pub(crate) const ATTACHMENT_KIND: usize = 6;
    pub(crate) const ATTACHMENT_NODE: usize = 7;
    pub(crate) const NAME: usize = 8;
    /// The columns of a tail's first element, of its second, and of all later ones.
    pub(crate) const TAIL: usize = 9;
    pub(crate) const FIELD: usize = 18;
}

/// The kinds of the functions block: two whose fields only lend their lanes, then groups, then instructions.
pub(super) mod function_kind {
    pub(crate) const GROUPS: usize = 2;
    pub(crate) const INSTRUCTIONS: usize = 10;
}

const NODE: Sort = Sort::reference(Tag::Node.bit());
const TYPE: Sort = Sort::reference(Tag::Type.bit());

macro_rules! lanes {
    ($module:ident, $schema:ident, $name:literal, $first:expr; $($lane:ident: $sort:expr),*) => {
        /// The contexts of a kind whose fields only lend their lanes.
        pub(super) mod $module {
            const NAMES: &[&str] = &[$(stringify!($lane)),*];
            $(pub(crate) const $lane: usize =
                $first + super::lane::FIELD + crate::ir::schema::position_of(NAMES, stringify!($lane));)*
        }

        const $schema: Schema = Schema::new($name, &[$(field(stringify!($lane), $sort)),*], None);
    };
}

lanes!(header, HEADER, "Header", 0;
    GAP: Sort::U32, FLAGS: Sort::U32, ARGUMENTS: Sort::U32, INSTRUCTIONS: Sort::U32, GROUPS: Sort::U32,
    GROUP_KIND: Sort::U32, BLOCKS: Sort::U32, BLOCK_SIZE: Sort::U32, ARGUMENT_NAME: Sort::Bytes, BLOCK_NAME: Sort::Bytes);

lanes!(location, LOCATION, "Location", super::lane::FIELD + super::HEADER.fields.len();
    REPEAT_DISTANCE: Sort::U32, BASE_DISTANCE: Sort::U32, SCOPE: NODE, INLINED_AT: NODE.optional(),
    LINE_STEP: Sort::U32, LINE_JUMP: Sort::U32, COLUMN: Sort::U32, COLUMN_STEP: Sort::U32, ATOM_RANK: Sort::U32,
    ATOM_STEP: Sort::U32, ATOM_STEP_HIGH: Sort::U32);

lanes!(string, STRINGS, "Strings", 0;
    LENGTH: Sort::U32, DIGITS: Sort::U32, BYTES: Sort::U32, BYTE: Sort::U32, TOKEN: Sort::U32, LONG_RUN: Sort::U32,
    LONG_MATCH: Sort::U32, SHORT_DISTANCE: Sort::U32, MIDDLE_DISTANCE: Sort::U32, LONG_DISTANCE: Sort::U32);

/// The values that a shape may have a code of its own for.
pub(super) mod usage {
    use super::location;

    pub(crate) const NEXT_SHAPE: usize = 0;
    pub(crate) const LOCATION_MODE: usize = 1;
    /// The fields of a location follow the mode.
    pub(crate) const fn of_location(context: usize) -> usize {
        context - location::REPEAT_DISTANCE + LOCATION_MODE + 1
    }
    /// The shape's first open word.
    pub(crate) const WORDS: usize = 16;
}

/// By `usage`: the contexts of the values that go with a record, and are none of its words.
pub(super) type Companions = [u16; usage::WORDS];

/// The most codes that the shapes of a block have for themselves.
pub(super) const MAX_OWN_CODES: usize = 512;

/// The flags of a function's header.
pub(super) mod has {
    pub(crate) const LOCATIONS: u32 = 1;
    pub(crate) const ARGUMENT_NAMES: u32 = 2;
    pub(crate) const BLOCK_NAMES: u32 = 4;
    pub(crate) const GROUPS: u32 = 8;
    /// Otherwise a block ends at each terminator.
    pub(crate) const BLOCK_SIZES: u32 = 16;
    pub(crate) const ALL: u32 = 31;
}

/// How an instruction's location is given.
pub(super) mod mode {
    pub(crate) const NONE: u32 = 0;
    pub(crate) const SAME: u32 = 1;
    pub(crate) const REPEAT: u32 = 2;
    /// Plus the flags below.
    pub(crate) const NEW: u32 = 3;
    pub(crate) const LINE: u32 = 1;
    pub(crate) const SCOPE: u32 = 2;
    pub(crate) const INLINED_AT: u32 = 4;
    pub(crate) const EARLIER_BASE: u32 = 8;
    pub(crate) const ATOM: u32 = 16;
    pub(crate) const IMPLICIT: u32 = 32;
    /// Only with `ATOM`.
    pub(crate) const LONG_ATOM_STEP: u32 = 64;
    pub(crate) const ALL: u32 = 127;
}

/// Kinds that are numbered but not in use.
const RESERVED: Schema = Schema::new("", &[], None);

pub(crate) const CUSTOM_KINDS: u8 = 0;
pub(crate) const NAMED_METADATA: u8 = 1;

const fn named_list(name: &'static str, list: &'static str, sorts: &'static [Sort]) -> Schema {
    Schema::new(name, const { &[field("name", Sort::Bytes)] }, Some(Tail { name: list, sorts }))
}

const ROOTS: &[Schema] = &[
    Schema::new("CustomKinds", &[], Some(Tail { name: "kinds", sorts: &[Sort::Bytes] })),
    named_list("NamedMetadata", "nodes", &[NODE]),
];

const ANNOTATIONS: &[Schema] = &[named_list("AnnotationMap", "entries", &[TYPE, Sort::reference(CONSTANT_TAGS)])];

/// The kinds of one block.
#[derive(Debug)]
pub(super) struct Family {
    pub(super) block: BlockKind,
    /// The tag of words that name these records, if any do.
    pub(super) tag: Option<Tag>,
    pub(super) schemas: Vec<&'static Schema>,
    /// Each kind's first context, and the number of contexts.
    starts: Vec<usize>,
    /// For each kind, how many fields it takes to reach the last that needs a value.
    least_fields: Vec<u8>,
    /// What each context holds. That of a number is `U32`.
    pub(super) sorts: Vec<Sort>,
    /// For each kind from the first that a shape may have.
    pub(super) companions: Vec<Companions>,
}

/// More than any family has.
pub(super) const MAX_CONTEXTS: usize = 1536;

static FAMILIES: [LazyLock<Family>; 12] = {
    macro_rules! families {
        ($($table:literal)*) => {[
            LazyLock::new(|| Family::new(BlockKind::Strings, [&STRINGS])),
            $(LazyLock::new(|| Family::new(BlockKind::Table($table), schemas(Tag::TABLES[$table]))),)*
            LazyLock::new(|| {
                let groups = schemas(Tag::Group).iter().chain(std::iter::repeat(&RESERVED));
                let first = [&HEADER, &LOCATION].into_iter().chain(groups).take(function_kind::INSTRUCTIONS);
                let placeholder = crate::ir::instructions::Kind::Placeholder as usize;
                let instructions = schemas(Tag::Instruction).iter().enumerate();
                let instructions = instructions.map(|(kind, schema)| if kind == placeholder { &RESERVED } else { schema });
                Family::new(BlockKind::Functions, first.chain(instructions))
            }),
            LazyLock::new(|| Family::new(BlockKind::Roots, ROOTS)),
            LazyLock::new(|| Family::new(BlockKind::Annotations, ANNOTATIONS)),
        ]};
    }
    families!(0 1 2 3 4 5 6 7)
};

impl Family {
    /// The family of a block that has one. The header's is that of the strings.
    pub(super) fn of(block: BlockKind) -> &'static Self {
        &FAMILIES[block.number().saturating_sub(BlockKind::Strings.number())]
    }

    fn new(block: BlockKind, schemas: impl IntoIterator<Item = &'static Schema>) -> Self {
        let schemas: Vec<&Schema> = schemas.into_iter().collect();
        let (mut starts, mut sorts): (Vec<usize>, Vec<Sort>) = (vec![0], Vec::new());
        for schema in &schemas {
            let mut common = [Sort::U32; lane::FIELD];
            common[lane::TYPE..lane::TAIL].copy_from_slice(&[
                TYPE,
                Sort::Bytes,
                NODE,
                Sort::reference(Tag::String.bit()),
            ]);
            if let Some(tail) = &schema.tail {
                common[lane::TAIL..]
                    .iter_mut()
                    .zip(tail.sorts.iter().cycle())
                    .for_each(|(sort, &column)| *sort = column);
            }
            sorts.extend(common.into_iter().chain(schema.fields.iter().map(|field| field.sort)));
            starts.push(sorts.len());
        }
        assert!(sorts.len() <= MAX_CONTEXTS);
        let tag = if let BlockKind::Table(table) = block { Some(Tag::TABLES[table]) } else { None };
        let least_fields = schemas
            .iter()
            .map(|schema| {
                schema.fields.iter().rposition(|field| !field.sort.allows(Word::NULL)).map_or(0, |last| last as u8 + 1)
            })
            .collect();
        let mut family = Self { block, tag, schemas, starts, least_fields, sorts, companions: Vec::new() };
        let of_kind = |kind: usize| {
            std::array::from_fn(|usage| match usage {
                usage::NEXT_SHAPE => family.context(kind, lane::NEXT_SHAPE),
                usage::LOCATION_MODE => family.context(kind, lane::LOCATION_MODE),
                _ => location::REPEAT_DISTANCE + usage - usage::of_location(location::REPEAT_DISTANCE),
            } as u16)
        };
        family.companions = (family.first_kind()..family.schemas.len()).map(of_kind).collect();
        family
    }

    /// Whether a context holds numbers, and not words.
    pub(super) fn holds_numbers(&self, context: usize) -> bool {
        let (kind, lane) = self.kind_and_lane(context);
        let only_lends =
            self.block == BlockKind::Strings || self.block == BlockKind::Functions && kind < function_kind::GROUPS;
        lane <= lane::LOCATION_MODE || only_lends && self.sorts[context] == Sort::U32
    }

    /// How many of a record's companions the block has.
    pub(super) fn companion_count(&self) -> usize {
        1 + if self.block == BlockKind::Functions {
            usage::of_location(location::ATOM_STEP_HIGH)
        } else {
            usage::NEXT_SHAPE
        }
    }

    #[inline]
    pub(super) fn context(&self, kind: usize, lane: usize) -> usize {
        self.starts[kind] + lane
    }

    /// The context of a kind and lane, if this version has it.
    pub(super) fn find_context(&self, kind: usize, lane: usize) -> Option<usize> {
        let (start, end) = (*self.starts.get(kind)?, *self.starts.get(kind.checked_add(1)?)?);
        (lane < end - start).then(|| start + lane)
    }

    pub(super) fn kind_and_lane(&self, context: usize) -> (usize, usize) {
        let kind = self.starts.partition_point(|&start| start <= context) - 1;
        (kind, context - self.starts[kind])
    }

    /// The first kind that a shape may have.
    #[inline]
    pub(super) fn first_kind(&self) -> usize {
        if self.block == BlockKind::Functions { function_kind::INSTRUCTIONS } else { 0 }
    }

    /// Whether records of a kind have an `extra` number.
    #[inline]
    fn has_extra(&self, kind: usize) -> bool {
        matches!(self.tag, Some(Tag::Node | Tag::Global)) || self.is_instruction(kind)
    }

    /// The lanes of `extra`, `fields` and `tail` for a record without a shape. One that is `None` is zero.
    #[inline]
    pub(super) fn layout_lanes(&self, kind: usize) -> [Option<usize>; 3] {
        [
            self.has_extra(kind).then_some(lane::EXTRA),
            (!self.schemas[kind].fields.is_empty()).then_some(lane::FIELD_COUNT),
            self.schemas[kind].tail.is_some().then_some(lane::TAIL_COUNT),
        ]
    }

    #[inline]
    pub(super) fn is_instruction(&self, kind: usize) -> bool {
        self.block == BlockKind::Functions && kind >= function_kind::INSTRUCTIONS
    }

    pub(super) fn schema(&self, kind: usize) -> Result<&'static Schema> {
        let schema = self.schemas.get(kind).copied().filter(|schema| !schema.name.is_empty());
        schema.ok_or_else(|| error!(Unsupported, "records of kind {kind} are unknown; upgrade irpack"))
    }
}

/// What words a record has in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) kind: usize,
    /// For a node, whether it is distinct. For a global, whether it has a body. For an instruction, twice its
    /// attachments, plus one if it has a name.
    pub(super) extra: u32,
    /// The rest are null.
    pub(super) fields: u32,
    /// In elements.
    pub(super) tail: u32,
}

/// The most words that a shape may stand for.
pub(super) const MAX_SHAPE_WORDS: usize = 24;

impl Layout {
    /// The layout of a record's fields and tail.
    #[inline]
    pub(super) fn of(family: &Family, kind: usize, extra: u32, record: &[Word]) -> Self {
        let schema = family.schemas[kind];
        let Some(tail) = &schema.tail else { return Self { kind, extra, fields: record.len() as u32, tail: 0 } };
        let (fields, rest) = record.split_at(schema.fields.len());
        let fields = fields.iter().rposition(|word| !word.is_null()).map_or(0, |last| last as u32 + 1);
        Self { kind, extra, fields, tail: rest.len() as u32 / tail.sorts.len() as u32 }
    }

    /// The position of the word that may not be null, since the model would have left it out.
    #[inline]
    pub(super) fn required_position(&self, family: &Family) -> Option<usize> {
        (self.fields as usize).checked_sub(1).filter(|_| family.schemas[self.kind].tail.is_none())
    }

    pub(super) fn check(&self, family: &Family) -> Result<()> {
        let schema = family.schema(self.kind)?;
        let (name, fields) = (schema.name, self.fields as usize);
        ensure!(
            fields <= schema.fields.len(),
            Unsupported,
            "a {name} has {fields} fields, which is too new; upgrade irpack"
        );
        if fields < family.least_fields[self.kind].into() {
            check_length(&Schema { tail: None, ..*schema }, fields)?;
        }
        ensure!(schema.tail.is_some() || self.tail == 0, Malformed, "a {name} has no list");
        let most = if family.is_instruction(self.kind) {
            2 * u32::from(u16::MAX) + 1
        } else {
            family.has_extra(self.kind).into()
        };
        ensure!(self.extra <= most && self.tail < 1 << 28, Malformed, "a {name} has an impossible layout");
        Ok(())
    }

    /// The length of the record in the model, without an instruction's attachments, name and type.
    #[inline]
    pub(super) fn record_len(&self, family: &Family) -> usize {
        let schema = family.schemas[self.kind];
        schema
            .tail
            .as_ref()
            .map_or(self.fields as usize, |tail| schema.fields.len() + self.tail as usize * tail.sorts.len())
    }

    /// The length of the record with an instruction's attachments and name. Its type comes after those.
    #[inline]
    pub(super) fn whole_len(&self, family: &Family) -> usize {
        self.record_len(family) + if family.is_instruction(self.kind) { self.extra as usize } else { 0 }
    }

    /// Calls `visit` with the position and the context of each word that is in the file, in order.
    #[inline(always)]
    pub(super) fn for_each_word(&self, family: &Family, mut visit: impl FnMut(usize, usize)) {
        let (schema, start) = (family.schemas[self.kind], family.context(self.kind, 0));
        let mut position = self.fields as usize;
        for field in 0..position {
            visit(field, start + lane::FIELD + field);
        }
        if let Some(tail) = &schema.tail {
            let columns = tail.sorts.len();
            let mut column = 0;
            position = schema.fields.len();
            for _ in 0..self.tail as usize * columns {
                visit(position, start + lane::TAIL + column);
                column = if column + 1 == 3 * columns { 2 * columns } else { column + 1 };
                position += 1;
            }
        }
        if family.is_instruction(self.kind) {
            let pairs = self.extra as usize & !1;
            for word in 0..pairs {
                visit(position + word, start + lane::ATTACHMENT_KIND + word % 2);
            }
            if self.extra & 1 == 1 {
                visit(position + pairs, start + lane::NAME);
            }
            visit(position + self.extra as usize, start + lane::TYPE);
        }
    }
}
