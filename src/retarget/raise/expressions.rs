//! Computing with instructions what a newer release has no constant expression for. Their names are LLVM's.

use foldhash::{HashMap, HashSet};

use super::Step;
use super::code::{Site, for_each_picked};
use crate::error::{Result, bail};
use crate::ir::constants::removed_expression;
use crate::ir::instructions::{Kind, at};
use crate::ir::release::{Feature, Releases, until};
use crate::ir::word::{Tag, Word};
use crate::ir::{BlockId, ConstId, ConstantKind, DataLayout, GlobalId, InstId, Module, TypeId, groups};
use crate::retarget::report::Log;
use crate::retarget::rules::Lowering;

/// The releases in which a constant address may step over a scalable type.
const SCALABLE_ADDRESSES: Releases = until(18);

/// Each constant that is or holds a removed expression, with the name of that and the releases that have it.
type Removed = HashMap<Word, (&'static str, Releases)>;

pub(super) fn raise(module: &mut Module, step: Step, log: &mut Log) -> Result<()> {
    let removed = find_removed(module);
    if removed.is_empty() {
        return Ok(());
    }
    refuse_outside_code(module, &removed)?;
    let mut expander = Expander { removed: &removed, step, log, edges: Vec::new(), edge_blocks: HashMap::default() };
    for_each_picked(
        module,
        |_, inst| {
            let mut is_picked = false;
            inst.body.data.for_each_leaf(inst.record().words, &mut |word| is_picked |= removed.contains_key(&word));
            is_picked.then_some(())
        },
        |site, ()| expander.expand_operands(site),
    )?;
    expander.split_edges(module);
    Ok(())
}

fn find_removed(module: &Module) -> Removed {
    let layout = DataLayout::with_first_fault(module).0;
    let own = |word: Word| match module.constant(ConstId(word)).kind() {
        ConstantKind::GetElementPtr(gep) => {
            (layout.of_type(module, gep.source_type()).is_ok_and(|it| it.is_scalable()))
                .then_some(("getelementptr", SCALABLE_ADDRESSES))
        }
        kind => removed_expression(kind),
    };
    let found = module.live(Tag::Constant).filter_map(|word| Some((word, own(word).filter(|it| !module.has(it.1))?)));
    let mut removed: Removed = found.collect();
    let mut users: HashMap<Word, Vec<Word>> = HashMap::default();
    for user in module.live(Tag::Constant).filter(|_| !removed.is_empty()) {
        let operands = module.record(user).words.iter().filter(|word| word.is(Tag::Constant));
        operands.for_each(|&operand| users.entry(operand).or_default().push(user));
    }
    let mut pending: Vec<Word> = removed.keys().copied().collect();
    pending.sort_unstable();
    while let Some(word) = pending.pop() {
        for user in users.remove(&word).unwrap_or_default() {
            let cause = removed[&word];
            removed.entry(user).or_insert_with(|| {
                pending.push(user);
                cause
            });
        }
    }
    removed
}

fn refuse_outside_code(module: &Module, removed: &Removed) -> Result<()> {
    let cause_in = |owner: Word| module.record(owner).words.iter().find_map(|word| removed.get(word));
    let in_globals = module.live(Tag::Global).filter_map(|it| Some((module.at(GlobalId(it)), cause_in(it)?)));
    let in_nodes = module.live(Tag::Node).filter_map(cause_in).take(1).map(|cause| ("metadata".into(), cause));
    let values = module.annotation_maps().flat_map(|map| map.iter()).filter_map(|(_, value)| removed.get(&value.0));
    let places = in_globals.chain(in_nodes).chain(values.take(1).map(|cause| ("an annotation".into(), cause)));
    let lines: Vec<String> = places.map(|(place, &cause)| lack(&place, cause)).collect();
    if !lines.is_empty() {
        bail!(Unexportable, "cannot raise the module to {}:\n  {}", module.release, lines.join("\n  "));
    }
    Ok(())
}

fn lack(place: &str, (name, releases): (&str, Releases)) -> String {
    format!(
        "{place}: the constant expression `{name}` exists only up to {}, and no instruction can stand here",
        releases.last
    )
}

/// An edge of a function, from one block to another.
type Edge = (GlobalId, BlockId, BlockId);

struct Expander<'a> {
    removed: &'a Removed,
    step: Step,
    log: &'a mut Log,
    /// The edges that get a block, in which the values of phis are computed.
    edges: Vec<Edge>,
    edge_blocks: HashMap<Edge, BlockId>,
}

