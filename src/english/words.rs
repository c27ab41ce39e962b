//! A line as words, with its numbers read and its spelling made regular. No sign is lost: one that
//! is not plain punctuation becomes a word, for its reader to use or to refuse.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;

use super::numbers::{cardinal, ordinal};
use super::vocabulary::{list, rewrites_from, sound_alike};
use crate::text::{TextError, fold, number, split_word, trim};

/// No number is spelled in more words.
const LONGEST_NUMBER: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plain,
    /// Its text is digits.
    Number(u64),
    /// Its text is such as `1st`.
    Ordinal(u64),
    /// Digits with other marks among them, such as `2.3`, `4x4` or `-5`.
    Notation,
    /// Marks with no digit, such as `*` or `...`.
    Sign,
}

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub kind: Kind,
    /// As it was typed. Where one typed word is read as several, the first has it all.
    pub typed: String,
    /// The punctuation after it.
    pub marks: String,
}

impl Word {
    /// Is it one of these words, which have bars between them?
    pub fn is(&self, words: &str) -> bool {
        words.split('|').any(|word| word == self.text)
    }

    /// Is it in the list of `words.toml` that has this name?
    pub fn is_of(&self, name: &str) -> bool {
        list(name).contains(&self.text.as_str())
    }

    /// Is it one of those that hold a sentence together, and ask for nothing by themselves?
    pub fn is_idle(&self) -> bool {
        ["filler", "telling", "asking"].iter().any(|list| self.is_of(list))
    }

    pub fn number(&self) -> Option<u64> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Notation)
    }

    pub fn sounds_like(&self) -> Option<u64> {
        sound_alike(&self.text)
    }

    pub fn ends_clause(&self) -> bool {
        !self.marks.is_empty()
    }

    /// For an error to name it by.
    pub fn name(&self) -> String {
        if self.typed.is_empty() { self.text.clone() } else { fold(&self.typed) }
    }
}

/// Is this folded word one that any sentence may hold?
pub fn is_filler(word: &str) -> bool {
    list("filler").contains(&word)
}

/// The numbers that a text consists of, in digits or in words. The error is for the first word that
/// is no whole number.
pub fn spoken_numbers(text: &str) -> Result<Vec<u64>, TextError> {
    let read = |word: Word| word.number().map_or_else(|| number(&word.text), Ok);
    read_words(text).into_iter().map(read).collect()
}

pub fn as_typed(words: &[Word]) -> String {
    let typed = words.iter().map(|word| word.typed.as_str()).filter(|typed| !typed.is_empty());
    typed.collect::<Vec<_>>().join(" ")
}

pub fn without_thanks(words: &[Word]) -> &[Word] {
    let polite = words.iter().rev().take_while(|word| word.is("please|thanks|now|ok")).count();
    &words[..words.len() - polite]
}

pub fn read_words(line: &str) -> Vec<Word> {
    let line = with_braces(line);
    let (mut words, mut rest) = (Vec::new(), trim(&line));
    while !rest.is_empty() {
        let (chunk, after) = match rest.starts_with(['"', '“']) {
            true => split_word(rest),
            false => split_outside_braces(rest),
        };
        add_chunk(&mut words, chunk);
        rest = trim(after);
    }
    keep_signs(read_numbers(rewrite(read_spoken_marks(words))))
}

/// A game in braces may be typed as it is spoken.
fn with_braces(line: &str) -> Cow<'_, str> {
    const MARKS: [(&str, &str); 4] =
        [("left brace ", "{"), (" right brace", "}"), ("star ", "*"), (" plus ", " + ")];
    match (line.find(MARKS[0].0), line.rfind(MARKS[1].0)) {
        (Some(start), Some(last)) if start < last => {
            let end = last + MARKS[1].0.len();
            let marked = |text: String, (said, mark): (&str, &str)| text.replace(said, mark);
            let game = MARKS.into_iter().fold(line[start..end].into(), marked);
            [&line[..start], &game, &line[end..]].concat().into()
        }
        _ => line.into(),
    }
}

