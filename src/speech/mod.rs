//! Speech engines behind one trait, on their own thread.
//!
//! A [`Speaker`] decides whether to speak at all and hands utterances over a link to a worker
//! thread, which alone touches the engine. Any engine can hang, so no caller ever waits for one
//! without a bound.

mod clean;
mod detect;
mod engine;
mod link;
mod run_loop;
mod speaker;
#[cfg(test)]
mod tests;
mod watchdog;
mod worker;

pub use run_loop::with_run_loop;
pub use speaker::Speaker;

/// When to speak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Only at a local prompt with no screen reader, which would say everything a second time.
    Auto,
    /// Always.
    On,
    /// Never.
    Off,
}

/// How speech sounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Voice {
    /// From -100 to 100, where 0 is the engine's usual pace.
    pub rate: i8,
    /// From 0 to 100.
    pub volume: u8,
    /// A voice's name or a language code; `None` is the engine's default.
    pub name: Option<String>,
}

impl Default for Voice {
    fn default() -> Self {
        Self { rate: 0, volume: 100, name: None }
    }
}

/// What becomes of an utterance when the next one arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// The new one replaces it, as at the prompt.
    Interrupt,
    /// Both are said in order, as in piped and one-command runs. [`Mode::Auto`] is silent.
    Queue,
}

/// A way of making speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineKind {
    /// The speech-dispatcher daemon, over its socket.
    SpeechDispatcher,
    /// The `espeak-ng` program.
    Espeak,
    /// The platform's own speech, through the `tts` crate.
    Tts,
}

/// What went wrong. All but [`Fault::UnknownVoice`] end speech until the mode is set again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// No engine could be started.
    NoEngine,
    /// The engine stopped answering.
    Frozen(EngineKind),
    /// The engine went away, or refused to speak.
    Died(EngineKind),
    /// The engine takes text but cannot play it.
    NoAudio(EngineKind),
    /// The engine has no such voice; speech goes on in the default one.
    UnknownVoice(String),
}

/// Which engine is in use, or why none is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    /// The mode is [`Mode::Off`], or [`Speaker::finish`] has run.
    Off,
    /// [`Mode::Auto`] away from the prompt.
    NotInteractive,
    /// [`Mode::Auto`] in an SSH session, where the sound would play on the far machine.
    Remote,
    /// [`Mode::Auto`] beside the screen reader of this name.
    ScreenReader(String),
    /// An engine is starting. What is said meanwhile is kept for it.
    Connecting,
    /// This engine is in use, whether or not it is saying anything just now.
    Speaking(EngineKind),
    /// Speech has ended with this fault.
    Failed(Fault),
}