/// Where instructions go: into a block, before an instruction or last.
#[derive(Clone, Copy)]
struct Place {
    function: GlobalId,
    block: BlockId,
    before: Option<InstId>,
}

impl Expander<'_> {
    fn expand_operands(&mut self, site: &mut Site<'_>) -> Result<()> {
        let (kind, mut words, block) = (site.kind(), site.words(), site.block());
        if kind == Kind::Phi {
            self.expand_incoming(site, &mut words[at::Phi::incoming..])?;
            site.set_words(&words);
            return Ok(());
        }
        let body = site.module.body_mut(site.function);
        // Debug records belong to the instruction after them.
        let earlier = std::iter::successors(Some(site.id), |&inst| body.previous_inst(block, inst)).skip(1);
        let has_records = self.step.from.has(Feature::DebugRecords) && !kind.is_debug_record();
        let records = earlier.take_while(|inst| has_records && body.insts[inst.index()].kind.is_debug_record());
        let place = Place { function: site.function, block, before: records.last().or(Some(site.id)) };
        let first: &[usize] = match kind {
            Kind::Store => &[at::Store::pointer],
            Kind::Select => &[at::Select::if_true, at::Select::if_false],
            _ if kind.is_call() => &[at::Call::bundles],
            _ => &[],
        };
        for position in first.iter().copied().chain(0..words.len()) {
            let can_be_computed = kind.schema().sort_at(position).is_some_and(|it| it.allows(site.id.0));
            if let Some(&cause) = self.removed.get(&words[position]).filter(|_| !can_be_computed) {
                bail!(Unexportable, "{}", lack(&site.module.at(site.function), cause));
            }
            words[position] = self.expand_word(site.module, place, words[position], kind.is_debug_record())?;
        }
        site.set_words(&words);
        Ok(())
    }

    /// Nothing is computed for the sake of metadata: it loses its value.
    fn expand_word(&mut self, module: &mut Module, place: Place, word: Word, is_metadata: bool) -> Result<Word> {
        if word.is(Tag::Group) {
            let (kind, old) = module.body_mut(place.function).group(word);
            let (old, is_metadata) = (old.to_vec(), matches!(kind, groups::Kind::Value | groups::Kind::ArgList));
            let new = old.iter().map(|&word| self.expand_word(module, place, word, is_metadata));
            let new = new.collect::<Result<Vec<Word>>>()?;
            return Ok(if new == old { word } else { module.body_mut(place.function).push_group(kind, &new) });
        }
        match self.removed.get(&word) {
            None => Ok(word),
            Some(_) if is_metadata => {
                self.log.count(Lowering::VariableLocation, "a value that is a removed constant expression", 1);
                Ok(module.const_undef(module.constant(ConstId(word)).ty())?.0)
            }
            Some(_) => self.compute(module, place, word),
        }
    }

    fn expand_incoming(&mut self, site: &mut Site<'_>, incoming: &mut [Word]) -> Result<()> {
        let (function, to) = (site.function, site.block());
        let mut computed: HashMap<(Word, Word), Word> = HashMap::default();
        for pair in incoming.chunks_exact_mut(2).filter(|pair| self.removed.contains_key(&pair[0])) {
            let (key, edge) = ((pair[0], pair[1]), (function, BlockId(pair[1]), to));
            let block = *self.edge_blocks.entry(edge).or_insert_with(|| {
                self.edges.push(edge);
                let name = site.module.claim_local_name(function, b"phi.constexpr");
                let body = site.module.body_mut(function);
                let block = body.add_block(name);
                body.place_block(block, Some(to));
                block
            });
            pair[0] = match computed.get(&key) {
                Some(&value) => value,
                None => self.compute(site.module, Place { function, block, before: None }, key.0)?,
            };
            computed.insert(key, pair[0]);
        }
        Ok(())
    }

    fn split_edges(&self, module: &mut Module) {
        let (mut sources, mut targets) = (HashSet::default(), HashSet::default());
        for edge @ &(function, from, to) in &self.edges {
            let body = module.body_mut(function);
            let branch = body.push_inst(Kind::Branch, TypeId::VOID, &[to.0]);
            body.place_inst(branch, self.edge_blocks[edge], None);
            if let Some(end) = body.last_inst(from).filter(|_| sources.insert((function, from))) {
                let between = |word: Word| self.edge_blocks.get(&(function, from, BlockId(word))).map(|it| it.0);
                module.change_inst(function, end, &|_, word| between(word).unwrap_or(word));
            }
            if targets.insert((function, to)) {
                self.redirect_phis(module, function, to);
            }
        }
    }

    /// An edge that was there several times now leaves its new block only once.
    fn redirect_phis(&self, module: &mut Module, function: GlobalId, to: BlockId) {
        let body = module.body_mut(function);
        let phis: Vec<InstId> = body.inst_order(to).filter(|inst| body.insts[inst.index()].kind == Kind::Phi).collect();
        for id in phis {
            let mut site = Site { module, function, id };
            let (mut words, mut seen) = (site.words(), HashSet::default());
            for pair in words.split_off(at::Phi::incoming).chunks_exact(2) {
                match self.edge_blocks.get(&(function, BlockId(pair[1]), to)) {
                    Some(block) => words.extend(seen.insert(block).then_some([pair[0], block.0]).into_iter().flatten()),
                    None => words.extend(pair),
                }
            }
            site.set_words(&words);
        }
    }

    /// Adds the instructions for a constant, each operand's before its own.
    fn compute(&mut self, module: &mut Module, place: Place, root: Word) -> Result<Word> {
        self.log.count(Lowering::Constant, "a constant expression that became instructions", 1);
        let mut values: HashMap<Word, Word> = HashMap::default();
        let mut pending: Vec<(Word, bool)> = vec![(root, false)];
        while let Some((word, has_operands)) = pending.pop() {
            if has_operands {
                let value = emit(module, place, ConstId(word), &|operand| *values.get(&operand).unwrap_or(&operand))?;
                values.insert(word, value);
            } else if !values.contains_key(&word) {
                let operands = module.record(word).words.iter().rev().filter(|it| self.removed.contains_key(it));
                pending.extend([(word, true)].into_iter().chain(operands.map(|&operand| (operand, false))));
            }
        }
        Ok(values[&root])
    }
}

