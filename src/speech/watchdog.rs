//! Reports an engine call that never returns. `tts` has no timeouts of its own.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, thread};

use super::link::SpeechLink;
use super::{EngineKind, SpeechFault};
use crate::machine::clock;

enum EngineCall {
    Began(EngineKind, Duration),
    Returned,
}

/// The watching thread ends when this is dropped, or when it has reported a fault.
pub(super) struct Watchdog(Sender<EngineCall>);

impl Watchdog {
    pub fn start(link: Arc<SpeechLink>) -> io::Result<Self> {
        let (sender, calls) = mpsc::channel();
        let watch = move || {
            while let Ok(EngineCall::Began(kind, limit)) = calls.recv() {
                let (deadline, mut left) = (clock::now() + limit, limit);
                while let Err(RecvTimeoutError::Timeout) = calls.recv_timeout(left) {
                    left = deadline.saturating_duration_since(clock::now());
                    if left.is_zero() {
                        return link.fail(SpeechFault::Frozen(kind));
                    }
                }
            }
        };
        thread::Builder::new().name("speech watchdog".into()).spawn(watch)?;
        Ok(Self(sender))
    }

    /// Makes `call`, and fails the link if it takes longer than `limit`.
    pub fn watch<T>(&self, kind: EngineKind, limit: Duration, call: impl FnOnce() -> T) -> T {
        // Sending fails only once the link has failed, when there is nothing left to report.
        let _ = self.0.send(EngineCall::Began(kind, limit));
        let result = call();
        let _ = self.0.send(EngineCall::Returned);
        result
    }
}
