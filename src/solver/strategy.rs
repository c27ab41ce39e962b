//! Winning moves.

use super::family::{Solve, Summand};
use super::{SolveError, Solver, nim};
use crate::game::{MAX_LIST, Move, Nimber, Outcome, Position, Rule, Step, Take, with_family};

/// The most moves of one part that are tried one by one.
const MAX_SCAN: u128 = 1_000_000;
/// Under misère, each take from a Nim pile of up to this size is tried in turn. Finding who wins a
/// few positions can cost far less than the one misère nimber of all the rest.
const FEW_STICKS: u64 = 15;

impl Solver {
    /// One winning move, always the same one. A finished game has none, even if it is won.
    pub fn winning_move(&self, position: &Position) -> Result<Option<Move>, SolveError> {
        if position.is_nim() {
            return Ok(nim_moves(position).into_iter().next());
        }
        match position.rule() {
            Rule::Normal => match self.normal_winner(position) {
                Err(SolveError::Loops) => self.looping_winner(position),
                // The search may not have needed the part that loops, and progress depends on it.
                Ok(Some(_)) if self.has_met_loop(position)? => self.looping_winner(position),
                winner => winner,
            },
            Rule::Misere => {
                if Self::is_beyond_misere_search(position)
                    && self.is_win(position)?
                    && let Some(winning) = self.winning_move_by_theory(position)?
                {
                    return Ok(Some(winning));
                }
                Ok(self.first_winners(position, 1)?.pop())
            }
        }
    }

    /// The move of `winning_move`, with a scripted game's own words for it.
    pub fn described_winner(&self, position: &Position) -> Result<Option<Move>, SolveError> {
        Ok(self.winning_move(position)?.map(Move::described).transpose()?)
    }

    /// Every winning move, in the order of the move list. In a position that loops, those that make
    /// the most progress come first.
    pub fn winning_moves(&self, position: &Position) -> Result<Vec<Move>, SolveError> {
        if position.is_nim() {
            return Ok(nim_moves(position));
        }
        let winners = self.first_winners(position, MAX_LIST + 1)?;
        if winners.len() > MAX_LIST {
            return Err(SolveError::TooManyMoves(position.moves()?.count()));
        }
        if position.rule() == Rule::Normal && self.has_met_loop(position)? {
            return self.by_progress(position, winners);
        }
        Ok(winners)
    }

    fn first_winners(&self, position: &Position, most: usize) -> Result<Vec<Move>, SolveError> {
        let mut winners = Vec::new();
        if !self.is_win(position)? {
            return Ok(winners);
        }
        for (index, part) in position.parts().iter().enumerate() {
            let alone = Position::single(part.clone(), position.rule());
            let moves = alone.moves()?;
            let try_move = |chosen: Move| {
                let step = chosen.step().clone();
                Ok(self.wins(position, &position.in_part(index, step.clone()))?.then_some(step))
            };
            let steps: Box<dyn Iterator<Item = Result<Option<Step>, SolveError>>> =
                match Summand::of(part) {
                    Summand::NimPiles(piles) => Box::new(
                        piles
                            .iter()
                            .enumerate()
                            .map(|(pile, &has)| self.winning_take(position, (index, pile, has))),
                    ),
                    Summand::Heaps(..) | Summand::Board(_) | Summand::Tree(_) => {
                        if moves.count() > MAX_SCAN {
                            return Err(SolveError::TooManyMoves(moves.count()));
                        }
                        match if most == 1 { self.likely_misere_moves(&alone)? } else { None } {
                            Some(ordered) => Box::new(ordered.into_iter().map(try_move)),
                            None => Box::new(moves.iter().map(try_move)),
                        }
                    }
                };
            for step in steps {
                winners.extend(step?.map(|step| position.in_part(index, step)));
                if winners.len() == most {
                    return Ok(winners);
                }
            }
        }
        Ok(winners)
    }

    /// The moves of a position of one part, if its family knows a better order to try them in.
    fn likely_misere_moves(&self, alone: &Position) -> Result<Option<Vec<Move>>, SolveError> {
        let steps = with_family!(&alone.parts()[0], part => {
            let steps = part.likely_misere_steps(self)?;
            steps.map(|steps| steps.into_iter().map(|step| alone.in_part(0, step)).collect())
        });
        Ok(steps.or_else(|| Self::misere_board_moves(alone)))
    }

    /// The one take from a Nim pile that wins. Under either rule it leaves the value of all the
    /// rest, so a pile of any size costs nothing.
    fn winning_take(
        &self,
        position: &Position,
        (part, pile, has): (usize, usize, u64),
    ) -> Result<Option<Step>, SolveError> {
        let leaving = |left| Take::end(pile, has, has - left);
        let rest = || position.without_pile(part, pile, has);
        let left = match position.rule() {
            Rule::Normal => self.worth(&rest())?.finite().map_or(has, |nimber| nimber.0),
            Rule::Misere if has > FEW_STICKS => self.misere_nimber(&rest())?.0,
            Rule::Misere => {
                let mut left = 0;
                while left < has && !self.wins(position, &position.in_part(part, leaving(left)))? {
                    left += 1;
                }
                left
            }
        };
        Ok((left < has).then(|| leaving(left).into()))
    }

    /// Does this move win for its maker?
    pub fn wins(&self, position: &Position, chosen: &Move) -> Result<bool, SolveError> {
        Ok(self.outcome(&position.after(chosen))? == Outcome::Loss)
    }

    /// What a move adds to the position's nimber, found from only the piece that it is in.
    pub fn nimber_change(&self, position: &Position, chosen: &Move) -> Result<Nimber, SolveError> {
        let part = &position.parts()[chosen.part()];
        // The pile before the move and the piles that it leaves have the change as their nim-sum.
        if let Some(take) = chosen.step().take() {
            let piles = take.leaves().chain([take.count + take.leaves().sum::<u64>()]);
            match Summand::of(part) {
                Summand::NimPiles(_) => return Ok(piles.map(Nimber).sum()),
                Summand::Heaps(rule, _) => return self.heaps_nimber(rule, piles),
                Summand::Board(_) | Summand::Tree(_) => {}
            }
        }
        let alone = Position::single(part.clone(), Rule::Normal);
        let after = alone.after(&alone.in_part(0, chosen.step().clone()));
        Ok(self.nimber(&alone)? ^ self.nimber(&after)?)
    }

    /// The first move that adds `change` to the nimber by lowering a piece's. A game can move to
    /// every value below its own, so there is one if `change` is the position's own nimber.
    pub fn move_changing(
        &self,
        position: &Position,
        change: Nimber,
    ) -> Result<Option<Move>, SolveError> {
        for (index, part) in position.parts().iter().enumerate() {
            let step =
                with_family!(part, part => part.step_changing(change, self)?.map(Step::from));
            if let Some(step) = step {
                return Ok(Some(position.in_part(index, step)));
            }
        }
        Ok(None)
    }
}

fn nim_moves(position: &Position) -> Vec<Move> {
    let all = position.nim_piles().unwrap_or_default();
    position
        .nim_places()
        .zip(nim::winning_sizes(&all, position.rule()))
        .filter_map(|((part, pile, has), left)| {
            Some(position.in_part(part, Take::end(pile, has, has - left?)))
        })
        .collect()
}
