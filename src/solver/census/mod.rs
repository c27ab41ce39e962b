//! The nimbers of every position of a board at once.

mod chunk;
mod layout;
mod sweep;
mod word;

use crate::game::shape::{BoardKind, Shape};
use crate::solver::control::{Budget, Control, Halt};
use sweep::Sweep;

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
    let mut sweep = Sweep::new(kind, board, budget.memory, chunk::fastest())?;
    let mut counts = Vec::new();
    let mut left = 1u128 << board.count();
    while left > 0 {
        let count = sweep.pass(budget.threads, control)?;
        counts.push(count);
        left -= u128::from(count);
    }
    let mut maximal: Vec<_> = sweep.found().map(|bits| board.with_bits(bits)).collect();
    maximal.sort_unstable();
    Ok(Census { counts, maximal })
}
