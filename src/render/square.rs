//! One square of a board, and those around it.

use super::family::board;
use super::reply::Reply;
use super::text::{Text, notation};
use crate::message::{Direction, SeenSquare, SquareHolds};

/// A square is free while it can be played, as it is to someone who lays dominoes.
fn state(holds: &SquareHolds) -> Text {
    match holds {
        SquareHolds::Filled => "is free".into(),
        SquareHolds::Removed => "is taken".into(),
        SquareHolds::Word(word) if word.is_empty() => "is empty".into(),
        SquareHolds::Word(word) => text!("shows {}", notation(word)),
    }
}

pub(super) fn square(seen: &SeenSquare) -> Reply {
    say!("{} {}.", board::square(seen.at).capital(), state(&seen.holds))
}

pub(super) fn around(seen: &[(Direction, SeenSquare)]) -> Reply {
    let each = seen.iter().map(|(direction, seen)| {
        let direction = match direction {
            Direction::Above => "Above",
            Direction::Left => "Left",
            Direction::Right => "Right",
            Direction::Below => "Below",
        };
        say!("{direction}: {} {}.", board::square(seen.at), state(&seen.holds))
    });
    each.sum::<Reply>() + say!("It is the only square.").when(seen.is_empty())
}
