//! Stopping work that takes long, following its progress, and the budget that it must keep to.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use crate::machine::clock::{self, Instant};
use crate::machine::threads;

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    /// The work cannot be done in the memory allowed. `needed` is in bytes, where it is known.
    OutOfMemory {
        needed: Option<u64>,
    },
}

/// What one piece of work may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Bytes, counting what the worker holds already.
    pub memory: u64,
    /// At least 1.
    pub threads: usize,
}

impl Budget {
    pub fn with(self, control: &Control) -> WorkBudget<'_> {
        WorkBudget { memory: self.memory, threads: self.threads, control }
    }
}

/// A budget, with the control that stops the work.
#[derive(Clone, Copy)]
pub struct WorkBudget<'a> {
    pub memory: u64,
    pub threads: usize,
    pub control: &'a Control,
}

impl WorkBudget<'_> {
    /// What is left when this many bytes are held elsewhere.
    pub fn less(self, bytes: u64) -> Self {
        Self { memory: self.memory.saturating_sub(bytes), ..self }
    }
}

/// How far some work has got. A count is 0 if the work has no such thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub positions: u64,
    pub heap: u64,
    pub games: u64,
    /// How much is done, for work whose size is known, such as an export.
    pub percent: u64,
}

/// A handle shared by a worker and whoever waits for it.
#[derive(Clone, Debug, Default)]
pub struct Control {
    shared: Arc<Signals>,
    /// A deadline for this handle and its clones alone, as a value of `now`.
    own_deadline: Option<u64>,
}

#[derive(Debug, Default)]
struct Signals {
    stopped: AtomicBool,
    /// A value of `now`, or 0 for no deadline.
    deadline: AtomicU64,
    positions: AtomicU64,
    heap: AtomicU64,
    games: AtomicU64,
    percent: AtomicU64,
}

/// Milliseconds since the first call, plus one.
fn now() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(clock::now);
    let start = *START;
    (clock::now() - start).as_millis() as u64 + 1
}

impl Control {
    pub fn stop(&self) {
        self.shared.stopped.store(true, Relaxed);
    }

    /// Makes the handle ready for the next piece of work.
    pub fn reset(&self) {
        self.shared.stopped.store(false, Relaxed);
        for count in
            [&self.shared.positions, &self.shared.heap, &self.shared.games, &self.shared.percent]
        {
            count.store(0, Relaxed);
        }
    }

    /// Workers call this at least every few milliseconds.
    pub fn check(&self) -> Result<(), Halt> {
        threads::do_chore();
        if self.is_stopped() { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// As `check`, but without the chore, for a caller that holds something which the chore needs.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        let deadline = self.shared.deadline.load(Relaxed);
        let deadlines = [Some(deadline).filter(|&deadline| deadline != 0), self.own_deadline];
        let late = deadlines.into_iter().flatten().any(|deadline| now() >= deadline);
        late || self.shared.stopped.load(Relaxed)
    }

    /// Runs work that is stopped when the time is up. The limit ends with the work, even if that
    /// panics.
    pub fn with_time_limit<T>(&self, time: Duration, work: impl FnOnce() -> T) -> T {
        scopeguard::defer! { self.shared.deadline.store(0, Relaxed); }
        self.shared.deadline.store(now() + time.as_millis() as u64, Relaxed);
        work()
    }

    /// A handle that stops whenever this one does, and also when the time is up. Other work that
    /// shares this one is not affected.
    pub(super) fn with_deadline(&self, time: Duration) -> Self {
        let deadline = now().saturating_add(time.as_millis() as u64);
        let own_deadline =
            Some(self.own_deadline.map_or(deadline, |earlier| earlier.min(deadline)));
        Self { shared: self.shared.clone(), own_deadline }
    }

    pub fn add_positions(&self, count: u64) {
        self.shared.positions.fetch_add(count, Relaxed);
    }

    pub fn reach_heap(&self, heap: u64) {
        self.shared.heap.store(heap, Relaxed);
    }

    /// Reports how much is done. It is kept from 1 to 99 percent, as the work is under way.
    pub fn reach_share(&self, done: u64, total: u64) {
        self.shared.percent.store((done.saturating_mul(100) / total.max(1)).clamp(1, 99), Relaxed);
    }

    pub fn add_game(&self) {
        self.shared.games.fetch_add(1, Relaxed);
    }

    pub fn progress(&self) -> Progress {
        Progress {
            positions: self.shared.positions.load(Relaxed),
            heap: self.shared.heap.load(Relaxed),
            games: self.shared.games.load(Relaxed),
            percent: self.shared.percent.load(Relaxed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_limit_ends_with_its_work_even_after_a_panic() {
        let control = Control::default();
        assert_eq!(control.with_time_limit(Duration::ZERO, || control.check()), Err(Halt::Stopped));
        assert_eq!(control.check(), Ok(()));
        let crash = || control.with_time_limit(Duration::ZERO, || panic!("on purpose"));
        assert!(std::panic::catch_unwind(crash).is_err());
        assert_eq!(control.check(), Ok(()));
    }
}
