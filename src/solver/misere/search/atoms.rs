//! Turns heaps and scripted states into trees, through the moves that their family lists.

use super::forest::{Forest, Id, Members};
use crate::game::Part;
use crate::solver::graph::{self, GameGraph, OptionKeys, ValueCache};
use crate::solver::misere::summands::{list_options, part_bytes};
use crate::solver::{Halt, SolveError, WorkBudget};

/// The tree of each atom, or `None` where the forest had no room for it.
pub type AtomTrees = ValueCache<Part, Option<Id>>;

/// The budget is for the forest and the known trees together.
pub fn tree(
    atom: &Part,
    (forest, known): (&mut Forest, &mut AtomTrees),
    budget: WorkBudget,
) -> Result<Id, SolveError> {
    forest.limit = budget.memory;
    let tree = graph::evaluate(&mut Atoms(forest), known, atom.clone(), budget)?;
    Ok(tree.ok_or(Halt::OutOfMemory { needed: None })?)
}

pub struct Atoms<'a>(pub &'a Forest);

impl GameGraph for Atoms<'_> {
    type Key = Part;
    type Value = Option<Id>;

    fn options(&self, atom: &Part, options: &mut OptionKeys<Part>) -> Result<(), SolveError> {
        list_options(atom, options)
    }

    fn value<'a>(&mut self, options: impl Iterator<Item = &'a [Option<Id>]>) -> Option<Id> {
        let sum = |trees: &[Option<Id>]| {
            self.0.sum(&trees.iter().copied().collect::<Option<Members>>()?).ok()
        };
        self.0.game(&mut options.map(sum).collect::<Option<_>>()?).ok()
    }

    fn heap_bytes(atom: &Part) -> usize {
        part_bytes(atom)
    }

    fn memory(&self) -> u64 {
        self.0.bytes()
    }

    fn part(&self, atom: &Part) -> Option<Part> {
        Some(atom.clone())
    }
}
