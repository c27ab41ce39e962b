//! Reading what is typed after a command's name. Each method takes one kind of argument out of the
//! text, and an entry of the table chains them. Whatever is left over is refused by name.

mod in_game;
mod people;
mod settings;

use std::path::{Path, is_separator};

use super::bare;
use crate::english::{
    Argument, Arguments, Context, is_filler, read_code, split_ranges, spoken_numbers,
};
use crate::game::LetterRange;
use crate::message::{Names, Refusal};
use crate::store::export::ExportFormat;
use crate::text::{TextError, split_word, trim, unquote};

/// How sure it is that a line is the typed command, and no sentence that begins with the same word.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It has a word or a name that is not known, which the command will refuse.
    IfNothingElse,
    UnlessSentence,
    Sure,
}

pub struct Typed<'a> {
    rest: String,
    found: Result<Vec<Argument>, Refusal>,
    typed_position: String,
    /// Of the letters that the position may hold.
    ranges: Vec<LetterRange>,
    certainty: Certainty,
    names: &'a Names,
    context: &'a Context<'a>,
}

/// The text before the first word that is one of these, that word, and the text after it.
fn split_at<'t, 'w>(text: &'t str, words: &[&'w str]) -> Option<(&'t str, &'w str, &'t str)> {
    let mut rest = trim(text);
    let text = rest;
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        let word = bare(word);
        if let Some(found) = words.iter().find(|wanted| **wanted == word && !rest.starts_with('"'))
        {
            return Some((text[..text.len() - rest.len()].trim_end(), found, after));
        }
        rest = after;
    }
    None
}

/// The text before its last word, and that word made bare.
fn split_last(text: &str) -> (&str, String) {
    let (before, last) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    (before.trim_end(), bare(last))
}

fn one_number(text: &str) -> Result<u64, TextError> {
    match spoken_numbers(text)?[..] {
        [number] => Ok(number),
        [_, extra, ..] => Err(TextError::NotANumber(extra.to_string())),
        [] => Err(TextError::NotANumber(text.into())),
    }
}

/// The number at the start of the text, which may be two words, and the rest.
fn first_number(text: &str) -> Option<(u64, &str)> {
    let after_one = split_word(text).1;
    [split_word(after_one).1, after_one]
        .into_iter()
        .find_map(|rest| Some((one_number(&text[..text.len() - rest.len()]).ok()?, rest)))
}

fn is_like_a_path(name: &str) -> bool {
    let ending = Path::new(name).extension().and_then(|ending| ending.to_str());
    name.contains(is_separator)
        || ending.is_some_and(|ending| ending.starts_with(char::is_alphabetic))
}

impl<'a> Typed<'a> {
    pub fn new(text: &str, names: &'a Names, context: &'a Context) -> Self {
        let rest = if matches!(bare(text).as_str(), "please" | ".") { "" } else { trim(text) };
        Self {
            rest: rest.into(),
            found: Ok(Vec::new()),
            typed_position: String::new(),
            ranges: Vec::new(),
            certainty: Certainty::Sure,
            names,
            context,
        }
    }

    pub fn finish(self) -> Result<(Arguments, Certainty), Refusal> {
        match (self.found?, split_word(&self.rest).0) {
            (mut list, "") => {
                list.extend(self.ranges.into_iter().map(Argument::Range));
                Ok((Arguments { list, typed_position: self.typed_position }, self.certainty))
            }
            (_, stray) => Err(TextError::NotANumber(bare(stray)).into()),
        }
    }

    /// Adds an argument, after which `rest` is left.
    fn with(mut self, argument: Result<Argument, Refusal>, rest: &str) -> Self {
        self.found = self.found.and_then(|found| Ok([found, vec![argument?]].concat()));
        self.rest = trim(rest).into();
        self
    }

    fn with_word(self, word: &str, rest: &str) -> Self {
        self.with(Ok(Argument::Word(word.into())), rest)
    }

