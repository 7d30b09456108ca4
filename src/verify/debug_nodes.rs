//! The rules of each kind of node, beyond what its fields may name.

use super::Verifier;
use super::debug_shapes::{MEMBER_DATA, TYPE};
use super::lookup::{Chain, is_constant};
use crate::ir::dwarf::{
    ChecksumKind, DebugFlags, Encoding, FixedPointKind, LATER_TAGS, MacroKind, SubprogramFlags, Tag,
};
use crate::ir::expression::{ExpressionFacts, read_expression};
use crate::ir::nodes::{self, Kind, at};
use crate::ir::release::Rule;
use crate::ir::typing::{Checked, require};
use crate::ir::word::Word;
use crate::ir::{Node, NodeId, NodeKind};

fn check_tag(tag: Tag, allowed: &[Tag]) -> Checked {
    require!(allowed.contains(&tag), "this kind of node cannot have the tag `{tag:?}`");
    Ok(())
}

pub(super) fn check_reference_flags(flags: DebugFlags) -> Checked {
    let pairs = [
        DebugFlags::LVALUE_REFERENCE | DebugFlags::RVALUE_REFERENCE,
        DebugFlags::TYPE_PASS_BY_VALUE | DebugFlags::TYPE_PASS_BY_REFERENCE,
    ];
    require!(!pairs.iter().any(|&pair| flags.contains(pair)), "the flags contradict each other");
    Ok(())
}

fn check_checksum(file: nodes::File<'_>) -> Checked {
    let Some(checksum) = file.checksum().filter(|_| file.checksum_kind().0 != 0) else { return Ok(()) };
    let digits = match file.checksum_kind() {
        ChecksumKind::MD5 => 32,
        ChecksumKind::SHA1 => 40,
        ChecksumKind::SHA256 => 64,
        other => return Err(format!("there is no kind of checksum {}", other.0)),
    };
    require!(
        checksum.len() == digits && checksum.iter().all(u8::is_ascii_hexdigit),
        "the checksum must be {digits} hexadecimal digits"
    );
    Ok(())
}

impl<'a> Verifier<'a> {
    pub(super) fn check_node(&self, node: Node<'a>) {
        if node.is_temporary() {
            self.check(Err("a temporary node was never replaced".into()));
        } else if node.code() != Kind::Tuple {
            self.check_debug(
                self.check_node_form(node).and_then(|()| self.check_fields(node)).and_then(|()| self.check_kind(node)),
            );
        }
    }

    /// The facts of a well-formed expression.
    pub(super) fn expression_facts(&self, word: Word) -> Option<ExpressionFacts> {
        let expression =
            (self.node_kind(word)? == Kind::Expression).then(|| nodes::Expression(self.module.record(word)))?;
        *self.expressions.borrow_mut().entry(word).or_insert_with(|| read_expression(expression).ok())
    }

    pub(super) fn is_definition(&self, word: Word) -> Option<bool> {
        let flags = self.field_of(word, Kind::Subprogram, at::Subprogram::subprogram_flags)?;
        Some(SubprogramFlags(self.module.int(flags) as u32).contains(SubprogramFlags::DEFINITION))
    }

    /// The subprogram that a local scope is, or is in.
    pub(super) fn subprogram_of(&self, scope: Word) -> Option<Word> {
        self.outermost_scope(scope).filter(|&scope| self.node_kind(scope) == Some(Kind::Subprogram))
    }

    /// The first scope that is not a lexical block, unless those form a cycle.
    fn outermost_scope(&self, scope: Word) -> Option<Word> {
        self.follow(Chain::Scopes, scope, |scope| {
            let outer = self.field_of(scope, Kind::LexicalBlock, at::LexicalBlock::scope);
            outer.or_else(|| self.field_of(scope, Kind::LexicalBlockFile, at::LexicalBlockFile::scope))
        })
    }

    /// The location that is not itself inlined, unless they form a cycle.
    pub(super) fn outermost_location(&self, location: Word) -> Option<Word> {
        let outer =
            |word| self.field_of(word, Kind::Location, at::Location::inlined_at).filter(|outer| !outer.is_null());
        self.follow(Chain::InlinedAt, location, outer)
    }

