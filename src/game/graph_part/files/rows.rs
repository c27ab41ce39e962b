//! The rows and cells of a list of edges: a spreadsheet's table, or words between spaces.

use super::Flaw;
use crate::game::graph_error::GraphFileFault;
use crate::text::{is_digits, trim};

/// How many lines are looked at for the separator.
const FIRST_LINES: usize = 20;

pub struct ListRow {
    pub line: u64,
    /// At least one, and without the empty ones at the end.
    pub cells: Vec<String>,
}

impl ListRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

pub struct ListRows {
    pub rows: Vec<ListRow>,
    /// Does a mark divide the cells, and not spaces?
    pub is_table: bool,
}

/// Splits where `separates` outside quotes and brackets, as NetworkX's `(0, 1)` is one label. It
/// stops at the braces of an edge's attributes.
fn split_outside(line: &str, separates: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let ends = line.split_once('{').filter(|_| trim(line).ends_with('}')).unzip().0;
    let (mut depth, mut is_quoted) = (0, false);
    ends.unwrap_or(line).split(move |c| {
        is_quoted ^= c == '"';
        depth += i32::from(c == '(' && !is_quoted) - i32::from(c == ')' && !is_quoted);
        depth <= 0 && !is_quoted && separates(c)
    })
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = split_outside(line, char::is_whitespace).filter(|word| !word.is_empty());
    words.take_while(|word| !word.starts_with('#'))
}

fn is_remark(line: &str) -> bool {
    let line = trim(line);
    line.is_empty() || line.starts_with(['#', '%', '`']) || line.starts_with("sep=")
}

/// The mark between cells, or `None` for spaces.
fn separator(text: &str) -> Option<char> {
    let lines = || text.lines().filter(|line| !is_remark(line)).take(FIRST_LINES);
    let divided = |mark: char| {
        let divides = |line: &&str| {
            split_outside(line, |c| c == mark).filter(|cell| !trim(cell).is_empty()).count() > 1
        };
        lines().filter(divides).count()
    };
    // Of those that divide as many lines, the last is the least likely to be inside a cell. Spaces
    // must divide far more, since titles and names have them too.
    let mark = [',', '|', ';', '\t'].into_iter().max_by_key(|&mark| divided(mark))?;
    let spaced = lines().filter(|line| words(line).nth(1).is_some()).count();
    (2 * divided(mark) >= spaced).then_some(mark)
}

fn row<'a>(line: u64, cells: impl Iterator<Item = &'a str>) -> Option<ListRow> {
    let plain = |cell: &str| {
        let cell = trim(cell);
        let cell = cell.strip_prefix('"').and_then(|it| it.strip_suffix('"')).map_or(cell, trim);
        // A column of numbers with a gap in it is often written with points.
        let is_round =
            |(whole, zeros): &(&str, &str)| is_digits(whole) && zeros.bytes().all(|c| c == b'0');
        String::from(cell.split_once('.').filter(is_round).map_or(cell, |(whole, _)| whole))
    };
    let mut cells: Vec<_> = cells.map(plain).collect();
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
    Some(ListRow { line, cells })
}

fn table(text: &str, mark: char) -> Result<Vec<ListRow>, Flaw> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(mark as u8).has_headers(false).flexible(true);
    let (mut rows, mut line, mut counted) = (Vec::new(), 1, 0);
    for record in reader.from_reader(text.as_bytes()).into_records() {
        let record = record.map_err(|_| (Some(line), GraphFileFault::Unclosed))?;
        // The reader's own place is before any blank lines.
        let place = record.position().map_or(counted, |at| at.byte() as usize);
        let start = text.len() - text[place..].trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].matches('\n').count() as u64;
        counted = start;
        // Among the edges, `#N/A` may be a spreadsheet's error, and is refused later.
        let is_flush = record[0].strip_prefix('#').is_some_and(|it| !it.starts_with([' ', '#']));
        if record[0].is_empty() || !is_remark(&record[0]) || is_flush && !rows.is_empty() {
            rows.extend(row(line, record.iter().take_while(|cell| !cell.starts_with('{'))));
        }
    }
    // A sheet need not start in its first column.
    let empty = |row: &ListRow| row.cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = rows.iter().filter(|row| row.cells.len() > 1).map(empty).min().unwrap_or(0);
    rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin.min(empty(row)))));
    Ok(rows)
}

pub fn read(text: &str) -> Result<ListRows, Flaw> {
    let spaced = || {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !is_remark(line));
        Ok(lines.filter_map(|(number, line)| row(number, words(line))).collect())
    };
    let mark = separator(text);
    Ok(ListRows {
        rows: mark.map_or_else(spaced, |mark| table(text, mark))?,
        is_table: mark.is_some(),
    })
}
