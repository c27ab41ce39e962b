//! The quotient of some heap games, trees and Nim piles together, as far as it has been needed.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::builder::{Generators, QuotientBuilder};
use super::effort::{Effort, Unfinished};
use super::monoid::{Element, Monoid};
use crate::game::heap_rule::HeapRule;
use crate::solver::heap::{Period, Theorem};
use crate::solver::misere::summand_trees::{SummandTrees, TreeNode};
use crate::solver::{Control, Halt};

/// The highest cap that never needs more elements than outcomes do.
pub const OUTCOME_CAP: u8 = 4;

/// A sum as a table takes it.
#[derive(Clone, Copy)]
pub struct TableSum<'a> {
    /// Each rule with its heaps, in the order of the rules.
    pub heaps: &'a [(HeapRule, Vec<u64>)],
    /// Trees and Nim piles.
    pub nodes: &'a [TreeNode],
}

type Ids = SmallVec<[u32; 4]>;

enum Generator {
    Pile(u32),
    Tree(Box<[Ids]>),
    Heap { game: u32, size: u32 },
}

/// The heaps of one rule.
struct RuleHeaps {
    rule: HeapRule,
    /// The generator of each heap from 0 up.
    generators: Vec<u32>,
    /// With the order of the quotient in which it was proved. It need not hold in a larger one.
    period: Option<(Period, usize)>,
    /// How many heaps there were when a period was last looked for.
    searched: usize,
}

#[derive(Default)]
struct GeneratorList {
    generators: Vec<Generator>,
    games: Vec<RuleHeaps>,
    nodes: FxHashMap<TreeNode, u32>,
    /// The generator of each Nim pile from 0 up.
    piles: Vec<u32>,
    bytes: usize,
}

impl Generators for GeneratorList {
    fn options(&self, generator: usize, mut visit: impl FnMut(&[u32])) {
        match self.generators[generator] {
            Generator::Pile(size) => self.piles[..size as usize].chunks(1).for_each(visit),
            Generator::Tree(ref options) => options.iter().for_each(|option| visit(option)),
            Generator::Heap { game, size } => {
                let RuleHeaps { rule, generators, .. } = &self.games[game as usize];
                let mut ids = Ids::new();
                rule.each_option(size.into(), |heaps| {
                    ids.clear();
                    heaps.iter().for_each(|&heap| ids.push(generators[heap as usize]));
                    visit(&ids);
                });
            }
        }
    }
}

/// Bytes for a generator in the lists and maps, with their spare room.
const GENERATOR_BYTES: usize = 100;

impl GeneratorList {
    fn push(&mut self, generator: Generator) -> u32 {
        self.bytes += GENERATOR_BYTES;
        self.generators.push(generator);
        self.generators.len() as u32 - 1
    }

    fn id(&self, node: TreeNode) -> Option<u32> {
        match node.pile() {
            Some(size) => self.piles.get(size as usize).copied(),
            None => self.nodes.get(&node).copied(),
        }
    }
}

pub struct Table {
    pub cap: u8,
    /// The last generator is missing from the builder if adding it was interrupted.
    list: GeneratorList,
    builder: QuotientBuilder,
}

impl Table {
    /// A table for heaps of these rules, and for any trees and piles.
    pub fn new(cap: u8, rules: impl IntoIterator<Item = HeapRule>) -> Self {
        let game = |rule| RuleHeaps { rule, generators: Vec::new(), period: None, searched: 0 };
        let list =
            GeneratorList { games: rules.into_iter().map(game).collect(), ..Default::default() };
        Self { cap, list, builder: QuotientBuilder::new(cap) }
    }

    pub fn monoid(&self) -> &Monoid {
        self.builder.monoid()
    }

    pub fn memory(&self) -> u64 {
        self.builder.memory() + self.list.bytes as u64
    }

    /// Frees what only further growth needs. Nothing may be added afterwards.
    pub fn finish(&mut self) {
        self.builder.finish();
    }

    pub fn rules(&self) -> impl Iterator<Item = &HeapRule> {
        self.list.games.iter().map(|game| &game.rule)
    }

    fn game(&self, rule: &HeapRule) -> Option<&RuleHeaps> {
        self.list.games.iter().find(|game| game.rule == *rule)
    }

    fn element_of(&self, generator: u32) -> Option<Element> {
        self.builder.elements().get(generator as usize).copied()
    }

    fn period_of(&self, game: &RuleHeaps) -> Option<Period> {
        game.period.filter(|&(_, order)| order == self.monoid().order()).map(|(period, _)| period)
    }

    pub fn period(&self, rule: &HeapRule) -> Option<Period> {
        self.period_of(self.game(rule)?)
    }

    fn heap_of(&self, game: &RuleHeaps, size: u64) -> Option<Element> {
        let period = self.period_of(game);
        let size = usize::try_from(period.map_or(size, |period| period.reduce(size))).ok()?;
        self.element_of(*game.generators.get(size)?)
    }

    pub fn heap(&self, rule: &HeapRule, size: u64) -> Option<Element> {
        self.heap_of(self.game(rule)?, size)
    }

    pub fn node(&self, node: TreeNode) -> Option<Element> {
        self.element_of(self.list.id(node)?)
    }

    fn heaps_of(&self, game: &RuleHeaps) -> Vec<Element> {
        game.generators.iter().map_while(|&generator| self.element_of(generator)).collect()
    }

