//! One heap at a time, for games with no sparse space or with very large values.
//!
//! A sample of the splits shows most small values to be options, and the splits with a rare piece
//! settle the common values. The few values that are left are sought eight at a time.

mod matcher;
mod search;

use self::search::Search;
use super::job::Job;
use super::values::Cell;
use crate::solver::control::Halt;

/// Every value must be below this.
pub const BOUND: usize = 1 << 16;
/// How many splits are sampled for each value that occurs.
const SAMPLE: usize = 6;

/// Appends values. Returns early with a lower bound on a value that is too large for the job.
pub fn extend<C: Cell>(job: Job<C>) -> Result<Option<usize>, Halt> {
    let Job { cells, len, limit, takes, rare, instructions, room, control, .. } = job;
    let colouring = rare.colouring();
    let bound = colouring.bound();
    let end = len.min(cells.len() + cells.len() / 2);
    let mut search = Search::new(cells, end, bound, instructions, room)?;
    let mut seen = room.filled(bound, 0)?;
    let sample = SAMPLE * limit / takes.splits.len().max(1);
    for heap in cells.len()..end {
        control.reach_heap(heap as u64);
        seen.fill(0);
        for take in &takes.singles {
            seen[cells[heap - take].get()] = 1;
        }
        for take in &takes.splits {
            control.check()?;
            mark_splits(&cells[..heap - take], sample, rare.heaps(), &mut seen);
        }
        let mut settled = bound;
        let doubts = Gaps::new(&seen).take_while(|&value| {
            let common = colouring.is_common(value, heap);
            if common {
                settled = value;
            }
            !common
        });
        let value =
            search.first_absent(&takes.splits, sample, doubts.fuse(), control)?.unwrap_or(settled);
        if value == bound {
            return Ok(Some(bound));
        }
        rare.note(value, heap, room)?;
        search.push(value);
        cells.push(C::new(value));
    }
    Ok(None)
}

/// Marks the splits of `cells.len()` tokens that have a piece up to `sample`, or a rare piece.
fn mark_splits<C: Cell>(cells: &[C], sample: usize, rare: &[usize], seen: &mut [u8]) {
    let total = cells.len();
    // The length is a power of two, so the mask changes nothing but spares a bounds check.
    let Some(mask) = seen.len().checked_sub(1) else { return };
    let sample = sample.min(total / 2);
    let (smaller, small_rest) = cells[1..=sample].as_chunks::<16>();
    let (large_rest, larger) = cells[total - sample..].as_rchunks::<16>();
    for (smaller, larger) in smaller.iter().zip(larger.iter().rev()) {
        for lane in 0..16 {
            seen[(smaller[lane] ^ larger[15 - lane]).get() & mask] = 1;
        }
    }
    for (small, large) in small_rest.iter().zip(large_rest.iter().rev()) {
        seen[(*small ^ *large).get() & mask] = 1;
    }
    let (from, to) = (
        rare.partition_point(|&piece| piece <= sample),
        rare.partition_point(|&piece| piece < total),
    );
    for &piece in &rare[from..to] {
        seen[(cells[piece] ^ cells[total - piece]).get() & mask] = 1;
    }
}

/// The places of the zeros in a list of zeros and ones, whose length is a multiple of 64.
struct Gaps<'a> {
    seen: &'a [[u8; 64]],
    /// How many chunks have been read, and the gaps of the last that are still to come.
    read: usize,
    pending: u64,
}

impl<'a> Gaps<'a> {
    fn new(seen: &'a [u8]) -> Self {
        Self { seen: seen.as_chunks().0, read: 0, pending: 0 }
    }
}

impl Iterator for Gaps<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        while self.pending == 0 {
            // The product collects the low bit of each byte in its top byte.
            let bits = |bytes: &[u8; 8]| {
                u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            let words = self.seen.get(self.read)?.as_chunks().0.iter().rev();
            self.pending = !words.fold(0, |seen, bytes| seen << 8 | bits(bytes));
            self.read += 1;
        }
        let gap = 64 * (self.read - 1) + self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some(gap)
    }
}
