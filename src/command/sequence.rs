//! `sequence` and `period`: the nimbers of a game's heaps, of a position with a letter in it, or of
//! a file's graphs.

use super::MISUSED;
use super::arguments::{or_needs_letters, rule_and_game};
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::game::{
    GraphSeries, HeapSeries, MAX_LIST, Nimber, NotationError, PositionSeries, Registry, Rule,
};
use crate::message::{Answer, Pictured, Refusal, Sequence};
use crate::solver::{SolveError, Summary};
use crate::store::StoreError;
use crate::store::export::{CsvTable, ExportFile, ExportFormat, Exported, Plot, PlotAxis};
use crate::text::number;

/// The last heap that can be exported. Its table would fill over 100 gigabytes.
const MAX_EXPORT: u64 = 10_000_000_000;

/// The size of a table whose nimbers all have one digit.
fn least_table_size(last: u64) -> u64 {
    let further_digits: u64 =
        (1..19).map(|power| (last + 1).saturating_sub(10u64.pow(power))).sum();
    (last + 1) * "0,0\n".len() as u64 + further_digits
}

/// The positions, their last number if one is given, and the rule: normal unless one is named.
fn read(app: &App, arguments: &Arguments) -> Result<(PositionSeries, Option<u64>, Rule), Refusal> {
    let ((rule, text), ranges) = (arguments.rule_and_position(), arguments.ranges());
    let (series, last) = if ranges.is_empty() {
        let (heaps, rest) = HeapSeries::parse(&rule_and_game(arguments)?.1, &app.host)?;
        (PositionSeries::Heaps(heaps), (!rest.is_empty()).then(|| number(&rest)).transpose()?)
    } else {
        let (series, last) = PositionSeries::of_pattern(&text, &ranges, &app.host)?;
        (series, Some(last))
    };
    app.say_how_read(arguments);
    Ok((series, last, rule.unwrap_or(Rule::Normal)))
}

/// The same for a file. Counting its graphs finds a bad line before any of them is solved.
fn read_graphs(
    app: &App,
    arguments: &Arguments,
    graphs: GraphSeries,
) -> Result<(PositionSeries, Option<u64>, Rule), Refusal> {
    let mut count = 0;
    for part in graphs.parts(app.host.files()).map_err(NotationError::from)? {
        app.solver.control().check().map_err(SolveError::from)?;
        part.map_err(NotationError::from)?;
        count += 1;
    }
    let rule = arguments.rule_and_position().0.unwrap_or(Rule::Normal);
    Ok((PositionSeries::Graphs(graphs), Some(count), rule))
}

pub fn period(app: &mut App, arguments: &Arguments) -> CommandResult {
    let (series, up_to, rule) = read(app, arguments)?;
    let search = app.solver.period(&series, &app.host, rule, up_to);
    let search =
        search.map_err(|error| or_needs_letters(app, arguments, "period", error.into()))?;
    app.reply(Answer::Period { series, rule, search })
}

pub fn sequence(app: &mut App, arguments: &Arguments) -> CommandResult {
    let (series, last, rule) = match GraphSeries::parse(&arguments.rule_and_position().1) {
        Some(graphs) if arguments.ranges().is_empty() => read_graphs(app, arguments, graphs)?,
        _ => read(app, arguments)?,
    };
    let (first, last) = (series.first(), last.ok_or(MISUSED)?);
    let sequence = Sequence { series, rule, summary: Summary::default() };
    let answer = match arguments.file() {
        Some(_) if last - first > MAX_EXPORT => Err(StoreError::TooManyHeaps(MAX_EXPORT).into()),
        Some(path) => export(app, sequence, last, app.export_terms(path)?),
        None => list(app, sequence, last),
    };
    app.reply(answer.map_err(|refusal| or_needs_letters(app, arguments, "sequence", refusal))?)
}

