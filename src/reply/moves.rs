//! Moves in words.

use super::position::state;
use super::words::counted;
use crate::game::shape::Square;
use crate::game::{Move, Step};
use crate::text::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tense {
    /// "take"
    Plain,
    /// "took"
    Past,
}

pub fn square(square: Square) -> String {
    format!("row {}, column {}", square.row, square.column)
}

/// What a move does: "take 3 from pile 2". `description` is an outside game's own words.
pub fn action(chosen: &Move, description: Option<&str>, tense: Tense) -> String {
    let verb = |plain, past| if tense == Tense::Plain { plain } else { past };
    let words = match chosen.step() {
        Step::Take(take) if take.count == 0 => {
            format!("split pile {} into {} and {}", take.pile + 1, take.left, take.beyond)
        }
        Step::Take(take) if take.beyond > 0 => format!(
            "{} {} from pile {}, splitting it into {} and {}",
            verb("take", "took"),
            take.count,
            take.pile + 1,
            take.left,
            take.beyond
        ),
        Step::Take(take) => {
            format!("{} {} from pile {}", verb("take", "took"), take.count, take.pile + 1)
        }
        Step::Remove(first @ Square { row, column }, second) => {
            let squares = match second {
                None => square(*first),
                Some(next) if next.row == *row => {
                    format!("row {row}, columns {column} and {}", next.column)
                }
                Some(next) => format!("rows {row} and {}, column {column}", next.row),
            };
            format!("{} {squares}", verb("remove", "removed"))
        }
        Step::Become { to, .. } => {
            let states: Vec<_> = to.iter().map(state).collect();
            let left = if to.is_empty() { "nothing".into() } else { states.join(" plus ") };
            match description.map(|own| printable(own.trim_end_matches('.'))) {
                Some(own) if tense == Tense::Past => format!("moved: {own}, leaving {left}"),
                Some(own) => format!("{own}, leaving {left}"),
                None => format!("{} {left}", verb("leave", "left")),
            }
        }
    };
    if chosen.in_sum() { format!("{words}, in part {}", chosen.part() + 1) } else { words }
}

/// The action, and what a take leaves: "took 3 from pile 2, leaving 2".
pub fn effect(chosen: &Move, description: Option<&str>, tense: Tense) -> String {
    let words = action(chosen, description, tense);
    match chosen.step() {
        Step::Take(take) if take.left == 0 => format!("{words}, emptying it"),
        Step::Take(take) if take.beyond == 0 => format!("{words}, leaving {}", take.left),
        _ => words,
    }
}

/// A move to make, with how to type it where the words would not do.
pub fn advice(chosen: &Move) -> String {
    let words = action(chosen, None, Tense::Plain);
    match chosen.step() {
        Step::Take(take) if take.beyond == 0 && !chosen.in_sum() => words,
        _ => format!("{words}; type {chosen}"),
    }
}

/// Teaches the notation by one legal move.
pub fn example(chosen: &Move) -> String {
    match chosen.step() {
        Step::Take(take) if take.beyond == 0 && !chosen.in_sum() => {
            format!(
                "Type {chosen} to take {} from pile {}",
                counted(take.count, "stick"),
                take.pile + 1
            )
        }
        Step::Become { .. } => format!("Type the state that you leave, as in {chosen}"),
        _ => format!("Type {chosen} to {}", action(chosen, None, Tense::Plain)),
    }
}
