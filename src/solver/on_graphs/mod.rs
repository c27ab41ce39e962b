//! Games on graphs, under normal play.
//!
//! Node Kayles, Arc Kayles and Geography use the search of `piece_search`. Hackenbush needs none.
//! All are tested against the brute force in `tests`.

mod fingerprint;
mod form;
mod geography;
mod geography_rules;
pub mod hackenbush;
mod host;
mod kayles;
mod kayles_rules;
mod matching;
mod mirror;
mod set;
#[cfg(test)]
mod tests;

use super::cache::SolverCache;
use super::piece_search::{Nimbers, PieceMemo, PieceRules, Scratch, SearchDriver, Unanswered};
use super::{SolveError, WorkBudget};
use fingerprint::Fingerprint;
pub use geography::Geography;
pub use kayles::Kayles;
pub use kayles_rules::{KaylesGame, KaylesMove};

/// The most vertices that a search can take.
pub const MAX_SEARCHED: usize = 64 * set::MOST_WORDS;
/// A piece up to this size does not grow the memo past `SMALL_MEMORY`. It has no need to, and a
/// long file of small graphs would otherwise fill the whole budget.
const SMALL_SIZE: u32 = 16;
const SMALL_MEMORY: u64 = 8 << 20;

/// The memo, which lasts between questions and serves every graph. It allocates nothing until used.
#[derive(Default)]
pub struct GraphSolver {
    memo: PieceMemo<Fingerprint>,
}

impl SolverCache for GraphSolver {
    fn memory(&self) -> u64 {
        self.memo.bytes()
    }
}

impl GraphSolver {
    /// The nimber of a piece, unless it proves not to be `goal`.
    fn ask<R: PieceRules<Key = Fingerprint>>(
        &mut self,
        rules: &R,
        scratch: &mut Scratch<R>,
        bits: R::Bits,
        goal: u32,
        mut budget: WorkBudget,
    ) -> Result<Option<u32>, SolveError> {
        if R::size(bits) <= SMALL_SIZE {
            budget.memory = budget.memory.min(SMALL_MEMORY.max(2 * self.memory()));
        }
        let mut driver = SearchDriver { rules, memo: &mut self.memo, scratch, budget };
        driver.answer(bits, goal, None).map_err(|why| match why {
            Unanswered::Halt(halt) => halt.into(),
            Unanswered::NimberTooLarge => SolveError::NimberTooLarge(Nimbers::LIMIT - 1),
            Unanswered::PositionLimit => unreachable!("no limit was set"),
        })
    }
}

fn check_size(vertices: usize) -> Result<(), SolveError> {
    if vertices > MAX_SEARCHED { Err(SolveError::TooManyVertices(MAX_SEARCHED)) } else { Ok(()) }
}
