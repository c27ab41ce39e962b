//! What may be known of a misère nimber.

/// Either the nimber itself, or values that it is not. The default says nothing.
///
/// From the lowest bit up: a flag for each value below [`MisereFact::FLAGS`] that is ruled out, then a
/// floor below which every value is ruled out, then whether the floor is the nimber.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MisereFact(pub u32);

impl MisereFact {
    pub const BITS: u32 = 27;
    /// Values from here up can be ruled out only in rising order.
    pub const FLAGS: u32 = 8;
    /// The largest value that can be asked about.
    pub const MAX: u32 = (1 << (Self::BITS - 1 - Self::FLAGS)) - 128;
    const EXACT: u32 = 1 << (Self::BITS - 1);
    const FLAG_MASK: u32 = (1 << Self::FLAGS) - 1;

    pub fn exactly(nimber: u32) -> Self {
        Self(Self::EXACT | nimber << Self::FLAGS)
    }

    pub fn at_least(floor: u32) -> Self {
        Self(floor << Self::FLAGS | !u32::MAX.unbounded_shl(floor) & Self::FLAG_MASK)
    }

    /// Rules out each value whose bit is set, as far as there are flags.
    pub fn none_of(values: u64) -> Self {
        Self(values as u32 & Self::FLAG_MASK)
    }

    #[inline(always)]
    pub fn nimber(self) -> Option<u32> {
        (self.0 & Self::EXACT != 0).then_some((self.0 ^ Self::EXACT) >> Self::FLAGS)
    }

    /// The flags of the values ruled out.
    pub fn flags(self) -> u32 {
        self.0 & Self::FLAG_MASK
    }

    /// The least value that the nimber may have.
    pub fn least(self) -> u32 {
        ((self.0 & !Self::EXACT) >> Self::FLAGS).max(self.flags().trailing_ones())
    }

    /// Whether it is known if the nimber is `value` or not.
    #[inline(always)]
    pub fn settles(self, value: u32) -> bool {
        (self.0 >> Self::FLAGS > value) | (self.flags().unbounded_shr(value) & 1 == 1)
    }

    /// Both facts together.
    pub fn and(self, other: Self) -> Self {
        Self(self.0.max(other.0) | self.flags() | other.flags())
    }
}
