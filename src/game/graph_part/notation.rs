//! A graph from notation, and back to it.
//!
//! After the graph may come `without` and the vertices or edges that have gone, `at` and the
//! token's vertex, and `names` with one for each number.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use super::names::{GraphOverflow, LabelledGraph, VertexNames};
use super::verbatim::restore;
use super::{FIRST_VERTEX, GraphGame, GraphPart, files, missing_edges, with_edges};
use crate::game::graph::{Graph, GraphEdge, NamedGraph, Vertex};
use crate::game::graph_error::{GraphError, MAX_GRAPH};
use crate::machine::FileSource;
use crate::text::{nearest, split_word};

/// Each way to give a graph.
const EXAMPLES: [&str; 14] = [
    "path 7",
    "cycle 9",
    "triangle",
    "complete 5",
    "star 6",
    "wheel 6",
    "hypercube 4",
    "petersen 5,2",
    "lattice 3x5",
    "queens 8x8",
    "kings 5x5",
    "knights 5x5",
    "edges 1-2 2-3",
    "file graph.dot",
];

fn example_of(word: &str) -> Option<&'static str> {
    EXAMPLES.into_iter().find(|example| split_word(example).0 == word)
}

/// The words that a graph's notation may begin with.
pub fn graph_words() -> impl Iterator<Item = &'static str> {
    EXAMPLES.into_iter().map(|example| split_word(example).0)
}

/// Does a graph's notation begin with this folded word?
pub fn is_graph_word(word: &str) -> bool {
    example_of(word).is_some()
}

/// Does the text begin with an edge between numbers, as `1-2` is? `edges` may then be left out.
pub(in crate::game) fn starts_with_edge(text: &str) -> bool {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    after.len() < text.len() && after.starts_with(['-', '>'])
}

impl From<GraphOverflow> for GraphError {
    fn from(_: GraphOverflow) -> Self {
        Self::TooLarge
    }
}

fn parse_named(word: &str, sizes: &str) -> Result<NamedGraph, GraphError> {
    use NamedGraph::*;
    let Some(example) = example_of(word) else {
        let nearest = nearest(word, graph_words());
        return Err(GraphError::Unknown {
            word: word.into(),
            nearest: nearest.and_then(example_of),
        });
    };
    let size = |digits: &str| match digits.bytes().all(|byte| byte.is_ascii_digit()) {
        true => digits.parse().map_err(|_| GraphError::TooLarge),
        false => Err(GraphError::Sizes(example)),
    };
    let sizes = sizes.split([' ', ',', 'x']).filter(|digits| !digits.is_empty()).map(size);
    Ok(match (word, &sizes.collect::<Result<Vec<u32>, _>>()?[..]) {
        ("path", &[n]) => Path(n),
        ("cycle", &[n]) => Cycle(n),
        ("triangle", []) => Cycle(3),
        ("complete", &[n]) => Complete(n),
        ("star", &[n]) => Star(n),
        ("wheel", &[n]) => Wheel(n),
        ("hypercube", &[n]) => Hypercube(n),
        ("petersen", []) => Petersen(5, 2),
        ("petersen", &[n, k]) => Petersen(n, k),
        ("lattice", &[rows, columns]) => Lattice(rows, columns),
        ("queens", &[rows, columns]) => Queens(rows, columns),
        ("kings", &[rows, columns]) => Kings(rows, columns),
        ("knights", &[rows, columns]) => Knights(rows, columns),
        _ => return Err(GraphError::Sizes(example)),
    })
}

fn write_named(f: &mut fmt::Formatter, named: NamedGraph) -> fmt::Result {
    match named {
        NamedGraph::Path(n) => write!(f, "path {n}"),
        NamedGraph::Cycle(n) => write!(f, "cycle {n}"),
        NamedGraph::Complete(n) => write!(f, "complete {n}"),
        NamedGraph::Star(n) => write!(f, "star {n}"),
        NamedGraph::Wheel(n) => write!(f, "wheel {n}"),
        NamedGraph::Hypercube(n) => write!(f, "hypercube {n}"),
        NamedGraph::Petersen(n, k) => write!(f, "petersen {n},{k}"),
        NamedGraph::Lattice(rows, columns) => write!(f, "lattice {rows}x{columns}"),
        NamedGraph::Queens(rows, columns) => write!(f, "queens {rows}x{columns}"),
        NamedGraph::Kings(rows, columns) => write!(f, "kings {rows}x{columns}"),
        NamedGraph::Knights(rows, columns) => write!(f, "knights {rows}x{columns}"),
    }
}

