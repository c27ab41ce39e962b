//! The names of vertices, and how a graph that is given by labels gets its numbers.

use std::collections::HashMap;
use std::sync::OnceLock;

use indexmap::IndexSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::game::graph::{Graph, GraphEdge, Vertex};
use crate::game::graph_error::MAX_GRAPH;
use crate::text::{composed, fold, printable, trim};

/// One for each number, or none at all.
#[derive(Debug, Default)]
pub struct VertexNames {
    names: Vec<String>,
    has_numbers: bool,
    by_key: OnceLock<HashMap<String, Vec<Vertex>>>,
}

/// What is left of a name when it is said: its letters and digits, in words, with no accents.
fn key(name: &str) -> String {
    let name: String = fold(name).nfd().filter(|&c| !is_combining_mark(c)).collect();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

impl VertexNames {
    pub fn new(names: Vec<String>) -> Self {
        let is_number = |name: &String| {
            !name.contains(|c: char| c.is_ascii_alphabetic()) && key(name).parse::<u64>().is_ok()
        };
        Self { has_numbers: names.iter().any(is_number), names, by_key: OnceLock::new() }
    }

    pub fn all(&self) -> &[String] {
        &self.names
    }

    pub fn of(&self, vertex: Vertex) -> Option<&str> {
        self.names.get(vertex as usize).map(String::as_str)
    }

    pub fn has_numbers(&self) -> bool {
        self.has_numbers
    }

    /// Letter case and marks count only among names that differ in nothing else.
    pub fn find(&self, typed: &str) -> Option<Vertex> {
        let by_key = self.by_key.get_or_init(|| {
            let mut by_key = HashMap::<_, Vec<_>>::new();
            (0..)
                .zip(&self.names)
                .for_each(|(at, name)| by_key.entry(key(name)).or_default().push(at));
            by_key
        });
        let key = key(typed);
        let alike = by_key.get(&key)?;
        let only = |fits: &dyn Fn(&str) -> bool| {
            let mut found = alike.iter().copied().filter(|&at| fits(&self.names[at as usize]));
            found.next().filter(|_| found.next().is_none())
        };
        let typed = composed(typed);
        (only(&|name| name == typed))
            .or_else(|| only(&|name| fold(name) == fold(&typed)))
            .or_else(|| only(&|_| !key.is_empty()))
    }
}

/// The graph would pass `MAX_GRAPH`.
pub struct GraphOverflow;

/// A graph as a file or a person gives it, with a label for each vertex.
#[derive(Default)]
pub struct LabelledGraph {
    labels: IndexSet<String>,
    /// Between places in `labels`.
    edges: Vec<GraphEdge>,
}

impl LabelledGraph {
    /// The place of a label, which is added if it is new.
    pub fn vertex(&mut self, label: &str) -> Result<Vertex, GraphOverflow> {
        // Notation has a name between double quotes, with single spaces.
        let label = printable(&composed(trim(label))).replace('"', "'");
        let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
        let (place, _) = self.labels.insert_full(label);
        Some(place as Vertex).filter(|&place| place < MAX_GRAPH).ok_or(GraphOverflow)
    }

    pub fn join(&mut self, from: Vertex, to: Vertex, is_arrow: bool) -> Result<(), GraphOverflow> {
        self.edges.push(edge(from, to, is_arrow));
        if self.edges.len() > MAX_GRAPH as usize { Err(GraphOverflow) } else { Ok(()) }
    }

    pub fn drop_repeats(&mut self) {
        self.edges.sort_unstable();
        self.edges.dedup();
    }

    /// The labels, if all are whole numbers.
    pub fn numbers(&self) -> Option<Vec<u64>> {
        let number = |label: &String| label.parse().ok().filter(|n: &u64| n.to_string() == *label);
        self.labels.iter().map(number).collect()
    }

    /// With these numbers, of which `first` stands for the first vertex. Any that is skipped is no
    /// vertex.
    pub fn numbered(self, numbers: &[u64], first: u64) -> Result<Graph, GraphOverflow> {
        let span = numbers.iter().max().map_or(0, |last| (last - first).saturating_add(1));
        if span > MAX_GRAPH.into() {
            return Err(GraphOverflow);
        }
        let vertex = |place: Vertex| (numbers[place as usize] - first) as Vertex;
        let mut is_skipped = vec![true; span as usize];
        numbers.iter().for_each(|number| is_skipped[(number - first) as usize] = false);
        let edges = self.edges.iter().map(|it| edge(vertex(it.from), vertex(it.to), it.is_arrow));
        let skipped = (0..span as Vertex).filter(|&vertex| is_skipped[vertex as usize]);
        Ok(Graph::new(span as Vertex, edges).without_vertices(skipped))
    }

    /// Numbered as they first appeared, with the labels as names.
    pub fn named(self) -> (Graph, VertexNames) {
        let graph = Graph::new(self.labels.len() as Vertex, self.edges);
        (graph, VertexNames::new(self.labels.into_iter().collect()))
    }

    /// A file may count from 0 or from 1. Any other labels are names.
    pub fn finish(self) -> (Graph, VertexNames) {
        let numbers = self.numbers().unwrap_or_default();
        match (numbers.iter().min(), numbers.iter().max()) {
            (Some(&first @ (0 | 1)), Some(&last)) if last - first < MAX_GRAPH.into() => {
                (self.numbered(&numbers, first).unwrap_or_default(), VertexNames::default())
            }
            _ => self.named(),
        }
    }
}

pub fn edge(from: Vertex, to: Vertex, is_arrow: bool) -> GraphEdge {
    if is_arrow { GraphEdge::arrow(from, to) } else { GraphEdge::between(from, to) }
}
