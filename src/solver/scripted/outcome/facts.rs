//! What has been proved of a game's states under one rule.

use rustc_hash::FxHashMap;

use super::super::key::StateKey;
use crate::solver::Halt;
use crate::solver::cache::SolverCache;

#[derive(Clone, Copy, Default)]
pub struct StateFact {
    /// How many options the state has, unless `canonical` gives others in its place.
    pub replies: Option<u32>,
    /// As bits, the goals that are not its nimber.
    pub ruled_out: u8,
}

#[derive(Default)]
pub struct OutcomeFacts {
    /// Every state that the script has been asked about.
    pub(super) states: FxHashMap<StateKey, StateFact>,
    /// The states whose nimber was the goal. They are few, and looked for among all the options of
    /// every state, so they have a table of their own.
    pub(super) nimbers: FxHashMap<StateKey, u32>,
    /// The work that has gone on trying for nimbers first.
    pub(super) tried: u64,
    key_bytes: u64,
}

fn slot_bytes<V>(table: &FxHashMap<StateKey, V>) -> u64 {
    (table.capacity() * (size_of::<(StateKey, V)>() + 1) * 8 / 7) as u64
}

/// While a table doubles, the old slots and the new are both held.
fn growth<V>(table: &FxHashMap<StateKey, V>) -> u64 {
    if table.len() == table.capacity() { 2 * slot_bytes(table) } else { 0 }
}

impl SolverCache for OutcomeFacts {
    fn memory(&self) -> u64 {
        slot_bytes(&self.states) + slot_bytes(&self.nimbers) + self.key_bytes
    }
}

impl OutcomeFacts {
    /// Makes room for one more entry in each table, within this much memory for all the facts.
    fn reserve(&mut self, memory: u64) -> Result<(), Halt> {
        let fits = self.memory() + growth(&self.states) + growth(&self.nimbers) <= memory
            && self.states.try_reserve(1).is_ok()
            && self.nimbers.try_reserve(1).is_ok();
        if fits { Ok(()) } else { Err(Halt::OutOfMemory { needed: None }) }
    }

    pub(super) fn add_state(
        &mut self,
        key: &StateKey,
        replies: Option<u32>,
        memory: u64,
    ) -> Result<(), Halt> {
        self.reserve(memory)?;
        if !self.states.contains_key(key) {
            self.key_bytes += key.heap_bytes() as u64;
            self.states.insert(key.clone(), StateFact { replies, ruled_out: 0 });
        }
        Ok(())
    }

    /// Records whether a state that has been added has this nimber.
    pub(super) fn record(
        &mut self,
        key: &StateKey,
        goal: u32,
        has_it: bool,
        memory: u64,
    ) -> Result<(), Halt> {
        if has_it {
            self.reserve(memory)?;
            self.key_bytes += key.heap_bytes() as u64;
            self.nimbers.insert(key.clone(), goal);
        } else {
            self.rule_out(key, 1 << goal);
        }
        Ok(())
    }

    pub(super) fn rule_out(&mut self, key: &StateKey, goals: u8) {
        if let Some(fact) = self.states.get_mut(key) {
            fact.ruled_out |= goals;
        }
    }
}
