//! Every split, marked once for all the takes: for games with many rare heaps and many takes that
//! split.
//!
//! The values of the splits of m tokens are options of heap m + t for each take t that splits. In
//! Kayles the splits of 9 have the values 0 and 5. They are found once, and serve both heap 10,
//! which takes 1, and heap 11, which takes 2.
//!
//! It is tested against the brute force in `heap::tests`.

use super::job::FastJob;
use super::marks::{first_gap, mark_splits, pack};
use super::values::NimberCell;
use crate::solver::bits::insert;
use crate::solver::control::Halt;

/// Appends values. Returns early with a lower bound on a value that is too large for the job.
pub fn extend<C: NimberCell>(job: FastJob<C>) -> Result<Option<usize>, Halt> {
    let FastJob { cells, len, takes, rare, account, .. } = job;
    let bound = rare.colouring.bound();
    let words = bound / 64;
    let smallest = takes.splits.first().copied().unwrap_or(0);
    let largest = takes.splits.last().copied().unwrap_or(0);
    // A ring of bit sets, one for each of the totals that a heap can leave.
    let totals = largest - smallest + 1;
    let mut ring = account.filled(totals.saturating_mul(words), 0)?;
    let place = |total: usize| total % totals * words;
    let mut seen = account.filled(bound, 0)?;
    let mut options = account.filled(words, 0_u64)?;

    for total in cells.len() - largest..len - smallest {
        account.control.check()?;
        seen.fill(0);
        mark_splits(&cells[..total], total, &[], &mut seen);
        for (word, seen) in ring[place(total)..].iter_mut().zip(seen.as_chunks().0) {
            *word = pack(seen);
        }
        let heap = total + smallest;
        if heap < cells.len() {
            continue;
        }

        options.fill(0);
        for take in &takes.splits {
            for (word, more) in options.iter_mut().zip(&ring[place(heap - take)..]) {
                *word |= more;
            }
        }
        for take in &takes.singles {
            insert(&mut options, cells[heap - take].get());
        }
        options[0] &= !u64::from(takes.only_barred_split_gives_zero(cells));
        let Some(value) = first_gap(&options) else { return Ok(Some(bound)) };
        rare.note(value, heap, account)?;
        cells.push(C::new(value));
        account.control.reach_heap(heap as u64);
    }
    Ok(None)
}
