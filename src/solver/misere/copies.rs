//! How many copies of a game are worth telling apart under misère.

use super::quotient::{Monoid, OUTCOME_CAP};
use super::summands::Summands;
use super::turns::unless_out_of_memory;
use crate::game::Position;
use crate::solver::{SolveError, Solver};

/// With more piles than this, a search is no alternative to a quotient.
const SEARCHABLE_PILES: usize = 400;

/// Once a sum has `least` copies of a game, `period` more never change who wins.
#[derive(Clone, Copy, Debug)]
pub struct Copies {
    least: usize,
    period: usize,
}

impl Copies {
    /// As in Nim, where two equal piles make any further pair count for nothing.
    const TAME: Self = Self { least: 2, period: 2 };

    /// Follows the powers of every element until they repeat.
    fn of(monoid: &Monoid) -> Self {
        let mut all = Self { least: 0, period: 1 };
        for element in (0..monoid.order()).map(|element| element as _) {
            let (mut powers, mut power) = (Vec::new(), monoid.product_of([]));
            while !powers.contains(&power) {
                powers.push(power);
                power = monoid.product(power, element);
            }
            let least = powers.iter().take_while(|&&earlier| earlier != power).count();
            let (step, period) = (all.period, powers.len() - least);
            while !all.period.is_multiple_of(period) {
                all.period += step;
            }
            all.least = all.least.max(least);
        }
        all
    }

    /// The fewest copies that play like this many.
    pub fn fewest_like(self, count: usize) -> usize {
        count.checked_sub(self.least).map_or(count, |more| self.least + more % self.period)
    }
}

impl Solver {
    /// What holds for all that a position can become, if it is tame or needs a finite quotient.
    pub fn misere_copies(&self, position: &Position) -> Result<Option<Copies>, SolveError> {
        if self.tame(position, true)?.is_some() {
            return Ok(Some(Copies::TAME));
        }
        let summands = Summands::of(position.parts());
        let needs_quotient = summands.is_beyond_search() || position.width() > SEARCHABLE_PILES;
        if !needs_quotient || !summands.suits_quotient() {
            return Ok(None);
        }
        let found = self.with_theory(|cache, budget| {
            let quotient = cache.quotient(&summands, OUTCOME_CAP, budget)?;
            Ok(quotient.map(|(table, _)| Copies::of(table.monoid())))
        });
        Ok(unless_out_of_memory(found)?.flatten())
    }
}
