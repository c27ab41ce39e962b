//! An index over a position of many piles, so that the levels can choose a move without looking
//! at every pile. Under normal play and in Nim, they choose the same piles and takes as they do
//! without it, which a test checks.
//!
//! Each part has a binary tree with a pile at each leaf, and one more tree has a part at each leaf.
//! A board or a script's state counts as one pile. Each node sums up what is below it, so a move
//! changes one path, and a pile with some property is found by one walk down from the root.

use std::cmp::Reverse;

use super::alike_piles::{AlikePiles, PilePlace, pile_at, put_back};
use super::{Dice, PolicyError};
use crate::game::{Move, Nimber, Position, Rule};
use crate::solver::{SolveError, Solver};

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
            moves: left.moves.saturating_add(right.moves),
            least_haste: left.least_haste.into_iter().chain(right.least_haste).min(),
            nim_sum: left.nim_sum ^ right.nim_sum,
            bits: left.bits | right.bits,
            large: left.large + right.large,
        }
    }
}

#[derive(Clone)]
struct TotalsTree {
    /// The root is node 1, the children of node n are 2n and 2n + 1, and the second half is leaves.
    nodes: Vec<PileTotals>,
    /// How many leaves are in use.
    len: usize,
}

impl TotalsTree {
    fn new() -> Self {
        Self { nodes: vec![PileTotals::default(); 2], len: 0 }
    }

    fn root(&self) -> PileTotals {
        self.nodes[1]
    }

    fn join(&mut self, node: usize) {
        self.nodes[node] = PileTotals::join(self.nodes[2 * node], self.nodes[2 * node + 1]);
    }

    /// Changes a leaf, or adds the next one.
    fn set(&mut self, leaf: usize, totals: PileTotals) {
        let room = self.nodes.len() / 2;
        if leaf == room {
            self.nodes.resize(4 * room, PileTotals::default());
            self.nodes.copy_within(room..2 * room, 2 * room);
            (1..2 * room).rev().for_each(|node| self.join(node));
        }
        self.len = self.len.max(leaf + 1);
        let mut node = self.nodes.len() / 2 + leaf;
        self.nodes[node] = totals;
        while node > 1 {
            node /= 2;
            self.join(node);
        }
    }

    /// Walks down to a leaf, going left wherever `is_left` says so of the left child.
    fn find(&self, is_left: &mut impl FnMut(&PileTotals) -> bool) -> usize {
        let (mut node, leaves) = (1, self.nodes.len() / 2);
        while node < leaves {
            node = 2 * node + usize::from(!is_left(&self.nodes[2 * node]));
        }
        node - leaves
    }
}

/// How an index finds a winning move.
#[derive(Clone)]
enum Winning {
    /// It does not, and only random moves can be chosen.
    Unknown,
    ByNimbers(Solver),
    /// Under misère, from a position with fewer piles that plays alike.
    ByFewerPiles(Solver, AlikePiles),
}

#[derive(Clone)]
pub(super) struct PileIndex {
    parts: TotalsTree,
    /// Of each part.
    piles: Vec<TotalsTree>,
    winning: Winning,
}

/// One pile of a position, as a position of its own.
fn alone(position: &Position, place: PilePlace) -> Position {
    Position::single(pile_at(position, place), Rule::Normal)
}

impl PileIndex {
    /// `None` unless the position has many piles. With a solver it can give best moves too, unless
    /// they need a misère search or a part loops.
    pub fn new(position: &Position, solver: Option<&Solver>) -> Result<Option<Self>, PolicyError> {
        if position.width() < MANY {
            return Ok(None);
        }
        let winning = match solver.cloned() {
            None => Winning::Unknown,
            Some(solver) if position.rule() == Rule::Normal || position.is_nim() => {
                Winning::ByNimbers(solver)
            }
            Some(solver) => match solver.misere_copies(position)? {
                Some(copies) => Winning::ByFewerPiles(solver, AlikePiles::new(copies)),
                None => Winning::Unknown,
            },
        };
        let mut index = Self { parts: TotalsTree::new(), piles: Vec::new(), winning };
        match index.add_new_parts(position) {
            Err(PolicyError::Solve(SolveError::Loops)) => Self::new(position, None),
            added => added.map(|()| Some(index)),
        }
    }

    fn update(&mut self, position: &Position, place: PilePlace) -> Result<(), PolicyError> {
        let alone = alone(position, place);
        let (moves, mut nimber) = (alone.moves()?, 0);
        match &mut self.winning {
            Winning::Unknown => {}
            Winning::ByNimbers(solver) => nimber = solver.nimber(&alone)?.0,
            Winning::ByFewerPiles(_, alike) => {
                alike.set(place, (moves.count() > 0).then(|| pile_at(position, place)));
            }
        }
        let totals = PileTotals {
            moves: moves.count(),
            least_haste: moves.smallest().map(|chosen| haste(&chosen)).min(),
            nim_sum: nimber,
            bits: nimber,
            large: (nimber > 1).into(),
        };
        let (part, pile) = place;
        self.piles[part].set(pile, totals);
        self.parts.set(part, self.piles[part].root());
        Ok(())
    }

