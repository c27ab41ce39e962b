//! Speaking the line as it is typed, and stepping through recent replies, for those who have no
//! screen reader to do it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::render::{Reply, ReplyLine, Text, Tone, echo};
use crate::speech::Speaker;
use crate::store::settings::Echo as EchoMode;
use crate::sync::lock;

/// How many lines of replies can be stepped through.
const RECENT: usize = 200;

/// A line, and where its cursor is in bytes.
pub type Cursor<'a> = (&'a str, usize);

/// What a key is for, where the change in the line would not show it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyPurpose {
    Editing,
    /// It brings back an earlier line, which is said whole.
    Recalling,
    Completing,
}

fn word_at(line: &str, at: usize) -> &str {
    let start = line[..at].trim_end_matches(|c: char| !c.is_whitespace()).len();
    line[start..].split(char::is_whitespace).next().unwrap_or_default()
}

fn moved(line: &str, from: usize, to: usize) -> Text {
    let is_one_step = line[from.min(to)..from.max(to)].chars().count() == 1;
    match line[to..].chars().next() {
        None => echo::END_OF_LINE.into(),
        Some(here) if is_one_step || here.is_whitespace() => echo::typed(&here.to_string()),
        Some(_) => echo::typed(word_at(line, to)),
    }
}

/// What `longer` has at this place that `shorter` lacks, if that is the only difference.
fn extra<'a>(longer: &'a str, shorter: &str, at: usize) -> Option<&'a str> {
    let (before, after) = shorter.split_at_checked(at)?;
    longer.strip_prefix(before)?.strip_suffix(after)
}

/// What to say of a change in the line, if anything.
fn describe((old, from): Cursor, (new, to): Cursor, mode: EchoMode) -> Option<Text> {
    if old == new {
        return Some(moved(new, from, to));
    }
    if let Some(removed) = extra(old, new, to) {
        return Some(echo::deleted(removed));
    }
    let Some(added) = extra(new, old, from) else { return Some(echo::typed(new)) };
    if added.chars().count() > 1 {
        return Some(echo::typed(added));
    }
    let ended_word = Some(word_at(new, from)).filter(|word| added == " " && !word.is_empty());
    let text = match mode {
        EchoMode::Characters => Some(added),
        EchoMode::Words => ended_word,
        EchoMode::Both => ended_word.or(Some(added)),
        EchoMode::Off => None,
    };
    text.map(echo::typed)
}

struct EchoState {
    mode: EchoMode,
    /// The last key, and the line as it was then, until the line's change has been said.
    pressed: Option<(KeyPurpose, String, usize)>,
    /// What Tab last offered, until another key is pressed.
    choices: Option<Vec<String>>,
    recent: VecDeque<ReplyLine>,
    /// The index of the line that was reviewed last, or the end.
    reviewed: usize,
}

/// Clones share everything.
#[derive(Clone)]
pub struct TypingEcho {
    speaker: Speaker,
    state: Arc<Mutex<EchoState>>,
}

impl TypingEcho {
    pub fn new(speaker: &Speaker, mode: EchoMode) -> Self {
        let state =
            EchoState { mode, pressed: None, choices: None, recent: VecDeque::new(), reviewed: 0 };
        Self { speaker: speaker.clone(), state: Arc::new(Mutex::new(state)) }
    }

    pub fn set_mode(&self, mode: EchoMode) {
        lock(&self.state).mode = mode;
    }

    fn say(&self, words: Text) {
        if lock(&self.state).mode != EchoMode::Off && self.speaker.is_only_voice() {
            self.speaker.say(&Reply::from(words).speech());
        }
    }

    /// Comes before the editor acts on a key.
    pub fn key_pressed(&self, purpose: KeyPurpose, (line, cursor): Cursor) {
        let mut state = lock(&self.state);
        state.pressed = Some((purpose, line.into(), cursor));
        state.choices.take_if(|_| purpose != KeyPurpose::Completing);
        // A second Tab prints the choices without asking for them again.
        let choices = state.choices.clone();
        drop(state);
        choices.into_iter().for_each(|choices| self.say(echo::choices(&choices)));
    }

