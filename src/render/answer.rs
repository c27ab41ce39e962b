//! The solver's answers: here a position's value and its moves.

use serde::Serialize;

use super::family::Tense;
use super::moves::{action, advice, effect, is_typed_in_words, typed};
use super::position::{phrase, written};
use super::reply::{Reply, Tone};
use super::text::{Text, notation};
use super::words::{self, capital, counted_moves, numbered, runs};
use super::{census, coach, explain, graph_picture, loops, misere, period, sequence, two_way};
use crate::game::{DoubtfulNotation, Move, Nimber, Outcome, Position};
use crate::message::{Answer, ListedMove, MoveList, MoveWorth, Style};
use crate::solver::{MisereValue, Value};

pub(super) fn answer(message: &Answer, style: Style) -> Reply {
    match message {
        Answer::ReadAs(reading) => read_as(reading).toned(Tone::Notice),
        Answer::Value(position, value) => nimber(position, value),
        Answer::MisereOnly(value, winning) => misere_only(*value, winning.as_ref()),
        Answer::OutcomeOnly(winning) => outcome_only(winning.as_ref()),
        Answer::GraphExported(picture, file) => graph_picture::exported(picture, file),
        Answer::Explanation(position, facts, reasoning) => {
            nimber(position, &facts.value)
                + reasoning.as_deref().map(coach::reasoning).unwrap_or_default()
                + explain::explain(position, facts, style)
        }
        Answer::Moves(list) => moves(list, style),
        Answer::Sequence { sequence, total } => sequence::sequence(sequence, *total),
        Answer::Exported { sequence, total, file } => sequence::exported(file, sequence, *total),
        Answer::Table { table, only_losing: false } => two_way::rows(table),
        Answer::Table { table, only_losing: true } => two_way::losing(table),
        Answer::TableExported { table, file, only_losing } => {
            two_way::exported(table, file, *only_losing)
        }
        Answer::Period { series, rule, search } => period::period(series, *rule, *search),
        Answer::Form(form) => super::form::form(form),
        Answer::Genus(genus) => misere::genus(genus),
        Answer::Quotient { quotient, of, with_relations } => {
            misere::quotient(quotient, of, *with_relations)
        }
        Answer::Census(kind, board, found) => census::census(*kind, *board, found),
        Answer::Maximal(kind, board, found) => census::maximal(*kind, *board, found),
    }
}

fn read_as(reading: &DoubtfulNotation) -> Reply {
    match reading {
        DoubtfulNotation::TwoNumbers { first, second, is_comma } => say!(
            "Read as two numbers, {} and {}. For one number, leave out the {}.",
            notation(first),
            notation(second),
            if *is_comma { "comma" } else { "space" }
        ),
        DoubtfulNotation::OneTake(take) => {
            say!(
                "Read as a game whose only take is {take}. For more takes, put commas between them."
            )
        }
    }
}

/// What follows "the player to move" in a game that is not over.
fn wins_or_loses(is_win: bool, winning: Option<&Move>) -> Text {
    match winning {
        Some(winning) => text!("wins: {}", advice(winning)),
        None if is_win => "wins".into(),
        None => "loses against best play".into(),
    }
}

fn nimber(position: &Position, value: &Value) -> Reply {
    let Some(nimber) = value.nimber.finite() else {
        let fate = match &value.drawing {
            Some(drawing) => say!("Best play draws.") + loops::holding(drawing),
            None => say!(
                "The player to move {}.",
                wins_or_loses(value.is_win(), value.winning.as_ref())
            ),
        };
        return say!("No finite nimber, as play can go on for ever.")
            + fate
            + coach::value_data(value);
    };
    let fate: Text = match (value.over, value.is_win()) {
        (true, true) => "has won, with no move left".into(),
        (true, false) => "has lost, with no move left".into(),
        (false, is_win) => wins_or_loses(is_win, value.winning.as_ref()),
    };
    let last = if position.is_nim() { "stick" } else { "move" };
    let words = if value.is_win() != nimber.is_zero() {
        say!("Nimber {nimber}.\nThe player to move {}.", fate)
    } else {
        say!("Nimber {nimber}, but the last {last} loses here,\nso the player to move {}.", fate)
    };
    let misere = value.misere.filter(|_| !position.is_nim()).map(misere_value).unwrap_or_default();
    words + misere + coach::value_data(value)
}

fn misere_value(value: MisereValue) -> Reply {
    match value.nimber() {
        Some(nimber) => say!("The misère nimber is {nimber}."),
        None => say!("The misère nimber is out of reach."),
    }
}

