//! Finds the genus of a wild sum from those of its options.
//!
//! From some point on the terms alternate, each being the nim-sum of 2 and the one before. A few
//! terms can look settled and then change, so the point is proved from the options' genus.
//!
//! A pile of 2 can become 0 or 1, and a pile of 1 flips the last bit of a misère nimber. So each
//! term is the mex of the options' terms in that place, the term before, and that with its last bit
//! flipped. A finished game starts with 1, and so has 1, 2, 0, 2, 0 and so on.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::summand_trees::{Sum, SummandTrees, sum_bytes};
use super::tame::Tame;
use crate::solver::cache::SolverCache;
use crate::solver::graph::{self, GameGraph, OptionKeys, ValueCache};
use crate::solver::{SolveError, WorkBudget, nim};

/// Shortens terms whose last two repeat for ever as far as that stays true.
pub fn trim<T: PartialEq>(terms: &mut Vec<T>) {
    while matches!(&terms[..], [.., a, _, b] if a == b) {
        terms.pop();
    }
}

/// A genus in little space.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PackedGenus {
    Firm(u32),
    /// Like an even or an odd number of single sticks.
    Singles(bool),
    /// An index in the list of genera.
    Listed(u32),
}

/// Every distinct genus of a wild sum.
#[derive(Default)]
struct Genera {
    listed: IndexSet<Box<[u32]>, FxBuildHasher>,
    bytes: u64,
}

impl Genera {
    fn term(&self, genus: PackedGenus, place: usize) -> u32 {
        let twos = 2 * (place as u32 & 1);
        match genus {
            PackedGenus::Firm(nimber) => nimber ^ twos,
            PackedGenus::Singles(odd) => u32::from(odd) ^ if place == 0 { 1 } else { twos },
            PackedGenus::Listed(index) => {
                let terms = &self.listed[index as usize];
                terms[place.min(terms.len() - 1 - (place + terms.len() - 1) % 2)]
            }
        }
    }

    fn length(&self, genus: PackedGenus) -> usize {
        match genus {
            PackedGenus::Firm(_) => 2,
            PackedGenus::Singles(_) => 3,
            PackedGenus::Listed(index) => self.listed[index as usize].len(),
        }
    }
}

struct WildSums<'a> {
    trees: &'a SummandTrees,
    genera: &'a mut Genera,
}

impl GameGraph for WildSums<'_> {
    type Key = Sum;
    type Value = PackedGenus;

    fn options(&self, sum: &Sum, options: &mut OptionKeys<Sum>) -> Result<(), SolveError> {
        self.trees.each_option(sum, |option| options.add([option]));
        Ok(())
    }

    fn value<'a>(&mut self, options: impl Iterator<Item = &'a [PackedGenus]>) -> PackedGenus {
        let genera = &mut *self.genera;
        let mut options: Vec<PackedGenus> = options.flatten().copied().collect();
        options.sort_unstable();
        options.dedup();
        let longest = options.iter().map(|&option| genera.length(option)).max().unwrap_or(0);
        let mut terms = Vec::<u32>::new();
        // Once the options alternate, a term that equals the last but one starts a cycle.
        while terms.len() < longest || !matches!(terms[..], [.., a, _, b] if a == b) {
            let moves = options.iter().map(|&option| genera.term(option, terms.len()));
            let in_pile = terms.last().into_iter().flat_map(|&last| [last, last ^ 1]);
            terms.push(nim::mex(moves.chain(in_pile).map(u64::from)) as u32);
        }
        trim(&mut terms);
        let bytes = 4 * terms.len() as u64 + 160;
        let (index, is_new) = genera.listed.insert_full(terms.into());
        genera.bytes += if is_new { bytes } else { 0 };
        PackedGenus::Listed(index as u32)
    }

    fn closed_form(&self, sum: &Sum) -> Option<PackedGenus> {
        let tame = Tame::sum(sum.iter().rev().map(|&node| self.trees.tame(node)))?;
        Some(if tame.firm {
            PackedGenus::Firm(tame.nimber as u32)
        } else {
            PackedGenus::Singles(tame.nimber == 1)
        })
    }

    fn heap_bytes(sum: &Sum) -> usize {
        sum_bytes(sum)
    }

    fn memory(&self) -> u64 {
        self.genera.bytes
    }
}

/// Finds a genus by going through every wild sum that a position can become.
#[derive(Default)]
pub struct GenusSearch {
    genera: Genera,
    sums: ValueCache<Sum, PackedGenus>,
}

impl SolverCache for GenusSearch {
    fn memory(&self) -> u64 {
        self.genera.bytes + self.sums.memory()
    }
}

impl GenusSearch {
    pub fn terms(
        &mut self,
        trees: &SummandTrees,
        sum: Sum,
        budget: WorkBudget,
    ) -> Result<Vec<u64>, SolveError> {
        let mut graph = WildSums { trees, genera: &mut self.genera };
        let genus = graph::evaluate(&mut graph, &mut self.sums, sum, budget)?;
        Ok((0..self.genera.length(genus))
            .map(|place| self.genera.term(genus, place).into())
            .collect())
    }
}
