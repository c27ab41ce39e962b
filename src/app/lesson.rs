//! Tours, and what they share with drills. Each runs on an exploration, which leaves the game as
//! it was.

use super::{App, CommandResult, Guess};
use crate::game::{Move, Position};
use crate::message::{Mode, Play, Refusal, Teaching};
use crate::player::{Actor, Exploration, Played, Side};
use crate::script::BundledGames;
use crate::tutor::{Drill, ELL, Goal, Lesson, Skill, Tour, TourPlace, reason, symmetric_move};

impl App {
    pub fn tour(&self) -> Option<Tour> {
        if let Some(Lesson::Tour(tour)) = self.mode.lesson() { Some(*tour) } else { None }
    }

    pub fn leave_lesson(&mut self) -> CommandResult {
        self.mode.lesson().ok_or(Refusal::NotInLesson)?;
        self.resume()
    }

    pub(super) fn send_lesson_left(&self) {
        match self.mode.lesson() {
            Some(Lesson::Tour(_)) => self.send(Teaching::TourLeft),
            Some(&Lesson::Drill(Drill { right, asked, .. }, _)) => {
                self.send(Teaching::DrillLeft { right, asked });
            }
            None => {}
        }
    }

    /// Sets up a step, or sets it up again, and says it in full.
    pub fn take_step(&mut self, tour: Tour) -> CommandResult {
        self.open_step(tour, self.step_position(tour)?, false)
    }

    fn step_position(&self, tour: Tour) -> Result<Position, Refusal> {
        Ok(match tour.position() {
            Some(text) => Position::parse(text, &BundledGames(&self.host))?,
            None => self.position().clone(),
        })
    }

    fn open_step(&mut self, tour: Tour, position: Position, is_known: bool) -> CommandResult {
        self.set_mode(Mode::Learning(Lesson::Tour(tour), Exploration::new(position)));
        self.reply(Teaching::Step { tour, position: self.position().clone(), is_known })
    }

    /// Puts the step in easier words. Asked again, it says just what to do.
    pub fn simplify_step(&mut self) -> CommandResult {
        let mut tour = self.tour().ok_or(Refusal::NotInLesson)?;
        if tour.is_simplified {
            let chosen = match tour.goal() {
                Goal::Use(_) | Goal::Number(_) => None,
                Goal::AnyMove => self.example(),
                Goal::WinningMove | Goal::WinOut => match self.tour_copying_move() {
                    Some(copy) => Some(copy),
                    None => self.solver.described_winner(self.position())?,
                },
            };
            return self.reply(Teaching::Together(tour, chosen));
        }
        // The easier words are about the step's own position, except in the last game.
        let exploration = match self.exploration() {
            Some(game) if tour.goal() == Goal::WinOut => game.clone(),
            _ => Exploration::new(self.step_position(tour)?),
        };
        tour.is_simplified = true;
        self.set_mode(Mode::Learning(Lesson::Tour(tour), exploration));
        self.reply(Teaching::Simpler(tour, self.position().clone()))
    }

    /// The move that a tour of copying asks for, if it is there and wins.
    pub(super) fn tour_copying_move(&self) -> Option<Move> {
        self.tour().filter(|tour| tour.course.teaches_copying())?;
        let wins = |copy: &Move| matches!(self.solver.wins(self.position(), copy), Ok(true));
        symmetric_move(self.position()).filter(wins)
    }

    pub fn skip_step(&mut self) -> CommandResult {
        match self.tour().and_then(Tour::next) {
            Some(next) => self.take_step(next),
            None => self.next_step(),
        }
    }

    /// Goes on from a step that has been done.
    fn next_step(&mut self) -> CommandResult {
        let tour = self.tour().ok_or(Refusal::NotInLesson)?;
        if let Some(next) = tour.next() {
            let position = self.step_position(next)?;
            let is_known = position == *self.position();
            return self.open_step(next, position, is_known);
        }
        self.send(Teaching::TourFinished(tour.course));
        self.back_to_game()
    }

    /// Goes on with the tour that an earlier run left, and says whether there was one.
    pub fn resume_tour(&mut self) -> bool {
        let Some(place) = self.progress().tour.clone() else { return false };
        let Some(tour) = place.tour() else { return false };
        // A game of the user's own gives way to the step's position.
        let playable = |text: &str| {
            let position = Position::parse(text, &BundledGames(&self.host));
            position.ok().filter(|it| matches!(it.is_over(), Ok(false)))
        };
        let position = playable(&place.position).or(playable(tour.position().unwrap_or(ELL)));
        position.is_some_and(|position| {
            self.send(Teaching::TourResumed(tour.course));
            self.open_step(tour, position, false).is_ok()
        })
    }

