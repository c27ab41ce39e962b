//! The numbers that the pins of Kayles keep while it is played.
//!
//! The piles of a start stand in one row, with one fallen pin between each and the next. So
//! `kayles 4 2` is pins 1 to 4, 6 and 7, and two pins touch just when their numbers do. The numbers
//! are only names: they are no part of a position's notation, and do not count when it is compared.

use std::ops::RangeInclusive;

use super::error::MoveError;
use super::take::Take;

#[derive(Clone, Debug)]
pub(super) struct PinNumbers {
    /// The number of each pile's first pin.
    firsts: Vec<u64>,
    /// The highest number at the start.
    last: u64,
}

impl PinNumbers {
    /// `None` if the numbers would be too large to type.
    pub fn new(piles: &[u64]) -> Option<Self> {
        let (mut firsts, mut next) = (Vec::new(), 1_u64);
        for &size in piles {
            firsts.push(next);
            next = next.checked_add(size)?.checked_add((size > 0).into())?;
        }
        i64::try_from(next).ok().map(|_| Self { firsts, last: next.saturating_sub(2) })
    }

    pub fn play(&mut self, take: Take) {
        if take.splits() {
            self.firsts.push(self.firsts[take.pile] + take.left + take.count);
        } else if take.is_from_front() {
            self.firsts[take.pile] += take.count;
        }
    }

    pub fn unplay(&mut self, take: Take) {
        if take.splits() {
            self.firsts.pop();
        } else if take.is_from_front() {
            self.firsts[take.pile] -= take.count;
        }
    }
}

/// Piles whose pins have numbers.
#[derive(Clone, Copy)]
pub struct PinRow<'a> {
    pub(super) numbers: &'a PinNumbers,
    pub(super) piles: &'a [u64],
}

impl PinRow<'_> {
    /// The highest number that a pin has had.
    pub fn last(self) -> u64 {
        self.numbers.last
    }

    /// The pins of the pile at this index, unless it is empty.
    pub fn pile(self, index: usize) -> Option<RangeInclusive<u64>> {
        let (first, size) = (*self.numbers.firsts.get(index)?, *self.piles.get(index)?);
        Some(first..=first + size.checked_sub(1)?)
    }

    /// The piles that are not empty, in the order of the row.
    pub fn groups(self) -> Vec<RangeInclusive<u64>> {
        let mut groups: Vec<_> = (0..self.piles.len()).filter_map(|at| self.pile(at)).collect();
        groups.sort_unstable_by_key(|group| *group.start());
        groups
    }

    pub fn standing(self) -> u64 {
        self.piles.iter().sum()
    }

    /// The number of the pin at this place among those that stand, from 1.
    pub fn nth_standing(self, place: u64) -> Option<u64> {
        let mut before = place.checked_sub(1)?;
        for group in self.groups() {
            match before.checked_sub(group.end() - group.start() + 1) {
                Some(further) => before = further,
                None => return Some(group.start() + before),
            }
        }
        None
    }

    /// The pile that a pin stands in, and its place there, both from 1.
    pub fn find(self, pin: u64) -> Result<(u64, u64), MoveError> {
        if !(1..=self.last()).contains(&pin) {
            return Err(MoveError::NoPin { pin, last: self.last() });
        }
        let in_pile = |index| {
            let pins = self.pile(index).filter(|pins| pins.contains(&pin))?;
            Some((index as u64 + 1, pin - pins.start() + 1))
        };
        (0..self.piles.len()).find_map(in_pile).ok_or(MoveError::PinIsDown(pin))
    }
}
