//! Whether to play, and the sounds that wait their turn.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::playback::Playback;
use crate::render::Note;
use crate::speech::{Delivery, in_ssh_session};
use crate::store::settings::SoundMode;
use crate::sync::lock;

/// A piped run pauses while this many sounds wait.
const MOST_WAITING: usize = 16;
/// Longer than any one sound. After this wait for one, the device counts as stuck.
const STUCK: Duration = Duration::from_secs(25);
/// A sound that has waited this long behind a fault is dropped, since it would only mislead.
const STALE: Duration = Duration::from_millis(200);

#[derive(Default)]
struct SoundQueue {
    is_on: bool,
    /// Sounds were asked for by name, and no failure has been told since.
    should_tell_failure: bool,
    last_has_failed: bool,
    /// Each with the time at which it was asked for.
    waiting: VecDeque<(Vec<Note>, Instant)>,
    /// The sound that is playing should end.
    should_stop: bool,
    /// The thread runs only while there is something to play.
    has_thread: bool,
}

impl SoundQueue {
    fn silence(&mut self) {
        self.waiting.clear();
        self.should_stop = true;
    }
}

/// At the prompt, only [`Sounds::finish`] ever waits.
#[derive(Clone)]
pub struct Sounds {
    delivery: Delivery,
    state: Arc<Mutex<SoundQueue>>,
    sound_ended: Arc<Condvar>,
    tell_failure: Arc<dyn Fn() + Send + Sync>,
}

impl Sounds {
    pub fn new(
        mode: SoundMode,
        delivery: Delivery,
        tell_failure: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let (state, sound_ended) = Default::default();
        let sounds = Self { delivery, state, sound_ended, tell_failure: Arc::new(tell_failure) };
        sounds.set_mode(mode);
        sounds
    }

    pub fn set_mode(&self, mode: SoundMode) {
        let is_local_prompt = self.delivery == Delivery::Interrupt && !in_ssh_session();
        let mut state = lock(&self.state);
        state.is_on = mode == SoundMode::On || mode == SoundMode::Auto && is_local_prompt;
        state.should_tell_failure = mode == SoundMode::On;
        // A piped run is ahead of its sounds, and those that it has asked for are still due.
        if !state.is_on && self.delivery == Delivery::Interrupt {
            state.silence();
        }
    }

    /// Are sounds tried? That says nothing of whether there is a device.
    pub fn is_on(&self) -> bool {
        lock(&self.state).is_on
    }

    pub fn play(&self, notes: impl IntoIterator<Item = Note>) {
        let notes: Vec<_> = notes.into_iter().collect();
        let mut state = lock(&self.state);
        if !state.is_on || notes.is_empty() {
            return;
        }
        if self.delivery == Delivery::Interrupt {
            state.silence();
        } else {
            state = self.wait_while(state, |state| state.waiting.len() >= MOST_WAITING);
        }
        state.waiting.push_back((notes, Instant::now()));
        if !state.has_thread {
            let sounds = self.clone();
            state.has_thread = thread::Builder::new().spawn(move || sounds.play_all()).is_ok();
        }
    }

    pub fn silence(&self) {
        lock(&self.state).silence();
    }

    pub fn is_playing(&self) -> bool {
        lock(&self.state).has_thread
    }

    /// Waits until all that was asked for has been played.
    pub fn finish(&self) {
        drop(self.wait_while(lock(&self.state), |state| state.has_thread));
    }

    pub fn last_has_failed(&self) -> bool {
        lock(&self.state).last_has_failed
    }

    /// Waits only for as long as sounds keep ending. Behind one that is stuck, the rest are dropped.
    fn wait_while<'a>(
        &self,
        mut state: MutexGuard<'a, SoundQueue>,
        condition: fn(&SoundQueue) -> bool,
    ) -> MutexGuard<'a, SoundQueue> {
        while condition(&state) {
            let waited;
            (state, waited) =
                self.sound_ended.wait_timeout(state, STUCK).unwrap_or_else(PoisonError::into_inner);
            if waited.timed_out() {
                state.silence();
                break;
            }
        }
        state
    }

    fn next(&self) -> Option<Vec<Note>> {
        let mut state = lock(&self.state);
        let next = state.waiting.pop_front();
        (state.should_stop, state.has_thread) = (false, next.is_some());
        self.sound_ended.notify_all();
        next.map(|(notes, _)| notes)
    }

    fn play_all(&self) {
        let is_wanted = || !lock(&self.state).should_stop;
        while let Some(notes) = self.next() {
            let play = AssertUnwindSafe(|| super::play(&Playback::new(&notes, &is_wanted)));
            let has_failed = !matches!(catch_unwind(play), Ok(Ok(())));
            let mut state = lock(&self.state);
            state.last_has_failed = has_failed;
            state.waiting.retain(|(_, asked)| !has_failed || asked.elapsed() < STALE);
            if has_failed && std::mem::take(&mut state.should_tell_failure) {
                drop(state);
                (self.tell_failure)();
            }
        }
    }
}
