//! How a script is named and listed.

use super::output::shortened;
use crate::text::{fold, printable};

const MAX_SUMMARY: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScriptKind {
    Policy,
    Exploration,
    Game,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub name: String,
    pub kind: ScriptKind,
    /// From the `//!` lines; empty if there are none.
    pub summary: String,
}

impl ScriptKind {
    /// Judged from the text alone, so that a script with a syntax error is still listed.
    pub(super) fn of(text: &str) -> Self {
        let defines = |name: &str| {
            let mut heads = text.lines().filter_map(|line| line.trim_start().strip_prefix("fn "));
            heads.any(|head| head.split('(').next().map(str::trim) == Some(name))
        };
        if defines("choose") {
            Self::Policy
        } else if defines("options") {
            Self::Game
        } else {
            Self::Exploration
        }
    }
}

impl Listing {
    /// Is it the game that has this name in notation?
    pub fn is_game(&self, name: &str) -> bool {
        self.kind == ScriptKind::Game && name_key(&self.name) == name
    }

    pub(super) fn new(name: &str, text: &str) -> Self {
        let lines = text.lines().filter_map(|line| line.trim_start().strip_prefix("//!"));
        let summary = lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        let summary = printable(&shortened(&summary, MAX_SUMMARY));
        Self { name: printable(name), kind: ScriptKind::of(text), summary }
    }
}

/// The form in which bare names are compared, which is also a single word of notation.
pub(super) fn name_key(name: &str) -> String {
    let name = fold(name);
    let words = name.strip_suffix(".rhai").unwrap_or(&name).split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}
