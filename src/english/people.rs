//! People's names in a sentence.

use super::context::Context;
use super::examples::is_in_examples;
use super::vocabulary::list;
use super::words::{Kind, Word, as_typed};

const MOST_WORDS: usize = 3;

/// Is this folded word one that tells what to do with a player, or stands between names?
pub fn is_never_a_name(word: &str) -> bool {
    ["command", "not_name"].iter().any(|name| list(name).contains(&word))
}

/// How many of the first words make a name. "Will" and "May" are names where one has been
/// announced, or where they have a capital.
pub fn person(words: &[Word], is_announced: bool) -> Option<usize> {
    let is_common = |word: &Word| {
        word.is_idle() || ["doubt", "everyday", "command"].iter().any(|list| word.is_of(list))
    };
    let is_name = |&(at, word): &(usize, &Word)| {
        let has_capital = word.typed.starts_with(char::is_uppercase) && !word.is("i|please");
        word.kind == Kind::Plain
            && !(word.is_of("not_name") || word.is_of("negation") || word.is_of("choice"))
            && !(at > 0 && words[at - 1].ends_clause() && !words[at - 1].is_of("title"))
            && (at == 0 && is_announced || has_capital || !is_common(word))
    };
    let length = words.iter().enumerate().take_while(is_name).count();
    (1..=MOST_WORDS).contains(&length).then_some(length)
}

/// The same, where only capitals show that it is a name, as in "Carla wants to play". After "I am",
/// a word that players use, such as "Stuck", is none.
pub fn proper_name(words: &[Word], follows_am: bool) -> Option<usize> {
    let is_proper = |word: &&Word| {
        word.typed.starts_with(char::is_uppercase)
            && word.typed.contains(char::is_lowercase)
            && !(word.is_idle() || word.is_of("everyday") || follows_am && is_in_examples(word))
    };
    person(&words[..words.iter().take_while(is_proper).count()], false)
}

/// How many of the first words make the name of someone who has played here, and that name.
pub fn known_player(words: &[Word], context: &Context) -> Option<(usize, String)> {
    (1..=words.len().min(MOST_WORDS)).rev().find_map(|length| {
        let typed = as_typed(&words[..length]);
        let name = typed.trim_end_matches("'s").trim_end_matches("’s");
        context.is_player(name).then(|| (length, name.into()))
    })
}
