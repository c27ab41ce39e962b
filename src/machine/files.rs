//! Files, wherever they are kept.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub type Files = Arc<dyn FileStore>;

/// How opening a folder, a pipe or a device fails.
pub const NOT_A_FILE: ErrorKind = ErrorKind::IsADirectory;

pub fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

pub struct FileInfo {
    pub is_file: bool,
    pub size: u64,
    pub modified: Option<SystemTime>,
    /// Was it written as a [`DraftKind::Export`], and never changed since?
    pub is_export: bool,
}

pub trait OpenFile: Read + Seek {}

impl<T: Read + Seek> OpenFile for T {}

/// Files to read. The script host is given only this half.
pub trait FileSource: Send + Sync {
    fn info(&self, path: &Path) -> io::Result<FileInfo>;

    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>>;

    /// The paths in a folder, in no order. One that cannot be read has none.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// The path from the root, whether or not anything is there.
    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;

    /// The same, with every link followed.
    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        self.absolute(path)
    }

    fn exists(&self, path: &Path) -> bool {
        self.info(path).is_ok()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.info(path).is_ok_and(|info| info.is_file)
    }

    /// A whole file. One of more than `limit` bytes fails with `FileTooLarge`.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (self.open(path)?, Vec::new());
        if file.seek(SeekFrom::End(0))? > limit {
            return Err(ErrorKind::FileTooLarge.into());
        }
        file.rewind()?;
        file.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Files to read and write.
pub trait FileStore: FileSource {
    /// Makes a folder, and those above it, for their owner alone.
    fn make_folder(&self, path: &Path) -> io::Result<()>;

    fn draft(&self, path: &Path, kind: DraftKind) -> io::Result<Box<dyn Draft>>;

    /// Adds all of the bytes to a file that exists, or none of them, and waits for the disk.
    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Gives a file another name in its folder.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// `None` if another instance holds the lock.
    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>>;
}

/// What a draft is for. All but `New` replace a file of the same name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DraftKind {
    /// A file that only its owner may read, unless the old one allowed more.
    Private,
    /// A file that a later export can recognise. See [`FileInfo::is_export`].
    Export,
    /// Committing fails with `AlreadyExists` if the name is taken.
    New,
}

/// A file's new contents. Dropping the draft leaves the old file as it was.
pub trait Draft: Write {
    /// Gives the contents their name, all at once, and waits for the disk.
    fn commit(self: Box<Self>) -> io::Result<()>;

    /// The contents so far. Nothing may be written after this.
    fn read_back(&mut self) -> io::Result<Box<dyn Read + '_>>;

    /// The bytes that are left for it, if that is known.
    fn free_space(&self) -> Option<u64> {
        None
    }
}

/// The sole right to change a file, until this is dropped or the process ends.
pub type Lock = Box<dyn Send + Sync>;
