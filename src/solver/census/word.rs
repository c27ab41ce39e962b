//! Sets of 256 positions that differ only in eight squares, one bit for each position.

use std::array::from_fn;

/// How many squares vary within a word.
pub const LANE_SQUARES: usize = 8;

/// Entry `s` marks the bits of a `u64` whose index has bit `s` set.
pub const FILLED: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

/// A word as it is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct PositionSet(pub [u64; 4]);

impl PositionSet {
    /// The word whose first `count` bits are set.
    pub fn first(count: usize) -> Self {
        Self(from_fn(|part| !u64::MAX.unbounded_shl(count.saturating_sub(part * 64) as u32)))
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        self.0.iter().map(|part| u64::from(part.count_ones())).sum()
    }
}

/// A word as it is computed with. [`PositionSet`] itself is the portable version.
pub trait WordLanes: Copy {
    fn load(word: PositionSet) -> Self;
    fn store(self) -> PositionSet;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn same(self, other: Self) -> bool;
    /// The positions of `self` that lack this lane square, with the square added.
    fn with_square(self, square: usize) -> Self;
}

impl WordLanes for PositionSet {
    inlined! {
        fn load(word: PositionSet) -> Self { word }
        fn store(self) -> PositionSet { self }
        fn or(self, other: Self) -> Self { Self(from_fn(|at| self.0[at] | other.0[at])) }
        fn without(self, other: Self) -> Self { Self(from_fn(|at| self.0[at] & !other.0[at])) }
        fn same(self, other: Self) -> bool { self == other }
    }

    #[inline(always)]
    fn with_square(self, square: usize) -> Self {
        let [a, b, c, _] = self.0;
        Self(match square {
            0..6 => self.0.map(|part| part << (1 << square) & FILLED[square]),
            6 => [0, a, 0, c],
            _ => [0, 0, a, b],
        })
    }
}
