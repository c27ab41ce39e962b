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
        // tests/learning.rs follows the lesson that has the third and the fourth.
        let [fix, remembering, _, _, exploration, game] = blocks.collect::<Vec<_>>()[..] else {
            panic!("a script in the guide has no test");
        };

        let line = "let sum = nim_sum(piles);";
        let textbook = bundled_source("textbook").unwrap();
        let fixed = rig.policy(&textbook.replace(line, &format!("{line}{fix}")));
        let report = audit(&fixed, &rig.position("3 5 7"), &rig.solver, &mut Dice::new(1, 0));
        assert_eq!(report.unwrap().mistakes, 0);

        rig.ask(&rig.policy(remembering), "3 5 7", &mut None).unwrap();
        assert_eq!(rig.run(&rig.write("rows.rhai", exploration), &["4"]).len(), 4);

        rig.game("halve", game);
        assert_eq!(rig.value("sequence(\"halve\", 6)"), "[0, 1, 0, 1, 2, 0, 3]");
        assert_says(&rig.failure(r#"position("halve 6 6").nimber()"#), "needs one heap");
        rig.position("halve 4").parse_move("become 2").unwrap().described().unwrap();
    });
}
