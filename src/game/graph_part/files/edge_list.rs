//! A list of edges, as NetworkX or a spreadsheet writes it: two ends in each row.
//!
//! Further columns, such as weights, are ignored. A row with one label is a vertex alone. A row that
//! could as well be a heading or a note is refused, since a wrong guess would give some other graph.

use std::collections::{HashMap, HashSet};

use super::layout::{self, EdgeLayout};
use super::rows::{self, ListRow, ListRows};
use super::{FiledGraph, Flaw};
use crate::game::graph::Vertex;
use crate::game::graph_error::{GraphFileFault, UnreadFormat};
use crate::game::graph_part::names::LabelledGraph;
use crate::text::{composed, fold, is_digits, trim};

/// In a row with no header above it.
const MOST_FIELDS: usize = 4;
/// What tools write for a number that is missing.
const NO_NUMBER: [&str; 7] = ["NaN", "nan", "NA", "N/A", "n/a", "null", "-"];

/// The ends of `1-2`, `a -- b` or `a -> b`, and whether it is an arrow.
fn spelled_out(row: &ListRow) -> Option<([&str; 2], bool)> {
    match &row.cells[..] {
        [from, mark, to] if matches!(&**mark, "-" | "--" | "->" | ">") => {
            Some(([from, to.trim_end_matches(';')], mark.ends_with('>')))
        }
        [word] => ["->", "--", ">", "-"].into_iter().find_map(|mark| {
            let (from, to) = word.split_once(mark)?;
            let is_clear = mark != "-" || is_digits(from) && is_digits(to);
            is_clear.then_some(([trim(from), trim(to)], mark.ends_with('>')))
        }),
        _ => None,
    }
}

struct EdgeReader {
    layout: EdgeLayout,
    is_table: bool,
    /// How many cells the first edge had.
    width: Option<usize>,
    last_line: Option<u64>,
    /// How each name in a table was first spelled, by its folded form.
    spellings: HashMap<String, String>,
    graph: LabelledGraph,
}

impl EdgeReader {
    /// A stray field may be half of a name, an index, or one more neighbour.
    fn has_stray_field(&mut self, ListRow { cells, .. }: &ListRow) -> bool {
        let is_ragged = *self.width.get_or_insert(cells.len()) != cells.len() && !self.is_table;
        let has_header = self.layout.body.start > 0;
        let has_weights = cells[2..].iter().all(|cell| cell.parse::<f64>().is_ok());
        let is_numbered = cells[..2].iter().all(|end| is_digits(end));
        // As in `1 -> 2 5` or `1: 2 3`.
        let has_connector = cells.len() > 2
            && !has_header
            && (cells[0].ends_with(':') || !cells[1].contains(char::is_alphanumeric));
        is_ragged
            || has_connector
            || !(has_header || cells.len() <= MOST_FIELDS && (has_weights || is_numbered))
    }

    /// The second end is empty for a vertex alone.
    fn ends<'r>(&mut self, row: &'r ListRow) -> Result<([&'r str; 2], bool), GraphFileFault> {
        let follows_gap = self.last_line.replace(row.line).is_some_and(|last| last + 1 < row.line);
        let [from, to] = self.layout.ends.map(|end| row.cell(end));
        let is_cut = |end: &str| {
            end.contains('\n')
                || end.starts_with('"')
                || end.matches('(').count() != end.matches(')').count()
        };
        let is_loose = self.is_table && follows_gap || from.contains(':');
        let lacks_number = [from, to].iter().any(|end| NO_NUMBER.contains(end))
            && [from, to].iter().all(|end| NO_NUMBER.contains(end) || is_digits(end));
        match spelled_out(row) {
            None if lacks_number => Err(GraphFileFault::MissingEnd),
            Some((ends, _)) if ends.contains(&"") => Err(GraphFileFault::MissingEnd),
            Some(edge) => Ok(edge),
            None if from.is_empty() || to.is_empty() && row.cells.len() > self.layout.ends[1] => {
                Err(GraphFileFault::MissingEnd)
            }
            None if is_cut(from) || is_cut(to) => Err(GraphFileFault::Unclosed),
            None if from.starts_with('#') || to.starts_with('#') => Err(GraphFileFault::MayBeNote),
            None if to.is_empty() && is_loose && !is_digits(from) => Err(GraphFileFault::MayBeNote),
            None if !to.is_empty() && self.has_stray_field(row) => {
                Err(GraphFileFault::Fields(row.cells.len()))
            }
            None => {
                let is_arrow = self.layout.kind.is_some_and(|at| fold(row.cell(at)) == "directed");
                Ok(([from, to], is_arrow))
            }
        }
    }

    /// In a sheet, `Bo` and `BO` are more likely one vertex than two. `a` and `A` may well be two.
    fn vertex(&mut self, label: &str) -> Result<Vertex, GraphFileFault> {
        if self.is_table && !is_digits(label) && label.chars().nth(1).is_some() {
            let name = composed(label);
            let first = self.spellings.entry(fold(&name)).or_insert_with(|| name.clone());
            if *first != name {
                return Err(GraphFileFault::Respelled(name));
            }
        }
        Ok(self.graph.vertex(label)?)
    }

    fn add(&mut self, row: &ListRow) -> Result<(), GraphFileFault> {
        let ([from, to], is_arrow) = self.ends(row)?;
        let from = self.vertex(from)?;
        if !to.is_empty() {
            let to = self.vertex(to)?;
            self.graph.join(from, to, is_arrow)?;
        }
        Ok(())
    }
}

