mod geography;
mod hackenbush;
mod kayles;
mod plain;

use std::fmt::Debug;

use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use crate::game::graph::{Graph, GraphEdge, NamedGraph, Vertex};
use crate::solver::Budget;

const AMPLE: Budget = Budget { memory: 256 << 20, threads: 1 };

fn named(name: NamedGraph) -> Graph {
    name.build(1 << 20).unwrap()
}

/// It may have loops and repeated edges.
fn random_graph(random: &mut SmallRng, vertices: u32, edges: u32, arrows: f64) -> Graph {
    let edge = |_| {
        let (from, to) = (random.random_range(0..vertices), random.random_range(0..vertices));
        let make = if random.random_bool(arrows) { GraphEdge::arrow } else { GraphEdge::between };
        make(from, to)
    };
    Graph::new(vertices, (0..edges).map(edge))
}

/// A tree, by the parent of each vertex but the first.
fn tree(vertices: u32, mut parent: impl FnMut(Vertex) -> Vertex) -> Graph {
    Graph::new(vertices, (1..vertices).map(|vertex| GraphEdge::between(parent(vertex), vertex)))
}

/// The same graph with other numbers.
fn shuffled(graph: &Graph, random: &mut SmallRng) -> Graph {
    let mut numbers: Vec<Vertex> = graph.vertices().collect();
    numbers.shuffle(random);
    let edge = |edge: &GraphEdge| {
        GraphEdge::between(numbers[edge.from as usize], numbers[edge.to as usize])
    };
    Graph::new(numbers.len() as u32, graph.edges().iter().map(edge))
}

/// A move to the target must be found if there is one, and must lead there.
fn check_move<M: Debug + PartialEq>(found: Option<M>, target: u32, moves: &[(M, u32)], on: &Graph) {
    match found {
        Some(found) => assert!(moves.contains(&(found, target)), "to {target} on {on:?}"),
        None => assert!(moves.iter().all(|&(_, left)| left != target), "to {target} on {on:?}"),
    }
}
