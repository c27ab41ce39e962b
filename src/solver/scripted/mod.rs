//! The nimbers of a scripted game, by a memoised search of its states.
//!
//! When a state is reached, most of its options are usually solved already. So their values are
//! looked up straight from the list of options, and keys are written out only if one is missing.
//! Along a run of options, the next packed key is one addition away. `tests/scripted_speed.rs`
//! checks this against a plain recursion.

mod ahead;
mod check;
mod key;

use std::time::Duration;

use rustc_hash::FxHashMap;

use self::ahead::Ahead;
use self::check::CanonicalCheck;
use self::key::{StateKey, pack};
use super::cache::{BLOCK, SolverCache};
use super::graph::{self, Expansion, Graph, OptionKeys, ValueCache};
use super::{Halt, SolveError, WorkBudget, nim};
use crate::game::{Fault, OptionList, OptionRun, Part, Scripted, ScriptedGame, State};
use crate::machine::clock::{self, Instant};

/// Other threads help only once a search has run this long, and only if each state takes at least
/// `SLOW_STATE`. Below that, handing states over costs more than it saves.
const LONG_SEARCH: Duration = Duration::from_millis(10);
const SLOW_STATE: Duration = Duration::from_micros(50);

/// One call of a script takes about as long as listing this many options in a loop.
const CALL_WORK: u64 = 8;

/// Nimbers fit in a `u32`, since no state can list 2^31 options. So every mex is below 2^31, and
/// so is any nim-sum of them.
type StateValues = ValueCache<StateKey, u32>;

/// What is known of one game.
#[derive(Default)]
struct GameMemo {
    values: StateValues,
    check: CanonicalCheck,
}

#[derive(Default)]
pub(super) struct ScriptedCache(FxHashMap<ScriptedGame, GameMemo>);

impl SolverCache for ScriptedCache {
    fn memory(&self) -> u64 {
        self.0.values().map(|memo| memo.values.memory()).sum()
    }
}

impl ScriptedCache {
    pub fn nimber(&mut self, part: &Scripted, budget: WorkBudget) -> Result<u64, SolveError> {
        let others = self.0.iter().filter(|(game, _)| **game != part.game);
        let budget = budget.less(others.map(|(_, memo)| memo.values.memory()).sum());
        let GameMemo { values, check } = self.0.entry(part.game.clone()).or_default();
        check.verdict()?;
        let root = StateKey::of(&part.state);
        let mut search = StateSearch::new(&part.game, budget, Some(check));
        let value = graph::evaluate(&mut search, values, root.clone(), budget);
        let work = search.work;
        drop(search);
        match value {
            Ok(_) => check.go_on(&part.game, values, work, budget)?,
            Err(SolveError::Cycle(_)) => check.explain_cycle(&part.game, &root, budget)?,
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
    let (rules, state) = (game.rules(), key.state());
    match rules.canonical(&state)?.filter(|canonical| !is_only(canonical, &state)) {
        Some(canonical) => {
            Ok(ScriptAnswer::SameAs(canonical.iter().map(|state| StateKey::of(state)).collect()))
        }
        None => rules.option_list(&state).map(ScriptAnswer::Options),
    }
}

fn is_only(states: &[State], state: &State) -> bool {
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
    /// Scratch space for the mex. Entry v says whether some option has value v.
    is_seen: Vec<bool>,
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
            is_seen: Vec::new(),
        }
    }

