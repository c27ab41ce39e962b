//! Boards are solved by the search in `solver/board`.

use super::{Piece, Solve, Summand};
use crate::game::{Board, Nimber, Removal};
use crate::solver::{SolveError, Solver};

fn step_to(board: Board, target: Nimber, solver: &Solver) -> Result<Option<Removal>, SolveError> {
    let Ok(target) = target.0.try_into() else { return Ok(None) };
    let removed = solver
        .with_boards(|boards, budget| boards.move_to(board.kind, board.shape, target, budget))?;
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

    fn nimber_work(&self, _: &Solver) -> Result<Option<u64>, SolveError> {
        Ok(self.is_move_slow_to_find().then(|| 1 << (self.shape.count() / 2)))
    }

    fn has_nimber(&self, nimber: Nimber, solver: &Solver) -> Result<bool, SolveError> {
        let Ok(nimber) = nimber.0.try_into() else { return Ok(false) };
        solver
            .with_boards(|boards, budget| boards.has_nimber(self.kind, self.shape, nimber, budget))
    }

    fn step_to_nimber(
        &self,
        nimber: Nimber,
        solver: &Solver,
    ) -> Result<Option<Removal>, SolveError> {
        step_to(*self, nimber, solver)
    }
}
