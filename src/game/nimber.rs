//! The value of a position.

use std::iter::Sum;

use derive_more::{BitXor, Display};
use serde::Serialize;

/// The size of the Nim pile that a position behaves like. Nimbers add by `^`, the nim-sum.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, BitXor, Display,
)]
pub struct Nimber(pub u64);

impl Nimber {
    pub const ZERO: Self = Self(0);

    pub fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    /// This nimber plus `change`, if that is smaller. A game can move to every smaller nimber.
    pub fn lowered_by(self, change: Self) -> Option<Self> {
        Some(self ^ change).filter(|&target| target < self)
    }
}

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(nimbers: I) -> Self {
        nimbers.fold(Self::ZERO, |sum, nimber| sum ^ nimber)
    }
}
