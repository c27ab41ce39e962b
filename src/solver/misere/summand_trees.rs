//! Heaps, board pieces and scripted states as game trees, so that equal games are stored once
//! whatever they look like. The quotients, the rule for tame games and the genus read these trees.
//!
//! Two results of Conway's (On Numbers and Games, chapter 12) shrink the trees. A game whose options
//! are Nim piles, one of them 0 or 1, equals the pile of their mex. And a pile of 1 added to a pile
//! of n equals the pile of their nim-sum. Neither changes whether a game is tame.
//!
//! `search::forest` stores trees too, but removes every reversible move that it finds. That keeps
//! outcomes and can hide a wild option, so its trees cannot say whether a game is tame.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::summands::{check_room_for_tree, list_options, part_bytes};
use super::tame::{Tame, TameOptions};
use crate::game::Part;
use crate::solver::cache::{BLOCK, SolverCache};
use crate::solver::graph::{self, GameGraph, OptionKeys, ValueCache};
use crate::solver::{Halt, SolveError, WorkBudget, nim};

/// A Nim pile or a tree. Piles sort first, and a tree sorts after its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TreeNode(u32);

/// Nodes below this are Nim piles.
const FIRST_TREE: u32 = 1 << 24;

impl TreeNode {
    pub const ONE: Self = Self(1);
    pub const TWO: Self = Self(2);

    /// Fails for a pile that is too large to go through move by move.
    pub fn of_pile(size: u64) -> Result<Self, Halt> {
        let size = u32::try_from(size).ok().filter(|&size| size < FIRST_TREE);
        size.map(Self).ok_or(Halt::OutOfMemory { needed: None })
    }

    pub fn pile(self) -> Option<u32> {
        (self.0 < FIRST_TREE).then_some(self.0)
    }
}

/// A sum of nodes in ascending order, without those that change nothing.
pub type Sum = SmallVec<[TreeNode; 6]>;

pub fn reduce(nodes: impl IntoIterator<Item = TreeNode>) -> Sum {
    let (mut sum, mut odd) = (Sum::new(), false);
    for node in nodes {
        odd ^= node == TreeNode::ONE;
        if node > TreeNode::ONE {
            sum.push(node);
        }
    }
    sum.sort_unstable();
    match sum.first_mut() {
        Some(TreeNode(pile)) if odd && *pile < FIRST_TREE => *pile ^= 1,
        _ if odd => sum.insert(0, TreeNode::ONE),
        _ => return sum,
    }
    sum.sort_unstable();
    sum
}

/// What a sum has allocated. A copy may have twice the room that it needs.
pub fn sum_bytes(sum: &Sum) -> usize {
    if sum.len() > sum.inline_size() { 2 * size_of_val(&**sum) + BLOCK } else { 0 }
}

/// What a piece is as a game.
#[derive(Clone, Copy)]
pub struct ReducedPiece {
    pub node: TreeNode,
    /// The largest pile that the piece can become, which reducing it may have hidden.
    pub largest_pile: TreeNode,
}

/// Every distinct tree.
#[derive(Default)]
struct DistinctTrees {
    trees: Vec<(Arc<[Sum]>, Option<Tame>)>,
    nodes: FxHashMap<Arc<[Sum]>, TreeNode>,
    bytes: u64,
}

impl DistinctTrees {
    fn tame(&self, node: TreeNode) -> Option<Tame> {
        match node.pile() {
            Some(size) => Some(Tame::pile(size.into())),
            None => self.trees[(node.0 - FIRST_TREE) as usize].1,
        }
    }

