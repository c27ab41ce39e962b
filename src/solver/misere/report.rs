//! The misère quotient of a game or of a position, as the `quotient` command reports it.

use super::quotient::{
    Allowance, Effort, Element, Monoid, OUTCOME_CAP, Presentation, Product, Table, TableSum,
    Unfinished,
};
use super::summand_trees::{SummandTrees, TreeNode};
use super::summands::{Summands, pieces};
use crate::game::heap_rule::HeapRule;
use crate::game::{HeapSeries, Part, Position};
use crate::solver::cache::SolverCache;
use crate::solver::family::Summand;
use crate::solver::{Halt, Period, SolveError, Solver, WorkBudget};

/// For a quotient whose extent was given: about a minute.
const FULL_ALLOWANCE: Allowance = Allowance { steps: 20_000_000_000, copies: 250 };
/// For one that is to go as far as it can: a few seconds.
const OPEN_ENDED_ALLOWANCE: Allowance = Allowance { steps: 2_000_000_000, copies: 100 };
/// The heaps of a script or of Nim have no period to prove, so they stop here unless asked.
const LAST_HEAP_WITHOUT_RULE: u64 = 100;
/// A larger heap stands with every smaller heap where it can, so that a period can be used.
const LARGEST_TRACED_HEAP: u64 = 300;

/// The classes of sums that no other sum tells apart under misère.
#[derive(Clone, Debug)]
pub struct Quotient {
    monoid: Monoid,
    names: Vec<Product>,
    /// The elements whose sums are lost for the player to move.
    pub losing: Vec<Element>,
    /// For each factor, a smallest game that has it as its element.
    pub factors: Vec<Part>,
    /// Products that equal a shorter or earlier one. They imply every other equation.
    pub relations: Vec<(Product, Element)>,
    /// For the quotient of a game's heaps.
    pub heaps: Option<HeapElements>,
    /// For the quotient of a position.
    pub position: Option<Element>,
    /// Why the heaps end without a period, where no last one was asked for.
    pub unfinished: Option<Unfinished>,
}

impl Quotient {
    pub fn order(&self) -> usize {
        self.monoid.order()
    }

    /// An element as its shortest product of factors, by their numbers. Element 0 has none.
    pub fn name(&self, element: Element) -> &[usize] {
        &self.names[usize::from(element)]
    }

    /// The element of each factor.
    pub fn generators(&self) -> Vec<Element> {
        self.monoid.factor_tables().map(|products| products[0]).collect()
    }

    pub fn product(&self, a: Element, b: Element) -> Element {
        self.monoid.product(a, b)
    }

    pub fn is_losing(&self, element: Element) -> bool {
        self.monoid.value(element) == 0
    }
}

#[derive(Clone, Debug)]
pub struct HeapElements {
    /// From heap 0. With a period they end where the first period does.
    pub elements: Vec<Element>,
    /// If proved, the quotient is that of all heaps.
    pub period: Option<Period>,
}

impl HeapElements {
    pub fn element(&self, heap: u64) -> Option<Element> {
        let index = self.period.map_or(heap, |period| period.reduce(heap));
        self.elements.get(usize::try_from(index).ok()?).copied()
    }
}

fn no_quotient(why: Unfinished) -> SolveError {
    SolveError::NoQuotient { why, heap: None }
}

/// A number g such that any large heap can become every heap that is smaller by g or more. `None`
/// if there is none, as when all takes are even, or if it is not small.
fn reach_gap(rule: &HeapRule) -> Option<u64> {
    let takes = rule.takes_in(0..=LARGEST_TRACED_HEAP / 2);
    let mut can_lose = vec![true];
    for loss in 1..=LARGEST_TRACED_HEAP {
        can_lose.push(takes.clone().any(|(take, digit)| {
            let by_split = digit.leaves_two() && !digit.is_unequal() && take < loss;
            by_split || digit.leaves_one() && take <= loss && can_lose[(loss - take) as usize]
        }));
    }
    let gap = can_lose.iter().rposition(|can| !can).map_or(0, |last| last as u64 + 1);
    (gap <= LARGEST_TRACED_HEAP / 2).then_some(gap)
}

/// An unfinished quotient, with the trees that it needs.
pub struct QuotientWork<'a> {
    pub table: Table,
    trees: SummandTrees,
    effort: Effort<'a>,
    budget: WorkBudget<'a>,
}

