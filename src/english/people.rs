//! People's names in a sentence.

use super::context::Context;
use super::words::{Kind, Word, as_typed};

const MOST_WORDS: usize = 3;

/// How many of the first words make a name. "Will" and "May" are names where one has been
/// announced, or where they have a capital.
pub fn person(words: &[Word], is_announced: bool) -> Option<usize> {
    let is_common = |word: &Word| {
        word.is_idle() || ["doubt", "everyday", "command"].iter().any(|list| word.is_of(list))
    };
    let is_name = |&(at, word): &(usize, &Word)| {
        let has_capital = word.typed.starts_with(char::is_uppercase) && !word.is("i|please");
        word.kind == Kind::Plain
            && !(word.is("and") || word.is_of("negation") || word.is_of("choice"))
            && !(at > 0 && words[at - 1].ends_clause() && !words[at - 1].is_of("title"))
            && (at == 0 && is_announced || has_capital || !is_common(word))
    };
    let length = words.iter().enumerate().take_while(is_name).count();
    (1..=MOST_WORDS).contains(&length).then_some(length)
}

/// How many of the first words make the name of someone who has played here.
pub fn known_player(words: &[Word], context: &Context) -> Option<usize> {
    let mut lengths = (1..=words.len().min(MOST_WORDS)).rev();
    lengths.find(|&length| context.is_player(&as_typed(&words[..length])))
}
