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

struct WantedTable {
    game: TwoNumberGame,
    last: [u64; 2],
    rule: Rule,
}

impl WantedTable {
    fn of(app: &App, arguments: &Arguments) -> Result<Self, Refusal> {
        let (rule, text) = rule_and_game(arguments)?;
        let (game, size) = TwoNumberGame::parse(&text, &app.host)?;
        let last = match tokens(&size)[..] {
            _ if size.contains(['.', ':']) => return Err(MISUSED),
            [a, b] | [a, Token::Word("x"), b] => [a.natural()?, b.natural()?],
            ref other => {
                return Err(other
                    .iter()
                    .find_map(|n| n.natural().err())
                    .map_or(MISUSED, Refusal::from));
            }
        };
        app.say_how_read(arguments);
        Ok(Self { game, last, rule })
    }

    /// Refuses a size that cannot be reached, before the smaller ones are solved for nothing.
    fn check_size(&self, app: &App) -> CommandResult {
        let [a, b] = self.last;
        if a.max(b) > MAX_NUMBER || (a + 1) * (b + 1) > MAX_VALUES {
            return Err(Refusal::TableTooLarge(MAX_NUMBER, MAX_VALUES));
        }
        let needed = (a + 1) * (b + 1) * size_of::<Option<Nimber>>() as u64;
        if needed > app.solver.budget().memory {
            return Err(Halt::OutOfMemory { needed: Some(needed) }.into());
        }
        self.game.position(self.last, self.rule)?.is_over()?;
        Ok(())
    }

    /// From the smallest position up, so that most options are solved already.
    fn solve(self, app: &App) -> Result<ValueTable, Refusal> {
        let Self { game, last: [last_row, last_column], rule, .. } = self;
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
            solver.control().reach_share(a, last_row + 1);
            (0..=last_column).map(|b| value([a, b])).collect()
        };
        let rows = (0..=last_row).map(row).collect::<Result<_, _>>()?;
        Ok(ValueTable { game, rule, rows })
    }
}

pub fn table(app: &mut App, arguments: &Arguments) -> CommandResult {
    let (request, only_losing) = (WantedTable::of(app, arguments)?, arguments.has("losing"));
    request.check_size(app)?;
    let Some(path) = arguments.file() else {
        return app.reply(Answer::Table { table: request.solve(app)?, only_losing });
    };
    let file = app.export(path)?;
    let (table, file) = match file.format {
        ExportFormat::Csv if only_losing => {
            let header = match request.game.axes {
                Axes::RowsAndColumns => ["rows", "columns"],
                Axes::Heaps | Axes::State => ["first", "second"],
            };
            let (mut csv, table) = (CsvTable::new(file, header)?, request.solve(app)?);
            for pair in table.losing_positions() {
                csv.row(pair.map(|number| number.to_string()))?;
            }
            (table, csv.finish()?)
        }
        ExportFormat::Csv => {
            let corner = if request.rule == Rule::Misere { "misere_nimber" } else { "nimber" };
            let numbers = (0..=request.last[1]).map(|number| number.to_string());
            let mut csv = CsvTable::new(file, [corner.to_string()].into_iter().chain(numbers))?;
            let table = request.solve(app)?;
            for (number, row) in table.rows.iter().enumerate() {
                let values = row.iter().map(|value| value.map_or(String::new(), |n| n.to_string()));
                csv.row([number.to_string()].into_iter().chain(values))?;
            }
            (table, csv.finish()?)
        }
        ExportFormat::Svg => {
            let table = request.solve(app)?;
            // The map always marks the losing positions.
            let svg = draw_map(&table.rows, &(app.plot_labels)(Pictured::Table(&table)));
            (table, file.write_picture(&svg)?)
        }
    };
    app.reply(Answer::TableExported { table, file, only_losing })
}
