//! Letters and their ranges: "for m from 2 to 9 and n from 10 to 19".

use super::context::Context;
use super::position::read_position;
use super::words::spoken_numbers;
use crate::game::{LetterError, LetterRange, NotationError, Rule};
use crate::text::{TextError, fold, split_word};

/// The first word, folded, and the rest.
fn next_word(text: &str) -> (String, &str) {
    let (word, rest) = split_word(text);
    (fold(word), rest)
}

fn as_letter(word: &str) -> Option<char> {
    word.parse().ok().filter(char::is_ascii_lowercase)
}

/// The letter and the text after "from", if the text begins as "and for n from" does.
fn opening(mut text: &str) -> Option<(char, &str)> {
    for link in ["and", "for"] {
        let (word, rest) = next_word(text);
        text = if word == link { rest } else { text };
    }
    let (letter, rest) = next_word(text);
    let (from, rest) = next_word(rest);
    as_letter(&letter).filter(|_| from == "from").zip(Some(rest))
}

/// The text before the first word at which `is_end` holds, and the text from there on.
fn split_where(text: &str, is_end: impl Fn(&str) -> bool) -> (&str, &str) {
    let mut rest = text;
    while !rest.is_empty() && !is_end(rest) {
        rest = rest.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim_start());
    }
    (text[..text.len() - rest.len()].trim_end(), rest)
}

/// One end of a range, in digits or in words, and the text after it.
fn bound(text: &str) -> Result<(u64, &str), LetterError> {
    let (number, rest) = split_where(text, |rest| {
        let word = next_word(rest).0;
        let word = word.trim_end_matches(['.', ',']);
        matches!(word, "to" | "losing") || Rule::parse(word).is_some() || opening(rest).is_some()
    });
    match spoken_numbers(number).as_deref() {
        Ok(&[number]) => Ok((number, rest)),
        Err(error @ (TextError::Negative | TextError::TooLarge)) => {
            Err(LetterError::Bound(error.clone()))
        }
        _ => Err(LetterError::Malformed),
    }
}

/// Is this "for" and a letter, however the range is then written? "For a" may begin other words.
fn begins_ranges(text: &str) -> bool {
    let (first, rest) = next_word(text);
    let letter = || next_word(rest).0.split('=').next().and_then(as_letter);
    first == "for" && (opening(rest).is_some() || letter().is_some_and(|letter| letter != 'a'))
}

/// The ranges in a text, if it has any, and the text without them.
pub fn split_ranges(text: &str) -> Result<(Vec<LetterRange>, String), NotationError> {
    let (before, mut rest) = split_where(text, begins_ranges);
    if rest.is_empty() {
        return Ok((Vec::new(), text.into()));
    }
    let mut ranges = Vec::new();
    while let Some((letter, after)) = opening(rest) {
        let (first, after) = bound(after)?;
        let (to, after) = next_word(after);
        let (last, after) = bound(if to == "to" { after } else { "" })?;
        ranges.push(LetterRange { letter, first, last });
        rest = after;
    }
    if ranges.is_empty() {
        return Err(LetterError::Malformed.into());
    }
    Ok((ranges, format!("{} {rest}", before.trim_end_matches(',')).trim().into()))
}

/// The notation for a position with these letters in it. A word that holds one stays as it is.
pub fn read_pattern(text: &str, ranges: &[LetterRange], context: &Context) -> String {
    let is_letter = |c: char| c == 'x' || ranges.iter().any(|range| range.letter == c);
    let holds_letter = |word: &&str| {
        let word = fold(word);
        let mut names = word.split(|c: char| !c.is_alphabetic() && c != '_');
        word == "by" || names.any(|name| !name.is_empty() && name.chars().all(is_letter))
    };
    let words: Vec<_> = text.split_whitespace().collect();
    let read = |words: &[&str]| match words.join(" ") {
        text if holds_letter(&words[0]) => fold(&text),
        text if text.ends_with(',') => read_position(&text, context).0 + ",",
        text => read_position(&text, context).0,
    };
    let pieces = words.chunk_by(|a, b| holds_letter(a) == holds_letter(b)).map(read);
    pieces.collect::<Vec<_>>().join(" ").replace(" by ", "x")
}
