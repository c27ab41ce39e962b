//! Graphs from files. A file's format is told by what it holds.

mod dot;
mod edge_list;
mod layout;
mod nauty;
mod rows;

use std::io::{self, Read, Seek};
use std::path::Path;

use super::names::{GraphOverflow, VertexNames};
use super::verbatim::restore;
use super::{GraphGame, GraphPart};
use crate::game::graph::Graph;
use crate::game::graph_error::{GraphError, GraphFileFault, MAX_GRAPH_FILE, UnreadFormat};
use crate::machine::FileSource;
use crate::text::{LineReader, decode, split_word, trim, typed_path};

/// How much of a file is looked at to tell its format.
const HEAD: u64 = 4096;

/// What is wrong, and at which line if it is at one.
type Flaw = (Option<u64>, GraphFileFault);
/// A graph, with the line at which it starts.
type FiledGraph = (u64, Graph, VertexNames);
type FiledGraphs = Box<dyn Iterator<Item = Result<FiledGraph, Flaw>>>;

impl From<GraphOverflow> for GraphFileFault {
    fn from(_: GraphOverflow) -> Self {
        Self::TooLarge
    }
}

fn unreadable(error: io::Error) -> Flaw {
    (None, GraphFileFault::Unreadable(error.kind()))
}

/// A format that would otherwise be misread as a list of edges.
fn other_format(head: &str) -> Option<UnreadFormat> {
    let start: String = head.chars().filter(|c| !c.is_whitespace()).take(16).collect();
    let starts = |marks: &[&str]| marks.iter().any(|mark| start.to_lowercase().starts_with(mark));
    Some(match () {
        () if head.starts_with("PK\u{3}") => UnreadFormat::Zip,
        () if head.contains(|c: char| c.is_ascii_control() && !c.is_whitespace()) => {
            UnreadFormat::Binary
        }
        () if starts(&["<?xml", "<graphml", "<gexf", "<svg", "<!doctype"]) => UnreadFormat::Xml,
        () if starts(&["graph[", "creator\""]) => UnreadFormat::Gml,
        () if starts(&["*vertices", "*network"]) => UnreadFormat::Pajek,
        () if starts(&["{", "["]) => UnreadFormat::Json,
        () if head.lines().any(|line| line.starts_with("p edge ")) => UnreadFormat::Dimacs,
        () => return None,
    })
}

/// nauty's formats are read a line at a time, and the others whole.
fn open(files: &dyn FileSource, path: &Path) -> Result<FiledGraphs, Flaw> {
    let (mut file, mut head) = (files.open(path).map_err(unreadable)?, Vec::new());
    (&mut file)
        .take(HEAD)
        .read_to_end(&mut head)
        .and_then(|_| file.rewind())
        .map_err(unreadable)?;
    let head = decode(&head);
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if matches!(&*ending, "g6" | "s6" | "d6") || ending != "csv" && nauty::is_start(&head) {
        return Ok(Box::new(nauty::graphs(LineReader::with_limit(file, MAX_GRAPH_FILE))));
    }
    if let Some(format) = other_format(&head) {
        return Err((Some(1), GraphFileFault::OtherFormat(format)));
    }
    let text = decode(&files.read(path, MAX_GRAPH_FILE as u64).map_err(unreadable)?);
    if matches!(&*ending, "dot" | "gv") || dot::is_start(&text) {
        return Ok(Box::new(dot::graphs(text)));
    }
    // NetworkX dates a list of neighbours in its second line.
    let is_adjacency =
        ending == "adjlist" || text.lines().nth(1).is_some_and(|it| it.starts_with("# GMT"));
    let graph = (!trim(&text).is_empty()).then(|| edge_list::graph(&text, is_adjacency));
    Ok(Box::new(graph.into_iter()))
}

fn in_file(path: &str, (line, fault): Flaw) -> GraphError {
    GraphError::File { path: path.into(), line, fault }
}

/// The graph of a file that holds just one.
pub(super) fn only_graph(
    files: &dyn FileSource,
    path: &str,
) -> Result<(Graph, VertexNames), GraphError> {
    let read = || {
        let mut graphs = open(files, &typed_path(files, path))?;
        let (_, graph, names) = graphs.next().ok_or((None, GraphFileFault::NoGraph))??;
        match graphs.next().transpose()? {
            Some((line, ..)) => Err((Some(line), GraphFileFault::SeveralGraphs)),
            None => Ok((graph, names)),
        }
    };
    read().map_err(|flaw| in_file(path, flaw))
}

/// One game on each graph of a file.
#[derive(Clone, Debug)]
pub struct GraphSeries {
    pub game: GraphGame,
    /// As it was typed.
    pub path: String,
}

impl GraphSeries {
    /// From folded and protected text, if that is a game, `file` and a path.
    pub fn parse(text: &str) -> Option<Self> {
        let (name, rest) = text.split_once(" file ")?;
        let (path, "") = split_word(rest) else { return None };
        Some(Self { game: GraphGame::named(&name.replace(' ', "_"))?, path: restore(path) })
    }

    /// The start of the game on each graph in turn. There is at least one, or else an error.
    pub fn parts(
        &self,
        files: Option<&dyn FileSource>,
    ) -> Result<impl Iterator<Item = Result<GraphPart, GraphError>> + use<>, GraphError> {
        let (files, Self { game, path }) = (files.ok_or(GraphError::FileBarred)?, self.clone());
        let graphs = open(files, &typed_path(files, &path)).map_err(|flaw| in_file(&path, flaw))?;
        let mut graphs = graphs.peekable();
        graphs.peek().ok_or_else(|| in_file(&path, (None, GraphFileFault::NoGraph)))?;
        Ok(graphs.map(move |found| {
            let (line, graph, names) = found.map_err(|flaw| in_file(&path, flaw))?;
            let part = GraphPart::start(game, &graph, None, names).settled();
            // Only a graph with no vertex at all has no first one.
            part.map_err(|_| in_file(&path, (Some(line), GraphFileFault::NoGraph)))
        }))
    }
}
