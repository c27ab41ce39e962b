//! A graph, as the games on graphs are played on it.

mod named;

pub use named::NamedGraph;

/// A vertex's number, from 0. Notation counts from 1.
pub type Vertex = u32;

/// An edge, or an arrow. An edge has its lower end in `from`, and a loop has both ends the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GraphEdge {
    pub from: Vertex,
    pub to: Vertex,
    pub is_arrow: bool,
}

impl GraphEdge {
    pub fn between(one: Vertex, other: Vertex) -> Self {
        Self { from: one.min(other), to: one.max(other), is_arrow: false }
    }

    pub fn arrow(from: Vertex, to: Vertex) -> Self {
        Self { from, to, is_arrow: true }
    }
}

/// Vertices and edges, with loops and repeated edges kept. When a vertex is removed, the others
/// keep their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Graph {
    /// For each number, whether its vertex is still there.
    present: Vec<bool>,
    /// In order, and only between vertices that are there.
    edges: Vec<GraphEdge>,
}

impl Graph {
    /// The vertices below `count`, or up to the highest end of an edge if that is further.
    pub fn new(count: Vertex, edges: impl IntoIterator<Item = GraphEdge>) -> Self {
        let mut edges: Vec<_> = edges.into_iter().collect();
        edges.sort_unstable();
        let ends = edges.iter().map(|edge| edge.from.max(edge.to) as usize + 1);
        Self { present: vec![true; ends.fold(count as usize, usize::max)], edges }
    }

    /// How many vertices there were at the start. Every vertex's number is below this.
    pub fn span(&self) -> usize {
        self.present.len()
    }

    pub fn has(&self, vertex: Vertex) -> bool {
        self.present.get(vertex as usize) == Some(&true)
    }

    /// The vertices that are still there, in order.
    pub fn vertices(&self) -> impl Iterator<Item = Vertex> + Clone {
        (0..).zip(&self.present).filter_map(|(vertex, &present)| present.then_some(vertex))
    }

    pub fn edges(&self) -> &[GraphEdge] {
        &self.edges
    }

    /// For each number, the other vertices that an edge or an arrow either way joins it to, once
    /// each and in order.
    pub fn neighbours(&self) -> Vec<Vec<Vertex>> {
        self.lists(|_| true)
    }

    /// As `neighbours`, but an arrow leads only forwards.
    pub fn successors(&self) -> Vec<Vec<Vertex>> {
        self.lists(|edge| !edge.is_arrow)
    }

    fn lists(&self, leads_back: fn(&GraphEdge) -> bool) -> Vec<Vec<Vertex>> {
        let mut lists = vec![Vec::new(); self.span()];
        for edge in self.edges.iter().filter(|edge| edge.from != edge.to) {
            lists[edge.from as usize].push(edge.to);
            if leads_back(edge) {
                lists[edge.to as usize].push(edge.from);
            }
        }
        for list in &mut lists {
            list.sort_unstable();
            list.dedup();
        }
        lists
    }

    /// The graph without these vertices and their edges.
    pub fn without_vertices(&self, removed: impl IntoIterator<Item = Vertex>) -> Self {
        let mut present = self.present.clone();
        for vertex in removed {
            if let Some(present) = present.get_mut(vertex as usize) {
                *present = false;
            }
        }
        let stays = |edge: &GraphEdge| present[edge.from as usize] && present[edge.to as usize];
        Self { edges: self.edges.iter().copied().filter(stays).collect(), present }
    }

    /// The graph with one copy fewer of this edge, if it has any.
    pub fn without_edge(&self, edge: GraphEdge) -> Self {
        let mut graph = self.clone();
        if let Ok(index) = graph.edges.binary_search(&edge) {
            graph.edges.remove(index);
        }
        graph
    }
}
