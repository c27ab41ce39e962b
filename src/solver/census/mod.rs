//! The nimbers of every position of a board at once.

mod chunk;
mod layout;
mod pages;
mod sweep;
#[cfg(test)]
mod tests;
mod word;

use crate::game::shape::{BoardKind, Shape};
use crate::solver::control::{Budget, Control, Halt};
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
pub fn census(
    kind: BoardKind,
    board: Shape,
    budget: Budget,
    control: &Control,
) -> Result<Census, Halt> {
    let mut sweep = Sweep::new(kind, board, budget.memory, control)?;
    let mut counts = Vec::new();
    let mut left = 1u128 << board.count();
    while left > 0 {
        let count = sweep.pass(budget.threads, control)?;
        counts.push(count);
        left -= u128::from(count);
    }
    // On thin boards the largest nimber is common enough for its list to matter.
    let last = counts.last().copied().unwrap_or_default();
    let needed = Sweep::bytes(board.count()) + last * size_of::<Shape>() as u64;
    let length = usize::try_from(last).ok().filter(|_| needed <= budget.memory);
    let length = length.ok_or(Halt::OutOfMemory { needed: Some(needed) })?;
    let mut maximal = allocate(length, || board, control)?;
    for (shape, bits) in maximal.iter_mut().zip(sweep.found()) {
        control.check()?;
        *shape = board.with_bits(bits);
    }
    maximal.sort_unstable();
    Ok(Census { counts, maximal })
}
