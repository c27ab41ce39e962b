//! Which speech engine is in use, or why none is.

/// A way of making speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineKind {
    /// The speech-dispatcher daemon, over its socket.
    SpeechDispatcher,
    /// The `espeak-ng` program.
    Espeak,
    /// The platform's own speech, through the `tts` crate.
    Tts,
    /// A voice on the device, through the page's browser.
    Browser,
}

/// One of an engine's voices.
#[derive(Clone, serde::Deserialize)]
pub struct ListedVoice {
    pub name: String,
    /// A tag such as `en-GB`.
    pub language: String,
}

/// What went wrong. All but [`SpeechFault::UnknownVoice`] end speech until the mode is set again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SpeechFault {
    /// No engine could be started.
    NoEngine,
    /// The page's browser has no English voice that keeps the text on the device.
    NoLocalVoice,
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// The mode is off, or speech has been finished.
    Off,
    /// Auto mode away from the prompt.
    NotInteractive,
    /// Auto mode in a page, which cannot tell whether a screen reader is running.
    InPage,
    /// Auto mode in an SSH session, where the sound would play on the far machine.
    Remote,
    /// Auto mode beside the screen reader of this name.
    ScreenReader(String),
    /// Auto mode where Windows says that there is a screen reader, though none was found.
    ScreenReaderGuessed,
    /// An engine is starting. What is said meanwhile is kept for it.
    #[default]
    Connecting,
    /// This engine is in use, whether or not it is saying anything just now.
    Speaking(EngineKind),
    /// Speech has ended with this fault.
    Failed(SpeechFault),
}

impl State {
    pub fn fault(&self) -> Option<&SpeechFault> {
        if let Self::Failed(fault) = self { Some(fault) } else { None }
    }
}
