//! Geography, as the search sees it. It never falls into pieces, as play follows the token.

use super::fingerprint::{Fingerprint, KeyKind};
use super::host::HostGraph;
use super::matching::left_out;
use super::set::{MOST_WORDS, VertexSet};
use crate::game::graph::Vertex;
use crate::solver::control::Control;
use crate::solver::piece_search::{Fact, KeyedPiece, Nimbers, Pending, PieceMemo, PieceRules};

/// The token's vertex, and the others that it can still reach.
#[derive(Clone, Copy)]
pub struct TokenState {
    pub token: usize,
    ahead: VertexSet<MOST_WORDS>,
}

pub struct GeographyRules {
    host: HostGraph<MOST_WORDS>,
    /// The host's neighbours as lists, for matchings, unless it has arrows.
    undirected: Option<Vec<Vec<Vertex>>>,
    /// A matching on a host takes too little time to need stopping.
    unstopped: Control,
}

impl GeographyRules {
    /// The token starts on the first of the vertices.
    pub fn new(vertices: Vec<Vertex>, successors: &[Vec<Vertex>], is_undirected: bool) -> Self {
        let host = HostGraph::new(KeyKind::Geography.start(), vertices, successors);
        let list = |set: &VertexSet<MOST_WORDS>| set.into_iter().map(|to| to as Vertex).collect();
        let undirected = is_undirected.then(|| host.neighbours.iter().map(list).collect());
        Self { host, undirected, unstopped: Control::default() }
    }

    pub fn start(&self) -> TokenState {
        TokenState { token: 0, ahead: self.host.all().without(0) }
    }

    fn moves(&self, state: TokenState) -> VertexSet<MOST_WORDS> {
        self.host.neighbours[state.token] & state.ahead
    }

    pub fn options(&self, state: TokenState) -> impl Iterator<Item = TokenState> {
        let moves = self.moves(state);
        let is_needed = move |&vertex: &usize| {
            self.undirected.is_none() || !self.host.earlier_twins[vertex].meets(moves)
        };
        moves.into_iter().filter(is_needed).map(move |token| TokenState {
            token,
            ahead: self.host.reach(token, state.ahead).without(token),
        })
    }

    /// A guess at the work of solving a state, which orders the options.
    pub fn cost(&self, state: TokenState) -> u32 {
        state.ahead.size() + 2 * self.moves(state).size()
    }
}

impl PieceRules for GeographyRules {
    type Bits = TokenState;
    type Key = Fingerprint;
    type Buffers = ();

    const INDEX_BITS: u32 = 8;

    fn size(state: TokenState) -> u32 {
        state.ahead.size() + 1
    }

    fn most_pending(&self) -> usize {
        self.host.neighbours.iter().map(|set| set.size() as usize).sum()
    }

    fn pieces(&self, _: TokenState) -> impl Iterator<Item = TokenState> {
        std::iter::empty()
    }

    /// The token's vertex matters only through its moves, and a nimber is at most their number.
    fn identify(&self, state: TokenState) -> (Fingerprint, Fact) {
        let moves = self.moves(state);
        let key = self.host.fingerprint.then(&state.ahead.0).then(&moves.0);
        let fact = match moves.size() {
            0 => Fact::exactly(0),
            count => Fact::none_of(Nimbers(!Nimbers::below(count + 1).0)),
        };
        (key.set_key(Self::size(state)), fact)
    }

    fn scan(
        &self,
        (): &mut (),
        memo: &PieceMemo<Fingerprint>,
        state: TokenState,
        wanted: u32,
        pending: &mut Vec<Pending<TokenState, Fingerprint>>,
    ) -> Nimbers {
        let first = pending.len();
        let mut reached = Nimbers::default();
        // One matching tells which of the options are 0. It is found only if it is needed.
        let mut zeros = None;
        for bits in self.options(state) {
            let (key, fact) = self.identify(bits);
            let mut fact = fact.and(memo.get(0, key));
            if !fact.settles(0)
                && let Some(lists) = &self.undirected
                && let Ok(zeros) = zeros.get_or_insert_with(|| {
                    left_out(lists, state.ahead.into_iter(), &self.unstopped)
                })
            {
                let not_zero = Fact::none_of(Nimbers::only(0));
                fact = fact.and(if zeros[bits.token] { Fact::exactly(0) } else { not_zero });
            }
            if let Some(nimber) = fact.nimber() {
                reached |= Nimbers::only(nimber);
            } else if !fact.settles(wanted) {
                let piece = KeyedPiece { bits, key };
                pending.push(Pending { piece, fact, rest: bits, rest_nimber: Some(0) });
            }
            if reached.contains(wanted) {
                pending.truncate(first);
                break;
            }
        }
        reached
    }

    fn rank(
        &self,
        _: TokenState,
        _: u32,
        options: &[Pending<TokenState, Fingerprint>],
        order: &mut Vec<u32>,
    ) {
        for (index, option) in (0..).zip(options) {
            order.push(self.cost(option.piece.bits) << Self::INDEX_BITS | index);
        }
    }
}
