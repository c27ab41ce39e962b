//! A depth-first search that stops at the first option to refute a goal. Its stack is on the heap.
//!
//! A state's open options are tried in batches. Each in a batch first gets a *glance*: it is listed,
//! and settled if the facts suffice. So a win in one move is not missed for a deep search beside it.
//! A state gets only one glance, which keeps a lost position near the cost of its nimber.

use rustc_hash::FxHashSet;

use super::super::key::StateKey;
use super::super::{ScriptAnswer, StateSearch, StateValues, ask, packed_run};
use super::facts::StateFact;
use super::order::{self, Pieces, SHORTLIST};
use super::{LARGEST_GOAL, OutcomeFacts, Unanswered};
use crate::game::{OptionList, Rule};
use crate::solver::cache::{SolverCache, bytes};
use crate::solver::{Halt, SolveError};

/// The work that a game gives to `try_nimber` in all, in options listed.
const FIRST_TRIES: u64 = 10_000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct StateQuestion {
    pub key: StateKey,
    pub goal: u32,
}

/// What is known of whether some pieces add up to a goal.
enum Standing {
    Known(bool),
    SameAs(StateQuestion),
}

/// A question on the path.
struct Frame {
    question: StateQuestion,
    /// What each option of the batch leaves, and its goal, with the next to try last.
    untried: Vec<(Pieces, u32)>,
    /// The size of the next batch, or 0 after the last. It doubles, so that a state is seldom listed
    /// again, and a long path does not hold all its options.
    batch: usize,
    /// If so, `untried` holds its canonical form, whose answer is its own.
    is_stood_in_for: bool,
    bytes: u64,
}

pub struct OutcomeSearch<'a> {
    pub rule: Rule,
    pub facts: &'a mut OutcomeFacts,
    /// The nimbers of normal play, and the search for them.
    pub values: &'a mut StateValues,
    pub nimbers: StateSearch<'a>,
    /// Is some state of the game known to loop?
    pub has_loops: bool,
}

