//! Exploring: moves and edits with no opponent.

use std::time::Duration;

use super::{App, CommandResult};
use crate::game::{Move, Position, Rule, Worth};
use crate::message::{Explore, Message, Mode, Play, QuickValue, Refusal, WhichGame};
use crate::player::{Actor, Exploration, Played, Side};
use crate::solver::{Halt, SolveError};
use crate::tutor::outcome;

/// How long a value that nobody asked for may take.
const QUICK: Duration = Duration::from_secs(2);

impl App {
    fn quick_value(&self, position: &Position) -> Result<QuickValue, Refusal> {
        if position.is_over()? {
            return Ok(QuickValue::Over);
        }
        let solver = &self.solver;
        let solve = || {
            if position.rule() == Rule::Misere && solver.nimbers_if_quick([position])?.is_none() {
                return Ok(QuickValue::Outcome { wins: solver.is_win(position)? });
            }
            Ok(match solver.worth(position)? {
                Worth::Finite(nimber) => {
                    QuickValue::Solved { nimber, wins: solver.is_win(position)? }
                }
                Worth::Infinite(_) => QuickValue::Infinite(solver.outcome(position)?),
            })
        };
        Ok(self.if_quick(solve)?.unwrap_or(QuickValue::Unsolved))
    }

    /// `None` if the work needs more time or memory than an unasked question is worth.
    pub(super) fn if_quick<T>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        let control = self.solver.control();
        match control.with_time_limit(QUICK, work) {
            Err(Refusal::Solve(SolveError::Halt(Halt::OutOfMemory { .. }))) => Ok(None),
            Err(refusal) if refusal.is_stop() => Ok(control.check().map(|()| None)?),
            result => result.map(Some),
        }
    }

    /// The present mode, a lesson included, with another exploration.
    pub(super) fn mode_with(&self, exploration: Exploration) -> Mode {
        match self.mode.lesson() {
            Some(lesson) => Mode::Learning(lesson.clone(), exploration),
            None => Mode::Exploring(exploration),
        }
    }

    /// Enters a mode that explores, and says what changed and how things stand. If its game turns
    /// out to be faulty, nothing changes and nothing is said.
    pub(super) fn enter(
        &mut self,
        mode: Mode,
        changes: impl IntoIterator<Item = Message>,
    ) -> CommandResult {
        let position = mode.exploration().ok_or(Refusal::NotExploring)?.position().clone();
        let value = match mode {
            Mode::Exploring(_) if self.replayed.is_some() => {
                let found = self.if_quick(|| Ok(outcome(&position, &self.solver)?))?;
                found.map_or(QuickValue::Unsolved, QuickValue::Verdict)
            }
            _ if mode.shows_values() => self.quick_value(&position)?,
            _ => QuickValue::Hidden,
        };
        self.set_mode(mode);
        changes.into_iter().for_each(|change| self.send(change));
        self.reply(Explore::Standing(self.position().clone(), value))
    }

    pub(super) fn explore_on(
        &mut self,
        next: Exploration,
        change: impl Into<Message>,
    ) -> CommandResult {
        self.enter(self.mode_with(next), [change.into()])
    }

    /// Sets the game aside. The explorer's tour goes on, and any other lesson ends.
    pub fn explore(&mut self, position: Position, cause: Option<Explore>) -> CommandResult {
        position.lay_out();
        self.replayed = None;
        let exploration = Exploration::new(position.clone());
        let mode = match self.mode.shows_values() {
            true => self.mode_with(exploration),
            false => Mode::Exploring(exploration),
        };
        self.enter(mode, cause.into_iter().chain([Explore::Opened(position)]).map(Message::from))?;
        self.reply(Explore::NextSteps(self.example()))
    }

    pub fn edit(&mut self, position: Position, change: Explore) -> CommandResult {
        self.explore_on(self.exploration().ok_or(Refusal::EditInGame)?.edited(position), change)
    }

    pub(super) fn explore_move(&mut self, chosen: Move) -> CommandResult {
        let played = Played::new(Side::Player, chosen, self.position())?;
        let next = self.exploration().ok_or(Refusal::NotExploring)?.after([&played]);
        self.explore_on(next, Play::Moved { by: Actor::You, played })
    }

    pub fn resume(&mut self) -> CommandResult {
        self.exploration().ok_or(Refusal::AlreadyInGame)?;
        self.send_lesson_left();
        self.back_to_game()
    }

    pub(super) fn back_to_game(&mut self) -> CommandResult {
        self.set_mode(Mode::Playing);
        self.reply_back_to(WhichGame::Own)
    }
}
