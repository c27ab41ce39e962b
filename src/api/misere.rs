//! What misère theory says of a game.

use super::period::Period;
use crate::solver;

/// Conway's genus of a position. [`Solver::genus`](crate::Solver::genus) finds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Genus {
    /// The normal-play value.
    pub nimber: u64,
    /// The misère nimbers with no, one, two or more Nim piles of 2 added. The last two repeat for
    /// ever.
    pub terms: Vec<u64>,
    /// Has its canonical form, and all that this can become, the genus of a Nim position? False
    /// where that form is too large to tell.
    pub tame: bool,
}

impl Genus {
    pub(super) fn new(solver::Genus { nimber, terms, tameness }: solver::Genus) -> Self {
        Self {
            nimber: nimber.0,
            terms: terms.iter().map(|term| term.0).collect(),
            tame: tameness.is_tame(),
        }
    }
}

/// A misère quotient: the classes of sums that no other sum of the game tells apart.
///
/// The classes, or elements, are numbered from 0, which is that of the finished game.
///
/// ```
/// let kayles = nimvox::Solver::new().quotient("kayles", None)?;
/// assert_eq!((kayles.order(), kayles.losing().len()), (40, 9));
/// let heap = kayles.heap(1_000_000_000).expect("a period covers every heap");
/// let pair = kayles.product(heap, heap).expect("both are elements");
/// assert!(kayles.losing().contains(&pair));
/// # Ok::<(), nimvox::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Quotient(pub(super) solver::Quotient);

impl Quotient {
    /// How many elements there are.
    pub fn order(&self) -> usize {
        self.0.order()
    }

    /// The elements whose sums the player to move loses.
    pub fn losing(&self) -> Vec<usize> {
        self.0.losing.iter().map(|&element| element.into()).collect()
    }

    /// The element of the sum of two games with these elements, or `None` if either is no element.
    pub fn product(&self, a: usize, b: usize) -> Option<usize> {
        let element =
            |number| solver::Element::try_from(number).ok().filter(|_| number < self.order());
        Some(self.0.product(element(a)?, element(b)?).into())
    }

    /// The element of a heap, if this is a quotient of heaps and reaches that one.
    pub fn heap(&self, size: u64) -> Option<usize> {
        self.0.heaps.as_ref()?.element(size).map(usize::from)
    }

    /// The period of the heaps' elements. If there is one, the quotient covers every heap.
    pub fn period(&self) -> Option<Period> {
        let found = self.0.heaps.as_ref()?.period?;
        Some(Period { period: found.period, preperiod: found.preperiod, saltus: 0 })
    }

    /// The position's own element, if this is the quotient of a position.
    pub fn position(&self) -> Option<usize> {
        self.0.position.map(usize::from)
    }
}
