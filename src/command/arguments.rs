//! The arguments that several commands share, as what they stand for: a position, a board, a heap
//! game, or policies and where they play from.

use super::MISUSED;
use crate::app::App;
use crate::english::Arguments;
use crate::game::shape::{BoardKind, Shape};
use crate::game::{
    Contents, HeapSeries, NotationError, Part, Position, Registry, Rule, parse_size,
    starts_with_game,
};
use crate::message::Refusal;
use crate::player::{Opponent, Policy, Starts};
use crate::text::{number, split_word};

const USUAL_GAMES: u64 = 100;
const MAX_GAMES: u64 = 100_000_000;

/// The given position, or the current one, perhaps under another rule.
pub fn subject(app: &App, arguments: &Arguments) -> Result<Position, Refusal> {
    position(app, arguments, Position::parse)
}

/// The same, for playing from: a game's name alone is its usual start.
pub fn start(app: &App, arguments: &Arguments) -> Result<Position, Refusal> {
    position(app, arguments, Position::parse_start)
}

fn position(
    app: &App,
    arguments: &Arguments,
    parse: fn(&str, &dyn Registry) -> Result<Position, NotationError>,
) -> Result<Position, Refusal> {
    let (current, (rule, rest)) = (app.position(), arguments.rule_and_position());
    match arguments.position().filter(|_| !matches!(rest.as_str(), "" | "this")) {
        Some(notation) => Ok(parse(notation, &app.host).inspect(|_| app.say_how_read(arguments))?),
        None => Ok(current.clone().with_rule(rule.unwrap_or(current.rule()))),
    }
}

/// The part's board, if it has one whose squares can be filled and emptied.
pub fn editable(part: &Part) -> Option<(BoardKind, Shape)> {
    match part.contents() {
        Contents::Board(kind, shape) => Some((kind, shape)),
        Contents::Piles(_) | Contents::State(_) => None,
    }
}

/// The board that is being explored, if that is all there is.
pub fn explored_board(app: &App) -> Option<(BoardKind, Shape)> {
    editable(app.exploration()?.position().only_part()?)
}

/// The given board, or else the one being explored, or else the 4 by 4 grid.
pub fn board(app: &App, arguments: &Arguments) -> Result<(BoardKind, Shape), Refusal> {
    let text = arguments.position().unwrap_or_default();
    let (kind, size) = match (split_word(text), explored_board(app)) {
        (("", _), Some((kind, shape))) => return Ok((kind, shape.with_bits(u64::MAX))),
        (("cram", size), _) => (BoardKind::Cram, size),
        (("grid", size), _) => (BoardKind::Grid, size),
        _ => (BoardKind::Grid, text),
    };
    Ok((kind, parse_size(if size.is_empty() { "4x4" } else { size })?))
}

/// The rule, which is normal play unless one is named, and notation that starts with a game.
pub fn rule_and_game(arguments: &Arguments) -> Result<(Rule, String), Refusal> {
    let (rule, game) = arguments.rule_and_position();
    starts_with_game(&game).then(|| (rule.unwrap_or(Rule::Normal), game)).ok_or(MISUSED)
}

/// A heap game, the number after it if there is one, and the rule.
pub fn heap_series(
    app: &App,
    arguments: &Arguments,
) -> Result<(HeapSeries, Option<u64>, Rule), Refusal> {
    let (rule, game) = rule_and_game(arguments)?;
    let (series, rest) = HeapSeries::parse(&game, &app.host)?;
    let last = (!rest.is_empty()).then(|| number(&rest)).transpose()?;
    app.say_how_read(arguments);
    Ok((series, last, rule))
}

/// A level or a script.
pub fn contender(app: &App, name: &str) -> Result<Opponent, Refusal> {
    match app.find_opponent(name)? {
        Opponent::Human => Err(Refusal::HumanPolicy),
        opponent => Ok(opponent),
    }
}

/// The same, as its name and a policy.
pub fn named_policy(app: &App, name: &str) -> Result<(String, Box<dyn Policy>), Refusal> {
    let opponent = contender(app, name)?;
    let policy = app.policy(&opponent).map_err(|error| Refusal::Policy(error, None))?;
    Ok((opponent.name().into(), policy))
}

/// The given position, or else the one being explored, or else the game's start.
pub fn contest_start(app: &App, arguments: &Arguments) -> Result<Position, Refusal> {
    let start = match (arguments.position(), app.exploration()) {
        _ if arguments.has_link("random") => return Err(MISUSED),
        (Some(_), _) | (_, Some(_)) => start(app, arguments)?,
        (None, None) => app.game().start().clone(),
    };
    if start.is_over()? { Err(Refusal::NoMovesLeft) } else { Ok(start) }
}

pub fn games_and_starts(app: &App, arguments: &Arguments) -> Result<(u64, Starts), Refusal> {
    let games = arguments.number().unwrap_or(USUAL_GAMES);
    if !(1..=MAX_GAMES).contains(&games) {
        return Err(Refusal::TooManyGames(MAX_GAMES));
    }
    let starts = match arguments.rule_and_position() {
        (rule, rest) if arguments.has_link("random") && rest.is_empty() => {
            Starts::Random(rule.unwrap_or(Rule::Misere))
        }
        _ => Starts::Fixed(contest_start(app, arguments)?),
    };
    Ok((games, starts))
}
