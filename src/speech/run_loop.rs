//! Gives macOS the main thread, without which it speaks only the first phrase.

#![allow(unsafe_code, reason = "a platform call")]

use std::io;

#[cfg(not(target_os = "macos"))]
pub fn with_run_loop<T: Send>(program: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    program()
}

/// Runs the program on a second thread, while this one turns the main run loop, where the system
/// delivers its speech events. Call it once, from `main`.
#[cfg(target_os = "macos")]
pub fn with_run_loop<T: Send>(program: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    use core_foundation::runloop::{CFRunLoop, CFRunLoopRunResult, kCFRunLoopDefaultMode};
    use std::{panic, thread, time::Duration};

    const TURN: Duration = Duration::from_millis(50);
    /// As much as the main thread has.
    const STACK_BYTES: usize = 8 << 20;

    // SAFETY: Core Foundation sets this constant before `main` runs and never changes it.
    let mode = unsafe { kCFRunLoopDefaultMode };
    let main_thread = thread::current();
    thread::scope(|scope| {
        let running = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
            let result = program();
            CFRunLoop::get_main().stop();
            main_thread.unpark();
            result
        })?;
        while !running.is_finished() {
            // A run loop with no sources returns at once, and would spin.
            if CFRunLoop::run_in_mode(mode, TURN, false) == CFRunLoopRunResult::Finished {
                thread::park_timeout(TURN);
            }
        }
        running.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
