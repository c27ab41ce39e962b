//! Heap games: the safe piles of a subtraction game, and short tables of what piles count as.

use std::sync::Arc;

use super::{Insight, pieces};
use crate::game::heap_rule::HeapRule;
use crate::game::{Contents, Fault, Part, Position, Rule};
use crate::solver::{SolveError, Solver};

/// Safe piles are worked out below this size. Larger ones are known only if they repeat.
const WORKED_OUT: u64 = 4096;
/// The most entries in a table that is read out.
const LONGEST_TABLE: u64 = 20;
const SHORTEST_TABLE: u64 = 5;

/// The first pile from which a subtraction game's values repeat, and the least period. A value
/// depends only on those within the largest take of it, so a match of that length goes on for ever.
fn repetition<T: PartialEq>(values: &[T], rule: &HeapRule) -> Option<(u64, u64)> {
    let (largest_take, _) = *rule.finite_takes().filter(|_| rule.is_subtraction())?.last()?;
    (1..values.len()).find_map(|period| {
        let pairs = values.iter().zip(&values[period..]);
        let matched = pairs.rev().take_while(|(early, late)| early == late).count();
        let start = values.len() - period - matched;
        (matched as u64 >= largest_take).then_some((start as u64, period as u64))
    })
}

/// Which lone piles of a subtraction game are safe to leave.
#[derive(Clone, Debug)]
pub struct SafePiles {
    is_safe: Arc<[bool]>,
    /// The first pile from which they repeat, and the period.
    pub repetition: Option<(u64, u64)>,
}

impl SafePiles {
    /// `None` if they cannot be known as far as this pile.
    fn reaching(pile: u64, takes: &HeapRule, rule: Rule) -> Option<Self> {
        let may_repeat = takes.finite_takes().is_some();
        let count = if may_repeat { WORKED_OUT } else { WORKED_OUT.min(pile.saturating_add(1)) };
        let mut is_safe: Vec<bool> = Vec::new();
        for size in 0..count {
            let mut left = takes.takes_in(1..=size).map(|(take, _)| size - take).peekable();
            let verdict = match left.peek() {
                None => rule == Rule::Normal,
                Some(_) => left.all(|left| !is_safe[left as usize]),
            };
            is_safe.push(verdict);
        }
        let repetition = repetition(&is_safe, takes);
        (pile < count || repetition.is_some()).then(|| Self { is_safe: is_safe.into(), repetition })
    }

    pub fn contains(&self, pile: u64) -> bool {
        let alike = match self.repetition {
            Some((start, period)) if pile >= start => start + (pile - start) % period,
            _ => pile,
        };
        self.is_safe.get(alike as usize) == Some(&true)
    }

    /// The last `count` of them that are no larger than this pile, smallest first.
    pub fn nearest(&self, pile: u64, count: usize) -> Vec<u64> {
        let sizes = (pile.saturating_sub(WORKED_OUT)..=pile).rev();
        let mut safe: Vec<_> = sizes.filter(|&size| self.contains(size)).take(count).collect();
        safe.reverse();
        safe
    }

    /// Those that come before they repeat, and the remainders of the rest by the period.
    pub fn early_and_remainders(&self) -> Option<(Vec<u64>, Vec<u64>)> {
        let (start, period) = self.repetition?;
        let repeated = (start..start + period).filter(|&size| self.contains(size));
        let mut remainders: Vec<_> = repeated.map(|size| size % period).collect();
        remainders.sort_unstable();
        Some(((0..start).filter(|&size| self.contains(size)).collect(), remainders))
    }
}

/// The Nim piles that a game's piles count as under normal play, from the pile of 0.
#[derive(Clone, Debug)]
pub struct PileTable {
    pub values: Vec<u64>,
    /// Do all larger piles go round the same values?
    pub repeats: bool,
    pub game: String,
    /// Has the position piles of Nim too, which count as themselves?
    pub is_beside_nim: bool,
}

impl PileTable {
    fn value(&self, pile: u64) -> Option<u64> {
        let index = if self.repeats { pile % self.values.len() as u64 } else { pile };
        self.values.get(usize::try_from(index).ok()?).copied()
    }
}

/// A position whose pieces are piles of one heap game, and perhaps of Nim.
pub struct OneRulePiles {
    /// Any pile of that game.
    model: Part,
    /// The size of each pile that has a move, and whether it is of Nim.
    piles: Vec<(u64, bool)>,
}

/// The size of a piece that is one pile, and whether it is of Nim.
fn as_pile(piece: &Part) -> Option<(u64, bool)> {
    match piece.contents() {
        Contents::Piles(sizes) => Some((*sizes.first()?, piece.heap_rule().is_none())),
        Contents::State(&[size]) if piece.script()?.is_of_heaps() => {
            Some((size.try_into().ok()?, false))
        }
        Contents::Board(..) | Contents::State(_) | Contents::Graph(_) => None,
    }
}

/// `None` for Lasker's Nim, which is known only as a script.
fn rule_of(pile: &Part) -> Option<&HeapRule> {
    pile.script().map_or(pile.heap_rule(), |game| game.rules().heap_rule())
}

impl OneRulePiles {
    pub fn of(position: &Position) -> Result<Option<Self>, Fault> {
        let (mut game, mut piles) = (None, Vec::new());
        for piece in pieces(position) {
            let Some((size, is_nim)) = as_pile(&piece) else { return Ok(None) };
            if !piece.has_move()? {
                continue;
            }
            if !is_nim && rule_of(game.get_or_insert_with(|| piece.clone())) != rule_of(&piece) {
                return Ok(None);
            }
            piles.push((size, is_nim));
        }
        Ok(game.map(|model| Self { model, piles }))
    }

    pub fn lone_pile(&self, rule: Rule) -> Option<Insight> {
        let [(size, _)] = self.piles[..] else { return None };
        let takes = rule_of(&self.model).filter(|takes| takes.is_subtraction())?;
        Some(Insight::Pile(size, SafePiles::reaching(size, takes, rule)?))
    }

    /// One period if that is short, and otherwise as far as the largest pile or the longest table.
    pub fn table(&self, solver: &Solver) -> Result<PileTable, SolveError> {
        let heaps = (0..=2 * LONGEST_TABLE).filter_map(|size| self.model.with_one_heap(size));
        let values = heaps.map(|heap| Ok(solver.nimber(&Position::single(heap, Rule::Normal))?.0));
        let mut values = values.collect::<Result<Vec<_>, SolveError>>()?;
        let own = self.piles.iter().filter(|(_, is_nim)| !is_nim);
        let largest = own.map(|&(size, _)| size).max().unwrap_or(0);
        let (length, repeats) =
            match rule_of(&self.model).and_then(|rule| repetition(&values, rule)) {
                Some((0, period)) if period <= LONGEST_TABLE => (period, true),
                _ => (largest.clamp(SHORTEST_TABLE, LONGEST_TABLE) + 1, false),
            };
        values.truncate(length as usize);
        let is_beside_nim = self.piles.iter().any(|&(_, is_nim)| is_nim);
        Ok(PileTable { values, repeats, game: self.model.name().into(), is_beside_nim })
    }

    pub fn by_table(&self, solver: &Solver) -> Result<Option<Insight>, SolveError> {
        let table = self.table(solver)?;
        let value = |&(size, is_nim): &_| if is_nim { Some(size) } else { table.value(size) };
        let values = self.piles.iter().map(value).collect::<Option<Vec<_>>>();
        Ok(values.map(|values| Insight::Table(values, table)))
    }
}
