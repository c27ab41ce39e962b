//! The table of what is known about each position, shared by the threads of a search.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use super::fact::MisereFact;
use super::forest::Id;
use crate::solver::board::Geometry;
use crate::solver::census::allocate;
use crate::solver::control::{Control, Halt};
use crate::solver::piece_search::{HASH_MULTIPLIER, TAGS, prefetch};

const WAYS: usize = 3;
const BUCKET_BYTES: u64 = size_of::<Bucket>() as u64;
const FIRST_BUCKETS: u64 = 64;
const VALUE_MASK: u32 = (1 << MisereFact::BITS) - 1;

/// The whole name of a position, so that two games never share one. It is never all zeros.
///
/// The lowest bits of `high` say what the rest holds: the geometry of the squares in `low`, or that
/// there are none, and whether the sum beside them is a product of primes or an id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SumKey {
    low: u64,
    high: u64,
}

impl SumKey {
    const NO_SQUARES: u64 = TAGS as u64;
    const BY_ID: u64 = 2 * TAGS as u64;
    const SHIFT: u32 = Self::BY_ID.ilog2() + 1;

    /// Squares, if any, beside the sum with this product. `None` if the product does not fit.
    #[inline(always)]
    pub fn by_product(geometry: &Geometry, squares: u64, product: u128) -> Option<Self> {
        let (low, sum, kind) = match squares {
            0 => (product as u64, product >> 64, Self::NO_SQUARES),
            _ => (squares, product, geometry.tag() as u64),
        };
        let fits = product != 0 && sum >> (64 - Self::SHIFT) == 0;
        fits.then_some(Self { low, high: (sum as u64) << Self::SHIFT | kind })
    }

    pub fn by_id(geometry: &Geometry, squares: u64, sum: Id) -> Self {
        let kind = if squares == 0 { Self::NO_SQUARES } else { geometry.tag() as u64 };
        Self { low: squares, high: u64::from(sum.0) << Self::SHIFT | Self::BY_ID | kind }
    }

    /// Where the tree of a piece is kept. No sum has the product 0, so no position has this key.
    pub fn of_piece(geometry: &Geometry, squares: u64) -> Self {
        Self { low: squares, high: geometry.tag() as u64 }
    }

    /// The standard form of the squares that this key was made for, or 0 if `squares` is empty.
    pub fn squares(self, squares: u64) -> u64 {
        if squares == 0 { 0 } else { self.low }
    }

    /// The same sum beside other squares. Neither position may be without squares.
    #[inline(always)]
    pub fn with_squares(self, squares: u64) -> Self {
        Self { low: squares, ..self }
    }

    #[inline(always)]
    pub fn hash(self) -> u64 {
        let mixed = self.low ^ self.high.wrapping_mul(0xd6e8_feb8_6659_fd93);
        (mixed ^ mixed >> 29).wrapping_mul(HASH_MULTIPLIER)
    }
}

/// One cache line, guarded as a sequence lock.
#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    keys: [[AtomicU64; 2]; WAYS],
    /// A value, and above it a weight: the logarithm of the work that it took. 0 if free.
    values: [AtomicU32; WAYS],
    /// Odd during a write.
    version: AtomicU32,
}

impl Bucket {
    #[inline(always)]
    fn key(&self, way: usize) -> SumKey {
        SumKey { low: self.keys[way][0].load(Relaxed), high: self.keys[way][1].load(Relaxed) }
    }

    fn set(&self, way: usize, key: SumKey, value: u32) {
        self.keys[way][0].store(key.low, Relaxed);
        self.keys[way][1].store(key.high, Relaxed);
        self.values[way].store(value, Relaxed);
    }

    /// A free slot if there is one, and otherwise the entry that is quickest to work out again.
    fn lightest(&self) -> usize {
        (0..WAYS).min_by_key(|&way| self.values[way].load(Relaxed) >> MisereFact::BITS).unwrap_or(0)
    }
}

#[derive(Default)]
pub struct SumMemo {
    buckets: Vec<Bucket>,
    entries: AtomicU64,
}

impl SumMemo {
    pub fn bytes(&self) -> u64 {
        self.buckets.len() as u64 * BUCKET_BYTES
    }

    #[inline(always)]
    fn home(&self, key: SumKey) -> usize {
        ((u128::from(key.hash()) * self.buckets.len() as u128) >> 64) as usize
    }

