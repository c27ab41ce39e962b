//! An index over a position of many piles, so that the levels can choose a move without looking
//! at every pile. They choose the same moves as they do without it, which a test checks.
//!
//! It is a binary tree with a pile at each leaf. Each node sums up the piles below it, so a move
//! changes one path, and a pile with some property is found by one walk down from the root.

use std::cmp::Reverse;

use super::{Dice, PolicyError};
use crate::game::{Move, Nimber, Position, Rule};
use crate::solver::Solver;

/// With fewer piles than this, looking at all of them is as quick.
const MANY: usize = 64;

/// How much a move shortens the game. The least takes the fewest, and then leaves the most.
pub(super) type Haste = (i128, Reverse<u64>);

pub(super) fn haste(chosen: &Move) -> Haste {
    let (taken, left) = chosen.step().taken_and_left();
    (taken, Reverse(left))
}

#[derive(Clone, Copy, Default)]
struct PileTotals {
    moves: u128,
    least_haste: Option<Haste>,
    nim_sum: u64,
    /// Every bit that any pile's nimber has.
    bits: u64,
    /// How many piles have a nimber above 1.
    large: u32,
}

impl PileTotals {
    fn join(left: Self, right: Self) -> Self {
        Self {
            moves: left.moves + right.moves,
            least_haste: left.least_haste.into_iter().chain(right.least_haste).min(),
            nim_sum: left.nim_sum ^ right.nim_sum,
            bits: left.bits | right.bits,
            large: left.large + right.large,
        }
    }
}

#[derive(Clone)]
pub(super) struct PileIndex {
    /// The root is node 1, the children of node n are 2n and 2n + 1, and the second half is leaves.
    nodes: Vec<PileTotals>,
    /// Without it the nimbers are all 0, and only random moves can be chosen.
    solver: Option<Solver>,
}

/// One pile of a position, as a position of its own.
fn alone(position: &Position, pile: usize) -> Position {
    Position::single(position.parts()[0].pile_alone(pile), Rule::Normal)
}

/// A move of one pile alone, as a move of the whole position.
fn put_back(position: &Position, pile: usize, chosen: Option<Move>) -> Result<Move, PolicyError> {
    let mut take = chosen.and_then(|chosen| chosen.step().take()).ok_or(PolicyError::NoMove)?;
    take.pile = pile;
    Ok(position.in_part(0, take))
}

impl PileIndex {
    /// `None` unless the position is one game of many piles. With a solver it can give best moves
    /// too, unless they depend on more than nimbers.
    pub fn new(position: &Position, solver: Option<&Solver>) -> Result<Option<Self>, PolicyError> {
        if position.only_part().is_none_or(|part| part.width() < MANY) {
            return Ok(None);
        }
        let solver = solver.filter(|_| position.rule() == Rule::Normal || position.is_nim());
        let mut index = Self { nodes: Vec::new(), solver: solver.cloned() };
        index.rebuild(position)?;
        Ok(Some(index))
    }

    fn leaf(&self, position: &Position, pile: usize) -> Result<PileTotals, PolicyError> {
        let alone = alone(position, pile);
        let nimber = self.solver.as_ref().map(|solver| solver.nimber(&alone)).transpose()?;
        let (moves, Nimber(nimber)) = (alone.moves()?, nimber.unwrap_or_default());
        Ok(PileTotals {
            moves: moves.count(),
            least_haste: moves.smallest().map(|chosen| haste(&chosen)).min(),
            nim_sum: nimber,
            bits: nimber,
            large: (nimber > 1).into(),
        })
    }

    fn rebuild(&mut self, position: &Position) -> Result<(), PolicyError> {
        self.nodes = vec![PileTotals::default(); 2 * position.width().next_power_of_two()];
        (0..position.width()).try_for_each(|pile| self.update(position, pile))
    }

