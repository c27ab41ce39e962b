//! Each method by itself against a plain search, over random codes, heaps, boards and sums.

use std::collections::{BTreeSet, HashMap};
use std::hash::BuildHasher;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxBuildHasher;

use super::summands::Summands;
use super::{MisereReason, MisereValue, NimberTime};
use crate::game::{HeapSeries, Nimber, NoGames, Part, Position, Rule};
use crate::solver::{Budget, Halt, SolveError, Solver};

/// The nimber, the misère nimber, and whether the game is tame.
type Values = (u64, u64, bool);

/// Goes through every position, and knows nothing but the moves.
#[derive(Default)]
struct Plain(HashMap<Vec<Part>, Values>);

impl Plain {
    fn values(&mut self, position: &Position) -> Values {
        let heaps = |part: Part| (0..part.width()).map(move |pile| part.pile_alone(pile));
        let mut key: Vec<_> =
            position.parts().iter().map(Part::without_spent).flat_map(heaps).collect();
        key.sort_by_key(|heap| (heap.size(), FxBuildHasher.hash_one(heap)));
        if let Some(&values) = self.0.get(&key) {
            return values;
        }
        let moves = position.moves().unwrap();
        let options: Vec<_> =
            moves.iter().map(|chosen| self.values(&position.after(&chosen))).collect();
        let mex = |values: BTreeSet<u64>| (0..).find(|value| !values.contains(value)).unwrap();
        let nimber = mex(options.iter().map(|option| option.0).collect());
        let misere = if options.is_empty() {
            1
        } else {
            mex(options.iter().map(|option| option.1).collect())
        };
        let tame =
            options.iter().all(|option| option.2) && (nimber == misere || nimber + misere == 1);
        self.0.insert(key, (nimber, misere, tame));
        (nimber, misere, tame)
    }

    fn misere_nimber(&mut self, parts: impl IntoIterator<Item = Part>) -> u64 {
        let parts = parts.into_iter().chain([Part::nim(vec![0])]).collect();
        self.values(&Position::new(parts, Some(Rule::Misere)).unwrap()).1
    }
}

fn misere(text: &str) -> Position {
    Position::parse(&format!("misere {text}"), &NoGames).unwrap()
}

fn series(game: &str) -> HeapSeries {
    HeapSeries::parse(game, &NoGames).unwrap().0
}

/// Small enough that an infinite quotient soon reaches the end of it.
fn solver() -> Solver {
    Solver::new(Budget { memory: 2 << 20, threads: 1 })
}

fn words(numbers: &[u64], between: &str) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(between)
}

fn octal(digits: std::ops::Range<u64>) -> impl Strategy<Value = String> {
    (prop::bool::weighted(if digits.end > 4 { 0.15 } else { 0.0 }), vec(digits, 1..5)).prop_map(
        |(splits, digits)| format!("octal {}.{}", 4 * u8::from(splits), words(&digits, "")),
    )
}

/// Hexadecimal digits, digits that repeat and unequal splits.
const ANY_CODE: &str =
    r"hex (0|0|0|4|4!|8)\.([0-9a-f]!?){0,2}([0-7]|[0-9a-f]!?|\[([0-3]|[0-9a-f]!?){1,2}\])";

fn heaps(largest: u64) -> impl Strategy<Value = String> {
    let game = prop_oneof![5 => octal(0..8), 4 => ANY_CODE, 1 => "subtract all but [1-4],[1-7]", 1 => vec(1..7u64, 1..4).prop_map(|takes| format!("subtract {}", words(&takes, ",")))];
    (game, vec(0..=largest, 1..3))
        .prop_map(|(game, sizes)| format!("{game} {}", words(&sizes, " ")))
}

