//! The lists of terms to gather: every rare piece, and the witnesses.

use super::bits::{Quad, transpose};
use super::planes::{Planes, SieveTerm, Terms};
use super::sets::OptionSets;
use super::{BLOCK, STEP};
use crate::solver::control::{Control, Halt};
use crate::solver::heap::memory::MemoryAccount;

/// Far terms are gathered in groups of this many, called tiles, so that the bytes they read stay in
/// the first-level cache.
const TILE: usize = 256;

/// What it costs to start a scan, in splits scanned.
const SCAN_OVERHEAD: usize = 2000;
/// A plane gains a witness only once its scans in one block have cost this many splits for each
/// witness that it has.
const WITNESS_COST: usize = 16;

/// A byte of options for each heap of a block.
type BlockOptions = [u64; BLOCK / 8];

/// The work on eight rare codes and on the eight common codes of the same indices.
#[derive(Clone, Debug, Default)]
struct PlaneWork {
    witnesses: Terms,
    /// The cost, in splits, of the scans for these rare codes in this block.
    scanned: usize,
    rare: BlockOptions,
    /// The near terms, which must be gathered a step at a time.
    near: Terms,
    common: BlockOptions,
}

/// The terms of each plane, and what they give the present block.
pub struct TermLists {
    planes: Vec<PlaneWork>,
    /// The far terms: tile by tile, and within a tile plane by plane.
    far: Vec<Terms>,
}

impl TermLists {
    /// `rare` is in order of distance. Only the first `wanted` codes of each colour are looked for.
    pub fn new(
        planes: &Planes,
        rare: &[SieveTerm],
        wanted: usize,
        account: &mut MemoryAccount,
    ) -> Result<Self, Halt> {
        let count = wanted / 8;
        let (near, far) = rare.split_at(rare.partition_point(|term| term.distance < BLOCK));
        let mut lists = Self {
            planes: account.filled(count, PlaneWork::default())?,
            far: account.filled(far.len().div_ceil(TILE) * count, Terms::default())?,
        };
        for (number, plane) in lists.planes.iter_mut().enumerate() {
            account.control.check()?;
            for &term in near {
                planes.add(&mut plane.near, number, term, account)?;
            }
            for (place, &term) in far.iter().enumerate() {
                planes.add(&mut lists.far[place / TILE * count + number], number, term, account)?;
            }
        }
        Ok(lists)
    }

    /// Counts a scan that found this rare code. Would more witnesses be cheaper than such scans?
    pub fn wants_witness(&mut self, target: usize, scanned: usize) -> bool {
        let plane = &mut self.planes[target / 8];
        plane.scanned += scanned + SCAN_OVERHEAD;
        plane.scanned > WITNESS_COST * plane.witnesses.len()
    }

    pub fn add_witness(
        &mut self,
        planes: &Planes,
        target: usize,
        term: SieveTerm,
        account: &mut MemoryAccount,
    ) -> Result<(), Halt> {
        planes.add(&mut self.planes[target / 8].witnesses, target / 8, term, account)
    }

    /// Gathers all but the near terms, for the block that starts at this heap.
    #[inline(always)]
    pub fn start_block(
        &mut self,
        planes: &Planes,
        heap: usize,
        control: &Control,
    ) -> Result<(), Halt> {
        for plane in &mut self.planes {
            (plane.rare, plane.common, plane.scanned) = Default::default();
            planes.gather(&plane.witnesses, heap, &mut plane.rare);
        }
        for tile in self.far.chunks(self.planes.len()) {
            control.check()?;
            for (terms, plane) in tile.iter().zip(&mut self.planes) {
                planes.gather(terms, heap, &mut plane.common);
            }
        }
        Ok(())
    }

    /// Adds the gathered options to the sets of the step that starts at `heap`. Splits whose common
    /// piece lies in this same step are left to the caller.
    #[inline(always)]
    pub fn start_step(&self, planes: &Planes, block: usize, heap: usize, sets: &mut OptionSets) {
        let step = (heap - block) / STEP;
        let words = sets.words;
        let sets = &mut sets.onward(heap)[..STEP * words];
        for (word, eight) in self.planes.chunks(8).enumerate() {
            let (mut rare, mut common): ([Quad; 8], [Quad; 8]) = Default::default();
            for (plane, (rare, common)) in eight.iter().zip(rare.iter_mut().zip(&mut common)) {
                *rare = plane.rare.as_chunks().0[step];
                *common = plane.common.as_chunks().0[step];
                planes.gather(&plane.near, heap, common);
            }
            transpose(&mut rare);
            transpose(&mut common);
            for lane in 0..STEP {
                sets[lane * words + word] |= rare[lane % 8][lane / 8];
                sets[lane * words + words / 2 + word] |= common[lane % 8][lane / 8];
            }
        }
    }
}
