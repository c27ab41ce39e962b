//! The two sides of a game, and who plays them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Level, PersonName, Rivals};
use crate::game::Outcome;
use crate::text::{fold, printable, split_parentheses};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won(Side),
    /// A position came up a third time.
    Drawn,
}

impl Ending {
    pub fn outcome_for(self, side: Side) -> Outcome {
        match self {
            Self::Won(winner) => Outcome::decisive(winner == side),
            Self::Drawn => Outcome::Draw,
        }
    }
}

/// Who plays each side of a game between two people. A side has the same number on both computers
/// of a game by code, so the owner of this one may be player 2.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats {
    #[serde(flatten)]
    pub names: Rivals,
    /// The friend's side, if the friend is at another keyboard.
    pub away: Option<Side>,
}

impl Seats {
    pub fn own_side(&self) -> Side {
        self.away.map_or(Side::Player, Side::other)
    }

    pub fn of(&self, side: Side) -> Option<&PersonName> {
        if side == self.own_side() { self.names.own.as_ref() } else { self.names.friend.as_ref() }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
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
    pub const HUMAN: Self =
        Self::Human(Seats { names: Rivals { own: None, friend: None }, away: None });

    pub fn is_human(&self) -> bool {
        matches!(self, Self::Human(_))
    }

    pub fn asks_solver(&self) -> bool {
        matches!(self, Self::Level(Level::Medium | Level::Hard))
    }

    pub fn seats(&self) -> Option<&Seats> {
        if let Self::Human(seats) = self { Some(seats) } else { None }
    }

    /// The side of whoever is playing at this keyboard.
    pub fn own_side(&self) -> Side {
        self.seats().map_or(Side::Player, Seats::own_side)
    }

    /// The friend's side, in a game by code.
    pub fn away(&self) -> Option<Side> {
        self.seats()?.away
    }

    /// Whoever sets up a game is its player 1.
    pub fn for_new_game(self) -> Self {
        match self {
            Self::Human(seats) => Self::Human(Seats { away: None, ..seats }),
            other => other,
        }
    }

    /// Two people, if names or keyboards tell them apart from one game to the next.
    pub fn rivals(&self) -> Option<Rivals> {
        let Seats { names, away } = self.seats()?;
        (away.is_some() || names.own.is_some() && names.friend.is_some()).then(|| names.clone())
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
