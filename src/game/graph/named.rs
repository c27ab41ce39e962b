//! The graphs that have names.

use super::{Graph, GraphEdge, Vertex};

/// Steps down and to the right that lead to a later square: a king's, and a knight's.
const COMPASS: [(u32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
const LEAPS: [(u32, i32); 4] = [(1, 2), (1, -2), (2, 1), (2, -1)];

/// A graph by its name and sizes. None has loops or repeated edges, so a cycle of 2 is one edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NamedGraph {
    Path(u32),
    Cycle(u32),
    Complete(u32),
    /// The hub comes first, and then this many more.
    Star(u32),
    Wheel(u32),
    /// Of this dimension. Vertices are joined if their numbers differ in one bit.
    Hypercube(u32),
    /// The outer cycle of `n`, and then `n` inner vertices, each joined to the one `k` further on.
    Petersen(u32, u32),
    /// Rows and columns, numbered row by row, as are the chess boards.
    Lattice(u32, u32),
    Queens(u32, u32),
    Kings(u32, u32),
    Knights(u32, u32),
}

impl NamedGraph {
    /// How many vertices it has, or `u64::MAX` if more.
    pub fn vertex_count(self) -> u64 {
        match self {
            Self::Path(n) | Self::Cycle(n) | Self::Complete(n) => n.into(),
            Self::Star(n) | Self::Wheel(n) => u64::from(n) + 1,
            Self::Hypercube(dimension) => 2u64.saturating_pow(dimension),
            Self::Petersen(n, _) => 2 * u64::from(n),
            Self::Lattice(rows, columns)
            | Self::Queens(rows, columns)
            | Self::Kings(rows, columns)
            | Self::Knights(rows, columns) => u64::from(rows) * u64::from(columns),
        }
    }

    /// The graph, unless it has more than `limit` vertices or more than `limit` edges.
    pub fn build(self, limit: u32) -> Option<Graph> {
        let count = u32::try_from(self.vertex_count()).ok().filter(|&count| count <= limit)?;
        let mut edges = Vec::new();
        for vertex in 0..count {
            let mut later = self.joined_to(vertex);
            later.retain(|&other| other > vertex);
            later.sort_unstable();
            later.dedup();
            edges.extend(later.into_iter().map(|other| GraphEdge::between(vertex, other)));
            if edges.len() > limit as usize {
                return None;
            }
        }
        Some(Graph::new(count, edges))
    }

    /// Neighbours of a vertex, with at least all those that come after it.
    fn joined_to(self, vertex: Vertex) -> Vec<Vertex> {
        // The vertices `step` either way round a ring of `n` that starts at `first`.
        let round = |first: u32, n: u32, step: u32| {
            [step % n, n - step % n].map(|step| first + (vertex - first + step) % n).to_vec()
        };
        let on_board = |rows: u32, columns: u32, steps: &[(u32, i32)], reach: u32| {
            let ray = |&(down, right): &(u32, i32)| {
                (1..=reach).map_while(move |times| {
                    let row = vertex / columns + down * times;
                    let column = (vertex % columns).checked_add_signed(right * times as i32)?;
                    (row < rows && column < columns).then(|| row * columns + column)
                })
            };
            steps.iter().flat_map(ray).collect()
        };
        match self {
            Self::Path(n) => on_board(1, n, &COMPASS, 1),
            Self::Cycle(n) => round(0, n, 1),
            Self::Complete(n) => (vertex..n).collect(),
            Self::Star(n) | Self::Wheel(n) if vertex == 0 => (1..=n).collect(),
            Self::Star(_) => Vec::new(),
            Self::Wheel(n) => round(1, n, 1),
            Self::Hypercube(dimension) => (0..dimension).map(|bit| vertex ^ 1 << bit).collect(),
            Self::Petersen(n, _) if vertex < n => [round(0, n, 1), vec![n + vertex]].concat(),
            Self::Petersen(n, k) => round(n, n, k),
            Self::Lattice(rows, columns) => on_board(rows, columns, &COMPASS[..2], 1),
            Self::Queens(rows, columns) => on_board(rows, columns, &COMPASS, u32::MAX),
            Self::Kings(rows, columns) => on_board(rows, columns, &COMPASS, 1),
            Self::Knights(rows, columns) => on_board(rows, columns, &LEAPS, 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::NamedGraph::*;

    #[test]
    fn named_graphs_have_their_known_sizes() {
        for (named, vertices, edges) in [
            (Path(0), 0, 0),
            (Path(7), 7, 6),
            (Cycle(1), 1, 0),
            (Cycle(2), 2, 1),
            (Cycle(9), 9, 9),
            (Complete(5), 5, 10),
            (Star(6), 7, 6),
            (Wheel(6), 7, 12),
            (Hypercube(4), 16, 32),
            (Petersen(5, 2), 10, 15),
            (Petersen(4, 2), 8, 10),
            (Lattice(3, 20), 60, 97),
            (Queens(8, 8), 64, 728),
            (Kings(8, 8), 64, 210),
            (Knights(8, 8), 64, 168),
        ] {
            let graph = named.build(1000).unwrap();
            assert_eq!((graph.span(), graph.edges().len()), (vertices, edges), "{named:?}");
        }
    }

    #[test]
    fn a_graph_past_the_limit_is_not_built() {
        for named in [Complete(1000), Hypercube(99), Queens(1, 1000), Lattice(u32::MAX, u32::MAX)] {
            assert_eq!(named.build(1000), None);
        }
    }
}
