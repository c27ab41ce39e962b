//! A scripted game's move in the script's own words, with whatever a reply puts around them, or as
//! the states that it leaves: "Computer took 2 from both piles, leaving 1, 3", or "leave 1, 3".

use super::shortened::Wording;
use crate::english::numbers::plain_tokens;
use crate::english::verbs::past_tense;
use crate::english::vocabulary::sound_alike;
use crate::game::{Move, MoveError, Part, Position, Step, WantedStep, parse_states};
use crate::text::Token::{self, Number, Word};
use crate::text::fold;

/// One way to divide a line into a description and what was said around it.
#[derive(Clone)]
struct Division<'w> {
    description: &'w [Token<'w>],
    part: Option<i64>,
    left: Option<WantedStep>,
}

/// "2, 4 plus the empty state".
fn states(words: &[Token]) -> Result<WantedStep, MoveError> {
    let in_notation = words.iter().filter_map(|&word| match word {
        Word("the" | "state" | "and") => None,
        Word("plus") => Some(Word("+")),
        other => Some(other),
    });
    parse_states(&in_notation.collect::<Vec<_>>()).map(WantedStep::Become)
}

/// Every way, since a description may itself begin with "you" or hold "leaving".
fn divisions<'w>(words: &'w [Token<'w>]) -> Vec<Division<'w>> {
    let mut found = vec![Division { description: words, part: None, left: None }];
    let mut also = |shorten: &dyn Fn(Division<'w>) -> Option<Division<'w>>| {
        found.extend(found.clone().into_iter().filter_map(shorten));
    };
    let without_part = |whole: Division<'w>| match whole.description {
        _ if whole.part.is_some() => None,
        [Word("part"), Number(part), description @ ..]
        | [description @ .., Word("in"), Word("part"), Number(part)] => {
            Some(Division { description, part: Some(*part), ..whole })
        }
        _ => None,
    };
    also(&|whole| match whole.description {
        [Word("you" | "computer"), description @ ..]
        | [Word("player"), Number(1 | 2), description @ ..] => {
            Some(Division { description, ..whole })
        }
        _ => None,
    });
    also(&without_part);
    also(&|whole| {
        Some(Division { description: whole.description.strip_prefix(&[Word("moved")])?, ..whole })
    });
    also(&|whole| {
        let at = whole.description.iter().rposition(|word| *word == Word("leaving"))?;
        let left = Some(states(&whole.description[at + 1..]).ok()?);
        Some(Division { description: &whole.description[..at], left, ..whole })
    });
    // The part may be named before "leaving".
    also(&without_part);
    found
}

/// The same for a description however its lists of numbers are put: "4 to 6", "4, 5 and 6" or
/// "6, 5 and 4".
fn loosely<'w>(description: &[Token<'w>]) -> Vec<Token<'w>> {
    const LONGEST_RANGE: i64 = 64;
    let in_list = |word: &Token| matches!(word, Number(_) | Word("and" | "to"));
    let mut words = Vec::new();
    for run in description.chunk_by(|a, b| in_list(a) && in_list(b)) {
        let mut numbers: Vec<_> = match *run {
            [Number(low), Word("to"), Number(high)]
                if (1..=LONGEST_RANGE).contains(&high.saturating_sub(low)) =>
            {
                (low..=high).collect()
            }
            [Number(_), .., Word("and"), Number(_)] if !run.contains(&Word("to")) => {
                run.iter().filter_map(|n| n.integer().ok()).collect()
            }
            _ => {
                words.extend(run);
                continue;
            }
        };
        numbers.sort_unstable();
        words.extend([Word("and")].into_iter().chain(numbers.into_iter().map(Number)));
    }
    words
}

/// Are these the same words, whether the verb is an order or in the past tense? A word that sounds
/// like a number stands for it where the script's own words have that number.
fn is_same(said: &[Token], own: &[Token]) -> bool {
    let is_same = |(at, pair)| match pair {
        (&Word(word), &Number(number)) => sound_alike(word).is_some_and(|n| n as i64 == number),
        (&Word(a), &Word(b)) if at == 0 => past_tense(a).unwrap_or(a) == past_tense(b).unwrap_or(b),
        (a, b) => a == b,
    };
    said.len() == own.len() && said.iter().zip(own).enumerate().all(is_same)
}

