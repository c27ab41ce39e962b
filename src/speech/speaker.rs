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
/// How long [`Speaker::finish`] waits for queued utterances.
const QUEUE_WAIT: Duration = Duration::from_secs(120);
/// How long [`Speaker::finish`] waits for the engine to fall silent.
const STOP_WAIT: Duration = Duration::from_millis(500);
/// How long [`Speaker::voices`] waits for the list.
const VOICES_WAIT: Duration = Duration::from_secs(5);
/// How long [`Speaker::hold`] waits for its last words.
const LAST_WORDS_WAIT: Duration = Duration::from_secs(2);

/// Speaks text without ever holding up its caller. Clones share one engine.
#[derive(Clone)]
pub struct Speaker(Arc<SpeakerParts>);

struct SpeakerParts {
    delivery: Delivery,
    notify: Notify,
    connect: Connect,
    setup: Mutex<SpeakerState>,
}

struct SpeakerState {
    voice: Voice,
    output: Outlet,
    /// Why speech has ended, though the link stays open for its last utterance.
    ended: Option<State>,
    /// Nothing is to be said, because the microphone would hear it.
    is_held: bool,
    /// Whether a screen reader is running, once that has been looked for.
    has_reader: Option<bool>,
    /// Closed links whose engines may not have stopped yet.
    closing: Vec<Arc<SpeechLink>>,
}

