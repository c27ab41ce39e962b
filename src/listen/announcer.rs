//! What listening needs of the terminal: a way to tell the player things, and to keep quiet.

use std::time::Duration;

use crate::audio::Sounds;
use crate::command::Scheduler;
use crate::message::listen::Listening;
use crate::message::speech::State;
use crate::render::{self, Reply};
use crate::speech::{Speaker, has_screen_reader};

/// How long a screen reader is given to read that the microphone is opening.
const READER_WAIT: Duration = Duration::from_millis(900);

#[derive(Clone)]
pub struct Announcer {
    pub speaker: Speaker,
    pub sounds: Sounds,
    pub scheduler: Scheduler,
    /// How a piped run prints a notice at once. At the prompt, the scheduler passes it on.
    pub print_aside: Option<fn(&Reply)>,
}

impl Announcer {
    pub fn is_prompt(&self) -> bool {
        self.print_aside.is_none()
    }

    pub fn tell(&self, message: Listening) {
        match self.print_aside {
            Some(print) => print(&render::listening(&message)),
            None => self.scheduler.notify(message),
        }
    }

    pub fn is_making_sound(&self) -> bool {
        self.speaker.is_speaking() || self.sounds.is_playing()
    }

    fn has_reader(&self) -> bool {
        self.is_prompt()
            && (matches!(self.speaker.state(), State::ScreenReader(_)) || has_screen_reader())
    }

    /// Tells the player that the microphone is opening, in a way that it will not hear: the cue, or
    /// failing that the spoken word, ends first, and so does a screen reader's reading. Nothing
    /// more is spoken until the guard is dropped.
    pub fn open_quietly<T, E>(
        &self,
        open: impl FnOnce() -> Result<T, E>,
    ) -> Result<(T, impl Drop), E> {
        let (word, cue) = render::opening();
        self.speaker.hold(if self.sounds.is_on() { "" } else { word });
        let quiet = scopeguard::guard(&self.speaker, Speaker::release);
        let has_reader = self.has_reader();
        if has_reader {
            self.tell(Listening::Opened);
            std::thread::sleep(READER_WAIT);
        }
        self.sounds.play(cue);
        self.sounds.finish();
        if self.sounds.is_on() && self.sounds.last_has_failed() {
            self.speaker.hold(word);
        }
        let opened = open()?;
        if !has_reader {
            self.tell(Listening::Opened);
        }
        Ok((opened, quiet))
    }
}
