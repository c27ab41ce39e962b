//! The tables that answer misère questions without a search, kept between questions.

use super::genus_search::GenusSearch;
use super::quotient::{Allowance, Effort, Element, Table, TableSum, Unfinished};
use super::summand_trees::{SummandTrees, TreeNode, reduce};
use super::summands::Summands;
use super::tame::{HeapKind, TameHeaps};
use crate::game::Part;
use crate::game::heap_rule::HeapRule;
use crate::solver::cache::SolverCache;
use crate::solver::{Halt, SolveError, WorkBudget};

/// What a quotient may cost in all when it is only a means to an answer: some tens of seconds.
const ALLOWANCE: Allowance = Allowance { steps: 8_000_000_000, copies: 64 };
/// How many quotients, and how many rules' tame heaps, are kept.
const MOST_TABLES: usize = 16;

struct CachedQuotient {
    table: Table,
    /// The trees and piles that it was begun for. It takes no others, as they could make it infinite.
    nodes: Vec<TreeNode>,
    spent: u64,
    bytes: u64,
    /// Set once it has stopped growing. It is begun again only with more memory than this.
    ended: Option<u64>,
}

#[derive(Default)]
pub struct TheoryCache {
    /// In each list the latest used comes first.
    tame: Vec<TameHeaps>,
    quotients: Vec<CachedQuotient>,
    pub trees: SummandTrees,
    genera: GenusSearch,
}

impl SolverCache for TheoryCache {
    fn memory(&self) -> u64 {
        let tame: u64 = self.tame.iter().map(TameHeaps::memory).sum();
        let quotients: u64 = self.quotients.iter().map(|cached| cached.bytes).sum();
        tame + quotients + self.trees.memory() + self.genera.memory()
    }
}

/// Moves the entry at `found` to the front, or puts a new one there.
fn move_to_front<T>(list: &mut Vec<T>, found: Option<usize>, new: impl FnOnce() -> T) {
    match found {
        Some(index) => list[..=index].rotate_right(1),
        None => {
            list.truncate(MOST_TABLES - 1);
            list.insert(0, new());
        }
    }
}

