//! Boards as rows of squares. A move is made by pressing each square that it touches.

use super::{CellPlace, Drawing, DrawnCell, DrawnMove, DrawnRow, RowKind, Subject};
use crate::game::shape::{Shape, Square};
use crate::game::{Contents, Layout, Move};
use crate::render::board::{UnderCursor, in_part, row_label, step};
use crate::render::family::board::{column_heading, square};
use crate::render::words::capital;

/// A scripted board of more squares than this is told in words.
const MOST_SQUARES: usize = 400;

/// Draws the squares, with no moves yet. Gives the place of each, unless there is no room for all.
fn add_rows(
    drawing: &mut Drawing,
    subject: Subject,
    [rows, columns]: [usize; 2],
    cell: &dyn Fn(Square) -> DrawnCell,
) -> Option<impl Fn(Square) -> CellPlace + use<>> {
    let top = drawing.rows.len();
    // A board is drawn whole or not at all, and alone it may be as tall as it likes.
    if rows * columns > MOST_SQUARES || top > 0 && rows > drawing.room() {
        return None;
    }
    for row in 0..rows {
        let cells = (0..columns).map(|column| {
            let at = Square { row: row as u32, column: column as u32 };
            let cell = cell(at);
            let word =
                if cell.word.is_empty() { String::new() } else { format!(", {}", cell.word) };
            let heading = column_heading(at.column, subject.style);
            DrawnCell { select: named("select", subject, at) + word.as_str(), heading, ..cell }
        });
        let (label, cells) = (row_label(subject.in_sum(), row, subject.style), cells.collect());
        drawing.rows.push(DrawnRow {
            kind: RowKind::Squares,
            part: subject.part,
            label,
            more: None,
            cells,
        });
    }
    Some(move |at: Square| [top + at.row as usize, at.column as usize])
}

fn named(verb: &str, subject: Subject, at: Square) -> String {
    let name = square(at).with_square_names(subject.style).printed();
    capital(&in_part(subject.in_sum(), &format!("{verb} {name}")))
}

/// `None` for a move that touches no square.
fn by_its_squares(
    subject: Subject,
    chosen: &Move,
    place: &impl Fn(Square) -> CellPlace,
) -> Option<DrawnMove> {
    let picks: Vec<_> = chosen.step().touched_squares().into_iter().map(place).collect();
    let way = if picks.len() == 1 { "One square" } else { "Several squares" };
    (!picks.is_empty()).then(|| DrawnMove::new(subject, way, chosen, picks.clone(), picks))
}

/// Says whether it was drawn.
pub(super) fn board(
    drawing: &mut Drawing,
    subject: Subject,
    shape: Shape,
    may_toggle: bool,
) -> bool {
    let cell = |square| {
        let filled = shape.is_filled(square);
        let under = UnderCursor::Square { square, filled, selected: false };
        DrawnCell::named(step(subject.in_sum(), &under, None, subject.style).caption, !filled)
    };
    let size = [shape.rows(), shape.columns()].map(|count| count as usize);
    let Some(place) = add_rows(drawing, subject, size, &cell) else { return false };
    for at in shape.with_bits(u64::MAX >> (64 - shape.area())).squares().filter(|_| may_toggle) {
        drawing.moves.push(DrawnMove {
            way: "Toggle".into(),
            name: named(if shape.is_filled(at) { "empty" } else { "fill" }, subject, at),
            line: format!("toggle {}", subject.typed(&format!("{}.{}", at.row, at.column))),
            picks: vec![place(at)],
            marks: vec![place(at)],
        });
    }
    let mut moves: Vec<_> =
        subject.moves().iter().filter_map(|each| by_its_squares(subject, each, &place)).collect();
    moves.sort_by_key(|each| each.picks.len());
    drawing.moves.extend(moves);
    true
}

/// Says whether it was drawn, with buttons for all of its moves.
pub(super) fn laid_out(drawing: &mut Drawing, subject: Subject, layout: &Layout) -> bool {
    let cell = |square| {
        let word = layout.word(square).to_owned();
        let under = UnderCursor::Named { square, word: word.clone() };
        let plain = DrawnCell::named(
            step(subject.in_sum(), &under, None, subject.style).caption,
            word.is_empty(),
        );
        DrawnCell { word, shade: layout.kind(square).unwrap_or(0), ..plain }
    };
    let size = [layout.rows().len(), layout.columns()];
    let Some(place) = add_rows(drawing, subject, size, &cell) else { return false };
    let state = match subject.position.parts()[subject.part].contents() {
        Contents::State(state) => state,
        Contents::Piles(_) | Contents::Board(..) | Contents::Graph(_) => &[],
    };
    let is_counted = layout.is_counted_by(state);
    let drawn = |chosen: &Move| {
        let mut drawn = by_its_squares(subject, chosen, &place)?;
        // As in Chomp, where a bite takes more than the square that names it.
        if let Some([left]) = chosen.step().states_left().filter(|_| is_counted) {
            let kept = left.iter().copied().chain(std::iter::repeat(0));
            for (row, (&has, kept)) in (0..).zip(state.iter().zip(kept)) {
                let gone = (kept.max(0)..has).map(|column| Square { row, column: column as u32 });
                drawn.marks.extend(gone.map(&place));
            }
        }
        Some(drawn)
    };
    let legal = subject.moves();
    let mut moves: Vec<_> = legal.iter().filter_map(drawn).collect();
    moves.sort_by(|a, b| (a.picks.len(), &a.picks).cmp(&(b.picks.len(), &b.picks)));
    moves.dedup_by(|a, b| a.picks == b.picks);
    let is_whole = moves.len() == legal.len();
    drawing.moves.extend(moves);
    is_whole
}
