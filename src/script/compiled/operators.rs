//! rhai's operators, beyond the common cases that the machine does itself.

use std::cmp::Ordering;

use super::code::test;
use super::value::{Heap, PlainValue, kind, place};

pub(super) fn floats(
    a: PlainValue,
    b: PlainValue,
    operator: fn(f64, f64) -> f64,
) -> Option<PlainValue> {
    Some(operator(a.number()?, b.number()?).into())
}

pub(super) fn bools(
    a: PlainValue,
    b: PlainValue,
    operator: fn(bool, bool) -> bool,
) -> Option<PlainValue> {
    Some(operator(a.bool()?, b.bool()?).into())
}

pub(super) fn add(heap: &mut Heap, a: PlainValue, b: PlainValue) -> Option<PlainValue> {
    let Some(length) = a.length() else { return floats(a, b, |a, b| a + b) };
    let mut sum = heap.copy(a, length + b.length()?)?;
    heap.append(&mut sum, b).map(|()| sum)
}

/// `a += b`
pub(super) fn increase(heap: &mut Heap, mut a: PlainValue, b: PlainValue) -> Option<PlainValue> {
    match (a.kind(), b.kind()) {
        (kind::ARRAY, kind::ARRAY) => heap.append(&mut a, b).map(|()| a),
        (kind::ARRAY, _) => heap.push(&mut a, b).map(|()| a),
        _ => floats(a, b, |a, b| a + b),
    }
}

/// A negative count shifts the other way.
pub(super) fn shift_left(number: i64, count: i64) -> i64 {
    match count {
        0..64 => number << count,
        64.. => 0,
        _ => number >> count.unsigned_abs().min(63),
    }
}

pub(super) fn shift_right(number: i64, count: i64) -> i64 {
    if count >= 0 { number >> count.min(63) } else { shift_left(number, count.saturating_neg()) }
}

pub(super) fn get_bit(number: PlainValue, index: PlainValue) -> Option<PlainValue> {
    Some((number.int()? >> place(64, index.int()?)? & 1 == 1).into())
}

pub(super) fn with_bit(
    number: PlainValue,
    index: PlainValue,
    bit: PlainValue,
) -> Option<PlainValue> {
    let at = place(64, index.int()?)?;
    Some((number.int()? & !(1 << at) | i64::from(bit.bool()?) << at).into())
}

#[inline]
pub(super) fn passes(test: u8, order: Ordering) -> bool {
    test >> (order as i8 + 1) & 1 == 1
}

/// Compares two values that are not both integers. Those with no order are given up, since the
/// compiler takes "not less" for "at least".
pub(super) fn compare(heap: &mut Heap, test: u8, a: PlainValue, b: PlainValue) -> Option<bool> {
    if let (Some(a), Some(b), 0) = (a.number(), b.number(), test & test::CASE) {
        // rhai takes floats that are very near for equal.
        let is_clear = a == b || (a - b).abs() > 1e-9 * a.abs().max(b.abs()).max(1.0);
        return a.partial_cmp(&b).filter(|_| is_clear && a.is_finite()).map(|it| passes(test, it));
    }
    if passes(test, Ordering::Less) == passes(test, Ordering::Greater) {
        return Some(heap.equal(a, b)? == passes(test, Ordering::Equal));
    }
    heap.spend(a.length()? + b.length()?)?;
    Some(passes(test, heap.order(a, b)?))
}

/// The first of two integers, or two arrays of them, unless the second is `beyond` it.
#[inline]
pub(super) fn extreme(
    heap: &mut Heap,
    a: PlainValue,
    b: PlainValue,
    beyond: Ordering,
) -> Option<PlainValue> {
    let order = match b.ints(a) {
        Some((b, a)) => b.cmp(&a),
        None => heap.spend(a.length()? + b.length()?).and_then(|()| heap.order(b, a))?,
    };
    Some(if order == beyond { b } else { a })
}

/// How many numbers a range has. One that would overflow on its last step is given up.
pub(super) fn turns(from: i64, end: i64, step: i64) -> Option<i64> {
    end.checked_add(step)?;
    let distance = end.checked_sub(from)?.checked_mul(step.signum())?.max(0);
    match step {
        0 => None,
        1 | -1 => Some(distance),
        _ => Some(distance.unsigned_abs().div_ceil(step.unsigned_abs()) as i64),
    }
}
