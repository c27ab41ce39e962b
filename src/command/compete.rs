//! `match`, `tournament` and `audit`: how strong a policy is, and where it goes wrong.

use super::MISUSED;
use super::arguments::{contender, contest_start, distinct_name, games_and_starts};
use super::records::{GAMES, MISTAKES, PAIRS, Records};
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::message::{Competition, Export, Refusal, Results, Rows};
use crate::player::{self, Contest, Opponent, Policy, match_games};

pub const MAX_POLICIES: usize = 32;

fn policy(app: &App, opponent: &Opponent) -> Result<Box<dyn Policy>, Refusal> {
    app.policy(opponent).map_err(|error| Refusal::Policy(error, None))
}

pub fn contest(app: &mut App, arguments: &Arguments) -> CommandResult {
    let typed @ [first, second] = &arguments.words()[..] else { return Err(MISUSED) };
    let opponents = [contender(app, first)?, contender(app, second)?];
    let names = [0, 1].map(|at| distinct_name(&opponents, at, typed[at]));
    let (first, second) = (policy(app, &opponents[0])?, policy(app, &opponents[1])?);
    let (games, starts) = games_and_starts(app, arguments)?;
    let mut file = Records::open(app, arguments, GAMES)?;
    let (policies, mut report) = ([&*first, &*second], Contest::default());
    for game in match_games(policies, games, &starts, &app.solver, &mut app.dice) {
        let game = game.map_err(|error| Refusal::Policy(error, None))?;
        if let Some(file) = &mut file {
            file.add_game(&names, &game)?;
        }
        report.add(game);
    }
    report.close(policies, &starts);
    report.first_loss.iter().flatten().for_each(|lost| lost.start.outline());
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
    let typed = arguments.words().into_iter().enumerate();
    let names: Vec<_> = typed.map(|(at, typed)| distinct_name(&opponents, at, typed)).collect();
    let export = file.map(|file| file.write_pairs(&names, &report));
    reply(app, Competition { results: Results::Tournament { names, report }, printed }, export)
}

pub fn audit(app: &mut App, arguments: &Arguments) -> CommandResult {
    let opponent = contender(app, arguments.word().ok_or(MISUSED)?)?;
    let (name, policy) = (opponent.name().to_owned(), policy(app, &opponent)?);
    let start = contest_start(app, arguments)?;
    let file = Records::open(app, arguments, MISTAKES)?;
    let report = player::audit(&*policy, &start, &app.solver, &mut app.dice);
    let report = report.map_err(|(error, position)| Refusal::Policy(error, position))?;
    start.outline();
    report.smallest.iter().for_each(|mistake| mistake.position.lay_out());
    let export = file.map(|file| file.write_mistakes(&name, &report.failures));
    let (results, printed) = (Results::Audit { name, start, report }, app.outbox.take_printed());
    reply(app, Competition { results, printed }, export)
}

/// The results are told even if their file could not be finished.
fn reply(app: &App, told: Competition, export: Option<Result<Export, Refusal>>) -> CommandResult {
    app.send(told);
    export.map_or(Ok(()), |export| app.reply(export?))
}
