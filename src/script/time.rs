//! A script's own clock. It stands still while the program is suspended, and a repeated call reads
//! the same times as the first.

use rhai::{Dynamic, FuncRegistration, Module};

use super::error::RhaiResult;
use super::guard;
use crate::machine::clock::{self, Instant};

pub(super) fn register(module: &mut Module) {
    let timestamp = || guard::input(Dynamic::from_timestamp(clock::now()));
    FuncRegistration::new("timestamp").with_volatility(true).set_into_module(module, timestamp);
    for name in [FuncRegistration::new("elapsed"), FuncRegistration::new_getter("elapsed")] {
        name.with_volatility(true).set_into_module(module, elapsed);
    }
}

fn elapsed(since: Instant) -> RhaiResult<Dynamic> {
    let seconds = clock::now().checked_duration_since(since).map(|time| time.as_secs_f64());
    let seconds = guard::input(seconds.map_or(Dynamic::UNIT, Dynamic::from_float))?;
    if seconds.is_unit() { Err("That timestamp is later than now".into()) } else { Ok(seconds) }
}
