//! Tournaments, and the tables and JSON of matches, audits, moves and the history.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Home, assert_has, text};

const CHATTY: &str = "fn choose(position) {
    let moves = position.moves();
    let at = random(0, moves.len() - 1);
    if at == 0 { say(`first of ${moves.len()}`); }
    moves[at]
}";

/// A game whose moves a spreadsheet would take for formulas.
const SUMS: &str = r#"
    fn options(state) { if state[0] == 0 { [] } else if state[0] == 1 { [[0]] } else { [[state[0] - 1], [state[0] - 2]] } }
    fn describe(from, to) { `=SUM(${from[0] - to[0]},"a")` }"#;

fn lines(home: &Home, name: &str) -> Vec<String> {
    home.read(name).lines().map(String::from).collect()
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let home = Home::new();
    home.write("chatty.rhai", CHATTY);
    home.write("flaky.rhai", "fn choose(p) { if random(0, 9) == 0 { 7 } else { p.moves()[0] } }");
    home.write(
        "loud.rhai",
        "fn options(s) { say(s); if s[0] > 1 { [[s[0] - 1], [s[0] - 2]] } else { [] } }",
    );
    home.write("ring.rhai", "fn options(state) { [[(state[0] + 1) % 3]] }");
    let run = |threads| {
        let replies = home.json(format!(
            "set threads {threads}\nuse loud.rhai\nuse ring.rhai
            tournament chatty.rhai easy medium textbook hard 20 on random to a.csv
            tournament easy flaky.rhai chatty.rhai medium 10 on kayles 7 + cram 2x3
            tournament easy medium hard perfect 6 on loud 12
            tournament easy easy easy on ring 0
            match easy easy 10"
        ));
        (
            replies[3..].to_vec(),
            home.read("a.csv"),
            std::fs::remove_file(home.path().join("a.csv")).is_ok(),
        )
    };
    let one = run(1);
    let oks: Vec<_> = one.0.iter().map(|reply| reply["ok"] == true).collect();
    assert_eq!(oks, [true; 5]);
    assert_has(text(&one.0[0]), "The scripts said:\nfirst of ");
    assert_has(text(&one.0[1]), "Flaky forfeited");
    assert_eq!(run(2), one);
    assert_eq!(run(4), one);
}

#[test]
fn without_luck_a_tournament_is_its_matches() {
    let home = Home::new();
    home.write("first.rhai", "fn choose(position) { position.moves()[0] }");
    home.write("my last.rhai", "fn choose(position) { position.moves()[-1] }");
    let names = ["first.rhai", "hard", "\"my last.rhai\"", "hard"];
    let whole = home.last(format!("tournament {} 5 games on 2 3 6", names.join(" ")));
    assert_eq!(whole["names"], json!(["first", "hard", "my last", "hard"]));
    assert_has(text(&whole), "hard number 2");
    for a in 0..4 {
        assert_eq!(whole["wins"][a][a], 0);
        for b in a + 1..4 {
            let pair = home.last(format!("match {} {} 5 on 2 3 6", names[a], names[b]));
            assert_eq!(pair["wins"], json!([whole["wins"][a][b], whole["wins"][b][a]]));
        }
    }
}

#[test]
fn the_ranking_comes_first_and_then_the_close_gaps() {
    let home = Home::new();
    let reply = home.last("tournament easy hard perfect 60");
    let told: Vec<_> = text(&reply).lines().collect();
    assert_eq!(told[0], "The ranking, after 120 games each:");
    assert!(told[told.len() - 3].starts_with("3: easy, with "), "{told:?}");
    assert!(told[told.len() - 2].starts_with("Too close to call: "), "{told:?}");
    assert!(!told[told.len() - 2].contains("easy"));
    assert_eq!((&reply["ranking"][2], &reply["clear_gap"]), (&json!(0), &json!(30)));
    assert_has(&home.text("tournament easy hard 4"), "Every gap is too close to call.");
    assert_has(&home.text("tournament easy hard"), "Every gap is clear");
    let said = home.last("Run a tournament between easy, medium and hard, ten games each");
    assert_eq!(said, home.last("tournament easy medium hard 10"));
    let six = "easy medium hard textbook greedy perfect";
    let said = home.last(format!("A round robin of {six} with 2 games each"));
    assert_eq!(said, home.last(format!("tournament {six} 2")));
}

