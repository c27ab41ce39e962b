//! The built-in functions that are written in Rust. `prelude.rhai` has the others.
//!
//! Each does what rhai's own does, even with an index out of range, or else gives `None`.

use std::cmp::Ordering;

use super::operators::{self, get_bit, with_bit};
use super::value::{Heap, PlainValue, kind, place};
use crate::game::MAX_PILES;

/// What a function needs of its first argument.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Needs {
    Reading,
    /// It changes nothing, but rhai refuses it a constant.
    NoConstant,
    Changing,
    /// Only the prelude and the compiler may call it.
    Prelude,
}

/// Arguments that it does not take are `()`.
type Function = fn(&mut Heap, &mut PlainValue, PlainValue, PlainValue) -> Option<PlainValue>;

/// Each has a name, and a number of arguments after the first.
pub(super) const BUILTINS: &[(&str, usize, Needs, Function)] = {
    use Needs::*;
    &[
        ("-", 0, Reading, |_, this, _, _| signed(*this, i64::checked_neg, |it| -it)),
        ("abs", 0, Reading, |_, this, _, _| signed(*this, i64::checked_abs, f64::abs)),
        ("sign", 0, Reading, |_, this, _, _| Some(this.int()?.signum().into())),
        ("is_zero", 0, Reading, |_, this, _, _| Some((this.int()? == 0).into())),
        ("is_odd", 0, Reading, |_, this, _, _| Some((this.int()? % 2 != 0).into())),
        ("is_even", 0, Reading, |_, this, _, _| Some((this.int()? % 2 == 0).into())),
        ("gcd", 1, Reading, |_, this, other, _| gcd(this.int()?, other.int()?).map(Into::into)),
        ("count_ones", 0, Reading, |_, this, _, _| count(this.int()?.count_ones())),
        ("trailing_zeros", 0, Reading, |_, this, _, _| count(this.int()?.trailing_zeros())),
        ("get_bit", 1, Reading, |_, this, index, _| get_bit(*this, index)),
        ("set_bit", 2, Changing, |_, this, index, bit| replace(this, with_bit(*this, index, bit)?)),
        ("to_float", 0, Reading, |_, this, _, _| Some(this.number()?.into())),
        ("to_int", 0, Reading, |_, this, _, _| to_int(*this)),
        ("sqrt", 0, Reading, |_, this, _, _| Some(this.float()?.sqrt().into())),
        ("floor", 0, Reading, |_, this, _, _| Some(this.float()?.floor().into())),
        ("ceiling", 0, Reading, |_, this, _, _| Some(this.float()?.ceil().into())),
        ("round", 0, Reading, |_, this, _, _| Some(this.float()?.round().into())),
        ("is_empty", 0, Reading, |_, this, _, _| Some((this.length()? == 0).into())),
        ("contains", 1, Reading, |heap, this, it, _| Some((find(heap, *this, it)? >= 0).into())),
        ("index_of", 1, Reading, |heap, this, item, _| Some(find(heap, *this, item)?.into())),
        ("sum", 0, Reading, |heap, this, _, _| sum(heap, *this)),
        ("min", 0, Reading, |heap, this, _, _| extreme(heap, *this, Ordering::Less)),
        ("max", 0, Reading, |heap, this, _, _| extreme(heap, *this, Ordering::Greater)),
        ("split", 0, Reading, |heap, this, _, _| split(heap, this)),
        ("get", 1, NoConstant, |heap, this, index, _| get(heap, *this, index)),
        ("extract", 1, NoConstant, |_, this, start, _| extract(this, start, i64::MAX.into())),
        ("extract", 2, NoConstant, |_, this, start, length| extract(this, start, length)),
        ("set", 2, Changing, set),
        ("append", 1, Changing, |heap, this, other, _| done(heap.append(this, other)?)),
        ("insert", 2, Changing, insert),
        ("pad", 2, Changing, pad),
        ("pop", 0, Changing, |heap, this, _, _| remove(heap, this, -1)),
        ("shift", 0, Changing, |heap, this, _, _| remove(heap, this, 0)),
        ("remove", 1, Changing, |heap, this, index, _| remove(heap, this, index.int()?)),
        ("clear", 0, Changing, |_, this, _, _| truncate(this, 0)),
        ("truncate", 1, Changing, |_, this, length, _| truncate(this, length.int()?)),
        ("reverse", 0, Changing, |heap, this, _, _| reverse(heap, this)),
        ("sort", 0, Changing, |heap, this, _, _| sort(heap, this)),
        ("dedup", 0, Changing, |heap, this, _, _| dedup(heap, this)),
        // The script host rewrites some code to call these three.
        ("$copy", 0, Reading, |_, this, _, _| Some(this.share())),
        ("$take", 0, Changing, |_, this, _, _| Some(std::mem::replace(this, PlainValue::UNIT))),
        ("$is_unset", 0, Reading, |_, this, _, _| Some((*this == PlainValue::UNIT).into())),
        ("is_int", 0, Prelude, |_, this, _, _| Some(this.int().is_some().into())),
        ("has_differences", 0, Prelude, |heap, this, _, _| has_differences(heap, *this)),
        ("as_options", 0, Prelude, |_, this, _, _| Some(this.share().with_kind(kind::OPTIONS))),
        ("as_run", 0, Prelude, |_, this, _, _| Some(this.share().with_kind(kind::RUN))),
    ]
};

