//! A winning move among heaps that are too large for their moves to be listed.

use rustc_hash::FxHashSet;

use super::summands::Summands;
use crate::game::heap_rule::HeapRule;
use crate::game::{Move, Part, Position, Take};
use crate::solver::family::Summand;
use crate::solver::{SolveError, Solver};

/// A heap with more moves than this does not have them tried one by one.
const MANY_MOVES: u128 = 1000;
/// The most tokens that a split is tried with on its smaller side.
const WIDEST_SPLIT: u128 = 1 << 22;
/// The same for a rule with a cycle or with splits in three, whose moves vary in more ways.
const WIDEST_CUT: u128 = 128;

/// Each heap of a rule that is not finite octal, once for each size: its rule, part, pile and size.
fn general_heaps(position: &Position) -> Vec<(&HeapRule, usize, usize, u64)> {
    let mut heaps = Vec::new();
    for (index, part) in position.parts().iter().enumerate() {
        let general = Summand::of(part).heaps().filter(|(rule, _)| !rule.is_finite_octal());
        let Some((rule, piles)) = general else { continue };
        let mut sizes = FxHashSet::default();
        let piles = piles.iter().enumerate().filter(|&(_, &has)| has > 0 && sizes.insert(has));
        heaps.extend(piles.map(|(pile, &has)| (rule, index, pile, has)));
    }
    heaps
}

impl Solver {
    /// Is the position's search so long that only the other methods can answer?
    pub(in crate::solver) fn is_beyond_misere_search(position: &Position) -> bool {
        general_heaps(position).iter().any(|&(rule, .., has)| rule.count_moves(has) > MANY_MOVES)
            || position.parts().iter().any(Part::piles_split)
                && Summands::of(position.parts()).is_beyond_search()
    }

    /// A winning move that the tame rule or a quotient proves, if one is found.
    ///
    /// Where heaps have a period, whole periods can be moved from the smaller side of a split to the
    /// larger without changing its value. So splits are tried from the most uneven up, in all heaps
    /// at once, and the work does not grow with the heaps.
    pub(in crate::solver) fn winning_move_by_theory(
        &self,
        position: &Position,
    ) -> Result<Option<Move>, SolveError> {
        for (part, pile, has) in position.nim_places() {
            let rest = position.without_pile(part, pile, has);
            if let Some(left) = self.misere_nimber_by_theory(&rest)?.filter(|&left| left < has) {
                return Ok(Some(position.in_part(part, Take::end(pile, has, has - left))));
            }
        }
        if let Some(winning) = self.winning_move_by_nimber(position)? {
            return Ok(Some(winning));
        }
        let (moves, general) = (position.moves()?, general_heaps(position));
        let goes_by_places = |part: usize| match Summand::of(&position.parts()[part]) {
            Summand::NimPiles(_) => false,
            Summand::Heaps(rule, _) => rule.is_finite_octal(),
            Summand::Board(_) | Summand::Tree(_) => true,
        };
        let mut places = 0..1;
        while places.start < WIDEST_SPLIT {
            // Equal heaps have equal moves.
            let mut tried = FxHashSet::default();
            let width = places.end;
            let general = general.iter().filter(|_| width <= WIDEST_CUT);
            let cuts = general.flat_map(|&(rule, part, pile, has)| {
                let cuts = rule.uneven_cuts(has, width as u64);
                cuts.map(move |cut| position.in_part(part, Take::cut(pile, cut)))
            });
            let mut candidates =
                moves.at_places(places.clone(), goes_by_places).chain(cuts).peekable();
            if candidates.peek().is_none() && width > WIDEST_CUT {
                break;
            }
            for chosen in candidates {
                let is_new = |mut take: Take| {
                    take.pile = 0;
                    tried.insert((chosen.part(), take))
                };
                if chosen.step().take().is_none_or(is_new)
                    && self.misere_win_by_theory(&position.after(&chosen))? == Some(false)
                {
                    return Ok(Some(chosen));
                }
            }
            places = places.end..(2 * places.end).min(places.end + 1024);
        }
        Ok(None)
    }

    /// A winning move that lowers the nimber of one of the `general_heaps`. Their nimbers can grow
    /// without bound, and then no period leads to the move. In a tame sum it leaves nimber 0 or 1,
    /// and a subtraction heap must go to the misère nimber of the rest, as a Nim pile must.
    fn winning_move_by_nimber(&self, position: &Position) -> Result<Option<Move>, SolveError> {
        for (rule, part, pile, has) in general_heaps(position) {
            let rest = position.without_pile(part, pile, has);
            let targets = match rule.is_subtraction() {
                true => vec![self.misere_nimber(&rest)?.0],
                false => self.nimber(&rest).map(|rest| vec![rest.0, rest.0 ^ 1])?,
            };
            for target in targets {
                let cut = self.with_heaps(rule, |heaps, budget| {
                    if target >= heaps.nimber(has, budget)? {
                        return Ok(None);
                    }
                    heaps.move_to(has, target, budget)
                })?;
                let Some(cut) = cut else { continue };
                let chosen = position.in_part(part, Take::cut(pile, cut));
                if rule.is_subtraction()
                    || self.misere_win_by_theory(&position.after(&chosen))? == Some(false)
                {
                    return Ok(Some(chosen));
                }
            }
        }
        Ok(None)
    }
}
