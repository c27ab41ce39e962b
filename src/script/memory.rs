//! What a policy remembers from game to game. Keys and values are held as JSON text, which is
//! quick to compare, to measure and to store.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

/// What an entry costs besides its text.
const ENTRY_BYTES: u64 = 64;

fn cost(key: &str, value: Option<&str>) -> u64 {
    value.map_or(0, |value| ENTRY_BYTES + (key.len() + value.len()) as u64)
}

/// One script's whole memory.
#[derive(Clone, Default)]
pub struct Remembered {
    entries: FxHashMap<Box<str>, Box<str>>,
    bytes: u64,
}

impl Remembered {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.entries.get(key).map(AsRef::as_ref)
    }

    /// `None` removes the key.
    pub fn set(&mut self, key: &str, value: Option<&str>) {
        self.bytes = self.bytes - cost(key, self.get(key)) + cost(key, value);
        match value {
            Some(value) => self.entries.insert(key.into(), value.into()),
            None => self.entries.remove(key),
        };
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.entries.iter().map(|(key, value)| (&**key, &**value))
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }
}

/// One key's value before and after. `None` is no value.
#[derive(Clone, Debug)]
pub struct MemoryChange {
    pub key: Box<str>,
    pub old: Option<Box<str>>,
    pub new: Option<Box<str>>,
}

impl MemoryChange {
    pub fn reversed(&self) -> Self {
        Self { key: self.key.clone(), old: self.new.clone(), new: self.old.clone() }
    }
}

/// A memory in use: its changes are held apart, so that it is never copied and they can be dropped.
#[derive(Default)]
pub(super) struct WorkingMemory {
    /// The address of a script whose stored memory is still to be read, if it is ever needed.
    pub unread: Option<String>,
    /// Has it ever been changed, or has its script asked one that keeps state?
    pub keeps_state: bool,
    start: Arc<Remembered>,
    changed: FxHashMap<Box<str>, Option<Box<str>>>,
    bytes: u64,
}

pub(super) type SharedMemory = Arc<Mutex<WorkingMemory>>;

impl WorkingMemory {
    pub fn starting_from(start: Arc<Remembered>) -> Self {
        Self { bytes: start.bytes, start, ..Self::default() }
    }

    /// A private copy of a script's stored memory.
    pub(super) fn copy_of(address: &str) -> SharedMemory {
        Arc::new(Mutex::new(Self { unread: Some(address.into()), ..Self::default() }))
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        match self.changed.get(key) {
            Some(value) => value.as_deref(),
            None => self.start.get(key),
        }
    }

    /// Changes nothing, and gives false, if it would grow past `limit` bytes.
    #[must_use]
    pub(super) fn set(&mut self, key: &str, value: Option<&str>, limit: u64) -> bool {
        let bytes = self.bytes - cost(key, self.get(key)) + cost(key, value);
        if bytes > limit.max(self.bytes) {
            return false;
        }
        self.bytes = bytes;
        self.keeps_state |= self.get(key) != value;
        if self.start.get(key) == value {
            self.changed.remove(key);
        } else {
            self.changed.insert(key.into(), value.map(Box::from));
        }
        true
    }

    pub fn into_changes(self) -> Vec<MemoryChange> {
        let old = |key: &str| self.start.get(key).map(Box::from);
        self.changed
            .into_iter()
            .map(|(key, new)| MemoryChange { old: old(&key), key, new })
            .collect()
    }
}
