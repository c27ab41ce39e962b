//! The `espeak-ng` program, on a path without speech-dispatcher.

use std::fs;

use super::daemon::{signal, wait_for};
use super::isolated::{expect_levels_to_apply, expect_silence, isolated, long_text, record};
use super::*;
use crate::speech::EngineKind::Espeak;

const PROGRAMS: &[&str] = &["espeak-ng"];

/// This process's children, including any that have exited and not been waited for.
fn children() -> Vec<u32> {
    let own = std::process::id().to_string();
    let child = |entry: fs::DirEntry| {
        let stat = fs::read_to_string(entry.path().join("stat")).ok()?;
        let parent = stat.rsplit_once(") ")?.1.split(' ').nth(1)?;
        let pid = entry.file_name().to_str()?.parse().ok()?;
        (parent == own).then_some(pid)
    };
    let processes = fs::read_dir("/proc").unwrap();
    processes.flatten().filter_map(child).collect()
}

#[test]
fn with_nothing_installed_there_is_no_engine() {
    isolated(&[], |_| {
        Rig::real(Delivery::Interrupt).expect_failure(SpeechFault::NoEngine);
    });
}

#[test]
#[ignore = "needs espeak-ng"]
fn it_speaks_at_the_rate_and_volume_asked() {
    isolated(PROGRAMS, |home| {
        expect_levels_to_apply(home);
    });
}

#[test]
#[ignore = "needs espeak-ng"]
fn options_and_phonemes_are_read_as_text() {
    isolated(PROGRAMS, |home| {
        // A whole sentence gives the same samples on every run, which a single word does not.
        let texts = ["--version", &format!("[[{STATUS}]]"), STATUS];
        let [option, bracketed, plain] = texts.map(|text| record(home, Voice::default(), text));
        assert!(!option.is_empty() && !plain.is_empty());
        assert!(bracketed == plain);
    });
}

#[test]
#[ignore = "needs espeak-ng"]
fn a_voice_is_found_by_each_column_of_the_listing() {
    isolated(PROGRAMS, |home| {
        let american = record(home, named("en-us"), STATUS);
        assert!(american != record(home, Voice::default(), STATUS));
        for name in ["English_(America)", "english (america)", "gmw/en-US", "en_US"] {
            assert!(record(home, named(name), STATUS) == american, "{name}");
        }
        assert!(record(home, named("English_(America)+f3"), STATUS) != american);
    });
}

#[test]
#[ignore = "needs espeak-ng"]
fn an_unknown_voice_falls_back_to_the_default() {
    isolated(PROGRAMS, |home| {
        let usual = record(home, Voice::default(), STATUS);
        let german = record(home, named("de"), STATUS);
        assert!(german != usual);
        for name in ["nobody", "--version", "../en", ""] {
            let before = home.samples().len();
            let rig = Rig::real(Delivery::Queue);
            rig.speaker.set_voice(named(name));
            rig.speaker.say(STATUS);
            rig.speaker.finish();
            assert_eq!(rig.faults.try_recv(), Ok(SpeechFault::UnknownVoice(name.into())));
            assert!(home.samples()[before..] == usual);
        }
    });
}

#[test]
#[ignore = "needs espeak-ng"]
fn finish_leaves_no_child() {
    isolated(PROGRAMS, |home| {
        let rig = Rig::real(Delivery::Interrupt);
        rig.speaker.say(&long_text());
        wait_for("audio", || home.audio_seconds() > 0.0);
        assert_eq!(rig.speaker.state(), State::Speaking(Espeak));
        rig.speaker.finish();
        assert_eq!(children(), [0; 0]);
        expect_silence(home);
        rig.expect_no_fault();
    });
}

#[test]
#[ignore = "needs espeak-ng"]
fn a_killed_or_frozen_child_costs_one_notice() {
    isolated(&["espeak-ng", "mkfifo"], |home| {
        let rig = Rig::real(Delivery::Interrupt);
        rig.speaker.say(&long_text());
        wait_for("audio", || home.audio_seconds() > 0.0);
        assert!(signal(children()[0], "KILL"));
        rig.expect_failure(SpeechFault::Died(Espeak));

        home.jam_audio();
        rig.speaker.set_mode(SoundMode::On);
        rig.speaker.say("hi");
        rig.expect_failure(SpeechFault::Frozen(Espeak));
        assert_eq!(children(), [0; 0]);
    });
}

#[test]
#[ignore = "needs espeak-ng"]
fn no_audio_costs_one_notice() {
    isolated(PROGRAMS, |home| {
        home.remove_audio();
        let rig = Rig::real(Delivery::Interrupt);
        rig.speaker.say(STATUS);
        rig.expect_failure(SpeechFault::NoAudio(Espeak));
    });
}
