//! The platform's own speech, through the `tts` crate.

use std::sync::Mutex;

use tts::Tts;

use super::{
    Engine, EngineError, UtteranceEvent, UtteranceNumber, names_language, names_voice, scale_rate,
    scale_volume,
};
use crate::speech::{EngineKind, ListedVoice, Voice};
use crate::sync::lock;
use progress::EventWatch;

/// A `Tts` is never dropped, because an event that arrives afterwards aborts the process. Nor can
/// macOS make a second one. So each is left here, with no clones, for the next worker to take.
static SPARE: Mutex<Vec<Synthesiser>> = Mutex::new(Vec::new());

struct Synthesiser {
    tts: Tts,
    progress: EventWatch,
    has_default_voice: bool,
    /// The default voice, which only Windows reports.
    default_voice: Option<tts::Voice>,
    /// The rate in the user's own settings.
    usual_rate: f32,
    /// The volume in those settings, once it has been replaced.
    usual_volume: Option<f32>,
}

/// Holds its synthesiser until dropped.
pub(super) struct Native(Option<Synthesiser>);

impl From<tts::Error> for EngineError {
    fn from(_: tts::Error) -> Self {
        Self::Died
    }
}

impl Native {
    pub fn open() -> Option<Self> {
        // On Linux a spare may belong to a dead daemon, and `tts` never reconnects.
        let spare = lock(&SPARE).pop_if(|_| !cfg!(target_os = "linux"));
        let mut native = Self(Some(spare.or_else(Synthesiser::new)?));
        native.use_default_voice().ok()?;
        Some(native)
    }

    fn held(&mut self) -> Result<&mut Synthesiser, EngineError> {
        self.0.as_mut().ok_or(EngineError::Died)
    }
}

impl Drop for Native {
    fn drop(&mut self) {
        lock(&SPARE).extend(self.0.take());
    }
}

impl Synthesiser {
    fn new() -> Option<Self> {
        // `Tts::default` unwraps its way through macOS's version text, which is translated.
        #[cfg(target_os = "macos")]
        let tts = Tts::new(tts::Backends::AvFoundation).ok()?;
        #[cfg(not(target_os = "macos"))]
        let tts = Tts::default().ok()?;
        Some(Self {
            progress: EventWatch::follow(&tts).ok()?,
            has_default_voice: true,
            default_voice: tts.voice().ok().flatten(),
            usual_rate: tts.get_rate().unwrap_or_else(|_| tts.normal_rate()),
            usual_volume: None,
            tts,
        })
    }

    /// `tts` cannot tell, so the daemon is asked.
    #[cfg(target_os = "linux")]
    fn speaks_english_by_default(&self) -> bool {
        let address = super::address::Address::from_environment();
        let connection =
            address.and_then(|address| super::ssip::SsipConnection::open(&address).ok());
        connection.is_some_and(|mut connection| connection.speaks_english() == Ok(true))
    }

    /// The default voice of macOS follows the user's language, as `LANG` does.
    #[cfg(not(target_os = "linux"))]
    fn speaks_english_by_default(&self) -> bool {
        let language = self.default_voice.as_ref().map(|voice| voice.language().to_string());
        let language = language.or_else(|| std::env::var("LANG").ok());
        language.is_some_and(|language| names_language("en", &language))
    }
}

impl Engine for Native {
    fn kind(&self) -> EngineKind {
        EngineKind::Tts
    }

    fn voices(&mut self) -> Result<Vec<ListedVoice>, EngineError> {
        let listed = |voice: tts::Voice| ListedVoice {
            name: voice.name(),
            language: voice.language().to_string(),
        };
        Ok(self.held()?.tts.voices()?.into_iter().map(listed).collect())
    }

    fn use_default_voice(&mut self) -> Result<(), EngineError> {
        let held = self.held()?;
        if held.has_default_voice {
            return Ok(());
        }
        if let Some(voice) = &held.default_voice {
            held.tts.set_voice(voice)?;
        } else if cfg!(target_os = "linux") {
            *self = Self::open().ok_or(EngineError::Died)?;
        } else {
            // macOS can neither name its default voice nor go back to it.
            let _found = self.use_voice("Samantha")? || self.use_voice("en")?;
        }
        self.held()?.has_default_voice = true;
        Ok(())
    }

    fn use_english(&mut self) -> Result<(), EngineError> {
        if !self.held()?.speaks_english_by_default() {
            // With no English voice, the default one is better than silence.
            let _found = self.use_voice("en-US")? || self.use_voice("en")?;
        }
        Ok(())
    }

