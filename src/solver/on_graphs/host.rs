//! The *host* of a search: the graph of which every position is a set of vertices.

use super::fingerprint::Fingerprint;
use super::set::VertexSet;
use crate::game::graph::Vertex;

pub struct HostGraph<const WORDS: usize> {
    /// The number that each vertex has in play. Here they count from 0, with no gaps.
    pub numbers: Vec<Vertex>,
    /// Where each vertex leads.
    pub neighbours: Vec<VertexSet<WORDS>>,
    /// For each vertex, the lower ones that have the same neighbours, but perhaps for each other.
    /// Such *twins* are as good as one another, so a search moves only on the first.
    pub earlier_twins: Vec<VertexSet<WORDS>>,
    /// For each byte of a set and each value of that byte, where those vertices lead.
    by_byte: Vec<[VertexSet<WORDS>; 256]>,
    /// Of the game and the graph, so that one memo can hold the sets of many hosts.
    pub fingerprint: Fingerprint,
}

impl<const WORDS: usize> HostGraph<WORDS> {
    /// The graph on these vertices, which include all that their lists name.
    pub fn new(game: Fingerprint, numbers: Vec<Vertex>, lists: &[Vec<Vertex>]) -> Self {
        let mut places = vec![0; lists.len()];
        for (place, &number) in numbers.iter().enumerate() {
            places[number as usize] = place;
        }
        let index = |&number: &Vertex| places[number as usize];
        let set = |&number: &Vertex| lists[number as usize].iter().map(index).collect();
        let neighbours: Vec<VertexSet<WORDS>> = numbers.iter().map(set).collect();
        let twins = |vertex: usize| {
            let is_twin = |&other: &usize| {
                neighbours[vertex].without(other) == neighbours[other].without(vertex)
            };
            (0..vertex).filter(is_twin).collect()
        };
        let earlier_twins = (0..numbers.len()).map(twins).collect();
        let start = game.then(&[numbers.len() as u64]);
        let fingerprint = neighbours.iter().fold(start, |hash, set| hash.then(&set.0));
        let table = |eight: &[VertexSet<WORDS>]| {
            let mut table = [VertexSet::EMPTY; 256];
            for byte in 1..1usize << eight.len() {
                table[byte] = table[byte & (byte - 1)] | eight[byte.trailing_zeros() as usize];
            }
            table
        };
        let mut by_byte: Vec<_> = neighbours.chunks(8).map(table).collect();
        by_byte.resize(8 * WORDS, [VertexSet::EMPTY; 256]);
        Self { numbers, neighbours, earlier_twins, by_byte, fingerprint }
    }

    pub fn all(&self) -> VertexSet<WORDS> {
        VertexSet::below(self.numbers.len())
    }

    /// Everywhere that these vertices lead.
    #[inline(always)]
    pub fn around(&self, set: VertexSet<WORDS>) -> VertexSet<WORDS> {
        let mut all = VertexSet::EMPTY;
        for (word, tables) in set.0.into_iter().zip(self.by_byte[..8 * WORDS].as_chunks::<8>().0) {
            if WORDS == 1 || word != 0 {
                for (byte, table) in word.to_le_bytes().into_iter().zip(tables) {
                    all = all | table[usize::from(byte)];
                }
            }
        }
        all
    }

    /// The vertices that `start` leads to through `within`, and itself.
    #[inline(always)]
    pub fn reach(&self, start: usize, within: VertexSet<WORDS>) -> VertexSet<WORDS> {
        let mut left = within.without(start);
        let mut newest = self.neighbours[start] & left;
        loop {
            left = left - newest;
            if newest.is_empty() || left.is_empty() {
                return within.with(start) - left;
            }
            // In a wide set, few vertices are new at each step, and the tables would cost more.
            let add = |all, vertex: usize| all | self.neighbours[vertex];
            let next = match WORDS {
                1 => self.around(newest),
                _ => newest.into_iter().fold(VertexSet::EMPTY, add),
            };
            newest = next & left;
        }
    }

    /// The connected parts of a set.
    #[inline(always)]
    pub fn pieces(&self, mut set: VertexSet<WORDS>) -> impl Iterator<Item = VertexSet<WORDS>> {
        std::iter::from_fn(move || {
            let piece = self.reach(set.lowest()?, set);
            set = set - piece;
            Some(piece)
        })
    }
}
