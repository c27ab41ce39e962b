//! Games on graphs are solved in `solver/on_graphs`, and under misère as trees of their pieces.

use std::sync::Arc;

use super::{Piece, Solve, Summand};
use crate::game::graph::{GraphEdge, Vertex};
use crate::game::{Family, GraphGame, GraphMove, GraphPart, GraphTarget, Nimber, Part};
use crate::solver::arena::{Rating, RatingDetail};
use crate::solver::graph::OptionKeys;
use crate::solver::on_graphs::{
    Geography, Kayles, KaylesGame, KaylesMove, MAX_SEARCHED, hackenbush,
};
use crate::solver::token::RatedGraph;
use crate::solver::{SolveError, Solver};

/// With more vertices than this, a search may be long.
const QUICK_SEARCH: usize = 32;
/// The most moves in one piece under misère, where each option holds a graph of its own.
const MAX_MISERE_MOVES: usize = 3000;

enum Method<'a> {
    Kayles(Kayles<'a>),
    /// Too large for one search, so each piece has its own.
    KaylesInPieces(Vec<(Vec<u32>, GraphPart)>),
    Hackenbush,
    Geography(Geography),
    Token(Arc<RatedGraph>, Vertex),
}

fn method<'a>(part: &'a GraphPart, solver: &Solver) -> Result<Method<'a>, SolveError> {
    solver.control().check()?;
    let graph = part.graph();
    let game = match (part.game(), part.token()) {
        (GraphGame::Token, Some(token)) => {
            return Ok(Method::Token(solver.rated_graph(part.shared_graph())?, token));
        }
        (_, Some(token)) => return Ok(Method::Geography(Geography::new(graph, token))),
        (GraphGame::NodeKayles, _) => KaylesGame::Node,
        (GraphGame::ArcKayles, _) => KaylesGame::Arc,
        _ => return Ok(Method::Hackenbush),
    };
    if graph.vertices().count() <= MAX_SEARCHED {
        return Ok(Method::Kayles(Kayles { game, graph }));
    }
    let pieces = part.independent_pieces();
    match pieces.iter().any(|(vertices, _)| vertices.len() > MAX_SEARCHED) {
        true => Err(SolveError::TooManyVertices(MAX_SEARCHED)),
        false => Ok(Method::KaylesInPieces(pieces)),
    }
}

/// The first move in one of these pieces that adds `change` to its nimber.
fn target_in_pieces(
    pieces: &[(Vec<u32>, GraphPart)],
    change: Nimber,
    solver: &Solver,
) -> Result<Option<GraphTarget>, SolveError> {
    for (numbers, piece) in pieces {
        if let Some(step) = piece.step_changing(change, solver)? {
            let number = |vertex: u32| numbers[vertex as usize];
            return Ok(Some(match step.target {
                GraphTarget::Vertex(vertex) => GraphTarget::Vertex(number(vertex)),
                GraphTarget::Edge(edge) => {
                    GraphTarget::Edge(GraphEdge::between(number(edge.from), number(edge.to)))
                }
            }));
        }
    }
    Ok(None)
}

fn kayles_target(KaylesMove(one, other): KaylesMove) -> GraphTarget {
    other
        .map_or(GraphTarget::Vertex(one), |other| GraphTarget::Edge(GraphEdge::between(one, other)))
}

