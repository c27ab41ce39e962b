//! Tours and drills.

use super::explain::left;
use super::family::Tense;
use super::ideas::{leaves, none_wins, punishment};
use super::moves::action;
use super::position::{headline, summary};
use super::reply::{Reply, Tone};
use super::text::marked;
use crate::game::{Move, Nimber, Position};
use crate::message::{Style, Teaching};
use crate::tutor::{Appraisal, Course, Reason, Round, Stage, Tour};

pub(super) fn teaching(message: &Teaching, style: Style) -> Reply {
    let right = |words: &str| say!("Right: {words}.").toned(Tone::Success);
    let wrong = |words: &str| say!("Wrong: {words}.").toned(Tone::Notice);
    match *message {
        Teaching::TourOpened(course) => say!(
            "A tour of {}. Your game is set aside.\n\
             Type tour to hear a step again, tour next to skip it, or resume to leave.",
            topic(course)
        ),
        Teaching::TourResumed(course) => {
            say!("Going on with the tour of {}. Type resume to leave it.", topic(course))
        }
        Teaching::Step { tour, ref position, is_known } => step(tour, position, is_known, style),
        Teaching::Reminder(tour) => {
            say!("The tour is waiting. {}", marked(lesson_and_task(tour.stage()).1))
        }
        // The step with two piles comes before the nim-sum has been taught.
        Teaching::StepRight(tour, _) if tour.stage() == Stage::Mirror => {
            right("the piles are equal")
        }
        Teaching::StepRight(_, reason) => right(&format!("that leaves {}", left(reason))),
        Teaching::TryAgain(tour, reason) => say!(
            "Not that one: it would leave {}.\nNothing was played. Try again, or type hint.",
            if tour.stage() == Stage::Mirror { "unequal piles".into() } else { left(reason) }
        ),
        Teaching::YourTurn(ref position) => summary(position, "Your turn.", style),
        Teaching::BeatHard => {
            say!("That was the last stick. You beat the hard computer!").toned(Tone::Success)
        }
        Teaching::MexAnswer { is_right: true } => right("0 and 1 are there, and 2 is missing"),
        Teaching::MexAnswer { is_right: false } => {
            say!(
                "Not that one. Count up from 0, and stop at the first number that is not 0, 1 or 3."
            )
        }
        Teaching::TourFinished(Course::Nim) => {
            say!(
                "The tour is complete.\nType ladder for challenges, drill to practise, or tour explorer to meet nimbers."
            )
        }
        Teaching::TourFinished(Course::Explorer) => say!(
            "The tour is complete.\nType explore to build more, or maximal for the largest nimber."
        ),
        Teaching::TourLeft => say!("You have left the tour."),
        Teaching::DrillOpened { level, ref example } => {
            say!("Drill, level {level}. Rounds of {}.\n{}", Round::LENGTH, headline(example))
                + say!("Type hint, skip, or resume to go back to your game.").when(!style.brief)
        }
        Teaching::Question(ref position) => {
            let task =
                if style.brief { "Your answer?" } else { "Find the winning move, or say none." };
            summary(position, task, style)
        }
        Teaching::Nudge(Reason::NimSum(Nimber::ZERO)) => {
            say!("The nim-sum is already 0, and every move changes it.")
        }
        Teaching::Nudge(Reason::NimSum(sum)) => {
            say!("The nim-sum is {sum}. A winning move changes it to 0.")
        }
        Teaching::Nudge(_) => {
            say!("This is the endgame. A winning move leaves an odd number of single sticks.")
        }
        Teaching::RightMove(ref after) => {
            right(&format!("that leaves {}", leaves(after).printed()))
        }
        Teaching::RightThatNoneWins(ref here) => right(&none_wins(here).printed()),
        Teaching::WrongMove(ref after) => {
            wrong(&format!("that leaves {}", leaves(after).printed())) + punishment(after)
        }
        Teaching::WrongThatNoneWins => wrong("there is a winning move"),
        Teaching::WinningAnswer(ref winning, ref after) => winning_answer(winning, after),
        Teaching::NoneAnswer(ref here) => say!("The answer is none: {}.", none_wins(here)),
        Teaching::DrillScore { round, new_level } => {
            round_score(round)
                + new_level.map(|level| say!("Up to level {level}.")).unwrap_or_default()
        }
        Teaching::DrillLeft { asked: 0, .. } => say!("The drill is over."),
        Teaching::DrillLeft { right, asked } => {
            say!("The drill is over, with {right} of {asked} right.")
        }
    }
}

