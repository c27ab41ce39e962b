//! The rule of a heap game: which takes are allowed, and what each may leave.

mod cuts;
mod digit;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use self::cuts::Cut;
pub use self::digit::{Base, Digit};

/// A code or a subtraction set. Two rules with the same moves are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct HeapRule(Arc<Takes>);

#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Takes {
    listed: Box<[(u64, Digit)]>,
    unlisted: Unlisted,
    /// Every bit that some take's digit has.
    union: Digit,
}

/// The digits of the takes that a rule does not list. A take of 0 is barred unless it is listed.
#[derive(Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Unlisted {
    /// The rule is finite.
    Barred,
    /// Take t has entry t modulo the length. No shorter cycle would do, and some digit is not 0.
    Cycle(Box<[Digit]>),
    /// Any square number may be subtracted.
    Squares,
}

impl Unlisted {
    fn digit(&self, take: u64) -> Digit {
        match self {
            Self::Cycle(digits) if take > 0 => digits[(take % digits.len() as u64) as usize],
            Self::Squares if take > 0 && take.isqrt().pow(2) == take => Digit::SUBTRACT,
            _ => Digit::BARRED,
        }
    }

    /// The least take from `least` on that this allows.
    fn next_take(&self, least: u64) -> Option<u64> {
        match self {
            Self::Barred => None,
            Self::Cycle(_) => (least..=u64::MAX).find(|&take| self.digit(take) != Digit::BARRED),
            Self::Squares => (least.saturating_sub(1).isqrt() + 1).checked_pow(2),
        }
    }
}

impl HeapRule {
    /// The finite rule with these takes.
    pub fn new(takes: impl IntoIterator<Item = (u64, Digit)>) -> Self {
        Self::with_unlisted(takes, Unlisted::Barred)
    }

    /// The rule in which any other take t has entry t of the cycle, modulo its length.
    pub fn repeating(takes: impl IntoIterator<Item = (u64, Digit)>, cycle: &[Digit]) -> Self {
        if Digit::union(cycle.iter().copied()) == Digit::BARRED {
            return Self::new(takes);
        }
        let repeats = |&len: &usize| cycle.chunks(len).all(|chunk| chunk == &cycle[..len]);
        let shortest = (1..cycle.len()).find(repeats).unwrap_or(cycle.len());
        Self::with_unlisted(takes, Unlisted::Cycle(cycle[..shortest].into()))
    }

    /// The subtraction game of every take but these. With none, it is Nim.
    pub fn all_but(takes: impl IntoIterator<Item = u64>) -> Self {
        Self::repeating(takes.into_iter().map(|take| (take, Digit::BARRED)), &[Digit::SUBTRACT])
    }

    /// Grundy's game, `4!.0`.
    pub fn grundy() -> Self {
        Self::new(Digit::new(4).map(|split| (0, split.unequal())))
    }

    /// Subtract-a-square.
    pub fn squares() -> Self {
        Self::with_unlisted([], Unlisted::Squares)
    }

    /// A take of 0 can only split, so its other bits are dropped.
    fn with_unlisted(takes: impl IntoIterator<Item = (u64, Digit)>, unlisted: Unlisted) -> Self {
        let mut listed: Vec<_> = takes
            .into_iter()
            .map(|(take, digit)| (take, if take == 0 { digit.splits_only() } else { digit }))
            .filter(|&(take, digit)| digit != unlisted.digit(take))
            .collect();
        listed.sort_unstable();
        listed.dedup_by_key(|(take, _)| *take);
        let others = match &unlisted {
            Unlisted::Barred => &[],
            Unlisted::Cycle(digits) => &digits[..],
            Unlisted::Squares => &[Digit::SUBTRACT],
        };
        let union = Digit::union(listed.iter().map(|(_, digit)| digit).chain(others).copied());
        Self(Arc::new(Takes { listed: listed.into(), unlisted, union }))
    }

