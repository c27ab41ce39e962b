//! The thread that keeps the microphone open, and submits what follows the wake phrase.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use super::announcer::Announcer;
use super::recognizer::Heard;
use super::recording::Recording;
use super::utterance::Splitter;
use super::{Recognizer, Wake};
use crate::command::Arrival;
use crate::message::Refusal;
use crate::message::listen::{ListenFault, Listening, MicrophoneFault};

/// The microphone is closed by the time that this has been dropped.
pub struct Always {
    listener: Arc<WakeListener>,
    thread: Option<JoinHandle<()>>,
}

impl Always {
    pub fn start(recognizer: Arc<Recognizer>, announcer: Announcer) -> Result<Self, ListenFault> {
        let (should_end, is_paused) = Default::default();
        let listener = Arc::new(WakeListener { recognizer, announcer, should_end, is_paused });
        let (recording, worker) = (Recording::start()?, listener.clone());
        let thread = thread::Builder::new().spawn(move || worker.run(recording));
        Ok(Self { listener, thread: Some(thread.map_err(|_| MicrophoneFault::Lost)?) })
    }

    /// It ends by itself if the microphone fails.
    pub fn is_running(&self) -> bool {
        self.thread.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// What is said is passed over until the guard is dropped.
    pub fn pause(&self) -> impl Drop + use<> {
        self.listener.is_paused.store(true, Relaxed);
        scopeguard::guard(self.listener.clone(), |paused| paused.is_paused.store(false, Relaxed))
    }
}

impl Drop for Always {
    fn drop(&mut self) {
        self.listener.should_end.store(true, Relaxed);
        drop(self.thread.take().map(JoinHandle::join));
    }
}

struct WakeListener {
    recognizer: Arc<Recognizer>,
    announcer: Announcer,
    should_end: AtomicBool,
    is_paused: AtomicBool,
}

impl WakeListener {
    fn run(&self, recording: Recording) {
        let refusal = match catch_unwind(AssertUnwindSafe(|| self.listen(recording))) {
            Ok(Ok(())) => return,
            Ok(Err(fault)) => ListenFault::Microphone(fault).into(),
            Err(_) => Refusal::Internal,
        };
        self.announcer.scheduler.notify_all(vec![Listening::Closed.into(), refusal.into()]);
    }

    fn is_unwanted(&self) -> bool {
        self.should_end.load(Relaxed) || self.is_paused.load(Relaxed)
    }

    fn listen(&self, mut recording: Recording) -> Result<(), MicrophoneFault> {
        let mut was_making_sound = false;
        while !self.should_end.load(Relaxed) {
            // The microphone may hear a reply, and the player may answer it without a pause.
            let is_making_sound = self.announcer.is_making_sound();
            if std::mem::replace(&mut was_making_sound, is_making_sound) && !is_making_sound {
                recording.splitter.mark();
            }
            match recording.advance() {
                Err(MicrophoneFault::Suspended) => {
                    drop(recording);
                    recording = Recording::start()?;
                }
                Err(fault) => return Err(fault),
                Ok(_) if self.is_unwanted() => recording.splitter = Splitter::default(),
                Ok(None) => {}
                Ok(Some(utterance)) => {
                    let mut readings =
                        [utterance.after_mark, utterance.whole].into_iter().flatten();
                    if let Some(heard) = readings.find_map(|samples| self.hear(&samples)) {
                        self.submit(heard);
                    }
                }
            }
        }
        Ok(())
    }

    /// `None` unless the sound begins with the wake phrase.
    fn hear(&self, samples: &[f32]) -> Option<Heard> {
        let now = self.announcer.scheduler.snapshot();
        match self.recognizer.hear(samples, Wake::Required, &now, &|| self.is_unwanted()) {
            Err(ListenFault::Silence | ListenFault::TooLong { .. } | ListenFault::Stopped) => None,
            heard => Some(heard).filter(|_| !self.is_unwanted()),
        }
    }

    fn submit(&self, heard: Heard) {
        let scheduler = &self.announcer.scheduler;
        match heard {
            // The wake phrase alone asks for the cue, and then one utterance.
            Err(ListenFault::NotUnderstood(words)) if words.is_empty() => {
                scheduler.submit(Ok("listen".into()), Arrival::Typed);
            }
            heard => scheduler.submit_heard(heard),
        }
    }
}
