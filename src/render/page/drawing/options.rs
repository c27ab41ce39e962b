//! A game in braces as one row for each option, each with one button.

use super::{Drawing, DrawnCell, DrawnMove, DrawnRow, RowKind, Subject};
use crate::render::family::Tense;
use crate::render::moves::action;

/// Says whether every option was drawn.
pub(super) fn rows(drawing: &mut Drawing, subject: Subject) -> bool {
    let (moves, room) = (subject.moves(), drawing.room());
    for chosen in moves.iter().take(room) {
        let (place, label) =
            ([drawing.rows.len(), 0], action(chosen, Tense::Plain).capital().printed());
        let cells = vec![DrawnCell::named(label.clone(), false)];
        drawing.rows.push(DrawnRow {
            kind: RowKind::Squares,
            part: subject.part,
            label,
            more: None,
            cells,
        });
        drawing.moves.push(DrawnMove::new(subject, "", chosen, vec![place], vec![place]));
    }
    moves.len() <= room
}
