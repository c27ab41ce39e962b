//! Letting independent threads share one memo and one memory budget.

use std::cell::Cell;

use scopeguard::guard;

use super::Solver;
use crate::sync::lock;

thread_local! {
    /// Must this thread wait for the turn before it uses a cache? That is so only inside
    /// `taking_turns`, while it does not hold the turn already. A thread that a search starts never
    /// waits, since that search holds the turn.
    static MUST_WAIT: Cell<bool> = const { Cell::new(false) };
}

impl Solver {
    /// Runs work whose searches wait for those of other threads that are in this function, so that
    /// only one uses the memory budget at a time. Nim needs no search, so it never waits.
    pub fn taking_turns<T>(&self, work: impl FnOnce() -> T) -> T {
        let _restore = guard(MUST_WAIT.replace(true), |before| MUST_WAIT.set(before));
        work()
    }

    /// Other threads that take turns wait until the result is dropped.
    pub(super) fn wait_for_turn(&self) -> Option<impl Drop> {
        let must_wait = MUST_WAIT.replace(false);
        must_wait.then(|| guard(lock(&self.shared.turn), |_turn| MUST_WAIT.set(true)))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    use super::*;

    #[test]
    fn searches_never_overlap_and_one_may_call_another() {
        let (solver, is_busy) = (Solver::for_tests(), AtomicBool::new(false));
        let search = || {
            solver.with_budget(|_| {
                assert!(!is_busy.swap(true, SeqCst));
                solver.with_budget(|_| Ok(()))?;
                std::thread::yield_now();
                is_busy.store(false, SeqCst);
                Ok(())
            })
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope
                    .spawn(|| solver.taking_turns(|| (0..200).try_for_each(|_| search()).unwrap()));
            }
        });
    }
}
