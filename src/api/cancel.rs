//! Running one call at a time, and cancelling it from another thread.

use std::sync::{Arc, Mutex};

use crate::solver::Control;
use crate::sync::lock;

/// Cancels, from any thread, the call that a [`Solver`](crate::Solver), one of its
/// [`Player`](crate::Player)s or a [`Session`](crate::Session) is running.
///
/// ```
/// use nimvox::{ErrorKind, Solver};
///
/// let solver = Solver::new();
/// let (hopeless, canceller) = (solver.parse("grid 7x9")?, solver.canceller());
/// std::thread::scope(|scope| {
///     let search = scope.spawn(|| solver.nimber(&hopeless));
///     while !search.is_finished() {
///         std::thread::sleep(std::time::Duration::from_millis(10));
///         canceller.cancel();
///     }
///     assert_eq!(search.join().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
/// });
/// assert_eq!(solver.nimber(&solver.parse("grid 2x3")?)?, 2);
/// # Ok::<(), nimvox::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Canceller {
    control: Control,
    enabled: Arc<Mutex<bool>>,
}

impl Canceller {
    /// For an owner that resets `control` at the start of each call.
    pub(super) fn new(control: &Control) -> Self {
        Self { control: control.clone(), enabled: Arc::new(Mutex::new(true)) }
    }

    /// Makes the running call end soon, with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled)
    /// unless it finishes first. It does not wait, and has no effect on a call that starts later.
    pub fn cancel(&self) {
        // Under the lock, so that the stop cannot arrive after the call has ended.
        let enabled = lock(&self.enabled);
        if *enabled {
            self.control.stop();
        }
    }

    fn set_enabled(&self, enabled: bool) {
        let mut flag = lock(&self.enabled);
        *flag = enabled;
        self.control.reset();
    }
}

/// Makes the calls on one solver take turns, since each may use the whole budget.
///
/// Only the library's entry points come here. A script that asks the solver in the middle of a
/// call, and the threads that a search starts, use the inner solver and so never wait.
pub(super) struct Calls {
    turn: Mutex<()>,
    pub canceller: Canceller,
}

impl Calls {
    pub fn new(control: &Control) -> Self {
        let canceller = Canceller::new(control);
        // A scripted position obeys the same control between calls, when it lists its moves.
        canceller.set_enabled(false);
        Self { turn: Mutex::default(), canceller }
    }

    pub fn run<T>(&self, call: impl FnOnce() -> T) -> T {
        let _turn = lock(&self.turn);
        scopeguard::defer!(self.canceller.set_enabled(false));
        self.canceller.set_enabled(true);
        call()
    }
}
