//! Clues, verdicts on moves, and explanations.

use super::MISUSED;
use super::arguments::{start, subject};
use super::play::either_move;
use crate::app::{App, CommandResult, LAST_CLUE};
use crate::english::Arguments;
use crate::game::{Part, Rule};
use crate::message::{Answer, Coach};
use crate::tutor::{Appraisal, game_ideas};

pub fn clue(app: &mut App, arguments: &Arguments) -> CommandResult {
    // A sentence gives the step as a word.
    match arguments.number().or_else(|| arguments.word()?.parse().ok()) {
        Some(step) if !(1..=LAST_CLUE).contains(&step) => Err(MISUSED),
        step => app.clue(step),
    }
}

pub fn judge(app: &mut App, arguments: &Arguments) -> CommandResult {
    let has_move = arguments.number().is_some() || arguments.said_move().is_some();
    let chosen = has_move.then(|| either_move(app, arguments, Some("judge"))).transpose()?;
    app.judge_move(chosen, arguments.has("bad"))
}

pub fn strategy(app: &App, arguments: &Arguments) -> CommandResult {
    let mut position = start(app, arguments)?;
    if arguments.position().is_none() && position.is_over()? {
        position = app.published.get().origin().clone();
    }
    app.reply(Coach::GameIdeas(game_ideas(&position, &app.solver)?))
}

pub fn explain(app: &mut App, arguments: &Arguments) -> CommandResult {
    if arguments.has("strategy") {
        return strategy(app, arguments);
    }
    let is_named = arguments.position().is_some();
    if arguments.has("why") && !is_named && app.tell_why()? {
        return Ok(());
    }
    let missed = app.missed_question().filter(|_| arguments.has("why") && !is_named);
    if let Some(question) = &missed {
        app.send(Coach::AboutMissed(question.clone()));
    }
    let position = missed.map_or_else(|| subject(app, arguments), Ok)?;
    let is_exploring = !is_named && app.mode().shows_values() && app.replayed().is_none();
    let only_working = arguments.has("working")
        || is_exploring && app.mode().lesson().is_some()
        || position.is_nim()
        || position.is_over()?;
    let reasoning = (!only_working).then(|| app.reasoning(&position).map(Box::new)).transpose()?;
    let winning = reasoning.as_ref().and_then(|reasoning| match &reasoning.here {
        Appraisal::Unsafe(_, winning) => Some(winning.clone()),
        _ => None,
    });
    // Someone who types out misère heaps is asking for their theory.
    let is_heaps =
        |part: &Part| part.script().is_none() && part.appearance().pile_sizes().is_some();
    let has_theory =
        is_named && position.rule() == Rule::Misere && position.parts().iter().all(is_heaps);
    // No idea but the working says why a position that loops is won, drawn or lost.
    let shows_working = is_exploring
        || app.solver.has_met_loop(&position)?
        || has_theory && reasoning.as_ref().is_some_and(|it| it.ideas.is_empty());
    match reasoning {
        Some(reasoning) if !shows_working => {
            let value = app.wants_data.then(|| app.solver.value(&position)).transpose()?;
            if winning.is_some() {
                app.note_help_with(&position);
            }
            app.reply(Coach::Explained {
                found: reasoning,
                value: value.map(Box::new),
                is_in_hand: !is_named,
            })
        }
        reasoning => {
            let mut explanation = app.solver.explain(&position)?;
            explanation.value.winning = winning.or(explanation.value.winning);
            if explanation.value.winning.is_some() {
                app.note_help_with(&position);
            }
            let reasoning = reasoning.filter(|reasoning| !reasoning.ideas.is_empty());
            app.reply(Answer::Explanation(position, explanation, reasoning))
        }
    }
}
