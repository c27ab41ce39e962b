//! One thread of a search, and what it shares with the others.

mod pieces;
mod scan;
mod walk;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::candidate::Candidate;
use super::forest::{Forest, Id};
use super::memo::SumMemo;
use crate::solver::board::Kernels;
use crate::solver::cache::bytes;
use crate::solver::claims::Claims;
use crate::solver::control::{Control, Halt};
use pieces::PieceCache;
pub use pieces::small_squares;
use walk::OpenQuestion;

/// How many positions are searched between checks for a stop, a full memo or another's result.
const POLL: u64 = 64;

/// Why a search left off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::From)]
pub enum WalkEnd {
    #[from]
    Halt(Halt),
    /// The memo should grow.
    MemoFull,
    /// The limit on positions was reached.
    LimitReached,
}

impl WalkEnd {
    /// For work with no limit on positions, which only a halt can end early.
    pub fn into_halt(self) -> Halt {
        if let Self::Halt(halt) = self { halt } else { Halt::Stopped }
    }
}

/// One attempt at a question. Every thread asks it, and they share only these fields.
pub struct SharedAttempt<'a> {
    pub kernels: Kernels,
    pub memo: &'a SumMemo,
    pub forest: &'a Forest,
    pub control: &'a Control,
    /// A piece with more squares than this is never made into a tree.
    pub tree_squares: u32,
    /// Whether to break off when the memo is full.
    pub can_grow: bool,
    /// The most bytes that one thread's lists may take.
    pub list_bytes: u64,
    pub claims: Claims<1024>,
    /// Set when any thread has a result. It ends the others.
    pub finished: AtomicBool,
}

/// One thread's lists, kept between attempts to save allocating them.
#[derive(Default)]
pub struct WorkLists {
    /// The open questions, from the first to the one being searched. Each owns a stretch at the
    /// end of `members`, `candidates` and `order`.
    pub path: Vec<OpenQuestion>,
    pub members: Vec<Id>,
    pub candidates: Vec<Candidate>,
    pub order: Vec<u64>,
    pub cache: PieceCache,
}

impl WorkLists {
    pub fn bytes(&self) -> u64 {
        let stacks = bytes(&self.path) + bytes(&self.members) + bytes(&self.candidates);
        stacks + bytes(&self.order) + self.cache.bytes()
    }
}

pub struct Walker<'a> {
    pub shared: &'a SharedAttempt<'a>,
    pub lists: &'a mut WorkLists,
    /// The positions searched, and how many of them have been reported.
    pub positions: u64,
    reported: u64,
    limit: u64,
    /// Memo slots filled since the last report.
    pub entries: u64,
}

impl<'a> Walker<'a> {
    /// A worker that breaks off after `limit` positions.
    pub fn new(shared: &'a SharedAttempt<'a>, lists: &'a mut WorkLists, limit: u64) -> Self {
        lists.path.clear();
        lists.members.clear();
        lists.candidates.clear();
        lists.order.clear();
        lists.cache.resize(shared.memo.bytes().min(shared.list_bytes) / 4);
        Self { shared, lists, positions: 0, reported: 0, limit, entries: 0 }
    }

    /// Adds its counts to the shared ones, and returns what is left of the limit.
    pub fn finish(mut self) -> u64 {
        self.report();
        self.limit.saturating_sub(self.positions)
    }

    /// Counts one position, and says whether the checks of `poll` were made.
    #[inline(always)]
    pub fn count_position(&mut self) -> Result<bool, WalkEnd> {
        self.positions += 1;
        let due = self.positions - self.reported >= POLL;
        if due {
            self.poll()?;
        }
        Ok(due)
    }

    /// Adds its counts to the shared ones, and says whether the memo is full.
    fn report(&mut self) -> bool {
        self.shared.control.add_positions(self.positions - self.reported);
        self.reported = self.positions;
        self.shared.memo.add_entries(std::mem::take(&mut self.entries))
    }

    #[cold]
    fn poll(&mut self) -> Result<(), WalkEnd> {
        let full = self.report();
        self.shared.control.check()?;
        if self.shared.finished.load(Relaxed) {
            return Err(Halt::Stopped.into());
        }
        if full && self.shared.can_grow {
            return Err(WalkEnd::MemoFull);
        }
        if self.positions >= self.limit { Err(WalkEnd::LimitReached) } else { Ok(()) }
    }
}
