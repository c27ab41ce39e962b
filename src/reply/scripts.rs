//! Scripts, matches and audits.

use std::path::Path;

use super::errors::policy_failure;
use super::moves::{Tense, action};
use super::position::{full_phrase, notation, phrase};
use super::words::{self, capital, counted};
use super::{Answer, Reply, Tone};
use crate::game::{CustomGame, Position};
use crate::player::{Audit, Contest, Lost};
use crate::script::{Kind, Listing, Output};

/// Of a longer game, only this many last moves are told; of a match, this many lines said.
const MOVES_TOLD: usize = 40;

/// What a script said.
pub fn said(lines: Vec<String>) -> Reply {
    Reply::entries(lines.iter().map(|line| Reply::of(line)))
}

/// The start of what policies said over many games.
pub fn first_said(mut lines: Vec<String>) -> Reply {
    let more = lines.split_off(lines.len().min(MOVES_TOLD));
    say!("The scripts said:").when(!lines.is_empty())
        + said(lines)
        + say!("The rest of that is left out.").when(!more.is_empty())
}

pub fn output(output: Output, said: Vec<String>) -> Reply {
    let result = match &output.text {
        Some(text) => say!("Result: {text}"),
        None => say!("Done.").when(said.is_empty()),
    };
    (self::said(said) + result).with(Answer::Script { value: output.json })
}

pub fn game_added(game: &CustomGame, stale: bool) -> Reply {
    let name = game.name();
    say!("{name} is now a game.\nUse it like any other, as in nimber {name} and its numbers.")
 + say!("What is already open keeps the old rules. To change over, type new {name} and its numbers.").toned(Tone::Notice).when(stale)
}

pub fn listing(own: &[Listing], bundled: &[Listing]) -> Reply {
    let entry = |whose: &str, script: &Listing| {
        let kind = match script.kind {
            Kind::Policy => "opponent",
            Kind::Exploration => "exploration",
            Kind::Game => "game",
        };
        Reply::of(format!("{}, {whose} {kind}. {}", script.name, script.summary).trim_end())
    };
    let own_entries = own.iter().map(|script| entry("your", script));
    let article = |script: &Listing| if script.kind == Kind::Game { "a" } else { "an" };
    say!("{}.", counted(own.len() + bundled.len(), "script"))
        + Reply::entries(
            own_entries.chain(bundled.iter().map(|script| entry(article(script), script))),
        )
        + say!("Type scripts copy and a name to get one to edit.")
}

pub fn copied(path: &Path, kind: Kind) -> Reply {
    let command = match kind {
        Kind::Policy => "opponent",
        Kind::Exploration => "run",
        Kind::Game => "use",
    };
    let path = words::path(path);
    say!("Wrote {path} in this folder.\nEdit it, then type {command} {path}")
}

pub fn not_the_copy(name: &str) -> Reply {
    say!("This is not the copy in this folder; for that, name it {name}.rhai").toned(Tone::Notice)
}

/// Code for an editor, which is neither paged nor spoken.
pub fn definitions(code: &str) -> Reply {
    say!("// The script API, for an editor.") + Reply::of(code).toned(Tone::Picture)
}

fn lost_game(names: &[String; 2], loser: usize, lost: &Lost) -> Reply {
    let skipped = lost.moves.len().saturating_sub(MOVES_TOLD);
    let moves = lost.moves.iter().enumerate().skip(skipped).map(|(index, chosen)| {
        format!(
            "{} {}.",
            capital(&names[(lost.opener + index) % 2]),
            action(chosen, None, Tense::Past)
        )
    });
    let cut = (skipped > 0).then(|| format!("The last {MOVES_TOLD} moves follow."));
    let heading = format!(
        "{} first lost game {}, from {}.",
        capital(&names[loser]),
        lost.number,
        full_phrase(&lost.start)
    );
    Reply::entries([heading].into_iter().chain(cut).chain(moves).map(|line| Reply::of(&line)))
}

pub fn contest(names: [&str; 2], report: &Contest) -> Reply {
    let names = match names {
        [a, b] if a == b => [format!("the first {a}"), format!("the second {b}")],
        _ => names.map(String::from),
    };
    let Contest { wins, wins_as_opener, forfeits, opened, .. } = *report;
    let [a, b] = &names;
    let leader = usize::from(wins[1] > wins[0]);
    let (low, high) = report.interval(leader);
    let mut reply = say!(
        "{} won {} and {b} won {}, of {}.\n\
         As opener, {a} won {} of {}, and {b} won {} of {}.\n\
         With 95 percent confidence, {} wins between {} and {} percent of such games.\n{}",
        capital(a),
        wins[0],
        wins[1],
        counted(wins[0] + wins[1], "game"),
        wins_as_opener[0],
        opened[0],
        wins_as_opener[1],
        opened[1],
        names[leader],
        (low * 100.0).floor(),
        (high * 100.0).ceil(),
        if low > 0.5 { "That is a clear lead." } else { "That is too close to call." },
    );
    for (side, fault) in report.first_fault.iter().enumerate() {
        if let Some((number, error)) = fault {
            let count = counted(forfeits[side], "game");
            let name = capital(&names[side]);
            reply += say!(
                "{name} forfeited {count}, starting with game {number}.\n{}",
                policy_failure(error)
            )
            .toned(Tone::Notice);
        }
    }
    let losses = report.first_loss.iter().enumerate();
    let losses = losses.filter_map(|(side, lost)| Some(lost_game(&names, side, lost.as_ref()?)));
    (reply + losses.sum()).with(Answer::Match { wins, wins_as_opener, forfeits })
}

pub fn audit(name: &str, start: &Position, report: &Audit) -> Reply {
    let Audit { checked, mistakes, sampled, .. } = *report;
    let (name, positions) = (capital(name), counted(checked, "winnable position"));
    let verdict = match mistakes {
        _ if checked == 0 => say!("No winnable position was found to try {name} on."),
        0 => say!("{name} made no mistakes in {positions}.").toned(Tone::Success),
        _ => say!("{name} threw the win away in {mistakes} of {positions}."),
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
            action(&mistake.played, None, Tense::Past),
            action(&mistake.winning, None, Tense::Plain)
        )
        .noted(&notation(&mistake.position))
    });
    (verdict + scope + say!("The smallest:").when(mistakes > 0) + Reply::entries(examples))
        .with(Answer::Audit { checked, mistakes, sampled })
}
