//! The values of heaps 0, 1, 2 and so on, grown by whichever method suits them.

use super::memory::Room;
use super::plain::Plain;
use super::sieve::{Instructions, Sieve};
use super::values::{Values, with_cells};
use crate::game::heap_rule::HeapRule;
use crate::solver::control::{Control, Halt};

/// Up to this length, the plain method stands in when there is no memory for the sieve.
const PLAIN_IS_BEARABLE: usize = 1 << 16;

/// The values so far, and what helps to compute more.
#[derive(Debug)]
pub struct Sequence {
    values: Values,
    plain: Plain,
    sieve: Sieve,
    instructions: Instructions,
}

impl Sequence {
    pub fn new(instructions: Instructions) -> Self {
        Self {
            values: Values::U8(Vec::new()),
            plain: Plain::default(),
            sieve: Sieve::default(),
            instructions,
        }
    }

    pub fn values(&self) -> &Values {
        &self.values
    }

    pub fn memory(&self) -> u64 {
        self.values.memory() + self.plain.memory() + self.sieve.memory()
    }

    /// Frees everything but the values.
    pub fn forget(&mut self) {
        (self.plain, self.sieve) = Default::default();
    }

    /// Computes values until there are `len`, on the way to at most `goal`.
    pub fn extend(
        &mut self,
        rule: &HeapRule,
        len: usize,
        goal: usize,
        memory: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        let first = Sieve::first_heap(rule).map_or(len, |first| first.min(len as u64) as usize);
        match self.extend_split_at(first, rule, len, goal, memory, control) {
            Err(Halt::OutOfMemory { .. }) => {
                self.forget();
                let first = if len <= PLAIN_IS_BEARABLE { len } else { first };
                self.extend_split_at(first, rule, len, goal, memory, control)
            }
            result => result,
        }
    }

    /// The plain method computes the heaps below `first`, and the sieve the rest.
    fn extend_split_at(
        &mut self,
        first: usize,
        rule: &HeapRule,
        len: usize,
        goal: usize,
        memory: u64,
        control: &Control,
    ) -> Result<(), Halt> {
        while self.values.len() < len {
            let room = &mut Room::new(memory, self.memory());
            self.values.reserve(len, goal, room)?;
            let aim = if self.values.len() < first { first } else { len };
            with_cells!(&mut self.values, cells => if cells.len() < first {
                // The sieve's list of rare heaps would miss these.
                self.sieve = Sieve::default();
                self.plain.extend(rule.takes(), cells, aim, room, control)
            } else {
                self.sieve.extend(rule, cells, aim, self.instructions, room, control)
            })?;
            if self.values.len() < aim {
                let room = &mut Room::new(memory, self.memory());
                self.values.widen(len, room, control)?;
            }
        }
        Ok(())
    }
}
