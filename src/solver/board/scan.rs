//! A *scan* looks up every option of a piece in the memo before any is searched, since one option
//! with the wanted nimber answers the question. Three scans in four find such an option, which
//! makes this the solver's inner loop.

use super::geometry::{Geometry, MAX_MOVES};
use super::kernel::{BATCH, Kernels, OptionBatch, canonical};
use super::order;
use crate::solver::cache::{SolverCache, bytes};
use crate::solver::piece_search::{
    Fact, HASH_MULTIPLIER, KeyedPiece, Nimbers, Pending, PieceMemo, PieceRules, TAGS, prefetch,
};

/// Stands for a nimber that is not known.
const UNKNOWN: u8 = u8::MAX;
/// The most entries in the cache of rests: few enough to stay in the processor's cache.
const MAX_RESTS: usize = 8192;

/// A batch of options: where each belongs in the memo and the cache of rests, and what those hold.
#[derive(Clone, Copy, Default)]
struct Lookup {
    batch: OptionBatch,
    places: [usize; BATCH],
    rest_places: [usize; BATCH],
    facts: [Fact; BATCH],
    rest_nimbers: [u8; BATCH],
}

/// The nimber of a rest, stored by its exact squares, which saves splitting and reflecting it. The
/// default entry is valid too, since an empty rest has nimber 0.
#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
struct RestEntry {
    bits: u64,
    nimber: u8,
}

/// One thread's buffers for scanning.
#[derive(Default)]
pub struct Scanner {
    options: Vec<u64>,
    lookups: Vec<Lookup>,
    /// As in the memo, an entry's distance from its hash is its geometry's tag.
    rests: Vec<RestEntry>,
}

impl SolverCache for Scanner {
    fn memory(&self) -> u64 {
        bytes(&self.options) + bytes(&self.lookups) + bytes(&self.rests)
    }
}

/// A geometry, as the search sees it.
pub struct BoardRules {
    pub geometry: Geometry,
    pub kernels: Kernels,
}

impl PieceRules for BoardRules {
    type Bits = u64;
    type Key = u64;
    type Buffers = Scanner;

    const INDEX_BITS: u32 = order::INDEX_BITS;

    fn tag(&self) -> usize {
        self.geometry.tag()
    }

    fn size(bits: u64) -> u32 {
        bits.count_ones()
    }

    fn most_pending(&self) -> usize {
        32 * MAX_MOVES
    }

    fn pieces(&self, bits: u64) -> impl Iterator<Item = u64> {
        self.geometry.pieces(bits)
    }

    fn identify(&self, bits: u64) -> (u64, Fact) {
        let (key, corner) = canonical(&self.geometry, bits);
        let is_zero = self.geometry.is_plainly_zero(key, corner);
        (key, if is_zero { Fact::exactly(0) } else { Fact::default() })
    }

    fn prepare(scanner: &mut Scanner, memo: &PieceMemo<u64>) {
        let size = (memo.bytes() as usize / 128).clamp(4 * TAGS, MAX_RESTS);
        if scanner.rests.len() != size {
            scanner.rests = vec![RestEntry::default(); size];
            scanner.options.resize(MAX_MOVES + BATCH, 0);
        }
    }

    fn remember(&self, scanner: &mut Scanner, bits: u64, nimber: u8) {
        let place = hash_index(bits, scanner.rests.len()) + self.tag();
        scanner.rests[place] = RestEntry { bits, nimber };
    }

    fn rank(&self, parent: u64, wanted: u32, options: &[Pending<u64, u64>], order: &mut Vec<u32>) {
        order::rank((&self.geometry, self.kernels), parent, wanted, options, order);
    }

    fn scan(
        &self,
        scanner: &mut Scanner,
        memo: &PieceMemo<u64>,
        bits: u64,
        wanted: u32,
        pending: &mut Vec<Pending<u64, u64>>,
    ) -> Nimbers {
        let Self { geometry, kernels } = self;
        let count = geometry.options(bits, &mut scanner.options);
        // Repeating an option fills the last batch and changes no result.
        let first = scanner.options[0];
        scanner.options[count..count + BATCH].fill(first);
        let chunks = &scanner.options.as_chunks().0[..count.div_ceil(BATCH)];
        if scanner.lookups.len() < chunks.len() {
            scanner.lookups.resize(chunks.len(), Lookup::default());
        }
        let middle = (bits.trailing_zeros() + bits.ilog2()) / 2;
        let seeds = u64::MAX << middle.saturating_sub(geometry.width / 2);
        let mut reached = Nimbers::default();
        // A batch is read only after the next is described, which hides the wait for memory.
        for index in 0..=chunks.len() {
            if let Some(chunk) = chunks.get(index) {
                let lookup = &mut scanner.lookups[index];
                (kernels.describe)(geometry, chunk, seeds, &mut lookup.batch);
                lookup.locate(geometry.tag(), memo, &scanner.rests);
            }
            if index > 0 {
                reached |= scanner.lookups[index - 1].read(geometry, memo, &scanner.rests);
                if reached.contains(wanted) {
                    return reached;
                }
            }
        }
        for index in 0..count {
            let option = scanner.lookups[index / BATCH].option(index % BATCH);
            let (fact, rest_nimber) = (option.fact, option.rest_nimber);
            let excluded = fact.ruled_out().contains(wanted ^ u32::from(rest_nimber.unwrap_or(0)));
            let settled = rest_nimber.is_some() & (fact.nimber().is_some() | excluded);
            // Pushing and then truncating is quicker than a branch that cannot be predicted.
            pending.push(option);
            pending.truncate(pending.len() - usize::from(settled));
        }
        reached
    }
}

impl Lookup {
    #[inline(always)]
    fn locate(&mut self, tag: usize, memo: &PieceMemo<u64>, rests: &[RestEntry]) {
        for at in 0..BATCH {
            self.places[at] = memo.locate(tag, self.batch.key[at]);
            self.rest_places[at] = hash_index(self.batch.rest[at], rests.len()) + tag;
            prefetch(rests, self.rest_places[at]);
        }
    }

    #[inline(always)]
    fn read(&mut self, geometry: &Geometry, memo: &PieceMemo<u64>, rests: &[RestEntry]) -> Nimbers {
        let mut reached = 0;
        for at in 0..BATCH {
            let key = self.batch.key[at];
            let mut fact = memo.read(self.places[at], key);
            if geometry.is_plainly_zero(key, self.batch.corner[at]) {
                fact = Fact::exactly(0);
            }
            let RestEntry { bits, nimber } = rests[self.rest_places[at]];
            let hit = bits == self.batch.rest[at];
            self.facts[at] = fact;
            self.rest_nimbers[at] = std::hint::select_unpredictable(hit, nimber, UNKNOWN);
            let (known, own) = fact.parts();
            reached |= u64::from(known & hit).wrapping_shl(own ^ u32::from(nimber));
        }
        Nimbers(reached)
    }

    #[inline(always)]
    fn option(&self, at: usize) -> Pending<u64, u64> {
        Pending {
            piece: KeyedPiece { bits: self.batch.piece[at], key: self.batch.key[at] },
            fact: self.facts[at],
            rest: self.batch.rest[at],
            rest_nimber: (self.rest_nimbers[at] != UNKNOWN).then_some(self.rest_nimbers[at]),
        }
    }
}

fn hash_index(bits: u64, size: usize) -> usize {
    (((bits.wrapping_mul(HASH_MULTIPLIER) >> 32) * (size - TAGS) as u64) >> 32) as usize
}
