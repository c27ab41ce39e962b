//! How often each nimber occurs, and from that the cheapest way to compute more of them.

use super::colouring::Colouring;
use super::job::MARGIN;
use super::memory::MemoryAccount;
use super::values::NimberCell;
use super::{direct, sieve};
use crate::game::heap_rule::Digit;
use crate::solver::cache::bytes;
use crate::solver::control::Halt;

/// What any heap costs. Costs are in processor cycles, roughly.
const HEAP_COST: u64 = 50;
/// What a rare heap costs each later heap, when their splits are marked one by one.
const PAIR_COST: u64 = 2;
/// The sieve marks a piece's splits for this many values in a cycle.
const VALUES_PER_CYCLE: u64 = 512;
/// A scan reads this many splits in a cycle.
const SPLITS_PER_CYCLE: u64 = 8;
/// A colouring is used only if at most one heap in this many is rare.
const SPARSE: u64 = 4;

/// Counts of the values of the first `len` heaps.
#[derive(Debug, Default)]
pub struct ValueCounts {
    /// Entry v counts the even heaps, then the odd heaps, of value v.
    counts: Vec<[i64; 2]>,
    len: usize,
}

/// The modules that compute heaps quickly.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    Direct,
    Shared,
    Sieve,
}

/// A way to compute the next heaps.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub method: Method,
    pub colouring: Colouring,
    /// The estimated cost of one heap. It depends on nothing but the values counted.
    pub cost: u64,
}

impl ValueCounts {
    pub fn memory(&self) -> u64 {
        bytes(&self.counts)
    }

    /// One more than the largest value.
    pub fn limit(&self) -> usize {
        self.counts.len()
    }

    /// Counts the values that were appended since the last call.
    pub fn update<C: NimberCell>(
        &mut self,
        cells: &[C],
        account: &mut MemoryAccount,
    ) -> Result<(), Halt> {
        for chunk in cells[self.len..].chunks(1 << 18) {
            account.control.check()?;
            let largest = chunk.iter().copied().fold(C::default(), C::max).get();
            account.grow(&mut self.counts, largest + 1, [0; 2])?;
            for (heap, cell) in (self.len..).zip(chunk) {
                self.counts[cell.get()][heap % 2] += 1;
            }
            self.len += chunk.len();
        }
        Ok(())
    }

    /// The cheapest way to go on, for values below `limit`: with the colouring that has the fewest
    /// rare heaps, or with no colouring.
    pub fn plan(
        &self,
        takes: &[(u64, Digit)],
        limit: usize,
        account: &mut MemoryAccount,
    ) -> Result<Plan, Halt> {
        let bound = limit.next_power_of_two();
        let (len, limit) = (self.len as u64, limit as u64);
        let applicable = &takes[..takes.partition_point(|&(take, _)| take <= len + len / 8)];
        let splits = applicable.iter().filter(|(_, digit)| digit.leaves_two()).count() as u64;
        let base = HEAP_COST + 4 * applicable.len() as u64;
        let colouring = Colouring::all_rare(bound);
        let largest = takes.last().map_or(0, |&(take, _)| take);
        if splits == 0 || len < largest.saturating_add(MARGIN) {
            // The plain method computes these heaps.
            let cost = splits.saturating_mul(len).saturating_add(base);
            return Ok(Plan { method: Method::Direct, colouring, cost });
        }
        let scan = splits.saturating_mul(len) / 2 / SPLITS_PER_CYCLE;
        let sample = 20 * limit + 20 * splits;
        // The more values there are, the more of them the sample misses, and each needs a scan.
        let direct = scan.saturating_mul(2 + 16 * limit / len).saturating_add(sample);
        let shared = len * 3 / 4 + limit * (1 + splits / 64);
        if bound > direct::BOUND {
            return Ok(Plan { method: Method::Shared, colouring, cost: base + shared });
        }
        let (method, cost) =
            if direct <= shared { (Method::Direct, direct) } else { (Method::Shared, shared) };
        let dense = Plan { method, colouring, cost: base + cost };
        let Some((rare, colouring)) = self.fewest_rare(takes, bound, account)? else {
            return Ok(dense);
        };
        // A heap that turns out to be rare costs a whole scan.
        let base = base + splits.saturating_mul(rare) / SPLITS_PER_CYCLE;
        let (method, cost) = if limit <= sieve::LIMIT as u64 {
            let witnesses = 8 * limit;
            (Method::Sieve, (rare + witnesses) * limit / VALUES_PER_CYCLE + limit * splits / 16)
        } else {
            (Method::Direct, (splits * PAIR_COST).saturating_mul(rare).saturating_add(sample))
        };
        let sparse = Plan { method, colouring, cost: cost.saturating_add(base) };
        Ok(if sparse.cost < dense.cost && rare * SPARSE <= len { sparse } else { dense })
    }

    /// Tries every mask at once: the Walsh-Hadamard transform of the counts gives, for each mask,
    /// how many more values have an even than an odd number of its bits.
    fn fewest_rare(
        &self,
        takes: &[(u64, Digit)],
        bound: usize,
        account: &mut MemoryAccount,
    ) -> Result<Option<(u64, Colouring)>, Halt> {
        let mut excess = account.filled(bound, [0; 2])?;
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
        account.release(bytes(&excess));
        Ok(best.map(|(rare, mask, flip)| (rare, Colouring::new(mask, flip, bound))))
    }
}
