//! Nimbers, periods and winning moves of one heap, under any code or subtraction set.
//!
//! `solver` answers questions from a `sequence` of values and, once one is proven, from a `period`.
//! Arithmetic periods are proven in `saltus`, and `moves` finds a move to a given value.
//!
//! Rules with infinitely many takes, or with splits in three, are computed by `general`. For the
//! others, small heaps, and rules in which no move splits, are computed by `plain`. Otherwise
//! `plan` counts the values so far, finds a `colouring` with few rare heaps, and picks the cheapest
//! of three methods: `sieve`, `direct` and `shared`. All are tested against the brute force in
//! `tests`.
//!
//! Terms used throughout:
//! - A *take* is a number of tokens that a move may remove.
//! - A *split* is a move that leaves several heaps, its *pieces*. Its value is the nim-sum of theirs.
//! - An *option* of a heap is the value of something that one move leaves.
//! - A *cell* is the integer in which one heap's value is stored.

mod colouring;
mod direct;
mod fast;
mod general;
mod job;
mod marks;
mod memory;
mod moves;
mod period;
mod plain;
mod plan;
mod rare;
mod saltus;
mod seen;
mod sequence;
mod shared;
mod sieve;
mod solver;
mod split;
mod values;
mod vector;

pub use self::period::{Period, Theorem};
pub use self::seen::seen_in;
pub use self::solver::{HeapSolver, PeriodSearch};

#[cfg(test)]
mod tests;