    /// Stores where the tour stands, or that it has ended. A run that is not on a tour leaves
    /// another's place alone.
    pub(super) fn store_tour(&mut self) {
        let place = self.tour().map(|tour| TourPlace {
            course: tour.course,
            step: tour.place().0,
            position: self.position().to_string(),
        });
        if place != self.stored_tour {
            self.stored_tour.clone_from(&place);
            self.autosave.change_progress(move |progress| progress.tour.clone_from(&place));
        }
    }

    /// Moves the tour on if it was waiting for the player to use this skill.
    pub fn practised(&mut self, skill: Skill) -> CommandResult {
        if self.tour().map(Tour::goal) == Some(Goal::Use(skill)) {
            self.next_step()
        } else {
            Ok(())
        }
    }

    /// `None` unless the tour has asked for a number.
    pub fn lesson_number(&mut self, number: u64) -> Option<CommandResult> {
        let Goal::Number(wanted) = self.tour()?.goal() else { return None };
        self.send(Teaching::MexAnswer { is_right: number == wanted });
        Some(if number == wanted { self.next_step() } else { Ok(()) })
    }

    /// When a move completes a step, what it leaves goes unsaid: the next step has its own position.
    pub(super) fn lesson_move(&mut self, chosen: Move) -> CommandResult {
        let Some(tour) = self.tour() else { return self.drill_answer(Guess::Move(&chosen)) };
        let played = Played::new(Side::Player, chosen, self.position())?;
        match tour.goal() {
            Goal::AnyMove => self.send(Play::Moved { by: Actor::You, played }),
            Goal::WinningMove | Goal::WinOut => {
                let after = self.position().after(&played.chosen);
                let left = reason(&after, &self.solver)?;
                if !self.solver.wins(self.position(), &played.chosen)? {
                    self.note_mistake(&played.chosen, self.position().clone());
                    return self.reply(Teaching::TryAgain(tour, left));
                }
                let copy = self.tour_copying_move().filter(|_| !after.parts()[0].is_symmetric());
                if tour.goal() == Goal::WinOut {
                    return self.answer_as_hard(tour, played, &after, copy.is_some());
                }
                self.send(Play::Moved { by: Actor::You, played });
                self.send(copy.map_or(Teaching::StepRight(tour, left), Teaching::NotTheCopy));
            }
            Goal::Use(_) | Goal::Number(_) => {
                self.explore_move(played.chosen)?;
                return self.reply(Teaching::Reminder(tour));
            }
        }
        self.next_step()
    }

    fn answer_as_hard(
        &mut self,
        tour: Tour,
        played: Played,
        after: &Position,
        leaves_copying: bool,
    ) -> CommandResult {
        let answer = match after.is_over()? {
            true => None,
            false => Some(Played::new(Side::Opponent, self.best_move(after)?, after)?),
        };
        let moves = [&played].into_iter().chain(&answer);
        let next = self.exploration().ok_or(Refusal::NotExploring)?.after(moves);
        self.set_mode(self.mode_with(next));
        self.send(Play::Moved { by: Actor::You, played });
        answer
            .into_iter()
            .for_each(|played| self.send(Play::Moved { by: Actor::Computer, played }));
        if !self.position().is_over()? {
            if leaves_copying {
                self.send(Teaching::CopyingLeft);
            }
            return self.reply(Teaching::YourTurn(self.position().clone()));
        }
        self.send(Teaching::BeatHard(tour.course));
        self.next_step()
    }

    /// A hint that fits the lesson, unless the best move is that hint.
    pub(super) fn lesson_hint(&self) -> Result<Option<Teaching>, Refusal> {
        Ok(match self.mode.lesson() {
            Some(Lesson::Drill(_, question)) => {
                Some(Teaching::Nudge(reason(&question.position, &self.solver)?))
            }
            Some(Lesson::Tour(tour))
                if !matches!(tour.goal(), Goal::WinningMove | Goal::WinOut) =>
            {
                Some(Teaching::Reminder(*tour))
            }
            _ => None,
        })
    }
}
