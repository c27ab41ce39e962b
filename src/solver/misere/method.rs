//! Which method answers a misère question.
//!
//! The rule for tame games is tried first, as it costs little. Then the quotients and the search
//! take turns.

use std::borrow::Cow;
use std::time::Duration;

use super::cache::TheoryCache;
use super::quotient::OUTCOME_CAP;
use super::summands::{Summands, pieces};
use super::tame::{HeapKind, Tame};
use super::turns::{FIRST_TURN, unless_out_of_memory};
use crate::game::{Nimber, Part, Position, with_family};
use crate::machine::clock;
use crate::solver::family::{Solve, Summand};
use crate::solver::{SolveError, Solver, WorkBudget, nim};

/// What is known of a position under misère.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MisereValue {
    Nimber(Nimber),
    /// The player to move wins, and the misère nimber is out of reach.
    Won,
}

impl MisereValue {
    pub fn nimber(self) -> Option<Nimber> {
        if let Self::Nimber(nimber) = self { Some(nimber) } else { None }
    }

    pub fn is_win(self) -> bool {
        self != Self::Nimber(Nimber::ZERO)
    }
}

/// What the quotients say of a misère nimber.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Exactly(u64),
    AtLeast(u64),
}

impl Bound {
    fn exact(self) -> Option<u64> {
        if let Self::Exactly(nimber) = self { Some(nimber) } else { None }
    }
}

/// The caps that are tried in turn. A lower one may be finite where a higher is not.
pub const CAPS: [u8; 4] = [OUTCOME_CAP, 8, 16, u8::MAX];

/// The time left to look for misère nimbers, where the outcome is known already. A list of
/// positions shares one.
pub struct NimberTime(Duration);

impl Default for NimberTime {
    fn default() -> Self {
        Self(Duration::from_secs(2))
    }
}

impl NimberTime {
    /// A sequence gets longer if a search could find every one of its values.
    pub(in crate::solver) fn for_sequence(last: &[Part]) -> Self {
        let is_beyond_search = Summands::of(last).is_beyond_search();
        if is_beyond_search { Self::default() } else { Self(Duration::from_secs(30)) }
    }
}

/// A position that is not Nim alone, made ready for any method.
pub struct Prepared<'a> {
    pub position: Cow<'a, Position>,
    pub summands: Summands,
}

