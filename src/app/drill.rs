//! Drills: questions in rounds, asked on an exploration, which leaves the game as it was.

use super::{App, CommandResult};
use crate::game::{Move, Position};
use crate::message::{Mode, Refusal, Teaching};
use crate::player::Exploration;
use crate::tutor::{Drill, DrillQuestion, Lesson, appraise, taught_move};

/// An answer in a drill.
#[derive(Clone, Copy)]
pub enum Guess<'a> {
    Move(&'a Move),
    NoMove,
    Pass,
}

impl App {
    pub fn drill(&self) -> Option<&Drill> {
        if let Some(Lesson::Drill(drill, _)) = self.mode.lesson() { Some(drill) } else { None }
    }

    pub fn start_drill(&mut self, drill: Drill) -> CommandResult {
        let question = self.next_question(&drill)?;
        let level = drill.level(&self.progress().drill_of(&drill));
        if self.drill().is_some() {
            self.send_lesson_left();
        }
        self.send(Teaching::DrillOpened { level, example: question.position.clone() });
        self.ask(drill, question)
    }

    fn next_question(&mut self, drill: &Drill) -> Result<DrillQuestion, Refusal> {
        let (progress, last) = (self.progress().drill_of(drill), self.position().clone());
        let mut question =
            drill.question(&progress, &last, &mut self.dice)?.ok_or(Refusal::NoMovesLeft)?;
        question.position = question.position.with_pins_numbered();
        Ok(question)
    }

    fn ask(&mut self, drill: Drill, question: DrillQuestion) -> CommandResult {
        let exploration = Exploration::new(question.position.clone());
        self.set_mode(Mode::Learning(Lesson::Drill(drill, question), exploration));
        self.reply(Teaching::Question(self.position().clone()))
    }

    /// Whether the guess is right, and what to say of it.
    fn judge(&self, position: &Position, guess: Guess) -> Result<(bool, Vec<Teaching>), Refusal> {
        let solver = &self.solver;
        let leaves = |chosen: &Move| appraise(&position.after(chosen), solver);
        let winning = taught_move(position, solver)?;
        let (is_right, verdict) = match guess {
            Guess::Move(chosen) if solver.wins(position, chosen)? => {
                (true, Some(Teaching::RightMove(leaves(chosen)?)))
            }
            Guess::Move(chosen) => (false, Some(Teaching::WrongMove(leaves(chosen)?))),
            Guess::NoMove if winning.is_none() => {
                (true, Some(Teaching::RightThatNoneWins(appraise(position, solver)?)))
            }
            Guess::NoMove => (false, Some(Teaching::WrongThatNoneWins)),
            Guess::Pass => (false, None),
        };
        let correction = match winning {
            _ if is_right => None,
            Some(winning) => Some(Teaching::WinningAnswer(winning.clone(), leaves(&winning)?)),
            None => Some(Teaching::NoneAnswer(appraise(position, solver)?)),
        };
        Ok((is_right, verdict.into_iter().chain(correction).collect()))
    }

    pub fn drill_answer(&mut self, guess: Guess) -> CommandResult {
        let Some(Lesson::Drill(mut drill, question)) = self.mode.lesson().cloned() else {
            return Err(Refusal::NotInLesson);
        };
        let (is_right, verdict) = self.judge(&question.position, guess)?;
        let level = self.progress().drill_of(&drill).level;
        let (asked_in, kind) = (drill.clone(), question.kind);
        self.autosave.change_progress(move |progress| {
            asked_in.record(progress.drill_of_mut(&asked_in), kind, is_right);
        });
        let new_level = Some(self.progress().drill_of(&drill).level).filter(|&now| now > level);
        verdict.into_iter().for_each(|message| self.send(message));
        self.send(Teaching::DrillScore { round: drill.count(is_right), new_level });
        let next = self.next_question(&drill)?;
        self.ask(drill, next)?;
        if !is_right {
            self.note_missed_question(question.position);
        }
        Ok(())
    }
}
