use super::kernel::{OptionBatch, estimate};
use super::*;
use crate::solver::cache::SolverCache;
use crate::solver::piece_search::{Fact, Nimbers, PieceMemo};
use crate::solver::{Budget, Control};
use BoardKind::{Cram, Grid};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

const AMPLE: Budget = budget(256 << 20, 1);

const fn budget(memory: u64, threads: usize) -> Budget {
    Budget { memory, threads }
}

fn full(rows: u64, columns: u64) -> Shape {
    Shape::full(rows, columns).unwrap()
}

fn solve(kind: BoardKind, shape: Shape, budget: Budget) -> u32 {
    let mut solver = BoardSolver::default();
    let nimber = solver.nimber(kind, shape, budget.with(&Control::default()));
    assert!(solver.memory() <= budget.memory);
    nimber.unwrap()
}

fn plain_moves(kind: BoardKind, shape: Shape) -> Vec<u64> {
    let columns = shape.columns();
    let mut moves = Vec::new();
    for at in 0..shape.area() {
        if kind == Grid {
            moves.push(1 << at);
        }
        if at % columns + 1 < columns {
            moves.push(3 << at);
        }
        if at + columns < shape.area() {
            moves.push(1 << at | 1 << (at + columns));
        }
    }
    moves.retain(|removed| shape.bits() & removed == *removed);
    moves
}

/// The mex rule and nothing else.
fn brute_force(moves: &[u64], bits: u64, memo: &mut HashMap<u64, u32>) -> u32 {
    if let Some(&nimber) = memo.get(&bits) {
        return nimber;
    }
    let legal = moves.iter().filter(|&&removed| bits & removed == removed);
    let seen =
        legal.fold(0u64, |seen, removed| seen | 1 << brute_force(moves, bits ^ removed, memo));
    memo.insert(bits, seen.trailing_ones());
    seen.trailing_ones()
}

/// Mostly joined squares, anywhere on a board of any proportions. One in four is symmetric.
fn random_shape(random: &mut SmallRng, squares: u32) -> Shape {
    let short = random.random_range(1..=8);
    let long = [64 / short, random.random_range(short..=64 / short)][random.random_range(0..2)];
    let board = if random.random() { full(short, long) } else { full(long, short) };
    let symmetric = random.random_ratio(1, 4);
    let pairs = plain_moves(Cram, board);
    let mut bits = 1u64 << (board.area() / 2);
    while bits.count_ones() < squares.min(board.area()) {
        let pair = pairs[random.random_range(0..pairs.len())];
        if bits & pair != 0 || random.random_ratio(1, 60) {
            bits |= pair;
        }
        if symmetric {
            bits |= bits.reverse_bits() >> (64 - board.area());
        }
    }
    board.with_bits(bits)
}

/// From Piotr Beling's impartial-games README; the 3xN figures are Lemoine and Viennot's.
#[test]
fn cram_rectangles_have_their_published_nimbers() {
    let strips = (3..).zip([0, 1, 1, 4, 1, 3, 1, 2]).map(|(columns, nimber)| (3, columns, nimber));
    for (rows, columns, nimber) in
        strips.chain([(4, 4, 0), (4, 5, 2), (7, 4, 3), (5, 5, 0), (5, 6, 2)])
    {
        assert_eq!(solve(Cram, full(rows, columns), AMPLE), nimber, "{rows}x{columns}");
    }
}

/// From a brute force, confirmed for the larger boards by a search built on igs 0.1.4.
#[test]
fn grid_rectangles_have_their_known_nimbers() {
    for (rows, columns, nimber) in [
        (2, 2, 0),
        (2, 3, 2),
        (2, 5, 3),
        (3, 3, 1),
        (3, 4, 1),
        (3, 6, 2),
        (4, 4, 0),
        (4, 5, 1),
        (5, 5, 1),
    ] {
        assert_eq!(solve(Grid, full(rows, columns), AMPLE), nimber, "{rows}x{columns}");
    }
}

/// A Grid strip is Kayles (OEIS A002186); a Cram strip is Dawson's chess, less one (A002187).
#[test]
fn the_longest_strips_are_heap_games() {
    for (length, kayles, dawson) in [(62, 2, 1), (63, 8, 0), (64, 1, 4)] {
        for strip in [full(1, length), full(length, 1)] {
            assert_eq!((solve(Grid, strip, AMPLE), solve(Cram, strip, AMPLE)), (kayles, dawson));
        }
    }
}

