//! rhai's own syntax errors, type names and symbols, as words that can be spoken.

use rhai::{LexError, ParseErrorType};

use super::{MESSAGE, NAME, cut};
use crate::render::words::symbol_name;
use crate::text::printable;

pub(super) fn syntax(error: &ParseErrorType) -> String {
    match error {
        ParseErrorType::UnexpectedEOF => {
            "The code ends too soon; look for a missing closing brace or value".into()
        }
        ParseErrorType::UnknownOperator(symbol) | ParseErrorType::Reserved(symbol)
            if symbol == "++" =>
        {
            "There is no plus plus; write plus equals 1".into()
        }
        ParseErrorType::Reserved(word) if word == "match" => {
            "The word match is reserved; play_match plays a match, and switch chooses among values"
                .into()
        }
        ParseErrorType::ExprTooDeep => "The expression is nested too deeply; break it up".into(),
        ParseErrorType::BadInput(LexError::UnterminatedString) => {
            "A string has no closing quote".into()
        }
        ParseErrorType::BadInput(LexError::MalformedNumber(_)) => {
            "This is not a valid number".into()
        }
        ParseErrorType::BadInput(LexError::MalformedChar(_)) => {
            "Single quotes hold one character; put a string in double quotes".into()
        }
        ParseErrorType::BadInput(LexError::UnexpectedInput(text))
            if text.starts_with(['“', '”', '‘', '’']) =>
        {
            "Unexpected curly quote; use a straight one".into()
        }
        ParseErrorType::BadInput(LexError::UnexpectedInput(text))
            if printable(text).trim().is_empty() || !text.is_ascii() =>
        {
            let code = text.chars().next().map_or(0, u32::from);
            format!("Unexpected character, Unicode {code:04X}; remove it")
        }
        error => spoken(&error.to_string(), MESSAGE),
    }
}

/// A type, from rhai's name for it.
pub(super) fn kind(type_name: &str) -> String {
    let known = match type_name {
        "i64" | "int" | "INT" | "integer" => "an integer",
        "f64" | "float" | "FLOAT" => "a decimal number",
        "bool" => "true or false",
        "char" => "a character",
        "()" => "nothing",
        "?" => "any value",
        "array" => "an array",
        "map" => "a map",
        "Fn" => "a function",
        "Position" => "a position",
        "Move" => "a move",
        "Options" => "a helper's options",
        "Split" => "a split",
        "Error" => "an error",
        "blob" => "a blob",
        "timestamp" => "a timestamp",
        other if other.to_lowercase().contains("string") => "a string",
        other if other.to_lowercase().contains("range") => "a range",
        other => return spoken(other, NAME),
    };
    known.into()
}

/// Speech drops or garbles most symbols, so in rhai's messages they become their names.
pub(super) fn spoken(text: &str, limit: usize) -> String {
    let text = cut(text, limit);
    let mut words = Vec::new();
    for word in text.split(' ') {
        // Punctuation at the end of a word is the sentence's own.
        let bare = word.trim_end_matches([',', ':', '.', '?', '!']);
        let bare =
            if bare.ends_with(|c: char| c.is_alphanumeric() || c == '\'') { bare } else { "" };
        let (bare, pause) = if bare.is_empty() { (word, "") } else { word.split_at(bare.len()) };
        let unquoted = bare.strip_prefix('\'').and_then(|bare| bare.strip_suffix('\''));
        let bare = unquoted.unwrap_or(bare);
        let has_letters = bare.contains(char::is_alphabetic);
        let named = bare.chars().map(|c| match symbol_name(c).filter(|_| c != '_') {
            Some(_) if has_letters && "-'().".contains(c) => c.to_string(),
            Some(name) => format!(" {name} "),
            None => c.to_string(),
        });
        let named: String = named.collect();
        words.push(named.split_whitespace().collect::<Vec<_>>().join(" ") + pause);
    }
    words.join(" ")
}
