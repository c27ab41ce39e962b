//! One thread's depth-first search.
//!
//! It asks "is the nimber `k`?", which one option with nimber `k` refutes, in place of taking
//! the mex of every option (Lemoine and Viennot, "Nimbers are inevitable").

use super::fact::{Fact, Nimbers};
use super::memo::{MemoKey, PieceMemo};
use super::{KeyedPiece, Pending, PieceRules};
use crate::solver::cache::{SolverCache, bytes};
use crate::solver::claims::Claims;
use crate::solver::control::Control;
use std::sync::OnceLock;

/// How many positions are searched between checks for a stop, a full memo and other threads'
/// results.
const POLL_INTERVAL: u64 = 64;
/// Nimbers from here up are rare. Finding a smaller one is the quicker way to rule them out.
const LARGE_NIMBER: u32 = 4;
/// Smaller pieces than this are solved too quickly to be worth sharing between threads.
const SHARED_SIZE: u32 = 16;
/// A rest of up to this size is solved before the options are put in order.
const EAGER_SIZE: u32 = 10;
/// A goal that is never ruled out, so that the search goes on until it has the nimber.
pub const ANY: u32 = u32::MAX;

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// By the control, or because another thread has finished.
    Stopped,
    /// The memo should grow.
    MemoFull,
    /// The limit on positions was reached.
    PositionLimit,
    /// The lists of options outgrew their memory.
    ListsFull,
    /// A nimber is not below `Nimbers::LIMIT`.
    NimberTooLarge,
    /// Another thread proved this fact, which answers the question at this depth of
    /// `Scratch::path`.
    AnsweredElsewhere(Fact, u8),
}

/// One attempt at a question. Every thread searches from the top, and they share only these fields.
pub struct SharedSearch<'a, R: PieceRules> {
    pub rules: &'a R,
    pub memo: &'a PieceMemo<R::Key>,
    /// The most options that one thread may have pending.
    pub most_pending: usize,
    pub control: &'a Control,
    /// Whether to interrupt the search when the memo is full, so that it can grow.
    pub can_grow: bool,
    pub claims: Claims<512>,
    /// The first result that any thread reached. It ends the others.
    pub result: OnceLock<Result<Option<u32>, Interruption>>,
}

/// One thread's lists, kept between searches so that they are not allocated again.
pub struct Scratch<R: PieceRules> {
    buffers: R::Buffers,
    /// The options of each piece being searched, and their order.
    pending: Vec<Pending<R::Bits, R::Key>>,
    order: Vec<u32>,
    /// The open questions that other threads may share, as keys and nimbers.
    path: Vec<(R::Key, u32)>,
}

impl<R: PieceRules> Default for Scratch<R> {
    fn default() -> Self {
        let buffers = R::Buffers::default();
        Self { buffers, pending: Vec::new(), order: Vec::new(), path: Vec::new() }
    }
}

impl<R: PieceRules> SolverCache for Scratch<R> {
    fn memory(&self) -> u64 {
        self.buffers.memory() + bytes(&self.pending) + bytes(&self.order) + bytes(&self.path)
    }
}

/// One thread's search. Every level of its recursion has a smaller piece, so it is at most 256
/// deep.
pub struct PieceSearch<'a, R: PieceRules> {
    shared: &'a SharedSearch<'a, R>,
    scratch: &'a mut Scratch<R>,
    /// How many more positions may be searched.
    limit: u64,
    /// Positions searched and memo slots filled since the last poll.
    positions: u64,
    entries: u64,
}

impl<'a, R: PieceRules> PieceSearch<'a, R> {
    pub fn new(shared: &'a SharedSearch<'a, R>, scratch: &'a mut Scratch<R>, limit: u64) -> Self {
        R::prepare(&mut scratch.buffers, shared.memo);
        Self { shared, scratch, limit, positions: 0, entries: 0 }
    }

    /// Reports the last counts, and returns what is left of the limit.
    pub fn finish(mut self) -> u64 {
        self.report();
        self.limit
    }

