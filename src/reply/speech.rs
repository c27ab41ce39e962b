//! Which speech engine is in use, or why none is.

use super::words::quoted;
use super::{Reply, Tone};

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
    /// The mode is off, or speech has been finished.
    Off,
    /// Auto mode away from the prompt.
    NotInteractive,
    /// Auto mode in an SSH session, where the sound would play on the far machine.
    Remote,
    /// Auto mode beside the screen reader of this name.
    ScreenReader(String),
    /// An engine is starting. What is said meanwhile is kept for it.
    Connecting,
    /// This engine is in use, whether or not it is saying anything just now.
    Speaking(EngineKind),
    /// Speech has ended with this fault.
    Failed(Fault),
}

fn name(engine: EngineKind) -> &'static str {
    match engine {
        EngineKind::SpeechDispatcher => "speech-dispatcher",
        EngineKind::Espeak => "espeak-ng",
        EngineKind::Tts => "the system's speech engine",
    }
}

pub fn fault(fault: &Fault) -> Reply {
    let (engine, trouble) = match fault {
        Fault::UnknownVoice(voice) => {
            return say!("There is no voice {}, so the default one speaks.", quoted(voice))
                .toned(Tone::Notice);
        }
        Fault::NoEngine if cfg!(target_os = "linux") => {
            return say!("No speech: no engine was found.\nInstall speech-dispatcher or espeak-ng, then type speech on.")
                .toned(Tone::Notice);
        }
        Fault::NoEngine => (EngineKind::Tts, "did not start"),
        Fault::Frozen(engine) => (*engine, "is not answering"),
        Fault::Died(engine) => (*engine, "has stopped"),
        Fault::NoAudio(engine) => (*engine, "cannot play sound"),
    };
    say!("No speech: {} {trouble}.\nType speech on to try again.", name(engine)).toned(Tone::Notice)
}

pub fn state(state: &State) -> Reply {
    let quiet =
        |why: &str| say!("Speech is quiet, because {why}.\nType speech on to hear it anyway.");
    match state {
        State::Off => say!("Speech is off. Type speech on to start it."),
        State::NotInteractive => quiet("this is not the prompt"),
        State::Remote => quiet("this is a remote session"),
        State::ScreenReader(reader) => quiet(&format!("the screen reader {reader} is running")),
        State::Connecting => say!("Speech is on, and its engine is starting."),
        State::Speaking(engine) => say!("Speech is on, through {}.", name(*engine)),
        State::Failed(failure) => fault(failure),
    }
}
