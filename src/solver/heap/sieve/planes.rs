//! Gathering: the options that one term gives to many consecutive heaps at once.
//!
//! An option's index is the XOR of the term's index and that of a common heap. So the high bits of
//! the term's index choose which plane to read, and its low three bits permute the bits of each
//! byte that is read.

use super::Window;
use super::bits::load;
use crate::solver::control::Halt;
use crate::solver::heap::marks::swap_fields;
use crate::solver::heap::memory::MemoryAccount;

/// The values of the low three bits, in an order that changes one bit at a time and ends at 0.
/// Terms are gathered in groups in this order, so that only the running result needs permuting,
/// once between groups.
const GRAY: [usize; 8] = [4, 5, 7, 6, 2, 3, 1, 0];

/// A piece: heap n has an option whose code is this one's XOR that of heap `n - distance`.
#[derive(Clone, Copy, Debug)]
pub struct SieveTerm {
    pub distance: usize,
    /// The piece's code without its colour.
    pub index: usize,
}

/// Some terms as offsets into the planes, grouped by the low bits of their codes.
#[derive(Clone, Debug, Default)]
pub struct Terms([Vec<u32>; 8]);

impl Terms {
    pub fn len(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }
}

/// The common heaps of a window.
pub struct Planes {
    window: Window,
    bytes: Vec<u8>,
    stride: usize,
}

impl Planes {
    pub fn new(window: Window, half: usize, account: &mut MemoryAccount) -> Result<Self, Halt> {
        // Planes start 19 cache lines apart modulo a page, so that they share few cache sets.
        let stride = window.places().next_multiple_of(4096) + 19 * 64;
        Ok(Self { window, bytes: account.filled(half / 8 * stride, 0)?, stride })
    }

    /// Notes a common heap. `index` is its code without the colour.
    #[inline(always)]
    pub fn record(&mut self, heap: usize, index: usize) {
        self.bytes[index / 8 * self.stride + self.window.place(heap)] = 1 << (index % 8);
    }

    /// Adds a term to those that are gathered for this plane of options.
    pub fn add(
        &self,
        terms: &mut Terms,
        plane: usize,
        term: SieveTerm,
        account: &mut MemoryAccount,
    ) -> Result<(), Halt> {
        let offset = (plane ^ (term.index / 8)) * self.stride + self.window.depth - term.distance;
        account.push(&mut terms.0[term.index % 8], offset as u32)
    }

    /// Adds the options that the terms give to `8 * WORDS` heaps from this one on, a byte each.
    #[inline(always)]
    pub fn gather<const WORDS: usize>(
        &self,
        terms: &Terms,
        heap: usize,
        options: &mut [u64; WORDS],
    ) {
        let bytes = &self.bytes[heap - self.window.start..];
        let found = &mut [0; WORDS];
        gather_group::<WORDS, 0>(bytes, terms, found);
        gather_group::<WORDS, 1>(bytes, terms, found);
        gather_group::<WORDS, 2>(bytes, terms, found);
        gather_group::<WORDS, 3>(bytes, terms, found);
        gather_group::<WORDS, 4>(bytes, terms, found);
        gather_group::<WORDS, 5>(bytes, terms, found);
        gather_group::<WORDS, 6>(bytes, terms, found);
        gather_group::<WORDS, 7>(bytes, terms, found);
        for (word, found) in options.iter_mut().zip(found) {
            *word |= *found;
        }
    }
}

#[inline(always)]
fn gather_group<const WORDS: usize, const GROUP: usize>(
    bytes: &[u8],
    terms: &Terms,
    found: &mut [u64; WORDS],
) {
    if GROUP > 0 {
        let width = GRAY[GROUP] ^ GRAY[GROUP - 1];
        for word in found.iter_mut() {
            *word = swap_fields(*word, width);
        }
    }
    for offset in terms.0[GRAY[GROUP]].iter().map(|&offset| offset as usize) {
        for (word, run) in found.iter_mut().zip(load::<WORDS>(&bytes[offset..offset + 8 * WORDS])) {
            *word |= run;
        }
    }
}
