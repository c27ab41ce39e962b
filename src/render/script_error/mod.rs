//! A script's failure in words: where it happened, what went wrong, and the calls that led there.

mod problem;
mod rhai_terms;

use std::fmt::{self, Display, Formatter};

use super::words::{counted, signed};
use crate::script::Problem::{Memory, MostMemory};
use crate::script::{Asked, CallSite, HostNote, ScriptError};
use crate::text::printable;

/// The most characters that are repeated of a name, and of a message.
const NAME: usize = 60;
const MESSAGE: usize = 200;
/// The most calls that are told of a chain.
const CALLERS: usize = 3;

impl Display for ScriptError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Some(place) = self.place.as_ref().filter(|_| !self.is_stop()) else {
            return self.problem.fmt(f);
        };
        let CallSite { file, function, position } = &place.site;
        write!(f, "In {}", file.as_deref().map_or("eval".into(), name))?;
        if let Some(line) = position.line() {
            write!(f, ", line {line}, column {}", position.position().unwrap_or(1))?;
        }
        write!(f, ": {}", self.problem)?;
        match &place.asked {
            None => Ok(()),
            Some(Asked::Options(from)) if matches!(*self.problem, Memory(_) | MostMemory(_)) => {
                write!(f, " The state was {}, which may have too many moves.", state(from))
            }
            Some(Asked::Options(from)) => write!(f, " The state was {}.", state(from)),
            Some(Asked::Describe(from, to)) => {
                let to = if to.is_empty() {
                    "nothing".into()
                } else {
                    some(to, 3, " and ", |to| state(to))
                };
                write!(f, " The move was from state {} to {to}.", state(from))
            }
        }?;
        f.write_str(&chain(file.as_deref(), function.as_deref(), &place.callers))
    }
}

/// Such as " That is in ratio, called by score at line 7, called by choose at line 12." A file is
/// named where it changes.
fn chain<'a>(mut file: Option<&'a str>, function: Option<&str>, callers: &'a [CallSite]) -> String {
    if callers.is_empty() {
        return String::new();
    }
    let function_name =
        |function: &str| if function == "closure" { "a closure".into() } else { name(function) };
    let mut words = match function {
        Some(function) => format!(" That is in {},", function_name(function)),
        None => " That was".into(),
    };
    for (index, caller) in callers.iter().take(CALLERS).enumerate() {
        words += if index == 0 && function.is_none() { " reached" } else { " called" };
        let line = caller.position.line().unwrap_or(1);
        words += &match &caller.function {
            Some(function) => format!(" by {} at line {line}", function_name(function)),
            None => format!(" from line {line}"),
        };
        if std::mem::replace(&mut file, caller.file.as_deref()) != caller.file.as_deref() {
            words += &format!(" of {}", file.map_or("eval".into(), name));
        }
        words.push(',');
    }
    match callers.len().saturating_sub(CALLERS) {
        0 => format!("{}.", words.trim_end_matches(',')),
        more => format!("{words} and {} before that.", counted(more, "call")),
    }
}

fn state(numbers: &[i64]) -> String {
    if numbers.is_empty() {
        "empty".into()
    } else {
        some(numbers, 12, ", ", |number| signed(number))
    }
}

/// The first few items, and how many more there are.
fn some<T>(items: &[T], most: usize, between: &str, word: impl Fn(&T) -> String) -> String {
    let first = items.iter().take(most).map(word).collect::<Vec<_>>().join(between);
    match items.len().saturating_sub(most) {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

impl Display for HostNote {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Unsaid(lines) => {
                write!(f, "The script said too much: {} left out.", counted(lines, "more line"))
            }
            Self::Cut => f.write_str("cut short"),
        }
    }
}

fn name(text: &str) -> String {
    cut(text, NAME)
}

fn cut(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}, {}", printable(&text[..end]), HostNote::Cut),
        None => printable(text),
    }
}
