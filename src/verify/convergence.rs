//! Convergence control tokens.

use foldhash::{HashMap, HashSet};

use super::body::BodyVerifier;
use super::calls::Call;
use crate::analysis::cycles::Cycles;
use crate::analysis::node_of;
use crate::ir::release::Rule;
use crate::ir::typing::{Checked, require};
use crate::ir::{AttributeName, BlockId, InstId, Instruction};

pub(super) const BUNDLE: &[u8] = b"convergencectrl";
const PREFIX: &str = "experimental.convergence.";

/// The stacks of open regions, as a tree: a region's parent is the one that was on top when it began.
///
/// Each also points further up, by a skew-binary rule, so that any ancestor is a logarithmic number of steps away.
struct Regions {
    nodes: Vec<Region>,
    of_token: HashMap<InstId, usize>,
}

#[derive(Clone, Copy, Default)]
struct Region {
    depth: usize,
    parent: usize,
    jump: usize,
}

impl Regions {
    fn open(&mut self, parent: usize, token: InstId) -> usize {
        let above = self.nodes[parent];
        let far = self.nodes[above.jump];
        let jump = if above.depth - far.depth == far.depth - self.nodes[far.jump].depth { far.jump } else { parent };
        self.of_token.insert(token, self.nodes.len());
        self.nodes.push(Region { depth: above.depth + 1, parent, jump });
        self.nodes.len() - 1
    }

    /// The innermost region that is open in both stacks.
    fn common(&self, mut left: usize, mut right: usize) -> usize {
        while left != right {
            let (a, b) = (self.nodes[left], self.nodes[right]);
            if a.depth < b.depth {
                (left, right) = (right, left);
            } else if a.depth > b.depth {
                left = if self.nodes[a.jump].depth >= b.depth { a.jump } else { a.parent };
            } else {
                (left, right) = if a.jump == b.jump { (a.parent, b.parent) } else { (a.jump, b.jump) };
            }
        }
        left
    }
}

impl<'a> BodyVerifier<'_, 'a> {
    /// `entry`, `anchor` or `loop`, if the call makes a convergence token.
    pub(super) fn control_operation(&self, call: Call<'a>) -> Option<&'a str> {
        self.intrinsic(call.callee)?.strip_prefix(PREFIX).filter(|name| ["entry", "anchor", "loop"].contains(name))
    }

    /// The call that made the token in a call's bundle.
    fn controlling_token(&self, call: Call<'a>) -> Result<Option<Instruction<'a>>, String> {
        let Some(operands) = call.bundle(BUNDLE) else { return Ok(None) };
        let maker = <[_; 1]>::try_from(operands).ok().and_then(|[token]| self.placed(token));
        let maker = maker.filter(|&maker| Call::of(maker).is_some_and(|maker| self.control_operation(maker).is_some()));
        maker.map(Some).ok_or("a `convergencectrl` token must come from a convergence intrinsic".into())
    }

    pub(super) fn check_convergence(&self) {
        let mut is_sound = true;
        for block in self.body.blocks() {
            let mut follows_convergent = false;
            for call in block.instructions().filter_map(Call::of) {
                let is_convergent =
                    self.call_names(call).has(AttributeName::CONVERGENT) || self.control_operation(call).is_some();
                self.move_to(call.inst);
                is_sound &= self.check(self.check_control(call, is_convergent, follows_convergent));
                follows_convergent |= is_convergent;
            }
        }
        if is_sound {
            self.check_regions();
        }
    }

    fn check_control(&self, call: Call<'a>, is_convergent: bool, follows_convergent: bool) -> Checked {
        let has_token = self.controlling_token(call)?.is_some();
        let Some(name) = self.control_operation(call) else {
            require!(
                has_token || !is_convergent,
                "a convergent call needs a token in a function that uses convergence tokens"
            );
            require!(
                is_convergent || !has_token || !self.has(Rule::TokensOnlyIfConvergent),
                "only a convergent call can have a convergence token"
            );
            return Ok(());
        };
        require!(has_token || name != "loop", "`convergence.loop` needs a token");
        require!(!has_token || name == "loop", "`convergence.{name}` cannot take a token");
        require!(
            !follows_convergent || name == "anchor",
            "`convergence.{name}` must be the first convergent call of its block"
        );
        if name == "entry" {
            let is_convergent = self.function_names(self.function.attributes()).has(AttributeName::CONVERGENT);
            require!(is_convergent, "`convergence.entry` needs a convergent function");
            require!(self.block_of(call.inst) == self.entry, "`convergence.entry` must be in the entry block");
        }
        Ok(())
    }

    fn check_regions(&self) {
        let cycles = Cycles::new(&self.cfg, &self.dominators);
        let mut regions = Regions { nodes: vec![Region::default()], of_token: HashMap::default() };
        let (mut tops, mut hearts) = (vec![None; self.body.data.blocks.len()], HashSet::default());
        for block in self.cfg.reverse_post_order() {
            let mut top = tops[block.index()].unwrap_or(0);
            for call in self.body.block(block).instructions().filter_map(Call::of) {
                // A token that is not known by now does not dominate its use, which has been reported.
                if let Ok(Some(token)) = self.controlling_token(call)
                    && let Some(&region) = regions.of_token.get(&token.id())
                {
                    self.move_to(call.inst);
                    if regions.common(top, region) == region {
                        top = region;
                        self.check(self.check_use_in_cycle(call, token, &cycles, &mut hearts));
                    } else {
                        self.check(Err("convergence regions must nest, but this token's region has ended".into()));
                    }
                }
                if self.control_operation(call).is_some() {
                    top = regions.open(top, call.inst.id());
                }
            }
            for next in self.cfg.successors(block) {
                tops[next.index()] = Some(tops[next.index()].map_or(top, |other| regions.common(other, top)));
            }
        }
    }

    fn check_use_in_cycle(
        &self,
        call: Call<'a>,
        token: Instruction<'a>,
        cycles: &Cycles,
        hearts: &mut HashSet<u32>,
    ) -> Checked {
        let block = node_of(self.block_of(call.inst));
        // The token dominates its use, so it is in a cycle around the use unless the search met it before the header.
        let lacks_token = |&header: &u32| self.cfg.is_met_before(self.block_of(token), BlockId::at(header as usize));
        let Some(header) = cycles.innermost(block).filter(lacks_token) else { return Ok(()) };
        let is_loop = self.control_operation(call) == Some("loop");
        require!(is_loop, "within a cycle, only `convergence.loop` can use a token from outside it");
        let is_at_head =
            header == block && cycles.is_reducible(header) && cycles.around(header).filter(lacks_token).is_none();
        require!(is_at_head, "`convergence.loop` must dominate each cycle that its token comes from outside of");
        require!(hearts.insert(header), "a cycle can have only one use of a token from outside it");
        Ok(())
    }
}
