//! Random graphs and their sums, against a retrograde analysis of whole positions.

use std::collections::HashMap;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::game::{
    Contents, Fault, Nimber, Outcome, Part, Position, Rule, Rules, Scripted, ScriptedGame, State,
    Worth,
};
use crate::solver::{Budget, Halt, SolveError, Solver};

type Options = Vec<Vec<State>>;

struct Listed<F>(F);

impl<F: Fn(i64) -> Options + Send + Sync> Rules for Listed<F> {
    fn options(&self, state: &[i64]) -> Result<Options, Fault> {
        Ok(self.0(state[0]))
    }
}

fn game(options: impl Fn(i64) -> Options + Send + Sync + 'static) -> ScriptedGame {
    ScriptedGame::new("game", Arc::new(Listed(options)))
}

fn single_states(states: impl IntoIterator<Item = i64>) -> Options {
    states.into_iter().map(|state| vec![vec![state]]).collect()
}

/// Tokens on these states, and then a Nim pile.
fn position(game: &ScriptedGame, place: &[i64]) -> Position {
    let (&pile, tokens) = place.split_last().unwrap();
    let tokens = tokens.iter().map(|&at| Scripted::new(game.clone(), vec![at]).into());
    let parts = tokens.chain([Part::nim(vec![pile as u64])]).collect();
    Position::new(parts, Some(Rule::Normal)).unwrap()
}

fn place_of(position: &Position) -> Vec<i64> {
    let number = |part: &Part| match part.contents() {
        Contents::State(state) => state[0],
        Contents::Piles(piles) => piles[0] as i64,
        _ => unreachable!(),
    };
    position.parts().iter().map(number).collect()
}

struct Digraph(Vec<Vec<i64>>);

impl Digraph {
    /// Most moves go down, so that finite nimbers above 1 are common.
    fn random(seed: u64) -> Self {
        let dice = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (count, back) = (dice.random_range(2..8), dice.random_range(0.03..0.3));
        let mut has_move = |from, to| dice.random_bool(if to < from { 0.55 } else { back });
        Self((0..count).map(|from| (0..count).filter(|&to| has_move(from, to)).collect()).collect())
    }

    fn game(&self) -> ScriptedGame {
        let options = self.0.clone();
        game(move |at| single_states(options[at as usize].clone()))
    }

    fn options(&self, place: &[i64]) -> Vec<Vec<i64>> {
        let mut options = Vec::new();
        for (index, &at) in place.iter().enumerate() {
            let is_pile = index + 1 == place.len();
            for to in if is_pile { (0..at).collect() } else { self.0[at as usize].clone() } {
                options.push([&place[..index], &[to], &place[index + 1..]].concat());
            }
        }
        options
    }

    fn places(&self, tokens: usize, largest_pile: i64) -> Vec<Vec<i64>> {
        let mut places: Vec<_> = (0..=largest_pile).map(|pile| vec![pile]).collect();
        for _ in 0..tokens {
            let with_token = |at| places.iter().map(move |rest| [&[at], &rest[..]].concat());
            places = (0..self.0.len() as i64).flat_map(with_token).collect();
        }
        places
    }

    /// Whatever is never found to be won or lost is drawn.
    fn outcomes(&self, places: &[Vec<i64>]) -> HashMap<Vec<i64>, Outcome> {
        let mut known: HashMap<_, _> =
            places.iter().map(|at| (at.clone(), Outcome::Draw)).collect();
        loop {
            let mut is_settled = true;
            for place in places {
                let left = self.options(place).iter().map(|to| known[to]).min();
                let outcome = left.map_or(Outcome::Loss, Outcome::reversed);
                is_settled &= known.insert(place.clone(), outcome) == Some(outcome);
            }
            if is_settled {
                return known;
            }
        }
    }
}

#[test]
fn a_worth_says_how_a_state_fares_beside_every_pile() {
    let (mut infinite, mut large) = (0, 0);
    for seed in 0..300 {
        let (graph, solver) = (Digraph::random(seed), Solver::for_tests());
        let (game, outcomes) = (graph.game(), graph.outcomes(&graph.places(1, 7)));
        // Rising, so that later questions build on earlier ratings.
        for at in 0..graph.0.len() as i64 {
            let piles = |outcome| {
                let piles = (0..=7).filter(|&pile| outcomes[&vec![at, pile]] == outcome);
                piles.map(|pile| Nimber(pile as u64)).collect::<Vec<_>>()
            };
            let worth = solver.worth(&position(&game, &[at, 0])).unwrap();
            match (&worth, &piles(Outcome::Loss)[..]) {
                (Worth::Finite(nimber), &[losing]) => {
                    assert_eq!(*nimber, losing, "{seed} {at}");
                    let loops = solver.has_met_loop(&position(&game, &[at, 0])).unwrap();
                    large += u32::from(loops && losing.0 > 1);
                }
                (Worth::Infinite(reached), []) => {
                    assert_eq!(*reached, piles(Outcome::Win), "{seed} {at}");
                    infinite += 1;
                }
                _ => panic!("{seed} {at}: {worth:?}"),
            }
        }
    }
    assert!(infinite > 100 && large > 10, "{infinite} {large}");
}

