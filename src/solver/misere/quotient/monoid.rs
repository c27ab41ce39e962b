//! A finished quotient: its elements, their values and their products.

use super::diagram::Diagram;
use super::effort::{Effort, Unfinished};
use super::level::{DiagramNode, GeneratorSum, UNKNOWN};

/// A class of sums that no other sum tells apart, by its number. The empty sum's is 0.
pub type Element = u16;

/// A commutative monoid with a value for each element.
#[derive(Clone, Debug)]
pub struct Monoid {
    values: Vec<u8>,
    /// Each element but 0 is an earlier element times a factor.
    parents: Vec<(Element, u16)>,
    factors: Vec<MonoidFactor>,
}

/// A generator whose element is no product of the earlier generators.
#[derive(Clone, Debug)]
struct MonoidFactor {
    level: u16,
    /// Each element times this one.
    products: Vec<Element>,
}

impl Monoid {
    /// The monoid of no generators: the empty sum alone, whose misère value is 1.
    pub fn trivial() -> Self {
        Self { values: vec![1], parents: vec![(0, 0)], factors: Vec::new() }
    }

    /// The shifts of a diagram's root, and the element of each level's generator.
    pub(super) fn of(
        diagram: &mut Diagram,
        effort: &mut Effort,
    ) -> Result<(Self, Vec<Element>), Unfinished> {
        let (top, root) = (diagram.top(), diagram.root());
        let mut monoid = Self::trivial();
        let mut nodes = vec![root];
        let mut elements = vec![UNKNOWN; usize::from(root) + 1];
        elements[usize::from(root)] = 0;
        let mut generators = vec![0];
        for level in 1..=top {
            let node = usize::from(diagram.shift(top, root, level, effort)?);
            if elements.get(node).is_none_or(|&element| element == UNKNOWN) {
                monoid.factors.push(MonoidFactor { level: level as u16, products: Vec::new() });
            }
            // The newest factor first, so that elements are numbered by their later factors.
            while let Some(index) =
                monoid.factors.iter().rposition(|f| f.products.len() < nodes.len())
            {
                let factor = &mut monoid.factors[index];
                let from = factor.products.len();
                let product = diagram.shift(top, nodes[from], factor.level.into(), effort)?;
                elements.resize(elements.len().max(usize::from(product) + 1), UNKNOWN);
                let element = &mut elements[usize::from(product)];
                if *element == UNKNOWN {
                    *element = nodes.len() as Element;
                    nodes.push(product);
                    monoid.values.push(diagram.value(product));
                    monoid.parents.push((from as Element, index as u16));
                }
                factor.products.push(*element);
            }
            generators.push(elements[node]);
        }
        Ok((monoid, generators))
    }

    pub fn order(&self) -> usize {
        self.values.len()
    }

    pub fn memory(&self) -> u64 {
        (self.order() * (10 + 4 * self.factors.len())) as u64
    }

    /// The misère nimber of the element's sums, or the quotient's cap if that is less.
    pub fn value(&self, element: Element) -> u8 {
        self.values[usize::from(element)]
    }

    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The factors of an element, by their places in the list of factors, the last first.
    pub fn factors_of(&self, mut element: Element) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (parent, factor) = self.parents[usize::from(element)];
            (std::mem::replace(&mut element, parent) != 0).then_some(factor.into())
        })
    }

    /// For each factor, its product with every element.
    pub fn factor_tables(&self) -> impl Iterator<Item = &[Element]> {
        self.factors.iter().map(|factor| &factor.products[..])
    }

    pub fn product_of(&self, elements: impl IntoIterator<Item = Element>) -> Element {
        elements.into_iter().fold(0, |product, element| self.product(product, element))
    }

    pub fn product(&self, a: Element, b: Element) -> Element {
        self.factors_of(b).fold(a, |product, f| self.factors[f].products[usize::from(product)])
    }

    /// The product of `element` with each element.
    pub fn products(&self, element: Element) -> Vec<Element> {
        let mut products = vec![element];
        for &(parent, factor) in &self.parents[1..] {
            let before = products[usize::from(parent)];
            products.push(self.factors[usize::from(factor)].products[usize::from(before)]);
        }
        products
    }

    /// A sum of the diagram's generators that has this element.
    pub(super) fn word(&self, element: Element) -> GeneratorSum {
        let mut word: GeneratorSum =
            self.factors_of(element).map(|f| self.factors[f].level).collect();
        word.sort_unstable();
        word
    }

    /// Each element's node at the top of a diagram whose quotient this is.
    pub(super) fn nodes(
        &self,
        diagram: &mut Diagram,
        effort: &mut Effort,
    ) -> Result<Vec<DiagramNode>, Unfinished> {
        let mut nodes = vec![diagram.root()];
        for &(parent, factor) in &self.parents[1..] {
            let by = self.factors[usize::from(factor)].level.into();
            nodes.push(diagram.shift(diagram.top(), nodes[usize::from(parent)], by, effort)?);
        }
        Ok(nodes)
    }
}
