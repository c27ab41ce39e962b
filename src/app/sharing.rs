//! Giving the game as a code, and opening one.

use super::{App, CommandResult};
use crate::message::{Mode, People, Play, Refusal};
use crate::player::{Actor, Event, Game, Level, Opponent, Purpose, Side};
use crate::store::code::{code_of, game_of};

impl App {
    /// An explored position is shared as the start of a game. `opponent` is whom the joiner plays,
    /// if not the game's own.
    pub fn share(&mut self, opponent: Option<Opponent>) -> CommandResult {
        let mut game = match self.exploration() {
            Some(explored) => {
                let (start, hard) = (explored.position().clone(), Opponent::Level(Level::Hard));
                Game::new(start, Side::Player, hard, 0)?.ok_or(Refusal::NoMovesLeft)?
            }
            None => self.game().clone(),
        };
        if let Some(opponent) = opponent.filter(|opponent| *opponent != game.opponent) {
            // Against the computer, whoever joins has the move.
            if !opponent.is_human() && game.turn().is_some() {
                game = Game::unfinished(game.position().clone(), Side::Player, opponent.clone(), 0);
            }
            (game.opponent, game.purpose) = (opponent, Purpose::Single);
        }
        self.reply(People::Code(code_of(&game)?, game))
    }

    pub fn join(&mut self, code: &str) -> CommandResult {
        let mut game = game_of(code, &self.host, self.game().next_dice().seed())?;
        if self.game().opponent.is_human()
            && game.opponent.is_human()
            && let Some(events) = game.events_after(self.game()).filter(|events| !events.is_empty())
        {
            return self.take_answer(events);
        }
        let side = game.side_to_move();
        if let Opponent::Human(seats) = &mut game.opponent {
            seats.0[side as usize] = self.player().cloned();
        }
        // Someone else may have made the winning moves.
        game.aided = game.move_count() > 0 && !game.opponent.is_human();
        let is_between_people = game.opponent.is_human() && game.turn().is_some();
        let last = game.events().last().and_then(Event::played).cloned();
        self.open_other(game);
        self.send(People::Joined(is_between_people.then_some(Actor::Person(side, None))));
        self.send(Play::Opening(self.game().clone()));
        if let Some(played) = last {
            self.send(Play::Arrived { by: Actor::new(played.side, &self.game().opponent), played });
        }
        self.proceed()?;
        self.send_how_to_move();
        if is_between_people { self.reply(People::HowToAnswer) } else { Ok(()) }
    }

    /// A friend's answer goes on with the game in hand, which keeps its names, series and history.
    fn take_answer(&mut self, events: Vec<Event>) -> CommandResult {
        let mut game = self.game().clone();
        events.iter().for_each(|event| game.record(event.clone()));
        self.games.advance(game);
        self.store_game();
        self.send_lesson_left();
        self.set_mode(Mode::Playing);
        for played in events.iter().filter_map(Event::played).cloned() {
            self.send(Play::Arrived { by: Actor::new(played.side, &self.game().opponent), played });
        }
        self.reply_standing()
    }
}
