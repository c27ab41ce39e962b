//! Reading who plays, how often and from where, for the commands that set policies to play.

use super::arguments::{self, split_at_word};
use super::script::split_script;
use super::{MISUSED, words};
use crate::app::App;
use crate::game::{Position, Rule};
use crate::message::Refusal;
use crate::player::{Opponent, Policy, Starts};
use crate::text::{number, split_word};

const USUAL_GAMES: u64 = 100;
const MAX_GAMES: u64 = 100_000_000;

/// A level or a script from the start of the text, and the rest.
pub(super) fn opponent<'a>(app: &App, text: &'a str) -> Result<(Opponent, &'a str), Refusal> {
    let (name, rest) = split_script(app, text);
    if name.is_empty() {
        return Err(MISUSED);
    }
    // Names may be listed as in "easy, medium and hard".
    let listed = name.strip_suffix(',').and_then(|bare| app.find_opponent(bare).ok());
    let rest = match split_word(rest) {
        ("and", more) if app.host.policy("and").is_err() => more,
        _ => rest,
    };
    match listed.map_or_else(|| app.find_opponent(name), Ok)? {
        Opponent::Human => Err(Refusal::HumanPolicy),
        opponent => Ok((opponent, rest)),
    }
}

/// The same, as its name and a policy.
pub(super) fn contender<'a>(
    app: &App,
    text: &'a str,
) -> Result<(String, Box<dyn Policy>, &'a str), Refusal> {
    let (opponent, rest) = opponent(app, text)?;
    let policy = app.policy(&opponent).map_err(|error| Refusal::Policy(error, None))?;
    Ok((opponent.name().into(), policy, rest))
}

/// The given position, or else the one being explored, or else the game's start.
pub(super) fn start(app: &App, text: Option<&str>) -> Result<Position, Refusal> {
    let start = match text {
        Some("") => return Err(MISUSED),
        Some(text) => arguments::start(app, text)?,
        None => {
            app.exploration().map_or(app.game().start(), |explored| explored.position()).clone()
        }
    };
    if start.is_over()? { Err(Refusal::NoMovesLeft) } else { Ok(start) }
}

/// Reads `[GAMES] [on POSITION|random]`.
pub(super) fn games_and_starts(app: &App, text: &str) -> Result<(u64, Starts), Refusal> {
    let (games, on) = split_at_word(text, "on");
    let games = match words(games).trim_end_matches(" games") {
        "" => USUAL_GAMES,
        count => number(count)?,
    };
    if !(1..=MAX_GAMES).contains(&games) {
        return Err(Refusal::TooManyGames(MAX_GAMES));
    }
    let starts = match on.map(words).as_deref() {
        Some("random" | "random misere" | "misere random") => Starts::Random(Rule::Misere),
        Some("random normal" | "normal random") => Starts::Random(Rule::Normal),
        _ => Starts::Fixed(start(app, on)?),
    };
    Ok((games, starts))
}
