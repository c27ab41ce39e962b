//! The rule that a game is drawn when a position comes up a third time, with the same side to move.

use std::hash::{DefaultHasher, Hash, Hasher};

use rpds::HashTrieMapSync;

use super::SharedList;
use crate::game::{Move, Position};

const TIMES_TO_DRAW: u32 = 3;

/// How often each position of a game has come up. A copy costs the same however long the game is.
///
/// A position is known by the sum of its parts' 64-bit hashes, so a move costs only what it changes.
#[derive(Clone)]
pub(super) struct Repetitions {
    /// `None` in a game that cannot repeat.
    counts: Option<HashTrieMapSync<u64, u32>>,
    /// The present position and turn, as a difference from the start.
    key: u64,
    earlier_keys: SharedList<u64>,
    /// How many moves have led to a position that had come up before.
    returns: usize,
}

/// The hash of the part that a move is in, and of the parts from `first_new` on.
fn hash_of(position: &Position, chosen: &Move, first_new: usize) -> u64 {
    let hash = |index: usize| {
        let mut hasher = DefaultHasher::new();
        (index, &position.parts()[index]).hash(&mut hasher);
        hasher.finish()
    };
    (first_new..position.parts().len()).map(hash).fold(hash(chosen.part()), u64::wrapping_add)
}

impl Repetitions {
    /// Added at each move. Two of these make 0, so the key tells whose turn it is.
    const TURN: u64 = 1 << 63;

    pub fn new(start: &Position) -> Self {
        let counts = start.may_repeat().then(|| HashTrieMapSync::new_sync().insert(0, 1));
        Self { counts, key: 0, earlier_keys: SharedList::default(), returns: 0 }
    }

    fn count(&self) -> u32 {
        self.counts.as_ref().and_then(|counts| counts.get(&self.key).copied()).unwrap_or(0)
    }

    pub fn is_drawn(&self) -> bool {
        self.count() >= TIMES_TO_DRAW
    }

    pub fn has_repeated(&self) -> bool {
        self.returns > 0
    }

    fn set_count(&mut self, count: u32) {
        self.counts.iter_mut().for_each(|counts| counts.insert_mut(self.key, count));
    }

    /// Plays a move, and counts what it leaves.
    pub fn play(&mut self, position: &mut Position, chosen: &Move) {
        if self.counts.is_none() {
            return position.play(chosen);
        }
        let parts = position.parts().len();
        let before = hash_of(position, chosen, parts);
        position.play(chosen);
        let change = hash_of(position, chosen, parts).wrapping_sub(before);
        self.earlier_keys.push(self.key);
        self.key = self.key.wrapping_add(change).wrapping_add(Self::TURN);
        self.returns += usize::from(self.count() > 0);
        self.set_count(self.count() + 1);
    }

    /// Forgets the move that was played last.
    pub fn take_back(&mut self) {
        if let Some(earlier) = self.earlier_keys.pop() {
            self.set_count(self.count() - 1);
            self.returns -= usize::from(self.count() > 0);
            self.key = earlier;
        }
    }
}
