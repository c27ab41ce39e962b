//! The equal piles of a misère position, so that a winning move can be sought among only a few of
//! each. Kayles with a thousand piles of 1 plays as it does with four.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::PolicyError;
use crate::game::{Move, Part, Position};
use crate::solver::{Copies, Solver};

/// A part's index, and a pile's index within it. A board or a script's state is one pile.
pub(super) type PilePlace = (usize, usize);

pub(super) fn pile_at(position: &Position, (part, pile): PilePlace) -> Part {
    position.parts()[part].pile_alone(pile)
}

/// A move that was found in a copy of one pile, as a move of the whole position.
pub(super) fn put_back(position: &Position, (part, pile): PilePlace, chosen: &Move) -> Move {
    match chosen.step().take() {
        Some(mut take) => {
            take.pile = pile;
            position.in_part(part, take)
        }
        None => position.in_part(part, chosen.step().clone()),
    }
}

#[derive(Clone)]
pub(super) struct AlikePiles {
    copies: Copies,
    places: FxHashMap<Part, BTreeSet<PilePlace>>,
    piles: FxHashMap<PilePlace, Part>,
}

impl AlikePiles {
    pub fn new(copies: Copies) -> Self {
        Self { copies, places: FxHashMap::default(), piles: FxHashMap::default() }
    }

    /// `None` is a pile with no move.
    pub fn set(&mut self, place: PilePlace, pile: Option<Part>) {
        if let Some(old) = self.piles.remove(&place)
            && let Some(others) = self.places.get_mut(&old)
        {
            others.remove(&place);
            if others.is_empty() {
                self.places.remove(&old);
            }
        }
        if let Some(pile) = pile {
            self.places.entry(pile.clone()).or_default().insert(place);
            self.piles.insert(place, pile);
        }
    }

    pub fn winning_move(
        &self,
        position: &Position,
        solver: &Solver,
    ) -> Result<Option<Move>, PolicyError> {
        // One copy may be moved in, and the others must still play like all the rest.
        let kept = |count: usize| 1 + self.copies.fewest_like(count - 1);
        let places = self.places.values().flat_map(|all| all.iter().take(kept(all.len())));
        let mut places: Vec<_> = places.copied().collect();
        places.sort_unstable();

        // The piles of one part stay together, since a part costs the solver more than a pile.
        let groups: Vec<_> = places.chunk_by(|a, b| a.0 == b.0).collect();
        let parts = groups.iter().map(|group| {
            let sizes = group.iter().map(|place| self.piles[place].size() as u64);
            position.parts()[group[0].0].with_piles(sizes.collect())
        });
        let Ok(fewer) = Position::new(parts.collect(), Some(position.rule())) else {
            return Ok(solver.winning_move(position)?);
        };
        Ok(solver.winning_move(&fewer)?.map(|chosen| {
            let pile = chosen.step().take().map_or(0, |take| take.pile);
            put_back(position, groups[chosen.part()][pile], &chosen)
        }))
    }
}