/// `1-2 2>3 4`. A chain such as `1-2-3` is each of its edges, and words in place of numbers are names.
fn parse_edges(text: &str) -> Result<(Graph, VertexNames), GraphError> {
    let text = text.replace("--", "-").replace("->", ">").replace('→', ">");
    let mut text = text.replace(" - ", "-").replace(" > ", ">");
    // Numbered edges may be typed as they are spoken.
    if text.starts_with(|c: char| c.is_ascii_digit()) {
        text = text.replace(" to ", "-").replace(" arrow ", ">").replace(" and ", " ");
    }
    let mut graph = LabelledGraph::default();
    for word in text.split([' ', ',', ';']).filter(|word| !word.is_empty()) {
        let mut before = None;
        for marked in
            word.split_inclusive(['-', '>']).chain(word.ends_with(['-', '>']).then_some(""))
        {
            let label = marked.trim_end_matches(['-', '>']);
            let is_number = label.bytes().all(|byte| byte.is_ascii_digit());
            let is_name = label.starts_with(char::is_alphabetic)
                && label.chars().all(|c| c.is_alphanumeric() || c == '_');
            let vertex = match label.parse::<u64>() {
                _ if label.is_empty() || !is_number && !is_name => {
                    return Err(GraphError::Edge(word.into()));
                }
                Ok(0) => return Err(GraphError::VertexZero),
                Ok(number) => graph.vertex(&number.to_string())?,
                Err(_) if is_number => return Err(GraphError::TooLarge),
                // A stray word among numbers is more likely a slip than a vertex alone.
                Err(_) if label == word && text.starts_with(|c: char| c.is_ascii_digit()) => {
                    return Err(GraphError::Edge(word.into()));
                }
                Err(_) => graph.vertex(label)?,
            };
            if let Some((from, is_arrow)) = before.replace((vertex, marked.ends_with('>'))) {
                graph.join(from, vertex, is_arrow)?;
            }
        }
    }
    match graph.numbers() {
        Some(numbers) if numbers.is_empty() => Err(GraphError::Sizes("edges 1-2 2-3")),
        Some(numbers) => Ok((graph.numbered(&numbers, 1)?, VertexNames::default())),
        None => Ok(graph.named()),
    }
}

fn parse_names(text: &str, graph: &Graph) -> Result<VertexNames, GraphError> {
    let names: Vec<_> = text.split(' ').map(restore).collect();
    let differ = names.iter().collect::<HashSet<_>>().len() == names.len();
    let are_plain = !names.iter().any(|name| name.contains('"'));
    if names.len() < graph.span() || !differ || !are_plain {
        return Err(GraphError::Names);
    }
    Ok(VertexNames::new(names))
}

/// The text before a keyword, and the text after it if it is there.
fn split_clause<'t>(text: &'t str, keyword: &str) -> (&'t str, Option<&'t str>) {
    text.split_once(keyword).map_or((text, None), |(before, after)| (before, Some(after)))
}

impl GraphPart {
    /// From folded and protected text. Without `files`, it may name none.
    pub(in crate::game) fn read(
        game: GraphGame,
        text: &str,
        files: Option<&dyn FileSource>,
    ) -> Result<Self, GraphError> {
        let (text, given_names) = split_clause(text, " names ");
        let (text, token) = split_clause(text, " at ");
        let (text, gone) = split_clause(text, " without ");
        let (word, rest) = match split_word(text) {
            _ if starts_with_edge(text) => ("edges", text),
            (word, _) if word.starts_with(char::is_numeric) && text.contains('x') => {
                ("lattice", text)
            }
            (word, _) if !word.starts_with(char::is_alphabetic) => return Err(GraphError::Missing),
            (word, rest) => (word.trim_end_matches(':'), rest),
        };
        let mut named = None;
        let (graph, names) = match word {
            "edges" => parse_edges(rest)?,
            "file" if !rest.is_empty() => {
                files::only_graph(files.ok_or(GraphError::FileBarred)?, &restore(rest))?
            }
            _ => {
                let graph = named.insert(parse_named(word, rest)?).build(MAX_GRAPH);
                (graph.ok_or(GraphError::TooLarge)?, VertexNames::default())
            }
        };
        let names = given_names.map_or(Ok(names), |text| parse_names(text, &graph))?;
        let mut part = Self::start(game, &graph, named, names);
        if let Some(gone) = gone {
            part.remove_listed(gone)?;
        }
        match token {
            Some(_) if !game.has_token() => return Err(GraphError::NoToken),
            Some(label) => part.token = part.listed_vertex(label)?,
            None => {}
        }
        part.settled()
    }

