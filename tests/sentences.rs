//! Plain sentences, at the piped prompt. All of them here are model-written.

use crate::support::{Home, assert_has, text};

const NIM: &str = "opponent human\nnew 4 5 7\n1.1\n";

/// The reply to the last of the lines, and the status and the history after it.
fn outcome(setup: &str, lines: &str) -> [String; 3] {
    let replies = Home::new().json(format!("{setup}{lines}\nstatus\nhistory\n"));
    let last: &[_; 3] = replies.last_chunk().unwrap();
    last.each_ref().map(|reply| text(reply).to_owned())
}

#[track_caller]
fn assert_mean(setup: &str, pairs: &[(&str, &str)]) {
    for (sentence, typed) in pairs {
        assert_eq!(outcome(setup, sentence), outcome(setup, typed), "{sentence}");
    }
}

#[test]
fn a_pile_is_named_by_its_number_its_place_or_its_size() {
    assert_mean(
        NIM,
        &[
            ("I'll take two from the last pile", "3.2"),
            ("Leave one in the 3rd heap.", "3.6"),
            ("take all but two from the middle one", "2.3"),
            ("Take for from pile too", "2.4"),
            ("four from the seven", "3.4"),
            ("I want all of the biggest pile.", "3.7"),
            ("Go to pile two and take out three.", "2.3"),
            ("Could you empty the smallest pile, please?", "1.3"),
            ("Three from pile one, sorry, I mean two from pile one.", "1.2"),
            ("Oh no, take one from the biggest pile", "3.1"),
        ],
    );
}

#[test]
fn each_kind_of_game_has_its_own_words() {
    assert_mean(
        "new kayles 12\n",
        &[("knock down pins three and four", "1.2 at 3"), ("Just pin seven.", "1.1 at 7")],
    );
    assert_mean(
        "new cram 4x4\n",
        &[
            ("Put one vertically at row 0, column 3.", "0.3 1.3"),
            ("cover the first two squares of the top row", "0.0 0.1"),
        ],
    );
    assert_mean("new chomp 4x5\n", &[("I'll eat row two, column three", "2.3")]);
    assert_mean("new wythoff 5 7\n", &[("four off both", "take 4 from both piles")]);
}

#[test]
fn questions_and_requests_run_their_commands() {
    assert_mean(
        NIM,
        &[
            ("Whose turn is it?", "status"),
            ("How many have we got in the third one?", "pile 3"),
            ("what's the number of three comma four comma five", "nimber 3 4 5"),
            ("What if I take two from pile one?", "preview 1.2"),
            ("What if I emptied the first pile?", "preview 1.3"),
            ("how do I undo", "help undo"),
            ("That's not what I said, undo it.", "undo"),
            ("let's play Chomp", "new chomp"),
            ("play against hard", "opponent hard"),
            ("save this game as Monday", "save monday"),
            ("Save my game, and call it Friday.", "save friday"),
            ("I quit this round", "resign"),
            ("Draw the board so my dad can see it.", "show"),
        ],
    );
    assert_mean(
        "",
        &[("New game, but you start.", "new second"), ("I want you to start a new game", "new")],
    );
}

#[test]
fn a_question_a_negation_or_a_choice_changes_nothing() {
    let [_, before @ ..] = outcome(NIM, "status");
    for sentence in [
        "don't take two",
        "Don't take two from pile one.",
        "never undo that",
        "should I resign",
        "Can I take two from the last pile?",
        "How do I start a new game?",
        "pile one or pile two",
        "take two from pile one or three from pile two",
        "take two from the last pile, no wait",
        "take two from the last pile, just kidding",
        "If I lose, start a new game.",
        "Did you take two from pile one?",
        "I do not give up",
        "tournament nobody, easy, hard",
        "Mom, I'm playing the stick game.",
        "Take two, actually make it three, from pile two.",
        "Make it four from pile three instead.",
    ] {
        let [_, after @ ..] = outcome(NIM, sentence);
        assert_eq!(after, before, "{sentence}");
    }
}

#[test]
fn half_a_move_gets_a_question_that_the_next_line_answers() {
    assert_has(&outcome(NIM, "I'll grab two")[0], "which pile?");
    assert_mean(
        NIM,
        &[
            ("I'll grab two\nthe last one", "3.2"),
            ("I'll grab two\n3", "3.2"),
            ("let me take some from the middle pile\nfour", "2.4"),
            ("Can I take two from the last pile?\nyes", "3.2"),
            // Any other line is no answer, and closes the question.
            ("I'll grab two\n2.1", "2.1"),
        ],
    );
    assert_has(&outcome(NIM, "should I resign\nno")[0], "Nothing has changed.");
}

#[test]
fn a_sentence_that_is_not_understood_is_given_the_nearest() {
    assert_has(&outcome(NIM, "what is the cricket score")[0], "For score, say yes.");
    assert_has(&outcome(NIM, "juggle two from pile one")[0], "For 1.2, say yes.");
}

#[test]
fn a_take_from_several_piles_is_refused_as_that() {
    for line in ["one from each pile", "take 2 from both piles"] {
        assert_has(&outcome(NIM, line)[0], "A move here takes from one pile only");
    }
}

#[test]
fn code_and_paths_are_never_rewritten() {
    let home = Home::new();
    assert_has(text(&home.last("eval \"take to from pile for\"\n")), "take to from pile for");
    home.write("take two.rhai", "say(\"ran\");");
    assert_has(text(&home.last("run take two.rhai\n")), "ran");
}

#[test]
fn a_name_in_a_sentence_is_read_however_it_is_spelled() {
    for (sentence, name) in [
        ("please save the game as Zoe\u{308}", "zoë"),
        ("please save the game as नमस्ते", "नमस्ते"),
        ("Save this game as Monday, please.", "monday"),
        ("save as \"yes please\"", "yes please"),
        ("save yes please", "yes please"),
    ] {
        assert_eq!(outcome(NIM, sentence)[0], format!("Saved the game as {name}."));
    }
}
