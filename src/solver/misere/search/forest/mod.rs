//! Every distinct game tree and sum met so far, each stored once and shared by all threads.
//!
//! A *tree* is a game known only by its options, so heaps, pieces and states that play alike
//! become the same tree. A *member* of a sum is a tree or an even Nim pile.
//!
//! These trees are simplified further than `summand_trees`, which must keep every wild option.

mod reduce;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::primes::Primes;
use super::summary::{Pile, SumTotals};
use crate::solver::control::Halt;
use crate::solver::nim::mex;
use crate::sync::lock;

/// What one entry takes besides its list: its slot in a list that doubles, its slot in the index
/// while that doubles, and the header of its list.
const ENTRY_BYTES: u64 = 2 * (size_of::<ForestEntry>() as u64 + 16) + 96 + 40;
/// Ids must fit in the memo beside a weight.
const MAX_ENTRIES: usize = 1 << 26;
const FULL: Halt = Halt::OutOfMemory { needed: None };

/// A game in the forest: twice the index of an entry, plus 1 if a pile of 1 is added to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub u32);

impl Id {
    /// The finished game.
    pub const EMPTY: Self = Self(0);

    pub fn is_odd(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn even(self) -> Self {
        Self(self.0 & !1)
    }

    /// The game with a pile of 1 added, if `odd` says so.
    pub fn plus_one(self, odd: bool) -> Self {
        Self(self.0 ^ u32::from(odd))
    }
}

/// The members of a sum, in rising order.
pub type Members = SmallVec<[Id; 8]>;

struct ForestEntry {
    summary: SumTotals,
    body: Body,
}

enum Body {
    Pile,
    /// `misere` is the misère nimber, if those of all the options were known without a search.
    Tree {
        options: Arc<[Id]>,
        misere: Option<u32>,
    },
    Sum(Arc<[Id]>),
}

/// Finds the entries that exist already.
#[derive(Default)]
struct Index {
    trees: FxHashMap<Arc<[Id]>, Id>,
    sums: FxHashMap<Arc<[Id]>, Id>,
    primes: Primes,
}

/// A move in a sum: one member turns into a game.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub member: Id,
    pub left: Id,
}

/// Reading takes no lock. Entries are never removed, so the forest is forgotten only as a whole.
pub struct Forest {
    entries: boxcar::Vec<ForestEntry>,
    /// The piles 0, 2, 4 and so on, with no gaps.
    piles: boxcar::Vec<(Id, Pile)>,
    index: Mutex<Index>,
    bytes: AtomicU64,
    /// Adding an entry fails if that would take more bytes than this.
    pub limit: u64,
}

impl Default for Forest {
    fn default() -> Self {
        Self {
            entries: boxcar::vec![ForestEntry { summary: SumTotals::EMPTY, body: Body::Pile }],
            piles: boxcar::vec![(Id::EMPTY, Pile::EMPTY)],
            index: Mutex::default(),
            bytes: AtomicU64::new(0),
            limit: 0,
        }
    }
}

impl Forest {
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    #[inline(always)]
    fn entry(&self, game: Id) -> &ForestEntry {
        &self.entries[game.0 as usize / 2]
    }

    #[inline(always)]
    pub fn summary(&self, game: Id) -> SumTotals {
        self.entry(game).summary.plus_one(game.is_odd())
    }

    pub fn summarise(&self, games: &[Id]) -> SumTotals {
        games.iter().fold(SumTotals::EMPTY, |sum, &game| sum.plus(&self.summary(game)))
    }

    /// The even part of a pile that is no larger than some pile in the forest.
    #[inline(always)]
    pub fn known_pile(&self, size: u32) -> (Id, Pile) {
        self.piles[size as usize / 2]
    }

    /// The size of a game that is one Nim pile.
    pub fn pile_size(&self, game: Id) -> Option<u32> {
        let ForestEntry { summary, body } = self.entry(game);
        matches!(body, Body::Pile).then_some(summary.nimber | u32::from(game.is_odd()))
    }

    /// The misère nimber, if it is known without a search.
    pub fn misere_nimber(&self, game: Id) -> Option<u32> {
        let even = match self.entry(game) {
            ForestEntry { body: Body::Tree { misere, .. }, .. } => *misere,
            ForestEntry { summary, .. } => summary.tame_nimber(),
        };
        even.map(|nimber| nimber ^ u32::from(game.is_odd()))
    }

    /// The members of a sum of games, without its pile of 1.
    pub fn members(&self, games: &[Id]) -> Members {
        let mut members = Members::new();
        games.iter().for_each(|&game| self.insert(&mut members, game));
        members
    }

    /// Adds a game's members to a list, without its pile of 1.
    pub fn insert(&self, members: &mut Members, game: Id) {
        let mut insert = |new| members.insert(members.partition_point(|&old| old <= new), new);
        if game.even() != Id::EMPTY {
            match &self.entry(game).body {
                Body::Sum(list) => list.iter().copied().for_each(insert),
                _ => insert(game.even()),
            }
        }
    }

