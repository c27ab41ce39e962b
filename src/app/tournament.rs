//! Playing a tournament's pairs on all threads, with a result that does not depend on how many.
//!
//! A pair has policies and dice of its own, and plays its games in order on one thread. Results,
//! printed lines and errors are then read in the order of the pairs.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::App;
use crate::player::{Contest, Opponent, Pair, PolicyError, Starts, Tournament, match_games};
use crate::script::{Printed, on_threads};
use crate::solver::Halt;
use crate::sync::lock;

/// How many of the lines that scripts print are kept. A reply shows fewer than this.
const LINES_KEPT: usize = 100;

impl App {
    /// The result, and the first lines that the policies printed.
    pub fn tournament(
        &mut self,
        opponents: &[Opponent],
        games: u64,
        starts: &Starts,
    ) -> Result<(Tournament, Vec<String>), PolicyError> {
        let (seed, solver) = (self.dice.seed(), &self.solver);
        let (control, starts) = (solver.control(), &starts.shared(seed));
        // All are made now, so that a script which is edited meanwhile changes nothing.
        let mut waiting = Vec::new();
        for pair in Pair::all(opponents.len()) {
            control.check()?;
            let [first, second] = pair.0.map(|number| self.policy(&opponents[number]));
            waiting.push((pair, [first?, second?]));
        }
        let (pairs, mut printed) = (waiting.len(), self.outbox.take_printed());
        // What a script keeps outside its memory is shared by all of its pairs.
        let is_shared = waiting.iter().flat_map(|(_, both)| both).any(|it| it.keeps_state());
        let threads = if is_shared { 1 } else { solver.budget().threads.min(pairs) };
        let waiting = Mutex::new(waiting.into_iter().enumerate());
        let (finished, first_failed) = (Mutex::new(Vec::new()), AtomicUsize::new(usize::MAX));
        // Only the first error is told, so the pairs after it need not go on.
        let is_needed = |index| index < first_failed.load(Relaxed);
        let next_pair = || lock(&waiting).next().filter(|(index, _)| is_needed(*index));
        on_threads(threads, || {
            while let Some((index, (pair, [first, second]))) = next_pair() {
                let play = || -> Result<Contest, PolicyError> {
                    let (dice, mut result) = (&mut pair.dice(seed), Contest::default());
                    for game in match_games([&*first, &*second], games, starts, solver, dice) {
                        result.add(game?);
                        control.reach_share(control.progress().games, games * pairs as u64);
                        if !is_needed(index) {
                            return Err(Halt::Stopped.into());
                        }
                    }
                    result.close([&*first, &*second], starts);
                    Ok(result)
                };
                let (result, said) = Printed::capture(|| solver.taking_turns(play));
                if result.is_err() {
                    first_failed.fetch_min(index, Relaxed);
                }
                let said: Vec<_> = said.lines().into_iter().take(LINES_KEPT).collect();
                lock(&finished).push((index, pair, result, said));
            }
        });
        // What a game's rules printed is dropped, since the solver's threads ran them in no fixed
        // order.
        self.outbox.take_printed();

        let mut finished = std::mem::take(&mut *lock(&finished));
        finished.sort_by_key(|(index, ..)| *index);
        let mut tournament = Tournament::new(opponents.len(), games);
        for (_, pair, result, said) in finished {
            tournament.add(pair, result?);
            printed.extend(said);
            printed.truncate(LINES_KEPT);
        }
        Ok((tournament, printed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Options;
    use crate::game::Position;
    use crate::player::contest;
    use crate::script::on_deep_stack;
    use crate::store::settings::Key;

    #[test]
    fn the_wins_are_those_of_a_plain_loop_of_matches() {
        let flags = vec![(Key::Threads, "4".into())];
        let options = Options { seed: Some(1), flags, ..Options::new(|_| unreachable!()) };
        on_deep_stack(|| {
            let mut app = App::start(&options);
            let names = ["easy", "medium", "textbook", "hard"];
            let all = names.map(|name| app.find_opponent(name).unwrap());
            let fixed = |text| Starts::Fixed(Position::parse(text, &app.host).unwrap());
            let cases = [
                (&all[..], Starts::Random { model: app.random_model(), seed: None }),
                (&[0, 1, 1, 3].map(|at| all[at].clone())[..], fixed("misere kayles 9 + cram 3x3")),
                (&[0, 1, 1, 3].map(|at| all[at].clone())[..], fixed("wythoff 8 9")),
            ];
            for (opponents, starts) in cases {
                let seed = app.dice.clone().seed();
                let (tournament, _) = app.tournament(opponents, 15, &starts).unwrap();
                let starts = starts.shared(seed);
                let mut wins = vec![vec![0; 4]; 4];
                for (a, b) in [(2, 3), (1, 3), (0, 3), (1, 2), (0, 2), (0, 1)] {
                    let [first, second] = [a, b].map(|at| app.policy(&opponents[at]).unwrap());
                    let dice = &mut Pair([a, b]).dice(seed);
                    let result = contest([&*first, &*second], 15, &starts, &app.solver, dice);
                    [wins[a][b], wins[b][a]] = result.unwrap().wins;
                }
                assert_eq!(tournament.wins, wins);
            }
        });
    }
}
