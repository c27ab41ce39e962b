//! Why a graph, its file or a move on it was refused.

use std::io::ErrorKind;

use super::{Worded, io_cause};
use crate::game::{
    DotPiece, GraphError, GraphFileFault, GraphMoveError, MAX_GRAPH, MAX_GRAPH_FILE, UnreadFormat,
};
use crate::machine::NOT_A_FILE;
use crate::render::text::{Text, notation};
use crate::render::words::{counted, megabytes, path, quoted, symbol_name};

fn too_large() -> String {
    format!("a graph is limited to {MAX_GRAPH} vertices, and as many edges")
}

fn found(token: &str) -> Text {
    token
        .parse()
        .ok()
        .and_then(symbol_name)
        .map_or_else(|| quoted(token), |name| text!("the {name}"))
}

fn format_name(which: UnreadFormat) -> &'static str {
    match which {
        UnreadFormat::Zip => "a workbook or a zip archive",
        UnreadFormat::Binary => "binary data",
        UnreadFormat::Xml => "XML",
        UnreadFormat::Gml => "GML",
        UnreadFormat::Pajek => "a Pajek network",
        UnreadFormat::Json => "JSON",
        UnreadFormat::Dimacs => "a DIMACS graph",
        UnreadFormat::Matrix => "an adjacency matrix",
        UnreadFormat::Multiline => "a multiline adjacency list",
        UnreadFormat::Incremental => "incremental sparse6",
    }
}

fn piece_name(which: DotPiece) -> &'static str {
    match which {
        DotPiece::Keyword => "the word graph or digraph",
        DotPiece::Name => "a name",
        DotPiece::Attribute => "an attribute or a closing bracket",
        DotPiece::OpeningBrace => "an opening brace",
        DotPiece::ClosingBrace => "a closing brace",
    }
}

fn file_cause(fault: &GraphFileFault) -> Text {
    use GraphFileFault::*;
    match fault {
        Unreadable(ErrorKind::NotFound) => "there is no such file".into(),
        Unreadable(NOT_A_FILE) => "it is not a file".into(),
        Unreadable(ErrorKind::FileTooLarge) => {
            text!("the limit is {}", megabytes(MAX_GRAPH_FILE as u64))
        }
        Unreadable(kind) => io_cause(*kind).into(),
        NoGraph => "it holds no graph".into(),
        SeveralGraphs => "a second graph starts there. To value each, use sequence".into(),
        OtherFormat(format) => {
            text!(
                "it looks like {}. Save it as graph6, DOT, or a list of edges",
                format_name(*format)
            )
        }
        TooLarge => too_large().into(),
        Character(c) => {
            text!("{} is no part of graph6, sparse6 or digraph6", found(&c.to_string()))
        }
        Length(count) => text!("its length is wrong for a graph of {count} vertices"),
        Expected(wanted, Some(token)) => {
            text!("DOT needs {} there, and not {}", piece_name(*wanted), found(token))
        }
        Expected(wanted, None) => text!("the file ends where DOT needs {}", piece_name(*wanted)),
        Unclosed => "a quotation, a comment or a bracket is never closed".into(),
        TooDeep => "its subgraphs are nested too deeply".into(),
        WrongConnector => "in DOT a graph has only edges, and a digraph only arrows".into(),
        MissingEnd => "an edge needs two ends".into(),
        Fields(count) => text!(
            "it has {}. Each line needs two ends, and other columns need a header. Put quotes round a name with spaces",
            counted(count, "field")
        ),
        Respelled(name) => text!(
            "{} differs from an earlier name only in its capitals or its width. Spell them alike, or rename one",
            quoted(name)
        ),
        MayBeHeading => text!(
            "it could be a heading or part of the graph. Put the header {} just above the edges",
            notation("source, target")
        ),
        MayBeNote => "it could be a note or part of the graph. Remove it, or give its vertex a plain name among the edges".into(),
    }
}

impl Worded for GraphError {
    fn words(&self) -> Text {
        let (cause, example): (Text, String) = match self {
            Self::File { path: file, line, fault } => {
                let line = line.map(|line| format!("line {line} of ")).unwrap_or_default();
                return text!("Cannot read {line}{}: {}.", path(file.as_ref()), file_cause(fault));
            }
            Self::FileBarred => {
                return "A graph's file can be named only in a command. A script can take the \
                        graph from current, after explore."
                    .into();
            }
            Self::TooLarge => return text!("That is too large: {}.", too_large()),
            Self::Lacks(label) => {
                return text!(
                    "This position needs {}, which the graph does not have.",
                    match label.contains('-') {
                        true => text!("the edge {}", notation(label)),
                        false => text!("vertex {}", notation(label)),
                    }
                );
            }
            Self::Missing => {
                ("That game needs a graph after its name".into(), "path 7 or edges 1-2 2-3".into())
            }
            Self::NoGame(graph) => {
                ("A graph needs a game before it".into(), format!("node_kayles {graph}"))
            }
            Self::Unknown { word, nearest } => (
                text!("There is no graph called {}", quoted(word)),
                nearest.unwrap_or("path, cycle, complete, lattice, edges or file").into(),
            ),
            Self::Sizes(example) => ("That graph is not written so".into(), (*example).into()),
            Self::Edge(word) => (
                text!("{} is not an edge, an arrow or a vertex", quoted(word)),
                "edges 1-2 2>3 4".into(),
            ),
            Self::VertexZero => ("Vertices count from 1".into(), "edges 1-2 2-3".into()),
            Self::NoToken => {
                ("That game has no token to place".into(), "geography path 7 at 3".into())
            }
            Self::Names => {
                ("Each vertex needs a name of its own".into(), "path 2 names Ann Bo".into())
            }
        };
        text!("{}; try {}.", cause, notation(example))
    }
}

/// Without its full stop.
pub(super) fn move_cause(error: &GraphMoveError) -> Text {
    match error {
        GraphMoveError::NeedsVertex => "A move here is one vertex".into(),
        GraphMoveError::NeedsEdge => "A move here is the two ends of an edge".into(),
        GraphMoveError::NoVertex(label) => text!("There is no vertex {}", notation(label)),
        GraphMoveError::Gone(label) => text!("Vertex {} has gone", notation(label)),
        GraphMoveError::NoEdge(one, other) => {
            text!("No edge joins {} and {}", notation(one), notation(other))
        }
        GraphMoveError::NoWay(from, to) => {
            text!("The token cannot go from {} to {}", notation(from), notation(to))
        }
        GraphMoveError::TokenIsOn(label) => text!("The token is on {}", notation(label)),
    }
}
