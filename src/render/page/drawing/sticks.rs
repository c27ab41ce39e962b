//! Piles as rows of sticks. A stick stands for the take that begins with it.

use std::ops::Range;

use super::{CellPlace, Drawing, DrawnCell, DrawnMove, DrawnRow, LargePile, RowKind, Subject};
use crate::game::{PileLayout, Place, WantedMove, WantedStep, WantedTake};
use crate::render::board::{UnderCursor, pile_label, step};

/// A larger pile shows only its last sticks.
const MOST_STICKS: u64 = 30;
/// The largest take from the middle of a pile that has buttons.
const MOST_FROM_MIDDLE: u64 = 9;

/// A pile that has been drawn.
struct DrawnPile {
    row: usize,
    /// The sticks that have a button, from 0.
    shown: Range<u64>,
}

impl DrawnPile {
    fn places(&self, sticks: Range<u64>) -> Vec<CellPlace> {
        let shown = sticks.start.max(self.shown.start)..sticks.end.min(self.shown.end);
        shown.map(|stick| [self.row, (stick - self.shown.start) as usize]).collect()
    }

    fn place(&self, stick: u64) -> Vec<CellPlace> {
        self.places(stick..stick + 1)
    }
}

/// Draws as many of the piles as there is room for, with no moves yet.
fn add_rows(drawing: &mut Drawing, subject: Subject, piles: &[u64]) -> Vec<DrawnPile> {
    let (part, room) = (subject.in_sum(), drawing.room());
    let add = |(pile, &has): (usize, &u64)| {
        let shown = has.saturating_sub(MOST_STICKS)..has;
        let cell = |under, is_empty| {
            DrawnCell::named(step(part, &under, None, subject.style).caption, is_empty)
        };
        let barred = |stick| cell(UnderCursor::Barred { pile, count: has - stick }, false);
        let mut cells: Vec<_> = shown.clone().map(barred).collect();
        cells.extend((has == 0).then(|| cell(UnderCursor::EmptyPile(pile), true)));
        let label = pile_label(part, pile, has);
        let more = (shown.start > 0).then(|| format!("{} more", shown.start));
        if more.is_some() {
            let prefix = subject.typed(&format!("{}.", pile + 1));
            drawing.large_piles.push(LargePile { label: label.clone(), prefix });
        }
        drawing.rows.push(DrawnRow {
            kind: RowKind::Sticks,
            part: subject.part,
            label,
            more,
            cells,
        });
        DrawnPile { row: drawing.rows.len() - 1, shown }
    };
    piles.iter().enumerate().take(room).map(add).collect()
}

/// Says whether all of them were drawn.
pub(super) fn piles(drawing: &mut Drawing, subject: Subject, piles: &[u64]) -> bool {
    let drawn = add_rows(drawing, subject, piles);
    let part = &subject.position.parts()[subject.part];
    let legal = |pile, count, place| {
        let step = WantedStep::Take(WantedTake { pile, count, place });
        let part = subject.in_sum().map(|part| part as u64 + 1);
        subject.position.find_move(&WantedMove { part, step }).ok()
    };
    let counts = if part.piles_split() {
        (1..=MOST_FROM_MIDDLE).chain([0]).map(Some).collect()
    } else {
        vec![None]
    };
    for from_middle in counts {
        let way = match from_middle {
            None => String::new(),
            Some(0) => "Split".into(),
            Some(count) => format!("Take {count}"),
        };
        for (number, pile) in (1..).zip(&drawn) {
            let has = pile.shown.end;
            for stick in pile.shown.clone() {
                let count = from_middle.unwrap_or(has - stick);
                // Near the end of the pile, the take begins as late as it can.
                let Some(start) = has.checked_sub(count).map(|last| last.min(stick)) else {
                    continue;
                };
                let place = if start + count == has { Place::End } else { Place::At(start + 1) };
                let marks = pile.places(start..if count == 0 { has } else { start + count });
                let add = |chosen| DrawnMove::new(subject, &way, &chosen, pile.place(stick), marks);
                drawing.moves.extend(legal(number, count, place).map(add));
            }
        }
    }
    drawn.len() == piles.len() && part.most_piles_left() < 3
}

pub(super) fn laid_out(drawing: &mut Drawing, subject: Subject, layout: &PileLayout) -> bool {
    let (drawn, moves) = (add_rows(drawing, subject, layout.sizes()), subject.moves());
    for (index, pile) in drawn.iter().enumerate() {
        for stick in pile.shown.clone() {
            let to_end = || pile.places(stick..u64::MAX);
            let take = layout.take(index, stick).map(|at| ("One pile", at, to_end()));
            let other = layout.other_move(index, stick).map(|at| match layout.left_by(at) {
                [left] if left.len() <= drawn.len() => {
                    let kept = left.iter().copied().chain(std::iter::repeat(0));
                    let gone =
                        drawn.iter().zip(kept).flat_map(|(pile, kept)| pile.places(kept..u64::MAX));
                    ("Several piles", at, gone.collect())
                }
                _ => ("Split", at, to_end()),
            });
            for (way, at, marks) in take.into_iter().chain(other) {
                let add = |chosen| DrawnMove::new(subject, way, chosen, pile.place(stick), marks);
                drawing.moves.extend(moves.get(at).map(add));
            }
        }
    }
    drawn.len() == layout.sizes().len()
}
