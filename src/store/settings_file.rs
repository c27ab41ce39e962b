//! The settings as a TOML file that people may edit. It is read a statement at a time, so that one
//! mistake costs one setting, and changed a statement at a time, so that all else stays.

use std::path::{Path, PathBuf};

use toml_edit::Value;

use super::file::VERSION;
use super::settings::{Key, Settings, Stored};
use super::statements::{Kind, Pair, statements};
use super::{Home, StoreError};
use crate::text::{MAX_FILE, decode, fold, nearest};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineFault {
    NotASetting,
    UnknownName {
        name: String,
        nearest: Option<&'static str>,
    },
    /// It is under this table, and is not one of that table's settings.
    InTable(String),
    WrongValue(Key),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLine {
    pub path: PathBuf,
    /// From 1.
    pub line: usize,
    pub fault: LineFault,
}

/// A pair's whole name, so that `time` under `[script]` is `script.time`. A table that is named
/// for the whole file adds nothing.
fn full_name(pair: &Pair) -> String {
    match &pair.path[..] {
        [table, rest @ ..]
            if !rest.is_empty() && matches!(&*fold(table), "nimvox" | "settings") =>
        {
            rest.join(".")
        }
        path => path.join("."),
    }
}

fn is_version(pair: &Pair) -> bool {
    fold(&full_name(pair)) == "version"
}

/// The file's text, unless it is from a later release.
fn read(home: &Home, path: &Path) -> Result<String, StoreError> {
    let text = decode(&home.read(path, MAX_FILE)?.unwrap_or_default());
    for statement in statements(&text) {
        if let Kind::Pair(pair) = statement.kind
            && is_version(&pair)
        {
            match fold(&pair.value.unwrap_or_default()).parse::<f64>() {
                Ok(version) if version == VERSION as f64 => {}
                Ok(version) if version > VERSION as f64 => {
                    return Err(StoreError::Newer(path.into()));
                }
                _ => return Err(StoreError::Damaged(path.into())),
            }
        }
    }
    if text.contains('\0') { Err(StoreError::Damaged(path.into())) } else { Ok(text) }
}

fn unknown(pair: &Pair) -> LineFault {
    if pair.is_in_table && full_name(pair) == pair.path.join(".") {
        return LineFault::InTable(pair.path[0].clone());
    }
    let name = full_name(pair);
    LineFault::UnknownName { nearest: nearest(&fold(&name), Key::all().map(Key::name)), name }
}

/// The file's lines with one setting changed or added.
fn with_setting(old: &str, key: Key, value: &Value) -> Vec<String> {
    let (mut lines, mut versioned, mut stored) = (Vec::new(), false, false);
    // A new setting must come before the first table, and before the comments on that table.
    let (mut after_last_pair, mut place) = (0, None);
    let mut has_speech_table = false;
    for statement in statements(old) {
        match &statement.kind {
            Kind::Pair(pair) if Key::parse(&full_name(pair)) == Some(key) => {
                let mut comments = pair.comments.clone();
                let last_comment = if stored { None } else { comments.pop() };
                lines.extend(comments.into_iter().map(String::from));
                // A repeated key would make the file invalid TOML.
                if !std::mem::replace(&mut stored, true) {
                    let is_plain = pair.path.len() == 1 && key != Key::Speech;
                    let name = if is_plain { key.name() } else { pair.name };
                    let line = format!("{name} = {value} {}", last_comment.unwrap_or_default());
                    lines.push(line.trim_end().into());
                }
                continue;
            }
            Kind::Pair(pair) => {
                versioned |= is_version(pair);
                has_speech_table |= pair.path[0] == Key::Speech.name();
                after_last_pair = lines.len() + 1;
            }
            Kind::Table(name) => {
                has_speech_table |= name[0] == Key::Speech.name();
                place.get_or_insert(after_last_pair);
            }
            Kind::Blank | Kind::Unreadable => {}
        }
        lines.push(statement.text.into());
    }
    if !stored {
        // TOML does not let a value share its name with a table.
        let name = if key == Key::Speech && has_speech_table { "speech-mode" } else { key.name() };
        lines.insert(place.unwrap_or(lines.len()), format!("{name} = {value}"));
    }
    lines.splice(..0, (!versioned).then(|| format!("version = {VERSION}")));
    lines
}

impl Home {
    fn settings_path(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// Applies every good line and returns the others. `usable` judges values that name something.
    pub fn read_settings(
        &self,
        settings: &mut Settings,
        usable: impl Fn(Key, &Settings) -> bool,
    ) -> Result<Vec<BadLine>, StoreError> {
        let path = self.settings_path();
        let mut bad = Vec::new();
        for statement in statements(&read(self, &path)?) {
            let fault = match statement.kind {
                Kind::Blank | Kind::Table(_) => continue,
                Kind::Unreadable => LineFault::NotASetting,
                Kind::Pair(pair) if is_version(&pair) => continue,
                Kind::Pair(pair) => match Key::parse(&full_name(&pair)) {
                    Some(key) => {
                        let mut changed = settings.clone();
                        let set = pair.value.and_then(|value| changed.set(key, &value));
                        if set.is_some() && usable(key, &changed) {
                            *settings = changed;
                            continue;
                        }
                        LineFault::WrongValue(key)
                    }
                    None => unknown(&pair),
                },
            };
            bad.push(BadLine { path: path.clone(), line: statement.line, fault });
        }
        Ok(bad)
    }

    pub fn store_setting(&self, key: Key, value: Stored) -> Result<(), StoreError> {
        let path = self.settings_path();
        let _lock = self.lock(&path)?;
        let value: Value = match value {
            // A tab would be written as an escape, and read back as part of a Windows path.
            Stored::Text(text) => text.replace('\t', " ").into(),
            Stored::Number(number) if number.fract() == 0.0 => (number as i64).into(),
            Stored::Number(number) => number.into(),
            Stored::Switch(on) => on.into(),
        };
        let lines = with_setting(&read(self, &path)?, key, &value);
        self.replace(&path, &(lines.join("\n") + "\n"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use toml_edit::DocumentMut;

    use super::*;

    const STATEMENTS: [&str; 14] = [
        "rate = 5 # mine",
        "start = [\n  1, # one ] [\n  3,\n]",
        "notes = \"\"\"\nrate = 77\n[x]\n\"\"\"",
        "more = '''\nversion = 9\n'''",
        "\"a=b\" = { rate = 77 }",
        "[other]",
        "[[list]] # several",
        "[speech]",
        "speech.volume = 3",
        "mode = 'off'",
        "grid = [\n[1, 2],\n[3],\n]",
        "# A comment.",
        "",
        "pause = 5e-1",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_change_keeps_toml_valid_and_touches_nothing_else(
            chosen in prop::sample::subsequence(&STATEMENTS[..], 0..=14).prop_shuffle(),
        ) {
            let old = chosen.join("\n");
            let Ok(mut expected) = old.parse::<DocumentMut>() else { return Ok(()) };
            let new = with_setting(&old, Key::Pause, &2.into()).join("\n");
            let found: DocumentMut = new.parse().unwrap();
            prop_assert_eq!(found["pause"].as_integer(), Some(2));
            expected.remove("pause");
            for (name, item) in expected.iter() {
                let (now, before) = (found[name].to_string(), item.to_string());
                prop_assert_eq!(now.trim(), before.trim());
            }
            let new = with_setting(&old, Key::Speech, &"on".into()).join("\n");
            prop_assert!(new.parse::<DocumentMut>().is_ok(), "{}", new);
        }
    }
}
