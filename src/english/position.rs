//! A position as it is said, in notation: "kayles seven plus five by four" is `kayles 7 + 5 x 4`.

use super::context::Context;
use super::words::{Kind, Word, read_words};
use crate::game::{GraphGame, Rule, Ruleset, is_graph_word, protect_verbatim};
use crate::text::fold;

/// Words that are part of the notation. Any other is left for the game to refuse.
const KEYWORDS: &str = "this|empty|all|but|except|allbut";

/// The longest of these names that the words begin with, and how many words it takes up. A name is
/// said with a space for its underscore, and "subtract a square" is `subtract_square`.
pub fn name_among(words: &[Word], names: &[String]) -> Option<(usize, String)> {
    let typed = fold(&words.first()?.typed);
    let length = |name: &String| {
        if *name == typed {
            return Some(1 + words[1..].iter().take_while(|word| word.typed.is_empty()).count());
        }
        name.split('_').try_fold(0, |at, piece| {
            let at = at + usize::from(at > 0 && words.get(at)?.is("a"));
            let word = words.get(at)?;
            (word.text == piece || word.name() == piece).then_some(at + 1)
        })
    };
    names.iter().filter_map(|name| Some((length(name)?, name.clone()))).max()
}

fn is_spelled(number: &Word) -> bool {
    number.typed.starts_with(char::is_alphabetic)
}

/// Would a part of a sum begin after this notation?
fn begins_part(found: &[String]) -> bool {
    found.last().is_none_or(|last| last == "+" || Rule::parse(last).is_some())
}

/// The notation for these words, and whether each of them has a place in a position. `game` gives
/// the name that some words begin with.
pub fn notation(
    words: &[Word],
    game: impl Fn(&[Word]) -> Option<(usize, String)>,
) -> (String, bool) {
    let (mut found, mut is_known, mut at) = (Vec::<String>::new(), true, 0);
    // Whether the words are those of a graph, and whether they may then be the names of vertices.
    let (mut in_graph, mut takes_names) = (false, false);
    while let Some(word) = words.get(at) {
        let typed_length = 1 + words[at + 1..].iter().take_while(|w| w.typed.is_empty()).count();
        let earlier = |back| found.len().checked_sub(back).map_or("", |at| found[at].as_str());
        let starts_graph =
            GraphGame::ending(earlier(2), earlier(1)).is_some() && is_graph_word(&word.name());
        in_graph = starts_graph || in_graph && !word.is("plus");
        takes_names = in_graph
            && (takes_names || matches!(&*word.name(), "edges" | "names" | "at" | "without"));
        let is_before_number = words.get(at + 1).is_some_and(Word::is_numeric);
        let is_between = is_before_number && at > 0 && words[at - 1].is_numeric();
        // A script may be called "three", but "three four five" is still Nim.
        let may_be_name = word.is_numeric()
            && is_spelled(word)
            && begins_part(&found)
            && !(is_before_number && is_spelled(&words[at + 1]));
        let (length, text) = match word.text.as_str() {
            _ if starts_graph || takes_names && word.kind == Kind::Plain => {
                (typed_length, word.name())
            }
            _ if may_be_name && let Some(named) = game(&words[at..]) => named,
            // The point of a code such as `4.` is no full stop.
            "4" if word.marks == "." && at > 0 && words[at - 1].is("octal|hex") => (1, "4.".into()),
            _ if word.is_numeric() && is_before_number && word.marks == "," => {
                (1, format!("{},", word.text))
            }
            _ if word.is_numeric() || word.kind == Kind::Sign => (1, word.text.clone()),
            "and" if is_between => {
                let last = found.pop().unwrap_or_default();
                (1, format!("{},", last.trim_end_matches(',')))
            }
            "by" | "x" if is_between => (1, "x".into()),
            "minus" | "negative" if is_before_number => (2, format!("-{}", words[at + 1].text)),
            "star" if is_before_number && begins_part(&found) && game(&words[at..]).is_none() => {
                (2, format!("*{}", words[at + 1].text))
            }
            "plus" => (1, "+".into()),
            text if Rule::parse(text).is_some() => (1, text.into()),
            _ if let Some(named) = game(&words[at..]) => named,
            _ if word.is(KEYWORDS) => (1, word.text.clone()),
            _ => {
                is_known = false;
                (typed_length, word.name())
            }
        };
        found.push(text);
        at += length;
    }
    (found.join(" "), is_known)
}

/// The notation for a typed position, and whether each word has a place in one.
pub fn read_position(text: &str, context: &Context) -> (String, bool) {
    // Plain piles need no vocabulary, which takes longer to load than they take to solve.
    if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') {
        return (fold(text), true);
    }
    notation(&read_words(&protect_verbatim(text)), |words| {
        // Most positions name no script, and so need no list of them.
        let is_native = Ruleset::native_names().any(|name| words[0].name() == name);
        match is_native && words.get(1).is_none_or(|next| next.kind != Kind::Plain) {
            true => Some((1, words[0].name())),
            false => name_among(words, context.games()),
        }
    })
}

/// The same where no line is being read, so that any other word is taken for a game's name.
pub fn to_notation(text: &str) -> String {
    let star = |words: &[Word]| words[0].is("star").then(|| (1, words[0].name()));
    notation(&read_words(&protect_verbatim(text)), star).0
}
