//! `run FILE to OUT`.

use serde_json::{Value, json};

use crate::support::{Home, assert_has, text};

fn export(home: &Home, code: &str, name: &str) -> Value {
    home.write("s.rhai", code);
    home.last(format!("run s.rhai to {name}"))
}

#[test]
fn each_shape_of_value_has_its_rows() {
    for (code, csv, b_file) in [
        ("[5, -1, true]", "n,value\n0,5\n1,-1\n2,true\n", Some("0 5\n1 -1\n2 1\n")),
        ("[[1, 7], [2, 9]]", "1,7\n2,9\n", Some("1 7\n2 9\n")),
        (r#"[["n", "g"], [3, 7]]"#, "n,g\n3,7\n", Some("3 7\n")),
        ("[#{n: 1, g: 7}, #{n: 2, g: 9}]", "n,g\n1,7\n2,9\n", Some("1 7\n2 9\n")),
        ("[#{n: 1, a: 2}, #{n: 2, a: 3}]", "n,a\n1,2\n2,3\n", Some("1 2\n2 3\n")),
        ("#{heap: [1, 2], g: [0, 1]}", "heap,g\n1,0\n2,1\n", Some("1 0\n2 1\n")),
        ("#{k: [1, 2], g: [0, 1]}", "k,g\n1,0\n2,1\n", Some("1 0\n2 1\n")),
        ("#{n: [2, 4], g: [0, 1]}", "n,g\n2,0\n4,1\n", None),
        ("#{n: [1, 2], g: [7, 9]}", "n,g\n1,7\n2,9\n", Some("1 7\n2 9\n")),
        (r#"#{"10": 1, "9": 2}"#, "key,value\n9,2\n10,1\n", Some("9 2\n10 1\n")),
        ("[[1, 7], [3, 9]]", "1,7\n3,9\n", None),
        ("[[1], [2, 3, 4]]", "1,,\n2,3,4\n", None),
        (
            "[0.5, (), nim([1]), [1, 2]]",
            "n,value\n0,0.5\n1,\n2,misere nim 1\n3,\"'[1, 2]\"\n",
            None,
        ),
        (r#"[["=a", "b"], ["=1+1", "007"]]"#, "'=a,b\n'=1+1,'007\n", None),
    ] {
        let home = Home::new();
        assert_eq!(export(&home, code, "a.csv")["ok"], true, "{code}");
        assert_eq!(home.read("a.csv"), csv);
        assert_eq!(export(&home, code, "b.txt")["ok"], b_file.is_some(), "{code}");
        assert_eq!(std::fs::read_to_string(home.path().join("b.txt")).ok().as_deref(), b_file);
    }
}

#[test]
fn a_value_is_saved_whole_though_its_json_is_cut() {
    let home = Home::new();
    export(&home, "let all = []; all.pad(600000, 7); all", "b.txt");
    assert!(home.read("b.txt").ends_with("\n599999 7\n"));
}

#[test]
fn pictures_keep_text_as_text_and_take_any_numbers() {
    let home = Home::new();
    for (code, part) in [
        (r#"[["<b>", "a&b"], [1, 2]]"#, "rotate(-90)\">a&amp;b</text>"),
        ("[[-10, -0.25], [10, 0.25]]", ">-0.2</text>"),
        ("[9223372036854775807, -9223372036854775807 - 1]", ">0</text>"),
        ("[0.0, 0.0]", "for 2 rows"),
        (r#"table("wythoff", 3, 4)"#, "A map of 4 rows and 5 columns"),
    ] {
        assert_eq!(export(&home, code, "p.svg")["ok"], true, "{code}");
        assert_has(&home.read("p.svg"), part);
        assert!(!home.read("p.svg").contains("<b>"));
    }
    for code in [r#"["a"]"#, "[1e300]", "[[1, 2, -3]]", "[()]", "7", "[]", "say(1)"] {
        assert_has(text(&export(&home, code, "none.svg")), "Nothing was saved.");
    }
    assert!(!home.path().join("none.svg").exists());
}

#[test]
fn only_a_last_to_with_a_file_is_an_export() {
    let home = Home::new();
    home.write("s.rhai", "args()");
    for (words, args) in [
        ("1 to 5", json!(["1", "to", "5"])),
        ("1 to 2.5", json!(["1", "to", "2.5"])),
        ("\"to\" a.csv", json!(["to", "a.csv"])),
        ("1 to 5 to My Rows.csv", json!(["1", "to", "5"])),
    ] {
        assert_eq!(home.last(format!("run s.rhai {words}"))["value"], args);
    }
    assert!(home.path().join("My Rows.csv").exists() && !home.path().join("a.csv").exists());
    assert_has(text(&home.last("run s.rhai to a.png")), ".txt for a b-file");
}

#[test]
fn a_users_file_is_never_lost() {
    let home = Home::new();
    home.write("notes.txt", "1 2\nMy notes\n");
    let refused = export(&home, "say(\"It ran.\"); [1]", "notes.txt");
    assert!(text(&refused).contains("left as it is") && !text(&refused).contains("It ran."));
    home.write("b.txt", "1 2\n2 3\n");
    assert_has(text(&export(&home, "[1]", "b.txt")), "kept as b.old.txt");
    assert_has(text(&export(&home, "[2]", "b.txt")), "replacing an earlier export");
    assert_eq!(export(&home, "throw 1", "b.txt")["ok"], false);
    assert_eq!([home.read("b.txt"), home.read("b.old.txt")], ["0 2\n", "1 2\n2 3\n"]);
}
