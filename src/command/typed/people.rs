//! Arguments that say who plays: a level, a script or a person.

use std::path::is_separator;

use super::{Certainty, Typed, is_like_a_path, one_number, split_at};
use crate::command::bare;
use crate::english::{Argument, is_filler, is_never_a_name};
use crate::message::Refusal;
use crate::player::{Opponent, PersonName};
use crate::text::{split_word, trim, unquote};

impl Typed<'_> {
    /// A level or a script, with any "and" or "against" before it. Without quotes, a path with
    /// spaces ends where it names a file.
    pub fn script(self) -> Self {
        let text = self.rest.clone();
        let is_first = self.found.as_ref().is_ok_and(Vec::is_empty);
        let text = match split_at(&text, &["and", "against", "versus", "vs"]) {
            Some(("", link, after)) if !is_first && !self.names.is_script(link) => after,
            _ => &text,
        };
        let (name, rest) = self.split_script(text);
        // Names may be listed as in "easy, medium and hard".
        let name = name.strip_suffix(',').filter(|_| !self.names.is_script(name)).unwrap_or(name);
        if name.is_empty() { self } else { self.with_script(name, rest) }
    }

    fn with_script(self, name: &str, rest: &str) -> Self {
        let word = bare(name);
        let is_known =
            Opponent::built_in(&word).is_some() || word == "itself" || is_like_a_path(name);
        let is_known = is_known || self.names.is_script(name);
        self.with_word(name, rest).sure_if(is_known, Certainty::IfNothingElse)
    }

    fn split_script<'t>(&self, text: &'t str) -> (&'t str, &'t str) {
        let (word, rest) = split_word(text);
        // A policy's numbers may have spaces among them.
        if (word.contains('(') && !word.contains(')') || rest.starts_with('('))
            && text.starts_with(word)
            && let Some(end) = text.find(')').map(|at| at + 1)
            && text[end..].chars().next().is_none_or(|next| next == ',' || next.is_whitespace())
        {
            return (&text[..end], text[end..].trim_start_matches(',').trim_start());
        }
        let has_folder = word.contains(is_separator);
        // After a folder, `.rhai` may be left off.
        let is_file = |name: &str| {
            self.names.is_file(name) || has_folder && self.names.is_file(&format!("{name}.rhai"))
        };
        let ends = text.match_indices(char::is_whitespace).map(|(at, _)| at).chain([text.len()]);
        let mut longer = ends.take(16).filter(|&end| end > word.len() && text.starts_with(word));
        // A missing file is named in full when it is refused.
        let is_missing =
            |end: &usize| has_folder && !word.ends_with(".rhai") && text[..*end].ends_with(".rhai");
        match longer.clone().find(|&end| is_file(&text[..end])).or_else(|| longer.find(is_missing))
        {
            Some(end) if !is_file(word) => (&text[..end], text[end..].trim_start()),
            _ => (word, rest),
        }
    }

    /// Levels and scripts, up to a number, `on`, `for` or `to`.
    pub fn scripts(mut self, most: usize) -> Self {
        for _ in 0..=most {
            let word = bare(split_word(&self.rest).0);
            let is_name = word.contains(char::is_alphabetic) && one_number(&word).is_err();
            if !is_name || matches!(word.as_str(), "on" | "for" | "to") {
                return self;
            }
            self = self.script();
        }
        self.with(Err(Refusal::TooManyPolicies(most)), "")
    }

    /// `against B`, before or after the number of games.
    pub fn against(self) -> Self {
        let text = self.rest.clone();
        let Some((before, _, after)) = split_at(&text, &["against", "versus", "vs"]) else {
            return self;
        };
        let line = self.with(Ok(Argument::Link("against")), after).script();
        Self { rest: format!("{before} {}", line.rest).trim().into(), ..line }
    }

    /// A level or a script that is the whole of the rest.
    pub fn only_script(self) -> Self {
        self.last(|line, text| line.with_script(unquote(text), ""))
    }

    /// The same, or a player, or `human` and anyone's name.
    pub fn opponent(self) -> Self {
        let text = self.rest.clone();
        match split_word(&text) {
            (human, name) if bare(human) == "human" && !name.is_empty() => {
                self.with_word("human", "").with_person(name)
            }
            _ if self.names.is_player(unquote(&text)) => self.with_word(unquote(&text), ""),
            _ => self.only_script(),
        }
    }

    /// "Player 1 took 2" and "player undo" begin with the command, and name nobody.
    fn with_person(self, text: &str) -> Self {
        let (name, first) = (unquote(text), split_word(text).0);
        let is_no_name = one_number(&bare(first)).is_ok()
            || text.contains('&')
            || text.split_whitespace().any(|word| is_never_a_name(&bare(word)));
        if name == text && is_no_name && !self.names.is_player(name) {
            return self.with(Err(Refusal::Arguments(None)), "");
        }
        let is_sure =
            name != text || self.names.is_player(name) || first == text && !is_filler(&bare(first));
        let is_name = PersonName::new(name).is_ok() && name.split_whitespace().count() <= 3;
        (self.with_word(name, ""))
            .sure_if(is_sure, Certainty::UnlessSentence)
            .sure_if(is_name, Certainty::IfNothingElse)
    }

    /// One name or two, `add`, `remove` or `rename` and a name, or `to FILE`.
    pub fn people(self) -> Self {
        let text = self.rest.clone();
        let (first, rest) = split_word(&text);
        let (line, text, between): (_, _, &[_]) = match bare(first).as_str() {
            "" | "to" => return self.file(),
            "rename" if !rest.is_empty() => {
                (self.with_word("rename", ""), rest.strip_prefix("to ").unwrap_or(rest), &["to"])
            }
            verb @ ("add" | "remove") if !rest.is_empty() => {
                return self.with_word(verb, "").with_person(rest);
            }
            _ => (self, &text, &["and", "against", "versus", "vs"]),
        };
        let two = split_at(text, between).map(|(name, _, other)| (name, other));
        match two.or(text.split_once([',', '&']).filter(|(_, other)| !other.is_empty())) {
            Some((name, other)) => line.with_person(trim(name)).with_person(trim(other)),
            None => line.with_person(text),
        }
    }
}
