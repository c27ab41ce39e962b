//! Subtract-a-square, a block of heaps at a time.
//!
//! A square that is at least the block's length takes every heap of the block to a heap before it,
//! so its options are read as one run of values. The few other squares are tried heap by heap.
//!
//! For the block of heaps 128 to 191, the squares 64, 81, 100 and 121 are read as runs: taking 100
//! leaves heaps 28 to 91. The squares up to 49 can leave a heap of the block itself, and 144 and
//! 169 are too large for its first heaps, so those are tried heap by heap.

use crate::solver::control::Halt;
use crate::solver::heap::job::Extension;
use crate::solver::heap::values::NimberCell;

/// The least square that is read as a run is the square of this, and so is a block's length.
const ROOT: usize = 8;
const BLOCK: usize = ROOT * ROOT;

pub fn extend<C: NimberCell>(request: Extension<C>) -> Result<(), Halt> {
    let Extension { cells, len, account } = request;
    let mut largest = cells.iter().max().map_or(0, |cell| cell.get());
    // Entry v says which heaps of the block have an option of value v.
    let mut seen = Vec::new();
    for start in (cells.len()..len).step_by(BLOCK) {
        account.control.reach_heap(start as u64);
        account.control.check()?;
        // Each heap raises the largest value by at most 1.
        account.grow(&mut seen, largest + BLOCK + 1, [false; BLOCK])?;
        seen.fill([false; BLOCK]);
        let runs = ROOT..ROOT.max(start.isqrt() + 1);
        for root in runs.clone() {
            for (lane, cell) in cells[start - root * root..][..BLOCK].iter().enumerate() {
                seen[cell.get()][lane] = true;
            }
        }
        for (lane, heap) in (start..len.min(start + BLOCK)).enumerate() {
            for root in (1..runs.start).chain(runs.end..).take_while(|root| root * root <= heap) {
                seen[cells[heap - root * root].get()][lane] = true;
            }
            let value = seen.iter().take_while(|lanes| lanes[lane]).count();
            if value > C::MAX {
                return Ok(());
            }
            largest = largest.max(value);
            cells.push(C::new(value));
        }
    }
    Ok(())
}