    fn sure_if(mut self, is_sure: bool, otherwise: Certainty) -> Self {
        self.certainty = if is_sure { self.certainty } else { self.certainty.min(otherwise) };
        self
    }

    /// Takes all that is left, if anything is.
    fn last(mut self, read: impl FnOnce(Self, &str) -> Self) -> Self {
        match std::mem::take(&mut self.rest) {
            text if text.is_empty() => self,
            text => read(self, &text),
        }
    }

    /// The command's name alone gives way to any sentence that it makes.
    pub fn sentence_if_bare(self) -> Self {
        let has_more = !self.rest.is_empty();
        self.sure_if(has_more, Certainty::UnlessSentence)
    }

    /// One of these words, wherever it stands.
    pub fn word(self, words: &[&str]) -> Self {
        let text = self.rest.clone();
        match split_at(&text, words) {
            Some((before, word, after)) => self.with_word(word, &format!("{before} {after}")),
            None => self,
        }
    }

    /// `to FILE`. "To" is a word of sentences too, so only a name with an ending is surely a file.
    pub fn file(self) -> Self {
        let text = self.rest.clone();
        let Some((before, _, path)) = split_at(&text, &["to"]) else { return self };
        let is_file = is_like_a_path(unquote(path));
        if is_file
            || !path.is_empty() && !path.contains(char::is_whitespace) && one_number(path).is_err()
        {
            self.with(Ok(Argument::File(path.into())), before)
                .sure_if(is_file, Certainty::UnlessSentence)
        } else {
            self
        }
    }

    /// `to FILE` after a script's own arguments, which may hold "to" as well.
    pub fn last_file(self) -> Self {
        let text = self.rest.clone();
        let (mut found, mut rest) = (None, text.as_str());
        while let Some((before, _, after)) = split_at(rest, &["to"]) {
            found = Some((&text[..text.len() - rest.len() + before.len()], after));
            rest = after;
        }
        let is_file = |path: &str| {
            let ending = Path::new(path).extension().and_then(|ending| ending.to_str());
            let is_one_name = ending.is_some_and(|it| it.starts_with(char::is_alphabetic))
                && !path.contains(char::is_whitespace);
            is_one_name || ExportFormat::of(path.as_ref()).is_ok()
        };
        match found.filter(|(_, path)| is_file(unquote(path))) {
            Some((before, path)) => self.with(Ok(Argument::File(path.into())), before),
            None => self,
        }
    }

    /// `for n from A to B`, and any more of them.
    pub fn ranges(self) -> Self {
        match split_ranges(&self.rest) {
            Ok((ranges, rest)) => Self { ranges, rest, ..self },
            Err(error) => self.with(Err(error.into()), ""),
        }
    }

    pub fn best_of(self) -> Self {
        let text = self.rest.clone();
        let Some((before, _, after)) = split_at(&text, &["best"]) else { return self };
        let ("of", after) = split_word(after) else { return self };
        let (games, rest) = first_number(after).unzip();
        let rest = format!("{} {}", before.trim_end_matches(','), rest.unwrap_or_default());
        self.with(games.map(Argument::BestOf).ok_or(Refusal::SeriesLength), &rest)
    }

    /// `part 2:`, at the start.
    pub fn part(self) -> Self {
        let text =
            self.rest.replacen(':', " ", usize::from(bare(split_word(&self.rest).0) == "part"));
        let (word, after) = split_word(&text);
        let (number, rest) = split_word(after);
        match one_number(number) {
            Ok(number) if bare(word) == "part" => self.with(Ok(Argument::Part(number)), rest),
            _ => self,
        }
    }

    pub fn number(self) -> Self {
        self.last(|line, text| {
            line.with(one_number(text).map(Argument::Number).map_err(Refusal::from), "")
        })
    }

    /// A number that is the first word or the last.
    pub fn outer_number(self) -> Self {
        let text = self.rest.clone();
        let ((before, last), (first, after)) = (split_last(&text), split_word(&text));
        match (one_number(&last), one_number(first)) {
            (Ok(number), _) => self.with(Ok(Argument::Number(number)), before),
            (_, Ok(number)) => self.with(Ok(Argument::Number(number)), after),
            _ => self,
        }
    }