#[test]
fn forfeits_come_before_the_ranking_and_no_gap_is_called() {
    let home = Home::new();
    home.write("bad.rhai", "fn choose(position) { [9, 9] }");
    let reply = home.last("tournament easy bad.rhai hard 50");
    assert!(text(&reply).starts_with("Bad forfeited 100 games."), "{reply}");
    assert!(!text(&reply).contains("gap") && text(&reply).ends_with("no measure of strength."));
    assert_eq!(reply["forfeits"], json!([[0, 0, 0], [50, 0, 50], [0, 0, 0]]));
}

#[test]
fn no_confidence_is_given_where_games_depend_on_one_another() {
    let home = Home::new();
    let policy =
        |top: &str, each: &str| format!("{top} fn choose(p) {{ {each}; p.random_move() }}");
    let counter = "let n = 0; const NEXT = || { n += 1; n };";
    home.write("scripts/kit.rhai", format!("{counter} fn next() {{ NEXT.call() }}"));
    for (name, script) in [
        ("toggles", policy("", r#"remember(1, if recall(1) == () { 1 } else { () })"#)),
        ("captures", policy(counter, "NEXT.call()")),
        ("imports", policy(r#"import "kit" as kit;"#, "kit::next()")),
        ("asks", policy("", r#"ask("captures", p); recall(1)"#)),
        ("draws", policy("const STYLE = random(0, 1);", "STYLE")),
    ] {
        home.write(&format!("scripts/{name}.rhai"), script);
    }
    for name in ["menace", "toggles", "captures", "imports", "asks", "draws"] {
        for reply in home.json(format!("match easy {name} 6\ntournament hard {name} easy 6")) {
            assert_has(text(&reply), &format!("since {name} learnt or kept state"));
            assert!(!text(&reply).contains("confidence") && reply["clear_gap"].is_null());
        }
    }
    for reply in home.json("match hard hard 9\ntournament hard hard hard 9") {
        assert_has(text(&reply), "The same games were played over and over.");
        assert!(!text(&reply).contains("confidence") && reply["clear_gap"].is_null());
    }
    home.write("reads.rhai", policy("const N = 1;", "this.n = recall(N)"));
    assert_has(&home.text("match reads.rhai easy 9"), "95 percent confidence");
    assert_has(&home.text("match hard hard 9 on random"), "95 percent confidence");
}

#[test]
fn every_pair_of_a_tournament_plays_from_the_same_random_starts() {
    let home = Home::new();
    // Its games are one move long, so it says each start that it opens.
    home.write("sayer.rhai", "fn choose(p) { say(`${p}`); 0 }");
    let reply = home.last("tournament sayer.rhai sayer.rhai sayer.rhai 4 on random");
    let starts: Vec<_> = text(&reply).lines().filter(|it| it.starts_with("misere nim")).collect();
    assert!(starts.len() >= 8 && starts[0] != starts[2], "{reply}");
    assert!(starts.chunks(4).all(|pair| starts.starts_with(pair)), "{reply}");
}

#[test]
fn two_opponents_with_one_name_go_by_what_was_typed() {
    let home = Home::new();
    for path in ["a/bot.rhai", "b/bot.rhai", "hard.rhai"] {
        home.write(path, "fn choose(p) { p.random_move() }");
    }
    let reply = home.last("tournament a/bot.rhai b/bot.rhai hard hard.rhai greedy 2 to t.csv");
    assert_eq!(reply["names"], json!(["a/bot.rhai", "b/bot.rhai", "hard", "hard.rhai", "greedy"]));
    assert!(lines(&home, "t.csv")[1].starts_with("1,a/bot.rhai,b/bot.rhai,"));
    let reply = home.last("match a/bot.rhai b/bot.rhai 2 to m.csv");
    assert!(text(&reply).starts_with("a/bot.rhai won "), "{reply}");
    assert_eq!(reply["names"], json!(["a/bot.rhai", "b/bot.rhai"]));
    assert!(lines(&home, "m.csv")[1].starts_with("1,a/bot.rhai,b/bot.rhai,"));
    let trained = home.text("train a/bot.rhai against b/bot.rhai 2");
    assert_has(&trained, "a/bot.rhai played 2 games against b/bot.rhai.");
}

#[test]
fn random_means_the_game_in_hand_under_its_rule() {
    let home = Home::new();
    home.write("sayer.rhai", "fn choose(p) { say(`${p}`); p.random_move() }");
    for (setup, named, game) in [
        ("new kayles", "", "normal kayles "),
        ("new normal 3 4", "", "normal nim "),
        ("new misere subtract 5,9 30", "", "misere subtract 5,9 "),
        ("new kayles", "misere", "misere kayles "),
        ("new kayles", "nim", "misere nim "),
        ("explore cram 3x4", "", "normal cram "),
        ("new notakto", "", "misere notakto "),
        ("new 3 4", "wythoff 20 30", "normal wythoff "),
        ("new grundy 20", "", "normal grundy "),
    ] {
        let said = home.text(format!("{setup}\ntrain sayer.rhai against easy 2 on random {named}"));
        assert_has(&said, &format!("said:\n{game}"));
        let lost = home.last(format!("{setup}\nmatch easy easy 20 on random {named}"));
        assert!(lost["first_losses"][0]["start"].as_str().unwrap().starts_with(game), "{lost}");
        let again = "new random\n".repeat(9);
        let games =
            home.json(format!("{setup}\nnew random {named}\n{again}new random best of 3\nnew"));
        let start = |reply: &Value| reply["game"]["position"].as_str().unwrap().to_owned();
        let starts: BTreeSet<_> = games[1..].iter().map(start).collect();
        assert!(starts.len() > 3 && starts.iter().all(|it| it.starts_with(game)), "{starts:?}");
    }
    assert_eq!(home.last("new random kayles 30")["ok"], false);
    assert_has(&home.text("new kayles 3 + nim 2\nnew random"), "random means misère Nim");
}

/// Each of these would take many minutes if every move looked at every pile.
#[test]
fn a_game_that_splits_into_many_piles_is_played_out() {
    for game in [
        "easy easy 1 on kayles 100000",
        "medium hard 1 on dawson 50000 + nim 3",
        "easy easy 1 on grundy 50000",
    ] {
        assert_has(&Home::new().text(format!("match {game}")), "of 1 game.");
    }
}

#[test]
fn bad_arguments_are_named_and_write_nothing() {
    let home = Home::new();
    let crowd = format!("tournament {}", "easy ".repeat(33));
    for (line, cause) in [
        ("tournament", "two or more opponents"),
        ("tournament easy 10", "two or more opponents"),
        ("tournament easy hard .5", "tournament easy medium hard"),
        ("tournament easy hard 0", "from 1 to 100000000"),
        ("tournament easy human", "not a human"),
        ("tournament easy medium hadr", "did you mean hard?"),
        (&crowd, "at most 32"),
        ("tournament easy hard to a.svg", "must end in .csv."),
        ("match easy hard 100000000 to nowhere/a.csv", "folder does not exist"),
        ("match easy hard to results", "must end in .csv."),
        ("audit easy to a.txt", "must end in .csv."),
        ("moves to a.svg", "must end in .csv."),
        ("moves kayles x to a.csv", "kayles"),
        ("history 3 to a.csv", "a CSV file"),
    ] {
        let reply = home.last(line);
        assert_eq!(reply["ok"], false, "{line}");
        assert_has(&text(&reply).replace("Kayles", "kayles"), cause);
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_match_gives_lost_games_that_can_be_replayed_and_a_row_for_each_game() {
    let home = Home::new();
    let reply = home.last("match easy medium 30 on random to games.csv");
    assert_eq!(reply["wins"], home.last("match easy medium 30 on random")["wins"]);
    assert_has(text(&reply), "Saved 30 games to games.csv.");
    let rows = lines(&home, "games.csv");
    assert_eq!(rows[0], "game,first,second,start,opener,winner,moves,forfeit");
    for (side, winner) in [(0, "2"), (1, "1")] {
        let won = |row: &&String| row.split(',').nth(5) == Some(winner);
        assert_eq!(reply["wins"][1 - side], rows.iter().filter(won).count());
        let lost = &reply["first_losses"][side];
        let moves = lost["moves"].as_array().unwrap();
        let Value::Object(fields) = lost else { panic!("{lost}") };
        let [game, start, opener] = ["game", "start", "opener"].map(|name| &fields[name]);
        let start = start.as_str().unwrap();
        let row = format!("{game},easy,medium,{start},{opener},{winner},{},false", moves.len());
        assert_eq!(rows.iter().find(won), Some(&row));
        let typed: Vec<_> = moves.iter().map(|each| each.as_str().unwrap()).collect();
        let end = home.last(format!("opponent human\nnew {start}\n{}", typed.join("\n")));
        // In the replay, player 1 opens.
        assert_eq!(end["game"]["winner"] == 1, *opener != side + 1);
    }
    assert_eq!(home.last("match hard easy 1")["first_losses"][0], Value::Null);
}

#[test]
fn an_audit_lists_every_failing_position() {
    let home = Home::new();
    let reply = home.last("audit textbook to wrong.csv");
    let (failures, rows) = (reply["failures"].as_array().unwrap(), lines(&home, "wrong.csv"));
    assert_eq!((&reply["mistakes"], failures.len(), rows.len()), (&json!(48), 48, 49));
    let ask = |each: &Value| format!("moves {}\n", each["position"].as_str().unwrap());
    let lists = home.json(failures.iter().map(ask).collect::<String>());
    for (number, (failure, list)) in (1..).zip(failures.iter().zip(lists)) {
        let [position, played, winning] = ["position", "played", "winning"].map(|f| &failure[f]);
        let moves = list["moves"].as_array().unwrap();
        let wins = |typed| &moves.iter().find(|each| &each["move"] == typed).unwrap()["wins"];
        assert_eq!((wins(played), wins(winning)), (&json!(false), &json!(true)));
        let [position, played, winning] = [position, played, winning].map(|v| v.as_str().unwrap());
        assert_eq!(
            rows[number],
            format!("{number},textbook,{position},play {played},,play {winning},")
        );
    }
    assert_eq!(home.last("audit hard")["failures"], json!([]));
}

#[test]
fn moves_and_the_history_are_saved_as_tables() {
    let home = Home::new();
    let replies = home.json(
        "opponent human\nnew 1 2\nmoves to m.csv\n2.1\nresign\nhistory to my game.csv
        explore normal 3\n1.2\nhistory to e.csv",
    );
    assert_eq!(text(&replies[2]), "Saved 3 moves to m.csv.");
    assert_eq!(replies[2]["moves"], home.last("moves 1 2")["moves"].clone());
    assert_eq!(
        lines(&home, "m.csv"),
        [
            "number,move,description,position,nimber,misere_nimber,wins",
            "1,play 1.1,,misere nim 0 2,2,2,false",
            "2,play 2.1,,misere nim 1 1,0,1,false",
            "3,play 2.2,,misere nim 1 0,1,0,true",
        ]
    );
    assert_eq!(
        lines(&home, "my game.csv"),
        [
            "number,player,before,move,description,position",
            "1,1,misere nim 1 2,play 2.1,,misere nim 1 1",
            "2,2,misere nim 1 1,resign,,misere nim 1 1",
        ]
    );
    assert_eq!(lines(&home, "e.csv")[1..], ["1,1,normal nim 3,play 1.2,,normal nim 1"]);
    assert_has(&home.text("moves 1000000 to big.csv"), "only the first, of 1000000 moves");
    assert_has(&home.text("moves open to me"), "15 moves.");
}

#[test]
fn names_and_descriptions_stay_text_and_only_an_untouched_export_is_replaced() {
    let (name, described) = (r#""'=1+1,b""#, r#""'=SUM(1,""a"")""#);
    for (command, cell) in [
        ("match =1+1,b.rhai easy 2", name),
        ("tournament easy =1+1,b.rhai hard 2", name),
        ("audit =1+1,b.rhai on sums 5", described),
        ("moves sums 5", described),
        ("history", described),
    ] {
        let home = Home::new();
        home.write("=1+1,b.rhai", "fn choose(position) { position.moves()[0] }");
        home.write("sums.rhai", SUMS);
        let input = format!("use sums.rhai\nexplore sums 5\nbecome 4\n{command} to a.csv\n");
        let save = || text(&home.last(&input)).to_owned();
        assert_has(&save(), " to a.csv.");
        assert_has(&home.read("a.csv"), cell);
        assert_has(&save(), "replacing an earlier export");
        let table = home.read("a.csv");
        let noted = format!("{},note\n", table.trim_end());
        for own in [noted, format!("{table}My notes\n"), "heap,nimber\n0,0\n".into()] {
            home.write("a.csv", &own);
            assert_has(&save(), "left as it is");
            assert_eq!(home.read("a.csv"), own);
        }
    }
}

#[cfg(unix)]
#[test]
fn control_c_stops_every_thread_and_leaves_the_old_file() {
    let home = Home::new();
    home.write("stuck.rhai", "fn choose(position) { loop {} }");
    home.text("tournament easy hard to a.csv\nmatch easy hard to b.csv");
    let old = [home.read("a.csv"), home.read("b.csv")];
    let (mut pty, _) = crate::support::pty::Pty::start(&home, &["--plain"]);
    pty.ask("set threads 4", "is now");
    pty.ask("set script-time 1000", "is now");
    for line in [
        "tournament easy medium stuck.rhai hard 100000000 to a.csv",
        "tournament hard hard medium on cram 7x8 to a.csv",
        "match easy hard 100000000 to b.csv",
    ] {
        pty.send(format!("{line}\r"));
        pty.expect("Working.");
        pty.send("history\r");
        pty.expect("No moves have been made yet.");
        pty.send("\x03");
        pty.expect("Stopped.");
    }
    assert_eq!([home.read("a.csv"), home.read("b.csv")], old);
}
