//! What the view holds, and how replies and changes of position reach it.

use super::canvas::Target;
use super::field::Field;
use super::lists::ExplorerLists;
use crate::command::{Arrival, Job, Scheduler};
use crate::message::speech::State;
use crate::message::{Answer, Message, Occasion, Refusal, Response, Snapshot, Style};
use crate::render::board::{self as words, Action, Description, Edge, List};
use crate::render::{self, Reply};
use crate::speech::has_screen_reader;
use crate::terminal::output::Output;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Closed,
    Quit,
    /// The position has become one that has no picture.
    NoScreen,
}

/// Whether the last reply has a later page.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum More {
    Nothing,
    /// Space would give it.
    Offered,
    /// Another key has been pressed, so Space has its usual meaning until the reply is repeated.
    PassedOver,
    /// It is on its way.
    Asked,
}

/// What has happened since the last picture, that the player should hear of.
#[derive(Default)]
pub struct Unheard {
    pub step: bool,
    pub reply: bool,
    /// The position is another.
    pub change: bool,
    /// Is the reply about a change that the board shows, so that it need not be read in full?
    pub is_shown: bool,
    /// Is the reply a later page of the one before?
    pub is_later_page: bool,
    /// The terminal's contents are in doubt.
    pub redraw: bool,
}

pub struct View<'a> {
    pub scheduler: &'a Scheduler,
    pub output: &'a Output,
    pub snapshot: Snapshot,
    pub field: Field,
    pub lists: ExplorerLists,
    pub wants_lists: bool,
    /// Is the window laid out for a screen reader?
    pub is_for_reader: bool,
    /// The list that the cursor is in, if it has left the board.
    pub focus: Option<List>,
    /// Does the board show the list's entry? After a move or a pick it shows the result.
    pub is_previewing: bool,
    /// What was clicked, until the mouse leaves it.
    pub clicked: Option<Target>,
    /// The edge that the last key ran into.
    pub edge: Option<Edge>,
    pub message: Reply,
    pub more: More,
    /// What was spoken last, or would have been: a reply, a step or both.
    pub told: Reply,
    /// Which page of a long message is covering the board.
    pub page: Option<usize>,
    pub typed: Option<String>,
    /// The characters since the last key of any other kind.
    pub run: String,
    /// What Enter would confirm. Any other key drops it.
    pub question: Option<Action>,
    pub unheard: Unheard,
    pub exit: Option<Exit>,
}

impl<'a> View<'a> {
    pub fn new(scheduler: &'a Scheduler, output: &'a Output) -> Option<Self> {
        let snapshot = scheduler.snapshot();
        let is_for_reader = match output.speaker.state() {
            State::ScreenReader(_) | State::ScreenReaderGuessed => true,
            State::Off => has_screen_reader(),
            _ => false,
        };
        let mut view = Self {
            scheduler,
            output,
            field: Field::new(snapshot.position())?,
            lists: ExplorerLists::new(snapshot.position()),
            snapshot,
            wants_lists: !is_for_reader,
            is_for_reader,
            focus: None,
            is_previewing: false,
            clicked: None,
            edge: None,
            message: Reply::default(),
            more: More::Nothing,
            told: Reply::default(),
            page: None,
            typed: None,
            run: String::new(),
            question: None,
            unheard: Unheard::default(),
            exit: None,
        };
        view.say_paged(words::opened(view.field.row().board.is_none()) + view.standing());
        view.unheard.is_shown = true;
        Some(view)
    }

    /// The position in short, and whose turn it is.
    fn standing(&self) -> Reply {
        render::status(&self.scheduler.snapshot(), Style::BRIEF)
            .with_square_names(self.snapshot.style)
    }

    pub fn is_exploring(&self) -> bool {
        self.snapshot.mode.exploration().is_some()
    }

    /// In a lesson, only once the player has asked for the moves and has been given their values.
    pub fn has_lists(&self) -> bool {
        self.is_exploring() && (!self.snapshot.in_lesson() || self.lists.has_values())
    }

    pub fn shows_lists(&self) -> bool {
        self.has_lists() && (self.wants_lists || self.focus.is_some())
    }

    pub fn describe(&self) -> Description {
        match self.focus {
            Some(list) => self.lists.describe(list, self.edge, self.snapshot.style),
            None => self.field.describe(self.edge, self.snapshot.style),
        }
    }

    /// What is heard on arriving where the cursor is. A list's entries have no notes.
    pub fn cursor_note(&self) -> Option<render::Note> {
        let (field, row) = (&self.field, self.field.row());
        let note =
            || render::cursor_note(&field.position, row.part, row.index, field.cursor.column);
        self.edge.map(render::edge_note).or_else(|| note().filter(|_| self.focus.is_none()))
    }

