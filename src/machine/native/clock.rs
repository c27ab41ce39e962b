//! A clock that stands still while the process is suspended, for time limits and time-outs.
//!
//! A small thread reads the real clock 20 times a second. A long gap between two readings means
//! that no thread was running, and is left out. That needs no signal handler, so it works for
//! SIGSTOP, for a sleeping computer, and inside another program.

use std::cell::Cell;
use std::sync::Mutex;
use std::thread;
pub use std::thread::sleep;
use std::time::Duration;
pub use std::time::Instant;

use super::system;
use crate::sync::lock;

const TICK: Duration = Duration::from_millis(50);
/// The most that one gap between readings can count for.
const LONGEST_GAP: Duration = Duration::from_millis(200);
/// The thread ends when nobody has asked the time for this long.
const IDLE_LIMIT: Duration = Duration::from_secs(30);
const STACK: usize = 64 * 1024;
/// Asking for a thread's time is a system call, so it is not asked more often than this.
const THREAD_READING: Duration = Duration::from_millis(1);

static CLOCK: Mutex<Option<Clock>> = Mutex::new(None);

struct Clock {
    /// The real time of the last reading, and what this clock showed then.
    real: Instant,
    shown: Instant,
    last_asked: Instant,
    /// Without the thread, a gap says nothing about suspension.
    is_ticking: bool,
}

impl Clock {
    fn new(real: Instant) -> Self {
        Self { real, shown: real, last_asked: real, is_ticking: false }
    }

    fn read(&mut self, real: Instant) -> Instant {
        let gap = real - std::mem::replace(&mut self.real, real);
        self.shown += if self.is_ticking { gap.min(LONGEST_GAP) } else { gap };
        self.shown
    }
}

/// The time, less every suspension. Compare it only with other results of this function:
/// `Instant::elapsed` reads the real clock.
pub fn now() -> Instant {
    let mut clock = lock(&CLOCK);
    let real = Instant::now();
    let clock = clock.get_or_insert_with(|| Clock::new(real));
    clock.last_asked = clock.read(real);
    if !clock.is_ticking {
        clock.is_ticking = thread::Builder::new().stack_size(STACK).spawn(tick).is_ok();
    }
    clock.shown
}

/// How long this thread has run, to about a millisecond. Waiting for a processor does not count.
pub fn thread_time() -> Duration {
    thread_local! {
        static LAST: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) };
    }
    let real = Instant::now();
    match LAST.get() {
        Some((read_at, time)) if real - read_at < THREAD_READING => time + (real - read_at),
        _ => {
            let time = system::thread_time();
            LAST.set(Some((real, time)));
            time
        }
    }
}

/// The date in the player's time zone.
pub fn today() -> chrono::NaiveDate {
    chrono::Local::now().date_naive()
}

fn tick() {
    loop {
        sleep(TICK);
        let mut clock = lock(&CLOCK);
        let Some(clock) = clock.as_mut() else { return };
        if clock.read(Instant::now()) - clock.last_asked > IDLE_LIMIT {
            clock.is_ticking = false;
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_gap_is_left_out_only_while_the_thread_ticks() {
        let (start, hour) = (Instant::now(), Duration::from_secs(3600));
        let mut clock = Clock::new(start);
        assert_eq!(clock.read(start + hour) - start, hour);
        clock.is_ticking = true;
        assert_eq!(clock.read(start + hour + TICK) - start, hour + TICK);
        assert_eq!(clock.read(start + 2 * hour) - start, hour + TICK + LONGEST_GAP);
    }

    #[test]
    fn a_threads_time_passes_only_while_it_runs() {
        let start = thread_time();
        sleep(LONGEST_GAP);
        assert!(thread_time() < start + TICK);
        while thread_time() < start + TICK {}
    }

    #[test]
    fn time_passes_while_the_caller_sleeps() {
        let start = now();
        sleep(5 * LONGEST_GAP);
        assert!(now() - start > 2 * LONGEST_GAP);
    }
}
