//! Answers a question about one piece: by search, or by a census sweep of all its subsets if the
//! search proves long.

use super::geometry::{Geometry, MAX_MOVES};
use super::kernel::{Kernels, canonical};
use super::scan::BoardRules;
use crate::game::shape::{BoardKind, Shape};
use crate::solver::cache::SolverCache;
use crate::solver::census::Sweep;
use crate::solver::control::{Halt, WorkBudget};
use crate::solver::piece_search::{Fact, Nimbers, PieceMemo, Scratch, SearchDriver, Unanswered};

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
    memo: PieceMemo<u64>,
    scratch: Scratch<BoardRules>,
}

impl SolverCache for BoardSolver {
    fn memory(&self) -> u64 {
        self.memo.bytes() + self.scratch.memory()
    }
}

impl BoardSolver {
    pub(super) fn answer(&mut self, question: PieceQuestion) -> Result<Option<u32>, Halt> {
        let PieceQuestion { geometry, bits, goal, budget } = question;
        let rules = BoardRules { geometry: *geometry, kernels: Kernels::fastest() };
        // Cram's few moves and early splits keep the search ahead of a sweep at every size.
        let squares = bits.count_ones();
        let may_sweep = geometry.kind == BoardKind::Grid && Sweep::bytes(squares) <= budget.memory;
        let mut limit = may_sweep.then(|| 1 << squares.saturating_sub(LOG_SUBSETS_PER_POSITION));
        loop {
            let Self { memo, scratch } = self;
            let mut driver = SearchDriver { rules: &rules, memo, scratch, budget };
            match driver.answer(bits, goal, limit.take()) {
                Ok(answer) => return Ok(answer),
                Err(Unanswered::Halt(halt)) => return Err(halt),
                Err(Unanswered::NimberTooLarge) => unreachable!("`Nimbers` holds any board's"),
                Err(Unanswered::PositionLimit) => {
                    if let Ok(answer) = self.sweep(question) {
                        return Ok(answer);
                    }
                }
            }
        }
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
