//! The values of rules that have infinitely many takes, or moves that leave three heaps.
//!
//! All-but subtraction and subtract-a-square have methods of their own. `words` serves every other
//! such rule. All are tested against the brute force in `heap::tests`.

mod all_but;
mod pairs;
mod squares;
mod words;

use self::all_but::AllButMethod;
use self::words::WordMethod;
use super::job::Extension;
use super::values::NimberCell;
use crate::game::heap_rule::{HeapRule, Unlisted};
use crate::solver::control::Halt;

/// What the methods carry from one call to the next. It can all be made again from the values.
#[derive(Debug, Default)]
pub struct GeneralMethods {
    all_but: AllButMethod,
    words: WordMethod,
}

impl GeneralMethods {
    pub fn memory(&self) -> u64 {
        self.all_but.memory() + self.words.memory()
    }

    /// The bytes that each heap needs besides its cell, at the least.
    pub fn bytes_per_heap(&self) -> u64 {
        self.words.pairs.bytes_per_total()
    }

    /// The estimated cost of the heap after these, in the units of `Plan::cost`.
    pub fn cost<C: NimberCell>(rule: &HeapRule, cells: &[C]) -> u64 {
        let len = cells.len() as u64;
        match rule.excluded() {
            Some(excluded) => 200 + 8 * excluded.take_while(|&take| take <= len).count() as u64,
            None if *rule.unlisted() == Unlisted::Squares => 200 + 8 * len.isqrt(),
            None => words::cost(rule, len, cells.iter().max().map_or(0, |cell| cell.get() as u64)),
        }
    }

    /// Appends the values requested, by the method that suits the rule.
    pub fn extend<C: NimberCell>(
        &mut self,
        rule: &HeapRule,
        request: Extension<C>,
    ) -> Result<(), Halt> {
        match rule.excluded() {
            Some(excluded) => self.all_but.extend(excluded, request),
            None if *rule.unlisted() == Unlisted::Squares => squares::extend(request),
            None => self.words.extend(rule, request),
        }
    }
}
