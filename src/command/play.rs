//! Moves, and commands that steer a game.

use super::{MISUSED, words};
use crate::app::{App, CommandResult, Setup, Start};
use crate::game::{Move, MoveError, Position, Registry, Rule, Ruleset};
use crate::message::{Play, Refusal};
use crate::player::{Played, Score, Side, Tallies};
use crate::text::{number, past_tense, split_word};

pub fn read_move(app: &App, text: &str) -> Result<Move, Refusal> {
    app.check_turn()?;
    app.position().parse_move(text).map_err(|error| match error {
        MoveError::Fault(fault) => fault.into(),
        _ => Refusal::Move(error.clone(), app.position().suggestions(text, &error)),
    })
}

pub fn typed_move(app: &mut App, line: &str) -> CommandResult {
    app.play(read_move(app, line)?)
}

/// A line that was refused as a command, as a move in a scripted game's own words.
pub fn described_move(app: &mut App, line: &str, refusal: Refusal) -> CommandResult {
    if !app.position().has_script() || refusal.is_stop() || matches!(refusal, Refusal::Line(_)) {
        return Err(refusal);
    }
    let is_leave = matches!(split_word(&words(line)).0, "leave" | "left");
    let is_unknown = matches!(refusal, Refusal::UnknownCommand { nearest: None, .. });
    match app.position().parse_move(line) {
        Ok(_) | Err(MoveError::WhichMove { .. }) => typed_move(app, line),
        Err(_) if is_leave || is_unknown && begins_as_a_move(app, line) => typed_move(app, line),
        Err(_) => Err(refusal),
    }
}

/// Does the line begin with the same word as a reply or a legal move's description does?
fn begins_as_a_move(app: &App, line: &str) -> bool {
    let first = |text: &str| words(split_word(text).0).trim_end_matches(':').to_owned();
    let sample = app.position().example();
    let own = sample.as_ref().and_then(|chosen| chosen.step().description());
    let is_said = |verb: String| verb == first(line) || past_tense(&verb) == Some(&first(line));
    own.is_some_and(|own| is_said(first(own)))
        || matches!(first(line).as_str(), "you" | "computer" | "moved")
}

fn listed_move(app: &App, number: u64) -> Result<Move, Refusal> {
    app.check_turn()?;
    let moves = app.position().moves()?;
    let chosen = number.checked_sub(1).and_then(|index| moves.get(index.into()));
    chosen.ok_or(Refusal::NoSuchEntry { count: moves.count(), list: "moves" })
}

/// `play 2.3` can only mean the move itself.
fn either_move(app: &App, arguments: &str) -> Result<Move, Refusal> {
    match words(arguments).as_str() {
        "" => {
            app.check_turn()?;
            Err(MISUSED)
        }
        text => match number(text.strip_prefix("play ").unwrap_or(text)) {
            Ok(number) => listed_move(app, number),
            Err(_) => read_move(app, text),
        },
    }
}

pub fn play(app: &mut App, arguments: &str) -> CommandResult {
    app.play(either_move(app, arguments)?)
}

pub fn preview(app: &mut App, arguments: &str) -> CommandResult {
    if let Some(legal) = app.position().example().filter(|_| arguments.is_empty()) {
        app.check_turn()?;
        return Err(Refusal::Missing(legal.to_string()));
    }
    let played = Played::new(Side::Player, either_move(app, arguments)?, app.position())?;
    let after = app.position().after(&played.chosen);
    app.reply(Play::Preview { played, ends: after.is_over()?, after })
}

/// Takes "best of 5" out of the words, and gives its number.
fn take_best_of(words: &mut Vec<&str>) -> Result<Option<u64>, Refusal> {
    let Some(at) = words.windows(2).position(|pair| pair == ["best", "of"]) else {
        return Ok(None);
    };
    // The number may be two words, as in "twenty one".
    let read = |end: usize| {
        let text = words.get(at + 2..end)?.join(" ");
        Some((end, number(text.trim_end_matches(',')).ok()?))
    };
    let (end, length) = read(at + 4).or_else(|| read(at + 3)).ok_or(Refusal::SeriesLength)?;
    words.drain(at..end);
    if let Some(before) = at.checked_sub(1) {
        words[before] = words[before].trim_end_matches(',');
    }
    Ok(Some(length))
}

pub fn new(app: &mut App, typed: &str) -> CommandResult {
    let arguments = words(typed);
    let mut rest: Vec<&str> = arguments.split_whitespace().collect();
    let best_of = take_best_of(&mut rest)?;
    let order = |word: &str| match word {
        "first" => Some(Side::Player),
        "second" => Some(Side::Opponent),
        _ => None,
    };
    let openers: Vec<_> =
        rest.extract_if(.., |word| order(word).is_some()).filter_map(order).collect();
    let rules: Vec<_> = rest.iter().copied().filter_map(Rule::parse).collect();
    let others: Vec<_> = rest.iter().copied().filter(|word| Rule::parse(word).is_none()).collect();
    let start = match (&others[..], rules.len(), openers.len()) {
        (_, _, 2..) => return Err(MISUSED),
        ([] | ["game"], ..=1, _) => Start::Again,
        (["this"], ..=1, _) => Start::Here,
        (["random"], ..=1, _) => Start::Random,
        _ => Start::At(Position::parse_start(&rest.join(" "), &app.host)?),
    };
    app.say_how_read(typed);
    app.new_game(Setup {
        start,
        rule: rules.first().copied(),
        opener: openers.first().copied(),
        best_of,
    })
}

pub fn opponent(app: &mut App, arguments: &str) -> CommandResult {
    if arguments.is_empty() {
        return app.reply(Play::OpponentIs(app.game().opponent.clone()));
    }
    app.set_opponent(app.find_opponent(arguments)?)
}

pub fn retry(app: &mut App, _: &str) -> CommandResult {
    app.check_in_game()?;
    if app.game().awaits_policy() { app.proceed() } else { Err(Refusal::NothingToRetry) }
}

pub fn score(app: &mut App, arguments: &str) -> CommandResult {
    let score = app.progress().score.clone();
    match words(arguments).as_str() {
        "" => app.reply(Play::Score(Box::new(app.progress().clone()))),
        "reset" => {
            app.change_progress(|progress| progress.score = Score::default());
            app.reply(Play::ScoreReset(score))
        }
        name => {
            let name = if name == "sums" { Score::SUMS } else { name };
            let is_game = name == Score::SUMS
                || Ruleset::native_names().any(|native| native == name)
                || app.host.names().iter().any(|scripted| scripted == name);
            let tallies = score.by_game.get(name).cloned().or(is_game.then(Tallies::new));
            app.reply(Play::ScoreOfGame(name.into(), tallies.ok_or(MISUSED)?))
        }
    }
}
