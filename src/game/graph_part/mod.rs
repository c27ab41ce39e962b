//! A game on a graph, as it stands. `graph_family.rs` has its moves.

mod files;
mod names;
mod notation;
mod pieces;
mod shapes;
mod sketch;
mod verbatim;

use std::sync::{Arc, OnceLock};

pub use files::GraphSeries;
pub(super) use notation::starts_with_edge;
pub use notation::{graph_words, is_graph_word};
pub use shapes::{GraphShape, ShapedPiece};
pub use sketch::{GraphSketch, Point, VERTEX_RADIUS};
pub use verbatim::protect_verbatim;

use super::graph::{Graph, GraphEdge, NamedGraph, Vertex};
use super::graph_error::GraphError;
use super::uncompared::Uncompared;
use names::VertexNames;

/// The ground in Hackenbush, and where a token starts.
pub const FIRST_VERTEX: Vertex = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GraphGame {
    NodeKayles,
    ArcKayles,
    Hackenbush,
    Geography,
    Token,
}

impl GraphGame {
    const ALL: [Self; 5] =
        [Self::NodeKayles, Self::ArcKayles, Self::Hackenbush, Self::Geography, Self::Token];
    pub(super) const NAMES: &[&str] =
        &["node_kayles", "arc_kayles", "hackenbush", "geography", "token"];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name() == name)
    }

    /// The game whose name these two folded words end with. It may have a space for its underscore.
    pub fn ending(before: &str, last: &str) -> Option<Self> {
        let last = last.trim_end_matches([',', ':']);
        Self::named(last).or_else(|| Self::named(&format!("{before}_{last}")))
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn has_token(self) -> bool {
        matches!(self, Self::Geography | Self::Token)
    }

    /// Is a move an edge, and not a vertex?
    pub fn moves_on_edges(self) -> bool {
        matches!(self, Self::ArcKayles | Self::Hackenbush)
    }

    /// The graph with only what matters to this game. Only a token heeds arrows, only Hackenbush
    /// counts repeated edges, and a loop is a move only in Hackenbush and in `token`.
    fn simplify(self, graph: &Graph) -> Graph {
        let has_loops = matches!(self, Self::Hackenbush | Self::Token);
        let kept = graph.edges().iter().filter(|edge| has_loops || edge.from != edge.to);
        let plain = |edge: &GraphEdge| match self.has_token() {
            true => *edge,
            false => GraphEdge::between(edge.from, edge.to),
        };
        let mut edges: Vec<_> = kept.map(plain).collect();
        if self != Self::Hackenbush {
            edges.sort_unstable();
            edges.dedup();
        }
        with_edges(graph, edges)
    }
}

/// The same vertices, with other edges between them.
fn with_edges(graph: &Graph, edges: Vec<GraphEdge>) -> Graph {
    let span = graph.span() as Vertex;
    Graph::new(span, edges).without_vertices((0..span).filter(|&vertex| !graph.has(vertex)))
}

/// The edges of `all` that `some` lacks, counting repeats. Both are in order.
pub(super) fn missing_edges(all: &[GraphEdge], some: &[GraphEdge]) -> Vec<GraphEdge> {
    let mut rest = some.iter().peekable();
    all.iter().copied().filter(|edge| rest.next_if_eq(&edge).is_none()).collect()
}

/// The graph as it was given, by which it is named and drawn all through a game.
#[derive(Debug, Default)]
pub struct GraphOrigin {
    graph: Arc<Graph>,
    named: Option<NamedGraph>,
    names: VertexNames,
    places: OnceLock<Vec<Point>>,
}

impl GraphOrigin {
    /// What a player calls a vertex: its name, or else its number from 1.
    pub fn label(&self, vertex: Vertex) -> String {
        self.names.of(vertex).map_or_else(|| (vertex + 1).to_string(), String::from)
    }

    pub fn has_names(&self) -> bool {
        !self.names.all().is_empty()
    }

