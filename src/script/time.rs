//! A script's own clock. It stands still while the program is suspended.

use rhai::{Dynamic, FuncRegistration, Module};

use super::error::RhaiResult;
use crate::machine::clock::{self, Instant};

pub(super) fn register(module: &mut Module) {
    let timestamp = || Dynamic::from_timestamp(clock::now());
    FuncRegistration::new("timestamp").with_volatility(true).set_into_module(module, timestamp);
    for name in [FuncRegistration::new("elapsed"), FuncRegistration::new_getter("elapsed")] {
        name.with_volatility(true).set_into_module(module, elapsed);
    }
}

fn elapsed(since: Instant) -> RhaiResult<f64> {
    let time = clock::now().checked_duration_since(since);
    Ok(time.ok_or("That timestamp is later than now")?.as_secs_f64())
}
