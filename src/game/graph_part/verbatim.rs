//! Paths and names inside notation.
//!
//! Notation is folded, split at `+` and searched for `misere`. So before any of that, a path after
//! `file`, and each quoted name after `names`, becomes one word of hexadecimal digits.

use std::borrow::Cow;
use std::fmt::Write;

use super::GraphGame;
use crate::game::rule::Rule;
use crate::text::{fold, split_word, trim};

const MARK: &str = "0$";

fn push_protected(out: &mut String, text: &str) {
    *out += " ";
    *out += MARK;
    text.bytes().for_each(|byte| _ = write!(out, "{byte:02x}"));
    *out += " ";
}

/// What a protected word stands for. Any other word stands for itself.
pub(super) fn restore(word: &str) -> String {
    let decoded = || {
        let digits = word.strip_prefix(MARK)?;
        let byte = |at: usize| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
        String::from_utf8((0..digits.len()).step_by(2).map(byte).collect::<Option<_>>()?).ok()
    };
    decoded().unwrap_or_else(|| word.into())
}

fn is_quoted(text: &str) -> bool {
    text.starts_with(['"', '\'', '“', '‘'])
}

/// A path and the text after it. Without quotes it runs to the next part of a sum, or to a rule.
fn split_path(text: &str) -> (&str, &str) {
    if is_quoted(text) {
        return split_word(text);
    }
    let mut path = text.split(" + ").next().unwrap_or(text).trim_end();
    while let Some((before, last)) = path.rsplit_once(char::is_whitespace) {
        path = match before.trim_end().strip_suffix(" at") {
            Some(before) if !last.contains(['.', '/', '\\']) => before.trim_end(),
            _ if Rule::parse(&fold(last)).is_some() => before.trim_end(),
            _ => break,
        };
    }
    (path, &text[path.len()..])
}

/// The text with its paths and names protected. Doing so twice changes nothing more.
pub fn protect_verbatim(text: &str) -> Cow<'_, str> {
    let holds =
        |word: &[u8]| text.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word));
    if !holds(b"file") && !holds(b"names") {
        return text.into();
    }
    let (mut out, mut rest, mut before) = (String::new(), trim(text), ["", ""]);
    while !rest.is_empty() {
        let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        out.extend([" ", word]);
        rest = trim(after);
        let follows_game = || {
            let [before, last] = before.map(|word| fold(word.rsplit('+').next().unwrap_or(word)));
            GraphGame::ending(&before, &last).is_some()
        };
        if word.eq_ignore_ascii_case("names") {
            while is_quoted(rest) {
                let (name, after) = split_word(rest);
                push_protected(&mut out, name);
                rest = after;
            }
        } else if word.eq_ignore_ascii_case("file")
            && !rest.is_empty()
            && !rest.starts_with(MARK)
            && follows_game()
        {
            let (path, after) = split_path(rest);
            push_protected(&mut out, path);
            rest = trim(after);
        }
        before = [before[1], word];
    }
    out.into()
}
