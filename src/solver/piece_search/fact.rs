//! What may be known of a nimber.

/// A set of nimbers below 64. No board has a larger one: a nimber is at most the number of squares,
/// and 64 squares could have nimber 64 only if some four of them had nimber 4, which no four do. A
/// search on a graph gives up if it meets one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::BitOrAssign)]
pub struct Nimbers(pub u64);

impl Nimbers {
    pub const LIMIT: u32 = u64::BITS;

    pub fn only(nimber: u32) -> Self {
        Self(1u64.unbounded_shl(nimber))
    }

    pub fn below(limit: u32) -> Self {
        Self(!u64::MAX.unbounded_shl(limit))
    }

    pub fn contains(self, nimber: u32) -> bool {
        self.0.unbounded_shr(nimber) & 1 == 1
    }

    /// The least nimber that is missing.
    pub fn mex(self) -> u32 {
        self.0.trailing_ones()
    }
}

/// A nimber, or else a set of values below 15 that it is not. The default says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fact(pub u16);

impl Fact {
    const EXACT: u16 = 1 << 15;

    pub fn exactly(nimber: u32) -> Self {
        Self(Self::EXACT | nimber as u16)
    }

    pub fn none_of(values: Nimbers) -> Self {
        Self(values.0 as u16 & !Self::EXACT)
    }

    /// Whether the nimber is known, and its value if so: [`Self::nimber`] with no branch.
    pub fn parts(self) -> (bool, u32) {
        (self.0 & Self::EXACT != 0, (self.0 & !Self::EXACT).into())
    }

    pub fn nimber(self) -> Option<u32> {
        let (known, nimber) = self.parts();
        known.then_some(nimber)
    }

    /// The values ruled out. It has a meaning only where the nimber is not known.
    pub fn ruled_out(self) -> Nimbers {
        Nimbers(self.0.into())
    }

    /// Whether this tells if the nimber is `goal`.
    pub fn settles(self, goal: u32) -> bool {
        self.nimber().is_some() || self.ruled_out().contains(goal)
    }

    /// Both facts together.
    pub fn and(self, other: Self) -> Self {
        if (self.0 | other.0) & Self::EXACT == 0 {
            Self(self.0 | other.0)
        } else {
            Self(self.0.max(other.0))
        }
    }
}
