//! Boards are solved by the search in `solver/board`.

use super::{Piece, Solve, Summand};
use crate::game::{Board, Nimber, Removal};
use crate::solver::{SolveError, Solver};

fn step_to(board: Board, target: Nimber, solver: &Solver) -> Result<Option<Removal>, SolveError> {
    let removed = solver.with_boards(|boards, budget| {
        boards.move_to(board.kind, board.shape, target.0 as u32, budget)
    })?;
    let mut squares = board.shape.with_bits(removed.unwrap_or(0)).squares();
    Ok(squares.next().map(|first| Removal(first, squares.next())))
}

impl Solve for Board {
    fn summand(&self) -> Summand<'_> {
        Summand::Board(*self)
    }

    fn is_move_slow_to_find(&self) -> bool {
        self.shape.count() > 24
    }

    fn nimber(&self, solver: &Solver) -> Result<Nimber, SolveError> {
        solver.with_boards(|boards, budget| {
            boards.nimber(self.kind, self.shape, budget).map(|nimber| Nimber(nimber.into()))
        })
    }

    fn step_changing(
        &self,
        change: Nimber,
        solver: &Solver,
    ) -> Result<Option<Removal>, SolveError> {
        let target = self.nimber(solver)?.lowered_by(change);
        target.map_or(Ok(None), |target| step_to(*self, target, solver))
    }

    fn pieces(&self) -> Vec<(Piece, Self)> {
        let groups = self.shape.components().into_iter();
        groups.map(|shape| (Piece::Group(shape), Self { shape, ..*self })).collect()
    }

    fn standard_form(self) -> Self {
        Self { shape: self.shape.standard_form(), ..self }
    }

    fn is_zero(&self, solver: &Solver) -> Result<bool, SolveError> {
        solver.with_boards(|boards, budget| boards.has_nimber(self.kind, self.shape, 0, budget))
    }

    fn step_to_zero(&self, solver: &Solver) -> Result<Option<Removal>, SolveError> {
        step_to(*self, Nimber::ZERO, solver)
    }
}
