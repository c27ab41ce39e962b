//! Pictures of positions, which appear only on request.

use super::position::part_phrase;
use super::{Reply, Tone};
use crate::game::shape::{Shape, Square};
use crate::game::{Part, Position};

/// The most sticks, piles or parts that are drawn.
const MOST: usize = 30;

fn sticks(count: u64) -> String {
    let drawn = count.min(MOST as u64) as usize;
    let fives: Vec<_> = (0..drawn).step_by(5).map(|at| "|".repeat((drawn - at).min(5))).collect();
    match count - drawn as u64 {
        0 => fives.join(" "),
        more => format!("{} and {more} more", fives.join(" ")),
    }
}

fn piles(piles: &[u64]) -> Vec<String> {
    let width = piles.len().min(MOST).to_string().len();
    let rows =
        (1..).zip(piles).map(|(number, &count)| format!("{number:width$}: {}", sticks(count)));
    let more = piles.len().checked_sub(MOST).filter(|&more| more > 0);
    rows.take(MOST).chain(more.map(|more| format!("and {more} more piles"))).collect()
}

fn board(shape: Shape) -> Vec<String> {
    let width = if shape.columns() > 10 { 3 } else { 2 };
    let heading: String = (0..shape.columns()).map(|column| format!("{column:width$}")).collect();
    let rows = (0..shape.rows()).map(|row| {
        let mark = |column| if shape.is_filled(Square { row, column }) { '#' } else { '.' };
        let marks: String = (0..shape.columns()).map(|c| format!("{:>width$}", mark(c))).collect();
        format!("{row:2}{marks}")
    });
    [format!("  {heading}")].into_iter().chain(rows).collect()
}

pub(super) fn picture(position: &Position) -> Reply {
    let mut lines = Vec::new();
    for (number, part) in (1..).zip(position.parts()).take(MOST) {
        if position.parts().len() > 1 {
            lines.push(format!("Part {number}"));
        }
        match part {
            Part::Nim(all) | Part::Heaps(_, all) => lines.extend(piles(all)),
            Part::Board(_, shape) => lines.extend(board(*shape)),
            Part::Custom(_, state) => {
                match state.iter().map(|&n| n.try_into()).collect::<Result<Vec<_>, _>>() {
                    Ok(counts) => lines.extend(piles(&counts)),
                    Err(_) => lines.push(part_phrase(part)),
                }
            }
        }
    }
    lines.iter().map(|line| Reply::of(line.trim_end())).sum::<Reply>().toned(Tone::Picture)
}
