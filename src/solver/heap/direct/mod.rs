//! One heap at a time, for games with many rare heaps or with very large values.
//!
//! A sample of the splits finds most small options, and the splits with a rare piece find every
//! common option. The few smaller values that are still missing are candidates, and are sought in
//! the other splits eight at a time.
//!
//! In Kayles, heaps 0 to 10 have the values 0 1 2 3 1 4 3 2 1 4 2. Take heap 11, with no colouring
//! and a sample of the splits that have a piece of 1. Leaving 10, 9, 1 + 9 or 1 + 8 gives 2, 4, 5
//! and 0, so the candidates are 1, 3, 6, 7 and so on. The other splits give 1 at 3 + 7 and 3 at
//! 2 + 8, but no 6. So heap 11 has value 6.
//!
//! It is tested against the brute force in `heap::tests`, under random colourings.

mod matcher;
mod search;

use self::search::SplitSearch;
use super::job::FastJob;
use super::marks::{gaps, mark_splits};
use super::values::NimberCell;
use crate::solver::control::Halt;

/// Every value must be below this.
pub const BOUND: usize = 1 << 16;
/// How many splits are sampled for each value that occurs.
const SAMPLE: usize = 6;

/// Appends values. Returns early with a lower bound on a value that is too large for the job.
pub fn extend<C: NimberCell>(job: FastJob<C>) -> Result<Option<usize>, Halt> {
    let FastJob { cells, len, limit, takes, rare, instructions, account, .. } = job;
    let colouring = rare.colouring;
    let bound = colouring.bound();
    let end = len.min(cells.len() + cells.len() / 2);
    let mut search = SplitSearch::new(cells, end, bound, instructions, account)?;
    let mut seen = account.filled(bound, 0)?;
    let sample = SAMPLE * limit / takes.splits.len().max(1);
    for heap in cells.len()..end {
        account.control.reach_heap(heap as u64);
        seen.fill(0);
        for take in &takes.singles {
            seen[cells[heap - take].get()] = 1;
        }
        for take in &takes.splits {
            account.control.check()?;
            mark_splits(&cells[..heap - take], sample, &rare.heaps, &mut seen);
        }
        let mut first_common_gap = bound;
        let candidates = gaps(&seen).take_while(|&value| {
            let common = colouring.is_common(value, heap);
            if common {
                first_common_gap = value;
            }
            !common
        });
        let value = if takes.only_barred_split_gives_zero(cells) {
            0
        } else {
            let absent =
                search.first_absent(&takes.splits, sample, candidates.fuse(), account.control)?;
            absent.unwrap_or(first_common_gap)
        };
        if value == bound {
            return Ok(Some(bound));
        }
        rare.note(value, heap, account)?;
        search.push(value);
        cells.push(C::new(value));
    }
    Ok(None)
}
