//! Numbers that are written in words.

use super::vocabulary::sound_alike;
use crate::text::Token::{self, Number, Word};
use crate::text::{fold, tokens};

const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen";
/// From twenty.
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";
const SCALES: [(&str, u64); 5] = [
    ("trillion", 1_000_000_000_000),
    ("billion", 1_000_000_000),
    ("million", 1_000_000),
    ("thousand", 1000),
    ("hundred", 100),
];

fn place_in(names: &str, word: Option<&&str>) -> Option<u64> {
    names.split(' ').position(|name| Some(&name) == word).map(|place| place as u64)
}

/// The ordinal at the start of these words, and how many it takes up.
pub fn ordinal(words: &[&str]) -> Option<(u64, usize)> {
    match (place_in(TENS, words.first()), place_in(ORDINALS, words.get(1))) {
        (Some(tens), Some(ones @ ..9)) => Some((20 + 10 * tens + ones + 1, 2)),
        _ => Some((place_in(ORDINALS, words.first())? + 1, 1)),
    }
}

/// The number at the start of these words, and how many it takes up.
pub fn cardinal(words: &[&str]) -> Option<(u64, usize)> {
    scaled(words, &SCALES)
}

/// A number that uses only these scales, largest first.
fn scaled(words: &[&str], scales: &[(&str, u64)]) -> Option<(u64, usize)> {
    let Some((&(name, scale), smaller)) = scales.split_first() else {
        return match (place_in(TENS, words.first()), place_in(SMALL, words.get(1))) {
            (Some(tens), Some(ones @ 1..=9)) => Some((20 + 10 * tens + ones, 2)),
            (Some(tens), _) => Some((20 + 10 * tens, 1)),
            _ => Some((place_in(SMALL, words.first())?, 1)),
        };
    };
    let (head, used) = scaled(words, smaller)?;
    if words.get(used) != Some(&name) {
        return Some((head, used));
    }
    let start = used + 1 + usize::from(words.get(used + 1) == Some(&"and"));
    let whole = head.checked_mul(scale)?;
    Some(match scaled(&words[start..], smaller) {
        Some((tail, more)) => (whole.checked_add(tail)?, start + more),
        None => (whole, used + 1),
    })
}

/// The tokens of folded text, with the numbers that are spelled out read, and no mark at its end.
pub fn plain_tokens(text: &str) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    for clause in text.trim_end_matches(['.', '!']).split_inclusive([',', '.']).map(tokens) {
        let words: Vec<_> =
            clause.iter().map(|token| if let Word(word) = token { *word } else { "" }).collect();
        let mut at = 0;
        while let Some(&token) = clause.get(at) {
            let spelled = cardinal(&words[at..])
                .and_then(|(n, length)| Some((Number(n.try_into().ok()?), length)));
            let (token, length) = spelled.unwrap_or((token, 1));
            match (found.last_mut(), token) {
                (Some(last @ Word("minus" | "negative")), Number(n)) => {
                    *last = Number(n.wrapping_neg())
                }
                _ => found.push(token),
            }
            at += length;
        }
    }
    found
}

/// For each word of a transcription, the number that it is or sounds like.
pub fn numbers_heard(text: &str) -> Vec<Option<u64>> {
    let number = |token| match token {
        Word(word @ ("won" | "to" | "too" | "for")) => sound_alike(word),
        other => other.natural().ok(),
    };
    plain_tokens(&fold(text)).into_iter().map(number).collect()
}
