use std::time::{Duration, Instant};

use rand::SeedableRng;

use super::*;
use crate::game::graph::NamedGraph::*;
use crate::solver::cache::SolverCache;
use crate::solver::on_graphs::KaylesGame::{self, Arc, Node};
use crate::solver::on_graphs::{GraphSolver, Kayles, KaylesMove};
use crate::solver::{Control, Halt, SolveError};

/// The nimber, and how many positions it took.
fn solve(game: KaylesGame, graph: &Graph, budget: Budget) -> (u32, u64) {
    let (mut solver, control) = (GraphSolver::default(), Control::default());
    let nimber = Kayles { game, graph }.nimber(&mut solver, budget.with(&control)).unwrap();
    assert!(solver.memory() <= budget.memory);
    (nimber, control.progress().positions)
}

fn nimbers(game: KaylesGame, names: impl IntoIterator<Item = NamedGraph>) -> Vec<u32> {
    names.into_iter().map(|name| solve(game, &named(name), AMPLE).0).collect()
}

/// Node Kayles on paths of up to this length, by the rule of Dawson's chess.
fn dawson(most: usize) -> Vec<u32> {
    let mut values = vec![0];
    for length in 1..=most {
        let leaves =
            |at: usize| values[at.saturating_sub(1)] ^ values[length.saturating_sub(at + 2)];
        values.push((0..).find(|&value| (0..length).all(|at| leaves(at) != value)).unwrap());
    }
    values
}

/// OEIS A316632, A316533, A344227 and A002187.
#[test]
fn node_kayles_has_its_published_nimbers() {
    let lattices = nimbers(Node, (1..=16).map(|columns| Lattice(3, columns)));
    assert_eq!(lattices, [2, 1, 1, 0, 3, 3, 2, 2, 2, 3, 3, 5, 2, 4, 1, 3]);
    let petersens = nimbers(Node, (5..=26).map(|n| Petersen(n, 2)));
    assert_eq!(petersens, [1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0]);
    assert_eq!(nimbers(Node, (1..=9).map(|n| Queens(n, n))), [1, 1, 2, 1, 3, 1, 2, 3, 1]);
    assert_eq!(nimbers(Node, (0..=14).map(Path)), [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0]);
}

#[test]
fn arc_kayles_is_cram_on_a_lattice_and_octal_007_on_a_path() {
    assert_eq!(nimbers(Arc, (3..=8).map(|columns| Lattice(3, columns))), [0, 1, 1, 4, 1, 3]);
    assert_eq!(nimbers(Arc, [Lattice(4, 5), Lattice(5, 5)]), [2, 0]);
    // Octal 0.07 is Dawson's chess on a heap that is one smaller.
    assert_eq!(nimbers(Arc, (1..=41).map(Path)), dawson(40));
}

#[test]
fn every_question_agrees_with_a_brute_force() {
    let (mut random, control) = (SmallRng::seed_from_u64(1), Control::default());
    let budget = AMPLE.with(&control);
    // One solver serves both games and every graph, so any confusion between them would show.
    let mut solver = GraphSolver::default();
    for case in 0..300 {
        let (game, most) = [(Node, 18), (Arc, 12)][case % 2];
        let count = random.random_range(1..=most);
        let edges = random.random_range(0..=count * [2, 2, 6][case % 3]);
        let mut graph = random_graph(&mut random, count, edges, 0.1);
        if case % 5 == 0 {
            // It looks the same after an exchange of ends, so the mirror strategy may apply.
            let image =
                |edge: &GraphEdge| GraphEdge::between(count - 1 - edge.from, count - 1 - edge.to);
            let half = graph.edges().iter().step_by(2);
            graph = Graph::new(count, half.flat_map(|edge| [*edge, image(edge)]));
        } else {
            graph = graph.without_vertices([random.random_range(0..2 * count)]);
        }
        let (expected, moves) = plain::kayles(game, &graph);
        let position = Kayles { game, graph: &graph };
        for nimber in (0..8).rev() {
            let has = position.has_nimber(nimber, &mut solver, budget).unwrap();
            assert_eq!(has, nimber == expected, "{game:?} {graph:?}");
            let found = position.move_to(nimber, &mut solver, budget).unwrap();
            check_move(found, nimber, &moves, &graph);
        }
        assert_eq!(position.nimber(&mut solver, budget).unwrap(), expected);
        assert_eq!(solve(game, &graph, Budget { memory: 16 << 10, threads: 1 }).0, expected);
    }
}

#[test]
fn sets_of_every_width_agree_with_a_brute_force() {
    let mut random = SmallRng::seed_from_u64(2);
    for (game, count, span) in [(Node, 20, 100), (Node, 20, 256), (Arc, 14, 128), (Arc, 14, 200)] {
        for _ in 0..3 {
            // Vertices are replaced by cliques in Node Kayles, which changes nothing. In Arc Kayles,
            // a clique of 4k more vertices is 0 and comes first in the host.
            let small = random_graph(&mut random, count, 2 * count, 0.0);
            let neighbours = small.neighbours();
            let span = span - (span - count) % 4;
            let is_joined = |one: u32, other: u32| match game {
                Node => {
                    one % count == other % count
                        || neighbours[(one % count) as usize].contains(&(other % count))
                }
                Arc => one >= count || neighbours[one as usize].contains(&other),
            };
            let pairs = (0..span).flat_map(|other| (0..other).map(move |one| (one, other)));
            let edges = pairs.filter(|&(one, other)| is_joined(one, other));
            let large = Graph::new(span, edges.map(|(one, other)| GraphEdge::between(one, other)));
            assert_eq!(solve(game, &large, AMPLE).0, plain::kayles(game, &small).0, "{small:?}");
        }
    }
}

