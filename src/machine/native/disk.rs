//! Files on disk.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::draft::{DiskDraft, is_sealed, sync_name};
use super::in_use::when_free;
use crate::machine::files::{
    Draft, DraftKind, FileInfo, FileSource, FileStore, Lock, NOT_A_FILE, OpenFile,
};

pub struct Disk;

impl FileSource for Disk {
    fn info(&self, path: &Path) -> io::Result<FileInfo> {
        fs::metadata(path).map(|found| FileInfo {
            is_file: found.is_file(),
            size: found.len(),
            modified: found.modified().ok(),
            is_export: is_sealed(&found),
        })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn OpenFile>> {
        // Opening a pipe would wait for a writer.
        if !fs::metadata(path)?.is_file() {
            return Err(NOT_A_FILE.into());
        }
        Ok(Box::new(when_free(|| File::open(path))?))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }
}

impl FileStore for Disk {
    fn make_folder(&self, path: &Path) -> io::Result<()> {
        let missing: Vec<_> = path.ancestors().take_while(|folder| !folder.exists()).collect();
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path)?;
        missing.into_iter().for_each(sync_name);
        Ok(())
    }

    fn draft(&self, path: &Path, kind: DraftKind) -> io::Result<Box<dyn Draft>> {
        Ok(Box::new(DiskDraft::new(path, kind)?))
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // Windows will not shorten a file that is open only for appending.
        let mut file = File::options().write(true).open(path)?;
        let length = file.seek(SeekFrom::End(0))?;
        let written = file.write_all(bytes).and_then(|()| file.sync_data());
        written.or_else(|error| file.set_len(length).and(Err(error)))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        when_free(|| fs::rename(from, to)).inspect(|()| sync_name(to))
    }

    /// The lock is on a separate file, since a draft replaces the file and a lock would stay with
    /// the old one.
    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let path = path.with_extension("lock");
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) if !has_no_locks(&error) => Err(error),
            _ => Ok(Some(Box::new(file))),
        }
    }
}

/// On a file system without locks, files are stored unlocked.
fn has_no_locks(error: &io::Error) -> bool {
    #[cfg(unix)]
    const CODES: &[i32] = &[libc::ENOLCK, libc::ENOTSUP];
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    const CODES: &[i32] = &[1, 50];
    error.kind() == ErrorKind::Unsupported
        || error.raw_os_error().is_some_and(|code| CODES.contains(&code))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_lack_of_locks_is_passed_over() {
        let is_passed = |code| has_no_locks(&io::Error::from_raw_os_error(code));
        assert!([libc::ENOLCK, libc::ENOTSUP, libc::ENOSYS].into_iter().all(is_passed));
        assert!(![libc::EACCES, libc::EBADF, libc::EIO].into_iter().any(is_passed));
    }
}
