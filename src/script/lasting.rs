//! Values that outlast a call: a policy's `this`, a script's constants and the variables of `eval`.
//!
//! A cell is a variable that closures share. A plain clone of a value still shares its cells.

use rhai::{Array, Blob, Dynamic, FnPtr, Map};
use rustc_hash::{FxHashMap, FxHashSet};

use super::allocator::clone_bytes;
use super::error::{Problem, RhaiResult};

/// Copies may be dropped, recursively, on threads with ordinary stacks.
const MAX_DEPTH: usize = 500;
const SLOT: usize = size_of::<Dynamic>();
/// A map is a tree of nodes of this size, which hold about this many entries.
const MAP_NODE: (usize, usize) = (464, 8);
/// What a string, an array, a function or a cell allocates besides its contents, roughly.
const HEADER: usize = 40;

/// What some values hold, with whatever they share counted once.
#[derive(Default)]
pub(super) struct Survey {
    /// An estimate that needs no counting allocator.
    pub bytes: u64,
    pub cells: Vec<Dynamic>,
    seen: FxHashSet<usize>,
}

impl Survey {
    /// Refuses a value that is nested too deeply to keep.
    pub fn of<'a>(values: impl IntoIterator<Item = &'a Dynamic>) -> RhaiResult<Self> {
        let mut survey = Self::default();
        values.into_iter().try_for_each(|value| survey.add(value, 0))?;
        Ok(survey)
    }

    fn add(&mut self, value: &Dynamic, depth: usize) -> RhaiResult<()> {
        if depth > MAX_DEPTH {
            return Err(Problem::DeepValue(MAX_DEPTH).into());
        }
        let bytes = if value.is_shared() {
            let contents = value.read_lock::<Dynamic>().ok_or(Problem::Crashed)?;
            if !self.seen.insert(std::ptr::from_ref(&*contents).addr()) {
                return Ok(());
            }
            self.cells.push(value.clone());
            self.add(&contents, depth + 1)?;
            HEADER
        } else if value.is_int() {
            0
        } else if let Some(array) = value.read_lock::<Array>() {
            array.iter().try_for_each(|item| self.add(item, depth + 1))?;
            HEADER + array.len() * SLOT
        } else if let Some(map) = value.read_lock::<Map>() {
            map.values().try_for_each(|item| self.add(item, depth + 1))?;
            let long_names = map.keys().filter(|name| !name.is_inline()).map(|name| name.len());
            map.len().div_ceil(MAP_NODE.1) * MAP_NODE.0 + long_names.sum::<usize>()
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            function.iter_curry().try_for_each(|item| self.add(item, depth + 1))?;
            HEADER + function.curry().len() * SLOT
        } else if let Ok(text) = value.as_immutable_string_ref() {
            if self.seen.insert(text.as_ptr().addr()) { HEADER + text.len() } else { 0 }
        } else if let Some(blob) = value.read_lock::<Blob>() {
            HEADER + blob.len()
        } else {
            clone_bytes(value).unsigned_abs()
        };
        self.bytes += bytes as u64;
        Ok(())
    }
}

/// Replaces the contents of a cell, for all who share it.
pub(super) fn fill(cell: &mut Dynamic, contents: Dynamic) {
    // Only a crash can leave a cell locked, and the crash is what is reported.
    if let Some(mut held) = cell.write_lock::<Dynamic>() {
        *held = contents;
    }
}

/// A copy with cells of its own. What was shared within the value still is.
pub(super) fn copy(value: &Dynamic) -> Dynamic {
    // From the address of each old cell to its copy.
    let mut copies = FxHashMap::default();
    // A new cell is filled later, since a closure can capture itself.
    let mut with_new_cells = |mut value: Dynamic, unfilled: &mut Vec<_>| {
        value.deep_scan(|inner| {
            let contents = inner.is_shared().then(|| inner.read_lock::<Dynamic>()).flatten();
            let Some(address) = contents.map(|it| std::ptr::from_ref(&*it).addr()) else { return };
            let new = copies.entry(address).or_insert_with(|| {
                let new = Dynamic::UNIT.into_shared();
                unfilled.push((new.clone(), inner.flatten_clone()));
                new
            });
            *inner = new.clone();
        });
        value
    };
    let mut unfilled = Vec::new();
    let copy = with_new_cells(value.clone(), &mut unfilled);
    while let Some((mut cell, contents)) = unfilled.pop() {
        fill(&mut cell, with_new_cells(contents, &mut unfilled));
    }
    copy
}
