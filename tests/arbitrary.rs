//! Arbitrary lines, positions and files.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::support::invariants;

const WORDS: &str = "nim grid cram kayles dawson octal subtract misere normal + / x . , : - 0 1 2 3 7 \
    0.77 4.3 11/10 2x3 9223372036854775807 99999999999999999999 take from pile all at part become right \
    down row column two to for hundred new this second random undo redo resign play preview toggle fill \
    clear restore tour drill none next status last show help score reset save retry \
    i the pin pins first last leave but both and what if yes no mean comma split into \" é ３ \u{1b} \u{feff}";

const LINES: [&str; 21] = [
    "explore",
    "resume",
    "pick 3",
    "undo",
    "redo",
    "play 1",
    "1.1",
    "1.0",
    "2.1 at 2",
    "tour",
    "drill",
    "resign",
    "new kayles 5 6",
    "new cram 2x3 + nim 2",
    "part 2: 1.1",
    "new grundy 9",
    "hint",
    "review",
    "retry",
    "run losing",
    "use chomp",
];

fn line() -> impl Strategy<Value = String> {
    let word = (select(WORDS.split(' ').collect::<Vec<_>>()), select(vec![" ", " ", ""]));
    let words = prop::collection::vec(word.prop_map(|(word, gap)| [word, gap].concat()), 0..7);
    prop_oneof![4 => words.prop_map(|words| words.concat()), 4 => select(&LINES[..]).prop_map(String::from), 1 => ".*"]
}

/// A line that needs the solver or a computer opponent.
fn solver_line() -> impl Strategy<Value = String> {
    const PLAYER: &str = "(easy|medium|hard|human|greedy|perfect|monte_carlo)";
    let before_position = prop_oneof![
        4 => "(nimber|moves|explain|explore|new)",
        1 => ("(match|tournament|audit)", PLAYER, PLAYER).prop_map(|(command, first, second)| match &*command {
            "match" => format!("match {first} {second} 2 on"),
            "tournament" => format!("tournament {first} {second} easy 2 on"),
            _ => format!("audit {first} on"),
        }),
    ];
    prop_oneof![
        4 => (before_position, position()).prop_map(|(start, position)| format!("{start} {position}")),
        2 => PLAYER.prop_map(|name| format!("opponent {name}")),
        1 => "(sequence|period) (nim|kayles|grundy|octal [04]\\.[0-7]{1,3}|subtract [1-9],[0-9]{1,9}) [0-9]{0,12}",
        1 => "(census|maximal) (grid |cram )?[0-8]x[0-8]",
    ]
}

fn position() -> impl Strategy<Value = String> {
    let part = prop_oneof![
        "(nim |kayles |dawson |octal [04]?\\.[0-8]{1,3} |subtract [0-9](, ?[0-9]){0,2} )?[0-9]{1,2}([ ,][0-9]){0,3}",
        "(grid|cram) ([0-9]x[0-9]|([01]{3}/){1,3}[01]{0,3})",
        "(wythoff|chomp|grundy) [0-9]{1,2}( [0-9])?",
        line(),
    ];
    prop::collection::vec(part, 1..3).prop_map(|parts| parts.join(" + "))
}

const FILES: [&[u8]; 3] = [
    include_bytes!("data/version-1/saves/sum.jsonl"),
    include_bytes!("data/version-1/running/game-1.jsonl"),
    include_bytes!("data/version-1/settings.toml"),
];

/// 16-bit mono at 8 kHz, and floats in stereo at 48 kHz with the extensible header.
const SOUNDS: [&[u8]; 2] = [
    b"RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0\
      data\x08\0\0\0\0\0\0\x40\0\0\0\xc0",
    b"RIFF\x44\0\0\0WAVEfmt \x28\0\0\0\xfe\xff\x02\0\x80\xbb\0\0\0\xdc\x05\0\x08\0\x20\0\
      \x16\0\x20\0\x03\0\0\0\x03\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71\
      data\x08\0\0\0\0\0\0\x3f\0\0\0\xbf",
];

const MEMORIES: [&[u8]; 1] = [include_bytes!("data/version-2/memories/keeper-1da27d320b9a.jsonl")];

/// One of these files, with a few bytes changed or cut out.
fn damaged(files: &'static [&'static [u8]]) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), b'0'..=b'9'];
    let changes = prop::collection::vec((any::<Index>(), 0..3usize, prop::option::of(byte)), 0..4);
    (select(files), changes).prop_map(|(file, changes)| {
        let mut bytes = file.to_vec();
        for (at, length, byte) in changes {
            let at = at.index(bytes.len() - 2);
            bytes.splice(at..at + length, byte);
        }
        bytes
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn positions_and_moves_read_back(
        position in position(),
        chosen in prop_oneof!["(part [12]: )?[0-3]\\.[0-3]( at [0-4]| right| down)?", line()],
    ) {
        invariants::notation(&position, &chosen);
    }

    #[test]
    fn the_solver_agrees_with_itself(rule in "(misere |normal )?", position in position()) {
        invariants::solving(&[rule, position].concat());
    }

    #[test]
    fn a_refused_line_changes_nothing(
        lines in prop::collection::vec(prop_oneof![3 => line(), 1 => solver_line()], 1..16),
    ) {
        invariants::lines(lines.iter().map(String::as_str));
    }

    #[test]
    fn files_open_or_are_refused(bytes in prop_oneof![9 => damaged(&FILES), 1 => any::<Vec<u8>>()]) {
        invariants::file(tempfile::tempdir().unwrap().path(), &bytes);
    }

    #[test]
    fn memories_open_or_are_kept(bytes in damaged(&MEMORIES)) {
        invariants::memory(tempfile::tempdir().unwrap().path(), &bytes);
    }

    #[test]
    fn sounds_are_read_or_refused(bytes in damaged(&SOUNDS)) {
        invariants::sound(tempfile::tempdir().unwrap().path(), &bytes);
    }
}
