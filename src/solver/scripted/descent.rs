//! The depth-first search for nimbers, with its stack on the heap.
//!
//! It goes as `solver::graph` does: smaller states first, and with only the newest listings held. But
//! a compiled script lists an option in less time than that search takes to look one up. Here each
//! option is looked up once, and the listings share two stacks, so that none allocates.

use std::cmp::Reverse;

use super::key::{self, StateKey};
use super::values::{ON_PATH, StateSlot, StateValues, UNSOLVED};
use super::{ScriptAnswer, StateSearch, packed_run};
use crate::game::{OptionList, State};
use crate::solver::cache::{SolverCache, bytes};
use crate::solver::{Halt, SolveError, WorkBudget};

/// The listings on the path may take this many bytes, plus as many as the memo takes.
const LISTING_BYTES: u64 = 2 << 20;
/// How many packed keys are looked up together.
const BATCH: usize = 128;
const FULL: Halt = Halt::OutOfMemory { needed: None };

/// A state on the path, with where its listing starts in each stack.
#[derive(Clone, Copy)]
struct Frame {
    word: u64,
    sums: usize,
    open: usize,
    /// If so, its one option is its canonical form, whose nimber is its own.
    is_stood_in_for: bool,
}

/// A state that an option leaves, whose nimber is not yet in that option's sum.
#[derive(Clone, Copy)]
struct Open {
    size: u64,
    word: u64,
    option: u32,
}

struct Descent<'a, 'b> {
    search: &'a mut StateSearch<'b>,
    values: &'a mut StateValues,
    budget: WorkBudget<'a>,
    path: Vec<Frame>,
    /// The frames before this one have lost their listings, which are made again when needed.
    first_listed: usize,
    /// For each option, the nim-sum of its solved states.
    sums: Vec<u32>,
    /// Each frame's, with the smallest last.
    open: Vec<Open>,
    largest_listing: u64,
    /// Packed keys that wait to be looked up, each with its option.
    batch: Vec<(u64, u32)>,
    /// What other threads held when the last listing began, in bytes.
    held_ahead: u64,
    state: State,
    /// For the mex. Entry v says whether some option has value v.
    is_seen: Vec<bool>,
}

impl StateSearch<'_> {
    pub(super) fn nimber(
        &mut self,
        values: &mut StateValues,
        key: &StateKey,
        budget: WorkBudget,
    ) -> Result<u32, SolveError> {
        if let Some(value) = values.get(key) {
            return Ok(value);
        }
        let state = key.state();
        let StateSlot { word: root, value } = values.slot(&state, budget.memory)?;
        if value == ON_PATH {
            return Err(SolveError::Loops);
        }
        let (path, first_listed, sums, open, batch, is_seen) = Default::default();
        let search = self;
        let mut descent = Descent {
            search,
            values,
            budget,
            path,
            first_listed,
            sums,
            open,
            largest_listing: 0,
            batch,
            held_ahead: 0,
            state,
            is_seen,
        };
        let result = descent.run(root);
        // A path that leads to a cycle stays marked, so that a later search stops as soon as it
        // meets any state that is known to loop.
        if !matches!(result, Err(SolveError::Loops)) {
            descent.path.iter().for_each(|frame| descent.values.set(frame.word, UNSOLVED));
        }
        result
    }
}

fn listing_bytes(sums: usize, open: usize) -> u64 {
    (sums * size_of::<u32>() + open * size_of::<Open>()) as u64
}

impl Descent<'_, '_> {
    fn run(&mut self, root: u64) -> Result<u32, SolveError> {
        let mut frame = self.enter(root)?;
        loop {
            if let Some(&Open { word, option, .. }) = self.open[frame.open..].last() {
                match self.values.value(word) {
                    UNSOLVED => frame = self.enter(word)?,
                    ON_PATH => return Err(SolveError::Loops),
                    value => {
                        self.sums[frame.sums + option as usize] ^= value;
                        self.open.pop();
                    }
                }
                continue;
            }
            let value = if frame.is_stood_in_for { self.sums[frame.sums] } else { self.mex(frame) };
            self.values.set(frame.word, value);
            self.sums.truncate(frame.sums);
            self.path.pop();
            let Some(&parent) = self.path.last() else { return Ok(value) };
            frame = parent;
            if self.first_listed == self.path.len() {
                self.first_listed -= 1;
                frame = self.list(parent.word)?;
            }
        }
    }

    fn enter(&mut self, word: u64) -> Result<Frame, SolveError> {
        self.budget.control.add_positions(1);
        self.trim();
        self.path.try_reserve(1).map_err(|_| FULL)?;
        self.path.push(Frame { word, sums: 0, open: 0, is_stood_in_for: false });
        self.values.set(word, ON_PATH);
        self.list(word)
    }

    /// The memory that is left for the memo.
    fn room(&self) -> u64 {
        let held = bytes(&self.path) + bytes(&self.sums) + bytes(&self.open);
        self.budget.memory.saturating_sub(held + self.held_ahead)
    }