impl TheoryCache {
    /// What is left of the budget for a table that holds `own` bytes now.
    fn room<'a>(&self, own: u64, budget: WorkBudget<'a>) -> WorkBudget<'a> {
        budget.less(self.memory() - own)
    }

    /// A rule's heaps as `TameHeaps::kind` finds them, up to the first that is wild.
    pub fn heap_kinds(
        &mut self,
        (rule, sizes): &(HeapRule, Vec<u64>),
        quick_only: bool,
        budget: WorkBudget,
    ) -> Result<Vec<HeapKind>, Halt> {
        let found = self.tame.iter().position(|heaps| heaps.rule == *rule);
        move_to_front(&mut self.tame, found, || TameHeaps::new(rule.clone()));
        let room = self.room(self.tame[0].memory(), budget);
        let mut kinds = Vec::new();
        for &size in sizes {
            kinds.push(self.tame[0].kind(size, quick_only, room)?);
            if matches!(kinds.last(), Some(HeapKind::Wild)) {
                break;
            }
        }
        Ok(kinds)
    }

    /// The trees of the summands that are neither heaps nor piles.
    pub fn add_trees(
        &mut self,
        summands: &Summands,
        budget: WorkBudget,
    ) -> Result<Vec<TreeNode>, SolveError> {
        let room = self.room(self.trees.memory(), budget);
        summands.others.iter().map(|piece| Ok(self.trees.add(piece, room)?.node)).collect()
    }

    /// Does some quotient have all the boards and states of this sum already?
    pub fn has_trees(&self, summands: &Summands) -> bool {
        self.quotients.iter().any(|CachedQuotient { table, .. }| {
            let has = |piece| self.trees.find(piece).is_some_and(|node| table.node(node).is_some());
            summands.others.iter().all(has)
        })
    }

    /// A quotient with at least this cap, and the sum's element in it. `None` if it is infinite or
    /// too large. The quotient also has the Nim piles up to 3.
    pub fn quotient(
        &mut self,
        summands: &Summands,
        cap: u8,
        budget: WorkBudget,
    ) -> Result<Option<(&Table, Element)>, SolveError> {
        let mut nodes = self.add_trees(summands, budget)?;
        for &pile in &summands.piles {
            nodes.push(TreeNode::of_pile(pile)?);
        }
        let contents = TableSum { heaps: &summands.heaps, nodes: &nodes };
        let largest_pile =
            nodes.iter().filter_map(|node| node.pile()).map(u64::from).fold(0, u64::max);
        // Piles up to 3 never enlarge the quotient of a wild game, so all of those share one table.
        let largest_pile = TreeNode::of_pile(largest_pile | 3)?;
        let ready =
            self.quotients.iter().enumerate().find_map(|(index, CachedQuotient { table, .. })| {
                let suits = table.cap >= cap && table.node(largest_pile).is_some();
                Some((index, suits.then(|| table.element(contents))??))
            });
        if let Some((index, element)) = ready {
            self.quotients[..=index].rotate_right(1);
            return Ok(Some((&self.quotients[0].table, element)));
        }

        let mut roots: Vec<_> =
            nodes.iter().copied().filter(|node| node.pile().is_none()).collect();
        roots.push(largest_pile);
        roots.sort_unstable();
        roots.dedup();
        let rules = || summands.heaps.iter().map(|(rule, _)| rule);
        self.quotients.retain(|cached| cached.ended.is_none_or(|enough| budget.memory <= enough));
        let is_own = |cached: &CachedQuotient| {
            cached.table.cap == cap && cached.nodes == roots && cached.table.rules().eq(rules())
        };
        let found = self.quotients.iter().position(is_own);
        move_to_front(&mut self.quotients, found, || {
            let table = Table::new(cap, rules().cloned());
            CachedQuotient { table, nodes: roots.clone(), spent: 0, bytes: 0, ended: None }
        });
        if self.quotients[0].ended.is_some() {
            return Ok(None);
        }
        // The other half is left for the search that takes turns with this.
        let room = self.room(self.quotients[0].bytes, budget).memory / 2;
        let cached = &mut self.quotients[0];
        let steps = ALLOWANCE.steps.saturating_sub(cached.spent);
        let mut effort = Effort::new(budget.control, room, Allowance { steps, ..ALLOWANCE });
        let covered =
            cached.table.cover(TableSum { nodes: &roots, ..contents }, &self.trees, &mut effort);
        cached.spent += effort.spent;
        cached.ended = match covered {
            Ok(_) | Err(Unfinished::Halt(Halt::Stopped)) => None,
            Err(Unfinished::Halt(Halt::OutOfMemory { .. })) => {
                Some(budget.memory.saturating_mul(2))
            }
            Err(_) => Some(u64::MAX),
        };
        if cached.ended.is_some() {
            cached.table.finish();
        }
        cached.bytes = cached.table.memory();
        budget.control.check()?;
        Ok(cached.table.element(contents).map(|element| (&cached.table, element)))
    }

    /// The terms of the genus, from every sum that the summands can become. `heaps` are its heaps
    /// as parts.
    pub fn searched_genus(
        &mut self,
        summands: &Summands,
        heaps: &[Part],
        budget: WorkBudget,
    ) -> Result<Vec<u64>, SolveError> {
        let mut nodes = self.add_trees(summands, budget)?;
        let room = self.room(self.trees.memory(), budget);
        for heap in heaps {
            nodes.push(self.trees.add(heap, room)?.node);
        }
        for &pile in &summands.piles {
            nodes.push(TreeNode::of_pile(pile)?);
        }
        let room = self.room(self.genera.memory(), budget);
        self.genera.terms(&self.trees, reduce(nodes), room)
    }
}
