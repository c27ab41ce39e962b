//! The real model, on what espeak-ng says.

use std::process::Command;
use std::sync::LazyLock;

use super::*;
use crate::app::{App, Options};
use crate::listen::wav;
use crate::message::listen::Confidence;

const VOICES: [&str; 4] = ["en-us", "en-gb", "en-gb-x-rp", "en-us+f2"];

static RECOGNIZER: LazyLock<Recognizer> = LazyLock::new(|| {
    let folder = std::env::var_os("NIMVOX_TEST_MODEL").expect("NIMVOX_TEST_MODEL is not set");
    Recognizer::load(folder.as_ref()).unwrap()
});

/// The request as it would be typed, or what came in its place.
pub(super) fn told(heard: Heard) -> String {
    match heard {
        Ok(Spoken { request, confidence: Confidence::Doubtful }) => {
            format!("doubt: {request}")
        }
        Ok(spoken) => spoken.request.to_string(),
        Err(ListenFault::NotUnderstood(words)) => format!("not understood: {words}"),
        Err(other) => format!("{other:?}"),
    }
}

pub(super) fn now() -> Snapshot {
    App::start(&Options::new(crate::render::plot_labels)).published.get()
}

fn spoken(voice: &str, words: &str) -> Vec<f32> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut espeak = Command::new("espeak-ng");
    espeak.env("PULSE_SERVER", "unix:/nonexistent").args(["-v", voice, "-s", "150", "-w"]);
    assert!(espeak.arg(file.path()).arg(words).status().unwrap().success());
    wav::read(file.path()).unwrap()
}

fn hear(samples: &[f32], wake: Wake) -> String {
    told(RECOGNIZER.hear(samples, wake, &now(), &|| false))
}

#[test]
fn a_missing_model_is_told_from_a_damaged_one() {
    let folder = tempfile::tempdir().unwrap();
    let fault = || Recognizer::load(folder.path()).err();
    assert_eq!(fault(), Some(ModelFault::Missing("model.safetensors")));
    std::fs::write(folder.path().join("model.safetensors"), "junk").unwrap();
    assert_eq!(fault(), Some(ModelFault::Damaged("model.safetensors")));
}

#[test]
#[ignore = "needs the speech model and espeak-ng"]
fn commands_sentences_answers_and_illegal_moves_are_heard() {
    for (words, line) in [
        ("take three from pile two", "2.3"),
        ("four point nine", "4.9"),
        ("two three", "2.3"),
        ("I'll take two from the last pile", "3.2"),
        ("whose turn is it", "status"),
        ("stop listening", "listen off"),
        ("yes", "yes"),
        ("no", "no"),
        ("three", "3"),
    ] {
        assert_eq!(hear(&spoken("en-us", words), Wake::Optional), line, "{words}");
    }
}

#[test]
#[ignore = "needs the speech model and espeak-ng"]
fn the_wake_phrase_is_heard_in_every_voice() {
    for voice in VOICES {
        let heard =
            |words| hear(&spoken(voice, &format!("{WAKE_PHRASE}, {words}")), Wake::Required);
        assert_eq!(heard("take one from pile three"), "3.1", "{voice}");
        assert_eq!(heard("stop listening"), "listen off", "{voice}");
    }
    assert_eq!(hear(&spoken("en-us", WAKE_PHRASE), Wake::Required), "not understood: ");
}

#[test]
#[ignore = "needs the speech model and espeak-ng"]
fn commands_replies_and_like_sounds_do_not_wake_it() {
    let talk =
        ["take two from pile one", "Computer took 3 from pile 2", "someone says undo", "status"];
    for (voice, words) in VOICES.into_iter().zip(talk) {
        assert_eq!(hear(&spoken(voice, words), Wake::Required), "Silence", "{words}");
    }
}

#[test]
#[ignore = "needs the speech model and espeak-ng"]
fn what_is_no_command_gives_no_line() {
    for words in ["don't take two from pile one", "the kettle is boiling"] {
        let heard = hear(&spoken("en-us", words), Wake::Optional);
        assert!(heard.starts_with("not understood"), "{words}: {heard:?}");
    }
    let beep: Vec<_> =
        (0..RATE).map(|at| if at < RATE / 4 { (at as f32).sin() } else { 0.0 }).collect();
    assert_eq!(hear(&beep, Wake::Optional), "Silence");
    assert_eq!(hear(&[], Wake::Optional), "Silence");
    assert_eq!(hear(&vec![0.0; 60 * RATE], Wake::Optional), "TooLong { seconds: 30 }");
    let stopped = RECOGNIZER.hear(&spoken("en-us", "undo"), Wake::Optional, &now(), &|| true);
    assert_eq!(told(stopped), "Stopped");
}