fn sum() -> impl Strategy<Value = String> {
    let nim = || vec(0..7u64, 1..3).prop_map(|piles| format!("nim {}", words(&piles, " ")));
    let board = prop::sample::select(vec![
        "cram 2x3", "cram 3x3", "cram 1x9", "cram 2x4", "grid 2x2", "grid 1x5",
    ]);
    prop_oneof![
        3 => heaps(13),
        2 => (heaps(8), heaps(7)).prop_map(|(a, b)| format!("{a} + {b}")),
        2 => (heaps(9), nim()).prop_map(|(a, b)| format!("{a} + {b}")),
        1 => (heaps(6), board.clone()).prop_map(|(a, b)| format!("{a} + {b}")),
        1 => (board, nim()).prop_map(|(a, b)| format!("{a} + {b}")),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn values_and_moves_agree_with_a_plain_search(text in sum()) {
        let (position, solver, mut plain) = (misere(&text), solver(), Plain::default());
        let (_, expected, tame) = plain.values(&position);
        prop_assert!(solver.misere_nimber_by_theory(&position).unwrap().is_none_or(|nimber| nimber == expected));
        prop_assert_eq!(solver.misere_value(&position, &mut NimberTime::default()).unwrap(), MisereValue::Nimber(Nimber(expected)));
        prop_assert_eq!(solver.is_win(&position).unwrap(), expected != 0);
        let like_nim = solver.tame(&position, false).unwrap();
        prop_assert_eq!(like_nim.map(|like| like.misere_nimber()), tame.then_some(expected));
        let winning = solver.winning_move_by_theory(&position).unwrap();
        prop_assert_eq!(
            winning.map(|chosen| plain.values(&position.after(&chosen)).1),
            (expected != 0 && !position.is_over().unwrap()).then_some(0)
        );
    }

    #[test]
    fn a_genus_agrees_with_a_plain_search(text in heaps(11)) {
        let (position, solver, mut plain) = (misere(&text), solver(), Plain::default());
        let genus = solver.genus(&position).unwrap();
        let (nimber, _, tame) = plain.values(&position);
        prop_assert_eq!((genus.nimber.0, genus.tameness == super::Tameness::Throughout), (nimber, tame));
        let mut terms: Vec<_> = genus.terms.iter().map(|term| term.0).collect();
        let summands = Summands::of(position.parts());
        let heaps: Vec<_> = position.parts().iter().flat_map(super::summands::pieces).collect();
        let searched = solver.with_theory(|cache, budget| cache.searched_genus(&summands, &heaps, budget));
        prop_assert_eq!(&searched.unwrap(), &terms);
        prop_assert!(solver.genus_by_quotient(&summands).unwrap().is_none_or(|found| found == terms));
        (0..2).for_each(|_| terms.push(terms[terms.len() - 1] ^ 2));
        for (twos, term) in terms.into_iter().enumerate() {
            let parts = position.parts().iter().cloned().chain((twos > 0).then(|| Part::nim(vec![2; twos])));
            prop_assert_eq!(term, plain.misere_nimber(parts));
        }
    }

    /// Heaps that never split can be searched far beyond where their period is proved.
    #[test]
    fn periods_hold_beyond_their_proofs(game in prop_oneof![3 => octal(0..4), 1 => r"octal 0\.[0-3]{0,2}\[[0-3]{1,3}\]"], sizes in vec(30..70u64, 2)) {
        let position = misere(&format!("{game} {}", words(&sizes, " ")));
        let expected = Plain::default().values(&position).1;
        prop_assert!(solver().misere_nimber_by_theory(&position).unwrap().is_none_or(|nimber| nimber == expected));
        prop_assert_eq!(solver().misere_nimber(&position).unwrap().0, expected);
    }

    #[test]
    fn the_small_heaps_of_an_explanation_play_like_the_real_ones(game in octal(0..8), sizes in vec(1..12u64, 2), other in 0..6u64) {
        let (position, mut plain) = (misere(&format!("{game} {}", words(&sizes, " "))), Plain::default());
        if let Some(MisereReason::Quotient(equals)) = solver().explain(&position).unwrap().misere {
            let beside = series(&game).heap(other.min(sizes[0]));
            let mut is_lost = |parts: &[Part]| plain.misere_nimber(parts.iter().chain([&beside]).cloned()) == 0;
            prop_assert_eq!(is_lost(&equals.whole), is_lost(position.parts()));
            prop_assert_eq!(is_lost(&equals.piles.concat()), is_lost(position.parts()));
            prop_assert!(equals.after_winning_move.is_none_or(|after| plain.misere_nimber(after) == 0));
        }
    }
}

/// The property tests accept no answer from a quotient, so this checks that there is one.
#[test]
fn quotients_answer_for_heaps_boards_piles_and_mixed_sums() {
    for text in [
        "kayles 9 7",
        "kayles 5 + octal 0.123 9",
        "cram 3x3 + cram 2x4",
        "kayles 5 + nim 6 2",
        "grid 1x5 + dawson 9",
    ] {
        let expected = Plain::default().values(&misere(text)).1;
        assert_eq!(
            Solver::for_tests().misere_nimber_by_theory(&misere(text)).unwrap(),
            Some(expected),
            "{text}"
        );
    }
}

#[test]
fn hard_beats_itself_as_predicted_among_huge_heaps() {
    let solver = Solver::for_tests();
    for text in [
        "kayles 1000000000 123456789 100",
        "kayles 999999999999 + nim 3",
        "octal 0.15 5000000 777777 + subtract 1,2 1000000000000",
        "octal 0.123 1000000000 + octal 0.52 1000000000",
        "octal 0.7 1000000001 + nim 1000000000000",
        "octal 0.[30] 1000000001 + kayles 9",
        "subtract all but 2 1000000000 + kayles 9",
        "hex 0.[F] 1000000000 5",
    ] {
        let mut position = misere(text);
        for _ in 0..20 {
            if position.is_over().unwrap() {
                break;
            }
            let winning = solver.winning_move(&position).unwrap();
            assert_eq!(winning.is_some(), solver.is_win(&position).unwrap(), "{position}");
            let moves = position.moves().unwrap();
            let chosen = winning.clone().or_else(|| moves.get(moves.count() / 3)).unwrap();
            drop(moves);
            position.play(&position.check(&chosen).unwrap());
            assert_eq!(solver.is_win(&position).unwrap(), winning.is_none(), "{position}");
        }
    }
}

#[test]
fn a_nimber_that_no_quotient_has_leaves_the_outcome() {
    let (position, solver) = (misere("kayles 1000000 999 77"), Solver::for_tests());
    assert_eq!(
        solver.misere_value(&position, &mut NimberTime::default()).unwrap(),
        MisereValue::Won
    );
    assert!(matches!(solver.genus(&position), Err(SolveError::GenusOutOfReach)));
}

#[test]
fn a_stop_is_not_mistaken_for_the_end_of_a_turn() {
    let (position, solver) = (misere("octal 0.07 120 119"), Solver::for_tests());
    let limit = std::time::Duration::from_millis(30);
    let result = solver.control().with_time_limit(limit, || solver.is_win(&position));
    assert!(matches!(result, Err(SolveError::Halt(Halt::Stopped))), "{result:?}");
}
