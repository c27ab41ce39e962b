//! Takes a position apart, and chooses how to answer a question about it.

use super::atoms::{self, AtomTrees};
use super::driver::{SearchLimits, Tables, TaskKind};
use super::fact::MisereFact;
use super::forest::{Id, Members};
use super::large_pile::Followers;
use super::sweep::{self, Swept};
use super::worker::{WalkEnd, small_squares};
use crate::game::shape::{BoardKind, Shape};
use crate::game::{Board, Facts, Part, Position};
use crate::solver::board::{Geometry, canonical};
use crate::solver::cache::SolverCache;
use crate::solver::family::Summand;
use crate::solver::misere::summands::{self, check_room, check_room_for_tree};
use crate::solver::{Halt, SolveError, nim};

/// From this size up, a Nim pile is cheaper to count up to than to search.
const LARGE_PILE: u64 = 8;
/// Up to this size, a Nim pile is searched after all if the board is too large to be made a tree.
const SEARCHABLE_PILE: u64 = 1000;

/// Connected squares, and the geometry that they lie in.
type FittedPiece = (Geometry, u64);

/// A position, as its independent parts.
pub struct SplitSum {
    /// The Nim piles in rising order, without the empty ones.
    pub piles: Vec<u64>,
    /// The connected pieces of the boards that have a move, smallest first.
    pieces: Vec<FittedPiece>,
    /// The heaps and states.
    atoms: Vec<Part>,
    /// The one Grid board, if there is nothing else but Nim piles.
    grid: Option<Shape>,
}

impl SplitSum {
    pub fn of(position: &Position) -> Self {
        let (mut piles, mut boards, mut atoms) = (Vec::new(), Vec::new(), Vec::new());
        for part in position.parts() {
            match Summand::of(part) {
                Summand::NimPiles(sizes) => piles.extend(sizes.iter().filter(|&&size| size > 0)),
                Summand::Board(board) => boards.push(board),
                Summand::Heaps(..) | Summand::Tree(_) => atoms.extend(summands::pieces(part)),
            }
        }
        piles.sort_unstable();
        let groups = boards.iter().flat_map(|board| {
            let groups = board.without_spent().shape.components().into_iter();
            groups.map(|group| Geometry::fit(board.kind, group))
        });
        let mut pieces: Vec<_> = groups.collect();
        pieces.sort_by_key(|(_, squares)| squares.count_ones());
        let grid = match boards[..] {
            [Board { kind: BoardKind::Grid, shape }] if atoms.is_empty() => Some(shape),
            _ => None,
        };
        Self { piles, pieces, atoms, grid }
    }
}

/// A sum without its Nim piles: its largest piece, unless that is small, and the rest as trees.
pub struct Reduced {
    pub piece: Option<FittedPiece>,
    games: Members,
}

/// Everything that is remembered between questions. Ids in one field refer to the forest in
/// `tables`, so they are forgotten together.
#[derive(Default)]
pub struct Searcher {
    tables: Tables,
    atom_trees: AtomTrees,
    followers: Followers,
    swept: Swept,
}

impl Searcher {
    pub fn bytes(&self) -> u64 {
        self.tables.bytes() + self.bytes_beside_tables()
    }

    fn bytes_beside_tables(&self) -> u64 {
        self.atom_trees.memory() + self.followers.bytes() + self.swept.bytes()
    }

    pub fn reduce(&mut self, sum: &SplitSum, limits: SearchLimits) -> Result<Reduced, SolveError> {
        let memory = limits.budget.memory;
        sum.atoms.iter().try_for_each(|atom| check_room_for_tree(atom, memory))?;
        let is_large =
            |(geometry, squares): &FittedPiece| squares.count_ones() > small_squares(geometry.kind);
        let (piece, small) = match sum.pieces.split_last() {
            Some((last, others)) if is_large(last) => (Some(*last), others),
            _ => (None, &sum.pieces[..]),
        };
        let mut games = self.piece_trees(small, limits)?;
        for atom in &sum.atoms {
            let others = self.bytes() - self.tables.forest.bytes() - self.atom_trees.memory();
            let tables = (&mut self.tables.forest, &mut self.atom_trees);
            games.push(atoms::tree(atom, tables, limits.budget.less(others))?);
        }
        Ok(Reduced { piece, games })
    }

