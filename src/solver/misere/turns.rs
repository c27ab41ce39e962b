//! Sharing time between the quotients and a search.
//!
//! Nothing tells beforehand whether a quotient will be finite, or cheaper than a search. So the two
//! take turns of doubling length, and each goes on from where it stopped. Both are exact, so it does
//! not matter which finishes.

use std::time::Duration;

use super::summands::Summands;
use crate::game::{Nimber, Position};
use crate::solver::{Halt, SolveError, Solver};

pub const FIRST_TURN: Duration = Duration::from_millis(2);
/// Trees of boards and states are slow to make, so the search starts, with a longer turn.
const FIRST_TURN_WITHOUT_TREES: Duration = Duration::from_millis(30);

/// How long normal-play nimbers may take where they are only an extra in a misère answer.
const NORMAL_NIMBER_TIME: Duration = Duration::from_secs(1);

impl Solver {
    /// The normal-play nimbers of these positions, unless they would hold up a misère answer.
    pub fn nimbers_if_quick<'a>(
        &self,
        positions: impl IntoIterator<Item = &'a Position>,
    ) -> Result<Option<Vec<Nimber>>, SolveError> {
        let all = |solver: &Self| positions.into_iter().map(|each| solver.nimber(each)).collect();
        Ok(unless_out_of_memory(self.for_at_most(NORMAL_NIMBER_TIME, all))?.flatten())
    }

    /// Runs work until it is done or the time is up, which gives `None`.
    pub(in crate::solver) fn for_at_most<T>(
        &self,
        time: Duration,
        work: impl FnOnce(&Self) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        match work(&self.with_deadline(time)) {
            Err(SolveError::Halt(Halt::Stopped)) => Ok(self.control().check().map(|()| None)?),
            result => result.map(Some),
        }
    }

    /// Lets the quotients and a search take turns. `None` if the quotients finish first, and
    /// without an answer.
    pub(super) fn take_turns<T>(
        &self,
        summands: &Summands,
        mut by_quotient: impl FnMut(&Self) -> Result<Option<T>, SolveError>,
        mut by_search: impl FnMut(&Self) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        if summands.is_beyond_search() || !summands.suits_quotient() {
            return by_quotient(self);
        }
        let has_trees = summands.others.is_empty()
            || self.with_theory(|cache, _| Ok(cache.has_trees(summands)))?;
        let mut time = if has_trees { FIRST_TURN } else { FIRST_TURN_WITHOUT_TREES };
        let mut quotients_turn = has_trees;
        loop {
            if !quotients_turn {
                match unless_out_of_memory(self.for_at_most(time, &mut by_search))? {
                    None => return by_quotient(self),
                    Some(None) => time = time.saturating_mul(2),
                    Some(answer) => return Ok(answer),
                }
            } else if let Some(answer) = self.for_at_most(time, &mut by_quotient)? {
                return Ok(answer);
            }
            quotients_turn = !quotients_turn;
        }
    }
}

/// `None` for work that ran out of memory, where another method may not.
pub fn unless_out_of_memory<T>(result: Result<T, SolveError>) -> Result<Option<T>, SolveError> {
    match result {
        Err(SolveError::Halt(Halt::OutOfMemory { .. })) => Ok(None),
        result => result.map(Some),
    }
}
