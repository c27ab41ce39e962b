//! A sentence as a take from a pile, or a split of one.

use super::Outcome;
use super::piles::{self, Named};
use super::pins::NamedPins;
use super::terms::Term::{self, *};
use super::terms::extract;
use crate::game::{self, MoveError, Place as Where, WantedStep, WantedTake};

/// What a sentence says of how much to take. More than one may be given.
#[derive(Default)]
struct Amount {
    count: Option<u64>,
    left: Option<u64>,
    /// The first stick that is taken, from 1.
    start: Option<u64>,
    /// The stick before which the pile is also split.
    cut: Option<u64>,
    /// The piles that a split leaves.
    pieces: Vec<u64>,
}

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

/// "Starting at the fourth stick", or "at 4 and 9".
fn starting_point(terms: &[Term]) -> Option<(usize, (u64, Option<u64>))> {
    let [At, rest @ ..] = terms else { return None };
    let links = rest.iter().take_while(|term| matches!(term, At | From | With | Stick | Label));
    let links = links.count();
    match rest[links..] {
        [Number(start), And, At, Number(cut), ..] => Some((links + 5, (start, Some(cut)))),
        [Number(start), And | At, Number(cut), ..] => Some((links + 4, (start, Some(cut)))),
        [Ordinal(start), Stick | One, ..] => Some((links + 3, (start, None))),
        [Ordinal(start) | Number(start), ..] => Some((links + 2, (start, None))),
        _ => None,
    }
}

/// "All but one", "leave two", "down to four", "until three are left".
fn left(terms: &[Term], has: &impl Fn(Term) -> bool) -> Option<(usize, u64)> {
    let (lead, rest) = terms.split_first()?;
    let leads = match lead {
        But => has(All) || has(Empty),
        To => !matches!(rest, [Ordinal(_), ..]),
        Leave | Until => true,
        // "Make it four from pile three" may be a take of four.
        Make => !has(From) && !has(Off),
        _ => false,
    };
    let is_link = |term: &&Term| matches!(term, With | In | At | Is | To | From | Last | Down);
    let links = rest.iter().take_while(is_link).count();
    match rest.get(links).filter(|_| leads)? {
        Number(left) => Some((links + 2, *left)),
        One | Stick => Some((links + 2, 1)),
        Empty => Some((links + 2, 0)),
        _ => None,
    }
}

fn count(terms: &[Term]) -> Option<(usize, u64)> {
    Some(match *terms {
        [By | Last | Top, Number(count), ..] => (2, count),
        [Number(count), ..] => (1, count),
        [Last, Stick | One, ..] => (2, 1),
        [Last, Remaining, Stick | One, ..] => (3, 1),
        [One, ..] => (1, 1),
        [Both, ..] => (1, 2),
        _ => return None,
    })
}

/// Takes out "into 7 and 2". The list is empty if there is no such word, and `None` if it is unclear.
fn pieces(terms: &mut Vec<Term>) -> Option<Vec<u64>> {
    let Some(into) = terms.iter().position(|term| *term == Into) else { return Some(Vec::new()) };
    let is_idle =
        |term: &Term| matches!(term, Into | And | In | Pile | Piles | Stick | Sticks | With);
    let sizes = terms.drain(into..).filter(|term| !is_idle(term));
    let sizes = sizes.map(|term| if let Number(size @ 1..) = term { Some(size) } else { None });
    sizes.collect::<Option<Vec<_>>>().filter(|sizes| (2..=3).contains(&sizes.len()))
}

/// "Split 9 into 6 and 2" takes 1 from a pile of 9, unless pile number 9 holds 8. With no number,
/// the pile is the one that holds just the pieces.
fn split_pile(number: Option<u64>, amount: &mut Amount, piles: &[u64]) -> Option<u64> {
    let kept = amount.pieces.iter().fold(0u64, |total, &size| total.saturating_add(size));
    let holding = |size| (1..).zip(piles).find(|(_, has)| **has == size).map(|(pile, _)| pile);
    let Some(number) = number else { return holding(kept).or(Named::Unclear.among(piles)) };
    let is_its_number = size_of_pile(piles, number) == Some(kept);
    match holding(number).filter(|_| !is_its_number && (1..=number).contains(&kept)) {
        Some(pile) => {
            amount.count = Some(number - kept);
            Some(pile)
        }
        None => Some(number),
    }
}

fn size_of_pile(piles: &[u64], pile: u64) -> Option<u64> {
    piles.get(usize::try_from(pile).ok()?.checked_sub(1)?).copied()
}

