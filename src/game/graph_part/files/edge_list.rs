//! A list of edges, as NetworkX or a spreadsheet writes it: two ends on each line.
//!
//! Further columns, such as weights, are ignored. A line with one label is a vertex alone.

use super::{FiledGraph, Flaw};
use crate::game::graph_error::{GraphFileFault, UnreadFormat};
use crate::game::graph_part::names::LabelledGraph;
use crate::text::{fold, trim};

/// How many lines are looked at for the separator, and for a header.
const FIRST_LINES: usize = 20;
/// The headings of an edge's two ends, without any spaces or marks.
const HEADINGS: [[&str; 2]; 12] = [
    ["source", "target"],
    ["source", "destination"],
    ["origin", "destination"],
    ["from", "to"],
    ["src", "dst"],
    ["start", "end"],
    ["tail", "head"],
    ["parent", "child"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["vertexa", "vertexb"],
];

struct Row {
    line: u64,
    /// Without the empty ones at the end.
    cells: Vec<String>,
}

/// The length of a cell that opens with a quote or a bracket, as NetworkX's `(0, 1)` does.
fn enclosed_length(text: &str) -> Result<usize, GraphFileFault> {
    let (mut depth, mut is_quoted) = (0, false);
    let end = match text.chars().next() {
        // A doubled quote closes the text and opens it again.
        Some('"') => text.char_indices().find(|&(at, c)| {
            is_quoted ^= c == '"';
            !is_quoted && !text[at + 1..].starts_with('"')
        }),
        Some('(') => text.char_indices().find(|&(_, c)| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        }),
        _ => return Ok(0),
    };
    end.map(|(at, _)| at + 1).ok_or(GraphFileFault::Unclosed)
}

/// A space as `separator` stands for any run of white space.
fn cells(line: &str, separator: char) -> Result<Vec<String>, GraphFileFault> {
    let separates = |c: char| c == separator || separator == ' ' && c.is_whitespace();
    let (mut cells, mut rest) = (Vec::<String>::new(), line);
    while !rest.is_empty() {
        rest = rest.trim_start_matches(|c: char| {
            c.is_whitespace() && (separator == ' ' || c != separator)
        });
        if separator == ' ' && !cells.is_empty() && rest.starts_with('#') {
            break;
        }
        let enclosed = enclosed_length(rest)?;
        let (more, after) =
            rest[enclosed..].split_once(separates).unwrap_or((&rest[enclosed..], ""));
        let cell = trim(&rest[..enclosed + more.len()]);
        let unquoted = cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"'));
        let cell = unquoted.map_or(cell.into(), |text| trim(text).replace("\"\"", "\""));
        // A column of numbers with a gap in it is often written with points.
        let whole = cell
            .split_once('.')
            .filter(|(whole, zeros)| is_whole(whole) && zeros.bytes().all(|c| c == b'0'));
        cells.push(whole.map_or(&*cell, |(whole, _)| whole).into());
        rest = after;
    }
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    Ok(cells)
}

