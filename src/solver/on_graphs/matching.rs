//! Maximum matchings, by Edmonds' blossoms.
//!
//! A tree of alternating paths is grown from each vertex that has no mate. If it reaches another
//! such vertex, the matching grows. If not, no later path can use the tree, so it is left standing.
//! At the end, the vertices at an even depth are those that some maximum matching leaves out
//! (Gallai and Edmonds).

use crate::game::graph::Vertex;
use crate::solver::control::{Control, Halt};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Unreached,
    Even,
    Odd,
    /// Not part of the graph.
    Absent,
}

#[derive(Clone, Copy)]
struct ForestVertex {
    depth: Depth,
    mate: Option<usize>,
    /// Where a path goes on towards the root, after it comes here from the mate.
    link: usize,
    /// Leads towards the base of its blossom, which leads to itself.
    blossom: usize,
    /// The last walk of `meeting_point` that passed.
    walk: u64,
}

struct AlternatingForest {
    vertices: Vec<ForestVertex>,
    /// The even vertices of the tree being grown.
    queue: Vec<usize>,
    walks: u64,
}

/// For each number, whether some maximum matching among `vertices` leaves it out.
pub fn left_out(
    neighbours: &[Vec<Vertex>],
    vertices: impl Iterator<Item = usize> + Clone,
    control: &Control,
) -> Result<Vec<bool>, Halt> {
    let absent =
        |blossom| ForestVertex { depth: Depth::Absent, mate: None, link: 0, blossom, walk: 0 };
    let all = (0..neighbours.len()).map(absent).collect();
    let mut forest = AlternatingForest { vertices: all, queue: Vec::new(), walks: 0 };
    for vertex in vertices.clone() {
        forest.vertices[vertex].depth = Depth::Unreached;
    }
    let mut unchecked = 0;
    for root in vertices {
        if forest.vertices[root].mate.is_none() {
            forest.grow(root, neighbours);
            unchecked += forest.queue.len();
        }
        if unchecked >= CHECK_INTERVAL {
            unchecked = 0;
            control.check()?;
        }
    }
    Ok(forest.vertices.iter().map(|vertex| vertex.depth == Depth::Even).collect())
}

/// How many vertices are visited between checks for a stop.
const CHECK_INTERVAL: usize = 1 << 14;

impl AlternatingForest {
    fn grow(&mut self, root: usize, neighbours: &[Vec<Vertex>]) {
        self.queue.clear();
        self.make_even(root);
        let mut next = 0;
        while let Some(&vertex) = self.queue.get(next) {
            next += 1;
            for other in neighbours[vertex].iter().map(|&other| other as usize) {
                let depth = self.vertices[other].depth;
                match depth {
                    Depth::Unreached => {
                        self.vertices[other].link = vertex;
                        let Some(mate) = self.vertices[other].mate else {
                            self.clear_tree();
                            return self.augment(other);
                        };
                        self.vertices[other].depth = Depth::Odd;
                        self.make_even(mate);
                    }
                    Depth::Even if self.base(vertex) != self.base(other) => {
                        let base = self.meeting_point(vertex, other);
                        self.shrink(vertex, other, base);
                        self.shrink(other, vertex, base);
                    }
                    _ => {}
                }
            }
        }
    }

    fn make_even(&mut self, vertex: usize) {
        self.vertices[vertex].depth = Depth::Even;
        self.queue.push(vertex);
    }

    fn clear_tree(&mut self) {
        for &even in &self.queue {
            for vertex in self.vertices[even].mate.into_iter().chain([even]) {
                self.vertices[vertex].depth = Depth::Unreached;
                self.vertices[vertex].blossom = vertex;
            }
        }
    }

    /// Exchanges the edges in and out of the matching, from here to the root.
    fn augment(&mut self, end: usize) {
        let mut next = Some(end);
        while let Some(vertex) = next {
            let link = self.vertices[vertex].link;
            self.vertices[vertex].mate = Some(link);
            next = self.vertices[link].mate.replace(vertex);
        }
    }

    fn base(&mut self, mut vertex: usize) -> usize {
        while self.vertices[vertex].blossom != vertex {
            let further = self.vertices[self.vertices[vertex].blossom].blossom;
            self.vertices[vertex].blossom = further;
            vertex = further;
        }
        vertex
    }

    /// The first base on the paths from both vertices to their root. The two take turns to step.
    fn meeting_point(&mut self, one: usize, other: usize) -> usize {
        self.walks += 1;
        let mut ends = [Some(one), Some(other)];
        loop {
            if let Some(end) = ends[0] {
                let base = self.base(end);
                if std::mem::replace(&mut self.vertices[base].walk, self.walks) == self.walks {
                    return base;
                }
                ends[0] = self.vertices[base].mate.map(|mate| self.vertices[mate].link);
            }
            ends.reverse();
        }
    }

    /// Adds one side of an odd cycle to the blossom at `base`. Its paths may now go either way
    /// round, and so all its vertices are even.
    fn shrink(&mut self, mut vertex: usize, mut across: usize, base: usize) {
        while self.base(vertex) != base
            && let Some(mate) = self.vertices[vertex].mate
        {
            self.vertices[vertex].link = across;
            if self.vertices[mate].depth == Depth::Odd {
                self.make_even(mate);
            }
            for member in [vertex, mate] {
                if self.vertices[member].blossom == member {
                    self.vertices[member].blossom = base;
                }
            }
            (vertex, across) = (self.vertices[mate].link, mate);
        }
    }
}
