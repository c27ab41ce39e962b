//! The generalised Sprague-Grundy function of a finite graph of states (Smith; Fraenkel and Yesha).
//!
//! Nimbers are given out one *level* at a time, from 0. A state is *covered* once one of its options
//! has the level as its nimber. A state takes the level if it is not covered, and each of its options
//! is covered or has a smaller nimber. One that ends a level with no nimber and no cover is infinite.
//!
//! Let A move to B, and B to A or to the end, C. At level 0, C has no options and takes 0. That
//! covers B, so A takes 0, at *depth* 1: its proof rests on C's. At level 1, B takes 1.
//!
//! A state waits on just one option that blocks it, and looks further only when that is covered. So a
//! level seldom reads every move. `loops/tests.rs` checks this against a retrograde analysis.

use std::collections::VecDeque;

use crate::game::{Nimber, Worth};
use crate::solver::cache::bytes;
use crate::solver::{Control, Halt, WorkBudget};

const NONE: u32 = u32::MAX;
const FULL: Halt = Halt::OutOfMemory { needed: None };
/// What solving takes for each state, with its rating.
const STATE_BYTES: u64 = 80;

/// What is known of a state that loops.
#[derive(Clone, Debug)]
pub(super) struct Rating {
    pub worth: Worth,
    /// With a finite nimber, a move to a larger or an infinite one can be answered by a return to
    /// the same nimber: at a smaller depth, or in a state that does not loop.
    pub depth: u32,
}

/// What a question about a state that loops needs to know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RatingDetail {
    /// The depth may be anything, so states that are rated already need not be listed again.
    Worth,
    WorthAndDepth,
}

/// States that are numbered from 0, in the order in which they are added.
pub(super) struct Arena {
    /// Where each state's options begin, and where the last one's end.
    starts: Vec<usize>,
    options: Vec<u32>,
    /// The nimber of an option that is valued already, and the state that has that option.
    exits: Vec<(Nimber, u32)>,
}

impl Arena {
    pub fn new() -> Self {
        Self { starts: vec![0], options: Vec::new(), exits: Vec::new() }
    }

    pub fn state_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The most bytes that it will take, solving included.
    pub fn memory(&self) -> u64 {
        // While a list grows the old one is held too, and solving lists the moves backwards.
        2 * (bytes(&self.options) + bytes(&self.exits)) + STATE_BYTES * self.starts.len() as u64
    }

    /// Adds the next state. `options` may name states that are still to come, and `exits` are the
    /// nimbers of its options that are not in the arena.
    pub fn add_state(&mut self, options: &[u32], mut exits: Vec<Nimber>) -> Result<(), Halt> {
        let state = u32::try_from(self.state_count()).ok().filter(|&state| state < NONE);
        let state = state.ok_or(FULL)?;
        exits.sort_unstable();
        exits.dedup();
        self.options.try_reserve(options.len()).map_err(|_| FULL)?;
        self.options.extend(options);
        self.exits.extend(exits.into_iter().map(|nimber| (nimber, state)));
        self.starts.push(self.options.len());
        Ok(())
    }

    fn options_of(&self, state: usize) -> &[u32] {
        &self.options[self.starts[state]..self.starts[state + 1]]
    }

    /// The same states, with every move turned round.
    fn reversed(&self) -> Self {
        let mut starts = vec![0; self.starts.len()];
        self.options.iter().for_each(|&to| starts[to as usize] += 1);
        (1..starts.len()).for_each(|state| starts[state] += starts[state - 1]);
        let mut options = vec![0; self.options.len()];
        for from in 0..self.state_count() {
            for &to in self.options_of(from) {
                starts[to as usize] -= 1;
                options[starts[to as usize]] = from as u32;
            }
        }
        Self { starts, options, exits: Vec::new() }
    }

    /// The rating of each state.
    pub fn solve(mut self, budget: WorkBudget) -> Result<Vec<Rating>, Halt> {
        if self.memory() > budget.memory {
            return Err(FULL);
        }
        self.exits.sort_unstable();
        let (exits, earlier) = (std::mem::take(&mut self.exits), self.reversed());
        let mut levels = Levels::new(self);
        let mut open: Vec<_> = (0..earlier.state_count()).collect();
        let mut later_exits = &exits[..];
        while !open.is_empty() {
            let level = Nimber(levels.level.into());
            let own_exits;
            (own_exits, later_exits) =
                later_exits.split_at(later_exits.partition_point(|exit| exit.0 == level));
            for &(_, state) in own_exits {
                levels.states[state as usize].covered_at = levels.level;
            }
            levels.give_out(&open, &earlier, budget.control)?;
            open.retain(|&state| levels.states[state].nimber == NONE && levels.is_covered(state));
            levels.level += 1;
        }
        Ok(levels.ratings(&exits))
    }
}

