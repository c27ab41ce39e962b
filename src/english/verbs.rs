//! The verbs that describe a move, as an order and in the past tense.

use super::vocabulary::list;

/// "Ate" for "eat". `None` for a word that is not in the list.
pub fn past_tense(verb: &str) -> Option<&'static str> {
    forms().find(|(order, _)| order.eq_ignore_ascii_case(verb)).map(|(_, past)| past)
}

pub fn is_past_tense(word: &str) -> bool {
    forms().any(|(_, past)| past == word)
}

fn forms() -> impl Iterator<Item = (&'static str, &'static str)> {
    list("past_tense").iter().filter_map(|entry| entry.split_once('_'))
}
