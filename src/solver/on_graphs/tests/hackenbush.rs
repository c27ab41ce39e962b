use rand::SeedableRng;

use super::*;
use crate::game::graph::NamedGraph::*;
use crate::solver::on_graphs::hackenbush::{move_to, nimber};

/// A cycle through the ground, with stalks of up to this height on it.
fn arch(random: &mut SmallRng, length: u32, height: u32) -> Graph {
    let mut edges = named(Cycle(length)).edges().to_vec();
    let mut count = length;
    for mut top in 0..length {
        for _ in 0..random.random_range(0..=height) {
            edges.push(GraphEdge::between(top, count));
            (top, count) = (count, count + 1);
        }
    }
    Graph::new(count, edges)
}

fn check_move_to(graph: &Graph, target: u64) {
    let edge = move_to(graph, target).unwrap();
    assert_eq!(nimber(&graph.without_edge(edge)), target);
}

#[test]
fn nimbers_and_moves_agree_with_a_brute_force() {
    let mut random = SmallRng::seed_from_u64(1);
    for _ in 0..1000 {
        let (count, edges) = (random.random_range(1..=9), random.random_range(0..=9));
        let graph = random_graph(&mut random, count, edges, 0.1);
        let (expected, moves) = plain::hackenbush(&graph);
        assert_eq!(nimber(&graph), u64::from(expected), "{graph:?}");
        for target in 0..expected {
            check_move(move_to(&graph, target.into()), target, &moves, &graph);
        }
        assert_eq!(move_to(&graph, expected.into()), None);
    }
    assert_eq!((nimber(&Graph::default()), move_to(&Graph::default(), 0)), (0, None));
}

#[test]
fn every_smaller_nimber_is_reached_on_larger_graphs() {
    let mut random = SmallRng::seed_from_u64(2);
    for case in 0..600 {
        let (length, edges) = (random.random_range(3..30), random.random_range(40..70));
        let graph = if case % 2 == 0 {
            arch(&mut random, length, 9)
        } else {
            random_graph(&mut random, 45, edges, 0.0)
        };
        (0..nimber(&graph)).for_each(|target| check_move_to(&graph, target));
    }
}

#[test]
fn a_hundred_thousand_edges_need_no_deep_stack() {
    let stalk = named(Path(100_001));
    assert_eq!(nimber(&stalk), 100_000);
    // With nimber 1, only a cut in the cycle itself need win.
    let mut random = SmallRng::seed_from_u64(3);
    let arches = std::iter::repeat_with(|| arch(&mut random, 50_001, 2));
    let arch = arches.take(50).find(|arch| nimber(arch) == 1).unwrap();
    for graph in [stalk, named(Cycle(100_001)), named(Lattice(224, 225)), arch] {
        check_move_to(&graph, 0);
    }
}
