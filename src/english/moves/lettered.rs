//! Squares that are named as `c1`: the column as a letter from a, and the row from 1 at the top.
//!
//! Such words are squares only where there is a board, since `p2` is also pile 2, and `r1 c2` is
//! row 1, column 2.

use super::squares::one_square;
use super::terms::{Term, terms};
use crate::english::verbs::{is_past_tense, past_tense};
use crate::english::words::{Kind, Word, read_words};
use crate::game::{MoveError, Position};

/// Row 0 of `a0`, which is off every board.
const NO_ROW: u64 = u32::MAX as u64;

/// From 0. Letters that have another use are a column only on a board that is `width` wide enough.
fn column(letters: &str, width: u64) -> Option<u64> {
    let is_name =
        (1..=3).contains(&letters.len()) && letters.bytes().all(|c| c.is_ascii_lowercase());
    let digits = is_name.then(|| letters.bytes().map(|letter| u64::from(letter - b'a') + 1))?;
    let column = digits.fold(0, |number, digit| number * 26 + digit) - 1;
    (column < width || letters.len() == 1 && !matches!(letters, "p" | "r")).then_some(column)
}

/// The rows and columns, from 0, if the text is nothing but squares: `c1`, `a1b1` or `a1-b1`.
fn squares(mut text: &str, width: u64) -> Option<Vec<(u64, u64)>> {
    let mut found = Vec::new();
    while !text.is_empty() {
        let (letters, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let row = rest[..digits].parse::<u32>().ok()?.checked_sub(1).map_or(NO_ROW, u64::from);
        found.push((row, column(letters, width)?));
        text = rest[digits..].trim_start_matches([',', '-']);
    }
    Some(found)
}

fn word(text: impl ToString, kind: Kind) -> Word {
    Word { text: text.to_string(), kind, typed: String::new(), marks: String::new() }
}

/// The same words, with each lettered square or column given by number.
fn by_numbers(words: &[Word], width: u64, has_script: bool) -> Vec<Word> {
    let is_row = |word: &Word| {
        let number = word.text.strip_prefix('r').filter(|_| column("r", width).is_none());
        word.is("row|rows") || number.is_some_and(|number| number.parse::<u64>().is_ok())
    };
    let names_row = words.iter().any(is_row);
    let (mut found, mut rest, mut has_square) = (Vec::new(), words, false);
    while let [first, after @ ..] = rest {
        // Dictation puts a space between the letter and the number.
        let (text, later) = match after {
            [row, later @ ..]
                if first.text.len() == 1
                    && first.kind == Kind::Plain
                    && row.number().is_some()
                    && !later.first().is_some_and(|next| next.is_numeric() || next.is("point")) =>
            {
                (format!("{}{}", first.text, row.text), later)
            }
            _ => (first.text.clone(), after),
        };
        let follows_column = found.last().is_some_and(|before: &Word| before.is("column"));
        if let Some(squares) = squares(&text, width).filter(|_| !names_row) {
            for (row, column) in squares {
                found.push(word("square", Kind::Plain));
                found.push(word(format!("{row}.{column}"), Kind::Notation));
            }
            (rest, has_square) = (later, true);
            continue;
        }
        // Beside a row's number, which counts from 0, a letter would suggest that it counts from 1.
        found.push(match column(&first.text, width).filter(|_| follows_column && !names_row) {
            Some(column) if first.text.len() == 1 => word(column, Kind::Number(column)),
            _ => first.clone(),
        });
        rest = after;
    }
    // A script has its own verb, as in "ate c1" or "turn a1 and c3".
    if let Some(verb) = found.first_mut().filter(|_| has_square && has_script)
        && (is_past_tense(&verb.text) || past_tense(&verb.text).is_some())
    {
        *verb = word("play", Kind::Plain);
    }
    found
}

/// The terms of these words, as they are meant in this position.
pub fn terms_in(words: &[Word], position: &Position) -> Result<Vec<Term>, MoveError> {
    let boards = position.parts().iter().filter_map(|part| part.appearance().board_size());
    match boards.map(|[_, columns]| columns).max() {
        Some(width) => terms(&by_numbers(words, width, position.has_script())),
        None => terms(words),
    }
}

/// The row and the column, from 0, of the one square that a text names in words or by letter.
pub fn lettered_square(text: &str, position: &Position) -> Option<(u64, u64)> {
    one_square(&terms_in(&read_words(text), position).ok()?, position)
}
