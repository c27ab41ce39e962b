//! The table of what is known about each piece, shared by the threads of a search.

#![allow(unsafe_code, reason = "the prefetch instruction")]

use super::fact::Fact;
use super::geometry::TAGS;
use crate::solver::census::allocate;
use crate::solver::control::{Control, Halt};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64, fence};

/// 2^64 over the golden ratio. The high bits of a product with it make a good hash.
pub const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
/// The slots in a bucket.
const WAYS: usize = 6;
const BUCKET_BYTES: u64 = size_of::<PieceBucket>() as u64;
const FIRST_BUCKETS: u64 = 64;
/// The memo should grow once it averages this many entries a bucket, as new ones then often push
/// out old ones.
const LOAD: u64 = 3;

/// One cache line, guarded as a sequence lock. A key of 0 marks a free slot.
#[derive(Default)]
#[repr(align(64))]
struct PieceBucket {
    keys: [AtomicU64; WAYS],
    facts: [AtomicU16; WAYS],
    /// Odd during a write.
    version: AtomicU32,
}

/// Keys are stored whole, but a geometry's tag is not stored. A key goes in the bucket at its hash
/// plus the tag, so the same key under two tags never shares a bucket.
#[derive(Default)]
pub struct PieceMemo {
    buckets: Vec<PieceBucket>,
    entries: AtomicU64,
}

impl PieceMemo {
    /// The least memory in which a search can run.
    pub const LEAST_BYTES: u64 = FIRST_BUCKETS * BUCKET_BYTES;

    pub fn bytes(&self) -> u64 {
        self.buckets.len() as u64 * BUCKET_BYTES
    }

    fn hash_index(&self, key: u64) -> usize {
        let mixed = (key ^ key >> 29).wrapping_mul(HASH_MULTIPLIER);
        ((u128::from(mixed) * (self.buckets.len() - TAGS) as u128) >> 64) as usize
    }

    /// Where a key belongs. It starts to fetch that bucket, for a [`Self::read`] soon after.
    #[inline(always)]
    pub fn locate(&self, tag: usize, key: u64) -> usize {
        let place = self.hash_index(key) + tag;
        prefetch(&self.buckets, place);
        place
    }

    /// What is known of a key. A read that overlaps a write learns nothing.
    #[inline(always)]
    pub fn read(&self, place: usize, key: u64) -> Fact {
        let PieceBucket { keys, facts, version } = &self.buckets[place];
        let before = version.load(Acquire);
        let mut found = 0;
        for (other, fact) in keys.iter().zip(facts) {
            let matches = other.load(Relaxed) == key;
            found = std::hint::select_unpredictable(matches, fact.load(Relaxed), found);
        }
        fence(Acquire);
        let steady = version.load(Relaxed) == before & !1;
        Fact(if steady { found } else { 0 })
    }

    pub fn get(&self, tag: usize, key: u64) -> Fact {
        self.read(self.hash_index(key) + tag, key)
    }

    /// Adds to what is known of a key that is not 0, and says whether that filled a free slot. A
    /// full bucket drops its smallest piece, which is the quickest to solve again. If another
    /// thread is writing to the bucket, nothing is added.
    pub fn put(&self, tag: usize, key: u64, fact: Fact) -> bool {
        let PieceBucket { keys, facts, version } = &self.buckets[self.hash_index(key) + tag];
        let even = version.load(Relaxed) & !1;
        if version.compare_exchange(even, even + 1, Acquire, Relaxed).is_err() {
            return false;
        }
        fence(Release);
        let held = keys.each_ref().map(|slot| slot.load(Relaxed));
        let way = held.iter().position(|&other| other == key || other == 0);
        let smallest = || (0..WAYS).min_by_key(|&way| held[way].count_ones());
        let way = way.or_else(smallest).unwrap_or(0);
        let before = if held[way] == key { facts[way].load(Relaxed) } else { 0 };
        keys[way].store(key, Relaxed);
        facts[way].store(fact.and(Fact(before)).0, Relaxed);
        version.store(even.wrapping_add(2), Release);
        held[way] == 0
    }

    /// Counts slots newly filled, and says whether the table would now gain by growing.
    pub fn add_entries(&self, count: u64) -> bool {
        self.entries.fetch_add(count, Relaxed) + count >= self.buckets.len() as u64 * LOAD
    }

    /// The size of the next table, if a usefully larger one fits in `memory` beside this one.
    pub fn next_size(&self, memory: u64) -> Option<usize> {
        let now = self.buckets.len() as u64;
        let fitting = (memory / BUCKET_BYTES).saturating_sub(now);
        let next = (4 * now).max(FIRST_BUCKETS).min(fitting);
        usize::try_from(next).ok().filter(|_| next >= FIRST_BUCKETS.max(now + now / 2))
    }

    /// Moves into a table of `size` buckets. If that fails, nothing changes.
    pub fn grow(&mut self, size: usize, control: &Control) -> Result<(), Halt> {
        let mut grown = Self {
            buckets: allocate(size, PieceBucket::default, control)?,
            entries: self.entries.load(Relaxed).into(),
        };
        for (index, bucket) in self.buckets.iter().enumerate() {
            // In a page, each check reads the clock.
            if index % (1 << 12) == 0 {
                control.check()?;
            }
            for (key, fact) in bucket.keys.iter().zip(&bucket.facts) {
                let key = key.load(Relaxed);
                if key == 0 {
                    break;
                }
                let place = grown.hash_index(key) + (index - self.hash_index(key));
                let target = &mut grown.buckets[place];
                let way = target.keys.iter().filter(|key| key.load(Relaxed) != 0).count();
                if way < WAYS {
                    target.keys[way] = key.into();
                    target.facts[way] = fact.load(Relaxed).into();
                }
            }
        }
        *self = grown;
        Ok(())
    }
}

/// Starts to fetch an item that will be read soon.
#[inline(always)]
pub fn prefetch<T>(list: &[T], index: usize) {
    let address = list.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, which is harmless at any address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
