//! Legal moves to offer in place of one that was refused.

use super::error::MoveError;
use super::moves::Move;
use super::position::Position;

impl Position {
    /// A legal move to show the notation by.
    pub fn example(&self) -> Option<Move> {
        self.take(2, 3).ok().or_else(|| {
            let first = self.moves().ok()?.get(0)?;
            Some(self.in_part(first.part(), first.step().clone().with_short_form()))
        })
    }

    /// The legal moves nearest to what was meant: in the same part, and in the same pile or with
    /// the same count where there is one. There are two if the text could mean either.
    pub fn suggestions(&self, part: Option<usize>, error: &MoveError) -> Vec<Move> {
        let Some(part) = part else { return Vec::from_iter(self.example()) };
        let alone = Self::single(self.parts()[part].clone(), self.rule());
        let smallest = |pile: u64| {
            let in_pile =
                |chosen: &Move| chosen.step().take().is_some_and(|t| t.pile as u64 + 1 == pile);
            alone.moves().ok()?.smallest().find(in_pile)
        };
        let take = |pile, count| alone.take(pile, count).ok();
        let nearest = match *error {
            MoveError::WhichOrder(a, b) => [take(a, b), take(b, a).filter(|_| a != b)],
            MoveError::WhichPile { count: Some(count) } => {
                [(1..=alone.width() as u64).find_map(|pile| take(pile, count)), None]
            }
            MoveError::TooMany { pile, has, .. } => [take(pile, has).or(smallest(pile)), None],
            MoveError::HowMany { pile }
            | MoveError::LeavesOther { pile, .. }
            | MoveError::ZeroCount { pile }
            | MoveError::CountNotAllowed { pile, .. }
            | MoveError::CannotLeave { pile, .. }
            | MoveError::EqualHeaps { pile }
            | MoveError::WrongTotal { pile, .. }
            | MoveError::BadCut { pile, .. }
            | MoveError::BadStart { pile, .. } => [take(pile, 1).or(smallest(pile)), None],
            _ => [None, None],
        };
        let mut found: Vec<_> = nearest.into_iter().flatten().collect();
        found.extend(found.is_empty().then(|| alone.example()).flatten());
        match found[..] {
            [] => Vec::from_iter(self.example()),
            _ => found.iter().map(|chosen| self.in_part(part, chosen.step().clone())).collect(),
        }
    }
}
