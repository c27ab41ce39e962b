//! Misère play, in which values do not add.
//!
//! There are three methods, and `method` and `turns` choose. Sums of `tame` games play like Nim. A
//! `quotient` gives any sum of some games its value by multiplying, if it is finite. `search` takes
//! any position, but only small ones. The first two are together called the *theory*.
//!
//! The theory sees a position as its `summands`, with boards and states reduced to
//! `summand_trees`. `cache` keeps their tables between questions. `genus`, `form`, `report` and
//! `explain` describe a game beyond its value, and `moves` finds a winning move among huge heaps.

mod cache;
mod copies;
mod explain;
mod form;
mod genus;
mod genus_search;
mod method;
mod moves;
mod quotient;
mod report;
mod search;
mod summand_trees;
mod summands;
mod tame;
#[cfg(test)]
mod tests;
mod turns;

pub(super) use cache::TheoryCache;
pub use copies::Copies;
pub use explain::{MisereReason, SmallestEquals};
pub use form::{CanonicalForm, FormNode, Tameness};
pub use genus::Genus;
pub use method::{MisereValue, NimberTime};
pub use quotient::{Element, Unfinished};
pub use report::{HeapElements, Quotient};
pub(super) use search::SearchCache;
