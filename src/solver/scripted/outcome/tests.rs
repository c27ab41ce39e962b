//! Outcomes against a plain search of whole positions, and how many states are listed for them.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::game::{
    Contents, Fault, NoGames, Outcome, Part, Position, Rule, Rules, Scripted, ScriptedGame, State,
};
use crate::solver::{Budget, Halt, SolveError, Solver};
use crate::sync::lock;

type Options = Vec<Vec<State>>;
type Listing = dyn Fn(&[i64]) -> Options + Send + Sync;
type Rulebook = fn(&[i64]) -> Options;
const RULES: [Rule; 2] = [Rule::Normal, Rule::Misere];

struct Counted {
    options: Box<Listing>,
    is_symmetric: bool,
    listed: AtomicU64,
}

impl Rules for Counted {
    fn options(&self, state: &[i64]) -> Result<Options, Fault> {
        self.listed.fetch_add(1, Relaxed);
        Ok((self.options)(state))
    }

    fn canonical(&self, state: &[i64]) -> Result<Option<Vec<State>>, Fault> {
        let mut sorted = state.to_vec();
        sorted.sort_unstable();
        Ok(self.is_symmetric.then(|| vec![sorted]))
    }
}

struct Game(ScriptedGame, Arc<Counted>);

impl Game {
    fn new(options: impl Fn(&[i64]) -> Options + Send + Sync + 'static) -> Self {
        Self::with(Box::new(options), false)
    }

    fn with(options: Box<Listing>, is_symmetric: bool) -> Self {
        let rules = Arc::new(Counted { options, is_symmetric, listed: 0.into() });
        Self(ScriptedGame::new("game", rules.clone()), rules)
    }

    fn part(&self, state: &[i64]) -> Part {
        Scripted::new(self.0.clone(), state.to_vec()).into()
    }

    fn beside(&self, state: &[i64], pile: u64, rule: Rule) -> Position {
        let pile = (pile > 0).then(|| Part::nim(vec![pile]));
        Position::new([self.part(state)].into_iter().chain(pile).collect(), Some(rule)).unwrap()
    }

    /// The result of some work, and how many states were listed for it.
    fn counting<T>(&self, work: impl FnOnce() -> T) -> (T, u64) {
        self.1.listed.store(0, Relaxed);
        (work(), self.1.listed.load(Relaxed))
    }
}

/// As if the game had been asked about before, so that the full search gets no first try.
fn solver_without_tries(game: &Game) -> Solver {
    let solver = Solver::for_tests();
    let mut memo = lock(&solver.shared.memo);
    let facts = &mut memo.scripted.0.entry(game.0.clone()).or_default().facts;
    facts.iter_mut().for_each(|facts| facts.tried = u64::MAX);
    drop(memo);
    solver
}

fn wythoff(state: &[i64]) -> Options {
    let (a, b) = (state[0], state[1]);
    let both = (1..=a.min(b)).map(|take| [a - take, b - take]);
    let left = (0..a).rev().map(|a| [a, b]).chain((0..b).rev().map(|b| [a, b])).chain(both);
    left.map(|state| vec![state.to_vec()]).collect()
}

fn chomp(rows: &[i64]) -> Options {
    let bite = |row, kept: i64| {
        vec![
            (0..rows.len())
                .map(|at| if at < row { rows[at] } else { rows[at].min(kept) })
                .collect(),
        ]
    };
    let bites = |row| (i64::from(row == 0)..rows[row]).map(move |kept| bite(row, kept));
    (0..rows.len()).flat_map(bites).collect()
}

fn euclid(state: &[i64]) -> Options {
    let (small, large) = (state[0].min(state[1]), state[0].max(state[1]));
    let most = large.checked_div(small).unwrap_or(0);
    (1..=most).map(|times| vec![vec![small, large - times * small]]).collect()
}

fn fibonacci(state: &[i64]) -> Options {
    (1..=state[0].min(state[1])).map(|take| vec![vec![state[0] - take, 2 * take]]).collect()
}

fn kayles(state: &[i64]) -> Options {
    let splits = |rest: i64| (0..=rest / 2).map(move |left| vec![vec![left], vec![rest - left]]);
    [state[0] - 1, state[0] - 2].into_iter().filter(|&rest| rest >= 0).flat_map(splits).collect()
}

fn treblecross(cells: &[i64]) -> Options {
    let is_over = cells.windows(3).any(|three| three == [1, 1, 1]);
    let cross = |at: usize| vec![[&cells[..at], &[1], &cells[at + 1..]].concat()];
    (0..cells.len()).filter(|&at| !is_over && cells[at] == 0).map(cross).collect()
}

fn race_to_5000(state: &[i64]) -> Options {
    (state[0] + 1..=5000).map(|total| vec![vec![total]]).collect()
}

