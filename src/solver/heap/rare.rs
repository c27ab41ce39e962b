//! The list of rare heaps.

use super::colouring::Colouring;
use super::memory::{Room, bytes};
use super::values::Cell;
use crate::solver::control::{Control, Halt};

/// Every rare heap but 0, in order; or none, if the colouring has no common values to settle.
#[derive(Debug)]
pub struct RareHeaps {
    colouring: Colouring,
    heaps: Vec<usize>,
}

impl RareHeaps {
    pub fn new<C: Cell>(
        colouring: Colouring,
        cells: &[C],
        room: &mut Room,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut rare = Self { colouring, heaps: Vec::new() };
        for (heap, cell) in cells.iter().enumerate().skip(1) {
            control.check()?;
            rare.note(cell.get(), heap, room)?;
        }
        Ok(rare)
    }

    pub fn colouring(&self) -> Colouring {
        self.colouring
    }

    pub fn heaps(&self) -> &[usize] {
        &self.heaps
    }

    pub fn memory(&self) -> u64 {
        bytes(&self.heaps)
    }

    /// Lists the next heap if it is rare.
    pub fn note(&mut self, value: usize, heap: usize, room: &mut Room) -> Result<(), Halt> {
        if self.colouring.has_common() && !self.colouring.is_common(value, heap) {
            room.push(&mut self.heaps, heap)?;
        }
        Ok(())
    }
}
