//! Commands that only look at the state of play, and so can be answered at any time.

use super::MISUSED;
use crate::english::Arguments;
use crate::game::{Appearance, MoveError, Part, Position};
use crate::message::{Look, Message, Refusal, Snapshot};

/// The part that a command is about.
pub struct Selected<T> {
    pub index: usize,
    pub contents: T,
    /// A form of the command that works on this part.
    pub example: String,
}

/// The part that the arguments name, or else the only one that `select` accepts. `example` is the
/// command's name, and an argument that suits any such part.
pub fn select_part<'a, T>(
    position: &'a Position,
    arguments: &Arguments,
    select: impl Fn(&'a Part) -> Option<T>,
    missing: Refusal,
    (name, argument): (&str, &str),
) -> Result<Selected<T>, Refusal> {
    let named = arguments.part().map(|number| position.find_part(Some(number))).transpose()?;
    let parts =
        position.parts().iter().enumerate().filter(|(at, _)| named.is_none_or(|n| n == *at));
    let mut found = parts.filter_map(|(at, part)| Some((at, select(part)?)));
    let (index, contents) = found.next().ok_or(missing)?;
    let in_part = format!("{name} part {}: {argument}", index + 1);
    if found.next().is_some() {
        return Err(Refusal::WhichPart(in_part));
    }
    let example = if named.is_some() { in_part } else { format!("{name} {argument}") };
    Ok(Selected { index, contents, example })
}

fn pin(now: &Snapshot, arguments: &Arguments) -> Result<Message, Refusal> {
    let row = select_part(now.position(), arguments, Part::pins, MISUSED, ("pile", "pin 1"))?;
    let number = arguments.number().ok_or(MISUSED)?;
    match row.contents.find(number) {
        Err(missing @ MoveError::NoPin { .. }) => Err(Refusal::OutOfRange(missing, row.example)),
        found => Ok(Look::Pin { number, stands: found.is_ok() }.into()),
    }
}

pub fn pile(now: &Snapshot, arguments: &Arguments) -> Result<Message, Refusal> {
    if arguments.has("pin") {
        return pin(now, arguments);
    }
    let Selected { index, contents: piles, example } = select_part(
        now.position(),
        arguments,
        |part| part.appearance().pile_sizes(),
        Refusal::NoPiles,
        ("pile", "1"),
    )?;
    let number = arguments.number().ok_or(MISUSED)?;
    let has = usize::try_from(number).ok().and_then(|number| piles.get(number.checked_sub(1)?));
    let missing = MoveError::NoPile { pile: number, piles: piles.len() };
    let has = *has.ok_or(Refusal::OutOfRange(missing, example))?;
    let pins = now.position().parts()[index].pins().and_then(|row| row.pile(number as usize - 1));
    Ok(Look::Pile { number, has, pins }.into())
}

/// The row, or else the column, that is numbered.
fn line(now: &Snapshot, arguments: &Arguments, is_row: bool) -> Result<Message, Refusal> {
    let (position, name) = (now.position(), if is_row { "row" } else { "column" });
    let fault = position.parts().iter().find_map(|part| part.appearance().fault().cloned());
    let board = |part: &Part| part.appearance().board_size();
    // Piles are often laid out in rows, and called so.
    if is_row && fault.is_none() && position.parts().iter().find_map(board).is_none() {
        return pile(now, arguments);
    }
    let missing = fault.map_or(Refusal::NoBoard, Refusal::from);
    // The row of a1 is row 1.
    let first = u64::from(is_row && now.style.letters);
    let Selected { index, contents: [rows, columns], example } =
        select_part(position, arguments, board, missing, (name, &first.to_string()))?;
    let off = MoveError::OffBoard { rows: rows as u32, columns: columns as u32 };
    let number = (arguments.number().ok_or(MISUSED)?.checked_sub(first))
        .filter(|&n| n < if is_row { rows } else { columns });
    let number = number.ok_or(Refusal::OutOfRange(off, example))? as u32;
    Ok(Message::from(match position.parts()[index].appearance() {
        Appearance::Board(shape) if is_row => Look::Row(shape, number),
        Appearance::Board(shape) => Look::Column(shape, number),
        Appearance::LaidOutBoard(layout) if is_row => Look::ScriptedRow(layout.clone(), number),
        Appearance::LaidOutBoard(layout) => Look::ScriptedColumn(layout.clone(), number),
        Appearance::Piles(_)
        | Appearance::LaidOutPiles(_)
        | Appearance::Numbers(..)
        | Appearance::Graph(_) => {
            return Err(Refusal::NoBoard);
        }
    }))
}

pub fn row(now: &Snapshot, arguments: &Arguments) -> Result<Message, Refusal> {
    line(now, arguments, true)
}

pub fn column(now: &Snapshot, arguments: &Arguments) -> Result<Message, Refusal> {
    line(now, arguments, false)
}

/// `None` if a position is given, since it may name a script.
pub fn show(now: &Snapshot, arguments: &Arguments) -> Option<Result<Message, Refusal>> {
    arguments.is_empty().then(|| Ok(Look::Picture(now.position().clone()).into()))
}
