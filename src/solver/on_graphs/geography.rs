//! Geography: a token moves along an edge, and the vertex that it leaves is removed.
//!
//! Three methods serve, and only the last has a limit on size. With no arrows, a matching tells who
//! wins. With no cycles, one pass gives every nimber. Anything else is searched.

use super::geography_rules::{GeographyRules, TokenState};
use super::matching::left_out;
use super::{GraphSolver, check_size};
use crate::game::graph::{Graph, Vertex};
use crate::solver::piece_search::{ANY, Scratch};
use crate::solver::{SolveError, WorkBudget, nim};

/// A position, with what every method needs to know of it.
pub struct Geography {
    token: Vertex,
    /// Where each vertex leads. Nothing leads to the token.
    successors: Vec<Vec<Vertex>>,
    /// The vertices that the token can reach, with its own first.
    reachable: Vec<Vertex>,
    /// Whether each step after the first could also be made backwards.
    is_undirected: bool,
    /// The nimber of each move, if no search is needed for them.
    move_nimbers: Option<Vec<u32>>,
}

impl Geography {
    /// The token must be on a vertex of the graph.
    pub fn new(graph: &Graph, token: Vertex) -> Self {
        let mut successors = graph.successors();
        for list in &mut successors {
            list.retain(|&vertex| vertex != token);
        }
        let mut reachable = vec![token];
        let mut is_reached = vec![false; graph.span()];
        let mut is_undirected = true;
        let mut next = 0;
        while let Some(&vertex) = reachable.get(next) {
            next += 1;
            for &other in &successors[vertex as usize] {
                is_undirected &=
                    vertex == token || successors[other as usize].binary_search(&vertex).is_ok();
                if !std::mem::replace(&mut is_reached[other as usize], true) {
                    reachable.push(other);
                }
            }
        }
        let move_nimbers = nimbers_without_cycles(&successors, token);
        Self { token, successors, reachable, is_undirected, move_nimbers }
    }

    /// Whether it is quick to learn who wins, and how.
    pub fn is_quick_to_win(&self) -> bool {
        self.is_undirected || self.move_nimbers.is_some()
    }

    pub fn nimber(&self, solver: &mut GraphSolver, budget: WorkBudget) -> Result<u32, SolveError> {
        if let Some(nimbers) = &self.move_nimbers {
            return Ok(mex(nimbers));
        }
        if self.is_undirected && self.move_to(0, solver, budget)?.is_none() {
            return Ok(0);
        }
        let rules = self.rules()?;
        let nimber = solver.ask(&rules, &mut Scratch::default(), rules.start(), ANY, budget)?;
        Ok(nimber.unwrap_or_default())
    }

    /// Where the token goes in a move that leaves this nimber, if any does. The player to move wins
    /// just if some move leaves 0.
    pub fn move_to(
        &self,
        nimber: u32,
        solver: &mut GraphSolver,
        budget: WorkBudget,
    ) -> Result<Option<Vertex>, SolveError> {
        let moves = &self.successors[self.token as usize];
        if let Some(nimbers) = &self.move_nimbers {
            return Ok(nimbers.iter().position(|&left| left == nimber).map(|index| moves[index]));
        }
        if self.is_undirected && nimber == 0 {
            // The player to move loses just if some maximum matching leaves out the token's vertex
            // (Fraenkel, Scheinerman and Ullman).
            let others = self.reachable[1..].iter().map(|&vertex| vertex as usize);
            let is_left_out = left_out(&self.successors, others, budget.control)?;
            return Ok(moves.iter().copied().find(|&vertex| is_left_out[vertex as usize]));
        }
        let rules = self.rules()?;
        let mut scratch = Scratch::default();
        let mut options: Vec<TokenState> = rules.options(rules.start()).collect();
        options.sort_by_key(|&option| rules.cost(option));
        for option in options {
            if solver.ask(&rules, &mut scratch, option, nimber, budget)? == Some(nimber) {
                return Ok(Some(self.reachable[option.token]));
            }
        }
        Ok(None)
    }

    fn rules(&self) -> Result<GeographyRules, SolveError> {
        check_size(self.reachable.len())?;
        Ok(GeographyRules::new(self.reachable.clone(), &self.successors, self.is_undirected))
    }
}

fn mex(nimbers: &[u32]) -> u32 {
    nim::mex(nimbers.iter().map(|&nimber| nimber.into())) as u32
}

/// The nimber of each move, if play from a vertex never depends on the way there. That is so with
/// no cycles, but for stepping straight back to the only vertex that leads to this one.
fn nimbers_without_cycles(successors: &[Vec<Vertex>], token: Vertex) -> Option<Vec<u32>> {
    let mut nimbers: Vec<Option<u32>> = vec![None; successors.len()];
    // Vertices on the path, and those whose nimber holds only when come to in one way.
    let mut is_barred = vec![false; successors.len()];
    // Each vertex on the path, the one before it, and its moves that are yet to be tried.
    let mut path = vec![(token, token, successors[token as usize].iter())];
    loop {
        let (vertex, before, untried) = path.last_mut()?;
        let (vertex, before) = (*vertex, *before);
        match untried.find(|&&next| next != before) {
            Some(&next) if is_barred[next as usize] => return None,
            Some(&next) if nimbers[next as usize].is_some() => {}
            Some(&next) => {
                is_barred[next as usize] = true;
                path.push((next, vertex, successors[next as usize].iter()));
            }
            None => {
                let moves = &successors[vertex as usize];
                let options: Vec<u32> =
                    moves.iter().filter_map(|&next| nimbers[next as usize]).collect();
                if vertex == token {
                    return Some(options);
                }
                nimbers[vertex as usize] = Some(mex(&options));
                is_barred[vertex as usize] = moves.contains(&before);
                path.pop();
            }
        }
    }
}
