//! Sound to a line of text.
//!
//! [`VoiceInput`] is the app's listener. It gets the model, takes one utterance from a file or from
//! the microphone, and has the recognizer turn that into the line that would be typed.

mod always;
mod announcer;
mod download;
mod input;
mod recognizer;
mod recording;
mod resample;
mod utterance;
mod wav;

use crate::message::listen::{ListenFault, Spoken};
pub use announcer::Announcer;
pub use input::VoiceInput;
use recognizer::{Heard, MODEL_FILES, ModelFile, Recognizer, WAKE_PHRASE, Wake};
use resample::{RATE, Resampler};

/// The longest sound that can be recognised, in seconds.
const MAX_SECONDS: usize = 30;

fn spoken(heard: Heard) -> Result<Spoken, ListenFault> {
    match heard {
        Heard::Request(spoken) => Ok(spoken),
        Heard::NotUnderstood(words) => Err(ListenFault::NotUnderstood(words)),
        Heard::NoSpeech | Heard::NotAddressed => Err(ListenFault::Silence),
        Heard::TooLong => Err(ListenFault::TooLong { seconds: MAX_SECONDS }),
        Heard::Stopped => Err(ListenFault::Stopped),
    }
}
