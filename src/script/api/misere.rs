//! Misère nimbers, genus and quotients, for scripts.

use rhai::{Array, Dynamic, Map};

use super::builder::{Api, integers, map, number};
use super::numbers::{heap_series, natural};
use crate::game::Rule;
use crate::script::error::{Problem, RhaiResult};
use crate::script::guard;
use crate::script::values::ScriptPosition;
use crate::solver::{Element, Quotient};
use crate::text::fold;

fn array(items: impl Iterator<Item = Dynamic>) -> Dynamic {
    items.collect::<Array>().into()
}

fn quotient_map(quotient: &Quotient) -> RhaiResult<Map> {
    let heaps = quotient.heaps.as_ref().map_or(&[][..], |heaps| &heaps.elements);
    let (generators, elements) =
        (quotient.generators(), (0..quotient.order()).map(|e| e as Element));
    let names = elements.clone().map(|element| quotient.name(element));
    let relations = quotient.relations.iter().map(|(long, short)| [long, quotient.name(*short)]);
    let factors: usize = names.clone().chain(relations.clone().flatten()).map(<[_]>::len).sum();
    let count = heaps.len() + factors + (generators.len() + 4) * quotient.order();
    guard::reserve(count as u64 * size_of::<Dynamic>() as u64)?;
    let list = |elements: &[Element]| array(elements.iter().map(|&it| number(Some(it.into()))));
    let written = |name: &[usize]| list(&name.iter().map(|&at| generators[at]).collect::<Vec<_>>());
    let multiples = |&generator: &Element| {
        list(&elements.clone().map(|it| quotient.product(it, generator)).collect::<Vec<_>>())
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
        ("generators", list(&generators)),
        ("factors", array(names.map(written))),
        ("relations", array(relations.map(|sides| array(sides.into_iter().map(written))))),
        ("times", array(generators.iter().map(multiples))),
    ]))
}

/// Multiplies `a` by each of the generators that make `b`.
fn product(quotient: &Map, a: i64, b: i64) -> Option<i64> {
    let field = |name: &str| quotient.get(name)?.as_array_ref().ok();
    let (generators, times, factors) = (field("generators")?, field("times")?, field("factors")?);
    let factors_of =
        |element: i64| factors.get(usize::try_from(element).ok()?)?.as_array_ref().ok();
    factors_of(a)?;
    let mut element = a;
    for factor in factors_of(b)?.iter() {
        let place =
            generators.iter().position(|generator| generator.as_int() == factor.as_int())?;
        let multiples = times.get(place)?.as_array_ref().ok()?;
        element = multiples.get(usize::try_from(element).ok()?)?.as_int().ok()?;
    }
    Some(element)
}

fn heap_quotient(game: &str, last: Option<u64>) -> RhaiResult<Map> {
    // A quotient is about misère play whichever rule is named.
    let series = heap_series(&Rule::split_from(&fold(game)).1)?;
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
            ("tame", genus.tameness.is_tame().into()),
        ]))
    });
    api.function("quotient", |it: &mut ScriptPosition| {
        quotient_map(&guard::solve(|solver| solver.position_quotient(&it.position))?)
    });
    api.function("quotient", |game: &str, last: i64| {
        heap_quotient(game, Some(natural(&last.into())?))
    });
    api.function("quotient", |game: &str| heap_quotient(game, None));
    api.function("product", |quotient: &mut Map, a: i64, b: i64| -> RhaiResult<i64> {
        Ok(product(quotient, a, b).ok_or(Problem::NoSuchElement)?)
    });
}
