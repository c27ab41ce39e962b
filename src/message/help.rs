//! Help on commands and ideas.

use super::glossary::GlossaryWord;
use crate::game::{Move, Position};
use crate::script::Listing;

/// Each group's name, with its commands.
type CommandGroups = Vec<(&'static str, Vec<&'static str>)>;

pub enum Help {
    /// What to try first, and then the commands for playing.
    Overview(CommandGroups),
    Commands(CommandGroups),
    Command(&'static CommandHelp),
    Topic(Topic),
    Meaning(GlossaryWord),
    /// With the scripted games; the others are known to `render`.
    Games(Vec<Listing>),
    Rules(GameRules),
    /// A game that needs more than its name to start.
    Game {
        name: String,
        own_rules: Option<String>,
    },
    TourOffered,
}

pub struct GameRules {
    pub position: Position,
    /// The first part of each different game, with a script's own words for its rules.
    pub games: Vec<(usize, Option<String>)>,
    pub sample: Option<Move>,
    /// Is it being played or explored now?
    pub is_in_hand: bool,
}

/// How a command describes itself.
#[derive(Debug)]
pub struct CommandHelp {
    pub name: &'static str,
    pub summary: &'static str,
    /// What may follow the name, as a manual writes it. It is empty if nothing may.
    pub usage: &'static str,
    /// The same, as it is said.
    pub takes: &'static str,
    pub example: &'static str,
    /// Forms that keep their meaning whatever commands are added.
    pub short: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Typing,
    Games,
    Impartial,
    Mex,
    Nimbers,
    NimSum,
    Misere,
    Levels,
    Roots,
    Graphs,
    Draws,
    Forms,
}

impl Topic {
    /// What may be typed after `help`. Each topic's own name comes first.
    pub const NAMES: [(Self, &[&str]); 12] = [
        (Self::Typing, &["typing", "move", "controls", "notation"]),
        (Self::Games, &["positions", "games", "game", "position"]),
        (Self::Impartial, &["impartial", "impartial games"]),
        (Self::Mex, &["mex"]),
        (Self::Nimbers, &["nimbers", "value"]),
        (Self::NimSum, &["nim-sum", "nim sum", "nimsum", "xor", "sums"]),
        (Self::Misere, &["misère", "misere", "misere play", "normal"]),
        (Self::Levels, &["levels", "level", "difficulty", "easy", "medium", "hard"]),
        (Self::Roots, &["roots", "sprague-grundy", "sprague", "bouton", "theory", "origins"]),
        (Self::Graphs, &["graphs", "graph", "vertex", "vertices", "edge", "edges"]),
        (Self::Draws, &["draws", "draw", "loops", "infinite", "repetition"]),
        (Self::Forms, &["braces", "star", "canonical form", "tame", "wild"]),
    ];

    pub fn own_names() -> impl Iterator<Item = &'static str> {
        Self::NAMES.iter().map(|(_, names)| names[0])
    }

    /// Those that `help` offers to a player, and those that only `help research` does.
    pub fn names_for(is_research: bool) -> impl Iterator<Item = &'static str> {
        let is_advanced = |topic| matches!(topic, Self::Graphs | Self::Draws | Self::Forms);
        let topics =
            Self::NAMES.iter().filter(move |(topic, _)| is_advanced(*topic) == is_research);
        topics.map(|(_, names)| names[0])
    }

    /// The first topic with a name that fits.
    pub fn find(fits: impl Fn(&str) -> bool) -> Option<Self> {
        let mut topics = Self::NAMES.iter();
        topics.find(|(_, names)| names.iter().any(|name| fits(name))).map(|(topic, _)| *topic)
    }
}
