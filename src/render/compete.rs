//! Matches and audits.

use serde_json::{Value, json};

use super::contenders::{no_margin, subject};
use super::errors::Worded;
use super::family::Tense;
use super::moves::action;
use super::position::{full_phrase, phrase, written};
use super::reply::{Reply, Tone};
use super::scripts::first_lines;
use super::text::{Text, notation};
use super::tournament::tournament;
use super::words::counted;
use crate::game::Position;
use crate::message::{Competition, Results};
use crate::player::{Audit, Contest, FinishedGame, Mistake};

/// Of a longer game, only this many last moves are told.
const MOVES_TOLD: usize = 40;

pub(super) fn competition(Competition { results, printed }: &Competition) -> Reply {
    let told = match results {
        Results::Match { names, report } => contest(names, report),
        Results::Tournament { names, report } => tournament(names, report),
        Results::Audit { name, start, report } => audit(name, start, report),
    };
    told + first_lines(printed)
}

/// `names` are as they begin a sentence.
fn lost_game(names: &[Text; 2], loser: usize, lost: &FinishedGame) -> Reply {
    let skipped = lost.moves.len().saturating_sub(MOVES_TOLD);
    let moves = lost.moves.iter().enumerate().skip(skipped).map(|(index, chosen)| {
        text!("{} {}.", &names[(lost.opener + index) % 2], action(chosen, Tense::Past))
    });
    let cut = (skipped > 0).then(|| text!("The last {MOVES_TOLD} moves follow."));
    let heading = text!(
        "{} first lost game {}, from {}.",
        &names[loser],
        lost.number,
        full_phrase(&lost.start)
    );
    Reply::passages([heading].into_iter().chain(cut).chain(moves).map(Reply::of))
}

fn lost_json(lost: &FinishedGame) -> Value {
    json!({
        "game": lost.number,
        "start": lost.start.to_string(),
        "opener": lost.opener + 1,
        "moves": lost.moves.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "forfeit": lost.fault.is_some(),
    })
}

fn contest(given: &[String; 2], report: &Contest) -> Reply {
    let (names, subjects) = match given {
        [a, b] if a == b => {
            let names = [text!("the first {}", notation(a)), text!("the second {}", notation(b))];
            (names.clone(), names.map(Text::capital))
        }
        _ => (given.each_ref().map(notation), given.each_ref().map(|name| subject(name))),
    };
    let Contest { wins, draws, wins_as_opener, forfeits, opened, .. } = *report;
    let leader = usize::from(wins[1] > wins[0]);
    let games = counted(report.games(), "game");
    let mut reply =
        say!("{} won {} and {} won {}, of {games}.", &subjects[0], wins[0], &names[1], wins[1]);
    let decided = if draws > 0 { " as are not drawn" } else { "" };
    reply += say!("That leaves {}.", counted(draws, "draw")).when(draws > 0 && wins != [0, 0]);
    for (side, fault) in report.first_fault.iter().enumerate() {
        if let Some((number, error)) = fault {
            let count = counted(forfeits[side], "game");
            let name = &subjects[side];
            reply +=
                say!("{} forfeited {count}, starting with game {number}.\n{}", name, error.words())
                    .toned(Tone::Notice);
        }
    }
    let as_opener =
        |side: usize| text!("{} won {} of {}", &names[side], wins_as_opener[side], opened[side]);
    reply += say!("As opener, {}, and {}.", as_opener(0), as_opener(1));
    reply += match report.interval(leader) {
        Ok((low, high)) => say!(
            "With 95 percent confidence, {} wins between {} and {} percent of such games{decided}.\n{}",
            &names[leader],
            (low * 100.0).floor(),
            (high * 100.0).ceil(),
            if low > 0.5 { "That is a clear lead." } else { "That is too close to call." },
        ),
        Err(why) => no_margin(&why, &names),
    };
    let losses = report.first_loss.iter().enumerate();
    let losses = losses.filter_map(|(side, lost)| Some(lost_game(&subjects, side, lost.as_ref()?)));
    let first_losses = report.first_loss.each_ref().map(|lost| lost.as_ref().map(lost_json));
    (reply + losses.sum())
        .with("names", given)
        .with("wins", wins)
        .with_some("draws", (draws > 0).then_some(draws))
        .with("wins_as_opener", wins_as_opener)
        .with("forfeits", forfeits)
        .with("first_losses", first_losses)
}

fn audit(name: &str, start: &Position, report: &Audit) -> Reply {
    let Audit { checked, mistakes, sampled, .. } = *report;
    let (name, positions) = (subject(name), counted(checked, "winnable position"));
    let verdict = match mistakes {
        _ if checked == 0 => say!("No winnable position was found to try {} on.", name),
        0 => say!("{} made no mistakes in {positions}.", name).toned(Tone::Success),
        _ => say!("{} threw the win away in {mistakes} of {positions}.", name),
    };
    let scope = if sampled {
        say!("That is a random sample, since too many can be reached from {}.", full_phrase(start))
    } else {
        say!("That is all that can be reached from {}.", full_phrase(start))
    };
    let examples = report.smallest.iter().map(|mistake| {
        say!(
            "With {}, it {}. To win, {}.",
            phrase(&mistake.position),
            action(&mistake.played, Tense::Past),
            action(&mistake.winning, Tense::Plain)
        )
        .noted(&written(&mistake.position))
    });
    let failures = report.failures.iter().map(|Mistake { position, played, winning }| {
        let (played, winning) = (played.to_string(), winning.to_string());
        json!({"position": position.to_string(), "played": played, "winning": winning})
    });
    (verdict + scope + say!("The smallest:").when(mistakes > 0) + Reply::entries(examples))
        .with("checked", checked)
        .with("mistakes", mistakes)
        .with("sampled", sampled)
        .with("failures", failures.collect::<Value>())
}
