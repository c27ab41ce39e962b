//! The memo of one scripted game: a table of words, with linear probing.
//!
//! A packed key is its own word. The bytes of any other key are stored end to end, and its word is 4
//! zero bits, 28 bits of their hash, and their place. So a look-up allocates nothing, and usually
//! reads one line of memory.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::key::{self, StateKey};
use crate::game::State;
use crate::solver::Halt;
use crate::solver::cache::SolverCache;

/// What a slot holds in place of a nimber. Those are below 2^31, since no state can list that many
/// options, and so is any nim-sum of them.
const EMPTY: u32 = u32::MAX;
pub(super) const UNSOLVED: u32 = u32::MAX - 1;
/// Between searches, this marks the states that are known to loop.
pub(super) const ON_PATH: u32 = u32::MAX - 2;

/// The slots of an empty table, which count as no memory.
const FIRST_SLOTS: usize = 8;
const FULL: Halt = Halt::OutOfMemory { needed: None };

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct StateSlot {
    pub word: u64,
    pub value: u32,
}

const EMPTY_SLOT: StateSlot = StateSlot { word: 0, value: EMPTY };

pub(in crate::solver) struct StateValues {
    /// A power of two of them, of which at most half are in use.
    slots: Vec<StateSlot>,
    used: usize,
    bytes: Vec<u8>,
    /// The bytes of the state that is being looked up.
    wanted: Vec<u8>,
}

impl Default for StateValues {
    fn default() -> Self {
        Self {
            slots: vec![EMPTY_SLOT; FIRST_SLOTS],
            used: 0,
            bytes: Vec::new(),
            wanted: Vec::new(),
        }
    }
}

impl SolverCache for StateValues {
    fn memory(&self) -> u64 {
        (size_of_val(&self.slots[FIRST_SLOTS..]) + self.bytes.capacity()) as u64
    }
}

/// The empty state packs to 0, which no hash is.
fn is_wide(word: u64) -> bool {
    word >> 60 == 0 && word != 0
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(bytes);
    (hasher.finish() & 0xfff_ffff).max(1)
}

