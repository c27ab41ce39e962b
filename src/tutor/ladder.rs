//! The ladder: challenges against Hard, each of which teaches one idea.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::game::{Move, Position};
use crate::player::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    EqualPiles,
    PairsCancel,
    OneTwoThree,
    OneEvenOdd,
    NimSum,
    LargestUnpaired,
    OddSingles,
    StopCopying,
    MisereNim,
    MultiplesOfFour,
    Remainders,
    WorkUpwards,
    KaylesHalves,
    KaylesNimbers,
    WythoffOneTwo,
    WythoffPairs,
    ChompTwoRows,
    ChompArms,
    GridRow,
    GridCentre,
    CramCentre,
    CramStrips,
    GameAsPile,
    Twins,
    ThreeGames,
}

/// Each idea with its starts, in which `{2-4}` stands for each of 2, 3 and 4. Progress and saves
/// hold a challenge's number, so a new one goes at the end.
#[rustfmt::skip]
const CHALLENGES: &[(Idea, &[&str])] = &[
    (Idea::EqualPiles, &["normal {2-3} {4-6}", "normal {4-6} {2-3}"]),
    (Idea::PairsCancel, &["normal 2 2 {3-6}", "normal 3 {4-6} 3", "normal {1-3} 4 4"]),
    (Idea::OneTwoThree, &["normal 1 2 {4-7}", "normal 1 {4-7} 3", "normal {4-7} 2 3"]),
    (Idea::OneEvenOdd, &["normal 1 4 {6-9}", "normal 1 {6-9} 5", "normal 1 6 {8-9}"]),
    (Idea::NimSum, &["normal {2-3} {4-5} {6-7}"]),
    (Idea::LargestUnpaired, &["normal {1-2} {3-4} {5-7} {8-11}"]),
    (Idea::OddSingles, &["misere 1 1 {3-6}", "misere 1 {3-6} 1 1", "misere {3-6} 1 1 1 1"]),
    (Idea::StopCopying, &["misere {3-4} {5-7}", "misere {5-7} {3-4}"]),
    (Idea::MisereNim, &["misere {2-3} {4-5} {6-7}", "misere 1 3 5 {4-6}"]),
    (Idea::MultiplesOfFour, &["subtract 1,2,3 {9-19}"]),
    (Idea::Remainders, &["subtract 1,2,3 {5-7} {9-11}"]),
    (Idea::WorkUpwards, &["subtract_square {11-19}"]),
    (Idea::KaylesHalves, &["kayles {5-10}"]),
    (Idea::KaylesNimbers, &["kayles 4 {2-3}", "kayles 1 4 {2-3}", "kayles 2 4 2"]),
    (Idea::WythoffOneTwo, &["wythoff 1 {4-7}", "wythoff {4-7} 2", "wythoff 3 4", "wythoff 5 4"]),
    (Idea::WythoffPairs, &["wythoff {4-7} {8-9}", "wythoff {7-8} {10-11}"]),
    (Idea::ChompTwoRows, &["chomp 3 3", "chomp 4 4", "chomp 5 5", "chomp {5-6} {2-3}"]),
    (Idea::ChompArms, &["chomp 3 3 3", "chomp 4 4 4 4", "chomp 4 4 {2-3} 2"]),
    (Idea::GridRow, &["grid 1x{5-8}"]),
    (Idea::GridCentre, &["grid 3x3", "grid 3x5", "grid 5x3"]),
    (Idea::CramCentre, &["cram 2x5", "cram 5x2", "cram 3x4", "cram 4x3"]),
    (Idea::CramStrips, &["cram 1111/0000/11{0-1}0", "cram 11111/00000/111{0-1}0", "cram 1110/0000/1111"]),
    (Idea::GameAsPile, &["kayles 5 + nim {5-9}"]),
    (Idea::Twins, &["kayles 4 + kayles 4 + nim {2-5}", "kayles 5 + nim {2-5} + kayles 5"]),
    (Idea::ThreeGames, &["kayles {4-6} + nim {3-6} + cram 2x3"]),
];

/// The first move that leaves something to copy in.
pub fn symmetric_move(position: &Position) -> Option<Move> {
    position.moves().ok()?.iter().find(|chosen| position.after(chosen).parts()[0].is_symmetric())
}

/// Every text that a pattern stands for.
fn expand(pattern: &str) -> Vec<String> {
    let split = || {
        let (before, rest) = pattern.split_once('{')?;
        let (range, after) = rest.split_once('}')?;
        let (low, high) = range.split_once('-')?;
        Some((before, low.parse::<u64>().ok()?..=high.parse().ok()?, after))
    };
    match split() {
        Some((before, range, after)) => {
            range.flat_map(|number| expand(&format!("{before}{number}{after}"))).collect()
        }
        None => vec![pattern.into()],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Challenge {
    index: usize,
}

impl Challenge {
    pub const COUNT: usize = CHALLENGES.len();

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(|index| Self { index })
    }

    /// Counted from 1.
    pub fn numbered(number: u64) -> Option<Self> {
        Self::all().find(|challenge| challenge.number() == number)
    }

    /// The challenge that this game is an attempt at.
    pub fn of(game: &Game) -> Option<Self> {
        Self::numbered(game.challenge()?)
    }

    pub fn number(self) -> u64 {
        self.index as u64 + 1
    }

    pub fn idea(self) -> Idea {
        CHALLENGES[self.index].0
    }

    /// The move that the tip asks for, in a challenge that is won by copying. Other moves may win
    /// too, but a hint that gave one would go against the tip.
    pub fn copying_move(self, position: &Position) -> Option<Move> {
        use Idea::{CramCentre, GridCentre, GridRow, KaylesHalves};
        if !matches!(self.idea(), KaylesHalves | GridRow | GridCentre | CramCentre) {
            return None;
        }
        symmetric_move(position)
    }

    /// In notation. Some are lost for the opener, and the solver must leave those out.
    pub fn starts(self) -> Vec<String> {
        CHALLENGES[self.index].1.iter().flat_map(|pattern| expand(pattern)).collect()
    }
}

/// The numbers of the challenges that have been won, and of those that have been won unaided.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LadderProgress {
    won: BTreeSet<u64>,
    unaided: BTreeSet<u64>,
}

impl LadderProgress {
    pub fn record_win(&mut self, challenge: Challenge, aided: bool) {
        self.won.insert(challenge.number());
        self.unaided.extend((!aided).then_some(challenge.number()));
    }

    pub fn is_won(&self, challenge: Challenge) -> bool {
        self.won.contains(&challenge.number())
    }

    pub fn is_won_unaided(&self, challenge: Challenge) -> bool {
        self.unaided.contains(&challenge.number())
    }

    pub fn won(&self) -> impl Iterator<Item = Challenge> {
        Challenge::all().filter(|&challenge| self.is_won(challenge))
    }

    /// The first that has not been won.
    pub fn next(&self) -> Option<Challenge> {
        Challenge::all().find(|&challenge| !self.is_won(challenge))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_stands_for_each_choice_of_its_numbers() {
        assert_eq!(expand("{1-2}x{9-10} 4"), ["1x9 4", "1x10 4", "2x9 4", "2x10 4"]);
    }
}
