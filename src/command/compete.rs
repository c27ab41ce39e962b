//! `match`, `tournament` and `audit`: how strong a policy is, and where it goes wrong.

use super::arguments::{split_at_word, split_file};
use super::contenders::{contender, games_and_starts, opponent, start};
use super::records::{GamesFile, MistakesFile, PairsFile};
use super::{MISUSED, words};
use crate::app::{App, CommandResult};
use crate::message::{Competition, Export, Refusal, Results};
use crate::player::{self, Contest, match_games};
use crate::text::{number, split_word};

const MAX_POLICIES: usize = 32;

pub fn contest(app: &mut App, arguments: &str) -> CommandResult {
    let (first_name, first, rest) = contender(app, arguments)?;
    let (second_name, second, rest) = contender(app, rest)?;
    let (rest, path) = split_file(rest);
    let (games, starts) = games_and_starts(app, rest)?;
    let mut file = path.map(|path| GamesFile::create(app, path)).transpose()?;
    let (names, policies) = ([first_name, second_name], [&*first, &*second]);
    let (solver, dice, failed) = (&app.solver, &mut app.dice, |error| Refusal::Policy(error, None));
    let report = match &mut file {
        None => player::contest(policies, games, &starts, solver, dice).map_err(failed)?,
        Some(file) => {
            let mut report = Contest::default();
            for game in match_games(policies, games, &starts, solver, dice) {
                let game = game.map_err(failed)?;
                file.add(&names, &game)?;
                report.add(game);
            }
            report
        }
    };
    let printed = app.outbox.take_printed();
    let results = Results::Match { names, report: Box::new(report) };
    reply(app, Competition { results, printed }, file.map(GamesFile::finish))
}

/// Does the text start with something other than a policy's name?
fn ends_the_names(text: &str) -> bool {
    let word = words(split_word(text).0);
    matches!(word.as_str(), "on" | "to")
        || !word.contains(char::is_alphabetic)
        || number(&word).is_ok()
}

pub fn tournament(app: &mut App, arguments: &str) -> CommandResult {
    let (mut opponents, mut rest) = (Vec::new(), arguments);
    while !ends_the_names(rest) {
        if opponents.len() == MAX_POLICIES {
            return Err(Refusal::TooManyPolicies(MAX_POLICIES));
        }
        let (next, after) = opponent(app, rest)?;
        opponents.push(next);
        rest = after;
    }
    if opponents.len() < 2 {
        return Err(MISUSED);
    }
    let (rest, path) = split_file(rest);
    let (games, starts) = games_and_starts(app, rest)?;
    let file = path.map(|path| PairsFile::create(app, path)).transpose()?;
    let played = app.tournament(&opponents, games, &starts);
    let (report, printed) = played.map_err(|error| Refusal::Policy(error, None))?;
    let names: Vec<String> = opponents.iter().map(|each| each.name().into()).collect();
    let export = file.map(|file| file.write(&names, &report));
    reply(app, Competition { results: Results::Tournament { names, report }, printed }, export)
}

pub fn audit(app: &mut App, arguments: &str) -> CommandResult {
    let (name, policy, rest) = contender(app, arguments)?;
    let (rest, path) = split_file(rest);
    let ("", on) = split_at_word(rest, "on") else { return Err(MISUSED) };
    let start = start(app, on)?;
    let file = path.map(|path| MistakesFile::create(app, path)).transpose()?;
    let report = player::audit(&*policy, &start, &app.solver, &mut app.dice);
    let report = report.map_err(|(error, position)| Refusal::Policy(error, position))?;
    let export = file.map(|file| file.write(&name, &report.failures));
    let (results, printed) = (Results::Audit { name, start, report }, app.outbox.take_printed());
    reply(app, Competition { results, printed }, export)
}

/// The results are told even if their file could not be finished.
fn reply(app: &App, told: Competition, export: Option<Result<Export, Refusal>>) -> CommandResult {
    app.send(told);
    export.map_or(Ok(()), |export| app.reply(export?))
}