fn done((): ()) -> Option<PlainValue> {
    Some(PlainValue::UNIT)
}

fn replace(this: &mut PlainValue, new: PlainValue) -> Option<PlainValue> {
    *this = new;
    Some(PlainValue::UNIT)
}

fn count(bits: u32) -> Option<PlainValue> {
    Some(i64::from(bits).into())
}

fn signed(
    this: PlainValue,
    int: fn(i64) -> Option<i64>,
    float: fn(f64) -> f64,
) -> Option<PlainValue> {
    match this.int() {
        Some(number) => Some(int(number)?.into()),
        None => Some(float(this.float()?).into()),
    }
}

/// `None` if it is too large for an integer.
pub fn gcd(a: i64, b: i64) -> Option<i64> {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a.try_into().ok()
}

fn to_int(this: PlainValue) -> Option<PlainValue> {
    let truncated = || this.float().filter(|number| number.abs() < 9e18).map(|it| it as i64);
    this.int().or_else(truncated).map(PlainValue::from)
}

fn numbers<'a>(heap: &'a Heap, array: PlainValue) -> Option<impl Iterator<Item = i64> + 'a> {
    Some(heap.integers(array)?.iter().map(|item| item.bits))
}

fn sum(heap: &Heap, array: PlainValue) -> Option<PlainValue> {
    numbers(heap, array)?.try_fold(0, i64::checked_add).map(PlainValue::from)
}

/// The first item that no other is `beyond`.
fn extreme(heap: &mut Heap, array: PlainValue, beyond: Ordering) -> Option<PlainValue> {
    let first = *heap.read(array)?.first()?;
    array
        .places()
        .try_fold(first, |best, at| operators::extreme(heap, best, heap.items[at], beyond))
}

/// Is it an array of integers that can be subtracted from one another without overflow?
fn has_differences(heap: &Heap, array: PlainValue) -> Option<PlainValue> {
    let is_small = |number: i64| number.unsigned_abs() < 1 << 62;
    Some(numbers(heap, array).is_some_and(|mut all| all.all(is_small)).into())
}

fn find(heap: &mut Heap, array: PlainValue, wanted: PlainValue) -> Option<i64> {
    let items = heap.read(array)?;
    // Most arrays are searched for an integer, and hold nothing else.
    let passed = items.iter().take_while(|item| item.ints(wanted).is_some_and(|(a, b)| a != b));
    for index in passed.count()..items.len() {
        if heap.equal(heap.items[array.places().start + index], wanted)? {
            return Some(index as i64);
        }
    }
    Some(-1)
}

fn split(heap: &mut Heap, states: &mut PlainValue) -> Option<PlainValue> {
    let mut numbers = 0;
    for &state in heap.read(*states).filter(|all| all.len() <= MAX_PILES)? {
        numbers += heap.integers(state).filter(|state| state.len() <= MAX_PILES)?.len();
    }
    heap.spend(numbers).map(|()| states.share().with_kind(kind::SPLIT))
}

