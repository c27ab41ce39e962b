//! Every word and sign of a line is used, or the line changes nothing and the word is named.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::support::{Home, assert_has, text};

const NIM: &str = "opponent human\nnew 5 3 2\n";

fn reply(setup: &str, line: &str) -> Value {
    Home::new().last(format!("{setup}{line}"))
}

#[track_caller]
fn assert_mean(setup: &str, pairs: &[(&str, &str)]) {
    for (line, typed) in pairs {
        let meant = reply(setup, typed);
        assert_eq!(meant["ok"], true, "{typed}: {meant}");
        assert_eq!(reply(setup, line), meant, "{line}");
    }
}

#[track_caller]
fn assert_refused(setup: &str, pairs: &[(&str, &str)]) {
    for (line, words) in pairs {
        let refused = reply(setup, line);
        assert_eq!(refused["ok"], false, "{line}: {refused}");
        assert_eq!(refused["game"], reply(setup, "status")["game"], "{line}");
        assert_has(text(&refused), words);
    }
}

#[test]
fn a_move_is_read_alike_whatever_its_verb() {
    for verb in ["take", "remove", "grab", "I took"] {
        let lines =
            ["1 from the 3 stick pile", "one from the 3-stick heap", "1 from the pile of 3"];
        lines.iter().for_each(|rest| assert_mean(NIM, &[(&format!("{verb} {rest}"), "2.1")]));
    }
    assert_mean(NIM, &[("two full stop three", "2.3"), ("two period three", "2.3")]);
}

#[test]
fn a_move_that_is_taken_back_is_not_played() {
    for ending in ["stop", "cancel", "hang on", "my mistake", "no", "that's wrong", "scrap that"] {
        assert_refused(NIM, &[(&format!("take two from pile three, {ending}"), "")]);
    }
    assert_refused(NIM, &[("take two from pile three, stop", "\"stop\"")]);
}

#[test]
fn pins_are_found_by_their_place() {
    assert_mean(
        "opponent human\nnew kayles 10\n",
        &[
            ("knock out the leftmost pin", "1.1 at 1"),
            ("take the two middle pins", "1.2 at 5"),
            ("hit the second to last pin", "1.1 at 9"),
            ("knock down the last two pins", "1.2 at 9"),
        ],
    );
}

#[test]
fn no_detail_of_a_sentence_is_dropped() {
    assert_mean(
        NIM,
        &[
            ("take another one from the third pile", "3.1"),
            ("take half of the third pile", "3.1"),
            ("take two, no, three from pile one", "1.3"),
            ("begin a three game series", "new best of 3"),
            ("start a game under normal play", "new normal"),
            ("what's the value of a row of 17 pins", "nimber kayles 17"),
            ("when do the kayles values start repeating", "period kayles"),
            ("2.1\nundo\ncancel that undo", "2.1\nundo\nredo"),
        ],
    );
    let lines = [
        "without playing it, try one from pile two",
        "take half of the first pile",
        "take the same from each, three",
    ];
    lines.iter().for_each(|line| assert_refused(NIM, &[(line, "")]));
}

#[test]
fn a_sound_alike_is_a_number_only_where_one_is_needed() {
    assert_mean(
        NIM,
        &[
            ("nimber for 1 2 3", "nimber 1 2 3"),
            ("nimber 3 4 5 too", "nimber 3 4 5"),
            ("what is the nimber of 3 4 5 for me", "nimber 3 4 5"),
            ("nimber cram for by for", "nimber cram 4x4"),
            ("take to from pile won", "1.2"),
            ("take 2 from pile 1 too", "1.2"),
            ("pile to", "pile 2"),
            ("nimber 3 for 5\nyes", "nimber 3 4 5"),
            ("nimber kayles 1 to 10\nyes", "sequence kayles 10"),
        ],
    );
    assert_refused(
        NIM,
        &[
            ("nimber 3 for 5", "Is \"for\" the number 4?"),
            ("play 3 too", "\"too\""),
            ("new for 5 6", "Is \"for\" the number 4?"),
            ("nimber kayles 1 to 10", "For sequence kayles 10, say yes."),
        ],
    );
}

#[test]
fn a_number_goes_with_the_words_beside_it() {
    assert_mean(
        "",
        &[
            ("match easy hard on 3 5 7 for 10", "match easy hard 10 on 3 5 7"),
            ("match easy against hard on 3 5 7, ten games", "match easy hard 10 on 3 5 7"),
            (
                "tournament easy medium hard on 1 2 for 4 games",
                "tournament easy medium hard 4 on 1 2",
            ),
            ("nimber subtract 1, 3 and 4 21", "nimber subtract 1,3,4 21"),
            ("nimber grid 0000110011000001", "nimber grid 0000/1100/1100/0001"),
            (
                "what is the nimber of subtract one, three and four, with 21",
                "nimber subtract 1,3,4 21",
            ),
        ],
    );
    assert_eq!(reply("", "nimber subtract 1, 3 and 4 21")["outcome"], "loss");
}