    /// The misère nimber, or `None` as soon as it is known not to be `goal`.
    pub fn nimber(
        &mut self,
        sum: &SplitSum,
        Reduced { piece, mut games }: Reduced,
        goal: Option<u64>,
        limits: SearchLimits,
    ) -> Result<Option<u64>, SolveError> {
        let memory = limits.budget.memory;
        if let Some(nimber) = self.without_search(&games, &sum.piles).filter(|_| piece.is_none()) {
            return Ok(Some(nimber));
        }
        // A misère nimber is at most one more than the length of the longest game.
        let length = u128::from(self.tables.forest.summarise(&games).height())
            + piece.map_or(0, |(_, squares)| u128::from(squares.count_ones()))
            + sum.piles.iter().map(|&pile| u128::from(pile)).sum::<u128>();
        if goal.is_some_and(|goal| u128::from(goal) > length + 1) {
            return Ok(None);
        }

        // At most one pile can be counted up to. The others are searched.
        let (&largest, smaller) = sum.piles.split_last().unwrap_or((&0, &[]));
        for &pile in smaller {
            games.push(self.pile(pile, memory)?);
        }
        let is_too_large = |(_, squares): FittedPiece| squares.count_ones() > limits.tree_squares;
        let least = if piece.is_some_and(is_too_large) { SEARCHABLE_PILE } else { LARGE_PILE };
        if largest >= least
            && let Some(nimber) = self.count_up(piece, &games, largest, limits)?
        {
            return Ok(Some(nimber));
        }
        games.push(self.pile(largest, memory)?);

        let sweeps = |shape: &Shape| largest < 2 && piece.is_some() && sweep::fits(*shape, memory);
        if let Some(shape) = sum.grid.filter(sweeps) {
            let ones = sum.piles.len() as u64 % 2;
            let board_goal = goal.map(|goal| goal ^ ones);
            if !self.swept.covers(shape) {
                match self.search(piece, &games, goal, limits, sweep::search_first(shape)) {
                    Err(WalkEnd::LimitReached) => {}
                    result => return Ok(result.map_err(WalkEnd::into_halt)?),
                }
            }
            if !sweep::fits(shape, memory.saturating_sub(self.bytes())) {
                self.tables.forget_memo();
            }
            match self.swept.nimber(shape, board_goal, limits.budget.less(self.bytes())) {
                Err(Halt::OutOfMemory { .. }) => {}
                nimber => return Ok(nimber?.map(|nimber| nimber ^ ones)),
            }
        }
        Ok(self.search(piece, &games, goal, limits, u64::MAX).map_err(WalkEnd::into_halt)?)
    }

    /// The nimber of a sum that is tame, or is one tree whose nimber came with it.
    fn without_search(&self, games: &[Id], piles: &[u64]) -> Option<u64> {
        let forest = &self.tables.forest;
        let (sum, nim_sum) = (forest.summarise(games), nim::sum(piles));
        let has_large_pile = piles.last().is_some_and(|&pile| pile > 1);
        let nimber = match forest.members(games)[..] {
            _ if has_large_pile => sum.tame.then_some(sum.nimber),
            [tree] => forest.misere_nimber(tree.plus_one(sum.odd)),
            _ => sum.tame_nimber(),
        };
        nimber.map(|nimber| u64::from(nimber) ^ nim_sum)
    }

    fn pile(&mut self, size: u64, memory: u64) -> Result<Id, Halt> {
        // Each smaller size is a position of its own, with as many moves as it has sticks.
        check_room(size.saturating_mul(size), memory)?;
        let others = self.bytes() - self.tables.forest.bytes();
        self.tables.forest.limit = memory.saturating_sub(others);
        self.tables.forest.pile(u32::try_from(size).or(Err(Halt::OutOfMemory { needed: None }))?)
    }

    fn piece_trees(
        &mut self,
        pieces: &[FittedPiece],
        limits: SearchLimits,
    ) -> Result<Members, Halt> {
        let limits = limits.less(self.bytes_beside_tables());
        let tree = |&(geometry, squares): &FittedPiece| {
            let key = canonical(&geometry, squares).0;
            let tree =
                self.tables.run(TaskKind::Tree, limits, |worker| worker.tree_of(&geometry, key));
            tree.map_err(WalkEnd::into_halt)
        };
        pieces.iter().map(tree).collect()
    }

    /// The nimber beside a large pile, or `None` if that method does not fit in memory.
    fn count_up(
        &mut self,
        piece: Option<FittedPiece>,
        games: &[Id],
        pile: u64,
        limits: SearchLimits,
    ) -> Result<Option<u64>, SolveError> {
        let mut all = self.piece_trees(piece.as_slice(), limits)?;
        all.extend_from_slice(games);
        if self.tables.bytes() - self.tables.forest.bytes() > limits.budget.memory / 8 {
            self.tables.forget_memo();
        }
        let budget = limits.budget.less(self.bytes() - self.followers.bytes());
        self.followers.nimber(&self.tables.forest, &all, pile, budget)
    }

    /// As [`Self::nimber`], by a search of at most this many positions.
    fn search(
        &mut self,
        piece: Option<FittedPiece>,
        games: &[Id],
        goal: Option<u64>,
        limits: SearchLimits,
        positions: u64,
    ) -> Result<Option<u64>, WalkEnd> {
        let forest = &self.tables.forest;
        let (members, odd) = (forest.members(games), u64::from(forest.summarise(games).odd));
        let goal = goal.map_or(u64::MAX, |goal| goal ^ odd);
        let asked = goal.min(MisereFact::MAX.into()) as u32;
        let (geometry, squares) = piece.unwrap_or((Geometry::ONE_COLUMN, 0));
        let limits = limits.less(self.bytes_beside_tables());
        let fact = self.tables.run(TaskKind::Search { positions }, limits, |worker| {
            worker.ask(&geometry, squares, &members, asked)
        })?;
        match fact.nimber() {
            None if goal != u64::from(asked) => Err(Halt::OutOfMemory { needed: None }.into()),
            nimber => Ok(nimber.map(|nimber| u64::from(nimber) ^ odd)),
        }
    }
}
