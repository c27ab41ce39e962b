//! A player's progress in drills, and the questions of misère Nim, which adapt to it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::{Part, Position, Rule};
use crate::player::Dice;
use crate::solver::nim;

pub const TOP_LEVEL: u64 = 10;
/// Right answers in a row that raise the level.
const STREAK: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QuestionKind {
    TwoPiles,
    /// At most one pile above 1.
    Endgame,
    Unbalanced,
    /// No move wins.
    Balanced,
}

#[derive(Clone, Debug)]
pub struct DrillQuestion {
    /// Only misère Nim has kinds.
    pub kind: Option<QuestionKind>,
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrillProgress {
    pub level: u64,
    streak: u64,
    pub asked: u64,
    pub right: u64,
    /// How many more right answers each missed kind needs before it is let go.
    owed: BTreeMap<QuestionKind, u32>,
}

impl Default for DrillProgress {
    fn default() -> Self {
        Self { level: 1, streak: 0, asked: 0, right: 0, owed: BTreeMap::new() }
    }
}

impl DrillProgress {
    /// Counts an answer, and no more.
    pub fn count(&mut self, right: bool) {
        self.asked = self.asked.saturating_add(1);
        self.right = self.right.saturating_add(right.into());
    }

    /// Counts an answer, and lets it shape later questions.
    pub fn record(&mut self, kind: Option<QuestionKind>, right: bool) {
        self.count(right);
        self.streak = if right { self.streak.saturating_add(1) } else { 0 };
        if self.streak >= STREAK {
            (self.level, self.streak) = (self.level.saturating_add(1).min(TOP_LEVEL), 0);
        }
        let Some(kind) = kind else { return };
        let owed = self.owed.entry(kind).or_default();
        let penalty = if kind == QuestionKind::Endgame { 4 } else { 2 };
        *owed = if right { owed.saturating_sub(1) } else { owed.saturating_add(penalty).min(8) };
        self.owed.retain(|_, owed| *owed > 0);
    }

    /// Two times in three a missed kind, if there is one.
    fn kind(&self, level: u64, dice: &mut Dice) -> QuestionKind {
        let weighted = |(&kind, &owed): (&QuestionKind, &u32)| vec![kind; owed.min(8) as usize];
        let mut kinds: Vec<QuestionKind> = self.owed.iter().flat_map(weighted).collect();
        if kinds.is_empty() || dice.below(3) == 0 {
            kinds = match level {
                ..=1 => vec![QuestionKind::TwoPiles, QuestionKind::Endgame],
                _ => vec![
                    QuestionKind::Endgame,
                    QuestionKind::Unbalanced,
                    QuestionKind::Unbalanced,
                    QuestionKind::Balanced,
                ],
            };
        }
        kinds[dice.below(kinds.len() as u128) as usize]
    }

    pub fn question(&self, level: u64, dice: &mut Dice) -> DrillQuestion {
        let (count, largest) = (3 + level / 4, 2 + 3 * level);
        let kind = self.kind(level, dice);
        let mut piles = loop {
            let mut piles: Vec<u64> = (0..count).map(|_| dice.between(1, largest)).collect();
            let sum = nim::sum(&piles);
            let large = |piles: &[u64]| piles.iter().filter(|&&pile| pile > 1).count();
            match kind {
                QuestionKind::TwoPiles if large(&piles[..2]) == 2 => break piles[..2].to_vec(),
                QuestionKind::Endgame => {
                    let singles = vec![1; dice.between(1, count) as usize];
                    break [&piles[..1], &singles].concat();
                }
                QuestionKind::Unbalanced if sum != 0 && large(&piles) > 1 => break piles,
                QuestionKind::Balanced if sum != piles[0] && large(&piles[1..]) > 1 => {
                    piles[0] ^= sum;
                    break piles;
                }
                _ => {}
            }
        };
        dice.shuffle(&mut piles);
        DrillQuestion {
            kind: Some(kind),
            position: Position::single(Part::nim(piles), Rule::Misere),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn questions(progress: &DrillProgress) -> Vec<DrillQuestion> {
        let dice = &mut Dice::new(3, 0);
        (0..1000).map(|_| progress.question(progress.level, dice)).collect()
    }

    #[test]
    fn success_makes_positions_larger() {
        let size = |p: &DrillProgress| questions(p).iter().map(|q| q.position.size()).sum::<u128>();
        let mut progress = DrillProgress::default();
        let at_first = size(&progress);
        (0..12).for_each(|_| progress.record(Some(QuestionKind::Unbalanced), true));
        assert_eq!(progress.level, 5);
        assert!(size(&progress) > 3 * at_first);
    }

    #[test]
    fn a_missed_kind_comes_back_until_it_is_learnt() {
        let endgames = |p: &DrillProgress| {
            questions(p).iter().filter(|q| q.kind == Some(QuestionKind::Endgame)).count()
        };
        let mut progress = DrillProgress { level: 4, ..DrillProgress::default() };
        assert!(endgames(&progress) < 300);
        progress.record(Some(QuestionKind::Endgame), false);
        assert!(endgames(&progress) > 700);
        (0..4).for_each(|_| progress.record(Some(QuestionKind::Endgame), true));
        assert!(endgames(&progress) < 300);
    }

    #[test]
    fn each_kind_is_what_it_says() {
        for question in questions(&DrillProgress { level: 6, ..DrillProgress::default() }) {
            let piles = question.position.nim_piles().unwrap();
            let large = piles.iter().filter(|&&pile| pile > 1).count();
            assert_eq!(question.kind == Some(QuestionKind::Endgame), large <= 1);
            assert_eq!(
                question.kind == Some(QuestionKind::Balanced),
                large > 1 && nim::sum(&piles) == 0
            );
        }
    }
}
