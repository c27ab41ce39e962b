//! The score, a series' standing, and remarks on a win.

use std::cmp::Ordering;

use super::family::game_name;
use super::ladder;
use super::moves::who;
use super::reply::{Reply, Tone};
use super::text::{Text, notation};
use super::words::{and, counted};
use crate::player::{Actor, Feat, Opponent, Rivals, Score, Series, Tallies, Tally};
use crate::store::PlayerProgress;

fn counts(tally: Tally) -> Text {
    let aided =
        (tally.aided_wins > 0).then(|| counted(tally.aided_wins, "win") + " with hint or undo");
    let draws = (tally.draws > 0).then(|| counted(tally.draws, "draw"));
    and([Some(counted(tally.wins, "win")), aided, draws, Some(counted(tally.losses, "loss"))]
        .into_iter()
        .flatten())
}

/// Between people, help is not held against a win.
fn all_wins(tally: Tally) -> Tally {
    Tally { wins: tally.wins.saturating_add(tally.aided_wins), aided_wins: 0, ..tally }
}

fn names(rivals: &Rivals) -> [String; 2] {
    [(&rivals.own, "you"), (&rivals.friend, "your friend")]
        .map(|(name, otherwise)| name.as_ref().map_or(otherwise.into(), ToString::to_string))
}

pub(super) fn lead(rivals: &Rivals, tally: Tally) -> Reply {
    lead_of(&names(rivals), tally)
}

/// Which of two people has won more of their games. The tally is that of the first.
fn lead_of([own, other]: &[String; 2], tally: Tally) -> Reply {
    let Tally { wins, losses, .. } = all_wins(tally);
    let words = match wins.cmp(&losses) {
        Ordering::Greater if own == "you" => text!("you lead, {wins} to {losses}."),
        Ordering::Greater => text!("{own} leads, {wins} to {losses}."),
        Ordering::Less => text!("{other} leads, {losses} to {wins}."),
        Ordering::Equal => text!("{own} and {other} are level, {wins} all."),
    };
    Reply::of(words.capital())
}

/// A line for each opponent, about one game or about all.
fn by_opponent(tallies: &Tallies, game: Option<&str>) -> Vec<Reply> {
    let line = |(name, &tally): (&String, &Tally)| {
        let seats =
            (name == Opponent::HUMAN.name()).then(|| ["player 1", "player 2"].map(String::from));
        let (against, tally, leader) = match Rivals::parse(name).map(|it| names(&it)).or(seats) {
            Some(two) => (
                text!("{} against {}", two[0].as_str(), two[1].as_str()),
                all_wins(tally),
                lead_of(&two, tally),
            ),
            None => (text!("against {}", notation(name)), tally, Reply::default()),
        };
        match game {
            Some(game) => say!("{}, {}: {}.", title(game).capital(), against, counts(tally)),
            None => say!("{}: {}.", against.capital(), counts(tally)) + leader,
        }
    };
    tallies.iter().map(line).collect()
}

/// A name that progress is kept under.
fn title(name: &str) -> Text {
    match name.split_once(' ') {
        _ if name == Score::SUMS => name.into(),
        Some(("misere", game)) => text!("misère {}", game_name(game)),
        Some(("normal", game)) => text!("normal {}", game_name(game)),
        _ => text!("{}", game_name(name)),
    }
}

fn finished(tallies: &Tallies) -> String {
    counted(tallies.values().map(|tally| tally.games()).sum::<u128>(), "finished game")
}

fn games(score: &Score) -> Reply {
    if score.total.is_empty() {
        return say!("No finished games yet.");
    }
    let totals = Reply::passages(by_opponent(&score.total, None));
    let unknown = score.of_unknown_game();
    if let (Some(only), 1, 0) = (score.by_game.keys().next(), score.by_game.len(), unknown) {
        return say!("{} of {}.", finished(&score.total), title(only)) + totals;
    }
    let each = score.by_game.iter().flat_map(|(game, tallies)| by_opponent(tallies, Some(game)));
    let earlier = say!("{} from before scores were kept by game.", counted(unknown, "game"));
    say!("{}.", finished(&score.total))
        + totals
        + Reply::passages(each.chain([earlier.when(unknown > 0 && !score.by_game.is_empty())]))
}

pub(super) fn score(progress: &PlayerProgress) -> Reply {
    let others = progress.drills.iter().map(|(name, drill)| (text!(" in {}", title(name)), drill));
    let drills = [(Text::default(), &progress.drill)].into_iter().chain(others);
    let drills = drills.filter(|(_, drill)| drill.asked > 0).map(|(game, drill)| {
        say!("Drills{}: {} of {} right, level {}.", game, drill.right, drill.asked, drill.level)
    });
    let streak = progress.score.streak;
    games(&progress.score)
        + say!("You have won the last {streak}.").when(streak >= Score::STREAK)
        + ladder::standing(&progress.ladder).when(progress.ladder.won().next().is_some())
        + Reply::passages(drills)
}

pub(super) fn of_game(game: &str, tallies: &Tallies) -> Reply {
    match tallies.is_empty() {
        true => say!("No finished games of {} yet.", title(game)),
        false => {
            say!("{} of {}.", finished(tallies), title(game))
                + Reply::passages(by_opponent(tallies, None))
        }
    }
}

pub(super) fn reset(before: &Score) -> Reply {
    say!("The score is reset.")
        + (say!("Undo brings back what it was:") + games(before)).when(!before.total.is_empty())
}

pub(super) fn feat(feat: Feat) -> Reply {
    let words = match feat {
        Feat::FirstOverHard { aided: false } => say!("That is your first win over Hard!"),
        Feat::FirstOverHard { aided: true } => {
            say!("That is your first win over Hard. Now try it without help.")
        }
        Feat::FirstUnaidedOverHard => say!("That is your first win over Hard without help!"),
        Feat::Streak(wins) => say!("That is {wins} wins in a row!"),
    };
    words.toned(Tone::Success)
}

/// Who leads the series, or has won it.
pub(super) fn series_standing(series: Series, opponent: &Opponent) -> Reply {
    let (most, least) = (series.wins[0].max(series.wins[1]), series.wins[0].min(series.wins[1]));
    let draws = match series.draws {
        0 => String::new(),
        draws => format!(", with {}", counted(draws, "draw")),
    };
    let Some(leader) = series.leader().map(|side| Actor::new(side, opponent)) else {
        let state = if series.is_over() { "ends" } else { "is" };
        return say!("The series {state} level, {most} all{draws}.").when(series.played() > 0);
    };
    let verb = if series.is_over() { "win" } else { "lead" };
    let ending = if leader == Actor::You { "" } else { "s" };
    say!("{} {verb}{ending} the series, {most} to {least}{draws}.", who(&leader))
}

/// Which game of the series is being played.
pub(super) fn series_heading(series: Series, opponent: &Opponent) -> Reply {
    say!("Game {}, best of {}.", series.played() + 1, series.best_of)
        + series_standing(series, opponent)
}