/// States are numbered at random, so that their sizes say nothing. Some have over a batch of options.
fn random_game(dice: &mut Xoshiro256PlusPlus, count: usize, splits: bool) -> (Game, Vec<State>) {
    let scale = [1, 100_000][dice.random_range(0..2)];
    let name = |at: usize| vec![dice.random_range(-50..50) * scale, at as i64 * 7 % count as i64];
    let states: Vec<State> = (0..count).map(name).collect();
    let mut graph = HashMap::new();
    for (at, state) in states.iter().enumerate() {
        let most = if at == 0 {
            0
        } else if at % 9 == 8 && !splits {
            3 * at
        } else {
            4
        };
        let options: Options = (0..dice.random_range(0..=most))
            .map(|_| {
                let pieces =
                    if splits { [1, 1, 1, 1, 2, 2, 0, 3][dice.random_range(0..8)] } else { 1 };
                (0..pieces).map(|_| states[dice.random_range(0..at)].clone()).collect()
            })
            .collect();
        graph.insert(state.clone(), options);
    }
    (Game::new(move |state| graph[state].clone()), states)
}

/// Plays out every line of a sum of states and a Nim pile.
struct BruteForce<'a>(&'a Game, Rule, HashMap<(Vec<State>, u64), bool>);

impl BruteForce<'_> {
    fn wins(&mut self, mut states: Vec<State>, pile: u64) -> bool {
        states.sort();
        if let Some(&known) = self.2.get(&(states.clone(), pile)) {
            return known;
        }
        let mut next: Vec<_> = (0..pile).map(|left| (states.clone(), left)).collect();
        for at in 0..states.len() {
            for left in (self.0.1.options)(&states[at]) {
                next.push(([&states[..at], &left, &states[at + 1..]].concat(), pile));
            }
        }
        let wins = next.is_empty() && self.1 == Rule::Misere
            || next.into_iter().any(|(states, pile)| !self.wins(states, pile));
        *self.2.entry((states, pile)).or_insert(wins)
    }

    fn is_win(&mut self, position: &Position) -> bool {
        let (mut states, mut pile) = (Vec::new(), 0);
        for part in position.parts() {
            match part.contents() {
                Contents::State(state) => states.push(state.to_vec()),
                _ => pile += part.size() as u64,
            }
        }
        self.wins(states, pile)
    }

    /// The solver's outcome and move are right, and the move is the same whatever is in the memo.
    fn check(&mut self, position: &Position, solver: &Solver) {
        let wins = self.is_win(position);
        assert_eq!(solver.is_win(position).unwrap(), wins, "{position}");
        let chosen = solver.winning_move(position).unwrap();
        assert_eq!(chosen.is_some(), wins && !position.is_over().unwrap(), "{position}");
        assert!(chosen.iter().all(|chosen| !self.is_win(&position.after(chosen))), "{position}");
        assert_eq!(chosen, Solver::for_tests().winning_move(position).unwrap(), "{position}");
    }
}

#[test]
fn random_games_and_their_sums_agree_with_a_brute_force() {
    for seed in 0..40 {
        let dice = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (count, splits) = [(8, true), (8, true), (30, false), (200, false)][seed as usize % 4];
        let (game, states) = random_game(dice, count, splits);
        let solver = solver_without_tries(&game);
        for rule in RULES {
            let mut brute = BruteForce(&game, rule, HashMap::new());
            for turn in 0..8 {
                let mut parts = vec![game.part(&states[count - 1 - turn])];
                parts.extend((turn % 2 == 1).then(|| Part::nim(vec![dice.random_range(0..7)])));
                parts.extend((turn > 4).then(|| game.part(&states[dice.random_range(0..5)])));
                brute.check(&Position::new(parts, Some(rule)).unwrap(), &solver);
            }
        }
    }
}

#[test]
fn canonical_forms_give_the_same_outcomes() {
    let game = Game::with(Box::new(wythoff), true);
    for rule in RULES {
        let mut brute = BruteForce(&game, rule, HashMap::new());
        for (state, pile) in [([13, 8], 0), ([14, 3], 0), ([9, 7], 1), ([6, 4], 3), ([11, 5], 6)] {
            brute.check(&game.beside(&state, pile, rule), &solver_without_tries(&game));
        }
    }
}

#[test]
fn a_win_near_the_surface_lists_few_states() {
    let mut cells = [0; 90];
    cells[50..52].fill(1);
    let cases: [(Rulebook, &[i64], u64, &[Rule]); 9] = [
        (wythoff, &[3000, 3000], 0, &RULES),
        (wythoff, &[3000, 3001], 0, &RULES),
        (wythoff, &[3000, 3000], 1, &RULES),
        (wythoff, &[3000, 3000], 5, &[Rule::Normal]),
        (euclid, &[7, 100_000], 0, &RULES),
        (fibonacci, &[3000, 3000], 0, &[Rule::Normal]),
        (race_to_5000, &[0], 0, &RULES),
        (treblecross, &cells, 0, &[Rule::Normal]),
        (chomp, &[14; 14], 0, &[Rule::Normal]),
    ];
    for (options, state, pile, rules) in cases {
        for &rule in rules {
            let (game, solver) = (Game::new(options), Solver::for_tests());
            let position = game.beside(state, pile, rule);
            let (chosen, listed) = game.counting(|| solver.winning_move(&position).unwrap());
            assert!(listed < 1000, "{position}: {listed}");
            assert!(solver.wins(&position, &chosen.unwrap()).unwrap());
        }
    }
}

