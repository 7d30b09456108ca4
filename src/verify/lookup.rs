//! Small questions about constants, globals and nodes that many rules ask.

use super::Verifier;
use super::definitions::Definition;
use crate::ir::intrinsics::{Intrinsic, PREFIX};
use crate::ir::word::{Tag, Word};
use crate::ir::{CastOp, ConstId, ConstantKind, Global, GlobalId, GlobalKind, Linkage, Module, NodeId, TypeId, nodes};

/// The variables whose content LLVM itself reads.
pub(super) const CONSTRUCTOR_LISTS: [&[u8]; 2] = [b"llvm.global_ctors", b"llvm.global_dtors"];
pub(super) const USED_LISTS: [&[u8]; 2] = [b"llvm.used", b"llvm.compiler.used"];

/// What is asked about a global at each of its uses.
#[derive(Clone, Default)]
pub(super) struct GlobalFacts<'a> {
    /// For a function named `llvm.*`: the rest of the name, without the types that it is overloaded on. It is empty
    /// if neither the release nor an earlier one has such an intrinsic.
    pub(super) intrinsic: Option<&'a str>,
    pub(super) definition: Option<Box<Definition<'a>>>,
    /// A function's first `!dbg` attachment.
    pub(super) subprogram: Option<NodeId>,
}

pub(super) fn facts_of_all(module: &Module) -> Vec<GlobalFacts<'_>> {
    let mut facts = vec![GlobalFacts::default(); module.table(Tag::Global).len()];
    for function in module.functions() {
        let definition = Definition::of(module, function);
        let earlier = || Intrinsic::before(module.release, function.name()).next().map_or("", |it| it.short_name());
        let intrinsic = function
            .name()
            .starts_with(PREFIX.as_bytes())
            .then(|| definition.as_ref().map_or_else(earlier, |it| it.short_name()));
        let subprogram = function.attachment("dbg").filter(|&node| module.node(node).code() == nodes::Kind::Subprogram);
        facts[function.id().index()] = GlobalFacts { intrinsic, definition, subprogram };
    }
    facts
}

/// The ways in which one record leads to the next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Chain {
    Casts,
    CastsAndAliases,
    Scopes,
    InlinedAt,
    BaseTypes,
}

impl<'a> Verifier<'a> {
    /// The last word that `step` leads to from `start`, or `None` if it goes round in a cycle.
    pub(super) fn follow(&self, chain: Chain, start: Word, step: impl Fn(Word) -> Option<Word>) -> Option<Word> {
        let (mut ends, mut path, mut word) = (self.chain_ends.borrow_mut(), Vec::new(), start);
        let end = loop {
            let Some(next) = step(word) else { break Some(word) };
            if let Some(&end) = ends.get(&(chain, word)) {
                break end;
            }
            // Until the end is found this entry says "a cycle", which is right if the walk comes back to it.
            ends.insert((chain, word), None);
            path.push(word);
            word = next;
        };
        ends.extend(path.into_iter().map(|word| ((chain, word), end)));
        end
    }

