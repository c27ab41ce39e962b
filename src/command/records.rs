//! `to FILE.csv`: the columns of each command's table, and the exports of `moves` and `history`.

use super::MISUSED;
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::game::Move;
use crate::message::{Export, Look, Message, MoveList, Refusal, Rows, Snapshot};
use crate::player::{Event, FinishedGame, Mistake, Pair, Played, Side, Tournament};
use crate::store::StoreError;
use crate::store::export::Column::{Text, Value};
use crate::store::export::Records;

fn finish<const N: usize>(table: Records<N>, rows: Rows) -> Result<Export, Refusal> {
    let (file, count) = table.finish()?;
    Ok(Export { file, count, rows })
}

/// A scripted game's own words for a move that has been described.
fn description(chosen: &Move) -> &str {
    chosen.step().description().unwrap_or_default()
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The games of a match.
pub(super) struct GamesFile(Records<7>);

impl GamesFile {
    pub fn create(app: &App, path: &str) -> Result<Self, StoreError> {
        let columns = [
            Text("first"),
            Text("second"),
            Value("start"),
            Value("opener"),
            Value("winner"),
            Value("moves"),
            Value("forfeit"),
        ];
        app.export_records(path, "game", columns).map(Self)
    }

    pub fn add(&mut self, names: &[String; 2], game: &FinishedGame) -> Result<(), StoreError> {
        let sides = ["1", "2"];
        self.0.add([
            &names[0],
            &names[1],
            &game.start.to_string(),
            sides[game.opener],
            sides[1 - game.loser],
            &game.moves.len().to_string(),
            &game.fault.is_some().to_string(),
        ])
    }

    pub fn finish(self) -> Result<Export, Refusal> {
        finish(self.0, Rows::Games)
    }
}

/// The pairs of a tournament.
pub(super) struct PairsFile(Records<7>);

impl PairsFile {
    pub fn create(app: &App, path: &str) -> Result<Self, StoreError> {
        let columns = [
            Text("first"),
            Text("second"),
            Value("games"),
            Value("first_wins"),
            Value("second_wins"),
            Value("first_forfeits"),
            Value("second_forfeits"),
        ];
        app.export_records(path, "pair", columns).map(Self)
    }

    pub fn write(mut self, names: &[String], result: &Tournament) -> Result<Export, Refusal> {
        for Pair([a, b]) in Pair::all(names.len()) {
            self.0.add([
                &names[a],
                &names[b],
                &result.games.to_string(),
                &result.wins[a][b].to_string(),
                &result.wins[b][a].to_string(),
                &result.forfeits[a][b].to_string(),
                &result.forfeits[b][a].to_string(),
            ])?;
        }
        finish(self.0, Rows::Pairs)
    }
}

/// The mistakes of an audit.
pub(super) struct MistakesFile(Records<6>);

impl MistakesFile {
    pub fn create(app: &App, path: &str) -> Result<Self, StoreError> {
        let columns = [
            Text("policy"),
            Value("position"),
            Value("played"),
            Text("played_description"),
            Value("winning"),
            Text("winning_description"),
        ];
        app.export_records(path, "mistake", columns).map(Self)
    }

    pub fn write(mut self, name: &str, mistakes: &[Mistake]) -> Result<Export, Refusal> {
        for Mistake { position, played, winning } in mistakes {
            let (played, winning) = (played.clone().described()?, winning.clone().described()?);
            self.0.add([
                name,
                &position.to_string(),
                &played.to_string(),
                description(&played),
                &winning.to_string(),
                description(&winning),
            ])?;
        }
        finish(self.0, Rows::Mistakes)
    }
}

/// The legal moves of a position.
pub(super) struct MovesFile(Records<6>);

impl MovesFile {
    pub fn create(app: &App, path: &str) -> Result<Self, StoreError> {
        let columns = [
            Value("move"),
            Text("description"),
            Value("position"),
            Value("nimber"),
            Value("misere_nimber"),
            Value("wins"),
        ];
        app.export_records(path, "number", columns).map(Self)
    }

    pub fn write(mut self, list: MoveList) -> Result<Export, Refusal> {
        for listed in &list.moves {
            self.0.add([
                &listed.chosen.to_string(),
                description(&listed.chosen),
                &listed.after.to_string(),
                &or_empty(listed.worth.map(|(nimber, _)| nimber)),
                &or_empty(listed.misere.and_then(|value| value.nimber())),
                &or_empty(listed.wins()),
            ])?;
        }
        finish(self.0, Rows::LegalMoves(Box::new(list)))
    }
}

/// `None` if a file is named, since writing one is more than looking.
pub fn look_at_history(now: &Snapshot, arguments: &Arguments) -> Option<Result<Message, Refusal>> {
    arguments.is_empty().then(|| Ok(Look::History(now.clone()).into()))
}

pub fn export_history(app: &mut App, arguments: &Arguments) -> CommandResult {
    let path = arguments.file().ok_or(MISUSED)?;
    let columns =
        [Value("player"), Value("before"), Value("move"), Text("description"), Value("position")];
    let mut table = app.export_records(path, "number", columns)?;
    // Each side with its move, or with `None` for resigning.
    fn moved(played: &Played) -> (Side, Option<&Move>) {
        (played.side, Some(&played.chosen))
    }
    let (start, turns): (_, Vec<_>) = match app.exploration().map(|explored| explored.line()) {
        Some((start, moves)) => (start, moves.since(0).into_iter().map(moved).collect()),
        None => {
            let turns = app.game().events().since(0).into_iter().map(|event| match event {
                Event::Moved { played, .. } => moved(played),
                Event::Resigned(side) => (*side, None),
            });
            (app.game().start(), turns.collect())
        }
    };
    let mut position = start.clone();
    for (side, chosen) in turns {
        let before = position.to_string();
        if let Some(chosen) = chosen {
            position.play(chosen);
        }
        table.add([
            &side.number().to_string(),
            &before,
            &chosen.map_or_else(|| "resign".into(), Move::to_string),
            chosen.map_or("", description),
            &position.to_string(),
        ])?;
    }
    app.reply(finish(table, Rows::PlayedMoves)?)
}
