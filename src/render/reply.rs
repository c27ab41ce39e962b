//! A reply: lines of text, with the data that JSON adds.

use std::ops::{Add, AddAssign};
use std::time::Duration;

use serde_json::json;

use super::cue::Cue;
use super::listening_time::listening_time;
use super::text::{Text, unspoken};
use crate::message::Style;
use crate::player::Played;
use crate::text::printable;

/// How long a page may take to hear, by an estimate that can be a tenth short, so that none takes
/// 25 seconds.
const PAGE_TIME: Duration = Duration::from_millis(22_000);
/// How long "Type more for the other 25." takes.
const MORE_TIME: Duration = Duration::from_millis(2400);
/// The bytes of a reply that are spoken: about ten minutes, and a little less than an engine is given.
const MOST_SPOKEN: usize = 7_500;

/// What kind of line this is. Its words always say so too, so colour only repeats it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    /// One entry of a list that may be paged.
    Entry,
    Opponent,
    Success,
    Notice,
    Error,
    /// Not spoken: the words around it give the same facts.
    Picture,
}

#[derive(Clone, Debug)]
pub struct ReplyLine {
    pub tone: Tone,
    text: Text,
    place: ListPlace,
    /// Is this the line that says how to hear the next page?
    is_offer: bool,
}

/// Where a line stands in a list that may be paged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ListPlace {
    Outside,
    /// It begins one of the things that the list counts.
    Item,
    /// It belongs with the line before it.
    SameItem,
    /// A page may begin here, though it is no thing that could be counted.
    Break,
    /// The first page ends before it, however short that is.
    NewPage,
    /// It is always on the first page.
    Pinned,
}

impl ReplyLine {
    pub fn text(&self) -> String {
        self.text.printed()
    }

    /// Pictures are not heard, and a warning must not wait for `more`.
    fn may_be_paged(&self) -> bool {
        !matches!(self.tone, Tone::Picture | Tone::Notice | Tone::Error)
    }

    fn is_listed(&self) -> bool {
        !matches!(self.place, ListPlace::Outside | ListPlace::Pinned)
    }

    /// A screen reader reads all that is printed, so unspoken notation counts too.
    fn listening_time(&self) -> Duration {
        if self.may_be_paged() { listening_time(&self.text()) } else { Duration::ZERO }
    }
}

/// Replies are joined with `+`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reply {
    lines: Vec<ReplyLine>,
    pub(super) played: Vec<serde_json::Value>,
    pub(super) cues: Vec<Cue>,
    /// What the command adds to the JSON, each as `"name":value`.
    pub(super) fields: Vec<String>,
    /// Only a reply to `listen` has this: the line that was heard, if one was.
    pub(super) heard: Option<Option<String>>,
}

impl Reply {
    /// Ends speech that leaves out some of what is printed.
    pub const REST_UNSPOKEN: &str = "The rest is printed, but too long to speak.";

    /// Every line passes through here, so nobody's text can drive the terminal.
    pub(super) fn of(text: impl Into<Text>) -> Self {
        let lines = text.into().lines().into_iter().map(|text| ReplyLine {
            tone: Tone::Plain,
            text,
            place: ListPlace::Outside,
            is_offer: false,
        });
        Self { lines: lines.collect(), ..Self::default() }
    }

    /// A list that may be paged between its entries.
    pub(super) fn entries(entries: impl IntoIterator<Item = Self>) -> Self {
        Self::list(entries, ListPlace::Item)
    }

    /// The same, for lines whose number would mean nothing to a listener.
    pub(super) fn passages(passages: impl IntoIterator<Item = Self>) -> Self {
        Self::list(passages, ListPlace::Break)
    }

    fn list(entries: impl IntoIterator<Item = Self>, first: ListPlace) -> Self {
        let placed = entries.into_iter().map(|mut entry| {
            for (index, line) in entry.lines.iter_mut().enumerate() {
                (line.tone, line.place) =
                    (Tone::Entry, if index == 0 { first } else { ListPlace::SameItem });
            }
            entry
        });
        placed.sum()
    }

    /// Keeps all of it on the first page, whatever comes before it.
    pub(super) fn pinned(mut self) -> Self {
        self.lines.iter_mut().for_each(|line| line.place = ListPlace::Pinned);
        self
    }

    /// Keeps it off the page of whatever comes before it.
    pub(super) fn on_new_page(mut self) -> Self {
        self.lines.iter_mut().take(1).for_each(|line| line.place = ListPlace::NewPage);
        self
    }

    pub fn with_square_names(mut self, style: Style) -> Self {
        for line in &mut self.lines {
            line.text = std::mem::take(&mut line.text).with_square_names(style);
        }
        self
    }

    pub(super) fn toned(mut self, tone: Tone) -> Self {
        self.lines.iter_mut().for_each(|line| line.tone = tone);
        self
    }

    /// Ends the last line with notation that repeats its words, and so is not spoken.
    pub(super) fn noted(mut self, notation: &str) -> Self {
        if let Some(line) = self.lines.last_mut() {
            line.text.append(unspoken(format_args!(" {}", printable(notation))));
        }
        self
    }

    pub(super) fn with_heard(self, line: Option<&str>) -> Self {
        Self { heard: Some(line.map(String::from)), ..self }
    }

    pub(super) fn with_played(mut self, played: &Played) -> Self {
        self.played
            .push(json!({"player": played.side.number(), "move": played.chosen.to_string()}));
        self
    }

