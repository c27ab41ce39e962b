//! Allocation that asks the budget first and never aborts.

use crate::solver::cache::bytes;
use crate::solver::control::{Control, Halt, WorkBudget};

/// A limit in bytes, and how much of it is in use. Vectors grow through it, and are refused beyond
/// it. It carries the control of the work that it is for.
#[derive(Debug)]
pub struct MemoryAccount<'a> {
    pub limit: u64,
    held: u64,
    pub control: &'a Control,
}

impl<'a> MemoryAccount<'a> {
    pub fn new(budget: WorkBudget<'a>, held: u64) -> Self {
        Self { limit: budget.memory, held, control: budget.control }
    }

    pub fn free(&self) -> u64 {
        self.limit.saturating_sub(self.held)
    }

    /// What is left once something that held `old` bytes holds `new`.
    pub fn after_resize(&self, old: u64, new: u64) -> Self {
        Self { held: self.held.saturating_sub(old) + new, ..*self }
    }

    pub fn release(&mut self, bytes: u64) {
        self.held = self.held.saturating_sub(bytes);
    }

    /// Raises the capacity to `capacity`. The old and the new allocation must fit side by side,
    /// as the allocator may copy one to the other.
    pub fn reserve<T>(&mut self, vector: &mut Vec<T>, capacity: usize) -> Result<(), Halt> {
        if capacity <= vector.capacity() {
            return Ok(());
        }
        let old = bytes(vector);
        let new = (capacity as u64).saturating_mul(size_of::<T>() as u64);
        if new > self.free() || vector.try_reserve_exact(capacity - vector.len()).is_err() {
            return Err(Halt::OutOfMemory { needed: None });
        }
        self.held += bytes(vector) - old;
        Ok(())
    }

    /// A new vector of `len` copies.
    pub fn filled<T: Clone>(&mut self, len: usize, fill: T) -> Result<Vec<T>, Halt> {
        let mut vector = Vec::new();
        self.grow(&mut vector, len, fill)?;
        Ok(vector)
    }

    pub fn push<T>(&mut self, vector: &mut Vec<T>, item: T) -> Result<(), Halt> {
        if vector.len() == vector.capacity() {
            self.reserve(vector, 2 * vector.len() + 8)?;
        }
        vector.push(item);
        Ok(())
    }

    /// Lengthens a vector to at least `len`.
    pub fn grow<T: Clone>(&mut self, vector: &mut Vec<T>, len: usize, fill: T) -> Result<(), Halt> {
        self.reserve(vector, len)?;
        vector.resize(len.max(vector.len()), fill);
        Ok(())
    }
}