#[derive(Clone)]
enum Outlet {
    Silent(State),
    Linked(Arc<SpeechLink>),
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
        let speaker = Self(Arc::new(SpeakerParts {
            delivery,
            notify,
            connect,
            setup: Mutex::new(SpeakerState {
                voice,
                output: Outlet::Silent(State::Off),
                ended: None,
                is_held: false,
                has_reader: None,
                closing: Vec::new(),
            }),
        }));
        speaker.set_mode(mode);
        speaker
    }

    /// Says `text` as one utterance. Never blocks.
    pub fn say(&self, text: &str) {
        if !lock(&self.0.setup).is_held {
            self.say_though_held(text);
        }
    }

    /// Falls silent, but for the last words, and drops all that is said until [`Self::release`].
    /// It waits a moment for the engine to obey.
    pub fn hold(&self, last_words: &str) {
        lock(&self.0.setup).is_held = true;
        self.silence();
        self.say_though_held(last_words);
        if let Some(link) = self.link() {
            link.wait_until_quiet(clock::now() + LAST_WORDS_WAIT);
        }
    }

    pub fn release(&self) {
        lock(&self.0.setup).is_held = false;
    }

    pub fn is_speaking(&self) -> bool {
        self.link().is_some_and(|link| link.has_work())
    }

    fn say_though_held(&self, text: &str) {
        let Some(link) = self.open_link() else { return };
        let delivery = self.0.delivery;
        if delivery == Delivery::Interrupt {
            link.stop_speaking();
        }
        if let Some(text) = clean(text) {
            let voice = lock(&self.0.setup).voice.clone();
            link.push(Utterance { text, voice, delivery });
        }
    }

    /// Says one last thing, if speech is on, and nothing after it.
    pub fn turn_off_after(&self, text: &str) {
        self.say(text);
        lock(&self.0.setup).ended = Some(State::Off);
    }

    /// If speech is quiet only on a guess, says this one thing all the same, and gives true.
    pub fn say_despite_a_guess(&self, text: &str) -> bool {
        let is_guess =
            matches!(lock(&self.0.setup).output, Outlet::Silent(State::ScreenReaderGuessed));
        if is_guess {
            self.set_mode(SoundMode::On);
            self.say(text);
            lock(&self.0.setup).ended = Some(State::ScreenReaderGuessed);
        }
        is_guess
    }

    /// Is speech on, with no screen reader beside it to read out what is typed?
    pub fn is_only_voice(&self) -> bool {
        let mut setup = lock(&self.0.setup);
        let is_on = setup.ended.is_none() && matches!(setup.output, Outlet::Linked(_));
        is_on && !*setup.has_reader.get_or_insert_with(|| detect::screen_reader().is_some())
    }

    /// Stops what is being said and drops what is waiting. Never blocks.
    pub fn silence(&self) {
        if let Some(link) = self.link() {
            link.stop_speaking();
        }
    }

    /// Silences speech, and waits a moment for the engine to obey.
    #[cfg(unix)]
    pub fn silence_and_wait(&self) {
        if let Some(link) = self.link() {
            link.stop_speaking();
            link.wait_until_quiet(clock::now() + STOP_WAIT);
        }
    }

    /// Decides afresh whether to speak and, if so, connects again.
    pub fn set_mode(&self, mode: SoundMode) {
        let mut setup = lock(&self.0.setup);
        (setup.ended, setup.has_reader) = (None, None);
        drop(setup);
        let silence = match (mode, self.0.delivery) {
            (SoundMode::On, _) => None,
            (SoundMode::Off, _) => Some(State::Off),
            (SoundMode::Auto, Delivery::Queue) => Some(State::NotInteractive),
            (SoundMode::Auto, Delivery::Interrupt) => detect::reason_for_silence(),
        };
        if let Some(state) = silence {
            lock(&self.0.setup).switch_to(Outlet::Silent(state));
            return;
        }
        // An active link may have lost its engine since it last spoke. So it is replaced, unless
        // that would lose queued utterances.
        if self.0.delivery == Delivery::Queue && self.is_speaking() {
            return;
        }
        let link = Arc::new(SpeechLink::new(self.0.notify.clone()));
        let previous = lock(&self.0.setup).switch_to(Outlet::Linked(link.clone()));
        worker::start(&link, previous, self.0.connect.clone());
    }

    /// Sets the voice of everything said from now on.
    pub fn set_voice(&self, voice: Voice) {
        lock(&self.0.setup).voice = voice;
    }

    /// The voices of the engine in use, if there is one and it lists them within a few seconds.
    pub fn voices(&self) -> Option<Vec<ListedVoice>> {
        self.open_link()?.voices(clock::now() + VOICES_WAIT)
    }

    /// Which engine is in use, or why none is. Waits a moment for a connection under way.
    pub fn state(&self) -> State {
        let setup = lock(&self.0.setup);
        let output = setup.ended.clone().map_or_else(|| setup.output.clone(), Outlet::Silent);
        drop(setup);
        match output {
            Outlet::Silent(state) => state,
            Outlet::Linked(link) => link.state_after_connecting(clock::now() + CONNECT_WAIT),
        }
    }

    /// Ends speech, for the program's exit: at once, or under [`Delivery::Queue`] after the last
    /// utterance. Both waits are bounded, and [`Speaker::silence`] cuts the second short.
    pub fn finish(&self) {
        if let (Delivery::Queue, Some(link)) = (self.0.delivery, self.link()) {
            link.wait_until_quiet(clock::now() + QUEUE_WAIT);
        }
        let closing = {
            let mut setup = lock(&self.0.setup);
            setup.switch_to(Outlet::Silent(State::Off));
            setup.closing.clone()
        };
        let deadline = clock::now() + STOP_WAIT;
        for link in closing {
            link.wait_until_quiet(deadline);
        }
    }

    /// The link, unless it only remains to say its last utterance.
    fn open_link(&self) -> Option<Arc<SpeechLink>> {
        self.link().filter(|_| lock(&self.0.setup).ended.is_none())
    }

    fn link(&self) -> Option<Arc<SpeechLink>> {
        match &lock(&self.0.setup).output {
            Outlet::Silent(_) => None,
            Outlet::Linked(link) => Some(link.clone()),
        }
    }
}

impl SpeakerState {
    /// Closes the link in use, and returns the one most recently closed if it is still stopping.
    fn switch_to(&mut self, output: Outlet) -> Option<Arc<SpeechLink>> {
        if let Outlet::Linked(link) = std::mem::replace(&mut self.output, output) {
            link.close();
            self.closing.push(link);
        }
        self.closing.retain(|link| !link.is_released());
        self.closing.last().cloned()
    }
}

impl Drop for SpeakerState {
    fn drop(&mut self) {
        self.switch_to(Outlet::Silent(State::Off));
    }
}
