//! The source keeps the structure that docs/architecture.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const LAYERS: [&str; 19] = [
    "sync", "machine", "text", "game", "english", "solver", "player", "tutor", "script", "store",
    "message", "app", "command", "render", "speech", "audio", "listen", "terminal", "api",
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "toml") => Vec::new(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// A file without its comments and its tests.
fn code(file: &Path) -> String {
    let text = std::fs::read_to_string(file).unwrap();
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The name, or the names in braces, that follow each use of this prefix.
fn names_after(code: &str, prefix: &str) -> BTreeSet<String> {
    let name = |rest: &str| rest.chars().take_while(|&c| c.is_alphabetic() || c == '_').collect();
    let names = |rest: &str| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(str::trim).map(name).collect(),
        None => vec![name(rest)],
    };
    code.split(prefix).skip(1).flat_map(names).collect()
}

#[test]
fn no_folder_uses_a_later_one() {
    let mut uses = 0;
    for (index, layer) in LAYERS.iter().enumerate() {
        for file in files(&source().join(layer)) {
            for used in names_after(&code(&file), "crate::") {
                assert!(LAYERS[..=index].contains(&&*used), "{} uses {used}", file.display());
                uses += 1;
            }
        }
    }
    assert!(uses > 100);
}

#[test]
fn the_modules_of_game_and_script_import_in_no_circle() {
    for folder in ["game", "script"] {
        let mut uses = BTreeMap::<String, BTreeSet<String>>::new();
        for file in files(&source().join(folder)) {
            let inside = file.strip_prefix(source().join(folder)).unwrap().with_extension("");
            let module = inside.iter().next().unwrap().to_str().unwrap().to_string();
            let is_nested = inside.iter().count() > 1;
            let prefix =
                if is_nested { format!("use crate::{folder}::") } else { "use super::".into() };
            if !["mod", "tests"].contains(&&*module) {
                uses.entry(module).or_default().extend(names_after(&code(&file), &prefix));
            }
        }
        assert!(uses.len() > 10);
        // Modules that use none of those that are left can go, and in the end all must.
        while !uses.is_empty() {
            let left = uses.clone();
            uses.retain(|name, used| used.iter().any(|u| u != name && left.contains_key(u)));
            assert!(uses.len() < left.len(), "a circle among {:?}", left.keys());
        }
    }
}

#[test]
fn only_the_registry_names_the_families() {
    for file in files(&source()).into_iter().filter(|file| !file.ends_with("game/part.rs")) {
        let code = code(&file).replace("WantedStep::", "");
        for variant in ["Part::", "Ruleset::", "Step::"].iter().flat_map(|e| names_after(&code, e))
        {
            let is_variant =
                variant.starts_with(char::is_uppercase) && variant.contains(char::is_lowercase);
            assert!(!is_variant, "{} matches on {variant}", file.display());
        }
    }
}

/// Cargo does not look for test files, so one that is not declared would never run.
#[test]
fn every_test_file_is_declared() {
    for entry in source().with_file_name("tests").read_dir().unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        if let Some(name) = file.strip_suffix(".rs").filter(|n| !["main", "library"].contains(n)) {
            let is_declared = include_str!("main.rs").contains(&format!("mod {name};"));
            assert!(is_declared, "tests/main.rs lacks `mod {name};`");
        }
    }
}
