//! Letter keys, and what keeps a word from running as a row of them.
//!
//! Speed cannot tell a word from single keys, so it plays no part. Only keys that change nothing
//! act at once. The others ask first, and so does Enter when it ends a run of letters.

use super::view::{Exit, More, View};
use crate::command::Arrival;
use crate::render::Reply;
use crate::render::board::{self as words, Action};
use crate::text::{MAX_LINE, fold, trim};

/// Keys that change nothing, and their commands.
const LOOKS: [(char, &str); 5] =
    [('s', "status"), ('l', "last"), ('h', "hint"), ('e', "explain"), ('m', "moves")];
/// Every character that is a key, and leaves a run of them going.
const KEYS: &str = "slhemuynqrptvx /";

fn letter_count(run: &str) -> usize {
    run.matches(char::is_alphabetic).count()
}

/// Is there something in it that nobody meant as a key?
fn is_text(run: &str) -> bool {
    !run.chars().all(|character| KEYS.contains(character.to_ascii_lowercase()))
}

/// Might an Enter after it be only the end of a word?
fn is_doubtful(run: &str) -> bool {
    is_text(run) || letter_count(run) > 1
}

pub fn guarded(key: char) -> Option<Action> {
    Some(match key {
        'u' => Action::Undo,
        'y' => Action::Redo,
        'n' => Action::Restart,
        'q' => Action::Close,
        _ => return None,
    })
}

impl View<'_> {
    /// After what may be a word, one Enter only ends the word, so the question asks for two.
    fn ask(&mut self, action: Action) {
        self.say(words::confirm(&action, is_doubtful(&self.run)));
        // A question that covered the board would take the Enter that answers it.
        self.unheard.is_shown = true;
        self.question = Some(action);
    }

    pub fn ask_again(&mut self, run: String, action: Action) {
        self.run = run + "r";
        self.ask(action);
    }

    /// Takes the question off the screen too, since Enter no longer answers it.
    pub fn withdraw_question(&mut self) -> Option<Action> {
        let question = self.question.take()?;
        (self.message, self.told) = (Reply::default(), Reply::default());
        self.more = More::Nothing;
        Some(question)
    }

    pub fn act(&mut self, action: Action) {
        match action {
            Action::Undo => self.send("undo"),
            Action::Redo => self.send("redo"),
            Action::Restart => self.send("new"),
            Action::Close => self.exit = Some(Exit::Closed),
            Action::Play => self.play(),
            Action::Split => self.split(),
            Action::Line(line) => self.send(line),
        }
    }

    /// It stops growing only once it is too long to be accepted as a line.
    pub fn extend_run(&mut self, typed: char) {
        if self.run.len() <= MAX_LINE {
            self.run.push(typed);
        }
    }

    pub fn letter(&mut self, typed: char) {
        let letters = letter_count(&self.run);
        let (is_in_word, follows_letter) = (letters > 1 && is_text(&self.run), letters > 0);
        self.extend_run(typed);
        match typed.to_ascii_lowercase() {
            '?' => {
                self.run.clear();
                self.say_paged(words::keys());
            }
            ':' => self.start_line(""),
            _ if is_in_word => self.say(words::unknown_key(Some(trim(&self.run)))),
            '0'..='9' => self.start_line(&typed.to_string()),
            'r' => self.repeat(),
            ' ' if self.can_toggle() => self.send(self.field.toggle_line()),
            ' ' | 'x' => self.select(),
            '/' if follows_letter => self.ask(Action::Split),
            '/' => self.split(),
            ',' if !follows_letter && self.focus.is_none() && self.field.piles_split_in_three() => {
                self.run.clear();
                let reply = self.field.mark_cut();
                self.say(reply);
            }
            'p' => self.preview(),
            't' if self.has_lists() => {
                (self.wants_lists, self.focus) = (!self.shows_lists(), None);
                self.say(words::lists(self.wants_lists));
            }
            't' => self.say(words::no_lists()),
            'v' => {
                self.is_for_reader = !self.is_for_reader;
                self.wants_lists = !self.is_for_reader;
                self.say(words::reader_layout(self.is_for_reader));
            }
            key => match (LOOKS.iter().find(|look| look.0 == key), guarded(key)) {
                (Some(&(_, command)), _) => self.send(command),
                (_, Some(action)) => self.ask(action),
                _ => self.say(words::unknown_key(Some(&typed.to_string()))),
            },
        }
    }

    fn start_line(&mut self, start: &str) {
        (self.typed, self.run) = (Some(start.into()), String::new());
    }

    /// `question` is what the last key asked.
    pub fn enter(&mut self, run: &str, question: Option<Action>) {
        let line = fold(run);
        if LOOKS.iter().any(|(_, command)| line == *command) {
            self.send(line);
        } else if is_text(run) && question.is_none() {
            self.ask(Action::Line(trim(run).into()));
        } else if is_doubtful(run) {
            self.ask(question.unwrap_or(Action::Play));
        } else {
            self.act(question.unwrap_or(Action::Play));
        }
    }

    /// Pasted text joins the typed line, and waits for Enter as it does at the prompt.
    pub fn paste(&mut self, text: &str) {
        let line = self.typed.take().unwrap_or_default() + text.replace("\r\n", "\n").as_str();
        self.start_line(&line.replace('\r', "\n"));
        (self.page, self.question) = (None, None);
        self.say(words::PASTED);
    }

    /// Runs what was typed, which after a paste may be several lines.
    pub fn send_typed(&mut self, typed: &str) {
        let lines: Vec<_> = typed.trim_matches('\n').split('\n').collect();
        let arrival = if lines.len() == 1 { Arrival::Typed } else { Arrival::InOrder };
        lines.into_iter().for_each(|line| self.scheduler.submit(Ok(line.into()), arrival));
    }
}
