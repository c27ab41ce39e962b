//! Finding and reading scripts.

use super::*;
use crate::text::MAX_FILE;

#[test]
fn every_way_of_saving_works_and_keeps_line_numbers() {
    with(AMPLE, |rig| {
        let plain = "// è\nsay(\"misère\");\nthrow 1";
        let shebang = plain.replace("// è", "#!/usr/bin/env nimvox run");
        let wide = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("\u{feff}{plain}").encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            plain.into(),
            format!("\u{feff}{shebang}").replace('\n', "\r\n").into(),
            shebang.into(),
            plain.chars().map(|c| c as u8).collect(),
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
        ] {
            let path = rig.write("My First AI.rhai", bytes);
            let error = rig.host.run(&path, Vec::new()).unwrap_err();
            assert_eq!(error.to_string(), "In My First AI.rhai, line 3, column 1: 1.");
            assert_eq!(rig.take_printed(), ["misère"]);
        }
    });
}

#[test]
fn a_bare_name_finds_the_users_script_before_the_bundled_one() {
    with(AMPLE, |rig| {
        let names = ["Monte_Carlo", "monte_carlo.RHAI", "monte carlo"];
        for name in names {
            assert_eq!(rig.host.policy(name).unwrap().address(), "monte_carlo");
        }
        let path = rig.write("Monte Carlo.rhai", "fn choose(p) {}");
        for name in names.into_iter().chain([path.as_str(), path.trim_end_matches(".rhai")]) {
            let policy = rig.host.policy(name).unwrap();
            assert_eq!((policy.name(), policy.address()), ("Monte Carlo", path.as_str()));
        }
    });
}

#[test]
fn a_relative_path_is_remembered_in_full() {
    with(AMPLE, |rig| {
        let policy = rig.host.policy("scripts/greedy.rhai").unwrap();
        assert!(std::path::Path::new(policy.address()).is_absolute());
    });
}

#[test]
fn what_cannot_be_read_is_refused() {
    with(AMPLE, |rig| {
        let refusal = |name: &str| rig.host.policy(name).err().unwrap();
        assert_says(&refusal("gredy"), "did you mean greedy?");
        assert_says(&refusal("nowhere/greedy.rhai"), "No script is called nowhere/greedy.rhai");
        assert_says(&refusal(""), "No script");
        assert_says(&refusal(rig.folder.path().to_str().unwrap()), "a folder");
        assert_says(
            &refusal(&rig.write("big.rhai", vec![b' '; MAX_FILE as usize + 1])),
            "4 megabytes",
        );
        assert_says(
            &refusal(&rig.write("binary.rhai", [0x7f, 0x1b, 0, 0xff])),
            "Unexpected character",
        );
        if cfg!(unix) {
            assert_says(&refusal("/dev/zero"), "a device");
            std::process::Command::new("mkfifo").arg(rig.path("pipe.rhai")).status().unwrap();
            assert_says(&refusal("pipe"), "a pipe");
            assert_eq!(rig.host.user_scripts().len(), 1);
        }
    });
}

#[test]
fn the_users_scripts_are_listed() {
    with(AMPLE, |rig| {
        rig.write("b.rhai", "//! Two\x1b\r\n//! lines.\nfn choose (p) { oops");
        rig.write("a.rhai", "// fn choose(p)\nfn options(s) {}");
        rig.write("notes.txt", "");
        let listing = |name: &str, kind, summary: &str| Listing {
            name: name.into(),
            kind,
            summary: summary.into(),
        };
        let wanted =
            [listing("a", ScriptKind::Game, ""), listing("b", ScriptKind::Policy, "Two lines.")];
        assert_eq!(rig.host.user_scripts(), wanted);
    });
}
