//! The documentation: the reference, and the examples of the guide.

use std::fs;

use super::*;
use crate::player::audit;

const GUIDE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scripting.md");

#[test]
fn the_reference_has_all_that_is_registered_and_nothing_else() {
    let signatures = api::MODULE.gen_fn_signatures_with_mapper(Into::into);
    let name = |signature: String| signature.split('(').next().unwrap().replace("get$", "get ");
    let mut registered: Vec<_> = signatures.map(name).collect();
    let mut described: Vec<_> = api::items().map(|item| name(item.call.into())).collect();
    // Every type of ours can be printed, and the page says so once.
    for names in [&mut registered, &mut described] {
        names.retain(|name| name != "to_string" && name != "to_debug");
        names.sort();
    }
    assert_eq!(registered, described);
}

#[test]
fn every_example_gives_its_result() {
    with(AMPLE, |rig| {
        let definitions = definitions();
        for item in api::items() {
            let example = item.example.strip_prefix('`').unwrap().strip_suffix("`.").unwrap();
            let (code, result) = example.split_once("` gives `").unwrap();
            assert_eq!(rig.value(code), result, "{code}");
            assert!(code.contains(item.name()) && definitions.contains(item.call));
        }
    });
}

#[test]
fn the_guides_scripts_work() {
    with(AMPLE, |rig| {
        let guide = fs::read_to_string(GUIDE).unwrap();
        let blocks = guide.split("```rhai").skip(1).filter_map(|rest| rest.split("```").next());
        // tests/learning.rs follows the lesson that has the last two.
        let [game, conjecture, fix, _, _] = blocks.collect::<Vec<_>>()[..] else {
            panic!("a script in the guide has no test");
        };

        let line = "let sum = nim_sum(piles);";
        let textbook = bundled_source("textbook").unwrap();
        let fixed = rig.policy(&textbook.replace(line, &format!("{line}{fix}")));
        let report = audit(&fixed, &rig.position("3 5 7"), &rig.solver, &mut Dice::new(1, 0));
        assert_eq!(report.unwrap().mistakes, 0);

        assert!(game.trim().lines().count() <= 10);
        rig.game("euclid", game);
        for first in 0..=3 {
            let row = format!(
                r#"[0, 1, 2, 3, 4, 5, 6, 7, 8].map(|n| position("euclid", [{first}, n]).nimber()).join(", ")"#
            );
            assert!(guide.contains(&format!("First number {first}: {}.", rig.value(&row))));
        }
        let least = rig.host.run(&rig.write("ratio.rhai", conjecture), vec!["100".into()]);
        assert!(guide.contains(&format!("counterexample, `{}`", least.unwrap().text.unwrap())));
    });
}
