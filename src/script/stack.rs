//! The deep stack that scripts need.
//!
//! rhai frees and copies nested values by recursion, and no guard can interrupt that. So a script
//! may hold only as much memory as its thread's stack could free. Threads ask for a stack that
//! suits the memory limit, and where the system grants less, the limit falls with it.

use std::cell::Cell;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::JoinHandle;

use crate::machine::{system, threads};
use crate::sync::lock;

/// Bytes of stack for each byte of a script's memory. Little of it is usually touched, but freeing
/// a chain of closures takes over twice their memory in a release build.
const STACK_PER_BYTE: usize = 4;
/// The stack for the default memory limit.
const USUAL: usize = STACK_PER_BYTE * (128 << 20);
/// No script runs on less than this.
const LEAST: usize = 8 << 20;
/// Enough for everything but scripts.
const WITHOUT_SCRIPTS: usize = 2 << 20;

#[derive(Clone, Copy)]
struct Stack {
    asked: usize,
    granted: usize,
}

thread_local! {
    /// `None` on a thread that was not started here.
    static STACK: Cell<Option<Stack>> = const { Cell::new(None) };
}

/// The largest stack so far. Freeing a nested value that was built on it may need as deep a stack.
static LARGEST: AtomicUsize = AtomicUsize::new(USUAL);

/// The most to ask for. A limited address space must hold the solver's and the script's data too.
static MOST: LazyLock<usize> = LazyLock::new(|| {
    let installed = system::physical_memory().and_then(|bytes| usize::try_from(bytes).ok());
    let installed = installed.map_or(usize::MAX, |bytes| bytes / 4 * 3);
    let Some(space) = system::address_space() else { return installed.max(USUAL) };
    system::share_one_heap();
    installed.max(USUAL).min(space / 4).max(WITHOUT_SCRIPTS)
});

/// The size of this thread's stack.
fn size() -> usize {
    STACK.get().map_or(USUAL, |stack| stack.granted)
}

/// The bytes of this thread's stack that a script's calls may fill.
pub(super) fn recursion_allowed() -> usize {
    threads::MAX_RECURSION.unwrap_or(size() / 4)
}

/// The most memory that a script may hold on this thread, or `None` if none can run.
pub(super) fn memory_allowed() -> Option<u64> {
    (size() >= LEAST).then(|| (size() / STACK_PER_BYTE) as u64)
}

/// The stacks to try, from the largest, in whole megabytes.
fn choices(asked: usize) -> impl Iterator<Item = Stack> {
    std::iter::successors(Some(asked.min(*MOST)), |size| Some(size / 2))
        .take_while(|&size| size >= WITHOUT_SCRIPTS)
        .map(move |size| Stack { asked, granted: size >> 20 << 20 })
}

/// Starts a thread whose stack suits the default memory limit, or the deepest that can be had.
pub fn spawn_deep<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    let work = Arc::new(Mutex::new(Some(work)));
    let mut started = Err(io::ErrorKind::OutOfMemory.into());
    for stack in choices(USUAL) {
        let work = work.clone();
        started = threads::spawn(stack.granted, move || run_on(stack, &work));
        if started.is_ok() {
            break;
        }
    }
    started
}

/// Starts one more thread for scripts. Where address space is limited it starts none, since the
/// stack would take space that the data needs.
pub(super) fn spawn_extra(work: impl FnOnce() + Send + 'static) -> Option<JoinHandle<()>> {
    system::address_space().is_none().then(|| spawn_deep(work).ok())?
}

fn run_on<T>(stack: Stack, work: &Mutex<Option<impl FnOnce() -> T>>) -> T {
    let _restore = scopeguard::guard(STACK.replace(Some(stack)), |outer| STACK.set(outer));
    LARGEST.fetch_max(stack.granted, Ordering::Relaxed);
    let work = lock(work).take();
    work.expect("only one thread is started")()
}

/// Runs work on a deeper stack than this thread's, or here if none can be had.
fn deeper<T: Send>(asked: usize, work: impl FnOnce() -> T + Send) -> T {
    let here = STACK.get().map_or(0, |stack| stack.granted);
    let work = &Mutex::new(Some(work));
    choices(asked)
        .take_while(|stack| stack.granted > here)
        .find_map(|stack| threads::on_new_stack(stack.granted, move || run_on(stack, work)))
        .unwrap_or_else(|| run_on(Stack { asked, granted: here }, work))
}

fn needed_for(memory: u64) -> usize {
    usize::try_from(memory).unwrap_or(usize::MAX).saturating_mul(STACK_PER_BYTE)
}

/// Is this thread's stack as deep as this memory limit needs, or as deep as could be had?
pub(super) fn suits(memory: u64) -> bool {
    STACK.get().map_or(USUAL, |stack| stack.asked) >= needed_for(memory)
}

/// Runs work on a stack that suits this memory limit. Only a raised limit needs a new thread.
pub fn on_stack_for<T: Send>(memory: u64, work: impl FnOnce() -> T + Send) -> T {
    if suits(memory) { work() } else { deeper(needed_for(memory), work) }
}

/// Runs work, from any thread, on a stack that is deep enough for scripts and all that they made.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let largest = LARGEST.load(Ordering::Relaxed);
    match STACK.get() {
        Some(stack) if stack.asked >= largest => work(),
        _ => deeper(largest, work),
    }
}

/// Runs the same work here and on further threads, up to this many in all. Their stacks are as deep
/// as this one, so a script has the same memory on each. As with `spawn_extra`, none is started
/// where address space is limited.
pub fn on_threads(count: usize, work: impl Fn() + Sync) {
    let Some(stack) = STACK.get().filter(|_| system::address_space().is_none()) else {
        return work();
    };
    let helper = || run_on(stack, &Mutex::new(Some(&work)));
    threads::with_helpers(count, Some(stack.granted), helper, &work);
}
