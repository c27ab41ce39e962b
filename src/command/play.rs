//! Moves, and commands that steer a game.

use super::MISUSED;
use super::arguments::random_model;
use super::people::choose_opponent;
use crate::app::{App, CommandResult, Setup, Start};
use crate::english::{Arguments, Question, SaidMove};
use crate::game::{Move, MoveError, Position, Registry, Ruleset};
use crate::message::{Daily, Play, Refusal};
use crate::player::{Played, Score, Side, Tallies};

/// The legal move that was meant. For half a move, the refusal asks for the rest, which then goes
/// to `command`, or else is played.
pub fn find_move(
    app: &App,
    said: &SaidMove,
    command: Option<&'static str>,
) -> Result<Move, Refusal> {
    app.check_turn()?;
    let position = app.position();
    said.find(position).map_err(|error| match error {
        MoveError::Fault(fault) => fault.into(),
        _ => {
            let half = said.is_half().then(|| said.clone());
            app.published.set_question(half.map(|half| Question::RestOfMove { half, command }));
            let legal = position.suggestions(said.part_in(position), &error);
            Refusal::Move(error, legal)
        }
    })
}

fn listed_move(app: &App, number: u64) -> Result<Move, Refusal> {
    app.check_turn()?;
    let moves = app.position().moves()?;
    let chosen = number.checked_sub(1).and_then(|index| moves.get(index.into()));
    chosen.ok_or(Refusal::NoSuchEntry { count: moves.count(), list: "moves" })
}

pub fn either_move(
    app: &App,
    arguments: &Arguments,
    command: Option<&'static str>,
) -> Result<Move, Refusal> {
    match (arguments.number(), arguments.said_move()) {
        (Some(number), _) => listed_move(app, number),
        (_, Some(said)) => find_move(app, said, command),
        _ => app.check_turn().and(Err(MISUSED)),
    }
}

pub fn play(app: &mut App, arguments: &Arguments) -> CommandResult {
    if arguments.has("that") {
        return app.play_proposed();
    }
    app.play(either_move(app, arguments, None)?)
}

pub fn preview(app: &mut App, arguments: &Arguments) -> CommandResult {
    if let Some(legal) = app.position().example().filter(|_| arguments.is_empty()) {
        app.check_turn()?;
        return Err(Refusal::Missing(legal.to_string()));
    }
    let played =
        Played::new(Side::Player, either_move(app, arguments, Some("preview"))?, app.position())?;
    app.propose(&played.chosen);
    let after = app.position().after(&played.chosen);
    after.lay_out();
    app.reply(Play::Preview { played, ends: after.is_over()?, after })
}

pub fn new(app: &mut App, arguments: &Arguments) -> CommandResult {
    let (rule, position) = arguments.rule_and_position();
    let start = match (position.as_str(), arguments.has("random")) {
        (_, true) => Start::Random(random_model(app, arguments)?),
        ("", _) if !arguments.has("this") => Start::Again,
        ("" | "this", _) => Start::Here,
        _ => Start::At(Position::parse_start(arguments.position().unwrap_or_default(), &app.host)?),
    };
    app.say_how_read(arguments);
    let orders = [("first", Side::Player), ("second", Side::Opponent)];
    let opener = orders.into_iter().find(|(word, _)| arguments.has(word)).map(|(_, side)| side);
    app.new_game(Setup { start, rule, opener, best_of: arguments.best_of() })
}

pub fn opponent(app: &mut App, arguments: &Arguments) -> CommandResult {
    match arguments.word() {
        Some(name) => choose_opponent(app, name, arguments.words().get(1).copied()),
        None => app.reply(Play::OpponentIs(app.game().opponent.clone())),
    }
}

pub fn retry(app: &mut App, _: &Arguments) -> CommandResult {
    app.check_in_game()?;
    if app.game().awaits_policy() { app.proceed() } else { Err(Refusal::NothingToRetry) }
}

pub fn score(app: &mut App, arguments: &Arguments) -> CommandResult {
    let score = app.progress().score.clone();
    match (arguments.word(), arguments.position()) {
        (None, None) => {
            app.send(Play::Score(Box::new(app.progress().clone())));
            match app.daily_streak() {
                0 => Ok(()),
                days => app.reply(Daily::Streak(days)),
            }
        }
        (Some(_), Some(_)) => Err(MISUSED),
        (Some("reset"), _) => app.reset_score(),
        (_, game) => {
            let name = game.unwrap_or(Score::SUMS);
            let is_game = name == Score::SUMS
                || Ruleset::native_names().any(|native| native == name)
                || app.host.names().iter().any(|scripted| scripted == name);
            let tallies = score.by_game.get(name).cloned().or(is_game.then(Tallies::new));
            app.reply(Play::ScoreOfGame(name.into(), tallies.ok_or(MISUSED)?))
        }
    }
}
