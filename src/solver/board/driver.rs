//! Sees a question about one piece through. Only as the work proves long does it grow the memo,
//! start threads, or turn to a sweep of all the piece's subsets.

use super::fact::{Fact, Nimbers};
use super::frame::{Frame, MAX_MOVES};
use super::kernel::{Kernels, canonical};
use super::memo::Memo;
use super::search::{Break, Scratch, Search};
use super::team::{MARKS, Mark, Team};
use crate::game::shape::{BoardKind, Shape};
use crate::solver::census::Sweep;
use crate::solver::control::{Budget, Control, Halt};
use std::sync::OnceLock;

/// How many positions are searched alone: about a millisecond, or several thread starts.
const SOLO_POSITIONS: u64 = 2048;
/// The most that one thread's lists take.
const THREAD_BYTES: u64 = 384 << 10;
/// Searching one position takes as long as a typical sweep spends on about 2^11 subsets.
/// The search is given a share of the sweep's time first, as it is far quicker on thin shapes.
const SUBSETS_PER_POSITION: u32 = 14;

/// A question about connected squares: their nimber, unless it proves not to be `goal`.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub frame: &'a Frame,
    pub bits: u64,
    pub goal: u32,
    pub budget: Budget,
    pub control: &'a Control,
}

/// What a solver keeps between questions.
#[derive(Default)]
pub struct Driver {
    memo: Memo,
    scratch: Scratch,
}

impl Driver {
    pub fn bytes(&self) -> u64 {
        self.memo.bytes() + self.scratch.bytes() as u64
    }

    pub fn answer(&mut self, question: Question) -> Result<Option<u32>, Halt> {
        let Budget { memory, threads } = question.budget;
        let threads = (threads as u64).min(memory / 4 / THREAD_BYTES).max(1);
        let mut room = memory - (memory / 2).min(threads * THREAD_BYTES);
        if self.memo.bytes() > room {
            *self = Self::default();
        }
        if self.memo.bytes() == 0 {
            let needed = Some(2 * Memo::LEAST_BYTES);
            let size = self.memo.next_size(room);
            self.memo.grow(size.ok_or(Halt::OutOfMemory { needed })?, question.control)?;
        }
        // Cram's few moves and early splits keep the search ahead of a sweep at every size.
        let squares = question.bits.count_ones();
        let mut may_sweep =
            question.frame.kind == BoardKind::Grid && Sweep::bytes(squares) <= memory;
        let mut limit = SOLO_POSITIONS;
        if may_sweep {
            limit = limit.max(1 << squares.saturating_sub(SUBSETS_PER_POSITION));
        }
        let mut team_size = 1;
        loop {
            let next_size = self.memo.next_size(room);
            match self.attempt(question, team_size, next_size.is_some(), &mut limit) {
                Ok(answer) => return Ok(answer),
                Err(Break::Crowded) => {
                    if next_size.is_none_or(|size| self.memo.grow(size, question.control).is_err())
                    {
                        room = self.memo.bytes();
                    }
                }
                Err(Break::Long) => {
                    if std::mem::take(&mut may_sweep)
                        && let Ok(answer) = self.sweep(question)
                    {
                        return Ok(answer);
                    }
                    (team_size, limit) = (threads, u64::MAX);
                }
                Err(Break::Stopped | Break::Overtaken(..)) => {}
            }
            question.control.check()?;
        }
    }

    /// Searches from the top. The memo carries over the work of earlier attempts.
    fn attempt(
        &mut self,
        question: Question,
        threads: u64,
        can_grow: bool,
        limit: &mut u64,
    ) -> Result<Option<u32>, Break> {
        let mut marks = Vec::new();
        marks.resize_with(if threads > 1 { MARKS } else { 0 }, Mark::default);
        let team = Team {
            frame: question.frame,
            kernels: Kernels::fastest(),
            memo: &self.memo,
            control: question.control,
            can_grow,
            marks: &marks,
            result: OnceLock::new(),
        };
        let work = |scratch: &mut Scratch, limit: &mut u64| {
            let mut search = Search::new(&team, scratch, *limit);
            let result = search.ask(question.bits, question.goal);
            *limit = search.finish();
            *team.result.get_or_init(|| result)
        };
        if threads == 1 {
            return work(&mut self.scratch, limit);
        }
        std::thread::scope(|scope| {
            for _ in 1..threads {
                let mut limit = *limit;
                let helper = move || work(&mut Scratch::default(), &mut limit);
                // If no thread can be started, this one does all the work.
                let _ = std::thread::Builder::new().spawn_scoped(scope, helper);
            }
            work(&mut self.scratch, limit)
        })
    }

    /// Answers by a sweep, and keeps what that shows of the options, which are often asked next.
    fn sweep(&mut self, question: Question) -> Result<Option<u32>, Halt> {
        let Question { frame, bits, goal, budget, control } = question;
        let rows = bits.ilog2() / frame.width + 1;
        let board = Shape::full(rows.into(), frame.width.into());
        let shape = board.ok_or(Halt::OutOfMemory { needed: None })?.with_bits(bits);
        let memory = budget.memory.saturating_sub(self.bytes());
        let mut sweep = Sweep::new(frame.kind, shape, memory, control)?;
        let mut options = [0; MAX_MOVES];
        let count = frame.options(bits, &mut options);
        let mut open: Vec<_> =
            options[..count].iter().flat_map(|&option| frame.pieces(option)).collect();
        open.push(bits);
        let mut nimber = 0;
        loop {
            sweep.pass(budget.threads, control)?;
            open.retain(|&piece| {
                let found = sweep.has_found(piece);
                let fact = if found {
                    Fact::exactly(nimber)
                } else {
                    Fact::none_of(Nimbers::only(nimber))
                };
                let added = self.memo.put(frame.tag(), canonical(frame, piece).0, fact);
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
