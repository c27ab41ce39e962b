//! Sets of values: as a byte each for quick marking, or as bits for quick merging.

use super::values::NimberCell;
use crate::solver::bits::members;

/// Marks the splits of `cells.len()` tokens that have a piece up to `sample`, or a rare piece.
pub fn mark_splits<C: NimberCell>(cells: &[C], sample: usize, rare: &[usize], seen: &mut [u8]) {
    let total = cells.len();
    // The length is a power of two, so the mask changes nothing but spares a bounds check.
    let Some(mask) = seen.len().checked_sub(1) else { return };
    let sample = sample.min(total / 2);
    let (smaller, small_rest) = cells[1..=sample].as_chunks::<16>();
    let (large_rest, larger) = cells[total - sample..].as_rchunks::<16>();
    for (smaller, larger) in smaller.iter().zip(larger.iter().rev()) {
        for lane in 0..16 {
            seen[(smaller[lane] ^ larger[15 - lane]).get() & mask] = 1;
        }
    }
    for (small, large) in small_rest.iter().zip(large_rest.iter().rev()) {
        seen[(*small ^ *large).get() & mask] = 1;
    }
    let (from, to) = (
        rare.partition_point(|&piece| piece <= sample),
        rare.partition_point(|&piece| piece < total),
    );
    for &piece in &rare[from..to] {
        seen[(cells[piece] ^ cells[total - piece]).get() & mask] = 1;
    }
}

/// The marks of 64 values as bits.
pub fn pack(seen: &[u8; 64]) -> u64 {
    // The product collects the low bit of each byte in its top byte.
    let bits =
        |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    seen.as_chunks().0.iter().rev().fold(0, |packed, bytes| packed << 8 | bits(bytes))
}

/// The places of the zeros in a list of zeros and ones, whose length is a multiple of 64.
pub fn gaps(seen: &[u8]) -> impl Iterator<Item = usize> {
    members(seen.as_chunks().0.iter().map(|chunk| !pack(chunk)))
}

/// The least number that is not in a set of bits.
#[inline(always)]
pub fn first_gap(set: &[u64]) -> Option<usize> {
    let word = set.iter().position(|&word| word != u64::MAX)?;
    Some(64 * word + set[word].trailing_ones() as usize)
}

/// The bits whose position lacks the bit `width`: 0x5555… for 1, 0x3333… for 2, and so on.
#[inline(always)]
pub const fn lower_fields(width: usize) -> u64 {
    u64::MAX / ((1 << width) + 1)
}

/// Exchanges neighbouring fields of `width` bits, a power of two. In a set of bits, that replaces
/// each member by its XOR with `width`.
#[inline(always)]
pub fn swap_fields(set: u64, width: usize) -> u64 {
    let lower = lower_fields(width);
    (set >> width & lower) | (set & lower) << width
}