fn misere_only(value: MisereValue, winning: Option<&Move>) -> Reply {
    say!("The player to move {}.", wins_or_loses(value.is_win(), winning))
        + misere_value(value)
        + say!("The normal-play nimber needs a longer search: ask with normal in place of misère.")
}

fn outcome_only(winning: Option<&Move>) -> Reply {
    let is_win = winning.is_some();
    say!("The player to move {}.\nThe nimber is out of reach.", wins_or_loses(is_win, winning))
        .with("nimber", ())
        .with("outcome", if is_win { Outcome::Win } else { Outcome::Loss }.to_string())
}

/// A run of moves counts as one. More would fill the first page before the list began.
const MOST_WINNERS_NAMED: usize = 10;

fn winners(list: &MoveList) -> Reply {
    let draws = |listed: &ListedMove| listed.outcome() == Some(Outcome::Draw);
    let numbers: Vec<u64> =
        (1..).zip(&list.moves).filter(|(_, c)| c.wins()).map(|(n, _)| n).collect();
    match (&list.winner_beyond, numbers.len()) {
        (Some(winning), _) => say!("One that wins: {}.", advice(winning)),
        (None, 0) if list.moves.iter().any(draws) => {
            say!("None of them wins, but best play draws.")
        }
        (None, 0) => say!("None of them wins."),
        (None, 1) => say!("Only {} wins.", numbered("move", &numbers)),
        (None, _) if runs(&numbers).count() > MOST_WINNERS_NAMED => {
            say!("Moves {} win.", words::listed(&numbers, "and", 3))
        }
        (None, _) => say!("{} win.", capital(&numbered("move", &numbers))),
    }
}

fn entry(number: u64, listed: &ListedMove, list: &MoveList, style: Style) -> Reply {
    let chosen = &listed.chosen;
    let how = || format!("Type {}", typed(chosen).with_square_names(style).printed());
    match listed.outcome().filter(|_| list.shows_values) {
        None if is_typed_in_words(chosen) => {
            say!("{number}: {}.", action(chosen, Tense::Plain))
        }
        None => say!("{number}: {}.", effect(chosen, Tense::Plain)).noted(&how()),
        Some(outcome) => {
            let words = say!(
                "{number}: {}. {}{}. Leaves {}.",
                action(chosen, Tense::Plain),
                match listed.misere.filter(|_| !list.position.is_nim()) {
                    Some(MisereValue::Nimber(value)) => format!("Misère nimber {value}"),
                    Some(MisereValue::Won) => "Misère nimber unknown".into(),
                    None => listed
                        .worth
                        .map(|worth| format!("Nimber {}", loops::size(worth.nimber)))
                        .unwrap_or_default(),
                },
                match outcome {
                    Outcome::Win => ", winning",
                    Outcome::Draw => ", drawing",
                    Outcome::Loss => "",
                },
                phrase(&listed.after),
            );
            match is_typed_in_words(chosen) {
                true => words,
                false => words.noted(&format!("{} for {}", how(), written(&listed.after))),
            }
        }
    }
}

#[derive(Serialize)]
struct MoveData {
    #[serde(rename = "move")]
    notation: String,
    position: String,
    nimber: Option<Nimber>,
    wins: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    draws: bool,
    /// Left out under normal play, and null where it is out of reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    misere_nimber: Option<Option<Nimber>>,
}

pub(super) fn moves_data(list: &MoveList) -> Reply {
    let data = list.moves.iter().filter_map(|ListedMove { chosen, after, worth, misere }| {
        let MoveWorth { nimber, outcome } = (*worth)?;
        Some(MoveData {
            notation: chosen.to_string(),
            position: after.to_string(),
            nimber,
            wins: outcome == Outcome::Win,
            draws: outcome == Outcome::Draw,
            misere_nimber: misere.map(MisereValue::nimber),
        })
    });
    let cut = (list.moves.len() as u128) < list.total;
    Reply::default()
        .with("moves", data.collect::<Vec<_>>())
        .with_some("total", cut.then_some(list.total))
}

fn moves(list: &MoveList, style: Style) -> Reply {
    let (answer, cut) = (moves_data(list), (list.moves.len() as u128) < list.total);
    if list.total == 0 {
        return say!("No moves are left.") + answer;
    }
    let entries = (1..).zip(&list.moves).map(|(number, listed)| entry(number, listed, list, style));
    say!("{}.", counted_moves(list.total, "move"))
        + winners(list).when(list.shows_values)
        + say!("Only the first {} are listed.", list.moves.len()).when(cut)
        + say!("Mirror images are listed once.").when(list.position.has_pins())
        + Reply::entries(entries)
        + say!("Type play and a number to make that move.").when(list.playable)
        + answer
}