    fn add_new_piles(&mut self, position: &Position, part: usize) -> Result<(), PolicyError> {
        let mut new = self.piles[part].len..position.parts()[part].width();
        new.try_for_each(|pile| self.update(position, (part, pile)))
    }

    fn add_new_parts(&mut self, position: &Position) -> Result<(), PolicyError> {
        for part in self.piles.len()..position.parts().len() {
            self.piles.push(TotalsTree::new());
            self.add_new_piles(position, part)?;
        }
        Ok(())
    }

    /// Catches up with a move that has been played, leaving `position`.
    pub fn follow(&mut self, position: &Position, chosen: &Move) -> Result<(), PolicyError> {
        let pile = chosen.step().take().map_or(0, |take| take.pile);
        self.update(position, (chosen.part(), pile))?;
        self.add_new_piles(position, chosen.part())?;
        self.add_new_parts(position)
    }

    fn find(&self, mut is_left: impl FnMut(&PileTotals) -> bool) -> PilePlace {
        let part = self.parts.find(&mut is_left);
        (part, self.piles[part].find(&mut is_left))
    }

    pub fn is_over(&self) -> bool {
        self.parts.root().moves == 0
    }

    /// As `Dice::any_move` would choose.
    pub fn any_move(&self, position: &Position, dice: &mut Dice) -> Result<Move, PolicyError> {
        let mut index = dice.below(self.parts.root().moves);
        if self.is_over() {
            return Err(PolicyError::NoMove);
        }
        let place =
            self.find(|left| index.checked_sub(left.moves).map(|rest| index = rest).is_none());
        let chosen = alone(position, place).moves()?.get(index).ok_or(PolicyError::NoMove)?;
        Ok(put_back(position, place, &chosen))
    }

    /// As Hard would choose, or `None` if the index cannot tell.
    pub fn best_move(&self, position: &Position) -> Option<Result<Move, PolicyError>> {
        let winning = match &self.winning {
            Winning::Unknown => return None,
            Winning::ByNimbers(solver) => self.winning_by_nimbers(position, solver),
            Winning::ByFewerPiles(solver, alike) => alike.winning_move(position, solver),
        };
        Some(winning.and_then(|winning| winning.map_or_else(|| self.slowest_move(position), Ok)))
    }

    fn slowest_move(&self, position: &Position) -> Result<Move, PolicyError> {
        let place = self.find(|left| left.least_haste == self.parts.root().least_haste);
        let chosen = alone(position, place).moves()?.smallest().min_by_key(haste);
        Ok(put_back(position, place, &chosen.ok_or(PolicyError::NoMove)?))
    }

    fn winning_by_nimbers(
        &self,
        position: &Position,
        solver: &Solver,
    ) -> Result<Option<Move>, PolicyError> {
        let all = self.parts.root();
        // Misère Nim differs only when at most one pile is above 1: the nim-sum to leave is then 1.
        let is_endgame = position.rule() == Rule::Misere && all.large <= 1;
        let change = all.nim_sum ^ u64::from(is_endgame);
        let Some(top_bit) = change.checked_ilog2() else { return Ok(None) };
        let place = self.find(|left| left.bits >> top_bit & 1 == 1);
        let chosen = solver.move_changing(&alone(position, place), Nimber(change))?;
        Ok(chosen.map(|chosen| put_back(position, place, &chosen)))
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
        let sums = ["misere nim 3 1 + nim", "kayles 20 9 + nim 5 + dawson"];
        let games = ["misere nim", "normal nim", "kayles", "dawson", "subtract 2,5", "octal 4.07"];
        for game in games.into_iter().chain(sums) {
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

    #[test]
    fn hard_misses_no_win_among_boards_or_under_misere() {
        let (solver, dice) = (Solver::for_tests(), &mut Dice::new(5, 0));
        for game in ["cram 3x4 + grid 2x3 + kayles", "misere kayles 100", "misere subtract 2,5"] {
            let piles: String = (0..2 * MANY).map(|_| format!(" {}", dice.below(7))).collect();
            let mut position = Position::parse(&format!("{game}{piles}"), &NoGames).unwrap();
            let mut index = PileIndex::new(&position, Some(&solver)).unwrap().unwrap();
            while !index.is_over() {
                let best = index.best_move(&position).unwrap().unwrap();
                assert_eq!(position.check(&best).unwrap(), best);
                let wins = solver.wins(&position, &best).unwrap();
                assert_eq!(wins, solver.is_win(&position).unwrap(), "{position}: {best}");
                let chosen = index.any_move(&position, dice).unwrap();
                position.play(&chosen);
                index.follow(&position, &chosen).unwrap();
            }
            assert!(position.is_over().unwrap());
        }
    }
}
