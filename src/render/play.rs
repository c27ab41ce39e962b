//! The course of a game.

use super::family::{Tense, and_then, board, graph, layout, piles};
use super::moves::{
    advice, briefly, effect, example, is_typed_in_words, needs_no_mover, newly_numbered, who,
};
use super::position::{self, introduction, summary};
use super::reply::{Reply, Tone};
use super::text::{Text, notation};
use super::words::counted;
use super::{daily, ladder, loops, score, square};
use crate::game::{Outcome, Rule};
use crate::machine::system::STOP_KEY;
use crate::message::{Activity, Cause, Look, Play, Snapshot, Style, WhichGame};
use crate::player::{Actor, Ending, Event, Game, Level, Opponent, Played, Purpose, Series, Side};
use crate::tutor::Challenge;

fn wins(winner: &Actor) -> String {
    if *winner == Actor::You { "You win!".into() } else { format!("{} wins.", who(winner)) }
}

/// The player's own doings are told in one tone, and the other side's in another.
fn tone(actor: &Actor, own: Tone) -> Tone {
    if matches!(actor, Actor::You | Actor::Person(Side::Player, _)) { own } else { Tone::Opponent }
}

pub(super) fn turn(game: &Game, thinking: bool) -> String {
    let actor = |side| Actor::new(side, &game.opponent);
    match (game.ending(), actor(game.side_to_move())) {
        (Some(Ending::Won(winner)), _) => format!("Game over. {}", wins(&actor(winner))),
        (Some(Ending::Drawn), _) => "Game over. It is a draw.".into(),
        (_, Actor::You) => "Your turn.".into(),
        (_, Actor::Computer) if thinking => "Computer's turn. It is thinking.".into(),
        (_, Actor::Computer) => "Computer's turn. Type retry to let it move.".into(),
        (_, person) => format!("{}'s turn.", who(&person)),
    }
}

fn opponent_is(opponent: &Opponent) -> Reply {
    match opponent {
        Opponent::Level(level) => say!("You play the {} computer.", level.name()),
        Opponent::Human(seats) => {
            let name = |side: Side| {
                seats.of(side).map_or(format!("player {}", side.number()), ToString::to_string)
            };
            say!("Two people play: {} and {}.", name(Side::Player), name(Side::Opponent))
        }
        Opponent::Script { name, .. } => say!("You play the script {}.", notation(name)),
    }
}

fn deed(by: &Actor, played: &Played, style: Style) -> Text {
    match style.brief {
        true => text!("{}: {}.", who(by), briefly(&played.chosen)),
        false => text!("{} {}.", who(by), effect(&played.chosen, Tense::Past)),
    }
}

/// In brief, people are not told the moves that they have just made, so any move is the computer's.
fn moved(by: &Actor, played: &Played, style: Style) -> Reply {
    let is_known = style.brief && *by != Actor::Computer;
    let made = newly_numbered(played).map(|new| format!("That makes {new}.")).unwrap_or_default();
    let words = match () {
        () if is_known => Text::default(),
        () if style.brief && needs_no_mover(&played.chosen) => {
            text!("{}.", briefly(&played.chosen))
        }
        () => deed(by, played, style),
    };
    and_then(words, &made).toned(tone(by, Tone::Plain)).with_played(played)
}

/// In brief, the turn goes unsaid after the computer's move, since it is always the player's.
fn turn_after_move(game: &Game, style: Style) -> Reply {
    let last_two = game.events().newest_first().take(2).filter_map(Event::played);
    let changed: Vec<_> = last_two.map(|played| played.chosen.part()).collect();
    let is_known = style.brief && Actor::new(game.side_to_move(), &game.opponent) == Actor::You;
    let turn = if is_known { String::new() } else { turn(game, false) };
    position::after_moves(game.position(), &changed, &turn, style)
}

fn events_phrase(events: &[Event]) -> String {
    match events {
        [Event::Resigned(_)] => "the resignation".into(),
        _ => counted(events.len(), "move"),
    }
}

