//! What the rest of the program asks of a part, beyond its rules and notation.
//!
//! No question has a default answer, so a new family does not compile until it has answered each.
//! Where the answer is an enum, callers match every variant, so a new variant reaches them all.

use std::sync::Arc;

use super::error::Fault;
use super::family::Family;
use super::graph_part::GraphPart;
use super::heap_rule::HeapRule;
use super::layout::Layout;
use super::pile_layout::PileLayout;
use super::scripted_rules::ScriptedGame;
use super::shape::{BoardKind, Shape};

/// The data that a part holds, as scripts and other programs read it and the explorer edits it.
#[derive(Clone, Copy)]
pub enum Contents<'a> {
    /// Independent piles. Every move is a `Take` from one of them.
    Piles(&'a [u64]),
    Board(BoardKind, Shape),
    State(&'a [i64]),
    Graph(&'a GraphPart),
}

/// What a part looks like to a player.
#[derive(Clone, Copy)]
pub enum Appearance<'a> {
    Piles(&'a [u64]),
    /// Squares that are filled or empty.
    Board(Shape),
    /// Piles that a script has laid out. A move may change several.
    LaidOutPiles(&'a PileLayout),
    /// Squares that a script has laid out, each with a word.
    LaidOutBoard(&'a Arc<Layout>),
    /// Only numbers, with the fault if a script failed to lay them out.
    Numbers(&'a [i64], Option<&'a Fault>),
    Graph(&'a GraphPart),
}

impl<'a> Appearance<'a> {
    pub fn pile_sizes(self) -> Option<&'a [u64]> {
        match self {
            Self::Piles(piles) => Some(piles),
            Self::LaidOutPiles(layout) => Some(layout.sizes()),
            Self::Board(_) | Self::LaidOutBoard(_) | Self::Numbers(..) | Self::Graph(_) => None,
        }
    }

    /// What a move may take from: the piles, or else the numbers if none is negative.
    pub fn amounts(self) -> Option<Vec<u64>> {
        match self {
            Self::Numbers(numbers, _) => numbers.iter().map(|&n| n.try_into().ok()).collect(),
            Self::Piles(_) | Self::LaidOutPiles(_) => self.pile_sizes().map(<[_]>::to_vec),
            Self::Board(_) | Self::LaidOutBoard(_) | Self::Graph(_) => None,
        }
    }

    /// Why a script could not lay it out.
    pub fn fault(self) -> Option<&'a Fault> {
        match self {
            Self::Numbers(_, fault) => fault,
            Self::Piles(_)
            | Self::Board(_)
            | Self::LaidOutPiles(_)
            | Self::LaidOutBoard(_)
            | Self::Graph(_) => None,
        }
    }

    /// Its rows and its columns.
    pub fn board_size(self) -> Option<[u64; 2]> {
        match self {
            Self::Board(shape) => Some([shape.rows(), shape.columns()].map(u64::from)),
            Self::LaidOutBoard(layout) => {
                Some([layout.rows().len(), layout.columns()].map(|n| n as u64))
            }
            Self::Piles(_) | Self::LaidOutPiles(_) | Self::Numbers(..) | Self::Graph(_) => None,
        }
    }

    pub fn graph(self) -> Option<&'a GraphPart> {
        match self {
            Self::Graph(graph) => Some(graph),
            Self::Piles(_)
            | Self::Board(_)
            | Self::LaidOutPiles(_)
            | Self::LaidOutBoard(_)
            | Self::Numbers(..) => None,
        }
    }
}

/// What the two numbers are, in a game's table of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    Heaps,
    RowsAndColumns,
    /// A scripted game's own state.
    State,
}

pub trait Facts: Family {
    fn axes(game: &Self::Game) -> Result<Axes, Fault>;

    fn contents(&self) -> Contents<'_>;

    /// Runs no script, so call `lay_out` first.
    fn appearance(&self) -> Appearance<'_>;

    /// Works out and keeps whatever `appearance` and the words for moves would need a script for.
    fn lay_out(&self);

    /// The script that gives its rules. A script may fail or never end, and a save must carry it.
    fn script(&self) -> Option<&ScriptedGame>;

    /// The code that limits what a `Take` may remove and leave. Piles with none are Nim.
    fn heap_rule(&self) -> Option<&HeapRule>;

    /// Might play come back to a position? If so, the game can be drawn.
    fn may_repeat(&self) -> bool;

    /// Could moves have made it, or some of its piles, by splitting?
    fn may_be_split_off(&self) -> bool;

    /// Such as `cram 5x7`, if it is a full board and can be typed by its size.
    fn as_size(&self) -> Option<String>;

    /// A lone heap of the same game, if one number makes a position of it.
    fn with_one_heap(&self, size: u64) -> Option<Self>;

    /// Without the empty piles or lone squares that no move can use.
    fn without_spent(&self) -> Self;

    /// Is it known to look the same to a player who copies each move on the other side?
    fn is_symmetric(&self) -> bool;
}
