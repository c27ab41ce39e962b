//! What a method is given to work on.

use super::memory::MemoryAccount;
use super::rare::RareHeaps;
use super::split::find_piece;
use super::values::NimberCell;
use super::vector::Instructions;
use crate::game::heap_rule::{Digit, HeapRule};
use crate::solver::control::Halt;

/// A heap that exceeds the largest take by less than this is quicker by the plain method.
pub const MARGIN: u64 = 512;

/// A request to append values until there are `len`, or until the next does not fit in a cell.
pub struct Extension<'a, 'b, C> {
    /// The values so far, with the capacity for `len`.
    pub cells: &'a mut Vec<C>,
    pub len: usize,
    pub account: &'a mut MemoryAccount<'b>,
}

/// A request for more values of a rule that splits.
pub struct FastJob<'a, 'b, C> {
    /// The values so far. There are at least `MARGIN` more than the largest take.
    pub cells: &'a mut Vec<C>,
    /// The length to aim for. The cells have the capacity.
    pub len: usize,
    /// Above every value so far, and at most the colouring's bound.
    pub limit: usize,
    pub takes: TakesByKind,
    /// The method keeps this in step with the cells.
    pub rare: &'a mut RareHeaps,
    /// Hints from earlier jobs with the same colouring.
    pub witnesses: &'a mut Vec<Witness>,
    pub instructions: Instructions,
    pub account: &'a mut MemoryAccount<'b>,
}

/// A common piece that has given a rare code as an option, and is likely to again.
#[derive(Clone, Copy, Debug)]
pub struct Witness {
    pub piece: u32,
    pub target: u32,
}

/// The takes by what they leave, smallest first.
#[derive(Debug)]
pub struct TakesByKind {
    /// Those that may leave one heap.
    pub singles: Vec<usize>,
    /// Those that may leave two.
    pub splits: Vec<usize>,
    /// Those of the splits whose two heaps must differ.
    unequal: Vec<usize>,
}

impl TakesByKind {
    pub fn new(rule: &HeapRule, account: &mut MemoryAccount) -> Result<Self, Halt> {
        let mut select = |allows: fn(Digit) -> bool| {
            let mut takes = Vec::new();
            account.reserve(&mut takes, rule.listed().len())?;
            let allowed = rule.listed().iter().filter(|(_, digit)| allows(*digit));
            takes.extend(allowed.map(|&(take, _)| take as usize));
            Ok(takes)
        };
        let (singles, splits) = (select(Digit::leaves_one)?, select(Digit::leaves_two)?);
        let unequal = if rule.digits().is_unequal() { select(Digit::is_unequal)? } else { vec![] };
        Ok(Self { singles, splits, unequal })
    }

    /// Is the next heap's only option of value 0 a split into equal heaps that the rule bars?
    ///
    /// The methods count such splits as options. Their value is always 0, so that is harmless
    /// unless this holds, and then the heap's value is 0.
    #[inline(always)]
    pub fn only_barred_split_gives_zero<C: NimberCell>(&self, cells: &[C]) -> bool {
        let heap = cells.len();
        let has_halves = |take: &usize| (heap - take).is_multiple_of(2);
        if !self.unequal.iter().any(has_halves) {
            return false;
        }
        for take in &self.splits {
            let total = heap - take;
            if has_halves(take) && self.unequal.binary_search(take).is_err()
                || find_piece(cells, total, 1..total.div_ceil(2), C::default()).is_some()
            {
                return false;
            }
        }
        self.singles.iter().all(|take| cells[heap - take] != C::default())
    }
}
