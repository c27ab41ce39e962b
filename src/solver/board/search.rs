//! One thread's depth-first search.
//!
//! It asks "is the nimber `k`?", which one option with nimber `k` refutes, in place of taking
//! the mex of every option (Lemoine and Viennot, "Nimbers are inevitable").

use super::fact::{Fact, Nimbers};
use super::kernel::canonical;
use super::order;
use super::scan::{Pending, Piece, Scanner, bytes};
use super::team::Team;

/// How many positions are searched between looks at the outside world.
const POLL: u64 = 64;
/// Nimbers from here up are rare. Finding a smaller one is the quicker way to rule them out.
const COMMON: u32 = 4;
/// Smaller pieces than this are solved too quickly to be worth sharing between threads.
const SHARED_SQUARES: u32 = 16;
/// Remainders up to this size are solved before the options are put in order.
const EAGER_SQUARES: u32 = 10;
/// A goal that is never ruled out, so that the search goes on until it has the nimber.
pub const ANY: u32 = u32::MAX;

/// Why a search left off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Break {
    /// By the control, or because another thread has finished.
    Stopped,
    /// The memo should grow.
    Crowded,
    /// The limit on positions was reached.
    Long,
    /// Another thread learnt this, which answers the shared question at this depth.
    Overtaken(Fact, u8),
}

/// One thread's lists, kept to save allocating them.
#[derive(Default)]
pub struct Scratch {
    scanner: Scanner,
    /// The options of each piece being searched, and their order.
    pending: Vec<Pending>,
    order: Vec<u32>,
    /// The open questions that other threads may share, as keys and nimbers.
    path: Vec<(u64, u32)>,
}

impl Scratch {
    pub fn bytes(&self) -> usize {
        self.scanner.bytes() + bytes(&self.pending) + bytes(&self.order) + bytes(&self.path)
    }
}

/// Every level of its recursion removes a square, so it is at most 64 deep.
pub struct Search<'a> {
    team: &'a Team<'a>,
    scratch: &'a mut Scratch,
    /// How many more positions may be searched.
    limit: u64,
    /// Positions searched and memo slots filled since the last poll.
    positions: u64,
    entries: u64,
}

impl<'a> Search<'a> {
    pub fn new(team: &'a Team<'a>, scratch: &'a mut Scratch, limit: u64) -> Self {
        scratch.scanner.prepare(team.memo);
        Self { team, scratch, limit, positions: 0, entries: 0 }
    }

    /// Hands in the counts, and returns what is left of the limit.
    pub fn finish(mut self) -> u64 {
        self.report();
        self.limit
    }

    /// The nimber of connected squares, or `None` as soon as it is known not to be `goal`.
    pub fn ask(&mut self, bits: u64, goal: u32) -> Result<Option<u32>, Break> {
        let (key, corner) = canonical(self.team.frame, bits);
        if self.team.frame.is_plainly_zero(key, corner) {
            return Ok(Some(0));
        }
        self.solve(Piece { bits, key }, Fact::default(), goal)
    }

    fn recall(&self, key: u64) -> Fact {
        self.team.memo.get(self.team.frame.tag(), key)
    }

    fn record(&mut self, key: u64, fact: Fact) {
        self.entries += u64::from(self.team.memo.put(self.team.frame.tag(), key, fact));
    }

    /// As [`Self::ask`], given something already known.
    fn solve(&mut self, piece: Piece, fact: Fact, goal: u32) -> Result<Option<u32>, Break> {
        let mut fact = fact.and(self.recall(piece.key));
        let mut ruled_out = Nimbers::default();
        // Nimbers that no option has.
        let mut missing = Nimbers::default();
        loop {
            if let Some(nimber) = fact.nimber() {
                return Ok(Some(nimber));
            }
            ruled_out |= fact.ruled_out();
            let least = ruled_out.mex();
            if missing.contains(least) {
                self.record(piece.key, Fact::exactly(least));
                return Ok(Some(least));
            }
            if ruled_out.contains(goal) {
                return Ok(None);
            }
            let goal_first = goal < COMMON && !missing.contains(goal);
            let wanted = if goal_first { goal } else { least };
            match self.reach(piece, wanted) {
                Ok(reached) => {
                    ruled_out |= reached;
                    if reached.contains(wanted) {
                        self.record(piece.key, Fact::none_of(ruled_out));
                    } else {
                        missing |= Nimbers::only(wanted);
                    }
                }
                Err(Break::Overtaken(news, depth))
                    if self.scratch.path.len() == usize::from(depth) =>
                {
                    fact = news;
                }
                Err(other) => return Err(other),
            }
        }
    }

