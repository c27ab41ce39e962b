//! Giving the game as a code, and opening one.
//!
//! A code between two people says which side sent it, so each keeps their seat. The games that were
//! sent are noted with the player's progress, so that an answer is known whenever it comes.

use chrono::NaiveDate;

use super::{App, CommandResult};
use crate::message::{Mode, People, Play, Refusal};
use crate::player::{
    Actor, Event, Game, Level, Opponent, PersonName, Purpose, Rivals, Seats, Side,
};
use crate::store::SentGame;
use crate::store::code::{Shared, code_of, code_of_daily, open_code};

/// Only this many unanswered games are remembered, so that the file stays small.
const REMEMBERED: usize = 30;

/// The side that a friend takes. It is the side to move, unless that is already the player's own.
fn friends_side(game: &Game) -> Side {
    let is_anyones = game.opponent.seats().is_some_and(Seats::is_empty) || game.move_count() == 0;
    let free = game.turn().filter(|_| is_anyones && game.series().is_none());
    game.opponent.away().or(free).unwrap_or(Side::Opponent)
}

impl App {
    fn by_code(&self, away: Side, friend: Option<PersonName>) -> Opponent {
        let names = Rivals { own: self.player().cloned(), friend };
        Opponent::Human(Seats { names, away: Some(away) })
    }

    /// The friend in the game in hand, if that has one with a name.
    fn friend(&self) -> Option<PersonName> {
        self.game().opponent.seats()?.names.friend.clone()
    }

    /// An explored position is shared as the start of a game. `opponent` is whom the joiner plays,
    /// if not the game's own.
    pub fn share(&mut self, opponent: Option<Opponent>) -> CommandResult {
        let mut game = match (self.exploration(), self.game().daily()) {
            (Some(explored), _) => {
                let (start, hard) = (explored.position().clone(), Opponent::Level(Level::Hard));
                Game::new(start, Side::Player, hard, 0)?.ok_or(Refusal::NoMovesLeft)?
            }
            (None, Some(date)) => return self.share_daily(date),
            (None, None) => self.game().clone(),
        };
        match opponent.unwrap_or_else(|| game.opponent.clone()) {
            Opponent::Human(seats) => return self.share_with_friend(game, seats.names.friend),
            own if own == game.opponent => {}
            // Against the computer, whoever joins has the move.
            level if game.turn().is_some() => {
                game = Game::unfinished(game.position().clone(), Side::Player, level, 0);
            }
            level => (game.opponent, game.purpose) = (level, Purpose::Single),
        }
        self.reply(People::Code(code_of(&game)?, Box::new(game)))
    }

    /// The moves would spoil it, so only its date is given.
    pub fn share_daily(&self, date: NaiveDate) -> CommandResult {
        self.send_daily_line_if_tried(date);
        self.reply(People::DailyCode(code_of_daily(date)?))
    }

    fn share_with_friend(&mut self, mut game: Game, friend: Option<PersonName>) -> CommandResult {
        let is_in_hand = self.exploration().is_none();
        let friend = friend.or_else(|| self.friend().filter(|_| is_in_hand));
        // Two people who share their game may well go on at one keyboard.
        let is_unchanged = game.opponent.is_human() && friend == self.friend();
        let side = friends_side(&game);
        (game.opponent, game.purpose) = (self.by_code(side, friend.clone()), Purpose::Single);
        let code = code_of(&game)?;
        if is_in_hand && !is_unchanged && game.turn().is_some() {
            self.set_opponent(game.opponent.clone())?;
        }
        if game.turn() == Some(side) {
            self.note_sent(SentGame { position: game.position().to_string(), side, friend });
        }
        self.reply(People::Code(code, Box::new(game)))
    }

    fn note_sent(&mut self, sent: SentGame) {
        self.autosave.change_progress(move |progress| {
            progress.sent.retain(|other| *other != sent);
            progress.sent.push(sent.clone());
            progress.sent.drain(..progress.sent.len().saturating_sub(REMEMBERED));
        });
    }

    /// The note of a game that was sent as this one stands.
    fn sent_as(&self, game: &Game) -> Option<SentGame> {
        let position = game.position().to_string();
        let is_it = |sent: &&SentGame| sent.position == position && game.turn() == Some(sent.side);
        self.progress().sent.iter().rfind(is_it).cloned()
    }

    fn forget_sent(&mut self, sent: SentGame) {
        self.autosave.change_progress(move |it| it.sent.retain(|other| *other != sent));
    }

