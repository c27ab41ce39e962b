//! Bytes to clean text, however they were saved, and text to numbers.

mod decode;
mod lines;
mod path;
mod tokens;

pub use decode::decode;
pub use lines::{LineReader, check_line};
pub use path::{composed, typed_path};
pub use tokens::{Token, integer, is_digits, number, tokens};

/// The longest input line, in bytes.
pub const MAX_LINE: usize = 256 << 10;
/// The largest script or save file, in bytes.
pub const MAX_FILE: u64 = 4 << 20;

/// Why a line or a number could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextError {
    LineTooLong,
    /// It reached the terminal's own limit, of this many bytes.
    MayBeCut(usize),
    NotUnicode,
    Control(char),
    Negative,
    /// Past 2^63 - 1.
    TooLarge,
    NotANumber(String),
    /// Dots that say "and so on".
    Ellipsis,
}

/// Characters with no width that editors, web pages and dictation leave behind.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Characters that a terminal would obey instead of showing.
fn is_terminal_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Most text is, and then needs no slow look at each character.
fn is_plain_ascii(text: &str) -> bool {
    text.bytes().all(|byte| (b' '..=b'~').contains(&byte))
}

/// The form in which commands and notation are compared: lower case, with plain spaces, digits
/// and punctuation, and no accent on misère.
pub fn fold(text: &str) -> String {
    if is_plain_ascii(text) && !text.contains("  ") {
        return text.trim().to_ascii_lowercase();
    }
    let plain = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '。' => Some('.'),
        '、' => Some(','),
        '×' => Some('x'),
        '∗' => Some('*'),
        'è' | 'é' => Some('e'),
        '\u{300}' | '\u{301}' => None,
        c if is_invisible(c) => None,
        c => Some(c),
    };
    let folded: String = text.chars().flat_map(char::to_lowercase).filter_map(plain).collect();
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The text without the spaces and invisible characters around it.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c))
}

/// The text without the one full stop that dictation adds. More dots than one mean something.
pub fn without_full_stop(text: &str) -> &str {
    text.strip_suffix('.').filter(|rest| !rest.trim_end().ends_with('.')).unwrap_or(text)
}

/// Refuses dots that say "and so on", such as `...` or `. . .`.
pub fn check_no_ellipsis(text: &str) -> Result<(), TextError> {
    let has_dots = text.contains("..") || text.contains(". .") || text.contains(['…', '‥', '⋯']);
    if has_dots { Err(TextError::Ellipsis) } else { Ok(()) }
}

/// One line of someone's text, made safe to print.
pub fn printable(text: &str) -> String {
    if is_plain_ascii(text) {
        return text.into();
    }
    text.chars()
        .map(|c| if c.is_whitespace() { ' ' } else { c })
        .filter(|&c| !is_terminal_control(c))
        .collect()
}

/// The first word as typed, and what follows it. A word in quotes may hold spaces.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = trim(text);
    for (open, close) in [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')] {
        if let Some((word, rest)) = text.strip_prefix(open).and_then(|t| t.split_once(close)) {
            return (word, trim(rest));
        }
    }
    match text.split_once(char::is_whitespace) {
        Some((word, rest)) => (word, trim(rest)),
        None => (text, ""),
    }
}

/// What is before the parentheses that end a text, and what is in them.
pub fn split_parentheses(text: &str) -> Option<(&str, &str)> {
    let (before, inside) = text.strip_suffix(')')?.rsplit_once('(')?;
    Some((before.trim_end(), inside))
}

/// A path that is either in quotes or the whole of the text.
pub fn unquote(text: &str) -> &str {
    match split_word(text) {
        (word, "") => word,
        _ => trim(text),
    }
}

/// The candidate that a mistyped word most likely stands for, if any is close enough not to be
/// far-fetched. People seldom mistype a first letter, so a candidate that starts with a different
/// letter must be closer.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    let most = |name: &str| match (length, name.chars().next() == word.chars().next()) {
        (6.., true) if name.len() > 5 => 2,
        (3.., true) | (6.., false) => 1,
        _ => 0,
    };
    let candidates = candidates.into_iter().filter(|_| length <= 40);
    candidates
        .map(|name| (strsim::damerau_levenshtein(word, name), name))
        .filter(|&(distance, name)| distance <= most(name))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_removes_differences_that_nobody_means() {
        assert_eq!(fold("\u{feff} NEW\u{a0}３，４\tMISÈRE "), "new 3,4 misere");
        assert_eq!(fold("mise\u{300}re 2×3"), "misere 2x3");
    }

    #[test]
    fn printable_text_cannot_drive_a_terminal() {
        assert_eq!(printable("a\x1b[2J\tb\u{9b}\u{202e}\0"), "a[2J b");
    }

    #[test]
    fn paths_keep_their_case_and_spaces() {
        assert_eq!(split_word(r#" "My Ai.rhai"  3 "#), ("My Ai.rhai", "3"));
        assert_eq!(unquote("My Ai.rhai"), "My Ai.rhai");
        assert_eq!(unquote("“My Ai.rhai”"), "My Ai.rhai");
    }
}