/// The steps whose description is one of these, or else is loosely one of them.
fn described_as(part: &Part, divisions: &[&Division]) -> Result<Vec<Step>, MoveError> {
    let (mut found, mut near) = (Vec::new(), Vec::new());
    let Some(longest) = divisions.first() else { return Ok(found) };
    let named: Vec<_> = longest.description.iter().filter_map(|word| word.natural().ok()).collect();
    let forms: Vec<_> = (divisions.iter())
        .map(|one| {
            (
                one.description,
                loosely(one.description),
                one.left.as_ref().map(|left| (left, part.find_step(left).ok())),
            )
        })
        .collect();
    for step in part.described_steps(&named)? {
        let Some(own) = step.description().map(fold) else { continue };
        let own = plain_tokens(&own);
        // What is left may be said as a state, or as its piles.
        let piles = step.piles_left().map(|piles| piles.iter().map(|&has| has as i64).collect());
        let piles = piles.map(|piles| WantedStep::Become(vec![piles]));
        let mut fitting = forms.iter().filter(|(.., left)| {
            left.as_ref().is_none_or(|(said, leaving)| {
                leaving.as_ref() == Some(&step) || Some(*said) == piles.as_ref()
            })
        });
        let is_count = |said: &[Token]| matches!(own[..], [Word("take"), count] if said == [count]);
        if fitting.clone().any(|(said, ..)| is_same(said, &own) || is_count(said)) {
            found.push(step);
        } else if fitting.any(|(_, loose, _)| is_same(loose, &loosely(&own))) {
            near.push(step);
        }
    }
    Ok(if found.is_empty() { near } else { found })
}

/// `None` if the folded text is in no such words. If it `is_a_take` too, as "leave 3" may be, then a
/// state that no move leaves is not an error.
pub fn find(text: &str, position: &Position, is_a_take: bool) -> Result<Option<Move>, MoveError> {
    let words = plain_tokens(text);
    let (divisions, mut found, mut error) = (divisions(&words), Vec::new(), None);
    for (index, part) in
        position.parts().iter().enumerate().filter(|(_, part)| part.script().is_some())
    {
        let is_here = |division: &&Division| division.part.is_none_or(|n| n == index as i64 + 1);
        let here: Vec<_> = divisions.iter().filter(is_here).collect();
        let mut steps = described_as(part, &here)?;
        let left = here.iter().find_map(|division| match division.description {
            [Word("leave" | "left" | "become"), left @ ..] => states(left).ok(),
            _ => None,
        });
        match left.filter(|_| steps.is_empty()).map(|left| part.find_step(&left)) {
            Some(Ok(step)) => steps.push(step),
            Some(Err(cause)) => error = Some(cause).filter(|_| !is_a_take),
            None => {}
        }
        found.extend(steps.into_iter().map(|step| position.in_part(index, step)));
    }
    match found[..] {
        [] => error.map_or(Ok(None), Err),
        _ => Move::only(&found).map(Some),
    }
}

/// The moves that fit the first of these folded texts that fits any, though it is none's description.
pub fn fitting(texts: &[String], position: &Position) -> Result<Vec<Move>, MoveError> {
    let words: Vec<_> = texts.iter().map(|text| plain_tokens(text)).collect();
    let mut said = Vec::new();
    for (text, words) in words.iter().enumerate() {
        let wordings =
            divisions(words).into_iter().map(|it| (text, Wording::new(it.description), it));
        said.extend(wordings.filter(|(_, wording, _)| wording.has_words()));
    }
    let Some(last) = words.last().filter(|_| !said.is_empty()) else { return Ok(Vec::new()) };
    let named: Vec<_> = last.iter().filter_map(|word| word.natural().ok()).collect();
    // Each with its text, and whether it is only a part of a list: "turn 3" for "turn 3 and 5".
    let mut found = Vec::new();
    for (index, part) in position.parts().iter().enumerate().filter(|(_, it)| it.script().is_some())
    {
        for step in part.described_steps(&named)? {
            let Some(own) = step.description().map(fold) else { continue };
            let own = Wording::new(&plain_tokens(&own));
            let leaves = |left| part.find_step(left).is_ok_and(|found| found == step);
            let fits = said.iter().filter_map(|(text, wording, division)| {
                let is_whole = own.fit(wording)?;
                let is_here = division.part.is_none_or(|n| n == index as i64 + 1);
                (is_here && division.left.as_ref().is_none_or(leaves)).then_some((*text, !is_whole))
            });
            if let Some(rank) = fits.min() {
                found.push((rank, position.in_part(index, step)));
            }
        }
    }
    let best = found.iter().map(|&(rank, _)| rank).min();
    Ok(found.into_iter().filter(|&(rank, _)| Some(rank) == best).map(|(_, it)| it).collect())
}
