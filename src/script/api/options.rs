//! Helpers that make many options of a game at once.

use rhai::{Array, Dynamic};

use super::builder::Api;
use super::numbers::natural;
use super::states::{read_state, write_state};
use crate::game::OptionList;
use crate::script::error::{Problem, RhaiResult, Wanted};
use crate::script::guard;
use crate::script::values::{Options, Split};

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

fn multiples(state: Dynamic, steps: Array) -> RhaiResult<Options> {
    let (state, mut list) = (read_state(&state)?, OptionList::default());
    reserve(steps.len() as u64, state.len())?;
    if steps.first().is_some_and(Dynamic::is_int) {
        add_multiples(&mut list, &state, &steps.into())?;
    } else {
        steps.iter().try_for_each(|step| add_multiples(&mut list, &state, step))?;
    }
    Ok(Options(list))
}

/// Refuses runs that would take the script past its memory. A few need no check.
fn reserve(runs: u64, width: usize) -> RhaiResult<()> {
    match runs.saturating_mul(16 * width as u64 + 24) {
        ..4096 => Ok(()),
        bytes => guard::reserve(bytes),
    }
}

/// The first `count` splits of a heap, from the most uneven.
fn splits(heap: i64, count: i64) -> Options {
    let mut list = OptionList::default();
    let heaps = [(heap.saturating_sub(1), -1), (1, 1)];
    list.add_run(count.max(0) as u64, heaps.map(std::iter::once));
    Options(list)
}

fn cuts(state: Dynamic, index: i64, least: i64) -> RhaiResult<Options> {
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
    Ok(Options(list))
}

fn clearings(mask: i64, patterns: &Array) -> RhaiResult<Options> {
    let mut list = OptionList::default();
    for pattern in patterns {
        let pair = || <[i64; 2]>::try_from(read_state(pattern).ok()?).ok();
        let bits = pattern.as_int().ok().map(|bits| [bits; 2]).or_else(pair);
        let [needed, cleared] = bits.ok_or_else(|| Problem::wrong(Wanted::Pattern, pattern))?;
        if mask & needed == needed && mask & cleared != 0 {
            list.add(&[[mask & !cleared]]);
        }
    }
    Ok(Options(list))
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
    api.add(
        [
            "fn multiples(state: Array, steps: Array) -> Options",
            "Every way to take a step from a state once, twice and so on, while no number that \
             falls goes below 0. Give one step, or an array of them.",
            "multiples([2, 1], [[1, 0], [1, 1]]).to_array()",
            "[[1, 1], [0, 1], [1, 0]]",
        ],
        |state: Array, steps: Array| multiples(state.into(), steps),
    );
    api.add(
        [
            "fn splits(heap: int) -> Options",
            "Every split of a heap into two independent heaps of 1 or more.",
            "splits(4).len()",
            "2",
        ],
        |heap: i64| splits(heap, heap / 2),
    );
    api.add(
        [
            "fn unequal_splits(heap: int) -> Options",
            "Every split of a heap into two independent heaps of different sizes.",
            "unequal_splits(4).to_array()[0]",
            "split([[3], [1]])",
        ],
        |heap: i64| splits(heap, heap.saturating_sub(1) / 2),
    );
    api.add(
        [
            "fn cuts(state: Array, index: int, least: int) -> Options",
            "Every way to lower the number at an index, counted from 0, to the least or more. \
             Later numbers are cut down to the same size, and zeros at the end go.",
            "cuts([3, 2, 2], 1, 0).to_array()",
            "[[3], [3, 1, 1]]",
        ],
        |state: Array, index: i64, least: i64| cuts(state.into(), index, least),
    );
    api.add(
        [
            "fn clearings(mask: int, patterns: Array) -> Options",
            "For a state of one mask, every way to clear a pattern whose bits are all set. A \
             pattern may also be a pair: the bits that must be set, and the bits to clear.",
            "clearings(0b0111, [0b0011, 0b1100, [0b0100, 0b1110]]).to_array()",
            "[[4], [1]]",
        ],
        |mask: i64, patterns: Array| clearings(mask, &patterns),
    );
    api.add(
        [
            "fn groups(mask: int, stride: int) -> Array",
            "The connected groups of a board held as bits, each shifted down to bit 0. Bits touch \
             if they are 1 or the stride apart, so give each row a spare bit at its end.",
            "groups(0b0100_0101, 4)",
            "[1, 17]",
        ],
        groups,
    );
    api.add(
        [
            "fn len(options: Options) -> int",
            "How many options a helper has made.",
            "multiples([1000], [3]).len()",
            "333",
        ],
        |options: &mut Options| options.0.count().min(i64::MAX as u64) as i64,
    );
    api.add(
        [
            "fn to_array(options: Options) -> Array",
            "A helper's options one by one, to filter or change. Leaving them as they are is faster.",
            "multiples([5], [2]).to_array()",
            "[[3], [1]]",
        ],
        |options: &mut Options| -> RhaiResult<Array> {
            guard::reserve(options.0.bytes_written_out().saturating_mul(2))?;
            let each = options.0.written_out().into_iter().map(|states| match &states[..] {
                [state] => write_state(state),
                _ => Dynamic::from(Split(states)),
            });
            Ok(each.collect())
        },
    );
}
