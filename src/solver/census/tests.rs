use super::*;
use crate::solver::{Budget, Control};
use BoardKind::{Cram, Grid};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

fn run(kind: BoardKind, board: Shape, memory: u64, threads: usize) -> Result<Census, Halt> {
    census(kind, board, Budget { memory, threads }.with(&Control::default()))
}

fn full(rows: u64, columns: u64) -> Shape {
    Shape::full(rows, columns).unwrap()
}

/// The nimber of every subset of a rectangle, by the mex rule and nothing else.
fn brute_force(kind: BoardKind, board: Shape) -> Vec<usize> {
    let (area, columns) = (board.area(), board.columns());
    let singles = (0..area).filter(|_| kind == Grid).map(|at| 1 << at);
    let across = (0..area).filter(|at| at % columns + 1 < columns).map(|at| 3 << at);
    let down = (columns..area).map(|at| 1 << at | 1 << (at - columns));
    let moves: Vec<usize> = singles.chain(across).chain(down).collect();
    let mut nimbers: Vec<usize> = Vec::new();
    for bits in 0..1 << area {
        let legal = moves.iter().filter(|&&removed| bits & removed == removed);
        let seen = legal.fold(0u64, |seen, removed| seen | 1 << nimbers[bits ^ removed]);
        nimbers.push(seen.trailing_ones() as usize);
    }
    nimbers
}

/// The figures are those of two separate brute-force programs.
#[test]
fn the_grid_boards_have_their_known_counts() {
    let counts = |side, threads| run(Grid, full(side, side), 9 << 20, threads).unwrap().counts;
    assert_eq!(counts(3, 1), [96, 95, 118, 127, 36, 28, 12]);
    assert_eq!(counts(4, 1), [12120, 11816, 13116, 12964, 4384, 4404, 3160, 3364, 168, 40]);
    let five = [
        5773328, 5772549, 5499064, 5500449, 2454315, 2423249, 2627326, 2630140, 259956, 252380,
        158584, 153512, 26404, 16848, 4728, 1448, 152,
    ];
    assert_eq!(counts(5, 3), five);
}

#[test]
fn rectangles_agree_with_a_brute_force() {
    let sizes = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 9), (13, 1), (2, 7), (5, 3), (4, 4), (3, 6)];
    for (rows, columns) in sizes {
        for kind in [Grid, Cram] {
            let board = full(rows, columns);
            let nimbers = brute_force(kind, board);
            let largest = *nimbers.iter().max().unwrap();
            let having = |nimber| (0..).zip(&nimbers).filter(move |&(_, &own)| own == nimber);
            let expected = Census {
                counts: (0..=largest).map(|nimber| having(nimber).count() as u64).collect(),
                maximal: having(largest).map(|(bits, _)| board.with_bits(bits)).collect(),
            };
            assert_eq!(run(kind, board, 1 << 20, 2), Ok(expected), "{kind:?} {board:?}");
        }
    }
}

#[test]
fn both_kernels_find_each_subset_of_an_irregular_shape_in_the_right_pass() {
    let mut random = SmallRng::seed_from_u64(1);
    let control = Control::default();
    for kind in [Grid, Cram] {
        let nimbers = brute_force(kind, full(4, 5));
        for kernel in [chunk::fastest(), chunk::PORTABLE].repeat(4) {
            let holes = (0..random.random_range(0..5))
                .fold(0, |holes, _| holes | 1 << random.random_range(0..20));
            let shape = full(4, 5).with_bits(!holes);
            let mut sweep =
                Sweep::new(kind, shape, Budget { memory: 1 << 20, threads: 1 }.with(&control))
                    .unwrap();
            sweep.kernel = kernel;
            for nimber in 0..5 {
                sweep.pass(1, &control).unwrap();
                for _ in 0..1000 {
                    let bits = shape.bits() & random.random::<u64>();
                    assert_eq!(sweep.has_found(bits), nimbers[bits as usize] == nimber);
                }
            }
        }
    }
}

#[test]
fn the_thread_count_changes_nothing() {
    let results = [1, 2, 7].map(|threads| run(Cram, full(4, 6), 8 << 20, threads).unwrap());
    assert!(results.iter().all(|result| *result == results[0]));
}

#[test]
fn a_board_that_cannot_fit_is_refused_with_its_need() {
    for (board, memory) in [(full(8, 8), 1 << 40), (full(1, 64), 1 << 40), (full(5, 5), 1 << 20)] {
        let Err(Halt::OutOfMemory { needed: Some(needed) }) = run(Grid, board, memory, 1) else {
            panic!("{board:?} was not refused");
        };
        assert_eq!(needed.ilog2(), board.area() - 2);
    }
    let unlimited = run(Grid, full(8, 8), u64::MAX, 1);
    assert!(matches!(unlimited, Err(Halt::OutOfMemory { .. })));
}

#[test]
fn a_stop_ends_every_thread() {
    let control = Control::default();
    let mut sweep =
        Sweep::new(Grid, full(4, 7), Budget { memory: 1 << 30, threads: 1 }.with(&control))
            .unwrap();
    std::thread::scope(|scope| {
        let worker =
            scope.spawn(|| std::iter::repeat_with(|| sweep.pass(4, &control)).find(Result::is_err));
        while control.progress().positions == 0 {
            std::thread::yield_now();
        }
        control.stop();
        assert_eq!(worker.join().unwrap(), Some(Err(Halt::Stopped)));
    });
}

#[test]
fn the_list_of_maximal_positions_counts_against_the_budget() {
    let board = full(1, 12);
    let listed = run(Cram, board, 1 << 30, 1).unwrap().maximal.len();
    let needed = (1 << 10) + (listed * size_of::<Shape>()) as u64;
    let refusal = Halt::OutOfMemory { needed: Some(needed) };
    assert_eq!(run(Cram, board, needed - 1, 1), Err(refusal));
}
