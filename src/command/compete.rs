//! `match`, `tournament` and `audit`: how strong a policy is, and where it goes wrong.

use super::MISUSED;
use super::arguments::{contender, contest_start, games_and_starts, named_policy};
use super::records::{GAMES, MISTAKES, PAIRS, Records};
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::message::{Competition, Export, Refusal, Results, Rows};
use crate::player::{self, Contest, match_games};

pub const MAX_POLICIES: usize = 32;

pub fn contest(app: &mut App, arguments: &Arguments) -> CommandResult {
    let [first, second] = arguments.words()[..] else { return Err(MISUSED) };
    let ((first_name, first), (second_name, second)) =
        (named_policy(app, first)?, named_policy(app, second)?);
    let (games, starts) = games_and_starts(app, arguments)?;
    let mut file = Records::open(app, arguments, GAMES)?;
    let (names, policies) = ([first_name, second_name], [&*first, &*second]);
    let mut report = Contest::default();
    for game in match_games(policies, games, &starts, &app.solver, &mut app.dice) {
        let game = game.map_err(|error| Refusal::Policy(error, None))?;
        if let Some(file) = &mut file {
            file.add_game(&names, &game)?;
        }
        report.add(game);
    }
    let printed = app.outbox.take_printed();
    let results = Results::Match { names, report: Box::new(report) };
    reply(app, Competition { results, printed }, file.map(|file| file.finish(Rows::Games)))
}

pub fn tournament(app: &mut App, arguments: &Arguments) -> CommandResult {
    let opponents = arguments.words().into_iter().map(|name| contender(app, name));
    let opponents = opponents.collect::<Result<Vec<_>, _>>()?;
    if opponents.len() < 2 {
        return Err(MISUSED);
    }
    let (games, starts) = games_and_starts(app, arguments)?;
    let file = Records::open(app, arguments, PAIRS)?;
    let played = app.tournament(&opponents, games, &starts);
    let (report, printed) = played.map_err(|error| Refusal::Policy(error, None))?;
    let names: Vec<String> = opponents.iter().map(|each| each.name().into()).collect();
    let export = file.map(|file| file.write_pairs(&names, &report));
    reply(app, Competition { results: Results::Tournament { names, report }, printed }, export)
}

pub fn audit(app: &mut App, arguments: &Arguments) -> CommandResult {
    let (name, policy) = named_policy(app, arguments.word().ok_or(MISUSED)?)?;
    let start = contest_start(app, arguments)?;
    let file = Records::open(app, arguments, MISTAKES)?;
    let report = player::audit(&*policy, &start, &app.solver, &mut app.dice);
    let report = report.map_err(|(error, position)| Refusal::Policy(error, position))?;
    let export = file.map(|file| file.write_mistakes(&name, &report.failures));
    let (results, printed) = (Results::Audit { name, start, report }, app.outbox.take_printed());
    reply(app, Competition { results, printed }, export)
}

/// The results are told even if their file could not be finished.
fn reply(app: &App, told: Competition, export: Option<Result<Export, Refusal>>) -> CommandResult {
    app.send(told);
    export.map_or(Ok(()), |export| app.reply(export?))
}
