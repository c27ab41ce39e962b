//! A family answers for itself: no code tests for one kind of family and passes over the rest.
//!
//! Only the registry may name the variants of `Part`, which `layers.rs` checks. So a probe would
//! have to be written there, or on one of the enums with which a family answers.

use std::path::{Path, PathBuf};

/// The enums that tell families apart, and the files that define them.
const ANSWERS: [(&str, &str); 3] = [
    ("Contents", "game/facts.rs"),
    ("Appearance", "game/facts.rs"),
    ("Summand", "solver/family/mod.rs"),
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        _ if path.ends_with("tests") || path.ends_with("tests.rs") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// A file without its comments and its tests.
fn code(file: impl AsRef<Path>) -> String {
    // A wanted step is notation, and belongs to no family.
    let text = std::fs::read_to_string(source().join(file)).unwrap().replace("WantedStep::", "");
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn first_word(text: &str) -> String {
    text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
}

/// Each enum that tells families or their steps apart, with its variants.
fn enums() -> Vec<(&'static str, Vec<String>)> {
    let mut enums = Vec::from(ANSWERS.map(|(name, file)| {
        let code = code(file);
        let body = between(&code, &format!("enum {name}<"), "\n}");
        (name, body.lines().skip(1).map(first_word).filter(|word| !word.is_empty()).collect())
    }));
    let registry = code("game/part.rs");
    let (families, steps) = between(&registry, "$ families:", "}").split_once("; steps:").unwrap();
    for (name, list) in [("Part", families), ("Ruleset", families), ("Step", steps)] {
        enums.push((name, list.split(',').map(first_word).collect()));
    }
    enums
}

/// The functions that match on some of an enum's variants, and do not name them all.
fn probes(code: &str, name: &str, variants: &[String]) -> Vec<String> {
    let mut found = Vec::new();
    for block in code.split("\nimpl") {
        let heading = block.lines().next().unwrap_or_default();
        let is_own = heading.split([' ', '<']).any(|word| word == name);
        let block =
            if is_own { block.replace("Self::", &format!("{name}::")) } else { block.into() };
        for function in block.split("fn ") {
            let path = |variant: &String| format!("{name}::{variant}(");
            let is_matched = |variant: &String| {
                let mut uses = function.lines().filter_map(|line| line.split_once(&path(variant)));
                uses.any(|(before, after)| {
                    let is_bound = before.contains("let ") && !before.contains(" = ");
                    is_bound || before.contains("matches!") || after.contains("=>")
                })
            };
            let names_all = variants.iter().all(|variant| function.contains(&path(variant)));
            if variants.iter().any(is_matched) && !names_all {
                found.push(first_word(function));
            }
        }
    }
    found
}

#[test]
fn a_match_on_a_kind_of_family_names_every_kind() {
    let (enums, mut found) = (enums(), Vec::new());
    assert!(enums.iter().all(|(_, variants)| variants.len() >= 3), "{enums:?}");
    for file in files(&source()) {
        let code = code(&file);
        let functions = enums.iter().flat_map(|(name, variants)| probes(&code, name, variants));
        found.extend(functions.map(|function| format!("{function} in {}", file.display())));
    }
    assert!(found.is_empty(), "these would pass over a new family: {found:#?}");
}

#[test]
fn each_way_to_write_a_probe_is_seen() {
    let variants = ["Nim", "Board"].map(String::from);
    let sample = "
impl Part {
    fn bound() { if let Self::Nim(piles) = self {} }
    fn asked() { matches!(self, Self::Nim(_)) }
    fn wildcard() { match self { Self::Nim(_) => 1, _ => 0 } }
    fn complete() { match self { Self::Nim(_) => 1, Self::Board(_) => 0 } }
    fn built() { let part = Self::Nim(piles); }
}";
    assert_eq!(probes(sample, "Part", &variants), ["bound", "asked", "wildcard"]);
}

#[test]
fn no_fact_has_a_default_answer() {
    let code = code("game/facts.rs");
    let (_, methods) = between(&code, "trait Facts", "\n}").split_once('{').unwrap();
    assert!(methods.contains("fn ") && !methods.contains('{'), "a fact has a default");
}
