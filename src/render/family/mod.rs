//! The words of each family of games.

pub mod board;
mod game_tree;
pub mod graph;
pub mod graph_shapes;
pub mod heaps;
pub mod layout;
pub mod lettered;
mod nim;
pub mod piles;
pub mod pins;
pub mod scripted;

use super::reply::Reply;
use super::text::{Text, notation};
use super::words::capital;
use crate::game::Family;

/// More piles or parts than this are summed up, and listed only on request.
pub const FEW: usize = 20;
/// The most sticks, piles or parts that are drawn.
pub const MOST_DRAWN: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tense {
    /// "take"
    Plain,
    /// "took"
    Past,
}

impl Tense {
    fn verb(self, plain: &'static str, past: &'static str) -> &'static str {
        if self == Self::Plain { plain } else { past }
    }
}

pub trait PartWords: Family<Step: StepWords> {
    /// A sentence for `help games` on how the family is written, with notation in backticks.
    const EXAMPLES: &str;

    /// Each game's name and one line about it, for `games`, with notation in backticks.
    const GAMES: &[(&str, &str)];

    /// What a move is, in full. Who wins is said apart.
    fn rules(&self) -> Text;

    /// What a player who has just heard the moves still needs to hear, as a sentence or nothing.
    fn after_move(&self, brief: bool) -> Text;

    /// The same in a sum, where it follows "Part 2:". `None` leaves the part out.
    fn after_move_in_sum(&self, brief: bool) -> Option<Text>;

    /// The one number that tells it in a sum of one game, as in "Parts: 7, 5, 1."
    fn as_number(&self) -> Option<i64>;

    /// As part of a sentence, with the game's name.
    fn phrase(&self) -> Text;

    /// As part of a sentence, for those who know which game it is.
    fn bare_phrase(&self) -> Text;

    /// In short, and then a sentence such as whose turn it is, which may be empty.
    fn summary(&self, then: &str) -> Reply;

    /// In full, with a sentence such as whose turn it is.
    fn status(&self, turn: &str, brief: bool) -> Reply;

    /// What a move is, in a game whose name may not say so.
    fn how_to_move(&self) -> Option<Text>;

    /// What the game is called when it is introduced.
    fn title(&self) -> Text {
        game_name(self.name())
    }
}

pub trait StepWords {
    /// "take 3 from pile 2".
    fn action(&self, tense: Tense) -> Text;

    /// The action in the fewest words that can be typed back: "3 from 2".
    fn briefly(&self) -> Text;

    /// How many piles or parts it splits off, and which of the two they are.
    fn split_off(&self) -> (usize, &'static str) {
        (0, "")
    }

    /// A few words for the board view's list of moves.
    fn caption(&self) -> Text;

    /// The easiest words to type it with, unless its notation is easier.
    fn typed_in_words(&self) -> Option<Text>;

    /// What the step leaves, where the action does not say: "leaving 2".
    fn result(&self) -> Option<String> {
        None
    }

    /// Is it so plainly a move that, in brief, it needs no word on who made it?
    fn needs_no_mover(&self) -> bool {
        false
    }

    /// Could someone who hears the action type the move, with no notation?
    fn is_typed_as_said(&self) -> bool {
        false
    }

    /// A sentence that teaches the notation, unless "Type this to do that" will do.
    fn example(&self, _typed: &Text, _in_sum: bool) -> Option<Text> {
        None
    }
}

pub fn game_name(name: &str) -> Text {
    match name {
        "dawson" => "Dawson's chess".into(),
        "node_kayles" => "Node Kayles".into(),
        "arc_kayles" => "Arc Kayles".into(),
        _ => notation(capital(&name.replace('_', " ").replace(',', ", "))),
    }
}

/// Two sentences on one line. Either may be empty.
pub fn and_then(first: Text, then: &str) -> Reply {
    let space = if first.is_empty() || then.is_empty() { "" } else { " " };
    say!("{}{space}{then}", first)
}
