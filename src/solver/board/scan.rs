//! A *scan* looks up every option of a piece in the memo before any is searched, since one option
//! with the wanted nimber answers the question. Three scans in four find such an option, which
//! makes this the solver's inner loop.

use super::fact::{Fact, Nimbers};
use super::geometry::{Geometry, MAX_MOVES, TAGS};
use super::kernel::{BATCH, Kernels, OptionBatch};
use super::memo::{HASH_MULTIPLIER, PieceMemo, prefetch};
use crate::solver::cache::bytes;

/// Stands for a nimber that is not known.
const UNKNOWN: u8 = u8::MAX;
/// The most entries in the cache of rests: few enough to stay in the processor's cache.
const MAX_RESTS: usize = 8192;

/// Connected squares, and their key in the memo.
#[derive(Clone, Copy)]
pub struct KeyedPiece {
    pub bits: u64,
    pub key: u64,
}

/// An option that the memo could not settle.
#[derive(Clone, Copy)]
pub struct Pending {
    /// Its largest piece, and what is known of that.
    pub piece: KeyedPiece,
    pub fact: Fact,
    /// Its other pieces, and their nimber if that is known.
    pub rest: u64,
    pub rest_nimber: Option<u8>,
}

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

impl Scanner {
    /// Sizes the buffers to suit the memo.
    pub fn prepare(&mut self, memo: &PieceMemo) {
        let size = (memo.bytes() as usize / 128).clamp(4 * TAGS, MAX_RESTS);
        if self.rests.len() != size {
            self.rests = vec![RestEntry::default(); size];
            self.options.resize(MAX_MOVES + BATCH, 0);
        }
    }

    pub fn bytes(&self) -> u64 {
        bytes(&self.options) + bytes(&self.lookups) + bytes(&self.rests)
    }

    /// Notes the nimber of an option's smaller pieces.
    pub fn remember(&mut self, geometry: &Geometry, bits: u64, nimber: u8) {
        let place = hash_index(bits, self.rests.len()) + geometry.tag();
        self.rests[place] = RestEntry { bits, nimber };
    }

    /// The nimbers that options are known to have. If `wanted` is not among them, the options
    /// that may yet have it are added to `pending`.
    pub fn scan(
        &mut self,
        (geometry, kernels, memo): (&Geometry, Kernels, &PieceMemo),
        bits: u64,
        wanted: u32,
        pending: &mut Vec<Pending>,
    ) -> Nimbers {
        let count = geometry.options(bits, &mut self.options);
        // Repeating an option fills the last batch and changes no result.
        let first = self.options[0];
        self.options[count..count + BATCH].fill(first);
        let chunks = &self.options.as_chunks().0[..count.div_ceil(BATCH)];
        if self.lookups.len() < chunks.len() {
            self.lookups.resize(chunks.len(), Lookup::default());
        }
        let middle = (bits.trailing_zeros() + bits.ilog2()) / 2;
        let seeds = u64::MAX << middle.saturating_sub(geometry.width / 2);
        let mut reached = Nimbers::default();
        // A batch is read only after the next is described, which hides the wait for memory.
        for index in 0..=chunks.len() {
            if let Some(chunk) = chunks.get(index) {
                let lookup = &mut self.lookups[index];
                (kernels.describe)(geometry, chunk, seeds, &mut lookup.batch);
                lookup.locate(geometry.tag(), memo, &self.rests);
            }
            if index > 0 {
                reached |= self.lookups[index - 1].read(geometry, memo, &self.rests);
                if reached.contains(wanted) {
                    return reached;
                }
            }
        }
        for index in 0..count {
            let option = self.lookups[index / BATCH].option(index % BATCH);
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
    fn locate(&mut self, tag: usize, memo: &PieceMemo, rests: &[RestEntry]) {
        for at in 0..BATCH {
            self.places[at] = memo.locate(tag, self.batch.key[at]);
            self.rest_places[at] = hash_index(self.batch.rest[at], rests.len()) + tag;
            prefetch(rests, self.rest_places[at]);
        }
    }

    #[inline(always)]
    fn read(&mut self, geometry: &Geometry, memo: &PieceMemo, rests: &[RestEntry]) -> Nimbers {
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
    fn option(&self, at: usize) -> Pending {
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
