//! Every split into a small rare heap and a common heap, for many consecutive heaps at once.
//!
//! A plane has a byte for each recent heap, and a bit of that byte for each of eight common codes.
//! One rare piece turns a run of bytes into options of a run of heaps: the high bits of its code
//! choose the plane, and the low three permute the bits of each byte.

use super::bits::{Quad, load, lower_fields, transpose};
use super::sets::Sets;
use super::{BLOCK, STEP, Window};
use crate::solver::control::{Control, Halt};
use crate::solver::heap::memory::Room;

/// The low bits of a code in an order that changes one bit at a time and ends at 0. Rare pieces
/// are taken in this order, so the running result is permuted seven times in all.
const GRAY: [usize; 8] = [4, 5, 7, 6, 2, 3, 1, 0];
/// Rare pieces in a tile: few enough that what they read stays in the first-level cache.
const TILE: usize = 192;

/// A rare piece: heap n has the option `code ^ code(n - distance)`.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub distance: usize,
    pub code: usize,
}

/// Some terms, as places in the planes, sorted by the low bits of their codes.
#[derive(Clone, Copy)]
struct Tile<const N: usize> {
    /// The high bits of the code, and where the run starts for the window's first heap.
    reads: [(u32, u32); N],
    /// Where the reads for each entry of `GRAY` end.
    ends: [usize; 8],
}

impl<const N: usize> Tile<N> {
    fn new(terms: &[Term], window: Window) -> Self {
        let mut tile = Self { reads: [(0, 0); N], ends: [0; 8] };
        let mut len = 0;
        for (low, end) in GRAY.into_iter().zip(&mut tile.ends) {
            for term in terms.iter().filter(|term| term.code % 8 == low) {
                tile.reads[len] = ((term.code / 8) as u32, (window.depth - term.distance) as u32);
                len += 1;
            }
            *end = len;
        }
        tile
    }

    /// One plane of the options of `8 * WORDS` heaps. `bytes` is advanced to the first of them.
    #[inline(always)]
    fn gather<const WORDS: usize>(
        &self,
        bytes: &[u8],
        stride: usize,
        plane: usize,
        into: &mut [u64],
    ) {
        let mut found = [0; WORDS];
        let (mut start, mut frame) = (0, GRAY[0]);
        for (low, end) in GRAY.into_iter().zip(self.ends) {
            let width = low ^ frame;
            let lower = [0, lower_fields(1), lower_fields(2), 0, lower_fields(4)][width];
            for word in &mut found {
                *word = (*word >> width & lower) | (*word & lower) << width;
            }
            for &(high, place) in &self.reads[start..end] {
                let run: [u64; WORDS] =
                    load(&bytes[(plane ^ high as usize) * stride + place as usize..]);
                for (word, run) in found.iter_mut().zip(run) {
                    *word |= run;
                }
            }
            (start, frame) = (end, low);
        }
        for (word, found) in into[..WORDS].iter_mut().zip(found) {
            *word |= found;
        }
    }
}

/// The common heaps of a window, and the rare pieces to pair them with.
pub struct Planes {
    window: Window,
    bytes: Vec<u8>,
    stride: usize,
    /// The terms that reach into their own block, so must be gathered a step at a time.
    near: Tile<BLOCK>,
    far: Vec<Tile<TILE>>,
    /// For each plane that is wanted, a byte of options for each heap of the block.
    options: Vec<[u64; BLOCK / 8]>,
}

impl Planes {
    /// `terms` are in order of distance. Only the first `wanted` common codes are looked for.
    pub fn new(
        window: Window,
        terms: &[Term],
        half: usize,
        wanted: usize,
        room: &mut Room,
    ) -> Result<Self, Halt> {
        let (near, far) = terms.split_at(terms.partition_point(|term| term.distance < BLOCK));
        let mut tiles = Vec::new();
        room.reserve(&mut tiles, far.len().div_ceil(TILE))?;
        tiles.extend(far.chunks(TILE).map(|terms| Tile::new(terms, window)));
        // Planes start 1,216 bytes apart modulo a page, so that they share few cache sets.
        let stride = window.places().next_multiple_of(4096) + 19 * 64;
        Ok(Self {
            window,
            bytes: room.filled((half / 8).saturating_mul(stride), 0)?,
            stride,
            near: Tile::new(near, window),
            far: tiles,
            options: room.filled(wanted.div_ceil(8), [0; BLOCK / 8])?,
        })
    }

    /// Notes a common heap. `index` is its code without the colour.
    #[inline(always)]
    pub fn record(&mut self, heap: usize, index: usize) {
        self.bytes[index / 8 * self.stride + self.window.place(heap)] = 1 << (index % 8);
    }

    /// Gathers the far terms for the block that starts at this heap.
    #[inline(always)]
    pub fn start_block(&mut self, heap: usize, control: &Control) -> Result<(), Halt> {
        self.options.fill([0; BLOCK / 8]);
        for tile in &self.far {
            let bytes = &self.bytes[heap - self.window.start..];
            control.check()?;
            for (plane, options) in self.options.iter_mut().enumerate() {
                tile.gather::<{ BLOCK / 8 }>(bytes, self.stride, plane, options);
            }
        }
        Ok(())
    }

    /// Completes the step that starts at this heap, but for common pieces within the step itself.
    #[inline(always)]
    pub fn start_step(&self, heap: usize, sets: &mut Sets) {
        let step = (heap - self.window.start) % BLOCK / STEP;
        let words = sets.words();
        let sets = &mut sets.onward(heap)[..STEP * words];
        for (word, planes) in self.options.chunks(8).enumerate() {
            let bytes = &self.bytes[heap - self.window.start..];
            let mut rows: [Quad; 8] = [[0; 4]; 8];
            for (plane, (row, options)) in (8 * word..).zip(rows.iter_mut().zip(planes)) {
                *row = options.as_chunks().0[step];
                self.near.gather::<4>(bytes, self.stride, plane, row);
            }
            transpose(&mut rows);
            for lane in 0..STEP {
                sets[lane * words + words / 2 + word] |= rows[lane % 8][lane / 8];
            }
        }
    }
}
