//! Values that outlast a call: a policy's `this`, a script's constants and the variables of `eval`.
//!
//! A cell is a variable that closures share. A plain clone of a value still shares its cells.

use rhai::{Array, Blob, Dynamic, FnPtr, Map};
use rustc_hash::FxHashSet;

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
