//! One digit of a code.

const UNEQUAL: u8 = 16;

/// How many digits a kind of code has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Octal = 8,
    Hexadecimal = 16,
}

/// What a take may leave of its heap. Bit n of its value allows n heaps, none of them empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::Display)]
#[display("{:X}{}", self.value(), if self.is_unequal() { "!" } else { "" })]
pub struct Digit(u8);

impl Digit {
    /// The digit of a take that is not allowed.
    pub const BARRED: Self = Self(0);
    /// The digit of every take in a subtraction game: it may leave nothing or one heap.
    pub const SUBTRACT: Self = Self(3);

    /// From 0 to 15.
    pub fn new(value: u8) -> Option<Self> {
        (value < 16).then_some(Self(value))
    }

    pub fn value(self) -> u8 {
        self.0 & !UNEQUAL
    }

    /// The digit with a `!` after it. That changes nothing unless it splits.
    #[must_use]
    pub fn unequal(self) -> Self {
        if self.splits() { Self(self.0 | UNEQUAL) } else { self }
    }

    /// Must the heaps that are left all differ in size?
    pub fn is_unequal(self) -> bool {
        self.0 & UNEQUAL != 0
    }

    /// May the take leave this many heaps?
    pub fn leaves(self, heaps: usize) -> bool {
        heaps < 4 && self.0 >> heaps & 1 != 0
    }

    /// May the take remove the whole heap?
    pub fn leaves_none(self) -> bool {
        self.leaves(0)
    }

    pub fn leaves_one(self) -> bool {
        self.leaves(1)
    }

    pub fn leaves_two(self) -> bool {
        self.leaves(2)
    }

    pub fn leaves_three(self) -> bool {
        self.leaves(3)
    }

    /// May it leave more than one heap?
    pub fn splits(self) -> bool {
        self.leaves_two() || self.leaves_three()
    }

    /// May it leave all of `rest` tokens together, which may be none?
    pub fn leaves_whole(self, rest: u64) -> bool {
        self.leaves(usize::from(rest > 0))
    }

    /// The most heaps that it may leave, or 1 if that is more.
    pub fn most_heaps_left(self) -> u64 {
        (self.value() | 2).ilog2().into()
    }

    /// Only the moves that split.
    pub fn splits_only(self) -> Self {
        Self(self.0 & !3)
    }

    /// A digit with every bit that any of these has.
    pub fn union(digits: impl IntoIterator<Item = Self>) -> Self {
        Self(digits.into_iter().fold(0, |bits, digit| bits | digit.0))
    }
}
