//! Reading the arguments that several commands share: a position, a board, a heap game, a file.

use std::path::Path;

use super::{MISUSED, words};
use crate::app::App;
use crate::game::shape::{BoardKind, Shape};
use crate::game::{
    HeapSeries, NotationError, Position, Registry, Rule, parse_size, starts_with_game,
};
use crate::message::Refusal;
use crate::text::{number, split_word, unquote};

/// The given position, or the current one, perhaps under another rule.
pub fn subject(app: &App, arguments: &str) -> Result<Position, Refusal> {
    read_position(app, arguments, Position::parse)
}

/// The same, for playing from: a game's name alone is its usual start.
pub fn start(app: &App, arguments: &str) -> Result<Position, Refusal> {
    read_position(app, arguments, Position::parse_start)
}

fn read_position(
    app: &App,
    arguments: &str,
    parse: fn(&str, &dyn Registry) -> Result<Position, NotationError>,
) -> Result<Position, Refusal> {
    let text = words(arguments);
    let current = app.position().clone();
    let (first, second) = split_word(&text);
    Ok(match (first, second, Rule::parse(first).or(Rule::parse(second))) {
        ("" | "this", "", _) => current,
        ("this", _, Some(rule)) | (_, "" | "this", Some(rule)) => current.with_rule(rule),
        _ => parse(&text, &app.host).inspect(|_| app.say_how_read(arguments))?,
    })
}

/// The given board, or else the one being explored, or else the 4 by 4 grid.
pub fn board(app: &App, arguments: &str) -> Result<(BoardKind, Shape), Refusal> {
    let text = words(arguments);
    let explored = app.exploration().and_then(|explored| explored.position().board());
    let (kind, size) = match (split_word(&text), explored) {
        (("", _), Some((kind, shape))) => return Ok((kind, shape.with_bits(u64::MAX))),
        (("cram", size), _) => (BoardKind::Cram, size),
        (("grid", size), _) => (BoardKind::Grid, size),
        _ => (BoardKind::Grid, text.as_str()),
    };
    Ok((kind, parse_size(if size.is_empty() { "4x4" } else { size })?))
}

/// A heap game, the number after it if there is one, and the rule.
pub fn heap_series(app: &App, typed: &str) -> Result<(HeapSeries, Option<u64>, Rule), Refusal> {
    let text = words(typed);
    let mut rest: Vec<_> = text.split(' ').collect();
    let rules: Vec<_> =
        rest.extract_if(.., |word| Rule::parse(word).is_some()).filter_map(Rule::parse).collect();
    let rule = if rules.contains(&Rule::Misere) { Rule::Misere } else { Rule::Normal };
    if !rest.first().is_some_and(|name| starts_with_game(name)) {
        return Err(MISUSED);
    }
    let (series, rest) = HeapSeries::parse(&rest.join(" "), &app.host)?;
    app.say_how_read(typed);
    Ok((series, (!rest.is_empty()).then(|| number(&rest)).transpose()?, rule))
}

/// The text before the first word that is `keyword`, and the text after it as typed.
pub fn split_at_word<'a>(text: &'a str, keyword: &str) -> (&'a str, Option<&'a str>) {
    let text = text.trim_end();
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if words(word) == keyword {
            return (&text[..text.len() - rest.len()], Some(after));
        }
        rest = after;
    }
    (text, None)
}

/// The arguments before `to FILE`, and that file. "To" is also a word of sentences, and dictation's
/// spelling of 2, so it names a file only if a name with an ending follows.
pub fn split_file(arguments: &str) -> (&str, Option<&str>) {
    let (before, file) = split_at_word(arguments, "to");
    let has_ending = |typed: &&str| {
        let ending = Path::new(unquote(typed)).extension().and_then(|ending| ending.to_str());
        ending.is_some_and(|ending| ending.starts_with(char::is_alphabetic))
    };
    match file.filter(has_ending) {
        Some(path) => (before.trim_end(), Some(path)),
        None => (arguments, None),
    }
}
