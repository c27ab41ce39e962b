//! What the system gives this process: files, folders, randomness and memory.

#![allow(unsafe_code, reason = "platform calls")]

use std::env;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use etcetera::BaseStrategy;
use rand::TryRng;

use super::disk::Disk;
use crate::machine::Files;

/// What the player presses to stop work.
pub const STOP_KEY: &str = "Control C";

/// The most mebibytes that the solver can be given, if that is known beforehand.
pub const MAX_SOLVER_MEMORY: Option<u64> = None;

/// The same for a script.
pub const MAX_SCRIPT_MEMORY: Option<u64> = None;

/// Are the machine's files kept in memory, for want of a disk?
pub const FILES_IN_MEMORY: bool = false;

/// The machine's own files.
pub fn files() -> Files {
    Arc::new(Disk)
}

/// A seed for a run that was given none.
pub fn fresh_seed() -> u64 {
    rand::rngs::SysRng.try_next_u64().unwrap_or_else(|_| std::process::id().into())
}

/// What `~` stands for.
pub fn user_folder() -> Option<PathBuf> {
    env::home_dir()
}

/// Where settings and scripts are kept, and where all else is.
pub fn config_and_data_folders() -> Option<[PathBuf; 2]> {
    if let Some(folder) = env::var_os("NIMVOX_HOME").filter(|folder| !folder.is_empty()) {
        return Some([folder.clone().into(), folder.into()]);
    }
    let base = etcetera::choose_base_strategy().ok()?;
    let folders = [base.config_dir(), base.data_dir()].map(|folder| folder.join("nimvox"));
    #[cfg(unix)]
    folders.iter().for_each(|folder| drop(make_private(folder)));
    Some(folders)
}

/// Earlier releases left their folders open to all. A link is left alone, as is `NIMVOX_HOME`, since
/// the user may share such a folder on purpose.
#[cfg(unix)]
fn make_private(folder: &std::path::Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let found = folder.symlink_metadata()?;
    let mode = found.permissions().mode();
    if found.is_dir() && mode & 0o077 != 0 {
        std::fs::set_permissions(folder, PermissionsExt::from_mode(mode & !0o077))?;
    }
    Ok(())
}

/// In bytes.
#[cfg(unix)]
pub fn physical_memory() -> Option<u64> {
    // SAFETY: `sysconf` takes a plain number and reads no memory of ours.
    let ask = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok();
    ask(libc::_SC_PHYS_PAGES)?.checked_mul(ask(libc::_SC_PAGESIZE)?)
}

#[cfg(windows)]
pub fn physical_memory() -> Option<u64> {
    use windows_sys::Win32::System::SystemInformation::GetPhysicallyInstalledSystemMemory;
    let mut kibibytes = 0;
    // SAFETY: the call writes one `u64` through a pointer to one.
    (unsafe { GetPhysicallyInstalledSystemMemory(&mut kibibytes) } != 0).then_some(kibibytes << 10)
}

/// The processor time that this thread has used.
#[cfg(unix)]
pub(super) fn thread_time() -> Duration {
    // SAFETY: all zeros are a valid `timespec`, and the call writes only that one.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time);
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(windows)]
pub(super) fn thread_time() -> Duration {
    use windows_sys::Win32::Foundation::FILETIME;
    use windows_sys::Win32::System::Threading::{GetCurrentThread, GetThreadTimes};
    let [mut start, mut end, mut kernel, mut user] =
        [FILETIME { dwLowDateTime: 0, dwHighDateTime: 0 }; 4];
    // SAFETY: the call writes one `FILETIME` through each pointer.
    unsafe { GetThreadTimes(GetCurrentThread(), &mut start, &mut end, &mut kernel, &mut user) };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    Duration::from_nanos(100 * (ticks(kernel) + ticks(user)))
}

/// The bytes that the process may map, if `ulimit -v` or `ulimit -d` limits them.
pub fn address_space() -> Option<usize> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit};
        let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
        limits.into_iter().flatten().min()?.try_into().ok()
    }
    #[cfg(not(unix))]
    None
}

/// glibc reserves 64 megabytes of addresses for each thread's heap, and where it cannot, it spends
/// a whole page on every allocation. This makes new threads use the first heap.
pub fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the call takes only numbers, and locks the allocator while it changes the setting.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
