//! The bundled scripts.

use super::*;
use crate::player::{Level, audit, contest};

#[test]
fn every_file_is_bundled_and_has_a_summary() {
    let listed = bundled();
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts")).unwrap();
    assert_eq!(listed.len(), folder.count());
    assert!(listed.is_sorted_by_key(|script| script.kind));
    assert!(listed.iter().all(|script| script.summary.ends_with('.')));
}

#[test]
fn every_policy_plays_every_game() {
    with(AMPLE, |rig| {
        for script in bundled().iter().filter(|script| script.kind == ScriptKind::Policy) {
            let policy = rig.host.policy(&script.name).unwrap();
            for start in [
                "3 5 7",
                "normal 4 4",
                "kayles 6",
                "misere cram 2x3",
                "chomp 2 2",
                "2 + grid 1x2 + grundy 4",
            ] {
                let next = &crate::player::Starts::Fixed(rig.position(start));
                let report =
                    contest([&policy, &Level::Easy], 2, next, &rig.solver, &mut Dice::new(1, 0));
                let fault = &report.unwrap().first_fault[0];
                assert!(fault.is_none(), "{} on {start}: {fault:?}", script.name);
            }
            rig.ask(&policy, "9223372036854775807 9223372036854775807", &mut None).unwrap();
        }
    });
}

#[test]
fn perfect_is_perfect_and_textbook_is_not() {
    with(AMPLE, |rig| {
        let audit = |name, start| {
            let policy = rig.host.policy(name).unwrap();
            audit(&policy, &rig.position(start), &rig.solver, &mut Dice::new(1, 0)).unwrap()
        };
        for start in ["1 3 5 7", "normal 1 3 5 7", "misere kayles 7", "wythoff 4 6"] {
            let report = audit("perfect", start);
            assert!(report.checked > 0 && report.mistakes == 0, "{start}");
        }
        assert_eq!(audit("textbook", "normal 3 5 7").mistakes, 0);
        let report = audit("textbook", "3 5 7");
        assert!(report.mistakes > 0 && report.smallest[0].position.size() == 2);
    });
}

#[test]
fn the_other_policies_do_what_they_say() {
    with(AMPLE, |rig| {
        let ask = |name, at, memory: &mut Memory| {
            rig.ask(&rig.host.policy(name).unwrap(), at, memory).unwrap().to_string()
        };
        assert_eq!(ask("greedy", "3 7 5", &mut None), "2.7");
        assert_eq!(ask("greedy", "grid 1011/", &mut None), "0.2 0.3");
        assert_eq!(ask("monte_carlo", "9", &mut None), "1.8");
        assert_eq!(ask("monte_carlo", "normal 9", &mut None), "1.9");
        let mut memory = None;
        let (mirror, start) = (rig.host.policy("mirror").unwrap(), rig.position("50 50 50 50"));
        let after = start.after(&rig.ask(&mirror, "50 50 50 50", &mut memory).unwrap());
        let pile = after.nim_piles().unwrap().iter().position(|&size| size == 50).unwrap();
        let after = after.after(&after.take(pile as u64 + 1, 17).unwrap());
        let after = after.after(&rig.ask(&mirror, &after.to_string(), &mut memory).unwrap());
        assert_eq!(after.nim_piles().unwrap().iter().filter(|&&size| size == 33).count(), 2);
    });
}

#[test]
fn the_explorations_find_what_is_known() {
    with(AMPLE, |rig| {
        // Bouton: a nim-sum of 0, unless every pile is 1.
        let losing = ["Piles 1, 1, 1.", "Piles 1, 2, 3.", "Piles 1, 4, 5."];
        assert_eq!(rig.run("losing", &["5"])[1..], losing);
        assert_eq!(
            rig.run("losing", &[])[0],
            "Losing positions of misère Nim with three piles of up to 7: 8."
        );
        assert_eq!(
            rig.run("misere_differences", &[])[1..],
            [
                "Piles 0, 0, 1: a win only in normal play.",
                "Piles 0, 1, 1: a win only in misère play.",
                "Piles 1, 1, 1: a win only in normal play.",
            ]
        );
        // The 40 boards come from two separate brute-force programs.
        let boards = rig.run("maximal_boards", &[]);
        assert_eq!(
            boards[..2],
            ["40 boards have nimber 9.", "Up to symmetry there are 5."],
            "{boards:#?}"
        );
    });
}

