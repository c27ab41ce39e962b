//! Named players, two friends, and leaving a lost game.

use crate::support::{Home, assert_has, text};

const WIN: &str = "new normal 1\n1.1\n";
/// After Hard's answer, the player is lost.
const BLUNDER: &str = "opponent hard\nnew 3 5 7\n2.3\n";

fn last(lines: &str) -> String {
    text(&Home::new().last(lines)).into()
}

#[test]
fn each_player_has_their_own_score_game_and_settings() {
    let ann = format!("{WIN}player ann\nset rate 40\nnew 9 9\n");
    let bob = format!("{ann}player Bob\n");
    assert_has(&last(&format!("{bob}score")), "No finished games");
    assert_has(&last(&format!("{bob}set rate")), "is 0.");
    assert_has(&last(&format!("{bob}undo")), "nothing to");
    assert_has(&last(&format!("{bob}I'm Ann")), "Piles: 9, 9.");
    assert_has(&last(&format!("{bob}player ANN\nscore")), "1 win");
    assert_has(&last(&format!("{bob}switch to Ann\nset rate")), "is 40.");
    assert_has(&last(&format!("{bob}player")), "2 players.\nAnn.\nBob, playing now.");
    assert_has(&last(&format!("{bob}player Anne")), "If you meant Ann");
}

#[test]
fn names_are_given_in_sentences_and_remarks_name_nobody() {
    for (line, name) in [
        ("My name is Will.", "Will"),
        ("hello, my name is mary jane", "Mary Jane"),
        ("my name's Zoë", "Zoë"),
        ("please call me Mr. Kale", "Mr Kale"),
        ("player Con", "Con"),
        ("player \"Ann 2\"", "Ann 2"),
        ("we are Ann and Bob", "Ann"),
    ] {
        assert_eq!(Home::new().last(format!("{line}\nplayer"))["player"], name, "{line}");
    }
    let lines = "I am tired\ncall me later\nmy name is not Bob\nplayer ../x\nplayer hard\n\
        player 2\nplayer 1: 2 from 3\nplayer to\nplayer Ann and ann\nplayer";
    assert_has(&last(lines), "Nobody has given a name");
}

#[test]
fn two_friends_are_called_by_name_and_the_score_says_who_leads() {
    for naming in [
        "player Ann and Bob",
        "player Ann\nopponent human Bob",
        "player Ann\nopponent Bob\nyes",
        "player Bob\nplayer Ann\nopponent bob",
        "player Bob\nplayer Ann\nplay against Bob",
        "opponent human\nmy name is Ann\nmy friend is Bob",
        "my name is Ann and my friend is Bob",
    ] {
        assert_has(&last(&format!("{naming}\n1.1")), "Ann took 1 from pile 1");
        assert_has(&last(&format!("{naming}\n1.1")), "Bob's turn.");
    }
    let won = format!("player Ann and Bob\n{WIN}");
    assert_has(&last(&won), "Ann wins.\nAnn leads, 1 to 0.");
    assert_has(&last(&format!("{won}new second\n1.1")), "Ann and Bob are level, 1 all.");
    assert_has(&last(&format!("{won}player Bob\nscore")), "1 loss.\nAnn leads, 1 to 0.");
    assert_has(&last(&format!("{won}undo\nplayer Bob\nscore")), "No finished games");
    assert_has(&last(&format!("opponent human\n{WIN}score")), "Player 1 leads, 1 to 0.");
}

#[test]
fn leaving_a_lost_game_counts_until_it_is_undone() {
    let code = Home::new().last("share")["code"].as_str().unwrap().to_owned();
    let before = format!("{WIN}{WIN}{WIN}save other\n{BLUNDER}");
    let score = |then: &str| last(&format!("{before}{then}\nscore"));
    let join = format!("join {code}");
    for leaving in ["new", "new kayles", "new this", "load other", "ladder", &join] {
        assert_has(&score(leaving), "Against hard: 0 wins and 1 loss.");
        assert_eq!(score(&format!("{leaving}\nundo")), score(""), "{leaving}");
        assert_eq!(score(&format!("{leaving}\nundo\nredo")), score(leaving), "{leaving}");
    }
    assert_eq!(score("new\nundo\nresign\nnew"), score("resign"));
    assert_eq!(score("save same\nload same"), score(""));
    assert_eq!(score("save same\nload same\nnew"), score("new"));
    assert_has(
        &last("opponent hard\nnew best of 3\n2.3\nnew"),
        "Computer leads the series, 1 to 0.",
    );
}

