//! A match between every pair of policies, and the ranking that comes of it.
//!
//! Policies are numbered from 0, in the order given.

use std::cmp::Reverse;

use super::luck::{NoMargin, RISK};
use super::{Contest, Dice, PolicyError};

/// Two policies, of which the first has the lower number and opens the first game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair(pub [usize; 2]);

impl Pair {
    pub fn all(policies: usize) -> impl Iterator<Item = Self> {
        (0..policies).flat_map(move |a| (a + 1..policies).map(move |b| Self([a, b])))
    }

    /// Dice that no other pair draws from, so that pairs may play in any order.
    pub fn dice(self, seed: u64) -> Dice {
        let [a, b] = self.0;
        Dice::new(seed, (a as u64) << 32 | b as u64)
    }
}

#[derive(Clone, Debug)]
pub struct Tournament {
    /// Of each pair.
    pub games: u64,
    /// `wins[a][b]` is how often `a` beat `b`.
    pub wins: Vec<Vec<u64>>,
    pub draws: Vec<Vec<u64>>,
    /// `forfeits[a][b]` is how often `a` forfeited to `b`.
    pub forfeits: Vec<Vec<u64>>,
    /// Of each policy, from the first pair that was added with one.
    pub first_fault: Vec<Option<PolicyError>>,
    keeps_state: Vec<bool>,
    /// Did the pairs play from one list of random starts?
    shares_starts: bool,
    /// Did every pair only repeat its first two games?
    repeats: bool,
}

impl Tournament {
    pub fn new(policies: usize, games: u64) -> Self {
        let zeros = vec![vec![0; policies]; policies];
        Self {
            games,
            wins: zeros.clone(),
            draws: zeros.clone(),
            forfeits: zeros,
            first_fault: vec![None; policies],
            keeps_state: vec![false; policies],
            shares_starts: false,
            repeats: true,
        }
    }

    pub fn add(&mut self, Pair(pair): Pair, result: Contest) {
        self.shares_starts |= result.is_paired;
        self.repeats &= result.repeats();
        for (side, fault) in result.first_fault.into_iter().enumerate() {
            let (own, other) = (pair[side], pair[1 - side]);
            self.wins[own][other] = result.wins[side];
            self.draws[own][other] = result.draws;
            self.forfeits[own][other] = result.forfeits[side];
            self.keeps_state[own] |= result.keeps_state[side];
            if let Some((_, fault)) = fault {
                self.first_fault[own].get_or_insert(fault);
            }
        }
    }

    pub fn games_each(&self) -> u64 {
        self.games * (self.wins.len() as u64 - 1)
    }

    pub fn total_wins(&self, policy: usize) -> u64 {
        self.wins[policy].iter().sum()
    }

    pub fn total_draws(&self, policy: usize) -> u64 {
        self.draws[policy].iter().sum()
    }

    pub fn has_draws(&self) -> bool {
        self.draws.iter().flatten().any(|&draws| draws > 0)
    }

    /// What it is ranked by. A draw is half a win.
    pub fn half_wins(&self, policy: usize) -> u64 {
        2 * self.total_wins(policy) + self.total_draws(policy)
    }

    pub fn total_forfeits(&self, policy: usize) -> u64 {
        self.forfeits[policy].iter().sum()
    }

    /// From the best down. Equals stay in the order given.
    pub fn ranking(&self) -> Vec<usize> {
        let mut ranking: Vec<_> = (0..self.wins.len()).collect();
        ranking.sort_by_key(|&policy| Reverse(self.half_wins(policy)));
        ranking
    }

    /// Why no gap can be judged, if none can.
    pub fn no_margin(&self) -> Option<NoMargin> {
        let has_forfeits = self.first_fault.iter().any(Option::is_some);
        NoMargin::find(has_forfeits, &self.keeps_state, self.repeats)
    }

