//! The search against a plain one that shares no code with it, and against known values.

mod plain;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use super::driver::SearchLimits;
use super::primes::Primes;
use super::sum::Searcher;
use super::sweep::Swept;
use crate::game::shape::MAX_SQUARES;
use crate::game::{Contents, Fault, Part, Position, Rule, Rules, Scripted, ScriptedGame, State};
use crate::solver::{Budget, Control, Halt, SolveError, Solver};
use crate::sync::lock;
use plain::{Plain, parse, plain_nimber, position, random_board, random_game};

const AMPLE: Budget = Budget { memory: 256 << 20, threads: 1 };

/// Checks the nimber, the outcome, and the outcome beside a further pile, each from a cold start
/// and then on a solver that has seen other positions.
fn check(sum: &[Plain], warm: &Solver) {
    let expected = plain_nimber(sum.to_vec(), &mut HashMap::new());
    for solver in [Solver::new(AMPLE), warm.clone()] {
        for pile in [0, expected + 1, expected / 2, expected, u64::MAX] {
            let beside = position(&[sum, &[Plain::Nim(pile)]].concat());
            assert_eq!(solver.search_misere_win(&beside).unwrap(), pile != expected, "{beside}");
        }
        assert_eq!(solver.search_misere(&position(sum)).unwrap(), expected, "{}", position(sum));
    }
    assert_eq!(Solver::new(AMPLE).search_misere(&position(sum)).unwrap(), expected);
}

/// The nimber from a searcher of its own, and the positions that it searched.
fn try_search(
    position: &Position,
    budget: Budget,
    tree_squares: u32,
) -> Result<(u64, u64), SolveError> {
    let (mut searcher, control) = (Searcher::default(), Control::default());
    let limits = SearchLimits { budget: budget.with(&control), tree_squares };
    let sum = Solver::new(AMPLE).take_apart(position)?;
    let reduced = searcher.reduce(&sum, limits)?;
    let nimber = searcher.nimber(&sum, reduced, None, limits)?.unwrap();
    assert!(searcher.bytes() <= budget.memory);
    Ok((nimber, control.progress().positions))
}

fn search(position: &Position, budget: Budget, tree_squares: u32) -> (u64, u64) {
    try_search(position, budget, tree_squares).unwrap()
}

#[test]
fn boards_agree_with_the_plain_search() {
    let (mut random, warm) = (SmallRng::seed_from_u64(1), Solver::new(AMPLE));
    for round in 0..120 {
        let grid = round % 3 == 0;
        let count = if grid { 2 + round / 3 % 12 } else { 2 + round % 20 };
        check(&[random_board(&mut random, grid, count)], &warm);
    }
}

#[test]
fn sums_agree_with_the_plain_search() {
    let (mut random, warm) = (SmallRng::seed_from_u64(2), Solver::new(AMPLE));
    for round in 0..200 {
        let sizes: &[u32] = [&[18][..], &[15, 5], &[10, 9], &[7, 6, 6], &[5, 5, 4, 4]][round % 5];
        let sum: Vec<_> = sizes.iter().map(|&size| random_game(&mut random, size)).collect();
        check(&sum, &warm);
    }
}

#[test]
fn large_piles_agree_with_the_plain_search() {
    let (mut random, warm) = (SmallRng::seed_from_u64(3), Solver::new(AMPLE));
    for round in 0..60 {
        let (size, piles): (_, &[_]) = [(11, &[14][..]), (9, &[90]), (7, &[12, 24])][round % 3];
        let mut sum = vec![random_game(&mut random, size)];
        sum.extend(piles.iter().map(|&most| Plain::Nim(random.random_range(most / 2..=most))));
        check(&sum, &warm);
    }
}

#[test]
fn a_pile_of_any_size_follows_the_period() {
    // Each row of plain values is long enough to repeat, and 48 is a multiple of its period.
    for game in [Plain::Heap([7, 7, 0], 5), Plain::Heap([7, 7, 0], 9), Plain::Heap([0, 7, 0], 12)] {
        let (memo, solver) = (&mut HashMap::new(), Solver::new(AMPLE));
        let mut plain = |pile| plain_nimber(vec![game, Plain::Nim(pile)], memo);
        for pile in 96..144 {
            let expected = plain(pile);
            assert_eq!(plain(pile + 48), expected + 48);
            let jump = 48 * 100_000_000_000_000_000;
            let mut sum = vec![game, Plain::Nim(pile + jump)];
            assert_eq!(solver.search_misere(&position(&sum)).unwrap(), expected + jump);
            sum.push(Plain::Nim(expected + jump));
            assert!(!solver.search_misere_win(&position(&sum)).unwrap());
        }
    }
}