    /// The members that a move leaves.
    pub fn after(&self, members: &[Id], change: Change) -> Members {
        let mut members = Members::from_slice(members);
        if let Ok(place) = members.binary_search(&change.member) {
            members.remove(place);
        }
        self.insert(&mut members, change.left);
        members
    }

    /// Visits every move in a sum of members, with what it leaves, until the visitor fails.
    #[inline(always)]
    pub fn try_each_move<E>(
        &self,
        members: &[Id],
        mut visit: impl FnMut(Change, SumTotals) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut before = SumTotals::EMPTY;
        for (place, &member) in members.iter().enumerate() {
            let ForestEntry { summary, body } = self.entry(member);
            if members.get(place + 1) != Some(&member) {
                let others = before.plus(&self.summarise(&members[place + 1..]));
                for index in 0..summary.moves {
                    let left = match body {
                        Body::Tree { options, .. } => options[index as usize],
                        _ => self.known_pile(index).0.plus_one(index % 2 == 1),
                    };
                    visit(Change { member, left }, others.plus(&self.summary(left)))?;
                }
            }
            before = before.plus(summary);
        }
        Ok(())
    }

    pub fn pile(&self, size: u32) -> Result<Id, Halt> {
        if self.piles.get(size as usize / 2).is_none() {
            let mut index = lock(&self.index);
            for half in self.piles.count() as u32..=size / 2 {
                let pile = Pile { size: 2 * half, prime: index.primes.next().ok_or(FULL)? };
                self.piles.push((self.push(SumTotals::of_pile(pile), Body::Pile, 0)?, pile));
            }
        }
        Ok(self.known_pile(size).0.plus_one(size % 2 == 1))
    }

    pub fn sum(&self, games: &[Id]) -> Result<Id, Halt> {
        let odd = games.iter().fold(false, |odd, game| odd ^ game.is_odd());
        let mut large = games.iter().map(|game| game.even()).filter(|&game| game != Id::EMPTY);
        let first = large.next().unwrap_or(Id::EMPTY);
        if large.next().is_none() {
            return Ok(first.plus_one(odd));
        }
        let members = self.members(games);
        let mut index = lock(&self.index);
        if let Some(known) = index.sums.get(&members[..]) {
            return Ok(known.plus_one(odd));
        }
        let list: Arc<[Id]> = members[..].into();
        let sum = self.push(self.summarise(&list), Body::Sum(list.clone()), list.len())?;
        index.sums.insert(list, sum);
        Ok(sum.plus_one(odd))
    }

    /// The game with these options, in the simplest form that `reduce` finds.
    pub fn game(&self, options: &mut Vec<Id>) -> Result<Id, Halt> {
        options.sort_unstable();
        options.dedup();
        if let Some(size) = reduce::to_pile(self, options) {
            return self.pile(size);
        }
        if let Some(&known) = lock(&self.index).trees.get(&options[..]) {
            return Ok(known);
        }
        let summaries: Vec<_> = options.iter().map(|&option| self.summary(option)).collect();
        let nimber = mex(summaries.iter().map(|option| option.nimber.into())) as u32;
        if let Some(simpler) = reduce::to_simpler(self, options, &summaries, nimber) {
            return self.sum(&simpler);
        }
        let values: Option<Vec<_>> = options.iter().map(|&game| self.misere_nimber(game)).collect();
        let misere = values.map(|values| mex(values.into_iter().map(u64::from)) as u32);
        let firm = misere == Some(nimber);
        let fickle = nimber < 2 && misere == Some(nimber ^ 1);
        let mut index = lock(&self.index);
        if let Some(&known) = index.trees.get(&options[..]) {
            return Ok(known);
        }
        let summary = SumTotals {
            product: index.primes.next().ok_or(FULL)?.into(),
            tame: (firm || fickle) && summaries.iter().all(|option| option.tame),
            firm,
            nimber,
            length: summaries.iter().map(SumTotals::height).max().unwrap_or(0).saturating_add(1),
            moves: u32::try_from(options.len()).map_err(|_| FULL)?,
            ..SumTotals::EMPTY
        };
        let list: Arc<[Id]> = options[..].into();
        let tree = self.push(summary, Body::Tree { options: list.clone(), misere }, list.len())?;
        index.trees.insert(list, tree);
        Ok(tree)
    }

    /// Stores an entry whose list has this length. The caller holds the lock.
    fn push(&self, summary: SumTotals, body: Body, length: usize) -> Result<Id, Halt> {
        let bytes = self.bytes() + ENTRY_BYTES + (length * size_of::<Id>()) as u64;
        if bytes > self.limit || self.entries.count() >= MAX_ENTRIES {
            return Err(FULL);
        }
        self.bytes.store(bytes, Relaxed);
        Ok(Id(2 * self.entries.push(ForestEntry { summary, body }) as u32))
    }
}
