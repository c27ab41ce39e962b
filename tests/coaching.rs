//! Clues, verdicts on moves, and reasons that a person can use.

use crate::support::{Home, assert_has, text};

fn said(lines: &str) -> String {
    text(&Home::new().last(lines)).into()
}

#[test]
fn a_clue_climbs_in_four_steps_and_only_the_last_gives_the_move() {
    for game in [
        "3 5 7",
        "wythoff",
        "fibonacci",
        "kayles",
        "chomp",
        "cram 3x4",
        "subtract 1,2,3 21",
        "misere kayles 10",
        "notakto",
        "nim 3 + kayles 5",
        "lasker",
    ] {
        let replies = Home::new().json(format!("new {game}\n{}", "clue\n".repeat(5)));
        for (reply, step) in replies[replies.len() - 5..].iter().zip([1, 2, 3, 4, 4]) {
            assert_eq!(
                (&reply["step"], &reply["outcome"]),
                (&step.into(), &"win".into()),
                "{game}"
            );
            assert_eq!(reply["move"].is_string(), step == 4, "{reply}");
            assert!(!text(reply).contains("imber"), "{reply}");
        }
        let chosen = replies.last().unwrap()["move"].as_str().unwrap();
        assert_eq!(Home::new().last(format!("new {game}\njudge {chosen}"))["wins"], true, "{game}");
    }
}

#[test]
fn clues_start_again_with_each_turn_and_each_game() {
    for between in ["1.1", "new", "1.1\nundo"] {
        assert_eq!(Home::new().last(format!("clue\nclue\n{between}\nclue"))["step"], 1);
    }
    assert_eq!(Home::new().last("am I winning\nstatus\nclue")["step"], 2);
}

#[test]
fn only_help_beyond_the_outcome_counts_as_aid() {
    for (help, is_aid) in [
        ("clue", false),
        ("am I winning\nam I winning", false),
        ("what is the strategy", false),
        ("clue\nclue", true),
        ("judge 1.1", true),
    ] {
        let score = said(&format!("new 2\n{help}\n1.1\nscore"));
        assert_eq!(score.contains("0 wins, 1 win with"), is_aid, "{help}");
    }
}

#[test]
fn sentences_reach_the_coach() {
    let cases: &[(&str, &[&str])] = &[
        (
            "clue 1",
            &[
                "am I winning",
                "a little clue",
                "give me a small hint",
                "who is winning",
                "can I still win?",
                "am I losing",
                "is there a winning move",
                "is this a good position",
            ],
        ),
        ("clue", &["give me a clue", "another clue please", "I'm stuck, give me a nudge"]),
        (
            "judge",
            &[
                "is that a good move",
                "was that good?",
                "does that win",
                "was my last move a good move",
                "should I do it",
            ],
        ),
        ("judge bad", &["was that a mistake", "is that a bad move?"]),
        (
            "judge 2.3",
            &[
                "should I take 3 from pile 2",
                "is taking three from pile two a good move",
                "would I win if I take 3 from pile 2",
                "is 2.3 good?",
            ],
        ),
        (
            "1.1",
            &["do it", "ok, play that", "yes do it", "go ahead", "make that move", "go for it"],
        ),
        (
            "explain strategy",
            &[
                "what is the strategy",
                "what's the trick",
                "explain the strategy",
                "how do I always win",
            ],
        ),
        (
            "explain wythoff strategy",
            &["what is the strategy for wythoff", "how do I win at wythoff"],
        ),
        ("explain working", &["show me the maths", "explain with nimbers", "explain the working"]),
        ("review", &["how could I have won", "what should I have played"]),
        ("nimber 1 2 3", &["who wins with piles 1 2 3"]),
    ];
    let after = |line| said(&format!("new kayles 3 5 7\npreview 1.1\n{line}"));
    for (command, sentences) in cases {
        let expected = after(command);
        sentences.iter().for_each(|sentence| assert_eq!(after(sentence), expected, "{sentence}"));
    }
}

#[test]
fn judge_answers_about_the_move_that_is_meant() {
    for (lines, start) in [
        ("judge 2.3", "No. If you take 3 from pile 2,"),
        ("preview 3.1\njudge", "Yes. If you take 1 from pile 3,"),
        ("preview 3.1\n2.3\njudge", "No. You took 3 from pile 2,"),
        ("2.3\nwas that a mistake", "Yes. You took 3 from pile 2, and that loses"),
        ("judge take 1\npile 2", "Yes. If you take 1 from pile 2,"),
        ("new 2\n1.1\njudge", "Yes. You took 1"),
        ("judge", "There is no move to judge"),
        ("preview 3.1\n2.3\ndo it", "No move is waiting"),
    ] {
        assert!(said(lines).starts_with(start), "{lines}: {}", said(lines));
    }
}

