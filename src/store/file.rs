//! Reading within a bound, and writing so that a crash leaves the old file or the new.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Home, StoreError};
use crate::machine::{DraftKind, FileStore, Lock, NOT_A_FILE, clock, is_missing};
use crate::text::{MAX_FILE, decode};

/// The format version of every stored file but `progress.json`, which has its own.
pub const VERSION: u64 = 1;

/// Refuses JSON of a later version than `newest`, before anything else in it is looked at.
pub fn check_version(path: &Path, head: &Value, newest: u64) -> Result<(), StoreError> {
    match head["version"].as_u64() {
        Some(version) if version > newest => Err(StoreError::Newer(path.into())),
        Some(1..) => Ok(()),
        _ => Err(StoreError::Damaged(path.into())),
    }
}

pub fn read_failed(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |error| match error.kind() {
        NOT_A_FILE => StoreError::Damaged(path.into()),
        ErrorKind::FileTooLarge => StoreError::TooLarge(path.into()),
        kind => StoreError::Read(path.into(), kind),
    }
}

pub fn write_failed(path: &Path) -> impl Fn(io::Error) -> StoreError {
    move |error| StoreError::Write(path.into(), error.kind())
}

/// Writes a whole file at once, and makes its folder.
pub fn write(
    files: &dyn FileStore,
    path: &Path,
    text: impl AsRef<[u8]>,
    kind: DraftKind,
) -> io::Result<()> {
    path.parent().map_or(Ok(()), |folder| files.make_folder(folder))?;
    let mut draft = files.draft(path, kind)?;
    draft.write_all(text.as_ref())?;
    draft.commit()
}

/// Writes a file that must not exist yet.
pub fn create_new(files: &dyn FileStore, path: &Path, text: &str) -> Result<(), StoreError> {
    write(files, path, text, DraftKind::New).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => StoreError::Exists(path.into()),
        kind => StoreError::Write(path.into(), kind),
    })
}

impl Home {
    /// `None` if there is no such file.
    pub(super) fn read(&self, path: &Path, limit: u64) -> Result<Option<Vec<u8>>, StoreError> {
        match self.files.read(path, limit) {
            Err(error) if is_missing(&error) => Ok(None),
            result => result.map(Some).map_err(read_failed(path)),
        }
    }

    /// A file that holds one JSON value. `None` if there is no such file.
    pub(super) fn read_json<T: DeserializeOwned>(
        &self,
        path: &Path,
        newest: u64,
    ) -> Result<Option<T>, StoreError> {
        let Some(bytes) = self.read(path, MAX_FILE)? else { return Ok(None) };
        let damaged = |_| StoreError::Damaged(path.into());
        let value = serde_json::from_str(&decode(&bytes)).map_err(damaged)?;
        check_version(path, &value, newest)?;
        serde_json::from_value(value).map(Some).map_err(damaged)
    }

    pub(super) fn replace(&self, path: &Path, text: &str) -> Result<(), StoreError> {
        write(&*self.files, path, text, DraftKind::Private).map_err(write_failed(path))
    }

    /// The same, but refuses text that would be too large to read back within `MAX_FILE`.
    pub(super) fn replace_bounded(&self, path: &Path, text: &str) -> Result<(), StoreError> {
        if text.len() as u64 > MAX_FILE {
            return Err(StoreError::TooLarge(path.into()));
        }
        self.replace(path, text)
    }

    pub(super) fn append(&self, path: &Path, text: &str) -> Result<(), StoreError> {
        self.files.append(path, text.as_bytes()).map_err(write_failed(path))
    }

    /// `None` if another instance has the lock.
    pub(super) fn try_lock(&self, path: &Path) -> Result<Option<Lock>, StoreError> {
        let made = path.parent().map_or(Ok(()), |folder| self.files.make_folder(folder));
        made.and_then(|()| self.files.try_lock(path)).map_err(write_failed(path))
    }

    /// Waits for the lock, but not for an instance that has been suspended while holding it.
    pub fn lock(&self, path: &Path) -> Result<Lock, StoreError> {
        let until = clock::now() + Duration::from_secs(10);
        while clock::now() < until {
            if let Some(lock) = self.try_lock(path)? {
                return Ok(lock);
            }
            clock::sleep(Duration::from_millis(1));
        }
        Err(StoreError::Write(path.into(), ErrorKind::ResourceBusy))
    }
}
