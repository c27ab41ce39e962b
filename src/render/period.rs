//! Periods, proven or only seen.

use super::family::game_name;
use super::reply::Reply;
use super::words::counted;
use crate::game::HeapSeries;
use crate::solver::{Period, PeriodSearch};

fn phrase(Period { period, preperiod, saltus }: Period) -> String {
    let saltus = if saltus > 0 { format!(" with saltus {saltus}") } else { String::new() };
    format!("period {period}{saltus}, from heap {preperiod}")
}

pub fn period(series: &HeapSeries, search: PeriodSearch) -> Reply {
    let PeriodSearch { proven, seen, looked_to } = search;
    let name = game_name(series.name());
    let words = match proven {
        Some(found @ Period { saltus: 0, .. }) => say!(
            "{} has {} on.\nThe periodicity theorem proves it for every larger heap.",
            name,
            phrase(found)
        ),
        Some(found @ Period { period, saltus, .. }) => say!(
            "{} has {} on.\nAdding {} to a heap adds {saltus} to its nimber.\nThat is proven for every larger heap.",
            name,
            phrase(found),
            counted(period, "stick")
        ),
        None => {
            let pattern = |seen| {
                say!(
                    "So far the nimbers show {} on.\nThat pattern is unproven, and no answer relies on it.",
                    phrase(seen)
                )
            };
            say!("No period is proven for {} up to heap {looked_to}.", name)
                + seen.map(pattern).unwrap_or_default()
                + say!("To look further, add a larger heap to the command.")
        }
    };
    words
        .with("period", proven.map(|found| found.period))
        .with("preperiod", proven.map(|found| found.preperiod))
        .with("saltus", proven.map(|found| found.saltus))
        .with("unproven", seen)
}
