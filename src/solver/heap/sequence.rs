//! The values of heaps 0, 1, 2 and so on, grown by whichever method suits them.

use super::fast::FastMethods;
use super::general::GeneralMethods;
use super::job::Extension;
use super::memory::MemoryAccount;
use super::plain::PlainMethod;
use super::values::{Values, with_cells};
use super::vector::Instructions;
use crate::game::heap_rule::HeapRule;
use crate::solver::control::{Halt, WorkBudget};

/// Up to this length, the plain method is used when there is no memory for a fast one.
const MAX_PLAIN_FALLBACK: usize = 1 << 16;

/// The values so far, and what helps to compute more.
#[derive(Debug)]
pub struct HeapSequence {
    pub values: Values,
    plain: PlainMethod,
    fast: FastMethods,
    general: GeneralMethods,
    instructions: Instructions,
}

impl HeapSequence {
    pub fn new(instructions: Instructions) -> Self {
        Self {
            values: Values::U8(Vec::new()),
            plain: PlainMethod::default(),
            fast: FastMethods::default(),
            general: GeneralMethods::default(),
            instructions,
        }
    }

    pub fn memory(&self) -> u64 {
        self.values.memory() + self.plain.memory() + self.fast.memory() + self.general.memory()
    }

    /// The bytes that the heaps up to this one need, at the least.
    pub fn bytes_up_to(&self, heap: u64) -> u64 {
        let scratch = heap.saturating_mul(self.general.bytes_per_heap());
        self.values.bytes_up_to(heap).saturating_add(scratch)
    }

    /// Frees everything but the values.
    pub fn free_scratch(&mut self) {
        (self.plain, self.fast, self.general) = Default::default();
    }

    /// Computes values until there are `len`, on the way to at most `goal`.
    pub fn extend(
        &mut self,
        rule: &HeapRule,
        len: usize,
        goal: usize,
        budget: WorkBudget,
    ) -> Result<(), Halt> {
        match self.try_extend(true, rule, len, goal, budget) {
            Err(Halt::OutOfMemory { .. }) if rule.is_finite_octal() => {
                self.free_scratch();
                self.try_extend(len > MAX_PLAIN_FALLBACK, rule, len, goal, budget)
            }
            result => result,
        }
    }

    fn try_extend(
        &mut self,
        fast: bool,
        rule: &HeapRule,
        len: usize,
        goal: usize,
        budget: WorkBudget,
    ) -> Result<(), Halt> {
        while self.values.len() < len {
            let account = &mut MemoryAccount::new(budget, self.memory());
            self.values.reserve(len, goal, account)?;
            let is_general = !rule.is_finite_octal();
            let first = FastMethods::first_heap(rule).filter(|_| !is_general);
            let first = first.filter(|_| fast).map_or(len, |first| first.min(len as u64) as usize);
            let aim = if self.values.len() < first { first } else { len };
            with_cells!(&mut self.values, cells => {
                let request = Extension { cells, len: aim, account };
                if is_general {
                    self.general.extend(rule, request)
                } else if request.cells.len() < first {
                    // The list of rare heaps would lack the heaps computed here, so it starts again.
                    self.fast = FastMethods::default();
                    self.plain.extend(rule.listed(), request)
                } else {
                    self.fast.extend(rule, request, self.instructions)
                }
            })?;
            if self.values.len() < aim {
                let account = &mut MemoryAccount::new(budget, self.memory());
                self.values.widen(len, account)?;
            }
        }
        Ok(())
    }
}
