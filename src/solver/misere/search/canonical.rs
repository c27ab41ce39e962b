//! Finds a position's misère canonical form.
//!
//! The search's forest keeps a sum as its members, and so misses that 2 + 2 is the game with the
//! options 2 and 3. Here every sum is also made one tree, from the bottom up. Among options that are
//! all canonical, equal games are the same entry, and then `Forest::game` misses no reversible move.

use std::cell::Cell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::atoms::{AtomTrees, Atoms};
use super::forest::{Forest, Id, Members};
use crate::game::{Part, Position};
use crate::solver::cache::BLOCK;
use crate::solver::family::Summand;
use crate::solver::graph::{self, GameGraph, OptionKeys, ValueCache};
use crate::solver::misere::form::{CanonicalForm, FormGame, FormNode, Tameness};
use crate::solver::misere::method::Prepared;
use crate::solver::misere::summands::pieces;
use crate::solver::misere::turns::unless_out_of_memory;
use crate::solver::{Halt, SolveError, Solver, WorkBudget};

/// The most moves that are gone through. Forms grow so fast that more would reach few more.
const FORM_MOVES: u64 = 3_000_000;
/// The same where a form is wanted only to tell whether a game is tame.
const TAMENESS_MOVES: u64 = 300_000;
/// The largest heap or pile that is gone through, and the most that a sum may have.
const LARGEST_HEAP: u64 = 2000;
/// The most squares in a piece of board. A larger one would only use up the moves.
const MOST_SQUARES: u32 = 36;
/// In a form of more games, none is checked for being a sum.
const MOST_GAMES_SPLIT: usize = 20_000;

/// Work is limited by moves and not by time, so that an answer is the same on every machine.
struct MovesLeft(Cell<u64>);

impl MovesLeft {
    fn spend(&self, moves: u64) {
        self.0.set(self.0.get().saturating_sub(moves));
    }

    fn check(&self) -> Result<(), SolveError> {
        if self.0.get() > 0 { Ok(()) } else { Err(SolveError::FormTooLarge) }
    }
}

/// Pieces as the search makes them into trees, with their moves counted.
struct CountedAtoms<'a>(Atoms<'a>, &'a MovesLeft);

impl GameGraph for CountedAtoms<'_> {
    type Key = Part;
    type Value = Option<Id>;

    fn options(&self, atom: &Part, options: &mut OptionKeys<Part>) -> Result<(), SolveError> {
        self.1.check()?;
        self.0.options(atom, options)
    }

    fn value<'a>(&mut self, options: impl Iterator<Item = &'a [Option<Id>]>) -> Option<Id> {
        self.0.value(options.inspect(|_| self.1.spend(1)))
    }

    fn size(atom: &Part) -> Option<u64> {
        atom.size().try_into().ok()
    }

    fn heap_bytes(atom: &Part) -> usize {
        Atoms::heap_bytes(atom)
    }

    fn memory(&self) -> u64 {
        self.0.memory()
    }

    fn part(&self, atom: &Part) -> Option<Part> {
        self.0.part(atom)
    }
}

/// Sums of members, each of which has its canonical tree as its value.
struct Sums<'a> {
    forest: &'a Forest,
    moves_left: &'a MovesLeft,
}

impl GameGraph for Sums<'_> {
    type Key = Members;
    /// `None` where the forest had no room.
    type Value = Option<Id>;

    /// Each option is two keys: its members, and its pile of 0 or 1.
    fn options(&self, sum: &Members, options: &mut OptionKeys<Members>) -> Result<(), SolveError> {
        self.forest.try_each_move(sum, |change, _| {
            let small = Members::from_slice(&[Id::EMPTY.plus_one(change.left.is_odd())]);
            options.add([self.forest.after(sum, change), small]);
            // Each move copies the members, so it costs more in a long sum.
            self.moves_left.spend(1 + sum.len() as u64 / 8);
            self.moves_left.check()
        })
    }

    fn value<'a>(&mut self, options: impl Iterator<Item = &'a [Option<Id>]>) -> Option<Id> {
        let tree = |keys: &[Option<Id>]| Some(keys[0]?.plus_one(keys[1]?.is_odd()));
        self.forest.game(&mut options.map(tree).collect::<Option<_>>()?).ok()
    }

    fn closed_form(&self, sum: &Members) -> Option<Option<Id>> {
        match sum[..] {
            [] => Some(Some(Id::EMPTY)),
            [only] => self.forest.pile_size(only).map(|_| Some(only)),
            _ => None,
        }
    }

    fn heap_bytes(sum: &Members) -> usize {
        if sum.len() > sum.inline_size() { 2 * size_of_val(&**sum) + BLOCK } else { 0 }
    }

    fn memory(&self) -> u64 {
        self.forest.bytes()
    }
}

