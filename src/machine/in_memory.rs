//! Files that are kept in memory, for a page. One app uses them at a time, so every lock is free.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::files::{Draft, DraftKind, FileInfo, FileSource, FileStore, Lock, OpenFile};
use crate::sync::lock;

/// Clones share their files. The working folder is the root, and folders need no making.
#[derive(Clone, Default)]
pub struct InMemory(Arc<Mutex<BTreeMap<PathBuf, FileInMemory>>>);

struct FileInMemory {
    bytes: Vec<u8>,
    kind: DraftKind,
}

fn from_root(path: &Path) -> PathBuf {
    Path::new("/").join(path).components().collect()
}

impl InMemory {
    fn with<T>(&self, path: &Path, work: impl FnOnce(&mut FileInMemory) -> T) -> io::Result<T> {
        lock(&self.0).get_mut(&from_root(path)).map(work).ok_or(ErrorKind::NotFound.into())
    }
}

impl FileSource for InMemory {
    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        self.with(path, |file| FileInfo {
            is_file: true,
            size: file.bytes.len() as u64,
            modified: None,
            is_export: file.kind == DraftKind::Export,
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        self.with(path, |file| Box::new(Cursor::new(file.bytes.clone())) as _)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = from_root(folder);
        lock(&self.0).keys().filter(|path| path.parent() == Some(&folder)).cloned().collect()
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
        let contents = FileInMemory { bytes: Vec::new(), kind };
        Ok(Box::new(MemoryDraft { files: self.clone(), path: from_root(path), contents }))
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.with(path, |file| file.bytes.extend(bytes))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut files = lock(&self.0);
        let file = files.remove(&from_root(from)).ok_or(ErrorKind::NotFound)?;
        files.insert(from_root(to), file);
        Ok(())
    }

    fn try_lock(&self, _: &Path) -> io::Result<Option<Lock>> {
        Ok(Some(Box::new(())))
    }
}

struct MemoryDraft {
    files: InMemory,
    path: PathBuf,
    contents: FileInMemory,
}

impl Write for MemoryDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.contents.bytes.try_reserve(bytes.len()).map_err(|_| ErrorKind::StorageFull)?;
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
        lock(&self.files.0).insert(self.path, self.contents);
        Ok(())
    }

    fn read_back(&mut self) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(&self.contents.bytes[..]))
    }
}