#[test]
fn answers_do_not_depend_on_threads_or_memory() {
    let (mut random, control) = (SmallRng::seed_from_u64(3), Control::default());
    for (game, count, edges) in [(Node, 32, 70), (Arc, 21, 36)].repeat(3) {
        let position = Kayles { game, graph: &random_graph(&mut random, count, edges, 0.0) };
        let budgets = [(256 << 20, 1), (256 << 20, 2), (8 << 20, 5), (1 << 20, 2)];
        let answers = budgets.map(|(memory, threads)| {
            let (mut solver, budget) = (GraphSolver::default(), Budget { memory, threads });
            let nimber = position.nimber(&mut solver, budget.with(&control)).unwrap();
            let winner = position.move_to(0, &mut solver, budget.with(&control)).unwrap();
            assert!(solver.memory() <= memory);
            assert_eq!(winner.is_none(), nimber == 0);
            (nimber, winner)
        });
        assert_eq!(answers, [answers[0]; 4], "{:?}", position.graph);
    }
}

#[test]
fn a_graph_costs_what_its_distinct_parts_cost_however_it_is_numbered() {
    let (mut random, paths) = (SmallRng::seed_from_u64(4), dawson(250));
    let comb = tree(100, |vertex| if vertex < 50 { vertex - 1 } else { vertex - 50 });
    for (game, graph, expected, most) in [
        (Node, named(Path(250)), Some(paths[250]), 40_000),
        (Node, named(Cycle(101)), Some(u32::from(paths[98] == 0)), 10_000),
        (Node, named(Star(254)), Some(2), 10),
        (Node, named(Complete(256)), Some(1), 10),
        (Arc, named(Complete(255)), Some(1), 1000),
        (Arc, named(Star(255)), Some(1), 10),
        (Node, tree(127, |vertex| (vertex - 1) / 2), None, 10_000),
        (Node, comb, Some(0), 10_000),
    ] {
        let (nimber, positions) = solve(game, &shuffled(&graph, &mut random), AMPLE);
        assert_eq!(nimber, expected.unwrap_or_else(|| solve(game, &graph, AMPLE).0));
        assert!(positions < most, "{positions} positions for {} edges", graph.edges().len());
    }
}

#[test]
fn the_mirror_strategy_plays_the_largest_graphs_with_no_search() {
    let (mut random, control) = (SmallRng::seed_from_u64(5), Control::default());
    // With no memory, any search fails at once.
    let budget = Budget { memory: 0, threads: 1 }.with(&control);
    let mut solver = GraphSolver::default();
    for name in [Lattice(16, 16), Hypercube(4), Petersen(128, 2), Knights(12, 12), Cycle(256)] {
        for game in [Node, Arc] {
            let position = Kayles { game, graph: &shuffled(&named(name), &mut random) };
            assert_eq!(position.nimber(&mut solver, budget).unwrap(), 0);
            assert_eq!(position.move_to(0, &mut solver, budget).unwrap(), None);
        }
    }
    let hypercube = Kayles { game: Node, graph: &named(Hypercube(8)) };
    assert_eq!(hypercube.nimber(&mut solver, budget).unwrap(), 0);
    for name in [Lattice(15, 15), Queens(15, 15), Kings(15, 15)] {
        let position = Kayles { game: Node, graph: &named(name) };
        assert!(!position.has_nimber(0, &mut solver, budget).unwrap());
        assert_eq!(position.move_to(0, &mut solver, budget).unwrap(), Some(KaylesMove(112, None)));
    }
}

#[test]
fn a_stop_is_prompt_and_leaves_the_memo_sound() {
    let (control, mut solver) = (Control::default(), GraphSolver::default());
    let budget = Budget { memory: 64 << 20, threads: 2 };
    let hopeless = Kayles { game: Node, graph: &named(Lattice(15, 17)) };
    std::thread::scope(|scope| {
        let search = scope.spawn(|| hopeless.nimber(&mut solver, budget.with(&control)));
        let deadline = Instant::now() + Duration::from_secs(60);
        while control.progress().positions < 10_000 && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
        control.stop();
        assert!(matches!(search.join().unwrap(), Err(SolveError::Halt(Halt::Stopped))));
    });
    let smaller = Kayles { game: Node, graph: &named(Lattice(3, 12)) };
    assert_eq!(smaller.nimber(&mut solver, budget.with(&Control::default())).unwrap(), 5);
}

#[test]
fn what_is_too_large_is_refused() {
    let (mut random, control) = (SmallRng::seed_from_u64(6), Control::default());
    let refusal = |game, graph: &Graph, memory| {
        let budget = Budget { memory, threads: 1 }.with(&control);
        Kayles { game, graph }.nimber(&mut GraphSolver::default(), budget).unwrap_err()
    };
    assert!(matches!(refusal(Node, &named(Path(257)), 1 << 20), SolveError::TooManyVertices(256)));
    // Its lists of moves alone would not fit.
    let dense = random_graph(&mut random, 200, 10_000, 0.0);
    assert!(matches!(refusal(Arc, &dense, 1 << 20), SolveError::Halt(Halt::OutOfMemory { .. })));
}
