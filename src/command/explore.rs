//! Commands for exploring and editing.

use super::MISUSED;
use super::arguments::{board, editable, start};
use super::look::{Selected, select_part};
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::game::{MoveError, NoGames, Part, Position, Rule};
use crate::message::{Explore, Refusal};
use crate::tutor::ELL;

pub fn explore(app: &mut App, arguments: &Arguments) -> CommandResult {
    let position = match arguments.position() {
        None if arguments.is_empty() => Position::parse(ELL, &NoGames)?,
        _ => start(app, arguments)?,
    };
    app.explore(position, None)
}

pub fn toggle(app: &mut App, arguments: &Arguments) -> CommandResult {
    let position = app.exploration().ok_or(Refusal::EditInGame)?.position().clone();
    let Selected { index, contents: (kind, shape), example } =
        select_part(&position, arguments, editable, Refusal::NoBoard, ("toggle", "0.0"))?;
    let (row, column) = arguments.square().ok_or(MISUSED)?;
    let off = MoveError::OffBoard { rows: shape.rows(), columns: shape.columns() };
    let square = shape.square(row, column).ok_or(Refusal::OutOfRange(off, example))?;
    let board = Part::of_board(kind, shape.with_bits(shape.bits() ^ shape.bit(square)));
    let filled = !shape.is_filled(square);
    app.edit(position.with_part(index, board), Explore::Toggled { square, filled })
}

/// Fills or empties every board.
pub fn set_all(app: &mut App, filled: bool) -> CommandResult {
    let old = app.exploration().ok_or(Refusal::EditInGame)?.position();
    old.parts().iter().find_map(editable).ok_or(Refusal::NoBoard)?;
    let (mut position, bits) = (old.clone(), if filled { u64::MAX } else { 0 });
    for (index, part) in old.parts().iter().enumerate() {
        if let Some((kind, shape)) = editable(part) {
            position = position.with_part(index, Part::of_board(kind, shape.with_bits(bits)));
        }
    }
    app.edit(position, Explore::AllSet { filled })
}

pub fn restore(app: &mut App, _: &Arguments) -> CommandResult {
    let origin = app.exploration().ok_or(Refusal::NotExploring)?.origin().clone();
    app.edit(origin, Explore::Restored)
}

pub fn pick(app: &mut App, arguments: &Arguments) -> CommandResult {
    let number = arguments.number().ok_or(MISUSED)?;
    let (kind, shapes) = match app.maximal.clone() {
        Some(listed) => listed,
        None => {
            let (kind, shape) = board(app, &Arguments::default())?;
            (kind, app.solver.census(kind, shape)?.maximal)
        }
    };
    let shape = usize::try_from(number).ok().and_then(|number| shapes.get(number.checked_sub(1)?));
    let shape =
        shape.ok_or(Refusal::NoSuchEntry { count: shapes.len() as u128, list: "maximal" })?;
    let position = Position::single(Part::of_board(kind, *shape), Rule::Normal);
    let message = Explore::Picked { number, count: shapes.len() };
    if app.mode().shows_values() {
        app.edit(position, message)
    } else {
        app.explore(position, Some(message))
    }
}