    /// Some nimbers of a piece's options, with `wanted` among them if any option has it.
    fn reach(&mut self, piece: Piece, wanted: u32) -> Result<Nimbers, Break> {
        self.positions += 1;
        if self.positions >= POLL {
            self.poll()?;
        }
        let &Team { frame, kernels, memo, .. } = self.team;
        let Scratch { scanner, pending, order, path } = &mut *self.scratch;
        let (first, ordered, depth) = (pending.len(), order.len(), path.len());
        let mut reached = scanner.scan((frame, kernels, memo), piece.bits, wanted, pending);
        if reached.contains(wanted) {
            return Ok(reached);
        }
        let shared = self.team.has_helpers() && piece.bits.count_ones() >= SHARED_SQUARES;
        if shared {
            path.push((piece.key, wanted));
        }
        let found = self.descend(piece.bits, first, wanted, shared);
        self.scratch.pending.truncate(first);
        self.scratch.order.truncate(ordered);
        self.scratch.path.truncate(depth);
        reached |= found?;
        Ok(reached)
    }

    /// Searches the options pending from `first` on, until one has `wanted`.
    fn descend(
        &mut self,
        parent: u64,
        first: usize,
        wanted: u32,
        shared: bool,
    ) -> Result<Nimbers, Break> {
        for index in first..self.scratch.pending.len() {
            let option = self.scratch.pending[index];
            if option.offset.is_none() && option.rest.count_ones() <= EAGER_SQUARES {
                let offset = self.offset(option)?;
                if option.fact.nimber() == Some(wanted ^ offset) {
                    return Ok(Nimbers::only(wanted));
                }
                self.scratch.pending[index].offset = Some(offset as u8);
            }
        }
        let Scratch { pending, order, .. } = &mut *self.scratch;
        let mut next = order.len();
        let tools = (self.team.frame, self.team.kernels);
        order::rank(tools, parent, wanted, &pending[first..], order);
        let ranked = order.len();
        let mut reached = Nimbers::default();
        while !reached.contains(wanted)
            && let Some(&entry) = self.scratch.order.get(next)
        {
            next += 1;
            let option = self.scratch.pending[first + order::index(entry)];
            // What another thread is searching is put off, and joined only if it is still
            // needed (Weill's ABDADA).
            if shared && next <= ranked && self.team.is_claimed(option.piece.key) {
                self.scratch.order.push(entry);
                continue;
            }
            let _claim = shared.then(|| self.team.claim(option.piece.key));
            let offset = self.offset(option)?;
            if let Some(nimber) = self.solve(option.piece, option.fact, wanted ^ offset)? {
                reached |= Nimbers::only(nimber ^ offset);
            }
        }
        Ok(reached)
    }

    /// The nim-sum of the smaller pieces of an option (Sprague and Grundy).
    fn offset(&mut self, option: Pending) -> Result<u32, Break> {
        if let Some(offset) = option.offset {
            return Ok(offset.into());
        }
        let frame = self.team.frame;
        let mut sum = 0;
        for piece in frame.pieces(option.rest) {
            sum ^= self.ask(piece, ANY)?.unwrap_or_default();
        }
        self.scratch.scanner.remember(frame, option.rest, sum as u8);
        Ok(sum)
    }

    /// Hands in the counts, and says whether the memo is crowded.
    fn report(&mut self) -> bool {
        self.team.control.add_positions(self.positions);
        self.limit = self.limit.saturating_sub(std::mem::take(&mut self.positions));
        self.team.memo.add_entries(std::mem::take(&mut self.entries))
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Break> {
        let crowded = self.report();
        if self.team.control.check().is_err() || self.team.result.get().is_some() {
            return Err(Break::Stopped);
        }
        if crowded && self.team.can_grow {
            return Err(Break::Crowded);
        }
        if self.limit == 0 {
            return Err(Break::Long);
        }
        for (depth, &(key, wanted)) in (0..).zip(&self.scratch.path) {
            let fact = self.recall(key);
            if fact.nimber().is_some() || fact.ruled_out().contains(wanted) {
                return Err(Break::Overtaken(fact, depth));
            }
        }
        Ok(())
    }
}