    fn listed_vertex(&self, label: &str) -> Result<Vertex, GraphError> {
        self.origin().find(label).ok_or_else(|| GraphError::Lacks(label.into()))
    }

    fn remove_listed(&mut self, text: &str) -> Result<(), GraphError> {
        let (mut vertices, mut edges) = (Vec::new(), Vec::new());
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            let Some((one, other)) = word.split_once('-') else {
                vertices.push(self.listed_vertex(word)?);
                continue;
            };
            let edge = GraphEdge::between(self.listed_vertex(one)?, self.listed_vertex(other)?);
            self.graph.edges().binary_search(&edge).map_err(|_| GraphError::Lacks(word.into()))?;
            edges.push(edge);
        }
        edges.sort_unstable();
        let left = missing_edges(self.graph.edges(), &edges);
        if left.len() + edges.len() != self.graph.edges().len() {
            return Err(GraphError::Edge(text.into()));
        }
        self.graph = Arc::new(with_edges(&self.graph, left).without_vertices(vertices));
        Ok(())
    }

    /// What `without` must list to leave this graph of its origin.
    fn gone(&self) -> (Vec<Vertex>, Vec<GraphEdge>) {
        let (origin, graph) = (self.origin().graph(), self.graph());
        let mut edges = missing_edges(origin.edges(), graph.edges());
        if self.game == GraphGame::Hackenbush {
            // The rest falls by itself.
            edges.retain(|edge| graph.has(edge.from) || graph.has(edge.to));
            return (Vec::new(), edges);
        }
        edges.retain(|edge| graph.has(edge.from) && graph.has(edge.to));
        (origin.vertices().filter(|&vertex| !graph.has(vertex)).collect(), edges)
    }

    fn write_edges(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("edges")?;
        let mut is_alone = vec![true; self.graph.span()];
        for &GraphEdge { from, to, is_arrow } in self.graph.edges() {
            write!(f, " {}{}{}", from + 1, if is_arrow { '>' } else { '-' }, to + 1)?;
            (is_alone[from as usize], is_alone[to as usize]) = (false, false);
        }
        let mut alone = self.graph.vertices().filter(|&vertex| is_alone[vertex as usize]);
        alone.try_for_each(|vertex| write!(f, " {}", vertex + 1))
    }
}

/// Without the game's name. A file is never named, so the text holds all of the position.
impl fmt::Display for GraphPart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (origin, size) = (self.origin(), self.size());
        let mark = origin.number_mark();
        match origin.named.map(|named| (named, self.gone())) {
            _ if size == 0 => return write_named(f, NamedGraph::Path(0)),
            Some((named, (vertices, edges))) if vertices.len() + edges.len() <= size / 2 => {
                write_named(f, named)?;
                f.write_str(if vertices.is_empty() && edges.is_empty() { "" } else { " without" })?;
                vertices.iter().try_for_each(|vertex| write!(f, " {mark}{}", vertex + 1))?;
                edges
                    .iter()
                    .try_for_each(|it| write!(f, " {mark}{}-{mark}{}", it.from + 1, it.to + 1))?;
            }
            _ => self.write_edges(f)?,
        }
        if self.token != FIRST_VERTEX {
            write!(f, " at {mark}{}", self.token + 1)?;
        }
        f.write_str(if origin.has_names() { " names" } else { "" })?;
        origin.names.all().iter().try_for_each(|name| write!(f, " \"{name}\""))
    }
}
