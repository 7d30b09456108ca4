//! The rules of each kind of node, beyond what its fields may name.

use super::Verifier;
use super::debug_shapes::{MEMBER_DATA, TYPE};
use super::lookup::{Chain, is_constant};
use crate::ir::dwarf::{ChecksumKind, DebugFlags, Encoding, FixedPointKind, MacroKind, SubprogramFlags, Tag};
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

fn check_reference_flags(flags: DebugFlags) -> Checked {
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
            self.check_debug(self.check_fields(node).and_then(|()| self.check_kind(node)));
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
            NodeKind::Expression(expression) => _ = read_expression(expression)?,
            NodeKind::GlobalVariableExpression(_) => {
                self.check_fragment(
                    word(at::GlobalVariableExpression::variable),
                    word(at::GlobalVariableExpression::expression),
                )?;
            }
            NodeKind::Generic(generic) => require!(generic.tag() != Tag::NULL, "a generic node needs a tag"),
            NodeKind::Subrange(_) | NodeKind::GenericSubrange(_) => {
                let (count, upper) = (word(at::Subrange::count), word(at::Subrange::upper_bound));
                require!(count.is_null() || upper.is_null(), "a subrange cannot have both a count and an upper bound");
                require!(
                    self.integer(count).is_none_or(|count| count >= -1),
                    "the count of a subrange cannot be below -1"
                );
            }
            NodeKind::Enumerator(it) => {
                require!(self.integer_type(it.value().0).is_some(), "`value:` must be an integer")
            }
            NodeKind::BasicType(ty) => check_tag(ty.tag(), &[Tag::BASE_TYPE, Tag::UNSPECIFIED_TYPE, Tag::STRING_TYPE])?,
            NodeKind::StringType(ty) => check_tag(ty.tag(), &[Tag::STRING_TYPE])?,
            NodeKind::FixedPointType(ty) => self.check_fixed_point(ty)?,
            NodeKind::DerivedType(ty) => self.check_derived(ty)?,
            NodeKind::CompositeType(ty) => self.check_composite(ty)?,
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

    fn is_enumeration(&self, word: Word) -> bool {
        matches!(self.view(word), Some(NodeKind::CompositeType(ty)) if ty.tag() == Tag::ENUMERATION_TYPE)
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
        require!(!ty.flags().contains(DebugFlags::RESERVED_BIT4), "a composite type cannot have `DIFlagReservedBit4`");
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

    /// The elements of a list that a rule has not yet been applied to.
    fn new_elements(&self, rule: &'static str, list: Word) -> &'a [Word] {
        self.tuple(list).filter(|elements| !elements.is_empty() && self.is_new(rule, [list])).unwrap_or_default()
    }

    fn check_unit(&self, unit: nodes::CompileUnit<'_>) -> Checked {
        let filename = self.field_of(unit.0.word(at::CompileUnit::file), Kind::File, at::File::filename);
        require!(unit.0.storage == crate::ir::table::Storage::Distinct, "a compile unit must be distinct");
        require!(
            filename.is_some_and(|name| !self.module.bytes(name).is_empty()),
            "the file of a compile unit needs a name"
        );
        require!(unit.emission_kind().name().is_some(), "there is no kind of emission {}", unit.emission_kind().0);
        let enums = self.new_elements("enumerations", unit.0.word(at::CompileUnit::enums));
        require!(enums.iter().all(|&ty| self.is_enumeration(ty)), "`enums:` can hold only enumerations");
        let retained = self.new_elements("retained declarations", unit.0.word(at::CompileUnit::retained_types));
        require!(
            retained.iter().all(|&it| self.is_definition(it) != Some(true)),
            "`retainedTypes:` cannot hold the definition of a subprogram"
        );
        Ok(())
    }

    fn check_subprogram(&self, node: Node<'a>, subprogram: nodes::Subprogram<'a>) -> Checked {
        require!(
            subprogram.file().is_some() || subprogram.line() == 0,
            "a subprogram cannot have a line without a file"
        );
        check_reference_flags(subprogram.flags())?;
        let declaration = node.record.word(at::Subprogram::declaration);
        require!(self.is_definition(declaration) != Some(true), "`declaration:` cannot be a definition");
        if subprogram.subprogram_flags().contains(SubprogramFlags::DEFINITION) {
            require!(node.is_distinct(), "the definition of a subprogram must be distinct");
            require!(subprogram.unit().is_some(), "the definition of a subprogram needs a unit");
        } else {
            require!(subprogram.unit().is_none(), "the declaration of a subprogram cannot have a unit");
            require!(
                declaration.is_null() || !self.has(Rule::DeclarationHasNoDeclaration),
                "the declaration of a subprogram cannot have `declaration:`"
            );
            require!(
                !subprogram.flags().contains(DebugFlags::ALL_CALLS_DESCRIBED),
                "only a definition can have `DIFlagAllCallsDescribed`"
            );
        }
        self.check_retained(node.id(), node.record.word(at::Subprogram::retained_nodes))
    }

    fn check_retained(&self, subprogram: NodeId, list: Word) -> Checked {
        // From LLVM 23 on, local types and static variables are retained too.
        let is_classic = |&word: &Word| {
            matches!(self.node_kind(word), Some(Kind::LocalVariable | Kind::Label | Kind::ImportedEntity))
        };
        let is_own = |&word: &Word| {
            self.module.node(NodeId(word)).scope().and_then(|scope| self.subprogram_of(scope.0)) == Some(subprogram.0)
        };
        let unchecked = self.new_elements("retained nodes", list);
        require!(
            !self.has(Rule::NoRetainedTypes) || unchecked.iter().all(is_classic),
            "`retainedNodes:` can hold only variables, labels and imports"
        );
        // A list that another subprogram has retained is that one's, as its first node shows.
        let sample = if unchecked.is_empty() {
            self.tuple(list).and_then(|all| all.get(..1)).unwrap_or_default()
        } else {
            unchecked
        };
        require!(
            !self.has(Rule::RetainedInOwnScope) || sample.iter().filter(|word| is_classic(word)).all(is_own),
            "`retainedNodes:` holds a node of another scope"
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
