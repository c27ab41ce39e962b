//! What the search needs to know of each option, worked out a batch at a time.
//!
//! The terms are defined in the parent module. In a Grid row, the option `1011` has the pair as its
//! largest piece and the single square as its rest. Its key is the pair moved to the top left.
//!
//! The code is generic over `Lanes`. The plain version, on one `u64` at a time, is
//! `Kernels::PORTABLE`, and the vector version is tested against it.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod estimate;

use super::geometry::Geometry;
use super::lanes::Lanes;
use crate::game::shape::BoardKind;

/// How many positions a kernel takes at once.
pub const BATCH: usize = 8;

/// Positions, each split into its largest piece and the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct OptionBatch {
    pub piece: [u64; BATCH],
    pub rest: [u64; BATCH],
    pub key: [u64; BATCH],
    pub corner: [u64; BATCH],
}

/// One way to run [`describe`] and [`estimate::estimate`].
#[derive(Clone, Copy)]
pub struct Kernels {
    pub describe: fn(&Geometry, &[u64; BATCH], u64, &mut OptionBatch),
    pub estimate: fn(&Geometry, &[u64; BATCH]) -> [u64; BATCH],
}

impl Kernels {
    pub const PORTABLE: Self =
        Self { describe: describe::<u64>, estimate: estimate::estimate::<u64> };

    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernels) = avx2::kernels() {
            return kernels;
        }
        Self::PORTABLE
    }
}

/// Splits each option and finds the key of its largest piece. The search for that piece starts at
/// the option's first square in `seeds`, which affects only the speed and the choice between pieces
/// of one size.
#[inline(always)]
pub fn describe<L: Lanes>(
    geometry: &Geometry,
    options: &[u64; BATCH],
    seeds: u64,
    batch: &mut OptionBatch,
) {
    for at in (0..BATCH).step_by(L::COUNT) {
        let mut bits = L::load(&options[at..]);
        if geometry.kind == BoardKind::Cram {
            // No pair can ever take a square that has no neighbour.
            let [left, right, above, below] = geometry.beside(bits);
            bits = bits.and(left.or(right).or(above.or(below)));
        }
        let piece = largest(geometry, bits, seeds);
        let (key, corner) = canonical(geometry, piece);
        piece.store(&mut batch.piece[at..]);
        bits.xor(piece).store(&mut batch.rest[at..]);
        key.store(&mut batch.key[at..]);
        corner.store(&mut batch.corner[at..]);
    }
}

#[inline(always)]
fn largest<L: Lanes>(geometry: &Geometry, bits: L, seeds: u64) -> L {
    let mut best = geometry.flood(bits.and(L::splat(seeds)).lowest(), bits);
    let mut size = best.count();
    let mut left = bits.xor(best);
    loop {
        left = left.and(left.count().above(size));
        if !left.any() {
            return best;
        }
        let piece = geometry.flood(left.lowest(), left);
        let count = piece.count();
        let larger = count.above(size);
        (best, size) = (best.replace(larger, piece), size.replace(larger, count));
        left = left.xor(piece);
    }
}

/// The key of a connected piece: the least of its reflections, moved to the top left.
/// A key is itself a position with the same nimber, so two games never share one.
///
/// The second value is 0 unless a half turn maps the piece to itself. Then it is the bit of
/// the key's bottom right corner.
#[inline(always)]
pub fn canonical<L: Lanes>(geometry: &Geometry, piece: L) -> (L, L) {
    let (key, corner) = reflect(geometry, piece);
    if !geometry.square {
        return (key, corner);
    }
    let mut turned = piece;
    for &swap in &geometry.transpose[..geometry.width as usize - 1] {
        turned = turned.exchange(swap);
    }
    let (other, other_corner) = reflect(geometry, turned);
    let less = key.above(other);
    (key.replace(less, other), corner.replace(less, other_corner))
}

#[inline(always)]
fn reflect<L: Lanes>(geometry: &Geometry, piece: L) -> (L, L) {
    let (width, last) = (L::splat(geometry.width.into()), L::splat(63));
    let reversed = piece.reverse();
    let top = row_start(geometry, piece.zeros_below());
    let bottom = row_start(geometry, reversed.zeros_below().xor(last));
    let mut columns = piece;
    let mut span = geometry.width;
    while span < 64 {
        columns = columns.or(columns.shr(span));
        span *= 2;
    }
    columns = columns.and(L::splat((1 << geometry.width) - 1));
    let (left, breadth) = (columns.zeros_below(), columns.count());
    let origin = top.add(left);
    let corner = bottom.sub(top).add(breadth).sub(L::splat(1));
    let slack = last.sub(corner);

    let upright = piece.shr_each(origin);
    let turned = reversed.shr_each(slack.sub(origin));
    let [first, second, third] = geometry.mirror;
    let mirrored = upright.exchange(first).exchange(second).exchange(third);
    let mirrored = mirrored.shr_each(width.sub(breadth));
    let flipped = mirrored.reverse().shr_each(slack);
    let uneven = upright.above(turned).or(turned.above(upright));
    let key = upright.least(turned).least(mirrored.least(flipped));
    (key, corner.without(uneven))
}

#[inline(always)]
fn row_start<L: Lanes>(geometry: &Geometry, index: L) -> L {
    let row = index.mul(L::splat(geometry.reciprocal)).shr(16);
    row.mul(L::splat(geometry.width.into()))
}
