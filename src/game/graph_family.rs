//! The moves of Node Kayles, Arc Kayles, green Hackenbush, Geography and `token`.

use std::fmt;
use std::sync::Arc;

use super::error::{Fault, MoveError, NotationError};
use super::facts::{Appearance, Axes, Contents, Facts};
use super::family::{Family, Run, StepKind};
use super::graph::{Graph, GraphEdge, Vertex};
use super::graph_error::GraphMoveError;
use super::graph_part::{
    GraphGame, GraphOrigin, GraphPart, grounded, missing_edges, starts_with_edge,
};
use super::heap_rule::HeapRule;
use super::scripted_rules::ScriptedGame;
use super::uncompared::Uncompared;
use super::wanted::WantedStep;
use crate::text::split_word;

/// What a move chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GraphTarget {
    /// To remove, or for the token to go to.
    Vertex(Vertex),
    Edge(GraphEdge),
}

/// What a move removes.
#[derive(Debug, Default)]
pub struct GraphLoss {
    pub vertices: Vec<Vertex>,
    pub edges: Vec<GraphEdge>,
}

/// How a move is taken back. Listing a move must cost nothing, so it shares its position's graph. A
/// move that is kept has been described, and holds only what it removed.
#[derive(Clone, Debug)]
enum Undo {
    Before(Arc<Graph>),
    Loss(Arc<GraphLoss>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GraphMove {
    pub game: GraphGame,
    pub target: GraphTarget,
    token_before: Vertex,
    origin: Uncompared<Arc<GraphOrigin>>,
    undo: Uncompared<Undo>,
}

impl GraphMove {
    pub fn origin(&self) -> &GraphOrigin {
        &self.origin.0
    }

    /// `None` if the graph stays as it is.
    fn applied_to(&self, graph: &Graph) -> Option<Graph> {
        Some(match (self.game, self.target) {
            (GraphGame::Token, _) => return None,
            (GraphGame::Geography, _) => graph.without_vertices([self.token_before]),
            (GraphGame::Hackenbush, GraphTarget::Edge(edge)) => grounded(&graph.without_edge(edge)),
            (_, GraphTarget::Edge(edge)) => graph.without_vertices([edge.from, edge.to]),
            (_, GraphTarget::Vertex(vertex)) => {
                let ends = graph.edges().iter().map(|edge| [edge.from, edge.to]);
                let touching = ends.filter(|ends| ends.contains(&vertex)).flatten();
                graph.without_vertices(touching.chain([vertex]))
            }
        })
    }

    pub fn loss(&self) -> Arc<GraphLoss> {
        let before = match &self.undo.0 {
            Undo::Loss(loss) => return loss.clone(),
            Undo::Before(before) => before,
        };
        let lost = |after: Graph| GraphLoss {
            vertices: before.vertices().filter(|&vertex| !after.has(vertex)).collect(),
            edges: missing_edges(before.edges(), after.edges()),
        };
        Arc::new(self.applied_to(before).map(lost).unwrap_or_default())
    }
}

impl StepKind for GraphMove {
    const EXPECTED: MoveError = MoveError::UnreadableOnGraph;

    fn taken_and_left(&self) -> (i128, u64) {
        (1, 0)
    }

    fn described(self) -> Result<Self, Fault> {
        Ok(Self { undo: Uncompared(Undo::Loss(self.loss())), ..self })
    }
}

impl fmt::Display for GraphMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mark = self.origin().number_mark();
        match self.target {
            GraphTarget::Vertex(vertex) => write!(f, "vertex {mark}{}", vertex + 1),
            GraphTarget::Edge(edge) => {
                write!(f, "edge {mark}{}-{mark}{}", edge.from + 1, edge.to + 1)
            }
        }
    }
}

impl GraphPart {
    /// Could this name, before this text, be a script's? `node_kayles 3x5` is one. A script's state
    /// is numbers or `empty`, and a graph begins with some other word or with an edge.
    pub(super) fn may_name_script(name: &str, text: &str) -> bool {
        let is_graph = text.starts_with(char::is_alphabetic) && split_word(text).0 != "empty"
            || starts_with_edge(text);
        Self::NAMES.contains(&name) && !is_graph
    }

    /// The move that chooses this, which must be legal.
    pub fn step(&self, target: GraphTarget) -> GraphMove {
        let (origin, undo) = (self.origin.clone(), Uncompared(Undo::Before(self.graph.clone())));
        GraphMove { game: self.game, target, token_before: self.token, origin, undo }
    }

    /// The vertex with this name or number, if it is still there.
    pub fn find_vertex(&self, label: &str) -> Result<Vertex, GraphMoveError> {
        let found = self.origin().find(label);
        self.if_there(found.ok_or_else(|| GraphMoveError::NoVertex(label.into()))?)
    }

    fn if_there(&self, vertex: Vertex) -> Result<Vertex, GraphMoveError> {
        let gone = || GraphMoveError::Gone(self.origin().label(vertex));
        self.graph.has(vertex).then_some(vertex).ok_or_else(gone)
    }

