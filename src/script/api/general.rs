//! Chance, speech and arguments, for scripts.

use rhai::{Array, Dynamic};

use super::builder::Api;
use crate::script::error::{Problem, RhaiResult};
use crate::script::{guard, names, output};

/// Uniform below `bound`, from the running script's dice.
pub(super) fn draw(bound: u128) -> Result<u128, Problem> {
    guard::with_frame(|frame| Some(frame.dice.as_mut()?.below(bound)))?.ok_or(Problem::RandomRules)
}

pub(in crate::script) fn say(text: &str) {
    guard::note_outside_call();
    if let Ok(host) = guard::host() {
        names::plain(text).trim_end_matches('\n').split('\n').for_each(|line| host.say(line));
    }
}

pub(super) fn register(api: &mut Api) {
    api.function("random", |low: i64, high: i64| -> RhaiResult<i64> {
        if low > high {
            return Err(Problem::EmptyRange(low, high).into());
        }
        Ok(low.wrapping_add_unsigned(draw(u128::from(high.abs_diff(low)) + 1)? as u64))
    });
    api.function("random_float", || -> RhaiResult<f64> {
        const STEPS: u128 = 1 << f64::MANTISSA_DIGITS;
        Ok(draw(STEPS)? as f64 / STEPS as f64)
    });
    api.function("shuffle", |items: &mut Array| -> RhaiResult<Array> {
        guard::with_frame(|frame| frame.dice.as_mut().map(|dice| dice.shuffle(items)))?
            .ok_or(Problem::RandomRules)?;
        Ok(items.clone())
    });
    api.function("pick", |items: &mut Array| -> RhaiResult<Dynamic> {
        let index = draw(items.len() as u128)? as usize;
        Ok(items.get(index).cloned().ok_or(Problem::NothingToPick)?)
    });
    api.function("say", |value: Dynamic| match value.as_immutable_string_ref() {
        Ok(text) => say(&text),
        Err(_) => say(&output::line(&value)),
    });
    api.function("args", || -> RhaiResult<Array> {
        Ok(guard::with_frame(|frame| frame.args.clone())?)
    });
    // A policy's arguments are numbers already, and the same line should read those of `run`.
    api.function("parse_int", |number: i64| number);
    api.function("parse_float", |number: i64| number as f64);
    api.function("parse_float", |number: f64| number);
}
