//! The table of a game of two numbers, in words.

use super::family::game_name;
use super::reply::Reply;
use super::sequence::{PER_LINE, largest_sentence, listed, noun};
use super::storage::saved;
use super::text::Text;
use super::words::counted;
use crate::game::{Axes, MAX_LIST, Rule};
use crate::message::ValueTable;
use crate::store::export::{Exported, Labels};

/// A row of more characters than this is too long to hear as one line.
const LONG_ROW: usize = 90;
/// How many losing positions a picture's description names.
const DESCRIBED: usize = 20;

fn pair(table: &ValueTable, [a, b]: [usize; 2]) -> String {
    format!("{a} {} {b}", if table.game.axes == Axes::RowsAndColumns { "by" } else { "and" })
}

fn last(table: &ValueTable) -> [usize; 2] {
    [table.rows.len() - 1, table.rows[0].len() - 1]
}

/// "two heaps up to 5 and 8".
fn extent(table: &ValueTable) -> String {
    let what = match table.game.axes {
        Axes::Heaps => "two heaps",
        Axes::RowsAndColumns => "boards",
        Axes::State => "positions",
    };
    format!("{what} up to {}", pair(table, last(table)))
}

fn under(table: &ValueTable) -> &'static str {
    if table.rule == Rule::Misere { "under misère" } else { "under normal play" }
}

fn title(table: &ValueTable) -> Text {
    text!("{}: {}s of {}", game_name(table.game.name()), noun(table.rule), extent(table))
}

fn largest(table: &ValueTable) -> String {
    let top = table.cells().filter_map(|(_, value)| value).max().unwrap_or_default();
    let first = table.cells().find(|(_, value)| *value == Some(top)).map_or([0, 0], |(at, _)| at);
    let unknown = table.cells().filter(|(_, value)| value.is_none()).count();
    largest_sentence(top, &pair(table, first), unknown as u64, "position")
}

pub(super) fn rows(table: &ValueTable) -> Reply {
    let (along, label): (_, fn(usize) -> String) = match table.game.axes {
        Axes::Heaps => ("the second heap", |a| format!("First heap {a}")),
        Axes::RowsAndColumns => ("the columns", |a| counted(a, "row")),
        Axes::State => ("the second number", |a| format!("First number {a}")),
    };
    let row = |(a, row): (usize, &Vec<_>)| match listed(row) {
        whole if whole.len() <= LONG_ROW => say!("{}: {whole}.", label(a)),
        _ => (0..)
            .step_by(PER_LINE)
            .zip(row.chunks(PER_LINE))
            .map(|(from, line)| match from {
                0 => say!("{}: {}.", label(a), listed(line)),
                _ => say!("From {from}: {}.", listed(line)),
            })
            .sum(),
    };
    let most = MAX_LIST / table.rows[0].len();
    let cut = say!("Only the first {most} rows are listed; add to and a file's name for them all.");
    (say!("{}.\nEach line counts {along} from 0.", title(table))
        + cut.when(most < table.rows.len())
        + Reply::entries(table.rows.iter().enumerate().take(most).map(row)))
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
    (say!("{} {rule}: {count} among {}.", game_name(table.game.name()), extent(table))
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
    let (up, across) = match table.game.axes {
        Axes::Heaps => ("First heap", "Second heap"),
        Axes::RowsAndColumns => ("Rows", "Columns"),
        Axes::State => ("First number", "Second number"),
    };
    let losing = table.losing_positions();
    let first: Vec<_> = losing.iter().take(DESCRIBED).map(|&at| pair(table, at)).collect();
    let named = match losing.len() {
        0 => String::new(),
        1..=DESCRIBED => format!(": {}", first.join("; ")),
        _ => format!(", which begin {}", first.join("; ")),
    };
    let description = format!(
        "A map with a cell for each position, from 0 and 0 at the top left. {up} down, {} across. \
         A dark cell loses for the player to move {}, and the others deepen from white to orange as \
         the {} grows. {} It has {}{named}.",
        across.to_lowercase(),
        under(table),
        noun(table.rule),
        largest(table),
        counted(losing.len(), "losing position"),
    );
    let key = match table.rule {
        Rule::Normal => "Dark cells lose under normal play. Deeper orange is a larger value.",
        Rule::Misere => "Dark cells lose under misère. Deeper orange is a larger value.",
    };
    Labels { title: title(table).printed(), description, across, key, up }
}
