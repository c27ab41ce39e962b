//! One heap at a time, for games with no sparse space or with very large values.
//!
//! A sample of the splits shows most small values to be options, and the splits with a rare piece
//! settle the common values. The few values that are left are sought eight at a time.

mod matcher;
mod search;

use self::search::Search;
use super::job::Job;
use super::marks::{Gaps, mark_splits};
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
