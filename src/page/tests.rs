//! The page's side of the program, with a stand-in for the worker's script.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::{Value, json};

use super::{PageCore, PageHelper, PageHost};

#[derive(Default)]
struct Seen {
    stored: BTreeMap<String, Vec<u8>>,
    downloads: Vec<String>,
    outputs: Vec<Value>,
}

impl PageHost for Rc<RefCell<Seen>> {
    fn store(&self, path: &str, bytes: &[u8]) {
        self.borrow_mut().stored.insert(path.into(), bytes.into());
    }

    fn download(&self, path: &str, _: &[u8]) {
        self.borrow_mut().downloads.push(path.into());
    }

    fn show(&self, output: &str) {
        self.borrow_mut().outputs.push(serde_json::from_str(output).unwrap());
    }

    fn is_stopped(&self) -> bool {
        false
    }
}

struct Tab(PageCore, Rc<RefCell<Seen>>);

impl Tab {
    fn open(stored: &BTreeMap<String, Vec<u8>>, locks: &[String]) -> Self {
        let mut tab = Self(PageCore::default(), Rc::default());
        stored.iter().for_each(|(path, bytes)| tab.0.put_file(path, bytes.clone(), 1));
        tab.0.start(Box::new(tab.1.clone()), None, &json!({"locks": locks}).to_string());
        tab.run(json!({"kind": "greet"}));
        tab
    }

    fn new() -> Self {
        Self::open(&BTreeMap::new(), &[])
    }

    fn run(&mut self, job: Value) -> Value {
        self.0.run(&job.to_string(), "{}").unwrap();
        self.1.borrow().outputs.last().unwrap().clone()
    }

    fn send(&mut self, line: &str) -> Value {
        self.run(json!({"kind": "line", "line": line, "json": true}))
    }

    fn json(&mut self, line: &str) -> Value {
        serde_json::from_str(self.send(line)["reply"]["json"].as_str().unwrap()).unwrap()
    }
}

fn each<'a>(list: &'a Value, field: &'a str) -> impl Iterator<Item = &'a str> {
    list.as_array().unwrap().iter().map(move |item| item[field].as_str().unwrap())
}

#[test]
fn the_buttons_of_every_game_make_just_its_legal_moves() {
    let menu: Value = serde_json::from_str(&PageHelper::default().menu()).unwrap();
    let sums = ["3 4 + kayles 4 + cram 2x3 + wythoff 2 3", "octal 4.07 6", "subtract 2,5 9"];
    let mut tab = Tab::new();
    tab.send("opponent human");
    for start in each(&menu["games"], "word").chain(sums) {
        let drawing = tab.send(&format!("new {start}"))["view"]["drawing"].take();
        assert_eq!(drawing["rest"], Value::Null, "{start}");
        // A pile that splits gives the same position from either end, in another order.
        let sorted = |position: &str| {
            let mut words: Vec<_> = position.split(' ').filter(|word| *word != "0").collect();
            words.sort_unstable();
            words.join(" ")
        };
        let legal: BTreeSet<_> =
            each(&tab.json("moves")["moves"], "position").map(sorted).collect();
        let play = |line: &str| {
            let reply = tab.json(line);
            assert_eq!(reply["ok"], true, "{start}: {line}");
            tab.send("undo");
            sorted(reply["game"]["position"].as_str().unwrap())
        };
        assert_eq!(
            each(&drawing["moves"], "line").map(play).collect::<BTreeSet<_>>(),
            legal,
            "{start}"
        );
    }
}

#[test]
fn pins_keep_their_buttons_and_squares_take_their_letters() {
    let mut tab = Tab::new();
    for line in ["opponent human", "new kayles 6", "knock down pin 1"] {
        tab.send(line);
    }
    let drawing = tab.send("knock down pin 4")["view"]["drawing"].take();
    let cells = drawing["rows"][0]["cells"].as_array().unwrap();
    let fallen: Vec<_> = cells.iter().map(|cell| cell["isEmpty"] == true).collect();
    assert_eq!(fallen, [true, false, false, true, false, false]);
    for button in drawing["moves"].as_array().unwrap() {
        let told = tab.json(button["line"].as_str().unwrap())["text"].take();
        let pins = button["name"].as_str().unwrap().strip_prefix("Knock").unwrap();
        assert!(told.as_str().unwrap().contains(&format!("knocked{pins}.")), "{told}");
        tab.send("undo");
    }
    tab.send("set squares letters");
    let drawing = tab.send("new cram 2x2")["view"]["drawing"].take();
    assert_eq!(drawing["moves"][0]["name"], "Remove a1 and b1");
    assert_eq!(drawing["rows"][0]["cells"][1]["heading"], "b");
}

#[test]
fn a_large_position_has_few_buttons() {
    let many = format!("new {}", "9 ".repeat(500));
    for (line, cells) in [("new 1000000000000 4", 34), (&many, 360)] {
        let drawing = Tab::new().send(line)["view"]["drawing"].take();
        let count = |row: &Value| row["cells"].as_array().unwrap().len();
        assert_eq!(drawing["rows"].as_array().unwrap().iter().map(count).sum::<usize>(), cells);
    }
}

#[test]
fn a_game_is_resumed_unless_another_tab_is_playing_it() {
    let mut first = Tab::new();
    let game = first.json("2.3")["game"].take();
    let stored = first.1.borrow().stored.clone();
    assert_eq!(Tab::open(&stored, &[]).json("status")["game"], game);
    let mut second = Tab::open(&stored, &first.0.locks());
    assert_eq!(second.json("status")["game"]["piles"], json!([3, 5, 7]));
    second.send("1.1");
    assert!(second.1.borrow().stored.keys().all(|path| !first.0.locks().contains(path)));
}

#[test]
fn an_export_is_a_download_and_is_not_stored() {
    let mut tab = Tab::new();
    (0..2).for_each(|_| assert_eq!(tab.json("sequence kayles 9 to k.csv")["ok"], true));
    let seen = tab.1.borrow();
    assert_eq!(
        (&seen.downloads[..], seen.stored.len()),
        (&["/k.csv".into(), "/k.csv".into()][..], 0)
    );
}

#[test]
fn the_explorer_leaves_the_list_that_pick_chooses_from() {
    let mut tab = Tab::new();
    tab.send("explore grid 3x3");
    let listed = tab.json("maximal 2x2")["positions"][0].take();
    let explorer = tab.run(json!({"kind": "explore"}));
    assert_eq!(explorer["tables"].as_array().unwrap().len(), 2);
    assert_eq!(tab.json("pick 1")["game"]["position"], listed);
}