struct Simplifier<'a> {
    forest: Forest,
    sums: ValueCache<Members, Option<Id>>,
    moves_left: MovesLeft,
    budget: WorkBudget<'a>,
    /// The trees of a position's pieces, other than Nim piles.
    trees: Vec<Id>,
}

impl<'a> Simplifier<'a> {
    fn new(position: &Position, moves: u64, budget: WorkBudget<'a>) -> Result<Self, SolveError> {
        let (mut forest, mut known) = (Forest::default(), AtomTrees::default());
        forest.limit = budget.memory;
        let is_nim = |part: &&Part| match Summand::of(part) {
            Summand::NimPiles(_) => true,
            Summand::Heaps(..) | Summand::Board(_) | Summand::Tree(_) => false,
        };
        let (mut trees, moves_left) = (Vec::new(), MovesLeft(Cell::new(moves)));
        for piece in position.parts().iter().filter(|part| !is_nim(part)).flat_map(pieces) {
            if Summand::of(&piece).known_rule().is_some() && piece.size() > LARGEST_HEAP.into() {
                return Err(SolveError::FormTooLarge);
            }
            let mut atoms = CountedAtoms(Atoms(&forest), &moves_left);
            let tree = graph::evaluate(&mut atoms, &mut known, piece, budget)?;
            trees.push(tree.ok_or(Halt::OutOfMemory { needed: None })?);
        }
        Ok(Self { forest, sums: ValueCache::default(), moves_left, budget, trees })
    }

    /// The canonical tree of a sum.
    fn add(&mut self, games: &[Id]) -> Result<Id, SolveError> {
        let members = self.forest.members(games);
        if members.len() as u64 > LARGEST_HEAP {
            return Err(SolveError::FormTooLarge);
        }
        let mut graph = Sums { forest: &self.forest, moves_left: &self.moves_left };
        let tree = graph::evaluate(&mut graph, &mut self.sums, members, self.budget)?;
        let tree = tree.ok_or(Halt::OutOfMemory { needed: None })?;
        Ok(tree.plus_one(self.forest.summarise(games).odd))
    }

    /// The canonical tree of the pieces beside these piles.
    fn beside(&mut self, piles: &[u64]) -> Result<Id, SolveError> {
        let mut games = self.trees.clone();
        for &size in piles {
            if size > LARGEST_HEAP {
                return Err(SolveError::FormTooLarge);
            }
            games.push(self.forest.pile(size as u32)?);
        }
        self.add(&games)
    }

    /// The options of a canonical tree. Those of G + 1 are G, and each option of G plus 1.
    fn options(&self, game: Id) -> Vec<Id> {
        let mut options = Vec::from_iter(game.is_odd().then(|| game.even()));
        let Ok(()) = self.forest.try_each_move(&[game.even()], |change, _| {
            options.push(change.left.plus_one(game.is_odd()));
            Ok::<_, std::convert::Infallible>(())
        });
        options
    }

    /// The form of a canonical tree, with the tree of each of its games.
    fn form(&self, root: Id) -> Result<(CanonicalForm, Vec<Id>), Halt> {
        let forest = &self.forest;
        let height = |game: &Id| forest.summary(*game).height();
        let (mut seen, mut waiting) = (FxHashSet::default(), vec![root]);
        while let Some(game) = waiting.pop() {
            if forest.pile_size(game).is_none() && seen.insert(game) {
                self.budget.control.check()?;
                waiting.extend(self.options(game));
            }
        }
        let mut trees = Vec::from_iter(seen);
        trees.sort_unstable_by_key(height);
        let node = |places: &FxHashMap<Id, usize>, game| match forest.pile_size(game) {
            Some(size) => FormNode::Pile(size.into()),
            None => FormNode::Game(places[&game]),
        };
        let (mut places, mut games, mut in_order) = (FxHashMap::default(), Vec::new(), Vec::new());
        // Sorting each day's games by their options makes the order depend on the game alone.
        for day in trees.chunk_by(|a, b| height(a) == height(b)) {
            self.budget.control.check()?;
            let mut born = Vec::new();
            for &tree in day {
                let mut options: Vec<_> =
                    self.options(tree).into_iter().map(|option| node(&places, option)).collect();
                options.sort_unstable();
                born.push((options, tree));
            }
            born.sort_unstable();
            for (options, tree) in born {
                places.insert(tree, games.len());
                games.push(FormGame { options, birthday: height(&tree).into(), as_sum: None });
                in_order.push(tree);
            }
        }
        Ok((CanonicalForm { root: node(&places, root), games }, in_order))
    }

