//! Speech engines behind one trait, on their own thread.
//!
//! A [`Speaker`] decides whether to speak at all and hands utterances over a link to a worker
//! thread, which alone touches the engine. Any engine can hang, so no caller ever waits for one
//! without a bound.

#[cfg(target_os = "linux")]
pub mod child;
mod clean;
mod detect;
mod engine;
mod link;
mod run_loop;
mod speaker;
#[cfg(test)]
mod tests;
mod worker;

use crate::message::speech::{EngineKind, ListedVoice, SpeechFault, State};
use crate::store::settings::{SoundMode, Voice};
pub use detect::{has_screen_reader, in_ssh_session};
pub use run_loop::with_run_loop;
pub use speaker::Speaker;

/// What becomes of an utterance when the next one arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// The new one replaces it, as at the prompt.
    Interrupt,
    /// Both are said in order, as in piped and one-command runs. [`SoundMode::Auto`] is silent.
    Queue,
}
