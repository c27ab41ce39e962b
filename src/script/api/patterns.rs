//! Periods and censuses, for scripts.

use rhai::{Array, Dynamic, Map};

use super::builder::{Api, integers, map, number};
use super::numbers::{natural, normal_series};
use crate::script::error::RhaiResult;
use crate::script::guard;
use crate::script::values::ScriptPosition;
use crate::solver::Period;

fn fields(found: Option<Period>) -> Map {
    map([
        ("period", number(found.map(|found| found.period))),
        ("preperiod", number(found.map(|found| found.preperiod))),
        ("saltus", number(found.map(|found| found.saltus))),
    ])
}

fn period(game: &str, last: Option<u64>) -> RhaiResult<Map> {
    let series = normal_series(game, "period")?;
    let search = guard::solve(|solver| solver.period(&series, last))?;
    let mut answer = fields(search.proven);
    let unproven = search.seen.map_or(Dynamic::UNIT, |seen| fields(Some(seen)).into());
    answer.insert("unproven".into(), unproven);
    Ok(answer)
}

fn census(it: &mut ScriptPosition) -> RhaiResult<Array> {
    let (kind, board) = it.full_board()?;
    Ok(integers(&guard::solve(|solver| Ok(solver.census(kind, board)?.counts))?))
}

pub(super) fn register(api: &mut Api) {
    api.function("period", |game: &str| period(game, None));
    api.function("period", |game: &str, last: i64| period(game, Some(natural(&last.into())?)));
    api.function("census", census);
    api.function("census", |board: &str| census(&mut ScriptPosition::parse(board)?));
}
