//! The kinds, tags, flags and values of debug info that need more than the dropping of a field.

use super::{Lowerer, Lowering};
use crate::ir::dwarf::LATER_TAGS;
use crate::ir::dwarf::{
    ChecksumKind, Convention, DebugFlags, EmissionKind, Encoding, Language, LanguageName, NameTableKind,
    SubprogramFlags, Tag,
};
use crate::ir::named::Names;
use crate::ir::nodes::{Kind, SCHEMAS, at};
use crate::ir::release::{Feature, Releases, Rule, since};
use crate::ir::word::{self, Word};
use crate::ir::{ConstId, ConstantKind, TypeId};

/// The nearest language that every release has. Debuggers choose their syntax and their arrays' bounds by it.
const OLDER_LANGUAGES: &[(&[Language], Language)] = {
    use Language as L;
    &[
        (&[L::C17], L::C11),
        (&[L::C_PLUS_PLUS_17, L::C_PLUS_PLUS_20, L::HIP, L::HLSL, L::METAL, L::SYCL], L::C_PLUS_PLUS_14),
        (&[L::OPENCL_CPP, L::CPP_FOR_OPENCL], L::C_PLUS_PLUS_14),
        (&[L::FORTRAN18], L::FORTRAN08),
        (&[L::ADA2005, L::ADA2012], L::ADA95),
        (&[L::ASSEMBLY], L::MIPS_ASSEMBLER),
    ]
};

/// The languages whose names of both sorts are not spelt alike, or stand for an old version.
const NAMED_LANGUAGES: &[(&str, Language)] = &[
    ("Ada", Language::ADA95),
    ("C", Language::C11),
    ("C_plus_plus", Language::C_PLUS_PLUS_14),
    ("Cobol", Language::COBOL85),
    ("Fortran", Language::FORTRAN08),
    ("OpenCL_C", Language::OPENCL),
    ("Pascal", Language::PASCAL83),
];

/// The flags that mean in their oldest releases, under another name, what they mean today.
const RENAMED_FLAGS: DebugFlags = DebugFlags::ENUM_CLASS;

const NAMELESS_VARIABLES: Releases = since(15);
/// The releases in which a class or a union needs no file.
const CLASSES_WITHOUT_FILES: Releases = since(12);

