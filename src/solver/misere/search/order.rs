//! Which option to try first. Any order gives the same answer; a good one gives it far sooner.
//!
//! The cheapest to settle goes first. Costs are in the units of the normal-play search, whose
//! estimate for a piece they start from. The constants were fitted together, by changing all of
//! them at random and keeping the direction that searched fewer positions, on random Cram boards
//! with holes and random sums of heaps. Keep a change only if `cargo bench --bench misere_search`
//! shows that it pays.

use super::candidate::Candidate;
use crate::game::shape::{BoardKind, Shape};
use crate::solver::board::{BATCH, Geometry, Kernels, off_centre};

/// For each square that stays on the board.
const SQUARE: i32 = 13;
/// For a move that touches a long side of the board.
const SIDE: i32 = 62;
/// For a move in a tree or a pile.
const OFF_BOARD: i32 = -27;
/// For a position that has been met before, and for one whose nimber is not the goal XOR 1.
const MET_BEFORE: i32 = -114;
const NEIGHBOUR_RULED_OUT: i32 = -120;
/// For an option that would lose if every move took two squares until at most one was left: one
/// value for an even number of squares and one for an odd. Its opposite costs as much more.
const LOSES_BY_COUNT: [i32; 2] = [-24, -37];

/// Twice the middle bit of some squares.
fn middle(squares: u64) -> u32 {
    squares.trailing_zeros() + (squares | 1).ilog2()
}

/// The cost of the squares that a move leaves, beyond the estimate for their shape.
fn squares_cost(squares: u64, goal: u32) -> i32 {
    let count = squares.count_ones();
    let sign = if ((count / 2) ^ goal) & 1 == 1 { 1 } else { -1 };
    let by_count = if goal < 2 && count > 0 { LOSES_BY_COUNT[count as usize % 2] } else { 0 };
    SQUARE * count as i32 + sign * by_count
}

/// Appends the index of each candidate that may yet lose, cheapest first, each under its cost.
pub fn rank(
    (geometry, kernels): (&Geometry, Kernels),
    (parent, goal): (u64, u32),
    candidates: &[Candidate],
    order: &mut Vec<u64>,
) {
    let sides = geometry.first_column | geometry.first_column << (geometry.width - 1);
    let start = order.len();
    for (first, chunk) in (0..).step_by(BATCH).zip(candidates.chunks(BATCH)) {
        let mut pieces = [0; BATCH];
        for (squares, candidate) in pieces.iter_mut().zip(chunk) {
            *squares = candidate.squares;
        }
        let estimates = if parent == 0 { pieces } else { (kernels.estimate)(geometry, &pieces) };
        for ((index, candidate), estimate) in (first..).zip(chunk).zip(estimates) {
            let &Candidate { removed, fact, .. } = candidate;
            if candidate.is_settled() {
                continue;
            }
            let mut cost = estimate as i32 + candidate.cost;
            cost += squares_cost(candidate.squares, candidate.goal);
            cost += match removed {
                0 => OFF_BOARD * i32::from(candidate.beside == goal),
                _ => {
                    off_centre(middle(removed).abs_diff(middle(parent)))
                        + SIDE * i32::from(removed & sides != 0)
                }
            };
            cost += MET_BEFORE * i32::from(fact.flags() != 0);
            cost += NEIGHBOUR_RULED_OUT * i32::from(fact.settles(candidate.goal ^ 1));
            order.push(u64::from(cost.abs_diff(i32::MIN)) << 32 | index);
        }
    }
    order[start..].sort_unstable();
}

/// The index in an entry that [`rank`] wrote.
pub fn index(entry: u64) -> usize {
    entry as u32 as usize
}

/// A guess at the work of solving what a move on a board leaves. It follows [`rank`], so that what
/// a search has proved is found first.
pub fn move_cost(kind: BoardKind, shape: Shape, removed: u64) -> i32 {
    let left = shape.with_bits(shape.bits() ^ removed);
    let Some(largest) = left.components().into_iter().max_by_key(|piece| piece.count()) else {
        return 0;
    };
    let (geometry, squares) = Geometry::fit(kind, largest);
    let [estimate, ..] = (Kernels::fastest().estimate)(&geometry, &[squares; BATCH]);
    // The search stands a board on its shorter side.
    let width = shape.rows().min(shape.columns());
    let upright = shape.with_bits(removed).squares().map(|square| {
        let (row, column) = (square.row, square.column);
        if shape.rows() < shape.columns() { (column, row) } else { (row, column) }
    });
    let upright: Vec<_> = upright.collect();
    let bits = upright.iter().map(|(row, column)| 1 << (row * width + column)).sum();
    let on_side = upright.iter().any(|&(_, column)| column == 0 || column == width - 1);
    let split_off = (left.count() - largest.count()) as i32;
    estimate as i32
        + squares_cost(squares, 0)
        + off_centre(middle(bits).abs_diff(shape.area() - 1))
        + SIDE * i32::from(on_side)
        + 3 * SQUARE * split_off
}
