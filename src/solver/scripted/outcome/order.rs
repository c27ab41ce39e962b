//! Which options to try first. Any order gives the same answers.
//!
//! A script says nothing of what its numbers mean, so there are two guesses. A state whose numbers
//! have moved far is near the end of the game. And a state with few options is quick to settle,
//! which is the better guess, but costs a call of the script. So it is made only for a shortlist.

use smallvec::SmallVec;

use super::super::key::StateKey;
use crate::game::Rule;

pub const SHORTLIST: usize = 128;

/// The most options in all of a game that counts as small.
const SMALL_GAME: u64 = 250_000;

/// Does the state, with this many options, seem to begin a small game? If so, its moves are best
/// left in the script's order, where a player expects the first that wins. More options than its
/// numbers account for are a sign that those will grow.
pub fn is_small(state: &[i64], options: u64) -> bool {
    let numbers = state.iter().map(|number| number.unsigned_abs().saturating_add(2));
    options / 2 <= StateKey::of(state).size()
        && numbers.fold(options, u64::saturating_mul) <= SMALL_GAME
}

/// The states that a move leaves, with the largest last.
#[derive(Clone)]
pub struct Pieces(pub SmallVec<[StateKey; 1]>);

impl Pieces {
    /// Two equal states are both kept, since they need not add up to 0 if they loop.
    pub fn new(keys: impl Iterator<Item = StateKey>) -> Self {
        let mut pieces: SmallVec<[StateKey; 1]> = keys.collect();
        pieces.sort_by_key(StateKey::size);
        Self(pieces)
    }

    /// Misère nimbers do not add, so such an option can only be left to the full search.
    pub fn is_misere_split(&self, rule: Rule) -> bool {
        rule == Rule::Misere && self.0.len() > 1
    }

    pub fn heap_bytes(&self) -> usize {
        let keys: usize = self.0.iter().map(StateKey::heap_bytes).sum();
        keys + if self.0.spilled() { self.0.capacity() * size_of::<StateKey>() } else { 0 }
    }
}

/// The places of the options: smallest first, or largest first where every move adds to the numbers.
pub fn farthest_first(from: &StateKey, options: &[Pieces], rule: Rule) -> Vec<usize> {
    let sizes: Vec<_> = options.iter().map(|left| left.0.last().map(StateKey::size)).collect();
    let start = from.size();
    let is_growing = sizes.iter().flatten().all(|&size| size > start);
    let mut places: Vec<_> = (0..options.len()).collect();
    places.sort_by_key(|&at| {
        let distance = sizes[at].map(|size| if is_growing { !size } else { size });
        (options[at].is_misere_split(rule), distance)
    });
    places
}

/// Where an option goes in the shortlist, by the options of its largest piece.
pub fn rank<E>(
    option: &Pieces,
    rule: Rule,
    replies: impl FnOnce(&StateKey) -> Result<Option<u32>, E>,
) -> Result<u32, E> {
    Ok(match option.0.last() {
        None => 0,
        Some(_) if option.is_misere_split(rule) => u32::MAX,
        Some(largest) => replies(largest)?.unwrap_or(u32::MAX - 1),
    })
}

/// The places of the options, by both guesses.
pub fn likeliest_first<E>(
    from: &StateKey,
    options: &[Pieces],
    rule: Rule,
    mut replies: impl FnMut(&StateKey) -> Result<Option<u32>, E>,
) -> Result<Vec<usize>, E> {
    let mut ranked = Vec::with_capacity(options.len());
    for (turn, at) in farthest_first(from, options, rule).into_iter().enumerate() {
        let mut rank = || rank(&options[at], rule, &mut replies);
        let rank = if turn < SHORTLIST {
            rank()?
        } else if is_at_an_end(at, options) && rank()? <= 1 {
            0
        } else {
            u32::MAX
        };
        ranked.push((rank, at));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    Ok(ranked.into_iter().map(|(_, at)| at).collect())
}

/// A script's loop often begins or ends with the move that takes everything, whatever its numbers.
pub fn is_at_an_end(place: usize, options: &[Pieces]) -> bool {
    place == 0 || place + 1 == options.len()
}