#[test]
fn a_lost_position_costs_little_more_than_its_nimber_and_nothing_after_it() {
    let cases: [(Rulebook, &[i64]); 11] = [
        (wythoff, &[61, 99]),
        (wythoff, &[50, 80]),
        (wythoff, &[50, 81]),
        (wythoff, &[50, 79]),
        (wythoff, &[50, 83]),
        (wythoff, &[60, 60]),
        (fibonacci, &[144, 143]),
        (kayles, &[200]),
        (kayles, &[204]),
        (chomp, &[9, 9, 9, 7, 7, 7]),
        (treblecross, &[0; 12]),
    ];
    for (options, state) in cases {
        let (game, valued) = (Game::new(options), Solver::for_tests());
        let (nimber, full) = game.counting(|| valued.nimber(&game.beside(state, 0, Rule::Normal)));
        let lost = game.beside(state, nimber.unwrap().0, Rule::Normal);
        let (wins, listed) = game.counting(|| Solver::for_tests().is_win(&lost).unwrap());
        assert!(!wins && listed <= 2 * full, "{lost}: {listed} for {full}");
        assert!(game.counting(|| valued.is_win(&lost).unwrap()).1 <= 1);
    }
}

#[test]
fn a_deep_game_keeps_to_the_budget() {
    let game =
        Game::new(|state| (state[0] > 0).then(|| vec![vec![state[0] - 1]]).into_iter().collect());
    for rule in RULES {
        let position = game.beside(&[60_000], 0, rule);
        assert_eq!(Solver::for_tests().is_win(&position).unwrap(), rule == Rule::Misere);
        let solver = Solver::new(Budget { memory: 1 << 19, threads: 1 });
        assert!(matches!(
            solver.is_win(&position),
            Err(SolveError::Halt(Halt::OutOfMemory { .. }))
        ));
        assert!(lock(&solver.shared.memo).memory() <= 1 << 19);
    }
}

#[test]
fn a_stop_ends_the_search_and_leaves_the_facts_true() {
    let solver = Solver::for_tests();
    let (control, calls) = (solver.control().clone(), AtomicU64::new(0));
    let game = Game::new(move |state| {
        if calls.fetch_add(1, Relaxed) == 1000 {
            control.stop();
        }
        wythoff(state)
    });
    let lost = game.beside(&[40, 65], 0, Rule::Normal);
    let (stopped, listed) = game.counting(|| solver.is_win(&lost));
    assert!(matches!(stopped, Err(SolveError::Halt(Halt::Stopped))) && listed == 1001);
    solver.control().reset();
    assert!(!solver.is_win(&lost).unwrap());
}

#[test]
fn a_loop_is_found_if_the_game_is_small_or_the_search_meets_it() {
    // 1, 2 and 3 go round. 4 may enter the ring, or end the game.
    let game = Game::new(|state| match state[0] {
        0 => vec![],
        4 => vec![vec![vec![0]], vec![vec![1]]],
        at => vec![vec![vec![at % 3 + 1]]],
    });
    let cases =
        [(4, Solver::for_tests(), Outcome::Win), (1, solver_without_tries(&game), Outcome::Draw)];
    for (start, solver, outcome) in cases {
        for _ in 0..2 {
            let Err(SolveError::Cycle(cycle)) =
                solver.is_win(&game.beside(&[start], 0, Rule::Misere))
            else {
                panic!("no cycle from {start}");
            };
            assert_eq!(cycle, [1, 2, 3, 1].map(|at| game.part(&[at])));
            let normal = game.beside(&[start], 0, Rule::Normal);
            assert_eq!(solver.outcome(&normal).unwrap(), outcome);
            assert!(solver.has_met_loop(&normal).unwrap());
        }
    }
}

#[test]
fn a_large_board_in_a_sum_is_only_tested() {
    let solver = Solver::for_tests();
    for pile in [0, 1, 2, 3, 5, 1u64 << 32] {
        let position = Position::parse(&format!("nim {pile} + cram 3x9"), &NoGames).unwrap();
        let chosen = solver.winning_move(&position).unwrap();
        assert_eq!(solver.is_win(&position).unwrap(), chosen.is_some());
        assert_eq!(solver.nimber(&position).unwrap().is_zero(), chosen.is_none());
        assert!(chosen.iter().all(|it| solver.nimber(&position.after(it)).unwrap().is_zero()));
    }
    // No search could value this board, but its middle domino leaves a mirror image.
    let position = Position::parse("cram 7x8 + nim 2 2", &NoGames).unwrap();
    assert!(solver.wins(&position, &solver.winning_move(&position).unwrap().unwrap()).unwrap());
}