    fn use_voice(&mut self, wanted: &str) -> Result<bool, EngineError> {
        let held = self.held()?;
        let voices = held.tts.voices()?;
        let named = |voice: &&tts::Voice| names_voice(wanted, &voice.name());
        let speaks = |voice: &&tts::Voice| names_language(wanted, voice.language().as_str());
        let Some(voice) = (voices.iter().find(named)).or_else(|| voices.iter().find(speaks)) else {
            return Ok(false);
        };
        held.has_default_voice = false;
        held.tts.set_voice(voice)?;
        Ok(true)
    }

    fn set_levels(&mut self, voice: &Voice) -> Result<(), EngineError> {
        let Synthesiser { tts, usual_rate, usual_volume, .. } = self.held()?;
        // `tts` claims rates up to 2 on macOS, where the system's fastest is 1.
        let fastest = if cfg!(target_os = "macos") { 1.0 } else { tts.max_rate() };
        let rate = scale_rate(voice.rate, tts.min_rate(), *usual_rate, fastest);
        // Rounding can leave the slowest rate just outside the range.
        tts.set_rate(rate.max(tts.min_rate()))?;
        if voice.volume.is_some() && usual_volume.is_none() {
            *usual_volume = tts.get_volume().ok();
        }
        let (silent, full) = (tts.min_volume(), tts.max_volume());
        let chosen = voice.volume.map(|volume| scale_volume(volume, silent, full));
        if let Some(volume) = chosen.or_else(|| usual_volume.take()) {
            tts.set_volume(volume)?;
        }
        Ok(())
    }

    fn speak(&mut self, text: &str) -> Result<UtteranceNumber, EngineError> {
        let held = self.held()?;
        let id = held.tts.speak(text, false)?;
        held.progress.started(id).ok_or(EngineError::Died)
    }

    fn stop(&mut self) -> Result<(), EngineError> {
        self.held()?.tts.stop()?;
        Ok(())
    }

    fn events(&mut self) -> Result<Vec<UtteranceEvent>, EngineError> {
        let held = self.held()?;
        Ok(held.progress.events(&held.tts)?)
    }
}

/// On Linux `is_speaking` is false until the daemon starts on a text, so callbacks are used.
#[cfg(target_os = "linux")]
mod progress {
    use std::sync::mpsc::{self, Receiver};

    use tts::{Tts, UtteranceId};

    use super::{UtteranceEvent, UtteranceNumber};

    pub struct EventWatch(Receiver<UtteranceEvent>);

    impl EventWatch {
        pub fn follow(tts: &Tts) -> Result<Self, tts::Error> {
            let (sender, events) = mpsc::channel();
            let report =
                |event: fn(UtteranceNumber) -> UtteranceEvent| -> Option<Box<dyn FnMut(UtteranceId)>> {
                    let sender = sender.clone();
                    Some(Box::new(move |id| {
                        // The receiver lives as long as the `Tts`.
                        let _ = sender.send(event(utterance_number(id)));
                    }))
                };
            tts.on_utterance_begin(report(UtteranceEvent::Began))?;
            tts.on_utterance_end(report(UtteranceEvent::Ended))?;
            tts.on_utterance_stop(report(UtteranceEvent::Ended))?;
            Ok(Self(events))
        }

        pub fn started(&mut self, id: Option<UtteranceId>) -> Option<UtteranceNumber> {
            id.map(utterance_number)
        }

        pub fn events(&mut self, _: &Tts) -> Result<Vec<UtteranceEvent>, tts::Error> {
            Ok(self.0.try_iter().collect())
        }
    }

    fn utterance_number(UtteranceId::SpeechDispatcher(number): UtteranceId) -> UtteranceNumber {
        number
    }
}

/// Elsewhere `is_speaking` is polled, since macOS calls back only while its main run loop runs.
#[cfg(not(target_os = "linux"))]
mod progress {
    use std::time::{Duration, Instant};

    use tts::{Tts, UtteranceId};

    use super::{UtteranceEvent, UtteranceNumber};

    /// `is_speaking` is not believed this soon after `speak`.
    const WARM_UP: Duration = Duration::from_millis(500);

    pub struct EventWatch {
        utterance_number: UtteranceNumber,
        since: Instant,
    }

    impl EventWatch {
        pub fn follow(_: &Tts) -> Result<Self, tts::Error> {
            Ok(Self { utterance_number: 0, since: Instant::now() })
        }

        pub fn started(&mut self, _: Option<UtteranceId>) -> Option<UtteranceNumber> {
            self.utterance_number += 1;
            self.since = Instant::now();
            Some(self.utterance_number)
        }

        pub fn events(&mut self, tts: &Tts) -> Result<Vec<UtteranceEvent>, tts::Error> {
            if self.since.elapsed() < WARM_UP || tts.is_speaking()? {
                return Ok(Vec::new());
            }
            Ok(vec![
                UtteranceEvent::Began(self.utterance_number),
                UtteranceEvent::Ended(self.utterance_number),
            ])
        }
    }
}
