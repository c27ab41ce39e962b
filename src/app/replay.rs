//! Going back over the game, which is set aside while its earlier positions are explored.

use super::{App, CommandResult};
use crate::game::{Outcome, Position};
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
                let thrown = self.thrown(&position_after(&game, earlier), &position)?;
                let by = Actor::new(played.side, &game.opponent);
                Review::AfterMove { number, count, by, played: played.clone(), thrown }
            }
        };
        self.show_moment(number, position, message)?;
        if now.is_none() {
            self.send(Review::HowToStep);
        }
        Ok(())
    }

    /// The win or the draw that a move threw away, if that is known without a long search.
    fn thrown(&self, before: &Position, after: &Position) -> Result<Option<Outcome>, Refusal> {
        let outcome = |position| self.if_quick(|| Ok(self.solver.outcome(position)?));
        let Some(had) = outcome(before)?.filter(|&had| had > Outcome::Loss) else {
            return Ok(None);
        };
        Ok(outcome(after)?.is_some_and(|left| left.reversed() < had).then_some(had))
    }

    fn show_moment(&mut self, moves: usize, position: Position, message: Review) -> CommandResult {
        let before = self.replayed.replace(moves);
        let entered = self.enter(Mode::Exploring(Exploration::new(position)), [message.into()]);
        entered.inspect_err(|_| self.replayed = before)
    }
}
