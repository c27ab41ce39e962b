//! Builds a quotient one generator at a time.
//!
//! Most generators are an element that is there already. There are three ways to add one, and the
//! cheapest that works is taken.
//!
//! 1. Its options reach all that those of an earlier generator, its *model*, reach, and none of them
//!    clashes with the model's element. By mex interpolation it then has that element.
//! 2. A *stand-in* is a simpler game whose options have the same elements. It becomes a level of the
//!    diagram, and turns out to behave as a known element.
//! 3. The quotient grows. The larger quotient may tell apart what 1 and 2 took to be alike, so the
//!    stand-ins go and every generator so far becomes a level with its true options.

use super::diagram::Diagram;
use super::effort::{Effort, Unfinished};
use super::level::{DiagramNode, GeneratorSum};
use super::monoid::{Element, Monoid};
use crate::solver::bits;

/// Games numbered from 0, in which every move leaves a sum of earlier games.
pub trait Generators {
    /// Shows each option of a generator to `visit`, as the generators that it is the sum of.
    fn options(&self, generator: usize, visit: impl FnMut(&[u32]));
}

/// What the options of a generator reach: for each value below the cap, the elements z such that
/// some option plus z has that value.
type Reach = Vec<u64>;

pub struct QuotientBuilder {
    cap: u8,
    diagram: Diagram,
    /// For the first generators, a sum of levels that is equal to each in every misère sum.
    exact: Vec<GeneratorSum>,
    /// The levels above this one are stand-ins.
    exact_top: usize,
    /// The Nim piles from 0 up, as far as they have come up.
    piles: Vec<GeneratorSum>,
    /// Way 3 was interrupted, so the diagram is ahead of the monoid.
    growing: bool,
    monoid: Monoid,
    elements: Vec<Element>,
    cache: MonoidCache,
}

/// What is worked out once for each monoid.
#[derive(Default)]
struct MonoidCache {
    /// For some elements, the product with each element.
    products: Vec<Vec<Element>>,
    /// For some elements, the reach of a generator with that one option.
    reaches: Vec<Reach>,
    /// The element and reach of generators whose element is proved.
    models: Vec<(Element, Reach)>,
    /// How many of the first generators have been considered as models.
    modelled: usize,
    bytes: usize,
}

impl QuotientBuilder {
    /// A quotient that tells misère nimbers below `cap` apart. A cap of 1 gives the misère quotient
    /// itself, which tells only lost from won.
    pub fn new(cap: u8) -> Self {
        Self {
            cap,
            diagram: Diagram::new(cap),
            exact: Vec::new(),
            exact_top: 0,
            piles: vec![GeneratorSum::new()],
            growing: false,
            monoid: Monoid::trivial(),
            elements: Vec::new(),
            cache: MonoidCache::default(),
        }
    }

    pub fn monoid(&self) -> &Monoid {
        &self.monoid
    }

    /// The element of each generator added so far.
    pub fn elements(&self) -> &[Element] {
        &self.elements
    }

    pub fn memory(&self) -> u64 {
        self.diagram.memory() + self.memory_beside_diagram()
    }

    /// Frees all but the quotient so far. No generator may be added afterwards.
    pub fn finish(&mut self) {
        let Self { monoid, elements, .. } = std::mem::replace(self, Self::new(self.cap));
        (self.monoid, self.elements) = (monoid, elements);
    }

    fn memory_beside_diagram(&self) -> u64 {
        let lists = 3 * (size_of_val(&self.exact[..]) + size_of_val(&self.elements[..]));
        self.monoid.memory() + (lists + self.cache.bytes) as u64
    }

    /// Adds the next generator. After a failure the quotient of the earlier ones still stands, and
    /// the same generator may be tried again.
    pub fn add(
        &mut self,
        generators: &impl Generators,
        effort: &mut Effort,
    ) -> Result<(), Unfinished> {
        let (allowed, beside) = (effort.memory, self.memory_beside_diagram());
        effort.hold(beside)?;
        effort.memory -= beside;
        let added = self.add_within(generators, effort);
        effort.memory = allowed;
        added
    }