    /// Replies that come together are joined, to be one change and one utterance.
    pub fn say(&mut self, reply: impl Into<Reply>) {
        let mut reply: Reply = reply.into();
        if reply.is_empty() {
            return;
        }
        if !std::mem::replace(&mut self.unheard.reply, true) {
            self.unheard.is_later_page = self.more == More::Asked;
            (self.message, self.more) = (Reply::default(), More::Nothing);
        }
        if reply.take_offer() {
            self.more = More::Offered;
        }
        self.message += reply.words_only();
        (self.page, self.edge) = (None, None);
        (self.unheard.step, self.unheard.is_shown) = (false, false);
    }

    /// For the view's own words, where they may be too long to hear at once.
    pub fn say_paged(&mut self, reply: Reply) {
        self.say(self.output.presenter.first_page(reply, &self.snapshot));
    }

    pub fn repeat(&mut self) {
        let has_more = self.more != More::Nothing;
        self.say(self.message.clone());
        if has_more {
            self.more = More::Offered;
        }
    }

    /// The last reply, with the offer of its next page while that stands.
    pub fn reply(&self) -> Reply {
        match self.more {
            More::Offered => self.message.clone() + words::MORE.into(),
            _ => self.message.clone(),
        }
    }

    /// Ends the offer of a next page, and says whether there was one.
    pub fn withdraw_offer(&mut self) -> bool {
        let was_offered = self.more == More::Offered;
        if was_offered {
            self.more = More::PassedOver;
        }
        was_offered
    }

    pub fn ask_for_more(&mut self) {
        self.more = More::Asked;
        self.send("more");
    }

    pub fn send(&mut self, line: impl Into<String>) {
        self.scheduler.submit(Ok(line.into()), Arrival::Typed);
    }

    /// Catches up with the app, and says whether the position has changed.
    fn follow(&mut self, snapshot: Snapshot) -> bool {
        let has_changed = *snapshot.position() != self.field.position;
        if has_changed {
            let Some(mut field) = Field::new(snapshot.position()) else {
                self.exit = Some(Exit::NoScreen);
                return true;
            };
            if snapshot.origin() == self.snapshot.origin() {
                field.arrive(self.field.cursor);
            }
            (self.field, self.is_previewing) = (field, false);
            self.lists.follow(snapshot.position());
        } else if snapshot.in_lesson() && !self.snapshot.in_lesson() {
            self.lists = ExplorerLists::new(snapshot.position());
        }
        self.snapshot = snapshot;
        self.focus = self.focus.filter(|&list| self.has_lists() && self.lists.has(list));
        has_changed
    }

    fn present(&mut self, response: Response) {
        let mut fills_list = false;
        for message in &response.messages {
            if let Message::Answer(answer) = message
                && self.is_exploring()
            {
                self.lists.learn(answer);
                fills_list = matches!(answer, Answer::Maximal(..)) && self.focus.is_some();
            }
        }
        if let Occasion::Query(query) = response.occasion {
            return self.lists.mark_asked(query);
        }
        // The board is open already.
        let presented = self.output.present_with(response, &mut || Ok((Reply::default(), false)));
        let was_in_lesson = self.snapshot.in_lesson();
        let has_changed = self.follow(presented.snapshot);
        self.unheard.change |= has_changed;
        self.say(presented.reply);
        self.unheard.is_shown = presented.occasion == Occasion::Line
            && (has_changed || fills_list)
            && !(was_in_lesson || self.snapshot.in_lesson());
        self.exit = self.exit.or(presented.quits.then_some(Exit::Quit));
    }

    /// Starts what the view needs done while no command is running, and says whether it did.
    fn use_idle_time(&self) -> bool {
        // In a lesson, a query's answer would give the lesson's away.
        let query =
            self.lists.wanted().filter(|_| self.shows_lists() && !self.snapshot.in_lesson());
        // There is no second line here to finish an `eval` with.
        let job = self.scheduler.is_in_code().then_some(Job::EndOfInput).or(query.map(Job::Query));
        job.filter(|_| self.scheduler.is_idle()).map(|job| self.scheduler.queue(job)).is_some()
    }

    /// Takes in all that is ready, and says whether there was anything.
    pub fn catch_up(&mut self) -> bool {
        let mut has_news = false;
        while self.exit.is_none() {
            match self.scheduler.next_soon() {
                Some(response) => self.present(response),
                None if self.use_idle_time() => continue,
                None => break,
            }
            has_news = true;
        }
        // Brief wording does not say a person's move back, and the answer to it may take a while.
        if self.unheard.change && !self.unheard.reply {
            self.say(words::PLAYED);
        }
        has_news || self.unheard.reply
    }

    /// Gives what to say at the prompt, and whether the player quit.
    pub fn close(self) -> (Reply, bool) {
        self.scheduler.drop_queries();
        match self.exit {
            Some(Exit::Quit) => (self.message, true),
            Some(Exit::NoScreen) => (self.message + Refusal::NoScreen.reply(), false),
            _ => (Reply::from(words::CLOSED) + self.standing(), false),
        }
    }
}
