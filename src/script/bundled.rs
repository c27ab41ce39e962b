//! The scripts that are compiled in, and how any script is listed.

use super::output::shortened;
use super::source::key;
use crate::text::printable;

macro_rules! scripts {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/", $name, ".rhai")))),*]
    };
}

const SCRIPTS: &[(&str, &str)] = scripts![
    "greedy",
    "mirror",
    "textbook",
    "perfect",
    "monte_carlo",
    "losing",
    "misere_differences",
    "maximal_boards",
    "wythoff",
    "chomp",
    "grundy",
    "lasker",
    "subtract_square",
];

const MAX_SUMMARY: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Policy,
    Exploration,
    Game,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub name: String,
    pub kind: Kind,
    /// From the `//!` lines; empty if there are none.
    pub summary: String,
}

impl Kind {
    /// Judged from the text alone, so that a script with a syntax error is still listed.
    fn of(text: &str) -> Self {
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
    pub(super) fn new(name: &str, text: &str) -> Self {
        let lines = text.lines().filter_map(|line| line.trim_start().strip_prefix("//!"));
        let summary = lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        let summary = printable(&shortened(&summary, MAX_SUMMARY));
        Self { name: printable(name), kind: Kind::of(text), summary }
    }
}

/// Policies, then explorations, then games.
pub fn bundled() -> Vec<Listing> {
    SCRIPTS.iter().map(|(name, text)| Listing::new(name, text)).collect()
}

/// The text of a bundled script, named in any case and with or without `.rhai`.
pub fn bundled_source(name: &str) -> Option<&'static str> {
    find(name).map(|(_, text)| text)
}

/// A bundled script's own name, and its text.
pub(super) fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let name = key(name);
    SCRIPTS.iter().copied().find(|(known, _)| *known == name)
}

/// The names and texts of the bundled games.
pub(super) fn games() -> impl Iterator<Item = (&'static str, &'static str)> {
    SCRIPTS.iter().copied().filter(|(_, text)| Kind::of(text) == Kind::Game)
}