    fn add_within(
        &mut self,
        generators: &impl Generators,
        effort: &mut Effort,
    ) -> Result<(), Unfinished> {
        if !self.growing {
            if let Some(element) = self.known_element(generators, effort)? {
                self.elements.push(element);
                return Ok(());
            }
            self.diagram.truncate(self.exact_top);
            self.growing = true;
        }
        while self.exact.len() <= self.elements.len() {
            let word = self.exact_word(generators, effort)?;
            self.exact.push(word);
            self.exact_top = self.diagram.top();
        }
        let (monoid, levels) = Monoid::of(&mut self.diagram, effort)?;
        let element = |word: &GeneratorSum| {
            monoid.product_of(word.iter().map(|&level| levels[usize::from(level)]))
        };
        self.elements = self.exact.iter().map(element).collect();
        (self.monoid, self.cache, self.growing) = (monoid, MonoidCache::default(), false);
        Ok(())
    }

    /// The elements of a generator's options, in ascending order.
    fn option_elements(
        &mut self,
        generators: &impl Generators,
        generator: usize,
        effort: &mut Effort,
    ) -> Result<Vec<Element>, Unfinished> {
        let Self { monoid, elements, cache, .. } = self;
        cache.products.resize(monoid.order(), Vec::new());
        let (mut seen, mut steps) = (vec![0; monoid.order().div_ceil(64)], 100);
        generators.options(generator, |sum| {
            let mut factors = sum.iter().map(|&piece| elements[piece as usize]);
            let first = factors.next().unwrap_or(0);
            let product = factors.fold(first, |product, factor| {
                let products = &mut cache.products[usize::from(factor)];
                if products.is_empty() {
                    *products = monoid.products(factor);
                    cache.bytes += 4 * products.len();
                    steps += 2 * products.len();
                }
                products[usize::from(product)]
            });
            bits::insert(&mut seen, product.into());
            steps += 3;
        });
        effort.spend(steps)?;
        Ok(bits::members(seen).map(|element| element as Element).collect())
    }

    fn reach(&mut self, options: &[Element], effort: &mut Effort) -> Result<Reach, Unfinished> {
        let Self { monoid, cache, cap, .. } = self;
        let order = monoid.order();
        let largest = monoid.values().iter().max().map_or(0, |&value| value.min(*cap - 1));
        let words = (order * (usize::from(largest) + 1)).div_ceil(64);
        cache.reaches.resize(order, Reach::new());
        let mut reach = vec![0; words];
        for &option in options {
            let own = &mut cache.reaches[usize::from(option)];
            if own.is_empty() {
                effort.spend(4 * order)?;
                effort.hold((cache.bytes + 8 * words) as u64)?;
                own.resize(words, 0);
                cache.bytes += 8 * words + 64;
                for (other, product) in monoid.products(option).into_iter().enumerate() {
                    if monoid.value(product) < *cap {
                        bits::insert(own, usize::from(monoid.value(product)) * order + other);
                    }
                }
            }
            bits::unite(&mut reach, own);
        }
        effort.spend(options.len() * (2 + words / 2))?;
        Ok(reach)
    }

    fn add_model(&mut self, element: Element, reach: Reach) {
        let models = &mut self.cache.models;
        if !models.iter().any(|(other, least)| *other == element && bits::is_subset(least, &reach))
        {
            self.cache.bytes += 8 * reach.len() + 64;
            models.push((element, reach));
        }
    }

    /// The next generator's element by way 1 or 2, unless the quotient has to grow.
    fn known_element(
        &mut self,
        generators: &impl Generators,
        effort: &mut Effort,
    ) -> Result<Option<Element>, Unfinished> {
        let options = self.option_elements(generators, self.elements.len(), effort)?;
        if options.is_empty() {
            return Ok(Some(0));
        }
        while self.cache.modelled < self.exact.len() {
            let model = self.cache.modelled;
            let options = self.option_elements(generators, model, effort)?;
            if !options.is_empty() {
                let reach = self.reach(&options, effort)?;
                self.add_model(self.elements[model], reach);
            }
            self.cache.modelled += 1;
        }
        let reach = self.reach(&options, effort)?;
        effort.spend(5 * self.cache.models.len())?;
        for model in 0..self.cache.models.len() {
            let (element, ref least) = self.cache.models[model];
            if bits::is_subset(least, &reach) {
                let own = self.reach(&[element], effort)?;
                if own.iter().zip(&reach).all(|(own, reach)| own & reach == 0) {
                    return Ok(Some(element));
                }
            }
        }
        self.push_stand_in(&options, effort)
    }

