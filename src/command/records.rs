//! `to FILE.csv`: the columns of each command's table, and the exports of `moves`, `history` and
//! `player`.

use std::iter::once;

use super::MISUSED;
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::game::{Move, Outcome};
use crate::machine::clock;
use crate::message::{Export, Look, Message, MoveList, Refusal, Rows, Snapshot};
use crate::player::{Event, FinishedGame, Mistake, Pair, Played, Side, Tally, Tournament};
use crate::store::export::{CsvTable, ExportFormat, kept_as_text, move_as_text};
use crate::store::{PlayerProgress, StoreError};

pub const GAMES: &str = "game,first,second,start,opener,winner,moves,forfeit";
pub const PAIRS: &str =
    "pair,first,second,games,first_wins,second_wins,first_forfeits,second_forfeits";
pub const MISTAKES: &str =
    "mistake,policy,position,played,played_description,winning,winning_description";
pub const MOVES: &str = "number,move,description,position,nimber,misere_nimber,wins";
const HISTORY: &str = "number,player,before,move,description,position";
const PLAYERS: &str = "number,player,wins,aided_wins,losses,streak,challenges_won,\
    challenges_unaided,drills_asked,drills_right,drill_level,daily_streak";

/// A scripted game's own words for a move that has been described.
fn description(chosen: &Move) -> String {
    kept_as_text(chosen.step().description().unwrap_or_default())
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn wins_cell(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "true",
        Outcome::Draw => "draw",
        Outcome::Loss => "false",
    }
}

/// A table whose first column numbers its rows from 1.
pub struct Records {
    table: CsvTable,
    count: u64,
}

impl Records {
    /// `None` if the arguments name no file.
    pub fn open(app: &App, arguments: &Arguments, header: &str) -> Result<Option<Self>, Refusal> {
        let Some(path) = arguments.file() else { return Ok(None) };
        if !matches!(ExportFormat::of(&app.path(path)), Ok(ExportFormat::Csv)) {
            return Err(StoreError::NotCsv.into());
        }
        Ok(Some(Self { table: CsvTable::new(app.export(path)?, header.split(','))?, count: 0 }))
    }

    fn add(&mut self, cells: &[&dyn ToString]) -> Result<(), StoreError> {
        self.count += 1;
        self.table
            .row(once(self.count.to_string()).chain(cells.iter().map(|cell| cell.to_string())))
    }

    pub fn finish(self, rows: Rows) -> Result<Export, Refusal> {
        Ok(Export { file: self.table.finish()?, count: self.count, rows })
    }

    pub fn add_game(&mut self, names: &[String; 2], game: &FinishedGame) -> Result<(), StoreError> {
        let [first, second] = names.each_ref().map(|name| kept_as_text(name));
        let (opener, forfeit) = (game.opener + 1, game.fault.is_some());
        let winner = or_empty(game.loser.map(|loser| 2 - loser));
        self.add(&[&first, &second, &game.start, &opener, &winner, &game.moves.len(), &forfeit])
    }

    pub fn write_pairs(mut self, names: &[String], result: &Tournament) -> Result<Export, Refusal> {
        let Tournament { games, wins, forfeits, .. } = result;
        for Pair([a, b]) in Pair::all(names.len()) {
            let (first, second) = (kept_as_text(&names[a]), kept_as_text(&names[b]));
            self.add(&[
                &first,
                &second,
                games,
                &wins[a][b],
                &wins[b][a],
                &forfeits[a][b],
                &forfeits[b][a],
            ])?;
        }
        self.finish(Rows::Pairs)
    }

    pub fn write_mistakes(mut self, name: &str, mistakes: &[Mistake]) -> Result<Export, Refusal> {
        for Mistake { position, played, winning } in mistakes {
            let (played, winning) = (played.clone().described()?, winning.clone().described()?);
            let words = [&played, &winning].map(description);
            let [played, winning] = [&played, &winning].map(move_as_text);
            self.add(&[&kept_as_text(name), position, &played, &words[0], &winning, &words[1]])?;
        }
        self.finish(Rows::Mistakes)
    }

    pub fn write_moves(mut self, list: MoveList) -> Result<Export, Refusal> {
        for listed in &list.moves {
            self.add(&[
                &move_as_text(&listed.chosen),
                &description(&listed.chosen),
                &listed.after,
                &or_empty(listed.worth.and_then(|worth| worth.nimber)),
                &or_empty(listed.misere.and_then(|value| value.nimber())),
                &or_empty(listed.outcome().map(wins_cell)),
            ])?;
        }
        self.finish(Rows::LegalMoves(Box::new(list)))
    }
}

/// `None` if a file is named, since writing one is more than looking.
pub fn look_at_history(now: &Snapshot, arguments: &Arguments) -> Option<Result<Message, Refusal>> {
    arguments.is_empty().then(|| Ok(Look::History(now.clone()).into()))
}

pub fn export_history(app: &mut App, arguments: &Arguments) -> CommandResult {
    let mut table = Records::open(app, arguments, HISTORY)?.ok_or(MISUSED)?;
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
        let written = chosen.map_or_else(|| "resign".into(), move_as_text);
        table.add(&[
            &side.number(),
            &before,
            &written,
            &or_empty(chosen.map(description)),
            &position,
        ])?;
    }
    app.reply(table.finish(Rows::PlayedMoves)?)
}

/// The columns of `PLAYERS` that follow the name, and then the draws.
fn progress_cells(progress: &PlayerProgress) -> [u128; 11] {
    let PlayerProgress { score, drill, drills, ladder, daily, .. } = progress;
    let games = |count: fn(&Tally) -> u64| score.total.values().map(count).map(u128::from).sum();
    let drills = || drills.values().chain([drill]);
    [
        games(|tally| tally.wins),
        games(|tally| tally.aided_wins),
        games(|tally| tally.losses),
        score.streak.into(),
        ladder.won().count() as u128,
        ladder.won().filter(|&won| ladder.is_won_unaided(won)).count() as u128,
        drills().map(|drill| u128::from(drill.asked)).sum(),
        drills().map(|drill| u128::from(drill.right)).sum(),
        drill.level.into(),
        daily.as_ref().map_or(0, |daily| daily.streak(clock::today())).into(),
        games(|tally| tally.draws),
    ]
}

/// One damaged file costs one player's figures, and not the class's.
pub fn players(app: &mut App, arguments: &Arguments) -> CommandResult {
    let everyone = app.all_progress()?;
    let tallies =
        everyone.iter().flat_map(|(_, progress)| progress).flat_map(|it| it.score.total.values());
    let has_draws = tallies.into_iter().any(|tally| tally.draws > 0);
    let header = format!("{PLAYERS}{}", if has_draws { ",draws" } else { "" });
    let mut table = Records::open(app, arguments, &header)?.ok_or(MISUSED)?;
    for (name, progress) in everyone {
        let figures = progress.map_or([None; 11], |progress| progress_cells(&progress).map(Some));
        let mut cells: Vec<_> = once(kept_as_text(&name)).chain(figures.map(or_empty)).collect();
        cells.pop_if(|_| !has_draws);
        table.add(&cells.iter().map(|cell| cell as &dyn ToString).collect::<Vec<_>>())?;
    }
    app.reply(table.finish(Rows::Players)?)
}