    fn update(&mut self, position: &Position, pile: usize) -> Result<(), PolicyError> {
        let mut node = self.nodes.len() / 2 + pile;
        self.nodes[node] = self.leaf(position, pile)?;
        while node > 1 {
            node /= 2;
            self.nodes[node] = PileTotals::join(self.nodes[2 * node], self.nodes[2 * node + 1]);
        }
        Ok(())
    }

    /// Catches up with a move that has been played, leaving `position`.
    pub fn follow(&mut self, position: &Position, chosen: &Move) -> Result<(), PolicyError> {
        let (take, piles) = (chosen.step().take().ok_or(PolicyError::NoMove)?, position.width());
        if 2 * piles > self.nodes.len() {
            return self.rebuild(position);
        }
        let mut changed = (piles - take.new_piles().count()..piles).chain([take.pile]);
        changed.try_for_each(|pile| self.update(position, pile))
    }

    /// Walks down to a pile, going left wherever `is_left` says so of the left child.
    fn find(&self, mut is_left: impl FnMut(&PileTotals) -> bool) -> usize {
        let (mut node, leaves) = (1, self.nodes.len() / 2);
        while node < leaves {
            node = 2 * node + usize::from(!is_left(&self.nodes[2 * node]));
        }
        node - leaves
    }

    pub fn is_over(&self) -> bool {
        self.nodes[1].moves == 0
    }

    /// As `Dice::any_move` would choose.
    pub fn any_move(&self, position: &Position, dice: &mut Dice) -> Result<Move, PolicyError> {
        let mut index = dice.below(self.nodes[1].moves);
        if self.is_over() {
            return Err(PolicyError::NoMove);
        }
        let pile =
            self.find(|left| index.checked_sub(left.moves).map(|rest| index = rest).is_none());
        put_back(position, pile, alone(position, pile).moves()?.get(index))
    }

    /// As Hard would choose, or `None` if the index has no nimbers.
    pub fn best_move(&self, position: &Position) -> Option<Result<Move, PolicyError>> {
        self.solver.as_ref().map(|solver| self.best_by_nimbers(position, solver))
    }

    fn best_by_nimbers(&self, position: &Position, solver: &Solver) -> Result<Move, PolicyError> {
        let all = self.nodes[1];
        // Misère Nim differs only when at most one pile is above 1: the nim-sum to leave is then 1.
        let is_endgame = position.rule() == Rule::Misere && all.large <= 1;
        let change = all.nim_sum ^ u64::from(is_endgame);
        let Some(top_bit) = change.checked_ilog2() else {
            let pile = self.find(|left| left.least_haste == all.least_haste);
            return put_back(
                position,
                pile,
                alone(position, pile).moves()?.smallest().min_by_key(haste),
            );
        };
        let pile = self.find(|left| left.bits >> top_bit & 1 == 1);
        put_back(position, pile, solver.move_changing(&alone(position, pile), Nimber(change))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::NoGames;
    use crate::player::{Level, Policy, Turn};

    #[test]
    fn the_levels_choose_the_same_moves_with_the_index() {
        let (solver, dice) = (Solver::for_tests(), &mut Dice::new(5, 0));
        for game in ["misere nim", "normal nim", "kayles", "dawson", "subtract 2,5", "octal 4.07"] {
            for level in [Level::Easy, Level::Medium, Level::Medium, Level::Hard] {
                let piles: String = (0..MANY).map(|_| format!(" {}", dice.below(9))).collect();
                let mut position = Position::parse(&format!("{game}{piles}"), &NoGames).unwrap();
                let mut index = PileIndex::new(&position, Some(&solver)).unwrap().unwrap();
                while !position.is_over().unwrap() {
                    let turn = Turn { solver: &solver, dice: &mut dice.clone(), memory: &mut None };
                    let expected = level.choose(&position, turn).unwrap();
                    let chosen = level.choose_with(&position, Some(&index), &solver, dice).unwrap();
                    assert_eq!(chosen, expected, "{position}");
                    position.play(&chosen);
                    index.follow(&position, &chosen).unwrap();
                }
                assert!(index.is_over());
            }
        }
    }
}
