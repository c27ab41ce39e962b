//! `table`: the values for two numbers or two letters, as a list, a CSV table or a map.

use std::iter::once;

use super::MISUSED;
use super::arguments::{or_needs_letters, rule_and_game};
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::game::{Axes, PositionPattern, PositionTable, Rule, TwoNumberGame};
use crate::message::{Answer, Pictured, Refusal, ValueTable};
use crate::store::StoreError;
use crate::store::export::{CsvTable, ExportFile, ExportFormat, Exported, draw_map};
use crate::text::{Token, tokens};

/// The two largest numbers.
fn read_size(game: &TwoNumberGame, size: &str) -> Result<[u64; 2], Refusal> {
    match tokens(size)[..] {
        _ if size.contains(['.', ':']) => Err(MISUSED),
        [a, b] | [a, Token::Word("x"), b] => Ok([a.natural()?, b.natural()?]),
        ref other => {
            let numbers: Vec<_> = other.iter().map(|n| n.natural()).collect::<Result<_, _>>()?;
            let is_too_many = numbers.len() > 2;
            let game = game.name().into();
            Err(if is_too_many { Refusal::NeedsLetters("table", game, numbers) } else { MISUSED })
        }
    }
}

fn read(app: &App, arguments: &Arguments) -> Result<PositionTable, Refusal> {
    let ranges = arguments.ranges();
    if !ranges.is_empty() {
        let pattern = PositionPattern::parse(&arguments.rule_and_position().1, &ranges, 2)?;
        return Ok(PositionTable::Pattern(pattern));
    }
    let (game, size) = TwoNumberGame::parse(&rule_and_game(arguments)?.1, &app.host)?;
    let last = read_size(&game, &size)?;
    Ok(PositionTable::Game(game, last))
}

pub fn table(app: &mut App, arguments: &Arguments) -> CommandResult {
    let (positions, only_losing) = (read(app, arguments)?, arguments.has("losing"));
    let file = arguments.file().map(|path| app.export(path)).transpose()?;
    let is_map = file.as_ref().is_some_and(|file| file.format == ExportFormat::Svg);
    // A nimber is a normal-play value. Who loses, which a map also shows, depends on the game.
    let rule = match arguments.rule_and_position().0 {
        Some(named) => named,
        None if only_losing || is_map => positions.usual_rule(&app.host)?,
        None => Rule::Normal,
    };
    app.say_how_read(arguments);
    let rows = app.solver.table(&positions, &app.host, rule);
    let rows = rows.map_err(|error| or_needs_letters(app, arguments, "table", error.into()))?;
    let table = ValueTable { positions, rule, rows };
    let Some(file) = file else { return app.reply(Answer::Table { table, only_losing }) };
    let file = if is_map {
        let labels = (app.plot_labels)(Pictured::Table(&table));
        file.write_picture(&draw_map(&table.rows, table.positions.first(), &labels))?
    } else if only_losing {
        export_losing(&table, file)?
    } else {
        export_rows(&table, file)?
    };
    app.reply(Answer::TableExported { table, file, only_losing })
}

fn export_losing(table: &ValueTable, file: ExportFile) -> Result<Exported, StoreError> {
    let [down, across] = match &table.positions {
        PositionTable::Pattern(pattern) => [0, 1].map(|side| pattern.ranges()[side].letter.into()),
        PositionTable::Game(game, _) => match game.axes {
            Axes::RowsAndColumns => ["rows", "columns"].map(String::from),
            Axes::Heaps | Axes::State => ["first", "second"].map(String::from),
        },
    };
    let mut csv = CsvTable::new(file, [&down, &across, "rule"])?;
    for [a, b] in table.losing_positions() {
        csv.row([&a.to_string(), &b.to_string(), table.rule.name()])?;
    }
    csv.finish()
}

fn export_rows(table: &ValueTable, file: ExportFile) -> Result<Exported, StoreError> {
    let corner = if table.rule == Rule::Misere { "misere_nimber" } else { "nimber" };
    let [down, across] = table.positions.ranges();
    let numbers = across.map(|number| number.to_string());
    let mut csv = CsvTable::new(file, once(corner.to_string()).chain(numbers))?;
    for (number, row) in down.zip(&table.rows) {
        let values = row.iter().map(|value| value.map_or(String::new(), |n| n.to_string()));
        csv.row(once(number.to_string()).chain(values))?;
    }
    csv.finish()
}
