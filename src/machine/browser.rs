//! The machine as a Web Worker has it: one thread, a small stack and no disk. `native` documents
//! each item.

pub mod clock {
    use std::sync::LazyLock;
    use std::time::Duration;

    pub use web_time::Instant;

    #[allow(clippy::disallowed_methods, reason = "this is the one clock")]
    pub fn now() -> Instant {
        Instant::now()
    }

    pub fn today() -> chrono::NaiveDate {
        chrono::Local::now().date_naive()
    }

    /// A page cannot learn its processor time, so all time counts.
    pub fn thread_time() -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(now);
        let start = *START;
        now() - start
    }

    /// A worker can block only on shared memory, which a plain page does not have.
    pub fn sleep(time: Duration) {
        let until = now() + time;
        while now() < until {}
    }
}

pub mod threads {
    use std::cell::Cell;
    use std::io;
    use std::thread::JoinHandle;

    pub const MAX_THREADS: u16 = 1;

    /// The browser's own stack overflows soon after this much of the program's is in use.
    pub const MAX_RECURSION: Option<usize> = Some(512 << 10);

    thread_local! {
        static CHORE: Cell<Option<Box<dyn FnMut()>>> = const { Cell::new(None) };
    }

    pub fn meanwhile<T>(chore: impl FnMut() + 'static, work: impl FnOnce() -> T) -> T {
        CHORE.set(Some(Box::new(chore)));
        let result = work();
        CHORE.take();
        result
    }

    pub fn do_chore() {
        if let Some(mut chore) = CHORE.take() {
            chore();
            CHORE.set(Some(chore));
        }
    }

    pub fn cores() -> usize {
        1
    }

    pub fn spawn<T>(_stack: usize, _work: impl FnOnce() -> T) -> io::Result<JoinHandle<T>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn on_new_stack<T>(_stack: usize, work: impl FnOnce() -> T) -> Option<T> {
        Some(work())
    }

    pub fn with_helpers<T, U>(
        _threads: usize,
        _stack: Option<usize>,
        _helper: impl Fn() -> U,
        own: impl FnOnce() -> T,
    ) -> T {
        own()
    }
}

pub mod system {
    use std::path::PathBuf;
    use std::sync::Arc;

    use rand::TryRng;

    use crate::machine::Files;
    use crate::machine::in_memory::InMemory;

    pub const STOP_KEY: &str = "Escape";

    // All must fit in 4 GiB, with an export, and with the old copy of a table that is growing.
    pub const MAX_SOLVER_MEMORY: Option<u64> = Some(1024);
    pub const MAX_SCRIPT_MEMORY: Option<u64> = Some(256);

    pub const FILES_IN_MEMORY: bool = true;

    pub fn files() -> Files {
        Arc::new(InMemory::default())
    }

    pub fn fresh_seed() -> u64 {
        rand::rngs::SysRng.try_next_u64().unwrap_or_default()
    }

    pub fn user_folder() -> Option<PathBuf> {
        None
    }

    pub fn config_and_data_folders() -> Option<[PathBuf; 2]> {
        Some(["/nimvox".into(), "/nimvox".into()])
    }

    /// Half of what 32 bits can address.
    pub fn physical_memory() -> Option<u64> {
        Some(2 << 30)
    }

    pub fn address_space() -> Option<usize> {
        None
    }

    pub fn share_one_heap() {}
}
