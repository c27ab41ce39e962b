//! The current game, with all that undo and redo can reach.

use super::erasure::Erasure;
use super::forfeit::Forfeit;
use super::learning::Learnt;
use crate::player::{Event, Finish, Game, Purpose, Side};

struct OpenGame {
    game: Game,
    /// How many events the game came with. Undo takes back its `load` before any of them.
    loaded_events: usize,
    /// What the score holds for this game.
    counted: Option<Finish>,
    /// False for a game that ended as a challenge.
    is_scored: bool,
    /// Oldest first, each with how many events the game had by then.
    learnt: Vec<(usize, Learnt)>,
    /// Likewise.
    erasures: Vec<(usize, Erasure)>,
    /// What it cost to leave it, when it was last left.
    forfeit: Option<Forfeit>,
    /// Did the player move in it before it was loaded again?
    has_moved_earlier: bool,
}

impl OpenGame {
    fn new(game: Game, loaded_events: usize) -> Self {
        let (learnt, erasures) = Default::default();
        Self {
            loaded_events,
            counted: game.finish(),
            is_scored: true,
            learnt,
            erasures,
            forfeit: None,
            has_moved_earlier: false,
            game,
        }
    }

    /// How many events follow the last one that a person made, unless that is among the `first`.
    fn events_since_person(&self, first: usize) -> Option<usize> {
        let by_person = |event: &Event| {
            self.game.opponent.is_human()
                || event.played().is_none_or(|played| played.side == Side::Player)
        };
        let events = self.game.events();
        events.newest_first().take(events.len().saturating_sub(first)).position(by_person)
    }
}

/// What an undo or a redo changed.
#[derive(Clone)]
pub enum Reverted {
    /// Oldest first, with what the opponent learnt in them.
    Events(Vec<Event>, Vec<(usize, Learnt)>),
    Erasure(Erasure),
    OtherGame,
}

pub struct GameHistory {
    current: OpenGame,
    earlier: Vec<OpenGame>,
    /// The games that undo has left, with the next for redo last.
    later: Vec<OpenGame>,
    undone: Vec<Reverted>,
}

impl GameHistory {
    pub fn new(game: Game) -> Self {
        let (earlier, later, undone) = Default::default();
        Self { current: OpenGame::new(game, 0), earlier, later, undone }
    }

    pub fn current(&self) -> &Game {
        &self.current.game
    }

    /// The current game, and those that undo can go back to.
    pub fn newest_first(&self) -> impl Iterator<Item = &Game> {
        [&self.current].into_iter().chain(self.earlier.iter().rev()).map(|open| &open.game)
    }

    /// For changes that undo does not take back.
    pub fn current_mut(&mut self) -> &mut Game {
        &mut self.current.game
    }

    /// Makes a challenge an ordinary game. If it is over, it stays out of the score.
    pub fn leave_challenge(&mut self) {
        self.current.game.purpose = Purpose::Single;
        self.current.is_scored = self.current.game.turn().is_some();
    }

    /// Has the player made a move in the current game since it was opened?
    pub fn has_player_moved(&self) -> bool {
        let OpenGame { has_moved_earlier, loaded_events, .. } = self.current;
        has_moved_earlier || self.current.events_since_person(loaded_events).is_some()
    }

    pub fn set_moved_earlier(&mut self, has_moved: bool) {
        self.current.has_moved_earlier = has_moved;
    }

    pub fn set_forfeit(&mut self, forfeit: Option<Forfeit>) {
        self.current.forfeit = forfeit;
    }

    /// The game that is this many back, if it was lost when it was left.
    pub fn forfeit(&self, back: usize) -> Option<(Game, Forfeit)> {
        let open = [&self.current].into_iter().chain(self.earlier.iter().rev()).nth(back)?;
        Some((open.game.clone(), open.forfeit.clone()?))
    }

    /// Moves on to a later moment of the same game.
    pub fn advance(&mut self, game: Game) {
        self.current.game = game;
        self.undone.clear();
    }