    fn node(&mut self, mut options: Vec<Sum>) -> TreeNode {
        options.sort_unstable();
        options.dedup();
        let pile = |sum: &Sum| match **sum {
            [] => Some(0),
            [node] => node.pile().map(u64::from),
            _ => None,
        };
        let piles: Option<Vec<u64>> = options.iter().map(pile).collect();
        if let Some(piles) = piles.filter(|piles| piles.first().is_none_or(|&least| least <= 1)) {
            return TreeNode(nim::mex(piles) as u32);
        }
        if let Some(&node) = self.nodes.get(&options[..]) {
            return node;
        }
        let mut tame = TameOptions::default();
        for sum in &options {
            tame.add(Tame::sum(sum.iter().map(|&node| self.tame(node))));
            self.bytes += (size_of::<Sum>() + sum_bytes(sum)) as u64;
        }
        self.bytes += 200;
        let (options, node) =
            (Arc::<[Sum]>::from(options), TreeNode(FIRST_TREE + self.trees.len() as u32));
        self.trees.push((options.clone(), tame.finish()));
        self.nodes.insert(options, node);
        node
    }
}

impl GameGraph for DistinctTrees {
    type Key = Part;
    type Value = ReducedPiece;

    fn options(&self, piece: &Part, options: &mut OptionKeys<Part>) -> Result<(), SolveError> {
        list_options(piece, options)
    }

    fn value<'a>(&mut self, options: impl Iterator<Item = &'a [ReducedPiece]>) -> ReducedPiece {
        let mut largest_pile = TreeNode(0);
        let sums = options.map(|pieces| {
            largest_pile =
                pieces.iter().map(|piece| piece.largest_pile).fold(largest_pile, TreeNode::max);
            reduce(pieces.iter().map(|piece| piece.node))
        });
        let node = self.node(sums.collect());
        ReducedPiece { node, largest_pile: largest_pile.max(TreeNode(node.pile().unwrap_or(0))) }
    }

    fn size(piece: &Part) -> Option<u64> {
        piece.size().try_into().ok()
    }

    fn heap_bytes(piece: &Part) -> usize {
        part_bytes(piece)
    }

    fn memory(&self) -> u64 {
        // Too many trees to number count as too much memory.
        if self.trees.len() < 1 << 31 { self.bytes } else { u64::MAX / 2 }
    }

    fn part(&self, piece: &Part) -> Option<Part> {
        Some(piece.clone())
    }
}

#[derive(Default)]
pub struct SummandTrees {
    distinct: DistinctTrees,
    pieces: ValueCache<Part, ReducedPiece>,
}

impl SolverCache for SummandTrees {
    fn memory(&self) -> u64 {
        self.distinct.bytes + self.pieces.memory()
    }
}

impl SummandTrees {
    /// Adds one of the `pieces` of a part that is not Nim. The budget is for all the trees.
    pub fn add(&mut self, piece: &Part, budget: WorkBudget) -> Result<ReducedPiece, SolveError> {
        check_room_for_tree(piece, budget.memory)?;
        graph::evaluate(&mut self.distinct, &mut self.pieces, piece.clone(), budget)
    }

    /// The node of a piece that has been added, or that an added one can become.
    pub fn find(&self, piece: &Part) -> Option<TreeNode> {
        self.pieces.get(piece).map(|reduced| reduced.node)
    }

    /// Every piece that `find` knows, in no particular order.
    pub fn pieces(&self) -> impl Iterator<Item = (&Part, TreeNode)> {
        self.pieces.iter().map(|(piece, reduced)| (piece, reduced.node))
    }

    /// The options of a tree. A pile has none here.
    pub fn options(&self, node: TreeNode) -> &[Sum] {
        node.0.checked_sub(FIRST_TREE).map_or(&[], |tree| &self.distinct.trees[tree as usize].0)
    }

    /// `None` for a wild game.
    pub fn tame(&self, node: TreeNode) -> Option<Tame> {
        self.distinct.tame(node)
    }

    /// Shows each option of a sum to `visit`.
    pub fn each_option(&self, sum: &Sum, mut visit: impl FnMut(Sum)) {
        for (index, &node) in sum.iter().enumerate() {
            if index == 0 || sum[index - 1] != node {
                let others = sum[..index].iter().chain(&sum[index + 1..]);
                let mut leave =
                    |left: &[TreeNode]| visit(reduce(others.clone().chain(left).copied()));
                self.options(node).iter().for_each(|left| leave(left));
                (0..node.pile().unwrap_or(0)).for_each(|pile| leave(&[TreeNode(pile)]));
            }
        }
    }
}
