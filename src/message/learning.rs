//! Training a policy, and emptying its memory.

use crate::player::{PolicyError, Stretch};
use crate::store::export::Exported;

pub enum Learning {
    Trained {
        report: Box<Trained>,
        file: Option<Exported>,
        printed: Vec<String>,
    },
    /// With how many entries it had.
    Forgot {
        name: String,
        entries: usize,
    },
    /// A `forget` was taken back.
    Restored {
        name: String,
    },
    /// `game_over` failed, though the game stands.
    GameOverFailed(PolicyError),
}

pub struct Trained {
    pub name: String,
    /// `None` in self-play, where the curve is that of whoever opens.
    pub against: Option<String>,
    /// Never empty.
    pub curve: Vec<Stretch>,
    /// Do the ends of the curve differ by more than luck?
    pub has_changed: bool,
    pub draws: u64,
    /// How many entries its memory now has.
    pub entries: usize,
    /// How often the other side forfeited, and why it first did.
    pub forfeits: Option<(u64, PolicyError)>,
}