impl Solve for GraphPart {
    fn summand(&self) -> Summand<'_> {
        Summand::Tree(None)
    }

    fn is_outcome_quick(&self) -> bool {
        let token = self.token().filter(|_| self.game() == GraphGame::Geography);
        token.is_some_and(|token| Geography::new(self.graph(), token).is_quick_to_win())
    }

    fn nimber(&self, solver: &Solver) -> Result<Nimber, SolveError> {
        let nimber = match method(self, solver)? {
            Method::Kayles(game) => solver.with_graphs(|memo, budget| game.nimber(memo, budget)),
            Method::Geography(game) => solver.with_graphs(|memo, budget| game.nimber(memo, budget)),
            Method::Token(rated, token) => return rated.nimber(token),
            Method::Hackenbush => return Ok(Nimber(hackenbush::nimber(self.graph()))),
            Method::KaylesInPieces(pieces) => {
                return pieces.iter().map(|(_, piece)| piece.nimber(solver)).sum();
            }
        };
        Ok(Nimber(nimber?.into()))
    }

    fn rating(&self, _: RatingDetail, solver: &Solver) -> Result<Rating, SolveError> {
        let Method::Token(rated, token) = method(self, solver)? else {
            return Err(SolveError::Loops);
        };
        Ok(rated.rating(token))
    }

    fn meets_loop(&self, _: bool, solver: &Solver) -> Result<bool, SolveError> {
        Ok(matches!(method(self, solver)?, Method::Token(rated, token) if rated.loops(token)))
    }

    fn step_changing(
        &self,
        change: Nimber,
        solver: &Solver,
    ) -> Result<Option<GraphMove>, SolveError> {
        let goal = self.nimber(solver)?.lowered_by(change);
        goal.map_or(Ok(None), |goal| self.step_to_nimber(goal, solver))
    }

    fn pieces(&self) -> Vec<(Piece, Self)> {
        let pieces = self.independent_pieces().into_iter();
        pieces.map(|(vertices, piece)| (Piece::Vertices(vertices), piece)).collect()
    }

    /// It only refuses a piece whose options could not all be held.
    fn list_pieces(&self, _: &mut OptionKeys<Part>) -> Option<Result<(), SolveError>> {
        if self.graph().span() > MAX_SEARCHED {
            return Some(Err(SolveError::TooManyVertices(MAX_SEARCHED)));
        }
        let moves = self.runs().map_or(0, Iterator::count);
        (moves > MAX_MISERE_MOVES).then_some(Err(SolveError::TooManyEdges(MAX_MISERE_MOVES)))
    }

    fn standard_form(self) -> Self {
        self.in_standard_form()
    }

    fn nimber_work(&self, _: &Solver) -> Result<Option<u64>, SolveError> {
        let is_searched = !matches!(self.game(), GraphGame::Hackenbush | GraphGame::Token);
        let count = self.graph().vertices().count();
        Ok((is_searched && count > QUICK_SEARCH).then(|| 2u64.saturating_pow(count as u32 / 2)))
    }

    fn has_nimber(&self, nimber: Nimber, solver: &Solver) -> Result<bool, SolveError> {
        match (method(self, solver)?, nimber.0.try_into()) {
            (Method::Kayles(game), Ok(nimber)) => {
                solver.with_graphs(|memo, budget| game.has_nimber(nimber, memo, budget))
            }
            (Method::Geography(_), Ok(0)) => Ok(self.step_to_nimber(nimber, solver)?.is_none()),
            _ => Ok(self.nimber(solver)? == nimber),
        }
    }

    fn step_to_nimber(
        &self,
        nimber: Nimber,
        solver: &Solver,
    ) -> Result<Option<GraphMove>, SolveError> {
        let Ok(goal) = nimber.0.try_into() else { return Ok(None) };
        let target = match method(self, solver)? {
            Method::Kayles(game) => solver
                .with_graphs(|memo, budget| game.move_to(goal, memo, budget))?
                .map(kayles_target),
            Method::Geography(game) => {
                let found = solver.with_graphs(|memo, budget| game.move_to(goal, memo, budget))?;
                found.map(GraphTarget::Vertex)
            }
            Method::Token(rated, token) => {
                // Where play loops, a move to the right nimber may make no progress.
                rated.nimber(token)?;
                let mut exits = self.exits(token).into_iter();
                exits
                    .find(|&to| rated.nimber(to).is_ok_and(|left| left == nimber))
                    .map(GraphTarget::Vertex)
            }
            Method::Hackenbush => {
                hackenbush::move_to(self.graph(), nimber.0).map(GraphTarget::Edge)
            }
            Method::KaylesInPieces(pieces) => {
                target_in_pieces(&pieces, self.nimber(solver)? ^ nimber, solver)?
            }
        };
        Ok(target.map(|target| self.step(target)))
    }
}
