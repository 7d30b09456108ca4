//! The records of metadata nodes. The model's table says where most fields are; the rest is here.

use std::sync::LazyLock;

use super::importer::Importer;
use super::record::{Operands, bit_width, too_long, too_short, unknown, unknown_record};
use crate::error::{Result, ensure};
use crate::ir::dwarf::SubprogramFlags;
use crate::ir::field::{Sort, unzigzag, zigzag};
use crate::ir::nodes::{Kind, SCHEMAS, at};
use crate::ir::release::{Feature, Release, Releases};
use crate::ir::schema::Role;
use crate::ir::table::Storage;
use crate::ir::word::{Tag, TypeId, Word};
use crate::llvm::codes::metadata;
use crate::llvm::early_forms::{inserted_field, operand_of};
use crate::llvm::node_codes::{VERSIONED_LANGUAGE, code_and_form, node_length, shortest_node, size_bit};

/// How an operand becomes a field.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Conversion {
    U32,
    Bool,
    U64,
    /// A number, or from LLVM 21 on a reference.
    Size,
    /// A signed 32-bit number.
    Signed,
    /// A number that is absent when it is all ones.
    Optional,
}

impl Conversion {
    /// An operand below this is its own word.
    fn plain_below(self) -> u32 {
        match self {
            Self::U32 | Self::U64 => Word::INT_LIMIT,
            Self::Bool => 2,
            Self::Size | Self::Signed => 1,
            Self::Optional => 0,
        }
    }
}

/// More than any node has, without its list.
const MOST_FIELDS: usize = 32;

/// An operand, its field, and how it becomes that.
type Step<How> = (u8, u8, How);

/// How the record with one code is read.
struct Layout {
    kind: Kind,
    /// Each with whether it must be a string.
    references: Vec<Step<bool>>,
    /// Each with its conversion's `plain_below`.
    numbers: Vec<Step<(Conversion, u32)>>,
    fields: usize,
    shortest: usize,
    /// `None` where the record ends in operands that no step reads.
    longest: Option<usize>,
    /// The bit of the first operand that says that sizes are references.
    size_bit: u64,
    /// Each length that the record has had but the last, with the releases in which it is longer.
    growth: Vec<(usize, Releases)>,
}

impl Layout {
    fn of(code: u32) -> Option<Self> {
        let kind = *Kind::ALL.iter().find(|&&kind| code_and_form(kind).0 == code)?;
        let (mut references, mut numbers) = (Vec::new(), Vec::new());
        for (position, field) in (0u8..).zip(kind.schema().fields) {
            let Some(operand) = field.operand else { continue };
            let conversion = match (field.sort, field.role) {
                // These two are stored without the usual offset of one.
                (_, Role::Scope) if kind == Kind::Location => continue,
                _ if (kind, position.into()) == (Kind::DerivedType, at::DerivedType::dwarf_address_space) => {
                    Conversion::U32
                }
                (_, Role::Size) => Conversion::Size,
                (Sort::Reference { .. } | Sort::Text, _) => {
                    references.push((operand, position, field.sort == Sort::Text));
                    continue;
                }
                (Sort::Bool, _) => Conversion::Bool,
                (Sort::U64, _) => Conversion::U64,
                (Sort::I64, _) => Conversion::Signed,
                (Sort::OptionalU32, _) => Conversion::Optional,
                _ => Conversion::U32,
            };
            numbers.push((operand, position, (conversion, conversion.plain_below())));
        }
        let fields = kind.schema().fields.iter().filter(|field| field.releases.first > Release::OLDEST);
        let mut growth: Vec<_> =
            fields.filter_map(|field| Some((usize::from(field.operand?), field.releases))).collect();
        // A field in the middle says nothing by the length.
        growth.retain(|&(operand, releases)| {
            node_length(kind, Release(releases.first.0 - 1)).is_some_and(|len| len <= operand)
        });
        growth.sort_by_key(|step| step.0);
        growth.dedup_by_key(|step| step.1);
        let (shortest, longest) = (shortest_node(kind), node_length(kind, Release::NEWEST));
        let fields = kind.schema().fields.len();
        Some(Self { kind, references, numbers, fields, shortest, longest, size_bit: size_bit(kind), growth })
    }
}

static LAYOUTS: LazyLock<Vec<Option<Layout>>> =
    LazyLock::new(|| (0..=metadata::FIXED_POINT_TYPE).map(Layout::of).collect());

/// The most operands that a record has had, by kind of node.
#[derive(Clone)]
pub(super) struct LongestRecords([usize; SCHEMAS.len()]);

impl LongestRecords {
    pub(super) fn absorb(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = other.max(*own));
    }
}

impl Default for LongestRecords {
    fn default() -> Self {
        Self([0; SCHEMAS.len()])
    }
}

