//! No reply answers another question in silence, suggests what fails, or flatters.

use crate::support::{Home, assert_has, text};

#[test]
fn marks_that_could_mean_something_are_refused() {
    let lines = [
        "nimber subtract 1,4,9... 25",
        "nimber subtract 1,4,9 ... 25",
        "nimber subtract 1,4,9, … 25",
        "period octal 0.77...",
        "period subtract 1,4,9..",
        "period octal 0.77 . . .",
        "sequence kayles 10...",
        "nimber 1 2 3...",
        "new 1 2 3 ...",
        "nimber 1:5",
        "nimber 5!",
        "nimber cram 3x4!",
        "nimber cram .5x4",
        "nimber subtract .5 20",
        "match easy hard .5",
        "match easy hard 10!",
        "take .5 from 3",
        "2..3",
    ];
    for (line, reply) in lines.iter().zip(Home::new().json(lines.join("\n"))) {
        assert_eq!(reply["ok"], false, "{line}");
        assert_has(text(&reply), "; try ");
    }
}

#[test]
fn what_dictation_adds_is_still_passed_over() {
    let replies =
        Home::new().json("period octal 0.77.\nnimber 3, 4, 5.\nopponent human\n2 .3\n3.1!");
    assert_eq!((&replies[0]["period"], &replies[1]["nimber"]), (&12.into(), &2.into()));
    assert_eq!(replies[4]["game"]["position"], "misere nim 3 2 6");
}

#[test]
fn a_mark_that_could_be_for_thousands_is_read_back_first() {
    let home = Home::new();
    for (line, start) in [
        ("nimber kayles 10,500", "Read as two numbers, 10 and 500."),
        ("explain 1,234,567", "Read as two numbers, 1 and 234."),
        ("new 10\u{202f}500", "Read as two numbers, 10 and 500."),
        ("explore 10 000", "Read as two numbers, 10 and 000."),
        ("sequence subtract 1,500 9", "Read as two numbers, 1 and 500."),
        ("nimber subtract 1 2 3 20", "Read as a game whose only take is 1."),
        ("nimber kayles 10, 500", "Nimber 3."),
        ("nimber kayles 10 500", "Nimber 3."),
        ("nimber 3,4,50", "Nimber 53."),
    ] {
        assert!(home.text(line).starts_with(start), "{line}: {}", home.text(line));
    }
    assert_eq!(home.last("nimber kayles 10,500")["nimber"], 3);
}

#[test]
fn whatever_is_written_reads_back() {
    let home = Home::new();
    home.write(
        "low.rhai",
        "fn options(s) { if s[0] == 0 { [[1 << 63]] } else if s[0] < 0 { [[1]] } else { [] } }",
    );
    let heaps = format!("new kayles{}\n1.1 at 2", " 4".repeat(10_000));
    for setup in ["new low 0\nplay 1", &heaps] {
        for then in ["", "new this"] {
            let before =
                home.last(format!("use low.rhai\nopponent human\n{setup}\n{then}\nsave x"));
            let position = &before["game"]["position"];
            assert_eq!(home.last("load x")["game"]["position"], *position);
            let typed_back = home.last(format!("use low.rhai\nnew {}", position.as_str().unwrap()));
            assert_eq!(typed_back["game"]["position"], *position);
        }
    }
}

/// The lines that a refusal offers, each as it would be typed after this one.
fn suggested(line: &str, reply: &str) -> Vec<String> {
    let command = line.split(' ').next().unwrap();
    let offers =
        ["; try ", "as in ", "Type ", ", or "].iter().flat_map(|cue| reply.split(cue).skip(1));
    let offers = offers
        .filter(|offer| !offer.starts_with("the pile first") && !offer.starts_with("of two"))
        .map(|offer| {
            let end = [" to take", " for pile"].iter().find_map(|words| offer.find(words));
            offer[..end.unwrap_or(offer.len() - 1)].to_string()
        });
    let is_position =
        |offer: &str| ["new", "nimber"].contains(&command) && !offer.starts_with(command);
    offers
        .map(|offer| if is_position(&offer) { format!("{command} {offer}") } else { offer })
        .collect()
}

