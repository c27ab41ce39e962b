//! Climbing the ladder. A challenge is a game like any other, which knows its number.

use super::{App, CommandResult};
use crate::game::Position;
use crate::message::{Ladder, Mode, Refusal};
use crate::player::{Dice, Game, Level, Opponent, Purpose, Side};
use crate::tutor::Challenge;

impl App {
    /// Starts the next challenge, or says it again if it is under way.
    pub fn climb(&mut self) -> CommandResult {
        let Some(next) = self.progress().ladder.next() else {
            return self.reply(Ladder::Climbed(self.progress().ladder.clone()));
        };
        if Challenge::of(self.game()) == Some(next) && self.game().turn().is_some() {
            self.send_lesson_left();
            self.set_mode(Mode::Playing);
            return self.open_game();
        }
        self.start_challenge(next)
    }

    pub fn start_challenge(&mut self, challenge: Challenge) -> CommandResult {
        let ladder = &self.progress().ladder;
        if let Some(next) = ladder.next().filter(|&next| next != challenge)
            && !ladder.is_won(challenge)
        {
            return Err(Refusal::NotReached { next: next.number() });
        }
        self.open_challenge(challenge)
    }

    /// Starts a challenge whether or not it has been reached, as a teacher may want to.
    pub fn open_challenge(&mut self, challenge: Challenge) -> CommandResult {
        let mut dice = self.game().next_dice();
        let start = self.winnable_start(challenge, &mut dice)?;
        let mut game =
            Game::unfinished(start, Side::Player, Opponent::Level(Level::Hard), dice.seed());
        game.purpose = Purpose::Challenge(challenge.number());
        self.begin(game)
    }

    /// Never the start that this challenge had last.
    fn winnable_start(&self, challenge: Challenge, dice: &mut Dice) -> Result<Position, Refusal> {
        let last = self.games.newest_first().find(|game| Challenge::of(game) == Some(challenge));
        let mut starts = challenge.starts();
        dice.shuffle(&mut starts);
        for text in starts {
            let start = Position::parse(&text, &self.host)?;
            if last.is_none_or(|last| *last.start() != start)
                && !start.is_over()?
                && self.solver.is_win(&start)?
            {
                return Ok(start);
            }
        }
        // Only a script of the user's, in the place of a bundled game, can bring this about.
        Err(Refusal::NoMovesLeft)
    }

    /// Whom the player chose to play, before any challenges brought in Hard.
    pub(super) fn own_opponent(&self) -> Opponent {
        let own = self.games.newest_first().find(|game| !game.is_puzzle());
        own.map(|game| game.opponent.clone())
            .or_else(|| super::start::find_opponent(&self.host, &self.settings.opponent).ok())
            .unwrap_or(Opponent::Level(Level::Medium))
    }
}
