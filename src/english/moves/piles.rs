//! Which pile a sentence names: by its number, its place or its size.

use super::terms::Term::{self, *};
use super::terms::extract;
use crate::game::Position;

#[derive(Clone, Copy)]
pub enum Named {
    Numbered(u64),
    /// 1 is the last.
    FromEnd(u64),
    Centre,
    Holding(u64),
    /// 1 is the largest.
    NthLargest(u64),
    /// 1 is the smallest that is not empty.
    NthSmallest(u64),
    Unclear,
}

impl Named {
    /// Its number from 1, unless no pile or more than one fits. A number is not checked.
    pub fn among(self, piles: &[u64]) -> Option<u64> {
        let count = piles.len() as u64;
        let mut live: Vec<_> = piles.iter().copied().filter(|&size| size > 0).collect();
        live.sort_unstable();
        let nth = |place: u64| usize::try_from(place).ok()?.checked_sub(1);
        let size = match self {
            Self::Numbered(number) => return Some(number),
            Self::FromEnd(place) => return (count + 1).checked_sub(place).filter(|&n| n > 0),
            Self::Centre => return (count % 2 == 1).then_some(count / 2 + 1),
            Self::Holding(size) => size,
            Self::NthLargest(place) => *live.iter().rev().nth(nth(place)?)?,
            Self::NthSmallest(place) => *live.get(nth(place)?)?,
            Self::Unclear => *live.first().filter(|_| live.len() == 1)?,
        };
        let mut holders = (1..).zip(piles).filter(|(_, has)| **has == size);
        holders.next().filter(|_| holders.next().is_none()).map(|(number, _)| number)
    }
}

/// Words such as "second" or "next to last", and how many they are.
fn description(terms: &[Term]) -> Option<(usize, Named)> {
    Some(match *terms {
        [Ordinal(place), To | From, Last | Right, ..] => (3, Named::FromEnd(place)),
        [Vague, To, Last, ..] => (3, Named::FromEnd(2)),
        [Ordinal(place), Last, ..] => (2, Named::FromEnd(place)),
        [Ordinal(place), Largest, ..] => (2, Named::NthLargest(place)),
        [Ordinal(place), Smallest, ..] => (2, Named::NthSmallest(place)),
        [Last, Remaining, ..] => (2, Named::Unclear),
        [Left, Largest, ..] => (2, Named::Numbered(1)),
        [Right, Largest, ..] => (2, Named::FromEnd(1)),
        [Ordinal(place), ..] => (1, Named::Numbered(place)),
        [Left | Top, ..] => (1, Named::Numbered(1)),
        [Last | Right | Bottom, ..] => (1, Named::FromEnd(1)),
        [Middle, ..] => (1, Named::Centre),
        [Largest, ..] => (1, Named::NthLargest(1)),
        [Smallest, ..] => (1, Named::NthSmallest(1)),
        [Vague | Remaining, ..] => (1, Named::Unclear),
        _ => return None,
    })
}

/// Words that end in the noun, or begin with it.
fn with_noun(terms: &[Term]) -> Option<(usize, Named)> {
    if let Some((length, named)) = description(terms)
        && matches!(terms.get(length), Some(Pile | Row))
    {
        return Some((length + 1, named));
    }
    let (length, named) = match *terms {
        [Label, Number(number), Pile | Row, ..] => return Some((3, Named::Numbered(number))),
        [Pile | Row, Label, Number(number), ..] => return Some((3, Named::Numbered(number))),
        [Pile | Row, Number(number), ..] => return Some((2, Named::Numbered(number))),
        [Pile | Row | One, With, With, Number(size), ..] => (4, Named::Holding(size)),
        [Pile | Row | One, With, Number(size), ..] | [Row, In, Number(size), ..] => {
            (3, Named::Holding(size))
        }
        [Pile | Row | One, With | In, ref rest @ ..] => {
            description(rest).map(|(length, named)| (length + 2, named))?
        }
        _ => return None,
    };
    // As in "with seven sticks left".
    let trailing = terms[length..].iter().take_while(|term| matches!(term, Stick | Sticks | Left));
    Some((length + trailing.count(), named))
}

/// Words after "from" or "in" that need no noun, or that give a size before it.
fn after_from(terms: &[Term], may_be_bare: bool) -> Option<(usize, Named)> {
    let [link @ (From | Off | In), rest @ ..] = terms else { return None };
    let (length, named) = match *rest {
        [Number(_), Pile | Row, Number(_), ..] => return None,
        [Number(size), Pile | Row, ..] => (2, Named::Holding(size)),
        [Number(size), Stick | Sticks, Pile | Row, ..] => (3, Named::Holding(size)),
        [Label, Number(number), ..] => (2, Named::Numbered(number)),
        [Number(number), ..] if *link == From => (1, Named::Numbered(number)),
        [Pile | Row, ..] => (1, Named::Unclear),
        _ => match description(rest)? {
            (length, named) if rest.get(length) == Some(&One) => (length + 1, named),
            found if may_be_bare => found,
            _ => return None,
        },
    };
    Some((length + 1, named))
}

/// Takes out the words that name a pile. Where a pile can split, "from the middle" names none.
pub fn take_out(terms: &mut Vec<Term>, piles_split: bool) -> Option<Named> {
    extract(terms, with_noun).or_else(|| {
        let at = (0..terms.len()).find(|&at| after_from(&terms[at..], !piles_split).is_some())?;
        let (length, named) = after_from(&terms[at..], !piles_split)?;
        // The link stays, as it does before a noun.
        terms.drain(at + 1..at + length);
        Some(named)
    })
}

/// The number of the pile that all of these terms name.
pub fn one_pile(terms: &[Term], position: &Position) -> Option<u64> {
    let piles = position.parts().iter().find_map(|part| part.appearance().amounts())?;
    let with_pronoun = description(terms).filter(|(length, _)| terms.get(*length) == Some(&One));
    let found = with_noun(terms).or(with_pronoun.map(|(length, named)| (length + 1, named)));
    let (_, named) = found.filter(|(length, _)| *length == terms.len())?;
    named.among(&piles)
}