fn emit(module: &mut Module, place: Place, constant: ConstId, value: &dyn Fn(Word) -> Word) -> Result<Word> {
    use crate::ir::constants::at::{GetElementPtr as Address, ShuffleVector};
    let view = module.constant(constant);
    // But for the type that leads it, an expression has the fields of its instruction.
    let (ty, mut words) = (view.ty(), view.record.words[1..].iter().map(|&word| value(word)).collect::<Vec<Word>>());
    let kind = match view.kind() {
        ConstantKind::Binary(_) => Kind::Binary,
        ConstantKind::Unary(_) => Kind::Unary,
        ConstantKind::Cast(_) => Kind::Cast,
        ConstantKind::Select(_) => Kind::Select,
        ConstantKind::Compare(_) => Kind::Compare,
        ConstantKind::ExtractElement(_) => Kind::ExtractElement,
        ConstantKind::InsertElement(_) => Kind::InsertElement,
        ConstantKind::ShuffleVector(_) if words[ShuffleVector::mask - 1].is(Tag::Constant) => Kind::ShuffleVector,
        ConstantKind::GetElementPtr(_) => {
            words.drain(Address::in_range_start - 1..Address::pointer - 1);
            Kind::GetElementPtr
        }
        ConstantKind::Aggregate(_) => return assemble(module, place, ty, &words),
        _ => bail!(
            Unexportable,
            "{}: a constant needs an expression that {} lacks",
            module.at(place.function),
            module.release
        ),
    };
    Ok(add(module, place, (kind, ty), &words, "constexpr"))
}

fn assemble(module: &mut Module, place: Place, ty: TypeId, elements: &[Word]) -> Result<Word> {
    let mut whole = module.const_poison(ty)?.0;
    for (index, &element) in (0u32..).zip(elements) {
        let (kind, index) = match module.vector_shape(ty) {
            Some(_) => (Kind::InsertElement, module.const_i32(index as i32).0),
            None => (Kind::InsertValue, module.int_word(index.into())),
        };
        whole = add(module, place, (kind, ty), &[whole, element, index], "constexpr.ins");
    }
    Ok(whole)
}

fn add(module: &mut Module, place: Place, (kind, ty): (Kind, TypeId), words: &[Word], name: &str) -> Word {
    let name = module.claim_local_name(place.function, name.as_bytes());
    let body = module.body_mut(place.function);
    let inst = body.push_inst(kind, ty, words);
    body.rewrite_inst(inst, words, &[], name);
    body.place_inst(inst, place.block, place.before);
    inst.0
}
