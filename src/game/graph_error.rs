//! Why a graph, its file or a move on it is refused. Vertices are given as a player knows them.

use std::io::ErrorKind;

/// The most vertices in a graph, and the most edges.
pub const MAX_GRAPH: u32 = 1_000_000;
/// The largest file that is read whole, and the longest line of one that is not, in bytes.
pub const MAX_GRAPH_FILE: usize = 64 << 20;

#[derive(Clone, Debug)]
pub enum GraphError {
    Missing,
    /// A graph's name stands where a game's belongs.
    NoGame(String),
    Unknown {
        word: String,
        nearest: Option<&'static str>,
    },
    /// The numbers do not suit this graph, of which this is a good example.
    Sizes(&'static str),
    /// This word is no edge, arrow or vertex.
    Edge(String),
    VertexZero,
    TooLarge,
    /// The ground, the token or what follows `without` needs this, which is not there.
    Lacks(String),
    NoToken,
    /// The names are not one for each number, or two are the same.
    Names,
    /// Saves, codes and a script's rules may not name a file.
    FileBarred,
    File {
        path: String,
        /// From 1.
        line: Option<u64>,
        fault: GraphFileFault,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GraphFileFault {
    Unreadable(ErrorKind),
    NoGraph,
    SeveralGraphs,
    /// It is in this format, which is not read.
    OtherFormat(UnreadFormat),
    TooLarge,
    /// A character that nauty's formats do not have.
    Character(char),
    /// The line is too short or too long for this many vertices.
    Length(u64),
    /// DOT has something else where it needs this. `None` is the end of the file.
    Expected(DotPiece, Option<String>),
    /// A quotation, a comment or a bracket.
    Unclosed,
    TooDeep,
    /// An arrow in a DOT `graph`, or a plain edge in a `digraph`.
    WrongConnector,
    MissingEnd,
    /// A line of a list has this many fields, unlike the others.
    Fields(usize),
    /// The first row of a list could be a header, or part of the graph.
    MayBeHeading,
    /// A later row could be a note or a spreadsheet's error, or part of the graph.
    MayBeNote,
    /// This name differs from an earlier one in its table only in its capitals.
    Respelled(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnreadFormat {
    Zip,
    Binary,
    Xml,
    Gml,
    Pajek,
    Json,
    Dimacs,
    Matrix,
    Multiline,
    Incremental,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DotPiece {
    /// `graph` or `digraph`.
    Keyword,
    Name,
    Attribute,
    OpeningBrace,
    ClosingBrace,
}

#[derive(Clone, Debug)]
pub enum GraphMoveError {
    NeedsVertex,
    NeedsEdge,
    NoVertex(String),
    Gone(String),
    NoEdge(String, String),
    /// The token cannot go from the first to the second.
    NoWay(String, String),
    /// The token is on this vertex, and not where the move starts.
    TokenIsOn(String),
}
