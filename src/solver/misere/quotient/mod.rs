//! Misère quotients, after Plambeck and Siegel's "Misère quotients for impartial games".
//!
//! Take some games that are closed under moves: the *generators*. Two sums of them are alike if
//! adding any third sum gives both the same outcome. The classes of alike sums are the *elements*
//! of the quotient. They multiply as their sums add, so where there are finitely many, the outcome
//! of any sum is one product and one look-up.
//!
//! A quotient here keeps misère nimbers up to a *cap*, and not only outcomes. A cap of 4 gives the
//! same elements as outcomes do, since every game that is more than piles of 1 can become a pile of
//! 2, and adding piles of 1 and 2 reveals any nimber below 4. A higher cap may need more elements,
//! or infinitely many, as it does in Kayles.
//!
//! `diagram` works out the values of all sums, `monoid` reads the elements off it, and `builder`
//! adds generators to both. `table` feeds the builder with heaps, trees and Nim piles, and proves
//! periods. `presentation` writes a monoid as relations.

mod builder;
mod diagram;
mod effort;
mod level;
mod monoid;
mod presentation;
mod relation;
mod table;
#[cfg(test)]
mod tests;

pub use effort::{Allowance, Effort, Unfinished};
pub use monoid::{Element, Monoid};
pub use presentation::{Presentation, Product};
pub use table::{OUTCOME_CAP, Table, TableSum};