    /// The elements of the heaps from 0 up, as far as they were worked out one by one.
    pub fn heaps(&self, rule: &HeapRule) -> Vec<Element> {
        self.game(rule).map_or_else(Vec::new, |game| self.heaps_of(game))
    }

    /// The element of a sum, if the table has all of it.
    pub fn element(&self, contents: TableSum) -> Option<Element> {
        let mut product = 0;
        for (rule, sizes) in contents.heaps {
            let game = self.game(rule)?;
            for &size in sizes {
                product = self.monoid().product(product, self.heap_of(game, size)?);
            }
        }
        let times = |product, &node| Some(self.monoid().product(product, self.node(node)?));
        contents.nodes.iter().try_fold(product, times)
    }

    /// Adds whatever the table lacks of a sum, and gives the sum's element. The rules must be the
    /// table's own. After a failure it may be called again, and goes on from where it stopped.
    pub fn cover(
        &mut self,
        contents: TableSum,
        trees: &SummandTrees,
        effort: &mut Effort,
    ) -> Result<Element, Unfinished> {
        self.catch_up(effort)?;
        for &node in contents.nodes {
            self.add_node(node, trees, effort)?;
        }
        let largest = |game: &RuleHeaps| {
            let sizes = contents.heaps.iter().filter(|(rule, _)| *rule == game.rule);
            sizes.flat_map(|(_, sizes)| sizes).copied().max()
        };
        let largest: Vec<_> = self.list.games.iter().map(largest).collect();
        // A heap of one game can enlarge the quotient and so undo another's period. Hence the games
        // take turns, until all are covered at once.
        loop {
            let games = self.list.games.iter().zip(&largest).enumerate();
            let lacking = games
                .filter(|(_, (game, size))| size.is_some_and(|s| self.heap_of(game, s).is_none()));
            match lacking.min_by_key(|(_, (game, _))| game.generators.len()) {
                Some((game, _)) => self.add_heap(game, effort)?,
                None => return self.element(contents).ok_or(Unfinished::TooLarge),
            }
        }
    }

    fn catch_up(&mut self, effort: &mut Effort) -> Result<(), Unfinished> {
        if self.builder.elements().len() == self.list.generators.len() {
            return Ok(());
        }
        let own = self.list.bytes as u64;
        effort.hold(own)?;
        effort.memory -= own;
        let added = self.builder.add(&self.list, effort);
        effort.memory += own;
        added
    }

    /// Adds a tree or a pile, after all that it can become.
    fn add_node(
        &mut self,
        root: TreeNode,
        trees: &SummandTrees,
        effort: &mut Effort,
    ) -> Result<(), Unfinished> {
        let mut waiting = vec![root];
        while let Some(&node) = waiting.last() {
            let list = &mut self.list;
            if list.id(node).is_some() {
                waiting.pop();
            } else if node.pile().is_some() {
                let pile = list.push(Generator::Pile(list.piles.len() as u32));
                list.piles.push(pile);
            } else {
                let options = trees.options(node);
                effort.spend(10 * options.len())?;
                let ids = |sum: &[TreeNode]| {
                    sum.iter().map(|&node| list.id(node)).collect::<Option<Ids>>()
                };
                match options.iter().map(|sum| ids(sum)).collect::<Option<Box<[Ids]>>>() {
                    Some(options) => {
                        list.bytes += options
                            .iter()
                            .map(|ids| size_of::<Ids>() + 8 * ids.len())
                            .sum::<usize>();
                        let tree = list.push(Generator::Tree(options));
                        list.nodes.insert(node, tree);
                    }
                    // The oldest comes first, as small games make for a small diagram.
                    None => {
                        let mut new: Vec<_> = options
                            .iter()
                            .flatten()
                            .copied()
                            .filter(|&n| list.id(n).is_none())
                            .collect();
                        new.sort_unstable_by(|a, b| b.cmp(a));
                        new.dedup();
                        waiting.extend(new);
                    }
                }
            }
            self.catch_up(effort)?;
        }
        Ok(())
    }

    fn add_heap(&mut self, index: usize, effort: &mut Effort) -> Result<(), Unfinished> {
        let size = self.list.games[index].generators.len();
        if self.list.generators.len() >= u32::MAX as usize {
            return Err(Unfinished::TooLarge);
        }
        effort.control.reach_heap(size as u64);
        let heap = self.list.push(Generator::Heap { game: index as u32, size: size as u32 });
        self.list.games[index].generators.push(heap);
        self.catch_up(effort)?;
        if size > self.list.games[index].searched * 33 / 32 {
            self.prove_period(index, effort.control)?;
        }
        Ok(())
    }

    /// Looks for a period in all the heaps that each game has so far.
    pub fn prove_periods(&mut self, control: &Control) -> Result<(), Halt> {
        (0..self.list.games.len()).try_for_each(|index| self.prove_period(index, control))
    }

    /// The theorems of normal play carry over, as Plambeck and Siegel show: a heap whose options
    /// have just the elements of an earlier heap's options has that heap's element.
    fn prove_period(&mut self, index: usize, control: &Control) -> Result<(), Halt> {
        let game = &self.list.games[index];
        let elements = self.heaps_of(game);
        let Some(theorem) = Theorem::of(&game.rule) else { return Ok(()) };
        let period = theorem.prove(&elements, control)?;
        let game = &mut self.list.games[index];
        game.period = period.map(|period| (period, self.builder.monoid().order()));
        game.searched = elements.len();
        Ok(())
    }
}
