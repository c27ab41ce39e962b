//! Moves that take from a pile, as Nim and the heap games share them.

use std::ops::RangeInclusive;

use super::error::MoveError;
use super::family::{StepKind, total};
use super::heap_rule::Cut;
use super::uncompared::Uncompared;
use super::wanted::{Place, WantedTake};

/// A legal take. `left` stays in the pile, and what is split off goes after the last pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}", WantedTake::from(*self))]
pub struct Take {
    /// From 0.
    pub pile: usize,
    pub count: u64,
    pub left: u64,
    /// The sizes of up to two new piles, then zeros.
    split_off: [u64; 2],
    among_pins: Uncompared<AmongPins>,
}

/// What a take has only where pins are numbered.
#[derive(Clone, Copy, Debug, Default)]
struct AmongPins {
    /// The number of its pile's first pin, or 0.
    first: u64,
    /// Does it take the pile's first pins, where the same take would otherwise have its last?
    is_from_front: bool,
}

impl Take {
    /// A take from the end of a pile that holds `has`.
    pub fn end(pile: usize, has: u64, count: u64) -> Self {
        Self::cut(pile, Cut { count, leaves: [has - count, 0, 0] })
    }

    /// A take from anywhere in a pile.
    pub fn cut(pile: usize, Cut { count, leaves: [left, split_off @ ..] }: Cut) -> Self {
        Self { pile, count, left, split_off, among_pins: Uncompared::default() }
    }

    pub(super) fn with_first_pin(mut self, first: u64) -> Self {
        self.among_pins.0.first = first;
        self
    }

    pub(super) fn at_front(mut self, is_wanted: bool) -> Self {
        self.among_pins.0.is_from_front = is_wanted && self.left > 0 && !self.splits();
        self
    }

    pub(super) fn is_from_front(self) -> bool {
        self.among_pins.0.is_from_front
    }

    /// The pins that it knocks down, if they have numbers.
    pub fn pins(self) -> Option<RangeInclusive<u64>> {
        let first = Some(self.among_pins.0.first).filter(|&first| first > 0)?;
        let start = if self.is_from_front() { first } else { first + self.left };
        Some(start..=start + self.count - 1)
    }

    pub(super) fn as_cut(self) -> Cut {
        Cut { count: self.count, leaves: [self.left, self.split_off[0], self.split_off[1]] }
    }

    /// Where the take starts and where the second new pile does, counting the pile's tokens from 1.
    fn place(self) -> Place {
        match self.split_off {
            [0, _] => Place::End,
            [_, 0] => Place::At(self.left + 1),
            [middle, _] => Place::AtAndCut(self.left + 1, self.left + self.count + middle + 1),
        }
    }

    pub fn splits(self) -> bool {
        self.split_off[0] > 0
    }

    pub fn new_piles(self) -> impl Iterator<Item = u64> + Clone {
        self.split_off.into_iter().filter(|&size| size > 0)
    }

    /// What stays in the pile, then each new pile.
    pub fn leaves(self) -> impl Iterator<Item = u64> + Clone {
        [self.left].into_iter().chain(self.new_piles())
    }

    pub(super) fn apply(self, piles: &mut Vec<u64>) {
        piles[self.pile] = self.left;
        piles.extend(self.new_piles());
    }

    pub(super) fn revert(self, piles: &mut Vec<u64>) {
        piles[self.pile] = self.count + self.leaves().sum::<u64>();
        piles.truncate(piles.len() - self.new_piles().count());
    }
}

impl StepKind for Take {
    const EXPECTED: MoveError = MoveError::UnreadableTake;

    fn taken_and_left(&self) -> (i128, u64) {
        (self.count.into(), self.leaves().sum())
    }
}

impl From<Take> for WantedTake {
    fn from(take: Take) -> Self {
        Self { pile: take.pile as u64 + 1, count: take.count, place: take.place() }
    }
}

/// The index and size of a pile that is not empty.
fn find_pile(piles: &[u64], pile: u64) -> Result<(usize, u64), MoveError> {
    let index = usize::try_from(pile).ok().and_then(|pile| pile.checked_sub(1));
    match index.and_then(|index| Some((index, *piles.get(index)?))) {
        None => Err(MoveError::NoPile { pile, piles: piles.len() }),
        Some((_, 0)) => Err(MoveError::EmptyPile { pile }),
        Some(found) => Ok(found),
    }
}

impl WantedTake {
    /// The index and size of the pile, if it holds enough.
    pub(super) fn locate(self, piles: &[u64]) -> Result<(usize, u64), MoveError> {
        let Self { pile, count, .. } = self;
        match find_pile(piles, pile)? {
            (_, has) if count > has => Err(MoveError::TooMany { pile, count, has }),
            found => Ok(found),
        }
    }

    /// What the take leaves of a pile that holds `has`, which is at least its count.
    pub(super) fn cut(self, has: u64) -> Result<Cut, MoveError> {
        let Self { pile, count, place } = self;
        let rest = has - count;
        let before = |start: u64| {
            let before = start.checked_sub(1).filter(|&before| before <= rest);
            before.ok_or(MoveError::BadStart { pile, count, last: rest + 1 })
        };
        let leaves = match place {
            Place::End => [rest, 0, 0],
            Place::At(start) => [before(start)?, rest - before(start)?, 0],
            Place::AtAndCut(start, cut) => match (before(start)?, cut.saturating_sub(1)) {
                (left, kept) if 0 < kept && kept < left => [kept, left - kept, rest - left],
                (left, kept) if left + count < kept && kept < has => {
                    [left, kept - left - count, has - kept]
                }
                _ => return Err(MoveError::BadCut { pile, cut }),
            },
            Place::Leaving(leaves) if total(&leaves) == rest.into() => leaves,
            Place::Leaving(_) => return Err(MoveError::WrongTotal { pile, rest }),
        };
        Ok(Cut::new(count, leaves))
    }
}
