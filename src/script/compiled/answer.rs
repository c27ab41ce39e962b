//! Reading what a hook gives. Anything of the wrong shape is left for rhai to name.

use super::value::{Heap, PlainValue, kind};
use crate::game::{MAX_PILES, OptionList, State};

/// A list no longer than this, in words or options, is not worth showing to the watch.
const SHORT: usize = 1 << 12;

fn numbers<'a>(
    heap: &'a Heap,
    state: PlainValue,
) -> Option<impl ExactSizeIterator<Item = i64> + Clone + 'a> {
    let items = heap.integers(state).filter(|items| items.len() <= MAX_PILES)?;
    Some(items.iter().map(|item| item.bits))
}

/// The items of a kind that was checked when it was made.
fn items<'a>(heap: &'a Heap, value: PlainValue) -> &'a [PlainValue] {
    &heap.items[value.places()]
}

fn checked_numbers<'a>(
    heap: &'a Heap,
    state: PlainValue,
) -> impl ExactSizeIterator<Item = i64> + Clone + 'a {
    items(heap, state).iter().map(|item| item.bits)
}

pub(super) fn options(heap: &mut Heap, answer: PlainValue) -> Option<OptionList> {
    if !matches!(answer.kind(), kind::ARRAY | kind::OPTIONS) {
        return None;
    }
    // Options are usually alike, so the last gives the size of all.
    let all = items(heap, answer);
    let width = all.last().and_then(|last| last.length()).unwrap_or(4);
    let mut list = OptionList::with_room(all.len().min(SHORT), width.min(32));
    add_all(heap, answer, &mut list)?;
    // A long run takes no room here, but whoever lists the moves will write it out.
    if list.count() > (list.runs().len() + SHORT) as u64 {
        heap.ask_watch(list.bytes_written_out())?;
    }
    Some(list)
}

fn add_all(heap: &mut Heap, options: PlainValue, list: &mut OptionList) -> Option<()> {
    let mut allowed = list.bytes().max(8 * SHORT as u64);
    for at in options.places() {
        let option = heap.items[at];
        match option.kind() {
            kind::ARRAY => list.add_states([numbers(heap, option)?]),
            kind::SPLIT => {
                let states = items(heap, option);
                if states.len() > 8 {
                    let words: usize = states.iter().map(|state| state.places().len()).sum();
                    if words > SHORT {
                        heap.ask_watch(list.bytes() + 16 * words as u64)?;
                    }
                }
                list.add_states(items(heap, option).iter().map(|&it| checked_numbers(heap, it)));
            }
            kind::OPTIONS => add_all(heap, option, list)?,
            kind::RUN => {
                let &[count, states, steps] = items(heap, option) else { return None };
                let pairs = items(heap, states).iter().zip(items(heap, steps));
                let both = |(&state, &steps)| {
                    checked_numbers(heap, state).zip(checked_numbers(heap, steps))
                };
                list.add_run(count.int()?.max(0) as u64, pairs.map(both));
            }
            _ => return None,
        }
        // Options can share their items, so the list can be far larger than the heap.
        if list.bytes() > allowed {
            allowed = list.bytes();
            heap.ask_watch(allowed)?;
        }
    }
    Some(())
}

/// One state or those of a split, or `Some(None)` for `()`.
pub(super) fn states(heap: &mut Heap, answer: PlainValue) -> Option<Option<Vec<State>>> {
    match answer.kind() {
        kind::UNIT => Some(None),
        kind::SPLIT => {
            let words: usize = items(heap, answer).iter().map(|state| state.places().len()).sum();
            if words > SHORT {
                heap.ask_watch(8 * words as u64)?;
            }
            let state = |&state| checked_numbers(heap, state).collect();
            Some(Some(items(heap, answer).iter().map(state).collect()))
        }
        _ => Some(Some(vec![numbers(heap, answer)?.collect()])),
    }
}
