//! The default microphone. It is open for as long as a [`Microphone`] exists.

use std::time::{Duration, Instant};

use super::source::Source;
use crate::machine::clock;
use crate::message::listen::MicrophoneFault;

/// The longest that a read waits, so that its caller can be stopped.
const READ_WAIT: Duration = Duration::from_millis(20);
/// A device that sends nothing for this long, not even silence, counts as frozen.
const PATIENCE: Duration = Duration::from_secs(4);
/// A shorter gap in the program's running is only a busy machine.
const SUSPENSION: Duration = Duration::from_secs(1);

pub struct Microphone {
    source: Box<dyn Source>,
    /// When the last read ended: in real time, and by the clock that leaves out suspensions.
    last_read: (Instant, Instant),
    /// How long the reads since the last samples have waited.
    waited: Duration,
}

impl Microphone {
    pub fn open() -> Result<Self, MicrophoneFault> {
        let source = super::record()?;
        Ok(Self { source, last_read: (Instant::now(), clock::now()), waited: Duration::ZERO })
    }

    /// Samples a second.
    pub fn rate(&self) -> u32 {
        self.source.rate()
    }

    /// The next samples, from -1 to 1. There are none if none come within a moment.
    ///
    /// After a suspension it fails, since a server keeps what was said meanwhile.
    pub fn read(&mut self) -> Result<Vec<f32>, MicrophoneFault> {
        let samples = self.source.read(READ_WAIT);
        let now = (Instant::now(), clock::now());
        let then = std::mem::replace(&mut self.last_read, now);
        if now.0 - then.0 > now.1 - then.1 + SUSPENSION {
            return Err(MicrophoneFault::Suspended);
        }
        let samples = samples?;
        self.waited = if samples.is_empty() { self.waited + READ_WAIT } else { Duration::ZERO };
        if self.waited > PATIENCE { Err(MicrophoneFault::Frozen) } else { Ok(samples) }
    }
}
