//! Exports: of any length, stoppable, and never at the cost of another file.

#![cfg(unix)]

use std::time::{Duration, UNIX_EPOCH};

use serde_json::json;

use crate::support::pty::Pty;
use crate::support::{Home, assert_has, text};

#[test]
fn a_long_export_fits_in_a_small_budget() {
    let home = Home::new();
    let replies = home
        .json("set memory 1\nsequence subtract 1,2 300000 to a.csv\nsequence nim 300000 to a.svg");
    let rows: String = (0..=300_000).map(|heap| format!("{heap},{}\n", heap % 3)).collect();
    assert!(home.read("a.csv") == format!("heap,nimber\n{rows}"));
    assert_eq!((&replies[1]["total"], &replies[1]["values"][99_998]), (&json!(300_001), &json!(2)));
    assert_has(&home.read("a.svg"), "The largest is 300000, first at heap 300000.");
    assert_has(text(&home.last("sequence nim 99999999999 to b.csv")), "up to heap 10000000000");
}

#[test]
fn a_stopped_or_killed_export_leaves_the_old_file() {
    for (name, last) in [("k.csv", 100_000_000), ("k.svg", 10_000_000_000_u64)] {
        let (home, name) = (Home::new(), format!("out/{name}"));
        let folder = home.path().join("out");
        std::fs::create_dir(&folder).unwrap();
        home.text(format!("sequence kayles 5 to {name}"));
        let old = home.read(&name);
        let (mut pty, _) = Pty::start(&home, &["--plain"]);
        let line = format!("sequence kayles {last} to {name}\r");
        pty.send(&line);
        pty.expect("Working.");
        pty.send("\x03");
        pty.expect("Stopped.");
        assert_eq!(folder.read_dir().unwrap().count(), 1);
        pty.send(&line);
        pty.expect("Working.");
        pty.kill();
        assert_eq!(home.read(&name), old);
        assert!(folder.read_dir().unwrap().count() == 1 || !cfg!(target_os = "linux"));
    }
}

#[test]
fn an_export_that_someone_has_added_to_is_left_alone() {
    for (name, from, to) in [
        ("a.csv", "4,1\n", "4,1,odd\n"),
        ("a.csv", "9,4\n", "9,4\nMy notes\n"),
        ("a.csv", "9,4\n", "9,4\n2024,12\n"),
        ("a.csv", "nimber\n", "nimber,note\n"),
        ("a.svg", "</svg>", "<text>Mine</text></svg>"),
        ("a.svg", "Heap size", "Pins"),
    ] {
        let (home, line) = (Home::new(), format!("sequence kayles 9 to {name}\n"));
        assert_has(text(&home.last(line.repeat(2))), "replacing an earlier export");
        let edited = home.read(name).replace(from, to);
        home.write(name, &edited);
        assert_has(text(&home.last(&line)), "left as it is");
        assert_eq!(home.read(name), edited);
    }
}

#[test]
fn an_export_goes_through_a_link_to_a_file_that_is_not_there_yet() {
    let home = Home::new();
    std::os::unix::fs::symlink("real.csv", home.path().join("link.csv")).unwrap();
    home.text("sequence kayles 1 to link.csv");
    assert_eq!(home.read("real.csv"), "heap,nimber\n0,0\n1,1\n");
    assert!(home.path().join("link.csv").is_symlink());
}

#[test]
fn a_table_with_a_changed_cell_is_kept_under_another_name() {
    let home = Home::new();
    for (line, from, to, kept) in [
        ("moves 1 2 to a.csv", ",,", ",my note,", "a.old.csv"),
        ("sequence kayles 9 to a.csv", "4,1\n", "4,7\n", "a.old2.csv"),
    ] {
        home.text(line);
        let table = home.read("a.csv");
        home.write("a.csv", table.replacen(from, to, 1));
        assert_has(text(&home.last(line)), &format!("kept as {kept}."));
        assert_eq!(home.read(kept), table.replacen(from, to, 1));
        assert_eq!(home.read("a.csv"), table);
    }
    assert_has(&home.read("a.old.csv"), "my note");
}

#[test]
fn an_earlier_releases_table_makes_way() {
    let home = Home::new();
    let old = "number,move,description,position,nimber,misere_nimber,wins\n\
        1,\"1.1\",\"\",\"misere nim 0\",0,1,false\n";
    home.write("m.csv", old);
    home.write("k.csv", "heap,nimber\n0,0\n1,1\n");
    let replies = home.json("moves 1 to m.csv\nsequence kayles 5 to k.csv");
    assert_eq!(home.read("m.old.csv"), old);
    assert_has(text(&replies[1]), "replacing an earlier export");
    assert!(!home.path().join("k.old.csv").exists());
}

#[test]
fn exports_follow_one_another_where_times_are_coarse() {
    let home = Home::new();
    for line in [
        "sequence kayles 9 to a.svg",
        "table nim 2 2 to a.svg",
        "sequence kayles 9 to a.csv",
        "table wythoff 9 9 losing to a.csv",
        "train menace 20 to a.csv",
        "match easy hard 3 to a.csv",
        "history to a.csv",
        "history to a.csv",
    ] {
        assert_eq!(home.last(line)["ok"], true, "{line}");
        let path = home.path().join(line.rsplit(' ').next().unwrap());
        let time = UNIX_EPOCH + Duration::from_secs(1_700_000_000);
        std::fs::File::open(path).unwrap().set_modified(time).unwrap();
    }
    assert!(home.path().join("a.old4.csv").exists() && !home.path().join("a.old5.csv").exists());
}

#[test]
fn every_exported_move_is_text_that_can_be_typed() {
    let home = Home::new();
    for start in ["2 11", "kayles 5", "grid 11/11", "cram 2x2", "wythoff 1 1", "1 + kayles 2"] {
        let listed = home.last(format!("moves {start} to m.csv"));
        let table = home.read("m.csv");
        let cells = table.lines().skip(1).map(|row| row.split(',').nth(1).unwrap());
        for (cell, listed) in cells.zip(listed["moves"].as_array().unwrap()) {
            assert!(cell.starts_with(char::is_alphabetic), "{cell}");
            let typed = home.last(format!("opponent human\nnew {start}\n{cell}"));
            assert_eq!(typed["played"][0]["move"], listed["move"]);
        }
    }
}

#[test]
fn a_table_has_a_byte_order_mark_once_it_is_not_ascii() {
    let home = Home::new();
    home.write(
        "late.rhai",
        r#"fn options(s) { let all = []; for n in 0..s[0] { all.push([n]); } all }
        fn describe(from, to) { if to[0] == 2500 { "café" } else { "leave a smaller heap" } }"#,
    );
    home.text("use late.rhai\nnew late 2502\nmoves to m.csv");
    let table = home.read("m.csv");
    assert!(table.starts_with("\u{feff}number,move,") && table.contains(",café,"));
    assert_eq!((table.lines().count(), table.matches('\u{feff}').count()), (2503, 1));
}
