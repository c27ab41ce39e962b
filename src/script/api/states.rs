//! The states of scripted games.

use rhai::{Array, Dynamic};

use super::builder::Api;
use crate::game::{MAX_PILES, NotationError, State};
use crate::script::error::{Problem, RhaiResult, Wanted};
use crate::script::values::Split;

impl Split {
    pub fn to_array(&self) -> Array {
        self.0.iter().map(|state| write_state(state)).collect()
    }
}

pub(in crate::script) fn write_state(state: &[i64]) -> Dynamic {
    state.iter().copied().map(Dynamic::from_int).collect::<Array>().into()
}

pub(in crate::script) fn read_state(value: &Dynamic) -> Result<State, Problem> {
    let mut state = Vec::new();
    read_state_into(value, &mut state).map(|()| state)
}

pub(in crate::script) fn read_state_into(
    value: &Dynamic,
    state: &mut State,
) -> Result<(), Problem> {
    let wrong = |value: &Dynamic| Problem::wrong(Wanted::State, value);
    let numbers = value.as_array_ref().map_err(|_| wrong(value))?;
    check_width(&numbers)?;
    state.clear();
    state.reserve_exact(numbers.len());
    for number in numbers.iter() {
        state.push(number.as_int().map_err(|_| wrong(number))?);
    }
    Ok(())
}

/// Anything wider could be written in a save but not read back.
fn check_width(items: &Array) -> Result<(), Problem> {
    if items.len() > MAX_PILES { Err(NotationError::TooManyPiles.into()) } else { Ok(()) }
}

pub(super) fn register(api: &mut Api) {
    api.function("split", |states: &mut Array| -> RhaiResult<Split> {
        check_width(states)?;
        Ok(Split(states.iter().map(read_state).collect::<Result<_, _>>()?))
    });
}
