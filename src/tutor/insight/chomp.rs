//! The shapes of Chomp that are understood, under normal play.

use super::Insight;

/// From the lengths of the rows, longest first.
pub fn shape(rows: &[u64]) -> Option<Insight> {
    let longer_than = |length| rows.iter().filter(|&&row| row > length).count() as u64;
    let (width, height) = (*rows.first()?, longer_than(0));
    if height <= 2 {
        let lengths = [width, rows.get(1).copied().unwrap_or(0)];
        Some(Insight::TwoLines { lengths, are_columns: false })
    } else if longer_than(1) <= 1 {
        Some(Insight::Arms([width - 1, height - 1]))
    } else if width == 2 {
        Some(Insight::TwoLines { lengths: [height, longer_than(1)], are_columns: true })
    } else {
        None
    }
}
