//! The memories of policies, on disk or for this run alone.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::outbox::Outbox;
use crate::machine::Lock;
use crate::script::{MemoryChange, Remembered};
use crate::store::{Home, MemoryFile, StoreError};
use crate::sync::lock;

/// Clones share everything. Scripts run with nothing here locked, since they may read a memory.
#[derive(Clone)]
pub struct Memories {
    home: Option<Home>,
    outbox: Outbox,
    open: Arc<Mutex<OpenMemories>>,
}

#[derive(Default)]
struct OpenMemories {
    files: HashMap<PathBuf, MemoryFile>,
    /// By the script's address: what has been learnt in games that are not stored.
    unstored: HashMap<String, Arc<Remembered>>,
}

/// Where a memory is stored.
type MemoryPlace<'a> = (&'a Home, PathBuf);

impl OpenMemories {
    fn file(&mut self, (home, path): &MemoryPlace) -> &mut MemoryFile {
        let new = || MemoryFile::new(Home::clone(home), path.clone());
        self.files.entry(path.clone()).or_insert_with(new)
    }
}

/// Changes a memory, given its present contents.
pub trait EditMemory<T>: FnOnce(Arc<Remembered>) -> (T, Vec<MemoryChange>) {}

impl<T, F: FnOnce(Arc<Remembered>) -> (T, Vec<MemoryChange>)> EditMemory<T> for F {}

impl Memories {
    pub fn new(home: Option<Home>, outbox: Outbox) -> Self {
        Self { home, outbox, open: Arc::default() }
    }

    fn place(&self, address: &str) -> Option<MemoryPlace<'_>> {
        self.home.as_ref().map(|home| (home, home.memory_path(address)))
    }

    /// A file that cannot be read is reported, and counts as empty.
    pub fn stored(&self, address: &str) -> Arc<Remembered> {
        let Some(place) = self.place(address) else {
            return lock(&self.open).unstored.get(address).cloned().unwrap_or_default();
        };
        let contents = lock(&self.open).file(&place).refresh();
        contents.map_err(|error| self.outbox.report([error])).unwrap_or_default()
    }

    /// Waits until no other instance is changing the file, and reads it.
    fn lock_and_read(
        &self,
        place @ (home, path): &MemoryPlace,
    ) -> Result<(Lock, Arc<Remembered>), StoreError> {
        let held = home.lock(path)?;
        Ok((held, lock(&self.open).file(place).refresh()?))
    }

    /// Changes the stored memory. With no folder to store it in, it lasts for this run.
    pub fn edit_stored<T>(
        &self,
        address: &str,
        edit: impl EditMemory<T>,
    ) -> Result<(T, Vec<MemoryChange>), StoreError> {
        let Some(place) = self.place(address) else { return Ok(self.edit_unstored(address, edit)) };
        let (held, contents) = self.lock_and_read(&place)?;
        let (result, changes) = edit(contents);
        let mut open = lock(&self.open);
        open.unstored.remove(address);
        let file = open.file(&place);
        if let Err(error) = file.store(&held, &changes) {
            // A command that has failed must not take effect once there is room.
            let reversed: Vec<_> = changes.iter().rev().map(MemoryChange::reversed).collect();
            return file.store(&held, &reversed).and(Err(error));
        }
        Ok((result, changes))
    }

    /// Changes a memory in a game, which goes on whatever happens to the file.
    pub fn edit_in_game<T>(
        &self,
        address: &str,
        is_stored: bool,
        edit: impl EditMemory<T>,
    ) -> (T, Vec<MemoryChange>) {
        if let Some(place) = self.place(address).filter(|_| is_stored)
            && let Ok((held, contents)) =
                self.lock_and_read(&place).map_err(|error| self.outbox.report([error]))
        {
            let (result, changes) = edit(contents);
            self.outbox.report(lock(&self.open).file(&place).store(&held, &changes).err());
            return (result, changes);
        }
        self.edit_unstored(address, edit)
    }

    fn edit_unstored<T>(&self, address: &str, edit: impl EditMemory<T>) -> (T, Vec<MemoryChange>) {
        let known = lock(&self.open).unstored.get(address).cloned();
        let mut contents = known.unwrap_or_else(|| self.stored(address));
        let (result, changes) = edit(contents.clone());
        // Dropping the map's reference lets `make_mut` change the memory without copying it.
        lock(&self.open).unstored.remove(address);
        for MemoryChange { key, new, .. } in &changes {
            Arc::make_mut(&mut contents).set(key, new.as_deref());
        }
        lock(&self.open).unstored.insert(address.into(), contents);
        (result, changes)
    }

    /// Is anything waiting for a write that has failed?
    pub fn is_behind(&self) -> bool {
        lock(&self.open).files.values().any(MemoryFile::is_behind)
    }

    pub fn catch_up(&self) {
        for file in lock(&self.open).files.values_mut() {
            self.outbox.report(file.catch_up().err());
        }
    }

    /// Leaves the file with one line for each entry, and gives their number.
    pub fn tidy(&self, address: &str) -> Result<usize, StoreError> {
        if let Some(place) = self.place(address) {
            let (held, _) = self.lock_and_read(&place)?;
            lock(&self.open).file(&place).tidy(&held)?;
        }
        Ok(self.stored(address).entries().len())
    }
}