impl Solver {
    pub(super) fn prepare<'a>(&self, position: &'a Position) -> Result<Prepared<'a>, SolveError> {
        self.check_misere_ends(position)?;
        let position = self.subtraction_heaps_as_piles(position)?;
        Ok(Prepared { summands: Summands::of(position.parts()), position })
    }

    /// Every heap of a subtraction game equals the Nim pile of its nimber, even under misère: by
    /// Ferguson's theorem a heap of nimber 0 that has a move has one to nimber 1, so Conway's mex
    /// rule applies at every heap.
    pub(super) fn subtraction_heaps_as_piles<'a>(
        &self,
        position: &'a Position,
    ) -> Result<Cow<'a, Position>, SolveError> {
        let mut prepared = Cow::Borrowed(position);
        for (index, part) in position.parts().iter().enumerate() {
            if Summand::of(part).known_rule().is_some_and(|rule| rule.is_subtraction()) {
                let piles = pieces(part).map(|heap| Ok(self.part_nimber(&heap)?.0));
                let piles = piles.chain([Ok(0)]).collect::<Result<_, SolveError>>()?;
                prepared = Cow::Owned(prepared.into_owned().with_part(index, Part::nim(piles)));
            }
        }
        Ok(prepared)
    }

    pub(super) fn with_theory<T>(
        &self,
        work: impl FnMut(&mut TheoryCache, WorkBudget) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        self.with_cache(|memo| &mut memo.misere_theory, work)
    }

    /// What the position plays like, or `None` if it is wild. With `quick_only` that may also mean
    /// that finding out would be slow, as for any board.
    pub(super) fn tame(
        &self,
        position: &Position,
        quick_only: bool,
    ) -> Result<Option<Tame>, SolveError> {
        self.tame_sum(&self.prepare(position)?.summands, quick_only)
    }

    pub(super) fn tame_sum(
        &self,
        summands: &Summands,
        quick_only: bool,
    ) -> Result<Option<Tame>, SolveError> {
        let mut sum = Tame::sum(summands.piles.iter().map(|&pile| Some(Tame::pile(pile))));
        if quick_only && summands.most_squares > 0 {
            return Ok(None);
        }
        for game @ (rule, sizes) in &summands.heaps {
            let kinds =
                self.with_theory(|cache, budget| Ok(cache.heap_kinds(game, quick_only, budget)?))?;
            for (kind, &size) in kinds.into_iter().zip(sizes) {
                let heap = match kind {
                    HeapKind::Wild => return Ok(None),
                    HeapKind::Tame(tame) => tame,
                    HeapKind::Firm => {
                        let nimber =
                            self.with_heaps(rule, |heaps, budget| heaps.nimber(size, budget));
                        Tame { nimber: nimber?, firm: true }
                    }
                };
                sum = Tame::sum([sum, Some(heap)]);
            }
        }
        if summands.others.is_empty() {
            return Ok(sum);
        }
        self.with_theory(|cache, budget| {
            let trees = cache.add_trees(summands, budget)?;
            Ok(Tame::sum(trees.into_iter().map(|node| cache.trees.tame(node)).chain([sum])))
        })
    }

    /// The misère nimber where the sum is tame, or is a small sum of scripted states.
    ///
    /// A script's states are slow to list, and the search would list them all again. So the trees
    /// that showed the sum to be wild are searched here first, for as long as making them took.
    fn quick_nimber(&self, summands: &Summands) -> Result<Option<u64>, SolveError> {
        let start = clock::now();
        if let Some(tame) = self.tame_sum(summands, true)? {
            return Ok(Some(tame.misere_nimber()));
        }
        let only_states = summands.heaps.is_empty() && summands.most_squares == 0;
        if !only_states || !summands.has_small_piles() {
            return Ok(None);
        }
        let searched = self.for_at_most(FIRST_TURN + (clock::now() - start) / 2, |solver| {
            solver.with_theory(|cache, budget| {
                cache.searched_genus(summands, &[], budget.less(budget.memory / 2))
            })
        });
        Ok(unless_out_of_memory(searched)?.flatten().map(|terms| terms[0]))
    }

    /// Works up through the caps until the nimber is known, or known to be at least `enough`.
    fn bound(&self, summands: &Summands, enough: u64) -> Result<Bound, SolveError> {
        let mut least = 0;
        if !summands.suits_quotient() {
            return Ok(Bound::AtLeast(least));
        }
        for cap in CAPS {
            if u64::from(cap) <= least {
                continue;
            }
            let found = self.with_theory(|cache, budget| {
                let found = cache.quotient(summands, cap, budget)?;
                Ok(found.map(|(table, element)| (table.monoid().value(element), table.cap)))
            });
            match unless_out_of_memory(found)?.flatten() {
                Some((value, cap)) if value < cap => return Ok(Bound::Exactly(value.into())),
                Some((value, _)) => least = value.into(),
                None => break,
            }
            if least >= enough {
                break;
            }
        }
        Ok(Bound::AtLeast(least))
    }

    /// The mex over the options, with 1 for a finished game.
    pub fn misere_nimber(&self, position: &Position) -> Result<Nimber, SolveError> {
        if let Some(piles) = position.nim_piles() {
            return Ok(Nimber(nim::misere_value(piles)));
        }
        let prepared = self.prepare(position)?;
        if let Some(nimber) = self.quick_nimber(&prepared.summands)? {
            return Ok(Nimber(nimber));
        }
        self.nimber_in_turns(&prepared).map(Nimber)
    }

    /// The search goes on alone once it is clear that no quotient has the nimber.
    fn nimber_in_turns(&self, prepared: &Prepared) -> Result<u64, SolveError> {
        let by_quotient = |solver: &Self| Ok(solver.bound(&prepared.summands, u64::MAX)?.exact());
        let by_search = |solver: &Self| solver.search_misere(&prepared.position);
        let found = self.take_turns(&prepared.summands, by_quotient, by_search)?;
        found.map_or_else(|| by_search(self), Ok)
    }

    /// The misère nimber, or else the outcome where that comes much more cheaply.
    /// Looking for the nimber of a position that is known to be won uses up `nimber_time`.
    pub fn misere_value(
        &self,
        position: &Position,
        NimberTime(nimber_time): &mut NimberTime,
    ) -> Result<MisereValue, SolveError> {
        let exactly = |nimber| Ok(MisereValue::Nimber(Nimber(nimber)));
        if let Some(piles) = position.nim_piles() {
            return exactly(nim::misere_value(piles));
        }
        let prepared @ Prepared { position, summands } = &self.prepare(position)?;
        if let Some(nimber) = self.quick_nimber(summands)? {
            return exactly(nimber);
        }
        let mut is_won = false;
        let by_quotient = |solver: &Self| {
            let bound = solver.bound(summands, 1)?;
            is_won = bound != Bound::AtLeast(0);
            Ok(bound.exact())
        };
        let by_search = |solver: &Self| solver.search_misere(position);
        // The outcome is found with the largest pile left out, and that pile may be all that makes
        // the nimber slow.
        let is_outcome_cheaper = !summands.has_small_piles()
            || !summands.heaps.is_empty() && summands.largest_pile() >= OUTCOME_CAP.into();
        if let Some(nimber) = self.take_turns(summands, by_quotient, by_search)? {
            return exactly(nimber);
        } else if !is_won && !is_outcome_cheaper {
            return exactly(by_search(self)?);
        } else if !is_won && !self.is_misere_win(position)? {
            return exactly(0);
        }

        let (start, may_search) =
            (clock::now(), !nimber_time.is_zero() && !summands.is_beyond_search());
        let found = self.for_at_most(FIRST_TURN.max(*nimber_time), |solver| match may_search {
            true => solver.nimber_in_turns(prepared).map(Some),
            false => Ok(solver.bound(summands, u64::MAX)?.exact()),
        });
        *nimber_time = nimber_time.saturating_sub(clock::now() - start);
        unless_out_of_memory(found)?.flatten().flatten().map_or(Ok(MisereValue::Won), exactly)
    }

    /// Does the player to move win under misère?
    pub(in crate::solver) fn is_misere_win(&self, position: &Position) -> Result<bool, SolveError> {
        if let Some(piles) = position.nim_piles() {
            return Ok(nim::misere_value(piles) != 0);
        }
        let prepared = self.prepare(position)?;
        if let Some(is_lost) = self.is_lost_by_family(&prepared.summands)? {
            return Ok(!is_lost);
        }
        match self.misere_outcome(&prepared)? {
            Some(is_win) => Ok(is_win),
            None => self.search_misere_win(&prepared.position),
        }
    }

    /// One piece, alone or beside a Nim pile, is left to its family until its tree has been made.
    fn is_lost_by_family(&self, summands: &Summands) -> Result<Option<bool>, SolveError> {
        let ([piece], [], [] | [_]) =
            (&summands.others[..], &summands.heaps[..], &summands.piles[..])
        else {
            return Ok(None);
        };
        if self.with_theory(|cache, _| Ok(cache.trees.find(piece).is_some()))? {
            return Ok(None);
        }
        with_family!(piece, piece => piece.has_misere_nimber(summands.largest_pile(), self))
    }

    /// As `is_misere_win`, but `None` where no quotient decides and only a search would be left.
    pub(super) fn misere_win_by_theory(
        &self,
        position: &Position,
    ) -> Result<Option<bool>, SolveError> {
        self.misere_outcome(&self.prepare(position)?)
    }

    /// The misère nimber, if the tame rule or a quotient gives it.
    pub(super) fn misere_nimber_by_theory(
        &self,
        position: &Position,
    ) -> Result<Option<u64>, SolveError> {
        let Prepared { summands, .. } = self.prepare(position)?;
        if let Some(nimber) = self.quick_nimber(&summands)? {
            return Ok(Some(nimber));
        }
        Ok(self.bound(&summands, u64::MAX)?.exact())
    }

    /// A position is lost just when its largest Nim pile is the misère nimber of all the rest.
    fn misere_outcome(
        &self,
        Prepared { position, summands }: &Prepared,
    ) -> Result<Option<bool>, SolveError> {
        let mut rest = summands.clone();
        let pile = rest.piles.pop().unwrap_or(0);
        if let Some(nimber) = self.quick_nimber(&rest)? {
            return Ok(Some(nimber != pile));
        }
        // A mex is at most the number of options, or 1.
        if !summands.has_small_piles()
            && u128::from(pile) > position.moves()?.count() - u128::from(pile)
        {
            return Ok(Some(true));
        }
        let by_quotient = |solver: &Self| {
            Ok(match solver.bound(&rest, pile.saturating_add(1))? {
                Bound::Exactly(nimber) => Some(nimber != pile),
                Bound::AtLeast(least) => (least > pile).then_some(true),
            })
        };
        self.take_turns(&rest, by_quotient, |solver| solver.search_misere_win(position))
    }
}
