//! Every idea against the solver, over all small positions, under both rules. They are here
//! because several are about bundled games.

use std::collections::HashSet;

use super::*;
use crate::game::NoGames;
use crate::solver::nim;
use crate::tutor::{Insight, fibonacci_parts, insight};

/// Checks each position that can be reached from these. Gives how many had an idea, and how many
/// unfinished ones had none.
fn check_from(starts: &[impl AsRef<str>], rule: &str) -> (usize, usize) {
    let (Rig { host, solver, .. }, mut counts) = (Rig::new(AMPLE, 1), (0, 0));
    let parse = |text: &str| Position::parse(&format!("{rule} {text}"), &host).unwrap();
    let mut waiting: Vec<_> = starts.iter().map(|text| parse(text.as_ref())).collect();
    let mut seen = HashSet::new();
    while let Some(position) = waiting.pop() {
        let piles = position
            .parts()
            .iter()
            .flat_map(|part| (0..part.width()).map(|at| part.pile_alone(at)));
        let mut key: Vec<_> =
            piles.filter(|pile| pile.size() > 0).map(|pile| pile.to_string()).collect();
        key.sort_unstable();
        if position.is_over().unwrap() || !seen.insert(key) {
            continue;
        }
        waiting.extend(position.moves().unwrap().iter().map(|chosen| position.after(&chosen)));
        match insight(&position, &solver).unwrap() {
            Some(found) => {
                check(&position, &found, &solver);
                counts.0 += 1;
            }
            None => counts.1 += usize::from(!position.is_nim()),
        }
    }
    counts
}

fn check(position: &Position, found: &Insight, solver: &Solver) {
    assert_eq!(found.is_safe(), !solver.is_win(position).unwrap(), "{position}: {found:?}");
    let taught = found.own_move(position).unwrap();
    assert!(taught.iter().all(|chosen| solver.wins(position, chosen).unwrap()), "{position}");
    match *found {
        Insight::Table(ref values, _) => {
            assert_eq!(nim::sum(values), solver.nimber(position).unwrap().0, "{position}");
        }
        Insight::Fibonacci { count, .. } if !found.is_safe() => {
            let left = position.after(&solver.winning_move(position).unwrap().unwrap());
            let heap = |at: &Position| at.to_string().split(' ').nth(2).unwrap().parse::<u64>();
            let taken = heap(position).unwrap() - heap(&left).unwrap();
            assert_eq!(Some(taken), fibonacci_parts(count).pop(), "{position}");
        }
        // Copying must be possible: every move has a reply that restores the likeness.
        Insight::Mirrored(_) => {
            for after in position.moves().unwrap().iter().map(|chosen| position.after(&chosen)) {
                let restores = |reply: Move| {
                    let next = after.after(&reply);
                    next.is_over().unwrap()
                        || next.is_nim()
                        || matches!(insight(&next, solver), Ok(Some(Insight::Mirrored(_))))
                };
                assert!(after.moves().unwrap().iter().any(restores), "{position} to {after}");
            }
        }
        _ => {}
    }
}

/// Every position has an idea, and it is right.
fn assert_all_known(starts: &[impl AsRef<str>], rule: &str) {
    let (known, unknown) = check_from(starts, rule);
    assert!(known > 0 && unknown == 0, "{rule}: {known} known, {unknown} unknown");
}

#[test]
fn wythoff_and_fibonacci_nim_are_known_everywhere() {
    let heaps: Vec<_> = (2..=40).map(|heap| format!("fibonacci {heap}")).collect();
    for rule in ["normal", "misere"] {
        assert_all_known(&["wythoff 21 21"], rule);
        assert_all_known(&heaps, rule);
        assert_all_known(&["fibonacci 9 30", "fibonacci 1 1"], rule);
    }
}

#[test]
fn one_pile_of_any_subtraction_game_is_known() {
    let sets = (1..64u32).map(|bits| {
        let takes = (1..=6).filter(|take| bits >> (take - 1) & 1 == 1).map(|take| take.to_string());
        takes.collect::<Vec<_>>().join(",")
    });
    let sets = sets.chain(["2,4,7", "1,8,19", "all but 1,4"].map(String::from));
    let piles = |set: String| (20..=25).map(move |pile| format!("subtract {set} {pile}"));
    let starts: Vec<_> = sets.flat_map(piles).chain(["subtract_square 70".into()]).collect();
    for rule in ["normal", "misere"] {
        assert_all_known(&starts, rule);
    }
}

#[test]
fn safe_piles_repeat_as_far_as_the_solver_sees() {
    let solver = Solver::for_tests();
    for game in ["normal subtract 2,4,7", "misere subtract 1,3,4", "normal subtract 3,40,41"] {
        for pile in (4080..4110).chain(1_000_000_000..1_000_000_030) {
            let position = Position::parse(&format!("{game} {pile}"), &NoGames).unwrap();
            check(&position, &insight(&position, &solver).unwrap().unwrap(), &solver);
        }
    }
}

#[test]
fn small_heaps_are_known_by_copying_or_by_table() {
    let starts = ["kayles 13", "dawson 14", "subtract 1,3,4 23 9", "kayles 5 + nim 6", "grundy 12"];
    assert_all_known(&starts, "normal");
    check_from(&starts, "misere");
}

#[test]
fn boards_chomp_and_sums_get_only_ideas_that_hold() {
    for start in [
        "cram 3x4",
        "cram 4x4",
        "cram 2x5",
        "grid 3x3",
        "grid 2x4",
        "chomp 5 5 5 5 5",
        "cram 2x2 + cram 2x3 + kayles 3",
        "wythoff 2 3 + wythoff 3 3",
        "lasker 7",
    ] {
        assert!(check_from(&[start], "normal").0 > 0, "{start}");
        assert_eq!(check_from(&[start], "misere").0, 0, "{start}");
    }
    assert_all_known(&["chomp 9 9", "chomp 6 1 1 1 1 1", "chomp 2 2 2 2 2 2"], "normal");
}
