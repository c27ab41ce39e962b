//! Questions to the player, and answers to courtesies.

use crate::english::Courtesy;
use crate::game::Move;

/// What a command puts an end to.
#[derive(Clone, Copy, Debug)]
pub enum Stake {
    /// It replaces the game.
    Game,
    /// It loses the game.
    Result,
    Session,
}

pub enum Dialogue {
    AreYouSure(Stake),
    /// With a line as it would be typed.
    DidYouMean(String),
    Declined,
    Courtesy(Courtesy, Suggestions),
}

/// Two or three things to say that fit the moment.
#[derive(Clone, Debug)]
pub struct Suggestions {
    pub legal: Option<Box<Move>>,
    pub lines: &'static [&'static str],
}
