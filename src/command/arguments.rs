//! The arguments that several commands share, as what they stand for: a position, a board, a
//! game, or policies and where they play from.

use super::MISUSED;
use crate::app::App;
use crate::english::Arguments;
use crate::game::shape::{BoardKind, Shape};
use crate::game::{
    Contents, NotationError, Part, Position, Registry, Rule, numbers_needed, parse_size,
    starts_with_game,
};
use crate::message::Refusal;
use crate::player::{Dice, Opponent, Starts, random_start};
use crate::script::{Problem, ScriptError};
use crate::solver::SolveError;
use crate::text::{fold, printable, split_word, unquote};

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
        Contents::Piles(_) | Contents::State(_) | Contents::Graph(_) => None,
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

/// The rule if one is named, and notation that starts with a game.
pub fn rule_and_game(arguments: &Arguments) -> Result<(Option<Rule>, String), Refusal> {
    let (rule, game) = arguments.rule_and_position();
    starts_with_game(&game).then_some((rule, game)).ok_or(MISUSED)
}

/// A script that was given fewer numbers than its positions have fails in words of its own, which
/// do not say that the command has a form for it.
pub fn or_needs_letters(
    app: &App,
    arguments: &Arguments,
    command: &'static str,
    refusal: Refusal,
) -> Refusal {
    let Refusal::Solve(SolveError::Fault(fault)) = &refusal else { return refusal };
    let may_lack_numbers = fault.downcast_ref().is_some_and(|error: &ScriptError| {
        matches!(*error.problem, Problem::Index { .. } | Problem::Thrown(_))
    });
    if !may_lack_numbers || !arguments.ranges().is_empty() {
        return refusal;
    }
    let (text, given) = (arguments.rule_and_position().1, if command == "table" { 2 } else { 1 });
    match numbers_needed(&text, &app.host).filter(|&(_, count)| count > given) {
        Some((game, count)) => Refusal::NeedsLetters(command, game, vec![5; count]),
        None => refusal,
    }
}

/// A level or a script.
pub fn contender(app: &App, name: &str) -> Result<Opponent, Refusal> {
    match app.find_opponent(name)? {
        Opponent::Human(_) => Err(Refusal::HumanPolicy),
        opponent => Ok(opponent),
    }
}

/// An opponent's own name, or what was typed for it if another opponent has that name too.
pub fn distinct_name(opponents: &[Opponent], index: usize, typed: &str) -> String {
    let own = &opponents[index];
    let is_namesake = |other: &Opponent| other != own && fold(other.name()) == fold(own.name());
    match own {
        Opponent::Script { .. } if opponents.iter().any(is_namesake) => printable(unquote(typed)),
        _ => own.name().into(),
    }
}

/// What `random` draws from: the game that is named, or else the game in hand.
pub fn random_model(app: &App, arguments: &Arguments) -> Result<Position, Refusal> {
    let (rule, game) = arguments.rule_and_position();
    let is_piles = |part: &Part| match part.contents() {
        Contents::Piles(_) => true,
        Contents::Board(..) | Contents::State(_) | Contents::Graph(_) => false,
    };
    let has_piles = |typed: Position| typed.parts().iter().any(is_piles);
    let model = match game.as_str() {
        "" | "this" => app.random_model(),
        // Piles are drawn afresh, so any sizes that were typed for them would be ignored.
        _ if Position::parse(&game, &app.host).is_ok_and(has_piles) => return Err(MISUSED),
        _ => Position::parse_start(&game, &app.host)?,
    };
    if random_start(&model, &mut Dice::new(0, 0))?.is_over()? {
        return Err(Refusal::NoMovesLeft);
    }
    let rule = rule.unwrap_or(model.rule());
    Ok(model.with_rule(rule))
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
    let starts = match arguments.has_link("random") {
        true => Starts::Random { model: random_model(app, arguments)?, seed: None },
        false => Starts::Fixed(contest_start(app, arguments)?),
    };
    Ok((games, starts))
}
