//! Sums, extremes, text and order of arrays, for scripts.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, NativeCallContext};

use super::builder::Api;
use crate::script::error::{Problem, RhaiResult, Wanted};
use crate::script::guard;
use crate::script::sort::{compare, compare_arrays, decimal};

/// An integer, until a decimal number is added.
fn sum(items: &mut Array) -> RhaiResult<Dynamic> {
    let mut total = Dynamic::ZERO;
    for item in items.iter() {
        total = if let (Ok(total), Ok(item)) = (total.as_int(), item.as_int()) {
            total.checked_add(item).ok_or(Problem::Overflow)?.into()
        } else {
            let both = decimal(&total).zip(decimal(item));
            let (total, item) = both.ok_or_else(|| Problem::wrong(Wanted::Number, item))?;
            (total + item).into()
        };
    }
    Ok(total)
}

/// The first item that no other is `beyond`.
fn extreme(items: &Array, name: &'static str, beyond: Ordering) -> RhaiResult<Dynamic> {
    let (mut best, rest) = items.split_first().ok_or(Problem::NoItems(name))?;
    for item in rest {
        if compare(item, best)? == beyond {
            best = item;
        }
    }
    Ok(best.clone())
}

fn join(context: NativeCallContext, items: &mut Array, between: &str) -> RhaiResult<String> {
    let mut text = String::new();
    for (index, item) in items.iter_mut().enumerate() {
        let shown = context.call_native_fn_raw("to_string", true, &mut [item])?.to_string();
        guard::reserve((between.len() + shown.len()) as u64)?;
        text.extend([if index > 0 { between } else { "" }, &shown]);
    }
    Ok(text)
}

pub(super) fn register(api: &mut Api) {
    api.function("sum", sum);
    for (name, beyond) in [("min", Ordering::Less), ("max", Ordering::Greater)] {
        api.function(name, move |items: &mut Array| extreme(items, name, beyond));
        api.function(name, move |left: Array, right: Array| {
            extreme(&vec![left.into(), right.into()], name, beyond)
        });
    }
    api.function("join", join);
    api.function("join", |context: NativeCallContext, items: &mut Array, between: char| {
        join(context, items, &between.to_string())
    });
    let tests: [fn(Ordering) -> bool; 4] =
        [Ordering::is_lt, Ordering::is_le, Ordering::is_gt, Ordering::is_ge];
    for (operator, holds) in ["<", "<=", ">", ">="].into_iter().zip(tests) {
        api.function(operator, move |left: &mut Array, right: Array| -> RhaiResult<bool> {
            Ok(holds(compare_arrays(left, &right)?))
        });
    }
}
