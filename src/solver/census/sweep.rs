//! Passes over every subset of a shape: pass `k` finds those with nimber `k`.

use super::chunk::{self, ChunkJob, Kernel};
use super::layout::SquareOrder;
use super::pages::allocate;
use super::word::PositionSet;
use crate::game::shape::{BoardKind, Shape};
use crate::machine::threads::with_helpers;
use crate::solver::bits::ones;
use crate::solver::control::{Control, Halt, WorkBudget};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

/// A chunk spans this many outer squares: 16 KiB, to stay in the first-level cache.
const CHUNK_SQUARES: usize = 9;
/// Fewer chunks than this do not repay starting a thread.
const CHUNKS_PER_THREAD: usize = 32;
/// A pass's lists take at most this many bytes for each chunk.
const CHUNK_OVERHEAD: u64 = 64;

/// Two bits for each subset of a shape.
pub struct Sweep {
    layout: SquareOrder,
    pub(super) kernel: Kernel,
    /// The positions that no pass has found yet.
    unsolved: Vec<PositionSet>,
    /// The positions that the last pass found.
    found: Vec<PositionSet>,
}

impl Sweep {
    /// About the least memory that a sweep of this many squares takes.
    pub fn bytes(squares: u32) -> u64 {
        1 << squares.saturating_sub(2)
    }

    /// Refuses, before it allocates, if it would take more than the budget.
    pub fn new(kind: BoardKind, shape: Shape, budget: WorkBudget) -> Result<Self, Halt> {
        let layout = SquareOrder::new(kind, shape);
        let words = 1u64 << layout.outer.len();
        let needed =
            2 * size_of::<PositionSet>() as u64 * words + CHUNK_OVERHEAD * (words >> CHUNK_SQUARES);
        let words = usize::try_from(words).ok().filter(|_| needed <= budget.memory);
        let words = words.ok_or(Halt::OutOfMemory { needed: Some(needed) })?;
        let everything = PositionSet::first(1 << layout.lanes.len());
        Ok(Self {
            unsolved: allocate(words, || everything, budget.control)?,
            found: allocate(words, PositionSet::default, budget.control)?,
            layout,
            kernel: chunk::fastest(),
        })
    }

    /// Finds the positions with the next nimber, and counts them.
    pub fn pass(&mut self, threads: usize, control: &Control) -> Result<u64, Halt> {
        let size = self.unsolved.len().min(1 << CHUNK_SQUARES);
        let pairs = self.unsolved.chunks_mut(size).zip(self.found.chunks_mut(size));
        let mut chunks: Vec<_> = pairs.enumerate().collect();
        let threads = threads.min(chunks.len() / CHUNKS_PER_THREAD);
        // A chunk depends only on chunks with fewer squares, so in this order threads seldom wait
        // for one another.
        chunks.sort_unstable_by_key(|&(index, _)| (index.count_ones(), index));
        let done = vec![OnceLock::new(); chunks.len()];
        let queue = Mutex::new(chunks.into_iter());
        let total = AtomicU64::new(0);
        let work = || {
            // A chunk once taken is always finished, or another thread could wait for ever.
            while control.check().is_ok()
                && let Some((index, (unsolved, found))) =
                    queue.lock().ok().and_then(|mut q| q.next())
            {
                let count = (self.kernel)(ChunkJob {
                    layout: &self.layout,
                    index,
                    unsolved,
                    found,
                    done: &done,
                });
                done[index].get_or_init(|| found);
                total.fetch_add(count, Relaxed);
                control.add_positions(count);
            }
        };
        with_helpers(threads, None, work, work);
        control.check()?;
        Ok(total.into_inner())
    }

    /// Sets whether the next pass may find the empty position. Misère play differs only in that:
    /// on a Grid board it is the one position with no move, and its nimber is 1 in place of 0.
    pub fn allow_empty(&mut self, allowed: bool) {
        let bits = &mut self.unsolved[0].0[0];
        *bits = *bits & !1 | u64::from(allowed);
    }

    /// Whether the last pass found the position with these squares.
    pub fn has_found(&self, bits: u64) -> bool {
        let (word, bit) = self.layout.place(bits);
        self.found[word].0[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// The filled squares of each position that the last pass found.
    pub fn found(&self) -> impl Iterator<Item = u64> {
        let parts = self.found.iter().flat_map(|word| word.0).enumerate();
        parts.flat_map(move |(index, part)| {
            ones(part).map(move |bit| self.layout.position(index / 4, index % 4 * 64 + bit))
        })
    }
}
