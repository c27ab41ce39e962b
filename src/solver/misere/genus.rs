//! Conway's genus: the misère nimbers of a game with no, one, two or more Nim piles of 2 beside it.
//!
//! From some point on the terms alternate, each being the nim-sum of 2 and the one before. A few
//! terms can look settled and then change, so the point is proved from the options' genus.
//!
//! A pile of 2 can become 0 or 1, and a pile of 1 flips the last bit of a misère nimber. So each
//! term is the mex of the options' terms in that place, the term before, and that with its last bit
//! flipped. A finished game starts with 1, and so has 1, 2, 0, 2, 0 and so on.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::method::{CAPS, Prepared};
use super::summand_trees::{Node, Sum, SummandTrees, sum_bytes};
use super::summands::{Summands, pieces};
use super::tame::Tame;
use super::turns::unless_out_of_memory;
use crate::game::{Nimber, Position};
use crate::solver::family::Summand;
use crate::solver::graph::{self, Graph, Options, ValueCache};
use crate::solver::memo::Cache;
use crate::solver::{Control, SolveError, Solver};

/// How a position behaves under misère.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    /// Under normal play.
    pub nimber: Nimber,
    /// The misère nimbers with 0, 1, 2 or more piles of 2 added. The last two repeat for ever.
    pub terms: Vec<Nimber>,
    /// Has the position, and all that it can become, the genus of a Nim position?
    pub tame: bool,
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

/// Shortens terms whose last two repeat for ever as far as that stays true.
fn trim<T: PartialEq>(terms: &mut Vec<T>) {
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
    listed: Vec<Arc<[u32]>>,
    indices: FxHashMap<Arc<[u32]>, u32>,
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

impl Graph for WildSums<'_> {
    type Key = Sum;
    type Value = PackedGenus;

    fn options(&self, sum: &Sum, options: &mut Options<Sum>) -> Result<(), SolveError> {
        self.trees.each_option(sum, |option| options.add([option]));
        Ok(())
    }

    fn value<'a>(&mut self, options: impl Iterator<Item = &'a [PackedGenus]>) -> PackedGenus {
        let genera = &mut *self.genera;
        let mut options: Vec<PackedGenus> = options.flatten().copied().collect();
        options.sort_unstable();
        options.dedup();
        let longest = options.iter().map(|&option| genera.length(option)).max().unwrap_or(0);
        let (mut terms, mut seen) = (Vec::<u32>::new(), Vec::new());
        // Once the options alternate, a term that equals the last but one starts a cycle.
        while terms.len() < longest || !matches!(terms[..], [.., a, _, b] if a == b) {
            seen.clear();
            seen.resize(options.len() + 3, false);
            let moves = options.iter().map(|&option| genera.term(option, terms.len()));
            for value in moves.chain(terms.last().into_iter().flat_map(|&last| [last, last ^ 1])) {
                if let Some(seen) = seen.get_mut(value as usize) {
                    *seen = true;
                }
            }
            terms.push(seen.iter().take_while(|&&seen| seen).count() as u32);
        }
        trim(&mut terms);
        PackedGenus::Listed(*genera.indices.entry(terms.into()).or_insert_with_key(|terms| {
            genera.bytes += 4 * terms.len() as u64 + 160;
            genera.listed.push(terms.clone());
            genera.listed.len() as u32 - 1
        }))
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

impl Cache for GenusSearch {
    fn memory(&self) -> u64 {
        self.genera.bytes + self.sums.memory()
    }
}

impl GenusSearch {
    pub fn terms(
        &mut self,
        trees: &SummandTrees,
        sum: Sum,
        memory: u64,
        control: &Control,
    ) -> Result<Vec<u64>, SolveError> {
        let mut graph = WildSums { trees, genera: &mut self.genera };
        let genus = graph::evaluate(&mut graph, &mut self.sums, sum, memory, control)?;
        Ok((0..self.genera.length(genus))
            .map(|place| self.genera.term(genus, place).into())
            .collect())
    }
}

impl Solver {
    pub fn genus(&self, position: &Position) -> Result<Genus, SolveError> {
        let Prepared { position, summands } = self.prepare(position)?;
        let tame = self.tame_sum(&summands, false)?;
        let heaps = position.parts().iter().filter(|part| Summand::of(part).heaps().is_some());
        let heaps: Vec<_> = heaps.flat_map(pieces).collect();
        let by_search = |solver: &Self| {
            solver.with_theory(|cache, memory| {
                cache.searched_genus(&summands, &heaps, memory, solver.control())
            })
        };
        let terms = match tame {
            Some(tame) => tame_terms(tame),
            None => match self.take_turns(
                &summands,
                |solver| solver.genus_by_quotient(&summands),
                by_search,
            )? {
                Some(terms) => terms,
                None if summands.is_beyond_search() => return Err(SolveError::GenusOutOfReach),
                None => by_search(self)?,
            },
        };
        let nimber = tame.map_or_else(|| self.nimber(&position), |tame| Ok(Nimber(tame.nimber)))?;
        Ok(Genus { nimber, terms: terms.into_iter().map(Nimber).collect(), tame: tame.is_some() })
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
            let found = self.with_theory(|cache, memory| {
                let found = cache.quotient(summands, cap, memory, self.control())?;
                Ok(found.and_then(|(table, element)| {
                    let (two, mut elements) = (table.node(Node::TWO)?, vec![element]);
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