    /// Where a name is itself a number, notation marks a vertex's own number with `#`.
    pub(super) fn number_mark(&self) -> &'static str {
        if self.names.has_numbers() { "#" } else { "" }
    }

    /// The vertex with this name, however it is spelled.
    pub fn by_name(&self, name: &str) -> Option<Vertex> {
        self.names.find(name)
    }

    /// The vertex with this name or number, whether or not it is still there.
    pub fn find(&self, label: &str) -> Option<Vertex> {
        let by_number = |digits: &str| digits.parse::<Vertex>().ok()?.checked_sub(1);
        let found = match label.strip_prefix('#').and_then(by_number) {
            Some(vertex) => vertex,
            None => self.by_name(label).or_else(|| by_number(label))?,
        };
        self.graph.has(found).then_some(found)
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn named(&self) -> Option<NamedGraph> {
        self.named
    }

    /// Its rows and columns, if it is a lattice or a chess board.
    pub fn board_size(&self) -> Option<[u32; 2]> {
        use NamedGraph::{Kings, Knights, Lattice, Queens};
        match self.named? {
            Lattice(rows, columns)
            | Queens(rows, columns)
            | Kings(rows, columns)
            | Knights(rows, columns) => Some([rows, columns]),
            _ => None,
        }
    }
}

/// Cloning it copies no graph.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GraphPart {
    pub(super) game: GraphGame,
    pub(super) graph: Arc<Graph>,
    /// Where the token is. In a game with none it stays at `FIRST_VERTEX`.
    pub(super) token: Vertex,
    pub(super) origin: Uncompared<Arc<GraphOrigin>>,
}

impl GraphPart {
    /// On a graph that has nothing in it that the game ignores.
    fn plain(game: GraphGame, graph: Graph, token: Vertex) -> Self {
        let graph = Arc::new(graph);
        let origin = GraphOrigin { graph: graph.clone(), ..GraphOrigin::default() };
        Self { game, graph, token, origin: Uncompared(Arc::new(origin)) }
    }

    /// The start of a game. Call `settled` once the token is in its place.
    fn start(
        game: GraphGame,
        graph: &Graph,
        named: Option<NamedGraph>,
        names: VertexNames,
    ) -> Self {
        let graph = Arc::new(game.simplify(graph));
        let origin = GraphOrigin { graph: graph.clone(), named, names, places: OnceLock::new() };
        Self { game, graph, token: FIRST_VERTEX, origin: Uncompared(Arc::new(origin)) }
    }

    /// Checks for the ground or the token's vertex, and lets fall what the ground does not hold.
    fn settled(mut self) -> Result<Self, GraphError> {
        let is_hackenbush = self.game == GraphGame::Hackenbush;
        if (is_hackenbush || self.game.has_token()) && !self.graph.has(self.token) {
            return Err(GraphError::Lacks((self.token + 1).to_string()));
        }
        if is_hackenbush {
            self.graph = Arc::new(grounded(&self.graph));
        }
        Ok(self)
    }

    pub fn game(&self) -> GraphGame {
        self.game
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The same, for a cache to keep without a copy.
    pub fn shared_graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    pub fn token(&self) -> Option<Vertex> {
        self.game.has_token().then_some(self.token)
    }

    pub fn origin(&self) -> &GraphOrigin {
        &self.origin.0
    }

    /// Its name, if it has one and nothing has been removed.
    pub fn whole_named(&self) -> Option<NamedGraph> {
        self.origin().named.filter(|_| self.graph == self.origin().graph)
    }

    /// Its vertices and its edges, counted together.
    pub fn size(&self) -> usize {
        self.graph.vertices().count() + self.graph.edges().len()
    }

    /// Where one step from a vertex can lead, in order. A loop leads back to it.
    pub fn exits(&self, vertex: Vertex) -> Vec<Vertex> {
        let far_end = |edge: &GraphEdge| match edge.from == vertex {
            true => Some(edge.to),
            false => (edge.to == vertex && !edge.is_arrow).then_some(edge.from),
        };
        let mut found: Vec<_> = self.graph.edges().iter().filter_map(far_end).collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// What is joined to the ground.
pub(super) fn grounded(graph: &Graph) -> Graph {
    let leaders = pieces::leaders(graph.span(), graph.edges().iter());
    graph.without_vertices(graph.vertices().filter(|&v| leaders[v as usize] != FIRST_VERTEX))
}
