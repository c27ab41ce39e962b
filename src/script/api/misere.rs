//! Misère nimbers, genus and quotients, for scripts.

use rhai::{Dynamic, Map};

use super::builder::{Api, integers, map, number};
use super::numbers::{heap_series, natural};
use crate::script::error::RhaiResult;
use crate::script::guard;
use crate::script::values::ScriptPosition;
use crate::solver::{Element, Quotient};

fn quotient_map(quotient: &Quotient) -> RhaiResult<Map> {
    let heaps = quotient.heaps.as_ref().map_or(&[][..], |heaps| &heaps.elements);
    guard::reserve(((heaps.len() + quotient.losing.len()) * size_of::<Dynamic>()) as u64)?;
    let list = |elements: &[Element]| {
        Dynamic::from_array(elements.iter().map(|&element| number(Some(element.into()))).collect())
    };
    let period = quotient.heaps.as_ref().and_then(|heaps| heaps.period);
    Ok(map([
        ("order", number(Some(quotient.order() as u64))),
        ("losing", number(Some(quotient.losing.len() as u64))),
        ("period", number(period.map(|found| found.period))),
        ("preperiod", number(period.map(|found| found.preperiod))),
        ("losing_elements", list(&quotient.losing)),
        ("heaps", list(heaps)),
        ("element", number(quotient.position.map(u64::from))),
    ]))
}

fn heap_quotient(game: &str, last: Option<u64>) -> RhaiResult<Map> {
    let series = heap_series(game)?;
    quotient_map(&guard::solve(|solver| solver.heap_quotient(&series, last))?)
}

pub(super) fn register(api: &mut Api) {
    api.function("misere_nimber", |it: &mut ScriptPosition| {
        guard::solve(|solver| Ok(solver.misere_nimber(&it.position)?.0 as i64))
    });
    api.function("genus", |it: &mut ScriptPosition| -> RhaiResult<Map> {
        let genus = guard::solve(|solver| solver.genus(&it.position))?;
        let terms: Vec<_> = genus.terms.iter().map(|term| term.0).collect();
        Ok(map([
            ("nimber", number(Some(genus.nimber.0))),
            ("genus", integers(&terms).into()),
            ("tame", genus.tame.into()),
        ]))
    });
    api.function("quotient", |it: &mut ScriptPosition| {
        quotient_map(&guard::solve(|solver| solver.position_quotient(&it.position))?)
    });
    api.function("quotient", |game: &str, last: i64| {
        heap_quotient(game, Some(natural(&last.into())?))
    });
    api.function("quotient", |game: &str| heap_quotient(game, None));
}