fn list(app: &App, mut sequence: Sequence, last: u64) -> Result<Answer, Refusal> {
    let first = sequence.series.first();
    let listed = match sequence.series {
        // A file is summed up whole.
        PositionSeries::Graphs(_) => last,
        // What would be cut from the list is not worth computing.
        _ => last.min(first + MAX_LIST as u64 - 1),
    };
    for block in app.solver.series_blocks(&sequence.series, &app.host, sequence.rule, listed)? {
        sequence.summary.add(&block?);
    }
    Ok(Answer::Sequence { sequence, total: last - first + 1 })
}

fn export(
    app: &App,
    mut sequence: Sequence,
    last: u64,
    file: ExportFile,
) -> Result<Answer, Refusal> {
    let file = match file.format {
        ExportFormat::Csv | ExportFormat::BFile => export_table(app, &mut sequence, last, file)?,
        ExportFormat::Svg => export_plot(app, &mut sequence, last, file)?,
    };
    Ok(Answer::Exported { total: last - sequence.series.first() + 1, sequence, file })
}

/// A b-file may have no gap, so it ends before the first value that is out of reach.
fn export_table(
    app: &App,
    Sequence { series, rule, summary }: &mut Sequence,
    last: u64,
    file: ExportFile,
) -> Result<Exported, Refusal> {
    let (first, is_b_file) = (series.first(), file.format == ExportFormat::BFile);
    let unlettered = if series.heaps().is_some() { "heap" } else { "graph" };
    let corner = series.range().map_or(unlettered.into(), |range| range.letter.to_string());
    let heading = if *rule == Rule::Misere { "misere_nimber" } else { "nimber" };
    file.require_space(least_table_size(last - first))?;
    let mut table = CsvTable::new(file, [&corner, heading])?;
    let mut digits = (itoa::Buffer::new(), itoa::Buffer::new());
    for block in app.solver.series_blocks(series, &app.host, *rule, last)? {
        let mut values = block?;
        let gap = is_b_file.then(|| values.iter().position(Option::is_none)).flatten();
        values.truncate(gap.unwrap_or(usize::MAX));
        for (number, value) in (first + summary.count..).zip(&values) {
            let value = value.map_or("", |value| digits.1.format(value.0));
            table.row([digits.0.format(number), value])?;
        }
        summary.add(&values);
        app.solver.control().reach_share(summary.count, last - first + 1);
        if gap.is_some() {
            break;
        }
    }
    Ok(table.finish()?)
}

/// More values than a list holds are read twice, since the scale depends on the largest.
fn export_plot(
    app: &App,
    sequence: &mut Sequence,
    last: u64,
    file: ExportFile,
) -> Result<Exported, Refusal> {
    let Sequence { series, rule, summary } = sequence;
    let (control, first) = (app.solver.control(), series.first());
    let count = last - first + 1;
    let blocks = || app.solver.series_blocks(series, &app.host, *rule, last);
    for block in blocks()? {
        summary.add(&block?);
        control.reach_share(summary.count, 2 * count);
    }
    let up = PlotAxis::whole(0, summary.largest.0);
    let (mut plot, mut done) = (Plot::new(PlotAxis::whole(first, last), up), 0);
    let mut add_dots = |values: &[Option<Nimber>]| {
        for value in values {
            value.inspect(|value| plot.add((first + done).into(), value.0.into()));
            done += 1;
        }
        control.reach_share(count + done, 2 * count);
    };
    match summary.first.len() as u64 == count {
        true => add_dots(&summary.first),
        false => blocks()?.try_for_each(|block| block.map(|values| add_dots(&values)))?,
    }
    Ok(file.write_picture(&plot.draw(&(app.plot_labels)(Pictured::Sequence(sequence))))?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_least_size_is_that_of_a_table_of_zeros() {
        for last in [0, 9, 10, 1234] {
            let size: usize = (0..=last).map(|heap| format!("{heap},0\n").len()).sum();
            assert_eq!(super::least_table_size(last), size as u64);
        }
    }
}
