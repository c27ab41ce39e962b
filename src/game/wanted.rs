//! A move as someone asks for it. It may not be legal: `Position::find_move` says.

use std::fmt;

use super::braces::TermSum;
use super::error::MoveError;
use crate::text::Token::{self, Word};
use crate::text::{check_no_ellipsis, fold, tokens, without_full_stop};

/// It displays in notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WantedMove {
    /// From 1.
    pub part: Option<u64>,
    pub step: WantedStep,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WantedStep {
    /// `2.3` or `1.2 1.3`. Each family has its own use for them: a pile and a count, or squares.
    Pairs(Vec<(u64, u64)>),
    Take(WantedTake),
    /// The states that the move leaves.
    Become(Vec<Vec<i64>>),
    /// A vertex or the ends of an edge, each by its number or its name.
    Vertices(Vec<String>),
    /// What the move leaves, in stars and braces.
    BecomeSum(TermSum),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WantedTake {
    /// From 1.
    pub pile: u64,
    pub count: u64,
    pub place: Place,
}

/// Where in its pile a take is. Tokens count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    End,
    /// It starts at this token.
    At(u64),
    /// It starts at the first of these tokens, and the pile is also split before the second.
    AtAndCut(u64, u64),
    /// It splits the pile into these two or three heaps, then zeros.
    Leaving([u64; 3]),
}

impl WantedStep {
    /// For a game of piles.
    pub(super) fn as_take(&self) -> Option<WantedTake> {
        match *self {
            Self::Take(take) => Some(take),
            Self::Pairs(ref pairs) if let [(pile, count)] = pairs[..] => {
                Some(WantedTake { pile, count, place: Place::End })
            }
            _ => None,
        }
    }
}

impl WantedMove {
    /// Reads notation: `2.3`, `1.2 at 4 and 9`, `0.1 0.2`, `become 5 + 2`, `become *2`, `vertex 4`
    /// or `edge 1-2`, after any `part 2:`.
    pub fn parse(text: &str) -> Result<Self, MoveError> {
        let text = fold(text);
        check_no_ellipsis(&text)?;
        let all = tokens(&text);
        let (part, words) = match &all[..] {
            [Word("part"), number, rest @ ..] => (Some(number.natural()?), rest),
            words => (None, words),
        };
        let take = |pile: Token, count: Token, place| -> Result<_, MoveError> {
            Ok(WantedStep::Take(WantedTake {
                pile: pile.natural()?,
                count: count.natural()?,
                place,
            }))
        };
        let step = match *words {
            [Word("become"), Word("*" | "{"), ..] => {
                let left = text.split_once("become").map_or("", |(_, left)| left);
                let left = TermSum::parse(without_full_stop(left));
                WantedStep::BecomeSum(left.map_err(|_| MoveError::NotInBraces)?)
            }
            [Word("become"), ref left @ ..] => WantedStep::Become(parse_states(left)?),
            [Word("vertex" | "edge"), ref ends @ ..] if let Some(labels) = parse_labels(ends) => {
                WantedStep::Vertices(labels)
            }
            [pile, count, Word("at"), start] => take(pile, count, Place::At(start.natural()?))?,
            [pile, count, Word("at"), start, Word("and"), cut] => {
                take(pile, count, Place::AtAndCut(start.natural()?, cut.natural()?))?
            }
            _ => {
                let numbers =
                    words.iter().map(|word| word.natural()).collect::<Result<Vec<_>, _>>()?;
                let (pairs @ [_, ..], []) = numbers.as_chunks() else {
                    return Err(MoveError::NotAMove);
                };
                WantedStep::Pairs(pairs.iter().map(|&[a, b]| (a, b)).collect())
            }
        };
        Ok(Self { part, step })
    }
}

/// `4`, or `1-2`. A number after `#` is never taken for a name.
fn parse_labels(words: &[Token]) -> Option<Vec<String>> {
    let label = |words: &[Token]| match words {
        [Token::Number(number @ 0..)] => Some(number.to_string()),
        [Word("#"), Token::Number(number @ 0..)] => Some(format!("#{number}")),
        _ => None,
    };
    words.split(|word| *word == Word("-")).map(label).collect()
}

/// What a move leaves: `2 4 + 1`, `empty` or `nothing`.
pub fn parse_states(words: &[Token]) -> Result<Vec<Vec<i64>>, MoveError> {
    if words == [Word("nothing")] {
        return Ok(Vec::new());
    }
    let state = |words: &[Token]| match words {
        [] => Err(MoveError::NotAMove),
        [Word("empty")] => Ok(Vec::new()),
        _ => words.iter().map(|word| Ok(word.integer()?)).collect(),
    };
    words.split(|word| *word == Word("+")).map(state).collect()
}

/// `become 5 + 2`.
pub(super) fn write_become(f: &mut fmt::Formatter, states: &[Vec<i64>]) -> fmt::Result {
    f.write_str(if states.is_empty() { "become nothing" } else { "become" })?;
    states.iter().enumerate().try_for_each(|(index, state)| {
        f.write_str(if index == 0 { "" } else { " +" })?;
        write_state(f, state)
    })
}

/// Each number after a space.
pub(super) fn write_state(f: &mut fmt::Formatter, state: &[i64]) -> fmt::Result {
    f.write_str(if state.is_empty() { " empty" } else { "" })?;
    state.iter().try_for_each(|number| write!(f, " {number}"))
}

impl fmt::Display for WantedTake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.pile, self.count)?;
        match self.place {
            Place::End => Ok(()),
            Place::At(start) => write!(f, " at {start}"),
            Place::AtAndCut(start, cut) => write!(f, " at {start} and {cut}"),
            Place::Leaving([a, b, 0]) => write!(f, " into {a} and {b}"),
            Place::Leaving([a, b, c]) => write!(f, " into {a}, {b} and {c}"),
        }
    }
}

impl fmt::Display for WantedMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.part.map_or(Ok(()), |part| write!(f, "part {part}: "))?;
        match &self.step {
            WantedStep::Take(take) => take.fmt(f),
            WantedStep::Become(states) => write_become(f, states),
            WantedStep::Vertices(labels) => {
                write!(
                    f,
                    "{} {}",
                    if labels.len() == 1 { "vertex" } else { "edge" },
                    labels.join("-")
                )
            }
            WantedStep::BecomeSum(sum) => write!(f, "become {sum}"),
            WantedStep::Pairs(pairs) => {
                let pairs: Vec<_> = pairs.iter().map(|(a, b)| format!("{a}.{b}")).collect();
                f.write_str(&pairs.join(" "))
            }
        }
    }
}
