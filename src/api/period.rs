//! The period of a heap game.

/// A proven period of a heap game's nimbers. [`Solver::period`](crate::Solver::period) finds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Period {
    /// The least period.
    pub period: u64,
    /// The first heap, counting from 0, from which it holds.
    pub preperiod: u64,
    /// What the nimber grows by in each period. It is 0 for every finite octal or subtraction game.
    pub saltus: u64,
}
