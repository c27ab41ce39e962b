//! The handle through which the program speaks.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::clean::clean;
use super::engine::{self, Connect};
use super::link::{Notify, SpeechLink, Utterance};
use super::{Delivery, ListedVoice, SoundMode, SpeechFault, State, Voice, detect, worker};
use crate::machine::clock;
use crate::sync::lock;

/// How long [`Speaker::state`] waits for a connection under way.
const CONNECT_WAIT: Duration = Duration::from_millis(300);
/// How long [`Speaker::finish`] waits for the engine to fall silent.
const STOP_WAIT: Duration = Duration::from_millis(500);
/// How long [`Speaker::voices`] waits for the list.
const VOICES_WAIT: Duration = Duration::from_secs(5);
/// How long [`Speaker::hold`] waits for its last words.
const LAST_WORDS_WAIT: Duration = Duration::from_secs(2);

/// Speaks text on a thread of its own. Clones share one engine.
#[derive(Clone)]
pub struct Speaker {
    delivery: Delivery,
    connect: Connect,
    setup: Arc<Mutex<SpeakerState>>,
}

struct SpeakerState {
    voice: Voice,
    /// The latest link, which may be closed.
    link: Arc<SpeechLink>,
    /// Why nothing more is said. The link may stay open for its last utterance.
    silent: Option<State>,
    /// Nothing is to be said, because the microphone would hear it.
    is_held: bool,
    /// Whether a screen reader is running, once that has been looked for.
    has_reader: Option<bool>,
}

impl Speaker {
    /// Starts connecting in the background, if `mode` calls for speech.
    ///
    /// `notify` hears of each fault once, usually on another thread, and may use the speaker.
    pub fn new(
        mode: SoundMode,
        voice: Voice,
        delivery: Delivery,
        notify: impl Fn(SpeechFault) + Send + Sync + 'static,
    ) -> Self {
        let connect = Arc::new(engine::connect);
        Self::with_engine(mode, voice, delivery, Arc::new(notify), connect)
    }

    pub(super) fn with_engine(
        mode: SoundMode,
        voice: Voice,
        delivery: Delivery,
        notify: Notify,
        connect: Connect,
    ) -> Self {
        // It stands in until the first connection, and has no worker to wait for.
        let link = Arc::new(SpeechLink::new(notify));
        link.close();
        link.release();
        let setup = SpeakerState { voice, link, silent: None, is_held: false, has_reader: None };
        let speaker = Self { delivery, connect, setup: Arc::new(Mutex::new(setup)) };
        speaker.set_mode(mode);
        speaker
    }

    /// Says `text` as one utterance. It blocks only under [`Delivery::Queue`], while that is full.
    pub fn say(&self, text: &str) {
        if !lock(&self.setup).is_held {
            self.say_though_held(text);
        }
    }

    /// Falls silent, but for the last words, and drops all that is said until [`Self::release`].
    /// It waits a moment for the engine to obey.
    pub fn hold(&self, last_words: &str) {
        lock(&self.setup).is_held = true;
        self.silence();
        self.say_though_held(last_words);
        self.link().wait_until_quiet(clock::now() + LAST_WORDS_WAIT);
    }

    pub fn release(&self) {
        lock(&self.setup).is_held = false;
    }

    pub fn is_speaking(&self) -> bool {
        let link = self.link();
        link.is_active() && link.has_work()
    }

    fn say_though_held(&self, text: &str) {
        let Some(link) = self.open_link() else { return };
        let delivery = self.delivery;
        if delivery == Delivery::Interrupt {
            link.stop_speaking();
        }
        if let Some(text) = clean(text) {
            let voice = lock(&self.setup).voice.clone();
            link.push(Utterance { text, voice, delivery });
        }
    }

    /// Says one last thing, if speech is on, and nothing after it.
    pub fn turn_off_after(&self, text: &str) {
        self.say(text);
        lock(&self.setup).silent = Some(State::Off);
    }

