//! Rating the states of a scripted game that loop.
//!
//! Only those go into the arena. An option that does not loop is left to the usual search, with its
//! splits and its `canonical`, and is then known by its nimber alone.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::key::StateKey;
use super::{GameMemo, ScriptedCache, StateSearch, StateValues};
use crate::game::{Nimber, Scripted, Worth};
use crate::solver::arena::{Arena, Rating, RatingDetail};
use crate::solver::cache::{SolverCache, bytes};
use crate::solver::{Halt, SolveError, WorkBudget};

/// The work of a short search for a loop, in options listed.
const SHORT_SEARCH: u64 = 10_000;
/// What a state takes in a table that may be half empty, apart from the blocks that it points to.
const ENTRY_BYTES: u64 = 2 * size_of::<(StateKey, (Rating, RatingDetail))>() as u64;

/// The states of one game that have been rated, each with how much of its rating holds.
#[derive(Default)]
pub(super) struct Ratings {
    states: FxHashMap<StateKey, (Rating, RatingDetail)>,
    bytes: u64,
}

impl SolverCache for Ratings {
    fn memory(&self) -> u64 {
        self.bytes
    }
}

impl Ratings {
    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    fn get(&self, key: &StateKey, wanted: RatingDetail) -> Option<&Rating> {
        let (rating, known) = self.states.get(key)?;
        (wanted == RatingDetail::Worth || *known == wanted).then_some(rating)
    }

    fn add(&mut self, key: StateKey, rating: Rating, known: RatingDetail) {
        let reached = if let Worth::Infinite(reached) = &rating.worth { bytes(reached) } else { 0 };
        match self.states.get_mut(&key) {
            Some(old) if known == RatingDetail::WorthAndDepth => *old = (rating, known),
            Some(_) => {}
            None => {
                self.bytes += ENTRY_BYTES + key.heap_bytes() as u64 + reached;
                self.states.insert(key, (rating, known));
            }
        }
    }
}

/// Lists the states that loop, from one of them.
struct Survey<'a, 'b> {
    search: &'a mut StateSearch<'b>,
    values: &'a mut StateValues,
    ratings: &'a Ratings,
    wanted: RatingDetail,
    /// By their numbers in the arena.
    states: IndexSet<StateKey, FxBuildHasher>,
    state_bytes: u64,
    arena: Arena,
    /// Has a rating stood in for the moves of a state? The depths are then of no use.
    is_cut_short: bool,
}