    /// One word that begins with a digit. The command says whether it is a date.
    pub fn date(self) -> Self {
        let word = bare(&self.rest);
        let is_date = word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(' ');
        if is_date { self.with_word(&word, "") } else { self }
    }

    /// A number of games: before any `on`, or last as `for 10` or `10 games`.
    pub fn games(self) -> Self {
        let text = self.rest.clone();
        let (unit, is_counted) = match split_last(&text) {
            (before, last) if last == "games" => (before, true),
            _ => (text.as_str(), false),
        };
        let (count, rest) = match (split_at(&text, &["on"]), split_at(unit, &["for"])) {
            (Some((count, _, on)), _) if !count.is_empty() => {
                (count.to_owned(), format!("on {on}"))
            }
            (Some(_), Some((before, _, count))) => (count.into(), before.into()),
            (Some(_), None) if is_counted => (split_last(unit).1, split_last(unit).0.into()),
            (None, _) if !text.is_empty() => (text.clone(), String::new()),
            _ => return self,
        };
        let words =
            count.split_whitespace().filter(|word| !matches!(bare(word).as_str(), "for" | "games"));
        let count = one_number(&words.collect::<Vec<_>>().join(" "));
        self.with(count.map(Argument::Number).map_err(Refusal::from), &rest)
    }

    /// `on POSITION`, or `on random`.
    pub fn on(self) -> Self {
        let text = self.rest.clone();
        match split_at(&text, &["on"]) {
            Some(("", _, start)) if !start.is_empty() => {
                let line = self.with(Ok(Argument::Link("on")), start);
                match split_at(start, &["random"]) {
                    Some((before, _, after)) => {
                        line.with(Ok(Argument::Link("random")), &format!("{before} {after}"))
                    }
                    None => line,
                }
                .position()
            }
            _ => self,
        }
    }

    /// A game's code, however it is given.
    pub fn code(self) -> Self {
        self.last(|line, text| line.with_word(&read_code(text), ""))
    }

    /// A script's own arguments.
    pub fn words_as_typed(self) -> Self {
        self.last(|mut line, mut text| {
            while let (Ok(found), false) = (&mut line.found, text.is_empty()) {
                let (word, rest) = split_word(text);
                found.push(Argument::Word(word.into()));
                text = rest;
            }
            line
        })
    }

    /// All of the rest, exactly as it was typed.
    pub fn any_text(self) -> Self {
        self.last(|line, text| line.with_word(text, ""))
    }

    /// This word, and then all of the rest.
    pub fn word_and_text(self, word: &str) -> Self {
        if bare(split_word(&self.rest).0) == word { self.word(&[word]).any_text() } else { self }
    }

    pub fn topic(self) -> Self {
        let word = bare(&self.rest);
        let is_sure = !word.contains(' ') && !is_filler(&word);
        self.any_text().sure_if(is_sure, Certainty::IfNothingElse)
    }

    /// Any other text is left to be refused.
    pub fn sound_file(self) -> Self {
        let is_file = is_like_a_path(unquote(&self.rest)) || self.names.is_file(&self.rest);
        if is_file { self.any_text() } else { self }
    }

    /// A sentence may put words such as "this game as" before the name.
    pub fn new_save(self) -> Self {
        let is_quoted = unquote(&self.rest) != self.rest;
        let (first, count) = (bare(split_word(&self.rest).0), self.rest.split_whitespace().count());
        let is_sure = is_quoted || count < 3 && !matches!(first.as_str(), "as" | "to");
        self.last(|line, text| line.with_word(unquote(text), ""))
            .sure_if(is_sure, Certainty::UnlessSentence)
    }

    pub fn old_save(self) -> Self {
        self.last(|line, text| {
            let is_sure = unquote(text) != text || line.names.is_save(text);
            line.with_word(unquote(text), "").sure_if(is_sure, Certainty::IfNothingElse)
        })
    }
}
