//! `table`: by ear, as JSON and as files.

use serde_json::json;

use crate::support::{Home, assert_has, text};

#[test]
fn each_cell_is_the_value_of_its_position() {
    let home = Home::new();
    home.write("scripts/halve.rhai", "fn options(s) { if s[0] > 0 { [[s[0] / 2]] } else { [] } }");
    for (game, form) in [
        ("nim", "nim A B"),
        ("kayles", "kayles A B"),
        ("subtract 1,3", "subtract 1,3 A B"),
        ("cram", "cram AxB"),
        ("grid", "grid AxB"),
        ("chomp", "chomp AxB"),
        ("node kayles", "node_kayles AxB"),
        ("wythoff", "wythoff A B"),
        ("fibonacci", "fibonacci A B"),
        ("lasker", "lasker A + lasker B"),
        ("ruler", "ruler A + ruler B"),
        ("halve", "halve A + halve B"),
    ] {
        let cell = |at: usize| match (at / 5, at % 5) {
            (0, _) | (_, 0) if form.contains('x') => "nim 0".into(),
            (a, b) => form.replace('A', &a.to_string()).replace('B', &b.to_string()),
        };
        let lines: String = (0..20).map(|at| format!("nimber misere {}\n", cell(at))).collect();
        let replies = home.json(format!("{lines}table {game} 3 4\ntable misere {game} 3x4"));
        for (table, field) in [(&replies[20], "nimber"), (&replies[21], "misere_nimber")] {
            let values: Vec<_> = replies[..20].iter().map(|reply| &reply[field]).collect();
            assert_eq!(table["rows"], json!(values.chunks(5).collect::<Vec<_>>()), "{game}");
        }
    }
}

#[test]
fn wythoffs_losing_positions_lie_on_the_golden_lines() {
    let golden = (1.0 + 5_f64.sqrt()) / 2.0;
    let pairs =
        (0..20).map(|n| [(f64::from(n) * golden) as u32, (f64::from(n) * golden) as u32 + n]);
    let mut pairs: Vec<_> =
        pairs.filter(|[_, b]| *b <= 30).flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let reply = Home::new().last("table wythoff 30 30 losing");
    assert_eq!(reply["losing_positions"], json!(pairs));
    assert_has(text(&reply), "said once.\n0 and 0.\n1 and 2.\n3 and 5.");
}

#[test]
fn losing_positions_follow_the_usual_rule_and_name_it() {
    let home = Home::new();
    let halve = "fn options(s) { if s[0] > 0 { [[s[0] / 2]] } else { [] } }";
    home.write("scripts/halve.rhai", format!("{halve} fn usual_rule() {{ \"misere\" }}"));
    for (game, form, rule, words) in [
        ("nim", "nim A B", "misere", "under misère"),
        ("normal nim", "normal nim A B", "normal", "under normal play"),
        ("notakto", "notakto AxB", "misere", "under misère"),
        ("normal notakto", "normal notakto AxB", "normal", "under normal play"),
        ("kayles", "kayles A B", "normal", "under normal play"),
        ("misere cram", "misere cram AxB", "misere", "under misère"),
        ("halve", "halve A + halve B", "misere", "under misère"),
    ] {
        let first = usize::from(form.contains('x'));
        let all: Vec<_> = (first..=3).flat_map(|a| (first..=3).map(move |b| [a, b])).collect();
        let ask = |[a, b]: &[usize; 2]| {
            format!("nimber {}\n", form.replace('A', &a.to_string()).replace('B', &b.to_string()))
        };
        let values = home.json(all.iter().map(ask).collect::<String>());
        let lost = all.iter().zip(values).filter(|(_, value)| value["outcome"] == "loss");
        let lost: Vec<_> = lost.map(|(at, _)| at).collect();
        let table = format!("table {game} 3 3");
        let said = format!("the losing positions of {game} up to 3 by 3");
        for reply in home.json(format!("{table} losing\n{table} losing to t.csv\n{said}")) {
            assert_eq!((&reply["losing_positions"], &reply["rule"]), (&json!(lost), &json!(rule)));
            assert_has(text(&reply), words);
        }
        let rows = lost.iter().map(|[a, b]| format!("{a},{b},{rule}"));
        assert!(home.read("t.csv").lines().skip(1).eq(rows), "{game}");
        home.text(format!("{table} to t.svg"));
        assert_has(&home.read("t.svg"), words);
        assert_has(&home.read("t.svg"), &format!("It has {} losing position", lost.len()));
    }
    let sum = home.last(r#"eval (position("notakto 2x2") + position("notakto 3x3")).misere"#);
    assert_eq!(sum["value"], true);
}

#[test]
fn nims_losing_positions_are_those_of_a_brute_force() {
    fn wins([a, b]: [u64; 2]) -> bool {
        a + b == 0 || (0..a).any(|less| !wins([less, b])) || (0..b).any(|less| !wins([a, less]))
    }
    let all = (0..=5).flat_map(|a| (0..=6).map(move |b| [a, b]));
    let lost: Vec<_> = all.filter(|&at| !wins(at)).collect();
    assert_eq!(Home::new().last("table nim 5 6 losing")["losing_positions"], json!(lost));
}

#[test]
fn an_export_replaces_only_an_untouched_export() {
    let home = Home::new();
    home.text("table nim 1 2 to t.csv\ntable cram 2 3 to t.svg");
    assert_eq!(home.read("t.csv"), "nimber,0,1,2\n0,0,1,2\n1,1,0,3\n");
    assert_has(&home.read("t.svg"), "It has 2 losing positions: 1 by 1; 2 by 2.</desc>");
    for (name, from, to) in [("t.csv", "1,1,0\n", "1,1,0,5\n"), ("t.svg", "First", "My")] {
        let line = format!("table nim 1 1 to {name}");
        assert_has(text(&home.last(&line)), "replacing an earlier export");
        let edited = home.read(name).replace(from, to);
        home.write(name, &edited);
        assert_has(text(&home.last(&line)), "left as it is");
        assert_eq!(home.read(name), edited);
    }
}

#[test]
fn a_size_that_cannot_be_reached_is_refused_before_any_work() {
    let home = Home::new();
    for (line, cause) in [
        ("table wythoff 9223372036854775807 3", "goes up to 5000"),
        ("table wythoff 2000 2000", "at most 2000000 values"),
        ("set memory 1\ntable nim 900 900", "megabytes"),
        ("table cram 9 9", "64 squares"),
        ("table notakto 8 8", "up to 7 by 7"),
        ("table cram 8 8 to t.png", "csv"),
        ("table wythoff 2.5", "table wythoff 5 5"),
        ("table wythoff 5", "table wythoff 5 5"),
        ("table", "table wythoff 5 5"),
    ] {
        let reply = home.last(line);
        assert_eq!(reply["ok"], false, "{line}");
        assert_has(text(&reply), cause);
    }
}

#[cfg(unix)]
#[test]
fn a_table_is_paged_and_control_c_stops_it() {
    let home = Home::new();
    let (mut pty, _) = crate::support::pty::Pty::start(&home, &["--plain"]);
    pty.ask("table nim 9 9", "Type more for the other");
    pty.send("table wythoff 1400 1400 to t.svg\r");
    pty.expect("Working.");
    pty.send("\x03");
    pty.expect("Stopped.");
    assert!(!home.path().join("t.svg").exists());
}