#[derive(Clone, Copy)]
struct Labels {
    nimber: u32,
    depth: u32,
    covered_at: u32,
    /// The first state that waits on this one, and the next that waits where this one does.
    first_waiting: u32,
    next_waiting: u32,
    /// Places in the list of options. Those before `unsettled` have smaller nimbers than the level,
    /// and those before `unread` do not block it.
    unsettled: usize,
    unread: usize,
}

struct Levels {
    arena: Arena,
    states: Vec<Labels>,
    level: u32,
    /// The states that have taken the level, and are yet to cover others. The shallowest is first.
    taken: VecDeque<usize>,
}

impl Levels {
    fn new(arena: Arena) -> Self {
        let blank = |&start: &usize| Labels {
            nimber: NONE,
            depth: 0,
            covered_at: NONE,
            first_waiting: NONE,
            next_waiting: NONE,
            unsettled: start,
            unread: start,
        };
        let states = arena.starts[..arena.state_count()].iter().map(blank).collect();
        Self { arena, states, level: 0, taken: VecDeque::new() }
    }

    fn is_covered(&self, state: usize) -> bool {
        self.states[state].covered_at == self.level
    }

    /// Gives the level to those of the open states that may have it.
    fn give_out(&mut self, open: &[usize], earlier: &Arena, control: &Control) -> Result<(), Halt> {
        for labels in &mut self.states {
            (labels.first_waiting, labels.unread) = (NONE, labels.unsettled);
        }
        control.check()?;
        open.iter().for_each(|&state| self.take_or_wait(state, 0));
        while let Some(taken) = self.taken.pop_front() {
            control.check()?;
            let (covered, depth) = (earlier.options_of(taken), self.states[taken].depth + 1);
            covered.iter().for_each(|&state| self.states[state as usize].covered_at = self.level);
            for &state in covered {
                let first = &mut self.states[state as usize].first_waiting;
                let mut waiting = std::mem::replace(first, NONE);
                while waiting != NONE {
                    let next = self.states[waiting as usize].next_waiting;
                    self.take_or_wait(waiting as usize, depth);
                    waiting = next;
                }
            }
        }
        Ok(())
    }

    /// Unless the state is covered, it waits on the next option that blocks it, or takes the level.
    fn take_or_wait(&mut self, state: usize, depth: u32) {
        if self.is_covered(state) {
            return;
        }
        for place in self.states[state].unread..self.arena.starts[state + 1] {
            let option = self.arena.options[place] as usize;
            if self.states[option].nimber < self.level {
                self.arena.options.swap(place, self.states[state].unsettled);
                self.states[state].unsettled += 1;
            } else if !self.is_covered(option) {
                self.states[state].unread = place + 1;
                self.states[state].next_waiting =
                    std::mem::replace(&mut self.states[option].first_waiting, state as u32);
                return;
            }
        }
        (self.states[state].nimber, self.states[state].depth) = (self.level, depth);
        self.taken.push_back(state);
    }

    fn ratings(&self, exits: &[(Nimber, u32)]) -> Vec<Rating> {
        let nimber = |state: usize| {
            Some(self.states[state].nimber).filter(|&it| it != NONE).map(|it| Nimber(it.into()))
        };
        let rating = |state: usize| {
            let options = self.arena.options_of(state).iter();
            let reached = options.filter_map(|&option| nimber(option as usize));
            let worth =
                nimber(state).map_or_else(|| Worth::Infinite(reached.collect()), Worth::Finite);
            Rating { worth, depth: self.states[state].depth }
        };
        let mut ratings: Vec<_> = (0..self.states.len()).map(rating).collect();
        for &(nimber, state) in exits {
            if let Worth::Infinite(reached) = &mut ratings[state as usize].worth {
                reached.push(nimber);
            }
        }
        for rating in &mut ratings {
            if let Worth::Infinite(reached) = &mut rating.worth {
                reached.sort_unstable();
                reached.dedup();
                reached.shrink_to_fit();
            }
        }
        ratings
    }
}
