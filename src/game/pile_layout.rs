//! A scripted game's state as piles of sticks, and which of its moves each stick stands for.

/// A state with more sticks than this is told by its numbers, since every move must be listed.
pub const MAX_STICKS: u64 = 1000;

#[derive(Debug)]
pub struct PileLayout {
    sizes: Vec<u64>,
    /// For each legal move, the piles of each state that it leaves.
    left: Vec<Vec<Vec<u64>>>,
}

impl PileLayout {
    /// With no moves yet. `None` if there are no piles, or too many sticks.
    pub(super) fn new(sizes: Vec<u64>) -> Option<Self> {
        let sticks = sizes.iter().try_fold(0_u64, |sum, &size| sum.checked_add(size))?;
        (!sizes.is_empty() && sticks <= MAX_STICKS).then_some(Self { sizes, left: Vec::new() })
    }

    pub(super) fn add_move(&mut self, left: Vec<Vec<u64>>) {
        self.left.push(left);
    }

    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// The piles of each state that a move leaves, by its place among the moves.
    pub fn left_by(&self, place: usize) -> &[Vec<u64>] {
        &self.left[place]
    }

    /// Do these states differ from this one only by having `left` in one pile? A pile that has
    /// gone counts as empty.
    fn is_take(&self, states: &[Vec<u64>], pile: usize, left: u64) -> bool {
        let after = states.first().map_or(&[][..], Vec::as_slice);
        let mut sizes = self.sizes.iter().enumerate();
        states.len() <= 1
            && after.len() <= self.sizes.len()
            && sizes.all(|(at, &size)| {
                after.get(at).copied().unwrap_or(0) == if at == pile { left } else { size }
            })
    }

    /// The place among the moves of the one that only lowers this pile.
    pub fn take(&self, pile: usize, left: u64) -> Option<usize> {
        self.left.iter().position(|states| self.is_take(states, pile, left))
    }

    /// How many sticks a move may take from this pile alone, in ascending order.
    pub(super) fn takes_from(&self, pile: usize) -> Vec<u64> {
        let has = self.sizes[pile];
        (1..=has).filter(|count| self.take(pile, has - count).is_some()).collect()
    }

    /// The place of the first other move that lowers it as far.
    pub fn other_move(&self, pile: usize, left: u64) -> Option<usize> {
        self.left.iter().position(|states| {
            states.iter().any(|piles| piles.get(pile) == Some(&left))
                && !self.is_take(states, pile, left)
        })
    }
}
