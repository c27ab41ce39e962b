//! The game, with all that undo and redo can reach.

use crate::player::{Event, Finish, Game, Opponent, Side};

struct Seat {
    game: Game,
    /// The events that the game came with. Undo takes back its `load` before any of them.
    floor: usize,
    /// What the score holds for this game.
    counted: Option<Finish>,
}

impl Seat {
    fn new(game: Game, floor: usize) -> Self {
        Self { floor, counted: game.finish(), game }
    }
}

enum Undone {
    Events(Vec<Event>),
    Seat(Box<Seat>),
}

/// What an undo or a redo changed.
pub enum Shift {
    /// Oldest first.
    Events(Vec<Event>),
    OtherGame,
}

pub struct Table {
    seat: Seat,
    earlier: Vec<Seat>,
    undone: Vec<Undone>,
}

impl Table {
    pub fn new(game: Game) -> Self {
        Self { seat: Seat::new(game, 0), earlier: Vec::new(), undone: Vec::new() }
    }

    pub fn game(&self) -> &Game {
        &self.seat.game
    }

    /// For changes that undo does not take back.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.seat.game
    }

    /// Moves on to a later moment of the same game.
    pub fn advance(&mut self, game: Game) {
        self.seat.game = game;
        self.undone.clear();
    }

    pub fn replace(&mut self, game: Game) {
        let floor = game.events().len();
        self.earlier.push(std::mem::replace(&mut self.seat, Seat::new(game, floor)));
        self.undone.clear();
    }

    /// Goes back to just before the last thing that a person did.
    pub fn undo(&mut self) -> Option<Shift> {
        let Seat { game, floor, .. } = &mut self.seat;
        let by_person = |event: &Event| {
            game.opponent == Opponent::Human
                || event.played().is_none_or(|p| p.side == Side::Player)
        };
        let own = game.events().len() - *floor;
        let Some(depth) = game.events().newest_first().take(own).position(by_person) else {
            let later = std::mem::replace(&mut self.seat, self.earlier.pop()?);
            self.undone.push(Undone::Seat(Box::new(later)));
            return Some(Shift::OtherGame);
        };
        let mut events: Vec<_> = (0..=depth).filter_map(|_| game.rewind()).collect();
        events.reverse();
        game.aided = true;
        self.undone.push(Undone::Events(events.clone()));
        Some(Shift::Events(events))
    }

    pub fn redo(&mut self) -> Option<Shift> {
        Some(match self.undone.pop()? {
            Undone::Seat(later) => {
                self.earlier.push(std::mem::replace(&mut self.seat, *later));
                Shift::OtherGame
            }
            Undone::Events(events) => {
                events.iter().for_each(|event| self.seat.game.record(event.clone()));
                Shift::Events(events)
            }
        })
    }

    /// What to add to the score, if the game has ended or been reopened since the last call.
    pub fn settle(&mut self) -> Option<Vec<(Finish, i64)>> {
        let Seat { game, counted, .. } = &mut self.seat;
        if game.winner().is_some() == counted.is_some() {
            return None;
        }
        let taken_back = std::mem::replace(counted, game.finish()).map(|finish| (finish, -1));
        Some(taken_back.into_iter().chain(game.finish().map(|finish| (finish, 1))).collect())
    }
}