impl OutcomeSearch<'_> {
    /// Gives the full search a short turn. A small game is then searched whole, so that a loop or a
    /// fault anywhere in it is met, even where a winning move avoids it.
    pub fn try_nimber(&mut self, key: &StateKey) -> Result<(), Unanswered> {
        if self.has_loops {
            return Ok(self.find_nimber(key, 0).map(drop)?);
        } else if self.facts.tried >= FIRST_TRIES {
            return Ok(());
        }
        self.nimbers.most_work = FIRST_TRIES - self.facts.tried;
        let found = self.find_nimber(key, 0);
        (self.nimbers.most_work, self.nimbers.ahead) = (u64::MAX, None);
        self.nimbers.budget.control.check()?;
        if let Err(error) = found
            && !matches!(error, SolveError::Halt(_))
        {
            return Err(error.into());
        }
        self.facts.tried += self.nimbers.work;
        Ok(())
    }

    /// Under normal play. `held` is the memory that the path takes.
    fn find_nimber(&mut self, key: &StateKey, held: u64) -> Result<u32, SolveError> {
        let budget = self.nimbers.budget.less(self.facts.memory() + held);
        self.nimbers.nimber(self.values, key, budget)
    }

    #[inline]
    pub fn nimber(&self, key: &StateKey) -> Option<u32> {
        let value = if self.rule == Rule::Normal { self.values.get(key) } else { None };
        value.or_else(|| self.facts.nimbers.get(key).copied())
    }

    /// The nimber of all that an option leaves, if it is known.
    fn sum(&self, mut keys: impl Iterator<Item = StateKey>) -> Option<u32> {
        match (self.rule, keys.next()) {
            (Rule::Normal, first) => {
                first.into_iter().chain(keys).try_fold(0, |sum, key| Some(sum ^ self.nimber(&key)?))
            }
            (Rule::Misere, None) => Some(1),
            (Rule::Misere, Some(first)) => self.nimber(&first).filter(|_| keys.next().is_none()),
        }
    }

    fn known(&self, key: &StateKey, goal: u32) -> Option<bool> {
        let is_ruled_out =
            |fact: &StateFact| u64::from(goal) <= LARGEST_GOAL && fact.ruled_out >> goal & 1 == 1;
        match self.facts.states.get(key).is_some_and(is_ruled_out) {
            true => Some(false),
            false => self.nimber(key).map(|nimber| nimber == goal),
        }
    }

    /// The largest piece, and its goal if the rest are known. `None` if there is no piece.
    fn largest<'p>(&self, pieces: &'p Pieces, goal: u32) -> Option<(&'p StateKey, Option<u32>)> {
        let (largest, rest) = pieces.0.split_last()?;
        let goal = rest.iter().try_fold(goal, |goal, key| Some(goal ^ self.nimber(key)?));
        Some((largest, goal.filter(|_| !pieces.is_misere_split(self.rule))))
    }

    /// Whether the pieces add up to the goal, if the facts tell.
    fn known_sum(&self, pieces: &Pieces, goal: u32) -> Option<bool> {
        match self.largest(pieces, goal) {
            Some((largest, goal)) => self.known(largest, goal?),
            None => Some(goal == u32::from(self.rule == Rule::Misere)),
        }
    }

    /// As `known_sum`, after valuing all the pieces but the largest.
    fn standing(&mut self, pieces: &Pieces, goal: u32, held: u64) -> Result<Standing, Unanswered> {
        if let Some(answer) = self.known_sum(pieces, goal) {
            return Ok(Standing::Known(answer));
        }
        let divided = pieces.0.split_last().filter(|_| !pieces.is_misere_split(self.rule));
        let (key, rest) = divided.ok_or(Unanswered::NeedsFullSearch)?;
        let mut goal = goal;
        for piece in rest {
            goal ^= self.find_nimber(piece, held)?;
        }
        Ok(match self.known(key, goal) {
            Some(answer) => Standing::Known(answer),
            None if u64::from(goal) > LARGEST_GOAL => {
                Standing::Known(self.find_nimber(key, held)? == goal)
            }
            None => Standing::SameAs(StateQuestion { key: key.clone(), goal }),
        })
    }

    /// As bits, the numbers up to the goal that are known as nimbers of options. The smaller ones
    /// spare listing the state again when they are asked about.
    fn reached(&self, list: &OptionList, goal: u32) -> u8 {
        let (mut reached, all) = (0, (2 << goal) - 1);
        let mut completes = |nimber: Option<u32>| {
            reached |= nimber.filter(|&nimber| nimber <= goal).map_or(0, |nimber| 1 << nimber);
            reached == all
        };
        let is_complete = list.runs().any(|run| match packed_run(run) {
            Some((first, step)) => (0..run.count).any(|index| {
                let word = first.wrapping_add(step.wrapping_mul(index));
                completes(self.nimber(&StateKey::Packed(word)))
            }),
            None => (0..run.count).any(|at| completes(self.sum(run.option(at).map(StateKey::new)))),
        });
        if is_complete { all } else { reached }
    }

    fn options(list: &OptionList) -> impl Iterator<Item = Pieces> {
        let options = list.runs().flat_map(|run| (0..run.count).map(move |at| run.option(at)));
        options.map(|states| Pieces::new(states.map(StateKey::new)))
    }

    /// The answer, if the facts about the options give it. A state has the goal as its nimber if no
    /// option does, and no smaller number is its nimber.
    fn settle(
        &mut self,
        StateQuestion { key, goal }: &StateQuestion,
        list: &OptionList,
    ) -> Option<bool> {
        if list.count() == 0 {
            return Some(*goal == u32::from(self.rule == Rule::Misere));
        }
        let reached = self.reached(list, *goal);
        self.facts.rule_out(key, reached);
        if reached >> goal == 1 {
            return Some(false);
        }
        let is_refuted = |pieces| self.known_sum(&pieces, *goal) == Some(false);
        let has_none_smaller = (0..*goal).all(|smaller| self.known(key, smaller) == Some(false));
        (has_none_smaller && Self::options(list).all(is_refuted)).then_some(true)
    }

    /// What the facts may take, beside `held` bytes of the path.
    fn room(&self, held: u64) -> u64 {
        self.nimbers.budget.less(self.values.memory() + self.nimbers.memory() + held).memory
    }

    fn record(&mut self, question: &StateQuestion, answer: bool, held: u64) -> Result<(), Halt> {
        self.facts.record(&question.key, question.goal, answer, self.room(held))
    }

    /// What the script says of a state, and how many options that has, if it is a list of them.
    fn ask(&self, key: &StateKey) -> Result<(ScriptAnswer, Option<u32>), SolveError> {
        let (game, control) = (self.nimbers.game, self.nimbers.budget.control);
        control.check()?;
        control.add_positions(1);
        let said = match self.rule {
            Rule::Normal => ask(game, key)?,
            Rule::Misere => ScriptAnswer::Options(game.rules().option_list(&key.state())?),
        };
        let replies = match &said {
            ScriptAnswer::Options(list) => Some(list.count().min(u32::MAX.into()) as u32),
            ScriptAnswer::SameAs(_) => None,
        };
        Ok((said, replies))
    }

    /// Asks the script about a state. If that settles the question, the answer is recorded and there
    /// is nothing more to give.
    fn list(
        &mut self,
        question: &StateQuestion,
        held: u64,
    ) -> Result<Option<ScriptAnswer>, Unanswered> {
        let (game, key) = (self.nimbers.game, &question.key);
        let (mut said, replies) = self.ask(key)?;
        if let ScriptAnswer::SameAs(canonical) = &said
            && !self.nimbers.may_stand_in(canonical, self.values)?
        {
            said = ScriptAnswer::Options(game.rules().option_list(&key.state())?);
        }
        self.facts.add_state(key, replies, self.room(held + said.bytes()))?;
        let answer = match &said {
            ScriptAnswer::Options(list) => {
                self.nimbers.count_work(Some(list))?;
                self.settle(question, list)
            }
            ScriptAnswer::SameAs(canonical) => {
                self.nimbers.count_work(None)?;
                self.nimbers.check.iter_mut().for_each(|check| check.note(game, key));
                self.known_sum(&Pieces::new(canonical.iter().cloned()), question.goal)
            }
        };
        match answer {
            Some(answer) => Ok(self.record(question, answer, held).map(|()| None)?),
            None => Ok(Some(said)),
        }
    }

    /// How many options a state has. It is listed only if it never has been.
    fn glance(&mut self, key: &StateKey, goal: u32, held: u64) -> Result<Option<u32>, Unanswered> {
        if !self.facts.states.contains_key(key) {
            let goal = if u64::from(goal) > LARGEST_GOAL { 0 } else { goal };
            self.list(&StateQuestion { key: key.clone(), goal }, held)?;
        }
        Ok(self.facts.states.get(key).and_then(|fact| fact.replies))
    }

    /// As `glance`, even where the facts have no room for the state.
    pub fn replies(&mut self, key: &StateKey) -> Result<Option<u32>, Unanswered> {
        match self.glance(key, 0, 0) {
            Err(Unanswered::Failed(SolveError::Halt(Halt::OutOfMemory { .. }))) => {
                Ok(self.ask(key)?.1)
            }
            result => result,
        }
    }

    /// Lists the frame's state, and gives it the next options to try, unless that settles it.
    fn next_batch(&mut self, frame: &mut Frame, held: u64) -> Result<(), Unanswered> {
        let (rule, StateQuestion { key, goal }) = (self.rule, frame.question.clone());
        let list = match self.list(&frame.question, held)? {
            None => return Ok(()),
            Some(ScriptAnswer::Options(list)) => list,
            Some(ScriptAnswer::SameAs(canonical)) => {
                frame.untried = vec![(Pieces::new(canonical.into_iter()), goal)];
                (frame.batch, frame.is_stood_in_for) = (0, true);
                return Ok(());
            }
        };
        let held = held + list.bytes() + list.bytes_written_out();
        if self.facts.memory() > self.room(held) {
            return Err(Halt::OutOfMemory { needed: None }.into());
        }
        let is_open = |pieces: &Pieces| self.known_sum(pieces, goal) != Some(false);
        let open: Vec<_> = Self::options(&list).filter(is_open).collect();
        let places = order::farthest_first(&key, &open, rule);
        let (batch, later) = places.split_at(frame.batch.min(places.len()));
        let ends = later.iter().filter(|&&at| order::is_at_an_end(at, &open));
        let mut ranked = Vec::new();
        for (turn, &at) in batch.iter().chain(ends).enumerate() {
            let own_goal = self.largest(&open[at], goal).and_then(|(_, goal)| goal).unwrap_or(0);
            let glance = |key: &StateKey| self.glance(key, own_goal, held);
            let rank = if open.len() > 1 { order::rank(&open[at], rule, glance)? } else { 0 };
            match self.known_sum(&open[at], goal) {
                Some(true) => return Ok(self.record(&frame.question, false, held)?),
                None if turn < batch.len() || rank <= 1 => ranked.push((rank, at)),
                Some(false) | None => {}
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        // The moves in the Nim pile come last of all.
        let itself = Pieces::new([key].into_iter());
        let smaller = (0..goal).filter(|_| later.is_empty()).map(|goal| (itself.clone(), goal));
        let options = ranked.into_iter().map(|(_, at)| (open[at].clone(), goal));
        frame.untried = options.chain(smaller).rev().collect();
        frame.batch = if later.is_empty() { 0 } else { 2 * frame.batch };
        Ok(())
    }

    /// Takes one step with the question at the end of the path. Gives another that it waits for.
    fn advance(
        &mut self,
        frame: &mut Frame,
        held: u64,
    ) -> Result<Option<StateQuestion>, Unanswered> {
        match frame.untried.last() {
            Some((pieces, goal)) => match self.standing(pieces, *goal, held)? {
                Standing::SameAs(question) => return Ok(Some(question)),
                Standing::Known(same) if frame.is_stood_in_for => {
                    self.record(&frame.question, same, held)?;
                }
                Standing::Known(true) => self.record(&frame.question, false, held)?,
                Standing::Known(false) => drop(frame.untried.pop()),
            },
            None if frame.batch == 0 => self.record(&frame.question, true, held)?,
            None => {
                self.next_batch(frame, held)?;
                let own = frame.question.key.heap_bytes() + size_of::<Frame>();
                let pieces: usize = frame.untried.iter().map(|(left, _)| left.heap_bytes()).sum();
                // The path and its set of questions each double as they grow.
                frame.bytes = (4 * own + pieces) as u64 + bytes(&frame.untried);
            }
        }
        Ok(None)
    }

    pub fn answer(&mut self, root: StateQuestion) -> Result<bool, Unanswered> {
        let start = |question| Frame {
            question,
            untried: Vec::new(),
            batch: SHORTLIST,
            is_stood_in_for: false,
            bytes: 0,
        };
        let (mut frame, mut path) = (start(root), Vec::new());
        let (mut waiting, mut held) = (FxHashSet::default(), 0);
        loop {
            if let Some(answer) = self.known(&frame.question.key, frame.question.goal) {
                let Some(parent) = path.pop() else { return Ok(answer) };
                frame = parent;
                waiting.remove(&frame.question);
                held -= frame.bytes;
            } else if let Some(question) = self.advance(&mut frame, held)? {
                waiting.insert(frame.question.clone());
                if waiting.contains(&question) {
                    return Err(Unanswered::NeedsFullSearch);
                }
                held += frame.bytes;
                path.push(std::mem::replace(&mut frame, start(question)));
            }
        }
    }
}
