//! Green Hackenbush under normal play, in linear time (Winning Ways, chapter 7).
//!
//! A *bridge* is an edge on no cycle, and a *block* is what stays joined without the bridges. By
//! the fusion principle, each edge of a block is worth 1. By the colon principle, a bridge is worth
//! one more than what stands on it. These values combine by nim-sum.
//!
//! For example, a triangle on the ground is 1, as it has three edges. With a stalk of two edges on
//! one corner it is 1 xor 2, which is 3. On top of one more edge, all that is 4.
//!
//! Arrows count as edges, and whatever is not joined to the ground is ignored.

use indexmap::IndexMap;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::game::graph::{Graph, GraphEdge};

const GROUND: usize = 0;

pub fn nimber(graph: &Graph) -> u64 {
    SpanningTree::new(graph).nodes[GROUND].value
}

/// An edge whose cutting leaves this nimber, if that is below the graph's own.
pub fn move_to(graph: &Graph, mut target: u64) -> Option<GraphEdge> {
    let tree = SpanningTree::new(graph);
    let nodes = &tree.nodes;
    if target >= nodes[GROUND].value {
        return None;
    }
    // A block goes by its vertex nearest the ground.
    let mut blocks = vec![GROUND; nodes.len()];
    let mut bridges = vec![Vec::new(); nodes.len()];
    for &vertex in &tree.order {
        blocks[vertex] = blocks[nodes[vertex].parent];
        if nodes[vertex].cycles == 0 {
            bridges[blocks[vertex]].push(vertex);
            blocks[vertex] = vertex;
        }
    }
    let mut block = GROUND;
    let edge = loop {
        let change = nodes[block].value ^ target;
        let worth = |above: usize| nodes[above].value + 1;
        let can_change = |&&above: &&usize| worth(above) ^ change < worth(above);
        let Some(&above) = bridges[block].iter().find(can_change) else {
            // Only the lowest bit is to change, and it comes from the block's own edges.
            break tree.edge_worth_one(|vertex| blocks[vertex] == block)?;
        };
        match worth(above) ^ change {
            0 => break nodes[above].edge,
            wanted => (block, target) = (above, wanted - 1),
        }
    };
    Some(graph.edges()[edge])
}

/// A vertex, or the far end of an edge that closes a cycle, with the edge that leads to it.
#[derive(Clone, Copy, Default)]
struct Branch {
    parent: usize,
    edge: usize,
    /// The nimber of all that lies beyond the edge, once each block is fused.
    value: u64,
    /// Each edge outside the tree closes a cycle, and has a random label. This is the nim-sum of
    /// the labels of the cycles through this edge (Pritchard and Thurimella), so it is 0 for a
    /// bridge. Two different sets of cycles have one chance in 2^128 of the same sum.
    cycles: u128,
}

/// A depth-first tree from the ground.
struct SpanningTree {
    nodes: Vec<Branch>,
    /// The vertices above the ground, each after its parent.
    order: Vec<usize>,
    /// The other edges, each from its end further from the ground.
    closers: Vec<Branch>,
}

impl SpanningTree {
    fn new(graph: &Graph) -> Self {
        let count = graph.span().max(1);
        let mut exits = vec![Vec::new(); count];
        for (index, edge) in graph.edges().iter().enumerate() {
            exits[edge.from as usize].push((index, edge.to as usize));
            exits[edge.to as usize].push((index, edge.from as usize));
        }
        let mut nodes = vec![Branch::default(); count];
        let (mut order, mut closers) = (Vec::new(), Vec::new());
        let mut is_used = vec![false; graph.edges().len()];
        let mut is_reached = vec![false; count];
        is_reached[GROUND] = true;
        let mut random = SmallRng::seed_from_u64(0);
        let mut path = vec![GROUND];
        while let Some(&parent) = path.last() {
            let Some((edge, end)) = exits[parent].pop() else {
                path.pop();
                continue;
            };
            if std::mem::replace(&mut is_used[edge], true) {
                continue;
            }
            if std::mem::replace(&mut is_reached[end], true) {
                let cycles = random.random();
                closers.push(Branch { parent, edge, value: 0, cycles });
                nodes[parent].value ^= 1;
                nodes[parent].cycles ^= cycles;
                nodes[end].cycles ^= cycles;
            } else {
                nodes[end] = Branch { parent, edge, value: 0, cycles: 0 };
                order.push(end);
                path.push(end);
            }
        }
        for &vertex in order.iter().rev() {
            let Branch { parent, value, cycles, .. } = nodes[vertex];
            nodes[parent].value ^= if cycles == 0 { value + 1 } else { value ^ 1 };
            nodes[parent].cycles ^= cycles;
        }
        Self { nodes, order, closers }
    }

    /// In a block with an odd number of edges, one whose cutting changes just the lowest bit.
    ///
    /// Edges on the same cycles form a *ring*: when one is cut, the others become two stalks. Some
    /// ring has an odd number of edges. Call two of them alike if the number of steps from one to
    /// the other, plus the value that hangs between, is even. When the two stalks are summed up,
    /// just the edges like the one that was cut carry out of the lowest bit. So the higher bits are
    /// the same problem on those edges with every value halved, and an odd number of them has an
    /// answer.
    fn edge_worth_one(&self, is_in_block: impl Fn(usize) -> bool) -> Option<usize> {
        // Each edge in order round its ring, with the nim-sum of what hangs up to there.
        let mut rings: IndexMap<u128, Vec<(usize, u64)>> = IndexMap::new();
        let branches = self.order.iter().map(|&vertex| &self.nodes[vertex]).chain(&self.closers);
        for branch in branches.filter(|branch| branch.cycles != 0 && is_in_block(branch.parent)) {
            let ring = rings.entry(branch.cycles).or_default();
            ring.push((branch.edge, branch.value ^ (ring.len() as u64 % 2)));
        }
        let mut ring = rings.into_values().find(|ring| ring.len() % 2 == 1)?;
        while ring.len() > 1 {
            let mut kinds = [Vec::new(), Vec::new()];
            for (index, (edge, sum)) in ring.into_iter().enumerate() {
                kinds[(index ^ sum as usize) % 2].push((edge, sum / 2));
            }
            ring = kinds.into_iter().find(|kind| kind.len() % 2 == 1)?;
        }
        Some(ring[0].0)
    }
}
