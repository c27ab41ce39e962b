//! The values of a series of positions, in order.

use std::fmt::Display;

use super::family::game_name;
use super::reply::Reply;
use super::storage::saved;
use super::text::{Text, notation};
use super::words::{capital, commas, counted, path};
use crate::game::{MAX_LIST, Nimber, PositionPattern, PositionSeries, Rule};
use crate::message::Sequence;
use crate::solver::Summary;
use crate::store::export::{Exported, Labels};

/// How many values are said on one line.
pub(super) const PER_LINE: usize = 10;

pub(super) fn noun(rule: Rule) -> &'static str {
    if rule == Rule::Misere { "misère nimber" } else { "nimber" }
}

pub(super) fn name(series: &PositionSeries) -> Text {
    match series {
        PositionSeries::Heaps(heaps) => game_name(heaps.name()),
        PositionSeries::Pattern(pattern, _) => pattern_name(pattern),
        PositionSeries::Graphs(graphs) => {
            text!("{} on {}", game_name(graphs.game.name()), path(graphs.path.as_ref()))
        }
    }
}

/// A letter at the start stays small.
pub(super) fn pattern_name(pattern: &PositionPattern) -> Text {
    let text = pattern.to_string().replace('_', " ");
    let is_named = text.chars().take(3).all(|c| c.is_alphabetic() && c != 'x');
    if is_named { notation(text).capital() } else { notation(text) }
}

/// "heap 5", or "n equals 5".
pub(super) fn place(series: &PositionSeries, number: u64) -> String {
    match series.range() {
        Some(range) => format!("{} equals {number}", range.letter),
        None => format!("{} {number}", member(series)),
    }
}

fn member(series: &PositionSeries) -> &'static str {
    match series {
        PositionSeries::Heaps(_) => "heap",
        PositionSeries::Pattern(..) => "position",
        PositionSeries::Graphs(_) => "graph",
    }
}

fn title(Sequence { series, rule, summary }: &Sequence) -> Text {
    let (first, last) = (series.first(), series.first() + summary.count.saturating_sub(1));
    let extent = match series.range() {
        Some(range) => format!("for {} from", range.letter),
        None => format!("of {}s", member(series)),
    };
    text!("{}: {}s {extent} {first} to {last}", name(series), noun(*rule))
}

pub(super) fn listed(values: &[Option<Nimber>], rule: Rule) -> String {
    let missing = if rule == Rule::Misere { "unknown" } else { "infinite" };
    commas(values.iter().map(|value| value.map_or(missing.into(), |known| known.to_string())))
}

/// The largest value and where it is first met. `unknown` of the heaps or positions, which `noun`
/// names, have a value that is out of reach under misère, or infinite under normal play.
pub(super) fn largest_sentence(
    top: impl Display,
    first: &str,
    (unknown, noun): (u64, &str),
    rule: Rule,
) -> String {
    match unknown {
        0 => format!("The largest is {top}, first at {first}."),
        _ if rule == Rule::Normal => {
            format!("For {} there is no finite nimber.", counted(unknown, noun))
        }
        _ => format!(
            "The largest known is {top}, first at {first}. For {} it is unknown, though not 0.",
            counted(unknown, noun)
        ),
    }
}

fn largest(Sequence { series, summary, rule }: &Sequence) -> String {
    let first = place(series, series.first() + summary.largest_at);
    largest_sentence(summary.largest, &first, (summary.unknown, member(series)), *rule)
}

fn sequence_data(summary: &Summary, total: u64) -> Reply {
    let total = (total > MAX_LIST as u64).then_some(total);
    Reply::default().with("values", &summary.first).with_some("total", total)
}

/// `total` is how many values were asked for.
pub fn sequence(sequence: &Sequence, total: u64) -> Reply {
    let Sequence { series, summary, rule } = sequence;
    let lines = (series.first()..).step_by(PER_LINE).zip(summary.first.chunks(PER_LINE));
    let lines =
        lines.map(|(first, line)| say!("From {}: {}.", place(series, first), listed(line, *rule)));
    let cut = say!("Only the first {MAX_LIST} are listed; add to and a file's name for them all.");
    let lost = say!("The player to move loses on {}.", counted(summary.zeros, "graph"));
    say!("{}.\n{}", title(sequence), largest(sequence))
        + lost.when(matches!(series, PositionSeries::Graphs(_)))
        + cut.when((summary.first.len() as u64) < total)
        + Reply::passages(lines)
        + sequence_data(summary, total)
}

pub(super) fn labels(sequence: &Sequence) -> Labels {
    let Sequence { series, rule, summary } = sequence;
    let up = capital(noun(*rule));
    let unlettered = if series.heaps().is_some() { "Heap size" } else { "Graph" };
    let across = series.range().map_or(unlettered.into(), |range| range.letter.to_string());
    let description = format!(
        "A dot plot of {} against {}, for {}. The values begin {}. {} {up} 0 occurs {}.",
        noun(*rule),
        across.to_lowercase(),
        counted(summary.count, member(series)),
        listed(&summary.first[..summary.first.len().min(12)], *rule),
        largest(sequence),
        counted(summary.zeros, "time"),
    );
    Labels { title: title(sequence).printed(), description, across, key: "", up }
}

/// `total` is how many values were asked for.
pub fn exported(file: &Exported, sequence: &Sequence, total: u64) -> Reply {
    let Sequence { rule, summary, .. } = sequence;
    let why = if *rule == Rule::Misere { "out of reach" } else { "infinite" };
    let cut = say!("The next is {why}, and a b-file may have no gap.");
    saved(&counted(summary.count, noun(*rule)), file)
        + cut.when(summary.count < total)
        + Reply::of(largest(sequence)).when(summary.count > 0)
        + sequence_data(summary, summary.count)
}
