//! `train` and `forget`.

use std::time::Duration;

use super::arguments::split_at_word;
use super::contenders::{games_and_starts, opponent};
use super::script::split_script;
use super::{MISUSED, words};
use crate::app::{App, CommandResult};
use crate::machine::clock;
use crate::message::{Learning, Pictured, Refusal, Trained};
use crate::player::{Level, Opponent, Policy, PolicyError, Starts, Training};
use crate::script::ScriptPolicy;
use crate::store::export::{CsvTable, ExportFile, ExportFormat, Exported, Plot};

/// What is learnt is stored this often, and no other instance may change it meanwhile.
const BATCH: Duration = Duration::from_millis(250);
/// Long enough for an instance that is waiting to take its turn.
const BETWEEN_BATCHES: Duration = Duration::from_millis(3);

/// The script at the start of the text, and the rest.
fn learner<'a>(app: &App, text: &'a str) -> Result<(ScriptPolicy, &'a str), Refusal> {
    match opponent(app, text)? {
        (Opponent::Script { address, .. }, rest) => Ok((app.host.policy(&address)?, rest)),
        (other, _) => Err(Refusal::CannotLearn(other.name().into())),
    }
}

/// A name and a policy, or `None` for the learner itself.
type Rival = Option<(String, Box<dyn Policy>)>;

/// Reads `against B`, before or after the number of games, and gives the rest.
fn rival(app: &App, own: &ScriptPolicy, text: &str) -> Result<(Rival, String), Refusal> {
    let splits = ["against", "versus", "vs"].map(|word| split_at_word(text, word));
    let Some((before, Some(named))) = splits.into_iter().find(|(_, after)| after.is_some()) else {
        return Ok((Some((Level::Medium.name().into(), Box::new(Level::Medium))), text.into()));
    };
    let (name, rest) = split_script(app, named);
    if matches!(words(name).trim_end_matches(','), "itself" | "self") {
        return Ok((None, [before, rest].concat()));
    }
    let (other, rest) = opponent(app, named)?;
    let rest = [before, rest].concat();
    if matches!(&other, Opponent::Script { address, .. } if address == own.address()) {
        return Ok((None, rest));
    }
    let policy = app.policy(&other).map_err(|error| Refusal::Policy(error, None))?;
    Ok((Some((other.name().into(), policy)), rest))
}

fn export_curve(app: &App, file: ExportFile, report: &Trained) -> Result<Exported, Refusal> {
    Ok(match file.format {
        ExportFormat::Csv => {
            let mut table = CsvTable::new(file, ["first_game", "last_game", "wins", "share"])?;
            for part in &report.curve {
                let [first, last, wins] = [part.first, part.last, part.wins].map(|n| n.to_string());
                table.row([first, last, wins, format!("{:.4}", part.share())])?;
            }
            table.finish()?
        }
        ExportFormat::Svg => {
            let points: Vec<_> = report.curve.iter().map(|p| (p.last, p.percent())).collect();
            let plot = Plot::new(points.last().map_or(0, |&(games, _)| games), 100);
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

pub fn train(app: &mut App, arguments: &str) -> CommandResult {
    let (own, rest) = learner(app, arguments)?;
    let (rival, rest) = rival(app, &own, rest)?;
    let (rest, path) = split_at_word(&rest, "to");
    let (games, starts) = games_and_starts(app, rest.strip_prefix("for ").unwrap_or(rest))?;
    let file = path.map(|path| app.export(path)).transpose()?;

    let mut training = Training::new(rival.is_none());
    let other = rival.as_ref().map_or(&own as &dyn Policy, |(_, policy)| &**policy);
    let ending = play_games(app, &mut training, (&own, other), games, &starts);
    if training.games() == 0 || matches!(ending, Err(Refusal::Store(_))) {
        return ending;
    }
    app.make_forget_final(own.address());
    let report = Box::new(Trained {
        name: own.name().into(),
        against: rival.map(|(name, _)| name),
        curve: training.curve(),
        entries: app.memories.tidy(own.address())?,
        forfeits: training.forfeits,
    });
    let (file, ending) =
        match ending.and_then(|()| file.map(|file| export_curve(app, file, &report)).transpose()) {
            Ok(file) => (file, Ok(())),
            Err(refusal) => (None, Err(refusal)),
        };
    app.send(Learning::Trained { report, file, printed: app.outbox.take_printed() });
    ending
}

pub fn forget(app: &mut App, arguments: &str) -> CommandResult {
    let (own, "") = learner(app, arguments)? else { return Err(MISUSED) };
    app.forget(&own)
}
