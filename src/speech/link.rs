//! What a speaker and one worker thread share. No lock here is held across a call to an engine.
//!
//! A link serves one connection. Reconnecting makes a new one, so a worker that is stuck for ever
//! is simply left behind.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Delivery, EngineKind, ListedVoice, SpeechFault, State, Voice};
use crate::machine::clock;
use crate::sync::lock;

/// A piped run pauses while this many utterances wait.
pub(super) const QUEUE_LIMIT: usize = 32;
/// How often an engine is asked whether it has finished.
const POLL: Duration = Duration::from_millis(10);

pub(super) type Notify = Arc<dyn Fn(SpeechFault) + Send + Sync>;

pub(super) struct Utterance {
    pub text: String,
    pub voice: Voice,
    pub delivery: Delivery,
}

/// The worker's next step.
pub(super) enum SpeechTask {
    SetVoice(Voice),
    ListVoices,
    Say(Utterance),
    Poll,
    Stop,
    Close,
}

pub(super) struct SpeechLink {
    inner: Mutex<Inner>,
    changed: Condvar,
    pub notify: Notify,
}

#[derive(Default)]
struct Inner {
    /// `Connecting` or `Speaking` while the link is active; `Off` or `Failed` once it is closed.
    state: State,
    queue: VecDeque<Utterance>,
    /// The engine is saying an utterance.
    sounding: bool,
    /// That utterance is to be stopped.
    stop_speaking: bool,
    /// A fault is being reported, and the program must not exit until that is done.
    reporting: bool,
    /// The worker has dropped its engine.
    released: bool,
    /// The engine that is being called, and when it must have returned.
    call: Option<(EngineKind, Instant)>,
    wants_voices: bool,
    voices: Option<Vec<ListedVoice>>,
}

impl Inner {
    fn is_active(&self) -> bool {
        matches!(self.state, State::Connecting | State::Speaking(_))
    }

    fn has_work(&self) -> bool {
        self.sounding || !self.queue.is_empty()
    }
}

impl SpeechLink {
    pub fn new(notify: Notify) -> Self {
        Self { inner: Mutex::default(), changed: Condvar::new(), notify }
    }

    pub fn push(&self, utterance: Utterance) {
        self.wait_for_worker(|inner| inner.queue.len() >= QUEUE_LIMIT);
        self.update_if_active(|inner| inner.queue.push_back(utterance));
    }

    pub fn wait_until_all_is_said(&self) {
        self.wait_for_worker(|inner| inner.has_work());
    }

    /// This needs no deadline: each call and each utterance has one, and missing it closes the link.
    fn wait_for_worker(&self, is_busy: fn(&Inner) -> bool) {
        drop(
            self.changed.wait_while(lock(&self.inner), |inner| inner.is_active() && is_busy(inner)),
        );
    }

    pub fn stop_speaking(&self) {
        if self.has_work() {
            self.update_if_active(|inner| {
                inner.queue.clear();
                inner.stop_speaking = inner.sounding;
            });
        }
    }

    pub fn close(&self) {
        self.update_if_active(|inner| {
            inner.queue.clear();
            inner.state = State::Off;
        });
    }

    pub fn has_work(&self) -> bool {
        lock(&self.inner).has_work()
    }

    pub fn is_active(&self) -> bool {
        lock(&self.inner).is_active()
    }

    pub fn state_after_connecting(&self, deadline: Instant) -> State {
        let inner = self.wait_while(deadline, |inner| inner.state == State::Connecting);
        inner.state.clone()
    }

    pub fn wait_until_quiet(&self, deadline: Instant) {
        drop(self.wait_while(deadline, |inner| inner.has_work() || inner.reporting));
    }

    pub fn wait_until_released(&self, deadline: Instant) {
        drop(self.wait_while(deadline, |inner| !inner.released));
    }

    /// The list is kept, so one that comes too late serves the next call.
    pub fn voices(&self, deadline: Instant) -> Option<Vec<ListedVoice>> {
        self.update(|inner| inner.wants_voices = true);
        let inner = self.wait_while(deadline, |inner| inner.is_active() && inner.voices.is_none());
        inner.voices.clone().filter(|_| inner.is_active())
    }

