//! Misère outcomes and nimbers of any sum, by search.
//!
//! Misère nimbers do not add, so a sum must be searched as a whole. The search asks only whether
//! the sum loses beside a Nim pile of some size, the *goal*. It does exactly when its misère nimber
//! is the goal, and one option that loses refutes that. The largest piece of board is searched as
//! squares. Every other piece, heap and state is first reduced to a *tree*, so that games that play
//! alike share a memo entry whatever they look like. This follows Lemoine and Viennot.
//!
//! For example, a Cram move may leave a piece G, a row of four and a row of two. The rows reduce to
//! the Nim piles 2 and 1, which together equal the pile 3. So that option loses exactly when the
//! misère nimber of G is 3, and it shares one entry in the memo with G beside any other pile.
//!
//! - `sum` takes a position apart and chooses a method, and `driver` finds it memory and threads.
//! - `atoms` and `worker::pieces` make trees, and `forest` simplifies and stores them.
//! - `summary` names a sum of trees by a product of `primes`.
//! - Each `worker` makes a `candidate` of each option, and tries them in the best `order`.
//! - `memo` holds a `fact` for each position: what has been proved of its nimber.
//! - `sweep` solves a dense Grid board, and `large_pile` a sum with a large Nim pile in it.
//! - `canonical` uses the forest to find a canonical form.
//!
//! All are tested against the plain search in `tests`.

mod atoms;
mod candidate;
mod canonical;
mod driver;
mod fact;
mod forest;
mod large_pile;
mod memo;
mod order;
mod primes;
mod sum;
mod summary;
mod sweep;
#[cfg(test)]
mod tests;
mod worker;

use crate::game::shape::MAX_SQUARES;
use crate::game::{Board, Move, Position};
use crate::solver::cache::SolverCache;
use crate::solver::family::Summand;
use crate::solver::{Halt, SolveError, Solver};
use driver::SearchLimits;
use sum::{Searcher, SplitSum};

/// The largest piece split off a board that is made a tree. Trees cannot be forgotten one at a
/// time, so if they outgrow the budget, the search starts again with the next limit.
const TREE_SQUARES: [u32; 4] = [MAX_SQUARES, 16, 10, 5];
/// Up to this many squares, putting moves in order costs more than it saves.
const UNORDERED_SQUARES: u32 = 16;

/// What the search remembers between questions. It allocates nothing until used.
#[derive(Default)]
pub struct SearchCache(Option<Box<Searcher>>);

impl SolverCache for SearchCache {
    fn memory(&self) -> u64 {
        self.0.as_ref().map_or(0, |searcher| searcher.bytes())
    }
}

impl Solver {
    /// The misère nimber of any position.
    pub(in crate::solver) fn search_misere(&self, position: &Position) -> Result<u64, SolveError> {
        let nimber = self.search_sum(&self.take_apart(position)?, None)?;
        nimber.ok_or(Halt::OutOfMemory { needed: None }.into())
    }

    /// Whether the player to move wins under misère. That is often much quicker to learn than the
    /// nimber, and the largest Nim pile costs nothing.
    pub(in crate::solver) fn search_misere_win(
        &self,
        position: &Position,
    ) -> Result<bool, SolveError> {
        let mut sum = self.take_apart(position)?;
        let goal = sum.piles.pop().unwrap_or(0);
        Ok(self.search_sum(&sum, Some(goal))? != Some(goal))
    }

    /// The moves of a large board, with those first whose outcome is quickest to learn, or `None`
    /// for any other position. The order depends on the board alone.
    pub(in crate::solver) fn misere_board_moves(alone: &Position) -> Option<Vec<Move>> {
        let Board { kind, shape } = match Summand::of(alone.only_part()?) {
            Summand::Board(board) => (board.shape.count() > UNORDERED_SQUARES).then_some(board)?,
            Summand::NimPiles(_) | Summand::Heaps(..) | Summand::Tree(_) => return None,
        };
        let mut moves: Vec<_> = alone.moves().ok()?.iter().collect();
        moves.sort_by_cached_key(|chosen| {
            let removed =
                chosen.step().removed_squares().into_iter().map(|square| shape.bit(square));
            order::move_cost(kind, shape, removed.sum())
        });
        Some(moves)
    }

    fn take_apart(&self, position: &Position) -> Result<SplitSum, SolveError> {
        let position = self.subtraction_heaps_as_piles(position)?;
        Ok(SplitSum::of(&position))
    }

    /// The misère nimber, or `None` as soon as it is known not to be `goal`.
    fn search_sum(&self, sum: &SplitSum, goal: Option<u64>) -> Result<Option<u64>, SolveError> {
        let mut result = Ok(None);
        for tree_squares in TREE_SQUARES {
            let mut limit_matters = false;
            result = self.with_cache(
                |memo| &mut memo.misere,
                |cache, budget| {
                    let limits = SearchLimits { budget, tree_squares };
                    let searcher = cache.0.get_or_insert_default();
                    limit_matters = false;
                    let reduced = searcher.reduce(sum, limits)?;
                    limit_matters = reduced.piece.is_some();
                    searcher.nimber(sum, reduced, goal, limits)
                },
            );
            if !matches!(result, Err(SolveError::Halt(Halt::OutOfMemory { needed: None }))) {
                break;
            }
            self.with_cache(|memo| &mut memo.misere, |cache, _| Ok(cache.0.take()))?;
            if !limit_matters {
                break;
            }
        }
        result
    }
}