#[test]
fn a_game_that_is_unplayed_or_can_be_won_is_left_freely() {
    for lines in
        ["new 2 2", "new 3 5 7 second", "1.1", "2.3\nundo", "opponent human\n2.3", "ladder\n1.1"]
    {
        assert_has(&last(&format!("opponent hard\n{lines}\nnew\nscore")), "No finished games");
    }
}

#[cfg(unix)]
mod at_the_prompt {
    use super::*;
    use crate::support::pty::Pty;

    fn start(home: &Home) -> (Pty, String) {
        Pty::start(home, &["--plain"])
    }

    #[test]
    fn earlier_progress_becomes_the_first_players() {
        for progress in [
            include_str!("data/version-1/progress.json"),
            include_str!("data/version-2/progress.json"),
        ] {
            let home = Home::new();
            home.write("progress.json", progress);
            home.write("running/game-1.jsonl", include_str!("data/version-1/running/game-1.jsonl"));
            let (mut pty, _) = start(&home);
            let kept = |pty: &mut Pty| [pty.ask("score", "finished"), pty.ask("history", "so far")];
            let before = kept(&mut pty);
            pty.ask("my name is Ann", "is yours");
            pty.ask("player Bob", "new player");
            pty.ask("score", "No finished games");
            pty.ask("resign", "Computer wins");
            pty.ask("player Ann", "Ann is playing");
            assert_eq!(kept(&mut pty), before);
            assert_eq!(home.read("progress.json"), progress);
        }
    }

    #[test]
    fn everything_of_a_players_outlasts_a_restart() {
        let home = Home::new();
        let (mut pty, plain) = start(&home);
        for (line, reply) in [
            ("player Ann", "Hello"),
            ("set rate 40", "now 40"),
            ("tour", "1 of 7"),
            ("player Bob and Cat", "Bob's turn"),
            ("set rate 10", "now 10"),
            ("set memory 99", "now 99"),
            ("resign", "Cat leads"),
            ("new 8 9", "Bob's turn"),
            ("1.1", "Cat's turn"),
        ] {
            pty.ask(line, reply);
        }
        pty.kill();
        let (mut pty, greeting) = start(&home);
        assert_has(&greeting, "Bob is playing.");
        assert_has(&greeting, "Piles: 7, 9. Cat's turn.");
        pty.ask("set rate", "is 10");
        pty.ask("player Ann", "1 of 7");
        pty.ask("set rate", "is 40");
        pty.ask("set memory", "is 99");
        pty.ask("player Cat", "Your turn");
        pty.ask("score", "Cat leads, 1 to 0.");
        pty.kill();
        assert!(start(&home).1.len() <= plain.len());
    }

    #[test]
    fn a_teacher_exports_everyone_despite_a_damaged_file() {
        let home = Home::new();
        home.write("progress.json", include_str!("data/version-2/progress.json"));
        let (mut pty, _) = start(&home);
        pty.ask("player Ann", "Hello");
        pty.ask("player Cat", "Hello");
        pty.ask("player Bob", "Hello");
        pty.ask("resign", "Computer wins");
        home.write("players/player-cat/progress.json", "{");
        assert_has(&pty.ask("export everyone's progress to a.csv", "3 players"), "damaged");
        home.text("player to b.csv");
        let rows = "1,Ann,5,1,4,3,2,1,14,11,3 2,Cat,,,,,,,,, 3,Bob,0,0,1,0,0,0,0,0,1";
        for file in ["a.csv", "b.csv"] {
            assert_eq!(home.read(file).lines().skip(1).collect::<Vec<_>>().join(" "), rows);
        }
    }

    #[test]
    fn a_damaged_list_of_players_is_left_as_it_is() {
        let home = Home::new();
        let list = r#"{"version":1,"first":"Ann","others":["../x"]}"#;
        home.write("players.json", list);
        let (mut pty, greeting) = start(&home);
        assert_has(&greeting, "damaged");
        pty.ask("player Bob", "damaged");
        assert_eq!(home.read("players.json"), list);
    }
}
