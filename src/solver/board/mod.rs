//! Nimbers of Grid and Cram boards, by search.
//!
//! A board falls into connected pieces, whose nimbers combine by nim-sum. `driver` sees each
//! piece through, `search` explores it, `scan` and `kernel` are that search's inner loop, and
//! `memo` holds what it has proved.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod driver;
mod fact;
mod frame;
mod kernel;
mod lanes;
mod memo;
mod order;
mod scan;
mod search;
mod team;
#[cfg(test)]
mod tests;

use crate::game::shape::{BoardKind, Shape};
use crate::solver::control::{Budget, Control, Halt};
use driver::{Driver, Question};
use frame::Frame;
use kernel::{BATCH, Kernels, canonical};
use search::ANY;

/// Up to this many squares, putting moves in order costs more than it saves.
const SMALL: u32 = 16;

/// Solves boards, and remembers what it learns between calls. It allocates nothing until used.
#[derive(Default)]
pub struct BoardSolver {
    driver: Driver,
}

impl BoardSolver {
    /// The nimber of a board.
    pub fn nimber(
        &mut self,
        kind: BoardKind,
        shape: Shape,
        budget: Budget,
        control: &Control,
    ) -> Result<u32, Halt> {
        self.sum(&live_pieces(kind, shape), budget, control)
    }

    /// Whether a board has this nimber. That is often much quicker to learn than the nimber.
    pub fn has_nimber(
        &mut self,
        kind: BoardKind,
        shape: Shape,
        nimber: u32,
        budget: Budget,
        control: &Control,
    ) -> Result<bool, Halt> {
        // A nimber is at most the length of the longest game.
        if nimber > shape.count() {
            return Ok(false);
        }
        let pieces = live_pieces(kind, shape);
        let Some(((frame, bits), others)) = pieces.split_last() else {
            return Ok(nimber == 0);
        };
        let goal = nimber ^ self.sum(others, budget, control)?;
        let question = Question { frame, bits: *bits, goal, budget, control };
        Ok(self.driver.answer(question)? == Some(goal))
    }

    /// The squares removed by a move that leaves this nimber, if any does.
    /// Which move it is depends only on the kind, the shape and the nimber.
    pub fn move_to(
        &mut self,
        kind: BoardKind,
        shape: Shape,
        nimber: u32,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<u64>, Halt> {
        let after = |removed: u64| shape.with_bits(shape.bits() ^ removed);
        let mut moves: Vec<_> = moves(kind, shape).collect();
        if shape.count() > SMALL {
            if nimber == 0 && live_pieces(kind, shape).is_empty() {
                return Ok(None);
            }
            moves.sort_by_cached_key(|&removed| cost(kind, shape, removed));
        }
        for removed in moves {
            if self.has_nimber(kind, after(removed), nimber, budget, control)? {
                return Ok(Some(removed));
            }
        }
        Ok(None)
    }

    /// The bytes held.
    pub fn memory(&self) -> u64 {
        self.driver.bytes()
    }

    fn sum(
        &mut self,
        pieces: &[(Frame, u64)],
        budget: Budget,
        control: &Control,
    ) -> Result<u32, Halt> {
        control.check()?;
        pieces.iter().try_fold(0, |sum, (frame, bits)| {
            let question = Question { frame, bits: *bits, goal: ANY, budget, control };
            Ok(sum ^ self.driver.answer(question)?.unwrap_or_default())
        })
    }
}

/// The pieces of a board, smallest first, less equal pairs and those that the mirror strategy
/// shows to be 0.
fn live_pieces(kind: BoardKind, shape: Shape) -> Vec<(Frame, u64)> {
    let mut pieces: Vec<(Frame, u64)> = Vec::new();
    for component in shape.components() {
        let (frame, bits) = Frame::fit(kind, component);
        let (key, corner) = canonical(&frame, bits);
        let is_twin = |(other, bits): &(Frame, u64)| other.width == frame.width && *bits == key;
        if let Some(twin) = pieces.iter().position(is_twin) {
            pieces.swap_remove(twin);
        } else if !frame.is_plainly_zero(key, corner) && (kind == BoardKind::Grid || key != 1) {
            pieces.push((frame, key));
        }
    }
    pieces.sort_by_key(|(_, bits)| bits.count_ones());
    pieces
}

/// Every move, as the squares that it removes, in reading order.
fn moves(kind: BoardKind, shape: Shape) -> impl Iterator<Item = u64> {
    shape.squares().flat_map(move |square| {
        let (row, column) = (u64::from(square.row), u64::from(square.column));
        let alone = (kind == BoardKind::Grid).then_some(square);
        [alone, shape.square(row, column + 1), shape.square(row + 1, column)]
            .into_iter()
            .flatten()
            .filter(move |&other| shape.is_filled(other))
            .map(move |other| shape.bit(square) | shape.bit(other))
    })
}

/// A guess at the work of solving what a move leaves, or `None` if that takes none.
/// It follows the search's own order, so that what a search has proved is found first.
fn cost(kind: BoardKind, shape: Shape, removed: u64) -> Option<i32> {
    let (frame, bits) = live_pieces(kind, shape.with_bits(shape.bits() ^ removed)).pop()?;
    let [work, ..] = (Kernels::fastest().estimate)(&frame, &[bits; BATCH]);
    let (rows, columns) = (shape.rows(), shape.columns());
    let lengthwise = |index: u32| {
        if rows < columns { index % columns * rows + index / columns } else { index }
    };
    let ends = lengthwise(removed.trailing_zeros()) + lengthwise(removed.ilog2());
    Some(work as i32 + order::off_centre(ends.abs_diff(shape.area() - 1)))
}