/// The place that an index means, or the nearer end if it is out of range.
fn clamp(array: PlainValue, index: PlainValue) -> Option<usize> {
    let (length, index) = (array.length()?, index.int()?);
    Some(place(length, index).unwrap_or(if index < 0 { 0 } else { length }))
}

fn get(heap: &Heap, array: PlainValue, index: PlainValue) -> Option<PlainValue> {
    Some(heap.read(array)?.get(clamp(array, index)?).copied().unwrap_or(PlainValue::UNIT))
}

fn set(
    heap: &mut Heap,
    array: &mut PlainValue,
    index: PlainValue,
    item: PlainValue,
) -> Option<PlainValue> {
    let at = clamp(*array, index)?;
    heap.write(array)?.get_mut(at).map_or(Some(PlainValue::UNIT), |old| replace(old, item))
}

/// It shares the array's items.
fn extract(array: &mut PlainValue, start: PlainValue, length: PlainValue) -> Option<PlainValue> {
    let start = clamp(*array, start)?;
    let length = length.int()?.clamp(0, (array.length()? - start) as i64);
    Some(PlainValue::array(array.share().places().start + start, length as usize, 0))
}

fn insert(
    heap: &mut Heap,
    array: &mut PlainValue,
    index: PlainValue,
    item: PlainValue,
) -> Option<PlainValue> {
    let at = clamp(*array, index)?;
    heap.push(array, item)?;
    let items = heap.write(array)?;
    items.copy_within(at..items.len() - 1, at + 1);
    replace(&mut items[at], item)
}

fn pad(
    heap: &mut Heap,
    array: &mut PlainValue,
    wanted: PlainValue,
    item: PlainValue,
) -> Option<PlainValue> {
    let length = array.length()?;
    let wanted = usize::try_from(i32::try_from(wanted.int()?.max(length as i64)).ok()?).ok()?;
    heap.own(array, wanted - length)?;
    array.set_length(wanted);
    heap.write(array)?[length..].fill(item);
    done(heap.spend(wanted)?)
}

fn remove(heap: &mut Heap, array: &mut PlainValue, index: i64) -> Option<PlainValue> {
    let length = array.length()?;
    let Some(at) = place(length, index) else { return Some(PlainValue::UNIT) };
    let item = heap.read(*array)?[at];
    if at + 1 < length {
        heap.write(array)?.copy_within(at + 1.., at);
    }
    array.set_length(length - 1);
    Some(item)
}

fn truncate(array: &mut PlainValue, length: i64) -> Option<PlainValue> {
    array.set_length(length.clamp(0, array.length()? as i64) as usize);
    Some(PlainValue::UNIT)
}

fn reverse(heap: &mut Heap, array: &mut PlainValue) -> Option<PlainValue> {
    heap.write(array)?.reverse();
    Some(PlainValue::UNIT)
}

/// Sorts integers, or arrays of them.
fn sort(heap: &mut Heap, array: &mut PlainValue) -> Option<PlainValue> {
    if heap.integers(*array).is_some() {
        heap.write(array)?.sort_unstable_by_key(|item| item.bits);
        return Some(PlainValue::UNIT);
    }
    let mut items = heap.read(*array)?.to_vec();
    for &item in &items {
        heap.spend(heap.integers(item)?.len())?;
    }
    items.sort_unstable_by(|&a, &b| heap.order(a, b).unwrap_or(Ordering::Equal));
    heap.write(array)?.copy_from_slice(&items);
    Some(PlainValue::UNIT)
}

fn dedup(heap: &mut Heap, array: &mut PlainValue) -> Option<PlainValue> {
    heap.own(array, 0)?;
    let (start, mut kept) = (array.places().start, 0);
    for at in array.places() {
        if kept == 0 || !heap.equal(heap.items[start + kept - 1], heap.items[at])? {
            heap.items[start + kept] = heap.items[at];
            kept += 1;
        }
    }
    truncate(array, kept as i64)
}
