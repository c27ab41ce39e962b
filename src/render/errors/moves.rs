//! Why a move was refused, with one that would work.

use super::{Worded, graphs, text_cause};
use crate::game::shape::Square;
use crate::game::{Move, MoveError};
use crate::render::family::board::square;
use crate::render::family::heaps::{self, what_is_left};
use crate::render::family::scripted::{in_full, own_words};
use crate::render::family::{Tense, lettered};
use crate::render::moves::typed;
use crate::render::text::{Text, notation};
use crate::render::words::{commas, counted, or, quoted, ranges, runs};

/// Ascending numbers, in few words however many they are.
fn counts(allowed: &[u64]) -> Text {
    match allowed.len() {
        4.. if runs(allowed).count() == 1 => ranges(allowed).into(),
        6.. => text!("{} and so on", commas(&allowed[..4])),
        _ => or(allowed),
    }
}

/// A cause without its full stop, or a whole question.
fn move_cause(error: &MoveError) -> Text {
    match error {
        MoveError::Fault(fault) => notation(fault),
        MoveError::Number(error) => text_cause(error),
        MoveError::UnknownWord(word) if word.contains(char::is_alphabetic) => {
            text!("The word {} is no part of a move here", quoted(word))
        }
        MoveError::UnknownWord(sign) => text!("The sign {} is no part of a move", quoted(sign)),
        MoveError::UnreadableTake => "A move here is a pile, then a count".into(),
        MoveError::SeveralPiles => "A move here takes from one pile only".into(),
        MoveError::UnreadableSquares => {
            "A move here is the row and column of one square, or of two".into()
        }
        MoveError::UnreadableBecome => {
            "A move here is the word become, then the state that it leaves".into()
        }
        MoveError::UnreadableOnGraph => "A move here names a vertex, or the ends of an edge".into(),
        MoveError::OnGraph(error) => graphs::move_cause(error),
        MoveError::NotInBraces => "A move here is one of the options in the braces".into(),
        MoveError::InSeveralParts => "More than one part has that move, so name its part".into(),
        MoveError::WhichPile { .. } => "From which pile?".into(),
        MoveError::HowMany { pile } => text!("How many from pile {pile}?"),
        MoveError::WhichOrder(..) => "Which number is the pile?".into(),
        MoveError::WhichRow => "In which row?".into(),
        MoveError::WhichColumn => "In which column?".into(),
        MoveError::WhichPart { parts } => {
            text!("A move in a sum starts with its part, from 1 to {parts}")
        }
        MoveError::NoPart { part, parts: 1 } => {
            text!("There is no part {part}: this game is not a sum")
        }
        MoveError::NoPart { part, parts } => {
            text!("There is no part {part}: the parts are 1 to {parts}")
        }
        MoveError::NoPile { pile, piles: 1 } => {
            text!("There is no pile {pile}: the only pile is pile 1")
        }
        MoveError::NoPile { pile, piles } => {
            text!("There is no pile {pile}: the piles are 1 to {piles}")
        }
        MoveError::EmptyPile { pile } => text!("Pile {pile} is empty"),
        MoveError::ZeroCount { .. } => "Cannot take 0: a move takes at least 1 stick".into(),
        MoveError::TooMany { pile, count, has } => {
            text!("Cannot take {count}: pile {pile} has only {}", counted(has, "stick"))
        }
        MoveError::CountNotAllowed { count, rule, .. } => {
            text!("Cannot take {count}: a move in this game takes {}", heaps::takes(rule))
        }
        MoveError::CannotLeave { count, digit, .. } => {
            text!("In this game a take of {count} must {}", what_is_left(*digit))
        }
        MoveError::LeavesOther { pile, claimed } => {
            text!("That take would not leave {} in pile {pile}", claimed)
        }
        MoveError::EqualHeaps { .. } => "That take must leave piles of different sizes".into(),
        MoveError::UnreadableSplit => {
            "A split names the two or three piles that it leaves, after the word into".into()
        }
        MoveError::WrongTotal { rest, .. } => {
            text!("The piles that are left must add up to {rest}")
        }
        MoveError::BadCut { pile, cut } => {
            text!(
                "Pile {pile} cannot split before stick {cut}: that stick and the one before must both stay"
            )
        }
        MoveError::NoSplitting => "A Nim pile cannot be split".into(),
        MoveError::BadStart { pile, count, last } => {
            text!("A take of {count} from pile {pile} must start at 1 to {last}")
        }
        MoveError::NoPin { pin, last } => text!("There is no pin {pin}: the row is 1 to {last}"),
        MoveError::PinIsDown(pin) => text!("Pin {pin} is down already"),
        MoveError::PinsApart => "A move knocks down 1 pin, or 2 that are side by side".into(),
        MoveError::OffBoard { rows, columns } => {
            let last = Square { row: rows - 1, column: columns - 1 };
            let limits = text!("rows are 0 to {} and columns 0 to {}", last.row, last.column);
            let limits = limits.or_lettered(format!("squares are a1 to {}", lettered::name(last)));
            text!("That is off the board: {}", limits)
        }
        MoveError::EmptySquare(at) => text!("{} is empty", square(*at).capital()),
        MoveError::NotAdjacent => "The two squares must share an edge".into(),
        MoveError::NeedsPair => "In Cram a move removes two squares, not one".into(),
        MoveError::NotAMove => "That is not a legal move here".into(),
        MoveError::NoSuchTake { pile, count, allowed } => match allowed[..] {
            [] => text!("No move here only takes sticks from pile {pile}"),
            _ => text!("Cannot take {count}: from pile {pile} you may take {}", counts(allowed)),
        },
        MoveError::NoMoveAt(at, word) => {
            text!("No move is made at {}, which is {}", square(*at), notation(word))
        }
        MoveError::WhichMove { count, two } => {
            let ways = two.iter().map(|way| {
                let part = way.part.map(|part| format!("part {part}: ")).unwrap_or_default();
                let own = own_words(&way.description)
                    .filter(|_| two[0].description != two[1].description);
                let full = || in_full(&way.description, &way.left, Tense::Plain);
                text!("{part}{}", own.unwrap_or_else(full))
            });
            let ways = Text::join(ways, "; or ");
            let some = if *count > 2 { ", for example," } else { "" };
            text!("That fits {count} moves. Which one? Type{some} {}.", ways)
        }
        MoveError::NotAnOption { .. } => "No move leaves that state".into(),
    }
}

