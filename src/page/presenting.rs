//! Responses on their way to the page, after the files that they confirm.

use std::cell::{Cell, RefCell};

use super::devices::PageDevices;
use super::protocol::{BusyPlan, PageHost, PageOutput, PageReply, PageView, ShownLine, to_json};
use crate::command::{BusyAction, busy_plans};
use crate::english::Question;
use crate::game::{Contents, Part};
use crate::machine::InMemory;
use crate::message::{Effect, Message, Mode, Occasion, People, Response, Snapshot};
use crate::player::Opponent;
use crate::render::{Devices, Presenter, page};
use crate::tutor::Lesson;

pub(super) struct PagePresenter {
    pub host: Box<dyn PageHost>,
    pub files: InMemory,
    pub devices: RefCell<PageDevices>,
    pub presenter: Presenter,
    pub wants_json: Cell<bool>,
}

fn situation(now: &Snapshot) -> Vec<&'static str> {
    let is_board = |part: &Part| match part.contents() {
        Contents::Board(..) => true,
        Contents::Piles(_) | Contents::State(_) | Contents::Graph(_) => false,
    };
    let mode = match &now.mode {
        Mode::Playing if now.game.is_over() => "over",
        Mode::Playing if now.game.awaits_policy() && !now.is_thinking() => "stalled",
        Mode::Playing => "playing",
        Mode::Exploring(_) if now.is_replaying => "replay",
        Mode::Exploring(_) if now.position().parts().iter().all(is_board) => "board",
        Mode::Exploring(_) => "piles",
        Mode::Learning(Lesson::Tour(_), _) => "tour",
        Mode::Learning(Lesson::Drill(..), _) => "drill",
    };
    let is_confirming = matches!(now.question, Some(Question::Confirm(_)));
    let others = [
        (is_confirming, "question"),
        (now.mode.shows_values(), "values"),
        (now.mode.exploration().is_some(), "aside"),
    ];
    [mode]
        .into_iter()
        .chain(others.into_iter().filter_map(|(is, word)| is.then_some(word)))
        .collect()
}

fn reply(
    response: Response,
    presenter: &Presenter,
    devices: &mut PageDevices,
    json: bool,
) -> PageReply {
    let (messages, now) = (&response.messages, &response.snapshot);
    let tables = messages.iter().filter_map(|message| page::table(message, now)).collect();
    let has_tones =
        messages.iter().any(|message| matches!(message, Message::Effect(Effect::Tones(_))));
    let code = messages.iter().find_map(|message| match message {
        Message::People(People::Code(code, _)) => Some(code.clone()),
        _ => None,
    });
    let is_line = response.occasion == Occasion::Line;
    let mut presented = presenter.present_paged(response, devices, !json);
    if presented.quits && !json {
        presented.reply += page::farewell();
    }
    let shown = &presented.reply;
    let is_audible = devices.plays_cues() || has_tones && devices.plays_sounds();
    let lines = shown.lines().iter().map(|line| ShownLine { text: line.text(), tone: line.tone });
    PageReply {
        lines: lines.collect(),
        tables,
        code,
        speech: shown.speech_start(),
        notes: if is_audible { shown.notes() } else { Vec::new() },
        json: (json && is_line).then(|| presented.json()),
        is_stop: presented.refusal.as_ref().is_some_and(|refusal| refusal.is_stop()),
        has_more: shown.clone().take_offer(),
        focuses_board: std::mem::take(&mut devices.is_board_wanted),
    }
}

impl PagePresenter {
    pub fn send(&self, output: &PageOutput) {
        self.hand_over_files();
        self.host.show(&to_json(output));
    }

    pub fn hand_over_files(&self) {
        for (path, bytes, is_export) in self.files.take_changes() {
            let path = path.to_string_lossy();
            if is_export {
                self.host.download(&path, &bytes)
            } else {
                self.host.store(&path, &bytes)
            }
        }
    }

    pub fn present(&self, mut response: Response) {
        let (now, mut devices) = (response.snapshot.clone(), self.devices.borrow_mut());
        // The presenter tells of each fault once, so this is heard only when the voice changes.
        let mut changed = devices.clone();
        for message in &response.messages {
            if let Message::Effect(Effect::Voice(voice)) = message {
                changed.adjust(Effect::Voice(voice.clone()));
            }
        }
        response.messages.extend(changed.unknown_voice().map(Message::from));
        let reply = reply(response, &self.presenter, &mut devices, self.wants_json.get());
        let view = PageView {
            drawing: page::drawing(&now),
            situation: situation(&now),
            opponent: match &now.game.opponent {
                Opponent::Script { name, .. } => name.to_string(),
                built_in => built_in.name().into(),
            },
            reopen: matches!(now.mode, Mode::Exploring(_))
                .then(|| format!("explore {}", now.position())),
            sound: devices.sound(),
        };
        self.send(&PageOutput::Reply { reply, view: Box::new(view) });
    }

    /// Tells the page what to do with the lines that it gets while the worker cannot hear them.
    pub fn send_plans(&self, now: &Snapshot) {
        let plan = |action| match action {
            BusyAction::StopTheWork => Some(BusyPlan::StopTheWork),
            // An effect is carried out only when it is asked for.
            BusyAction::Answer(message) if !matches!(*message, Message::Effect(_)) => {
                let (occasion, snapshot) = (Occasion::Line, now.clone());
                let response = Response { occasion, messages: vec![*message], snapshot };
                let mut devices = self.devices.borrow().clone();
                Some(BusyPlan::Answer {
                    reply: reply(response, &Presenter::new(false), &mut devices, true),
                })
            }
            BusyAction::Answer(_) | BusyAction::Ignore | BusyAction::Wait => None,
        };
        let plans = busy_plans(now).filter_map(|(key, action)| Some((key, plan(action)?)));
        self.send(&PageOutput::Plans { plans: plans.collect() });
    }

    /// The value and the tables that some queries have found.
    pub fn send_explorer(&self, responses: &[Response]) {
        let (mut value, mut tables) = (String::new(), Vec::new());
        for Response { messages, snapshot, .. } in responses {
            for message in messages {
                match page::table(message, snapshot) {
                    Some(table) => tables.push(table),
                    None => value += &page::value(message, snapshot.style).text(),
                }
            }
        }
        self.send(&PageOutput::Explorer { value, tables });
    }
}
