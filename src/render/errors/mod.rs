//! Errors in words, with a file for each kind of error.

mod graphs;
mod letters;
mod moves;
mod positions;
mod solve;
mod store;

use std::fmt::{self, Display};

pub(super) use self::letters::needs_letters;
pub(super) use self::moves::{move_with_example, move_with_suggestions};
pub(super) use self::store::io_cause;
use super::text::{Text, notation};
use super::words::quoted;
use crate::game::{MoveError, NotationError};
use crate::solver::SolveError;
use crate::store::StoreError;
use crate::text::{MAX_LINE, TextError};

/// An error that can say what went wrong.
pub(super) trait Worded {
    fn words(&self) -> Text;
}

/// Scripts and the library read errors as plain text.
macro_rules! displayed_as_words {
    ($($error:ty),*) => {$(
        impl Display for $error {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(&self.words().printed())
            }
        }
    )*};
}

displayed_as_words!(NotationError, MoveError, SolveError, StoreError, crate::message::Refusal);

fn text_cause(error: &TextError) -> Text {
    match error {
        TextError::LineTooLong => {
            text!("That line is longer than the limit of {} kilobytes", MAX_LINE >> 10)
        }
        TextError::MayBeCut(limit) => {
            text!("That line reached the terminal's limit of {limit} bytes, so it may be cut")
        }
        TextError::NotUnicode => "That line is not valid UTF-8 text".into(),
        TextError::Control('\0') => {
            "That line holds a control character, code 0; save UTF-16 with a byte-order mark".into()
        }
        TextError::Control(c) => text!("That line holds a control character, code {}", *c as u32),
        TextError::Negative => "A number here cannot be negative".into(),
        TextError::TooLarge => text!("That number is too large: the limit is {}", i64::MAX),
        TextError::NotANumber(word) => text!("{} is not a whole number", quoted(word)),
        TextError::Ellipsis => {
            "Dots that mean \"and so on\" cannot be read: give every number".into()
        }
    }
}

/// A cause and a form that works, in one sentence.
pub(super) fn text_with_example(error: &TextError, example: &str) -> Text {
    text!("{}; try {}.", text_cause(error), notation(example))
}
