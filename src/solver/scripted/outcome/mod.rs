//! Who wins a scripted game, without finding its nimber.
//!
//! A *question* is whether a state's nimber is a given *goal*, which is whether the state loses
//! beside a Nim pile of that size. One option with that nimber answers no, and the others need no
//! search. So `wythoff 3000 3000` is not 0 as soon as its option `0 0` is. That holds for misère
//! nimbers too, as long as no move splits the state.
//!
//! `search` answers questions, with the options in the best `order`, and keeps what it proves as
//! `facts`. These stay apart from the nimbers, since a fact says nothing of the states that were
//! passed over, and there may be a loop among those. Whatever the search cannot answer is left to
//! the full searches, as is every question about a game that is known to loop.

mod facts;
mod order;
mod search;
#[cfg(test)]
mod tests;

pub(super) use self::facts::OutcomeFacts;
use self::order::Pieces;
pub use self::order::is_small;
use self::search::{OutcomeSearch, StateQuestion};
use super::key::StateKey;
use super::{GameMemo, ScriptedCache, StateSearch};
use crate::game::{Become, Family, Rule, Scripted};
use crate::solver::cache::SolverCache;
use crate::solver::{Halt, SolveError, Solver, WorkBudget};

/// Each smaller goal may have to be ruled out too, at the cost of one more search. Past this goal,
/// the nimber itself is the cheaper.
pub const LARGEST_GOAL: u64 = 3;

/// Why a question was not answered.
#[derive(derive_more::From)]
enum Unanswered {
    /// The search met a loop, or a split under misère.
    NeedsFullSearch,
    #[from(SolveError, Halt, crate::game::Fault)]
    Failed(SolveError),
}

impl ScriptedCache {
    /// `None` if a full search must answer instead.
    fn search<T>(
        &mut self,
        (part, rule): (&Scripted, Rule),
        budget: WorkBudget,
        work: impl FnOnce(&mut OutcomeSearch) -> Result<T, Unanswered>,
    ) -> Result<Option<T>, SolveError> {
        let all = self.memory();
        let GameMemo { values, check, facts: [normal, misere], ratings } =
            self.0.entry(part.game.clone()).or_default();
        let (facts, is_normal) =
            (if rule == Rule::Normal { normal } else { misere }, rule == Rule::Normal);
        let budget = budget.less(all - values.memory() - facts.memory());
        if is_normal {
            check.verdict()?;
        }
        // Misère play ignores `canonical`.
        let nimbers = StateSearch::new(&part.game, budget, is_normal.then_some(&mut *check));
        let mut search =
            OutcomeSearch { rule, facts, values, nimbers, has_loops: !ratings.is_empty() };
        let (answer, searched) = (work(&mut search), search.nimbers.work);
        drop(search);
        match answer {
            Ok(answer) => {
                if is_normal {
                    check.go_on(&part.game, values, searched, budget.less(facts.memory()))?;
                }
                Ok(Some(answer))
            }
            Err(Unanswered::Failed(SolveError::Halt(Halt::OutOfMemory { .. }))) => {
                *facts = OutcomeFacts::default();
                Ok(None)
            }
            Err(Unanswered::NeedsFullSearch | Unanswered::Failed(SolveError::Loops)) => {
                if is_normal { Err(SolveError::Loops) } else { Ok(None) }
            }
            Err(Unanswered::Failed(error)) => Err(error),
        }
    }
}

impl Solver {
    fn with_outcomes<T>(
        &self,
        game: (&Scripted, Rule),
        work: impl Fn(&mut OutcomeSearch) -> Result<T, Unanswered>,
    ) -> Result<Option<T>, SolveError> {
        self.with_cache(
            |memo| &mut memo.scripted,
            |cache, budget| cache.search(game, budget, &work),
        )
    }

    /// Is this the state's nimber under the rule? `None` if it takes a full search to tell.
    pub(in crate::solver) fn test_state(
        &self,
        part: &Scripted,
        rule: Rule,
        goal: u64,
    ) -> Result<Option<bool>, SolveError> {
        let key = StateKey::of(&part.state);
        let answer = self.with_outcomes((part, rule), |search| {
            search.try_nimber(&key)?;
            match search.nimber(&key) {
                Some(nimber) => Ok(Some(u64::from(nimber) == goal)),
                None if goal > LARGEST_GOAL => Ok(None),
                None => {
                    search.answer(StateQuestion { key: key.clone(), goal: goal as u32 }).map(Some)
                }
            }
        })?;
        Ok(answer.flatten())
    }

    /// How many options the state has. `None` if it is never listed, as `canonical` gives others
    /// in its place.
    pub(in crate::solver) fn count_options(
        &self,
        part: &Scripted,
    ) -> Result<Option<u32>, SolveError> {
        let key = StateKey::of(&part.state);
        Ok(self.with_outcomes((part, Rule::Normal), |search| search.replies(&key))?.flatten())
    }

    /// Every move, with those first whose outcome is likely to be quickest to learn. The order
    /// depends on the state and the rule alone, so Hard's choice does not change with the memo.
    pub(in crate::solver) fn likely_steps(
        &self,
        part: &Scripted,
        rule: Rule,
    ) -> Result<Vec<Become>, SolveError> {
        let steps: Vec<_> = part.runs()?.map(|run| run.first).collect();
        if is_small(&part.state, steps.len() as u64) {
            return Ok(steps);
        }
        let pieces = |step: &Become| Pieces::new(step.to.iter().map(|to| StateKey::of(to)));
        let options: Vec<_> = steps.iter().map(pieces).collect();
        let from = StateKey::of(&part.state);
        let order = self.with_outcomes((part, rule), |search| {
            order::likeliest_first(&from, &options, rule, |key| search.replies(key))
        })?;
        let order = order.ok_or(Halt::OutOfMemory { needed: None })?;
        Ok(order.into_iter().map(|index| steps[index].clone()).collect())
    }
}
