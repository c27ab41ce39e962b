//! Conway's genus: the misère nimbers of a game with no, one, two or more Nim piles of 2 beside it.

use super::form::Tameness;
use super::genus_search::trim;
use super::method::{CAPS, Prepared};
use super::summand_trees::TreeNode;
use super::summands::{Summands, pieces};
use super::tame::Tame;
use super::turns::unless_out_of_memory;
use crate::game::{Nimber, Position};
use crate::solver::family::Summand;
use crate::solver::{SolveError, Solver};

/// How a position behaves under misère.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    /// Under normal play.
    pub nimber: Nimber,
    /// The misère nimbers with 0, 1, 2 or more piles of 2 added. The last two repeat for ever.
    pub terms: Vec<Nimber>,
    pub tameness: Tameness,
}

impl Genus {
    /// Is it the genus of a Nim position? A wild game's may be.
    pub fn is_like_nim(&self) -> bool {
        let like = |firm| tame_terms(Tame { nimber: self.nimber.0, firm });
        let terms: Vec<_> = self.terms.iter().map(|term| term.0).collect();
        terms == like(true) || self.nimber.0 < 2 && terms == like(false)
    }
}

fn tame_terms(tame: Tame) -> Vec<u64> {
    let first = (!tame.firm).then(|| [tame.misere_nimber(), tame.nimber ^ 2, tame.nimber].to_vec());
    first.unwrap_or_else(|| vec![tame.nimber, tame.nimber ^ 2])
}

impl Solver {
    pub fn genus(&self, position: &Position) -> Result<Genus, SolveError> {
        let prepared @ Prepared { position, summands } = &self.prepare(position)?;
        let tame = self.tame_sum(summands, false)?;
        let heaps = position.parts().iter().filter(|part| Summand::of(part).heaps().is_some());
        let heaps: Vec<_> = heaps.flat_map(pieces).collect();
        let by_search = |solver: &Self| {
            solver.with_theory(|cache, budget| cache.searched_genus(summands, &heaps, budget))
        };
        let terms = match tame {
            Some(tame) => tame_terms(tame),
            None => match self.take_turns(
                summands,
                |solver| solver.genus_by_quotient(summands),
                by_search,
            )? {
                Some(terms) => terms,
                None if summands.is_beyond_search() => return Err(SolveError::GenusOutOfReach),
                None => by_search(self)?,
            },
        };
        let nimber = tame.map_or_else(|| self.nimber(position), |tame| Ok(Nimber(tame.nimber)))?;
        let terms = terms.into_iter().map(Nimber).collect();
        let genus = Genus { nimber, terms, tameness: Tameness::Wild };
        Ok(match tame {
            Some(_) => Genus { tameness: Tameness::Throughout, ..genus },
            None if genus.is_like_nim() => {
                Genus { tameness: self.tameness_by_form(prepared)?, ..genus }
            }
            None => genus,
        })
    }

    /// Multiplies by a pile of 2 until an element comes again. Every term must be below the cap.
    pub(super) fn genus_by_quotient(
        &self,
        summands: &Summands,
    ) -> Result<Option<Vec<u64>>, SolveError> {
        if !summands.suits_quotient() {
            return Ok(None);
        }
        for cap in CAPS {
            let found = self.with_theory(|cache, budget| {
                let found = cache.quotient(summands, cap, budget)?;
                Ok(found.and_then(|(table, element)| {
                    let (two, mut elements) = (table.node(TreeNode::TWO)?, vec![element]);
                    while let [earlier @ .., last] = &elements[..]
                        && !earlier.contains(last)
                    {
                        elements.push(table.monoid().product(*last, two));
                    }
                    let terms = elements.into_iter().map(|element| table.monoid().value(element));
                    Some(terms.map(|term| (term < table.cap).then_some(term.into())).collect())
                }))
            });
            match unless_out_of_memory(found)?.flatten() {
                Some(Some(mut terms)) => {
                    trim(&mut terms);
                    return Ok(Some(terms));
                }
                Some(None) => {}
                None => break,
            }
        }
        Ok(None)
    }
}
