//! The codes that are known to be splits of each heap near the one being computed.

use super::BLOCK;
use crate::solver::control::Halt;
use crate::solver::heap::memory::Room;

/// A set of codes for each heap of a block, for some heaps before it, and for a block after it.
/// A heap's set is about its smallest splitting take; larger takes reuse the sets before it.
pub struct Sets {
    bits: Vec<u64>,
    /// Words in a set: the rare codes, then as many for the common codes.
    words: usize,
    history: usize,
    /// The heap of the first set.
    first: usize,
}

impl Sets {
    pub fn new(start: usize, history: usize, half: usize, room: &mut Room) -> Result<Self, Halt> {
        let words = half / 32;
        let bits = room.filled((history + 2 * BLOCK).saturating_mul(words), 0)?;
        Ok(Self { bits, words, history, first: start - history })
    }

    /// Moves on to the next block.
    #[inline(always)]
    pub fn advance(&mut self) {
        let (kept, block) = (self.history * self.words, BLOCK * self.words);
        self.bits.copy_within(block..block + kept, 0);
        self.bits[kept..kept + block].fill(0);
        self.first += BLOCK;
    }

    #[inline(always)]
    pub fn words(&self) -> usize {
        self.words
    }

    /// The sets of this heap and the later ones, end to end.
    #[inline(always)]
    pub fn onward(&mut self, heap: usize) -> &mut [u64] {
        &mut self.bits[(heap - self.first) * self.words..]
    }
}