fn topic(course: Course) -> &'static str {
    if course == Course::Nim { "Nim" } else { "the nimber explorer" }
}

/// What a step teaches, and what it asks for.
fn lesson_and_task(stage: Stage) -> (&'static str, &'static str) {
    match stage {
        Stage::Status => (
            "Nim is played with piles of sticks. Whoever takes the last stick loses.",
            "Type status, or just s, to hear the piles.",
        ),
        Stage::FirstMove => (
            "A move takes any number of sticks from one pile.",
            "Type `2.3` to take 3 sticks from pile 2.",
        ),
        Stage::Mirror => (
            "Two equal piles are a trap: you can copy each move in the other pile until the very end.",
            "Make the two piles equal.",
        ),
        Stage::NimSum => (
            "With more piles, split each into fours, twos and ones.\n\
             What does not pair off adds up to the nim-sum.",
            "Type explain to hear it done.",
        ),
        Stage::Balance => (
            "To win, leave a nim-sum of 0.",
            "6 is 4 and 2, so the fours pair off, but the 2 and the 1 do not.\n\
             Change one pile so that everything pairs off.",
        ),
        Stage::Endgame => (
            "The last stick loses, so the end is different.\n\
             When only one pile is above 1, forget the nim-sum.",
            "Leave an odd number of single sticks.",
        ),
        Stage::BeatHard => (
            "That is the whole strategy. Now face the hard computer.\n\
             A move that loses will be taken back.",
            "Win this game.",
        ),
        Stage::Inspect => (
            "On this board a move removes one square, or two that touch. Whoever moves last wins.\n\
             Rows and columns count from 0.",
            "Type status to hear the L shape.",
        ),
        Stage::Options => (
            "Every position has a nimber, and each move leads to another position.",
            "Type moves to hear the nimber that each move leaves.",
        ),
        Stage::LeaveZero => (
            "Nimber 0 loses for the player to move, so hand it over.",
            "Make a move that leaves nimber 0. Type its row and column, or play and its number.",
        ),
        Stage::Build => (
            "You can build any position. An edit is not a move.",
            "Type toggle `1.2` to fill row 1, column 2.",
        ),
        Stage::ReadMex => (
            "A nimber is the mex of the options: the smallest number missing from their nimbers.",
            "Type explain to hear the mex of your position.",
        ),
        Stage::FindMex => (
            "One last question, with no board.",
            "A position's options have nimbers 0, 1 and 3. Type its nimber.",
        ),
    }
}

fn step(tour: Tour, position: &Position, is_known: bool, style: Style) -> Reply {
    let (number, count) = tour.place();
    let (lesson, task) = lesson_and_task(tour.stage());
    let needs_position = match tour.stage() {
        // These steps ask for the position, or have none.
        Stage::Status | Stage::Inspect | Stage::FindMex => false,
        Stage::Options | Stage::LeaveZero | Stage::ReadMex => !is_known,
        _ => true,
    };
    say!("Step {number} of {count}.\n{lesson}")
        + summary(position, "", style).when(needs_position)
        + Reply::of(marked(task))
}

pub(super) fn winning_answer(winning: &Move, after: &Appraisal) -> Reply {
    say!("To win, {}.\nThat leaves {}.", action(winning, Tense::Plain), leaves(after))
}

fn round_score(round: Round) -> Reply {
    let Round { number, right, asked } = round;
    if !round.is_over() {
        return say!("{right} of {asked} right.");
    }
    say!("Round {number} is over: {right} of {asked} right.")
        + say!("A perfect round!").toned(Tone::Success).when(right == asked)
        + say!("Type stop, or go on with round {}.", number + 1)
}
