//! Memoised depth-first evaluation of a game graph, with its stack on the heap.
//!
//! The path is the chain of keys that wait for one another's values. A listing is a key's options.
//! A heap of n with n options, each a smaller heap, would put n listings of n keys on the path. Two
//! things prevent that. Smaller keys are solved first, where the graph gives sizes, which keeps
//! most paths short. And only the newest listings are held; an older one is made again when the
//! search comes back to it.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::cache::{BLOCK, SolverCache};
use super::{Control, Halt, SolveError, WorkBudget};
use crate::game::Part;

/// The listings on the path may take this many bytes, plus as many as the cache takes.
const LISTING_BYTES: u64 = 2 << 20;

/// The keys of every option, end to end, and how many each option has.
pub(super) struct OptionKeys<K> {
    keys: Vec<K>,
    lengths: Vec<usize>,
    control: Control,
}

impl<K> OptionKeys<K> {
    /// Adds a move, as the independent keys that it leaves.
    pub fn add(&mut self, keys: impl IntoIterator<Item = K>) {
        let before = self.keys.len();
        self.keys.extend(keys);
        self.lengths.push(self.keys.len() - before);
    }

    /// As `add`, with a check for a stop now and then, since a large heap has millions of moves.
    pub fn add_unless_stopped(&mut self, keys: impl IntoIterator<Item = K>) -> Result<(), Halt> {
        self.add(keys);
        if self.lengths.len().is_multiple_of(1024) { self.control.check() } else { Ok(()) }
    }
}

pub(super) trait GameGraph {
    type Key: Clone + Eq + Hash;
    type Value: Copy + 'static;

    fn options(
        &self,
        key: &Self::Key,
        options: &mut OptionKeys<Self::Key>,
    ) -> Result<(), SolveError>;

    /// A key's value, from the values of what each move leaves.
    fn value<'a>(&mut self, options: impl Iterator<Item = &'a [Self::Value]>) -> Self::Value;

    /// A value that needs no search.
    fn closed_form(&self, _key: &Self::Key) -> Option<Self::Value> {
        None
    }

    /// How far a key is from the end of the game, as a guess. Any answer gives the same values.
    fn size(_key: &Self::Key) -> Option<u64> {
        None
    }

    /// What a key has allocated, with `BLOCK` for each block.
    fn heap_bytes(key: &Self::Key) -> usize;

    /// Bytes that the graph itself holds.
    fn memory(&self) -> u64 {
        0
    }

    /// The key as a part, to name it in a cycle.
    fn part(&self, _key: &Self::Key) -> Option<Part> {
        None
    }
}

/// The values that have been found. `None` marks a key on the current path.
pub(super) struct ValueCache<K, V> {
    values: FxHashMap<K, Option<V>>,
    key_bytes: u64,
}

impl<K, V> Default for ValueCache<K, V> {
    fn default() -> Self {
        Self { values: FxHashMap::default(), key_bytes: 0 }
    }
}

impl<K, V> ValueCache<K, V> {
    fn slot_bytes(&self) -> u64 {
        (self.values.capacity() * (size_of::<(K, Option<V>)>() + 1) * 8 / 7) as u64
    }
}

impl<K: Eq + Hash, V: Copy> ValueCache<K, V> {
    #[inline]
    pub fn get(&self, key: &K) -> Option<V> {
        *self.values.get(key)?
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, V)> {
        self.values.iter().filter_map(|(key, value)| Some((key, (*value)?)))
    }
}

impl<K, V> SolverCache for ValueCache<K, V> {
    fn memory(&self) -> u64 {
        self.slot_bytes() + self.key_bytes
    }
}

/// The options of a key on the path.
struct OptionListing<G: GameGraph> {
    options: OptionKeys<G::Key>,
    /// The values of `options.keys`, as far as they are known.
    values: Vec<G::Value>,
    /// The places in `options.keys` of those that were unknown, with the smallest key last.
    unknown: Vec<usize>,
    bytes: u64,
}

impl<G: GameGraph> OptionListing<G> {
    fn new(graph: &G, key: &G::Key, control: &Control) -> Result<Self, SolveError> {
        let mut options =
            OptionKeys { keys: Vec::new(), lengths: Vec::new(), control: control.clone() };
        graph.options(key, &mut options)?;
        let OptionKeys { keys, lengths, .. } = &options;
        let bytes = keys.iter().map(G::heap_bytes).sum::<usize>()
            + keys.capacity() * size_of::<(G::Key, G::Value, usize)>()
            + lengths.capacity() * size_of::<usize>()
            + 2 * size_of::<Self>()
            + 4 * BLOCK;
        let values = Vec::with_capacity(keys.len());
        Ok(Self { options, values, unknown: Vec::new(), bytes: bytes as u64 })
    }

