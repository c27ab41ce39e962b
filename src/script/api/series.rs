//! Sequences, tables and periods, for scripts.

use rhai::{Array, Dynamic, Map};
use rustc_hash::FxHashMap;

use super::builder::{Api, map, number};
use super::numbers::{heap_series, natural};
use crate::english::split_ranges;
use crate::game::{
    LetterError, LetterRange, Nimber, NotationError, PositionPattern, PositionSeries,
    PositionTable, Rule, TwoNumberGame,
};
use crate::script::error::{Problem, RhaiResult};
use crate::script::{guard, output};
use crate::solver::{MAX_TABLE_VALUES, Period, seen_in};
use crate::text::fold;

const VALUE_BYTES: u64 = size_of::<Dynamic>() as u64;

/// The text without its rule and its ranges. The rule is normal play unless one is named.
fn read(text: &str) -> RhaiResult<(String, Rule, Vec<LetterRange>)> {
    // Parsing holds many bytes for each one of the text.
    guard::reserve(text.len() as u64 * 64)?;
    let (ranges, text) = split_ranges(&fold(text)).map_err(Problem::from)?;
    let (rule, text) = Rule::split_from(&text);
    Ok((text, rule.unwrap_or(Rule::Normal), ranges))
}

/// A game's heaps up to `last`, or else a position with a letter and its range.
fn series(text: &str, last: Option<i64>) -> RhaiResult<(PositionSeries, Rule, Option<u64>)> {
    let (text, rule, ranges) = read(text)?;
    if ranges.is_empty() {
        let last = last.map(|last| natural(&last.into())).transpose()?;
        return Ok((PositionSeries::Heaps(heap_series(&text)?), rule, last));
    } else if last.is_some() {
        return Err(Problem::TwoRanges.into());
    }
    let series = PositionSeries::of_pattern(&text, &ranges, &*guard::host()?);
    Ok(series.map(|(series, last)| (series, rule, Some(last))).map_err(Problem::from)?)
}

fn array(values: Vec<Option<Nimber>>) -> impl Iterator<Item = Dynamic> {
    values.into_iter().map(|value| number(value.map(|value| value.0)))
}

fn sequence(text: &str, last: Option<i64>) -> RhaiResult<Array> {
    let (series, rule, last) = series(text, last)?;
    let last = last.ok_or(Problem::from(NotationError::from(LetterError::Count(1))))?;
    let (count, host) = (last - series.first() + 1, guard::host()?);
    guard::reserve(count.saturating_mul(VALUE_BYTES))?;
    let mut values = Array::with_capacity(count as usize);
    guard::solve(|solver| {
        let mut blocks = solver.series_blocks(&series, &*host, rule, last)?;
        blocks.try_for_each(|block| block.map(|block| values.extend(array(block))))
    })?;
    Ok(values)
}

fn table(positions: &PositionTable, rule: Rule) -> RhaiResult<Array> {
    let [down, across] = positions.ranges().map(|range| range.end() - range.start() + 1);
    // The solver refuses a larger table, in words that fit.
    guard::reserve(down.saturating_mul(across).min(MAX_TABLE_VALUES) * VALUE_BYTES)?;
    let host = guard::host()?;
    let rows = guard::solve(|solver| solver.table(positions, &*host, rule))?;
    Ok(rows.into_iter().map(|row| Dynamic::from_array(array(row).collect())).collect())
}

fn table_of_pattern(text: &str) -> RhaiResult<Array> {
    let (text, rule, ranges) = read(text)?;
    let pattern = PositionPattern::parse(&text, &ranges, 2).map_err(Problem::from)?;
    table(&PositionTable::Pattern(pattern), rule)
}

fn table_of_game(text: &str, a: i64, b: i64) -> RhaiResult<Array> {
    let (text, rule, ranges) = read(text)?;
    if !ranges.is_empty() {
        return Err(Problem::TwoRanges.into());
    }
    let (game, rest) = TwoNumberGame::parse(&text, &*guard::host()?).map_err(Problem::from)?;
    if !rest.is_empty() {
        return Err(Problem::AfterGame(rest).into());
    }
    table(&PositionTable::Game(game, [natural(&a.into())?, natural(&b.into())?]), rule)
}

fn period_map(proven: Option<Period>, seen: Option<Period>) -> Map {
    let fields = |found: Option<Period>| {
        map([
            ("period", number(found.map(|found| found.period))),
            ("preperiod", number(found.map(|found| found.preperiod))),
            ("saltus", number(found.map(|found| found.saltus))),
        ])
    };
    let mut answer = fields(proven);
    answer.insert("unproven".into(), seen.map_or(Dynamic::UNIT, |_| fields(seen).into()));
    answer
}

fn period(text: &str, last: Option<i64>) -> RhaiResult<Map> {
    let ((series, rule, last), host) = (series(text, last)?, guard::host()?);
    let search = guard::solve(|solver| solver.period(&series, &*host, rule, last))?;
    Ok(period_map(search.proven, search.seen))
}

/// A number for each value, which is the same for those that print alike and are of one type.
fn numbered(values: &Array) -> RhaiResult<Vec<i64>> {
    let mut numbers = FxHashMap::default();
    let number = |value: &Dynamic| {
        guard::check()?;
        let next = numbers.len() as i64;
        Ok(*numbers.entry((value.type_name(), output::notation(value))).or_insert(next))
    };
    values.iter().map(number).collect()
}

fn period_of_array(values: &mut Array) -> RhaiResult<Map> {
    guard::reserve(values.len() as u64 * 2 * VALUE_BYTES)?;
    let integers: Option<Vec<_>> = values.iter().map(|value| value.as_int().ok()).collect();
    let can_grow = integers.is_some();
    let values = integers.map_or_else(|| numbered(values), Ok)?;
    let seen = guard::solve(|solver| Ok(seen_in(&values, solver.control())?))?;
    Ok(period_map(None, seen.filter(|seen| can_grow || seen.saltus == 0)))
}

pub(super) fn register(api: &mut Api) {
    api.function("sequence", |text: &str| sequence(text, None));
    api.function("sequence", |game: &str, last: i64| sequence(game, Some(last)));
    api.function("table", table_of_pattern);
    api.function("table", table_of_game);
    api.function("period", |text: &str| period(text, None));
    api.function("period", |game: &str, last: i64| period(game, Some(last)));
    api.function("period", period_of_array);
}
