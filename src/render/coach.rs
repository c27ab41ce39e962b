//! Clues, verdicts on moves, and explanations by idea.

use super::family::{Tense, pins};
use super::ideas::{ideas, leaves, punishment, working};
use super::loops::holding;
use super::moves::{action, advice, who};
use super::position::phrase;
use super::reply::Reply;
use super::words::numbered;
use crate::game::{Outcome, Rule};
use crate::message::{Clue, Coach, Judgement, Reasoning, Refutation, Style};
use crate::solver::{MisereValue, Value};
use crate::tutor::{Appraisal, Focus, Strategy};

const WORK_BACK: &str = "Try a move in your head, and look for a reply that beats it.";

pub(super) fn coach(message: &Coach, style: Style) -> Reply {
    match message {
        Coach::Clue { outcome, step } => clue(*outcome, step, style),
        Coach::Judged(judgement) => judged(judgement),
        Coach::Refuted(refutation) => refuted(refutation),
        Coach::AboutMissed(question) => say!("The last question was {}.", phrase(question)),
        Coach::Ended(rule) => {
            let fate = if *rule == Rule::Misere { "loses" } else { "wins" };
            say!("No move is left, and whoever moved last {fate}.")
        }
        Coach::Nudge(known, focus) => {
            ideas(known)
                + match focus {
                    Some(focus) => where_to_look(focus),
                    None => Reply::of(WORK_BACK).when(known.is_empty()),
                }
        }
        Coach::GameIdeas(known) if known.is_empty() => {
            say!("No simple idea is known for this game.\n{WORK_BACK}")
                + say!("Type clue for help with one move.").when(!style.brief)
        }
        Coach::GameIdeas(known) => {
            ideas(known)
                + say!("Where you cannot, no simple idea is known.")
                    .when(known.iter().all(Strategy::is_partial))
        }
        Coach::Explained { found, value, is_in_hand } => {
            let outcome = match &found.here {
                Appraisal::Unsafe(_, winning) => {
                    say!("The player to move wins: {}.", advice(winning))
                }
                Appraisal::Drawn(drawing) => say!("Best play draws.") + holding(drawing),
                _ => say!("The player to move loses against best play."),
            };
            let more = match is_in_hand {
                true => say!("For the nimbers, type explain working."),
                false => say!("For the nimbers, add the word working."),
            };
            outcome
                + reasoning(found)
                + more.when(!style.brief)
                + value.as_deref().map(value_data).unwrap_or_default()
        }
    }
}

pub(super) fn value_data(value: &Value) -> Reply {
    Reply::default()
        .with("nimber", &value.nimber)
        .with("outcome", value.outcome().to_string())
        .with_some("misere_nimber", value.misere.map(MisereValue::nimber))
}

pub(super) fn reasoning(Reasoning { ideas: known, here, line }: &Reasoning) -> Reply {
    let here_and_now = match here {
        Appraisal::Safe(Some(insight)) | Appraisal::Unsafe(Some(insight), _) => working(insight),
        _ => Reply::default(),
    };
    let next = match (here, line) {
        (_, Some((_, Appraisal::Safe(None)))) => Reply::default(),
        (Appraisal::Unsafe(..), Some((_, left))) => {
            say!("The winning move leaves {}.", leaves(left))
        }
        (_, Some((_, Appraisal::Over(_)))) => {
            say!("A move can end the game, but the last move loses.")
        }
        (_, Some((chosen, left @ Appraisal::Value(_)))) => say!(
            "Every move can be beaten. If you {}, that leaves {}.",
            action(chosen, Tense::Plain),
            leaves(left)
        ),
        (_, Some((chosen, left))) => {
            say!("Every move can be beaten. Suppose you {}.", action(chosen, Tense::Plain))
                + punishment(left)
        }
        (_, None) => Reply::default(),
    };
    ideas(known) + here_and_now + next
}