/// The loser tries every move. No position may come round while the winner plays the solver's move.
fn assert_finishes(
    place: Vec<i64>,
    (graph, winners): (&Digraph, &HashMap<Vec<i64>, Vec<i64>>),
    is_finished: &mut HashMap<Vec<i64>, bool>,
) {
    if let Some(was_finished) = is_finished.insert(place.clone(), false) {
        assert!(was_finished, "{place:?} comes round in {:?}", graph.0);
    } else {
        for reply in graph.options(&winners[&place]) {
            assert_finishes(reply, (graph, winners), is_finished);
        }
    }
    is_finished.insert(place, true);
}

#[test]
fn sums_are_right_and_every_win_is_finished() {
    for seed in 0..120 {
        let (graph, solver) = (Digraph::random(seed), Solver::for_tests());
        let places = if graph.0.len() < 5 { graph.places(3, 1) } else { graph.places(2, 3) };
        let (game, outcomes) = (graph.game(), graph.outcomes(&places));
        let (mut chosen, mut first_listed) = (HashMap::new(), HashMap::new());
        for place in &places {
            let (here, outcome) = (position(&game, place), outcomes[place]);
            let after = |chosen| place_of(&here.after(chosen));
            assert_eq!(solver.outcome(&here).unwrap(), outcome, "{seed} {place:?}");
            let (winning, all) =
                (solver.winning_move(&here).unwrap(), solver.winning_moves(&here).unwrap());
            let drawing = solver.drawing_move(&here).unwrap();
            assert_eq!(winning.is_some(), outcome == Outcome::Win, "{seed} {place:?}");
            assert_eq!(drawing.is_some(), outcome == Outcome::Draw, "{seed} {place:?}");
            for best in winning.iter().chain(&drawing).chain(&all) {
                assert_eq!(outcomes[&after(best)], outcome.reversed(), "{seed} {place:?}");
            }
            let options = graph.options(place);
            assert_eq!(
                all.len(),
                options.iter().filter(|to| outcomes[*to] == Outcome::Loss).count()
            );
            // The choice does not depend on what was asked before.
            assert_eq!(
                winning,
                Solver::for_tests().winning_move(&here).unwrap(),
                "{seed} {place:?}"
            );
            chosen.extend(winning.as_ref().map(|it| (place.clone(), after(it))));
            first_listed.extend(all.first().map(|it| (place.clone(), after(it))));
        }
        for winners in [chosen, first_listed] {
            let is_finished = &mut HashMap::new();
            winners
                .keys()
                .for_each(|at| assert_finishes(at.clone(), (&graph, &winners), is_finished));
        }
    }
}

#[test]
fn a_split_is_refused_only_if_a_piece_loops() {
    // 1 and 2 are Nim piles, and 3 may pass. 4 and 5 may pass too, or split.
    let game = game(|at| match at {
        ..=2 => single_states(0..at),
        3 => single_states([3]),
        _ => vec![vec![vec![at]], vec![vec![1], vec![at - 2]], vec![]],
    });
    let worth = |at| Solver::for_tests().worth(&position(&game, &[at, 0]));
    assert_eq!(worth(4).unwrap(), Worth::Infinite(vec![Nimber(0), Nimber(3)]));
    assert!(matches!(worth(5), Err(SolveError::SplitLoops(_))));
}

#[test]
fn a_loop_at_the_far_end_of_a_large_game_is_not_taken_for_a_win() {
    // The only way leads down to 0, which can only pass.
    let chain = game(|at| single_states([(at - 1).max(0)]));
    let beside_pile = position(&chain, &[200_000, 9]);
    assert_eq!(Solver::for_tests().outcome(&beside_pile).unwrap(), Outcome::Draw);
    // The top may also split in equal halves.
    let halves = game(|at| match at {
        400_000 => vec![vec![vec![200_000]; 2]],
        _ => single_states([(at - 1).max(0)]),
    });
    let refused = Solver::for_tests().outcome(&position(&halves, &[400_000, 0]));
    assert!(matches!(refused, Err(SolveError::SplitLoops(_))));
}

#[test]
fn a_long_game_takes_little_work_and_an_endless_one_keeps_to_its_memory() {
    // Take one, or from an odd heap put one back.
    let long = game(|at| {
        single_states((at > 0).then_some(at - 1).into_iter().chain((at % 2 == 1).then_some(at + 1)))
    });
    let solver = Solver::for_tests();
    for at in 0..20_000 {
        assert_eq!(
            solver.worth(&position(&long, &[at, 0])).unwrap(),
            Worth::Finite(Nimber(at as u64 % 2))
        );
    }
    assert!(solver.control().progress().positions < 200_000);
    let endless = game(|at| single_states([at, at + 1]));
    let small = Solver::new(Budget { memory: 1 << 20, threads: 1 });
    let refused = small.outcome(&position(&endless, &[0, 0]));
    assert!(matches!(refused, Err(SolveError::Halt(Halt::OutOfMemory { .. }))));
}