fn opening(game: &Game, style: Style) -> Reply {
    let usual = || introduction(game.start(), style) + opponent_is(&game.opponent);
    match (Challenge::of(game), game.purpose) {
        (Some(challenge), _) => ladder::opening(challenge, game, style),
        (_, Purpose::Daily(date)) => daily::opening(date, game, style),
        (_, Purpose::Series(series)) if series.played() > 0 => {
            score::series_heading(series, &game.opponent)
                + Reply::of(position::headline(game.start()))
        }
        (_, Purpose::Series(series)) => score::series_heading(series, &game.opponent) + usual(),
        _ => usual(),
    }
}

/// The challenge, series or daily puzzle that a game is part of.
fn context(game: &Game) -> Reply {
    match (Challenge::of(game), game.series()) {
        (Some(challenge), _) => ladder::heading(challenge),
        (_, Some(series)) if game.turn().is_some() => score::series_heading(series, &game.opponent),
        (_, Some(series)) => score::series_standing(series, &game.opponent),
        (None, None) => game.daily().map(daily::heading).unwrap_or_default(),
    }
}

fn play_again(series: Option<Series>, opponent: &Opponent, style: Style) -> Reply {
    let Some(series) = series else {
        return say!("Type new to play again, or review.").when(!style.brief);
    };
    score::series_standing(series, opponent)
        + match series.is_over() {
            true => say!("Type new for another series, or review.").when(!style.brief),
            false => say!("Type new for game {}.", series.played() + 1),
        }
}

pub(super) fn play(message: &Play, style: Style) -> Reply {
    match message {
        Play::Opening(game) => opening(game, style),
        Play::Resumed { moves: 0 } => say!("Resuming the game that you set up."),
        Play::Resumed { moves } => {
            say!("Resuming your game after {}. Type new to start again.", counted(moves, "move"))
        }
        Play::BackTo(WhichGame::Earlier) => say!("Back to the earlier game."),
        Play::BackTo(WhichGame::Later) => say!("Back to the later game."),
        Play::BackTo(WhichGame::Own) => say!("Back to your game."),
        // A game with no notation of its own has rules that are too long to open with.
        Play::HowToMove(chosen) if is_typed_in_words(chosen) => {
            say!("{}.\nFor the rules, type rules.", example(chosen)).when(!style.brief)
        }
        Play::HowToMove(chosen) => say!("{}, or help.", example(chosen)).when(!style.brief),
        Play::Moved { by, played } => moved(by, played, style),
        Play::Arrived { by, played } => moved(by, played, Style { brief: false, ..style }),
        Play::TurnAfterMove(game) => turn_after_move(game, style),
        Play::Turn(game) => summary(game.position(), &turn(game, false), style),
        Play::ComputerNext(position) => summary(position, "Computer to move.", style),
        Play::GameOver { winner, cause } => {
            let (actor, deed) = match cause {
                Cause::Resigned(actor) => (actor, "resigned"),
                Cause::LastStick(actor) => (actor, "took the last stick"),
                Cause::LastMove(actor) => (actor, "made the last move"),
            };
            say!("{} {deed}. {}", who(actor), wins(winner)).toned(tone(winner, Tone::Success))
        }
        Play::Drawn => say!("That position has come up three times, so the game is a draw."),
        Play::OpponentIs(opponent) => {
            opponent_is(opponent)
                + say!("To change, type opponent and easy, medium, hard, human or a script's name.")
        }
        Play::OpponentChosen { opponent, is_set_aside } => {
            opponent_is(opponent)
                + say!("That is for your game, which is set aside.").when(*is_set_aside)
        }
        Play::Preview { played, after, ends } => {
            let words = effect(&played.chosen, Tense::Plain);
            let ending = match (ends, after.rule()) {
                (false, _) => "Nothing has been played.",
                (true, Rule::Misere) => "It would be the last move, and lose.",
                (true, Rule::Normal) => "It would be the last move, and win.",
            };
            say!("Preview: {}.\nThat leaves {}.", words, position::phrase(after))
                + Reply::of(ending).when(*ends || !style.brief)
        }
        Play::Hint { chosen, outcome: Outcome::Win } => {
            say!("{}.\nThat wins with best play.", advice(chosen).capital())
        }
        Play::Hint { chosen, outcome: Outcome::Draw } => {
            say!("No move wins against best play.") + loops::holding(chosen)
        }
        Play::Hint { chosen, outcome: Outcome::Loss } => {
            say!("No move wins against best play.\nTo make the game last, {}.", advice(chosen))
        }
        Play::Undone(events) => say!("Took back {}.", events_phrase(events)),
        Play::Redone(events) => say!("Redid {}.", events_phrase(events)),
        Play::Feat(feat) => score::feat(*feat),
        Play::WhatNext(series, opponent) => play_again(*series, opponent, style),
        Play::RandomIsNim => say!("No one game is in hand, so random means misère Nim."),
        Play::SeriesResumed => say!("Resuming your series."),
        Play::SeriesLeft => say!("You have left the series; undo goes back to it."),
        Play::Score(progress) => score::score(progress),
        Play::ScoreOfGame(game, tallies) => score::of_game(game, tallies),
        Play::ScoreReset(before) => score::reset(before),
        Play::ScoreRestored => say!("The score is back."),
        Play::Goodbye => say!("Goodbye."),
    }
}

