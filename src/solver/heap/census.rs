//! How often each nimber occurs, and from that the cheapest way to compute more of them.

use super::colouring::Colouring;
use super::memory::{Room, bytes};
use super::values::Cell;
use crate::game::heap_rule::Digit;
use crate::solver::control::{Control, Halt};

/// What any heap costs. Costs are in processor cycles, roughly.
const HEAP_COST: u64 = 50;
/// What one rare heap costs each later heap, when their pairs are marked one by one.
const PAIR_COST: u64 = 2;
/// Bit planes mark the pairs of this many values for the cost of one cycle.
const VALUES_PER_CYCLE: u64 = 512;

/// Counts of the values of the first `len` heaps.
#[derive(Debug, Default)]
pub struct Census {
    /// Entry v counts the even heaps, then the odd heaps, of value v.
    counts: Vec<[i64; 2]>,
    len: usize,
}

/// A way to compute the next heaps.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub colouring: Colouring,
    /// The estimated cost of one heap. It depends on nothing but the values counted.
    pub cost: u64,
}

/// Are bit planes cheaper than single pairs, for values below this?
pub fn planes_pay(limit: usize) -> bool {
    (limit as u64) < PAIR_COST * VALUES_PER_CYCLE
}

impl Census {
    pub fn memory(&self) -> u64 {
        bytes(&self.counts)
    }

    /// One more than the largest value.
    pub fn limit(&self) -> usize {
        self.counts.len()
    }

    /// Counts the values that were appended since the last call.
    pub fn update<C: Cell>(
        &mut self,
        cells: &[C],
        room: &mut Room,
        control: &Control,
    ) -> Result<(), Halt> {
        for chunk in cells[self.len..].chunks(1 << 18) {
            control.check()?;
            let largest = chunk.iter().copied().fold(C::default(), C::max).get();
            room.grow(&mut self.counts, largest + 1, [0; 2])?;
            for (heap, cell) in (self.len..).zip(chunk) {
                self.counts[cell.get()][heap % 2] += 1;
            }
            self.len += chunk.len();
        }
        Ok(())
    }

    /// Weighs the colouring with the fewest rare heaps against having none, for values below `limit`.
    pub fn plan(
        &self,
        takes: &[(u64, Digit)],
        limit: usize,
        room: &mut Room,
    ) -> Result<Plan, Halt> {
        let bound = limit.next_power_of_two();
        let (len, limit) = (self.len as u64, limit as u64);
        let within = &takes[..takes.partition_point(|&(take, _)| take <= len + len / 8)];
        let splits = within.iter().filter(|(_, digit)| digit.leaves_two()).count() as u64;
        let base = HEAP_COST + 4 * within.len() as u64;
        let colouring = Colouring::all_rare(bound);
        if splits == 0 {
            return Ok(Plan { colouring, cost: base });
        }
        let base = base + limit * (2 + splits / 16);
        let scan = splits.saturating_mul(len) / if limit <= 256 { 32 } else { 16 };
        let dense = Plan { colouring, cost: scan.saturating_mul(2).saturating_add(base + limit) };
        let Some((rare, colouring)) = self.fewest_rare(takes, bound, room)? else {
            return Ok(dense);
        };
        let pairs = (rare * limit / VALUES_PER_CYCLE).min(rare * PAIR_COST);
        let cost = (scan / len).max(1).saturating_mul(rare).saturating_add(base + pairs);
        Ok(if cost < dense.cost { Plan { colouring, cost } } else { dense })
    }

    /// Tries every mask at once: the Walsh-Hadamard transform of the counts gives, for each mask,
    /// how many more values have an even than an odd number of its bits.
    fn fewest_rare(
        &self,
        takes: &[(u64, Digit)],
        bound: usize,
        room: &mut Room,
    ) -> Result<Option<(u64, Colouring)>, Halt> {
        let mut excess = room.filled(bound, [0; 2])?;
        excess[..self.limit()].copy_from_slice(&self.counts);
        for bit in 0..bound.ilog2() {
            for pair in excess.chunks_exact_mut(2 << bit) {
                let (low, high) = pair.split_at_mut(1 << bit);
                for (low, high) in low.as_flattened_mut().iter_mut().zip(high.as_flattened_mut()) {
                    (*low, *high) = (*low + *high, *low - *high);
                }
            }
        }
        let flips = Colouring::flips(takes);
        let candidates = excess.iter().enumerate().skip(1).flat_map(|(mask, &excess)| {
            flips.iter().map(move |&flip| {
                let signed = |parity: usize| {
                    if flip[parity] { -excess[parity] } else { excess[parity] }
                };
                ((self.len as i64 + signed(0) + signed(1)) as u64 / 2, mask, flip)
            })
        });
        let best = candidates.min();
        room.release(bytes(&excess));
        Ok(best.map(|(rare, mask, flip)| (rare, Colouring::new(mask, flip, bound))))
    }
}
