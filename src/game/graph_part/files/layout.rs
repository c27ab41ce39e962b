//! Which rows and columns of a list hold its edges, and which are titles, headings or totals.

use std::ops::Range;

use super::Flaw;
use super::rows::ListRow;
use crate::game::graph_error::GraphFileFault;
use crate::text::{fold, is_digits};

/// How many rows at each end are looked at for a header or a footer.
const OUTER_ROWS: usize = 20;
/// The headings of an edge's two ends, without any spaces or marks.
const END_HEADINGS: [[&str; 2]; 13] = [
    ["source", "target"],
    ["source", "destination"],
    ["origin", "destination"],
    ["from", "to"],
    ["src", "dst"],
    ["start", "end"],
    ["tail", "head"],
    ["parent", "child"],
    ["parent", "id"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["vertexa", "vertexb"],
];
/// The headings of a first column that only numbers the rows.
const INDEX_HEADINGS: [&str; 7] = ["", "id", "index", "edge", "edgeid", "no", "row"];
const TOTALS: [&str; 5] = ["total", "totals", "grandtotal", "sum", "count"];

pub struct EdgeLayout {
    pub body: Range<usize>,
    pub ends: [usize; 2],
    /// The column of Gephi's `Type`.
    pub kind: Option<usize>,
}

fn heading(cell: &str) -> String {
    fold(cell).replace(|c: char| !c.is_alphanumeric(), "")
}

/// Is this cell's text in no other row, but for copies of its own? A vertex's usually is.
fn is_met_once(rows: &[ListRow], row: &ListRow, column: usize) -> bool {
    let mut others = rows.iter().filter(|other| other.cells != row.cells);
    !others.any(|other| other.cells.contains(&row.cells[column]))
}

/// How many of the row's ends are whole numbers, and how many are other labels.
fn count_ends(row: &ListRow, ends: [usize; 2]) -> (usize, usize) {
    let labels = ends.iter().map(|&end| row.cell(end)).filter(|label| !label.is_empty());
    let numbers = labels.clone().filter(|label| is_digits(label)).count();
    (numbers, labels.count() - numbers)
}

fn under_header(rows: &[ListRow], at: usize) -> Option<EdgeLayout> {
    let (row, body) = (&rows[at], at + 1..rows.len());
    let headings: Vec<_> = row.cells.iter().map(|cell| heading(cell)).collect();
    let column = |name: &str| headings.iter().position(|heading| heading == name);
    let known = END_HEADINGS.iter().find_map(|&[from, to]| Some([column(from)?, column(to)?]));
    let is_first_index =
        |cell: &str| matches!(cell, "0" | "1") || headings[0].is_empty() && is_digits(cell);
    let has_index = headings.len() > 2
        && INDEX_HEADINGS.contains(&&*headings[0])
        && rows.get(at + 1).is_some_and(|first| is_first_index(first.cell(0)))
        && rows[..at].iter().all(|title| count_ends(title, [0, 1]).0 == 0);
    // "start" and "end" may also be vertices.
    let known = known.filter(|ends| ends.iter().all(|&end| is_met_once(rows, row, end)));
    Some(EdgeLayout { body, ends: known.or(has_index.then_some([1, 2]))?, kind: column("type") })
}

/// Any words above columns of numbers are a title or a header.
fn under_words(rows: &[ListRow]) -> EdgeLayout {
    let counts = || rows.iter().map(|row| count_ends(row, [0, 1]));
    let words = counts().take(OUTER_ROWS).position(|(numbers, _)| numbers > 0).unwrap_or(0);
    let is_numbered = counts().skip(words).take(OUTER_ROWS).filter(|&(_, names)| names > 0).count()
        * 2
        < (rows.len() - words).min(OUTER_ROWS);
    EdgeLayout { body: if is_numbered { words } else { 0 }..rows.len(), ends: [0, 1], kind: None }
}

/// Where a footer starts: at a total, or at words under columns of numbers. It holds no vertex of the
/// rows above.
fn footer_start(rows: &[ListRow], ends: [usize; 2]) -> Option<usize> {
    (rows.len().saturating_sub(OUTER_ROWS).max(1)..rows.len()).find(|&at| {
        let (above, footer) = rows.split_at(at);
        let mut filled = footer[0].cells.iter().filter(|cell| !cell.is_empty());
        let is_total = filled.next().is_some_and(|label| TOTALS.contains(&&*heading(label)))
            && filled.all(|figure| figure.contains(|c: char| c.is_ascii_digit()));
        let begins_footer = match count_ends(&footer[0], ends) {
            _ if is_total => true,
            (0, 0) => true,
            (0, _) => above.iter().all(|row| count_ends(row, ends).1 == 0),
            _ => false,
        };
        let is_apart = |row: &ListRow| {
            let is_vertex = |label: &str| {
                !is_digits(label)
                    && above.iter().any(|row| ends.iter().any(|&end| row.cell(end) == label))
            };
            count_ends(row, ends).0 < 2
                && !ends.iter().map(|&end| row.cell(end)).any(|it| !it.is_empty() && is_vertex(it))
        };
        begins_footer && footer.iter().all(is_apart)
    })
}

/// Rows are left out only if they could not well be edges.
pub fn find(rows: &[ListRow]) -> Result<EdgeLayout, Flaw> {
    let known = (0..rows.len().min(OUTER_ROWS)).find_map(|at| under_header(rows, at));
    let mut layout = known.unwrap_or_else(|| under_words(rows));
    let (above, ends) = (&rows[..layout.body.start], layout.ends);
    let may_be_edge = |row: &&ListRow| {
        let is_vertex = |at| !is_digits(row.cell(at)) && !is_met_once(rows, row, at);
        count_ends(row, [0, 1]).0 == 2 || (0..2).any(|at| !row.cell(at).is_empty() && is_vertex(at))
    };
    if let Some(row) = above.iter().find(may_be_edge) {
        return Err((Some(row.line), GraphFileFault::MayBeHeading));
    }
    let body = &rows[layout.body.clone()];
    if let Some(at) = footer_start(body, ends) {
        let has_names = body[..at].iter().any(|row| count_ends(row, ends).1 > 0);
        if has_names && body[at + 1..].iter().any(|row| count_ends(row, ends).1 == 2) {
            return Err((Some(body[at].line), GraphFileFault::MayBeNote));
        }
        layout.body.end = layout.body.start + at;
    }
    Ok(layout)
}

/// Could the first row of a list with no header be one after all? It could be headings that are not
/// known, or the counts of the vertices and the edges.
pub fn may_be_heading(rows: &[ListRow], is_table: bool) -> bool {
    let [first, others @ ..] = rows else { return false };
    match &first.cells[..] {
        [vertices, edges] if let Ok(count) = vertices.parse::<u64>() => {
            let is_below = |cell: &String| cell.parse().is_ok_and(|label: u64| label < count);
            others.len() > 1
                && *edges == others.len().to_string()
                && others.iter().all(|row| row.cells.iter().all(is_below))
        }
        cells => {
            let is_own = |column| is_met_once(rows, first, column);
            is_table
                && !others.is_empty()
                && count_ends(first, [0, 1]).0 == 0
                && (0..cells.len().min(2)).all(is_own)
        }
    }
}

/// Is it a square of zeros and ones, perhaps with labels along the top and the left?
pub fn is_matrix(rows: &[ListRow]) -> bool {
    let is_bit = |cell: &String| cell.parse::<f64>().is_ok_and(|bit| bit == 0.0 || bit == 1.0);
    let is_square = |rows: &[ListRow], labels: usize| {
        let fits = |row: &ListRow| {
            row.cells.len() == rows.len() + labels && row.cells[labels..].iter().all(is_bit)
        };
        rows.len() > 2 && rows.iter().all(fits)
    };
    is_square(rows, 0) || rows.get(1..).is_some_and(|body| is_square(body, 0) || is_square(body, 1))
}
