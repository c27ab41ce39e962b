//! Moves in words.

use super::family::{StepWords, Tense, lettered};
use super::text::{Text, notation};
use super::words::numbered;
use crate::game::{Move, with_step};
use crate::player::{Actor, Played};

pub(super) fn who(actor: &Actor) -> String {
    match actor {
        Actor::You => "You".into(),
        Actor::Computer => "Computer".into(),
        Actor::Person(_, Some(name)) => name.to_string(),
        Actor::Person(side, None) => format!("Player {}", side.number()),
    }
}

/// Words for a step, with its part if it is in a sum.
fn in_its_part(chosen: &Move, words: Text) -> Text {
    if chosen.in_sum() { text!("{}, in part {}", words, chosen.part() + 1) } else { words }
}

/// What a move does: "take 3 from pile 2".
pub fn action(chosen: &Move, tense: Tense) -> Text {
    in_its_part(chosen, with_step!(chosen.step(), step => step.action(tense)))
}

/// The action, and what it leaves: "took 3 from pile 2, leaving 2".
pub fn effect(chosen: &Move, tense: Tense) -> Text {
    let words = action(chosen, tense);
    match with_step!(chosen.step(), step => step.result()) {
        Some(result) => text!("{}, {result}", words),
        None => words,
    }
}

/// Is it typed as it is said, with no notation to learn?
pub fn is_typed_in_words(chosen: &Move) -> bool {
    with_step!(chosen.step(), step => step.typed_in_words()).is_some()
}

/// A move to make, with how to type it where the words would not do.
pub fn advice(chosen: &Move) -> Text {
    let words = action(chosen, Tense::Plain);
    let is_enough = is_typed_in_words(chosen)
        || !chosen.in_sum() && with_step!(chosen.step(), step => step.is_typed_as_said());
    let how = text!("; type {}", notation(chosen));
    match chosen.step().removed_squares()[..] {
        _ if is_enough => words,
        [] => text!("{}{}", words, how),
        _ => text!("{}{}", words, how.or_lettered("")),
    }
}

/// The easiest way to type a move.
pub fn typed(chosen: &Move) -> Text {
    let part = if chosen.in_sum() { format!("part {}: ", chosen.part() + 1) } else { "".into() };
    match (
        with_step!(chosen.step(), step => step.typed_in_words()),
        chosen.step().removed_squares(),
    ) {
        (Some(words), _) => text!("{part}{}", words),
        (None, squares) if squares.is_empty() => notation(chosen),
        (None, squares) => notation(chosen).or_lettered(part + lettered::typed(&squares).as_str()),
    }
}

/// Teaches the notation by one legal move.
pub fn example(chosen: &Move) -> Text {
    let typed = typed(chosen);
    with_step!(chosen.step(), step => step.example(&typed, chosen.in_sum()))
        .unwrap_or_else(|| text!("Type {} to {}", typed, action(chosen, Tense::Plain)))
}

/// In the fewest words that can be typed back.
pub fn briefly(chosen: &Move) -> Text {
    in_its_part(chosen, with_step!(chosen.step(), step => step.briefly()))
}

pub fn needs_no_mover(chosen: &Move) -> bool {
    with_step!(chosen.step(), step => step.needs_no_mover())
}

/// The numbers of the piles or parts that a move has split off, if it has.
pub fn newly_numbered(played: &Played) -> Option<String> {
    let (count, noun) = with_step!(played.chosen.step(), step => step.split_off());
    let numbers: Vec<_> = (played.numbered as u64 + 1..).take(count).collect();
    (count > 0).then(|| numbered(noun, &numbers))
}