/// With a form of some command that works.
pub fn move_with_example(error: &MoveError, example: Option<&str>) -> Text {
    with_example(error, example.map(notation))
}

fn with_example(error: &MoveError, example: Option<Text>) -> Text {
    use MoveError::{Fault, HowMany, WhichColumn, WhichMove, WhichOrder, WhichPile, WhichRow};
    let cause = move_cause(error);
    match example {
        _ if matches!(
            error,
            Fault(_)
                | WhichPile { .. }
                | HowMany { .. }
                | WhichOrder(..)
                | WhichMove { .. }
                | WhichRow
                | WhichColumn
        ) =>
        {
            cause
        }
        Some(example) => text!("{}; try {}.", cause, example),
        None => text!("{}.", cause),
    }
}

/// With legal moves that are near to what was meant.
pub fn move_with_suggestions(error: &MoveError, legal: &[Move]) -> Text {
    let takes: Vec<_> =
        legal.iter().filter_map(|m| Some((notation(m), m.step().take()?))).collect();
    let cure = match (error, &takes[..]) {
        (MoveError::WhichPile { .. }, [(_, take), ..]) if take.pins().is_some() => {
            return text!("Which pins? Give their numbers, as in {}.", typed(&legal[0]));
        }
        (MoveError::WhichPile { .. }, [(typed, _), ..]) => {
            text!("Type the pile first, as in {}.", typed)
        }
        (MoveError::HowMany { .. }, [(typed, take), ..]) => {
            text!("Type {} to take {}.", typed, take.count)
        }
        (MoveError::WhichOrder(..), [_, ..]) => {
            let ways =
                takes.iter().map(|(typed, take)| text!("{} for pile {}", typed, take.pile + 1));
            text!("Type {}.", Text::join(ways, ", or "))
        }
        _ => return with_example(error, legal.first().map(typed)),
    };
    text!("{} {}", move_cause(error), cure)
}

impl Worded for MoveError {
    fn words(&self) -> Text {
        let example = match self {
            Self::NotAnOption { example } => example.as_deref(),
            _ => None,
        };
        move_with_example(self, example)
    }
}