fn is_whole(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// NetworkX ends a line with the edge's attributes, in braces.
fn without_attributes(line: &str) -> &str {
    line.split_once('{').filter(|_| trim(line).ends_with('}')).map_or(line, |(ends, _)| ends)
}

/// Does the separator divide the line, and cut no quotation or bracket in half?
fn divides(separator: char, line: &str) -> bool {
    let is_uncut = |cell: &String| {
        let count = |mark: char| cell.matches(mark).count();
        count('"') % 2 == 0 && count('(') == count(')')
    };
    cells(line, separator).is_ok_and(|cells| cells.len() > 1 && cells.iter().all(is_uncut))
}

fn rows(text: &str) -> Result<(Vec<Row>, char), Flaw> {
    let is_remark = |line: &str| {
        line.is_empty() || line.starts_with(['#', '%', '`']) || line.starts_with("sep=")
    };
    let lines =
        (1..).zip(text.lines().map(without_attributes)).filter(|(_, line)| !is_remark(trim(line)));
    let divided = |separator: char| {
        lines.clone().take(FIRST_LINES).filter(|(_, line)| divides(separator, line)).count()
    };
    // Of those that divide as many lines, the last is the least likely to be inside a cell. Spaces
    // must divide far more, since titles and names have them too.
    let mark = [',', '|', ';', '\t'].into_iter().max_by_key(|&mark| divided(mark));
    let separator = mark.filter(|&mark| 2 * divided(mark) >= divided(' ')).unwrap_or(' ');
    let mut rows = Vec::new();
    for (line, text) in lines {
        let cells = cells(text, separator).map_err(|fault| (Some(line), fault))?;
        rows.extend((!cells.is_empty()).then_some(Row { line, cells }));
    }
    Ok((rows, separator))
}

/// Which row the edges start at, which columns have their ends, and which has Gephi's `Type`.
fn find_header(rows: &[Row]) -> (usize, [usize; 2], Option<usize>) {
    for (at, row) in rows.iter().enumerate().take(FIRST_LINES) {
        let plain = |cell: &String| fold(cell).replace(|c: char| !c.is_alphanumeric(), "");
        let headings: Vec<_> = row.cells.iter().map(plain).collect();
        let column = |name: &str| headings.iter().position(|heading| heading == name);
        let ends = HEADINGS.iter().find_map(|&[from, to]| Some([column(from)?, column(to)?]));
        // "start" and "end" may also be vertices, and are then met again.
        let is_met_again = |&column: &usize| {
            let mut others = rows.iter().filter(|other| other.cells != row.cells);
            others.any(|other| other.cells.contains(&row.cells[column]))
        };
        if let Some(ends) = ends.filter(|ends| !ends.iter().any(is_met_again)) {
            return (at + 1, ends, column("type"));
        }
    }
    // Any words above columns of numbers are a title or a header.
    let is_numbered = |row: &Row| row.cells.iter().take(2).all(|cell| is_whole(cell));
    let is_words = |row: &&Row| !row.cells.iter().take(2).any(|cell| is_whole(cell));
    let words = rows.iter().take(3).take_while(is_words).count();
    let is_header = words < rows.len() && rows[words..].iter().all(is_numbered);
    (if is_header { words } else { 0 }, [0, 1], None)
}

/// Is the last row a spreadsheet's total? A vertex of that name would be met in another row.
fn ends_in_total(rows: &[Row]) -> bool {
    let Some((last, others)) = rows.split_last() else { return false };
    let (label, figures) = (&last.cells[0], &last.cells[1..]);
    matches!(fold(label).trim_end_matches(':'), "total" | "totals" | "grand total")
        && figures.iter().all(|cell| cell.is_empty() || cell.parse::<f64>().is_ok())
        && !others.is_empty()
        && !others.iter().any(|row| row.cells.contains(label))
}

/// Is it a square of zeros and ones, perhaps with labels along the top and the left?
fn is_matrix(rows: &[Row]) -> bool {
    let is_bit = |cell: &String| cell.parse::<f64>().is_ok_and(|bit| bit == 0.0 || bit == 1.0);
    let is_square = |rows: &[Row], labels: usize| {
        let fits = |row: &Row| {
            row.cells.len() == rows.len() + labels && row.cells[labels..].iter().all(is_bit)
        };
        rows.len() > 2 && rows.iter().all(fits)
    };
    is_square(rows, 0) || rows.get(1..).is_some_and(|body| is_square(body, 0) || is_square(body, 1))
}

/// The ends of `1-2`, `a -- b` or `a -> b`, and whether it is an arrow.
fn joined(cells: &[String]) -> Option<([&str; 2], bool)> {
    match cells {
        [from, mark, to] if matches!(&**mark, "-" | "--" | "->" | ">") => {
            Some(([from, to.trim_end_matches(';')], mark.ends_with('>')))
        }
        [word] => ["->", "--", ">", "-"].into_iter().find_map(|mark| {
            let (from, to) = word.split_once(mark)?;
            let is_clear = mark != "-" || is_whole(from) && is_whole(to);
            is_clear.then_some(([trim(from), trim(to)], mark.ends_with('>')))
        }),
        _ => None,
    }
}

/// With `is_adjacency`, each line has a vertex and then any number of its neighbours.
pub fn graph(text: &str, is_adjacency: bool) -> Result<FiledGraph, Flaw> {
    let (mut rows, separator) = rows(text)?;
    if !is_adjacency && ends_in_total(&rows) {
        rows.pop();
    }
    if !is_adjacency && is_matrix(&rows) {
        return Err((Some(rows[0].line), GraphFileFault::OtherFormat(UnreadFormat::Matrix)));
    }
    let (start, columns, kind) = if is_adjacency { (0, [0, 1], None) } else { find_header(&rows) };
    let (mut graph, mut width) = (LabelledGraph::default(), None);
    let mut add = |cells: &[String]| {
        let cell = |column: usize| cells.get(column).map_or("", String::as_str);
        let is_directed = kind.is_some_and(|kind| fold(cell(kind)) == "directed");
        let spelled_out = joined(cells);
        let ([from, to], is_arrow) = spelled_out.unwrap_or((columns.map(cell), is_directed));
        if from.is_empty() || to.is_empty() && (spelled_out.is_some() || cells.len() > columns[1]) {
            return Err(GraphFileFault::MissingEnd);
        }
        // Between spaces, a stray field may be half of a name, or one more neighbour.
        let is_loose = separator == ' ' && !is_adjacency && spelled_out.is_none() && !to.is_empty();
        let is_weights = || start > 0 || cells[2..].iter().all(|it| it.parse::<f64>().is_ok());
        if is_loose && (*width.get_or_insert(cells.len()) != cells.len() || !is_weights()) {
            return Err(GraphFileFault::Fields(cells.len()));
        }
        let from = graph.vertex(from)?;
        let further = cells.iter().skip(2).map(String::as_str).filter(|_| is_adjacency);
        for to in [to].into_iter().filter(|to| !to.is_empty()).chain(further) {
            let to = graph.vertex(to)?;
            graph.join(from, to, is_arrow)?;
        }
        Ok(())
    };
    // Files that were joined end to end repeat their header.
    let header = start.checked_sub(1).map(|at| &rows[at].cells);
    for row in rows[start..].iter().filter(|row| Some(&row.cells) != header) {
        add(&row.cells).map_err(|fault| (Some(row.line), fault))?;
    }
    let first = rows.get(start).ok_or((None, GraphFileFault::NoGraph))?.line;
    let (graph, names) = graph.finish();
    // Words alone, one to a line, could be any text at all.
    if graph.edges().is_empty() && !names.all().is_empty() && start == 0 && !is_adjacency {
        return Err((Some(first), GraphFileFault::MissingEnd));
    }
    Ok((first, graph, names))
}
