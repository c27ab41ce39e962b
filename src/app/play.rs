//! Playing a game.

use std::time::{Duration, Instant};

use super::table::Shift;
use super::{Answered, App};
use crate::game::{Move, Position};
use crate::player::{Dice, Event, Game, Level, Memory, Opponent, Policy, PolicyError, Side, Turn};
use crate::reply::{self, Refusal, Reply};

impl App {
    /// Refuses unless a person may move now.
    pub fn check_turn(&self) -> Result<(), Refusal> {
        match &self.study {
            Some(study) if study.position().is_over()? => Err(Refusal::StudyOver),
            None if self.game().winner().is_some() => Err(Refusal::GameOver),
            None if self.game().awaits_policy() => Err(Refusal::NotYourTurn { thinking: false }),
            _ => Ok(()),
        }
    }

    pub fn check_in_game(&self) -> Result<(), Refusal> {
        if self.study.is_some() { Err(Refusal::NotInGame) } else { Ok(()) }
    }

    /// Plays a move of the current position, wherever that is.
    pub fn play(&mut self, chosen: Move) -> Answered {
        if self.lesson.is_some() {
            return self.lesson_move(chosen);
        }
        if self.study.is_some() {
            return self.study_move(chosen);
        }
        self.advance(chosen, self.game().memory())?;
        self.proceed()
    }

    fn advance(&mut self, chosen: Move, memory: Memory) -> Result<(), Refusal> {
        let mut game = self.game().clone();
        let played = game.play(chosen, memory)?;
        self.table.advance(game);
        self.commit();
        self.watch.tell(reply::play::moved(&played, &self.game().opponent, self.style()));
        Ok(())
    }

    /// Lets the opponent move if it is its turn, and says how things stand.
    pub fn proceed(&mut self) -> Answered {
        if self.game().awaits_policy() {
            self.watch.set_thinking(true);
            let choice = self.think();
            self.watch.set_thinking(false);
            let (chosen, memory) = choice.map_err(Refusal::Opponent)?;
            self.advance(chosen, memory)?;
        }
        Ok(reply::play::standing(self.game(), self.style()))
    }

    fn think(&self) -> Result<(Move, Memory), PolicyError> {
        let until = Instant::now() + self.settings.pause;
        let (game, solver) = (self.game(), &self.solver);
        let mut memory = game.memory();
        let turn = Turn { solver, dice: &mut game.dice(), memory: &mut memory };
        let chosen = self.policy(&game.opponent)?.choose(game.position(), turn)?;
        while self.keeper.is_open && Instant::now() < until {
            solver.control().check()?;
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok((chosen, memory))
    }

    /// A script is read again each time, so that an edit counts from the next move.
    pub fn policy(&self, opponent: &Opponent) -> Result<Box<dyn Policy>, PolicyError> {
        match opponent {
            Opponent::Level(level) => Ok(Box::new(*level)),
            Opponent::Script { source, .. } => match self.host.policy(source) {
                Ok(script) => Ok(Box::new(script)),
                Err(error) => Err(PolicyError::Faulty(std::sync::Arc::new(error))),
            },
            Opponent::Human => Err(PolicyError::NoMove),
        }
    }

    pub(super) fn best_move(&self, position: &Position) -> Result<Move, Refusal> {
        let turn = Turn { solver: &self.solver, dice: &mut Dice::new(0, 0), memory: &mut None };
        Level::Hard.choose(position, turn).map_err(|error| Refusal::Policy(error, None))
    }

    pub fn hint(&mut self) -> Answered {
        if let Some(hint) = self.lesson_hint() {
            return hint;
        }
        self.check_turn()?;
        let chosen = self.best_move(self.position())?;
        let wins = self.solver.wins(self.position(), &chosen)?;
        if self.study.is_none() {
            self.table.game_mut().aided = true;
            self.commit();
        }
        Ok(reply::play::hint(&chosen, wins))
    }

    fn sit_down(&mut self, game: Game) {
        (self.study, self.lesson) = (None, None);
        self.table.replace(game);
        self.commit();
    }

    pub fn new_game(&mut self, start: Position, opener: Side, seed: u64) -> Answered {
        let game = Game::new(start, opener, self.game().opponent.clone(), seed)?;
        self.sit_down(game.ok_or(Refusal::NoMovesLeft)?);
        let standing = self.enter(Reply::default())?;
        let example = self.example().filter(|_| self.game().turn().is_some());
        Ok(standing + reply::play::how_to_move(example.as_ref(), self.style()))
    }

    pub fn load_game(&mut self, game: Game, heading: Reply) -> Answered {
        self.sit_down(game);
        self.enter(heading + self.check_opponent())
    }

    fn enter(&mut self, heading: Reply) -> Answered {
        let (game, style) = (self.game(), self.style());
        self.watch.tell(heading + reply::play::opening(game, style));
        if game.awaits_policy() {
            self.watch.tell(reply::play::opponent_next(game, style));
        }
        self.proceed()
    }

    pub fn set_opponent(&mut self, opponent: Opponent) -> Answered {
        let named = reply::play::opponent(&opponent) + reply::play::for_later(self.study.is_some());
        let was_waiting = self.game().awaits_policy();
        self.table.game_mut().opponent = opponent;
        self.commit();
        if self.study.is_some() || !(was_waiting || self.game().awaits_policy()) {
            return Ok(named);
        }
        self.watch.tell(named);
        self.proceed()
    }

    pub fn resign(&mut self) -> Answered {
        self.check_in_game()?;
        let mut game = self.game().clone();
        let side = game.turn().ok_or(Refusal::GameOver)?;
        game.record(Event::Resigned(if game.awaits_policy() { Side::Player } else { side }));
        self.table.advance(game);
        self.commit();
        self.proceed()
    }

    pub fn undo(&mut self) -> Answered {
        if let Some(study) = &self.study {
            let study = study.undone().ok_or(Refusal::NothingToUndo)?;
            return self.show_study(study, reply::explore::undone());
        }
        let shift = self.table.undo().ok_or(Refusal::NothingToUndo)?;
        self.commit();
        let (game, style) = (self.game(), self.style());
        Ok(match shift {
            Shift::Events(events) => {
                reply::play::undone(&events) + reply::play::standing(game, style)
            }
            Shift::OtherGame => reply::play::earlier_game(game, style),
        })
    }

    pub fn redo(&mut self) -> Answered {
        if let Some(study) = &self.study {
            let study = study.redone().ok_or(Refusal::NothingToRedo)?;
            return self.show_study(study, reply::explore::redone());
        }
        let shift = self.table.redo().ok_or(Refusal::NothingToRedo)?;
        self.commit();
        let (game, style) = (self.game(), self.style());
        Ok(match shift {
            Shift::Events(events) => {
                reply::play::redone(&events, &game.opponent, style)
                    + reply::play::standing(game, style)
            }
            Shift::OtherGame => reply::play::later_game(game, style),
        })
    }
}