#[test]
fn explain_gives_the_idea_and_keeps_the_nimbers_for_those_who_ask() {
    for (position, idea) in [
        ("wythoff 7 10", "leaves a safe pair, 6 and 10"),
        ("misere wythoff 2 5", "0 and 1; 2 and 2; 3 and 5"),
        ("fibonacci 20", "20 splits into 13, 5 and 2"),
        ("subtract 1,3,4 20", "or 2 more than a multiple.\nThose are 0, 2, 7, 9 and so on"),
        ("misere subtract 1,2,3 21", "1 more than a multiple of 4"),
        ("kayles 12", "copy each move"),
        ("kayles 4 6 9", "count as 1, 3 and 4"),
        ("cram 4x4", "half turn"),
        ("chomp 4 4 4 4", "an L with equal arms of 3"),
        ("chomp 5 5", "rows of 5 and 4"),
        ("chomp 5 5 5", "No simple idea is known"),
        ("chomp 5 5 3", "The winning reply is to eat"),
    ] {
        let reply = said(&format!("explain {position}"));
        assert_has(&reply, idea);
        assert!(!reply.contains("options"), "{reply}");
    }
    assert_has(&said("explain wythoff 7 10 working"), "The 24 options have nimbers 0 to 14");
}

#[test]
fn a_review_gives_the_idea_and_the_reply() {
    let review = said("new wythoff\ntake 3 from pile 2\nreview");
    for part in ["7 and 7, which is not a safe pair", "reply is to take 7 from both", "4 and 7"] {
        assert_has(&review, part);
    }
    assert!(!review.contains("from its start"), "{review}");
    assert_has(&said("new chomp\neat row 2 column 4\nreview"), "No simple idea is known");
    assert_has(&said("opponent hard\nnew 1 2 3\n1.1\nresign\nreview"), "type new second");
    assert_has(&said("opponent hard\nnew 3 5 7 second\nresign\nreview"), "type new first");
}

#[track_caller]
fn assert_said(cases: &[(&str, &str)]) {
    for (lines, words) in cases {
        assert_has(&format!("{lines}: {}", said(lines)), words);
    }
}

#[test]
fn a_question_is_about_the_game_in_hand() {
    assert_said(&[
        ("new wythoff 4 6\nis 3 and 5 safe", "You face a safe pair, 3 and 5"),
        ("new wythoff 4 6\nis 3 and 5 a safe pair", "You face a safe pair, 3 and 5"),
        ("new wythoff 4 6\nis 3 5 winning", "The player to move loses"),
        ("new wythoff 4 6\nwhat are the safe pairs", "1 and 2; 3 and 5"),
        ("new the 21 game\nis 17 safe", "17, which is 1 more than a multiple of 4: a safe pile"),
        ("new the 21 game\nwhich piles are losing", "1 more than a multiple of 4"),
        ("new the 21 game\nis 2 good", "No. If you take 2"),
        ("new the 21 game\nis 3 ok", "No. If you take 3"),
        ("new the 21 game\nwould 2 win", "No. If you take 2"),
        ("new kayles 10\nwould 5 and 6 win", "Yes. If you knock down pins 5 and 6"),
        ("new kayles 10\nwhat about pin 1", "Preview: knock down pin 1"),
        ("new wythoff 4 6\ndoes 3 and 5 win", "The player to move loses"),
        ("new nim 4 + kayles 4\nis 3 and 5 safe", "not understood"),
        ("new mock turtles\nteach me this game", "no tour"),
    ]);
}

#[test]
fn a_move_is_judged_in_any_words_that_would_play_it() {
    assert_said(&[
        ("new chomp 3x3\nshould I eat b2", "Yes. If you eat"),
        ("new chomp 3x3\nis b2 a good move", "Yes. If you eat"),
        ("new notakto\nshould I mark b2", "Yes. If you"),
        ("new notakto\nshould I go in the middle", "Yes. If you"),
        ("new cram 3x4\nshould I remove b2 and c2", "Yes. If you remove"),
        ("new cram 3x4\nis b2 c2 a good move", "Yes. If you remove"),
        ("new mock turtles\nshould I turn coins 3 and 9", "If you turn coins 3 and 9"),
        ("new nim 4 + kayles 4\nshould I knock down pin 2", "pin 2, in part 2"),
        ("new nim 4 + kayles 4\nshould I take 2 from the nim pile", "2 from pile 1, in part 1"),
        ("new wythoff\nwould it be bad to take 1 from both", "Yes. If you take 1 from both"),
        ("is taking 2 from pile 1 any good", "No. If you take 2 from pile 1"),
        ("should I take 1\npile 2", "Yes. If you take 1 from pile 2"),
    ]);
}

#[test]
fn why_is_about_the_mistake_that_was_just_told() {
    assert_said(&[
        ("new 2 5\njudge 2.1\nwhy not", "leaves piles 2, 4.\nThe winning reply is to take 2 from"),
        ("tour\ns\n2.3\n2.1\nwhy", "leaves piles 2, 4.\nThe winning reply is to take 2 from"),
        (
            "new wythoff\n2.3\nwas that good\nwhy",
            "not a safe pair.\nThe winning reply is to take 7",
        ),
        ("judge 2.3\nhint\nwhy", "The player to move wins"),
        (
            "new misere subtract 1,2,3 1\n1\nwhy",
            "last loses.\nAgainst best play, this game was lost",
        ),
    ]);
}

