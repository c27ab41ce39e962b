//! Checking a script's `canonical` against its moves.
//!
//! A state that took its value from its canonical form is checked by taking the mex of its options
//! instead. That values further states, which wait their turn. If none is left, every value is
//! proven, by induction. But that is the whole search that `canonical` is meant to spare, so checks
//! have an allowance: enough for a small game, and then a share of the search's own work. They
//! alternate between the smallest state, which is cheap, and the largest, which was asked about.

use std::collections::BTreeSet;

use super::key::StateKey;
use super::{StateSearch, StateValues};
use crate::game::{Nimber, Part, Scripted, ScriptedGame};
use crate::solver::{SolveError, WorkBudget, WrongCanonical, nim};

/// The first allowance, in options listed, and the most that one check may take.
const ALLOWANCE: u64 = 100_000;
/// The allowance grows by the search's work over this.
const SHARE: u64 = 8;
const MOST_WAITING: usize = 1 << 14;

#[derive(Default)]
pub(super) struct CanonicalCheck {
    /// With their sizes.
    waiting: BTreeSet<(u64, StateKey)>,
    searched: u64,
    spent: u64,
    is_turn_of_largest: bool,
    wrong: Option<Box<WrongCanonical>>,
}

impl CanonicalCheck {
    /// Once `canonical` is found wrong, no value of the game can be trusted.
    pub fn verdict(&self) -> Result<(), SolveError> {
        self.wrong.clone().map_or(Ok(()), |wrong| Err(SolveError::WrongCanonical(wrong)))
    }

    /// Notes that a state has taken its value from its canonical form.
    pub fn note(&mut self, game: &ScriptedGame, key: &StateKey) {
        if self.waiting.len() < MOST_WAITING && !game.rules().is_canonical_tested() {
            self.waiting.insert((key.size(), key.clone()));
        }
    }

    /// Checks as many states as may be, after a search that did this much work.
    pub fn go_on(
        &mut self,
        game: &ScriptedGame,
        values: &mut StateValues,
        searched: u64,
        budget: WorkBudget,
    ) -> Result<(), SolveError> {
        self.searched += searched;
        while self.spent < ALLOWANCE + self.searched / SHARE {
            self.is_turn_of_largest ^= true;
            let next =
                if self.is_turn_of_largest { self.waiting.last() } else { self.waiting.first() };
            let Some(next) = next.cloned() else { break };
            let mut search = StateSearch::limited(game, budget, Some(self));
            let compared = search.compare(&next.1, values);
            let work = search.work;
            budget.control.check()?;
            self.waiting.remove(&next);
            self.spent += work;
            match compared {
                Ok(None) => {}
                Ok(Some(wrong)) => {
                    self.wrong = first_wrong(game, &next.1, budget).or(Some(wrong));
                    *values = StateValues::default();
                    break;
                }
                // `canonical` may stand in for a state whose moves are too many to list or to solve.
                Err(_) => self.spent += ALLOWANCE / 2,
            }
        }
        self.verdict()
    }

    /// A wrong `canonical` can lead back to where a move came from, in a game that has no cycle.
    pub fn explain_cycle(
        &mut self,
        game: &ScriptedGame,
        root: &StateKey,
        budget: WorkBudget,
    ) -> Result<(), SolveError> {
        if !self.waiting.is_empty() {
            self.wrong = first_wrong(game, root, budget);
        }
        self.verdict()
    }
}

/// The smallest state below a suspect whose canonical form has another nimber. Both are valued by
/// the moves alone, since a state that fails its check may only have inherited the mistake.
fn first_wrong(
    game: &ScriptedGame,
    suspect: &StateKey,
    budget: WorkBudget,
) -> Option<Box<WrongCanonical>> {
    let values = &mut StateValues::default();
    // A search that does not finish still leaves the values of the smallest states.
    drop(StateSearch::limited(game, budget, None).sum([suspect.clone()], values));
    let mut solved: Vec<_> = values.solved().map(|key| (key.size(), key)).collect();
    solved.sort();
    let mut search = StateSearch::limited(game, budget, None);
    let mut results = solved.iter().map_while(|(_, key)| {
        let value = values.get(key)?;
        search.compare_with(key, value, values).ok()
    });
    results.find_map(|wrong| wrong)
}

impl<'a> StateSearch<'a> {
    /// One that keeps to this thread, and gives up after the allowance.
    fn limited(
        game: &'a ScriptedGame,
        budget: WorkBudget<'a>,
        check: Option<&'a mut CanonicalCheck>,
    ) -> Self {
        Self { most_work: ALLOWANCE, ..Self::new(game, WorkBudget { threads: 1, ..budget }, check) }
    }

    fn sum(
        &mut self,
        keys: impl IntoIterator<Item = StateKey>,
        values: &mut StateValues,
    ) -> Result<u32, SolveError> {
        let budget = self.budget;
        keys.into_iter().try_fold(0, |sum, key| Ok(sum ^ self.nimber(values, &key, budget)?))
    }

    /// Compares the mex of a state's options with the value of its canonical form.
    fn compare(
        &mut self,
        key: &StateKey,
        values: &mut StateValues,
    ) -> Result<Option<Box<WrongCanonical>>, SolveError> {
        let list = self.game.rules().option_list(&key.state())?;
        self.count_work(Some(&list))?;
        let mut seen = Vec::new();
        for run in list.runs() {
            for index in 0..run.count {
                seen.push(self.sum(run.option(index).map(StateKey::new), values)?.into());
            }
        }
        self.compare_with(key, nim::mex(seen) as u32, values)
    }

    fn compare_with(
        &mut self,
        key: &StateKey,
        value: u32,
        values: &mut StateValues,
    ) -> Result<Option<Box<WrongCanonical>>, SolveError> {
        let Some(states) = self.game.rules().canonical(&key.state())? else { return Ok(None) };
        let claimed = self.sum(states.iter().map(|state| StateKey::of(state)), values)?;
        let part = |state| Part::from(Scripted::new(self.game.clone(), state));
        Ok((claimed != value).then(|| {
            Box::new(WrongCanonical {
                state: part(key.state()),
                canonical: states.into_iter().map(part).collect(),
                nimbers: [value, claimed].map(|value| Nimber(value.into())),
            })
        }))
    }
}