    /// Where a key belongs. It starts to fetch that bucket, for a [`Self::read`] soon after.
    #[inline(always)]
    pub fn locate(&self, key: SumKey) -> usize {
        let place = self.home(key);
        prefetch(&self.buckets, place);
        place
    }

    /// A value with its weight, or 0. A read that overlaps a write finds nothing.
    #[inline(always)]
    fn load(&self, place: usize, key: SumKey) -> u32 {
        let bucket = &self.buckets[place];
        let before = bucket.version.load(Acquire);
        let mut found = 0;
        for way in 0..WAYS {
            let held = bucket.key(way);
            let matches = (held.low ^ key.low) | (held.high ^ key.high) == 0;
            found =
                std::hint::select_unpredictable(matches, bucket.values[way].load(Relaxed), found);
        }
        fence(Acquire);
        if bucket.version.load(Relaxed) == before & !1 { found } else { 0 }
    }

    #[inline(always)]
    pub fn read(&self, place: usize, key: SumKey) -> MisereFact {
        MisereFact(self.load(place, key) & VALUE_MASK)
    }

    pub fn fact(&self, key: SumKey) -> MisereFact {
        self.read(self.home(key), key)
    }

    pub fn tree(&self, piece: SumKey) -> Option<Id> {
        let found = self.load(self.home(piece), piece);
        (found != 0).then_some(Id(found & VALUE_MASK))
    }

    /// Adds to what is known of a position, and says whether that filled a free slot.
    pub fn add_fact(&self, key: SumKey, fact: MisereFact, work: u64) -> bool {
        self.update(key, work, |old| fact.and(MisereFact(old)).0)
    }

    pub fn add_tree(&self, piece: SumKey, tree: Id, work: u64) -> bool {
        self.update(piece, work, |_| tree.0)
    }

    /// A full bucket forgets its least weight. A write that overlaps another is dropped.
    #[inline(always)]
    fn update(&self, key: SumKey, work: u64, value: impl FnOnce(u32) -> u32) -> bool {
        let bucket = &self.buckets[self.home(key)];
        let even = bucket.version.load(Relaxed) & !1;
        if bucket.version.compare_exchange(even, even + 1, Acquire, Relaxed).is_err() {
            return false;
        }
        fence(Release);
        let own = (0..WAYS).find(|&way| bucket.key(way) == key);
        let way = own.unwrap_or_else(|| bucket.lightest());
        let held = bucket.values[way].load(Relaxed);
        let old = if own.is_some() { held } else { 0 };
        let weight =
            (work.max(1).ilog2() + 1).clamp(old >> MisereFact::BITS, u32::MAX >> MisereFact::BITS);
        bucket.set(way, key, weight << MisereFact::BITS | value(old & VALUE_MASK));
        bucket.version.store(even.wrapping_add(2), Release);
        held == 0
    }

    /// Counts slots newly filled, and says whether the table would now gain by growing.
    pub fn add_entries(&self, count: u64) -> bool {
        self.entries.fetch_add(count, Relaxed) + count >= self.buckets.len() as u64 * 5 / 4
    }

    /// The size of the next table, if a usefully larger one fits in `memory` beside this one.
    pub fn next_size(&self, memory: u64) -> Option<usize> {
        let (now, all) = (self.buckets.len() as u64, memory / BUCKET_BYTES);
        let mut next = (4 * now).max(FIRST_BUCKETS);
        // The step after this would not be worth taking, so this one takes all that there is.
        if 3 * next > all {
            next = all.saturating_sub(now);
        }
        usize::try_from(next).ok().filter(|_| next >= FIRST_BUCKETS.max(now + now / 2))
    }

    /// Moves into a table of `size` buckets. If that fails, nothing changes.
    pub fn grow(&mut self, size: usize, control: &Control) -> Result<(), Halt> {
        let buckets = allocate(size, Bucket::default, control)?;
        let grown = Self { buckets, entries: self.entries.load(Relaxed).into() };
        for stretch in self.buckets.chunks(1 << 12) {
            control.check()?;
            for bucket in stretch {
                for (way, value) in bucket.values.iter().enumerate() {
                    let (key, value) = (bucket.key(way), value.load(Relaxed));
                    if value != 0 {
                        let target = &grown.buckets[grown.home(key)];
                        target.set(target.lightest(), key, value);
                    }
                }
            }
        }
        *self = grown;
        Ok(())
    }
}