#[test]
fn every_query_agrees_with_a_brute_force() {
    let mut random = SmallRng::seed_from_u64(1);
    let control = Control::default();
    // One solver serves every kind and width, so any confusion between them would show.
    let mut solver = BoardSolver::default();
    for case in 0..400 {
        let (kind, most) = [(Grid, 11), (Cram, 19)][case % 2];
        let squares = random.random_range(1..=most);
        let shape = random_shape(&mut random, squares);
        let moves = plain_moves(kind, shape);
        let mut memo = HashMap::new();
        let expected = brute_force(&moves, shape.bits(), &mut memo);
        for nimber in (0..9).rev() {
            let has = solver.has_nimber(kind, shape, nimber, AMPLE.with(&control));
            assert_eq!(has, Ok(nimber == expected), "{kind:?} {shape:?}");
            let leaves = |removed: &u64| memo[&(shape.bits() ^ removed)] == nimber;
            let found = solver.move_to(kind, shape, nimber, AMPLE.with(&control)).unwrap();
            assert_eq!(found.is_some(), moves.iter().any(leaves), "{kind:?} {shape:?}");
            assert!(found.is_none_or(|removed| moves.contains(&removed) && leaves(&removed)));
        }
        assert_eq!(solver.nimber(kind, shape, AMPLE.with(&control)), Ok(expected));
        assert_eq!(solve(kind, shape, budget(16 << 10, 1)), expected);
    }
}

#[test]
fn answers_do_not_depend_on_threads_or_memory() {
    let mut random = SmallRng::seed_from_u64(2);
    let control = Control::default();
    for (kind, squares) in [(Cram, 27), (Grid, 19)].repeat(4) {
        let shape = random_shape(&mut random, squares);
        let budgets = [
            AMPLE,
            budget(256 << 20, 2),
            budget(8 << 20, 5),
            budget(1 << 20, 2),
            budget(100 << 10, 1),
        ];
        let answers = budgets.map(|budget| {
            let mut solver = BoardSolver::default();
            let nimber = solver.nimber(kind, shape, budget.with(&control)).unwrap();
            let winner = solver.move_to(kind, shape, 0, budget.with(&control)).unwrap();
            assert!(solver.memory() <= budget.memory);
            assert_eq!(winner.is_none(), nimber == 0);
            (nimber, winner)
        });
        assert_eq!(answers, [answers[0]; 5], "{kind:?} {shape:?}");
    }
}

#[test]
fn what_a_sweep_leaves_in_the_memo_agrees_with_the_search() {
    let (shape, control) = (full(3, 7).with_bits(!1), Control::default());
    let (mut swept, mut searched) = (BoardSolver::default(), BoardSolver::default());
    swept.nimber(Grid, shape, AMPLE.with(&control)).unwrap();
    assert!(control.progress().positions > 100_000, "no sweep ran");
    for removed in plain_moves(Grid, shape).into_iter().step_by(5) {
        let option = shape.with_bits(shape.bits() ^ removed);
        let expected = searched.nimber(Grid, option, budget(1 << 20, 1).with(&control));
        assert_eq!(swept.nimber(Grid, option, AMPLE.with(&control)), expected);
    }
}

#[test]
fn the_mirror_strategy_plays_the_largest_boards_with_no_search() {
    let control = Control::default();
    let mut solver = BoardSolver::default();
    for kind in [Grid, Cram] {
        for board in [full(8, 8), full(2, 32), full(6, 10)] {
            assert_eq!(solver.nimber(kind, board, AMPLE.with(&control)), Ok(0));
            assert_eq!(solver.move_to(kind, board, 0, AMPLE.with(&control)), Ok(None));
            let reply = solver.move_to(kind, board.with_bits(!0b110), 0, AMPLE.with(&control));
            assert_eq!(reply, Ok(Some(0b11 << (board.area() - 3))));
        }
        assert_eq!(solver.move_to(kind, full(7, 8), 0, AMPLE.with(&control)), Ok(Some(0b11 << 27)));
    }
    assert_eq!(solver.move_to(Grid, full(7, 9), 0, AMPLE.with(&control)), Ok(Some(1 << 31)));
    assert_eq!((control.progress().positions, solver.memory()), (0, 0));
}

#[test]
fn a_stop_is_prompt_and_leaves_the_memo_sound() {
    for (kind, threads, nimber) in [(Cram, 1, 2), (Cram, 3, 2), (Grid, 2, 1)] {
        let (control, mut solver) = (Control::default(), BoardSolver::default());
        let budget = budget(64 << 20, threads);
        let hopeless = full(12, 5).with_bits(!1);
        std::thread::scope(|scope| {
            let worker = std::thread::Builder::new().stack_size(256 << 10);
            let search =
                worker.spawn_scoped(scope, || solver.nimber(kind, hopeless, budget.with(&control)));
            let deadline = Instant::now() + Duration::from_secs(60);
            while control.progress().positions < 10_000 && Instant::now() < deadline {
                std::thread::sleep(Duration::from_millis(1));
            }
            control.stop();
            assert_eq!(search.unwrap().join().unwrap(), Err(Halt::Stopped));
        });
        let smaller = if kind == Cram { full(6, 5) } else { full(5, 5) };
        assert_eq!(solver.nimber(kind, smaller, budget.with(&Control::default())), Ok(nimber));
    }
}

