//! Files that are kept in memory, for a page. The page hands in what it has stored and what other
//! tabs have locked, and collects what has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use super::files::{Draft, DraftKind, FileInfo, FileSource, FileStore, Lock, OpenFile};
use crate::sync::lock;

/// The most bytes in a file that is kept in memory.
pub const MAX_IN_MEMORY: u64 = 256 << 20;

/// Clones share their files. The working folder is the root, and folders need no making.
#[derive(Clone, Default)]
pub struct InMemory(Arc<Mutex<Shelf>>);

#[derive(Default)]
struct Shelf {
    files: BTreeMap<PathBuf, FileInMemory>,
    changed: BTreeSet<PathBuf>,
    /// The largest stamp so far.
    stamp: u64,
    locks: BTreeSet<PathBuf>,
    locked_by_others: Vec<PathBuf>,
}

impl Shelf {
    fn change(&mut self, path: PathBuf, file: FileInMemory) {
        self.stamp += 1;
        self.files.insert(path.clone(), FileInMemory { stamp: self.stamp, ..file });
        self.changed.insert(path);
    }

    fn remove(&mut self, path: &Path) -> io::Result<FileInMemory> {
        self.files.remove(&from_root(path)).ok_or(ErrorKind::NotFound.into())
    }
}

struct FileInMemory {
    bytes: Vec<u8>,
    kind: DraftKind,
    /// A later change has a larger one.
    stamp: u64,
}

fn from_root(path: &Path) -> PathBuf {
    Path::new("/").join(path).components().collect()
}

impl InMemory {
    fn with<T>(&self, path: &Path, work: impl FnOnce(&FileInMemory) -> T) -> io::Result<T> {
        lock(&self.0).files.get(&from_root(path)).map(work).ok_or(ErrorKind::NotFound.into())
    }

    /// Adds a file that is stored already, so that it counts as no change.
    pub fn put(&self, path: &Path, bytes: Vec<u8>, stamp: u64) {
        let mut shelf = lock(&self.0);
        shelf.stamp = shelf.stamp.max(stamp);
        shelf
            .files
            .insert(from_root(path), FileInMemory { bytes, kind: DraftKind::Private, stamp });
    }

    /// Each file that has changed since the last call, and whether it is an export. Those are
    /// given away, and not kept.
    pub fn take_changes(&self) -> Vec<(PathBuf, Vec<u8>, bool)> {
        let Shelf { files, changed, .. } = &mut *lock(&self.0);
        let take = |path: PathBuf| {
            let is_export = files.get(&path)?.kind == DraftKind::Export;
            let bytes =
                if is_export { files.remove(&path)?.bytes } else { files[&path].bytes.clone() };
            Some((path, bytes, is_export))
        };
        std::mem::take(changed).into_iter().filter_map(take).collect()
    }

    pub fn locks(&self) -> Vec<PathBuf> {
        lock(&self.0).locks.iter().cloned().collect()
    }

    pub fn set_locked_by_others(&self, paths: Vec<PathBuf>) {
        lock(&self.0).locked_by_others = paths;
    }
}

impl FileSource for InMemory {
    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        self.with(path, |file| FileInfo {
            is_file: true,
            size: file.bytes.len() as u64,
            modified: SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(file.stamp)),
            is_export: file.kind == DraftKind::Export,
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        self.with(path, |file| Box::new(Cursor::new(file.bytes.clone())) as _)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = from_root(folder);
        lock(&self.0).files.keys().filter(|path| path.parent() == Some(&folder)).cloned().collect()
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(from_root(path))
    }
}

impl FileStore for InMemory {
    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn draft(&self, path: &Path, kind: DraftKind) -> io::Result<Box<dyn Draft>> {
        let contents = FileInMemory { bytes: Vec::new(), kind, stamp: 0 };
        Ok(Box::new(MemoryDraft { files: self.clone(), path: from_root(path), contents }))
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut shelf = lock(&self.0);
        let mut file = shelf.remove(path)?;
        file.bytes.extend(bytes);
        shelf.change(from_root(path), file);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut shelf = lock(&self.0);
        let file = shelf.remove(from)?;
        shelf.change(from_root(to), file);
        Ok(())
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let (mut shelf, path, shared) = (lock(&self.0), from_root(path), self.0.clone());
        let is_free = !shelf.locked_by_others.contains(&path) && shelf.locks.insert(path.clone());
        let release = move |path: PathBuf| lock(&shared).locks.retain(|held| *held != path);
        Ok(is_free.then(|| Box::new(scopeguard::guard(path, release)) as Lock))
    }
}

struct MemoryDraft {
    files: InMemory,
    path: PathBuf,
    contents: FileInMemory,
}

impl Write for MemoryDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.free_space() < Some(bytes.len() as u64) {
            return Err(ErrorKind::OutOfMemory.into());
        }
        self.contents.bytes.try_reserve(bytes.len()).map_err(|_| ErrorKind::OutOfMemory)?;
        self.contents.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Draft for MemoryDraft {
    fn commit(self: Box<Self>) -> io::Result<()> {
        if self.contents.kind == DraftKind::New && self.files.exists(&self.path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        lock(&self.files.0).change(self.path, self.contents);
        Ok(())
    }

    fn read_back(&mut self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(&self.contents.bytes[..]))
    }

    fn free_space(&self) -> Option<u64> {
        Some(MAX_IN_MEMORY.saturating_sub(self.contents.bytes.len() as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_refuses_to_grow_past_the_limit() {
        let mut draft = InMemory::default().draft("a.csv".as_ref(), DraftKind::Export).unwrap();
        draft.write_all(b"heap").unwrap();
        assert_eq!(draft.free_space(), Some(MAX_IN_MEMORY - 4));
        let refusal = draft.write_all(&vec![0; MAX_IN_MEMORY as usize - 3]).unwrap_err();
        assert_eq!(refusal.kind(), ErrorKind::OutOfMemory);
    }
}
