//! One thread's depth-first search.
//!
//! It asks "is the nimber `k`?", which one option with nimber `k` refutes, in place of taking
//! the mex of every option (Lemoine and Viennot, "Nimbers are inevitable").

use super::fact::{Fact, Nimbers};
use super::geometry::Geometry;
use super::kernel::{Kernels, canonical};
use super::memo::{HASH_MULTIPLIER, PieceMemo};
use super::order;
use super::scan::{KeyedPiece, Pending, Scanner};
use crate::solver::cache::bytes;
use crate::solver::claims::Claims;
use crate::solver::control::Control;
use std::sync::OnceLock;

/// How many positions are searched between checks for a stop, a full memo and other threads'
/// results.
const POLL_INTERVAL: u64 = 64;
/// Nimbers from here up are rare. Finding a smaller one is the quicker way to rule them out.
const LARGE_NIMBER: u32 = 4;
/// Smaller pieces than this are solved too quickly to be worth sharing between threads.
const SHARED_SQUARES: u32 = 16;
/// A rest of up to this many squares is solved before the options are put in order.
const EAGER_SQUARES: u32 = 10;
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
    /// Another thread proved this fact, which answers the question at this depth of
    /// `Scratch::path`.
    AnsweredElsewhere(Fact, u8),
}

/// One attempt at a question. Every thread searches from the top, and they share only these fields.
pub struct SharedSearch<'a> {
    pub geometry: &'a Geometry,
    pub kernels: Kernels,
    pub memo: &'a PieceMemo,
    pub control: &'a Control,
    /// Whether to interrupt the search when the memo is full, so that it can grow.
    pub can_grow: bool,
    pub claims: Claims<512>,
    /// The first result that any thread reached. It ends the others.
    pub result: OnceLock<Result<Option<u32>, Interruption>>,
}

/// One thread's lists, kept between searches so that they are not allocated again.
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
    pub fn bytes(&self) -> u64 {
        self.scanner.bytes() + bytes(&self.pending) + bytes(&self.order) + bytes(&self.path)
    }
}

/// One thread's search. Every level of its recursion removes a square, so it is at most 64 deep.
pub struct PieceSearch<'a> {
    shared: &'a SharedSearch<'a>,
    scratch: &'a mut Scratch,
    /// How many more positions may be searched.
    limit: u64,
    /// Positions searched and memo slots filled since the last poll.
    positions: u64,
    entries: u64,
}

impl<'a> PieceSearch<'a> {
    pub fn new(shared: &'a SharedSearch<'a>, scratch: &'a mut Scratch, limit: u64) -> Self {
        scratch.scanner.prepare(shared.memo);
        Self { shared, scratch, limit, positions: 0, entries: 0 }
    }

    /// Reports the last counts, and returns what is left of the limit.
    pub fn finish(mut self) -> u64 {
        self.report();
        self.limit
    }

    /// The nimber of connected squares, or `None` as soon as it is known not to be `goal`.
    pub fn ask(&mut self, bits: u64, goal: u32) -> Result<Option<u32>, Interruption> {
        let (key, corner) = canonical(self.shared.geometry, bits);
        if self.shared.geometry.is_plainly_zero(key, corner) {
            return Ok(Some(0));
        }
        self.solve(KeyedPiece { bits, key }, Fact::default(), goal)
    }

    fn recall(&self, key: u64) -> Fact {
        self.shared.memo.get(self.shared.geometry.tag(), key)
    }

    fn record(&mut self, key: u64, fact: Fact) {
        self.entries += u64::from(self.shared.memo.put(self.shared.geometry.tag(), key, fact));
    }

    /// As [`Self::ask`], given something already known.
    fn solve(
        &mut self,
        piece: KeyedPiece,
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
            let goal_first = goal < LARGE_NIMBER && !missing.contains(goal);
            let wanted = if goal_first { goal } else { least };
            match self.option_nimbers(piece, wanted) {
                Ok(reached) => {
                    ruled_out |= reached;
                    if reached.contains(wanted) {
                        self.record(piece.key, Fact::none_of(ruled_out));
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

    /// Some nimbers of a piece's options, with `wanted` among them if any option has it.
    fn option_nimbers(&mut self, piece: KeyedPiece, wanted: u32) -> Result<Nimbers, Interruption> {
        self.positions += 1;
        if self.positions >= POLL_INTERVAL {
            self.poll()?;
        }
        let &SharedSearch { geometry, kernels, memo, .. } = self.shared;
        let Scratch { scanner, pending, order, path } = &mut *self.scratch;
        let (first, ordered, depth) = (pending.len(), order.len(), path.len());
        let mut reached = scanner.scan((geometry, kernels, memo), piece.bits, wanted, pending);
        if reached.contains(wanted) {
            return Ok(reached);
        }
        let is_shared =
            self.shared.claims.has_several_threads() && piece.bits.count_ones() >= SHARED_SQUARES;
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
        parent: u64,
        first: usize,
        wanted: u32,
        is_shared: bool,
    ) -> Result<Nimbers, Interruption> {
        for index in first..self.scratch.pending.len() {
            let option = self.scratch.pending[index];
            if option.rest_nimber.is_none() && option.rest.count_ones() <= EAGER_SQUARES {
                let rest_nimber = self.rest_nimber(option)?;
                if option.fact.nimber() == Some(wanted ^ rest_nimber) {
                    return Ok(Nimbers::only(wanted));
                }
                self.scratch.pending[index].rest_nimber = Some(rest_nimber as u8);
            }
        }
        let Scratch { pending, order, .. } = &mut *self.scratch;
        let mut next = order.len();
        let (geometry, kernels) = (self.shared.geometry, self.shared.kernels);
        order::rank((geometry, kernels), parent, wanted, &pending[first..], order);
        let ranked = order.len();
        let mut reached = Nimbers::default();
        while !reached.contains(wanted)
            && let Some(&entry) = self.scratch.order.get(next)
        {
            next += 1;
            let option = self.scratch.pending[first + order::index(entry)];
            let (claims, hash) =
                (&self.shared.claims, option.piece.key.wrapping_mul(HASH_MULTIPLIER));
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
            if let Some(nimber) = self.solve(option.piece, option.fact, wanted ^ rest_nimber)? {
                reached |= Nimbers::only(nimber ^ rest_nimber);
            }
        }
        Ok(reached)
    }

    /// The nim-sum of the smaller pieces of an option (Sprague and Grundy).
    fn rest_nimber(&mut self, option: Pending) -> Result<u32, Interruption> {
        if let Some(rest_nimber) = option.rest_nimber {
            return Ok(rest_nimber.into());
        }
        let geometry = self.shared.geometry;
        let mut sum = 0;
        for piece in geometry.pieces(option.rest) {
            sum ^= self.ask(piece, ANY)?.unwrap_or_default();
        }
        self.scratch.scanner.remember(geometry, option.rest, sum as u8);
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
        for (depth, &(key, wanted)) in (0..).zip(&self.scratch.path) {
            let fact = self.recall(key);
            if fact.nimber().is_some() || fact.ruled_out().contains(wanted) {
                return Err(Interruption::AnsweredElsewhere(fact, depth));
            }
        }
        Ok(())
    }
}
