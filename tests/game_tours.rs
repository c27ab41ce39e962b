//! The tours of other games: each claim agrees with the solver, and a player who knows only the
//! idea beats Hard. Also the help that a child asks for in a tour.

use serde_json::Value;

use crate::support::{Home, assert_has, text};

const GAMES: [&str; 6] = ["kayles", "wythoff", "chomp", "cram", "fibonacci", "subtract"];
const SAFE_PAIRS: [[u64; 2]; 5] = [[0, 0], [1, 2], [3, 5], [4, 7], [6, 10]];

fn position(reply: &Value) -> &str {
    reply["game"]["position"].as_str().unwrap()
}

fn numbers(position: &str) -> Vec<u64> {
    position.split(' ').filter_map(|word| word.parse().ok()).collect()
}

fn smallest_fibonacci_part(pile: u64) -> u64 {
    let biggest = [21, 13, 8, 5, 3, 2, 1].into_iter().find(|&part| part <= pile).unwrap();
    if biggest == pile { pile } else { smallest_fibonacci_part(pile - biggest) }
}

/// Is this what the tour says to leave? It asks the solver nothing.
fn is_taught(before: &str, after: &str) -> bool {
    let mut left = numbers(after);
    match before.split(' ').nth(1).unwrap() {
        "kayles" => left
            .iter()
            .all(|&row| row == 0 || left.iter().filter(|&&other| other == row).count() % 2 == 0),
        "wythoff" => SAFE_PAIRS.iter().any(|&[a, b]| left == [a, b] || left == [b, a]),
        "chomp" => {
            left.retain(|&row| row > 0);
            let is_ell = left[0] == left.len() as u64 && left[1..].iter().all(|&row| row == 1);
            is_ell || left.len() == 2 && left[0] == left[1] + 1
        }
        "cram" => {
            let squares = after.rsplit(' ').next().unwrap();
            squares.chars().eq(squares.chars().rev())
        }
        "fibonacci" => numbers(before)[0] - left[0] == smallest_fibonacci_part(numbers(before)[0]),
        _ if before.contains("1,3,4") => matches!(left[0] % 7, 0 | 2),
        _ => left[0].is_multiple_of(4),
    }
}

/// The moves that the idea gives, each with whether the solver says that it wins.
fn taught_moves(listed: &Value, before: &str) -> Vec<(String, bool)> {
    let moves = listed["moves"].as_array().unwrap().iter();
    let taught = moves.filter(|it| is_taught(before, it["position"].as_str().unwrap()));
    taught.map(|it| (it["move"].as_str().unwrap().into(), it["wins"] == true)).collect()
}

#[test]
fn a_player_who_follows_only_the_idea_beats_hard() {
    let home = Home::new();
    for game in GAMES {
        let mut lines = format!("tour {game}\nplay 1");
        let said = loop {
            let reply = home.last(&lines);
            let said = text(&reply).to_owned();
            assert!(!said.contains("imber") && !said.contains("wins too"), "{said}");
            assert!(!said.contains("Not that") && reply["ok"] == true, "{said}");
            if said.contains("The tour is complete.") {
                break said;
            }
            let listed = home.last(format!("moves {}", position(&reply)));
            lines += &format!("\n{}", taught_moves(&listed, position(&reply))[0].0);
        };
        assert_has(&said, "You beat the hard computer!");
        let next = said.split("Type new ").nth(1).unwrap().split(" to play").next().unwrap();
        let listed = home.last(format!("new {next}\nmoves"));
        assert!(taught_moves(&listed, position(&listed))[0].1, "{next}");
    }
}

#[test]
fn each_idea_wins_against_every_answer() {
    let home = Home::new();
    let moves = |positions: &[String]| {
        home.json(positions.iter().map(|it| format!("moves {it}\n")).collect::<String>())
    };
    let leaves = |listed: &Value| -> Vec<String> {
        let all = listed["moves"].as_array().into_iter().flatten();
        all.map(|it| it["position"].as_str().unwrap().into()).collect()
    };
    for game in GAMES {
        let mut steps = home.json(format!("tour {game}\n{}", "tour next\n".repeat(4)));
        steps.retain(|step| text(step).starts_with("Step"));
        let mut turns: Vec<String> = steps.iter().map(|step| position(step).into()).collect();
        while !turns.is_empty() {
            let mut left = Vec::new();
            for (before, listed) in turns.iter().zip(moves(&turns)) {
                let taught = taught_moves(&listed, before);
                assert!(!taught.is_empty() && taught.iter().all(|it| it.1), "{before}");
                left.extend(leaves(&listed).into_iter().find(|after| is_taught(before, after)));
            }
            turns = moves(&left).iter().flat_map(leaves).collect();
            turns.sort();
            turns.dedup();
        }
    }
}