/// The last `count` things that were done, oldest first.
fn deeds(snapshot: &Snapshot, count: usize, style: Style) -> Vec<Text> {
    let game = &snapshot.game;
    if let Some((_, moves)) = snapshot.mode.exploration().map(|exploration| exploration.line()) {
        // Only a lesson answers moves here, and it plays as Hard does.
        let actor = |played: &Played| Actor::new(played.side, &Opponent::Level(Level::Hard));
        let moves = moves.since(moves.len().saturating_sub(count));
        return moves.into_iter().map(|played| deed(&actor(played), played, style)).collect();
    }
    let actor = |side| Actor::new(side, &game.opponent);
    let words = |event: &Event| match event {
        Event::Moved { played, .. } => deed(&actor(played.side), played, style),
        Event::Resigned(side) => text!("{} resigned.", who(&actor(*side))),
    };
    game.events().since(game.events().len().saturating_sub(count)).into_iter().map(words).collect()
}

pub fn status(snapshot: &Snapshot, style: Style) -> Reply {
    let turn = match snapshot.mode.exploration() {
        Some(_) if snapshot.in_lesson() => "Your turn in the lesson.".into(),
        Some(_) => "Exploring.".into(),
        None => turn(&snapshot.game, snapshot.is_thinking()),
    };
    position::status(snapshot.position(), &turn, style)
        + context(&snapshot.game).when(snapshot.mode.exploration().is_none())
        + say!("A command is still running. {STOP_KEY} stops it.")
            .when(snapshot.activity == Activity::Command)
}

pub(super) fn look(message: &Look, style: Style) -> Reply {
    let unless_none = |moves: Vec<Text>, tell: &dyn Fn(Vec<Text>) -> Reply| match moves.len() {
        0 => say!("No moves have been made yet."),
        _ => tell(moves),
    };
    match message {
        Look::Status(snapshot) => status(snapshot, style),
        Look::LastMoves(snapshot) => {
            let sides = if snapshot.mode.exploration().is_some() { 1 } else { 2 };
            unless_none(deeds(snapshot, sides, style), &|all| all.into_iter().map(Reply::of).sum())
        }
        Look::History(snapshot) => unless_none(deeds(snapshot, usize::MAX, style), &|all| {
            let (start, moves) = match snapshot.mode.exploration() {
                Some(exploration) => (exploration.line().0, all.len()),
                None => (snapshot.game.start(), snapshot.game.move_count()),
            };
            say!("{} so far, from {}.", counted(moves, "move"), position::phrase(start))
                + Reply::entries((1..).zip(all).map(|(number, deed)| say!("{number}: {}", deed)))
        }),
        Look::Picture(position) => {
            summary(position, "", Style { pictures: true, brief: false, ..style })
        }
        Look::Pile { number, has, pins } => piles::pile(*number, *has, pins.as_ref()),
        Look::Pin { number, stands: true } => say!("Pin {number} is standing."),
        Look::Pin { number, stands: false } => say!("Pin {number} is down."),
        Look::Square(seen) => square::square(seen),
        Look::Around(seen) => square::around(seen),
        Look::Neighbours(part, vertex) => graph::neighbours(part, *vertex),
        Look::Row(shape, row) => board::row(*shape, *row),
        Look::Column(shape, column) => board::column(*shape, *column),
        Look::ScriptedRow(squares, row) => layout::row(squares, *row),
        Look::ScriptedColumn(squares, column) => layout::column(squares, *column),
    }
}