    /// An even game as one of its options plus the least pile that will do.
    fn split(&mut self, game: Id) -> Result<Option<(Id, u32)>, SolveError> {
        let (whole, options) = (self.forest.summary(game), self.options(game));
        let mut candidates = Vec::new();
        for &option in options.iter().filter(|option| option.is_odd()) {
            let rest = self.forest.summary(option.even());
            let size = whole.height() - rest.height();
            if rest.nimber ^ size == whole.nimber && options.contains(&option.even()) {
                candidates.push((size, option.even()));
            }
        }
        candidates.sort_unstable();
        for (size, rest) in candidates {
            if self.add(&[rest, self.forest.pile(size)?])? == game {
                return Ok(Some((rest, size)));
            }
        }
        Ok(None)
    }

    /// Marks the games of a form that are a simpler one plus a pile, as far as the moves allow.
    fn mark_sums(&mut self, games: &mut [FormGame], trees: &[Id]) -> Result<(), SolveError> {
        let places: FxHashMap<_, _> = trees.iter().copied().zip(0..).collect();
        for (place, &tree) in trees.iter().enumerate() {
            games[place].as_sum = if tree.is_odd() {
                let even = places[&tree.even()];
                let (rest, size) = games[even].as_sum.unwrap_or((FormNode::Game(even), 0));
                Some((rest, size + 1))
            } else {
                let split = match self.split(tree) {
                    Err(SolveError::FormTooLarge) => None,
                    split => split?,
                };
                split.map(|(rest, size)| match self.forest.pile_size(rest) {
                    Some(pile) => (FormNode::Pile(pile.into()), size.into()),
                    None => (FormNode::Game(places[&rest]), size.into()),
                })
            };
        }
        Ok(())
    }

    /// The form of the pieces beside these piles, which are in ascending order.
    fn form_beside(&mut self, piles: &[u64]) -> Result<CanonicalForm, SolveError> {
        // A pile of any size stays one pile beside a pile of 0 or 1.
        if let [others @ .., largest] = piles
            && *largest > LARGEST_HEAP
        {
            let rest = self.beside(others)?;
            return match rest.even() {
                Id::EMPTY => Ok(CanonicalForm::of_pile(largest ^ u64::from(rest.is_odd()))),
                _ => Err(SolveError::FormTooLarge),
            };
        }
        let root = self.beside(piles)?;
        let (mut form, trees) = self.form(root)?;
        if trees.len() <= MOST_GAMES_SPLIT {
            self.mark_sums(&mut form.games, &trees)?;
        }
        Ok(form)
    }
}

impl Solver {
    /// The simplest game that equals the position in every misère sum, whatever its own rule.
    pub fn canonical_form(&self, position: &Position) -> Result<CanonicalForm, SolveError> {
        let Prepared { position, summands } = self.prepare(position)?;
        if summands.most_squares > MOST_SQUARES {
            return Err(SolveError::FormTooLarge);
        }
        self.with_budget(|budget| {
            Simplifier::new(&position, FORM_MOVES, budget)?.form_beside(&summands.piles)
        })
    }

    /// For a position that has the genus of a Nim position, and can become a game that has not.
    pub(in crate::solver::misere) fn tameness_by_form(
        &self,
        Prepared { position, summands }: &Prepared,
    ) -> Result<Tameness, SolveError> {
        if summands.is_beyond_search() {
            return Ok(Tameness::Unknown);
        }
        let judge = |budget: WorkBudget| {
            let mut simplifier = Simplifier::new(position, TAMENESS_MOVES, budget)?;
            // A sum of tame games is tame, however large its own form.
            if simplifier.forest.summarise(&simplifier.trees).tame {
                return Ok(Tameness::Simplified);
            }
            let root = simplifier.beside(&summands.piles)?;
            Ok(simplifier.form(root)?.0.tameness())
        };
        match self.with_budget(judge) {
            Err(SolveError::FormTooLarge) => Ok(Tameness::Unknown),
            found => Ok(unless_out_of_memory(found)?.unwrap_or(Tameness::Unknown)),
        }
    }
}
