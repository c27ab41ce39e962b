//! A learning curve in words, and what became of a memory.

use super::contenders::subject;
use super::cue::Cue;
use super::errors::Worded;
use super::reply::{Reply, Tone};
use super::scripts::first_lines;
use super::storage::saved;
use super::text::{Text, notation};
use super::words::counted;
use crate::message::{Learning, Trained};
use crate::player::Stretch;
use crate::store::export::Labels;

pub(super) fn learning(message: &Learning) -> Reply {
    match message {
        Learning::Trained { report, file, printed } => {
            let saved = file.iter().map(|file| saved("the curve", file));
            trained(report) + saved.sum() + first_lines(printed)
        }
        Learning::Forgot { name, entries: 0 } => {
            say!("{} had nothing to forget.", notation(name).capital())
        }
        Learning::Forgot { name, entries } => say!(
            "{} forgot {}. Undo takes that back.",
            notation(name).capital(),
            counted(entries, "thing")
        ),
        Learning::Restored { name } => say!("{} has its memory back.", notation(name).capital()),
        Learning::GameOverFailed(error) => {
            say!("The opponent learnt nothing from this game.\n{}", error.words())
                .toned(Tone::Notice)
        }
    }
}

fn title(report: &Trained) -> Text {
    let games = counted(report.curve.last().map_or(0, |last| last.last), "game");
    let against = report.against.as_ref().map_or_else(|| text!("itself"), notation);
    text!("{} played {games} against {}", subject(&report.name), against)
}

fn trend(report: &Trained) -> Text {
    let who = if report.against.is_some() { "It" } else { "The side that opened" };
    let [first, .., last] = &report.curve[..] else {
        return text!("{who} won {}.", report.curve.iter().map(|only| only.wins).sum::<u64>());
    };
    if last.last < 100 {
        let wins: u64 = report.curve.iter().map(|stretch| stretch.wins).sum();
        return text!("{who} won {wins}. So few games show no trend.");
    }
    let halfway = (first.share() + last.share()) / 2.0;
    let verdict = match report.curve.iter().find(|stretch| stretch.share() >= halfway) {
        _ if !report.has_changed => "That is no clear change.".into(),
        Some(reached) if last.share() > first.share() => {
            format!("Half of the gain had come by game {}.", reached.last)
        }
        _ => "That is a real fall.".into(),
    };
    text!(
        "{who} won {} percent of the first tenth, and {} percent of the last.\n{verdict}",
        first.percent(),
        last.percent()
    )
}

fn trained(report: &Trained) -> Reply {
    let Trained { curve, entries, .. } = report;
    let forfeits = report.forfeits.iter().map(|(count, error)| {
        say!("Its opponent forfeited {}.\n{}", counted(count, "game"), error.words())
            .toned(Tone::Notice)
    });
    let memory = match entries {
        0 => say!(
            "It remembers nothing. To learn, a script calls remember in choose, or in {} with one parameter.",
            notation("game_over")
        ),
        _ => say!("It now remembers {}.", counted(entries, "thing")),
    };
    let drawn = say!("Draws: {}.", report.draws).when(report.draws > 0);
    let shares: Vec<_> = curve.iter().map(Stretch::share).collect();
    (say!("{}.", title(report)) + forfeits.sum() + Reply::of(trend(report)) + drawn + memory)
        .with_cue(Some(Cue::Curve(shares.clone())))
        .with("curve", shares)
        .with("games", curve.iter().map(Stretch::games).sum::<u64>())
        .with("wins", curve.iter().map(|stretch| stretch.wins).sum::<u64>())
        .with("forfeits", report.forfeits.as_ref().map_or(0, |(count, _)| *count))
        .with("entries", entries)
        .with_some("draws", Some(report.draws).filter(|&draws| draws > 0))
}

pub(super) fn labels(report: &Trained) -> Labels {
    let percents: Vec<_> = report.curve.iter().map(|part| part.percent().to_string()).collect();
    let description = format!(
        "A learning curve. {} In order, the percentages are {}.",
        trend(report).printed().replace('\n', " "),
        percents.join(", ")
    );
    let up = if report.against.is_some() { "Percent won" } else { "Percent won by the opener" };
    Labels {
        title: title(report).printed(),
        description,
        across: "Games played".into(),
        key: "",
        up: up.into(),
    }
}
