//! Pins that are named by the numbers that they keep, or by their place among those that stand.

use super::terms::Term::{self, *};
use crate::game::{MoveError, PinRow};

/// "Pin three", "pins three and four", "the third pin": the first of them, and their count.
pub(super) fn numbered_sticks(terms: &[Term], piles: &[u64]) -> Option<(usize, (u64, u64))> {
    let span = |first: u64, link, last: u64| {
        let count = first.abs_diff(last) + 1;
        (count == 2 || link == To).then_some((first.min(last), count))
    };
    // Where the pins lie that are counted from the far end, or from the middle, of the only row.
    let before_last = |count: u64| match *piles {
        [has] => has.checked_sub(count),
        _ => None,
    };
    let centre = |count| before_last(count).filter(|rest| rest % 2 == 0).map(|rest| rest / 2 + 1);
    Some(match *terms {
        [Ordinal(a), To | From, Last | Right, Stick, ..] => (4, (before_last(a)? + 1, 1)),
        [Ordinal(a), Stick, From, Right, ..] => (4, (before_last(a)? + 1, 1)),
        [Ordinal(a), Stick, From, Left, ..] => (4, (a, 1)),
        [Left, Stick, ..] => (2, (1, 1)),
        [Right, Stick, ..] => (2, (before_last(1)? + 1, 1)),
        [Middle, Stick, ..] => (2, (centre(1)?, 1)),
        [Middle, Number(count), ..] | [Number(count), Middle, Sticks, ..] => {
            (2, (centre(count)?, count))
        }
        [Last | Right, Number(count), Sticks, ..] if let Some(rest) = before_last(count) => {
            (2, (rest + 1, count))
        }
        [Stick | Sticks, Number(a), link @ (And | To), Stick, Number(b), ..] => {
            (5, span(a, link, b)?)
        }
        [Stick | Sticks, Number(a), link @ (And | To), Number(b), ..]
        | [Ordinal(a), link @ (And | To), Ordinal(b), Stick | Sticks, ..] => (4, span(a, link, b)?),
        [Sticks, Number(a), Number(b), ..] => (3, span(a, And, b)?),
        [Stick, Label, Number(a), ..] => (3, (a, 1)),
        [Take, Label, Number(a)] => (3, (a, 1)),
        [Take, Ordinal(a), And, Ordinal(b)] if piles.len() == 1 => (4, span(a, And, b)?),
        [Take, Number(a), And, Number(b), Down | Off] => (5, span(a, And, b)?),
        [Take, Number(a), And, Number(b)] => (4, span(a, And, b)?),
        [Take, Off | Down, Number(a), And, Number(b)] => (5, span(a, And, b)?),
        [Last, Stick | One, ..] if let [has @ 1..=u64::MAX] = *piles => (2, (has, 1)),
        [Ordinal(1) | Left, Number(count), Sticks, ..] | [Ordinal(1), Number(count)] => {
            (2, (1, count))
        }
        [Stick, Number(a), ..] | [Ordinal(a), Stick, ..] => (2, (a, 1)),
        _ => return None,
    })
}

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
