//! The source keeps the structure that docs/architecture.md describes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::support::modules::Modules;

const LAYERS: [&str; 20] = [
    "sync", "machine", "text", "game", "english", "solver", "player", "tutor", "script", "store",
    "message", "app", "command", "render", "speech", "audio", "listen", "terminal", "page", "api",
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending != "rs") => Vec::new(),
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

fn modules() -> Modules {
    Modules::new(&|file| std::fs::read_to_string(source().join(file)).ok())
}

#[test]
fn no_folder_uses_a_later_one() {
    let place = |folder: &str| LAYERS.iter().position(|layer| *layer == folder).expect(folder);
    let mut uses = modules().sibling_uses();
    uses.retain(|(user, _), _| user.len() == 1);
    assert!(uses.len() > 50);
    for ((user, used), example) in uses {
        assert!(place(&used[0]) < place(&user[0]), "{example}");
    }
}

/// A parent and its own children may use each other.
#[test]
fn no_modules_import_in_a_circle() {
    let circles = modules().circles();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn one_name_means_one_thing() {
    let shared = modules().shared_names();
    assert!(shared.is_empty(), "{shared:#?}");
}

/// A folder whose `b::inner` uses `a`, with this code in `a`.
fn sample(a: &str) -> Modules {
    Modules::new(&|file| {
        let text = match file {
            "lib.rs" => "mod top;",
            "top/mod.rs" => "mod a; mod b; mod c; pub use b::{B, B as Other}; struct Top(a::A);",
            "top/a.rs" => a,
            "top/b/mod.rs" => "mod inner; pub use inner::B;",
            "top/b/inner.rs" => "pub struct B(crate::top::a::A);",
            "top/c.rs" => "pub struct C(super::B);",
            _ => return None,
        };
        Some(text.into())
    })
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    for a in [
        "use super::b::B;",
        "use crate::top::{b::{self}};",
        "use super::B;",
        "use super::Other as Own;",
        "use super::b::*;",
        "use super::c::C;",
        "use crate::top; fn f(_: top::B) {}",
        "fn f() { super::B::new(); }",
        "fn f() { println!(\"{}\", (crate::top::B::new())); }",
        "mod deep { use super::super::B; }",
    ] {
        assert!(!sample(a).circles().is_empty(), "{a}");
    }
    for a in ["use super::Top;", "#[cfg(test)] mod tests { use crate::top::B; }", "// super::B"] {
        assert!(sample(a).circles().is_empty(), "{a}");
    }
}

#[test]
fn a_shared_name_is_found_unless_it_is_private() {
    for a in ["pub struct B;", "pub(crate) enum B {}", "pub(super) trait B {}"] {
        assert_eq!(sample(a).shared_names(), ["B: top::a, top::b::inner"]);
    }
    assert!(sample("struct B;").shared_names().is_empty());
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
