//! A series of games, in which the sides take turns to open.

use serde::{Deserialize, Serialize};

use super::score::is_default;
use super::{Ending, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    pub best_of: u8,
    /// The player's wins, then the opponent's.
    pub wins: [u8; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    pub draws: u8,
    /// Does each game have fresh piles?
    pub is_random: bool,
}

impl Series {
    pub const LONGEST: u8 = 99;

    /// `None` unless the length is from 1 to `LONGEST`.
    pub fn new(best_of: u64, is_random: bool) -> Option<Self> {
        let best_of = u8::try_from(best_of).ok().filter(|n| (1..=Self::LONGEST).contains(n))?;
        Some(Self { best_of, wins: [0, 0], draws: 0, is_random })
    }

    pub fn played(self) -> u16 {
        self.wins.into_iter().chain([self.draws]).map(u16::from).sum()
    }

    /// With one more game.
    pub fn after(mut self, ending: Ending) -> Self {
        let count = match ending {
            Ending::Won(winner) => &mut self.wins[winner as usize],
            Ending::Drawn => &mut self.draws,
        };
        *count = count.saturating_add(1);
        self
    }

    pub fn leader(self) -> Option<Side> {
        let [player, opponent] = self.wins;
        (player != opponent).then_some(if player > opponent {
            Side::Player
        } else {
            Side::Opponent
        })
    }

    /// It ends once the leader cannot be caught. With an even length or a draw, it can end level.
    pub fn is_over(self) -> bool {
        let left = u16::from(self.best_of).saturating_sub(self.played());
        left == 0 || u16::from(self.wins[0].abs_diff(self.wins[1])) > left
    }
}
