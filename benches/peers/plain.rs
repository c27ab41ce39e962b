//! The yardstick for whole-board tables: a plain loop over all subsets and moves.

/// How many positions of the grid game have each nimber.
pub fn census(rows: usize, columns: usize) -> Vec<u64> {
    let mut moves = Vec::new();
    for square in 0..rows * columns {
        moves.push(1 << square);
        if square % columns + 1 < columns {
            moves.push(0b11 << square);
        }
        if square / columns + 1 < rows {
            moves.push((1 | 1 << columns) << square);
        }
    }
    let mut nimbers = vec![0u8; 1 << (rows * columns)];
    let mut counts = vec![0; 64];
    for position in 0..nimbers.len() {
        let mut seen = 0u64;
        for &removed in &moves {
            if position & removed == removed {
                seen |= 1 << nimbers[position ^ removed];
            }
        }
        nimbers[position] = seen.trailing_ones() as u8;
        counts[usize::from(nimbers[position])] += 1;
    }
    while counts.pop_if(|count| *count == 0).is_some() {}
    counts
}
