//! The values of a game's heaps, in order.

use std::fmt::Display;

use super::family::game_name;
use super::reply::Reply;
use super::storage::saved;
use super::text::Text;
use super::words::{commas, counted};
use crate::game::{MAX_LIST, Nimber, Rule};
use crate::message::Sequence;
use crate::solver::Summary;
use crate::store::export::{Exported, Labels};

/// How many values are said on one line.
pub(super) const PER_LINE: usize = 10;

pub(super) fn noun(rule: Rule) -> &'static str {
    if rule == Rule::Misere { "misère nimber" } else { "nimber" }
}

fn title(Sequence { series, rule, summary }: &Sequence) -> Text {
    let last = summary.count.saturating_sub(1);
    text!("{}: {}s of heaps 0 to {last}", game_name(series.name()), noun(*rule))
}

pub(super) fn listed(values: &[Option<Nimber>]) -> String {
    commas(values.iter().map(|value| value.map_or("unknown".into(), |known| known.to_string())))
}

/// The largest value and where it is first met. `unknown` of the heaps or positions, which `noun`
/// names, have a value that is out of reach.
pub(super) fn largest_sentence(top: impl Display, first: &str, unknown: u64, noun: &str) -> String {
    match unknown {
        0 => format!("The largest is {top}, first at {first}."),
        _ => format!(
            "The largest known is {top}, first at {first}. For {} it is unknown, though not 0.",
            counted(unknown, noun)
        ),
    }
}

fn largest(summary: &Summary) -> String {
    let first = format!("heap {}", summary.largest_at);
    largest_sentence(summary.largest, &first, summary.unknown, "heap")
}

fn sequence_data(summary: &Summary, total: u64) -> Reply {
    let total = (total > MAX_LIST as u64).then_some(total);
    Reply::default().with("values", &summary.first).with_some("total", total)
}

/// `total` is how many values were asked for.
pub fn sequence(sequence: &Sequence, total: u64) -> Reply {
    let summary = &sequence.summary;
    let lines = (0..).step_by(PER_LINE).zip(summary.first.chunks(PER_LINE));
    let lines = lines.map(|(first, line)| say!("From heap {first}: {}.", listed(line)));
    let cut = say!("Only the first {MAX_LIST} are listed; add to and a file's name for them all.");
    say!("{}.\n{}", title(sequence), largest(summary))
        + cut.when(summary.count < total)
        + Reply::passages(lines)
        + sequence_data(summary, total)
}

pub(super) fn labels(sequence: &Sequence) -> Labels {
    let summary = &sequence.summary;
    let up = if sequence.rule == Rule::Misere { "Misère nimber" } else { "Nimber" };
    let description = format!(
        "A dot plot of {} against heap size, for {}. The values begin {}. {} {up} 0 occurs {}.",
        noun(sequence.rule),
        counted(summary.count, "heap"),
        listed(&summary.first[..summary.first.len().min(12)]),
        largest(summary),
        counted(summary.zeros, "time"),
    );
    Labels { title: title(sequence).printed(), description, across: "Heap size", key: "", up }
}

pub fn exported(file: &Exported, Sequence { rule, summary, .. }: &Sequence) -> Reply {
    saved(&counted(summary.count, noun(*rule)), file)
        + Reply::of(largest(summary))
        + sequence_data(summary, summary.count)
}