impl<'a> QuotientWork<'a> {
    /// For the rules of these heaps, and for any trees and piles.
    pub fn new(
        heaps: &[(HeapRule, Vec<u64>)],
        budget: WorkBudget<'a>,
        allowance: Allowance,
    ) -> Self {
        let table = Table::new(OUTCOME_CAP, heaps.iter().map(|(rule, _)| rule.clone()));
        let effort = Effort::new(budget.control, budget.memory, allowance);
        Self { table, trees: SummandTrees::default(), effort, budget }
    }

    pub fn cover(&mut self, contents: TableSum) -> Result<Result<Element, Unfinished>, Halt> {
        self.effort.memory = self.budget.less(self.trees.memory()).memory;
        match self.table.cover(contents, &self.trees, &mut self.effort) {
            Err(Unfinished::Halt(Halt::Stopped)) => Err(Halt::Stopped),
            covered => Ok(covered),
        }
    }

    /// Adds a heap, pile, board piece or state with all that it can become, and gives its node.
    fn add(&mut self, piece: &Part) -> Result<Result<TreeNode, Unfinished>, SolveError> {
        let nodes = match Summand::of(piece) {
            Summand::NimPiles(pile) => [TreeNode::of_pile(pile.iter().sum())?; 2],
            Summand::Heaps(..) | Summand::Board(_) | Summand::Tree(_) => {
                let reduced = self.trees.add(piece, self.budget.less(self.table.memory()))?;
                [reduced.largest_pile, reduced.node]
            }
        };
        Ok(self.cover(TableSum { heaps: &[], nodes: &nodes })?.map(|_| nodes[1]))
    }

    /// `games` are some games with their elements. Each factor is named after the first that fits.
    fn finish(&self, games: impl Iterator<Item = (Part, Element)>) -> Quotient {
        let monoid = self.table.monoid();
        let mut traced: Vec<_> = self
            .trees
            .pieces()
            .filter_map(|(piece, node)| Some((piece, self.table.node(node)?)))
            .collect();
        traced.sort_by_cached_key(|(piece, _)| (piece.size(), piece.to_string()));
        let traced = traced.into_iter().map(|(piece, element)| (piece.clone(), element));
        let pile =
            |size| Some((Part::nim(vec![size]), self.table.node(TreeNode::of_pile(size).ok()?)?));
        let factor_elements: Vec<_> = monoid.factor_tables().map(|products| products[0]).collect();
        let mut factors = vec![None; factor_elements.len()];
        for (game, element) in games.chain(traced).chain((0..).map_while(pile)) {
            if let Some(factor) = factor_elements.iter().position(|&own| own == element) {
                factors[factor].get_or_insert(game);
            }
        }
        let Presentation { names, relations } = Presentation::of(monoid);
        let mut losing: Vec<_> =
            (0..monoid.order() as Element).filter(|&e| monoid.value(e) == 0).collect();
        losing.sort_by_key(|&element| {
            (names[usize::from(element)].len(), &names[usize::from(element)])
        });
        let factors = factors.into_iter().flatten().collect();
        Quotient {
            monoid: monoid.clone(),
            names,
            losing,
            factors,
            relations,
            heaps: None,
            position: None,
            unfinished: None,
        }
    }
}

impl Solver {
    /// The quotient of all sums of heaps up to `last`. Without `last` it goes on until a period is
    /// proved, and where it cannot, it is the quotient of the heaps that it did reach.
    pub fn heap_quotient(
        &self,
        series: &HeapSeries,
        last: Option<u64>,
    ) -> Result<Quotient, SolveError> {
        self.with_budget(|budget| {
            let largest = vec![last.unwrap_or(u64::MAX)];
            let heaps = Vec::from_iter(series.heap_rule().cloned().zip(Some(largest)));
            let allowance = if last.is_some() { FULL_ALLOWANCE } else { OPEN_ENDED_ALLOWANCE };
            let mut work = QuotientWork::new(&heaps, budget, allowance);
            let (elements, period, unfinished) = match series.heap_rule() {
                Some(rule) => {
                    let unfinished = work.cover(TableSum { heaps: &heaps, nodes: &[] })?.err();
                    work.table.prove_periods(self.control())?;
                    let (mut elements, period) = (work.table.heaps(rule), work.table.period(rule));
                    elements
                        .truncate(period.map_or(usize::MAX, |p| (p.preperiod + p.period) as usize));
                    (elements, period, unfinished.filter(|_| period.is_none()))
                }
                None => {
                    let (elements, unfinished) =
                        self.add_heaps(&mut work, series, last, allowance)?;
                    (elements, None, unfinished)
                }
            };
            if let Some(why) = unfinished.filter(|_| last.is_some()) {
                return Err(SolveError::NoQuotient { why, heap: Some(elements.len() as u64) });
            }
            let games = (0..).zip(&elements).map(|(size, &element)| (series.heap(size), element));
            let quotient = work.finish(games);
            Ok(Quotient { heaps: Some(HeapElements { elements, period }), unfinished, ..quotient })
        })
    }

