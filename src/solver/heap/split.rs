//! The search for one split with a given value.

use std::ops::Range;

use super::values::NimberCell;

/// The least `piece` in the range for which heaps `piece` and `total - piece` have nim-sum `value`.
/// The range is empty or lies within `1..total`.
#[inline(always)]
pub fn find_piece<C: NimberCell>(
    cells: &[C],
    total: usize,
    pieces: Range<usize>,
    value: C,
) -> Option<usize> {
    if pieces.is_empty() {
        return None;
    }
    let start = skip::<C, 128>(cells, total, pieces.clone(), value);
    let start = skip::<C, 16>(cells, total, start..pieces.end, value);
    (start..pieces.end).find(|&piece| cells[piece] ^ cells[total - piece] == value)
}

/// The first piece after the whole runs of `LANES` splits that lack the value.
#[inline(always)]
fn skip<C: NimberCell, const LANES: usize>(
    cells: &[C],
    total: usize,
    pieces: Range<usize>,
    value: C,
) -> usize {
    let (rising, _) = cells[pieces.clone()].as_chunks::<LANES>();
    let (_, falling) =
        cells[total + 1 - pieces.end..total + 1 - pieces.start].as_rchunks::<LANES>();
    let mut start = pieces.start;
    for (rising, falling) in rising.iter().zip(falling.iter().rev()) {
        let mut found = false;
        for lane in 0..LANES {
            found |= rising[lane] ^ falling[LANES - 1 - lane] == value;
        }
        if found {
            break;
        }
        start += LANES;
    }
    start
}
