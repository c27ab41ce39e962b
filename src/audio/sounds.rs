//! Whether to play, and the sounds that wait their turn.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::playback::Playback;
use crate::render::Note;
use crate::speech::{Delivery, in_ssh_session};
use crate::store::settings::SoundMode;
use crate::sync::lock;

/// In a piped run, the oldest of more than this are dropped.
const MOST_WAITING: usize = 16;
/// How long a piped run waits for its last sound.
const FINAL_WAIT: Duration = Duration::from_secs(20);
/// A sound that has waited this long behind a fault is dropped, since it would only mislead.
const STALE: Duration = Duration::from_millis(200);

#[derive(Default)]
struct SoundQueue {
    is_on: bool,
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

/// Only [`Sounds::finish`] ever waits.
#[derive(Clone)]
pub struct Sounds {
    delivery: Delivery,
    state: Arc<Mutex<SoundQueue>>,
    thread_ended: Arc<Condvar>,
}

impl Sounds {
    pub fn new(mode: SoundMode, delivery: Delivery) -> Self {
        let sounds = Self { delivery, state: Arc::default(), thread_ended: Arc::default() };
        sounds.set_mode(mode);
        sounds
    }

    pub fn set_mode(&self, mode: SoundMode) {
        let is_local_prompt = self.delivery == Delivery::Interrupt && !in_ssh_session();
        let mut state = lock(&self.state);
        state.is_on = mode == SoundMode::On || mode == SoundMode::Auto && is_local_prompt;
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
        } else if state.waiting.len() == MOST_WAITING {
            state.waiting.pop_front();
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

    /// Waits, though not for ever, until all that was asked for has been played.
    pub fn finish(&self) {
        let is_playing = |state: &mut SoundQueue| state.has_thread;
        drop(self.thread_ended.wait_timeout_while(lock(&self.state), FINAL_WAIT, is_playing));
    }

    fn next(&self) -> Option<Vec<Note>> {
        let mut state = lock(&self.state);
        let next = state.waiting.pop_front();
        (state.should_stop, state.has_thread) = (false, next.is_some());
        next.map(|(notes, _)| notes)
    }

    fn play_all(&self) {
        let is_wanted = || !lock(&self.state).should_stop;
        while let Some(notes) = self.next() {
            let play = AssertUnwindSafe(|| super::play(&Playback::new(&notes, &is_wanted)));
            if !matches!(catch_unwind(play), Ok(Ok(()))) {
                lock(&self.state).waiting.retain(|(_, asked)| asked.elapsed() < STALE);
            }
        }
        self.thread_ended.notify_all();
    }
}
