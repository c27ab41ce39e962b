//! One level of a diagram: its nodes, each stored once, and what is known about them.

use std::convert::Infallible;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::relation::Relation;
use crate::solver::bits;
use crate::solver::{Control, Halt};

/// A node's number within its level.
pub type DiagramNode = u16;
/// Stands for a node that has not been worked out yet.
pub const UNKNOWN: DiagramNode = DiagramNode::MAX;

/// A sum of generators, as the numbers of their levels in ascending order.
pub type GeneratorSum = SmallVec<[u16; 8]>;

/// Where a list of nodes lies in a level's `lists`.
#[derive(Clone, Copy, Default)]
pub struct NodeList {
    start: u32,
    length: u32,
}

/// A sequence that ends in a cycle, as its first term and the sequence of the others.
#[derive(Clone, Copy)]
pub struct TermLink {
    /// A node of the level below.
    pub first: DiagramNode,
    pub rest: DiagramNode,
    /// How many terms come before the cycle.
    pub lead: u16,
    pub period: u16,
}

#[derive(Default)]
pub struct DiagramLevel {
    /// The options of this level's generator.
    pub options: Vec<GeneratorSum>,
    pub links: Vec<TermLink>,
    by_link: FxHashMap<(DiagramNode, DiagramNode), DiagramNode>,
    by_cycle: FxHashMap<SmallVec<[DiagramNode; 8]>, DiagramNode>,
    clashes: Relation,
    /// For each node, its reasons.
    reasons: Vec<Vec<NodeList>>,
    /// For each generator of a lower level, then each node: the node with that generator added.
    pub shifts: Vec<Vec<DiagramNode>>,
    /// For each node of the level below: that node with each of `options` added.
    pub moved: Vec<Option<NodeList>>,
    lists: Vec<DiagramNode>,
    /// Bytes in `reasons`, `shifts` and `options`.
    pub scattered: usize,
}

/// Bytes for a node in the vectors and maps, with their spare room.
const NODE_BYTES: usize = 160;

impl DiagramLevel {
    /// Level 0, whose nodes are the values from 0 to `cap`. The last means "`cap` or more".
    pub fn of_values(cap: DiagramNode) -> Self {
        let count = usize::from(cap) + 1;
        let mut clashes = Relation::default();
        let Ok(()) = clashes.grow(count, || Ok::<_, Infallible>(()));
        (0..count - 1).for_each(|value| clashes.relate(value, value));
        let link = |first| TermLink { first, rest: first, lead: 0, period: 1 };
        // A value's reason is all the smaller values.
        let reasons =
            (0..=cap).map(|value| vec![NodeList { start: 0, length: value.into() }]).collect();
        Self {
            links: (0..=cap).map(link).collect(),
            clashes,
            reasons,
            lists: (0..cap).collect(),
            ..Self::default()
        }
    }