/// "Two point three" as "take three from pile two", with whatever follows it.
fn spelled_out(terms: &[Term], piles: &[u64]) -> Vec<Term> {
    let bare = &terms[terms.iter().take_while(|term| matches!(term, Play | Is)).count()..];
    match *bare {
        [Take | Remove, Number(pile), Point, Number(count), ref rest @ ..]
        | [Number(pile), Point, Number(count), ref rest @ ..]
        | [Number(pile), Number(count), ref rest @ ..] => {
            [&[Take, Number(count), From, Pile, Number(pile)], rest].concat()
        }
        [Number(pile), All] => vec![Take, All, From, Pile, Number(pile)],
        // Beside empty piles, the last pile's own number could be half a move.
        [Number(number)] if terms.len() == 1 => match Named::Unclear.among(piles) {
            Some(only) if only != number || piles.len() == 1 => vec![Take, Number(number)],
            _ => vec![Take, From, Pile, Number(number)],
        },
        _ => terms.to_vec(),
    }
}

/// "From both piles", or "one from each pile".
fn from_both(terms: &[Term]) -> Option<(usize, ())> {
    match *terms {
        [From | Off, Both, In, Piles, ..] => Some((4, ())),
        [From | Off | Reduce, Both, Pile | Piles, ..] => Some((3, ())),
        [Both, Piles, Take | Remove | Down, ..] | [From | Off, Both] => Some((2, ())),
        _ => None,
    }
}

pub(super) fn read(terms: &[Term], part: &game::Part) -> Option<Outcome> {
    let piles = part.appearance().amounts()?;
    let all = spelled_out(terms, &piles);
    let has = |wanted: Term| all.contains(&wanted);
    let (mut terms, mut amount) = (all.clone(), Amount::default());
    match all[..] {
        [Take | Remove] => return Some(finish(&amount, Named::Unclear.among(&piles), &piles)),
        [Take | Remove, Number(a), Number(b)] => {
            return Some(Outcome::Half(Vec::new(), MoveError::WhichOrder(a, b)));
        }
        // One number is a move's place in the list.
        [Play, Number(_)] | [Number(_), Play] => return None,
        _ if has(Is) && !has(Play) && !has(Until) || has(Place) => return None,
        _ => {}
    }
    let Some(pieces) = pieces(&mut terms) else {
        return has(Split).then_some(Outcome::Refused(MoveError::UnreadableSplit));
    };
    amount.pieces = pieces;
    let is_from_both = extract(&mut terms, from_both).is_some();
    let mut pins = None;
    if let Some((start, cut)) = extract(&mut terms, starting_point) {
        (amount.start, amount.cut) = (Some(start), cut);
    } else if part.piles_split() && amount.pieces.is_empty() {
        let among = |row| extract(&mut terms, |terms| NamedPins::read(terms, row, has(Pile)));
        pins = part.pins().and_then(among);
        (amount.start, amount.count) = (pins.map(|pins| (pins.low, pins.count())))
            .or_else(|| extract(&mut terms, |terms| numbered_sticks(terms, &piles)))
            .unzip();
    }
    let named = piles::take_out(&mut terms, part.piles_split());
    amount.left = extract(&mut terms, |terms| left(terms, &has));
    if amount.count.is_none() {
        amount.count = extract(&mut terms, count);
    }
    if amount.count.or(amount.left).is_none() && has(Half) && !has(Split) {
        let size = size_of_pile(&piles, named?.among(&piles)?).filter(|size| size % 2 == 0)?;
        amount.count = extract(&mut terms, |terms| (terms[0] == Half).then_some((1, size / 2)));
    }
    let splits = amount.start.is_some() || !amount.pieces.is_empty();
    let is_idle = |term: &Term| match term {
        Leave | Make => false,
        Split => splits,
        Pile | Piles => has(Split),
        Reduce => has(By) || has(From) || amount.left.is_some(),
        Stick | Sticks | All | Remaining | Left | From | Off | In | And | Up | Down | Is => true,
        other => other.is_verb(),
    };
    let has_verb = all.iter().any(|term| term.is_verb());
    let pile_is_first = matches!(
        *all,
        [Pile | Row, ..]
            | [Number(_), Stick | Sticks, Pile, ..]
            | [Number(_), Stick | Sticks, _, Pile]
    ) || matches!(*all, [which, Pile | Row, ..] if which.describes());
    let is_order = has_verb
        || all.starts_with(&[All, In])
        || has(From)
        || has(Off)
        || amount.start.is_some()
        || pile_is_first && !has(In);
    // "Take two to three" and "take two, make it three" are no count with a remainder.
    let is_range = (has(To) || has(Make)) && amount.count.is_some() && amount.left.is_some();
    if !terms.iter().all(is_idle) || !is_order || is_range {
        return None;
    }
    // "Take all seven" is from the pile that has seven.
    let whole = amount.count.filter(|_| terms.contains(&All)).map(Named::Holding);
    let mut pile = named.or(whole).unwrap_or(Named::Unclear).among(&piles);
    if has(Split) && !has(Take) && !has(Remove) {
        let number = amount.count.replace(0);
        match named {
            None => pile = split_pile(number, &mut amount, &piles),
            Some(_) if number.is_some() => return None,
            Some(_) => {}
        }
    }
    if let Some(row) = part.pins() {
        // As in "take two, starting at pin nine".
        let from_start = |low: u64| {
            Some(NamedPins { low, high: low.checked_add(amount.count?.checked_sub(1)?)? })
        };
        let pins = pins.or(amount.start.filter(|_| named.is_none()).and_then(from_start));
        match pins.map(|pins| pins.find(row)) {
            Some(Ok((holder, place))) if named.is_none() || pile == Some(holder) => {
                (pile, amount.start) = (Some(holder), Some(place));
            }
            Some(Err(error)) if named.is_none() => return Some(Outcome::Refused(error)),
            // A pile that is named, and has no pin of that number, counts its own from 1.
            _ => {}
        }
    }
    let is_object = !has(From) && !has(Off) && named.is_some() && !terms.contains(&Sticks);
    // In "the left stick", that word is no remainder.
    let takes_rest = terms.iter().any(|term| matches!(term, Empty | Remaining | Left))
        && !terms.windows(2).any(|pair| pair == [Left, Stick]);
    let means_all = terms.contains(&All)
        || has(Both) && !is_from_both
        || amount.count.is_none() && (takes_rest || has(Remove) && is_object)
        // As in "take 2 from pile 1, emptying it".
        || has(Take) && terms.ends_with(&[Empty]);
    amount.left = amount.left.or(means_all.then_some(0));
    match (is_from_both, &amount) {
        (true, &Amount { count: Some(count), left: None, start: None, .. }) if named.is_none() => {
            Some(take_from_both(count, &piles, part))
        }
        (false, _) if has_verb || amount.count.or(amount.left).is_some() => {
            let is_known = pile.is_some() || splits || amount.count.or(amount.left).is_some();
            is_known.then(|| finish(&amount, pile, &piles))
        }
        _ => None,
    }
}

