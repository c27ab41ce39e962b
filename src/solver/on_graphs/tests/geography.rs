use rand::SeedableRng;

use super::*;
use crate::game::graph::NamedGraph::*;
use crate::solver::on_graphs::{Geography, GraphSolver};
use crate::solver::{Control, SolveError};

fn nimber(graph: &Graph, budget: Budget) -> Result<u32, SolveError> {
    Geography::new(graph, 0).nimber(&mut GraphSolver::default(), budget.with(&Control::default()))
}

fn winning_move(graph: &Graph, token: Vertex) -> Option<Vertex> {
    let (mut solver, control) = (GraphSolver::default(), Control::default());
    let found = Geography::new(graph, token).move_to(0, &mut solver, AMPLE.with(&control));
    assert_eq!(control.progress().positions, 0);
    found.unwrap()
}

#[test]
fn nimbers_and_moves_agree_with_a_brute_force() {
    let (mut random, control) = (SmallRng::seed_from_u64(1), Control::default());
    let (mut solver, budget) = (GraphSolver::default(), AMPLE.with(&control));
    for case in 0..1500 {
        let count = random.random_range(1..=11);
        let edges = random.random_range(0..=3 * count);
        let graph = random_graph(&mut random, count, edges, [0.0, 0.5, 1.0][case % 3]);
        let token = random.random_range(0..count);
        let graph = graph.without_vertices([token + random.random_range(1..=count)]);
        let (expected, moves) = plain::geography(&graph, token);
        let position = Geography::new(&graph, token);
        for target in (0..5).rev() {
            let found = position.move_to(target, &mut solver, budget).unwrap();
            check_move(found, target, &moves, &graph);
        }
        assert_eq!(position.nimber(&mut solver, budget).unwrap(), expected, "{token} {graph:?}");
    }
}

/// A wrong matching would soon have the winner without a move, or the loser with a winning one.
#[test]
fn a_matching_wins_every_game_on_larger_graphs() {
    let mut random = SmallRng::seed_from_u64(2);
    for case in 0..150 {
        let (mut graph, mut token) = (random_graph(&mut random, 80, 90 + case, 0.0), 0);
        let mut should_win = winning_move(&graph, token).is_some();
        loop {
            let found = winning_move(&graph, token);
            assert_eq!(found.is_some(), should_win, "{token} {graph:?}");
            let Some(next) = found.or(graph.neighbours()[token as usize].pop()) else { break };
            (graph, token, should_win) = (graph.without_vertices([token]), next, !should_win);
        }
    }
}

#[test]
fn large_graphs_need_no_search_if_they_lack_arrows_or_cycles() {
    assert_eq!(winning_move(&named(Lattice(101, 101)), 0), None);
    assert!(winning_move(&named(Kings(100, 100)), 0).is_some());
    assert_eq!(nimber(&named(Lattice(101, 101)), AMPLE).unwrap(), 0);
    assert_eq!(nimber(&named(Path(50_000)), AMPLE).unwrap(), 1);
    // With an arrow from each vertex to every later one, it is a Nim pile.
    let onward = |edge: &GraphEdge| GraphEdge::arrow(edge.from, edge.to);
    let pile = Graph::new(0, named(Complete(300)).edges().iter().map(onward));
    assert_eq!(nimber(&pile, AMPLE).unwrap(), 299);
}

#[test]
fn a_search_goes_to_the_greatest_depth_and_refuses_more() {
    assert_eq!(nimber(&named(Cycle(256)), AMPLE).unwrap(), 1);
    assert_eq!(nimber(&named(Complete(40)), AMPLE).unwrap(), 1);
    let ring =
        |count| Graph::new(0, (0..count).map(|at| GraphEdge::arrow(at, at % (count - 1) + 1)));
    assert_eq!(nimber(&ring(256), AMPLE).unwrap(), 1);
    assert!(matches!(nimber(&ring(257), AMPLE), Err(SolveError::TooManyVertices(256))));

    // A Nim pile of 69, which a cycle at its end keeps from being solved in one pass.
    let mut edges = named(Complete(70)).edges().to_vec();
    edges.iter_mut().for_each(|edge| edge.is_arrow = true);
    edges.extend([(69, 70), (70, 71), (71, 69)].map(|(from, to)| GraphEdge::arrow(from, to)));
    assert!(matches!(nimber(&Graph::new(0, edges), AMPLE), Err(SolveError::NimberTooLarge(63))));
}

#[test]
fn answers_do_not_depend_on_threads_or_memory() {
    let mut random = SmallRng::seed_from_u64(3);
    for (count, edges, arrows) in [(40, 90, 0.0), (30, 90, 0.9)].repeat(3) {
        let graph = random_graph(&mut random, count, edges, arrows);
        let answers = [(256 << 20, 1), (256 << 20, 3), (1 << 20, 1)]
            .map(|(memory, threads)| nimber(&graph, Budget { memory, threads }).unwrap());
        assert_eq!(answers, [answers[0]; 3], "{graph:?}");
    }
}
