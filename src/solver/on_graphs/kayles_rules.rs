//! Node Kayles and Arc Kayles, as the search sees them.
//!
//! A scan looks a piece up by its set of vertices, which is quick. Before a piece is searched it may
//! be *studied*, which finds its form and tries the mirror strategy. That costs about as much as a
//! scan. It saves nearly all the work on a tree or a lattice, and little on a random graph, so small
//! pieces are studied only at the sizes where that has been paying.

use super::fingerprint::{Fingerprint, KeyKind};
use super::form::FormFinder;
use super::host::HostGraph;
use super::mirror::has_mirror;
use super::set::VertexSet;
use crate::game::graph::Vertex;
use crate::solver::bits::ones;
use crate::solver::cache::SolverCache;
use crate::solver::piece_search::{
    Fact, KeyedPiece, MemoKey, Nimbers, Pending, PieceMemo, PieceRules,
};

/// Pieces of more vertices than this are costly enough to be studied always.
const STUDIED_SIZE: u32 = 24;
/// Each smaller size starts with this credit, and is studied while it has any. A study that learns
/// something earns 1.
const FIRST_CREDIT: i64 = 256;
const FAILURE_COST: i64 = 2;
/// Every size also earns 1 for this many pieces met, so that none is given up for good.
const PIECES_PER_CREDIT: i64 = 512;
/// How many options are split before any is looked up again, which hides the wait for memory.
const BATCH: usize = 4;
/// Up to this many vertices, most of a piece's options are in the memo or soon will be.
const WHOLE_SIZE: u32 = 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KaylesGame {
    /// A move removes a vertex and its neighbours.
    Node,
    /// A move removes the two ends of an edge.
    Arc,
}

/// The vertex chosen, or the ends of the edge with the lower first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KaylesMove(pub Vertex, pub Option<Vertex>);

pub struct KaylesRules<const WORDS: usize> {
    game: KaylesGame,
    /// Of the game alone, so that a form has the same key in every host.
    fingerprint: Fingerprint,
    pub host: HostGraph<WORDS>,
}

type KaylesOption<const WORDS: usize> = Pending<VertexSet<WORDS>, Fingerprint>;

/// One thread's studies.
#[derive(Default)]
pub struct Studies<const WORDS: usize> {
    finder: FormFinder<WORDS>,
    pieces_met: i64,
    /// For each size, what its studies have earned, less what they have cost.
    credits: [i64; STUDIED_SIZE as usize + 1],
}

impl<const WORDS: usize> SolverCache for Studies<WORDS> {
    fn memory(&self) -> u64 {
        self.finder.memory()
    }
}

impl<const WORDS: usize> KaylesRules<WORDS> {
    pub fn new(game: KaylesGame, vertices: Vec<Vertex>, neighbours: &[Vec<Vertex>]) -> Self {
        let fingerprint = match game {
            KaylesGame::Node => KeyKind::NodeKayles.start(),
            KaylesGame::Arc => KeyKind::ArcKayles.start(),
        };
        Self { game, fingerprint, host: HostGraph::new(fingerprint, vertices, neighbours) }
    }

    /// Gives the ends of each move and what it leaves, but for those that a twin stands for. In
    /// Node Kayles both ends are the vertex.
    #[inline(always)]
    pub fn for_each_move(
        &self,
        position: VertexSet<WORDS>,
        mut visit: impl FnMut([usize; 2], VertexSet<WORDS>),
    ) {
        let HostGraph { neighbours, earlier_twins, .. } = &self.host;
        for vertex in position.into_iter().filter(|&at| !earlier_twins[at].meets(position)) {
            let left = position.without(vertex);
            if self.game == KaylesGame::Node {
                visit([vertex; 2], left - neighbours[vertex]);
                continue;
            }
            for other in (neighbours[vertex] & left) - VertexSet::below(vertex) {
                if !earlier_twins[other].meets(left) {
                    visit([vertex, other], left.without(other));
                }
            }
        }
    }

    pub fn name_move(&self, ends: [usize; 2]) -> KaylesMove {
        let [one, other] = ends.map(|end| self.host.numbers[end]);
        KaylesMove(one.min(other), (one != other).then_some(one.max(other)))
    }

    /// The nimber of this many vertices with no edges.
    #[inline(always)]
    fn lone_nimber(&self, count: u32) -> u32 {
        count & u32::from(self.game == KaylesGame::Node)
    }

    /// The nimber of a piece that its size alone settles.
    #[inline(always)]
    pub fn tiny_nimber(&self, size: u32) -> Option<u32> {
        (size <= 2).then(|| if size == 2 { 1 } else { self.lone_nimber(size) })
    }

    /// The key of a piece's form, and whether the mirror strategy shows it to be 0.
    pub fn form(
        &self,
        finder: &mut FormFinder<WORDS>,
        piece: VertexSet<WORDS>,
    ) -> (Fingerprint, bool) {
        let key = finder.key(&self.host, piece, self.fingerprint);
        (key, has_mirror(&self.host, piece, &finder.colours, &finder.order))
    }

    #[inline(always)]
    fn keyed(&self, bits: VertexSet<WORDS>) -> KeyedPiece<VertexSet<WORDS>, Fingerprint> {
        KeyedPiece { bits, key: self.host.fingerprint.then(&bits.0).set_key(bits.size()) }
    }