    /// Adds the heaps of a game that has no rule of its own, and gives their elements.
    fn add_heaps(
        &self,
        work: &mut QuotientWork,
        series: &HeapSeries,
        last: Option<u64>,
        allowance: Allowance,
    ) -> Result<(Vec<Element>, Option<Unfinished>), SolveError> {
        let (mut nodes, mut unfinished) = (Vec::new(), None);
        for heap in 0..=last.unwrap_or(LAST_HEAP_WITHOUT_RULE) {
            self.control().reach_heap(heap);
            match work.add(&series.heap(heap))? {
                Ok(node) => nodes.push(node),
                Err(why) => {
                    unfinished = Some(why);
                    break;
                }
            }
        }
        if unfinished.is_some() && last.is_none() && work.trees.memory() > 0 {
            // The heap that failed may have brought in some states before it did, so start again.
            *work = QuotientWork::new(&[], work.budget, allowance);
            for (heap, node) in (0..).zip(&mut nodes) {
                *node = work.add(&series.heap(heap))?.map_err(no_quotient)?;
            }
        }
        Ok((nodes.into_iter().map_while(|node| work.table.node(node)).collect(), unfinished))
    }

    /// The quotient of all sums of what a position can become.
    pub fn position_quotient(&self, position: &Position) -> Result<Quotient, SolveError> {
        let is_large = |piece: &Part| {
            let rule = Summand::of(piece).heaps().map(|(rule, _)| rule);
            piece.size() > LARGEST_TRACED_HEAP.into() && rule.and_then(reach_gap).is_some()
        };
        match self.quotient_of_followers(position, is_large)? {
            (quotient, true) => Ok(quotient),
            (_, false) => Ok(self.quotient_of_followers(position, |_| false)?.0),
        }
    }

    /// Each large heap stands with all smaller heaps. Also says whether that is exact, as it is if
    /// those that it cannot become are proven to play like some that it can.
    fn quotient_of_followers(
        &self,
        position: &Position,
        is_large: impl Fn(&Part) -> bool,
    ) -> Result<(Quotient, bool), SolveError> {
        let (large, traced): (Vec<_>, Vec<_>) =
            position.parts().iter().flat_map(pieces).partition(is_large);
        let heaps = Summands::of(&large).heaps;
        self.with_budget(|budget| {
            let mut work = QuotientWork::new(&heaps, budget, FULL_ALLOWANCE);
            let mut nodes = Vec::new();
            for piece in &traced {
                nodes.push(work.add(piece)?.map_err(no_quotient)?);
            }
            let element =
                work.cover(TableSum { heaps: &heaps, nodes: &nodes })?.map_err(no_quotient)?;
            work.table.prove_periods(self.control())?;
            let is_exact = |(rule, sizes): &(HeapRule, Vec<u64>)| {
                let (gap, largest) = (reach_gap(rule).unwrap_or(0), sizes.iter().max());
                let repeats_by = work.table.period(rule).map(|it| it.preperiod + it.period + gap);
                gap == 0 || repeats_by.is_some_and(|heap| Some(&heap) <= largest)
            };
            let is_exact = heaps.iter().all(is_exact);
            let games = heaps.iter().filter_map(|(rule, _)| {
                large
                    .iter()
                    .find(|heap| Summand::of(heap).known_rule() == Some(rule))
                    .zip(Some(rule))
            });
            let games = games.flat_map(|(heap, rule)| {
                (0..)
                    .zip(work.table.heaps(rule))
                    .filter_map(|(size, element)| Some((heap.with_one_heap(size)?, element)))
            });
            Ok((Quotient { position: Some(element), ..work.finish(games) }, is_exact))
        })
    }
}
