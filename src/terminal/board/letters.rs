//! Letter keys, and what keeps a word from running as a row of them.
//!
//! A word that is typed slowly cannot be told from single keys. So only keys that change nothing
//! act at once. The others ask first, and so does Enter when it ends a run of letters.

use super::key_run::{KeyRun, LOOKS, look};
use super::view::{Exit, More, View};
use crate::command::Arrival;
use crate::render::Reply;
use crate::render::board::{self as words, Action};
use crate::text::{fold, trim};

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
        self.say(words::confirm(&action, self.run.is_doubtful()));
        // A question that covered the board would take the Enter that answers it.
        self.unheard.is_shown = true;
        self.question = Some(action);
    }

    pub fn ask_again(&mut self, mut run: KeyRun, action: Action) {
        run.push('r');
        self.run = run;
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

    pub fn letter(&mut self, typed: char) {
        let (is_in_word, follows_letter) =
            (self.run.is_word(), self.run.letters().next().is_some());
        self.run.push(typed);
        match typed.to_ascii_lowercase() {
            '?' => {
                self.run = KeyRun::default();
                self.say_paged(words::keys());
            }
            ':' => self.start_line(""),
            '0'..='9' | ' ' | '/' if is_in_word => self.say_not_a_key(),
            '0'..='9' => self.start_line(&typed.to_string()),
            'r' => self.repeat(),
            ' ' if self.can_toggle() => self.send(self.field.toggle_line()),
            ' ' | 'x' => self.select(),
            '/' if follows_letter => self.ask(Action::Split),
            '/' => self.split(),
            ',' if !follows_letter && self.focus.is_none() && self.field.piles_split_in_three() => {
                self.run = KeyRun::default();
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
            key => match (look(key), guarded(key)) {
                (Some(command), _) => self.send(command),
                (_, Some(action)) => self.ask(action),
                _ => self.say(words::unknown_key(Some(&typed.to_string()))),
            },
        }
    }

    fn say_not_a_key(&mut self) {
        self.say(words::unknown_key(Some(trim(&self.run.text))));
    }

    fn start_line(&mut self, start: &str) {
        (self.typed, self.run) = (Some(start.into()), KeyRun::default());
    }

    /// `question` is what the last key asked.
    pub fn enter(&mut self, run: KeyRun, question: Option<Action>) {
        let line = fold(&run.text);
        if LOOKS
            .iter()
            .any(|(key, command)| line == *command || run.came_in_burst && line == key.to_string())
        {
            self.send(line);
        } else if run.is_text() && question.is_none() {
            let key = line.parse().ok().and_then(guarded);
            self.ask(key.unwrap_or_else(|| Action::Line(trim(&run.text).into())));
        } else if run.is_doubtful() {
            self.ask(question.unwrap_or(Action::Play));
        } else {
            self.act(question.unwrap_or(Action::Play));
        }
    }

    /// No character of a burst is a key, and no Enter in it answers a question.
    pub fn burst(&mut self, text: &str) {
        (self.page, self.question) = (None, None);
        let words = text.trim_end_matches('\n');
        words.chars().for_each(|character| self.run.push(character));
        self.run.came_in_burst = true;
        if words.contains('\n') {
            self.run = KeyRun::default();
            self.paste(text);
        } else if words.len() < text.len() {
            let run = std::mem::take(&mut self.run);
            self.enter(run, None);
        } else {
            self.say_not_a_key();
        }
    }

    /// Pasted text joins the typed line, and waits for Enter as it does at the prompt.
    pub fn paste(&mut self, text: &str) {
        let line = self.typed.take().unwrap_or_default() + text.replace("\r\n", "\n").as_str();
        self.start_line(&line.replace('\r', "\n"));
        (self.page, self.question) = (None, None);
        self.say(words::pasted());
    }

    /// Runs what was typed, which after a paste may be several lines.
    pub fn send_typed(&mut self, typed: &str) {
        let lines: Vec<_> = typed.trim_matches('\n').split('\n').collect();
        let arrival = if lines.len() == 1 { Arrival::Typed } else { Arrival::InOrder };
        lines.into_iter().for_each(|line| self.scheduler.submit(Ok(line.into()), arrival));
    }
}
