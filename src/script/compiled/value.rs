//! Values, and the heap that holds the items of arrays for the length of one call.
//!
//! A value is two words that are copied freely, and nothing is freed until the call ends. rhai copies
//! an array whenever it is assigned. Here the copy waits for a change: an array may be changed in
//! place only through the one value that *owns* it, and copying a value takes ownership from both.

use std::cmp::Ordering;
use std::ops::Range;

use rhai::Dynamic;

/// Arrays that nest more deeply are left to rhai.
const MAX_DEPTH: usize = 32;
/// So that any capacity fits in a tag.
const MAX_ITEMS: usize = (1 << 24) - 1;
/// Roughly how many instructions run between two calls of the watch.
const FUEL: i64 = 1 << 16;

/// Is asked now and then whether the call may go on, holding this many bytes.
pub(in crate::script) type Watch<'a> = &'a mut dyn FnMut(u64) -> bool;

pub(super) mod kind {
    pub const INT: u8 = 0;
    pub const BOOL: u8 = 1;
    pub const UNIT: u8 = 2;
    pub const FLOAT: u8 = 3;
    pub const ARRAY: u8 = 4;
    /// What `split` gives. This and the kinds below have items, which a script cannot reach.
    pub const SPLIT: u8 = 5;
    /// What a helper such as `multiples` gives: states and runs.
    pub const OPTIONS: u8 = 6;
    /// A count, the states of the first option, and their steps.
    pub const RUN: u8 = 7;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PlainValue {
    /// The kind, in the low byte. Above it is the capacity of an array that this value owns.
    tag: u32,
    /// A number, or the start of an array in the low half and its length in the high half.
    pub bits: i64,
}

impl From<i64> for PlainValue {
    fn from(bits: i64) -> Self {
        Self { tag: kind::INT.into(), bits }
    }
}

impl From<bool> for PlainValue {
    fn from(truth: bool) -> Self {
        Self { tag: kind::BOOL.into(), bits: truth.into() }
    }
}

impl From<f64> for PlainValue {
    fn from(number: f64) -> Self {
        Self { tag: kind::FLOAT.into(), bits: number.to_bits() as i64 }
    }
}

impl PlainValue {
    pub const UNIT: Self = Self { tag: kind::UNIT as u32, bits: 0 };

    pub fn array(start: usize, length: usize, capacity: usize) -> Self {
        let tag = u32::from(kind::ARRAY) | (capacity as u32) << 8;
        Self { tag, bits: start as i64 | (length as i64) << 32 }
    }

    pub fn kind(self) -> u8 {
        self.tag as u8
    }

    pub fn with_kind(self, kind: u8) -> Self {
        Self { tag: kind.into(), ..self }
    }

    /// A copy, after which neither value owns the array.
    pub fn share(&mut self) -> Self {
        self.tag &= 0xff;
        *self
    }

    pub fn int(self) -> Option<i64> {
        (self.tag == 0).then_some(self.bits)
    }

    pub fn ints(self, other: Self) -> Option<(i64, i64)> {
        (self.tag | other.tag == 0).then_some((self.bits, other.bits))
    }

    pub fn bool(self) -> Option<bool> {
        (self.kind() == kind::BOOL).then_some(self.bits != 0)
    }

    pub fn float(self) -> Option<f64> {
        (self.kind() == kind::FLOAT).then(|| f64::from_bits(self.bits as u64))
    }

    /// A float, or an integer as one.
    pub fn number(self) -> Option<f64> {
        self.float().or(self.int().map(|number| number as f64))
    }

    /// Where its items are, for a kind that has them.
    pub fn places(self) -> Range<usize> {
        let start = self.bits as u32 as usize;
        start..start + (self.bits >> 32) as usize
    }

    pub fn length(self) -> Option<usize> {
        (self.kind() == kind::ARRAY).then_some((self.bits >> 32) as usize)
    }

    /// Only within its capacity, unless it becomes shorter.
    pub fn set_length(&mut self, length: usize) {
        self.bits = i64::from(self.bits as u32) | (length as i64) << 32;
    }

    fn capacity(self) -> usize {
        (self.tag >> 8) as usize
    }

    /// A constant of the script, whose items are added to `items`.
    pub fn of(value: &Dynamic, items: &mut Vec<Self>) -> Option<Self> {
        Self::nested(value, items, 0)
    }

    fn nested(value: &Dynamic, items: &mut Vec<Self>, depth: usize) -> Option<Self> {
        if value.is_shared() || depth > MAX_DEPTH {
            return None;
        }
        if let Ok(array) = value.as_array_ref() {
            let own = array.iter().map(|item| Self::nested(item, items, depth + 1));
            let own = own.collect::<Option<Vec<_>>>()?;
            items.extend(&own);
            return Some(Self::array(items.len() - own.len(), own.len(), 0));
        }
        let number = value.as_int().map(Self::from).or(value.as_float().map(Self::from));
        let other = value.as_bool().map(Self::from).or(value.as_unit().map(|()| Self::UNIT));
        number.or(other).ok()
    }
}

/// The place that an index means, which counts from the end if it is negative.
pub(super) fn place(length: usize, index: i64) -> Option<usize> {
    let place = if index < 0 { index + length as i64 } else { index };
    ((place as u64) < length as u64).then_some(place as usize)
}

/// `None`, from any of its functions, means that the call is given up.
pub(super) struct Heap<'a> {
    /// No item owns an array.
    pub items: Vec<PlainValue>,
    pub fuel: i64,
    pub watch: Watch<'a>,
}