    pub fn new(options: Vec<GeneratorSum>, number: usize) -> Self {
        let words: usize =
            options.iter().map(|word| size_of::<GeneratorSum>() + 2 * word.len()).sum();
        let scattered = 2 * size_of::<Self>() + words + number * size_of::<Vec<DiagramNode>>();
        Self { options, shifts: vec![Vec::new(); number], scattered, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    pub fn memory(&self) -> usize {
        // A vector that doubles holds its old and its new buffer for a moment.
        let lists = 3 * (size_of_val(&self.lists[..]) + size_of_val(&self.moved[..]));
        self.len() * NODE_BYTES + self.clashes.memory() + lists + self.scattered
    }

    /// The bytes that the clashes of `more` nodes would newly take.
    pub fn growth(&self, more: usize) -> usize {
        self.clashes.growth(self.len() + more)
    }

    /// Must come before `more` nodes are added.
    pub fn reserve(&mut self, more: usize, control: &Control) -> Result<(), Halt> {
        self.clashes.grow(self.len() + more, || control.check())
    }

    pub fn list(&self, list: NodeList) -> &[DiagramNode] {
        &self.lists[list.start as usize..][..list.length as usize]
    }

    pub fn store(&mut self, nodes: &[DiagramNode]) -> NodeList {
        let start = self.lists.len() as u32;
        self.lists.extend_from_slice(nodes);
        NodeList { start, length: nodes.len() as u32 }
    }

    pub fn add_reason(&mut self, node: DiagramNode, reason: &[DiagramNode]) -> NodeList {
        let list = self.store(reason);
        self.reasons[usize::from(node)].push(list);
        self.scattered += 2 * size_of::<NodeList>();
        list
    }

    /// The mex of `options` and its reason, if a known reason settles it. `present` is `options` as
    /// bits, and `clashing` is scratch space. Adds the work done to `steps`.
    pub fn known_mex(
        &mut self,
        options: &[DiagramNode],
        present: &[u64],
        clashing: &mut Vec<u64>,
        steps: &mut usize,
    ) -> Option<(DiagramNode, NodeList)> {
        clashing.clear();
        clashing.resize(self.len().div_ceil(64), 0);
        options.iter().for_each(|&node| bits::unite(clashing, self.clashes.row(node.into())));
        *steps += options.len() * (4 + clashing.len() / 3);
        let free = bits::members(clashing.iter().map(|word| !word));
        for node in free.take_while(|&node| node < self.links.len()) {
            let reasons = &self.reasons[node];
            let holds =
                |&list: &NodeList| self.list(list).iter().all(|&n| bits::has(present, n.into()));
            *steps += 4 + 4 * reasons.len();
            if let Some(index) = reasons.iter().position(holds) {
                let reason = reasons[index];
                // Reasons that often hold move to the front.
                self.reasons[node].swap(index, index / 2);
                return Some((node as DiagramNode, reason));
            }
        }
        None
    }

    pub fn find_link(&self, first: DiagramNode, rest: DiagramNode) -> Option<DiagramNode> {
        self.by_link.get(&(first, rest)).copied()
    }

    pub fn find_cycle(&self, terms: &[DiagramNode]) -> Option<DiagramNode> {
        self.by_cycle.get(terms).copied()
    }

    fn push(&mut self, link: TermLink) -> DiagramNode {
        let node = self.len() as DiagramNode;
        self.links.push(link);
        self.reasons.push(Vec::new());
        self.by_link.insert((link.first, link.rest), node);
        node
    }

    /// Adds the sequence of `first` and then `rest`, which must be new.
    pub fn add_link(&mut self, below: &Self, first: DiagramNode, rest: DiagramNode) -> DiagramNode {
        let TermLink { lead, period, .. } = self.links[usize::from(rest)];
        let node = self.push(TermLink { first, rest, lead: lead + 1, period });
        let firsts = below.clashes.row(first.into());
        for (other, link) in self.links.iter().enumerate() {
            let rests = self.clashes.row(rest.into());
            if bits::has(firsts, link.first.into()) | bits::has(rests, link.rest.into()) {
                self.clashes.relate(node.into(), other);
            }
        }
        node
    }

    /// Adds every rotation of a new cycle that is no repetition of a shorter one.
    pub fn add_cycle(&mut self, below: &Self, terms: &[DiagramNode]) -> DiagramNode {
        let (start, period) = (self.len(), terms.len());
        let after = |node: usize| start + (node - start + 1) % period;
        for (index, &first) in terms.iter().enumerate() {
            let rest = after(start + index) as DiagramNode;
            let node = self.push(TermLink { first, rest, lead: 0, period: period as u16 });
            self.by_cycle
                .insert(terms[index..].iter().chain(&terms[..index]).copied().collect(), node);
        }
        self.scattered += 2 * period * period;
        // A node's rest has a lower number than the node, unless both lie in one cycle.
        for other in 0..self.len() {
            let link = self.links[other];
            for node in start..self.len() {
                let firsts_clash = |a: usize, b: usize| {
                    bits::has(
                        below.clashes.row(self.links[a].first.into()),
                        self.links[b].first.into(),
                    )
                };
                let clash = if link.lead > 0 {
                    firsts_clash(node, other)
                        || bits::has(self.clashes.row(after(node)), link.rest.into())
                } else {
                    let step = |&(a, b): &(usize, usize)| {
                        Some((after(a), self.links[b].rest.into()))
                            .filter(|&pair| pair != (node, other))
                    };
                    std::iter::successors(Some((node, other)), step)
                        .any(|(a, b)| firsts_clash(a, b))
                };
                if clash {
                    self.clashes.relate(node, other);
                }
            }
        }
        start as DiagramNode
    }
}
