//! Nimbers of Grid and Cram boards, by search.

use crate::game::shape::{BoardKind, Shape};
use crate::solver::control::{Budget, Control, Halt};
use std::collections::HashMap;

/// A generous guess at the bytes that a memo entry takes, growth included.
const ENTRY_BYTES: u64 = 128;

/// Solves boards, and remembers what it learns between calls.
#[derive(Default)]
pub struct BoardSolver {
    memo: HashMap<(BoardKind, Shape), u32>,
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
        let mut sum = 0;
        for part in shape.components() {
            if let Some(known) = self.memo.get(&(kind, part)) {
                sum ^= known;
                continue;
            }
            control.check()?;
            control.add_positions(1);
            let mut seen = 0u128;
            for taken in moves(kind, part) {
                seen |=
                    1 << self.nimber(kind, part.with_bits(part.bits() ^ taken), budget, control)?;
            }
            if self.memory() >= budget.memory {
                self.memo.clear();
            }
            self.memo.insert((kind, part), seen.trailing_ones());
            sum ^= seen.trailing_ones();
        }
        Ok(sum)
    }

    /// Whether a board has this nimber.
    pub fn has_nimber(
        &mut self,
        kind: BoardKind,
        shape: Shape,
        nimber: u32,
        budget: Budget,
        control: &Control,
    ) -> Result<bool, Halt> {
        Ok(self.nimber(kind, shape, budget, control)? == nimber)
    }

    /// The squares removed by some move that leaves this nimber.
    pub fn move_to(
        &mut self,
        kind: BoardKind,
        shape: Shape,
        nimber: u32,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<u64>, Halt> {
        for taken in moves(kind, shape) {
            if self.has_nimber(
                kind,
                shape.with_bits(shape.bits() ^ taken),
                nimber,
                budget,
                control,
            )? {
                return Ok(Some(taken));
            }
        }
        Ok(None)
    }

    /// The bytes held.
    pub fn memory(&self) -> u64 {
        self.memo.len() as u64 * ENTRY_BYTES
    }
}

/// Every move, as the squares that it removes, in reading order.
fn moves(kind: BoardKind, shape: Shape) -> impl Iterator<Item = u64> {
    shape.squares().flat_map(move |square| {
        let (row, column) = (u64::from(square.row), u64::from(square.column));
        let alone = (kind == BoardKind::Grid).then_some(square);
        [
            alone,
            shape.square(row, column + 1),
            shape.square(row + 1, column),
        ]
        .into_iter()
        .flatten()
        .filter(move |&other| shape.is_filled(other))
        .map(move |other| shape.bit(square) | shape.bit(other))
    })
}