impl Heap<'_> {
    /// Counts work, in instructions or items.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Option<()> {
        self.fuel -= work as i64;
        if self.fuel < 0 { self.ask_watch(0) } else { Some(()) }
    }

    /// Asks whether the call may go on, with this many more bytes.
    #[cold]
    pub fn ask_watch(&mut self, more: u64) -> Option<()> {
        self.fuel = FUEL;
        let held = self.items.capacity() * size_of::<PlainValue>();
        (self.watch)(more.saturating_add(held as u64)).then_some(())
    }

    /// Makes room for more items, and gives the place of the first.
    #[inline]
    pub fn reserve(&mut self, count: usize) -> Option<usize> {
        if self.items.capacity() - self.items.len() < count {
            self.grow(count)?;
        }
        Some(self.items.len())
    }

    #[cold]
    fn grow(&mut self, count: usize) -> Option<()> {
        let left = MAX_ITEMS.saturating_sub(self.items.capacity());
        let more = self.items.capacity().max(256).min(left).max(count);
        if more > left {
            return None;
        }
        self.ask_watch(more as u64 * size_of::<PlainValue>() as u64)?;
        self.items.try_reserve_exact(more).ok()
    }

    #[inline]
    pub fn new_array(
        &mut self,
        items: impl ExactSizeIterator<Item = PlainValue>,
    ) -> Option<PlainValue> {
        let length = items.len();
        let start = self.reserve(length)?;
        self.items.extend(items);
        Some(PlainValue::array(start, length, length))
    }

    #[inline]
    pub fn read(&self, array: PlainValue) -> Option<&[PlainValue]> {
        array.length().and_then(|_| self.items.get(array.places()))
    }

    /// Makes a value the owner of its array, with room for more items, and gives its length.
    #[inline]
    pub fn own(&mut self, array: &mut PlainValue, more: usize) -> Option<usize> {
        let length = array.length()?;
        if array.capacity() < length + more {
            *array = self.copy(*array, if more == 0 { length } else { 2 * length + more + 3 })?;
        }
        Some(length)
    }

    pub fn copy(&mut self, array: PlainValue, capacity: usize) -> Option<PlainValue> {
        let start = self.reserve(capacity)?;
        self.items.extend_from_within(array.places());
        self.items.resize(start + capacity, PlainValue::UNIT);
        Some(PlainValue::array(start, array.length()?, capacity))
    }

    /// The items of an array, to be changed.
    #[inline]
    pub fn write(&mut self, array: &mut PlainValue) -> Option<&mut [PlainValue]> {
        self.own(array, 0)?;
        self.items.get_mut(array.places())
    }

    #[inline]
    pub fn push(&mut self, array: &mut PlainValue, item: PlainValue) -> Option<()> {
        let length = self.own(array, 1)?;
        *self.items.get_mut(array.places().end)? = item;
        array.set_length(length + 1);
        Some(())
    }

    pub fn append(&mut self, array: &mut PlainValue, other: PlainValue) -> Option<()> {
        let more = other.length()?;
        let length = self.own(array, more)?;
        self.items.copy_within(other.places(), array.places().end);
        array.set_length(length + more);
        self.spend(more)
    }

    /// Floats are left out, since rhai compares them in more than one way.
    #[inline]
    pub fn equal(&mut self, a: PlainValue, b: PlainValue) -> Option<bool> {
        a.ints(b).map(|(a, b)| a == b).or_else(|| self.equal_within(a, b, 0))
    }

    fn equal_within(&mut self, a: PlainValue, b: PlainValue, depth: usize) -> Option<bool> {
        let is_plain =
            |value: PlainValue| value.kind() != kind::FLOAT && value.kind() <= kind::ARRAY;
        if !is_plain(a) || !is_plain(b) || depth > MAX_DEPTH {
            return None;
        }
        let (Some(length), Some(other_length)) = (a.length(), b.length()) else {
            return Some(a == b);
        };
        if length != other_length {
            return Some(false);
        }
        self.spend(length)?;
        for (a, b) in a.places().zip(b.places()) {
            let (a, b) = (self.items[a], self.items[b]);
            let same = a.ints(b).map(|(a, b)| a == b);
            if !same.or_else(|| self.equal_within(a, b, depth + 1))? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// The items of an array that holds only integers.
    #[inline]
    pub fn integers(&self, array: PlainValue) -> Option<&[PlainValue]> {
        self.read(array).filter(|items| items.iter().all(|item| item.tag == 0))
    }

    /// The dictionary order of two arrays of integers.
    pub fn order(&self, a: PlainValue, b: PlainValue) -> Option<Ordering> {
        let numbers = |array| Some(self.integers(array)?.iter().map(|item| item.bits));
        Some(numbers(a)?.cmp(numbers(b)?))
    }
}