    /// Leaves only the largest piece as an option's own, and says whether that changed it.
    #[inline(always)]
    fn split(&self, memo: &PieceMemo<Fingerprint>, option: &mut KaylesOption<WORDS>) -> bool {
        let whole = option.piece.bits;
        let first = self.host.reach(whole.lowest().unwrap_or_default(), whole);
        if first == whole {
            return false;
        }
        let (mut largest, mut left) = (self.keyed(first), whole - first);
        while let Some(start) = left.lowest() {
            let mut piece = self.keyed(self.host.reach(start, left));
            left = left - piece.bits;
            if piece.key.size() > largest.key.size() {
                std::mem::swap(&mut piece, &mut largest);
            }
            let nimber =
                self.tiny_nimber(piece.key.size()).or_else(|| memo.get(0, piece.key).nimber());
            option.rest_nimber = option.rest_nimber.zip(nimber).map(|(sum, own)| sum ^ own as u8);
        }
        option.rest = option.rest | (whole - largest.bits);
        option.piece = largest;
        true
    }

    /// Gives an option's nimber if the memo shows it, and notes what is known of its piece.
    #[inline(always)]
    fn look_up(memo: &PieceMemo<Fingerprint>, option: &mut KaylesOption<WORDS>) -> Nimbers {
        // With no lone vertices, a set this small is nothing or one edge.
        let size = option.piece.key.size();
        let stored = memo.get(0, option.piece.key);
        option.fact = std::hint::select_unpredictable(size <= 2, Fact::exactly(size / 2), stored);
        let (is_known, own) = option.fact.parts();
        let rest = u32::from(option.rest_nimber.unwrap_or(0));
        Nimbers(u64::from(is_known & option.rest_nimber.is_some()).wrapping_shl(own ^ rest))
    }
}

impl<const WORDS: usize> PieceRules for KaylesRules<WORDS> {
    type Bits = VertexSet<WORDS>;
    type Key = Fingerprint;
    type Buffers = Studies<WORDS>;

    /// 256 vertices have fewer than 2^15 edges.
    const INDEX_BITS: u32 = 15;

    fn size(bits: Self::Bits) -> u32 {
        bits.size()
    }

    /// Each level of the search has at least two vertices fewer.
    fn most_pending(&self) -> usize {
        let vertices = self.host.numbers.len();
        let moves = match self.game {
            KaylesGame::Node => vertices,
            KaylesGame::Arc => {
                self.host.neighbours.iter().map(|set| set.size() as usize).sum::<usize>() / 2
            }
        };
        moves * vertices / 2
    }

    fn pieces(&self, bits: Self::Bits) -> impl Iterator<Item = Self::Bits> {
        self.host.pieces(bits)
    }

    fn identify(&self, bits: Self::Bits) -> (Fingerprint, Fact) {
        let key = self.keyed(bits).key;
        (key, self.tiny_nimber(key.size()).map(Fact::exactly).unwrap_or_default())
    }

    fn is_solved_whole(&self, bits: Self::Bits) -> bool {
        bits.size() <= WHOLE_SIZE
    }

    fn is_worth_study(studies: &mut Self::Buffers, key: Fingerprint) -> bool {
        studies.pieces_met += 1;
        let granted = FIRST_CREDIT + studies.pieces_met / PIECES_PER_CREDIT;
        studies.credits.get(key.size() as usize).is_none_or(|credit| granted + credit > 0)
    }

    fn study(
        &self,
        studies: &mut Self::Buffers,
        memo: &PieceMemo<Fingerprint>,
        piece: &mut KeyedPiece<Self::Bits, Fingerprint>,
    ) -> Fact {
        let (key, is_zero) = self.form(&mut studies.finder, piece.bits);
        let fact = if is_zero { Fact::exactly(0) } else { memo.get(0, key) };
        if let Some(credit) = studies.credits.get_mut(key.size() as usize) {
            *credit += if fact == Fact::default() { -FAILURE_COST } else { 1 };
        }
        piece.key = key;
        fact
    }

    /// Each option is first looked up as if it were connected, but for its lone vertices. Only if
    /// that fails is it split.
    fn scan(
        &self,
        _: &mut Self::Buffers,
        memo: &PieceMemo<Fingerprint>,
        piece: Self::Bits,
        wanted: u32,
        pending: &mut Vec<KaylesOption<WORDS>>,
    ) -> Nimbers {
        let first = pending.len();
        self.for_each_move(
            piece,
            #[inline(always)]
            |_, left| {
                let joined = left & self.host.around(left);
                let (piece, rest) = (self.keyed(joined), left - joined);
                memo.locate(0, piece.key);
                let rest_nimber = Some(self.lone_nimber(rest.size()) as u8);
                pending.push(Pending { piece, fact: Fact::default(), rest, rest_nimber });
            },
        );
        let mut reached = Nimbers::default();
        for option in &mut pending[first..] {
            reached |= Self::look_up(memo, option);
        }
        for batch in pending[first..].chunks_mut(BATCH) {
            if reached.contains(wanted) {
                break;
            }
            let mut changed = 0;
            for (index, option) in batch.iter_mut().enumerate() {
                if option.fact == Fact::default() && self.split(memo, option) {
                    memo.locate(0, option.piece.key);
                    changed |= 1 << index;
                }
            }
            for index in ones(changed) {
                reached |= Self::look_up(memo, &mut batch[index]);
            }
        }
        let mut kept = first;
        if !reached.contains(wanted) {
            for index in first..pending.len() {
                let option = pending[index];
                let settles = |rest: u8| option.fact.settles(wanted ^ u32::from(rest));
                pending[kept] = option;
                kept += usize::from(!option.rest_nimber.is_some_and(settles));
            }
        }
        pending.truncate(kept);
        reached
    }

    /// The smallest piece goes first. Counting its edges, or what is known of it, saves next to
    /// nothing.
    fn rank(&self, _: Self::Bits, _: u32, options: &[KaylesOption<WORDS>], order: &mut Vec<u32>) {
        for (index, option) in (0..).zip(options) {
            let cost = if option.fact.nimber().is_some() { 0 } else { option.piece.key.size() };
            order.push(cost << Self::INDEX_BITS | index);
        }
    }
}
