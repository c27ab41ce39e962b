//! A real speech-dispatcher with espeak-ng, through the socket or, with the feature, `tts`.

use std::thread;

use super::daemon::wait_for;
use super::isolated::{expect_levels_to_apply, expect_silence, isolated, long_text, record};
use super::*;
use crate::speech::EngineKind;
use crate::speech::engine::PREFERRED as ENGINE;

const PROGRAMS: &[&str] = &["speech-dispatcher"];

fn connected(delivery: Delivery) -> Rig {
    let rig = Rig::real(delivery);
    wait_for("a connection", || rig.speaker.state() != State::Connecting);
    assert_eq!(rig.speaker.state(), State::Speaking(ENGINE));
    rig
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn a_queue_is_received_in_order_and_heard() {
    isolated(PROGRAMS, |daemon| {
        daemon.launch();
        let rig = connected(Delivery::Queue);
        for text in [STATUS, "", ".", ".16 is misère.", "a\0b\n.\nQUIT"] {
            rig.speaker.say(text);
        }
        rig.speaker.finish();
        rig.expect_no_fault();
        assert_eq!(daemon.messages(), [STATUS, ".16 is misère.", "a b . QUIT"]);
        assert!(daemon.is_audible());
        assert!(daemon.audio_seconds() > 5.0);
        // The daemon numbers `important` 1 and `text` 3.
        let priority = if ENGINE == EngineKind::Tts { 1 } else { 3 };
        assert!(daemon.log().contains(&format!("| with priority {priority}")));
    });
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn the_daemon_is_started_and_says_a_long_first_text() {
    isolated(PROGRAMS, |daemon| {
        let text = [STATUS; 3].join(" ");
        record(daemon, Voice::default(), &text);
        assert_eq!(daemon.messages(), [text]);
        assert!(daemon.is_audible());
    });
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn rate_changes_the_length_and_volume_the_loudness() {
    isolated(PROGRAMS, |daemon| {
        daemon.launch();
        expect_levels_to_apply(daemon);
    });
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn voices_are_chosen_by_name_or_language() {
    isolated(PROGRAMS, |daemon| {
        daemon.launch();
        let rig = connected(Delivery::Queue);
        let voices = [Voice::default(), named("welsh"), named("nobody"), named("it")];
        let [usual, by_name, unknown, by_language] = voices.map(|voice| {
            rig.speaker.set_voice(voice);
            let before = daemon.audio_seconds();
            rig.speaker.say(STATUS);
            wait_for("the audio", || daemon.audio_seconds() > before);
            thread::sleep(Duration::from_millis(300));
            daemon.audio_seconds() - before
        });
        let faults: Vec<_> = rig.faults.try_iter().collect();
        assert_eq!(faults, [SpeechFault::UnknownVoice("nobody".into())]);
        // Voices are told apart by how long they take.
        assert!((unknown - usual).abs() < 0.05, "{unknown} against {usual}");
        for seconds in [by_name, by_language] {
            assert!((seconds - usual).abs() > 0.1, "{seconds} against {usual}");
        }
    });
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn silence_and_finish_stop_the_audio() {
    isolated(PROGRAMS, |daemon| {
        daemon.launch();
        let rig = connected(Delivery::Interrupt);
        for stop in [Speaker::silence, Speaker::finish] {
            let (said, before) = (daemon.messages().len(), daemon.audio_seconds());
            rig.speaker.say(&long_text());
            wait_for("the text", || daemon.messages().len() > said);
            thread::sleep(Duration::from_millis(500));
            promptly(|| stop(&rig.speaker));
            wait_for("the audio", || daemon.audio_seconds() > before);
            expect_silence(daemon);
        }
        rig.expect_no_fault();
    });
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn fast_typing_is_no_fault() {
    isolated(PROGRAMS, |daemon| {
        daemon.launch();
        let rig = connected(Delivery::Interrupt);
        for turn in 0..200 {
            // Interruptions are checked most strictly on a new connection.
            if turn % 20 == 0 {
                rig.speaker.set_mode(SoundMode::On);
            }
            rig.speaker.say(STATUS);
            thread::sleep(Duration::from_millis(turn % 23));
            rig.speaker.silence();
        }
        rig.speaker.say("Still here.");
        daemon.wait_for_message("Still here.");
        rig.expect_no_fault();
    });
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn a_frozen_daemon_costs_one_notice() {
    isolated(PROGRAMS, |daemon| {
        daemon.launch();
        let rig = connected(Delivery::Interrupt);
        daemon.freeze();
        promptly(|| rig.speaker.say(STATUS));
        rig.expect_failure(SpeechFault::Frozen(ENGINE));
        promptly(|| rig.speaker.set_mode(SoundMode::On));
        rig.expect_failure(SpeechFault::Frozen(ENGINE));
        daemon.thaw();
        rig.speaker.set_mode(SoundMode::On);
        rig.speaker.say("Back again.");
        daemon.wait_for_message("Back again.");
        rig.expect_no_fault();
    });
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn a_killed_daemon_costs_one_notice_and_is_started_again() {
    isolated(PROGRAMS, |daemon| {
        daemon.launch();
        let rig = connected(Delivery::Interrupt);
        rig.speaker.say(&long_text());
        daemon.wait_for_message("777");
        daemon.kill();
        promptly(|| rig.speaker.say(STATUS));
        rig.expect_failure(SpeechFault::Died(ENGINE));
        rig.speaker.set_mode(SoundMode::On);
        rig.speaker.say("Back again.");
        daemon.wait_for_message("Back again.");
        rig.expect_no_fault();
    });
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn no_audio_is_noticed_at_the_first_interruption() {
    isolated(PROGRAMS, |daemon| {
        daemon.remove_audio();
        daemon.launch();
        let rig = connected(Delivery::Interrupt);
        rig.speaker.say(STATUS);
        daemon.wait_for_message(STATUS);
        for _ in 0..5 {
            thread::sleep(Duration::from_millis(200));
            rig.speaker.say(STATUS);
        }
        rig.expect_failure(SpeechFault::NoAudio(ENGINE));
    });
}

#[test]
#[ignore = "needs speech-dispatcher"]
fn no_audio_ends_the_wait_for_a_queue() {
    isolated(PROGRAMS, |daemon| {
        daemon.remove_audio();
        daemon.launch();
        let rig = connected(Delivery::Queue);
        let start = Instant::now();
        rig.speaker.say(&long_text());
        rig.speaker.say(STATUS);
        rig.speaker.finish();
        let faults: Vec<_> = rig.faults.try_iter().collect();
        assert_eq!(faults, [SpeechFault::NoAudio(ENGINE)]);
        assert!(start.elapsed() < REQUEST_TIMEOUT);
    });
}
