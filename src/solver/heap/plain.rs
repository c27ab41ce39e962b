//! One heap at a time, straight from the definition: small heaps, and rules that never split.

use super::job::Extension;
use super::values::NimberCell;
use crate::game::heap_rule::Digit;
use crate::solver::cache::bytes;
use crate::solver::control::Halt;

/// Options that are marked between checks for a stop.
const CHECK_INTERVAL: usize = 1 << 18;

/// Scratch space for the mex.
#[derive(Debug, Default)]
pub struct PlainMethod {
    /// Entry v is the stamp of the last heap that had an option of value v.
    seen: Vec<u64>,
    stamp: u64,
    /// How many values `seen` is known to be long enough for.
    covered: usize,
}

impl PlainMethod {
    pub fn memory(&self) -> u64 {
        bytes(&self.seen)
    }

    /// Appends values until there are `len`, or until the next does not fit in a cell.
    pub fn extend<C: NimberCell>(
        &mut self,
        takes: &[(u64, Digit)],
        Extension { cells, len, account }: Extension<C>,
    ) -> Result<(), Halt> {
        let mut work = CHECK_INTERVAL;
        while cells.len() < len {
            // A power of two above the values is above their nim-sums too.
            for cell in &cells[self.covered..] {
                if cell.get() >= self.seen.len() {
                    account.grow(&mut self.seen, (cell.get() + 1).next_power_of_two(), 0)?;
                }
            }
            self.covered = cells.len();
            self.stamp += 1;
            let (seen, stamp) = (&mut self.seen[..], self.stamp);
            let heap = cells.len();
            for &(take, digit) in takes.iter().take_while(|(take, _)| *take <= heap as u64) {
                let rest = heap - take as usize;
                if if rest == 0 { digit.leaves_none() } else { digit.leaves_one() } {
                    seen[cells[rest].get()] = stamp;
                }
                if digit.leaves_two() && rest >= 2 {
                    let smaller = &cells[1..=(rest - digit.least_gap() as usize) / 2];
                    for (small, large) in smaller.iter().zip(cells[..rest].iter().rev()) {
                        seen[(*small ^ *large).get()] = stamp;
                    }
                    account.control.check()?;
                    work += rest / 2;
                }
                work += 1;
            }
            let value = seen.iter().take_while(|&&mark| mark == stamp).count();
            if value > C::MAX {
                break;
            }
            cells.push(C::new(value));
            work += 1;
            if work >= CHECK_INTERVAL {
                work = 0;
                account.control.reach_heap(heap as u64);
                account.control.check()?;
            }
        }
        Ok(())
    }
}