impl Survey<'_, '_> {
    /// `None` if the state loops.
    fn nimber(&mut self, key: &StateKey) -> Result<Option<Nimber>, SolveError> {
        let budget = self.search.budget.less(self.arena.memory() + self.state_bytes);
        match self.search.nimber(self.values, key, budget) {
            Ok(nimber) => Ok(Some(Nimber(nimber.into()))),
            Err(SolveError::Loops) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn number(&mut self, key: StateKey) -> u32 {
        // It is held here, and again among the ratings.
        let size = 2 * ENTRY_BYTES + key.heap_bytes() as u64;
        let (number, is_new) = self.states.insert_full(key);
        self.state_bytes += if is_new { size } else { 0 };
        number as u32
    }

    /// Adds the next state to the arena. One that is rated already needs no listing: an infinite one
    /// may pass, and may leave the nimbers that it reaches.
    fn add_next(&mut self, key: &StateKey) -> Result<(), SolveError> {
        if let Some(Rating { worth: Worth::Infinite(reached), .. }) = self.earlier(key) {
            let (itself, reached) = (self.arena.state_count() as u32, reached.clone());
            self.is_cut_short = true;
            return Ok(self.arena.add_state(&[itself], reached)?);
        }
        let (mut options, mut exits) = (Vec::new(), Vec::new());
        let list = self.search.game.rules().option_list(&key.state())?;
        for run in list.runs() {
            for index in 0..run.count {
                self.check_room()?;
                let mut pieces = run.option(index).map(StateKey::new);
                match pieces.next() {
                    Some(only) if run.states().len() == 1 => match self.exit(&only)? {
                        Some(nimber) => exits.push(nimber),
                        None => options.push(self.number(only)),
                    },
                    first => exits.push(self.split(key, first.into_iter().chain(pieces))?),
                }
            }
        }
        Ok(self.arena.add_state(&options, exits)?)
    }

    fn earlier(&self, key: &StateKey) -> Option<&Rating> {
        self.ratings.get(key, RatingDetail::Worth).filter(|_| self.wanted == RatingDetail::Worth)
    }

    /// The nimber of an option that need not be in the arena.
    fn exit(&mut self, key: &StateKey) -> Result<Option<Nimber>, SolveError> {
        if self.states.contains(key) {
            return Ok(None);
        }
        let Some(rating) = self.earlier(key) else { return self.nimber(key) };
        let nimber = rating.worth.finite();
        self.is_cut_short = true;
        Ok(nimber)
    }

    fn split(
        &mut self,
        from: &StateKey,
        pieces: impl Iterator<Item = StateKey>,
    ) -> Result<Nimber, SolveError> {
        let game = self.search.game;
        let refusal =
            || SolveError::SplitLoops(Box::new(Scripted::new(game.clone(), from.state()).into()));
        pieces.map(|piece| self.nimber(&piece)?.ok_or_else(refusal)).sum()
    }

    fn check_room(&self) -> Result<(), Halt> {
        let WorkBudget { memory, control, .. } = self.search.budget;
        control.check()?;
        let fits = self.arena.memory() + self.state_bytes + self.values.memory() <= memory;
        if fits { Ok(()) } else { Err(Halt::OutOfMemory { needed: None }) }
    }
}

impl ScriptedCache {
    pub fn rating(
        &mut self,
        part: &Scripted,
        wanted: RatingDetail,
        budget: WorkBudget,
    ) -> Result<Rating, SolveError> {
        let (all, root) = (self.memory(), StateKey::of(&part.state));
        let GameMemo { values, check, ratings, .. } = self.0.entry(part.game.clone()).or_default();
        if let Some(rating) = ratings.get(&root, wanted) {
            return Ok(rating.clone());
        }
        // Most of its searches end at once, so other threads would be no help.
        let budget = WorkBudget { threads: 1, ..budget.less(all - values.memory()) };
        let mut search = StateSearch::new(&part.game, budget, Some(check));
        let mut survey = Survey {
            search: &mut search,
            values,
            ratings,
            wanted,
            states: IndexSet::default(),
            state_bytes: 0,
            arena: Arena::new(),
            is_cut_short: false,
        };
        survey.number(root);
        while let Some(key) = survey.states.get_index(survey.arena.state_count()).cloned() {
            budget.control.add_positions(1);
            survey.add_next(&key)?;
        }
        let Survey { states, state_bytes, arena, is_cut_short, .. } = survey;
        let work = search.work;
        drop(search);
        let found = arena.solve(budget.less(state_bytes + values.memory()))?;
        check.go_on(&part.game, values, work, budget)?;
        let rating = found[0].clone();
        let known = if is_cut_short { RatingDetail::Worth } else { RatingDetail::WorthAndDepth };
        states.into_iter().zip(found).for_each(|(key, rating)| ratings.add(key, rating, known));
        Ok(rating)
    }

    /// Once one state of a game is known to loop, every other is searched in full.
    pub fn meets_loop(
        &mut self,
        part: &Scripted,
        may_search: bool,
        budget: WorkBudget,
    ) -> Result<bool, SolveError> {
        let has_loops = self.0.get(&part.game).is_some_and(|memo| !memo.ratings.is_empty());
        if has_loops {
            return match self.nimber(part, budget) {
                Err(SolveError::Loops) => Ok(true),
                nimber => nimber.map(|_| false),
            };
        } else if !may_search {
            return Ok(false);
        }
        let all = self.memory();
        let GameMemo { values, check, .. } = self.0.entry(part.game.clone()).or_default();
        let budget = WorkBudget { threads: 1, ..budget.less(all - values.memory()) };
        let mut search = StateSearch::new(&part.game, budget, Some(check));
        search.most_work = SHORT_SEARCH;
        let found = search.nimber(values, &StateKey::of(&part.state), budget);
        budget.control.check()?;
        Ok(matches!(found, Err(SolveError::Loops)))
    }
}
