//! Fetching the model's files.
//!
//! Each file grows under a name that ends in `.part`, so that a later run can go on from there, and
//! gets its own name only once its checksum is right. What an earlier run left is kept until then,
//! whatever a server replies.

mod http;

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::ModelFile;
use crate::machine::system;
use crate::message::listen::{DownloadFault, ListenFault};
use crate::solver::Control;
pub use http::Hub;

/// How often a download that is waiting checks whether it should stop.
const TICK: Duration = Duration::from_millis(20);

/// The files that a folder still lacks.
pub struct Download<'a> {
    folder: &'a Path,
    files: Vec<&'a ModelFile>,
}

fn fail<T>(fault: DownloadFault) -> Result<T, ListenFault> {
    Err(ListenFault::Download(fault))
}

fn length(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> ListenFault {
    |error| ListenFault::Download(DownloadFault::Write(path.into(), error.kind()))
}

impl<'a> Download<'a> {
    /// A wrong file is replaced only if `may_replace`, since it could be the user's own model.
    pub fn plan(
        folder: &'a Path,
        all: &'a [ModelFile],
        may_replace: bool,
    ) -> Result<Self, ListenFault> {
        let files: Vec<_> =
            all.iter().filter(|file| file.open(&folder.join(file.name)).is_err()).collect();
        let mut taken =
            files.iter().map(|file| folder.join(file.name)).filter(|path| path.exists());
        match taken.next() {
            Some(path) if !may_replace => fail(DownloadFault::InTheWay(path)),
            _ => Ok(Self { folder, files }),
        }
    }

    fn part(&self, file: &ModelFile) -> PathBuf {
        self.folder.join(format!("{}.part", file.name))
    }

    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }

    /// How much an earlier run has left to go on from.
    pub fn bytes_done(&self) -> u64 {
        self.files.iter().map(|file| length(&self.part(file)).min(file.bytes)).sum()
    }

    pub fn run(&self, hub: &Hub, control: &Control) -> Result<(), ListenFault> {
        system::files().make_folder(self.folder).map_err(cannot_write(self.folder))?;
        let mut before = 0;
        for file in &self.files {
            let progress = |bytes| {
                control.reach_share(before + bytes, self.bytes());
                control.check().map_err(|_| ListenFault::Stopped)
            };
            self.install(file, hub, &progress)?;
            before += file.bytes;
        }
        Ok(())
    }

    fn install(
        &self,
        file: &ModelFile,
        hub: &Hub,
        progress: OnProgress,
    ) -> Result<(), ListenFault> {
        let (part, whole) = (self.part(file), self.folder.join(file.name));
        let cannot_write = cannot_write(&part);
        // Locks on Windows bar other handles from a file, so the lock is a file of its own.
        let lock = File::create(self.folder.join("download.lock")).map_err(&cannot_write)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return fail(DownloadFault::Busy);
        }
        let fresh = part.with_extension("new");
        // There is one only if a run was killed.
        let _ = fs::remove_file(&fresh);
        match complete(&part, file, hub, progress) {
            Ok(()) => fs::rename(&part, whole).map_err(cannot_write),
            // The part may be at fault, or the server unable to resume: try once from the start.
            Err(ListenFault::Download(DownloadFault::WrongFile(_))) if length(&part) > 0 => {
                complete(&fresh, file, hub, progress)
                    .inspect_err(|_| drop(fs::remove_file(&fresh)))?;
                fs::rename(&fresh, whole)
                    .and_then(|()| fs::remove_file(&part))
                    .map_err(cannot_write)
            }
            Err(fault) => Err(fault),
        }
    }
}

/// Is told how many bytes of a file there are, and fails if the work should stop.
type OnProgress<'a> = &'a dyn Fn(u64) -> Result<(), ListenFault>;

/// Adds the rest of the file to what is at `path`. If the checksum is then wrong, it takes away
/// what it added.
fn complete(
    path: &Path,
    file: &ModelFile,
    hub: &Hub,
    progress: OnProgress,
) -> Result<(), ListenFault> {
    let cannot_write = cannot_write(path);
    // Windows cannot shorten a file that was opened for appending.
    let part = File::options().create(true).write(true).truncate(false).open(path);
    let mut part = part.map_err(&cannot_write)?;
    let start = part.seek(io::SeekFrom::End(0)).map_err(&cannot_write)?;
    if start < file.bytes {
        let pieces = hub.fetch(file, start);
        loop {
            progress(length(path))?;
            match pieces.recv_timeout(TICK) {
                Ok(piece) => {
                    part.write_all(&piece.map_err(ListenFault::Download)?)
                        .map_err(&cannot_write)?;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    }
    if file.open(path).is_err() {
        part.set_len(start).map_err(&cannot_write)?;
        return fail(DownloadFault::WrongFile(hub.host()));
    }
    part.sync_all().map_err(cannot_write)
}

#[cfg(test)]
mod tests;
