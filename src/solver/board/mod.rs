//! Nimbers of Grid and Cram boards, by search.
//!
//! The search and its terms are in `piece_search`. Here a piece is a connected set of squares, and
//! its key is the least of its reflections.
//!
//! `piece` chooses how to answer a question, and `scan` and `kernel` are the search's inner loop.
//! All are tested against the brute force in `tests`.

mod geometry;
mod kernel;
mod lanes;
mod order;
mod piece;
mod scan;
#[cfg(test)]
mod tests;

use crate::game::Board;
use crate::game::shape::{BoardKind, Shape};
use crate::solver::control::{Halt, WorkBudget};
use crate::solver::piece_search::ANY;
pub(super) use geometry::{Geometry, MAX_MOVES};
pub(super) use kernel::{BATCH, Kernels, OptionBatch, canonical};
pub(super) use order::off_centre;
pub use piece::BoardSolver;
use piece::PieceQuestion;

/// Up to this many squares, putting moves in order costs more than it saves.
const UNORDERED_SQUARES: u32 = 16;

impl BoardSolver {
    /// The nimber of a board.
    pub fn nimber(
        &mut self,
        kind: BoardKind,
        shape: Shape,
        budget: WorkBudget,
    ) -> Result<u32, Halt> {
        self.sum(&pieces_to_solve(kind, shape), budget)
    }

    /// Whether a board has this nimber. That is often much quicker to learn than the nimber.
    pub fn has_nimber(
        &mut self,
        kind: BoardKind,
        shape: Shape,
        nimber: u32,
        budget: WorkBudget,
    ) -> Result<bool, Halt> {
        // A nimber is at most the length of the longest game.
        if nimber > shape.count() {
            return Ok(false);
        }
        let pieces = pieces_to_solve(kind, shape);
        let Some(((geometry, bits), others)) = pieces.split_last() else {
            return Ok(nimber == 0);
        };
        let goal = nimber ^ self.sum(others, budget)?;
        let question = PieceQuestion { geometry, bits: *bits, goal, budget };
        Ok(self.answer(question)? == Some(goal))
    }

    /// The squares removed by a move that leaves this nimber, if any does.
    /// Which move it is depends only on the kind, the shape and the nimber.
    pub fn move_to(
        &mut self,
        kind: BoardKind,
        shape: Shape,
        nimber: u32,
        budget: WorkBudget,
    ) -> Result<Option<u64>, Halt> {
        let after = |removed: u64| shape.with_bits(shape.bits() ^ removed);
        let mut removals: Vec<_> = Board { kind, shape }.removals().collect();
        removals.sort_unstable();
        let mut moves: Vec<_> = removals.iter().map(|removal| removal.bits(shape)).collect();
        if shape.count() > UNORDERED_SQUARES {
            if nimber == 0 && pieces_to_solve(kind, shape).is_empty() {
                return Ok(None);
            }
            moves.sort_by_cached_key(|&removed| cost(kind, shape, removed));
        }
        for removed in moves {
            if self.has_nimber(kind, after(removed), nimber, budget)? {
                return Ok(Some(removed));
            }
        }
        Ok(None)
    }

    fn sum(&mut self, pieces: &[(Geometry, u64)], budget: WorkBudget) -> Result<u32, Halt> {
        budget.control.check()?;
        pieces.iter().try_fold(0, |sum, (geometry, bits)| {
            let question = PieceQuestion { geometry, bits: *bits, goal: ANY, budget };
            Ok(sum ^ self.answer(question)?.unwrap_or_default())
        })
    }
}

/// The pieces of a board, smallest first. Pairs of equal pieces are left out, as are those that the
/// mirror strategy shows to be 0.
fn pieces_to_solve(kind: BoardKind, shape: Shape) -> Vec<(Geometry, u64)> {
    let mut pieces: Vec<(Geometry, u64)> = Vec::new();
    for component in shape.components() {
        let (geometry, bits) = Geometry::fit(kind, component);
        let (key, corner) = canonical(&geometry, bits);
        let is_same =
            |(other, bits): &(Geometry, u64)| other.width == geometry.width && *bits == key;
        if let Some(same) = pieces.iter().position(is_same) {
            pieces.swap_remove(same);
        } else if !geometry.is_plainly_zero(key, corner) && (kind == BoardKind::Grid || key != 1) {
            pieces.push((geometry, key));
        }
    }
    pieces.sort_by_key(|(_, bits)| bits.count_ones());
    pieces
}

/// A guess at the work of solving what a move leaves, or `None` if that takes none.
/// It follows the search's own order, so that what a search has proved is found first.
fn cost(kind: BoardKind, shape: Shape, removed: u64) -> Option<i32> {
    let (geometry, bits) = pieces_to_solve(kind, shape.with_bits(shape.bits() ^ removed)).pop()?;
    let [work, ..] = (Kernels::fastest().estimate)(&geometry, &[bits; BATCH]);
    let (rows, columns) = (shape.rows(), shape.columns());
    let lengthwise = |index: u32| {
        if rows < columns { index % columns * rows + index / columns } else { index }
    };
    let ends = lengthwise(removed.trailing_zeros()) + lengthwise(removed.ilog2());
    Some(work as i32 + order::off_centre(ends.abs_diff(shape.area() - 1)))
}
