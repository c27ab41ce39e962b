//! A block of heaps at a time, for games with few rare heaps and moderate values.

mod bits;
mod codes;
mod pieces;
mod planes;
mod scan;
mod sets;
mod sweep;

use self::sweep::Sweep;
use super::job::Job;
use super::values::Cell;
use crate::solver::control::Halt;

/// Every value should be below this, or the planes cost more than they save.
pub const LIMIT: usize = 1 << 10;
/// Heaps that share one pass over the witnesses and the far rare pieces.
const BLOCK: usize = 256;
/// Heaps that share one pass over the near rare pieces.
const STEP: usize = 32;
/// How far back a window looks for witnesses, memory allowing.
const WITNESS_DEPTH: usize = 1 << 13;
/// The most that a window's planes may take, in bytes.
const WINDOW_MEMORY: u64 = 32 << 20;

/// Appends values. Returns early with a lower bound on a value that is too large for the job.
pub fn extend<C: Cell>(job: Job<C>) -> Result<Option<usize>, Halt> {
    let (window, instructions) = (Window::new(&job), job.instructions);
    let mut sweep = Sweep::new(job, window)?;
    instructions.run(
        #[inline(always)]
        || sweep.run(),
    )
}

/// The heaps `start..end` that are to be computed, and the `depth` heaps before them.
#[derive(Clone, Copy, Debug)]
struct Window {
    start: usize,
    end: usize,
    depth: usize,
}

impl Window {
    /// A window that looks back as far as the largest rare piece, if that suits the memory.
    fn new<C>(job: &Job<C>) -> Self {
        let start = job.cells.len();
        let bytes_per_heap = job.rare.colouring().half() as u64 / 8;
        let places = ((job.room.free() / 2).min(WINDOW_MEMORY) / bytes_per_heap) as usize;
        let distances = job.rare.heaps().iter().rev().map(|piece| piece + job.takes.splits[0]);
        let farthest = distances.into_iter().find(|&distance| distance <= places / 2).unwrap_or(0);
        let depth = farthest.max(WITNESS_DEPTH.min(start).min(places / 2)).max(BLOCK);
        let heaps = places.saturating_sub(depth).clamp(BLOCK, depth.max(1 << 17));
        Self { start, end: job.len.min(start + heaps), depth }
    }

    #[inline(always)]
    fn place(self, heap: usize) -> usize {
        heap + self.depth - self.start
    }

    /// How many places there are, with the last block made whole.
    fn places(self) -> usize {
        self.place(self.end) + BLOCK
    }

    /// The first heap of the next block.
    fn block_end(self, heap: usize) -> usize {
        heap + BLOCK - (heap - self.start) % BLOCK
    }
}