    pub(super) fn check_code_scope(&self, scope: Word) -> Checked {
        require!(
            self.is_definition(scope) != Some(false),
            "the scope of code cannot be the declaration of a subprogram"
        );
        Ok(())
    }

    fn check_kind(&self, node: Node<'a>) -> Checked {
        let word = |position: usize| node.record.word(position);
        let has_name = |name: Option<&[u8]>| name.is_some_and(|name| !name.is_empty());
        match node.kind() {
            NodeKind::Location(_) => {
                require!(
                    self.outermost_location(node.id().0).is_some(),
                    "locations are inlined at each other in a cycle"
                );
                self.check_code_scope(word(at::Location::scope))?;
            }
            NodeKind::LexicalBlock(_) | NodeKind::LexicalBlockFile(_) => {
                require!(
                    self.outermost_scope(node.id().0).is_some(),
                    "lexical blocks are within each other in a cycle"
                );
                self.check_code_scope(word(at::LexicalBlock::scope))?;
                let lacks_line =
                    matches!(node.kind(), NodeKind::LexicalBlock(it) if it.line() == 0 && it.column() != 0);
                require!(!lacks_line, "a lexical block cannot have a column without a line");
            }
            NodeKind::Expression(expression) => {
                self.require_in(read_expression(expression)?.releases, "this expression")?;
            }
            NodeKind::GlobalVariableExpression(_) => {
                self.check_fragment(
                    word(at::GlobalVariableExpression::variable),
                    word(at::GlobalVariableExpression::expression),
                )?;
            }
            NodeKind::Generic(generic) => require!(generic.tag() != Tag::NULL, "a generic node needs a tag"),
            NodeKind::Subrange(_) | NodeKind::GenericSubrange(_) => {
                let (count, upper) = (word(at::Subrange::count), word(at::Subrange::upper_bound));
                let may_be_open =
                    !self.has(Rule::BoundedSubranges) || node.code() == Kind::Subrange && self.is_fortran.get();
                require!(
                    may_be_open || !count.is_null() || !upper.is_null(),
                    "a subrange needs a count or an upper bound"
                );
                require!(count.is_null() || upper.is_null(), "a subrange cannot have both a count and an upper bound");
                require!(
                    self.integer(count).is_none_or(|count| count >= -1),
                    "the count of a subrange cannot be below -1"
                );
            }
            NodeKind::SubrangeType(_) if !self.has(Rule::MembersAsBounds) => {
                let bounds = [at::SubrangeType::lower_bound, at::SubrangeType::upper_bound];
                require!(
                    bounds.iter().all(|&bound| self.node_kind(word(bound)) != Some(Kind::DerivedType)),
                    "a bound cannot be a member"
                );
            }
            NodeKind::Enumerator(it) => {
                require!(self.integer_type(it.value().0).is_some(), "`value:` must be an integer")
            }
            NodeKind::BasicType(ty) => check_tag(ty.tag(), &[Tag::BASE_TYPE, Tag::UNSPECIFIED_TYPE, Tag::STRING_TYPE])?,
            NodeKind::StringType(ty) => check_tag(ty.tag(), &[Tag::STRING_TYPE])?,
            NodeKind::FixedPointType(ty) => self.check_fixed_point(ty)?,
            NodeKind::DerivedType(ty) => self.check_derived(ty).and_then(|()| self.check_tag_of_type(ty.tag()))?,
            NodeKind::CompositeType(ty) => self.check_composite(ty).and_then(|()| self.check_tag_of_type(ty.tag()))?,
            NodeKind::SubroutineType(ty) => check_reference_flags(ty.flags())?,
            NodeKind::File(file) => check_checksum(file)?,
            NodeKind::CompileUnit(unit) => self.check_unit(unit)?,
            NodeKind::Subprogram(subprogram) => self.check_subprogram(node, subprogram)?,
            NodeKind::SourceModule(module) => require!(has_name(module.name()), "a module needs a name"),
            NodeKind::TemplateValueParameter(parameter) => {
                check_tag(
                    parameter.tag(),
                    &[
                        Tag::TEMPLATE_VALUE_PARAMETER,
                        Tag::GNU_TEMPLATE_TEMPLATE_PARAM,
                        Tag::GNU_TEMPLATE_PARAMETER_PACK,
                    ],
                )?;
            }
            NodeKind::GlobalVariable(it) => {
                require!(it.ty().is_some() || !it.is_definition(), "the definition of a global variable needs a type")
            }
            NodeKind::ImportedEntity(entity) => {
                check_tag(entity.tag(), &[Tag::IMPORTED_MODULE, Tag::IMPORTED_DECLARATION])?
            }
            NodeKind::Macro(it) => {
                require!(
                    matches!(it.kind(), MacroKind::DEFINE | MacroKind::UNDEF),
                    "a macro must be defined or undefined"
                );
                require!(has_name(it.name()), "a macro needs a name");
            }
            NodeKind::MacroFile(file) => require!(
                file.kind() == MacroKind::START_FILE,
                "a macro file must have the type `DW_MACINFO_start_file`"
            ),
            NodeKind::AssignId(_) => require!(node.is_distinct(), "an assignment id must be distinct"),
            _ => {}
        }
        Ok(())
    }

