//! The sieve: a block of heaps at a time, for games with few rare heaps and moderate values.
//!
//! It is tested against the brute force in `heap::tests`, under random colourings.
//!
//! # The method
//!
//! A `colouring` calls each value *rare* or *common*, so that a split has a common value only if
//! exactly one of its pieces is rare. Trying the few rare pieces therefore finds every common
//! option of a heap. Its value is the least common value that is missing, unless a smaller rare
//! value is missing too. A rare value is usually reached by many pairs of common pieces, so one
//! such pair is soon found.
//!
//! # An example
//!
//! In Kayles a move takes 1 or 2 and may split. Heaps 0 to 10 have the values 0 1 2 3 1 4 3 2 1 4
//! 2. Call a value common if it has an odd number of bits: 1, 2, 4, 7. The rare pieces are then
//! heaps 3 and 6. For heap 11:
//!
//! - Without a split it leaves 10 or 9, with values 2 and 4.
//! - The splits with a rare piece are 3 + 7, 6 + 4 and 3 + 6, with values 1, 2 and 0.
//! - So the least common value that is missing is 7. The rare values 3, 5 and 6 are undecided.
//! - A scan of the splits finds 3 at 2 + 8 and 5 at 1 + 9, but no 6. So heap 11 has value 6.
//!
//! Piece 2 is a witness for the value 3: later heaps can try it before they scan.
//!
//! # Terms
//!
//! - A *code* is a value rewritten with its colour as the top bit; see `colouring`. An *index* is a
//!   code without that bit.
//! - A *witness* is a common piece that gave a rare code, its *target*, in some scan.
//! - A *plane* has a byte for each recent heap, with a bit for each of eight common codes.
//! - A *term* is a rare piece or a witness, as its index and its *distance*: the piece plus the
//!   smallest take that splits. With it, the other piece of heap n is heap `n - distance`.
//! - To *gather* a term is to read the run of plane bytes at that distance, which gives its option
//!   for each of many consecutive heaps at once.
//! - A *window* is the heaps that one set of planes serves. It is computed in *blocks* of 256
//!   heaps, and a block in *steps* of 32.
//! - A term can be gathered only for heaps whose other piece is already known. So a *far* term, at
//!   a distance of a block or more, is gathered once a block, and a *near* one once a step. The
//!   *nearest*, at less than a step, are also applied heap by heap.

mod bits;
mod codes;
mod planes;
mod sets;
mod solver;
mod terms;

use self::solver::WindowSolver;
use super::job::FastJob;
use super::values::NimberCell;
use crate::solver::control::Halt;

/// Every value should be below this, or the planes cost more than they save.
pub const LIMIT: usize = 1 << 10;
/// Heaps that share one pass over the witnesses and the far rare pieces.
const BLOCK: usize = 256;
/// Heaps that share one pass over the near rare pieces.
const STEP: usize = 32;
/// The largest distance of a witness, if memory allows.
const WITNESS_DEPTH: usize = 1 << 13;
/// The most that a window's planes may take, in bytes.
const WINDOW_MEMORY: u64 = 32 << 20;

/// Appends values. Returns early with a lower bound on a value that is too large for the job.
pub fn extend<C: NimberCell>(job: FastJob<C>) -> Result<Option<usize>, Halt> {
    let (window, instructions) = (Window::new(&job), job.instructions);
    let mut solver = WindowSolver::new(job, window)?;
    instructions.run(
        #[inline(always)]
        || solver.run(),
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
    fn new<C>(job: &FastJob<C>) -> Self {
        let start = job.cells.len();
        let bytes_per_heap = job.rare.colouring.half() as u64 / 8;
        let places = ((job.account.free() / 2).min(WINDOW_MEMORY) / bytes_per_heap) as usize;
        let distances = job.rare.heaps.iter().rev().map(|piece| piece + job.takes.splits[0]);
        let farthest = distances.into_iter().find(|&distance| distance <= places / 2).unwrap_or(0);
        let depth = farthest.max(WITNESS_DEPTH.min(start).min(places / 2)).max(BLOCK);
        let heaps = places.saturating_sub(depth).clamp(BLOCK, depth.max(1 << 17));
        Self { start, end: job.len.min(start + heaps), depth }
    }

    /// The position of a heap in a plane.
    #[inline(always)]
    fn place(self, heap: usize) -> usize {
        heap + self.depth - self.start
    }

    /// The bytes in a plane, with the last block made whole.
    fn places(self) -> usize {
        self.place(self.end) + BLOCK
    }

    /// The first heap of the next block.
    fn block_end(self, heap: usize) -> usize {
        heap + BLOCK - (heap - self.start) % BLOCK
    }
}