    /// The nimber of a piece, or `None` as soon as it is known not to be `goal`.
    pub fn ask(&mut self, bits: R::Bits, goal: u32) -> Result<Option<u32>, Interruption> {
        let (key, fact) = self.shared.rules.identify(bits);
        if fact.nimber().is_some() {
            return Ok(fact.nimber());
        }
        let mut piece = KeyedPiece { bits, key };
        let fact = self.study(&mut piece, fact, goal)?;
        self.solve_for(key, piece, fact, goal)
    }

    fn recall(&self, key: R::Key) -> Fact {
        self.shared.memo.get(self.shared.rules.tag(), key)
    }

    fn record(&mut self, key: R::Key, fact: Fact) {
        self.entries += u64::from(self.shared.memo.put(self.shared.rules.tag(), key, fact));
    }

    fn count_position(&mut self) -> Result<(), Interruption> {
        self.positions += 1;
        if self.positions >= POLL_INTERVAL { self.poll() } else { Ok(()) }
    }

    /// Lets the rules study a piece that is not yet settled, which may give it a better key.
    #[inline(always)]
    fn study(
        &mut self,
        piece: &mut KeyedPiece<R::Bits, R::Key>,
        fact: Fact,
        goal: u32,
    ) -> Result<Fact, Interruption> {
        let &SharedSearch { rules, memo, .. } = self.shared;
        if !R::is_worth_study(&mut self.scratch.buffers, piece.key) {
            return Ok(fact);
        }
        let fact = fact.and(self.recall(piece.key));
        if fact.settles(goal) {
            return Ok(fact);
        }
        self.count_position()?;
        Ok(fact.and(rules.study(&mut self.scratch.buffers, memo, piece)))
    }

    /// Solves a piece that may have been studied, and keeps the result under its first key too.
    #[inline(always)]
    fn solve_for(
        &mut self,
        first_key: R::Key,
        piece: KeyedPiece<R::Bits, R::Key>,
        fact: Fact,
        goal: u32,
    ) -> Result<Option<u32>, Interruption> {
        let answer = self.solve(piece, fact, goal)?;
        if first_key != piece.key {
            self.record(first_key, answer.map_or_else(|| self.recall(piece.key), Fact::exactly));
        }
        Ok(answer)
    }

