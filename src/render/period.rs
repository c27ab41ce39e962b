//! Periods, proven or only seen.

use super::reply::Reply;
use super::sequence::{name, noun, place};
use super::words::counted;
use crate::game::{PositionSeries, Rule};
use crate::solver::{Period, PeriodSearch};

pub fn period(series: &PositionSeries, rule: Rule, search: PeriodSearch) -> Reply {
    let PeriodSearch { proven, seen, looked_to } = search;
    let phrase = |Period { period, preperiod, saltus }| {
        let saltus = if saltus > 0 { format!(" with saltus {saltus}") } else { String::new() };
        format!("period {period}{saltus}, from {}", place(series, preperiod))
    };
    let name = name(series);
    let words = match proven {
        Some(found) if rule == Rule::Misere => say!(
            "Under misère, {} has {} on.\nIts quotient proves that heaps a period apart have the same winner, in any sum of its heaps.",
            name,
            phrase(found)
        ),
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
                    "So far the {}s show {} on.\nThat pattern is unproven, and no answer relies on it.",
                    noun(rule),
                    phrase(seen)
                )
            };
            let under = if rule == Rule::Misere { " under misère" } else { "" };
            let further = match series.range() {
                Some(range) if looked_to < range.last => "Later misère nimbers are out of reach.",
                Some(_) if seen.is_none() => "None is seen either. A longer range may show one.",
                Some(_) => "",
                None => "To look further, add a larger heap to the command.",
            };
            say!("No period is proven for {}{under} up to {}.", name, place(series, looked_to))
                + seen.map(pattern).unwrap_or_default()
                + Reply::of(further).when(!further.is_empty())
        }
    };
    words
        .with("period", proven.map(|found| found.period))
        .with("preperiod", proven.map(|found| found.preperiod))
        .with("saltus", proven.map(|found| found.saltus))
        .with("unproven", seen)
}
