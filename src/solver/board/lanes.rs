//! Arithmetic on several positions at once.

/// A row of `u64` lanes. `u64` itself is the portable version, with one lane.
pub trait Lanes: Copy {
    const COUNT: usize;

    fn splat(value: u64) -> Self;
    /// Reads the first [`Self::COUNT`] values.
    fn load(values: &[u64]) -> Self;
    fn store(self, values: &mut [u64]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Wraps, as does [`Self::sub`].
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// The product of the low 32 bits of each.
    fn mul(self, other: Self) -> Self;
    /// The count must be below 64, as for [`Self::shr`].
    fn shl(self, count: u32) -> Self;
    fn shr(self, count: u32) -> Self;
    /// A count of 64 or more gives 0.
    fn shr_each(self, counts: Self) -> Self;
    fn count(self) -> Self;
    fn reverse(self) -> Self;
    /// All ones where `self` is the greater as a signed number, and otherwise 0.
    fn above(self, other: Self) -> Self;
    fn any(self) -> bool;

    #[inline(always)]
    fn lowest(self) -> Self {
        self.without(self.sub(Self::splat(1)))
    }

    #[inline(always)]
    fn zeros_below(self) -> Self {
        self.sub(Self::splat(1)).without(self).count()
    }

    /// `other` where the mask is all ones, and `self` where it is 0.
    #[inline(always)]
    fn replace(self, mask: Self, other: Self) -> Self {
        self.xor(self.xor(other).and(mask))
    }

    /// The lesser as a signed number.
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.replace(self.above(other), other)
    }

    /// Exchanges the bits of `mask` with those `distance` above them.
    #[inline(always)]
    fn exchange(self, (mask, distance): (u64, u32)) -> Self {
        let differ = self.xor(self.shr(distance)).and(Self::splat(mask));
        self.xor(differ).xor(differ.shl(distance))
    }
}

impl Lanes for u64 {
    const COUNT: usize = 1;

    inlined! {
        fn splat(value: u64) -> Self { value }
        fn load(values: &[u64]) -> Self { values[0] }
        fn store(self, values: &mut [u64]) { values[0] = self }
        fn and(self, other: Self) -> Self { self & other }
        fn or(self, other: Self) -> Self { self | other }
        fn xor(self, other: Self) -> Self { self ^ other }
        fn without(self, other: Self) -> Self { self & !other }
        fn add(self, other: Self) -> Self { self.wrapping_add(other) }
        fn sub(self, other: Self) -> Self { self.wrapping_sub(other) }
        fn mul(self, other: Self) -> Self { u64::from(self as u32) * u64::from(other as u32) }
        fn shl(self, count: u32) -> Self { self << count }
        fn shr(self, count: u32) -> Self { self >> count }
        fn shr_each(self, counts: Self) -> Self { if counts < 64 { self >> counts } else { 0 } }
        fn count(self) -> Self { self.count_ones().into() }
        fn zeros_below(self) -> Self { self.trailing_zeros().into() }
        fn reverse(self) -> Self { self.reverse_bits() }
        fn above(self, other: Self) -> Self { u64::from(self as i64 > other as i64).wrapping_neg() }
        fn any(self) -> bool { self != 0 }
    }
}
