//! Answers a question about one piece. It starts small, and only when the work proves long does it
//! grow the memo, start threads, or solve all the piece's subsets by a census sweep.

use super::fact::{Fact, Nimbers};
use super::geometry::{Geometry, MAX_MOVES};
use super::kernel::{Kernels, canonical};
use super::memo::PieceMemo;
use super::search::{Interruption, PieceSearch, Scratch, SharedSearch};
use crate::game::shape::{BoardKind, Shape};
use crate::machine::threads::with_helpers;
use crate::solver::cache::SolverCache;
use crate::solver::census::Sweep;
use crate::solver::claims::Claims;
use crate::solver::control::{Halt, WorkBudget};
use std::sync::OnceLock;

/// How many positions are searched before other threads start: about a millisecond, which is the
/// cost of starting several.
const SINGLE_THREAD_POSITIONS: u64 = 2048;
/// The most that one thread's lists take.
const THREAD_BYTES: u64 = 384 << 10;
/// The search may visit one position for every 2^14 subsets before a sweep takes over. One position
/// costs about as much as 2^11 subsets, so that is an eighth of the sweep's time. The search is
/// tried first because it is far quicker on thin shapes.
const LOG_SUBSETS_PER_POSITION: u32 = 14;

/// A question about connected squares: their nimber, unless it proves not to be `goal`.
#[derive(Clone, Copy)]
pub struct PieceQuestion<'a> {
    pub geometry: &'a Geometry,
    pub bits: u64,
    pub goal: u32,
    pub budget: WorkBudget<'a>,
}

/// The memo and the buffers, which last between questions. It allocates nothing until used.
#[derive(Default)]
pub struct BoardSolver {
    memo: PieceMemo,
    scratch: Scratch,
}

impl SolverCache for BoardSolver {
    fn memory(&self) -> u64 {
        self.memo.bytes() + self.scratch.bytes()
    }
}

impl BoardSolver {
    pub(super) fn answer(&mut self, question: PieceQuestion) -> Result<Option<u32>, Halt> {
        let WorkBudget { memory, threads, control } = question.budget;
        let threads = (threads as u64).min(memory / 4 / THREAD_BYTES).max(1);
        let mut memo_limit = memory - (memory / 2).min(threads * THREAD_BYTES);
        if self.memo.bytes() > memo_limit {
            *self = Self::default();
        }
        if self.memo.bytes() == 0 {
            let needed = Some(2 * PieceMemo::LEAST_BYTES);
            let size = self.memo.next_size(memo_limit);
            self.memo.grow(size.ok_or(Halt::OutOfMemory { needed })?, control)?;
        }
        // Cram's few moves and early splits keep the search ahead of a sweep at every size.
        let squares = question.bits.count_ones();
        let mut may_sweep =
            question.geometry.kind == BoardKind::Grid && Sweep::bytes(squares) <= memory;
        let mut limit = SINGLE_THREAD_POSITIONS;
        if may_sweep {
            limit = limit.max(1 << squares.saturating_sub(LOG_SUBSETS_PER_POSITION));
        }
        let mut active_threads = 1;
        loop {
            let next_size = self.memo.next_size(memo_limit);
            match self.attempt(question, active_threads, next_size.is_some(), &mut limit) {
                Ok(answer) => return Ok(answer),
                Err(Interruption::MemoFull) => {
                    if next_size.is_none_or(|size| self.memo.grow(size, control).is_err()) {
                        memo_limit = self.memo.bytes();
                    }
                }
                Err(Interruption::PositionLimit) => {
                    if std::mem::take(&mut may_sweep)
                        && let Ok(answer) = self.sweep(question)
                    {
                        return Ok(answer);
                    }
                    (active_threads, limit) = (threads, u64::MAX);
                }
                Err(Interruption::Stopped | Interruption::AnsweredElsewhere(..)) => {}
            }
            control.check()?;
        }
    }

    /// Searches from the top. The memo carries over the work of earlier attempts.
    fn attempt(
        &mut self,
        question: PieceQuestion,
        threads: u64,
        can_grow: bool,
        limit: &mut u64,
    ) -> Result<Option<u32>, Interruption> {
        let shared = SharedSearch {
            geometry: question.geometry,
            kernels: Kernels::fastest(),
            memo: &self.memo,
            control: question.budget.control,
            can_grow,
            claims: Claims::new(threads),
            result: OnceLock::new(),
        };
        let work = |scratch: &mut Scratch, limit: &mut u64| {
            let mut search = PieceSearch::new(&shared, scratch, *limit);
            let result = search.ask(question.bits, question.goal);
            *limit = search.finish();
            *shared.result.get_or_init(|| result)
        };
        if threads == 1 {
            return work(&mut self.scratch, limit);
        }
        let first_limit = *limit;
        let helper = || work(&mut Scratch::default(), &mut { first_limit });
        with_helpers(threads as usize, None, helper, || work(&mut self.scratch, limit))
    }

    /// Answers by a sweep, and keeps what that shows of the options, which are often asked next.
    fn sweep(&mut self, question: PieceQuestion) -> Result<Option<u32>, Halt> {
        let PieceQuestion { geometry, bits, goal, budget } = question;
        let rows = bits.ilog2() / geometry.width + 1;
        let board = Shape::full(rows.into(), geometry.width.into());
        let shape = board.ok_or(Halt::OutOfMemory { needed: None })?.with_bits(bits);
        let mut sweep = Sweep::new(geometry.kind, shape, budget.less(self.memory()))?;
        let mut options = [0; MAX_MOVES];
        let count = geometry.options(bits, &mut options);
        let mut unsolved: Vec<_> =
            options[..count].iter().flat_map(|&option| geometry.pieces(option)).collect();
        unsolved.push(bits);
        let mut nimber = 0;
        loop {
            sweep.pass(budget.threads, budget.control)?;
            unsolved.retain(|&piece| {
                let found = sweep.has_found(piece);
                let fact = if found {
                    Fact::exactly(nimber)
                } else {
                    Fact::none_of(Nimbers::only(nimber))
                };
                let added = self.memo.put(geometry.tag(), canonical(geometry, piece).0, fact);
                self.memo.add_entries(added.into());
                !found
            });
            if sweep.has_found(bits) {
                return Ok(Some(nimber));
            }
            if nimber == goal {
                return Ok(None);
            }
            nimber += 1;
        }
    }
}