    /// For a friend who is named only after the game was sent.
    pub(super) fn name_recipient(&mut self, friend: &PersonName) {
        if let Some(sent) = self.sent_as(self.game()) {
            self.forget_sent(sent.clone());
            self.note_sent(SentGame { friend: Some(friend.clone()), ..sent });
        }
    }

    pub fn join(&mut self, code: &str) -> CommandResult {
        let mut game = match open_code(code, &self.host, self.game().next_dice().seed())? {
            Shared::Game(game) => *game,
            Shared::Daily(date) => return self.start_daily(date),
        };
        self.autosave.refresh_progress();
        match game.opponent.away() {
            Some(sender) => self.join_friend(game, sender),
            None => {
                // Someone else may have made the winning moves.
                game.aided = game.move_count() > 0;
                self.open_joined(game, People::Joined(None))
            }
        }
    }

    fn join_friend(&mut self, mut game: Game, sender: Side) -> CommandResult {
        let held = Some(self.game().clone()).filter(|held| held.opponent.is_human());
        let mut before = game.clone();
        let last = before.rewind();
        let answered = last.as_ref().and_then(|_| self.sent_as(&before));
        let answered = answered.filter(|sent| sent.side == sender);
        answered.iter().for_each(|sent| self.forget_sent(sent.clone()));

        // An answer, to the game in hand or to another that was sent.
        let news = held.as_ref().filter(|held| held.move_count() > 0 || answered.is_some());
        if let Some(events) = news.and_then(|held| game.events_after(held))
            && !events.is_empty()
            && self.game().opponent.away() != Some(sender.other())
        {
            self.games.current_mut().opponent = self.by_code(sender, self.friend());
            return self.take_answer(events);
        } else if let Some(sent) = answered {
            before.opponent = self.by_code(sender, sent.friend);
            self.open_other(before);
            self.send(Play::Opening(self.game().clone()));
            return self.take_answer(Vec::from_iter(last));
        }

        // A code with nothing new in it. Anyone may send a start, so that alone proves nothing.
        let behind = held.and_then(|held| held.events_after(&game)).map(|events| events.len());
        let has_moves = game.events().len() > 0;
        let own = self.sent_as(&game).filter(|sent| sent.side != sender);
        let (away, friend, remark) = match (behind, own) {
            (Some(0), own) if has_moves || own.is_some() => {
                self.send(if own.is_some() { People::OwnCode } else { People::JoinedBefore });
                return self.take_answer(Vec::new());
            }
            (Some(moves @ 1..), _) if self.game().turn().is_some() => {
                let away = self.game().opponent.away().filter(|_| has_moves).unwrap_or(sender);
                (away, self.friend(), People::OlderCode(moves))
            }
            (_, Some(sent)) if has_moves => (sent.side, sent.friend, People::OwnCode),
            _ => {
                let seat = game.turn().map(|_| Actor::Person(sender.other(), None));
                // After a game by code, a new one is taken for the rematch.
                let is_rematch =
                    self.game().turn().is_none() && self.game().opponent.away().is_some();
                (sender, self.friend().filter(|_| is_rematch), People::Joined(seat))
            }
        };
        game.opponent = self.by_code(away, friend);
        self.open_joined(game, remark)
    }

    fn open_joined(&mut self, game: Game, remark: People) -> CommandResult {
        let last = game.events().last().cloned();
        self.open_other(game);
        self.send(remark);
        self.send(Play::Opening(self.game().clone()));
        self.send_arrived(last.as_slice());
        self.proceed()?;
        let (turn, away) = (self.game().turn(), self.game().opponent.away());
        if turn.is_some() && turn != away {
            self.send_how_to_move();
            away.into_iter().for_each(|_| self.send(People::HowToAnswer));
        }
        Ok(())
    }

    /// Goes on with the game in hand, which keeps its series and its history.
    fn take_answer(&mut self, events: Vec<Event>) -> CommandResult {
        if !events.is_empty() {
            let mut game = self.game().clone();
            events.iter().for_each(|event| game.record(event.clone()));
            self.coaching = Default::default();
            self.games.advance(game);
            self.games.set_handed_over(None);
            self.store_game();
        }
        self.send_lesson_left();
        self.set_mode(Mode::Playing);
        self.send_arrived(&events);
        self.reply_standing()
    }

    fn send_arrived(&self, events: &[Event]) {
        for played in events.iter().filter_map(Event::played).cloned() {
            self.send(Play::Arrived { by: Actor::new(played.side, &self.game().opponent), played });
        }
    }
}