    /// Counts a call of the script. A helper's options come in runs, and cost far less than others.
    fn count_work(&mut self, list: Option<&OptionList>) -> Result<(), Halt> {
        self.work +=
            CALL_WORK + list.map_or(0, |list| list.runs().len() as u64 + list.count() / 64);
        if self.work > self.most_work { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// The mex of the options, if all are solved.
    fn known_value(&mut self, list: &OptionList, values: &StateValues) -> Option<u32> {
        let count = list.count() as usize;
        self.is_seen.clear();
        self.is_seen.resize(count + 1, false);
        let is_seen = &mut self.is_seen[..];
        let mut see = |value: u32| is_seen[count.min(value as usize)] = true;
        for run in list.runs() {
            if run.count == 1 {
                let mut keys = run.states().map(|(state, _)| StateKey::of(state));
                see(keys.try_fold(0, |sum, key| Some(sum ^ values.get(&key)?))?);
                continue;
            }
            if let Some((mut word, step)) = packed_run(run) {
                for _ in 0..run.count {
                    see(values.get(&StateKey::Packed(word))?);
                    word = word.wrapping_add(step);
                }
                continue;
            }
            for index in 0..run.count {
                let mut states = run.option(index).map(StateKey::new);
                see(states.try_fold(0, |sum, key| Some(sum ^ values.get(&key)?))?);
            }
        }
        Some(is_seen[..count].iter().position(|seen| !seen).unwrap_or(count) as u32)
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

    /// Tells other threads which of these keys will be needed, if that is worth their while.
    fn share(&mut self, keys: &[StateKey], values: &StateValues) {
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
        let mut unknown: Vec<_> = keys.iter().filter(|key| values.get(key).is_none()).collect();
        unknown.sort_by_cached_key(|key| key.size());
        // The search itself is about to ask for the first.
        self.ahead.get_or_insert_with(start).want(unknown.get(1..).unwrap_or_default());
    }
}

impl Graph for StateSearch<'_> {
    type Key = StateKey;
    type Value = u32;

    fn options(
        &self,
        key: &StateKey,
        options: &mut OptionKeys<StateKey>,
    ) -> Result<(), SolveError> {
        write_keys(&self.game.rules().option_list(&key.state())?, options);
        Ok(())
    }

    fn expand(
        &mut self,
        key: &StateKey,
        values: &StateValues,
        options: &mut OptionKeys<StateKey>,
    ) -> Result<Expansion<u32>, SolveError> {
        self.states = self.states.saturating_add(1);
        let answer = match self.ahead.as_ref().and_then(|ahead| ahead.take(key)) {
            Some(answer) => answer,
            None if self.check.is_some() => ask(self.game, key)?,
            None => ScriptAnswer::Options(self.game.rules().option_list(&key.state())?),
        };
        let list = match answer {
            ScriptAnswer::SameAs(canonical) if self.may_stand_in(&canonical, values)? => {
                self.count_work(None)?;
                if let Some(check) = &mut self.check {
                    check.note(self.game, key);
                }
                options.add(canonical);
                return Ok(Expansion::Combined(|all| all.iter().fold(0, |sum, one| sum ^ one)));
            }
            ScriptAnswer::SameAs(_) => self.game.rules().option_list(&key.state())?,
            ScriptAnswer::Options(list) => list,
        };
        self.count_work(Some(&list))?;
        Ok(match self.known_value(&list, values) {
            Some(value) => Expansion::Value(value),
            None => {
                write_keys(&list, options);
                self.share(&options.keys, values);
                Expansion::Options
            }
        })
    }

    fn value<'a>(&mut self, options: impl Iterator<Item = &'a [u32]>) -> u32 {
        let sum = |values: &[u32]| u64::from(values.iter().fold(0, |sum, value| sum ^ value));
        nim::mex(options.map(sum)) as u32
    }

    fn size(key: &StateKey) -> Option<u64> {
        Some(key.size())
    }

    fn heap_bytes(key: &StateKey) -> usize {
        if let StateKey::Wide(bytes) = key { bytes.len() + BLOCK } else { 0 }
    }

    fn memory(&self) -> u64 {
        self.ahead.as_ref().map_or(0, Ahead::memory)
    }

    fn part(&self, key: &StateKey) -> Option<Part> {
        Some(Scripted::new(self.game.clone(), key.state()).into())
    }
}

fn write_keys(list: &OptionList, options: &mut OptionKeys<StateKey>) {
    for run in list.runs() {
        (0..run.count).for_each(|index| options.add(run.option(index).map(StateKey::new)));
    }
}