#[test]
fn a_subtraction_heap_of_any_size_is_a_pile() {
    let (mut random, warm) = (SmallRng::seed_from_u64(6), Solver::new(AMPLE));
    for code in [[3, 3, 0], [0, 3, 3], [3, 0, 3], [3, 3, 3], [0, 0, 3]] {
        for size in 0..14 {
            check(&[Plain::Heap(code, size), random_game(&mut random, 9)], &warm);
        }
    }
    let sum = |size| [Plain::Heap([0, 3, 3], size), Plain::Heap([7, 7, 0], 9)];
    for size in 10..15 {
        let far = position(&sum(size + 5_000_000_000_000));
        let expected = plain_nimber(sum(size).into(), &mut HashMap::new());
        assert_eq!(warm.search_misere(&far).unwrap(), expected);
    }
}

#[test]
fn several_huge_piles_are_refused_unless_one_decides_the_outcome() {
    let solver = Solver::new(AMPLE);
    assert!(solver.search_misere_win(&parse("cram 8x8 + nim 1000000 2000000 4000000")).unwrap());
    let refused = solver.search_misere(&parse("kayles 9 + nim 1000000 2000000"));
    assert!(matches!(refused, Err(SolveError::Halt(Halt::OutOfMemory { needed: Some(_) }))));
}

#[test]
fn a_sum_too_long_for_a_key_is_still_exact() {
    // Even the least prime overflows the product, when there are this many.
    check(&[Plain::Heap([7, 7, 0], 9), Plain::Twos(130, false)], &Solver::new(AMPLE));
    let board = Plain::Board { grid: false, rows: 2, columns: 7, squares: (1 << 14) - 1 };
    check(&[board, Plain::Twos(61, true)], &Solver::new(AMPLE));
}

#[test]
fn a_long_game_needs_no_deep_stack() {
    // States 0 to 3 are Nim piles, 4 can only become 2, and any other loses one token or two.
    struct Countdown;
    impl Rules for Countdown {
        fn options(&self, state: &[i64]) -> Result<Vec<Vec<State>>, Fault> {
            let left = match state[0] {
                size @ 0..=3 => (0..size).collect(),
                4 => vec![2],
                size => vec![size - 1, size - 2],
            };
            Ok(left.into_iter().map(|size| vec![vec![size]]).collect())
        }
    }
    let game = ScriptedGame::new("countdown", Arc::new(Countdown));
    let countdown = |size| Part::from(Scripted::new(game.clone(), vec![size]));
    let sum =
        Position::new(vec![countdown(30_000), Part::nim(vec![2])], Some(Rule::Misere)).unwrap();
    // Each row holds the nimbers of one state beside the piles 0, 1 and 2.
    let mut rows: Vec<[u64; 3]> = Vec::new();
    for size in 0..=30_000 {
        let (options, mut row) = (Countdown.options(&[size]).unwrap(), [0; 3]);
        for pile in 0..3 {
            let left = options.iter().map(|left| rows[left[0][0] as usize][pile]);
            let seen: Vec<_> = left.chain(row[..pile].iter().copied()).collect();
            row[pile] = (u64::from(seen.is_empty())..).find(|n| !seen.contains(n)).unwrap();
        }
        rows.push(row);
    }
    assert_eq!(search(&sum, AMPLE, MAX_SQUARES).0, rows[30_000][2]);
}

#[test]
fn a_sweep_agrees_with_the_plain_search_on_a_board_and_its_options() {
    let (mut random, control) = (SmallRng::seed_from_u64(4), Control::default());
    let limits = AMPLE.with(&control);
    for count in 1..=13 {
        let (board, memo) = (random_board(&mut random, true, count), &mut HashMap::new());
        let mut swept = Swept::default();
        for game in [board].into_iter().chain(board.options().into_iter().flatten()) {
            let Contents::Board(_, shape) = game.part().contents() else { unreachable!() };
            let expected = plain_nimber(vec![game], memo);
            let goal = (count % 2 == 0).then_some(u64::from(count) / 4);
            let found = swept.nimber(shape, goal, limits).unwrap();
            assert!(
                found == Some(expected) || found.is_none() && goal.is_some_and(|g| g < expected)
            );
        }
    }
}

#[test]
fn known_boards() {
    // To 3x4: Martin Schneider's Juvavum results. 5x7, 4x9 and 6x6: the records of Lemoine and
    // Viennot's Glop, as others quote them. The rest: a plain search for a win or a loss.
    let small =
        [("1x4", 2), ("1x6", 3), ("1x11", 3), ("2x2", 1), ("2x3", 0), ("3x3", 1), ("3x4", 0)];
    let large = [("4x7", 1), ("5x6", 1), ("3x11", 0), ("5x7", 1), ("4x9", 1), ("6x6", 1)];
    for (size, nimber) in small.into_iter().chain(large) {
        assert_eq!(search(&parse(&format!("cram {size}")), AMPLE, MAX_SQUARES).0, nimber, "{size}");
    }
}

