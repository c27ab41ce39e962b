//! The scripts that are compiled in.

use super::listing::{Listing, ScriptKind, name_key};
use crate::game::Classic;
use crate::game::heap_rule::HeapRule;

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
    "tree_search",
    "menace",
    "q_learner",
    "losing",
    "misere_differences",
    "maximal_boards",
    "wythoff",
    "chomp",
    "grundy",
    "lasker",
    "subtract_square",
    "fibonacci",
    "mock_turtles",
    "ruler",
    "turning_corners",
    "notakto",
    "node_kayles",
];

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
    let name = name_key(name);
    SCRIPTS.iter().copied().find(|(known, _)| *known == name)
}

/// The names and texts of the bundled games.
pub(super) fn games() -> impl Iterator<Item = (&'static str, &'static str)> {
    SCRIPTS.iter().copied().filter(|(_, text)| ScriptKind::of(text) == ScriptKind::Game)
}

/// Is this exactly the text of a bundled script?
pub(super) fn is_text(text: &str) -> bool {
    SCRIPTS.iter().any(|&(_, bundled)| bundled == text)
}

/// The rule that a script spells out, if its text is exactly that of a bundled heap game. Any
/// other text is run, however little it differs.
pub(super) fn heap_rule(text: &str) -> Option<HeapRule> {
    let is = |name| bundled_source(name) == Some(text);
    if is("grundy") {
        Some(HeapRule::grundy())
    } else {
        is("subtract_square").then(HeapRule::squares)
    }
}

/// The game that a script spells out, likewise only if its text is exactly the bundled one.
pub(super) fn classic(text: &str) -> Option<Classic> {
    let games = [
        ("wythoff", Classic::Wythoff),
        ("fibonacci", Classic::Fibonacci),
        ("chomp", Classic::Chomp),
    ];
    games.into_iter().find(|(name, _)| bundled_source(name) == Some(text)).map(|(_, game)| game)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_exact_texts_are_recognised() {
        for (name, rule) in
            [("grundy", HeapRule::grundy()), ("subtract_square", HeapRule::squares())]
        {
            let text = bundled_source(name).unwrap();
            assert_eq!(heap_rule(text), Some(rule));
            assert_eq!(heap_rule(&format!("{text} ")), None);
        }
    }
}
