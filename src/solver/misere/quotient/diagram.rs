//! The values of all sums of some generators, infinitely many, as a finite decision diagram.
//!
//! # Terms
//!
//! - Generators are numbered from 1, and a move in one leaves a sum of earlier ones.
//! - A *node* of level k is a function from the sums of generators 1 to k to values. At level 0 it
//!   is just a value. At level k it is a sequence of nodes of level k - 1: one for no copy of
//!   generator k, one for a single copy, and so on. The sequence ends in a cycle. Equal functions
//!   are the same node.
//! - The *root* gives each sum its misère value. To *shift* a node by a game G is to make the
//!   function that gives X the node's value at X + G. The shifts of the root are the elements of
//!   the quotient, since two sums shift it alike just when no third sum tells them apart.
//! - If the options of a game G have known nodes, then the node of G is their *mex*: at each X, the
//!   least value that neither an option's node has at X, nor the mex itself at an option of X.
//! - Two nodes *clash* if they have the same value at some sum. A *reason* for a node is a set of
//!   nodes that has it as its mex. Any larger set has the same mex unless a member clashes with it.
//!   This is Plambeck and Siegel's mex interpolation, and it settles nearly every mex at once.
//!
//! Nothing is guessed: each term of a sequence follows from the one before, so the first repeat
//! proves the cycle. In an infinite quotient some sequence never repeats.
//!
//! # Example
//!
//! Write L for lost and W for won. The root of level 0 is W, as the empty sum is a misère win. Let
//! generator 1 be a Nim pile of 1. Each copy can only be removed, so the root of level 1 is the
//! cycle a = (W, L), and its shift is b = (L, W). Let generator 2 be a pile of 2, whose options are
//! piles of 0 and 1. One copy has the mex of a and b, which is c = (W). Two copies have the mex of c
//! alone, which is b, and three have c again. So the root of level 2 is a and then the cycle (c, b).
//! It has six shifts: the quotient has order 6.
//!
//! The tests compare it with a plain search over sums.

use smallvec::SmallVec;

use super::effort::{Effort, Unfinished};
use super::level::{DiagramLevel, DiagramNode, GeneratorSum, NodeList, TermLink, UNKNOWN};
use crate::solver::bits;

/// The work recurses once for each level, so this bounds the stack.
const MAX_LEVELS: usize = 1000;

type MexTerms = SmallVec<[DiagramNode; 16]>;

/// Buffers for one level's mex. Only one is under way at each level.
#[derive(Default)]
struct MexBuffers {
    /// The options, as the level above hands them over.
    options: Vec<DiagramNode>,
    present: Vec<u64>,
    clashing: Vec<u64>,
    /// The options with as many copies of the generator added as the current term has.
    shifted: Vec<DiagramNode>,
    /// For each node of the level below, an option that supplies it to the current term.
    supplier: Vec<DiagramNode>,
    /// Which options the reason has so far.
    needed: Vec<bool>,
}

impl MexBuffers {
    fn clear(&mut self, nodes: usize) {
        self.options.clear();
        self.present.clear();
        self.present.resize(nodes.div_ceil(64), 0);
    }

    #[inline]
    fn offer(&mut self, node: DiagramNode) -> bool {
        let new = !bits::has(&self.present, node.into());
        if new {
            bits::insert(&mut self.present, node.into());
            self.options.push(node);
        }
        new
    }
}

pub struct Diagram {
    levels: Vec<DiagramLevel>,
    roots: Vec<DiagramNode>,
    scratch: Vec<MexBuffers>,
    /// Changes since the memory was last added up.
    uncounted: usize,
}

impl Diagram {
    /// Values of `cap` and more are not told apart, so a cap of 1 gives outcomes.
    pub fn new(cap: u8) -> Self {
        let levels = vec![DiagramLevel::of_values(cap.into())];
        Self { levels, roots: vec![1], scratch: vec![MexBuffers::default()], uncounted: 0 }
    }

    /// The number of the highest level.
    pub fn top(&self) -> usize {
        self.levels.len() - 1
    }

    pub fn root(&self) -> DiagramNode {
        self.roots[self.top()]
    }

