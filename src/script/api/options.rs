//! Helpers that make many options of a game at once.

use rhai::{Array, Dynamic};

use super::builder::Api;
use super::numbers::natural;
use super::states::{read_state, write_state};
use crate::game::OptionList;
use crate::script::error::{Problem, RhaiResult, Wanted};
use crate::script::guard;
use crate::script::values::{HelperOptions, Split};

fn add_multiples(list: &mut OptionList, state: &[i64], step: &Dynamic) -> RhaiResult<()> {
    let wrong = || Problem::wrong(Wanted::Step, step);
    let numbers = step.as_array_ref().ok().filter(|all| all.len() == state.len());
    let numbers = numbers.ok_or_else(wrong)?;
    let takes = numbers.iter().map(|take| take.as_int().unwrap_or(-1));
    let pairs = state.iter().copied().zip(takes);
    let most = pairs.clone().filter(|&(_, take)| take > 0).map(|(has, take)| has / take).min();
    let most = most.filter(|_| pairs.clone().all(|(_, take)| take >= 0)).ok_or_else(wrong)?;
    list.add_run(most.max(0) as u64, [pairs.map(|(has, take)| (has - take, -take))]);
    Ok(())
}

fn multiples(state: Dynamic, steps: Array) -> RhaiResult<HelperOptions> {
    let (state, mut list) = (read_state(&state)?, OptionList::default());
    reserve(steps.len() as u64, state.len())?;
    if steps.first().is_some_and(Dynamic::is_int) {
        add_multiples(&mut list, &state, &steps.into())?;
    } else {
        steps.iter().try_for_each(|step| add_multiples(&mut list, &state, step))?;
    }
    Ok(HelperOptions(list))
}

/// Refuses runs that would take the script past its memory. A few need no check.
fn reserve(runs: u64, width: usize) -> RhaiResult<()> {
    match runs.saturating_mul(16 * width as u64 + 24) {
        ..4096 => Ok(()),
        bytes => guard::reserve(bytes),
    }
}

/// The first `count` splits of a heap, from the most uneven.
fn splits(heap: i64, count: i64) -> HelperOptions {
    let mut list = OptionList::default();
    let heaps = [(heap.saturating_sub(1), -1), (1, 1)];
    list.add_run(count.max(0) as u64, heaps.map(std::iter::once));
    HelperOptions(list)
}

fn cuts(state: Dynamic, index: i64, least: i64) -> RhaiResult<HelperOptions> {
    let (state, mut list) = (read_state(&state)?, OptionList::default());
    let at = usize::try_from(index).ok().filter(|&at| at < state.len());
    let at = at.ok_or(Problem::Index { index, length: state.len() })?;
    let least = natural(&least.into())? as i64;
    reserve(state[at].saturating_sub(least).max(0) as u64, state.len())?;
    let mut left = Vec::new();
    for most in least..state[at] {
        left.clone_from(&state);
        left[at..].iter_mut().for_each(|number| *number = most.min(*number));
        while left.pop_if(|last| *last == 0).is_some() {}
        list.add(&[&left]);
    }
    Ok(HelperOptions(list))
}

fn clearings(mask: i64, patterns: &Array) -> RhaiResult<HelperOptions> {
    let mut list = OptionList::default();
    for pattern in patterns {
        let pair = || <[i64; 2]>::try_from(read_state(pattern).ok()?).ok();
        let bits = pattern.as_int().ok().map(|bits| [bits; 2]).or_else(pair);
        let [needed, cleared] = bits.ok_or_else(|| Problem::wrong(Wanted::Pattern, pattern))?;
        if mask & needed == needed && mask & cleared != 0 {
            list.add(&[[mask & !cleared]]);
        }
    }
    Ok(HelperOptions(list))
}

/// The connected groups of a mask's bits, where bits touch if they are 1 or `stride` apart.
fn groups(mask: i64, stride: i64) -> RhaiResult<Array> {
    let (mut left, stride) = (natural(&mask.into())?, natural(&stride.into())?.min(64) as u32);
    let mut found = Array::new();
    while left != 0 {
        let (mut group, mut grown) = (0, 1_u64 << left.trailing_zeros());
        while grown != group {
            group = grown;
            let rows = group.unbounded_shl(stride) | group.unbounded_shr(stride);
            grown = (group | group << 1 | group >> 1 | rows) & left;
        }
        left ^= group;
        found.push(Dynamic::from_int((group >> group.trailing_zeros()) as i64));
    }
    Ok(found)
}

pub(super) fn register(api: &mut Api) {
    api.function("multiples", |state: Array, steps: Array| multiples(state.into(), steps));
    api.function("splits", |heap: i64| splits(heap, heap / 2));
    api.function("unequal_splits", |heap: i64| splits(heap, heap.saturating_sub(1) / 2));
    api.function("cuts", |state: Array, index: i64, least: i64| cuts(state.into(), index, least));
    api.function("clearings", |mask: i64, patterns: Array| clearings(mask, &patterns));
    api.function("groups", groups);
    api.function("len", |options: &mut HelperOptions| {
        options.0.count().min(i64::MAX as u64) as i64
    });
    api.function("to_array", |options: &mut HelperOptions| -> RhaiResult<Array> {
        guard::reserve(options.0.bytes_written_out().saturating_mul(2))?;
        let each = options.0.written_out().into_iter().map(|states| match &states[..] {
            [state] => write_state(state),
            _ => Dynamic::from(Split(states)),
        });
        Ok(each.collect())
    });
}
