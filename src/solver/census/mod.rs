//! The nimbers of every position of a board at once.
//!
//! Pass k finds the positions with nimber k: those that no earlier pass found, and that have no
//! move to a position found in this pass. Each position is one bit, so a move is applied to many
//! positions at once by a shift and a mask. It is tested against the brute force in `tests`.
//!
//! Take Grid on a row of two squares. Pass 0 finds `00`, and every other position has a move to it.
//! Pass 1 finds `01` and `10`, but not `11`, which can move to them. Pass 2 finds `11`.
//!
//! - A *sweep* is the series of passes over one shape, and its two tables of bits.
//! - A *word* is the 256 positions that differ only in eight chosen squares, the *lane squares*.
//! - The other squares, the *outer squares*, are the bits of a word's index.
//! - A *chunk* is a run of words that fits the first-level cache. Threads take a chunk at a time.

mod chunk;
mod layout;
mod pages;
mod sweep;
#[cfg(test)]
mod tests;
mod word;

use crate::game::shape::{BoardKind, Shape};
use crate::solver::control::{Halt, WorkBudget};
pub(super) use pages::allocate;
pub(super) use sweep::Sweep;

/// How the nimbers of a board's positions are spread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// Entry `k` counts the positions with nimber `k`. The last entry is not 0.
    pub counts: Vec<u64>,
    /// Every position with the largest nimber, in rising order of [`Shape::bits`].
    pub maximal: Vec<Shape>,
}

/// Solves every subset of `board`, in two bits of memory for each.
pub fn census(kind: BoardKind, board: Shape, budget: WorkBudget) -> Result<Census, Halt> {
    let mut sweep = Sweep::new(kind, board, budget)?;
    let mut counts = Vec::new();
    let mut left = 1u128 << board.count();
    while left > 0 {
        let count = sweep.pass(budget.threads, budget.control)?;
        counts.push(count);
        left -= u128::from(count);
    }
    // On thin boards the largest nimber is common enough for its list to matter.
    let last = counts.last().copied().unwrap_or_default();
    let needed = Sweep::bytes(board.count()) + last * size_of::<Shape>() as u64;
    let length = usize::try_from(last).ok().filter(|_| needed <= budget.memory);
    let length = length.ok_or(Halt::OutOfMemory { needed: Some(needed) })?;
    let mut maximal = allocate(length, || board, budget.control)?;
    for (shape, bits) in maximal.iter_mut().zip(sweep.found()) {
        budget.control.check()?;
        *shape = board.with_bits(bits);
    }
    maximal.sort_unstable();
    Ok(Census { counts, maximal })
}