    pub fn memory(&self) -> u64 {
        self.levels.iter().map(|level| level.memory() as u64).sum()
    }

    /// The value of a node of the top level at the empty sum.
    pub fn value(&self, node: DiagramNode) -> u8 {
        self.levels.iter().rev().fold(node, |node, level| level.links[usize::from(node)].first)
            as u8
    }

    /// The level whose generator has just these options.
    pub fn level_with(&self, options: &[GeneratorSum]) -> Option<usize> {
        self.levels.iter().position(|level| level.options == options)
    }

    pub fn truncate(&mut self, top: usize) {
        self.levels.truncate(top + 1);
        self.roots.truncate(top + 1);
        self.scratch.truncate(top + 1);
    }

    /// Adds a generator that has at least one option.
    pub fn push(
        &mut self,
        options: Vec<GeneratorSum>,
        effort: &mut Effort,
    ) -> Result<(), Unfinished> {
        self.push_if(options, |_| true, effort).map(drop)
    }

    /// Adds a generator unless `accept`, which sees the new root's terms as they come, refuses.
    /// Gives the reason for each term after the first: nodes of the former top level.
    pub fn push_if(
        &mut self,
        options: Vec<GeneratorSum>,
        mut accept: impl FnMut(&[DiagramNode]) -> bool,
        effort: &mut Effort,
    ) -> Result<Option<Vec<Vec<DiagramNode>>>, Unfinished> {
        let (below, root) = (self.top(), self.root());
        if below == MAX_LEVELS {
            return Err(Unfinished::TooLarge);
        }
        self.levels.push(DiagramLevel::new(options, below + 1));
        self.scratch.push(MexBuffers::default());
        let (mut terms, mut reasons) = (MexTerms::from_slice(&[root]), Vec::new());
        let mut find_root = || loop {
            let moved = self.moved(below + 1, terms[terms.len() - 1], effort)?;
            self.start_options(below, moved);
            let (term, reason) = self.mex(below, effort)?;
            reasons.push(self.levels[below].list(reason).to_vec());
            let repeated = terms.iter().position(|&earlier| earlier == term);
            terms.push(term);
            if !accept(&terms) {
                return Ok(None);
            } else if let Some(lead) = repeated {
                return self.sequence(below + 1, &terms[..terms.len() - 1], lead, effort).map(Some);
            } else if terms.len() > effort.allowed.copies {
                return Err(Unfinished::NoRepeat);
            }
        };
        let found = find_root();
        match found {
            Ok(Some(root)) => self.roots.push(root),
            _ => self.truncate(below),
        }
        Ok(found?.map(|_| reasons))
    }

    /// Drops options of the top generator. Those that stay must supply all the root's reasons.
    pub fn narrow_top(&mut self, options: Vec<GeneratorSum>) {
        let top = self.top();
        self.levels[top].options = options;
        self.levels[top].moved.clear();
    }

    /// Accounts for `bytes` that are about to be allocated.
    fn allocate(&mut self, bytes: usize, effort: &Effort) -> Result<(), Unfinished> {
        self.uncounted += bytes;
        if self.uncounted as u64 > effort.memory / 64 {
            effort.hold(self.memory() + bytes as u64 + effort.memory / 32)?;
            self.uncounted = 0;
        }
        Ok(())
    }

    /// A level that is about to get `more` nodes, and the level below it.
    fn make_room(
        &mut self,
        level: usize,
        more: usize,
        effort: &mut Effort,
    ) -> Result<(&mut DiagramLevel, &DiagramLevel), Unfinished> {
        let nodes = self.levels[level].len() + more;
        if nodes >= usize::from(UNKNOWN) {
            return Err(Unfinished::TooLarge);
        }
        effort.spend(more * (100 + 3 * nodes))?;
        self.allocate(self.levels[level].growth(more) + 160 * more, effort)?;
        self.levels[level].reserve(more, effort.control)?;
        let (lower, upper) = self.levels.split_at_mut(level);
        Ok((&mut upper[0], &lower[level - 1]))
    }