#[test]
fn the_general_claims_agree_with_the_solver() {
    let mut claims: Vec<(String, bool)> = Vec::new();
    for n in 1..=30u64 {
        claims.push((format!("kayles {n}"), false));
        claims.push((format!("kayles {n} {n}"), true));
        claims.push((format!("subtract 1,2,3 {n}"), n % 4 == 0));
        claims.push((format!("subtract 1,3,4 {n}"), matches!(n % 7, 0 | 2)));
        let of_pile = |most| (format!("fibonacci {n} {most}"), most < smallest_fibonacci_part(n));
        claims.extend((1..=n).map(of_pile));
    }
    for (a, b) in (1..=7u64).flat_map(|a| (a..=12).map(move |b| (a, b))) {
        claims.push((format!("wythoff {a} {b}"), SAFE_PAIRS.contains(&[a, b])));
        claims.push((format!("chomp {b} {a}"), b == a + 1));
        claims.push((format!("chomp {}{}", b + 1, " 1".repeat(a as usize)), a == b));
        claims.extend((a * b <= 20 && (a + b) % 2 == 1).then(|| (format!("cram {a}x{b}"), false)));
    }
    let lines: String = claims.iter().map(|(start, _)| format!("nimber {start}\n")).collect();
    let replies = Home::new().json(lines);
    assert_eq!(replies.len(), claims.len());
    for ((start, is_safe), reply) in claims.iter().zip(replies) {
        assert_eq!(reply["outcome"], if *is_safe { "loss" } else { "win" }, "{start}");
    }
}

#[test]
fn a_win_that_is_no_copy_is_allowed_and_a_hint_copies() {
    let home = Home::new();
    let last_game = "tour cram\nskip\nskip\nskip";
    assert_has(text(&home.last("tour cram\nskip\nskip\n0.0 1.0")), "That wins too.");
    assert_has(text(&home.last(format!("{last_game}\nhint"))), "column 3");
    assert_has(text(&home.last("tour wythoff\nskip\ntake 1 from pile 1")), "not leave a safe pair");
}

#[test]
fn a_child_who_never_understands_is_led_to_the_end_of_every_tour() {
    let home = Home::new();
    for course in GAMES.into_iter().chain(["nim", "explorer"]) {
        let mut lines = format!("tour {course}");
        while !text(&home.last(&lines)).contains("The tour is complete.") {
            lines += "\ntour simpler\ntour simpler";
            let said = home.last(&lines);
            let told = text(&said).split("together. Type ").nth(1).unwrap();
            lines += &format!("\n{}", told.strip_suffix(" and press Enter.").unwrap());
            assert!(lines.lines().count() < 60, "{lines}");
        }
    }
}

#[test]
fn a_childs_questions_are_answered_in_the_tour() {
    let simpler = "How many must go from pile 2?";
    let asked = [
        ("I don't understand", simpler),
        ("i dont get it", simpler),
        ("I'm confused", simpler),
        ("this is too hard", simpler),
        ("what do you mean?", simpler),
        ("can you say it more simply", simpler),
        ("that doesn't make sense", simpler),
        ("I don't know what to do", simpler),
        ("what is a power of two", "keep doubling"),
        ("what are powers of 2?", "keep doubling"),
        ("I don't know what a power of two is", "keep doubling"),
        ("what's an odd number", "left over"),
        ("what does even mean", "left over"),
        ("what does pair off mean", "like socks"),
        ("what is a pair", "like socks"),
        ("what is a pile", "group of sticks"),
        ("what does pile mean", "group of sticks"),
        ("what is a single stick", "just 1 stick"),
        ("what does equal mean", "same size"),
        ("what is a Fibonacci number", "adding the last two"),
        ("what is a multiple of four", "times table"),
        ("what is a safe pair", "good to leave"),
        ("what is a nim-sum", "cross out"),
        ("what are the piles", "Pile 1 has 2"),
        ("teach me Kayles", "A tour of Kayles"),
        ("give me a tour of Wythoff's game", "A tour of Wythoff"),
        ("I want to learn Fibonacci Nim", "A tour of Fibonacci"),
        ("teach me subtraction games", "A tour of subtraction"),
    ];
    let lines = asked.map(|(line, _)| format!("tour nim\nskip\nskip\n{line}\n")).concat();
    for (replies, (line, answer)) in Home::new().json(lines).chunks(4).zip(asked) {
        assert!(text(&replies[3]).contains(answer), "{line}: {}", text(&replies[3]));
    }
}

#[cfg(unix)]
#[test]
fn a_scripted_games_tour_goes_on_after_a_restart_under_the_bundled_rules() {
    use crate::support::pty::Pty;
    let home = Home::new();
    home.write("scripts/wythoff.rhai", "fn options(state) { [] }");
    let (mut pty, _) = Pty::start(&home, &["--plain"]);
    pty.ask("tour wythoff", "Step 1 of 5.");
    (2..=5).for_each(|step| drop(pty.ask("skip", &format!("Step {step} of 5."))));
    let turn = pty.ask("take 2 from both piles", "Your turn.");
    pty.kill();
    let greeting = Pty::start(&home, &["--plain"]).1;
    assert_has(&greeting, "Step 5 of 5.");
    assert_has(&greeting, turn.rsplit("Piles").next().unwrap().split('.').next().unwrap());
}
