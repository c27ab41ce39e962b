//! Pins that are named by the numbers that they keep, or by their place among those that stand.

use super::take::numbered_sticks;
use super::terms::Term::{self, *};
use crate::game::{MoveError, PinRow};

/// The lowest and the highest pin that a sentence names.
#[derive(Clone, Copy)]
pub struct NamedPins {
    pub low: u64,
    pub high: u64,
}

impl NamedPins {
    /// From the start of these terms, with how many it takes up. Where the sentence `names_pile`,
    /// "the second pin" and "the last pin" are left to be counted in that pile.
    pub fn read(terms: &[Term], row: PinRow, names_pile: bool) -> Option<(usize, Self)> {
        let between = |a: u64, b: u64| Self { low: a.min(b), high: a.max(b) };
        match *terms {
            [Stick | Sticks, Number(a), And, Stick, Number(b), ..] => Some((5, between(a, b))),
            [Stick | Sticks, Number(a), And, Number(b), ..] => Some((4, between(a, b))),
            // "Knock down 2" may be a count.
            [Take, Down, Number(pin @ 3..)] => Some((3, between(pin, pin))),
            _ => {
                let (length, (first, count)) = numbered_sticks(terms, &[row.standing()])?;
                let last = first.checked_add(count.checked_sub(1)?)?;
                let has = |test: fn(&Term) -> bool| terms[..length].iter().any(test);
                if names_pile && has(|term| term.describes()) {
                    None
                } else if has(|term| matches!(term, Ordinal(1) | Left | Right | Middle | Last)) {
                    Some((length, between(row.nth_standing(first)?, row.nth_standing(last)?)))
                } else {
                    Some((length, between(first, last)))
                }
            }
        }
    }

    pub fn count(self) -> u64 {
        (self.high - self.low).saturating_add(1)
    }

    /// Their pile and the place of the first in it, both from 1.
    pub fn find(self, row: PinRow) -> Result<(u64, u64), MoveError> {
        let found = row.find(self.low)?;
        row.find(self.high)?;
        if self.count() > 2 { Err(MoveError::PinsApart) } else { Ok(found) }
    }
}
