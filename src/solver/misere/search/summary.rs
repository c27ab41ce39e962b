//! What the search needs to know of a sum, in a form that adds without listing its members.
//!
//! Every tree and every even Nim pile has a prime of its own, so a product of primes names one
//! sum and no other. If the pile 2 has the prime 2, the pile 4 has 3 and a tree T has 5, then
//! T + T + 2 + 4 is 5 * 5 * 2 * 3 = 150. A pile of 1 is only a flag: in misère play as in normal
//! play, two of them cancel, and an odd pile equals the even pile below it plus a pile of 1.

/// An even Nim pile and its prime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pile {
    pub size: u32,
    pub prime: u32,
}

impl Pile {
    pub const EMPTY: Self = Self { size: 0, prime: 1 };
}

#[derive(Clone, Copy, Debug)]
pub struct SumTotals {
    /// The product of the primes of every member but `largest`, or 0 if that overflows.
    pub product: u128,
    /// The largest even pile.
    pub largest: Pile,
    /// Whether there is also a pile of 1.
    pub odd: bool,
    /// Whether every member is tame: in it and in all that it can become, the normal and misère
    /// nimbers are equal, or are 0 and 1 in some order.
    pub tame: bool,
    /// Whether the two nimbers of some member are equal.
    pub firm: bool,
    /// The normal-play nimber.
    pub nimber: u32,
    /// The length of the longest game, and the number of moves. Neither counts the pile of 1.
    pub length: u32,
    pub moves: u32,
}

impl SumTotals {
    pub const EMPTY: Self = Self {
        product: 1,
        largest: Pile::EMPTY,
        odd: false,
        tame: true,
        firm: false,
        nimber: 0,
        length: 0,
        moves: 0,
    };

    pub fn of_pile(largest: Pile) -> Self {
        let size = largest.size;
        Self { largest, firm: size > 0, nimber: size, length: size, moves: size, ..Self::EMPTY }
    }

    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        let (smaller, largest) = if self.largest.size < other.largest.size {
            (self.largest, other.largest)
        } else {
            (other.largest, self.largest)
        };
        Self {
            product: times(times(self.product, other.product), smaller.prime.into()),
            largest,
            odd: self.odd ^ other.odd,
            tame: self.tame & other.tame,
            firm: self.firm | other.firm,
            nimber: self.nimber ^ other.nimber,
            length: self.length.saturating_add(other.length),
            moves: self.moves.saturating_add(other.moves),
        }
    }

    /// The sum with a pile of 1 added, if `odd` says so.
    #[inline(always)]
    pub fn plus_one(self, odd: bool) -> Self {
        Self { odd: self.odd ^ odd, nimber: self.nimber ^ u32::from(odd), ..self }
    }

    /// The misère nimber, if the sum is tame. By Conway's theorem, a sum of tame games plays as
    /// Nim does: as in normal play while a member is firm, and otherwise with 0 and 1 exchanged.
    #[inline(always)]
    pub fn tame_nimber(&self) -> Option<u32> {
        self.tame.then_some(self.nimber ^ u32::from(!self.firm))
    }

    /// A name that no other sum has, unless the product overflows.
    pub fn name(&self) -> Option<(u128, u32)> {
        (self.product != 0).then_some((self.product, self.largest.size | u32::from(self.odd)))
    }

    /// The length of the longest game, with the pile of 1. Every option has a smaller one.
    pub fn height(&self) -> u32 {
        self.length.saturating_add(self.odd.into())
    }
}

/// The product, or 0 if it overflows.
#[inline(always)]
pub fn times(a: u128, b: u128) -> u128 {
    if (a | b) >> 64 == 0 {
        u128::from(a as u64) * u128::from(b as u64)
    } else {
        a.checked_mul(b).unwrap_or(0)
    }
}
