//! From a response to the reply that is heard: effects are carried out, lists are paged, and the
//! reply is remembered for `repeat`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use super::cue::{Cue, CueChooser};
use super::json::GameData;
use super::reply::Reply;
use super::{listen, notes, render, speech};
use crate::message::speech::{ListedVoice, SpeechFault, State};
use crate::message::{Effect, Message, Occasion, Refusal, Response, Snapshot};
use crate::store::settings::SoundMode;
use crate::sync::lock;

/// What effects act on. The defaults suit a caller that has no terminal.
pub trait Devices {
    /// Changes to this mode, if there is one, and says which engine is in use.
    fn speech(&mut self, _mode: Option<SoundMode>) -> State {
        State::NotInteractive
    }

    /// Carries out a change of setting that has no reply.
    fn adjust(&mut self, _effect: Effect) {}

    /// `None` unless an engine is in use, and lists them in good time.
    fn voices(&self) -> Option<Vec<ListedVoice>> {
        None
    }

    fn plays_sounds(&self) -> bool {
        false
    }

    /// Says whether the microphone was open.
    fn stop_listening(&mut self) -> bool {
        false
    }

    /// Runs the board view until it closes. Gives what to say then, and whether the player quit.
    fn open_board(&mut self) -> Result<(Reply, bool), Refusal> {
        Err(Refusal::NoTerminal)
    }
}

pub struct NoDevices;

impl Devices for NoDevices {}

pub struct Presented {
    pub occasion: Occasion,
    pub reply: Reply,
    pub refusal: Option<Refusal>,
    pub quits: bool,
    pub snapshot: Snapshot,
}

impl Presented {
    /// One object on one line.
    pub fn json(&self) -> String {
        self.reply.json(self.refusal.is_none(), &GameData::new(&self.snapshot))
    }

    fn refuse(&mut self, refusal: Refusal) {
        self.reply += refusal.reply().with_cue(Some(Cue::Refused));
        self.refusal = Some(refusal);
    }
}

#[derive(Default)]
struct RecentReplies {
    last: Option<Reply>,
    /// With the state of play that they were listed in.
    later_pages: Option<(Reply, Snapshot)>,
    /// Speech can report one fault both as its state and as a notice.
    speech_fault: Option<SpeechFault>,
}

pub struct Presenter {
    pages_lists: bool,
    remembered: Mutex<RecentReplies>,
}

impl Presenter {
    pub fn new(pages_lists: bool) -> Self {
        Self { pages_lists, remembered: Mutex::default() }
    }

    pub fn present(&self, response: Response, devices: &mut dyn Devices) -> Presented {
        self.present_paged(response, devices, true)
    }

    /// The same, but the reply is left whole unless `may_page`.
    pub fn present_paged(
        &self,
        response: Response,
        devices: &mut dyn Devices,
        may_page: bool,
    ) -> Presented {
        let Response { occasion, messages, snapshot } = response;
        // After a move, the rest of a list of moves would be wrong.
        let is_stale =
            |(_, then): &mut (_, Snapshot)| !std::ptr::eq(then.position(), snapshot.position());
        lock(&self.remembered).later_pages.take_if(is_stale);
        let style = snapshot.style;
        let mut presented =
            Presented { occasion, reply: Reply::default(), refusal: None, quits: false, snapshot };
        let mut cues = CueChooser::default();
        for message in messages.into_iter().filter(|_| !matches!(occasion, Occasion::Query(_))) {
            let cue = cues.cue(&message);
            let reply = match message {
                Message::Effect(effect) => self.carry_out(effect, devices, &mut presented.quits),
                Message::Refused(refusal) => Err(refusal),
                Message::SpeechFault(fault) if !self.is_new(&fault) => continue,
                other => catch_unwind(AssertUnwindSafe(|| render(&other, style)))
                    .map_err(|_| Refusal::Internal),
            };
            match reply {
                Ok(reply) => presented.reply += reply.with_cue(cue),
                Err(refusal) => presented.refuse(refusal),
            }
        }
        presented.reply = presented.reply.with_square_names(style);
        if matches!(occasion, Occasion::Line | Occasion::News) {
            presented.reply = self.remember(presented.reply, &presented.snapshot, may_page);
        }
        presented
    }

    /// Pages a reply, and remembers it for `repeat`.
    pub fn first_page(&self, reply: Reply, snapshot: &Snapshot) -> Reply {
        self.remember(reply, snapshot, true)
    }

    fn remember(&self, mut reply: Reply, snapshot: &Snapshot, may_page: bool) -> Reply {
        let mut remembered = lock(&self.remembered);
        if let Some(later) =
            (self.pages_lists && may_page).then(|| reply.take_later_pages()).flatten()
        {
            remembered.later_pages = Some((later, snapshot.clone()));
        }
        if !reply.is_empty() {
            remembered.last = Some(reply.words_only());
        }
        reply
    }

    fn is_new(&self, fault: &SpeechFault) -> bool {
        lock(&self.remembered).speech_fault.replace(fault.clone()).as_ref() != Some(fault)
    }

    fn carry_out(
        &self,
        effect: Effect,
        devices: &mut dyn Devices,
        quits: &mut bool,
    ) -> Result<Reply, Refusal> {
        let remembered = || lock(&self.remembered);
        Ok(match effect {
            Effect::Repeat => remembered().last.clone().ok_or(Refusal::NothingToRepeat)?,
            Effect::NextPage => remembered().later_pages.take().ok_or(Refusal::NothingMore)?.0,
            Effect::OpenBoard => {
                let closing;
                (closing, *quits) = devices.open_board()?;
                closing
            }
            Effect::Speech(mode) => {
                let state = devices.speech(mode);
                remembered().speech_fault = state.fault().cloned();
                speech::state(&state)
            }
            Effect::ListVoices => match devices.voices() {
                Some(voices) => speech::voices(&voices),
                None => speech::no_voices(&devices.speech(None)),
            },
            Effect::StopListening => listen::off(devices.stop_listening()),
            Effect::Tones(position) => notes::tones(&position, devices.plays_sounds()),
            Effect::Quit => {
                *quits = true;
                Reply::default()
            }
            Effect::Echo(_) | Effect::Voice(_) | Effect::Color(_) | Effect::Sounds(_) => {
                if matches!(effect, Effect::Voice(_)) {
                    remembered()
                        .speech_fault
                        .take_if(|old| matches!(old, SpeechFault::UnknownVoice(_)));
                }
                devices.adjust(effect);
                Reply::default()
            }
        })
    }
}