#[test]
fn known_sums_of_heaps() {
    // Computed with Aaron Siegel's MisereSolver.
    let solver = Solver::new(AMPLE);
    let sums = [("19 8 5 15 8", true), ("12 10 25 13 15 1 5", false), ("23 8 17 12", false)];
    for (heaps, wins) in sums.into_iter().chain([("20 20 25 25 11 2", true)]) {
        assert_eq!(solver.search_misere_win(&parse(&format!("octal 0.07 {heaps}"))).unwrap(), wins);
    }
}

#[test]
fn threads_and_memory_change_neither_the_nimber_nor_the_move() {
    let texts = ["cram 5x5", "cram 3x12", "grid 3x7", "cram 4x5 + kayles 9", "cram 4x4 + grid 3x4"];
    for position in texts.into_iter().chain(["kayles 41", "grid 4x4 + nim 2 3"]).map(parse) {
        let answer = |(memory, threads)| {
            let solver = Solver::new(Budget { memory, threads });
            let winning = solver.winning_move(&position).unwrap();
            let nimber = solver.search_misere(&position).unwrap();
            assert!(lock(&solver.shared.memo).memory() <= memory);
            assert_eq!(winning.is_some(), nimber != 0);
            (nimber, winning)
        };
        let expected = answer((256 << 20, 1));
        for budget in [(256 << 20, 2), (64 << 20, 7), (1 << 20, 3)] {
            assert_eq!(answer(budget), expected, "{position} in {budget:?}");
        }
    }
}

#[test]
fn a_full_memo_forgets_and_goes_on() {
    let board = parse("cram 5x6");
    let ample = search(&board, AMPLE, MAX_SQUARES);
    let tight = search(&board, Budget { memory: 400 << 10, threads: 1 }, 10);
    assert_eq!(tight.0, ample.0);
    assert!(tight.1 > ample.1);
}

#[test]
fn pieces_may_stay_on_the_board() {
    let mut random = SmallRng::seed_from_u64(5);
    for round in 0..40 {
        let grid = round % 2 == 0;
        let board =
            position(&[random_board(&mut random, grid, if grid { 13 } else { 21 }), Plain::Nim(2)]);
        let nimbers = [MAX_SQUARES, 5, 1].map(|squares| search(&board, AMPLE, squares).0);
        assert_eq!(nimbers, [nimbers[0]; 3], "{board}");
    }
}

#[test]
fn trees_that_outgrow_the_budget_are_given_up() {
    let (board, budget) = (parse("cram 2x27"), Budget { memory: 320 << 10, threads: 1 });
    let refused = try_search(&board, budget, MAX_SQUARES);
    assert!(matches!(refused, Err(SolveError::Halt(Halt::OutOfMemory { .. }))));
    let nimber = Solver::new(budget).search_misere(&board).unwrap();
    assert_eq!(nimber, search(&board, AMPLE, MAX_SQUARES).0);
}

#[test]
fn every_method_can_be_stopped_and_shows_progress() {
    let solver = Solver::new(Budget { threads: 2, ..AMPLE });
    for text in ["cram 8x8", "cram 7x7 + cram 7x7", "kayles 200", "kayles 90 + nim 1000000"] {
        solver.control().reset();
        let result = std::thread::scope(|scope| {
            let work = scope.spawn(|| solver.search_misere(&parse(text)));
            while solver.control().progress().positions < 10_000 && !work.is_finished() {
                std::thread::sleep(Duration::from_millis(1));
            }
            solver.control().stop();
            work.join().unwrap()
        });
        assert!(matches!(result, Err(SolveError::Halt(Halt::Stopped))), "{text}");
        solver.control().reset();
        assert_eq!(solver.search_misere(&parse("cram 4x7")).unwrap(), 1);
    }
}

#[test]
fn a_small_position_takes_little_memory() {
    let solver = Solver::new(Budget { memory: 8 << 30, threads: 64 });
    solver.search_misere(&parse("cram 4x4 + kayles 7")).unwrap();
    assert!(lock(&solver.shared.memo).memory() < 256 << 10);
}

#[test]
fn the_primes_are_the_primes() {
    let is_prime = |number: &u32| (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor));
    assert!(Primes::default().take(6000).eq((2..).filter(is_prime).take(6000)));
}