    /// The allowed takes, smallest first, if they are finitely many. There may be none, and a take
    /// may be 2^63 - 1.
    pub fn finite_takes(&self) -> Option<&[(u64, Digit)]> {
        (self.0.unlisted == Unlisted::Barred).then_some(&self.0.listed)
    }

    /// The takes whose digits are not those of [`Self::unlisted`], smallest first.
    pub fn listed(&self) -> &[(u64, Digit)] {
        &self.0.listed
    }

    pub fn unlisted(&self) -> &Unlisted {
        &self.0.unlisted
    }

    /// The digits that repeat for ever, if any do. See [`Unlisted::Cycle`].
    pub fn cycle(&self) -> &[Digit] {
        if let Unlisted::Cycle(digits) = self.unlisted() { digits } else { &[] }
    }

    /// The least take above 0 from which none is listed.
    pub fn first_unlisted(&self) -> u64 {
        self.listed().last().map_or(1, |&(take, _)| take.saturating_add(1))
    }

    /// A heap for a first game: 12, or a few of the largest listed take where that is more.
    pub fn usual_heap(&self) -> u64 {
        let largest = self.listed().last().map_or(0, |(count, _)| *count);
        largest.saturating_mul(4).clamp(12, i64::MAX as u64)
    }

    pub fn digit(&self, take: u64) -> Digit {
        match self.listed().binary_search_by_key(&take, |&(take, _)| take) {
            Ok(index) => self.listed()[index].1,
            Err(_) => self.unlisted().digit(take),
        }
    }

    /// The allowed takes in a range, smallest first.
    pub fn takes_in(
        &self,
        range: RangeInclusive<u64>,
    ) -> impl Iterator<Item = (u64, Digit)> + Clone {
        let (first, last) = range.into_inner();
        let mut listed = &self.listed()[self.listed().partition_point(|&(take, _)| take < first)..];
        let mut unlisted = self.unlisted().next_take(first);
        let takes = std::iter::from_fn(move || {
            let next = match listed.split_first() {
                Some((&next, later)) if unlisted.is_none_or(|take| next.0 <= take) => {
                    listed = later;
                    next
                }
                _ => unlisted.map(|take| (take, self.unlisted().digit(take)))?,
            };
            if unlisted == Some(next.0) {
                unlisted = next.0.checked_add(1).and_then(|least| self.unlisted().next_take(least));
            }
            Some(next)
        });
        takes.take_while(move |&(take, _)| take <= last).filter(|(_, d)| *d != Digit::BARRED)
    }

    /// Every bit that the digit of some take has.
    pub fn digits(&self) -> Digit {
        self.0.union
    }

    /// Can any move leave more than one heap?
    pub fn splits(&self) -> bool {
        self.digits().splits()
    }

    /// The least take that may split a heap.
    pub fn least_split(&self) -> Option<u64> {
        let last = self.first_unlisted().saturating_add(self.cycle().len() as u64);
        let mut takes = self.takes_in(0..=last).take_while(|_| self.splits());
        takes.find(|(_, digit)| digit.splits()).map(|(take, _)| take)
    }

    /// Are the takes finitely many, with none that leaves three heaps? They may have `!` marks.
    pub fn is_finite_octal(&self) -> bool {
        self.finite_takes().is_some() && !self.digits().leaves_three()
    }

    /// Is every take allowed from any heap that is large enough, and is no heap ever split?
    pub fn is_subtraction(&self) -> bool {
        let mut digits = self.listed().iter().map(|(_, digit)| digit).chain(self.cycle());
        digits.all(|&digit| digit == Digit::SUBTRACT || digit == Digit::BARRED)
    }

    /// The takes that are barred, if this is a subtraction game that allows all but finitely many.
    pub fn excluded(&self) -> Option<impl Iterator<Item = u64> + Clone> {
        let is_all_but = self.cycle() == [Digit::SUBTRACT] && self.is_subtraction();
        is_all_but.then(|| self.listed().iter().map(|&(take, _)| take))
    }
}

#[cfg(test)]
mod tests;
