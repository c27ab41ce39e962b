//! Tours and drills. Each runs on a study, so the game is only set aside.

use super::{Answered, App, Study};
use crate::game::{Move, NoGames, Position};
use crate::player::{Played, Side};
use crate::reply::{self, Refusal, Reply, learn};
use crate::tutor::{Course, Goal, Question, Tour, reason};

#[derive(Clone)]
pub enum Lesson {
    Tour(Tour),
    Drill { question: Question, right: u64, asked: u64 },
}

/// An answer in a drill.
#[derive(Clone, Copy)]
pub enum Guess<'a> {
    Move(&'a Move),
    NoMove,
    Pass,
}

impl Lesson {
    pub fn hides_values(&self) -> bool {
        !matches!(self, Self::Tour(Tour { course: Course::Explorer, .. }))
    }

    pub fn farewell(&self) -> Reply {
        match *self {
            Self::Tour(_) => learn::tour_left(),
            Self::Drill { right, asked, .. } => learn::drill_left(right, asked),
        }
    }
}

impl App {
    pub fn tour(&self) -> Option<Tour> {
        match self.lesson {
            Some(Lesson::Tour(tour)) => Some(tour),
            _ => None,
        }
    }

    pub fn in_drill(&self) -> bool {
        matches!(self.lesson, Some(Lesson::Drill { .. }))
    }

    pub fn leave_lesson(&mut self) -> Answered {
        self.lesson.as_ref().ok_or(Refusal::NotInLesson)?;
        self.resume()
    }

    /// Sets up a step, or sets it up again.
    pub fn take_step(&mut self, tour: Tour) -> Answered {
        let position = match tour.position() {
            Some(text) => Position::parse(text, &NoGames)?,
            None => self.position().clone(),
        };
        self.lesson = Some(Lesson::Tour(tour));
        self.set_study(Study::new(position));
        Ok(learn::step(tour, self.position(), self.style()))
    }

    pub fn next_step(&mut self) -> Answered {
        let tour = self.tour().ok_or(Refusal::NotInLesson)?;
        if let Some(next) = tour.next() {
            return self.take_step(next);
        }
        self.lesson = None;
        Ok(learn::tour_finished(tour.course) + self.resume()?)
    }

    /// Moves the tour on if this command, which has succeeded, is what it was waiting for.
    pub fn lesson_saw(&mut self, command: &str) -> Answered {
        match self.tour().map(Tour::goal) {
            Some(Goal::Command(wanted)) if wanted == command => self.next_step(),
            Some(Goal::Edit)
                if matches!(command, "toggle" | "fill" | "clear" | "pick" | "explore") =>
            {
                self.next_step()
            }
            _ => Ok(Reply::default()),
        }
    }

    /// The reply to a number, if the tour has asked for one.
    pub fn lesson_number(&mut self, number: u64) -> Option<Answered> {
        let Goal::Number(wanted) = self.tour()?.goal() else { return None };
        let verdict = learn::mex_answer(number == wanted);
        Some(if number == wanted {
            self.next_step().map(|next| verdict + next)
        } else {
            Ok(verdict)
        })
    }

    pub(super) fn lesson_move(&mut self, chosen: Move) -> Answered {
        let Some(tour) = self.tour() else { return self.drill_answer(Guess::Move(&chosen)) };
        match tour.goal() {
            Goal::AnyMove => self.complete_with(chosen, Reply::default()),
            Goal::WinningMove | Goal::WinOut => {
                let after = self.position().after(&chosen);
                let left = reason(&after, &self.solver)?;
                if self.solver.is_win(&after)? {
                    Ok(learn::try_again(tour, left))
                } else if tour.goal() == Goal::WinOut {
                    self.answer_as_hard(chosen, &after)
                } else {
                    self.complete_with(chosen, learn::step_right(tour, left))
                }
            }
            _ => Ok(self.study_move(chosen)? + learn::reminder(tour)),
        }
    }

    /// What the move leaves goes unsaid, since the next step brings a position of its own.
    fn complete_with(&mut self, chosen: Move, praise: Reply) -> Answered {
        let moved = reply::explore::moved(&Played::new(Side::Player, chosen)?, self.style());
        Ok(moved + praise + self.next_step()?)
    }

    fn answer_as_hard(&mut self, chosen: Move, after: &Position) -> Answered {
        let moves = [
            Played::new(Side::Player, chosen)?,
            Played::new(Side::Opponent, self.best_move(after)?)?,
        ];
        let told: Reply =
            moves.iter().map(|played| reply::explore::moved(played, self.style())).sum();
        self.set_study(self.study.as_ref().ok_or(Refusal::NotExploring)?.after(&moves));
        if self.position().is_over()? {
            return Ok(told + learn::beat_hard() + self.next_step()?);
        }
        Ok(told + learn::your_turn(self.position(), self.style()))
    }

    /// A hint that fits the lesson, unless the best move is that hint.
    pub(super) fn lesson_hint(&self) -> Option<Answered> {
        match self.lesson.as_ref()? {
            Lesson::Drill { question, .. } => Some(
                reason(&question.position, &self.solver).map(learn::nudge).map_err(Refusal::from),
            ),
            Lesson::Tour(tour) if matches!(tour.goal(), Goal::WinningMove | Goal::WinOut) => None,
            Lesson::Tour(tour) => Some(Ok(learn::reminder(*tour))),
        }
    }

    /// Starts a drill, or asks its question again.
    pub fn drill(&mut self) -> Reply {
        if self.in_drill() {
            return learn::question(self.position(), self.style());
        }
        learn::drill_opened(&self.progress().drill) + self.ask(0, 0)
    }

    fn ask(&mut self, right: u64, asked: u64) -> Reply {
        let question = self.keeper.progress.drill.question(&mut self.dice);
        let study = Study::new(question.position.clone());
        self.lesson = Some(Lesson::Drill { question, right, asked });
        self.set_study(study);
        learn::question(self.position(), self.style())
    }

    pub fn drill_answer(&mut self, guess: Guess) -> Answered {
        let Some(Lesson::Drill { question, right, asked }) = self.lesson.clone() else {
            return Err(Refusal::NotInLesson);
        };
        let (position, solver) = (&question.position, &self.solver);
        let leaves = |chosen: &Move| reason(&position.after(chosen), solver);
        let winning = solver.winning_move(position)?;
        let (is_right, verdict) = match guess {
            Guess::Move(chosen) if solver.wins(position, chosen)? => {
                (true, learn::right(leaves(chosen)?))
            }
            Guess::Move(chosen) => (false, learn::wrong_move(leaves(chosen)?)),
            Guess::NoMove if winning.is_none() => {
                (true, learn::none_is_right(reason(position, solver)?))
            }
            Guess::NoMove => (false, learn::wrong_none()),
            Guess::Pass => (false, Reply::default()),
        };
        let verdict = match &winning {
            _ if is_right => verdict,
            Some(winning) => verdict + learn::winning_answer(winning, leaves(winning)?),
            None => verdict + learn::none_answer(reason(position, solver)?),
        };
        let level = self.progress().drill.level;
        self.change_progress(|progress| progress.drill.record(question.kind, is_right));
        let risen = Some(self.progress().drill.level).filter(|&now| now > level);
        let (right, asked) = (right + u64::from(is_right), asked + 1);
        Ok(verdict + learn::drill_score(right, asked, risen) + self.ask(right, asked))
    }
}