    /// The node of `first` followed by the sequence `rest`.
    fn link(
        &mut self,
        level: usize,
        first: DiagramNode,
        rest: DiagramNode,
        effort: &mut Effort,
    ) -> Result<DiagramNode, Unfinished> {
        if let Some(node) = self.levels[level].find_link(first, rest) {
            return Ok(node);
        }
        let (this, below) = self.make_room(level, 1, effort)?;
        Ok(this.add_link(below, first, rest))
    }

    /// The node of `terms`, of which all but the first `lead` repeat for ever.
    fn sequence(
        &mut self,
        level: usize,
        terms: &[DiagramNode],
        lead: usize,
        effort: &mut Effort,
    ) -> Result<DiagramNode, Unfinished> {
        let (lead, cycle) = terms.split_at(lead);
        let repeats = |&period: &usize| {
            cycle.len() % period == 0 && cycle[period..].iter().zip(cycle).all(|(a, b)| a == b)
        };
        let cycle = &cycle[..(1..cycle.len()).find(repeats).unwrap_or(cycle.len())];
        let end = match self.levels[level].find_cycle(cycle) {
            Some(node) => node,
            None => {
                let (this, below) = self.make_room(level, cycle.len(), effort)?;
                this.add_cycle(below, cycle)
            }
        };
        lead.iter().rev().try_fold(end, |rest, &first| self.link(level, first, rest, effort))
    }

    /// A node of `level` shifted by the generator of level `by`.
    #[inline]
    pub fn shift(
        &mut self,
        level: usize,
        node: DiagramNode,
        by: usize,
        effort: &mut Effort,
    ) -> Result<DiagramNode, Unfinished> {
        let this = &self.levels[level];
        if by == level {
            return Ok(this.links[usize::from(node)].rest);
        }
        match this.shifts[by].get(usize::from(node)) {
            Some(&shifted) if shifted != UNKNOWN => Ok(shifted),
            _ => self.find_shift(level, node, by, effort),
        }
    }

    fn find_shift(
        &mut self,
        level: usize,
        node: DiagramNode,
        by: usize,
        effort: &mut Effort,
    ) -> Result<DiagramNode, Unfinished> {
        effort.spend(40)?;
        let TermLink { lead, period, .. } = self.levels[level].links[usize::from(node)];
        let (mut terms, mut next) = (MexTerms::new(), node);
        for _ in 0..lead + period {
            let TermLink { first, rest, .. } = self.levels[level].links[usize::from(next)];
            terms.push(self.shift(level - 1, first, by, effort)?);
            next = rest;
        }
        let shifted = self.sequence(level, &terms, lead.into(), effort)?;
        let (known, nodes) = (self.levels[level].shifts[by].len(), self.levels[level].len());
        if known <= usize::from(node) {
            let more = nodes + nodes / 4 - known;
            self.allocate(more * size_of::<DiagramNode>(), effort)?;
            let this = &mut self.levels[level];
            this.shifts[by].reserve_exact(more);
            this.shifts[by].resize(known + more, UNKNOWN);
            this.scattered += more * size_of::<DiagramNode>();
        }
        self.levels[level].shifts[by][usize::from(node)] = shifted;
        Ok(shifted)
    }

    /// A node of the level below `level`, shifted by each option of the generator of `level`.
    fn moved(
        &mut self,
        level: usize,
        node: DiagramNode,
        effort: &mut Effort,
    ) -> Result<NodeList, Unfinished> {
        if let Some(&Some(list)) = self.levels[level].moved.get(usize::from(node)) {
            return Ok(list);
        }
        let mut nodes = Vec::with_capacity(self.levels[level].options.len());
        for option in 0..self.levels[level].options.len() {
            let mut shifted = node;
            for place in 0..self.levels[level].options[option].len() {
                let by = self.levels[level].options[option][place];
                shifted = self.shift(level - 1, shifted, by.into(), effort)?;
            }
            nodes.push(shifted);
        }
        effort.spend(50 + 20 * nodes.len())?;
        nodes.sort_unstable();
        nodes.dedup();
        self.allocate(40 + 6 * nodes.len(), effort)?;
        let this = &mut self.levels[level];
        let list = this.store(&nodes);
        this.moved.resize(this.moved.len().max(usize::from(node) + 1), None);
        this.moved[usize::from(node)] = Some(list);
        Ok(list)
    }