    /// Comes whenever the editor draws the line, changed or not.
    pub fn line_drawn(&self, now: Cursor) {
        let has_changed = |(_, line, cursor): &mut (_, String, _)| (line.as_str(), *cursor) != now;
        let pressed = lock(&self.state).pressed.take_if(has_changed);
        match pressed {
            Some((KeyPurpose::Editing, line, cursor)) => self.line_changed((&line, cursor), now),
            Some((KeyPurpose::Recalling, ..)) => self.say(echo::typed(now.0)),
            Some((KeyPurpose::Completing, ..)) | None => {}
        }
    }

    /// The line has been entered or dropped, so the empty one after it is no change to speak of.
    pub fn line_ended(&self) {
        lock(&self.state).pressed = None;
    }

    /// The board view's typed line has its cursor at the end, and is `None` while it is closed.
    pub fn board_line_changed(&self, before: Option<&str>, now: Option<&str>) {
        match (before.unwrap_or_default(), now) {
            (_, Some("")) if before.is_none() => self.say(echo::OPENED.into()),
            (old, Some(new)) if old != new => self.line_changed((old, old.len()), (new, new.len())),
            _ => {}
        }
    }

    fn line_changed(&self, before: Cursor, now: Cursor) {
        let mode = lock(&self.state).mode;
        describe(before, now, mode).into_iter().for_each(|words| self.say(words));
    }

    pub fn offered(&self, choices: &[String]) {
        lock(&self.state).choices = Some(choices.into());
        self.say(echo::choices(choices));
    }

    /// It was asked for, so it is said whatever the echo setting is.
    pub fn read_line(&self, line: &str) {
        self.speaker.say(&Reply::from(echo::typed(line)).speech());
    }

    pub fn remember(&self, reply: &Reply) {
        let mut state = lock(&self.state);
        let last = &reply.lines()[reply.lines().len().saturating_sub(RECENT)..];
        state.recent.extend(last.iter().filter(|line| line.tone != Tone::Picture).cloned());
        let excess = state.recent.len().saturating_sub(RECENT);
        state.recent.drain(..excess);
        state.reviewed = state.recent.len();
    }

    /// Says the line of the replies before, or after, the one said last.
    pub fn review(&self, backwards: bool) {
        let mut state = lock(&self.state);
        let wanted =
            if backwards { state.reviewed.checked_sub(1) } else { Some(state.reviewed + 1) };
        let next = wanted.filter(|&index| index < state.recent.len());
        state.reviewed = next.unwrap_or(state.reviewed);
        let line = state.recent.get(state.reviewed).or(state.recent.back());
        self.speaker.say(&echo::reviewed(line, next.is_none(), backwards).speech());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bar is the cursor.
    fn said(before: &str, now: &str, mode: EchoMode) -> String {
        let [old, new] = [before, now].map(|line| line.replace('|', ""));
        let edit =
            describe((&old, before.find('|').unwrap()), (&new, now.find('|').unwrap()), mode);
        edit.map(|edit| Reply::from(edit).speech()).unwrap_or_default()
    }

    #[test]
    fn typing_is_said_by_characters_by_words_or_by_both() {
        let modes = [EchoMode::Characters, EchoMode::Words, EchoMode::Both];
        assert_eq!(modes.map(|mode| said("2|", "2.|", mode)), ["dot.", "", "dot."]);
        assert_eq!(modes.map(|mode| said("new|", "new |", mode)), ["space.", "new.", "new."]);
    }

    #[test]
    fn deleting_moving_and_pasting_are_said() {
        for (before, now, expected) in [
            ("2.3|", "2.|", "3 deleted."),
            ("é|èa", "é|a", "è deleted."),
            ("new cram|", "new |", "cram deleted."),
            ("2.3|", "2.|3", "3."),
            ("2.|3", "2.3|", "end of line."),
            ("new Cram|", "|new Cram", "new."),
            ("new| Cram", "new |Cram", "capital C."),
            ("|", "2.10|", "2 point 10."),
            ("ab|", "ba|", "ba."),
        ] {
            assert_eq!(said(before, now, EchoMode::Words), expected, "{before} to {now}");
        }
    }
}