    pub fn replace(&mut self, game: Game) {
        let loaded_events = game.events().len();
        self.earlier.push(std::mem::replace(&mut self.current, OpenGame::new(game, loaded_events)));
        self.undone.clear();
    }

    /// Notes a change to a memory, as part of the game's last event.
    pub fn add_learnt(&mut self, step: Option<Learnt>) {
        if let Some(step) = step {
            self.current.learnt.push((self.current.game.events().len(), step));
            self.undone.clear();
        }
    }

    /// Moves that were undone can still be redone, unless what they taught has been forgotten.
    pub fn add_erasure(&mut self, erasure: Erasure) {
        let is_memory = matches!(erasure, Erasure::Memory(..));
        self.undone.retain(|undone| !is_memory && !matches!(undone, Reverted::Erasure(_)));
        self.current.erasures.push((self.current.game.events().len(), erasure));
    }

    /// Puts some erasures beyond the reach of undo and redo.
    pub fn drop_erasures(&mut self, is_dropped: impl Fn(&Erasure) -> bool) {
        for open in self.earlier.iter_mut().chain([&mut self.current]) {
            open.erasures.retain(|(_, erasure)| !is_dropped(erasure));
        }
        self.undone.retain(|undone| !matches!(undone, Reverted::Erasure(it) if is_dropped(it)));
    }

    /// Was an erasure the last thing that a person did?
    pub fn has_just_erased(&self) -> bool {
        let last = self.current.erasures.last();
        last.is_some_and(|(at, _)| self.current.events_since_person(*at).is_none())
    }

    /// Was an erasure the last thing that was undone?
    pub fn has_just_restored(&self) -> bool {
        matches!(self.undone.last(), Some(Reverted::Erasure(_)))
    }

    pub fn undo(&mut self) -> Option<Reverted> {
        self.go_back().inspect(|reverted| self.undone.push(reverted.clone()))
    }

    /// Goes back to just before the last thing that a person did.
    fn go_back(&mut self) -> Option<Reverted> {
        if self.has_just_erased() {
            return self.current.erasures.pop().map(|(_, erasure)| Reverted::Erasure(erasure));
        }
        let Some(depth) = self.current.events_since_person(self.current.loaded_events) else {
            self.later.push(std::mem::replace(&mut self.current, self.earlier.pop()?));
            return Some(Reverted::OtherGame);
        };
        let OpenGame { game, learnt, .. } = &mut self.current;
        let mut events: Vec<_> = (0..=depth).filter_map(|_| game.rewind()).collect();
        events.reverse();
        game.aided = true;
        let kept = learnt.partition_point(|(at, _)| *at <= game.events().len());
        Some(Reverted::Events(events, learnt.split_off(kept)))
    }

    pub fn redo(&mut self) -> Option<Reverted> {
        let reverted = self.undone.pop()?;
        match reverted.clone() {
            Reverted::OtherGame => {
                self.earlier.push(std::mem::replace(&mut self.current, self.later.pop()?))
            }
            Reverted::Erasure(erasure) => {
                self.current.erasures.push((self.current.game.events().len(), erasure))
            }
            Reverted::Events(events, learnt) => {
                events.into_iter().for_each(|event| self.current.game.record(event));
                self.current.learnt.extend(learnt);
            }
        }
        Some(reverted)
    }

    /// What to add to the score, if the game has ended or been reopened since the last call.
    pub fn score_changes(&mut self) -> Option<Vec<(Finish, i64)>> {
        let OpenGame { game, counted, is_scored, .. } = &mut self.current;
        if !*is_scored || game.finish().is_some() == counted.is_some() {
            return None;
        }
        let taken_back = std::mem::replace(counted, game.finish()).map(|finish| (finish, -1));
        Some(taken_back.into_iter().chain(game.finish().map(|finish| (finish, 1))).collect())
    }
}