#[test]
fn memory_follows_need_and_a_lowered_budget() {
    let (control, mut solver) = (Control::default(), BoardSolver::default());
    assert_eq!(solver.memory(), 0);
    assert_eq!(solver.nimber(Cram, full(3, 4), AMPLE.with(&control)), Ok(1));
    assert!(solver.memory() < 32 << 10);
    assert_eq!(solver.nimber(Cram, full(4, 7), AMPLE.with(&control)), Ok(3));
    assert!(solver.memory() > 64 << 10);
    assert_eq!(solver.nimber(Cram, full(4, 5), budget(64 << 10, 1).with(&control)), Ok(2));
    assert!(solver.memory() <= 64 << 10);
    let refused = solver.nimber(Cram, full(4, 5), budget(0, 1).with(&control));
    assert!(matches!(refused, Err(Halt::OutOfMemory { .. })));
}

#[test]
fn the_fastest_kernels_agree_with_the_portable_ones() {
    let mut random = SmallRng::seed_from_u64(3);
    for kind in [Grid, Cram].repeat(500) {
        let squares = random.random_range(2..=64);
        let (geometry, bits) = Geometry::fit(kind, random_shape(&mut random, squares));
        let options = std::array::from_fn(|at| {
            bits & !(0..at).fold(!0, |holes, _| holes & random.random::<u64>())
        });
        let seeds = u64::MAX << random.random_range(0..64);
        let [fast, portable] = [Kernels::fastest(), Kernels::PORTABLE].map(|kernels| {
            let mut batch = OptionBatch::default();
            (kernels.describe)(&geometry, &options, seeds, &mut batch);
            (batch.piece, batch.rest, batch.key, (kernels.estimate)(&geometry, &options))
        });
        assert_eq!(fast, portable, "{geometry:?}");
    }
}

#[test]
fn keys_count_the_free_pentominoes() {
    let (geometry, board) = Geometry::fit(Grid, full(5, 5));
    let fives = (0..board).filter(|bits| bits.count_ones() == 5);
    let joined = fives.filter(|&bits| geometry.pieces(bits).count() == 1);
    let keys: HashSet<_> = joined.map(|bits| canonical(&geometry, bits).0).collect();
    assert_eq!(keys.len(), 12);
}

#[test]
fn threads_that_fight_over_the_memo_never_read_a_wrong_fact() {
    let mut memo = PieceMemo::<u64>::default();
    memo.grow(memo.next_size(u64::MAX).unwrap(), &Control::default()).unwrap();
    let truth = |tag: usize, key: u64| (key % 13) as u32 + tag as u32;
    std::thread::scope(|scope| {
        for seed in 0..4 {
            let memo = &memo;
            scope.spawn(move || {
                let mut random = SmallRng::seed_from_u64(seed);
                for _ in 0..50_000 {
                    let (tag, key) = (random.random_range(0..3), random.random_range(1..400));
                    let (exact, partial) = (
                        Fact::exactly(truth(tag, key)),
                        Fact::none_of(Nimbers::below(truth(tag, key))),
                    );
                    assert!([Fact::default(), exact, partial].contains(&memo.get(tag, key)));
                    memo.put(tag, key, if random.random() { exact } else { partial });
                }
            });
        }
    });
}

#[test]
#[ignore = "a tool that prints new weights for order.rs"]
fn fit_order_weights() {
    let mut random = SmallRng::seed_from_u64(4);
    // Each sample is the sizes of a piece's features, and the logarithm of its search's size.
    let mut samples: Vec<([f64; 7], f64)> = Vec::new();
    while samples.len() < 3000 {
        let squares = random.random_range(14..=30);
        let shape = random_shape(&mut random, squares);
        let [(geometry, bits)] = pieces_to_solve(Cram, shape)[..] else { continue };
        let control = Control::default();
        BoardSolver::default().has_nimber(Cram, shape, 0, AMPLE.with(&control)).unwrap();
        let sizes = estimate::features(&geometry, bits).map(|set| f64::from(set.count_ones()));
        samples.push((sizes, (control.progress().positions as f64).ln_1p()));
    }
    // Least squares by coordinate descent. Each sample's second field becomes its residual.
    let mut weights = [0.0; 7];
    for index in (0..7).cycle().take(70_000) {
        let mean = samples.iter().map(|(sizes, _)| sizes[index]).sum::<f64>() / 3000.0;
        let (product, square) = samples.iter().fold((0.0, 0.0), |sums, (sizes, residual)| {
            (sums.0 + (sizes[index] - mean) * residual, sums.1 + (sizes[index] - mean).powi(2))
        });
        weights[index] += product / square;
        for (sizes, residual) in &mut samples {
            *residual -= product / square * (sizes[index] - mean);
        }
    }
    let total = |weights: [f64; 7]| -> f64 {
        samples.iter().flat_map(|(sizes, _)| sizes.iter().zip(weights).map(|(a, b)| a * b)).sum()
    };
    let scale = total(estimate::WEIGHTS.map(|weight| weight as f64)) / total(weights);
    assert!(scale > 0.0, "the present weights do not predict the work");
    println!("{:?}", weights.map(|weight| (weight * scale).round() as i64));
}
