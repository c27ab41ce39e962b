//! The nimbers of heaps 0, 1, 2 and so on, in the narrowest cells that hold them.

use std::ops::BitXor;

use super::memory::MemoryAccount;
use crate::solver::cache::bytes;
use crate::solver::control::Halt;

/// An unsigned integer that stores one nimber.
pub trait NimberCell: Copy + Ord + Default + BitXor<Output = Self> {
    const MAX: usize;

    /// The caller has checked the value against `MAX`.
    fn new(value: usize) -> Self;

    fn get(self) -> usize;
}

macro_rules! impl_cell {
    ($($integer:ty),*) => {$(
        impl NimberCell for $integer {
            const MAX: usize = <$integer>::MAX as usize;

            #[inline(always)]
            fn new(value: usize) -> Self {
                value as Self
            }

            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }
        }
    )*};
}
impl_cell!(u8, u16, u32);

/// Entry n is the nimber of heap n.
#[derive(Debug)]
pub enum Values {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
}

/// Evaluates the body with the vector inside, whatever its cell.
macro_rules! with_cells {
    ($values:expr, $cells:ident => $body:expr) => {
        match $values {
            $crate::solver::heap::values::Values::U8($cells) => $body,
            $crate::solver::heap::values::Values::U16($cells) => $body,
            $crate::solver::heap::values::Values::U32($cells) => $body,
        }
    };
}
pub(super) use with_cells;

impl Values {
    pub fn len(&self) -> usize {
        with_cells!(self, cells => cells.len())
    }

    pub fn get(&self, heap: usize) -> u32 {
        with_cells!(self, cells => cells[heap].get() as u32)
    }

    pub fn memory(&self) -> u64 {
        with_cells!(self, cells => bytes(cells))
    }

    /// The bytes that a table up to this heap takes, at the present width.
    pub fn bytes_up_to(&self, heap: u64) -> u64 {
        let width = match self {
            Self::U8(_) => 1,
            Self::U16(_) => 2,
            Self::U32(_) => 4,
        };
        heap.saturating_add(1).saturating_mul(width)
    }

    /// Makes space for `len` values, on the way to at most `goal`.
    pub fn reserve(
        &mut self,
        len: usize,
        goal: usize,
        account: &mut MemoryAccount,
    ) -> Result<(), Halt> {
        with_cells!(self, cells => reserve(cells, len, goal, account))
    }

    /// Moves to cells of twice the width, with space for `len` of them.
    pub fn widen(&mut self, len: usize, account: &mut MemoryAccount) -> Result<(), Halt> {
        let wider = match self {
            Self::U8(cells) => Self::U16(copy(cells, len, account)?),
            Self::U16(cells) => Self::U32(copy(cells, len, account)?),
            Self::U32(_) => return Err(Halt::OutOfMemory { needed: None }),
        };
        account.release(self.memory());
        *self = wider;
        Ok(())
    }
}

/// The part of a budget that the values may fill. The rest is for copying and for the solver.
pub fn memory_for_values(memory: u64) -> u64 {
    memory / 4 * 3
}

fn reserve<C>(
    cells: &mut Vec<C>,
    len: usize,
    goal: usize,
    account: &mut MemoryAccount,
) -> Result<(), Halt> {
    if len <= cells.capacity() {
        return Ok(());
    }
    let count = |bytes: u64| usize::try_from(bytes).unwrap_or(usize::MAX) / size_of::<C>();
    let most = count(memory_for_values(account.limit));
    // Growing a large vector needs memory for two copies, so it takes its final size while it is
    // still small.
    let doubled = len.max(cells.capacity().saturating_mul(2));
    let ample = if doubled > most / 8 {
        goal.max(doubled).min(most).min(count(account.free()))
    } else {
        doubled
    };
    account.reserve(cells, ample.max(len)).or_else(|_| account.reserve(cells, len))
}

fn copy<Narrow: NimberCell, Wide: NimberCell>(
    narrow: &[Narrow],
    len: usize,
    account: &mut MemoryAccount,
) -> Result<Vec<Wide>, Halt> {
    let mut wide = Vec::new();
    account.reserve(&mut wide, len.max(narrow.len()))?;
    for chunk in narrow.chunks(1 << 20) {
        account.control.check()?;
        wide.extend(chunk.iter().map(|cell| Wide::new(cell.get())));
    }
    Ok(wide)
}
