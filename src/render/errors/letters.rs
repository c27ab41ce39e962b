//! Why a position with letters could not be read.

use super::{Worded, text_cause};
use crate::game::LetterError;
use crate::render::text::{Text, notation};
use crate::render::words::{and, counted, quoted};

const ONE_LETTER: &str = "wythoff 10 n for n from 0 to 50";
const TWO_LETTERS: &str = "wythoff m n for m from 0 to 5 and n from 0 to 9";

/// For a game of these numbers, which are more than the command varies.
pub fn needs_letters(command: &str, game: &str, numbers: &[u64]) -> Text {
    let (varied, letters, ranges) = match (command, numbers) {
        ("table", [m, n, ..]) => (2, "m n", format!("m from 0 to {m} and n from 0 to {n}")),
        _ => (1, "n", "n from 0 to 50".into()),
    };
    let fixed: String = numbers.iter().skip(varied).map(|number| format!(" {number}")).collect();
    text!(
        "A {command} varies only {}.\nIn a position of {}, choose which with letters, as in {}.",
        counted(varied, "number"),
        numbers.len(),
        notation(format!("{command} {game} {letters}{fixed} for {ranges}"))
    )
}

impl Worded for LetterError {
    fn words(&self) -> Text {
        match self {
            Self::Malformed => text!(
                "A range has a letter and two whole numbers, as in {}.",
                notation("for n from 0 to 50")
            ),
            Self::Bound(error) => text!("{}; try another range.", text_cause(error)),
            Self::Count(1) => text!(
                "A sequence or a period takes one letter with its range, and a table two; try {}.",
                notation(ONE_LETTER)
            ),
            Self::Count(_) => text!(
                "A table takes two letters with their ranges, and a sequence one; try {}.",
                notation(TWO_LETTERS)
            ),
            Self::Twice(letter) => text!("The letter {letter} has two ranges; use two letters."),
            Self::Unused(letter) => {
                text!("The letter {letter} is not in the position; put it in place of a number.")
            }
            Self::Backwards(first, last) => {
                text!("No number runs from {first} up to {last}; give the lower first.")
            }
            Self::Arithmetic(term) => text!(
                "A letter stands for a whole number alone, so {} cannot be read.\nArithmetic needs a script. To add a Nim pile, name it, as in {}.",
                quoted(term),
                notation("kayles n + nim 1")
            ),
            Self::NotADigit => text!("In a code or a board's row, a letter stands for one digit."),
            Self::At(values, cause) => {
                let values = values.iter().map(|(letter, value)| format!("{letter} is {value}"));
                text!("There is no position where {}.\n{}", and(values), cause.words())
            }
        }
    }
}
