//! `square`: what is on one square of a board, or on those around it.

use super::MISUSED;
use super::look::{Selected, select_part};
use crate::english::Arguments;
use crate::game::shape::Square;
use crate::game::{Appearance, MoveError, Part};
use crate::message::{Direction, Look, Message, Refusal, SeenSquare, Snapshot, SquareHolds};

/// `None` off the board.
fn see(part: &Part, row: u64, column: u64) -> Option<SeenSquare> {
    let [rows, columns] = part.appearance().board_size()?;
    let at = (row < rows && column < columns)
        .then_some(Square { row: row as u32, column: column as u32 })?;
    let holds = match part.appearance() {
        Appearance::Board(shape) if shape.is_filled(at) => SquareHolds::Filled,
        Appearance::Board(_) => SquareHolds::Removed,
        Appearance::LaidOutBoard(layout) => SquareHolds::Word(layout.word(at).into()),
        Appearance::Piles(_)
        | Appearance::LaidOutPiles(_)
        | Appearance::Numbers(..)
        | Appearance::Graph(_) => {
            return None;
        }
    };
    Some(SeenSquare { at, holds })
}

pub fn square(now: &Snapshot, arguments: &Arguments) -> Result<Message, Refusal> {
    let board = |part: &Part| part.appearance().board_size();
    let Selected { index, contents: [rows, columns], example } =
        select_part(now.position(), arguments, board, Refusal::NoBoard, ("square", "a1"))?;
    let (part, (row, column)) =
        (&now.position().parts()[index], arguments.square().ok_or(MISUSED)?);
    let off = MoveError::OffBoard { rows: rows as u32, columns: columns as u32 };
    let seen = see(part, row, column).ok_or(Refusal::OutOfRange(off, example))?;
    if !arguments.has("around") {
        return Ok(Look::Square(seen).into());
    }
    let steps = [
        (Direction::Above, -1, 0),
        (Direction::Left, 0, -1),
        (Direction::Right, 0, 1),
        (Direction::Below, 1, 0),
    ];
    let neighbour = |(direction, down, right)| {
        Some((
            direction,
            see(part, row.checked_add_signed(down)?, column.checked_add_signed(right)?)?,
        ))
    };
    Ok(Look::Around(steps.into_iter().filter_map(neighbour).collect()).into())
}