impl Lowerer<'_> {
    /// `words` has every field of the kind, before and after.
    pub(super) fn lower_debug_node(&mut self, node: Word, kind: &mut Kind, words: &mut Vec<Word>) {
        if !self.has(*kind) {
            self.replace_kind(kind, words);
        }
        match *kind {
            Kind::Subrange | Kind::GenericSubrange => self.lower_subrange(*kind, words),
            Kind::Enumerator if !self.has(Feature::WideEnumerators) => self.lower_enumerator(words),
            Kind::BasicType => {
                if words[at::BasicType::tag] == Word(Tag::STRING_TYPE.0) && !self.has(Rule::StringsAsBasicTypes) {
                    self.retag(&mut words[at::BasicType::tag], Tag::BASE_TYPE, Lowering::DebugNode);
                }
                self.lower_debug_flags(&mut words[at::BasicType::flags]);
            }
            Kind::StringType => self.drop_inexpressible(words),
            Kind::SubrangeType => {
                for bound in &mut words[at::SubrangeType::lower_bound..] {
                    if self.kind_of(*bound) == Some(Kind::DerivedType) && !self.has(Rule::MembersAsBounds) {
                        self.drop_field(bound, "a member as a bound");
                    }
                }
                self.drop_inexpressible(words);
            }
            Kind::DerivedType => self.lower_derived(words),
            Kind::CompositeType => self.lower_composite(words),
            Kind::SubroutineType => {
                self.lower_debug_flags(&mut words[at::SubroutineType::flags]);
                self.lower_value(Convention::NAMES, &mut words[at::SubroutineType::convention], 0);
            }
            Kind::File => {
                self.nodes.files.push(node);
                if self.lower_value(ChecksumKind::NAMES, &mut words[at::File::checksum_kind], 0) {
                    words[at::File::checksum] = Word::NULL;
                }
            }
            Kind::CompileUnit => self.lower_unit(words),
            Kind::Subprogram => self.lower_subprogram(words),
            // Before it had a file, this field was the system root.
            Kind::SourceModule if self.loses(SCHEMAS[*kind as usize].fields[at::SourceModule::file].releases) => {
                self.drop_field(&mut words[at::SourceModule::apinotes], "`apinotes:` of `DIModule`");
            }
            Kind::GlobalVariable => self.lower_global_variable(words),
            Kind::GlobalVariableExpression if !self.is_expressible(words[at::GlobalVariableExpression::expression]) => {
                self.note(Lowering::VariableLocation, "the expression of a global variable");
                words[at::GlobalVariableExpression::expression] = self.expression(&[]);
            }
            Kind::LocalVariable => self.lower_debug_flags(&mut words[at::LocalVariable::flags]),
            _ => {}
        }
    }

    /// Puts the nearest older kind in the place of one that the release lacks.
    fn replace_kind(&mut self, kind: &mut Kind, words: &mut Vec<Word>) {
        let (older, kept): (Kind, &[&str]) = match *kind {
            Kind::FixedPointType => (Kind::BasicType, &["tag", "name", "size", "align", "encoding", "flags"]),
            Kind::StringType => (Kind::CompositeType, &["name", "size", "align"]),
            Kind::SubrangeType => (Kind::DerivedType, &["name", "scope", "file", "line", "base_type"]),
            Kind::CommonBlock => (Kind::Namespace, &["name", "scope"]),
            Kind::GenericSubrange => (Kind::Subrange, &[]),
            // Only invalid code still has an assignment's id.
            _ => (Kind::Tuple, &[]),
        };
        self.note(Lowering::DebugNode, format!("`{}`", kind.schema().label));
        let own = |name: &str| kind.schema().fields.iter().position(|field| field.name == name && kept.contains(&name));
        let fields = older.schema().fields.iter().map(|field| own(field.name).map_or(Word::NULL, |at| words[at]));
        let fields = fields.collect();
        let old = std::mem::replace(words, fields);
        // LLVM checks fewer fields of some newer kinds.
        for (position, word) in words.iter_mut().enumerate() {
            if !crate::verify::suits_field(self.module, (older, position), *word) {
                self.drop_field(word, "a field that the older kind cannot hold");
            }
        }
        match older {
            Kind::BasicType => words[at::BasicType::tag] = Word(Tag::BASE_TYPE.0),
            Kind::CompositeType => self.describe_characters(&old, words),
            Kind::DerivedType => words[at::DerivedType::tag] = Word(Tag::TYPEDEF.0),
            _ => {}
        }
        *kind = older;
    }

    /// Makes an array of a string type. Its length survives if it is a number or a variable.
    fn describe_characters(&mut self, string: &[Word], array: &mut [Word]) {
        use at::StringType::{size, string_length};
        let count = match self.kind_of(string[string_length]) {
            Some(Kind::LocalVariable | Kind::GlobalVariable) => string[string_length],
            _ => {
                let bytes = self.unsigned_of(string[size]).filter(|_| string[string_length].is_null());
                self.module.const_i64(bytes.map_or(-1, |bits| (bits / 8) as i64)).0
            }
        };
        self.nodes.reach(count);
        let bounds = [count, self.module.const_i64(1).0];
        let dimension = self.module.intern(word::Tag::Node, Kind::Subrange as u8, &bounds);
        let (name, bits) = (self.module.string_word(b"character"), self.module.const_i64(8).0);
        let character = [Word(Tag::BASE_TYPE.0), name, bits, Word::NULL, Word(Encoding::UNSIGNED_CHAR.0)];
        array[at::CompositeType::tag] = Word(Tag::ARRAY_TYPE.0);
        array[at::CompositeType::base_type] = self.module.intern(word::Tag::Node, Kind::BasicType as u8, &character);
        array[at::CompositeType::elements] = self.tuple(&[dimension]);
    }

    fn drop_field(&mut self, word: &mut Word, construct: &'static str) {
        if !std::mem::take(word).is_null() {
            self.note(Lowering::DebugField, construct);
        }
    }

    fn drop_inexpressible(&mut self, words: &mut [Word]) {
        for word in words {
            if !self.is_expressible(*word) {
                self.drop_field(word, "an expression in a type");
            }
        }
    }

    /// Puts `older` in the place of a value whose name the release lacks, and says whether it did.
    fn lower_value(&mut self, names: &Names, word: &mut Word, older: u32) -> bool {
        let value = self.module.int(*word) as u32;
        let name = if word.is_null() { None } else { names.name_in(self.from, value) };
        let Some(name) = name.filter(|_| names.name_in(self.to, value).is_none()) else { return false };
        self.note(Lowering::DebugField, format!("the {} `{name}`", names.type_name));
        *word = Word(older);
        true
    }

    fn retag(&mut self, tag: &mut Word, older: Tag, rule: Lowering) {
        self.note(rule, format!("a type with the tag `{:?}`", Tag(tag.0)));
        *tag = Word(older.0);
    }

    #[inline]
    fn lower_debug_flags(&mut self, word: &mut Word) {
        if !word.is_null() {
            self.lower_bits(DebugFlags::NAMES, self.nodes.lost_flags[0] & !RENAMED_FLAGS.0, word);
        }
    }

    #[inline]
    fn lower_bits(&mut self, names: &Names, lost: u32, word: &mut Word) {
        let bits = self.module.int(*word) as u32;
        if bits & lost != 0 {
            let from = self.from;
            for name in
                (0..u32::BITS).filter(|place| (bits & lost) >> place & 1 == 1).map(|at| names.name_in(from, 1 << at))
            {
                self.note(Lowering::DebugField, name.unwrap_or_default());
            }
            *word = self.module.int_word((bits & !lost).into());
        }
    }

    /// Clang describes a string literal as a variable without a name.
    fn lower_global_variable(&mut self, words: &mut [Word]) {
        use at::GlobalVariable::{name, ty};
        if self.module.bytes(words[name]).is_empty() && self.loses(NAMELESS_VARIABLES) {
            self.note(Lowering::DebugForm, "a global variable without a name");
            words[name] = self.module.string_word(b"<unnamed>");
        }
        if words[ty].is_null() && self.loses(Rule::TypelessExternals) {
            self.note(Lowering::DebugForm, "a global variable without a type");
            let unknown = [Word(Tag::UNSPECIFIED_TYPE.0), self.module.string_word(b"void")];
            words[ty] = self.module.intern(word::Tag::Node, Kind::BasicType as u8, &unknown);
        }
    }

    fn lower_subrange(&mut self, kind: Kind, words: &mut [Word]) {
        use at::Subrange::{count, lower_bound, upper_bound};
        let had_bound = [count, lower_bound, upper_bound, at::Subrange::stride].map(|at| !words[at].is_null());
        self.drop_inexpressible(words);
        if kind == Kind::GenericSubrange {
            // Its parts are required, and an empty expression says nothing of them.
            let dropped = words.iter_mut().zip(had_bound).filter(|(word, had)| *had && word.is_null());
            dropped.for_each(|(word, _)| *word = self.expression(&[]));
            if words[count].is_null() && words[upper_bound].is_null() && self.has(Rule::BoundedSubranges) {
                words[count] = self.expression(&[]);
            }
            return;
        }
        if self.kind_of(words[count]) == Some(Kind::Expression) && !self.has(Rule::ExpressionCounts) {
            self.drop_field(&mut words[count], "an expression as the count of a subrange");
        }
        if !self.has(Feature::BoundsAsMetadata) {
            let (lower, upper) = (self.integer_of(words[lower_bound]), self.integer_of(words[upper_bound]));
            if let Some(length) = upper.zip(lower).and_then(|(upper, lower)| upper.checked_sub(lower)?.checked_add(1)) {
                self.note(Lowering::DebugForm, "`upperBound:` of `DISubrange`");
                (words[count], words[upper_bound]) = (self.module.const_i64(length.max(0)).0, Word::NULL);
            }
            self.drop_field(&mut words[upper_bound], "`upperBound:` of `DISubrange`");
            if lower.is_none() {
                self.drop_field(&mut words[lower_bound], Feature::BoundsAsMetadata.description());
            }
            words[lower_bound] = self.module.const_i64(lower.unwrap_or(0)).0;
        }
        if words[count].is_null() && words[upper_bound].is_null() && self.has(Rule::BoundedSubranges) {
            words[count] = self.module.const_i64(-1).0;
        }
    }

    fn lower_enumerator(&mut self, words: &mut [Word]) {
        let (value, is_unsigned) = (words[at::Enumerator::value], !words[at::Enumerator::is_unsigned].is_null());
        let constant = self.module.constant(ConstId(value));
        if constant.ty() == TypeId::I64 {
            return;
        }
        let exact =
            if is_unsigned { self.module.constant_u64(ConstId(value)).map(|it| it as i64) } else { constant.as_i64() };
        let low = match constant.kind() {
            ConstantKind::WideInteger(wide) => wide.bytes().first_chunk().map(|bytes| i64::from_le_bytes(*bytes)),
            _ => None,
        };
        let narrowed = exact.or(low).or(constant.as_i64()).unwrap_or(0);
        let rule = if exact.is_some() { Lowering::DebugForm } else { Lowering::DebugField };
        self.note(rule, Feature::WideEnumerators.description());
        words[at::Enumerator::value] = self.module.const_i64(narrowed).0;
    }

    fn lower_derived(&mut self, words: &mut [Word]) {
        use at::DerivedType::{base_type, extra_data, flags, tag};
        self.lower_debug_flags(&mut words[flags]);
        let has_range_base = matches!(self.kind_of(words[base_type]), Some(Kind::SubrangeType | Kind::DerivedType));
        let later = |own: Tag| LATER_TAGS.iter().find(|row| row.0 == own).map_or(Releases::ALL, |row| row.1);
        match Tag(words[tag].0) {
            Tag::VARIABLE if !self.has(later(Tag::VARIABLE)) => {
                self.retag(&mut words[tag], Tag::MEMBER, Lowering::DebugForm)
            }
            own @ (Tag::TEMPLATE_ALIAS | Tag::LLVM_PTRAUTH_TYPE) if !self.has(later(own)) => {
                self.retag(&mut words[tag], Tag::TYPEDEF, Lowering::DebugNode);
                words[extra_data] = Word::NULL;
            }
            Tag::SET_TYPE if !self.has(Rule::SetTypes) || has_range_base && self.loses(Kind::SubrangeType) => {
                self.retag(&mut words[tag], Tag::TYPEDEF, Lowering::DebugNode);
            }
            Tag::RVALUE_REFERENCE_TYPE if !self.has(Rule::RvalueAddressSpaces) => {
                self.drop_field(&mut words[at::DerivedType::dwarf_address_space], "the address space of a reference");
            }
            Tag::IMMUTABLE_TYPE if !self.has(Rule::ImmutableTypes) => {
                self.retag(&mut words[tag], Tag::CONST_TYPE, Lowering::DebugNode);
            }
            Tag::MEMBER | Tag::INHERITANCE | Tag::VARIABLE if self.loses(Rule::ExtraDataByTag) => {
                if let &[only] = self.operands_of(words[extra_data]) {
                    self.note(Lowering::DebugForm, "a tuple as `extraData:`");
                    words[extra_data] = only;
                }
            }
            _ => {}
        }
    }

    fn lower_composite(&mut self, words: &mut [Word]) {
        use at::CompositeType::{elements, file, flags, tag};
        self.lower_debug_flags(&mut words[flags]);
        self.drop_inexpressible(&mut words[at::CompositeType::data_location..]);
        let own_file = Some(words[file]).filter(|&it| self.kind_of(it) == Some(Kind::File));
        if matches!(Tag(words[tag].0), Tag::CLASS_TYPE | Tag::UNION_TYPE)
            && self.loses(CLASSES_WITHOUT_FILES)
            && own_file.is_none_or(|it| self.module.bytes(self.module.record(it).word(at::File::filename)).is_empty())
        {
            self.note(Lowering::DebugForm, "a class or a union without a file");
            let unknown = [self.module.string_word(b"<unknown>")];
            words[file] = self.module.intern(word::Tag::Node, Kind::File as u8, &unknown);
        }
        if words[tag] == Word(Tag::VARIANT_PART.0) && !self.has(Rule::ReadDiscriminators) {
            self.drop_field(&mut words[at::CompositeType::discriminator], "the discriminator of a variant part");
            // `llc` crashes on a variant that has a value and nothing to compare it with.
            for variant in self.operands_of(words[elements]).to_vec() {
                if self.kind_of(variant) == Some(Kind::DerivedType) {
                    self.set_field(variant, at::DerivedType::extra_data, Word::NULL);
                }
            }
        }
        let is_lacking = match Tag(words[tag].0) {
            Tag::VARIANT => LATER_TAGS.iter().any(|row| row.0 == Tag::VARIANT && !self.has(row.1)),
            Tag::NAMELIST => !self.has(Rule::NameLists),
            _ => false,
        };
        if is_lacking {
            if words[tag] == Word(Tag::NAMELIST.0) {
                words[elements] = Word::NULL;
            }
            self.retag(&mut words[tag], Tag::STRUCTURE_TYPE, Lowering::DebugNode);
        }
        let is_typed_range =
            |&range: &Word| matches!(self.kind_of(range), Some(Kind::SubrangeType | Kind::DerivedType));
        let is_array = words[tag] == Word(Tag::ARRAY_TYPE.0) && self.loses(Kind::SubrangeType);
        if is_array && self.operands_of(words[elements]).iter().any(is_typed_range) {
            // Each becomes a typedef, which is no dimension.
            let unknown = [self.module.const_i64(-1).0, self.module.const_i64(0).0];
            let unknown = self.module.intern(word::Tag::Node, Kind::Subrange as u8, &unknown);
            let dimensions = vec![unknown; self.operands_of(words[elements]).len()];
            words[elements] = self.tuple(&dimensions);
            self.note(Lowering::DebugNode, "`DISubrangeType`");
        }
    }

    fn lower_unit(&mut self, words: &mut [Word]) {
        use at::CompileUnit::{emission_kind, language, name_table_kind, source_language_name};
        if !words[source_language_name].is_null() && !self.has(Feature::VersionedLanguage) {
            let name = LanguageName(std::mem::take(&mut words[source_language_name]).0).name().unwrap_or_default();
            let name = name.trim_start_matches("DW_LNAME_");
            let listed = NAMED_LANGUAGES.iter().find(|row| row.0 == name).map(|row| row.1.0);
            let found = listed.or_else(|| Language::NAMES.value_of(&format!("DW_LANG_{name}")));
            words[language] = Word(found.unwrap_or(Language::C99.0));
            self.note(Lowering::DebugForm, Feature::VersionedLanguage.description());
        }
        let older = OLDER_LANGUAGES.iter().find(|row| row.0.contains(&Language(words[language].0)));
        self.lower_value(Language::NAMES, &mut words[language], older.map_or(Language::C99, |row| row.1).0);
        self.lower_value(EmissionKind::NAMES, &mut words[emission_kind], EmissionKind::LINE_TABLES_ONLY.0);
        self.lower_value(NameTableKind::NAMES, &mut words[name_table_kind], NameTableKind::DEFAULT.0);
    }

    fn lower_subprogram(&mut self, words: &mut [Word]) {
        use at::Subprogram::{flags, retained_nodes, subprogram_flags, unit};
        self.lower_debug_flags(&mut words[flags]);
        let main = SubprogramFlags::MAIN_SUBPROGRAM.0;
        let (own, lost) = (self.module.int(words[subprogram_flags]) as u32, self.nodes.lost_flags[1]);
        if own & lost & main != 0 {
            words[flags] =
                self.module.int_word(self.module.int(words[flags]) | u64::from(DebugFlags::MAIN_SUBPROGRAM.0));
            words[subprogram_flags] = self.module.int_word((own & !main).into());
        }
        self.lower_bits(SubprogramFlags::NAMES, lost, &mut words[subprogram_flags]);

        let retained = self.operands_of(words[retained_nodes]).to_vec();
        if retained.iter().all(|&node| self.list_in_unit(node).is_none()) {
            return;
        }
        let mut kept = Vec::new();
        for node in retained {
            let Some(list) = self.list_in_unit(node) else {
                kept.push(node);
                continue;
            };
            self.note(Lowering::DebugForm, "an import, a type or a static variable that a subprogram retains");
            if self.kind_of(words[unit]) == Some(Kind::CompileUnit) {
                self.nodes.reach(node);
                self.nodes.listed.entry((words[unit], list)).or_default().push(node);
            }
        }
        words[retained_nodes] = self.tuple(&kept);
    }

    /// The list of a compile unit that holds a node, if the release's subprograms cannot.
    fn list_in_unit(&self, node: Word) -> Option<usize> {
        match self.kind_of(node)? {
            Kind::LocalVariable | Kind::Label => None,
            Kind::ImportedEntity => (!self.has(Rule::RetainedImports)).then_some(at::CompileUnit::imports),
            _ if !self.has(Rule::NoRetainedTypes) => None,
            Kind::GlobalVariableExpression => Some(at::CompileUnit::globals),
            Kind::CompositeType
                if self.module.record(node).word(at::CompositeType::tag) == Word(Tag::ENUMERATION_TYPE.0) =>
            {
                Some(at::CompileUnit::enums)
            }
            _ => Some(at::CompileUnit::retained_types),
        }
    }
}
