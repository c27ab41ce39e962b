//! Exports: of any length, stoppable, and never at the cost of another file.

#![cfg(unix)]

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
    }
}

#[test]
fn an_export_that_someone_has_added_to_is_left_alone() {
    for (name, from, to) in [
        ("a.csv", "4,1\n", "4,1,odd\n"),
        ("a.csv", "9,4\n", "9,4\nMy notes\n"),
        ("a.csv", "9,4\n", "9,4\n2024,12\n"),
        ("a.csv", "nimber\n", "nimber,note\n"),
        ("a.csv", "4,1\n", "4,7\n"),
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
