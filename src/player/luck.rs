//! How much of a result may be luck.
//!
//! Every bound here and in a tournament is one of Hoeffding's. They hold for any number of games,
//! however small, and do not need the two sides to have equal chances as opener.

/// The most chance that a bound is wrong.
pub(super) const RISK: f64 = 0.05;

/// Why a result says nothing of how further games would go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoMargin {
    Forfeits,
    /// The policies with these numbers learn, or otherwise keep state from game to game.
    KeptState(Vec<usize>),
    /// Every game was a copy of one of the first two.
    Repeats,
    AllDrawn,
}

impl NoMargin {
    pub(super) fn find(has_forfeits: bool, keeps_state: &[bool], repeats: bool) -> Option<Self> {
        let keepers: Vec<_> = (0..keeps_state.len()).filter(|&at| keeps_state[at]).collect();
        match () {
            () if has_forfeits => Some(Self::Forfeits),
            () if !keepers.is_empty() => Some(Self::KeptState(keepers)),
            () => repeats.then_some(Self::Repeats),
        }
    }
}

/// Games in which two sides took turns to open.
#[derive(Clone, Copy)]
pub(super) struct GameSample {
    pub wins: u64,
    pub games: u64,
    /// Did each two games share a random start? It may suit one side in both.
    pub is_paired: bool,
}

impl GameSample {
    fn share(self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    /// How many independent results the games are worth.
    fn trials(self) -> f64 {
        self.games as f64 / if self.is_paired { 2.0 } else { 1.0 }
    }

    /// The most that one side's extra opening can add to its share.
    fn opening_bias(self) -> f64 {
        (self.games % 2) as f64 / (2 * self.games) as f64
    }

    /// The chances of winning that could have given this share, if the trials are independent.
    ///
    /// In n trials, a chance p gives a share as far off as s, on that side, with probability at
    /// most exp(-n D), where D is the relative entropy of s from p.
    pub fn interval(self) -> (f64, f64) {
        let (share, most) = (self.share(), (2.0 / RISK).ln() / self.trials());
        let term = |s: f64, p: f64| if s > 0.0 { s * (s / p).ln() } else { 0.0 };
        let edge_towards = |mut outside: f64| {
            let mut inside = share;
            for _ in 0..40 {
                let middle = f64::midpoint(inside, outside);
                let entropy = term(share, middle) + term(1.0 - share, 1.0 - middle);
                *(if entropy <= most { &mut inside } else { &mut outside }) = middle;
            }
            outside
        };
        let bias = self.opening_bias();
        ((edge_towards(0.0) - bias).max(0.0), (edge_towards(1.0) + bias).min(1.0))
    }

    /// Was the chance of winning clearly not the same in both? Azuma's form of the bound lets each
    /// game depend on those before it, as a learner's do.
    pub fn differs_from(self, other: Self) -> bool {
        let luck = ((2.0 / RISK).ln() / 2.0 * (1.0 / self.trials() + 1.0 / other.trials())).sqrt();
        (self.share() - other.share()).abs() > luck + self.opening_bias() + other.opening_bias()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The exact probability of each number of wins.
    fn binomial(trials: u64, chance: f64) -> Vec<f64> {
        (0..trials).fold(vec![1.0], |before, _| {
            let (lost, won) = (before.iter().chain(&[0.0]), [0.0].iter().chain(&before));
            lost.zip(won).map(|(lost, won)| lost * (1.0 - chance) + won * chance).collect()
        })
    }

    #[test]
    fn the_interval_holds_at_every_chance_even_if_paired_games_go_alike() {
        for (trials, each) in [(1, 1), (2, 1), (7, 1), (100, 1), (1, 2), (10, 2), (50, 2)] {
            let sample =
                |won| GameSample { wins: won * each, games: trials * each, is_paired: each == 2 };
            let intervals: Vec<_> = (0..=trials).map(|won| sample(won).interval()).collect();
            for chance in (0..=200).map(|step| f64::from(step) / 200.0) {
                let outcomes = intervals.iter().zip(binomial(trials, chance));
                let missed = outcomes.filter(|((low, high), _)| !(*low..=*high).contains(&chance));
                assert!(missed.map(|(_, share)| share).sum::<f64>() <= RISK, "{trials} {chance}");
            }
        }
    }

    #[test]
    fn a_clean_sweep_is_bounded_by_its_own_probability() {
        let (low, high) = GameSample { wins: 20, games: 20, is_paired: false }.interval();
        assert!((low.powi(20) - RISK / 2.0).abs() < 1e-6 && high == 1.0, "{low} {high}");
    }
}
