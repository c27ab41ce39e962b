//! A piece's *form*: its table of edges, once its vertices are put in an order that depends on its
//! shape and not on their numbers. Pieces with one form are the same graph, whatever order was used,
//! so a poor order costs only time. Equal trees always get one form, and other equal graphs nearly
//! always do.
//!
//! Each vertex first gets a *colour*, which is a hash of what is near it. The order then goes
//! outwards from one vertex, and takes the neighbours of each by colour.

use super::fingerprint::{Fingerprint, scramble};
use super::host::HostGraph;
use super::set::VertexSet;
use crate::solver::cache::{SolverCache, bytes};

/// How many steps away a colour sees, beyond the trees that hang there.
const ROUNDS: usize = 3;

/// The lists are by vertex, and are kept so that they are not allocated again.
#[derive(Default)]
pub struct FormFinder<const WORDS: usize> {
    /// The last piece's colours and order.
    pub colours: Vec<u64>,
    pub order: Vec<u8>,
    /// What each vertex has heard from its neighbours.
    heard: Vec<u64>,
    degrees: Vec<u32>,
    edges: Vec<(u8, u8)>,
    /// The places in the order of each vertex's earlier neighbours.
    rows: Vec<VertexSet<WORDS>>,
}

impl<const WORDS: usize> SolverCache for FormFinder<WORDS> {
    fn memory(&self) -> u64 {
        let by_vertex = bytes(&self.colours) + bytes(&self.heard) + bytes(&self.degrees);
        by_vertex + bytes(&self.order) + bytes(&self.edges) + bytes(&self.rows)
    }
}

impl<const WORDS: usize> FormFinder<WORDS> {
    /// The key of a connected piece's form, for the game whose fingerprint this is.
    pub fn key(
        &mut self,
        host: &HostGraph<WORDS>,
        piece: VertexSet<WORDS>,
        game: Fingerprint,
    ) -> Fingerprint {
        let count = host.numbers.len();
        self.colours.resize(count, 0);
        self.heard.resize(count, 0);
        self.degrees.resize(count, 0);
        self.rows.resize(count, VertexSet::EMPTY);
        let core = self.peel(host, piece);
        self.spread(host, core);
        let rank = |&vertex: &usize| (self.degrees[vertex], self.colours[vertex]);
        let first = core.into_iter().min_by_key(rank).unwrap_or_default();
        self.walk(host, piece, first, game).form_key(piece.size())
    }

    /// Strips leaves, and adds the colour of each to the vertex that it hung from. It gives what is
    /// left, which of a tree is its middle.
    fn peel(&mut self, host: &HostGraph<WORDS>, piece: VertexSet<WORDS>) -> VertexSet<WORDS> {
        let Self { colours, degrees, .. } = self;
        let only_if_leaf = |vertex: usize, degree: u32| {
            std::hint::select_unpredictable(degree == 1, VertexSet::only(vertex), VertexSet::EMPTY)
        };
        let mut leaves = VertexSet::EMPTY;
        for vertex in piece {
            degrees[vertex] = (host.neighbours[vertex] & piece).size();
            colours[vertex] = scramble(degrees[vertex].into());
            leaves = leaves | only_if_leaf(vertex, degrees[vertex]);
        }
        let mut core = piece;
        while !leaves.is_empty() && leaves != core {
            core = core - leaves;
            for leaf in std::mem::replace(&mut leaves, VertexSet::EMPTY) {
                let Some(stem) = (host.neighbours[leaf] & core).lowest() else { continue };
                colours[stem] = colours[stem].wrapping_add(scramble(colours[leaf]));
                degrees[stem] -= 1;
                leaves = leaves | only_if_leaf(stem, degrees[stem]);
            }
        }
        core
    }

    /// Mixes into each colour those of its neighbours, several times over.
    fn spread(&mut self, host: &HostGraph<WORDS>, core: VertexSet<WORDS>) {
        let Self { colours, heard, edges, .. } = self;
        edges.clear();
        let mut earlier = VertexSet::EMPTY;
        for vertex in core {
            heard[vertex] = 0;
            for other in host.neighbours[vertex] & earlier {
                edges.push((vertex as u8, other as u8));
            }
            earlier = earlier.with(vertex);
        }
        for _ in 0..ROUNDS {
            for &(one, other) in edges.iter() {
                let (one, other) = (usize::from(one), usize::from(other));
                heard[one] = heard[one].wrapping_add(colours[other]);
                heard[other] = heard[other].wrapping_add(colours[one]);
            }
            for vertex in core {
                colours[vertex] = scramble(colours[vertex].rotate_left(7) ^ heard[vertex]);
            }
        }
    }

    /// Orders the vertices breadth first, and hashes the table of edges. Each vertex tells its
    /// neighbours its place, so that a choice between equals settles the choices after it.
    fn walk(
        &mut self,
        host: &HostGraph<WORDS>,
        piece: VertexSet<WORDS>,
        first: usize,
        mut hash: Fingerprint,
    ) -> Fingerprint {
        let Self { colours, order, heard, rows, .. } = self;
        for vertex in piece {
            (rows[vertex], heard[vertex]) = (VertexSet::EMPTY, colours[vertex]);
        }
        order.clear();
        let (mut left, mut nearest) = (piece, VertexSet::only(first));
        let mut done = 0;
        loop {
            while let Some(vertex) = nearest.into_iter().max_by_key(|&vertex| heard[vertex]) {
                let place = order.len();
                order.push(vertex as u8);
                (nearest, left) = (nearest.without(vertex), left.without(vertex));
                hash = hash.then(&rows[vertex].0[..=place / 64]);
                for other in host.neighbours[vertex] & left {
                    rows[other] = rows[other].with(place);
                    heard[other] = heard[other].wrapping_add(scramble(place as u64));
                }
            }
            if left.is_empty() {
                return hash;
            }
            nearest = host.neighbours[usize::from(order[done])] & left;
            done += 1;
        }
    }
}
