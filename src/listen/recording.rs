//! The open microphone, as a row of utterances at the model's rate.

use super::Resampler;
use super::utterance::{HeardSound, Splitter};
use crate::audio::Microphone;
use crate::message::listen::MicrophoneFault;

pub struct Recording {
    microphone: Microphone,
    resampler: Resampler,
    pub splitter: Splitter,
    /// Has any sample been other than zero?
    pub has_sound: bool,
}

impl Recording {
    pub fn start() -> Result<Self, MicrophoneFault> {
        let microphone = Microphone::open()?;
        let resampler = Resampler::new(microphone.rate()).ok_or(MicrophoneFault::Missing)?;
        Ok(Self { microphone, resampler, splitter: Splitter::default(), has_sound: false })
    }

    /// Records for a moment, and gives an utterance if one has ended.
    pub fn advance(&mut self) -> Result<Option<HeardSound>, MicrophoneFault> {
        let samples = self.microphone.read()?;
        self.has_sound |= samples.iter().any(|&sample| sample != 0.0);
        Ok(self.splitter.push(&self.resampler.push(&samples)))
    }
}
