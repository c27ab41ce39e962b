//! The one trait that every engine sits behind, and the choice among them.

#[cfg(target_os = "linux")]
#[cfg_attr(feature = "tts", allow(dead_code, reason = "only the language is asked for"))]
pub(super) mod address;
#[cfg(all(target_os = "linux", not(feature = "tts")))]
pub(super) mod dispatcher;
#[cfg(all(target_os = "linux", not(feature = "tts")))]
mod espeak;
#[cfg(any(not(target_os = "linux"), feature = "tts"))]
mod native;
#[cfg(target_os = "linux")]
#[cfg_attr(feature = "tts", allow(dead_code, reason = "only the language is asked for"))]
mod ssip;

use std::sync::Arc;

use super::{EngineKind, ListedVoice, SpeechFault, Voice};

/// Opens an engine. It runs on the worker's thread, which the engine never leaves.
pub(super) type Connect = Arc<dyn Fn() -> Result<Box<dyn Engine>, SpeechFault> + Send + Sync>;

/// An engine's number for one utterance.
pub(super) type UtteranceNumber = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UtteranceEvent {
    Began(UtteranceNumber),
    /// It was said to the end, or stopped.
    Ended(UtteranceNumber),
}

/// Why an engine is of no further use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EngineError {
    #[cfg(target_os = "linux")]
    Frozen,
    Died,
    NoAudio,
}

impl EngineError {
    pub fn fault(self, kind: EngineKind) -> SpeechFault {
        match self {
            #[cfg(target_os = "linux")]
            Self::Frozen => SpeechFault::Frozen(kind),
            Self::Died => SpeechFault::Died(kind),
            Self::NoAudio => SpeechFault::NoAudio(kind),
        }
    }
}

/// A speech engine. Any call may hang: the link's watch reports those that do.
pub(super) trait Engine {
    fn kind(&self) -> EngineKind;

    fn voices(&mut self) -> Result<Vec<ListedVoice>, EngineError>;

    fn use_default_voice(&mut self) -> Result<(), EngineError>;

    /// Switches from the default voice to an English one, unless it is English already.
    fn use_english(&mut self) -> Result<(), EngineError>;

    /// Switches to the voice of this name or language, or returns `false` if there is none.
    fn use_voice(&mut self, name: &str) -> Result<bool, EngineError>;

    /// Sets the rate and the volume. With no volume, the engine's own applies.
    fn set_levels(&mut self, voice: &Voice) -> Result<(), EngineError>;

    /// Starts to say cleaned text. The last utterance has ended or been stopped.
    fn speak(&mut self, text: &str) -> Result<UtteranceNumber, EngineError>;

    fn stop(&mut self) -> Result<(), EngineError>;

    /// What has happened since the last call.
    fn events(&mut self) -> Result<Vec<UtteranceEvent>, EngineError>;

    /// Gives up on an utterance that is long overdue, and says why it was.
    fn diagnose(&mut self) -> EngineError {
        self.stop().err().unwrap_or(EngineError::NoAudio)
    }
}

/// The engine that is tried first, and blamed if connecting hangs.
pub(super) const PREFERRED: EngineKind = if cfg!(all(target_os = "linux", not(feature = "tts"))) {
    EngineKind::SpeechDispatcher
} else {
    EngineKind::Tts
};

#[cfg(all(target_os = "linux", not(feature = "tts")))]
pub(super) fn connect() -> Result<Box<dyn Engine>, SpeechFault> {
    if let Some(address) = address::Address::from_environment() {
        match dispatcher::Dispatcher::connect_or_start(address) {
            Err(SpeechFault::NoEngine) => {}
            result => return Ok(Box::new(result?)),
        }
    }
    Ok(Box::new(espeak::Espeak::find().ok_or(SpeechFault::NoEngine)?))
}

#[cfg(any(not(target_os = "linux"), feature = "tts"))]
pub(super) fn connect() -> Result<Box<dyn Engine>, SpeechFault> {
    Ok(Box::new(native::Native::open().ok_or(SpeechFault::NoEngine)?))
}

/// Maps the rates -100, 0 and 100 to an engine's own, and those between in proportion.
pub(super) fn scale_rate(rate: i8, slowest: f32, usual: f32, fastest: f32) -> f32 {
    let extreme = if rate < 0 { slowest } else { fastest };
    usual + (extreme - usual) * f32::from(rate.unsigned_abs().min(100)) / 100.0
}

/// Maps the volumes 0 and 100 to an engine's own.
fn scale_volume(volume: u8, silent: f32, full: f32) -> f32 {
    silent + (full - silent) * f32::from(volume.min(100)) / 100.0
}

/// Whether `wanted` is a voice's name. espeak-ng lists names with underscores for their spaces.
fn names_voice(wanted: &str, name: &str) -> bool {
    let plain = |name: &str| name.replace('_', " ").trim().to_lowercase();
    plain(wanted) == plain(name)
}

/// Whether `wanted` names a voice's language: `en`, `en-GB` and `en_gb` all name `en-GB`.
fn names_language(wanted: &str, language: &str) -> bool {
    let wanted = wanted.replace('_', "-").to_ascii_lowercase();
    let language = language.replace('_', "-").to_ascii_lowercase();
    language.strip_prefix(&wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_span_the_engines_range_and_stay_inside_it() {
        let rates = [-128, -100, -50, 0, 50, 100, 127].map(|rate| scale_rate(rate, 0.5, 1.0, 6.0));
        assert_eq!(rates, [0.5, 0.5, 0.75, 1.0, 3.5, 6.0, 6.0]);
        let volumes = [0, 50, 100, 255].map(|volume| scale_volume(volume, -100.0, 100.0));
        assert_eq!(volumes, [-100.0, 0.0, 100.0, 100.0]);
    }

    #[test]
    fn a_language_is_named_with_or_without_its_region() {
        for wanted in ["en", "EN-gb", "en_GB"] {
            assert!(names_language(wanted, "en-GB"), "{wanted}");
        }
        for wanted in ["", "e", "en-US", "english"] {
            assert!(!names_language(wanted, "en-GB"), "{wanted}");
        }
    }
}
