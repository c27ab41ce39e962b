//! The list of rare heaps.

use super::colouring::Colouring;
use super::memory::MemoryAccount;
use super::values::NimberCell;
use crate::solver::cache::bytes;
use crate::solver::control::Halt;

/// Every rare heap but 0, in order. The list stays empty under `Colouring::all_rare`, which has no
/// use for it.
#[derive(Debug)]
pub struct RareHeaps {
    pub colouring: Colouring,
    pub heaps: Vec<usize>,
}

impl RareHeaps {
    pub fn new<C: NimberCell>(
        colouring: Colouring,
        cells: &[C],
        account: &mut MemoryAccount,
    ) -> Result<Self, Halt> {
        let mut rare = Self { colouring, heaps: Vec::new() };
        for (heap, cell) in cells.iter().enumerate().skip(1) {
            account.control.check()?;
            rare.note(cell.get(), heap, account)?;
        }
        Ok(rare)
    }

    pub fn memory(&self) -> u64 {
        bytes(&self.heaps)
    }

    /// Lists the next heap if it is rare.
    pub fn note(
        &mut self,
        value: usize,
        heap: usize,
        account: &mut MemoryAccount,
    ) -> Result<(), Halt> {
        if self.colouring.has_common() && !self.colouring.is_common(value, heap) {
            account.push(&mut self.heaps, heap)?;
        }
        Ok(())
    }
}
