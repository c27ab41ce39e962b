//! `sequence`: a game's nimbers as a list, a table or a plot.

use super::MISUSED;
use super::arguments::heap_series;
use crate::app::{App, CommandResult};
use crate::english::Arguments;
use crate::game::{MAX_LIST, Nimber, Rule};
use crate::message::{Answer, Pictured, Refusal, Sequence};
use crate::solver::Summary;
use crate::store::StoreError;
use crate::store::export::{CsvTable, ExportFile, ExportFormat, Exported, Plot};

/// The last heap that can be exported. Its table would fill over 100 gigabytes.
const MAX_EXPORT: u64 = 10_000_000_000;

/// The size of a table whose nimbers all have one digit.
fn least_table_size(last: u64) -> u64 {
    let further_digits: u64 =
        (1..19).map(|power| (last + 1).saturating_sub(10u64.pow(power))).sum();
    (last + 1) * "0,0\n".len() as u64 + further_digits
}

pub fn sequence(app: &mut App, arguments: &Arguments) -> CommandResult {
    let (series, last, rule) = heap_series(app, arguments)?;
    let last = last.ok_or(MISUSED)?;
    let mut sequence = Sequence { series, rule, summary: Summary::default() };
    let Some(path) = arguments.file() else {
        // What would be cut from the list is not worth computing.
        let listed = last.min(MAX_LIST as u64 - 1);
        for block in app.solver.sequence_blocks(&sequence.series, rule, listed) {
            sequence.summary.add(&block?);
        }
        return app.reply(Answer::Sequence { sequence, total: last + 1 });
    };
    if last > MAX_EXPORT {
        return Err(StoreError::TooManyHeaps(MAX_EXPORT).into());
    }
    let file = app.export(path)?;
    let file = match file.format {
        ExportFormat::Csv => export_table(app, &mut sequence, last, file)?,
        ExportFormat::Svg => export_plot(app, &mut sequence, last, file)?,
    };
    app.reply(Answer::Exported { sequence, file })
}

fn export_table(
    app: &App,
    sequence: &mut Sequence,
    last: u64,
    file: ExportFile,
) -> Result<Exported, Refusal> {
    let control = app.solver.control();
    let heading = if sequence.rule == Rule::Misere { "misere_nimber" } else { "nimber" };
    file.require_space(least_table_size(last))?;
    let mut table = CsvTable::new(file, ["heap", heading])?;
    let mut digits = (itoa::Buffer::new(), itoa::Buffer::new());
    for block in app.solver.sequence_blocks(&sequence.series, sequence.rule, last) {
        let values = block?;
        for (heap, value) in (sequence.summary.count..).zip(&values) {
            let value = value.map_or("", |value| digits.1.format(value.0));
            table.row([digits.0.format(heap), value])?;
        }
        sequence.summary.add(&values);
        control.reach_share(sequence.summary.count, last + 1);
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
    let (control, count) = (app.solver.control(), last + 1);
    let Sequence { series, rule, summary } = sequence;
    let blocks = || app.solver.sequence_blocks(series, *rule, last);
    for block in blocks() {
        summary.add(&block?);
        control.reach_share(summary.count, 2 * count);
    }
    let (mut plot, mut heap) = (Plot::new(last, summary.largest.0), 0);
    let mut add_dots = |values: &[Option<Nimber>]| {
        for value in values {
            value.inspect(|value| plot.add(heap, value.0));
            heap += 1;
        }
        control.reach_share(count + heap, 2 * count);
    };
    match summary.first.len() as u64 == count {
        true => add_dots(&summary.first),
        false => blocks().try_for_each(|block| block.map(|values| add_dots(&values)))?,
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
