//! The nimbers of a scripted game, by a memoised search of its states.
//!
//! `descent` is the search, and `values` its memo. Along a run of options, the next packed key is one
//! addition away. `tests/scripted_speed.rs` checks this against a plain recursion.

mod ahead;
mod check;
mod descent;
mod key;
mod looping;
mod outcome;
mod values;

use std::time::Duration;

use rustc_hash::FxHashMap;

use self::ahead::Ahead;
use self::check::CanonicalCheck;
use self::key::{StateKey, pack};
use self::looping::Ratings;
use self::outcome::OutcomeFacts;
pub(super) use self::outcome::{LARGEST_GOAL, is_small};
use self::values::StateValues;
use super::cache::SolverCache;
use super::{Halt, SolveError, WorkBudget};
use crate::game::{Fault, OptionList, OptionRun, Scripted, ScriptedGame, State};
use crate::machine::clock::{self, Instant};

/// Other threads help only once a search has run this long, and only if each state takes at least
/// `SLOW_STATE`. Below that, handing states over costs more than it saves.
const LONG_SEARCH: Duration = Duration::from_millis(10);
const SLOW_STATE: Duration = Duration::from_micros(50);

/// One call of a script takes about as long as listing this many options in a loop.
const CALL_WORK: u64 = 8;

/// What is known of one game.
#[derive(Default)]
struct GameMemo {
    values: StateValues,
    check: CanonicalCheck,
    /// Under normal play, and under misère.
    facts: [OutcomeFacts; 2],
    ratings: Ratings,
}

#[derive(Default)]
pub(super) struct ScriptedCache(FxHashMap<ScriptedGame, GameMemo>);

impl SolverCache for ScriptedCache {
    fn memory(&self) -> u64 {
        let facts = self.0.values().flat_map(|memo| &memo.facts).map(OutcomeFacts::memory);
        self.0.values().map(|memo| memo.values.memory() + memo.ratings.memory()).chain(facts).sum()
    }
}

impl ScriptedCache {
    pub fn nimber(&mut self, part: &Scripted, budget: WorkBudget) -> Result<u64, SolveError> {
        let all = self.memory();
        let GameMemo { values, check, ratings, .. } = self.0.entry(part.game.clone()).or_default();
        let budget = budget.less(all - values.memory());
        check.verdict()?;
        let root = StateKey::of(&part.state);
        let mut search = StateSearch::new(&part.game, budget, Some(check));
        let value = search.nimber(values, &root, budget);
        let work = search.work;
        drop(search);
        match value {
            Ok(_) => check.go_on(&part.game, values, work, budget)?,
            Err(SolveError::Loops) if ratings.is_empty() => {
                check.explain_cycle(&part.game, &root, budget)?
            }
            Err(_) => {}
        }
        value.map(u64::from)
    }
}

/// What a script says of a state.
enum ScriptAnswer {
    /// Its canonical form, as states whose nimbers have its own as their nim-sum.
    SameAs(Vec<StateKey>),
    Options(OptionList),
}

impl ScriptAnswer {
    /// Roughly the memory that the answer takes, counting its entry in the queue of `Ahead`.
    fn bytes(&self) -> u64 {
        256 + match self {
            Self::Options(list) => list.bytes(),
            Self::SameAs(keys) => 64 * keys.len() as u64,
        }
    }
}

fn ask(game: &ScriptedGame, key: &StateKey) -> Result<ScriptAnswer, Fault> {
    ask_about(game, &key.state())
}

fn ask_about(game: &ScriptedGame, state: &[i64]) -> Result<ScriptAnswer, Fault> {
    let rules = game.rules();
    match rules.canonical(state)?.filter(|canonical| !is_only(canonical, state)) {
        Some(canonical) => {
            Ok(ScriptAnswer::SameAs(canonical.iter().map(|state| StateKey::of(state)).collect()))
        }
        None => rules.option_list(state).map(ScriptAnswer::Options),
    }
}

fn is_only(states: &[State], state: &[i64]) -> bool {
    matches!(states, [only] if only == state)
}

