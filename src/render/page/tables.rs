//! The answers that are tables, as rows and columns.

use serde::Serialize;

use crate::game::shape::{BoardKind, Shape};
use crate::game::{Nimber, Outcome, Part, Position, Rule};
use crate::message::{
    Answer, ListedMove, Message, MoveList, Results, Sequence, Snapshot, Style, ValueTable,
};
use crate::player::Tournament;
use crate::render::board::{List, heading};
use crate::render::family::Tense;
use crate::render::family::board::squares;
use crate::render::moves::action;
use crate::render::position::phrase;
use crate::render::sequence::{PER_LINE, listed};
use crate::render::text::Text;
use crate::render::words::capital;
use crate::render::{census, loops, sequence, two_way};
use crate::solver::{Census, MisereValue};

/// A screen reader is slow over a larger table. The words, or an export, have the rest.
const MOST_ROWS: usize = 200;
const MOST_COLUMNS: usize = 50;

#[derive(Serialize)]
pub struct PageTable {
    caption: String,
    columns: Vec<String>,
    rows: Vec<PageRow>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct PageRow {
    /// The first is the row's heading.
    cells: Vec<String>,
    /// What choosing the row does, as it would be typed.
    line: Option<String>,
    /// Which squares of a board are filled, by rows.
    picture: Vec<Vec<bool>>,
    is_winning: bool,
}

impl PageRow {
    fn of(heading: impl ToString, cells: impl IntoIterator<Item = String>) -> Self {
        let cells = [heading.to_string()].into_iter().chain(cells).collect();
        Self { cells, ..Self::default() }
    }
}

impl PageTable {
    fn new(
        mut caption: String,
        columns: impl IntoIterator<Item = impl ToString>,
        rows: impl IntoIterator<Item = PageRow>,
    ) -> Self {
        let mut columns: Vec<_> = columns.into_iter().map(|name| name.to_string()).collect();
        let mut rows: Vec<_> = rows.into_iter().take(MOST_ROWS + 1).collect();
        if rows.len() > MOST_ROWS || columns.len() > MOST_COLUMNS + 1 {
            caption += ". Only the start is shown";
        }
        rows.truncate(MOST_ROWS);
        columns.truncate(MOST_COLUMNS + 1);
        rows.iter_mut().for_each(|row| row.cells.truncate(columns.len()));
        Self { caption, columns, rows }
    }
}

fn values(values: &[Option<Nimber>], rule: Rule) -> impl Iterator<Item = String> {
    values.iter().take(MOST_COLUMNS + 1).map(move |value| listed(&[*value], rule))
}

fn of_two_numbers(table: &ValueTable) -> PageTable {
    let labels = two_way::labels(table);
    let corner = format!("{} down, {} across", labels.up, labels.across.to_lowercase());
    let [down, across] = table.positions.ranges();
    let columns = [corner].into_iter().chain(across.map(|b| b.to_string()));
    let rows = down.zip(&table.rows).map(|(a, row)| PageRow::of(a, values(row, table.rule)));
    PageTable::new(labels.title, columns, rows)
}

fn of_sequence(found: &Sequence) -> PageTable {
    let first = &found.summary.first;
    let steps = (0..PER_LINE.min(first.len())).map(|step| format!("+{step}"));
    let lines = (found.series.first()..).step_by(PER_LINE).zip(first.chunks(PER_LINE));
    let rows = lines.map(|(from, line)| PageRow::of(from, values(line, found.rule)));
    let corner = found.series.range().map_or("Heap".into(), |range| range.letter.to_string());
    PageTable::new(sequence::labels(found).title, [corner].into_iter().chain(steps), rows)
}

/// Only the moves of the position in hand can be chosen.
fn of_moves(list: &MoveList, now: &Snapshot) -> PageTable {
    let printed = |words: Text| words.with_square_names(now.style).printed();
    let is_misere =
        list.moves.iter().any(|listed| listed.misere.is_some()) && !list.position.is_nim();
    let value = |listed: &ListedMove| match is_misere {
        true => self::listed(&[listed.misere.and_then(MisereValue::nimber)], Rule::Misere),
        false => listed.worth.map_or("unknown".into(), |worth| loops::size(worth.nimber)),
    };
    let row = |listed: &ListedMove| {
        let is_winning = list.shows_values && listed.wins();
        let result = capital(loops::fate(listed.outcome().unwrap_or(Outcome::Loss)));
        let cells = [printed(phrase(&listed.after)), value(listed), result];
        let name = printed(action(&listed.chosen, Tense::Plain).capital());
        let line = (list.position == *now.position()).then(|| listed.chosen.to_string());
        PageRow { line, is_winning, ..PageRow::of(name, cells) }
    };
    let noun = capital(sequence::noun(if is_misere { Rule::Misere } else { Rule::Normal }));
    let columns = ["Move", "Leaves", &noun, "Result"];
    let columns = &columns[..if list.shows_values { 4 } else { 2 }];
    PageTable::new(heading(List::Moves, list.total, None), columns, list.moves.iter().map(row))
}

fn of_counts(kind: BoardKind, board: Shape, found: &Census) -> PageTable {
    let rows = found.counts.iter().enumerate();
    let rows = rows.map(|(nimber, count)| PageRow::of(nimber, [count.to_string()]));
    let caption = format!("The positions of {}", census::board_name(kind, board));
    PageTable::new(caption, ["Nimber", "Positions"], rows)
}

fn of_maximal(kind: BoardKind, found: &Census, style: Style) -> PageTable {
    let row = |(number, shape): (u64, &Shape)| {
        let position = Position::single(Part::of_board(kind, *shape), Rule::Normal);
        let is_filled =
            |row, column| shape.square(row, column).is_some_and(|at| shape.is_filled(at));
        let picture = (0..shape.rows().into())
            .map(|row| (0..shape.columns().into()).map(|column| is_filled(row, column)).collect());
        PageRow {
            line: Some(format!("explore {position}")),
            picture: picture.collect(),
            ..PageRow::of(
                format!("Position {number}"),
                [squares(*shape).capital().with_square_names(style).printed()],
            )
        }
    };
    let nimber = Nimber(found.counts.len().saturating_sub(1) as u64);
    let caption = heading(List::Maximal, found.maximal.len() as u128, Some(nimber));
    PageTable::new(caption, ["Explore", "Squares"], (1..).zip(&found.maximal).map(row))
}

fn of_wins(names: &[String], report: &Tournament) -> PageTable {
    let ranking = report.ranking();
    let row = |&at: &usize| {
        let against = |&other: &usize| {
            if other == at { String::new() } else { report.wins[at][other].to_string() }
        };
        let cells =
            [report.total_wins(at).to_string()].into_iter().chain(ranking.iter().map(against));
        PageRow::of(&names[at], cells)
    };
    let against = ranking.iter().map(|&at| format!("Against {}", names[at]));
    let columns = ["Player".into(), "In all".into()].into_iter().chain(against);
    PageTable::new("Wins in the tournament".into(), columns, ranking.iter().map(row))
}

/// `now` is the position in hand.
pub fn table(message: &Message, now: &Snapshot) -> Option<PageTable> {
    let table = match message {
        Message::Answer(Answer::Table { table, only_losing: false }) => of_two_numbers(table),
        Message::Answer(Answer::Table { table, only_losing: true }) => {
            let labels = two_way::labels(table);
            let rows = table.losing_positions().into_iter();
            let rows = rows.map(|[a, b]| PageRow::of(a, [b.to_string()]));
            PageTable::new("Losing positions".into(), [labels.up, labels.across], rows)
        }
        Message::Answer(Answer::Sequence { sequence, .. }) => of_sequence(sequence),
        Message::Answer(Answer::Moves(list)) => of_moves(list, now),
        Message::Answer(Answer::Census(kind, board, found)) => of_counts(*kind, *board, found),
        Message::Answer(Answer::Maximal(kind, _, found)) => of_maximal(*kind, found, now.style),
        Message::Competition(competition) => match &competition.results {
            Results::Tournament { names, report } => of_wins(names, report),
            _ => return None,
        },
        _ => return None,
    };
    Some(table).filter(|table| !table.rows.is_empty())
}
