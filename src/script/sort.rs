//! The order of values, and sorting. rhai's own sort cannot order arrays, swallows the errors of a
//! script's comparison, and panics if that contradicts itself.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, FnPtr, FuncRegistration, Module, NativeCallContext};

use super::error::{Problem, RhaiResult, Wanted};

pub(super) fn register(module: &mut Module) {
    for name in ["sort", "sort_by"] {
        FuncRegistration::new(name).with_purity(false).set_into_module(
            module,
            |context: NativeCallContext, array: &mut Array, compare: FnPtr| -> RhaiResult<()> {
                *array = sorted(context, array, compare)?;
                Ok(())
            },
        );
    }
    for name in ["order", "order_by"] {
        FuncRegistration::new(name).set_into_module(module, sorted);
    }
    for (ending, first) in [("", Ordering::Less), ("_desc", Ordering::Greater)] {
        let order = move |array: &mut Array| in_order(array.clone(), first);
        FuncRegistration::new(format!("order{ending}")).set_into_module(module, order);
        FuncRegistration::new(format!("sort{ending}")).with_purity(false).set_into_module(
            module,
            move |array: &mut Array| -> RhaiResult<()> {
                if array.iter().all(Dynamic::is_int) {
                    array.sort_unstable_by_key(|item| item.as_int().unwrap_or_default());
                    if first.is_gt() {
                        array.reverse();
                    }
                } else {
                    *array = order(array)?;
                }
                Ok(())
            },
        );
    }
}

/// Any number, as a decimal one.
pub(super) fn decimal(value: &Dynamic) -> Option<f64> {
    value.as_float().or_else(|_| value.as_int().map(|number| number as f64)).ok()
}

/// Numbers, text, characters, truth values and arrays each have an order among their own kind.
pub(super) fn compare(a: &Dynamic, b: &Dynamic) -> Result<Ordering, Problem> {
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        Ok(a.cmp(&b))
    } else if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        compare_arrays(&a, &b)
    } else if let (Some(a), Some(b)) = (decimal(a), decimal(b)) {
        Ok(a.partial_cmp(&b).unwrap_or(Ordering::Equal))
    } else if let (Ok(a), Ok(b)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
        Ok(a.as_str().cmp(b.as_str()))
    } else if let (Ok(a), Ok(b)) = (a.as_char(), b.as_char()) {
        Ok(a.cmp(&b))
    } else if let (Ok(a), Ok(b)) = (a.as_bool(), b.as_bool()) {
        Ok(a.cmp(&b))
    } else if a.is_unit() && b.is_unit() {
        Ok(Ordering::Equal)
    } else {
        Err(Problem::Unsortable)
    }
}

/// Dictionary order: the first difference decides, and an array comes before any that it begins.
pub(super) fn compare_arrays(a: &Array, b: &Array) -> Result<Ordering, Problem> {
    let mut orders = a.iter().zip(b).map(|(a, b)| compare(a, b));
    let difference = orders.find(|order| !matches!(order, Ok(Ordering::Equal)));
    difference.unwrap_or(Ok(a.len().cmp(&b.len())))
}

fn in_order(items: Array, first: Ordering) -> RhaiResult<Array> {
    merge_sort(items, &|a, b| Ok(compare(a, b)? == first))
}

fn sorted(context: NativeCallContext, array: &mut Array, compare: FnPtr) -> RhaiResult<Array> {
    let before = |a: &Dynamic, b: &Dynamic| -> RhaiResult<bool> {
        let order = compare.call_raw(&context, None, [a.clone(), b.clone()])?;
        let less = order.as_int().map(|order| order < 0).or_else(|_| order.as_bool());
        less.map_err(|_| Problem::wrong(Wanted::Order, &order).into())
    };
    let sorted = merge_sort(array.clone(), &before)?;
    for pair in sorted.windows(2) {
        if before(&pair[1], &pair[0])? && !before(&pair[0], &pair[1])? {
            return Err(Problem::InconsistentOrder.into());
        }
    }
    Ok(sorted)
}

fn merge_sort(
    mut items: Array,
    before: &dyn Fn(&Dynamic, &Dynamic) -> RhaiResult<bool>,
) -> RhaiResult<Array> {
    if items.len() < 2 {
        return Ok(items);
    }
    let mut merged = Array::with_capacity(items.len());
    let mut right = merge_sort(items.split_off(items.len() / 2), before)?.into_iter().peekable();
    for item in merge_sort(items, before)? {
        while right.peek().map_or(Ok(false), |next| before(next, &item))? {
            merged.extend(right.next());
        }
        merged.push(item);
    }
    merged.extend(right);
    Ok(merged)
}
