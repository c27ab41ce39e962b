//! Evidence that rare values are options, for a block of heaps at once.
//!
//! A rare value is usually reached by a great many splits, and one is enough. Each rare code keeps
//! the pieces that a scan has found for it. Such a piece works again wherever the other piece has
//! the same code as before, which one load from that code's bitmap tells for the whole block.

use super::bits::{Quad, load, transpose};
use super::planes::Term;
use super::sets::Sets;
use super::{BLOCK, Window};
use crate::solver::control::{Control, Halt};
use crate::solver::heap::memory::{Room, bytes};

/// Witnesses that are tried between tests of whether the whole block is covered.
const BATCH: usize = 8;

/// The target is an option of every heap n for which heap `n - distance` has the code `source`.
#[derive(Clone, Copy, Debug)]
struct Witness {
    distance: u32,
    source: u32,
}

/// A bitmap for each code, of the heaps in a window that have it.
pub struct Bitmaps {
    window: Window,
    bytes: Vec<u8>,
    stride: usize,
}

impl Bitmaps {
    pub fn new(window: Window, codes: usize, room: &mut Room) -> Result<Self, Halt> {
        // An odd number of cache lines, so that the bitmaps share few cache sets.
        let stride = 64 * ((window.places() / 512 + 2) | 1);
        Ok(Self { window, bytes: room.filled(codes.saturating_mul(stride), 0)?, stride })
    }

    #[inline(always)]
    pub fn record(&mut self, heap: usize, code: usize) {
        let place = self.window.place(heap);
        self.bytes[code * self.stride + place / 8] |= 1 << (place % 8);
    }

    /// The heaps of the block at `place` for which some witness works.
    #[inline(always)]
    fn cover(&self, place: usize, witnesses: &[Witness]) -> Quad {
        let mut covered = [0; 4];
        for batch in witnesses.chunks(BATCH) {
            for witness in batch {
                let place = place - witness.distance as usize;
                let bytes = &self.bytes[witness.source as usize * self.stride + place / 8..][..33];
                let (low, high): (Quad, Quad) = (load(bytes), load(&bytes[1..]));
                for ((covered, low), high) in covered.iter_mut().zip(low).zip(high) {
                    *covered |= low >> (place % 8) | high << (8 - place % 8);
                }
            }
            if covered == [u64::MAX; 4] {
                break;
            }
        }
        covered
    }
}

/// The witnesses of each rare code.
#[derive(Debug, Default)]
pub struct Witnesses {
    lists: Vec<Vec<Witness>>,
}

impl Witnesses {
    pub fn memory(&self) -> u64 {
        bytes(&self.lists) + self.lists.iter().map(bytes).sum::<u64>()
    }

    /// Keeps the witnesses that lie within the window, and puts the likeliest first.
    /// `frequency` counts the window's heaps by code.
    pub fn prepare(
        &mut self,
        window: Window,
        frequency: &[u32],
        room: &mut Room,
        control: &Control,
    ) -> Result<(), Halt> {
        room.grow(&mut self.lists, frequency.len() / 2, Vec::new())?;
        for list in &mut self.lists {
            control.check()?;
            let frequency = |witness: &Witness| frequency[witness.source as usize];
            list.retain(|witness| {
                witness.distance as usize <= window.depth && frequency(witness) > 0
            });
            // Magnitudes are enough, and they seldom change, so most lists are already in order.
            list.sort_unstable_by_key(|witness| frequency(witness).leading_zeros());
        }
        Ok(())
    }

    /// Remembers a piece that gave the target, unless memory is short.
    pub fn learn(&mut self, target: usize, piece: Term, room: &mut Room) {
        let witness =
            Witness { distance: piece.distance as u32, source: (target ^ piece.code) as u32 };
        // A forgotten witness costs another scan and nothing else.
        let _ = room.push(&mut self.lists[target], witness);
    }

    /// Adds what the witnesses show to the sets of the block that starts at this heap.
    #[inline(always)]
    pub fn mark(
        &self,
        bitmaps: &Bitmaps,
        heap: usize,
        sets: &mut Sets,
        control: &Control,
    ) -> Result<(), Halt> {
        let place = bitmaps.window.place(heap);
        let words = sets.words();
        let sets = &mut sets.onward(heap)[..BLOCK * words];
        for (word, lists) in self.lists.chunks_exact(64).enumerate() {
            control.check()?;
            let mut rows: [Quad; 64] = [[0; 4]; 64];
            for (row, list) in rows.iter_mut().zip(lists) {
                *row = bitmaps.cover(place, list);
            }
            transpose(&mut rows);
            for (lane, set) in sets.chunks_exact_mut(words).enumerate() {
                set[word] |= rows[lane % 64][lane / 64 % 4];
            }
        }
        Ok(())
    }
}