/// The packed key of the first option, and what each later one adds, if each leaves one state.
fn packed_run(run: OptionRun) -> Option<(u64, u64)> {
    let key = |index| pack(run.option(index).next()?);
    let first = key(0).filter(|_| run.states().len() == 1)?;
    if run.count == 1 {
        return Some((first, 0));
    }
    // If both ends fit in a word, so does all between.
    key(run.count - 1)?;
    Some((first, key(1)?.wrapping_sub(first)))
}

struct StateSearch<'a> {
    game: &'a ScriptedGame,
    budget: WorkBudget<'a>,
    /// Where each use of `canonical` is noted. Without it, the search goes by the moves alone.
    check: Option<&'a mut CanonicalCheck>,
    /// What the script has been asked so far, and the most that it may be, in options listed.
    work: u64,
    most_work: u64,
    /// When the first unsolved option was met, and how many states have been listed since.
    started: Option<Instant>,
    states: u32,
    ahead: Option<Ahead>,
}

impl<'a> StateSearch<'a> {
    fn new(
        game: &'a ScriptedGame,
        budget: WorkBudget<'a>,
        check: Option<&'a mut CanonicalCheck>,
    ) -> Self {
        Self {
            game,
            budget,
            check,
            work: 0,
            most_work: u64::MAX,
            started: None,
            states: 0,
            ahead: None,
        }
    }

    /// Counts a call of the script. A helper's options come in runs, and cost far less than others.
    fn count_work(&mut self, list: Option<&OptionList>) -> Result<(), Halt> {
        self.work +=
            CALL_WORK + list.map_or(0, |list| list.runs().len() as u64 + list.count() / 64);
        if self.work > self.most_work { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// May these keys be solved in place of the state whose canonical form they are? Each must be
    /// solved already or be its own canonical form. Otherwise a script whose `canonical` sends two
    /// states to each other would seem to have a cycle of moves.
    fn may_stand_in(&self, keys: &[StateKey], values: &StateValues) -> Result<bool, Fault> {
        for state in keys.iter().filter(|key| values.get(key).is_none()).map(StateKey::state) {
            if self.game.rules().canonical(&state)?.is_some_and(|again| !is_only(&again, &state)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Tells other threads that these keys will be needed, the soonest first, if that is worth their
    /// while.
    fn share(&mut self, keys: impl Iterator<Item = StateKey>) {
        if self.budget.threads == 1 || !self.game.rules().is_self_contained() {
            self.ahead = None;
            return;
        }
        if self.ahead.is_none() {
            let started = *self.started.get_or_insert_with(clock::now);
            let elapsed = clock::now() - started;
            if elapsed < LONG_SEARCH.max(SLOW_STATE * self.states) {
                return;
            }
        }
        let WorkBudget { threads, memory, .. } = self.budget;
        let start = || Ahead::start(self.game, threads - 1, (memory / 16).min(32 << 20));
        self.ahead.get_or_insert_with(start).want(keys);
    }

    /// The answers that other threads hold, in bytes.
    fn memory(&self) -> u64 {
        self.ahead.as_ref().map_or(0, Ahead::memory)
    }

    /// A state's canonical form, if that may stand in for it, or else its options.
    fn answer(&mut self, state: &[i64], values: &StateValues) -> Result<ScriptAnswer, SolveError> {
        self.states = self.states.saturating_add(1);
        let answer = match self.ahead.as_ref().and_then(|ahead| ahead.take(&StateKey::of(state))) {
            Some(answer) => answer,
            None if self.check.is_some() => ask_about(self.game, state)?,
            None => ScriptAnswer::Options(self.game.rules().option_list(state)?),
        };
        let list = match answer {
            ScriptAnswer::SameAs(canonical) if self.may_stand_in(&canonical, values)? => {
                self.count_work(None)?;
                if let Some(check) = &mut self.check {
                    check.note(self.game, &StateKey::of(state));
                }
                return Ok(ScriptAnswer::SameAs(canonical));
            }
            ScriptAnswer::SameAs(_) => self.game.rules().option_list(state)?,
            ScriptAnswer::Options(list) => list,
        };
        self.count_work(Some(&list))?;
        Ok(ScriptAnswer::Options(list))
    }
}
