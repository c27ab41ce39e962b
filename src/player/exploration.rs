//! A position that is explored or practised while the game is set aside.

use std::sync::Arc;

use super::game::Played;
use super::shared_list::SharedList;
use crate::game::Position;

#[derive(Clone)]
struct Explored {
    position: Arc<Position>,
    /// The position after the last edit, and the moves since.
    base: Arc<Position>,
    moves: SharedList<Played>,
}

impl Explored {
    fn new(position: Position) -> Self {
        // A position from a game keeps the numbers that its pins have there.
        let position = if position.has_pins() { position } else { position.with_pins_numbered() };
        let position = Arc::new(position);
        Self { base: position.clone(), position, moves: SharedList::default() }
    }
}

/// A copy costs the same however much has been done.
#[derive(Clone)]
pub struct Exploration {
    origin: Arc<Position>,
    now: Explored,
    past: SharedList<Explored>,
    undone: SharedList<Explored>,
}

impl Exploration {
    pub fn new(position: Position) -> Self {
        let now = Explored::new(position);
        Self {
            origin: now.base.clone(),
            now,
            past: SharedList::default(),
            undone: SharedList::default(),
        }
    }

    pub fn origin(&self) -> &Position {
        &self.origin
    }

    pub fn position(&self) -> &Position {
        &self.now.position
    }

    /// The moves since the last edit, and the position that they began from.
    pub fn line(&self) -> (&Position, &SharedList<Played>) {
        (&self.now.base, &self.now.moves)
    }

    fn then(&self, now: Explored) -> Self {
        let mut past = self.past.clone();
        past.push(self.now.clone());
        Self { origin: self.origin.clone(), now, past, undone: SharedList::default() }
    }

    pub fn edited(&self, position: Position) -> Self {
        self.then(Explored::new(position))
    }

    /// After moves that undo takes back together.
    pub fn after<'a>(&self, moves: impl IntoIterator<Item = &'a Played>) -> Self {
        let mut now = self.now.clone();
        for played in moves {
            Arc::make_mut(&mut now.position).play(&played.chosen);
            now.moves.push(played.clone());
        }
        self.then(now)
    }

    pub fn undone(&self) -> Option<Self> {
        let mut next = self.clone();
        next.undone.push(std::mem::replace(&mut next.now, next.past.pop()?));
        Some(next)
    }

    pub fn redone(&self) -> Option<Self> {
        let mut next = self.clone();
        next.past.push(std::mem::replace(&mut next.now, next.undone.pop()?));
        Some(next)
    }
}
