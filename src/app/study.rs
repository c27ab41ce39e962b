//! A position that is explored or practised while the game is set aside.

use std::sync::Arc;

use crate::game::Position;
use crate::player::{Played, Trail};

#[derive(Clone)]
struct Moment {
    position: Arc<Position>,
    /// The position after the last edit, and the moves since.
    base: Arc<Position>,
    moves: Trail<Played>,
}

impl Moment {
    fn new(position: Position) -> Self {
        let position = Arc::new(position);
        Self { base: position.clone(), position, moves: Trail::default() }
    }
}

/// A copy costs the same however much has been done.
#[derive(Clone)]
pub struct Study {
    origin: Arc<Position>,
    now: Moment,
    past: Trail<Moment>,
    undone: Trail<Moment>,
}

impl Study {
    pub(super) fn new(position: Position) -> Self {
        let now = Moment::new(position);
        Self { origin: now.base.clone(), now, past: Trail::default(), undone: Trail::default() }
    }

    pub fn origin(&self) -> &Position {
        &self.origin
    }

    pub fn position(&self) -> &Position {
        &self.now.position
    }

    /// The moves since the last edit, and the position that they began from.
    pub fn line(&self) -> (&Position, &Trail<Played>) {
        (&self.now.base, &self.now.moves)
    }

    fn then(&self, now: Moment) -> Self {
        let mut past = self.past.clone();
        past.push(self.now.clone());
        Self { origin: self.origin.clone(), now, past, undone: Trail::default() }
    }

    pub(super) fn edited(&self, position: Position) -> Self {
        self.then(Moment::new(position))
    }

    /// After moves that undo takes back together.
    pub(super) fn after(&self, moves: &[Played]) -> Self {
        let mut now = self.now.clone();
        for played in moves {
            Arc::make_mut(&mut now.position).play(&played.chosen);
            now.moves.push(played.clone());
        }
        self.then(now)
    }

    pub(super) fn undone(&self) -> Option<Self> {
        let mut study = self.clone();
        study.undone.push(std::mem::replace(&mut study.now, study.past.pop()?));
        Some(study)
    }

    pub(super) fn redone(&self) -> Option<Self> {
        let mut study = self.clone();
        study.past.push(std::mem::replace(&mut study.now, study.undone.pop()?));
        Some(study)
    }
}
