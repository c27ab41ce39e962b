//! Tours and drills.

use super::explain::left;
use super::family::Tense;
use super::game_tours;
use super::ideas::{leaves, none_wins, punishment};
use super::moves::{action, typed};
use super::position::{headline, summary};
use super::reply::{Reply, Tone};
use super::simpler::{just_do, simpler};
use super::text::{marked, notation};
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
        Teaching::Simpler(tour, ref position) => {
            let (lesson, task) = simpler(tour.stage());
            Reply::of(lesson)
                + summary(position, "", style).when(says_position(tour.stage(), false))
                + Reply::of(marked(task))
        }
        Teaching::Together(_, Some(ref chosen)) => {
            say!("Let us do it together. Type {} and press Enter.", typed(chosen))
        }
        Teaching::Together(tour, None) => {
            say!("Let us do it together. Type {} and press Enter.", marked(just_do(tour)))
        }
        Teaching::NotTheCopy(ref copy) => {
            say!("That wins too. To win by copying, you would {}.", action(copy, Tense::Plain))
        }
        Teaching::CopyingLeft => {
            say!("Your move wins too, but not by copying. Type undo to copy instead, or play on.")
        }
        Teaching::StepRight(tour, _) if let Stage::Game(stage) = tour.stage() => {
            right(game_tours::words(stage).right)
        }
        // The step with two piles comes before the nim-sum has been taught.
        Teaching::StepRight(tour, _) if tour.stage() == Stage::Mirror => {
            right("the piles are equal")
        }
        Teaching::StepRight(_, reason) => right(&format!("that leaves {}", left(reason))),
        Teaching::TryAgain(tour, reason) => say!(
            "Not that one: {}.\nNothing was played. Try again, or type hint.",
            objection(tour.stage(), reason)
        ),
        Teaching::YourTurn(ref position) => summary(position, "Your turn.", style),
        Teaching::BeatHard(course) => {
            let last = if course == Course::Nim { "stick" } else { "move" };
            say!("That was the last {last}. You beat the hard computer!").toned(Tone::Success)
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
        Teaching::TourFinished(course) => {
            say!("The tour is complete.\nType {} to play it yourself.", notation(next_game(course)))
        }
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
    match course {
        Course::Nim => "Nim",
        Course::Explorer => "the nimber explorer",
        Course::Kayles => "Kayles",
        Course::Wythoff => "Wythoff's game",
        Course::Chomp => "Chomp",
        Course::Cram => "Cram",
        Course::Fibonacci => "Fibonacci Nim",
        Course::Subtract => "subtraction games",
    }
}

/// A line that starts a game which the tour's idea wins.
fn next_game(course: Course) -> &'static str {
    match course {
        Course::Nim | Course::Explorer => "new",
        Course::Kayles => "new kayles 12",
        Course::Wythoff => "new wythoff 9 12",
        Course::Chomp => "new chomp 5 5",
        Course::Cram => "new cram 2x9",
        Course::Fibonacci => "new fibonacci 30",
        Course::Subtract => "new subtract 1,2,3 30",
    }
}

/// Why a move that loses is refused, in the terms that have been taught so far.
fn objection(stage: Stage, reason: Reason) -> String {
    match stage {
        Stage::Game(stage) => game_tours::words(stage).wrong.into(),
        Stage::Mirror => "it would leave unequal piles".into(),
        _ => format!("it would leave {}", left(reason)),
    }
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
        Stage::Game(stage) => {
            let words = game_tours::words(stage);
            (words.lesson, words.task)
        }
    }
}

fn says_position(stage: Stage, is_known: bool) -> bool {
    match stage {
        // These steps ask for the position, or have none.
        Stage::Status | Stage::Inspect | Stage::FindMex => false,
        Stage::Options | Stage::LeaveZero | Stage::ReadMex => !is_known,
        _ => true,
    }
}

fn step(tour: Tour, position: &Position, is_known: bool, style: Style) -> Reply {
    let (number, count) = tour.place();
    let (lesson, task) = lesson_and_task(tour.stage());
    say!("Step {number} of {count}.\n{lesson}")
        + summary(position, "", style).when(says_position(tour.stage(), is_known))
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
