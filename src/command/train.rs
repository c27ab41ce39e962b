//! `train` and `forget`.

use std::time::Duration;

use super::arguments::{contender, distinct_name, games_and_starts};
use super::{MISUSED, bare};
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::machine::clock;
use crate::message::{Learning, Pictured, Refusal, Trained};
use crate::player::{Level, Opponent, Policy, PolicyError, Starts, Training};
use crate::script::ScriptPolicy;
use crate::store::export::{CsvTable, ExportFile, ExportFormat, Exported, Plot, PlotAxis};

/// What is learnt is stored this often, and no other instance may change it meanwhile.
const BATCH: Duration = Duration::from_millis(250);
/// Long enough for an instance that is waiting to take its turn.
const BETWEEN_BATCHES: Duration = Duration::from_millis(3);

fn learner(app: &App, arguments: &Arguments) -> Result<ScriptPolicy, Refusal> {
    match contender(app, arguments.word().ok_or(MISUSED)?)? {
        Opponent::Script { address, .. } => Ok(app.host.policy(&address)?),
        other => Err(Refusal::CannotLearn(other.name().into())),
    }
}

/// The learner's name, and its rival's name and policy unless that is the learner itself.
type Sides = (String, Option<(String, Box<dyn Policy>)>);

fn sides(app: &App, own: &ScriptPolicy, typed: [&str; 2]) -> Result<Sides, Refusal> {
    let learner = Opponent::Script { name: own.name().into(), address: own.address().into() };
    let rival = match bare(typed[1]).as_str() {
        "itself" | "self" => learner.clone(),
        _ => contender(app, typed[1])?,
    };
    if rival == learner {
        return Ok((own.name().into(), None));
    }
    let policy = app.policy(&rival).map_err(|error| Refusal::Policy(error, None))?;
    let both = [learner, rival];
    let [name, against] = [0, 1].map(|at| distinct_name(&both, at, typed[at]));
    Ok((name, Some((against, policy))))
}

fn export_curve(app: &App, file: ExportFile, report: &Trained) -> Result<Exported, Refusal> {
    Ok(match file.format {
        ExportFormat::Csv | ExportFormat::BFile => {
            let mut table = CsvTable::new(file, ["first_game", "last_game", "wins", "share"])?;
            for part in &report.curve {
                let [first, last, wins] = [part.first, part.last, part.wins].map(|n| n.to_string());
                table.row([first, last, wins, format!("{:.4}", part.share())])?;
            }
            table.finish()?
        }
        ExportFormat::Svg => {
            let points: Vec<_> = report.curve.iter().map(|p| (p.last, p.percent())).collect();
            let games = points.last().map_or(0, |&(games, _)| games);
            let plot = Plot::new(PlotAxis::whole(0, games), PlotAxis::whole(0, 100));
            let labels = (app.plot_labels)(Pictured::Curve(report));
            file.write_picture(&plot.draw_line(&points, &labels))?
        }
    })
}

/// Whatever ends the games, what was learnt in them is stored.
fn play_games(
    app: &mut App,
    training: &mut Training,
    (own, other): (&ScriptPolicy, &dyn Policy),
    games: u64,
    starts: &Starts,
) -> CommandResult {
    while training.games() < games {
        let mut batch = || -> Result<(), PolicyError> {
            let until = clock::now() + BATCH;
            while training.games() < games && clock::now() < until {
                training.play_one([own, other], starts, &app.solver, &mut app.dice)?;
            }
            Ok(())
        };
        let (played, _) = app
            .memories
            .edit_stored(own.address(), |stored| own.with_memory(stored, &mut batch))?;
        played.map_err(|error| Refusal::Policy(error, None))?;
        clock::sleep(BETWEEN_BATCHES);
    }
    Ok(())
}

pub fn train(app: &mut App, arguments: &Arguments) -> CommandResult {
    let own = learner(app, arguments)?;
    let typed = arguments.words();
    let against = typed.get(1).copied().unwrap_or(Level::Medium.name());
    let (name, rival) = sides(app, &own, [typed[0], against])?;
    let (games, starts) = games_and_starts(app, arguments)?;
    let file = arguments.file().map(|path| app.export(path)).transpose()?;

    let mut training = Training::new(rival.is_none());
    let other = rival.as_ref().map_or(&own as &dyn Policy, |(_, policy)| &**policy);
    let ending = play_games(app, &mut training, (&own, other), games, &starts);
    if training.games() == 0 || matches!(ending, Err(Refusal::Store(_))) {
        return ending;
    }
    app.make_forget_final(own.address());
    let report = Box::new(Trained {
        name,
        against: rival.map(|(name, _)| name),
        curve: training.curve(),
        has_changed: training.has_changed(&starts),
        entries: app.memories.tidy(own.address())?,
        draws: training.draws,
        forfeits: training.forfeits,
    });
    let saved = ending.and_then(|()| file.map(|file| export_curve(app, file, &report)).transpose());
    let ending = saved.as_ref().map(drop).map_err(Refusal::clone);
    let (file, printed) = (saved.ok().flatten(), app.outbox.take_printed());
    app.send(Learning::Trained { report, file, printed });
    ending
}

pub fn forget(app: &mut App, arguments: &Arguments) -> CommandResult {
    app.forget(&learner(app, arguments)?)
}