    /// Way 2. The stand-in is element x if any number of its copies shift the root as x's power does.
    fn push_stand_in(
        &mut self,
        options: &[Element],
        effort: &mut Effort,
    ) -> Result<Option<Element>, Unfinished> {
        let monoid = &self.monoid;
        let nodes = monoid.nodes(&mut self.diagram, effort)?;
        let (mut element, mut power) = (None, 0);
        let is_power = |terms: &[DiagramNode]| {
            element = element.or_else(|| nodes.iter().position(|&node| node == terms[1]));
            element.is_some_and(|element| {
                power = monoid.product(power, element as Element);
                terms.last() == Some(&nodes[usize::from(power)])
            })
        };
        let words = options.iter().map(|&option| monoid.word(option)).collect();
        let (Some(reasons), Some(element)) =
            (self.diagram.push_if(words, is_power, effort)?, element)
        else {
            return Ok(None);
        };
        // A stand-in with only the options that mattered is a model for more generators.
        let (mut needed, mut power) = (Vec::new(), 0);
        for reason in reasons {
            let products = monoid.products(power);
            for node in reason {
                let supplies =
                    |option: &&Element| nodes[usize::from(products[usize::from(**option)])] == node;
                if !needed.iter().any(|option| supplies(&option)) {
                    needed.extend(options.iter().find(supplies));
                }
            }
            power = products[element];
        }
        if needed.is_empty() {
            needed.push(options[0]);
        }
        self.diagram.narrow_top(needed.iter().map(|&option| monoid.word(option)).collect());
        let reach = self.reach(&needed, effort)?;
        self.add_model(element as Element, reach);
        Ok(Some(element as Element))
    }

    /// Makes the first generator that is not yet exact a sum of levels, with a new level if need be.
    ///
    /// Two results of Conway's (On Numbers and Games, chapter 12) save levels. A game whose options
    /// are Nim piles, one of them 0 or 1, equals the pile of their mex. And a pile of 1 added to a
    /// pile of n equals the pile of their nim-sum.
    fn exact_word(
        &mut self,
        generators: &impl Generators,
        effort: &mut Effort,
    ) -> Result<GeneratorSum, Unfinished> {
        let mut options = Vec::new();
        generators.options(self.exact.len(), |sum| {
            let mut word: GeneratorSum =
                sum.iter().flat_map(|&piece| &self.exact[piece as usize]).copied().collect();
            word.sort_unstable();
            // The first game that has a move is a pile of 1, so that is level 1.
            let ones = word.iter().take_while(|&&level| level == 1).count();
            word.drain(..ones - ones % 2);
            options.push(word);
        });
        effort.spend(100 * options.len())?;
        options.sort_unstable();
        options.dedup();
        let pile = |word| self.piles.iter().position(|pile| pile == word);
        let piles: Option<Vec<usize>> = options.iter().map(pile).collect();
        let Some(piles) = piles.filter(|piles| piles.iter().min().is_none_or(|&least| least <= 1))
        else {
            return self.level_with(options, effort);
        };
        let mex = (0..piles.len()).find(|size| !piles.contains(size)).unwrap_or(piles.len());
        if mex == self.piles.len() {
            let pile = self.level_with(options, effort)?;
            self.piles.push(pile.clone());
            if mex > 1 {
                self.piles.push([1].into_iter().chain(pile).collect());
            }
        }
        Ok(self.piles[mex].clone())
    }

    fn level_with(
        &mut self,
        options: Vec<GeneratorSum>,
        effort: &mut Effort,
    ) -> Result<GeneratorSum, Unfinished> {
        let known = self.diagram.level_with(&options);
        if known.is_none() {
            self.diagram.push(options, effort)?;
        }
        Ok(GeneratorSum::from_slice(&[known.unwrap_or(self.diagram.top()) as u16]))
    }
}
