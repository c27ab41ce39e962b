//! When each line runs: at once, beside the work under way, after it, or in its place.
//!
//! Any thread may submit lines and collect responses, while one thread runs the jobs. The rules
//! are in `schedule.rs` and `busy.rs`; this file adds the locking and the waiting.

mod busy;
mod schedule;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

pub use busy::{BusyAction, busy_key, busy_plans};
pub use schedule::{Arrival, MOMENT};

use super::interpreter::{Interpreter, Job};
use super::read::Input;
use crate::app::{App, Options};
use crate::machine::clock::{self, Instant};
use crate::message::listen::{ListenFault, Spoken};
use crate::message::{Message, Occasion, Response, Snapshot, Work};
use crate::script::spawn_deep;
use crate::store::StoreError;
use crate::store::settings::Settings;
use crate::sync::lock;
use schedule::Schedule;

/// How often the clock is read while work runs.
const TICK: Duration = Duration::from_millis(20);
/// How often a write that has failed is tried again, while nothing else is running.
const WRITE_AGAIN: Duration = Duration::from_millis(500);

/// Clones share one schedule.
#[derive(Clone)]
pub struct Scheduler(Arc<Shared>);

struct Shared {
    schedule: Mutex<Schedule>,
    changed: Condvar,
}

impl Scheduler {
    pub fn new(app: &App) -> Self {
        let schedule = Mutex::new(Schedule::new(app));
        Self(Arc::new(Shared { schedule, changed: Condvar::new() }))
    }

    /// Starts the app on a thread that runs every job, with a stack deep enough for scripts.
    /// Gives its settings and its greeting too.
    pub fn spawn(options: Options) -> io::Result<(Self, Settings, Response)> {
        let (started, start) = mpsc::channel();
        spawn_deep(move || {
            let mut interpreter = Interpreter::new(App::start(&options));
            let scheduler = Self::new(&interpreter.app);
            let (settings, greeting) =
                (interpreter.app.settings().clone(), interpreter.respond(Occasion::News));
            if started.send((scheduler.clone(), settings, greeting)).is_ok() {
                loop {
                    while interpreter.app.has_unsaved() && !scheduler.has_job_within(WRITE_AGAIN) {
                        interpreter.app.store_unsaved();
                    }
                    drop(scheduler.wait_until(|schedule, _| schedule.has_job()));
                    scheduler.run_next(&mut interpreter);
                }
            }
        })?;
        start.recv().map_err(io::Error::other)
    }

    fn change<T>(&self, change: impl FnOnce(&mut Schedule, Instant) -> T) -> T {
        let result = change(&mut lock(&self.0.schedule), clock::now());
        self.0.changed.notify_all();
        result
    }

    fn has_job_within(&self, time: Duration) -> bool {
        let schedule = lock(&self.0.schedule);
        let waited = self.0.changed.wait_timeout_while(schedule, time, |now| !now.has_job());
        waited.unwrap_or_else(PoisonError::into_inner).0.has_job()
    }

    /// Keeps time for the running job while it waits.
    fn wait_until(&self, done: impl Fn(&Schedule, Instant) -> bool) -> MutexGuard<'_, Schedule> {
        let mut schedule = lock(&self.0.schedule);
        loop {
            let now = clock::now();
            schedule.keep_time(now);
            if done(&schedule, now) {
                return schedule;
            }
            schedule = if schedule.is_busy() {
                self.0
                    .changed
                    .wait_timeout(schedule, TICK)
                    .unwrap_or_else(PoisonError::into_inner)
                    .0
            } else {
                self.0.changed.wait(schedule).unwrap_or_else(PoisonError::into_inner)
            };
        }
    }

    /// Runs a job on this thread, for a run that has no keyboard.
    pub fn run_now(&self, job: Job, interpreter: &mut Interpreter) {
        self.change(|schedule, _| {
            schedule.whole_replies = interpreter.app.wants_data;
            schedule.queue(job);
        });
        self.run_next(interpreter);
    }

    /// Runs the first waiting job on this thread.
    fn run_next(&self, interpreter: &mut Interpreter) {
        if let Some(job) = self.change(Schedule::begin) {
            let response = interpreter.run(job);
            self.change(|schedule, _| schedule.finish(response, interpreter.is_in_code()));
        }
    }

    pub fn submit(&self, input: Input, arrival: Arrival) {
        self.change(|schedule, now| schedule.submit(input, arrival, now));
    }

    pub fn submit_heard(&self, heard: Result<Spoken, ListenFault>) {
        self.change(|schedule, now| schedule.submit_heard(heard, now));
    }

    /// Adds a job after all that are waiting.
    pub fn queue(&self, job: Job) {
        self.change(|schedule, _| schedule.queue(job));
    }

    /// A query gives way to any line, and to this.
    pub fn drop_queries(&self) {
        self.change(|schedule, _| schedule.drop_queries());
    }

    /// For Control C: stops the running job and drops the waiting ones.
    pub fn interrupt(&self) {
        self.change(Schedule::interrupt);
    }

    /// Lets quick jobs end, and stops slow ones without a word.
    pub fn abandon_work(&self) {
        self.change(Schedule::abandon_work);
    }

    /// Passes on a message that no command sent.
    pub fn notify(&self, message: impl Into<Message>) {
        self.notify_all(vec![message.into()]);
    }

    pub fn notify_all(&self, messages: Vec<Message>) {
        self.change(|schedule, _| schedule.announce(Occasion::Notice, messages));
    }

    /// Tells of trouble with a file in the next reply, unless it has been told.
    pub fn report(&self, error: StoreError) {
        lock(&self.0.schedule).outbox.report([error]);
    }

    /// The next response, if there is one now.
    pub fn try_next(&self) -> Option<Response> {
        self.wait_until(|_, _| true).responses.pop_front()
    }

    /// The next response, unless the player should get the keyboard back before it comes.
    pub fn next_soon(&self) -> Option<Response> {
        let is_ready = |schedule: &Schedule, now| {
            !schedule.responses.is_empty() || !schedule.is_worth_waiting_for(now)
        };
        self.wait_until(is_ready).responses.pop_front()
    }

    /// As `next_soon`, but it also waits out listening, since a screen reader would read a new
    /// prompt into the microphone.
    pub fn next_before_prompt(&self) -> Option<Response> {
        let is_ready = |schedule: &Schedule, now| {
            !schedule.responses.is_empty()
                || !(schedule.is_worth_waiting_for(now) || schedule.is_hearing(now))
        };
        self.wait_until(is_ready).responses.pop_front()
    }

    /// Waits for a response, and leaves it for `try_next`.
    pub fn wait_for_response(&self) {
        drop(self.wait_until(|schedule, _| !schedule.responses.is_empty()));
    }

    /// For a run with nobody at the keyboard, which needs no other word of slow work.
    pub fn due_progress(&self) -> Option<Work> {
        self.change(Schedule::due_progress)
    }

    pub fn snapshot(&self) -> Snapshot {
        lock(&self.0.schedule).snapshot()
    }

    /// Is work that the player asked for running or waiting?
    pub fn is_working(&self) -> bool {
        lock(&self.0.schedule).is_working()
    }

    /// Is there nothing to run, and nothing to collect?
    pub fn is_idle(&self) -> bool {
        let schedule = lock(&self.0.schedule);
        !schedule.is_busy() && schedule.responses.is_empty()
    }

    /// Is an `eval` waiting for more lines?
    pub fn is_in_code(&self) -> bool {
        lock(&self.0.schedule).is_in_code
    }
}