/// The text before the first space that is outside braces, and the rest.
fn split_outside_braces(text: &str) -> (&str, &str) {
    let mut open = 0usize;
    let is_end = |c: char| {
        open = (open + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
        open == 0 && c.is_whitespace()
    };
    text.split_once(is_end).unwrap_or((text, ""))
}

/// Words for a text, which was typed as `typed` and followed by `marks`.
fn words_for(text: &str, typed: &str, marks: &str) -> Vec<Word> {
    let word = |text: &str| {
        let is_letter = |c: char| c.is_alphabetic() || is_combining_mark(c) || c == '\'';
        let kind = match text.contains(|c: char| c.is_ascii_digit()) {
            true => Kind::Notation,
            false if text.chars().all(is_letter) => Kind::Plain,
            false => Kind::Sign,
        };
        Word { text: text.into(), kind, typed: String::new(), marks: String::new() }
    };
    let mut words: Vec<_> = text.split_whitespace().map(word).collect();
    words.first_mut().into_iter().for_each(|first| first.typed = typed.into());
    words.last_mut().into_iter().for_each(|last| last.marks = marks.into());
    words
}

/// Adds the words of what stood between two spaces.
fn add_chunk(words: &mut Vec<Word>, chunk: &str) {
    let is_mark = |c: char| ".,;:!?…-–—。、．，！？".contains(c);
    let typed = chunk.trim_end_matches(is_mark);
    let (text, marks) = (fold(typed).replace('’', "'"), fold(&chunk[typed.len()..]));
    if text.is_empty() {
        match words.last_mut() {
            // With the space, "5 !" is no factorial.
            Some(last) if marks == "!" => last.marks += " !",
            Some(last) => last.marks += &marks,
            None => words.extend(words_for(&marks, chunk, "")),
        }
    } else if text.contains('{') {
        // A game in braces is one word, so that its commas and signs reach the game as they are.
        words.push(Word { text, kind: Kind::Notation, typed: typed.into(), marks });
    } else if text.contains(|c: char| c.is_ascii_digit()) {
        let text = text.replace('+', " plus ").replace('%', " percent ");
        words.extend(words_for(&text.replace("-player", " player"), typed, &marks));
    } else {
        let text = in_full(&text).replace(['-', '_', ','], " ").replace('+', " plus ");
        words.extend(words_for(&text, typed, &marks));
    }
}

/// "Do not" for "don't".
fn in_full(word: &str) -> String {
    match word.split_once('\'') {
        Some(("let", "s")) => "let us".into(),
        Some(("can", "t")) => "can not".into(),
        Some(("won", "t")) => "will not".into(),
        Some((verb, "t")) => format!("{} not", verb.strip_suffix('n').unwrap_or(verb)),
        Some((word @ ("what" | "who" | "where" | "how"), "s"))
        | Some((word @ ("that" | "it" | "there" | "here"), "s")) => format!("{word} is"),
        Some((owner, "s" | "")) => owner.into(),
        Some((word, "ll")) => format!("{word} will"),
        Some((word @ ("what" | "how" | "where" | "why"), "d")) => format!("{word} did"),
        Some((word, "d")) => format!("{word} would"),
        Some((word, "m")) => format!("{word} am"),
        Some((word, "re")) => format!("{word} are"),
        Some((word, "ve")) => format!("{word} have"),
        _ => word.into(),
    }
}

/// Makes marks of the names that dictation may write out. Between numbers a full stop is a point.
fn read_spoken_marks(words: Vec<Word>) -> Vec<Word> {
    let is_number = |word: &Word| word.kind == Kind::Notation || cardinal(&[&word.text]).is_some();
    let (mut rest, mut found) = (&words[..], Vec::<Word>::new());
    while let [first, after @ ..] = rest {
        let next = after.first().map_or("", |next| next.text.as_str());
        let before = found.last().filter(|before| !before.is("the|a|its"));
        let (length, mark) = match (first.text.as_str(), next) {
            _ if before.is_none() => (1, ""),
            ("question", "mark") => (2, "?"),
            ("exclamation", "mark" | "point") | ("full", "stop") => (2, "."),
            ("period", _) if after.first().is_none_or(is_number) => (1, "."),
            ("comma" | "semicolon", _) => (1, ","),
            _ => (1, ""),
        };
        let (said, after) = rest.split_at(length);
        match found.last_mut() {
            Some(before)
                if mark == "." && is_number(before) && after.first().is_some_and(is_number) =>
            {
                found.extend(words_for("point", &as_typed(said), ""));
            }
            Some(before) if !mark.is_empty() => before.marks += mark,
            _ => found.push(first.clone()),
        }
        rest = after;
    }
    found
}

fn rewrite(words: Vec<Word>) -> Vec<Word> {
    let (mut rest, mut found, mut is_opening) = (&words[..], Vec::<Word>::new(), true);
    while let Some(first) = rest.first() {
        let length = |entry: &str| {
            let mut said = rest.iter();
            let fits = entry.split('_').all(|word| said.next().is_some_and(|w| w.text == word));
            fits.then(|| rest.len() - said.len())
        };
        let openings = list("opening").iter().filter(|_| is_opening);
        let opening = openings.filter_map(|entry| length(entry)).max().filter(|&n| n < rest.len());
        let is_address = found.is_empty() && first.ends_clause() && first.is("computer|right");
        let rewrites = rewrites_from(&first.text).iter();
        let rewritten =
            (rewrites.filter_map(|(entry, meant)| Some((length(entry)?, *meant))).max())
                .or(opening.or(is_address.then_some(1)).map(|length| (length, "ok")));
        let (said, after) = rest.split_at(rewritten.map_or(1, |(length, _)| length));
        let read = rewritten.map_or_else(
            || said.to_vec(),
            |(n, meant)| words_for(&meant.replace('_', " "), &as_typed(said), &said[n - 1].marks),
        );
        is_opening = is_opening && read.iter().all(|word| word.is_of("filler"));
        found.extend(read);
        rest = after;
    }
    found
}

/// In "the last one" and "a new one", "one" is no number.
fn is_pronoun(before: Option<&Word>, rest: &[Word]) -> bool {
    let points = |word: &Word| {
        !word.ends_clause() && (word.is_of("pointer") || matches!(word.kind, Kind::Ordinal(_)))
    };
    let counts = |next: &Word| {
        next.is("stick|token|more|point|dot|by|hundred|thousand|million")
            || next.kind == Kind::Notation
            || cardinal(&[&next.text]).is_some()
    };
    rest[0].text == "one" && before.is_some_and(points) && !rest.get(1).is_some_and(counts)
}

/// The number or the ordinal at the start of these words, and how many it takes up.
fn numeral(words: &[Word]) -> Option<(Kind, usize)> {
    let Word { text, kind, marks, .. } = &words[0];
    if *kind == Kind::Notation {
        // "5!" may be a factorial, which is for its reader to refuse.
        let is_count = text.bytes().all(|byte| byte.is_ascii_digit()) && !marks.starts_with('!');
        let count = |digits: &str| digits.parse::<i64>().ok().and_then(|n| u64::try_from(n).ok());
        let place = ["st", "nd", "rd", "th"].iter().find_map(|end| count(text.strip_suffix(end)?));
        let number = count(text).filter(|_| is_count).map(Kind::Number);
        return Some((number.or(place.map(Kind::Ordinal))?, 1));
    }
    // Punctuation ends a number, so "twenty, three" is two.
    let clause =
        words[..words.len().min(LONGEST_NUMBER)].split_inclusive(Word::ends_clause).next()?;
    let texts: Vec<_> = clause.iter().map(|word| word.text.as_str()).collect();
    (ordinal(&texts).map(|(place, length)| (Kind::Ordinal(place), length)))
        .or_else(|| cardinal(&texts).map(|(number, length)| (Kind::Number(number), length)))
}

fn read_numbers(words: Vec<Word>) -> Vec<Word> {
    let (mut rest, mut found) = (&words[..], Vec::<Word>::new());
    while let Some(first) = rest.first() {
        let read = numeral(rest).filter(|_| !is_pronoun(found.last(), rest));
        let (kind, length) = read.unwrap_or((first.kind, 1));
        let text = match kind {
            // Digits stay as they are, since a board's may begin with 0.
            Kind::Number(number) if first.kind == Kind::Plain => number.to_string(),
            Kind::Ordinal(place @ 1..=3) => ["1st", "2nd", "3rd"][place as usize - 1].into(),
            Kind::Ordinal(place) => format!("{place}th"),
            _ => first.text.clone(),
        };
        let (said, after) = rest.split_at(length);
        let marks = said[length - 1].marks.clone();
        found.push(Word { text, kind, typed: as_typed(said), marks });
        rest = after;
    }
    found
}

/// Beside a number, a mark may be more than punctuation: `1 - 5`, `3...` or `0.3F? 8`.
fn keep_signs(words: Vec<Word>) -> Vec<Word> {
    let mut found = Vec::<Word>::new();
    for (at, word) in words.iter().enumerate() {
        let (marks, next) = (word.marks.as_str(), words.get(at + 1));
        let (is_number, is_before_number) = (word.is_numeric(), next.is_some_and(Word::is_numeric));
        let is_part = found.last().is_some_and(|before| before.is("part"));
        let is_sign = match marks {
            "" | "," | "." | ";" => false,
            _ if marks.contains('-') => is_before_number || is_number && next.is_none(),
            _ if marks.contains("..") || marks.contains('…') => is_number,
            _ => is_number && is_before_number && !is_part,
        };
        let mut word = word.clone();
        if word.kind == Kind::Notation && marks.starts_with('!') {
            word.text.extend(marks.chars().take_while(|&mark| mark == '!'));
            found.push(word);
        } else {
            found.push(word);
            found.extend(words_for(if is_sign { marks } else { "" }, marks, ""));
        }
    }
    found
}
