//! The table of what is known about each piece, shared by the threads of a search.

#![allow(unsafe_code, reason = "the prefetch instruction")]

use super::fact::Fact;
use crate::solver::census::allocate;
use crate::solver::control::{Control, Halt};
use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64, fence};

/// 2^64 over the golden ratio. The high bits of a product with it make a good hash.
pub const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
/// How many tags there may be.
pub const TAGS: usize = 16;
/// The words of keys in a bucket.
const WORDS: usize = 6;
const BUCKET_BYTES: u64 = size_of::<PieceBucket>() as u64;
const FIRST_BUCKETS: u64 = 64;

/// What a piece is stored under. The default marks a free slot, and is never stored.
pub trait MemoKey: Copy + Default + Eq + Send + Sync {
    /// How many keys fill a bucket.
    const WAYS: usize;

    fn load(words: &[AtomicU64], way: usize) -> Self;
    fn store(self, words: &[AtomicU64], way: usize);
    /// A number whose high bits are well mixed.
    fn mixed(self) -> u64;
    /// The size of its piece.
    fn size(self) -> u32;
}

/// The piece itself, as bits.
impl MemoKey for u64 {
    const WAYS: usize = WORDS;

    inlined! {
        fn load(words: &[AtomicU64], way: usize) -> Self { words[way].load(Relaxed) }
        fn store(self, words: &[AtomicU64], way: usize) { words[way].store(self, Relaxed) }
        fn mixed(self) -> u64 { (self ^ self >> 29).wrapping_mul(HASH_MULTIPLIER) }
        fn size(self) -> u32 { self.count_ones() }
    }
}

/// One cache line, guarded as a sequence lock.
#[derive(Default)]
#[repr(align(64))]
struct PieceBucket {
    keys: [AtomicU64; WORDS],
    facts: [AtomicU16; WORDS],
    /// Odd during a write.
    version: AtomicU32,
}

/// Keys are stored whole, but the tag of their rules is not. A key goes in the bucket at its hash
/// plus the tag, so the same key under two tags never shares a bucket.
#[derive(Default)]
pub struct PieceMemo<K> {
    buckets: Vec<PieceBucket>,
    entries: AtomicU64,
    key: PhantomData<K>,
}

impl<K: MemoKey> PieceMemo<K> {
    /// The least memory in which a search can run.
    pub const LEAST_BYTES: u64 = FIRST_BUCKETS * BUCKET_BYTES;

    pub fn bytes(&self) -> u64 {
        self.buckets.len() as u64 * BUCKET_BYTES
    }

    fn hash_index(&self, key: K) -> usize {
        ((u128::from(key.mixed()) * (self.buckets.len() - TAGS) as u128) >> 64) as usize
    }

    /// Where a key belongs. It starts to fetch that bucket, for a [`Self::read`] soon after.
    #[inline(always)]
    pub fn locate(&self, tag: usize, key: K) -> usize {
        let place = self.hash_index(key) + tag;
        prefetch(&self.buckets, place);
        place
    }

    /// What is known of a key. A read that overlaps a write learns nothing.
    #[inline(always)]
    pub fn read(&self, place: usize, key: K) -> Fact {
        let PieceBucket { keys, facts, version } = &self.buckets[place];
        let before = version.load(Acquire);
        let mut found = 0;
        for (way, fact) in facts[..K::WAYS].iter().enumerate() {
            let matches = K::load(keys, way) == key;
            found = std::hint::select_unpredictable(matches, fact.load(Relaxed), found);
        }
        fence(Acquire);
        let steady = version.load(Relaxed) == before & !1;
        Fact(if steady { found } else { 0 })
    }

    pub fn get(&self, tag: usize, key: K) -> Fact {
        self.read(self.hash_index(key) + tag, key)
    }

    /// Adds to what is known of a key, and says whether that filled a free slot. A
    /// full bucket drops its smallest piece, which is the quickest to solve again. If another
    /// thread is writing to the bucket, nothing is added.
    pub fn put(&self, tag: usize, key: K, fact: Fact) -> bool {
        let PieceBucket { keys, facts, version } = &self.buckets[self.hash_index(key) + tag];
        let even = version.load(Relaxed) & !1;
        if version.compare_exchange(even, even + 1, Acquire, Relaxed).is_err() {
            return false;
        }
        fence(Release);
        let held = |way: usize| K::load(keys, way);
        let way = (0..K::WAYS).find(|&way| held(way) == key || held(way) == K::default());
        let smallest = || (0..K::WAYS).min_by_key(|&way| held(way).size());
        let way = way.or_else(smallest).unwrap_or(0);
        let replaced = held(way);
        let before = if replaced == key { facts[way].load(Relaxed) } else { 0 };
        key.store(keys, way);
        facts[way].store(fact.and(Fact(before)).0, Relaxed);
        version.store(even.wrapping_add(2), Release);
        replaced == K::default()
    }

    /// Counts slots newly filled, and says whether the table would now gain by growing. It does
    /// once it is half full, as new entries then often push out old ones.
    pub fn add_entries(&self, count: u64) -> bool {
        let slots = (self.buckets.len() * K::WAYS) as u64;
        self.entries.fetch_add(count, Relaxed) + count >= slots / 2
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
            key: PhantomData,
        };
        for (index, bucket) in self.buckets.iter().enumerate() {
            // In a page, each check reads the clock.
            if index % (1 << 12) == 0 {
                control.check()?;
            }
            for (way, fact) in bucket.facts[..K::WAYS].iter().enumerate() {
                let key = K::load(&bucket.keys, way);
                if key == K::default() {
                    break;
                }
                let place = grown.hash_index(key) + (index - self.hash_index(key));
                let target = &mut grown.buckets[place];
                let is_taken = |&way: &usize| K::load(&target.keys, way) != K::default();
                let way = (0..K::WAYS).filter(is_taken).count();
                if way < K::WAYS {
                    key.store(&target.keys, way);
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