#[test]
fn an_idea_fits_its_position_and_holds_the_move_back() {
    assert_said(&[
        ("new nim 5 + kayles 4\nclue 2", "Each pile of Kayles counts"),
        ("new nim 5 + kayles 4\nclue 2", "A pile of Nim counts as its own size"),
        ("new lasker 3 5 9\nclue 2", "Piles of 1 to 5 count as 1, 2, 4, 3, 5"),
        ("new kayles 1\nwhat is the strategy", "Rows of 1 to 5 count as"),
        ("new chomp 1x4\nclue 2", "Leave only the poison"),
        ("new cram 2x3\nclue 4", "rows 0 and 1, column 1"),
        ("new kayles 3\nclue 3", "Try a move in your head"),
        ("new kayles 1 2\nclue 3", "Look among pins 3 and 4"),
        ("new fibonacci 20\nclue 3", "fits in 20 is 13. Go on"),
    ]);
    assert!(!Home::new().text("2.3\nreview start\nnext\nreview 1\n1.1").contains("imber"));
}

#[test]
fn a_newcomers_sentences_are_understood() {
    let tour = "tour\ns\n2.3";
    for (setup, sentence, command) in [
        ("", "hint without the answer", "clue"),
        ("", "just a hint not the move", "clue"),
        ("", "help me but don't tell me the answer", "clue"),
        ("", "i dont know", "clue"),
        ("", "which pile should I look at", "clue 3"),
        ("", "this is boring", "good game"),
        ("2.3", "who took what", "history"),
        ("2.3", "did i do it right", "judge"),
        ("new cram", "whats left of b1", "square around b1"),
        (tour, "what do i press", "tour simpler"),
        (tour, "help me", "tour simpler"),
        (tour, "make them the same", "tour simpler"),
        (tour, "i give up", "tour simpler"),
        (tour, "whats the dot for", "help typing"),
        (tour, "what does 2.3 mean", "preview 2.3"),
        (tour, "can i take all of them", "rules"),
        (tour, "i cant see the sticks", "status"),
        (tour, "just tell me", "hint"),
        (tour, "yay", "good game"),
        (tour, "say it slower", "set rate slower"),
        (tour, "am i done", "tour progress"),
        (tour, "how much more is there", "tour progress"),
        (tour, "can i play a real game now", "tour stop"),
    ] {
        let after = |line| said(&format!("{setup}\n{line}"));
        assert_eq!(after(sentence), after(command), "{sentence}");
    }
}

#[test]
fn a_drill_hints_with_the_idea() {
    assert_has(&said("drill wythoff\nhint"), "safe pair");
    for game in ["kayles", "cram", "chomp", "fibonacci", "notakto"] {
        let drill = Home::new().text(format!("drill {game} 5\n{}", "hint\nskip\n".repeat(3)));
        assert!(!drill.contains("imber"), "{drill}");
    }
}

#[test]
fn a_script_has_its_own_idea_and_never_a_namesakes() {
    let (home, options) = (Home::new(), "fn options(s) { multiples(s, [[1, 0], [0, 1]]) }");
    let last = |lines: &str| text(&home.last(format!("use wythoff.rhai\n{lines}"))).to_owned();
    home.write("wythoff.rhai", format!("{options} fn glue(a, b) {{}}"));
    assert_has(&last("explain wythoff 3 5"), "No simple idea is known");
    home.write("wythoff.rhai", format!("{options} fn clue(s) {{ `Match the ${{s[0]}}.` }}"));
    assert_has(&last("new wythoff 3 5\nclue\nclue"), "Match the 3.");
    assert_has(&last("new wythoff 3 5\nwhat is the strategy"), "Match the 3.");
    home.write("wythoff.rhai", format!("{options} fn clue(s) {{ 7 }}"));
    assert_has(&last("new wythoff 3 5\nclue 2"), "clue must return a string");
    assert_has(&last("explain wythoff 3 5"), "The player to move wins");
}

#[test]
fn a_clue_speaks_of_splitting_only_where_some_move_does_not_split() {
    assert!(!said("new grundy 12\nclue 3").contains("splits the pile"));
    assert_has(&said("new kayles 10\nclue 3"), "splits the pile");
}

#[test]
fn a_named_position_is_explained_with_the_way_to_its_nimbers() {
    assert!(said("explain kayles 10").ends_with("For the nimbers, add the word working."));
}

#[test]
fn why_after_a_miss_is_about_that_question_and_not_the_next() {
    let replies = Home::new().json("drill\nskip\nwhy");
    let asked =
        Home::new().last(format!("nimber {}", replies[0]["game"]["position"].as_str().unwrap()));
    assert_has(text(&replies[2]), "The last question was");
    assert_eq!(replies[2]["nimber"], asked["nimber"]);
}
