//! A tournament: any forfeits, the ranking, and the gaps that are too close to call.

use super::contenders::{no_margin, subject};
use super::errors::Worded;
use super::reply::{Reply, Tone};
use super::text::{Text, notation};
use super::words::{and, counted};
use crate::player::Tournament;

/// A name that is given more than once is told apart by its place among its namesakes.
fn labels(names: &[String], written: fn(&str) -> Text) -> Vec<Text> {
    let label = |(at, name): (usize, &String)| {
        let namesakes = |among: &[String]| among.iter().filter(|other| *other == name).count();
        match namesakes(names) {
            1 => written(name),
            _ => text!("{} number {}", written(name), namesakes(&names[..=at])),
        }
    };
    names.iter().enumerate().map(label).collect()
}

fn ranking(labels: &[Text], report: &Tournament) -> Reply {
    let ranking = report.ranking();
    let record = |policy| (report.total_wins(policy), report.total_draws(policy));
    let ties = ranking.chunk_by(|&a, &b| record(a) == record(b));
    let entries = ties.map(|tied| {
        let (names, (wins, draws)) = (and(tied.iter().map(|&at| &labels[at])), record(tied[0]));
        let each = if tied.len() > 1 { " each" } else { "" };
        let draws =
            if draws > 0 { format!(" and {}", counted(draws, "draw")) } else { String::new() };
        let place =
            1 + ranking.partition_point(|&at| report.half_wins(at) > report.half_wins(tied[0]));
        say!("{place}: {}, with {}{draws}{each}.", names, counted(wins, "win"))
    });
    say!("The ranking, after {} each:", counted(report.games_each(), "game"))
        + Reply::entries(entries)
        + say!("A draw counts as half a win.").when(report.has_draws())
}

fn gaps(labels: &[Text], report: &Tournament) -> Reply {
    let runs = report.too_close();
    let close =
        |run: &Vec<usize>| say!("Too close to call: {}.", and(run.iter().map(|&at| &labels[at])));
    match &runs[..] {
        [] => say!("Every gap is clear, with 95 percent confidence."),
        [all] if all.len() == labels.len() => {
            say!("Every gap is too close to call. More games may tell them apart.")
        }
        _ => {
            runs.iter().map(close).sum::<Reply>()
                + say!("Every other gap is clear, with 95 percent confidence.")
        }
    }
}

pub(super) fn tournament(names: &[String], report: &Tournament) -> Reply {
    let (subjects, labels) = (labels(names, subject), labels(names, |name| notation(name)));
    let faults = report.first_fault.iter().enumerate();
    let faults = faults.filter_map(|(at, fault)| Some((at, fault.as_ref()?)));
    let forfeits = faults.map(|(at, fault)| {
        let games = counted(report.total_forfeits(at), "game");
        say!("{} forfeited {games}.\n{}", &subjects[at], fault.words())
    });
    let forfeits = forfeits.sum::<Reply>().toned(Tone::Notice);
    let unjudged = report.no_margin();
    let verdict =
        unjudged.as_ref().map_or_else(|| gaps(&labels, report), |why| no_margin(why, &labels));
    (forfeits + ranking(&labels, report) + verdict)
        .with("names", names)
        .with("wins", &report.wins)
        .with_some("draws", report.has_draws().then_some(&report.draws))
        .with("forfeits", &report.forfeits)
        .with("ranking", report.ranking())
        .with("clear_gap", unjudged.is_none().then(|| report.clear_gap()))
}
