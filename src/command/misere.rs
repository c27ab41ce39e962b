//! Questions about misère theory.

use super::arguments::{start, subject};
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::game::{HeapSeries, starts_with_game};
use crate::message::{Answer, QuotientOf};
use crate::text::number;

pub fn genus(app: &mut App, arguments: &Arguments) -> CommandResult {
    let genus = app.solver.genus(&subject(app, arguments)?)?;
    app.reply(Answer::Genus(genus))
}

pub fn simplify(app: &mut App, arguments: &Arguments) -> CommandResult {
    let form = app.solver.canonical_form(&subject(app, arguments)?)?;
    app.reply(Answer::Form(form))
}

/// A heap game alone or with one number stands for its heaps. Anything else is a position, as
/// is the name of a game that has no heaps.
fn heaps(app: &App, text: &str) -> Option<(HeapSeries, Option<u64>)> {
    let (series, rest) = HeapSeries::parse(text, &app.host).ok()?;
    let last = (!rest.is_empty()).then(|| number(&rest)).transpose().ok()?;
    let has_heaps = last.is_some() || series.heap(0).has_move().is_ok();
    (has_heaps && starts_with_game(text)).then_some((series, last))
}

pub fn quotient(app: &mut App, arguments: &Arguments) -> CommandResult {
    // A quotient is about misère play whichever rule is named.
    let (with_relations, (_, text)) = (arguments.word().is_some(), arguments.rule_and_position());
    let (quotient, of) = match heaps(app, &text) {
        Some((series, last)) => {
            app.say_how_read(arguments);
            (app.solver.heap_quotient(&series, last)?, QuotientOf::Heaps(series))
        }
        None => (app.solver.position_quotient(&start(app, arguments)?)?, QuotientOf::Position),
    };
    app.reply(Answer::Quotient { quotient: Box::new(quotient), of, with_relations })
}
