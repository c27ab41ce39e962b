//! Runs every transcript in the README, the manual and tests/transcripts, and checks that every
//! reply can be spoken. `NIMVOX_BLESS=1` rewrites the replies in them.

#![cfg(unix)]

use serde_json::Value;

use crate::support::pty::Pty;
use crate::support::transcript::{Transcripts, root};
use crate::support::{Home, text};

#[test]
fn transcripts_are_true() {
    let transcripts = Transcripts {
        home: Home::new,
        greeting: |home, arguments| {
            Pty::start(home, arguments).1.trim_end_matches("nim: ").replace('\r', "")
        },
        check_reply: assert_speakable,
    };
    transcripts.run(std::env::var_os("NIMVOX_BLESS").is_some());
}

/// Words that an engine would drop or misread. `typed` allows notation that someone would type.
fn unspeakable(line: &str, typed: bool) -> Vec<&str> {
    let is_bad = |word: &&str| {
        let word = word.trim_matches(['"', '.', ',', ':', ';', '?', '!']);
        let digits_around = |mark| {
            word.split_once(mark).is_some_and(|(a, b): (&str, &str)| {
                a.ends_with(|c: char| c.is_ascii_digit())
                    && b.starts_with(|c: char| c.is_ascii_digit())
            })
        };
        let padded =
            word.len() > 1 && word.starts_with('0') && word.bytes().all(|c| c.is_ascii_digit());
        let notation =
            ['.', ',', '/', 'x'].into_iter().any(digits_around) || word.contains(['_', '+']);
        let odd = |c: char| !c.is_alphanumeric() && !"-'.,/_+".contains(c);
        // A genus is printed as books write it, after the words that say it.
        let is_genus = typed && word.split_once('^').is_some_and(|(g, _)| g.parse::<u64>().is_ok());
        word.contains(odd) && !is_genus
            || padded
            || matches!(word, "misere" | "xor")
            || notation && !typed
    };
    line.split_whitespace().filter(is_bad).collect()
}

#[track_caller]
fn assert_speakable(line: &str, reply: &Value) {
    let speech = reply["speech"].as_str().unwrap();
    assert!(speech.contains(char::is_alphabetic), "{line}: no words in {speech:?}");
    // Code and drawings are asked for, and a script's own text is its own.
    if ["eval", "help eval", "scripts definitions"].iter().any(|code| line.starts_with(code)) {
        return;
    }
    assert_eq!(unspeakable(speech, false), [""; 0], "{line}: {speech}");
    if !line.starts_with("show") && !text(reply).contains("\n1: |") {
        // A canonical form is printed as books write it, after the words that say it.
        let printed = text(reply).split("\nWritten ").next().unwrap();
        assert_eq!(unspeakable(printed, true), [""; 0], "{line}: {}", text(reply));
    }
}

#[test]
fn the_speech_check_catches_what_engines_mangle() {
    for bad in
        ["3 ^ 4", "3 ⊕ 4", "*3", "2.10", "3,400", "011", "10/01", "|||", "misere", "nim>", "4^146"]
    {
        assert_eq!(unspeakable(bad, false).len(), 1, "{bad}");
    }
}

#[test]
fn every_command_with_its_help_and_errors_can_be_spoken() {
    let reference = std::fs::read_to_string(root().join("docs/commands.md")).unwrap();
    let entries: Vec<_> = reference.lines().filter_map(|line| line.strip_prefix("- `")).collect();
    assert!(entries.len() > 40);
    let topics = [
        "typing",
        "games",
        "impartial",
        "mex",
        "nimbers",
        "nim-sum",
        "misère",
        "kayles",
        "levels",
        "roots",
        "octal",
        "chomp",
    ];
    for setup in ["2.3", "explore", "new misère kayles 5 + cram 2x3 + wythoff 1 2", "set brief"] {
        let mut lines: Vec<_> = topics.iter().map(|topic| format!("help {topic}")).collect();
        for entry in &entries {
            let name = entry.split([' ', '`']).next().unwrap();
            let example = entry.split("Example: `").nth(1).and_then(|rest| rest.split('`').next());
            let forms = [
                name,
                example.unwrap_or(name),
                &format!("help {name}"),
                &format!("{name} wrong"),
                &format!("{name} 99"),
            ];
            lines.extend(
                forms
                    .iter()
                    .filter(|form| **form != "quit")
                    .flat_map(|form| [setup.into(), form.to_string()]),
            );
        }
        lines.push("quit".into());
        let replies = Home::new().json(lines.join("\n"));
        assert_eq!(replies.len(), lines.len());
        lines.iter().zip(&replies).for_each(|(line, reply)| assert_speakable(line, reply));
    }
}
