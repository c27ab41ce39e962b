//! Keys for pieces of graphs, which are too large to store whole.
//!
//! A key has 118 bits of hash. In 10^12 look-ups among 10^9 entries, the chance that any finds
//! another piece's entry is below 10^-14.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::solver::piece_search::{HASH_MULTIPLIER, MemoKey};

/// The low bits of a key hold its piece's size, and the next says whether it is of a form.
const SIZE_MASK: u64 = 0x1ff;
const FORM: u64 = 0x200;

/// What a list of words describes. Keys of different kinds share a memo.
#[derive(Clone, Copy)]
pub enum KeyKind {
    NodeKayles,
    ArcKayles,
    Geography,
}

impl KeyKind {
    /// The fingerprint of a list that is still empty.
    pub fn start(self) -> Fingerprint {
        Fingerprint(0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344).then(&[self as u64])
    }
}

/// Two independent hashes of a list of words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint(u64, u64);

/// The two halves of a product, combined, so that each bit depends on all of `value`.
#[inline(always)]
fn fold(value: u64, multiplier: u64) -> u64 {
    let product = u128::from(value) * u128::from(multiplier);
    product as u64 ^ (product >> 64) as u64
}

/// A hash of one word.
#[inline(always)]
pub fn scramble(value: u64) -> u64 {
    fold(value ^ 0x2d35_8dcc_aa6c_78a5, HASH_MULTIPLIER)
}

impl Fingerprint {
    #[inline(always)]
    pub fn then(self, words: &[u64]) -> Self {
        words.iter().fold(self, |Self(first, second), word| {
            Self(fold(first ^ word, HASH_MULTIPLIER), fold(second ^ word, 0xd6e8_feb8_6659_fd93))
        })
    }

    /// The key of a set of this many vertices.
    #[inline(always)]
    pub fn set_key(self, size: u32) -> Self {
        Self(self.0, self.1 & !(FORM | SIZE_MASK) | u64::from(size))
    }

    /// The key of a form with this many vertices.
    pub fn form_key(self, size: u32) -> Self {
        Self(self.0, self.set_key(size).1 | FORM)
    }
}

impl MemoKey for Fingerprint {
    const WAYS: usize = 3;

    inlined! {
        fn load(words: &[AtomicU64], way: usize) -> Self {
            Self(words[2 * way].load(Relaxed), words[2 * way + 1].load(Relaxed))
        }

        fn store(self, words: &[AtomicU64], way: usize) {
            words[2 * way].store(self.0, Relaxed);
            words[2 * way + 1].store(self.1, Relaxed);
        }

        fn mixed(self) -> u64 { self.0.wrapping_mul(HASH_MULTIPLIER) }
        fn size(self) -> u32 { (self.1 & SIZE_MASK) as u32 }
    }
}
