//! Questions about a whole position of Node Kayles or Arc Kayles. Arrows count as edges, and loops
//! and repeated edges make no difference.

use std::cmp::Reverse;

use super::form::FormFinder;
use super::kayles_rules::{KaylesGame, KaylesMove, KaylesRules};
use super::set::{MOST_WORDS, VertexSet};
use super::{GraphSolver, check_size};
use crate::game::graph::{Graph, Vertex};
use crate::solver::piece_search::{ANY, Scratch};
use crate::solver::{SolveError, WorkBudget};

/// Up to this many vertices, a search is too short for a look at the moves to save anything.
const QUICK_SIZE: u32 = 24;

#[derive(Clone, Copy)]
pub struct Kayles<'a> {
    pub game: KaylesGame,
    pub graph: &'a Graph,
}

/// The questions, with the width of the sets left out of their type.
trait Questions {
    fn nimber(&mut self) -> Result<u32, SolveError>;
    fn has_nimber(&mut self, nimber: u32) -> Result<bool, SolveError>;
    fn move_to(&mut self, nimber: u32) -> Result<Option<KaylesMove>, SolveError>;
}

impl Kayles<'_> {
    pub fn nimber(self, solver: &mut GraphSolver, budget: WorkBudget) -> Result<u32, SolveError> {
        self.prepare(solver, budget)?.nimber()
    }

    /// Whether it has this nimber. That is often much quicker to learn than the nimber.
    pub fn has_nimber(
        self,
        nimber: u32,
        solver: &mut GraphSolver,
        budget: WorkBudget,
    ) -> Result<bool, SolveError> {
        self.prepare(solver, budget)?.has_nimber(nimber)
    }

    /// A move that leaves this nimber, if any does. Which move it is depends only on the position
    /// and the nimber.
    pub fn move_to(
        self,
        nimber: u32,
        solver: &mut GraphSolver,
        budget: WorkBudget,
    ) -> Result<Option<KaylesMove>, SolveError> {
        self.prepare(solver, budget)?.move_to(nimber)
    }

    fn prepare<'a>(
        self,
        solver: &'a mut GraphSolver,
        budget: WorkBudget<'a>,
    ) -> Result<Box<dyn Questions + 'a>, SolveError> {
        budget.control.check()?;
        let mut vertices: Vec<Vertex> = self.graph.vertices().collect();
        check_size(vertices.len())?;
        let lists = self.graph.neighbours();
        // A scan then starts with the moves that leave least, which the memo most often knows.
        vertices.sort_by_key(|&vertex| Reverse(lists[vertex as usize].len()));
        let game = self.game;
        Ok(match vertices.len().div_ceil(64) {
            ..=1 => boxed(KaylesRules::<1>::new(game, vertices, &lists), solver, budget),
            2 => boxed(KaylesRules::<2>::new(game, vertices, &lists), solver, budget),
            _ => boxed(KaylesRules::<MOST_WORDS>::new(game, vertices, &lists), solver, budget),
        })
    }
}

fn boxed<'a, const WORDS: usize>(
    rules: KaylesRules<WORDS>,
    solver: &'a mut GraphSolver,
    budget: WorkBudget<'a>,
) -> Box<dyn Questions + 'a> {
    let (scratch, finder) = Default::default();
    Box::new(KaylesWork { rules, scratch, finder, solver, budget })
}

struct KaylesWork<'a, const WORDS: usize> {
    rules: KaylesRules<WORDS>,
    scratch: Scratch<KaylesRules<WORDS>>,
    finder: FormFinder<WORDS>,
    solver: &'a mut GraphSolver,
    budget: WorkBudget<'a>,
}

/// A position as the pieces that need a search, smallest first, and the nimber of the others.
struct Unsolved<const WORDS: usize> {
    pieces: Vec<VertexSet<WORDS>>,
    others: u32,
}

impl<const WORDS: usize> KaylesWork<'_, WORDS> {
    /// Leaves out pairs of pieces with one form, and those that the mirror strategy shows to be 0.
    fn simplify(&mut self, position: VertexSet<WORDS>) -> Unsolved<WORDS> {
        let mut pieces = Vec::new();
        let mut others = 0;
        for piece in self.rules.host.pieces(position) {
            if let Some(nimber) = self.rules.tiny_nimber(piece.size()) {
                others ^= nimber;
                continue;
            }
            let (form, is_zero) = self.rules.form(&mut self.finder, piece);
            if let Some(same) = pieces.iter().position(|&(other, _)| other == form) {
                pieces.swap_remove(same);
            } else if !is_zero {
                pieces.push((form, piece));
            }
        }
        pieces.sort_by_key(|(_, piece)| piece.size());
        Unsolved { pieces: pieces.into_iter().map(|(_, piece)| piece).collect(), others }
    }

    /// The nimber of a position, unless it proves not to be `goal`.
    fn ask(&mut self, position: &Unsolved<WORDS>, goal: u32) -> Result<Option<u32>, SolveError> {
        let mut sum = position.others;
        for (count, &piece) in (1..).zip(&position.pieces) {
            let goal = if count == position.pieces.len() { goal ^ sum } else { ANY };
            match self.solver.ask(&self.rules, &mut self.scratch, piece, goal, self.budget)? {
                Some(nimber) => sum ^= nimber,
                None => return Ok(None),
            }
        }
        Ok(Some(sum))
    }

    /// Each move and what it leaves, with the least work first.
    fn options(&mut self) -> Result<Vec<(KaylesMove, Unsolved<WORDS>)>, SolveError> {
        let mut moves = Vec::new();
        self.rules.for_each_move(self.rules.host.all(), |ends, left| moves.push((ends, left)));
        let mut options = Vec::new();
        for (ends, left) in moves {
            self.budget.control.check()?;
            options.push((self.rules.name_move(ends), self.simplify(left)));
        }
        options.sort_by_key(|(_, left)| left.pieces.last().map(|piece| piece.size()));
        Ok(options)
    }
}

impl<const WORDS: usize> Questions for KaylesWork<'_, WORDS> {
    fn nimber(&mut self) -> Result<u32, SolveError> {
        let position = self.simplify(self.rules.host.all());
        Ok(self.ask(&position, ANY)?.unwrap_or_default())
    }

    fn has_nimber(&mut self, nimber: u32) -> Result<bool, SolveError> {
        // A nimber is at most the length of the longest game.
        if nimber > self.rules.host.all().size() {
            return Ok(false);
        }
        let position = self.simplify(self.rules.host.all());
        // The search would come late to a move that wins by symmetry, such as the middle of a board.
        if position.pieces.last().is_some_and(|piece| piece.size() > QUICK_SIZE) {
            let refutes = |left: &Unsolved<WORDS>| left.pieces.is_empty() && left.others == nimber;
            if self.options()?.iter().any(|(_, left)| refutes(left)) {
                return Ok(false);
            }
        }
        Ok(self.ask(&position, nimber)? == Some(nimber))
    }

    fn move_to(&mut self, nimber: u32) -> Result<Option<KaylesMove>, SolveError> {
        let position = self.simplify(self.rules.host.all());
        if position.pieces.is_empty() && position.others == nimber {
            return Ok(None);
        }
        for (found, left) in self.options()? {
            if self.ask(&left, nimber)? == Some(nimber) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