    /// As [`Self::ask`], given something already known.
    fn solve(
        &mut self,
        piece: KeyedPiece<R::Bits, R::Key>,
        fact: Fact,
        goal: u32,
    ) -> Result<Option<u32>, Interruption> {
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
            if least == Nimbers::LIMIT {
                return Err(Interruption::NimberTooLarge);
            }
            let wanted = if goal < LARGE_NIMBER && !missing.contains(goal) {
                goal
            } else if goal >= LARGE_NIMBER && self.shared.rules.is_solved_whole(piece.bits) {
                ANY
            } else {
                least
            };
            match self.option_nimbers(piece, wanted) {
                Ok(reached) => {
                    ruled_out |= reached;
                    if reached.contains(wanted) {
                        self.record(piece.key, Fact::none_of(ruled_out));
                    } else if wanted == ANY {
                        missing = Nimbers::below(Nimbers::LIMIT);
                    } else {
                        missing |= Nimbers::only(wanted);
                    }
                }
                Err(Interruption::AnsweredElsewhere(answer, depth))
                    if self.scratch.path.len() == usize::from(depth) =>
                {
                    fact = answer;
                }
                Err(other) => return Err(other),
            }
        }
    }

    /// Some nimbers of a piece's options, with `wanted` among them if any option has it. If that is
    /// `ANY`, they are all there.
    fn option_nimbers(
        &mut self,
        piece: KeyedPiece<R::Bits, R::Key>,
        wanted: u32,
    ) -> Result<Nimbers, Interruption> {
        self.count_position()?;
        let &SharedSearch { rules, memo, .. } = self.shared;
        let Scratch { buffers, pending, order, path } = &mut *self.scratch;
        let (first, ordered, depth) = (pending.len(), order.len(), path.len());
        let mut reached = rules.scan(buffers, memo, piece.bits, wanted, pending);
        if reached.contains(wanted) || pending.len() == first {
            return Ok(reached);
        }
        let is_shared =
            self.shared.claims.has_several_threads() && R::size(piece.bits) >= SHARED_SIZE;
        if is_shared {
            path.push((piece.key, wanted));
        }
        let found = self.descend(piece.bits, first, wanted, is_shared);
        self.scratch.pending.truncate(first);
        self.scratch.order.truncate(ordered);
        self.scratch.path.truncate(depth);
        reached |= found?;
        Ok(reached)
    }

    /// Searches the options pending from `first` on, until one has `wanted`.
    fn descend(
        &mut self,
        parent: R::Bits,
        first: usize,
        wanted: u32,
        is_shared: bool,
    ) -> Result<Nimbers, Interruption> {
        if self.scratch.pending.len() > self.shared.most_pending {
            return Err(Interruption::ListsFull);
        }
        for index in first..self.scratch.pending.len() {
            let option = self.scratch.pending[index];
            if option.rest_nimber.is_none() && R::size(option.rest) <= EAGER_SIZE {
                let rest_nimber = self.rest_nimber(option)?;
                if option.fact.nimber() == Some(wanted ^ rest_nimber) {
                    return Ok(Nimbers::only(wanted));
                }
                self.scratch.pending[index].rest_nimber = Some(rest_nimber as u8);
            }
        }
        let Scratch { pending, order, .. } = &mut *self.scratch;
        let mut next = order.len();
        self.shared.rules.rank(parent, wanted, &pending[first..], order);
        order[next..].sort_unstable();
        let ranked = order.len();
        let mut reached = Nimbers::default();
        while !reached.contains(wanted)
            && let Some(&entry) = self.scratch.order.get(next)
        {
            next += 1;
            let option = self.scratch.pending[first + entry as usize % (1 << R::INDEX_BITS)];
            let mut piece = option.piece;
            let goal = option.rest_nimber.map_or(ANY, |rest| wanted ^ u32::from(rest));
            let fact = self.study(&mut piece, option.fact, goal)?;
            let (claims, hash) = (&self.shared.claims, piece.key.mixed());
            // An option that another thread is searching goes to the end of the list, and is
            // searched here only if it is still needed then (Weill's ABDADA).
            if is_shared && next <= ranked && claims.is_claimed(hash) {
                self.scratch.order.push(entry);
                continue;
            }
            let _claim = is_shared.then(|| {
                claims.set(hash, true);
                scopeguard::guard((), move |()| claims.set(hash, false))
            });
            let rest_nimber = self.rest_nimber(option)?;
            let answer = self.solve_for(option.piece.key, piece, fact, wanted ^ rest_nimber)?;
            if let Some(nimber) = answer {
                reached |= Nimbers::only(nimber ^ rest_nimber);
            }
        }
        Ok(reached)
    }

    /// The nim-sum of the smaller pieces of an option (Sprague and Grundy).
    fn rest_nimber(&mut self, option: Pending<R::Bits, R::Key>) -> Result<u32, Interruption> {
        if let Some(rest_nimber) = option.rest_nimber {
            return Ok(rest_nimber.into());
        }
        let rules = self.shared.rules;
        let mut sum = 0;
        for piece in rules.pieces(option.rest) {
            sum ^= self.ask(piece, ANY)?.unwrap_or_default();
        }
        rules.remember(&mut self.scratch.buffers, option.rest, sum as u8);
        Ok(sum)
    }

    /// Adds this thread's counts to the totals, and says whether the memo should grow.
    fn report(&mut self) -> bool {
        self.shared.control.add_positions(self.positions);
        self.limit = self.limit.saturating_sub(std::mem::take(&mut self.positions));
        self.shared.memo.add_entries(std::mem::take(&mut self.entries))
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Interruption> {
        let memo_full = self.report();
        if self.shared.control.check().is_err() || self.shared.result.get().is_some() {
            return Err(Interruption::Stopped);
        }
        if memo_full && self.shared.can_grow {
            return Err(Interruption::MemoFull);
        }
        if self.limit == 0 {
            return Err(Interruption::PositionLimit);
        }
        for (depth, &(key, wanted)) in (0..=u8::MAX).zip(&self.scratch.path) {
            let fact = self.recall(key);
            if fact.settles(wanted) {
                return Err(Interruption::AnsweredElsewhere(fact, depth));
            }
        }
        Ok(())
    }
}