#[test]
fn the_games_have_their_known_values() {
    with(AMPLE, |rig| {
        let values = |code: &str| -> Vec<u64> {
            serde_json::from_value(rig.eval(code).unwrap().json).unwrap()
        };
        // OEIS A002188.
        let grundy =
            [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3, 2, 4, 3, 0, 4, 3, 0, 4, 3, 0, 4, 1];
        assert_eq!(values("sequence(\"grundy\", 28)"), grundy);
        // OEIS A014586.
        let squares = [
            0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3, 2, 3, 4,
            5,
        ];
        assert_eq!(values("sequence(\"subtract_square\", 29)"), squares);
        // Lasker's rule: heaps 4k + 3 and 4k + 4 swap values.
        assert_eq!(values("sequence(\"lasker\", 12)"), [0, 1, 2, 4, 3, 5, 6, 8, 7, 9, 10, 12, 11]);
        // OEIS A004481, the antidiagonal on which the piles add up to 12.
        let diagonal = "sequence(\"nim\", 12).map(|a| position(`wythoff ${a} ${12 - a}`).nimber())";
        assert_eq!(values(diagonal), [12, 9, 9, 12, 1, 1, 3, 1, 1, 12, 9, 9, 12]);
        // Computed with igsolve 0.1.2.
        let bars = r#"["1", "2 2", "3 3", "3 3 3", "4 4 4", "4 4 4 4", "5 5 5 5"]"#;
        assert_eq!(
            values(&format!("{bars}.map(|rows| position(`chomp ${{rows}}`).nimber())")),
            [0, 2, 4, 5, 9, 6, 13]
        );
    });
}

#[test]
fn the_games_describe_their_moves() {
    with(AMPLE, |rig| {
        for (start, chosen, words) in [
            ("wythoff 3 5", "become 1 3", "take 2 from both piles"),
            ("wythoff 3 5", "become 3 1", "take 4 from pile 2"),
            ("chomp 3 3 3", "become 3 1 1", "eat row 1, column 1"),
            ("chomp 3 3 3", "become 3 3", "eat row 2, column 0"),
            ("grundy 7", "become 2 + 5", "split 7 into 5 and 2"),
            ("lasker 4", "become 2 + 2", "split 4 into 2 and 2"),
            ("lasker 4", "become 1", "take 3 from 4"),
            ("subtract_square 10", "become 1", "take 9 from 10"),
        ] {
            let chosen = rig.position(start).parse_move(chosen).unwrap();
            assert_eq!(description(chosen).unwrap().unwrap(), words);
        }
    });
}

#[test]
fn the_games_refuse_wrong_states() {
    with(AMPLE, |rig| {
        for state in [
            "wythoff 3",
            "wythoff -1 2",
            "chomp 2 3",
            "chomp -1",
            "grundy -3",
            "grundy -1",
            "lasker empty",
            "subtract_square -4",
            "ruler 3 3",
            "mock_turtles 3 3",
            "turning_corners 1 1 1 1",
            "notakto 3 3 8",
            "notakto 3 3 4096",
            "node_kayles 2 2 4",
            "node_kayles 2 2 64",
            "node_kayles -1 2 1",
        ] {
            assert_says(&rig.failure(&format!("position({state:?}).nimber()")), "such as");
            assert_says(&inside(&rig.position(state).is_over().unwrap_err()), "such as");
        }
    });
}