    /// If speech is quiet only on a guess, says this one thing all the same, and gives true.
    pub fn say_despite_a_guess(&self, text: &str) -> bool {
        let is_guess = lock(&self.setup).silent == Some(State::ScreenReaderGuessed);
        if is_guess {
            self.set_mode(SoundMode::On);
            self.say(text);
            lock(&self.setup).silent = Some(State::ScreenReaderGuessed);
        }
        is_guess
    }

    /// Is speech on, with no screen reader beside it to read out what is typed?
    pub fn is_only_voice(&self) -> bool {
        let mut setup = lock(&self.setup);
        let is_on = setup.silent.is_none();
        is_on && !*setup.has_reader.get_or_insert_with(|| detect::screen_reader().is_some())
    }

    /// Stops what is being said and drops what is waiting. Never blocks.
    pub fn silence(&self) {
        self.link().stop_speaking();
    }

    /// Silences speech, and waits a moment for the engine to obey.
    #[cfg(unix)]
    pub fn silence_and_wait(&self) {
        self.silence();
        self.link().wait_until_quiet(clock::now() + STOP_WAIT);
    }

    /// Decides afresh whether to speak and, if so, connects again.
    pub fn set_mode(&self, mode: SoundMode) {
        let silence = match (mode, self.delivery) {
            (SoundMode::On, _) => None,
            (SoundMode::Off, _) => Some(State::Off),
            (SoundMode::Auto, Delivery::Queue) => Some(State::NotInteractive),
            (SoundMode::Auto, Delivery::Interrupt) => detect::reason_for_silence(),
        };
        // An active link may have lost its engine since it last spoke. So it is replaced, unless
        // that would lose queued utterances.
        let has_queue = self.delivery == Delivery::Queue && self.is_speaking();
        let mut setup = lock(&self.setup);
        (setup.silent, setup.has_reader) = (silence, None);
        if setup.silent.is_some() {
            setup.link.close();
        } else if !has_queue {
            let link = Arc::new(SpeechLink::new(setup.link.notify.clone()));
            let previous = std::mem::replace(&mut setup.link, link.clone());
            drop(setup);
            previous.close();
            worker::start(&link, previous, self.connect.clone());
        }
    }

    /// Sets the voice of everything said from now on.
    pub fn set_voice(&self, voice: Voice) {
        lock(&self.setup).voice = voice;
    }

    /// The voices of the engine in use, if there is one and it lists them within a few seconds.
    pub fn voices(&self) -> Option<Vec<ListedVoice>> {
        self.open_link()?.voices(clock::now() + VOICES_WAIT)
    }

    /// Which engine is in use, or why none is. Waits a moment for a connection under way.
    pub fn state(&self) -> State {
        let silent = lock(&self.setup).silent.clone();
        silent.unwrap_or_else(|| self.link().state_after_connecting(clock::now() + CONNECT_WAIT))
    }

    /// Ends speech, for the program's exit: at once, or under [`Delivery::Queue`] after the last
    /// utterance. [`Speaker::silence`] cuts that wait short.
    pub fn finish(&self) {
        if self.delivery == Delivery::Queue {
            self.link().wait_until_all_is_said();
        }
        self.finish_at_once();
    }

    /// Ends speech, whatever is still to be said, and waits a moment for the engine to obey.
    pub fn finish_at_once(&self) {
        self.set_mode(SoundMode::Off);
        self.link().wait_until_quiet(clock::now() + STOP_WAIT);
    }

    /// The link, unless nothing more is to be said.
    fn open_link(&self) -> Option<Arc<SpeechLink>> {
        let setup = lock(&self.setup);
        setup.silent.is_none().then(|| setup.link.clone())
    }

    fn link(&self) -> Arc<SpeechLink> {
        lock(&self.setup).link.clone()
    }
}

impl Drop for SpeakerState {
    fn drop(&mut self) {
        self.link.close();
    }
}