/// Only a scripted game can have such a move.
fn take_from_both(count: u64, piles: &[u64], part: &game::Part) -> Outcome {
    let left = piles.iter().map(|&has| has as i64 - count as i64).collect();
    match part.script().is_some() {
        true => Outcome::Whole(WantedStep::Become(vec![left])),
        false => Outcome::Refused(MoveError::SeveralPiles),
    }
}

fn finish(amount: &Amount, pile: Option<u64>, piles: &[u64]) -> Outcome {
    let said = |term, number: Option<u64>| number.into_iter().flat_map(move |n| [term, Number(n)]);
    let at = said(At, amount.start).chain(said(And, amount.cut));
    let Some(pile) = pile else {
        let known = said(Take, amount.count).chain(said(Leave, amount.left)).chain(at);
        return match amount.pieces[..] {
            [] => Outcome::Half(known.collect(), MoveError::WhichPile { count: amount.count }),
            _ => Outcome::Refused(MoveError::WhichPile { count: None }),
        };
    };
    let has = size_of_pile(piles, pile).filter(|&has| has > 0);
    let count = match (amount.count, amount.left, has) {
        (Some(count), ..) => count,
        (None, Some(left), Some(has)) => has.saturating_sub(left).max(1),
        (None, None, Some(_)) => {
            let known = [From, Pile, Number(pile)].into_iter().chain(at);
            return Outcome::Half(known.collect(), MoveError::HowMany { pile });
        }
        // The game will say that there is no such pile, or that it is empty.
        (None, _, None) => 1,
    };
    let place = match (amount.start, amount.cut, &amount.pieces[..]) {
        (None, _, []) => Where::End,
        (Some(start), None, []) => Where::At(start),
        (Some(start), Some(cut), []) => Where::AtAndCut(start, cut),
        (None, _, &[a, b]) => Where::Leaving([a, b, 0]),
        (None, _, &[a, b, c]) => Where::Leaving([a, b, c]),
        _ => return Outcome::Refused(MoveError::UnreadableSplit),
    };
    match (amount.left, has.and_then(|has| has.checked_sub(count))) {
        (Some(claimed), Some(left)) if claimed != left => {
            Outcome::Refused(MoveError::LeavesOther { pile, claimed })
        }
        _ => Outcome::Whole(WantedStep::Take(WantedTake { pile, count, place })),
    }
}