    /// Makes `moved`, a list of the level above, the options for the next mex at `level`.
    fn start_options(&mut self, level: usize, moved: NodeList) {
        let scratch = &mut self.scratch[level];
        scratch.clear(self.levels[level].len());
        for &node in self.levels[level + 1].list(moved) {
            scratch.offer(node);
        }
    }

    /// The mex of the options in the level's scratch space, and a reason among them.
    fn mex(
        &mut self,
        level: usize,
        effort: &mut Effort,
    ) -> Result<(DiagramNode, NodeList), Unfinished> {
        let MexBuffers { options, present, clashing, .. } = &mut self.scratch[level];
        let mut steps = 30;
        let known = self.levels[level].known_mex(options, present, clashing, &mut steps);
        effort.spend(steps)?;
        if let Some(known) = known {
            return Ok(known);
        }
        let mut scratch = std::mem::take(&mut self.scratch[level]);
        let found = self.find_mex(level, &mut scratch, effort);
        self.scratch[level] = scratch;
        found
    }

    /// Works a mex out term by term. Level 0 never comes here, as it starts with all its reasons.
    fn find_mex(
        &mut self,
        level: usize,
        scratch: &mut MexBuffers,
        effort: &mut Effort,
    ) -> Result<(DiagramNode, NodeList), Unfinished> {
        let MexBuffers { options, shifted, supplier, needed, .. } = scratch;
        // From term `lead` on, the options repeat with this period.
        let (mut lead, mut period) = (0, 1);
        for &option in options.iter() {
            let link = self.levels[level].links[usize::from(option)];
            lead = lead.max(usize::from(link.lead));
            if link.period > 1 && usize::from(link.period) != period {
                let mut multiples = (period..=effort.allowed.copies).step_by(period);
                let common = multiples.find(|multiple| multiple % usize::from(link.period) == 0);
                period = common.ok_or(Unfinished::NoRepeat)?;
            }
        }
        shifted.clone_from(options);
        needed.clear();
        needed.resize(options.len(), false);
        let mut terms = MexTerms::new();
        let lead = loop {
            let moved = match terms.last() {
                Some(&last) => self.moved(level, last, effort)?,
                None => NodeList::default(),
            };
            self.start_options(level - 1, moved);
            supplier.resize(self.levels[level - 1].len(), UNKNOWN);
            let (this, below) = (&self.levels[level], &mut self.scratch[level - 1]);
            this.list(moved).iter().for_each(|&node| supplier[usize::from(node)] = UNKNOWN);
            for (index, node) in shifted.iter_mut().enumerate() {
                let TermLink { first, rest, .. } = this.links[usize::from(*node)];
                let from = &mut supplier[usize::from(first)];
                // An option that is needed already is the best supplier: the reason stays small.
                if below.offer(first) || needed[index] && *from != UNKNOWN {
                    *from = index as DiagramNode;
                }
                *node = rest;
            }
            effort.spend(4 * shifted.len())?;
            let (term, reason) = self.mex(level - 1, effort)?;
            for &node in self.levels[level - 1].list(reason) {
                if let Some(needed) = needed.get_mut(usize::from(supplier[usize::from(node)])) {
                    *needed = true;
                }
            }
            let mut in_step =
                (lead.saturating_sub(1)..terms.len()).rev().skip(period - 1).step_by(period);
            if let Some(earlier) = in_step.find(|&earlier| terms[earlier] == term) {
                break earlier;
            } else if terms.len() == effort.allowed.copies {
                return Err(Unfinished::NoRepeat);
            }
            terms.push(term);
        };
        let node = self.sequence(level, &terms, lead, effort)?;
        shifted.clear();
        shifted.extend(options.iter().zip(needed).filter(|(_, needed)| **needed).map(|(&n, _)| n));
        // The newest nodes are the rarest, so a reason that fails does so early.
        shifted.sort_unstable_by(|a, b| b.cmp(a));
        self.allocate(16 + 6 * shifted.len(), effort)?;
        Ok((node, self.levels[level].add_reason(node, shifted)))
    }
}