fn from_edges(ListRows { rows, is_table }: &ListRows) -> Result<LabelledGraph, Flaw> {
    let (layout, first) = (layout::find(rows)?, &rows[0]);
    let (above, body) = (&rows[..layout.body.start], &rows[layout.body.clone()]);
    if layout::is_matrix(rows) {
        return Err((Some(first.line), GraphFileFault::OtherFormat(UnreadFormat::Matrix)));
    } else if above.is_empty()
        && spelled_out(first).is_none()
        && layout::may_be_heading(body, *is_table)
    {
        return Err((Some(first.line), GraphFileFault::MayBeHeading));
    }
    let (spellings, graph) = Default::default();
    let mut reader =
        EdgeReader { layout, is_table: *is_table, width: None, last_line: None, spellings, graph };
    // Files that were joined end to end repeat their header.
    for row in body.iter().filter(|row| above.last().is_none_or(|it| it.cells != row.cells)) {
        reader.add(row).map_err(|fault| (Some(row.line), fault))?;
    }
    Ok(reader.graph)
}

/// Each row has a vertex and then any number of its neighbours. An edge may be in both its rows.
fn from_adjacency(rows: &[ListRow]) -> Result<LabelledGraph, Flaw> {
    let mut graph = LabelledGraph::default();
    let (mut listed, mut given) = (HashSet::new(), HashSet::new());
    let mut add = |cells: &[String]| {
        let from = graph.vertex(&cells[0])?;
        if !listed.insert(from) {
            return Err(GraphFileFault::OtherFormat(UnreadFormat::Multiline));
        }
        for to in &cells[1..] {
            let to = graph.vertex(to)?;
            if to == from || !given.contains(&(to, from)) {
                given.insert((from, to));
                graph.join(from, to, false)?;
            }
        }
        Ok(())
    };
    rows.iter().try_for_each(|row| add(&row.cells).map_err(|fault| (Some(row.line), fault)))?;
    Ok(graph)
}

/// In a list of neighbours each label begins just one row. Rows of three cells each are more likely
/// edges with weights.
fn looks_like_adjacency(rows: &[ListRow]) -> bool {
    let mut lengths = rows.iter().map(|row| row.cells.len());
    lengths.clone().any(|length| length > 2) && lengths.any(|length| length != 3) && {
        let firsts: HashSet<_> = rows.iter().map(|row| &row.cells[0]).collect();
        firsts.len() == rows.len()
            && rows.iter().flat_map(|row| &row.cells).all(|cell| firsts.contains(cell))
    }
}

/// `is_adjacency` if the file says that it is a list of neighbours.
pub fn graph(text: &str, is_adjacency: bool) -> Result<FiledGraph, Flaw> {
    let read = rows::read(text)?;
    let first = read.rows.first().ok_or((None, GraphFileFault::NoGraph))?.line;
    let is_adjacency = is_adjacency || !read.is_table && looks_like_adjacency(&read.rows);
    let (graph, names) =
        if is_adjacency { from_adjacency(&read.rows) } else { from_edges(&read) }?.finish();
    if graph.span() == 0 {
        return Err((None, GraphFileFault::NoGraph));
    }
    // Words alone, one to a line, could be any text at all.
    if graph.edges().is_empty() && !names.all().is_empty() && !is_adjacency {
        return Err((Some(first), GraphFileFault::MissingEnd));
    }
    Ok((first, graph, names))
}
