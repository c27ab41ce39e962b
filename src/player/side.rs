//! The two sides of a game, and who plays them.

use std::path::Path;

use super::{Level, PersonName, Rivals, Seats};
use crate::text::{fold, printable, split_parentheses};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Player,
    Opponent,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Opponent,
            Self::Opponent => Self::Player,
        }
    }

    /// 1 for the player and 2 for the opponent.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    Level(Level),
    Human(Seats),
    /// `name` is for people; `address` finds the script again.
    Script {
        name: String,
        address: String,
    },
}

impl Opponent {
    /// Two people who have given no names.
    pub const HUMAN: Self = Self::Human(Seats([None, None]));

    pub fn is_human(&self) -> bool {
        matches!(self, Self::Human(_))
    }

    /// Two people, if both have given their names.
    pub fn rivals(&self) -> Option<Rivals> {
        if let Self::Human(seats) = self { seats.rivals() } else { None }
    }

    /// A level or `human`, from folded text.
    pub fn built_in(name: &str) -> Option<Self> {
        let level = Level::ALL.into_iter().find(|level| level.name() == name);
        level.map(Self::Level).or((name == "human").then_some(Self::HUMAN))
    }

    /// A script is named after its file and its numbers. One such as `hard.rhai` keeps its ending,
    /// so that it is never taken for a level, in a reply or in the score.
    pub fn script(address: &str) -> Self {
        let file = split_parentheses(address).map_or(address, |(file, _)| file);
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        let mut name = printable(&format!("{stem}{}", &address[file.len()..]));
        if Self::built_in(&fold(&name)).is_some() {
            name += ".rhai";
        }
        Self::Script { name, address: address.into() }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Level(level) => level.name(),
            Self::Human(_) => "human",
            Self::Script { name, .. } => name,
        }
    }
}

/// Who a side is, to the people at the keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Actor {
    You,
    Computer,
    /// One of two people.
    Person(Side, Option<PersonName>),
}

impl Actor {
    pub fn new(side: Side, opponent: &Opponent) -> Self {
        match (side, opponent) {
            (_, Opponent::Human(seats)) => Self::Person(side, seats.of(side).cloned()),
            (Side::Player, _) => Self::You,
            (Side::Opponent, _) => Self::Computer,
        }
    }
}
