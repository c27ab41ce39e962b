//! How each family of games is solved under normal play, and which misère methods suit it.

mod board;
mod game_tree;
mod graph;
mod heaps;
mod nim;
mod scripted;

use super::arena::{Rating, RatingDetail};
use super::graph::OptionKeys;
use super::{SolveError, Solver};
use crate::game::graph::Vertex;
use crate::game::heap_rule::HeapRule;
use crate::game::shape::Shape;
use crate::game::{Board, Family, Nimber, Part, PileFamily, with_family};

/// Where in its part an independent piece lies.
#[derive(Clone, Debug)]
pub enum Piece {
    Pile { index: usize, size: u64 },
    Group(Shape),
    Vertices(Vec<Vertex>),
    Whole,
}

/// What the solver's shared methods may take a part for. Callers match every variant.
#[derive(Clone, Copy)]
pub(super) enum Summand<'a> {
    /// Piles whose values are their sizes.
    NimPiles(&'a [u64]),
    /// Heaps for the tables of their rule. Each move is a `Take`.
    Heaps(&'a HeapRule, &'a [u64]),
    /// Squares for the searches that work on bits.
    Board(Board),
    /// A game that is known through its listed moves, which suits any family. If it is certain to
    /// play like one heap of its own size, this has that heap's rule.
    Tree(Option<&'a HeapRule>),
}

impl<'a> Summand<'a> {
    pub fn of(part: &'a Part) -> Self {
        with_family!(part, part => part.summand())
    }

    /// The rule of the heaps that its pieces play like.
    pub fn known_rule(self) -> Option<&'a HeapRule> {
        match self {
            Self::Heaps(rule, _) => Some(rule),
            Self::Tree(rule) => rule,
            Self::NimPiles(_) | Self::Board(_) => None,
        }
    }

    /// Its rule and sizes, if the tables of heaps can answer for it.
    pub fn heaps(self) -> Option<(&'a HeapRule, &'a [u64])> {
        match self {
            Self::Heaps(rule, sizes) => Some((rule, sizes)),
            Self::NimPiles(_) | Self::Board(_) | Self::Tree(_) => None,
        }
    }
}

pub(super) trait Solve: Family {
    fn summand(&self) -> Summand<'_>;

    /// Can finding a winning move take as long again as finding the value?
    fn is_move_slow_to_find(&self) -> bool {
        false
    }

    /// Is a winning move quick to find, however long the nimber may take?
    fn is_outcome_quick(&self) -> bool {
        false
    }

    /// It gives `SolveError::Loops` if a cycle of moves can be reached.
    fn nimber(&self, solver: &Solver) -> Result<Nimber, SolveError>;

    /// Asked only of a part that loops.
    fn rating(&self, _: RatingDetail, _: &Solver) -> Result<Rating, SolveError> {
        Err(SolveError::Loops)
    }

    /// Does it loop, as far as is known? With `may_search`, a short search adds to what is known.
    fn meets_loop(&self, _may_search: bool, _: &Solver) -> Result<bool, SolveError> {
        Ok(false)
    }

    /// A step that leaves the part's nimber plus `change`. There must be one if that is smaller.
    fn step_changing(
        &self,
        change: Nimber,
        solver: &Solver,
    ) -> Result<Option<Self::Step>, SolveError>;

    /// The independent pieces, each as a part of its own, without those that are empty.
    fn pieces(&self) -> Vec<(Piece, Self)>;

    /// Adds the pieces that each move of a piece leaves, if it can do so without playing the moves.
    fn list_pieces(&self, _options: &mut OptionKeys<Part>) -> Option<Result<(), SolveError>> {
        None
    }

    /// One form for all the pieces that are known to be the same game, such as mirror images.
    fn standard_form(self) -> Self {
        self
    }

    /// A rough count of the steps in finding its nimber, if `has_nimber` can spare many of them.
    fn nimber_work(&self, _: &Solver) -> Result<Option<u64>, SolveError> {
        Ok(None)
    }

    /// For families that can tell this faster than they can find the nimber.
    fn has_nimber(&self, nimber: Nimber, solver: &Solver) -> Result<bool, SolveError> {
        Ok(self.nimber(solver)? == nimber)
    }

    /// A step that leaves this nimber, for families that can find one without the part's own.
    /// There must be one if the part's own is larger.
    fn step_to_nimber(
        &self,
        nimber: Nimber,
        solver: &Solver,
    ) -> Result<Option<Self::Step>, SolveError> {
        self.step_changing(self.nimber(solver)? ^ nimber, solver)
    }

    /// Whether this is its misère nimber, if the family can tell without the shared methods.
    fn has_misere_nimber(&self, _: u64, _: &Solver) -> Result<Option<bool>, SolveError> {
        Ok(None)
    }

    /// Its steps in the order that suits `has_misere_nimber`.
    fn likely_misere_steps(&self, _: &Solver) -> Result<Option<Vec<Self::Step>>, SolveError> {
        Ok(None)
    }
}

/// Each pile that is not empty, as a part of its own.
fn each_pile<F: PileFamily>(part: &F) -> Vec<(Piece, F)> {
    let piles = part.sizes().iter().copied().enumerate().filter(|&(_, size)| size > 0);
    piles.map(|(index, size)| (Piece::Pile { index, size }, part.with_sizes(vec![size]))).collect()
}