fn refuted(Refutation { chosen, after, left, reply }: &Refutation) -> Reply {
    let left = match left {
        Appraisal::Value(_) | Appraisal::Unsafe(None, _) if reply.is_some() => phrase(after),
        _ => leaves(left),
    };
    let reply =
        reply.iter().map(|it| say!("The winning reply is to {}.", action(it, Tense::Plain)));
    say!("If you {}, that leaves {}.", action(chosen, Tense::Plain), left) + reply.sum()
}

fn where_to_look(focus: &Focus) -> Reply {
    match focus {
        Focus::Part(part) => say!("Look at part {}.", part + 1),
        Focus::Row(row) => say!("Look in row {}.", text!("{row}").or_lettered(row + 1)),
        Focus::Piles(piles) => {
            let numbers: Vec<_> = piles.iter().map(|&pile| pile as u64 + 1).collect();
            let at_once = if numbers.len() > 1 { " at once" } else { "" };
            say!("Look for a move in {}{at_once}.", numbered("pile", &numbers))
        }
        Focus::Pins(group) => say!("Look among {}.", pins::group(group)),
        Focus::FirstPart { count, part } => {
            say!("The largest Fibonacci number that fits in {count} is {part}. Go on from there.")
        }
        Focus::Split => say!("Look for a move that splits the pile."),
        Focus::Working(insight) => working(insight),
        Focus::Listed { first, last } => say!("Type moves, and look at numbers {first} to {last}."),
        Focus::Anywhere => Reply::of(WORK_BACK),
    }
}

fn clue(outcome: Outcome, step: &Clue, style: Style) -> Reply {
    let next = |what: &str| say!("Type clue for {what}.").when(!style.brief);
    let (can_win, can_draw) = (outcome == Outcome::Win, outcome == Outcome::Draw);
    let (number, words) = match step {
        Clue::Outcome if can_win => (1, say!("You can win from here.") + next("the idea")),
        Clue::Outcome if can_draw => {
            (1, say!("You cannot win against best play, but you can draw.") + next("the idea"))
        }
        Clue::Outcome => (1, say!("You cannot win against best play.") + next("the idea")),
        Clue::Idea(known) => (2, ideas(known) + next("where to look").when(can_win || can_draw)),
        Clue::Where(Some(focus)) => (3, where_to_look(focus) + next("the move")),
        Clue::Where(None) => (3, say!("No move wins, so make the game last, and wait for a slip.")),
        Clue::Move(chosen) if can_win => {
            (4, say!("{}.\nThat wins with best play.", advice(chosen).capital()))
        }
        Clue::Move(chosen) if can_draw => (4, holding(chosen)),
        Clue::Move(chosen) => (4, say!("To make the game last, {}.", advice(chosen))),
    };
    let chosen = if let Clue::Move(chosen) = step { Some(chosen.to_string()) } else { None };
    words.with("step", number).with("outcome", outcome.to_string()).with_some("move", chosen)
}

fn judged(&Judgement { ref chosen, ref by, outcome, best, asks_if_bad }: &Judgement) -> Reply {
    let (wins, is_bad) = (outcome == Outcome::Win, outcome == Outcome::Loss || outcome < best);
    let is_so = if asks_if_bad { is_bad } else { wins };
    let answer = match is_so {
        true => "Yes. ",
        // The best draw is a good move, and no winning one.
        false if !is_bad && !asks_if_bad => "",
        false => "No. ",
    };
    let fate = match outcome {
        Outcome::Win => "wins with best play",
        Outcome::Draw => "draws with best play",
        Outcome::Loss => "loses against best play",
    };
    let words = match by {
        Some(by) => say!("{answer}{} {}, and that {fate}.", who(by), action(chosen, Tense::Past)),
        None => say!("{answer}If you {}, that {fate}.", action(chosen, Tense::Plain)),
    };
    let others = match (outcome, best) {
        (_, Outcome::Loss) => say!("So does every move there."),
        (Outcome::Draw, Outcome::Draw) => say!("No move there does better."),
        _ => Reply::default(),
    };
    (words + others)
        .with("wins", wins)
        .with_some("draws", (outcome == Outcome::Draw).then_some(true))
}
