//! Memoised depth-first evaluation of a game graph, with its stack on the heap.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::memo::Held;
use super::{Control, Halt, SolveError};
use crate::game::Part;

/// What the allocator adds to each block, roughly.
pub(super) const BLOCK: usize = 24;

/// Every option's keys in a row, which `lengths` cuts up.
pub(super) struct Options<K> {
    keys: Vec<K>,
    lengths: Vec<usize>,
}

impl<K> Options<K> {
    /// Adds a move, as the independent keys that it leaves.
    pub fn add(&mut self, keys: impl IntoIterator<Item = K>) {
        let before = self.keys.len();
        self.keys.extend(keys);
        self.lengths.push(self.keys.len() - before);
    }
}

pub(super) trait Graph {
    type Key: Clone + Eq + Hash;
    type Value: Copy + 'static;

    fn options(&self, key: &Self::Key, options: &mut Options<Self::Key>) -> Result<(), SolveError>;

    /// A key's value, from the values of what each move leaves.
    fn value<'a>(&mut self, options: impl Iterator<Item = &'a [Self::Value]>) -> Self::Value;

    /// A value that needs no search.
    fn closed_form(&self, _key: &Self::Key) -> Option<Self::Value> {
        None
    }

    /// What a key has allocated, with `BLOCK` for each block.
    fn heap_bytes(key: &Self::Key) -> usize;

    /// Bytes that the graph itself holds.
    fn memory(&self) -> u64 {
        0
    }

    /// The key as a part, to name it in a cycle.
    fn part(_key: &Self::Key) -> Option<Part> {
        None
    }
}

/// `None` marks a key on the current path.
pub(super) struct Table<K, V> {
    values: FxHashMap<K, Option<V>>,
    key_bytes: u64,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { values: FxHashMap::default(), key_bytes: 0 }
    }
}

impl<K, V> Table<K, V> {
    fn slot_bytes(&self) -> u64 {
        (self.values.capacity() * (size_of::<(K, Option<V>)>() + 1) * 8 / 7) as u64
    }
}

impl<K, V> Held for Table<K, V> {
    fn memory(&self) -> u64 {
        self.slot_bytes() + self.key_bytes
    }
}

struct Frame<G: Graph> {
    key: G::Key,
    options: Options<G::Key>,
    /// Of the options' first keys.
    values: Vec<G::Value>,
    bytes: u64,
}

impl<G: Graph> Frame<G> {
    fn open(graph: &G, key: G::Key) -> Result<Self, SolveError> {
        let mut options = Options { keys: Vec::new(), lengths: Vec::new() };
        graph.options(&key, &mut options)?;
        let Options { keys, lengths } = &options;
        let bytes = keys.iter().chain([&key]).map(G::heap_bytes).sum::<usize>()
            + keys.capacity() * size_of::<(G::Key, G::Value)>()
            + lengths.capacity() * size_of::<usize>()
            + 3 * (size_of::<Self>() + BLOCK);
        let values = Vec::with_capacity(keys.len());
        Ok(Self { key, options, values, bytes: bytes as u64 })
    }

    fn close(&self, graph: &mut G) -> G::Value {
        let mut rest = &self.values[..];
        graph.value(self.options.lengths.iter().filter_map(|&length| rest.split_off(..length)))
    }
}

/// The value of `root`. Whatever goes wrong, the table is left holding only finished values.
pub(super) fn evaluate<G: Graph>(
    graph: &mut G,
    table: &mut Table<G::Key, G::Value>,
    root: G::Key,
    memory: u64,
    control: &Control,
) -> Result<G::Value, SolveError> {
    if let Some(value) = graph.closed_form(&root).or_else(|| *table.values.get(&root)?) {
        return Ok(value);
    }
    let mut path = Vec::new();
    let result = descend(graph, table, &mut path, root, memory, control);
    for frame in path {
        table.values.remove(&frame.key);
        table.key_bytes -= G::heap_bytes(&frame.key) as u64;
    }
    result
}

fn descend<G: Graph>(
    graph: &mut G,
    table: &mut Table<G::Key, G::Value>,
    path: &mut Vec<Frame<G>>,
    root: G::Key,
    memory: u64,
    control: &Control,
) -> Result<G::Value, SolveError> {
    let mut path_bytes = 0;
    let mut unknown = root;
    loop {
        control.check()?;
        control.add_positions(1);
        let mut frame = Frame::open(graph, unknown)?;
        path_bytes += frame.bytes;
        // While a table doubles, the old slots and the new are both held.
        let full = table.values.len() == table.values.capacity();
        let growth = if full { 2 * table.slot_bytes() } else { 0 };
        let needed = table.memory() + growth + path_bytes + graph.memory();
        if needed > memory || table.values.try_reserve(1).is_err() {
            return Err(Halt::OutOfMemory { needed: None }.into());
        }
        table.key_bytes += G::heap_bytes(&frame.key) as u64;
        table.values.insert(frame.key.clone(), None);
        unknown = loop {
            if let Some(child) = frame.options.keys.get(frame.values.len()) {
                let known = graph.closed_form(child).map(Some);
                if let Some(Some(value)) = known.or_else(|| table.values.get(child).copied()) {
                    frame.values.push(value);
                    continue;
                }
                let child = child.clone();
                path.push(frame);
                if table.values.contains_key(&child) {
                    let cycle =
                        path.iter().map(|frame| &frame.key).skip_while(|key| **key != child);
                    return Err(SolveError::Cycle(
                        cycle.chain([&child]).filter_map(G::part).collect(),
                    ));
                }
                break child;
            }
            let value = frame.close(graph);
            path_bytes -= frame.bytes;
            if let Some(slot) = table.values.get_mut(&frame.key) {
                *slot = Some(value);
            }
            match path.pop() {
                Some(parent) => frame = parent,
                None => return Ok(value),
            }
        };
    }
}
