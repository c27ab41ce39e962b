//! The names of the people who play.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_normalization::char::is_combining_mark;

use super::{Opponent, Side};
use crate::text::{composed, fold};

/// A name as its owner first gave it. Letter case makes no difference to whose it is.
#[derive(Clone, Debug, derive_more::Display, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PersonName(Arc<str>);

#[derive(Debug, derive_more::Display)]
pub struct NotAName;

impl PersonName {
    pub const MAX_LENGTH: usize = 30;

    /// A name that is all in lower case gets its capitals.
    pub fn new(text: &str) -> Result<Self, NotAName> {
        // Dictation ends a line with a full stop.
        let text = composed(text.trim_end_matches(['.', '!', ','])).replace(['’', '‘'], "'");
        let has_capital = text.contains(char::is_uppercase);
        let written = |word: &str| {
            let (first, rest) = word.split_at(word.ceil_char_boundary(1));
            if has_capital { word.into() } else { first.to_uppercase() + rest }
        };
        let name = text.split_whitespace().map(written).collect::<Vec<_>>().join(" ");
        // Persian and some Indian scripts need the two joiners.
        let allowed = |c: char| {
            c.is_alphanumeric() || is_combining_mark(c) || " -_.'\u{200c}\u{200d}".contains(c)
        };
        let is_taken = Opponent::built_in(&fold(&name)).is_some()
            || matches!(&*fold(&name), "you" | "computer");
        let fits = name.starts_with(char::is_alphabetic)
            && !name.ends_with('.')
            && name.chars().count() <= Self::MAX_LENGTH;
        if fits && !is_taken && name.chars().all(allowed) {
            Ok(Self(name.into()))
        } else {
            Err(NotAName)
        }
    }

    /// The same for every way of writing the name.
    pub fn key(&self) -> String {
        self.0.to_lowercase()
    }
}

impl PartialEq for PersonName {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for PersonName {}

impl TryFrom<String> for PersonName {
    type Error = NotAName;

    fn try_from(text: String) -> Result<Self, NotAName> {
        Self::new(&text)
    }
}

impl From<PersonName> for String {
    fn from(name: PersonName) -> Self {
        name.to_string()
    }
}

/// Who plays each side of a game between two people, as far as they have said.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats(pub [Option<PersonName>; 2]);

impl Seats {
    pub fn of(&self, side: Side) -> Option<&PersonName> {
        self.0[side as usize].as_ref()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }

    pub fn rivals(&self) -> Option<Rivals> {
        let [own, other] = self.0.clone();
        Some(Rivals { own: own?, other: other? })
    }
}

/// Two named people, as one of them sees it. The score keeps their games under this text, which is
/// no level's or script's name, since no file's name has a slash.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{own}/{other}")]
pub struct Rivals {
    pub own: PersonName,
    pub other: PersonName,
}

impl Rivals {
    pub fn parse(text: &str) -> Option<Self> {
        let (own, other) = text.split_once('/')?;
        Seats([own, other].map(|name| PersonName::new(name).ok())).rivals()
    }

    pub fn reversed(self) -> Self {
        Self { own: self.other, other: self.own }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_as_people_write_it() {
        for (typed, name) in [("mary  jane.", "Mary Jane"), ("o’Neil", "o'Neil"), ("李明", "李明")]
        {
            assert_eq!(PersonName::new(typed).unwrap().to_string(), name);
        }
        assert_eq!(PersonName::new("ZOE\u{308}").unwrap(), PersonName::new("zoë").unwrap());
        for typed in ["", "..", "../x", "a/b", "a\\b", "c:", "=1", "2", "Hard", "you", "a\u{1b}"] {
            assert!(PersonName::new(typed).is_err(), "{typed}");
        }
    }
}
