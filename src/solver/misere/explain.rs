//! Why a position is won or lost under misère, in terms of smaller positions.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::quotient::{Allowance, Element, Table, TableSum};
use super::report::QuotientWork;
use super::summand_trees::TreeNode;
use super::summands::{Summands, pieces};
use crate::game::{Move, Part, Position};
use crate::solver::family::Summand;
use crate::solver::{SolveError, Solver};

/// About a tenth of a second, for a position that a search can answer.
const BRIEF: Allowance = Allowance { steps: 30_000_000, copies: 32 };
/// For a position that only a quotient can answer.
const THOROUGH: Allowance = Allowance { steps: 8_000_000_000, copies: 64 };

#[derive(Clone, Debug)]
pub enum MisereReason {
    /// Every piece is tame. `firm` says whether any plays like a Nim position with a pile above 1:
    /// first now, and then after the winning move.
    Tame {
        firm: bool,
        firm_after: Option<bool>,
    },
    Quotient(SmallestEquals),
    /// The one size of a Nim pile that loses beside all the rest. The winning move leaves it, or in
    /// a lost position the largest pile has it.
    LosingPile(u64),
    Search,
}

/// The smallest sums of heaps that play as given ones do, in every sum of the game. Each is a list
/// of single heaps, and may be empty.
#[derive(Clone, Debug)]
pub struct SmallestEquals {
    pub order: usize,
    /// How many elements lose.
    pub losing: usize,
    /// For each pile that is not empty, in the order of the position.
    pub piles: Vec<Vec<Part>>,
    pub whole: Vec<Part>,
    pub after_winning_move: Option<Vec<Part>>,
}

impl Solver {
    pub(in crate::solver) fn misere_reason(
        &self,
        position: &Position,
        winning: Option<&Move>,
    ) -> Result<MisereReason, SolveError> {
        let after = winning.map(|chosen| position.after(chosen));
        if let Some(tame) = self.tame(position, true)? {
            let after = after.map(|after| self.tame(&after, false)).transpose()?.flatten();
            return Ok(MisereReason::Tame {
                firm: tame.firm,
                firm_after: after.map(|tame| tame.firm),
            });
        }
        let summands = Summands::of(position.parts());
        if summands.largest_pile() > 3 {
            let size =
                winning.map_or(Some(summands.largest_pile()), |chosen| pile_left(position, chosen));
            return Ok(size.map_or(MisereReason::Search, MisereReason::LosingPile));
        } else if !summands.others.is_empty() {
            return Ok(MisereReason::Search);
        }
        self.with_budget(|budget| {
            let allowance = if summands.is_beyond_search() { THOROUGH } else { BRIEF };
            // A table of its own makes the explanation the same whatever was asked before.
            let mut work = QuotientWork::new(&summands.heaps, budget, allowance);
            let nodes = [TreeNode::of_pile(summands.largest_pile())?];
            let covered = work.cover(TableSum { heaps: &summands.heaps, nodes: &nodes })?.ok();
            let equals =
                covered.and_then(|_| smallest_equals(&work.table, position, after.as_ref()));
            Ok(equals.map_or(MisereReason::Search, MisereReason::Quotient))
        })
    }
}

/// What a move leaves of its pile, if that is a Nim pile.
fn pile_left(position: &Position, chosen: &Move) -> Option<u64> {
    let is_nim = position.nim_places().any(|(part, ..)| part == chosen.part());
    Some(chosen.step().take().filter(|_| is_nim)?.left)
}

fn heap_element(table: &Table, heap: &Part) -> Option<Element> {
    match Summand::of(heap) {
        Summand::NimPiles(piles) => table.node(TreeNode::of_pile(*piles.first()?).ok()?),
        Summand::Heaps(rule, heaps) => table.heap(rule, *heaps.first()?),
        Summand::Board(_) | Summand::Tree(_) => None,
    }
}

fn smallest_equals(
    table: &Table,
    position: &Position,
    after: Option<&Position>,
) -> Option<SmallestEquals> {
    let monoid = table.monoid();
    let elements = |position: &Position| -> Option<Vec<Element>> {
        position.parts().iter().flat_map(pieces).map(|heap| heap_element(table, &heap)).collect()
    };
    // For each element that a single heap has, the smallest such heap, from the earliest part.
    let mut heaps: Vec<(Element, Part)> = Vec::new();
    let mut games = BTreeSet::new();
    for part in position.parts() {
        if games.insert(part.name()) {
            let count = Summand::of(part).heaps().map_or(4, |(rule, _)| table.heaps(rule).len());
            for heap in (1..count as u64).filter_map(|size| part.with_one_heap(size)) {
                let is_new = |element: &Element| heaps.iter().all(|(known, _)| known != element);
                heaps.extend(heap_element(table, &heap).filter(is_new).zip(Some(heap)));
            }
        }
    }
    // Dijkstra's search for each element's sum with the fewest tokens, and then the fewest heaps.
    let mut last_heap = vec![None; monoid.order()];
    let mut queue = BinaryHeap::from([Reverse((0, 0, 0, (0, 0)))]);
    while let Some(Reverse((tokens, count, element, step))) = queue.pop() {
        if last_heap[usize::from(element)].is_none() {
            last_heap[usize::from(element)] = Some(step);
            for (index, (factor, heap)) in heaps.iter().enumerate() {
                let product = monoid.product(element, *factor);
                if last_heap[usize::from(product)].is_none() {
                    queue.push(Reverse((
                        tokens + heap.size(),
                        count + 1,
                        product,
                        (element, index),
                    )));
                }
            }
        }
    }
    let smallest = |mut element: Element| {
        let mut sum = Vec::new();
        while element != 0 {
            let (rest, index) = last_heap[usize::from(element)]?;
            sum.push(index);
            element = rest;
        }
        sum.sort_unstable();
        Some(sum.into_iter().map(|index| heaps[index].1.clone()).collect::<Vec<_>>())
    };
    let whole = |position| smallest(monoid.product_of(elements(position)?));
    Some(SmallestEquals {
        order: monoid.order(),
        losing: monoid.values().iter().filter(|&&value| value == 0).count(),
        piles: elements(position)?.into_iter().map(smallest).collect::<Option<_>>()?,
        whole: whole(position)?,
        after_winning_move: after.and_then(whole),
    })
}
