//! A solver for tests.

use super::{Budget, Solver};

impl Solver {
    pub fn for_tests() -> Self {
        Self::new(Budget { memory: 256 << 20, threads: 1 })
    }
}