    /// Drops the older listings if they take too much. The largest is always allowed, since it would
    /// cost too much to make again and again.
    fn trim(&mut self) {
        let memo = self.values.memory();
        let wanted = LISTING_BYTES + memo + 2 * self.largest_listing;
        let most = wanted.min(self.budget.memory.saturating_sub(memo) / 4);
        let (sums, open) = (self.sums.len(), self.open.len());
        if listing_bytes(sums, open) <= most {
            return;
        }
        let is_too_old = |it: &Frame| listing_bytes(sums - it.sums, open - it.open) > most / 2;
        self.first_listed += self.path[self.first_listed..].partition_point(is_too_old);
        let kept = &mut self.path[self.first_listed..];
        let (sums, open) = kept.first().map_or((sums, open), |frame| (frame.sums, frame.open));
        self.sums.drain(..sums);
        self.open.drain(..open);
        for frame in kept {
            frame.sums -= sums;
            frame.open -= open;
        }
    }

    /// Makes the listing of the last state on the path.
    fn list(&mut self, word: u64) -> Result<Frame, SolveError> {
        self.budget.control.check()?;
        self.values.read_state(word, &mut self.state);
        let answer = self.search.answer(&self.state, self.values)?;
        self.held_ahead = self.search.memory();
        let is_stood_in_for = matches!(answer, ScriptAnswer::SameAs(_));
        let frame = Frame { word, sums: self.sums.len(), open: self.open.len(), is_stood_in_for };
        let last = self.path.len() - 1;
        self.path[last] = frame;
        match answer {
            ScriptAnswer::Options(list) => self.look_up(&list, frame)?,
            ScriptAnswer::SameAs(keys) => {
                let mut only = OptionList::default();
                only.add(&keys.iter().map(StateKey::state).collect::<Vec<_>>());
                self.look_up(&only, frame)?;
            }
        }
        let open = &mut self.open[frame.open..];
        let size = listing_bytes(self.sums.len() - frame.sums, open.len());
        self.largest_listing = self.largest_listing.max(size);
        open.sort_unstable_by_key(|open| Reverse((open.size, open.option)));
        if open.len() > 1 {
            // The search itself is about to ask for the smallest.
            self.search.share(open.iter().rev().skip(1).map(|open| self.values.key(open.word)));
        }
        if self.values.memory() > self.room() { Err(FULL.into()) } else { Ok(frame) }
    }

    /// Adds a sum for each option, and what is open in it.
    fn look_up(&mut self, list: &OptionList, frame: Frame) -> Result<(), Halt> {
        let count = i32::try_from(list.count()).map_err(|_| FULL)? as usize;
        self.sums.try_reserve(count).map_err(|_| FULL)?;
        self.sums.resize(frame.sums + count, 0);
        let mut option = 0;
        for run in list.runs() {
            if run.count == 1 {
                for (state, _) in run.states() {
                    self.add_state(state, option, frame)?;
                }
            } else if let Some((first, step)) = packed_run(run) {
                for index in 0..run.count {
                    let word = first.wrapping_add(step.wrapping_mul(index));
                    self.add_packed(word, option + index as u32, frame)?;
                }
            } else {
                let mut state = State::new();
                for index in 0..run.count {
                    for numbers in run.option(index) {
                        state.clear();
                        state.extend(numbers);
                        self.add_state(&state, option + index as u32, frame)?;
                    }
                }
            }
            option += run.count as u32;
        }
        self.look_up_batch(frame)
    }

    #[inline(always)]
    fn add_state(&mut self, state: &[i64], option: u32, frame: Frame) -> Result<(), Halt> {
        if let Some(word) = key::pack(state.iter().copied()) {
            return self.add_packed(word, option, frame);
        }
        match self.values.wide_slot(state, self.room())? {
            StateSlot { value: value @ ..ON_PATH, .. } => {
                self.sums[frame.sums + option as usize] ^= value
            }
            StateSlot { word, .. } => {
                self.open.push(Open { size: key::size(state.iter().copied()), word, option });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_packed(&mut self, word: u64, option: u32, frame: Frame) -> Result<(), Halt> {
        self.batch.push((word, option));
        if self.batch.len() == BATCH { self.look_up_batch(frame) } else { Ok(()) }
    }

    fn look_up_batch(&mut self, frame: Frame) -> Result<(), Halt> {
        let room = self.room();
        let sums = &mut self.sums[frame.sums..];
        self.values.fetch(self.batch.iter().map(|&(word, _)| word));
        for &(word, option) in &self.batch {
            match self.values.packed_slot(word, room)?.value {
                value @ ..ON_PATH => sums[option as usize] ^= value,
                _ => self.open.push(Open { size: key::size(key::unpack(word)), word, option }),
            }
        }
        self.batch.clear();
        Ok(())
    }

    fn mex(&mut self, frame: Frame) -> u32 {
        let sums = &self.sums[frame.sums..];
        if sums.len() < 64 {
            return sums
                .iter()
                .fold(0, |seen, &sum| seen | 1u64.unbounded_shl(sum))
                .trailing_ones();
        }
        self.is_seen.clear();
        self.is_seen.resize(sums.len() + 1, false);
        sums.iter().for_each(|&sum| self.is_seen[sums.len().min(sum as usize)] = true);
        self.is_seen[..sums.len()].iter().take_while(|&&seen| seen).count() as u32
    }
}
