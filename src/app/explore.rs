//! Exploring: moves and edits with no opponent.

use std::time::Duration;

use super::lesson::Lesson;
use super::{Answered, App, Study};
use crate::game::{Move, Position};
use crate::player::{Played, Side};
use crate::reply::explore::Glance;
use crate::reply::{self, Refusal, Reply};
use crate::solver::{Halt, SolveError};

/// How long a value that nobody asked for may take.
const GLANCE: Duration = Duration::from_secs(2);

impl App {
    fn glance(&self, position: &Position) -> Result<Glance, Refusal> {
        if self.lesson.as_ref().is_some_and(Lesson::hides_values) {
            return Ok(Glance::Hidden);
        }
        if position.is_over()? {
            return Ok(Glance::Over);
        }
        let solver = &self.solver;
        let solve = || {
            Ok(Glance::Solved { nimber: solver.nimber(position)?, wins: solver.is_win(position)? })
        };
        match solver.control().within(GLANCE, solve) {
            Err(Refusal::Solve(SolveError::Halt(Halt::OutOfMemory { .. }))) => Ok(Glance::Unsolved),
            Err(refusal) if refusal.is_stop() => {
                solver.control().check()?;
                Ok(Glance::Unsolved)
            }
            result => result,
        }
    }

    pub(super) fn set_study(&mut self, study: Study) {
        self.study = Some(study);
        self.publish();
    }

    /// Goes on to this study, unless its game turns out to be faulty.
    pub(super) fn show_study(&mut self, study: Study, heading: Reply) -> Answered {
        let glance = self.glance(study.position())?;
        self.set_study(study);
        Ok(heading + reply::explore::standing(self.position(), glance, self.style()))
    }

    /// Sets the game aside. The explorer's tour goes on, and any other lesson ends.
    pub fn explore(&mut self, position: Position, heading: Reply) -> Answered {
        let ended = self.lesson.take_if(|lesson| lesson.hides_values());
        let heading = heading + reply::explore::opened(&position, self.style());
        match self.show_study(Study::new(position), heading) {
            Ok(standing) => {
                Ok(standing + reply::explore::next_steps(self.example().as_ref(), self.style()))
            }
            Err(refusal) => {
                self.lesson = self.lesson.take().or(ended);
                Err(refusal)
            }
        }
    }

    pub fn edit(&mut self, position: Position, heading: Reply) -> Answered {
        let study = self.study.as_ref().ok_or(Refusal::EditInGame)?.edited(position);
        self.show_study(study, heading)
    }

    pub(super) fn study_move(&mut self, chosen: Move) -> Answered {
        let played = Played::new(Side::Player, chosen)?;
        let heading = reply::explore::moved(&played, self.style());
        let study = self.study.as_ref().ok_or(Refusal::NotExploring)?.after(&[played]);
        self.show_study(study, heading)
    }

    pub fn resume(&mut self) -> Answered {
        self.study.take().ok_or(Refusal::AlreadyInGame)?;
        let farewell = self.lesson.take().map(|lesson| lesson.farewell()).unwrap_or_default();
        self.publish();
        Ok(farewell + reply::play::own_game(self.game(), self.style()))
    }
}