impl Importer<'_> {
    /// Keeps the length of each kind's records where the release, which is known by now, writes shorter ones.
    pub(super) fn note_vendor_operands(&mut self) {
        let release = self.module.release;
        let seen = Kind::ALL.iter().copied().zip(self.metadata.longest_records.0);
        let longer = |&(kind, len): &(Kind, usize)| {
            let has_gap = inserted_field(kind).is_some_and(|(_, field)| !release.has(field.releases));
            len > 0 && !has_gap && node_length(kind, release).is_some_and(|usual| len > usual)
        };
        self.module.set_vendor_lengths(seen.filter(longer));
    }

    pub(super) fn read_node(&mut self, code: u32, operands: &mut Operands<'_>) -> Result<Word> {
        self.with_words(|this, words| {
            let (kind, is_distinct) = match code {
                metadata::NODE | metadata::DISTINCT_NODE => {
                    this.node_operands(operands.rest(), words)?;
                    (Kind::Tuple, code == metadata::DISTINCT_NODE)
                }
                _ => {
                    let layout = LAYOUTS.get(code as usize).and_then(Option::as_ref);
                    let layout = layout.ok_or_else(|| unknown_record(code))?;
                    let reshaped = this.present_form(layout.kind, operands.0)?;
                    let mut record = Operands(reshaped.as_deref().unwrap_or(operands.0));
                    let is_distinct = this.read_fields(code, layout, &mut record, words)?;
                    operands.0 = &operands.0[operands.0.len() - if reshaped.is_some() { 0 } else { record.0.len() }..];
                    (layout.kind, is_distinct)
                }
            };
            let storage = if is_distinct { Storage::Distinct } else { Storage::Uniqued };
            Ok(this.module.push_record(Tag::Node, kind as u8, storage, words))
        })
    }

    fn node_operands(&mut self, ids: &[u64], words: &mut Vec<Word>) -> Result<()> {
        words.reserve(ids.len());
        ids.iter().try_for_each(|&id| self.node_operand(id, false).map(|word| words.push(word)))
    }

    /// Fills `words` with the node's fields, and returns whether it is distinct.
    #[inline(always)]
    fn read_fields(
        &mut self,
        code: u32,
        layout: &Layout,
        operands: &mut Operands<'_>,
        words: &mut Vec<Word>,
    ) -> Result<bool> {
        let (kind, mut record) = (layout.kind, operands.0);
        if record.len() < layout.shortest {
            return Err(too_short());
        }
        if let Some(longest) = layout.longest {
            if record.len() > longest {
                return Err(too_long(code, record.len() - longest));
            }
            layout.growth.iter().for_each(|&(len, longer)| self.evidence.shape(longer, record.len() > len));
            let seen = &mut self.metadata.longest_records.0[kind as usize];
            *seen = record.len().max(*seen);
            operands.rest();
        }
        let (options, sizes_are_references) = (record[0] & !layout.size_bit & !1, record[0] & layout.size_bit != 0);
        self.evidence.uses_if(Feature::SizesAsMetadata, sizes_are_references);
        self.evidence.uses(kind);
        check_options(kind, options)?;
        words.extend([Word::NULL; MOST_FIELDS]);
        let fields: &mut [Word; MOST_FIELDS] = words.first_chunk_mut().expect("they were just added");
        let (whole, mut is_distinct) = (record, record[0] & 1 == 1);
        if is_old_form(kind, options) {
            record = &[];
        }
        self.read_references(&layout.references, record, fields)?;
        for &(operand, field, (conversion, plain_below)) in &layout.numbers {
            let Some(&value) = record.get(usize::from(operand)) else { continue };
            fields[usize::from(field) % MOST_FIELDS] = match conversion {
                _ if value < plain_below.into() => Word(value as u32),
                Conversion::Optional if value as u32 == u32::MAX => Word::NULL,
                Conversion::Optional => self.u32_word(value.saturating_add(1))?,
                Conversion::U32 => self.u32_word(value)?,
                Conversion::Bool => true.into(),
                Conversion::U64 => self.module.int_word(value),
                Conversion::Size if sizes_are_references => self.node_operand(value, false)?,
                Conversion::Size => self.integer(TypeId::I64, 64, value as i64),
                Conversion::Signed => self.module.int_word(zigzag((value as i32).into())),
            };
        }
        words.truncate(layout.fields);
        match kind {
            Kind::Location => {
                words[at::Location::scope] = self.node_operand(whole[3].saturating_add(1), false)?;
                self.evidence.uses_if(Feature::LocationAtoms, whole.len() > operand_of(kind, at::Location::atom_group));
                self.evidence.uses_if(Feature::ImplicitCode, !words[at::Location::is_implicit_code].is_null());
            }
            // LLVM makes these distinct whatever their records say.
            Kind::Subprogram => is_distinct |= whole[9] & u64::from(SubprogramFlags::DEFINITION.number()) != 0,
            Kind::CompileUnit => is_distinct = self.read_language(whole, words).map(|()| true)?,
            Kind::Namespace => words[at::Namespace::export_symbols] = (options != 0).into(),
            Kind::Label if options != 0 => {
                self.evidence.uses(kind.schema().fields[at::Label::is_artificial].releases);
                words[at::Label::is_artificial] = true.into();
            }
            // Up to LLVM 15, an empty source is a null operand.
            Kind::File if whole.get(5) == Some(&0) => words[at::File::source] = self.module.string_word(b""),
            Kind::Subrange if options < 4 => self.read_old_subrange(options, whole, words)?,
            Kind::Subrange => self.evidence.uses(Feature::BoundsAsMetadata),
            _ if layout.longest.is_none() => self.read_open_ended(kind, options, operands, words)?,
            _ => {}
        }
        Ok(is_distinct)
    }

    #[inline(always)]
    fn read_references(
        &mut self,
        steps: &[Step<bool>],
        record: &[u64],
        fields: &mut [Word; MOST_FIELDS],
    ) -> Result<()> {
        for &(operand, field, is_text) in steps {
            let id = record.get(usize::from(operand)).copied().unwrap_or(0);
            fields[usize::from(field) % MOST_FIELDS] = self.node_operand(id, is_text)?;
        }
        Ok(())
    }

    fn read_language(&mut self, record: &[u64], words: &mut [Word]) -> Result<()> {
        let is_versioned = record[1] & VERSIONED_LANGUAGE != 0;
        self.evidence.uses_if(Feature::VersionedLanguage, is_versioned);
        let field = if is_versioned { at::CompileUnit::source_language_name } else { at::CompileUnit::language };
        words[field] = self.u32_word(record[1] & !VERSIONED_LANGUAGE)?;
        Ok(())
    }

    /// LLVM up to 10 and Zig up to 0.13 write a subrange with numbers for bounds.
    fn read_old_subrange(&mut self, options: u64, record: &[u64], words: &mut [Word]) -> Result<()> {
        words[at::Subrange::count] = match options {
            0 => self.integer(TypeId::I64, 64, record[1] as i64),
            _ => self.node_operand(record[1], false)?,
        };
        words[at::Subrange::lower_bound] = self.integer(TypeId::I64, 64, unzigzag(record[2]));
        Ok(())
    }

    /// Reads what the steps leave of a record whose length varies.
    fn read_open_ended(
        &mut self,
        kind: Kind,
        options: u64,
        operands: &mut Operands<'_>,
        words: &mut Vec<Word>,
    ) -> Result<()> {
        operands.next()?;
        match kind {
            Kind::Expression => words.extend(operands.rest().iter().map(|&element| self.module.int_word(element))),
            Kind::Generic => {
                let version = operands.take(2)?[1];
                ensure!(version == 0, Unsupported, "unknown version {version} of a generic debug-info node");
                words[at::Generic::header] = self.node_operand(operands.or_zero(), true)?;
                self.node_operands(operands.rest(), words)?;
            }
            Kind::Enumerator => {
                let (first, name) = (operands.next()?, operands.next()?);
                words[at::Enumerator::name] = self.node_operand(name, true)?;
                words[at::Enumerator::is_unsigned] = (options & 2 != 0).into();
                self.evidence.uses_if(Feature::WideEnumerators, options & 4 != 0);
                words[at::Enumerator::value] = match options & 4 {
                    0 => self.integer(TypeId::I64, 64, unzigzag(first)),
                    _ => self.any_integer(first, operands.rest())?,
                };
            }
            _ => self.read_fixed_point(operands, words)?,
        }
        Ok(())
    }

    fn read_fixed_point(&mut self, operands: &mut Operands<'_>, words: &mut [Word]) -> Result<()> {
        use at::FixedPointType as at;
        words[at::factor] = self.module.int_word(zigzag((operands.take(8)?[7] as i32).into()));
        for field in [at::numerator, at::denominator] {
            let sizes = operands.next()?;
            let (bits, value) = (sizes & 0xffff_ffff, operands.take(sizes >> 32)?);
            words[field] = if bits == 0 { Word::NULL } else { self.any_integer(bits, value)? };
        }
        self.evidence.shape(Feature::FixedPointPlace, !operands.is_empty());
        self.evidence.uses_if(Feature::FixedPointPlace, !operands.is_empty());
        words[at::file] = self.node_operand(operands.or_zero(), false)?;
        words[at::line] = self.u32_word(operands.or_zero())?;
        words[at::scope] = self.node_operand(operands.or_zero(), false)?;
        Ok(())
    }

    fn any_integer(&mut self, bits: u64, value: &[u64]) -> Result<Word> {
        let bits = bit_width(bits)?;
        let ty = self.integer_type(bits);
        Ok(self.wide_integer(ty, bits, value))
    }
}

/// Whether the record's operands are not where the model's table says.
fn is_old_form(kind: Kind, options: u64) -> bool {
    kind == Kind::Subrange && options < 4
}

/// Checks the first operand without its distinct and size bits. It holds a version, or flags.
#[inline]
fn check_options(kind: Kind, options: u64) -> Result<()> {
    let newest = match kind {
        Kind::Subprogram | Kind::Expression | Kind::Enumerator => 6,
        Kind::GlobalVariable | Kind::Subrange => 4,
        Kind::LocalVariable | Kind::CompositeType | Kind::SubroutineType | Kind::Namespace | Kind::Label => 2,
        _ => 0,
    };
    if options > newest { Err(unknown(&format!("form of {},", kind.schema().label), options)) } else { Ok(()) }
}