    /// What a word names, if it is a constant or a global.
    #[inline]
    pub(super) fn constant_kind(&self, word: Word) -> Option<ConstantKind<'a>> {
        is_constant(word).then(|| self.module.constant(ConstId(word)).kind())
    }

    #[inline]
    pub(super) fn as_global(&self, word: Word) -> Option<Global<'a>> {
        word.is(Tag::Global).then(|| self.module.global(GlobalId(word)))
    }

    /// The type, if this is a plain integer constant and not a vector of them.
    pub(super) fn integer_type(&self, word: Word) -> Option<TypeId> {
        let ty = match self.constant_kind(word)? {
            ConstantKind::Integer(integer) => integer.ty(),
            ConstantKind::WideInteger(wide) => wide.ty(),
            _ => return None,
        };
        self.module.ty(ty).integer_bits().map(|_| ty)
    }

    /// The signed value of a plain integer constant, if it fits.
    pub(super) fn integer(&self, word: Word) -> Option<i64> {
        self.integer_type(word).and_then(|_| self.module.constant(ConstId(word)).as_i64())
    }

    /// The unsigned value of a plain integer constant of up to 64 bits.
    pub(super) fn unsigned(&self, word: Word) -> Option<u64> {
        let bits = self.module.ty(self.integer_type(word)?).integer_bits()?;
        Some(self.integer(word)? as u64 & u64::MAX.checked_shr(64u32.checked_sub(bits)?)?)
    }

    pub(super) fn is_undefined(&self, word: Word) -> bool {
        matches!(self.constant_kind(word), Some(ConstantKind::Undef(_) | ConstantKind::Poison(_)))
    }

    /// Whether this is `null`, `none`, `zeroinitializer` or a zero number.
    pub(super) fn is_null(&self, word: Word) -> bool {
        match self.constant_kind(word) {
            Some(ConstantKind::Null(_)) => true,
            Some(ConstantKind::Integer(_) | ConstantKind::WideInteger(_) | ConstantKind::Float(_)) => {
                self.module.record(word).words.len() == 1
            }
            _ => false,
        }
    }

    fn under_cast(&self, word: Word) -> Option<Word> {
        match self.constant_kind(word)? {
            ConstantKind::Cast(cast) if matches!(cast.op(), CastOp::BITCAST | CastOp::ADDRSPACECAST) => {
                Some(cast.operand().0)
            }
            ConstantKind::GetElementPtr(gep) if gep.indices().all(|index| self.is_null(index.0)) => {
                Some(gep.pointer().0)
            }
            _ => None,
        }
    }

    /// The constant under any casts and offsets of zero.
    #[inline]
    pub(super) fn strip_casts(&self, word: Word) -> Word {
        if !word.is(Tag::Constant) {
            return word;
        }
        self.follow(Chain::Casts, word, |word| self.under_cast(word)).unwrap_or(word)
    }

    pub(super) fn strip_casts_and_aliases(&self, word: Word) -> Option<Global<'a>> {
        let step = |word: Word| match self.as_global(word).map(|global| global.kind()) {
            Some(GlobalKind::Alias(alias)) => Some(alias.aliasee().0),
            _ => self.under_cast(word),
        };
        self.as_global(self.follow(Chain::CastsAndAliases, word, step)?)
    }

    /// The base name, if this is the address of an intrinsic.
    #[inline]
    pub(super) fn intrinsic(&self, word: Word) -> Option<&'a str> {
        if word.is(Tag::Global) { self.globals[word.index()].intrinsic } else { None }
    }

    /// Whether the target is of one of these architectures.
    pub(super) fn is_for(&self, architectures: &[&str]) -> bool {
        let architecture = self.module.target_triple().split(|&byte| byte == b'-').next();
        architectures.iter().any(|name| Some(name.as_bytes()) == architecture)
    }

    pub(super) fn is_declaration(&self, global: Global<'_>) -> bool {
        self.module.is_declaration(global.id())
    }

    /// Whether the module gives the linker no definition of a global.
    pub(super) fn is_defined_elsewhere(&self, global: Global<'_>) -> bool {
        self.is_declaration(global) || global.linkage() == Linkage::AVAILABLE_EXTERNALLY
    }

    /// Whether the linker may put another definition in a global's place.
    pub(super) fn is_interposable(&self, global: Global<'_>) -> bool {
        global.is_interposable(self.has_semantic_interposition)
    }

    #[inline]
    pub(super) fn node_kind(&self, word: Word) -> Option<nodes::Kind> {
        word.is(Tag::Node).then(|| nodes::Kind::of(self.module.record(word).kind))
    }

    /// The operands, if this is a tuple.
    #[inline]
    pub(super) fn tuple(&self, word: Word) -> Option<&'a [Word]> {
        (self.node_kind(word)? == nodes::Kind::Tuple).then(|| self.module.record(word).words)
    }

    /// A field of a node, if the node is of that kind.
    #[inline]
    pub(super) fn field_of(&self, word: Word, kind: nodes::Kind, position: usize) -> Option<Word> {
        (self.node_kind(word)? == kind).then(|| self.module.record(word).word(position))
    }

    /// The bytes, if this is a metadata string.
    #[inline]
    pub(super) fn text(&self, word: Word) -> Option<&'a [u8]> {
        word.is(Tag::String).then(|| self.module.bytes(word))
    }
}

#[inline]
pub(super) fn is_constant(word: Word) -> bool {
    word.is(Tag::Constant) || word.is(Tag::Global)
}
