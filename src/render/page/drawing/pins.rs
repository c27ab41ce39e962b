//! Kayles as one row, in which each pin keeps its place and its number.

use super::{Drawing, DrawnCell, DrawnMove, DrawnRow, RowKind, Subject};
use crate::game::{PinRow, Place, WantedMove, WantedStep, WantedTake};
use crate::render::board::in_part;
use crate::render::words::capital;

pub(super) fn row(drawing: &mut Drawing, subject: Subject, row: PinRow) {
    let (top, label) =
        (drawing.rows.len(), |words: &str| capital(&in_part(subject.in_sum(), words)));
    let cell = |pin| {
        let is_down = row.find(pin).is_err();
        let name = label(&format!("pin {pin}, {}", if is_down { "down" } else { "standing" }));
        DrawnCell { heading: pin.to_string(), ..DrawnCell::named(name, is_down) }
    };
    drawing.rows.push(DrawnRow {
        kind: RowKind::Squares,
        part: subject.part,
        label: label("pins"),
        more: None,
        cells: (1..=row.last()).map(cell).collect(),
    });
    let legal = |first: u64, count| {
        let (pile, start) = row.find(first).ok()?;
        let step = WantedStep::Take(WantedTake { pile, count, place: Place::At(start) });
        let part = subject.in_sum().map(|part| part as u64 + 1);
        Some((first, subject.position.find_move(&WantedMove { part, step }).ok()?))
    };
    let place = |pin: u64| [top, pin as usize - 1];
    for count in [1, 2] {
        for pin in 1..=row.last() {
            // The last pin of a group goes with the one before it.
            let found = legal(pin, count).or_else(|| legal(pin + 1 - count, count));
            drawing.moves.extend(found.map(|(first, chosen)| {
                let marks = (first..first + count).map(place).collect();
                DrawnMove::new(subject, &format!("Take {count}"), &chosen, vec![place(pin)], marks)
            }));
        }
    }
}
