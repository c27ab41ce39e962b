//! How the solver's caches share one memory budget.

use rustc_hash::FxHashMap;

use super::board::BoardSolver;
use super::cache::SolverCache;
use super::heap::HeapSolver;
use super::misere::{SearchCache, TheoryCache};
use super::on_graphs::GraphSolver;
use super::scripted::ScriptedCache;
use super::token::TokenCache;
use super::{Halt, SolveError, Solver, WorkBudget};
use crate::game::heap_rule::HeapRule;
use crate::sync::lock;

#[derive(Default)]
pub(super) struct Memo {
    boards: BoardSolver,
    graphs: GraphSolver,
    heaps: HeapSolvers,
    pub scripted: ScriptedCache,
    pub tokens: TokenCache,
    pub misere: SearchCache,
    pub misere_theory: TheoryCache,
    nothing: (),
}

impl Memo {
    pub fn memory(&self) -> u64 {
        let misere = self.misere.memory() + self.misere_theory.memory();
        let searches = self.boards.memory() + self.graphs.memory() + self.tokens.memory();
        searches + self.heaps.memory() + self.scripted.memory() + misere
    }
}

/// A solver for each rule. The one in use is held separately, so that asking it again costs no
/// look-up.
#[derive(Default)]
struct HeapSolvers {
    current: Option<(HeapRule, HeapSolver)>,
    others: FxHashMap<HeapRule, HeapSolver>,
    others_memory: u64,
}

impl SolverCache for HeapSolvers {
    fn memory(&self) -> u64 {
        self.others_memory + self.current.as_ref().map_or(0, |(_, cache)| cache.memory())
    }
}

impl HeapSolvers {
    /// A rule's solver, and the part of `memory` that the other rules leave it.
    fn select(&mut self, rule: &HeapRule, memory: u64) -> (&mut HeapSolver, u64) {
        let cost = |cache: &HeapSolver| cache.memory() + size_of::<HeapSolver>() as u64;
        if let Some((former, cache)) = self.current.take_if(|(current, _)| current != rule) {
            self.others_memory += cost(&cache);
            self.others.insert(former, cache);
        }
        let (_, cache) = self.current.get_or_insert_with(|| {
            let earlier =
                self.others.remove(rule).inspect(|cache| self.others_memory -= cost(cache));
            (rule.clone(), earlier.unwrap_or_else(|| HeapSolver::new(rule.clone())))
        });
        if self.others_memory > memory / 2 {
            (self.others, self.others_memory) = Default::default();
        }
        (cache, memory - self.others_memory)
    }
}

impl Solver {
    /// Runs work on one cache, with the memory that the others leave. If it runs out of memory and
    /// earlier results may be the cause, every cache is emptied and the work starts again.
    ///
    /// The cache is taken out of the memo and no lock is held, so the work may call the solver
    /// again, on any thread. Each such call is given the budget afresh. Independent callers must
    /// therefore take turns, as the library's do, or by `taking_turns`.
    pub(super) fn with_cache<W: SolverCache, T>(
        &self,
        place: fn(&mut Memo) -> &mut W,
        mut work: impl FnMut(&mut W, WorkBudget) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let _turn = self.wait_for_turn();
        self.control().check()?;
        let budget = self.budget().with(self.control());
        let (mut cache, others) = {
            let mut memo = lock(&self.shared.memo);
            let cache = std::mem::take(place(&mut memo));
            if memo.memory() > budget.memory / 2 {
                *memo = Memo::default();
            }
            (cache, memo.memory())
        };
        let old = others + cache.memory();
        let mut result = work(&mut cache, budget.less(others));
        let worth_retrying = |result: &Result<T, _>| match result {
            Err(SolveError::Halt(Halt::OutOfMemory { needed })) => {
                needed.map_or(old > budget.memory / 16, |needed| old > 0 && needed <= budget.memory)
            }
            _ => false,
        };
        if worth_retrying(&result) {
            (*lock(&self.shared.memo), cache) = Default::default();
            result = work(&mut cache, budget);
        }
        *place(&mut lock(&self.shared.memo)) = cache;
        result
    }

    /// As `with_cache`, for work that stores no results.
    pub(super) fn with_budget<T>(
        &self,
        mut work: impl FnMut(WorkBudget) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        self.with_cache(|memo| &mut memo.nothing, |(), budget| work(budget))
    }

    pub(super) fn with_boards<T>(
        &self,
        mut work: impl FnMut(&mut BoardSolver, WorkBudget) -> Result<T, Halt>,
    ) -> Result<T, SolveError> {
        self.with_cache(|memo| &mut memo.boards, |boards, budget| Ok(work(boards, budget)?))
    }

    pub(super) fn with_graphs<T>(
        &self,
        work: impl FnMut(&mut GraphSolver, WorkBudget) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        self.with_cache(|memo| &mut memo.graphs, work)
    }

    pub(super) fn with_heaps<T>(
        &self,
        rule: &HeapRule,
        mut work: impl FnMut(&mut HeapSolver, WorkBudget) -> Result<T, Halt>,
    ) -> Result<T, SolveError> {
        self.with_cache(
            |memo| &mut memo.heaps,
            |heaps, budget| {
                let (cache, memory) = heaps.select(rule, budget.memory);
                Ok(work(cache, WorkBudget { memory, ..budget })?)
            },
        )
    }
}