#[test]
fn every_suggested_line_works() {
    let games = [
        "0 1 7",
        "9",
        "subtract 2,5 1 9",
        "dawson 1 6",
        "octal 4.0 1 5",
        "cram 011/110",
        "grid 01/",
        "wythoff 2 3",
        "nim 0 2 + kayles 0 5 + cram 2x2 + grid 01/",
    ];
    let moves = [
        "take 6",
        "take 90",
        "take all",
        "2",
        "take 2 3",
        "take 3 2",
        "2.90",
        "2.0",
        "2.1 at 90",
        "9.9",
        "0.0 5.5",
        "become 90",
    ];
    let others = [
        "pile",
        "pile 9",
        "pile part 2: 9",
        "row 9",
        "column part 3: 9",
        "toggle 9.9",
        "toggle part 4: 9.9",
        "preview",
        "play",
        "nimber cram",
        "nimber grid 12/",
        "nimber kayles",
        "nimber kayles x",
        "nimber subtract 50",
        "nimber cram -1x2",
    ];
    let in_part = moves.map(|line| format!("part 2: {line}"));
    let lines: Vec<_> =
        moves.into_iter().chain(others).chain(in_part.iter().map(|line| &**line)).collect();
    let (home, mut tried) = (Home::new(), 0);
    for game in games {
        let after_setup = |lines: &[&str]| {
            let input: String =
                lines.iter().map(|line| format!("explore {game}\n{line}\n")).collect();
            home.json(input).into_iter().skip(1).step_by(2)
        };
        let refusals =
            lines.iter().zip(after_setup(&lines)).filter(|(_, reply)| reply["ok"] == false);
        let offers: Vec<_> =
            refusals.flat_map(|(line, reply)| suggested(line, text(&reply))).collect();
        let offers: Vec<_> = offers.iter().map(String::as_str).collect();
        for (offer, reply) in offers.iter().zip(after_setup(&offers)) {
            assert_eq!(reply["ok"], true, "in {game}, {offer}: {}", text(&reply));
            tried += 1;
        }
    }
    assert!(tried > 200, "{tried}");
}

#[test]
fn suggestions_keep_to_the_subject_and_are_not_far_fetched() {
    let home = Home::new();
    assert_has(&home.text("nimber cram"), "try cram ");
    assert_has(&home.text("nimber kayles 1x"), "try kayles ");
    assert_has(&home.text("new nim 1 + kayles 5\npart 2: 1.9"), "try part 2: ");
    assert_has(&home.text("nimber wythoff"), "try wythoff 7 10.");
    for far in ["leave", "cave", "mint", "go", "nimber halve 3"] {
        assert!(!home.text(far).contains("did you mean"), "{far}");
    }
    for (near, meant) in [("stauts", "status"), ("hepl", "help"), ("oponet", "opponent")] {
        assert_has(&home.text(near), &format!("did you mean {meant}?"));
    }
}

#[test]
fn forfeits_come_first_and_prove_no_strength() {
    let home = Home::new();
    home.write("bad.rhai", "fn choose(position) { [9, 9] }");
    let reply = home.text("match bad.rhai easy 10");
    assert!(reply.lines().nth(1).unwrap().starts_with("Bad forfeited 10 games"), "{reply}");
    assert!(!reply.contains("clear lead") && !reply.contains("confidence"));
}

#[test]
fn a_win_counts_as_aided_once_the_solver_has_given_the_move() {
    for (question, aided) in [
        ("nimber", true),
        ("explain", true),
        ("nimber 2 0", true),
        ("moves this", true),
        ("explore this\nhint\nresume", true),
        ("moves", false),
        ("nimber 3 4 5", false),
        ("explain normal", false),
    ] {
        let score = Home::new().last(format!("new 2\n{question}\n1.1\nscore"));
        assert_eq!(text(&score).contains("0 wins, 1 win with"), aided, "{question}");
    }
}

#[cfg(unix)]
#[test]
fn the_rest_of_a_list_is_counted_in_its_own_items() {
    let (mut pty, _) = crate::support::pty::Pty::start(&Home::new(), &[]);
    pty.ask("opponent human", "Two people");
    pty.ask("new normal 9", "One pile of 9");
    (0..4).for_each(|_| drop(pty.ask("1.1", "took 1")));
    let review = pty.ask("review", "Type more for the other ");
    let left = 4 - review.matches("Move ").count();
    assert_has(&review, &format!("the other {left}."));
    pty.ask("sequence kayles 900", "Type more for the rest.");
}
