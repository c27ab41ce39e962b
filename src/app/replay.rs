//! Going back over the game, which is set aside while its earlier positions are explored.

use super::{App, CommandResult};
use crate::game::Position;
use crate::message::{Mode, Refusal, Review};
use crate::player::{Actor, Event, Exploration, Game, Played};
use crate::tutor::review;

/// Where to go in the game.
#[derive(Clone, Copy)]
pub enum Seek {
    Next,
    Back,
    End,
    /// To just after this many moves.
    To(u64),
}

fn moves(game: &Game) -> Vec<&Played> {
    game.events().since(0).into_iter().filter_map(Event::played).collect()
}

fn position_after(game: &Game, moves: &[&Played]) -> Position {
    let mut position = game.start().clone();
    moves.iter().for_each(|played| position.play(&played.chosen));
    position
}

impl App {
    /// How many of the game's moves lead to the position that a review opened, if one is open.
    pub fn replayed(&self) -> Option<usize> {
        self.replayed.filter(|_| matches!(self.mode, Mode::Exploring(_)))
    }

    /// Explores the position before a mistake, counted from 1.
    pub fn go_to_mistake(&mut self, number: u64) -> CommandResult {
        let game = self.game().clone();
        let blunders = review(&game, &self.solver)?;
        let found = (1..).zip(&blunders).find(|(counted, _)| *counted == number);
        let (_, blunder) = found.ok_or(Refusal::NoSuchMistake { count: blunders.len() })?;
        let before = position_after(&game, &moves(&game)[..blunder.number - 1]);
        let (by, played) =
            (Actor::new(blunder.played.side, &game.opponent), blunder.played.clone());
        self.show_moment(blunder.number - 1, before, Review::BeforeMistake { number, by, played })?;
        self.reply(Review::HowToRetry)
    }

    pub fn step_through(&mut self, step: Seek) -> CommandResult {
        let game = self.game().clone();
        let (moves, now) = (moves(&game), self.replayed());
        let count = moves.len();
        let wanted = match step {
            _ if count == 0 => return self.reply(Review::Mistakes(game.clone(), Vec::new(), None)),
            Seek::Next => Some(now.unwrap_or(0) + 1),
            Seek::Back => now.unwrap_or(count).checked_sub(1),
            Seek::End => Some(count),
            Seek::To(number) => usize::try_from(number).ok(),
        };
        let number = wanted.filter(|&number| number <= count);
        let number = number.ok_or(Refusal::NoSuchStep { count, is_before: wanted.is_none() })?;
        let position = position_after(&game, &moves[..number]);
        let message = match moves[..number].split_last() {
            None => Review::AtStart { count },
            Some((&played, earlier)) => {
                let is_mistake = self.is_quick_win(&position_after(&game, earlier))?
                    && self.is_quick_win(&position)?;
                let by = Actor::new(played.side, &game.opponent);
                Review::AfterMove { number, count, by, played: played.clone(), is_mistake }
            }
        };
        self.show_moment(number, position, message)?;
        if now.is_none() {
            self.send(Review::HowToStep);
        }
        Ok(())
    }

    /// Is it known, without a long search, that the player to move wins?
    fn is_quick_win(&self, position: &Position) -> Result<bool, Refusal> {
        Ok(self.if_quick(|| Ok(self.solver.is_win(position)?))? == Some(true))
    }

    fn show_moment(&mut self, moves: usize, position: Position, message: Review) -> CommandResult {
        self.enter(Mode::Exploring(Exploration::new(position)), [message.into()])?;
        self.replayed = Some(moves);
        self.publish();
        Ok(())
    }
}
