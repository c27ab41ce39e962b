//! The documentation: the generated reference, and the examples of the guide.

use std::fs;

use super::*;
use crate::player::audit;

const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/script-api.md");
const GUIDE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scripting.md");

const INTRODUCTION: &str = "# Script API

Everything that nimvox adds to the rhai language. [Scripting](scripting.md) is the place to start.

A function can be called as a method of its first argument: `nimber(p)` is `p.nimber()`. Positions
never change: `after` makes a new one. Each `==` has its `!=`, and works either way round. Try any
example after `eval`. `scripts definitions` prints this reference for an editor.

<!-- Generated from src/script/api. To rewrite it: NIMVOX_BLESS=1 cargo test script::tests::reference -->
";

/// How the item is written, and what it gives.
fn usage(item: &api::ApiItem) -> String {
    let (head, result) = item.signature.split_once(" -> ").unwrap_or((item.signature, ""));
    let parameters = head.split_once('(').unwrap().1.trim_end_matches(')').to_lowercase();
    let result = match result {
        "" => "nothing",
        "?" => "anything",
        "int" => "an integer",
        "float" => "a decimal",
        "bool" => "a boolean",
        "Options" => "many options",
        "Array" => "an array",
        other => &format!("a {}", other.to_lowercase()),
    };
    let call = match head.strip_prefix("fn ") {
        _ if item.is_property() => {
            format!("{}.{}", parameters.split(':').next().unwrap(), item.name())
        }
        Some(call) => call.replace(": ?", "").replace("position: Position", "position"),
        None => parameters.replace(',', &format!(" {}", item.name())),
    };
    format!("`{call}` gives {result}")
}

#[test]
fn the_reference_is_up_to_date() {
    let mut page = String::from(INTRODUCTION);
    for (title, items) in api::groups() {
        page += &format!("\n## {title}\n\n");
        // The introduction stands for these.
        let is_implied =
            |item: &api::ApiItem| item.name() == "!=" || item.signature.contains("==(String");
        for item @ api::ApiItem { about, example, result, .. } in items {
            if !is_implied(item) {
                page += &format!("- {}. {about}\n  `{example}` gives `{result}`.\n", usage(item));
            }
        }
    }
    if std::env::var_os("NIMVOX_BLESS").is_some() {
        fs::write(REFERENCE, &page).unwrap();
    }
    let written = fs::read_to_string(REFERENCE).unwrap().replace("\r\n", "\n");
    assert!(written == page, "docs/script-api.md is stale: run this test with NIMVOX_BLESS=1");
}

#[test]
fn every_example_gives_its_result() {
    with(AMPLE, |rig| {
        let definitions = rig.host.definitions();
        for item in api::groups().iter().flat_map(|(_, items)| items) {
            assert_eq!(rig.value(item.example), item.result, "{}", item.example);
            assert!(item.example.contains(item.name()) && definitions.contains(item.signature));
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
        rig.position("halve 4").parse_move("become 2").unwrap().described().unwrap();
    });
}
