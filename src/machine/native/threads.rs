//! Threads. Their callers must still work when none can be started.

use std::io;
use std::panic::resume_unwind;
use std::thread::{self, Builder, JoinHandle};

/// The most threads that a setting may ask for.
pub const MAX_THREADS: u16 = 256;

/// The most bytes of stack that a script's calls may fill, if less than its size allows.
pub const MAX_RECURSION: Option<usize> = None;

/// Runs work that calls `chore` each time that it calls [`do_chore`]. That is for a machine with one
/// thread. Here other threads keep time, so the chore is not needed.
pub fn meanwhile<T>(_chore: impl FnMut() + 'static, work: impl FnOnce() -> T) -> T {
    work()
}

/// Long work calls this every few milliseconds.
#[inline]
pub fn do_chore() {}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Starts a thread with this many bytes of stack.
pub fn spawn<T: Send + 'static>(
    stack: usize,
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    Builder::new().stack_size(stack).spawn(work)
}

/// Waits for work that is given this many bytes of stack. `None` if the system refuses them.
pub fn on_new_stack<T: Send>(stack: usize, work: impl FnOnce() -> T + Send) -> Option<T> {
    thread::scope(|scope| {
        let thread = Builder::new().stack_size(stack).spawn_scoped(scope, work).ok()?;
        Some(thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

/// Runs `own` here and `helper` on further threads, up to `threads` in all, and waits for them.
pub fn with_helpers<T, U>(
    threads: usize,
    stack: Option<usize>,
    helper: impl Fn() -> U + Sync,
    own: impl FnOnce() -> T,
) -> T {
    thread::scope(|scope| {
        for _ in 1..threads {
            let builder = stack.into_iter().fold(Builder::new(), Builder::stack_size);
            if builder.spawn_scoped(scope, || drop(helper())).is_err() {
                break;
            }
        }
        own()
    })
}
