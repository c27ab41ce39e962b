//! Predicts the work of solving a piece, from the sizes of a few sets of its squares.
//!
//! # Fitting the weights again
//!
//! `WEIGHTS` were fitted to the size of searches on random boards with holes. To fit them again,
//! run `cargo test --lib fit_order_weights -- --ignored --nocapture`. It solves random Cram pieces,
//! and prints the least-squares fit of the logarithm of the positions searched to the `features`,
//! scaled to the present weights. The result depends on the sample and on the order in use, and is
//! not the present weights: treat it as a proposal.

use super::BATCH;
use crate::solver::board::geometry::Geometry;
use crate::solver::board::lanes::Lanes;

/// The cost of each square in each of the `features`.
pub const WEIGHTS: [i64; 7] = [20, 66, 76, 72, -61, -37, -24];

/// Sets of squares whose sizes predict the work of solving a piece.
#[inline(always)]
pub fn features<L: Lanes>(geometry: &Geometry, bits: L) -> [L; 7] {
    let [left, right, above, below] = geometry.beside(bits);
    let (across, along) = (left.and(right).and(bits), above.and(below).and(bits));
    let (sideways, upright) = (left.or(right).and(bits), above.or(below).and(bits));
    let pairs = right.and(bits);
    let blocks = pairs.and(pairs.shr(geometry.width));
    let block_tops = blocks.or(blocks.shl(1));
    [
        bits,
        // Squares with at least two, three and four neighbours.
        across.or(along).or(sideways.and(upright)),
        across.and(upright).or(along.and(sideways)),
        across.and(along),
        // Two-by-two blocks, and their squares: a loop round a hole costs more than these.
        blocks,
        block_tops.or(block_tops.shl(geometry.width)),
        pairs,
    ]
}

/// Roughly the logarithm of the work that each piece takes, as an `i32` in the low bits.
#[inline(always)]
pub fn estimate<L: Lanes>(geometry: &Geometry, pieces: &[u64; BATCH]) -> [u64; BATCH] {
    let mut costs = [0; BATCH];
    for at in (0..BATCH).step_by(L::COUNT) {
        let features = features(geometry, L::load(&pieces[at..]));
        let mut cost = L::splat(0);
        for index in 0..WEIGHTS.len() {
            cost = cost.add(features[index].count().mul(L::splat(WEIGHTS[index] as u64)));
        }
        cost.store(&mut costs[at..]);
    }
    costs
}
