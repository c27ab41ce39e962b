//! `table`: the values of a game of two numbers, as a list, a CSV table or a map.

use super::MISUSED;
use super::arguments::rule_and_game;
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::game::{Axes, Nimber, Rule, TwoNumberGame};
use crate::message::{Answer, Pictured, Refusal, ValueTable};
use crate::solver::{Halt, NimberTime};
use crate::store::export::{CsvTable, ExportFormat, draw_map};
use crate::text::{Token, tokens};

const MAX_NUMBER: u64 = 5000;
const MAX_VALUES: u64 = 2_000_000;

/// The two largest numbers.
fn read_size(size: &str) -> Result<[u64; 2], Refusal> {
    match tokens(size)[..] {
        _ if size.contains(['.', ':']) => Err(MISUSED),
        [a, b] | [a, Token::Word("x"), b] => Ok([a.natural()?, b.natural()?]),
        ref other => Err(Refusal::Arguments(other.iter().find_map(|n| n.natural().err()))),
    }
}

/// Refuses a size that cannot be reached, before the smaller ones are solved for nothing.
fn check_size(app: &App, game: &TwoNumberGame, rule: Rule, [a, b]: [u64; 2]) -> CommandResult {
    if a.max(b) > MAX_NUMBER || (a + 1) * (b + 1) > MAX_VALUES {
        return Err(Refusal::TableTooLarge(MAX_NUMBER, MAX_VALUES));
    }
    let needed = (a + 1) * (b + 1) * size_of::<Option<Nimber>>() as u64;
    if needed > app.solver.budget().memory {
        return Err(Halt::OutOfMemory { needed: Some(needed) }.into());
    }
    game.position([a, b], rule)?.is_over()?;
    Ok(())
}

/// From the smallest position up, so that most options are solved already.
fn solve(
    app: &App,
    game: TwoNumberGame,
    rule: Rule,
    last: [u64; 2],
) -> Result<ValueTable, Refusal> {
    let (solver, mut nimber_time) = (&app.solver, NimberTime::default());
    let mut value = |at| -> Result<_, Refusal> {
        solver.control().check()?;
        let position = game.position(at, rule)?;
        Ok(match rule {
            Rule::Normal => Some(solver.nimber(&position)?),
            Rule::Misere => solver.misere_value(&position, &mut nimber_time)?.nimber(),
        })
    };
    let row = |a| {
        solver.control().reach_share(a, last[0] + 1);
        (0..=last[1]).map(|b| value([a, b])).collect()
    };
    let rows = (0..=last[0]).map(row).collect::<Result<_, _>>()?;
    Ok(ValueTable { game, rule, rows })
}

pub fn table(app: &mut App, arguments: &Arguments) -> CommandResult {
    let (rule, text) = rule_and_game(arguments)?;
    let (game, size) = TwoNumberGame::parse(&text, &app.host)?;
    let (last, only_losing) = (read_size(&size)?, arguments.has("losing"));
    let is_map = |path| matches!(ExportFormat::of(&app.path(path)), Ok(ExportFormat::Svg));
    // A nimber is a normal-play value. Who loses, which a map also shows, depends on the game.
    let rule = match rule {
        Some(named) => named,
        None if only_losing || arguments.file().is_some_and(is_map) => game.usual_rule()?,
        None => Rule::Normal,
    };
    app.say_how_read(arguments);
    check_size(app, &game, rule, last)?;
    let file = arguments.file().map(|path| app.export(path)).transpose()?;
    let table = solve(app, game, rule, last)?;
    let Some(file) = file else { return app.reply(Answer::Table { table, only_losing }) };
    let file = match file.format {
        ExportFormat::Csv if only_losing => {
            let header = match table.game.axes {
                Axes::RowsAndColumns => ["rows", "columns", "rule"],
                Axes::Heaps | Axes::State => ["first", "second", "rule"],
            };
            let mut csv = CsvTable::new(file, header)?;
            for [a, b] in table.losing_positions() {
                csv.row([&a.to_string(), &b.to_string(), rule.name()])?;
            }
            csv.finish()?
        }
        ExportFormat::Csv => {
            let corner = if rule == Rule::Misere { "misere_nimber" } else { "nimber" };
            let numbers = (0..=last[1]).map(|number| number.to_string());
            let mut csv = CsvTable::new(file, [corner.to_string()].into_iter().chain(numbers))?;
            for (number, row) in table.rows.iter().enumerate() {
                let values = row.iter().map(|value| value.map_or(String::new(), |n| n.to_string()));
                csv.row([number.to_string()].into_iter().chain(values))?;
            }
            csv.finish()?
        }
        ExportFormat::Svg => {
            file.write_picture(&draw_map(&table.rows, &(app.plot_labels)(Pictured::Table(&table))))?
        }
    };
    app.reply(Answer::TableExported { table, file, only_losing })
}
