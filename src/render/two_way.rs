//! A table of values for two numbers or two letters, in words.

use super::family::game_name;
use super::reply::Reply;
use super::sequence::{PER_LINE, largest_sentence, listed, noun, pattern_name};
use super::storage::saved;
use super::text::Text;
use super::words::counted;
use crate::game::{Axes, MAX_LIST, PositionTable, Rule};
use crate::message::ValueTable;
use crate::store::export::{Exported, Labels};

/// A row of more characters than this is too long to hear as one line.
const LONG_ROW: usize = 90;
/// How many losing positions a picture's description names.
const DESCRIBED: usize = 20;

fn pair(table: &ValueTable, [a, b]: [u64; 2]) -> String {
    match &table.positions {
        PositionTable::Game(game, _) if game.axes == Axes::RowsAndColumns => format!("{a} by {b}"),
        _ => format!("{a} and {b}"),
    }
}

fn name(table: &ValueTable) -> Text {
    match &table.positions {
        PositionTable::Game(game, _) => game_name(game.name()),
        PositionTable::Pattern(pattern) => pattern_name(pattern),
    }
}

/// What the numbers down and across are called.
fn sides(table: &ValueTable) -> [String; 2] {
    let names = match &table.positions {
        PositionTable::Pattern(pattern) => {
            return [0, 1].map(|side| pattern.ranges()[side].letter.into());
        }
        PositionTable::Game(game, _) => match game.axes {
            Axes::Heaps => ["First heap", "Second heap"],
            Axes::RowsAndColumns => ["Rows", "Columns"],
            Axes::State => ["First number", "Second number"],
        },
    };
    names.map(String::from)
}

/// "two heaps up to 5 and 8".
fn extent(table: &ValueTable) -> String {
    let what = match &table.positions {
        PositionTable::Pattern(pattern) => {
            let ranges = pattern.ranges().iter();
            let ranges = ranges.map(|it| format!("{} from {} to {}", it.letter, it.first, it.last));
            return format!("positions with {}", ranges.collect::<Vec<_>>().join(" and "));
        }
        PositionTable::Game(game, _) => match game.axes {
            Axes::Heaps => "two heaps",
            Axes::RowsAndColumns => "boards",
            Axes::State => "positions",
        },
    };
    format!("{what} up to {}", pair(table, table.positions.last()))
}

fn under(table: &ValueTable) -> &'static str {
    if table.rule == Rule::Misere { "under misère" } else { "under normal play" }
}

fn title(table: &ValueTable) -> Text {
    text!("{}: {}s of {}", name(table), noun(table.rule), extent(table))
}

fn largest(table: &ValueTable) -> String {
    let top = table.cells().filter_map(|(_, value)| value).max().unwrap_or_default();
    let first = table.cells().find(|(_, value)| *value == Some(top)).map(|(at, _)| at);
    let first = first.unwrap_or(table.positions.first());
    let unknown = table.cells().filter(|(_, value)| value.is_none()).count();
    largest_sentence(top, &pair(table, first), (unknown as u64, "position"), table.rule)
}

pub(super) fn rows(table: &ValueTable) -> Reply {
    let ([down, across], [first_row, first_column]) = (sides(table), table.positions.first());
    let label = |a: u64| match &table.positions {
        PositionTable::Pattern(_) => format!("Where {down} is {a}"),
        PositionTable::Game(game, _) if game.axes == Axes::RowsAndColumns => counted(a, "row"),
        PositionTable::Game(..) => format!("{down} {a}"),
    };
    let along = match table.positions {
        PositionTable::Pattern(_) => across,
        PositionTable::Game(..) => format!("the {}", across.to_lowercase()),
    };
    let row = |(a, row): (u64, &Vec<_>)| match listed(row, table.rule) {
        whole if whole.len() <= LONG_ROW => say!("{}: {whole}.", label(a)),
        _ => (first_column..)
            .step_by(PER_LINE)
            .zip(row.chunks(PER_LINE))
            .map(|(from, line)| match from == first_column {
                true => say!("{}: {}.", label(a), listed(line, table.rule)),
                false => say!("From {from}: {}.", listed(line, table.rule)),
            })
            .sum(),
    };
    let most = MAX_LIST / table.rows[0].len();
    let cut = say!("Only the first {most} rows are listed; add to and a file's name for them all.");
    (say!("{}.\nEach line counts {along} from {first_column}.", title(table))
        + cut.when(most < table.rows.len())
        + Reply::entries((first_row..).zip(&table.rows).take(most).map(row)))
    .with("rows", &table.rows)
    .with("rule", table.rule.name())
}

pub(super) fn losing(table: &ValueTable) -> Reply {
    let all = table.losing_positions();
    let is_mirrored = all.iter().any(|[a, b]| a != b)
        && all.iter().all(|&[a, b]| all.binary_search(&[b, a]).is_ok());
    let said: Vec<_> = all.iter().filter(|[a, b]| !is_mirrored || a <= b).collect();
    let rule = under(table);
    let count = counted(all.len(), "losing position");
    (say!("{} {rule}: {count} among {}.", name(table), extent(table))
        + say!("Each also loses with its numbers swapped, and is said once.").when(is_mirrored)
        + say!("Only the first {MAX_LIST} are listed.").when(said.len() > MAX_LIST)
        + Reply::entries(said.iter().take(MAX_LIST).map(|&&at| say!("{}.", pair(table, at)))))
    .with("rows", &table.rows)
    .with("rule", table.rule.name())
    .with("losing_positions", all)
}

pub(super) fn exported(table: &ValueTable, file: &Exported, only_losing: bool) -> Reply {
    if only_losing {
        let losing = table.losing_positions();
        return saved(
            &format!("{} {}", counted(losing.len(), "losing position"), under(table)),
            file,
        )
        .with("rows", &table.rows)
        .with("rule", table.rule.name())
        .with("losing_positions", losing);
    }
    let count = counted(table.cells().count(), noun(table.rule));
    (saved(&count, file) + Reply::of(largest(table)))
        .with("rows", &table.rows)
        .with("rule", table.rule.name())
}

pub(super) fn labels(table: &ValueTable) -> Labels {
    let ([up, across], [top, left]) = (sides(table), table.positions.first());
    let losing = table.losing_positions();
    let first: Vec<_> = losing.iter().take(DESCRIBED).map(|&at| pair(table, at)).collect();
    let named = match losing.len() {
        0 => String::new(),
        1..=DESCRIBED => format!(": {}", first.join("; ")),
        _ => format!(", which begin {}", first.join("; ")),
    };
    let description = format!(
        "A map with a cell for each position, from {top} and {left} at the top left. {up} down, {} across. \
         A dark cell loses for the player to move {}, and the others deepen from white to orange as \
         the {} grows. {} It has {}{named}.",
        across.to_lowercase(),
        under(table),
        noun(table.rule),
        largest(table),
        counted(losing.len(), "losing position"),
    );
    let key = match table.rule {
        Rule::Normal if table.cells().any(|(_, value)| value.is_none()) => {
            "Dark cells lose. Deeper orange is a larger value, and grey is infinite."
        }
        Rule::Normal => "Dark cells lose under normal play. Deeper orange is a larger value.",
        Rule::Misere => "Dark cells lose under misère. Deeper orange is a larger value.",
    };
    Labels { title: title(table).printed(), description, across, key, up }
}
