//! Nimbers, periods and winning moves of one heap, under any octal code or subtraction set.
//!
//! `table` answers questions from a `sequence` of values and, once there is one, from a `period`.
//! Values come from `plain` at first, and always if no move splits. Otherwise a `census` of the
//! values so far finds a `colouring` with few rare heaps, and picks the cheapest of
//! `sieve`, `direct` and `shared`.

mod census;
mod colouring;
mod direct;
mod fast;
mod job;
mod marks;
mod memory;
mod period;
mod plain;
mod rare;
mod sequence;
mod shared;
mod sieve;
mod table;
mod values;
mod vector;

pub use self::period::Period;
pub use self::table::{HeapTable, PeriodSearch};

#[cfg(test)]
mod tests;