    /// The move that names these vertices, which are all there.
    fn step_at(&self, ends: &[Vertex]) -> Result<GraphMove, GraphMoveError> {
        let label = |vertex| self.origin().label(vertex);
        let target = match (ends, self.token()) {
            (&[one, other], _) if self.game.moves_on_edges() => {
                let edge = GraphEdge::between(one, other);
                let found = self.graph.edges().binary_search(&edge);
                found.map_err(|_| GraphMoveError::NoEdge(label(one), label(other)))?;
                GraphTarget::Edge(edge)
            }
            _ if self.game.moves_on_edges() => return Err(GraphMoveError::NeedsEdge),
            (&[from, _], Some(token)) if from != token => {
                return Err(GraphMoveError::TokenIsOn(label(token)));
            }
            (&[to] | &[_, to], Some(token)) if !self.exits(token).contains(&to) => {
                return Err(GraphMoveError::NoWay(label(token), label(to)));
            }
            (&[vertex], _) | (&[_, vertex], Some(_)) => GraphTarget::Vertex(vertex),
            _ => return Err(GraphMoveError::NeedsVertex),
        };
        Ok(self.step(target))
    }
}

impl Family for GraphPart {
    type Game = GraphGame;
    type Step = GraphMove;

    const NAMES: &[&str] = GraphGame::NAMES;

    fn parse_game<'a>(name: &str, text: &'a str) -> Result<(GraphGame, &'a str), NotationError> {
        Ok((GraphGame::named(name).ok_or(NotationError::EmptyPart)?, text))
    }

    fn parse(game: GraphGame, text: &str) -> Result<Self, NotationError> {
        Ok(Self::read(game, text, None)?)
    }

    fn usual_start(&game: &GraphGame) -> Result<Option<Self>, Fault> {
        let graph = match game {
            GraphGame::NodeKayles => "path 10",
            GraphGame::ArcKayles => "wheel 7",
            GraphGame::Hackenbush => "edges 1-2-3-4 1-5-6-7-5 1-8-9",
            GraphGame::Geography => "lattice 3x4",
            GraphGame::Token => "edges 1>2>5>2 5>3 1>3>7 1>4>3>4 4>6>1 6>7",
        };
        Ok(Self::read(game, graph, None).ok())
    }

    fn one_heap(_: &GraphGame, _: u64) -> Option<Self> {
        None
    }

    fn name(&self) -> &str {
        self.game.name()
    }

    fn runs(&self) -> Result<impl Iterator<Item = Run<GraphMove>> + Clone, Fault> {
        let vertices = (self.game == GraphGame::NodeKayles).then(|| self.graph.vertices());
        let exits = self.token().map(|token| self.exits(token)).unwrap_or_default();
        let vertices = vertices.into_iter().flatten().chain(exits).map(GraphTarget::Vertex);
        let edges = if self.game.moves_on_edges() { self.graph.edges() } else { &[] };
        let edges = edges.chunk_by(GraphEdge::eq).map(|copies| GraphTarget::Edge(copies[0]));
        Ok(vertices.chain(edges).map(|target| Run::one(self.step(target))))
    }

    fn find_step(&self, wanted: &WantedStep) -> Result<GraphMove, MoveError> {
        let labels = match wanted {
            WantedStep::Vertices(labels) => labels.clone(),
            WantedStep::Pairs(pairs) => {
                pairs.iter().flat_map(|(a, b)| [a, b]).map(u64::to_string).collect()
            }
            WantedStep::Take(_) | WantedStep::Become(_) | WantedStep::BecomeSum(_) => {
                return Err(GraphMove::EXPECTED);
            }
        };
        let ends = labels.iter().map(|label| self.find_vertex(label));
        Ok(self.step_at(&ends.collect::<Result<Vec<_>, _>>()?)?)
    }

    fn check(&self, step: &GraphMove) -> Result<GraphMove, MoveError> {
        let ends = match step.target {
            GraphTarget::Vertex(vertex) => vec![self.if_there(vertex)?],
            GraphTarget::Edge(edge) => vec![self.if_there(edge.from)?, self.if_there(edge.to)?],
        };
        Ok(self.step_at(&ends)?)
    }

    fn play(&mut self, step: &GraphMove) -> Vec<Self> {
        if let Some(after) = step.applied_to(&self.graph) {
            self.graph = Arc::new(after);
        }
        if let (true, GraphTarget::Vertex(vertex)) = (self.game.has_token(), step.target) {
            self.token = vertex;
        }
        Vec::new()
    }

    fn unplay(&mut self, step: &GraphMove) -> usize {
        self.token = step.token_before;
        self.graph = match &step.undo.0 {
            Undo::Before(before) => before.clone(),
            Undo::Loss(loss) => {
                let (span, edges) =
                    (self.graph.span() as Vertex, [self.graph.edges(), &loss.edges].concat());
                let was_gone =
                    |v: &Vertex| !self.graph.has(*v) && loss.vertices.binary_search(v).is_err();
                Arc::new(Graph::new(span, edges).without_vertices((0..span).filter(was_gone)))
            }
        };
        0
    }
}

impl Facts for GraphPart {
    fn axes(_: &GraphGame) -> Result<Axes, Fault> {
        Ok(Axes::RowsAndColumns)
    }

    fn contents(&self) -> Contents<'_> {
        Contents::Graph(self)
    }

    fn appearance(&self) -> Appearance<'_> {
        Appearance::Graph(self)
    }

    fn lay_out(&self) {}

    fn script(&self) -> Option<&ScriptedGame> {
        None
    }

    fn heap_rule(&self) -> Option<&HeapRule> {
        None
    }

    fn may_repeat(&self) -> bool {
        self.game() == GraphGame::Token
    }

    fn may_be_split_off(&self) -> bool {
        false
    }

    fn as_size(&self) -> Option<String> {
        None
    }

    fn with_one_heap(&self, _: u64) -> Option<Self> {
        None
    }

    fn without_spent(&self) -> Self {
        self.without_idle_vertices()
    }

    fn is_symmetric(&self) -> bool {
        false
    }
}