    pub(super) fn with_cue(mut self, cue: Option<Cue>) -> Self {
        self.cues.extend(cue);
        self
    }

    pub(super) fn when(self, wanted: bool) -> Self {
        if wanted { self } else { Self::default() }
    }

    pub fn lines(&self) -> &[ReplyLine] {
        &self.lines
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn text(&self) -> String {
        self.lines.iter().map(ReplyLine::text).collect::<Vec<_>>().join("\n")
    }

    /// The whole reply as one utterance.
    pub fn speech(&self) -> String {
        self.spoken_lines().collect::<Vec<_>>().join(" ")
    }

    /// As much as one utterance can hold. If that is not all, it says so.
    pub fn speech_start(&self) -> String {
        let mut speech = String::new();
        for line in self.spoken_lines() {
            speech.extend([if speech.is_empty() { "" } else { " " }, &line]);
            if speech.len() > MOST_SPOKEN {
                let start = &speech[..speech.floor_char_boundary(MOST_SPOKEN)];
                let whole_words = start.rsplit_once(' ').map_or(start, |(words, _)| words);
                return format!("{whole_words}. {}", Self::REST_UNSPOKEN);
            }
        }
        speech
    }

    fn spoken_lines(&self) -> impl Iterator<Item = String> {
        let heard = self.lines.iter().filter(|line| line.tone != Tone::Picture);
        heard.map(|line| line.text.spoken()).filter(|line| !line.is_empty())
    }

    /// The words without the data and the cues, for saying them again.
    pub fn words_only(&self) -> Self {
        Self { lines: self.lines.clone(), ..Self::default() }
    }

    /// The first line that would be heard after this time, among those that `is_paged` accepts.
    fn first_beyond(&self, time: Duration, is_paged: impl Fn(&ReplyLine) -> bool) -> Option<usize> {
        let mut heard = Duration::ZERO;
        let mut paged = self.lines.iter().enumerate().filter(|(_, line)| is_paged(line));
        paged
            .find(|(_, line)| {
                heard += line.listening_time();
                heard > time
            })
            .map(|(index, _)| index)
    }

    /// Cuts a long reply down to its first page, and returns the rest of it. Where it can, it cuts
    /// only lists, between their items, so that what follows a list is heard at once.
    pub fn take_later_pages(&mut self) -> Option<Self> {
        // A page that is repeated has been cut already.
        if self.lines.iter().any(|line| line.is_offer) {
            return None;
        }
        if let Some(cut @ 1..) = self.lines.iter().position(|it| it.place == ListPlace::NewPage) {
            let later = Self { lines: self.lines.split_off(cut), ..Self::default() };
            *self += say!("Type more for the rest.").into_offer();
            return Some(later);
        }
        let room = PAGE_TIME - MORE_TIME;
        let outside = self.lines.iter().filter(|line| !line.is_listed());
        let room_for_lists = room.checked_sub(outside.map(ReplyLine::listening_time).sum());
        let is_paged = |line: &ReplyLine| match room_for_lists {
            Some(_) => line.may_be_paged() && line.is_listed(),
            None => line.may_be_paged() && line.place != ListPlace::Pinned,
        };
        self.first_beyond(PAGE_TIME, |line| room_for_lists.is_some() || is_paged(line))?;
        let beyond = self.first_beyond(room_for_lists.unwrap_or(room), is_paged)?;
        // Every page has at least one line, and begins with a whole item if one fits.
        let item = self.lines[..=beyond].iter().rposition(|line| line.place != ListPlace::SameItem);
        let cut = item.filter(|&start| start > 0).unwrap_or(beyond).max(1);
        let later: Vec<_> = self.lines.extract_if(cut.., |line| is_paged(line)).collect();
        let starts_an_item = later.first()?.place == ListPlace::Item;
        let later = Self { lines: later, ..Self::default() };
        let count = |place| later.lines.iter().filter(|line| line.place == place).count();
        let offer = match count(ListPlace::Break) + count(ListPlace::Outside) {
            0 if starts_an_item => say!("Type more for the other {}.", count(ListPlace::Item)),
            _ => say!("Type more for the rest."),
        };
        // The new position or the question is still the last thing heard.
        let closing = self.lines[cut..].iter().rev().take_while(|it| it.place == ListPlace::Pinned);
        let at = self.lines.len() - closing.count();
        self.lines.splice(at..at, offer.into_offer().lines);
        Some(later)
    }

    fn into_offer(mut self) -> Self {
        self.lines.iter_mut().for_each(|line| line.is_offer = true);
        self
    }

    /// Removes the line that offers the next page, and says whether there was one.
    pub fn take_offer(&mut self) -> bool {
        self.lines.extract_if(.., |line| line.is_offer).count() > 0
    }
}

impl<T: Into<Text>> From<T> for Reply {
    fn from(words: T) -> Self {
        Self::of(words)
    }
}

impl From<ReplyLine> for Reply {
    fn from(line: ReplyLine) -> Self {
        Self { lines: vec![line], ..Self::default() }
    }
}

impl AddAssign for Reply {
    fn add_assign(&mut self, other: Self) {
        self.lines.extend(other.lines);
        self.played.extend(other.played);
        self.cues.extend(other.cues);
        if !other.fields.is_empty() {
            self.fields = other.fields;
        }
        self.heard = self.heard.take().or(other.heard);
    }
}

impl Add for Reply {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl std::iter::Sum for Reply {
    fn sum<I: Iterator<Item = Self>>(replies: I) -> Self {
        replies.fold(Self::default(), Self::add)
    }
}
