//! What the view holds, and how replies and changes of position reach it.

use super::errands::{Errands, Report};
use super::field::Field;
use super::lists::{Lists, Query};
use crate::app::{Desk, Study};
use crate::command::{Effect, Outcome};
use crate::game::Position;
use crate::reply::board::{self as words, Description, Edge, List};
use crate::reply::speech::State;
use crate::reply::{Answer, Refusal, Reply, Style, explore, play, waiting};
use crate::terminal::output::Output;
use crate::terminal::worker::Worker;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Closed,
    Quit,
    /// The position has become one that has no picture.
    NoScreen,
}

/// What has happened since the last picture, that the player should hear of.
#[derive(Default)]
pub struct Fresh {
    pub step: bool,
    pub reply: bool,
    /// Is the reply about a change that the board shows, so that it need not be read in full?
    pub is_shown: bool,
    /// The terminal's contents are in doubt.
    pub redraw: bool,
}

pub struct View<'a> {
    worker: &'a Worker,
    pub output: &'a Output,
    pub errands: Errands<'a>,
    pub desk: Desk,
    pub field: Field,
    pub lists: Lists,
    pub wants_lists: bool,
    /// The list that the cursor is in, if it has left the board.
    pub focus: Option<List>,
    /// The edge that the last key ran into.
    pub edge: Option<Edge>,
    pub message: Reply,
    /// Which page of a long message is covering the board.
    pub page: Option<usize>,
    pub typed: Option<String>,
    pub fresh: Fresh,
    pub exit: Option<Exit>,
}

/// The position that the game or the exploring began from.
pub fn origin(desk: &Desk) -> &Position {
    desk.study.as_ref().map_or(desk.game.start(), Study::origin)
}

impl<'a> View<'a> {
    pub fn new(worker: &'a Worker, output: &'a Output) -> Option<Self> {
        let desk = worker.watch.desk();
        let mut view = Self {
            worker,
            output,
            errands: Errands::new(worker, output),
            field: Field::new(desk.position())?,
            lists: Lists::new(desk.position()),
            desk,
            // A screen reader would read every entry that changes, after every move.
            wants_lists: !matches!(output.speaker.state(), State::ScreenReader(_)),
            focus: None,
            edge: None,
            message: Reply::default(),
            page: None,
            typed: None,
            fresh: Fresh::default(),
            exit: None,
        };
        view.say(words::opened() + worker.watch.deliver(view.standing()));
        view.fresh.is_shown = true;
        Some(view)
    }

    /// The position in short, and whose turn it is.
    fn standing(&self) -> Reply {
        let desk = self.worker.watch.desk();
        let style = Style { brief: true, pictures: false };
        match &desk.study {
            Some(study) => explore::status(study.position(), desk.in_lesson, style),
            None => play::status(&desk.game, self.worker.watch.is_thinking(), style),
        }
    }

    pub fn is_exploring(&self) -> bool {
        self.desk.study.is_some()
    }

    /// In a lesson, only once the player has asked for the moves and has been given their values.
    pub fn has_lists(&self) -> bool {
        self.is_exploring() && (!self.desk.in_lesson || self.lists.has_values())
    }

    pub fn shows_lists(&self) -> bool {
        self.has_lists() && (self.wants_lists || self.focus.is_some())
    }

    pub fn describe(&self) -> Description {
        match self.focus {
            Some(list) => self.lists.describe(list, self.edge),
            None => self.field.describe(self.edge),
        }
    }

    /// Replies that come together are joined, to be one change and one utterance.
    pub fn say(&mut self, reply: Reply) {
        if reply.lines().is_empty() {
            return;
        }
        if !std::mem::replace(&mut self.fresh.reply, true) {
            self.message = Reply::default();
        }
        self.message += reply.words_only();
        (self.page, self.edge) = (None, None);
        (self.fresh.step, self.fresh.is_shown) = (false, false);
    }

    pub fn send(&mut self, line: impl Into<String>) {
        if let Some(report) = self.errands.send(line.into()) {
            self.take(report);
        }
    }

    pub fn interrupt(&mut self) {
        let dropped = self.errands.stop();
        self.say(waiting::dropped(dropped));
    }

    /// Catches up with the app, and says whether the position has changed.
    fn follow(&mut self, desk: Desk) -> bool {
        let has_changed = *desk.position() != self.field.position;
        if has_changed {
            let Some(mut field) = Field::new(desk.position()) else {
                self.exit = Some(Exit::NoScreen);
                return true;
            };
            if origin(&desk) == origin(&self.desk) {
                field.go(self.field.cursor);
            }
            self.field = field;
            self.lists.follow(desk.position());
        } else if desk.in_lesson && !self.desk.in_lesson {
            self.lists = Lists::new(desk.position());
        }
        self.desk = desk;
        self.focus = self.focus.filter(|&list| self.has_lists() && self.lists.has(list));
        has_changed
    }

    fn present(&mut self, line: &str, mut outcome: Outcome) {
        self.output.apply(&mut outcome);
        if outcome.effect == Some(Effect::Quit) {
            self.exit = Some(Exit::Quit);
        }
        let queries = [Query::Nimber, Query::Moves, Query::Maximal];
        match (queries.into_iter().find(|query| query.line() == line), outcome.reply.answer()) {
            (Some(query), answer @ Some(_)) if self.is_exploring() => {
                self.lists.learn(query, answer)
            }
            (_, Some(Answer::Maximal { .. })) => self.lists.forget_maximal(),
            _ => {}
        }
        let was_in_lesson = self.desk.in_lesson;
        let has_changed = self.follow(outcome.desk);
        self.say(outcome.reply);
        let fills_list = line == Query::Maximal.line() && self.focus.is_some();
        self.fresh.is_shown = (has_changed || fills_list) && !was_in_lesson && !self.desk.in_lesson;
    }

    fn take(&mut self, report: Report) {
        match report {
            Report::Done(line, outcome) => self.present(&line, *outcome),
            Report::Found(query, outcome) => self.lists.learn(query, outcome.reply.answer()),
            Report::Remark(reply) => {
                self.follow(self.worker.watch.desk());
                self.say(reply);
            }
        }
    }

    /// Takes in all that is ready, and says whether there was anything.
    pub fn catch_up(&mut self) -> bool {
        let mut has_news = false;
        while self.exit.is_none() {
            // A query would count as the player's own in a lesson, and might move it on.
            let may_ask = self.errands.is_idle() && self.shows_lists() && !self.desk.in_lesson;
            if let Some(query) = self.lists.wanted().filter(|_| may_ask) {
                self.errands.ask(query);
            }
            let Some(report) = self.errands.poll() else { break };
            self.take(report);
            has_news = true;
        }
        self.say(self.output.notices());
        has_news || self.fresh.reply
    }

    /// Hands the work back, and gives what to say at the prompt.
    pub fn close(mut self) -> Reply {
        let reply = match self.exit {
            Some(Exit::Quit) => Reply::default(),
            Some(Exit::NoScreen) => self.message.clone() + Refusal::NoScreen.reply(),
            _ if self.errands.is_working() && !self.worker.watch.is_thinking() => {
                words::closed() + self.standing() + waiting::still_working()
            }
            _ => words::closed() + self.standing(),
        };
        if self.exit == Some(Exit::Quit) {
            // Only the prompt can end the program.
            self.errands.send("quit".into());
        }
        self.errands.hand_over();
        reply
    }
}
