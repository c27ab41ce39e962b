//! Nimbers, periods and winning moves of one heap, under any octal code or subtraction set.

mod census;
mod colouring;
mod memory;
mod period;
mod plain;
mod sequence;
mod sieve;
mod table;
mod values;

pub use self::period::Period;
pub use self::table::{HeapTable, PeriodSearch};
