//! The page's voice, sounds and microphone, as commands meet them.

use std::path::Path;

use super::protocol::PageSound;
use crate::app::{ListenRequest, Listener};
use crate::message::listen::{ListenFault, Spoken};
use crate::message::speech::{EngineKind, ListedVoice, SpeechFault, State};
use crate::message::{Effect, Refusal};
use crate::render::{Devices, Reply, page};
use crate::store::settings::{Echo, Settings, SoundMode, Voice};

#[derive(Clone)]
pub(super) struct PageDevices {
    pub voices: Vec<ListedVoice>,
    pub is_board_wanted: bool,
    speech: SoundMode,
    sounds: SoundMode,
    voice: Voice,
    echo: Echo,
}

impl PageDevices {
    pub fn new(settings: &Settings) -> Self {
        let &Settings { speech, sounds, echo, .. } = settings;
        let voice = settings.voice.clone();
        Self { voices: Vec::new(), is_board_wanted: false, speech, sounds, voice, echo }
    }

    /// A page is silent until it is asked to speak, or to play sounds.
    pub fn plays_cues(&self) -> bool {
        self.sounds == SoundMode::On || self.plays_sounds() && self.speech == SoundMode::On
    }

    fn chosen_voice(&self) -> Option<&ListedVoice> {
        let name = self.voice.name.as_deref()?;
        let fits = |text: &str| text.eq_ignore_ascii_case(name);
        self.voices.iter().find(|voice| fits(&voice.name) || fits(&voice.language))
    }

    /// The fault, if speech is on in a voice other than the one that was set.
    pub fn unknown_voice(&self) -> Option<SpeechFault> {
        let is_speaking = self.speech == SoundMode::On && !self.voices.is_empty();
        let name = self.voice.name.clone().filter(|_| is_speaking && self.chosen_voice().is_none());
        name.map(SpeechFault::UnknownVoice)
    }

    pub fn sound(&self) -> PageSound {
        PageSound {
            speaks: self.speech == SoundMode::On,
            plays_cues: self.plays_cues(),
            rate: self.voice.rate,
            volume: self.voice.volume,
            voice: self.chosen_voice().map(|voice| voice.name.clone()),
            echo: self.echo.to_string(),
        }
    }
}

impl Devices for PageDevices {
    fn speech(&mut self, mode: Option<SoundMode>) -> State {
        self.speech = mode.unwrap_or(self.speech);
        match self.speech {
            SoundMode::Off => State::Off,
            SoundMode::Auto => State::InPage,
            SoundMode::On if self.voices.is_empty() => State::Failed(SpeechFault::NoLocalVoice),
            SoundMode::On => State::Speaking(EngineKind::Browser),
        }
    }

    fn adjust(&mut self, effect: Effect) {
        match effect {
            Effect::Echo(echo) => self.echo = echo,
            Effect::Voice(voice) => self.voice = voice,
            Effect::Sounds(mode) => self.sounds = mode,
            _ => {}
        }
    }

    fn voices(&self) -> Option<Vec<ListedVoice>> {
        Some(self.voices.clone())
    }

    /// `tones` asks for sound, so only `sounds off` silences it.
    fn plays_sounds(&self) -> bool {
        self.sounds != SoundMode::Off
    }

    fn open_board(&mut self) -> Result<(Reply, bool), Refusal> {
        self.is_board_wanted = true;
        Ok((page::board_focused(), false))
    }
}

/// A browser's own recognition would send the sound to a server.
pub(super) struct NoMicrophone;

impl Listener for NoMicrophone {
    fn hear_file(&self, _: &Path, _: &ListenRequest) -> Result<Spoken, ListenFault> {
        Err(ListenFault::UseDictation)
    }

    fn hear_microphone(&self, _: &ListenRequest) -> Result<Spoken, ListenFault> {
        Err(ListenFault::UseDictation)
    }

    fn listen_on_enter(&self, _: &ListenRequest) -> Result<(), ListenFault> {
        Err(ListenFault::UseDictation)
    }

    fn listen_always(&self, _: &ListenRequest) -> Result<(), ListenFault> {
        Err(ListenFault::UseDictation)
    }

    fn install(&self, _: &ListenRequest) -> Result<(), ListenFault> {
        Err(ListenFault::UseDictation)
    }
}
