//! The mirror strategy. If the vertices can be paired so that exchanging every pair leaves the
//! graph the same, and no vertex is next to its partner, the second player answers each move with
//! its image and wins. That holds for both Node Kayles and Arc Kayles.

use super::host::HostGraph;
use super::set::VertexSet;

/// How many partners are tried for each vertex, on average, before the search gives up.
const TRIES_PER_VERTEX: usize = 64;

/// Whether such a pairing was found. Partners have the same colour, and in `order` each of the
/// piece's vertices but the first is next to an earlier one.
pub fn has_mirror<const WORDS: usize>(
    host: &HostGraph<WORDS>,
    piece: VertexSet<WORDS>,
    colours: &[u64],
    order: &[u8],
) -> bool {
    let unpaired = order.iter().fold(0, |sum, &vertex| sum ^ colours[usize::from(vertex)]);
    if unpaired != 0 {
        return false;
    }
    let tries = TRIES_PER_VERTEX * order.len();
    let mut pairing = Pairing { host, piece, colours, partners: [0; 256], tries };
    // The farthest partner is tried first, since a nearer one is more often a reflection, which
    // fails only at its axis.
    let mut farthest_first = order.iter().rev().map(|&vertex| usize::from(vertex));
    farthest_first.any(|other| pairing.pair(order, other, VertexSet::EMPTY))
}

struct Pairing<'a, const WORDS: usize> {
    host: &'a HostGraph<WORDS>,
    piece: VertexSet<WORDS>,
    colours: &'a [u64],
    partners: [u8; 256],
    tries: usize,
}

impl<const WORDS: usize> Pairing<'_, WORDS> {
    /// Pairs the first vertex of `order` with `other`, and then the rest, by backtracking.
    fn pair(&mut self, order: &[u8], other: usize, paired: VertexSet<WORDS>) -> bool {
        let (vertex, neighbours) = (usize::from(order[0]), &self.host.neighbours);
        let fits = self.colours[other] == self.colours[vertex]
            && !neighbours[vertex].with(vertex).has(other)
            && neighbours[other] & paired == self.images(vertex, paired);
        if !fits || self.tries == 0 {
            return false;
        }
        self.tries -= 1;
        (self.partners[vertex], self.partners[other]) = (other as u8, vertex as u8);
        let paired = paired.with(vertex).with(other);
        let Some(next) = order.iter().position(|&vertex| !paired.has(vertex.into())) else {
            return true;
        };
        let images = self.images(order[next].into(), paired);
        let near = images.into_iter().fold(self.piece, |near, image| near & neighbours[image]);
        (near - paired).into_iter().any(|other| self.pair(&order[next..], other, paired))
    }

    /// The partners of a vertex's neighbours, as far as they have any.
    fn images(&self, vertex: usize, paired: VertexSet<WORDS>) -> VertexSet<WORDS> {
        let neighbours = self.host.neighbours[vertex] & paired;
        neighbours.into_iter().map(|other| usize::from(self.partners[other])).collect()
    }
}
