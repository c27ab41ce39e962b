//! Which square of a shape each bit of a position's index stands for.

use super::word::LANE_SQUARES;
use crate::game::shape::{BoardKind, Shape, Square};
use crate::solver::bits::ones;

/// A square that selects between words, and the pairs that it forms with squares before it.
#[derive(Clone, Copy, Debug)]
pub struct OuterSquare {
    pub bit: u64,
    /// The lane squares beside it.
    pub lanes: u8,
    /// The earlier outer squares beside it.
    pub earlier: u64,
}

/// The squares of a shape, as lane squares (a bit within a word) and outer squares (the word).
///
/// Lane squares all have one colour of the chessboard, so no move removes two of them.
#[derive(Debug)]
pub struct SquareOrder {
    pub kind: BoardKind,
    pub lanes: Vec<u64>,
    pub outer: Vec<OuterSquare>,
}

impl SquareOrder {
    pub fn new(kind: BoardKind, shape: Shape) -> Self {
        let beside =
            |a: Square, b: Square| a.row.abs_diff(b.row) + a.column.abs_diff(b.column) == 1;
        let (mut lanes, mut others): (Vec<_>, Vec<_>) =
            shape.squares().partition(|square| (square.row + square.column) % 2 == 0);
        if lanes.len() < others.len() {
            std::mem::swap(&mut lanes, &mut others);
        }
        // A pair costs most when it has a lane square, or lies among the first outer squares.
        lanes.sort_by_cached_key(|&a| others.iter().filter(|&&b| beside(a, b)).count());
        let mut outer = lanes.split_off(lanes.len().min(LANE_SQUARES));
        outer.append(&mut others);
        let among = |list: &[Square], square| {
            let flags = list.iter().rev().map(|&other| beside(square, other));
            flags.fold(0, |mask, flag| mask << 1 | u64::from(flag))
        };
        let describe = |(index, &square)| OuterSquare {
            bit: shape.bit(square),
            lanes: among(&lanes, square) as u8,
            earlier: among(&outer[..index], square),
        };
        Self {
            kind,
            outer: outer.iter().enumerate().map(describe).collect(),
            lanes: lanes.iter().map(|&square| shape.bit(square)).collect(),
        }
    }

    /// The word and the bit of the position with these squares.
    pub fn place(&self, bits: u64) -> (usize, usize) {
        let push = |index, square| index << 1 | usize::from(bits & square != 0);
        let outer = self.outer.iter().rev().map(|outer| outer.bit);
        (outer.fold(0, push), self.lanes.iter().rev().copied().fold(0, push))
    }

    /// The filled squares of the position at this bit of this word.
    pub fn position(&self, word: usize, bit: usize) -> u64 {
        let lanes = ones(bit as u64).map(|index| self.lanes[index]);
        let outer = ones(word as u64).map(|index| self.outer[index].bit);
        lanes.chain(outer).sum()
    }
}