    /// The least gap in wins that is not put down to luck.
    ///
    /// Take k policies and n games a pair. A game between two of them moves their gap within a
    /// range of 2, and a game against a third within a range of 1, so the squares of the ranges add
    /// up to 4n + 2(k - 2)n = 2kn. By Hoeffding's inequality, luck then adds t or more to the gap,
    /// either way, with a chance of at most 2 exp(-t^2 / kn). That holds for any n, however small.
    /// Any pair may end up side by side in the ranking, so the risk is shared among them all.
    ///
    /// A random start may suit one policy in all of its games. Then only the n / 2 starts are
    /// independent, and each moves a gap within a range of 4(k - 1).
    pub fn clear_gap(&self) -> u64 {
        let (k, n) = (self.wins.len() as f64, self.games as f64);
        let pairs = k * (k - 1.0) / 2.0;
        let squared_ranges = match self.shares_starts {
            true => (n / 2.0).ceil() * (4.0 * (k - 1.0)).powi(2),
            false => 2.0 * k * n,
        };
        let luck = (squared_ranges / 2.0 * (2.0 * pairs / RISK).ln()).sqrt().ceil() as u64;
        // With an odd number of games, one policy opens up to k - 1 more of them than another.
        luck + self.games % 2 * (self.wins.len() as u64 - 1)
    }

    /// The longest runs of the ranking in which no gap is clear. They may overlap.
    pub fn too_close(&self) -> Vec<Vec<usize>> {
        let (ranking, clear) = (self.ranking(), self.clear_gap());
        let (mut runs, mut last_end) = (Vec::new(), 0);
        for (start, &best) in ranking.iter().enumerate() {
            let is_close =
                |&&other: &&usize| self.half_wins(best) - self.half_wins(other) < 2 * clear;
            let end = start + ranking[start..].iter().take_while(is_close).count();
            if end > last_end.max(start + 1) {
                runs.push(ranking[start..end].to_vec());
            }
            last_end = end;
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(policies: usize, games: u64, mut first_wins: impl FnMut(Pair) -> u64) -> Tournament {
        let mut tournament = Tournament::new(policies, games);
        for pair in Pair::all(policies) {
            let wins = first_wins(pair);
            tournament.add(pair, Contest { wins: [wins, games - wins], ..Contest::default() });
        }
        tournament
    }

    #[test]
    fn close_runs_overlap_and_leave_out_a_clear_leader() {
        let mut first_wins = [60, 70, 0, 60, 0, 0].into_iter();
        let tournament = played(4, 100, |_| first_wins.next().unwrap());
        assert_eq!([0, 1, 2, 3].map(|policy| tournament.total_wins(policy)), [130, 100, 70, 300]);
        // The square root of 400 ln 240 is 46.8.
        assert_eq!(tournament.clear_gap(), 47);
        assert_eq!(tournament.ranking(), [3, 0, 1, 2]);
        assert_eq!(tournament.too_close(), [[0, 1], [1, 2]]);
    }

    #[test]
    fn equal_policies_are_seldom_told_apart() {
        let dice = &mut Dice::new(1, 0);
        for (policies, games) in [(2, 4), (2, 8), (2, 100), (3, 10), (8, 20)] {
            let mut tosses = |_| (0..games).map(|_| dice.below(2) as u64).sum();
            let is_wrong = |_: &u32| {
                let runs = played(policies, games, &mut tosses).too_close();
                runs.first().is_none_or(|run| run.len() < policies)
            };
            let wrong = (0..1000).filter(is_wrong).count();
            assert!(wrong <= 50, "{wrong} of 1000, with {policies} policies and {games} games");
        }
    }

    #[test]
    fn starts_that_each_suit_one_policy_seldom_tell_equals_apart() {
        let (dice, policies, starts) = (&mut Dice::new(1, 0), 6, 20);
        let is_wrong = |_: &u32| {
            // On each start the policies rank in their own order, or else in its reverse.
            let wins = 2 * (0..starts).map(|_| dice.below(2) as u64).sum::<u64>();
            let tournament = played(policies, 2 * starts, |_| wins);
            let runs = Tournament { shares_starts: true, ..tournament }.too_close();
            runs.first().is_none_or(|run| run.len() < policies)
        };
        assert!((0..1000).filter(is_wrong).count() <= 50);
    }

    #[test]
    fn an_extra_opening_is_no_sign_of_strength() {
        for policies in 2..=32 {
            let opener_wins = played(policies, 1, |_| 1);
            assert_eq!(opener_wins.too_close(), [opener_wins.ranking()]);
        }
    }
}
