//! Which option to try first. Any order gives the same answer; a good one gives it far sooner.
//!
//! Each option is about as likely as the next to have the nimber wanted, so the cheapest to settle
//! goes first. A cost stands for the logarithm of the positions that a search will visit.
//!
//! The constants here are in the units of `kernel::estimate`, and were not fitted. Change one at a
//! time, and keep it only if `cargo bench --bench peers` shows that the boards are solved sooner.

use super::geometry::Geometry;
use super::kernel::{BATCH, Kernels};
use crate::solver::piece_search::{Nimbers, Pending};

pub const INDEX_BITS: u32 = 8;
/// Keeps every cost positive.
const BIAS: i32 = 1 << 16;
/// The cost of a move that touches a long side of the board.
const SIDE: i32 = 55;

/// The cost of a move whose middle is `distance / 2` bits from the middle of its piece. Moves near
/// the middle lead soonest to an even split.
pub fn off_centre(distance: u32) -> i32 {
    let distance = distance as i32;
    distance * (540 + 9 * distance) / 128
}

/// Appends an entry for each option of `parent`: its cost in the high bits, and its index in the
/// low.
pub fn rank(
    (geometry, kernels): (&Geometry, Kernels),
    parent: u64,
    wanted: u32,
    options: &[Pending<u64, u64>],
    order: &mut Vec<u32>,
) {
    let ends = |bits: u64| bits.trailing_zeros() + bits.ilog2();
    let sides = geometry.first_column | geometry.first_column << (geometry.width - 1);
    let start = order.len();
    for chunk in options.chunks(BATCH) {
        let mut pieces = [0; BATCH];
        for (bits, option) in pieces.iter_mut().zip(chunk) {
            *bits = option.piece.bits;
        }
        for (option, cost) in chunk.iter().zip((kernels.estimate)(geometry, &pieces)) {
            let removed = parent ^ option.piece.bits ^ option.rest;
            let cost = cost as i32
                + off_centre(ends(removed).abs_diff(ends(parent)))
                + SIDE * i32::from(removed & sides != 0)
                + remaining_cost(option, wanted);
            let index = (order.len() - start) as u32;
            order.push(((cost + BIAS) as u32) << INDEX_BITS | index);
        }
    }
}

/// The cost of what is left to prove. A piece met before has many of its options in the memo.
fn remaining_cost(option: &Pending<u64, u64>, wanted: u32) -> i32 {
    if option.fact.nimber().is_some() {
        return -BIAS / 2;
    }
    let goal = wanted ^ u32::from(option.rest_nimber.unwrap_or(0));
    let ruled_out = option.fact.ruled_out().0;
    // Counts the low four bits by a table packed into one number, since the default target has no
    // instruction to count bits.
    let below_four = |set: u64| (0x4332_3221_3221_2110u64 >> (4 * (set & 15)) & 15) as i32;
    let to_reach = 10 * below_four(Nimbers::below(goal).0 & !ruled_out);
    let rarity = 30 * i32::from(goal > 1) + 50 * i32::from(goal > 3);
    let already_proved = 85 * i32::from(ruled_out != 0) + 70 * below_four(ruled_out);
    to_reach + rarity - already_proved
}
