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

pub use announcer::Announcer;
pub use input::VoiceInput;
use recognizer::{MODEL_FILES, ModelFile, Recognizer, WAKE_PHRASE, Wake};
use resample::{RATE, Resampler};

/// The longest sound that can be recognised, in seconds.
const MAX_SECONDS: usize = 30;