    /// A key that must be solved first, or `None` once `values` is complete.
    fn next_unknown(&mut self, known: impl Fn(&G::Key) -> Option<G::Value>) -> Option<&G::Key> {
        let keys = &self.options.keys;
        while let Some(place) = self.unknown.pop() {
            if known(&keys[place]).is_none() {
                return Some(&keys[place]);
            }
        }
        self.values.extend(keys[self.values.len()..].iter().map_while(&known));
        let first = self.values.len();
        if G::size(keys.get(first)?).is_none() || first + 1 == keys.len() {
            return Some(&keys[first]);
        }
        self.unknown.extend((first..keys.len()).rev().filter(|&at| known(&keys[at]).is_none()));
        self.unknown.sort_by_key(|&place| Reverse(G::size(&keys[place])));
        self.unknown.pop().map(|place| &keys[place])
    }

    fn value(&self, graph: &mut G) -> G::Value {
        let mut rest = &self.values[..];
        graph.value(self.options.lengths.iter().filter_map(|&length| rest.split_off(..length)))
    }
}

/// The listings of the newest keys that are waiting on the path.
struct Waiting<G: GameGraph> {
    listings: VecDeque<OptionListing<G>>,
    bytes: u64,
}

impl<G: GameGraph> Waiting<G> {
    fn push(&mut self, listing: OptionListing<G>) {
        self.bytes += listing.bytes;
        self.listings.push_back(listing);
    }

    fn pop(&mut self) -> Option<OptionListing<G>> {
        self.listings.pop_back().inspect(|listing| self.bytes -= listing.bytes)
    }

    /// Drops the oldest until the rest take at most `wanted` bytes. A listing that is larger than
    /// all the newer ones together costs too much to make again, and goes only to keep within `most`.
    fn trim(&mut self, wanted: u64, most: u64) {
        while let Some(oldest) = self.listings.front()
            && (self.bytes > most || self.bytes > wanted.max(2 * oldest.bytes))
        {
            self.bytes -= oldest.bytes;
            self.listings.pop_front();
        }
    }
}

/// The value of `root`. Whatever goes wrong, the cache is left holding only finished values.
pub(super) fn evaluate<G: GameGraph>(
    graph: &mut G,
    cache: &mut ValueCache<G::Key, G::Value>,
    root: G::Key,
    budget: WorkBudget,
) -> Result<G::Value, SolveError> {
    if let Some(value) = graph.closed_form(&root).or_else(|| cache.get(&root)) {
        return Ok(value);
    }
    let mut path = Vec::new();
    let result = descend(graph, cache, &mut path, root, budget);
    for key in path {
        cache.values.remove(&key);
        cache.key_bytes -= G::heap_bytes(&key) as u64;
    }
    result
}

fn descend<G: GameGraph>(
    graph: &mut G,
    cache: &mut ValueCache<G::Key, G::Value>,
    path: &mut Vec<G::Key>,
    root: G::Key,
    budget: WorkBudget,
) -> Result<G::Value, SolveError> {
    let mut waiting = Waiting { listings: VecDeque::new(), bytes: 0 };
    let key_bytes = |key: &G::Key| (G::heap_bytes(key) + size_of::<G::Key>()) as u64;
    let mut path_bytes = 0;
    let mut unknown = root;
    loop {
        budget.control.check()?;
        budget.control.add_positions(1);
        let mut listing = OptionListing::new(graph, &unknown, budget.control)?;
        path_bytes += key_bytes(&unknown);
        // While the cache doubles, the old slots and the new are both held.
        let full = cache.values.len() == cache.values.capacity();
        let growth = if full { 2 * cache.slot_bytes() } else { 0 };
        let needed = cache.memory() + growth + path_bytes + listing.bytes + graph.memory();
        waiting.trim(LISTING_BYTES + cache.memory(), budget.memory.saturating_sub(needed));
        if needed > budget.memory
            || cache.values.try_reserve(1).is_err()
            || path.try_reserve(1).is_err()
        {
            return Err(Halt::OutOfMemory { needed: None }.into());
        }
        cache.key_bytes += G::heap_bytes(&unknown) as u64;
        cache.values.insert(unknown.clone(), None);
        let mut key = unknown;
        unknown = loop {
            let known = |key: &G::Key| graph.closed_form(key).or_else(|| cache.get(key));
            if let Some(child) = listing.next_unknown(known).cloned() {
                path.push(key);
                waiting.push(listing);
                if cache.values.contains_key(&child) {
                    let cycle = path.iter().skip_while(|key| **key != child);
                    return Err(SolveError::Cycle(
                        cycle.chain([&child]).filter_map(|key| graph.part(key)).collect(),
                    ));
                }
                break child;
            }
            let value = listing.value(graph);
            path_bytes -= key_bytes(&key);
            if let Some(slot) = cache.values.get_mut(&key) {
                *slot = Some(value);
            }
            let Some(parent) = path.last() else { return Ok(value) };
            listing = match waiting.pop() {
                Some(listing) => listing,
                None => {
                    budget.control.check()?;
                    OptionListing::new(graph, parent, budget.control)?
                }
            };
            key = path.pop().expect("the path has a last key");
        };
    }
}