#[test]
fn a_sign_or_a_word_with_no_use_is_named() {
    assert_refused(
        NIM,
        &[
            ("nimber 1 - 5", "\"-\""),
            ("nimber 3 4 5 #2", "\"#2\""),
            ("nimber hex 0.3F? 8", "\"?\""),
            ("what is the nimber of 3 4 5 squared", "\"squared\""),
            ("status banana", "\"banana\""),
            ("what is the blooming score", "\"blooming\""),
            ("2.3 *", "\"*\""),
            ("match easy hard 10 twice", "\"twice\""),
        ],
    );
}

#[test]
fn the_losing_positions_can_be_exported() {
    let home = Home::new();
    assert_has(&home.text("table wythoff 5 5 losing to l.csv"), "Saved 5 losing positions");
    assert_eq!(
        home.read("l.csv"),
        "first,second,rule\n0,0,normal\n1,2,normal\n2,1,normal\n3,5,normal\n5,3,normal\n"
    );
}

#[test]
fn a_call_for_help_gets_the_help_that_fits() {
    assert_mean(
        "2.3\n",
        &[
            ("stop talking so much", "set wording brief"),
            ("I can't hear you", "set volume louder"),
            ("use a different voice", "set voice"),
            ("why did I lose", "review"),
            ("this is too hard", "opponent easy"),
            ("opponent hard\nthis is too hard", "opponent medium"),
            ("drill\nthis is too hard", "drill\nhint"),
            ("I didn't mean to do that", "undo"),
            ("I don't understand the rules", "rules"),
        ],
    );
    assert_eq!(text(&reply("", "thank you")), "You are welcome.");
}

/// With no engine to be found, so that the machine's own speech is left alone.
#[cfg(target_os = "linux")]
#[test]
fn not_hearing_turns_speech_on() {
    let home = Home::new();
    let mut command = home.command(&[]);
    let nowhere = format!("unix_socket:{}", home.path().join("no-speech").display());
    command.env("PATH", home.path()).env("SPEECHD_ADDRESS", nowhere);
    let output = crate::support::feed(command, b"speech off\nI can't hear you\nset speech\n");
    assert_has(&String::from_utf8_lossy(&output.stdout), "The speech setting is on.");
}

#[test]
fn what_is_not_understood_gets_things_to_say_that_work() {
    for (setup, lines) in [
        ("", &["hint", "rules", "2.3"][..]),
        ("resign\n", &["new game", "review", "score"]),
        ("drill\n", &["hint", "skip", "stop"]),
        ("tour\n", &["tour", "skip", "stop"]),
        ("2.3\nreview move 1\n", &["next", "back", "resume"]),
        ("explore 3 5\n", &["status", "resume", "2.3"]),
    ] {
        let refused = reply(setup, "xyzzy plugh quux");
        assert!(text(&refused).len() < 100, "{refused}");
        for line in lines {
            assert_has(text(&refused), line);
            assert_eq!(reply(setup, line)["ok"], true, "{setup}{line}");
        }
    }
}

/// Each with the lines that set it up.
const VALID: &[(&str, &str)] = &[
    (NIM, "2.3"),
    (NIM, "1 2"),
    (NIM, "take 2 from pile 1"),
    (NIM, "pile 1 take 3"),
    (NIM, "leave one in the biggest heap"),
    (NIM, "pile 2"),
    (NIM, "preview 1.2"),
    (NIM, "play 3"),
    (NIM, "new normal 4 5 6 second"),
    (NIM, "let's play kayles with 9 pins"),
    ("opponent human\nnew kayles 12\n", "1.2 at 4"),
    ("opponent human\nnew cram 4x4\n", "1.2 down"),
    ("opponent human\nnew wythoff 3 5\n", "take 2 from both piles"),
    ("opponent human\nnew nim 3 + kayles 5\n", "part 2: 1.1"),
    ("explore grid 3x3\n", "toggle 1.1"),
    ("", "nimber 3 4 5"),
    ("", "nimber misere kayles 7 + nim 3"),
    ("", "nimber subtract 1,3,4 21"),
    ("", "nimber hex 0.3F 8"),
    ("", "nimber cram 3 by 4"),
    ("", "what is the nimber of three four five"),
    ("", "moves 1 2"),
    ("", "sequence kayles 12"),
    ("", "table wythoff 4 4 losing"),
    ("", "period subtract 1,2"),
    ("", "census 2x3"),
    ("", "match easy hard 10 on 3 5 7"),
    ("", "set rate 30"),
];

const STRAYS: &[&str] = &[
    "banana", "squared", "stop", "cancel", "not", "or", "to", "too", "for", "won", "ate", "the",
    "and", "of", "um", "half", "twice", "-", "#", "?", "!", "*", "/", "%", "&", "=", "~", "(", "^",
    ":", ";", "...", "#2", "$",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_stray_word_or_sign_never_gives_another_answer_in_silence(
        (setup, line) in select(VALID),
        stray in select(STRAYS),
        place in any::<prop::sample::Index>(),
    ) {
        let mut words: Vec<_> = line.split(' ').collect();
        // At the very start, a number sign makes a comment.
        words.insert(1 + place.index(words.len()), stray);
        let (found, meant) = (reply(setup, &words.join(" ")), reply(setup, line));
        prop_assert_eq!(&meant["ok"], true);
        if found["ok"] == true {
            prop_assert_eq!(found, meant, "{}", words.join(" "));
        } else {
            prop_assert_eq!(&found["game"], &reply(setup, "status")["game"]);
        }
    }
}
