//! What `new` sets up: a single game, the next game of a series, or a challenge again.

use super::{App, CommandResult};
use crate::game::{Part, Position, Rule};
use crate::message::{Play, Refusal};
use crate::player::{Exploration, Game, Purpose, Series, Side, random_start};

/// Where a new game starts.
pub enum Start {
    /// Where the last one did.
    Again,
    /// At the position in hand.
    Here,
    /// At a random position of this one's game.
    Random(Position),
    At(Position),
}

/// All that can be asked of a new game.
pub struct Setup {
    pub start: Start,
    pub rule: Option<Rule>,
    pub opener: Option<Side>,
    pub best_of: Option<u64>,
}

/// What a bare `new` carries on from this game, and who opens.
fn sequel(game: &Game) -> (Purpose, Side) {
    match (game.series(), game.ending()) {
        (Some(series), Some(_)) if series.is_over() => {
            let opened_first = series.played() % 2 == 1;
            let opener = if opened_first { game.opener() } else { game.opener().other() };
            (Purpose::Series(Series { wins: [0, 0], draws: 0, ..series }), opener)
        }
        (Some(series), Some(_)) => (Purpose::Series(series), game.opener().other()),
        _ => (game.purpose, game.opener()),
    }
}

impl App {
    pub fn new_game(&mut self, setup: Setup) -> CommandResult {
        let lost = self.lost_game();
        let last = lost.as_ref().unwrap_or(self.game());
        let is_bare =
            matches!(setup, Setup { start: Start::Again, rule: None, opener: None, best_of: None });
        let (purpose, opener) = match setup.start {
            _ if is_bare => sequel(last),
            Start::Again => (Purpose::Single, last.opener()),
            _ => (Purpose::Single, Side::Player),
        };
        let is_random = match (&setup.start, purpose) {
            (Start::Again, Purpose::Series(series)) => series.is_random,
            (Start::Again, Purpose::Single) => self.draws_piles && last.start().is_nim(),
            (start, _) => matches!(start, Start::Random(_)),
        };
        let purpose = match setup.best_of {
            Some(length) => {
                Purpose::Series(Series::new(length, is_random).ok_or(Refusal::SeriesLength)?)
            }
            None => purpose,
        };
        // A challenge that is tried again, whole or from some point, is still against Hard.
        let is_retry = is_bare || matches!(setup.start, Start::Here);
        let opponent = if is_retry { self.game().opponent.clone() } else { self.own_opponent() };
        let opponent = opponent.for_new_game();
        let mut dice = last.next_dice();
        let seed = dice.seed();
        let model = match &setup.start {
            Start::Again if is_random => Some(last.random_model().clone()),
            Start::Random(model) => Some(model.clone()),
            Start::Again | Start::Here | Start::At(_) => None,
        };
        let start = match (setup.start, &model) {
            (_, Some(model)) => random_start(model, &mut dice)?,
            (Start::Here, _) => self.position().clone(),
            (Start::At(position), _) => position,
            _ => last.start().clone(),
        };
        let rule = setup.rule.unwrap_or(start.rule());
        if rule == Rule::Misere && opponent.asks_solver() {
            self.solver.check_misere_ends(&start)?;
        }
        let game =
            Game::new(start.with_rule(rule), setup.opener.unwrap_or(opener), opponent, seed)?;
        let mut game = game.ok_or(Refusal::NoMovesLeft)?;
        game.purpose = purpose;
        game.drawn_from = model.map(|model| model.with_rule(rule).into());
        self.begin_after(game, lost)
    }

    /// What `random` means where no game is named: the game in hand, if it is one game.
    pub fn random_model(&self) -> Position {
        let model = self.exploration().map_or(self.game().random_model(), Exploration::origin);
        if model.parts().iter().all(|part| part.name() == model.parts()[0].name()) {
            return model.clone();
        }
        self.send(Play::RandomIsNim);
        Position::single(Part::nim(vec![1]), Rule::Misere)
    }

    pub(super) fn begin(&mut self, game: Game) -> CommandResult {
        self.begin_after(game, self.lost_game())
    }

    /// `lost` is from `lost_game`.
    fn begin_after(&mut self, game: Game, lost: Option<Game>) -> CommandResult {
        let goes_on = |game: &Game| game.series().is_some_and(|s| s.played() > 0 && !s.is_over());
        let (was_in_series, is_in_series) =
            (goes_on(lost.as_ref().unwrap_or(self.game())), goes_on(&game));
        self.switch_to(game, lost);
        if was_in_series && !is_in_series {
            self.send(Play::SeriesLeft);
        }
        self.open_game()?;
        if !is_in_series && self.is_new_notation() {
            self.send_how_to_move();
        }
        Ok(())
    }

    /// On the ladder, moves need showing only when the game differs from the one before.
    fn is_new_notation(&self) -> bool {
        let before = self.games.newest_first().nth(1).filter(|game| game.challenge().is_some());
        self.game().challenge().is_none()
            || before.is_none_or(|game| game.name() != self.game().name())
    }
}
