//! Answers a question about one piece. It starts small, and only when the work proves long does it
//! grow the memo or start threads.

use super::memo::PieceMemo;
use super::search::{Interruption, PieceSearch, Scratch, SharedSearch};
use super::{Pending, PieceRules};
use crate::machine::threads::with_helpers;
use crate::solver::claims::Claims;
use crate::solver::control::{Halt, WorkBudget};
use std::sync::OnceLock;

/// How many positions are searched before other threads start: about a millisecond, which is the
/// cost of starting several.
const SINGLE_THREAD_POSITIONS: u64 = 2048;

/// A thread may always have lists of this size, which is enough for any board.
const LEAST_LIST_BYTES: u64 = 384 << 10;

/// Why a question was left open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::From)]
pub enum Unanswered {
    #[from]
    Halt(Halt),
    /// The caller's limit on positions was reached.
    PositionLimit,
    /// A nimber is not below `Nimbers::LIMIT`.
    NimberTooLarge,
}

/// A game's rules, with the memo and the lists that last between questions.
pub struct SearchDriver<'a, R: PieceRules> {
    pub rules: &'a R,
    pub memo: &'a mut PieceMemo<R::Key>,
    pub scratch: &'a mut Scratch<R>,
    pub budget: WorkBudget<'a>,
}

/// How one attempt is made.
struct Attempt {
    threads: u64,
    can_grow: bool,
    most_pending: usize,
    /// How many more positions may be searched.
    limit: u64,
}

impl<R: PieceRules> SearchDriver<'_, R> {
    /// The nimber of a piece, unless it proves not to be `goal`. With a limit on positions, only
    /// one thread is used.
    pub fn answer(
        &mut self,
        bits: R::Bits,
        goal: u32,
        limit: Option<u64>,
    ) -> Result<Option<u32>, Unanswered> {
        let WorkBudget { memory, threads, control } = self.budget;
        // A list that doubles as it grows may be half empty.
        let pending_bytes = 2 * size_of::<Pending<R::Bits, R::Key>>() as u64;
        let list_bytes = LEAST_LIST_BYTES.max(self.rules.most_pending() as u64 * pending_bytes);
        let threads = (threads as u64).min(memory / 4 / list_bytes).max(1);
        let all_lists = (memory / 2).min(threads * list_bytes);
        let mut memo_limit = memory - all_lists;
        if self.memo.bytes() > memo_limit {
            (*self.memo, *self.scratch) = Default::default();
        }
        if self.memo.bytes() == 0 {
            let needed = Some(2 * PieceMemo::<R::Key>::LEAST_BYTES);
            let size = self.memo.next_size(memo_limit);
            self.memo.grow(size.ok_or(Halt::OutOfMemory { needed })?, control)?;
        }
        let mut attempt = Attempt {
            threads: 1,
            can_grow: true,
            most_pending: ((all_lists / threads).max(LEAST_LIST_BYTES) / pending_bytes) as usize,
            limit: limit.unwrap_or(0).max(SINGLE_THREAD_POSITIONS),
        };
        loop {
            let next_size = self.memo.next_size(memo_limit);
            attempt.can_grow = next_size.is_some();
            match self.search(bits, goal, &mut attempt) {
                Ok(answer) => return Ok(answer),
                Err(Interruption::MemoFull) => {
                    if next_size.is_none_or(|size| self.memo.grow(size, control).is_err()) {
                        memo_limit = self.memo.bytes();
                    }
                }
                Err(Interruption::PositionLimit) if limit.is_some() => {
                    return Err(Unanswered::PositionLimit);
                }
                Err(Interruption::PositionLimit) => {
                    (attempt.threads, attempt.limit) = (threads, u64::MAX);
                }
                Err(Interruption::ListsFull) => {
                    return Err(Halt::OutOfMemory { needed: None }.into());
                }
                Err(Interruption::NimberTooLarge) => return Err(Unanswered::NimberTooLarge),
                Err(Interruption::Stopped | Interruption::AnsweredElsewhere(..)) => {}
            }
            control.check()?;
        }
    }

    /// Searches from the top. The memo carries over the work of earlier attempts.
    fn search(
        &mut self,
        bits: R::Bits,
        goal: u32,
        attempt: &mut Attempt,
    ) -> Result<Option<u32>, Interruption> {
        let Attempt { threads, can_grow, most_pending, limit: first_limit } = *attempt;
        let shared = SharedSearch {
            rules: self.rules,
            memo: self.memo,
            most_pending,
            control: self.budget.control,
            can_grow,
            claims: Claims::new(threads),
            result: OnceLock::new(),
        };
        let work = |scratch: &mut Scratch<R>, limit: &mut u64| {
            let mut search = PieceSearch::new(&shared, scratch, *limit);
            let result = search.ask(bits, goal);
            *limit = search.finish();
            *shared.result.get_or_init(|| result)
        };
        if threads == 1 {
            return work(self.scratch, &mut attempt.limit);
        }
        let helper = || work(&mut Scratch::default(), &mut { first_limit });
        with_helpers(threads as usize, None, helper, || work(self.scratch, &mut attempt.limit))
    }
}
