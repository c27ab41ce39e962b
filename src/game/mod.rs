//! Rules and notation: positions, legal moves and who has won.
//!
//! Each family of games implements [`Family`] and [`Facts`] in files of its own, and is registered
//! in `part.rs`. Everything else reaches it through [`Part`].

mod board;
mod braces;
mod doubt;
mod error;
mod facts;
mod family;
mod game_tree;
pub mod graph;
mod graph_error;
mod graph_family;
mod graph_part;
mod heap_code;
pub mod heap_rule;
mod heaps;
mod layout;
mod moves;
mod nim;
mod nimber;
mod notation;
mod option_list;
mod part;
mod pattern;
mod pile_layout;
mod piles;
mod pins;
mod position;
mod rule;
mod scripted;
mod scripted_heap;
mod scripted_layout;
mod scripted_moves;
mod scripted_rules;
mod series;
pub mod shape;
mod suggest;
mod take;
mod two_numbers;
mod uncompared;
mod wanted;
mod worth;

pub use board::{Board, Removal, parse_size};
pub use braces::{GameTree, MAX_TREE_DEPTH, MAX_TREE_PILE, MAX_TREE_TEXT, SumTerm, TermSum};
pub use doubt::DoubtfulNotation;
pub use error::{CodeError, Fault, LetterError, MoveError, NotationError, TreeError};
pub use facts::{Appearance, Axes, Contents, Facts};
pub use family::{Family, MAX_PILES};
pub use game_tree::ToOption;
pub use graph_error::{
    DotPiece, GraphError, GraphFileFault, GraphMoveError, MAX_GRAPH, MAX_GRAPH_FILE, UnreadFormat,
};
pub use graph_family::{GraphMove, GraphTarget};
pub use graph_part::{
    FIRST_VERTEX, GraphGame, GraphOrigin, GraphPart, GraphSeries, GraphShape, GraphSketch, Point,
    ShapedPiece, VERTEX_RADIUS, graph_words, is_graph_word, protect_verbatim,
};
pub use heap_code::MAX_CYCLE;
pub use heaps::Heaps;
pub use layout::{Layout, Outline};
pub use moves::Move;
pub use nim::Nim;
pub use nimber::Nimber;
pub use notation::{HeapSeries, is_reserved, starts_with_game};
pub use option_list::{OptionList, OptionRun};
pub use part::{Part, Ruleset, Step};
pub(crate) use part::{every_family, with_family, with_step};
pub use pattern::{LetterRange, PositionPattern};
pub use pile_layout::{MAX_STICKS, PileLayout};
pub use piles::PileFamily;
pub use pins::PinRow;
pub use position::Position;
pub use rule::Rule;
pub use scripted::{Become, Scripted};
pub use scripted_rules::{Classic, NoGames, Registry, Rules, ScriptedGame, State};
pub use series::{PositionSeries, PositionTable, numbers_needed};
pub use take::Take;
pub use two_numbers::TwoNumberGame;
pub use wanted::{Place, WantedMove, WantedStep, WantedTake, parse_states};
pub use worth::{Outcome, Worth};

/// The most entries in any list.
pub const MAX_LIST: usize = 100_000;
