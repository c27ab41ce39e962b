//! The codes that are known to be splits of each heap near the one being computed.

use super::BLOCK;
use crate::solver::control::Halt;
use crate::solver::heap::memory::MemoryAccount;

/// A set of codes for each heap of this block and the next, and for `history` heaps before them. A
/// heap's set holds its splits by the smallest take that splits. A take larger by d leaves the same
/// splits as that take leaves of the heap d before, so it reads that heap's set.
pub struct OptionSets {
    bits: Vec<u64>,
    /// Words in a set: the rare codes, then as many for the common codes.
    pub words: usize,
    history: usize,
    /// The heap of the first set.
    first: usize,
}

impl OptionSets {
    pub fn new(
        start: usize,
        history: usize,
        half: usize,
        account: &mut MemoryAccount,
    ) -> Result<Self, Halt> {
        let words = half / 32;
        let bits = account.filled((history + 2 * BLOCK).saturating_mul(words), 0)?;
        Ok(Self { bits, words, history, first: start - history })
    }

    /// Moves on to the next block.
    #[inline(always)]
    pub fn advance(&mut self) {
        let (carried, block) = (self.history * self.words, BLOCK * self.words);
        self.bits.copy_within(block..block + carried, 0);
        self.bits[carried..carried + block].fill(0);
        self.first += BLOCK;
    }

    /// The sets of this heap and the later ones, end to end.
    #[inline(always)]
    pub fn onward(&mut self, heap: usize) -> &mut [u64] {
        &mut self.bits[(heap - self.first) * self.words..]
    }
}