impl StateValues {
    /// Where the search for a slot begins, before it is cut to the table's size.
    #[inline(always)]
    fn home(seed: u64) -> usize {
        let mixed = (seed ^ seed >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as usize
    }

    /// Brings the slots of packed keys into the processor's cache. In a loop this short, it waits for
    /// many of them at once.
    pub(super) fn fetch(&self, words: impl Iterator<Item = u64>) {
        let last = self.slots.len() - 1;
        let values = words.map(|word| self.slots[Self::home(word) & last].value);
        std::hint::black_box(values.fold(0, |all, value| all ^ value));
    }

    /// The place of the slot that is wanted, or of the empty one where it would go.
    #[inline(always)]
    fn probe(&self, seed: u64, is_wanted: impl Fn(u64) -> bool) -> usize {
        let (mut at, last) = (Self::home(seed), self.slots.len() - 1);
        loop {
            let slot = self.slots[at & last];
            if is_wanted(slot.word) || slot.value == EMPTY {
                return at & last;
            }
            at = at.wrapping_add(1);
        }
    }

    #[inline]
    fn place(&self, word: u64) -> usize {
        self.probe(if is_wide(word) { word >> 32 } else { word }, |other| other == word)
    }

    /// No key's bytes begin with another's, so their length need not be stored.
    fn place_of_bytes(&self, bytes: &[u8], hash: u64) -> usize {
        let is_same = |word: u64| self.bytes[word as u32 as usize..].starts_with(bytes);
        self.probe(hash, |word| word >> 32 == hash && is_same(word))
    }

    /// The nimber, if the state is solved.
    #[inline]
    pub(super) fn get(&self, key: &StateKey) -> Option<u32> {
        let at = match key {
            StateKey::Packed(word) => self.place(*word),
            StateKey::Wide(bytes) => self.place_of_bytes(bytes, hash(bytes)),
        };
        Some(self.slots[at].value).filter(|&value| value < ON_PATH)
    }

    /// The slot of a state, which is added as unsolved if it is new. The table may take `memory`.
    pub(super) fn slot(&mut self, state: &[i64], memory: u64) -> Result<StateSlot, Halt> {
        match key::pack(state.iter().copied()) {
            Some(word) => self.packed_slot(word, memory),
            None => self.wide_slot(state, memory),
        }
    }

    #[inline(always)]
    pub(super) fn packed_slot(&mut self, word: u64, memory: u64) -> Result<StateSlot, Halt> {
        let slot = self.slots[self.probe(word, |other| other == word)];
        if slot.value == EMPTY { self.add(word, memory) } else { Ok(slot) }
    }

    pub(super) fn wide_slot(&mut self, state: &[i64], memory: u64) -> Result<StateSlot, Halt> {
        key::write_bytes(state.iter().copied(), &mut self.wanted);
        let hash = hash(&self.wanted);
        let slot = self.slots[self.place_of_bytes(&self.wanted, hash)];
        if slot.value != EMPTY {
            return Ok(slot);
        }
        let start = u32::try_from(self.bytes.len()).map_err(|_| FULL)?;
        if self.bytes.capacity() - self.bytes.len() < self.wanted.len() {
            let more = self.bytes.len() / 2 + 16 * self.wanted.len();
            self.check_room(self.bytes.len() + more, memory)?;
            self.bytes.try_reserve_exact(more).map_err(|_| FULL)?;
        }
        self.bytes.extend(&self.wanted);
        self.add(hash << 32 | u64::from(start), memory)
    }

    /// While a list grows, the old one and the new are both held.
    fn check_room(&self, new_bytes: usize, memory: u64) -> Result<(), Halt> {
        if self.memory() + new_bytes as u64 <= memory { Ok(()) } else { Err(FULL) }
    }

    #[inline(never)]
    fn add(&mut self, word: u64, memory: u64) -> Result<StateSlot, Halt> {
        if 2 * self.used == self.slots.len() {
            self.check_room(2 * size_of_val(&self.slots[..]), memory)?;
            let mut slots = Vec::new();
            slots.try_reserve_exact(2 * self.slots.len()).map_err(|_| FULL)?;
            slots.resize(2 * self.slots.len(), EMPTY_SLOT);
            for slot in std::mem::replace(&mut self.slots, slots) {
                if slot.value != EMPTY {
                    self.set(slot.word, slot.value);
                }
            }
        }
        self.used += 1;
        self.set(word, UNSOLVED);
        Ok(StateSlot { word, value: UNSOLVED })
    }

    /// For a word that a slot has given: its nimber, `UNSOLVED` or `ON_PATH`.
    #[inline]
    pub(super) fn value(&self, word: u64) -> u32 {
        self.slots[self.place(word)].value
    }

    #[inline]
    pub(super) fn set(&mut self, word: u64, value: u32) {
        let at = self.place(word);
        self.slots[at] = StateSlot { word, value };
    }

    pub(super) fn read_state(&self, word: u64, state: &mut State) {
        state.clear();
        match is_wide(word) {
            true => state.extend(key::read_bytes(&self.bytes[word as u32 as usize..])),
            false => state.extend(key::unpack(word)),
        }
    }

    pub(super) fn key(&self, word: u64) -> StateKey {
        let mut state = State::new();
        self.read_state(word, &mut state);
        StateKey::of(&state)
    }

    pub(super) fn solved(&self) -> impl Iterator<Item = StateKey> {
        self.slots.iter().filter(|slot| slot.value < ON_PATH).map(|slot| self.key(slot.word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn states_of_every_kind_keep_their_own_values() {
        let state = |n: i64| (0..n % 19).map(|at| (n / 19 - 9) << (at * n % 41)).collect::<State>();
        let (mut values, mut plain) = (StateValues::default(), std::collections::HashMap::new());
        for n in 0..5000 {
            let slot = values.slot(&state(n), u64::MAX).unwrap();
            assert_eq!({ slot.value }, plain.insert(state(n), n as u32).unwrap_or(UNSOLVED));
            values.set(slot.word, n as u32);
        }
        assert_eq!(values.solved().count(), plain.len());
        assert!(values.solved().all(|key| values.get(&key) == plain.get(&key.state()).copied()));
    }
}