    fn check_fixed_point(&self, ty: nodes::FixedPointType<'_>) -> Checked {
        check_tag(ty.tag(), &[Tag::BASE_TYPE])?;
        require!(
            matches!(ty.encoding(), Encoding::SIGNED_FIXED | Encoding::UNSIGNED_FIXED),
            "a fixed-point type needs a fixed-point encoding"
        );
        let has_ratio = [ty.numerator(), ty.denominator()].iter().flatten().any(|number| !self.is_null(number.0));
        let fits = if ty.kind() == FixedPointKind::RATIONAL { ty.factor() == 0 } else { !has_ratio };
        require!(
            fits && ty.kind().name().is_some(),
            "a fixed-point type has a ratio if it is rational, and otherwise a factor"
        );
        Ok(())
    }

    /// The view of a node that a word names.
    fn view(&self, word: Word) -> Option<NodeKind<'a>> {
        self.node_kind(word).map(|_| self.module.node(NodeId(word)).kind())
    }

    pub(super) fn is_enumeration(&self, word: Word) -> bool {
        matches!(self.view(word), Some(NodeKind::CompositeType(ty)) if ty.tag() == Tag::ENUMERATION_TYPE)
    }

    fn check_tag_of_type(&self, tag: Tag) -> Checked {
        let later = LATER_TAGS.iter().find(|row| row.0 == tag);
        later.map_or(Ok(()), |row| self.require_in(row.1, format_args!("a type with the tag `{tag:?}`")))
    }

    fn check_derived(&self, ty: nodes::DerivedType<'_>) -> Checked {
        const POINTERS: [Tag; 3] = [Tag::POINTER_TYPE, Tag::REFERENCE_TYPE, Tag::RVALUE_REFERENCE_TYPE];
        let (tag, extra, base) =
            (ty.tag(), ty.0.word(at::DerivedType::extra_data), ty.0.word(at::DerivedType::base_type));
        require!(
            ty.dwarf_address_space().is_none() || POINTERS.contains(&tag),
            "only a pointer or a reference can have an address space"
        );
        match tag {
            Tag::TYPEDEF | Tag::FRIEND | Tag::LLVM_PTRAUTH_TYPE => {}
            Tag::CONST_TYPE | Tag::IMMUTABLE_TYPE | Tag::VOLATILE_TYPE | Tag::RESTRICT_TYPE | Tag::ATOMIC_TYPE => {}
            Tag::PTR_TO_MEMBER_TYPE => self.check_class("extraData", extra, TYPE)?,
            Tag::TEMPLATE_ALIAS => require!(
                extra.is_null() || self.tuple(extra).is_some() || !self.has(Rule::ExtraDataByTag),
                "`extraData:` must be a tuple"
            ),
            Tag::MEMBER | Tag::INHERITANCE | Tag::VARIABLE => {
                require!(
                    tag != Tag::VARIABLE || ty.flags().contains(DebugFlags::STATIC_MEMBER),
                    "a derived type that is a variable must be a static member"
                );
                if self.has(Rule::ExtraDataByTag) {
                    self.check_class("extraData", extra, MEMBER_DATA)?;
                    require!(
                        self.tuple(extra).is_none_or(|it| matches!(it, &[only] if is_constant(only))),
                        "a tuple as `extraData:` must hold one constant"
                    );
                }
            }
            Tag::SET_TYPE => {
                use Encoding as E;
                let is_discrete = match self.view(base) {
                    Some(NodeKind::BasicType(it)) => {
                        [E::SIGNED, E::UNSIGNED, E::SIGNED_CHAR, E::UNSIGNED_CHAR, E::BOOLEAN].contains(&it.encoding())
                    }
                    None | Some(NodeKind::SubrangeType(_)) => true,
                    _ => self.is_enumeration(base),
                };
                require!(is_discrete, "the base of a set must be an enumeration, a subrange or an integer");
            }
            _ => check_tag(tag, &POINTERS)?,
        }
        Ok(())
    }

    fn check_composite(&self, ty: nodes::CompositeType<'_>) -> Checked {
        use Tag as T;
        let (tag, list) = (ty.tag(), ty.0.word(at::CompositeType::elements));
        check_tag(
            tag,
            &[
                T::ARRAY_TYPE,
                T::STRUCTURE_TYPE,
                T::UNION_TYPE,
                T::ENUMERATION_TYPE,
                T::CLASS_TYPE,
                T::VARIANT_PART,
                T::VARIANT,
                T::NAMELIST,
            ],
        )?;
        check_reference_flags(ty.flags())?;
        let is_reserved =
            DebugFlags::NAMES.releases_of(DebugFlags::RESERVED_BIT4.0.into()).is_some_and(|it| self.has(it));
        require!(
            !is_reserved || !ty.flags().contains(DebugFlags::RESERVED_BIT4),
            "a composite type cannot have `DIFlagReservedBit4`"
        );
        let elements = self.tuple(list).unwrap_or_default();
        if self.has(Rule::NoNullElements) && (elements.len() < 16 || self.is_new("elements", [list])) {
            require!(!elements.contains(&Word::NULL), "`elements:` cannot hold null");
        }
        if ty.flags().contains(DebugFlags::VECTOR) {
            let is_range = |only| matches!(self.node_kind(only), Some(Kind::Subrange | Kind::SubrangeType));
            require!(matches!(elements, &[only] if is_range(only)), "a vector must have one subrange");
        }
        require!(
            ty.discriminator().is_none() || tag == T::VARIANT_PART,
            "only a variant part can have a discriminator"
        );
        let is_dynamic = [ty.data_location(), ty.associated(), ty.allocated(), ty.rank()].iter().any(Option::is_some);
        require!(
            !is_dynamic || tag == T::ARRAY_TYPE,
            "only an array can have `dataLocation:`, `associated:`, `allocated:` or `rank:`"
        );
        require!(
            tag != T::ARRAY_TYPE || ty.base_type().is_some() || !self.has(Rule::ArrayHasBase),
            "an array needs a base type"
        );
        Ok(())
    }

    /// The size of a variable in bits, if its type tells.
    fn variable_bits(&self, variable: Word) -> Option<u64> {
        let size_of = |ty: Word| {
            let position = self.node_kind(ty)?.schema().fields.iter().position(|field| field.name == "size")?;
            self.unsigned(self.module.record(ty).word(position)).filter(|&bits| bits != 0)
        };
        let ty = self.field_of(variable, Kind::LocalVariable, at::LocalVariable::ty);
        let ty = ty.or_else(|| self.field_of(variable, Kind::GlobalVariable, at::GlobalVariable::ty))?;
        let base =
            |ty| self.field_of(ty, Kind::DerivedType, at::DerivedType::base_type).filter(|_| size_of(ty).is_none());
        size_of(self.follow(Chain::BaseTypes, ty, base)?)
    }

    pub(super) fn check_fragment(&self, variable: Word, expression: Word) -> Checked {
        let Some((offset, size)) = self.expression_facts(expression).and_then(|facts| facts.fragment) else {
            return Ok(());
        };
        let Some(bits) = self.variable_bits(variable) else { return Ok(()) };
        require!(offset.saturating_add(size) <= bits, "a fragment reaches past the {bits} bits of its variable");
        require!(size != bits, "a fragment cannot cover its whole variable");
        Ok(())
    }
}
