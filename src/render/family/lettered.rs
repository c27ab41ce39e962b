//! Squares named as `c1`: the column as a letter from a, and the row from 1 at the top.

use crate::game::shape::Square;
use crate::render::words::{and, runs};

/// After z come aa, ab and so on.
pub fn column(column: u32) -> String {
    let before = (column / 26).checked_sub(1).map(self::column).unwrap_or_default();
    format!("{before}{}", char::from(b'a' + (column % 26) as u8))
}

pub fn name(at: Square) -> String {
    format!("{}{}", column(at.column), u64::from(at.row) + 1)
}

/// "a1 and b1".
pub fn list(squares: &[Square]) -> String {
    and(squares.iter().copied().map(name)).printed()
}

/// `a1 b1`.
pub fn typed(squares: &[Square]) -> String {
    squares.iter().copied().map(name).collect::<Vec<_>>().join(" ")
}

/// The squares in these rows and these columns, which ascend: "a1 to c1 and e1". Whole rows that
/// follow each other, in a board of this `width`, are one range.
pub fn block(rows: &[u64], columns: &[u64], width: usize) -> String {
    let at = |row: u64, column: u64| name(Square { row: row as u32, column: column as u32 });
    let in_row = |&row: &u64| {
        runs(columns).flat_map(move |run| match *run {
            [first, _, .., last] => vec![format!("{} to {}", at(row, first), at(row, last))],
            _ => run.iter().map(|&column| at(row, column)).collect(),
        })
    };
    match (rows, columns) {
        (&[top, .., bottom], &[.., last]) if columns.len() == width && runs(rows).count() == 1 => {
            format!("{} to {}", at(top, 0), at(bottom, last))
        }
        _ => and(rows.iter().flat_map(in_row)).printed(),
    }
}
