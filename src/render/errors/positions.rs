//! Why a position could not be read, with one that can.

use super::{Worded, text_cause};
use crate::game::shape::MAX_SQUARES;
use crate::game::{
    GraphGame, MAX_PILES, MAX_TREE_DEPTH, MAX_TREE_PILE, MAX_TREE_TEXT, NotationError, TreeError,
};
use crate::render::family::heaps;
use crate::render::text::{Text, notation};
use crate::render::words::{counted, quoted};
use crate::text::TextError;

impl Worded for NotationError {
    fn words(&self) -> Text {
        match self {
            Self::Fault(fault) => notation(fault),
            Self::Graph(error) => error.words(),
            Self::NotHeaps(game)
                if GraphGame::named(game).is_some() || matches!(&**game, "node" | "arc") =>
            {
                let game =
                    GraphGame::named(game).map_or(format!("{game}_kayles"), |_| game.clone());
                text!(
                    "That game is played on graphs; try {}, or file and a file's name.",
                    notation(format!("sequence {game} path n for n from 1 to 9"))
                )
            }
            Self::Letters(error) => error.words(),
            Self::Thousands => text!(
                "Does that comma mark thousands? If so leave it out, and if not put a space after it."
            ),
            Self::UnknownGame { name, nearest: Some(nearest) } => {
                text!(
                    "There is no game called {}; did you mean {}?",
                    quoted(name),
                    notation(nearest)
                )
            }
            Self::NoNumbers(game) if game != "nim" => {
                text!("The game {} needs the numbers of a position after its name.", notation(game))
            }
            _ => {
                let (cause, example) = self.cause_and_example();
                text!("{}; try {}.", cause, notation(example))
            }
        }
    }
}

fn tree_cause_and_example(error: &TreeError) -> (Text, String) {
    const TREE: &str = "{*2, *3} or *2 + *3";
    let (cause, example) = match error {
        TreeError::Unclosed => ("A closing brace is missing".into(), TREE),
        TreeError::NothingBetween => ("Two games need a comma or a plus between them".into(), TREE),
        TreeError::MissingOption => ("A game is missing beside a comma or a plus".into(), TREE),
        TreeError::Partisan => {
            ("Both players have the same options, so no bar is needed".into(), TREE)
        }
        TreeError::Stray(word) => {
            (text!("{} has no place among stars and braces", quoted(word)).capital(), TREE)
        }
        TreeError::TooDeep => (text!("Braces are limited to {MAX_TREE_DEPTH} deep"), "fewer"),
        TreeError::TooLong => {
            (text!("A game in braces is limited to {MAX_TREE_TEXT} characters"), "fewer options")
        }
        TreeError::LargePile => {
            (text!("A pile inside braces is limited to {MAX_TREE_PILE}"), "a smaller one")
        }
    };
    (cause, example.into())
}

impl NotationError {
    fn cause_and_example(&self) -> (Text, String) {
        const BOARD: &str = "grid 4x4 or grid 110/011";
        match self {
            Self::Fault(_) | Self::Graph(_) | Self::Letters(_) | Self::Thousands => {
                (self.words(), String::new())
            }
            Self::InGame { cause, example } => (cause.cause_and_example().0, example.clone()),
            Self::Number(error @ TextError::Ellipsis) => (
                text_cause(error),
                "a whole list or code, such as subtract 1,4,9 25 or octal 0.777 9".into(),
            ),
            Self::Number(error) => (text_cause(error), "piles such as 3 4 5".into()),
            Self::Empty => ("A position is missing".into(), "3 4 5 or kayles 10".into()),
            Self::EmptyPart => ("A game is missing".into(), "kayles 7 + nim 3".into()),
            Self::BothRules => {
                ("A position cannot be both misère and normal".into(), "naming one".into())
            }
            Self::UnknownGame { name, .. } => {
                (text!("There is no game called {}", quoted(name)), "help games".into())
            }
            Self::FileForGame { game, is_added: true, .. } => {
                ("A game goes by its name, and not by its file".into(), game.clone())
            }
            Self::FileForGame { file, game, .. } => (
                text!("The game {} has not been added from its file yet", notation(game)),
                format!("use {file}, and then its name alone"),
            ),
            Self::Fraction(word) => (
                text!("{} is not a whole number", quoted(word)),
                "spaces between the numbers".into(),
            ),
            Self::NoNumbers(game) => (
                text!("The game {} needs at least one number", notation(game)),
                format!("{game} 7"),
            ),
            Self::TooManyPiles => {
                (text!("A position is limited to {MAX_PILES} piles or parts"), "fewer".into())
            }
            Self::NoBoard => ("A board needs a size or rows".into(), BOARD.into()),
            Self::BoardSize { rows, columns } => (
                text!(
                    "A board has 1 to {MAX_SQUARES} squares, so {rows} by {columns} does not fit"
                ),
                "4x4".into(),
            ),
            Self::Ragged { row, length, expected } => (
                text!(
                    "The rows differ in length: row 0 has {} but row {row} has {length}",
                    counted(expected, "square")
                ),
                "filling short rows with 0".into(),
            ),
            Self::NotABit(c) => (
                text!("A board's rows hold only 0 and 1, not {}", quoted(&c.to_string())),
                BOARD.into(),
            ),
            Self::BitCount(count) => (
                text!("Without slashes a board needs 16 digits, not {count}"),
                "a slash after each row".into(),
            ),
            Self::Tree(error) => tree_cause_and_example(error),
            Self::Code(base, error) => heaps::code_cause_and_example(*base, error),
            Self::Excluded => (
                "After all but come the takes that are barred, each 1 or more".into(),
                "subtract all but 2,3,7 20".into(),
            ),
            Self::NoTakes => {
                ("A subtraction game needs its takes".into(), "subtract 1,3,4 20".into())
            }
            Self::ZeroTake => {
                ("A take of 0 would let the game go on for ever".into(), "subtract 1,3,4 20".into())
            }
            Self::NotHeaps(game) => (
                text!("The game {game} is played on a board, not on heaps"),
                format!("sequence {game} 2xn for n from 1 to 9"),
            ),
        }
    }
}
