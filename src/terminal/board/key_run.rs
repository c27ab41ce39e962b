//! Whether a run of characters was meant as keys or as a word.

use crate::text::MAX_LINE;

/// Keys that change nothing, and their commands.
pub const LOOKS: [(char, &str); 5] =
    [('s', "status"), ('l', "last"), ('h', "hint"), ('e', "explain"), ('m', "moves")];
/// The other characters that are keys.
const KEYS: &str = "uynqrptvx ?/";

pub fn look(key: char) -> Option<&'static str> {
    LOOKS.iter().find(|(letter, _)| *letter == key).map(|(_, command)| *command)
}

/// The characters since the last key of any other kind.
#[derive(Default)]
pub struct KeyRun {
    pub text: String,
    pub came_in_burst: bool,
}

impl KeyRun {
    /// It stops growing only once it is too long to be accepted as a line.
    pub fn push(&mut self, character: char) {
        if self.text.len() <= MAX_LINE {
            self.text.push(character);
        }
    }

    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|c| c.is_alphabetic())
    }

    pub fn has_several_letters(&self) -> bool {
        self.letters().nth(1).is_some()
    }

    /// Is there something in it that nobody meant as a key?
    pub fn is_text(&self) -> bool {
        let is_key = |c: char| KEYS.contains(c) || look(c).is_some();
        self.came_in_burst || !self.text.chars().all(|c| is_key(c.to_ascii_lowercase()))
    }

    /// Might an Enter after it be only the end of a word?
    pub fn is_doubtful(&self) -> bool {
        self.is_text() || self.has_several_letters()
    }

    pub fn is_word(&self) -> bool {
        self.is_text() && self.has_several_letters()
    }
}