    pub fn voices_listed(&self, voices: Vec<ListedVoice>) {
        self.update(|inner| inner.voices = Some(voices));
    }

    pub fn connected(&self, kind: EngineKind) {
        self.update_if_active(|inner| inner.state = State::Speaking(kind));
    }

    /// Waits for the worker's next step, given the voice that its engine is set to.
    pub fn next_task(&self, engine_voice: Option<&Voice>) -> SpeechTask {
        let mut inner = self.wait_while(clock::now() + POLL, |inner| {
            inner.is_active() && inner.sounding && !inner.stop_speaking
        });
        loop {
            if !inner.is_active() {
                return SpeechTask::Close;
            }
            if std::mem::take(&mut inner.stop_speaking) {
                return SpeechTask::Stop;
            }
            if inner.wants_voices && inner.voices.is_none() {
                return SpeechTask::ListVoices;
            }
            if inner.sounding {
                return SpeechTask::Poll;
            }
            let ready = |next: &mut Utterance| Some(&next.voice) == engine_voice;
            if let Some(utterance) = inner.queue.pop_front_if(ready) {
                inner.sounding = true;
                return SpeechTask::Say(utterance);
            }
            // Finding a voice takes seconds. The utterance stays queued, where a key can drop it.
            if let Some(next) = inner.queue.front() {
                return SpeechTask::SetVoice(next.voice.clone());
            }
            inner = self.changed.wait(inner).unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub fn utterance_ended(&self) {
        self.update(|inner| (inner.sounding, inner.stop_speaking) = (false, false));
    }

    /// Reports a fault that speech survives.
    pub fn warn(&self, fault: SpeechFault) {
        if self.is_active() {
            (self.notify)(fault);
        }
    }

    /// Closes the link and reports why, unless it is closed already.
    pub fn fail(&self, fault: SpeechFault) {
        let first = self.update_if_active(|inner| {
            inner.state = State::Failed(fault.clone());
            inner.queue.clear();
            (inner.sounding, inner.reporting) = (false, true);
        });
        if first {
            (self.notify)(fault);
            self.update(|inner| inner.reporting = false);
        }
    }

    /// Makes a call to an engine, for which [`Self::watch`] allows this long.
    pub fn timed<T>(&self, kind: EngineKind, limit: Duration, call: impl FnOnce() -> T) -> T {
        self.update(|inner| inner.call = Some((kind, clock::now() + limit)));
        let result = call();
        self.update(|inner| inner.call = None);
        result
    }

    /// Waits until the worker has ended, or fails the link when one of its calls is overdue. `tts`
    /// has no timeouts of its own.
    pub fn watch(&self) {
        loop {
            let idle = |inner: &mut Inner| inner.call.is_none() && !inner.released;
            let busy = self.changed.wait_while(lock(&self.inner), idle);
            let call = busy.unwrap_or_else(PoisonError::into_inner).call;
            let Some((kind, deadline)) = call else { return };
            if self.wait_while(deadline, |inner| inner.call == call).call == call {
                return self.fail(SpeechFault::Frozen(kind));
            }
        }
    }

    pub fn release(&self) {
        self.update(|inner| (inner.sounding, inner.released) = (false, true));
    }

    fn update(&self, change: impl FnOnce(&mut Inner)) {
        change(&mut lock(&self.inner));
        self.changed.notify_all();
    }

    fn update_if_active(&self, change: impl FnOnce(&mut Inner)) -> bool {
        let mut inner = lock(&self.inner);
        let open = inner.is_active();
        if open {
            change(&mut inner);
            self.changed.notify_all();
        }
        open
    }

    fn wait_while(
        &self,
        deadline: Instant,
        mut condition: impl FnMut(&mut Inner) -> bool,
    ) -> MutexGuard<'_, Inner> {
        let mut inner = lock(&self.inner);
        while condition(&mut inner)
            && let Some(left) = deadline.checked_duration_since(clock::now())
        {
            let waited = self.changed.wait_timeout(inner, left);
            inner = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        inner
    }
}
