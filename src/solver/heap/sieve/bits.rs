//! Operations on short arrays of words, in shapes that compile to vector instructions.

/// 256 bits.
pub type Quad = [u64; 4];

/// The first `N` little-endian words of some bytes.
#[inline(always)]
pub fn load<const N: usize>(bytes: &[u8]) -> [u64; N] {
    let (chunks, _) = bytes[..8 * N].as_chunks();
    let mut words = [0; N];
    for (word, chunk) in words.iter_mut().zip(chunks) {
        *word = u64::from_le_bytes(*chunk);
    }
    words
}

/// The bits whose position lacks the bit `width`: 0x5555… for 1, 0x3333… for 2, and so on.
#[inline(always)]
pub const fn lower_fields(width: usize) -> u64 {
    u64::MAX / ((1 << width) + 1)
}

/// Transposes four square matrices side by side. A word is a row of `ROWS` equal fields.
#[inline(always)]
pub fn transpose<const ROWS: usize>(rows: &mut [Quad; ROWS]) {
    exchange::<ROWS, 32>(rows);
    exchange::<ROWS, 16>(rows);
    exchange::<ROWS, 8>(rows);
    exchange::<ROWS, 4>(rows);
    exchange::<ROWS, 2>(rows);
    exchange::<ROWS, 1>(rows);
}

/// Swaps the off-diagonal quarters of every submatrix that is `2 * WIDTH` bits wide.
#[inline(always)]
fn exchange<const ROWS: usize, const WIDTH: usize>(rows: &mut [Quad; ROWS]) {
    let step = WIDTH * ROWS / 64;
    if step == 0 {
        return;
    }
    for group in rows.chunks_exact_mut(2 * step) {
        let (upper, lower) = group.split_at_mut(step);
        for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let change = (*upper >> WIDTH ^ *lower) & lower_fields(WIDTH);
            *upper ^= change << WIDTH;
            *lower ^= change;
        }
    }
}
