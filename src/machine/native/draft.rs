//! A file's new contents, which take its name only once they are whole and on disk.
//!
//! Until then they have no name where that is possible, and elsewhere one that ends in `.part`.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use tempfile::{NamedTempFile, TempPath};

use super::in_use::when_free;
use super::unnamed;
use crate::machine::files::{Draft, DraftKind};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;
/// Bytes between waits for the disk, so that no wait is long enough to hold up Control C.
const SYNC_INTERVAL: usize = 32 << 20;

pub struct DiskDraft {
    target: PathBuf,
    kind: DraftKind,
    out: BufWriter<File>,
    name: Option<TempPath>,
    unsynced: usize,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a new name outlast a power cut, by syncing its folder. Not every system allows that, and
/// the file has its name either way, so a failure is passed over.
pub fn sync_name(path: &Path) {
    let mut options = File::options();
    // FILE_FLAG_BACKUP_SEMANTICS, without which Windows will not open a folder.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::custom_flags(options.write(true), 0x0200_0000);
    let _ = options.read(true).open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Calls `make` with an unused name beside the target.
fn with_spare_name<T>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix("nimvox-").suffix(".part").make_in(folder_of(target), make)
}

/// Where a link leads, whether or not a file is there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_path_buf();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(ErrorKind::InvalidFilename.into())
}

/// An export is sealed by its modification time: the fraction of a second is set to this, which
/// depends on the size and is never zero. Any later write sets a new time, and so breaks the seal.
fn seal_for(size: u64) -> Duration {
    Duration::from_micros(1 + size % 999_999)
}

/// A file system with coarse times, such as FAT, keeps no seal.
fn seal(file: &File) -> io::Result<()> {
    let found = file.metadata()?;
    let time = found.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    // The latest such time that is not in the future.
    let seal = seal_for(found.len());
    file.set_modified(UNIX_EPOCH + Duration::from_secs(time.saturating_sub(seal).as_secs()) + seal)
}

pub fn is_sealed(file: &Metadata) -> bool {
    let time = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    time.is_some_and(|time| time.subsec_nanos() == seal_for(file.len()).subsec_nanos())
}

impl DiskDraft {
    /// A link stays a link, and the old file's permissions are kept and obeyed.
    pub fn new(path: &Path, kind: DraftKind) -> io::Result<Self> {
        let is_new = kind == DraftKind::New;
        let target = if is_new { path.into() } else { follow_links(path)? };
        let permissions = fs::metadata(&target).ok().filter(|_| !is_new).map(|m| m.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        #[cfg(unix)]
        let permissions = permissions.or_else(|| {
            (kind == DraftKind::Private)
                .then(|| std::os::unix::fs::PermissionsExt::from_mode(0o600))
        });
        let (file, name) = match unnamed::create(folder_of(&target)) {
            Some(file) => (file, None),
            None => {
                let named = with_spare_name(&target, |name| File::create_new(name))?;
                let (file, name) = named.into_parts();
                (file, Some(name))
            }
        };
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok(Self { target, kind, out: BufWriter::new(file), name, unsynced: 0 })
    }
}

impl Draft for DiskDraft {
    fn commit(self: Box<Self>) -> io::Result<()> {
        let file = self.out.into_inner().map_err(io::IntoInnerError::into_error)?;
        if self.kind == DraftKind::Export {
            // An export with no seal is sound. The next only keeps a copy of it.
            let _ = seal(&file);
        }
        file.sync_all()?;
        let give_name = |name: &Path| unnamed::give_name(&file, name);
        let mut name = match self.name {
            Some(name) => name,
            None => with_spare_name(&self.target, give_name)?.into_temp_path(),
        };
        drop(file);
        if self.kind == DraftKind::New {
            name.persist_noclobber(&self.target)?;
        } else {
            when_free(|| fs::rename(&name, &self.target))?;
            name.disable_cleanup(true);
        }
        sync_name(&self.target);
        Ok(())
    }

    fn read_back(&mut self) -> io::Result<Box<dyn Read + '_>> {
        self.out.rewind()?;
        Ok(Box::new(self.out.get_ref()))
    }

    #[cfg(unix)]
    fn free_space(&self) -> Option<u64> {
        let disk =
            rustix::fs::fstatvfs(self.out.get_ref()).ok().filter(|disk| disk.f_blocks > 0)?;
        disk.f_bavail.checked_mul(disk.f_frsize)
    }
}

impl Write for DiskDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsynced += bytes.len();
        if self.unsynced >= SYNC_INTERVAL {
            self.unsynced = 0;
            self.out.get_ref().sync_data()?;
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
