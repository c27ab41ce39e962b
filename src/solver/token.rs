//! `token`: every vertex of a graph is rated at once.

use std::sync::Arc;

use super::arena::{Arena, Rating};
use super::cache::{SolverCache, bytes};
use super::{Halt, SolveError, Solver, WorkBudget};
use crate::game::graph::{Graph, Vertex};
use crate::game::{Nimber, Worth};

/// So many graphs are kept, so that a file of any length takes constant memory.
const KEPT: usize = 32;

pub(super) struct RatedGraph {
    graph: Arc<Graph>,
    ratings: Vec<Rating>,
    /// For each vertex, whether a cycle can be reached from it.
    loops: Vec<bool>,
    bytes: u64,
}

/// The vertices that are left when those with no way on are removed, again and again.
fn reaching_cycles(successors: &[Vec<Vertex>]) -> Vec<bool> {
    let mut earlier = vec![Vec::new(); successors.len()];
    for (from, list) in successors.iter().enumerate() {
        list.iter().for_each(|&to| earlier[to as usize].push(from));
    }
    let mut ways: Vec<_> = successors.iter().map(Vec::len).collect();
    let mut dead_ends: Vec<_> = (0..ways.len()).filter(|&vertex| ways[vertex] == 0).collect();
    while let Some(vertex) = dead_ends.pop() {
        for &from in &earlier[vertex] {
            ways[from] -= 1;
            dead_ends.extend((ways[from] == 0).then_some(from));
        }
    }
    ways.into_iter().map(|ways| ways > 0).collect()
}

impl RatedGraph {
    fn new(graph: &Arc<Graph>, budget: WorkBudget) -> Result<Self, Halt> {
        let (mut successors, mut arena) = (graph.successors(), Arena::new());
        for edge in graph.edges().iter().filter(|edge| edge.from == edge.to) {
            successors[edge.from as usize].push(edge.to);
        }
        successors.iter().try_for_each(|options| arena.add_state(options, Vec::new()))?;
        let ratings = arena.solve(budget)?;
        let reached = |rating: &Rating| match &rating.worth {
            Worth::Finite(_) => 0,
            Worth::Infinite(reached) => bytes(reached),
        };
        let held = bytes(&ratings) + size_of_val(graph.edges()) as u64;
        let bytes = held + ratings.iter().map(reached).sum::<u64>();
        Ok(Self { graph: graph.clone(), ratings, loops: reaching_cycles(&successors), bytes })
    }

    pub fn loops(&self, vertex: Vertex) -> bool {
        self.loops[vertex as usize]
    }

    pub fn rating(&self, vertex: Vertex) -> Rating {
        self.ratings[vertex as usize].clone()
    }

    /// As `Solve::nimber` gives it.
    pub fn nimber(&self, vertex: Vertex) -> Result<Nimber, SolveError> {
        let nimber = self.ratings[vertex as usize].worth.finite();
        nimber.filter(|_| !self.loops(vertex)).ok_or(SolveError::Loops)
    }
}

/// The latest graphs, oldest first.
#[derive(Default)]
pub(super) struct TokenCache(Vec<Arc<RatedGraph>>);

impl SolverCache for TokenCache {
    fn memory(&self) -> u64 {
        self.0.iter().map(|rated| rated.bytes).sum()
    }
}

impl Solver {
    pub(super) fn rated_graph(&self, graph: &Arc<Graph>) -> Result<Arc<RatedGraph>, SolveError> {
        let find = |cache: &mut TokenCache, budget: WorkBudget| {
            if let Some(rated) = cache.0.iter().rfind(|rated| rated.graph == *graph) {
                return Ok(rated.clone());
            }
            cache.0.drain(..cache.0.len().saturating_sub(KEPT - 1));
            let rated = Arc::new(RatedGraph::new(graph, budget.less(cache.memory()))?);
            cache.0.push(rated.clone());
            Ok(rated)
        };
        self.with_cache(|memo| &mut memo.tokens, find)
    }
}
