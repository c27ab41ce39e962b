//! Subtraction games that allow every take but a few.
//!
//! Every value so far is an option, unless all the heaps that have it are an excluded take away. So
//! a heap's value is the least such value, or else a new one. With 2 excluded, heaps 0 to 3 have
//! the values 0 1 0 1. Heap 4 cannot reach heap 2, but heap 0 has that value too, so it has 2.

use crate::solver::cache::bytes;
use crate::solver::control::Halt;
use crate::solver::heap::job::Extension;
use crate::solver::heap::values::NimberCell;

#[derive(Debug, Default)]
pub struct AllButMethod {
    /// Entry v is how many of the first `counted` heaps have value v. Every entry is at least 1.
    counts: Vec<u32>,
    counted: usize,
}

impl AllButMethod {
    pub fn memory(&self) -> u64 {
        bytes(&self.counts)
    }

    pub fn extend<C: NimberCell>(
        &mut self,
        excluded: impl Iterator<Item = u64> + Clone,
        request: Extension<C>,
    ) -> Result<(), Halt> {
        let Extension { cells, len, account } = request;
        for heap in cells.len()..len {
            if heap % 64 == 0 {
                account.control.reach_heap(heap as u64);
                account.control.check()?;
            }
            for cell in &cells[self.counted..] {
                match self.counts.get_mut(cell.get()) {
                    Some(count) => *count += 1,
                    None => account.push(&mut self.counts, 1)?,
                }
                self.counted += 1;
            }
            let takes = excluded.clone().take_while(|&take| take <= heap as u64);
            let barred = takes.map(|take| cells[heap - take as usize].get());
            let mut value = self.counts.len();
            for option in barred.clone() {
                self.counts[option] -= 1;
                if self.counts[option] == 0 {
                    value = value.min(option);
                }
            }
            barred.for_each(|option| self.counts[option] += 1);
            if value > C::MAX {
                break;
            }
            cells.push(C::new(value));
        }
        Ok(())
    }
}
