//! Small pieces of English.

use std::fmt::Display;
use std::path::Path;

pub use super::text::capital;
use super::text::{Text, notation};
use crate::text::printable;

/// "1 stick", "3 sticks".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = match () {
        () if count == "1" => "",
        () if noun.ends_with('s') => "es",
        () => "s",
    };
    format!("{count} {noun}{ending}")
}

/// As [`counted`], for a count of moves, which stops at the largest that it can hold.
pub fn counted_moves(count: u128, noun: &str) -> String {
    if count == u128::MAX { format!("{count} or more {noun}s") } else { counted(count, noun) }
}

/// "3, 5, 7".
pub fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// A list names this many items, and counts the rest.
const MOST_LISTED: usize = 64;

/// "3, 5 and 7", or with over `most` items, "3, 5 and 9 more".
pub fn listed(
    items: impl IntoIterator<Item = impl Into<Text>>,
    conjunction: &str,
    most: usize,
) -> Text {
    let mut items = items.into_iter();
    let mut words: Vec<Text> = items.by_ref().take(most).map(Into::into).collect();
    let last = match items.count() {
        0 => words.pop().unwrap_or_default(),
        more => text!("{more} more"),
    };
    if words.is_empty() {
        last
    } else {
        text!("{} {conjunction} {}", Text::join(words, ", "), last)
    }
}

pub fn and(items: impl IntoIterator<Item = impl Into<Text>>) -> Text {
    listed(items, "and", MOST_LISTED)
}

pub fn or(items: impl IntoIterator<Item = impl Into<Text>>) -> Text {
    listed(items, "or", MOST_LISTED)
}

/// Speech drops a minus sign.
pub fn signed(number: impl Display) -> String {
    number.to_string().replace('-', "minus ")
}

/// Ascending numbers, divided wherever one is skipped.
pub fn runs(numbers: &[u64]) -> impl Iterator<Item = &[u64]> {
    numbers.chunk_by(|a, b| a + 1 == *b)
}

/// Ascending numbers, with long runs as ranges: "0 to 4 and 6".
pub fn ranges(numbers: &[u64]) -> String {
    let pieces = runs(numbers).flat_map(|run| match run {
        [first, _, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(u64::to_string).collect(),
    });
    and(pieces).printed()
}

/// Those after their noun: "columns 0 to 4 and 6".
pub fn numbered(noun: &str, numbers: &[u64]) -> String {
    format!("{noun}{} {}", if numbers.len() == 1 { "" } else { "s" }, ranges(numbers))
}

/// Someone's own text, short enough to hear.
pub fn quoted(text: &str) -> Text {
    let text = printable(text);
    notation(match text.char_indices().nth(40) {
        Some((end, _)) => format!("\"{}\" and so on", &text[..end]),
        None => format!("\"{text}\""),
    })
}

pub fn path(path: &Path) -> Text {
    notation(printable(&path.to_string_lossy()))
}

pub fn megabytes(bytes: u64) -> String {
    match bytes.div_ceil(1 << 20) {
        large @ 10_240.. => counted(large.div_ceil(1024), "gigabyte"),
        small => counted(small, "megabyte"),
    }
}

/// Speech drops or garbles most symbols.
pub fn symbol_name(c: char) -> Option<&'static str> {
    Some(match c {
        '(' => "opening parenthesis",
        ')' => "closing parenthesis",
        '[' => "opening bracket",
        ']' => "closing bracket",
        '{' => "opening brace",
        '}' => "closing brace",
        ';' => "semicolon",
        ':' => "colon",
        ',' => "comma",
        '.' => "dot",
        '=' => "equals",
        '<' => "less than",
        '>' => "greater than",
        '+' => "plus",
        '-' => "minus",
        '*' => "star",
        '/' => "slash",
        '\\' => "backslash",
        '%' => "percent",
        '^' => "caret",
        '&' => "ampersand",
        '|' => "bar",
        '!' => "exclamation mark",
        '?' => "question mark",
        '#' => "hash",
        '$' => "dollar",
        '@' => "at sign",
        '_' => "underscore",
        '~' => "tilde",
        '`' => "backtick",
        '"' => "double quote",
        '\'' => "single quote",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_naturally() {
        assert_eq!(numbered("column", &[2]), "column 2");
        assert_eq!(numbered("column", &[0, 1, 2]), "columns 0, 1 and 2");
        assert_eq!(numbered("column", &[0, 1, 2, 3, 5]), "columns 0 to 3 and 5");
        assert_eq!([counted(1, "loss"), counted(2, "loss")], ["1 loss", "2 losses"]);
    }
}
