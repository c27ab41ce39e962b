//! The search of all a heap's splits for the few candidates that the sample did not find.

use super::matcher::{LANES, SLOTS, ValueMatcher};
use crate::solver::control::{Control, Halt};
use crate::solver::heap::memory::MemoryAccount;
use crate::solver::heap::values::NimberCell;
use crate::solver::heap::vector::Instructions;

/// Splits that are matched before the slots are refilled.
const RUN: usize = 2048;

/// The values as bytes, laid out so that the two pieces of successive splits both run forwards.
pub struct SplitSearch {
    /// The low and the high bytes of every value.
    rising: [Vec<u8>; 2],
    /// The same for the smaller pieces, from the largest down to heap 1.
    falling: [Vec<u8>; 2],
    bound: usize,
    instructions: Instructions,
}

impl SplitSearch {
    /// For heaps below `end`, which is at most half as many again as there are cells.
    pub fn new<C: NimberCell>(
        cells: &[C],
        end: usize,
        bound: usize,
        instructions: Instructions,
        account: &mut MemoryAccount,
    ) -> Result<Self, Halt> {
        let pieces = &cells[1..end / 2 + LANES];
        let (mut rising, mut falling) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        for (shift, (rising, falling)) in
            [0, 8].into_iter().zip(rising.iter_mut().zip(&mut falling))
        {
            let byte = |cell: &C| (cell.get() >> shift) as u8;
            account.reserve(rising, end)?;
            rising.extend(cells.iter().map(byte));
            account.reserve(falling, pieces.len())?;
            falling.extend(pieces.iter().rev().map(byte));
        }
        Ok(Self { rising, falling, bound, instructions })
    }

    pub fn push(&mut self, value: usize) {
        self.rising[0].push(value as u8);
        self.rising[1].push((value >> 8) as u8);
    }

    /// The first of the rising `candidates` that no split of the next heap has. Pieces up to `skip`
    /// have been tried already.
    ///
    /// The runs of splits are read in a cycle, with eight candidates sought at once. One that is
    /// found gives its slot to the next, and one that is not found in a whole cycle is absent.
    pub fn first_absent(
        &self,
        splits: &[usize],
        skip: usize,
        mut candidates: impl Iterator<Item = usize>,
        control: &Control,
    ) -> Result<Option<usize>, Halt> {
        let heap = self.rising[0].len();
        let runs = splits.iter().flat_map(|take| {
            let total = heap - take;
            (skip..total / 2).step_by(RUN).map(move |done| (total, done))
        });
        let round: usize =
            splits.iter().map(|take| ((heap - take) / 2).saturating_sub(skip).div_ceil(RUN)).sum();
        let mut matcher = ValueMatcher::default();
        // For each slot that is in use: its value, and the time at which it has seen every run.
        let mut slots = [(usize::MAX, usize::MAX); SLOTS];
        let mut free = u8::MAX;
        let mut oldest = usize::MAX;
        for (time, (total, done)) in runs.cycle().enumerate() {
            if free != 0 {
                while free != 0
                    && let Some(value) = candidates.next()
                {
                    let slot = free.trailing_zeros() as usize;
                    matcher.toggle(slot, value);
                    slots[slot] = (value, time + round);
                    free &= free - 1;
                }
                if free == u8::MAX {
                    return Ok(None);
                }
                oldest = slots.iter().fold(usize::MAX, |oldest, slot| oldest.min(slot.1));
            }
            if time == oldest {
                return Ok(slots.iter().map(|slot| slot.0).min());
            }
            control.check()?;
            let mut found = self.find(&matcher, total, done);
            free |= found;
            while found != 0 {
                let slot = found.trailing_zeros() as usize;
                matcher.toggle(slot, slots[slot].0);
                slots[slot] = (usize::MAX, usize::MAX);
                found &= found - 1;
            }
        }
        Ok(candidates.next())
    }

    /// Matches the run of splits whose smaller pieces follow `done`. It may pass the middle a little.
    fn find(&self, matcher: &ValueMatcher, total: usize, done: usize) -> u8 {
        let len = (total / 2 - done).min(RUN).next_multiple_of(LANES);
        let last = done + len;
        let larger = self.rising.each_ref().map(|bytes| &bytes[total - last..][..len]);
        let smaller = self.falling.each_ref().map(|bytes| &bytes[bytes.len() - last..][..len]);
        matcher.find(larger, smaller, self.bound, self.instructions)
    }
}
