//! The settings as a TOML file that people may edit. One mistake costs one line, and a change
//! leaves the rest of the text as it is.

use std::ops::Range;
use std::path::{Path, PathBuf};

use toml_edit::{Document, Item, Table, Value};

use super::file::VERSION;
use super::settings::{Key, Settings, Stored};
use super::{Home, StoreError};
use crate::text::{MAX_FILE, decode, fold, nearest, unquote};

const FILE: &str = "settings.toml";
/// A file that needs more mending than this counts as damaged.
const MAX_MENDS: usize = 40;
/// Turns a broken line into a comment while the file is in memory.
const SKIPPED: &str = "#\u{fffe}";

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

/// A name and a value in the file.
struct Assignment {
    /// With the names of its tables, so that `time` under `[script]` is `script.time`.
    name: String,
    /// The table whose header it is under.
    table: Option<String>,
    value: Value,
    /// Where its value is.
    span: Range<usize>,
}

impl Assignment {
    /// The value as it would be typed after `set`.
    fn typed(&self) -> Option<String> {
        let word = |value: &Value| match value {
            Value::String(text) if text.value().contains('\n') => {
                Some(text.value().split_whitespace().collect::<Vec<_>>().join(" "))
            }
            Value::String(text) => Some(text.value().clone()),
            Value::Integer(number) => Some(number.value().to_string()),
            Value::Float(number) => Some(number.value().to_string()),
            Value::Boolean(on) => Some(on.value().to_string()),
            _ => None,
        };
        match self.value.as_array() {
            Some(items) => Some(items.iter().map(word).collect::<Option<Vec<_>>>()?.join(" ")),
            None => word(&self.value),
        }
    }

    fn is_version(&self) -> bool {
        fold(&self.name) == "version"
    }
}

fn collect(table: &Table, path: &[&str], under_header: bool, found: &mut Vec<Assignment>) {
    for (name, item) in table {
        let path = [path, &[name]].concat();
        match item {
            Item::Table(inner) => collect(inner, &path, under_header || !inner.is_dotted(), found),
            Item::ArrayOfTables(all) => all.iter().for_each(|one| collect(one, &path, true, found)),
            Item::Value(value) => {
                // A table that is named for the whole file adds nothing to a name.
                let is_whole = path.len() > 1 && matches!(&*fold(path[0]), "nimvox" | "settings");
                found.push(Assignment {
                    name: path[usize::from(is_whole)..].join("."),
                    table: under_header.then(|| path[0].into()),
                    value: value.clone(),
                    span: value.span().unwrap_or_default(),
                });
            }
            Item::None => {}
        }
    }
}

/// The line with the quotes that it lacks, so that `speech = on` is read as it was meant.
fn with_quotes(line: &str) -> Option<String> {
    let (name, rest) = line.split_once('=')?;
    let (value, comment) = rest.split_at(rest.find(" #").unwrap_or(rest.len()));
    let quoted = |text| Value::from(unquote(text));
    if toml_edit::Key::parse(name).is_err() {
        Some(format!("{} ={rest}", quoted(name)))
    } else {
        let is_bare = value.trim().parse::<Value>().is_err();
        is_bare.then(|| format!("{name}= {}{comment}", quoted(value)))
    }
}

/// Where the line to blame for an error starts. After an unclosed bracket, that is an earlier line.
fn broken_line(text: &str, error: usize) -> Option<usize> {
    let ends = text[..text.floor_char_boundary(error)].rmatch_indices('\n');
    let mut starts = ends.map(|(end, _)| end + 1).chain([0]).take(MAX_MENDS);
    starts.find(|&start| Document::parse(&text[..start]).is_ok())
}

struct SettingsText {
    /// Valid TOML, line for line with the file.
    text: String,
    assignments: Vec<Assignment>,
    has_speech_table: bool,
}

impl SettingsText {
    fn parse(mut text: String) -> Option<Self> {
        for _ in 0..=MAX_MENDS {
            let start = match Document::parse(text.as_str()) {
                Ok(document) => {
                    let mut assignments = Vec::new();
                    collect(&document, &[], false, &mut assignments);
                    assignments.sort_by_key(|assignment| assignment.span.start);
                    let has_speech_table = document.get("speech").is_some_and(|it| !it.is_value());
                    return Some(Self { text, assignments, has_speech_table });
                }
                Err(error) => broken_line(&text, error.span()?.start)?,
            };
            let line = text[start..].lines().next()?;
            let mended = with_quotes(line).unwrap_or_else(|| format!("{SKIPPED}{line}"));
            text.replace_range(start..start + line.len(), &mended);
        }
        None
    }

    /// The file's text with one setting changed or added.
    fn with(&self, key: Key, value: &Value) -> String {
        let mut text = self.text.clone();
        let is_wanted = |found: &&Assignment| Key::parse(&found.name) == Some(key);
        let wanted: Vec<_> = self.assignments.iter().filter(is_wanted).collect();
        for Assignment { span: old, value: old_value, .. } in wanted.iter().rev() {
            // The comments inside an array move to the end of the line.
            let lines = self.text[old.clone()].lines().filter(|_| old_value.is_array());
            let comments = lines.filter_map(|line| Some(format!(" {}", &line[line.find('#')?..])));
            text.replace_range(old.clone(), &format!("{value}{}", comments.collect::<String>()));
        }
        if wanted.is_empty() {
            // TOML does not let a value share its name with a table.
            let is_taken = key == Key::Speech && self.has_speech_table;
            let line = format!("{} = {value}\n", if is_taken { "speech-mode" } else { key.name() });
            // It must come before the first table, and before the comments on that table.
            text += if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            let last = self.assignments.iter().rfind(|found| found.table.is_none());
            let end = last.map(|last| last.span.end);
            let at = end.and_then(|end| Some(end + text[end..].find('\n')? + 1));
            text.insert_str(at.unwrap_or(0), &line);
        }
        if !self.assignments.iter().any(Assignment::is_version) {
            text.insert_str(0, &format!("version = {VERSION}\n"));
        }
        text.replace(SKIPPED, "")
    }
}

fn unknown(found: &Assignment) -> LineFault {
    let name = found.name.clone();
    match &found.table {
        Some(table) if name.starts_with(table) => LineFault::InTable(table.clone()),
        _ => {
            let nearest = nearest(&fold(&name), Key::all().map(Key::name));
            LineFault::UnknownName { name, nearest }
        }
    }
}

impl Home {
    /// The first player's file also has the settings that everyone shares.
    fn settings_path(&self, key: Key) -> PathBuf {
        self.player.as_ref().filter(|_| key.is_personal()).unwrap_or(&self.config).join(FILE)
    }

    /// Refuses the file of a later release.
    fn settings_text(&self, path: &Path) -> Result<SettingsText, StoreError> {
        let path = path.to_owned();
        let text = decode(&self.read(&path, MAX_FILE)?.unwrap_or_default());
        let Some(file) = SettingsText::parse(text) else { return Err(StoreError::Damaged(path)) };
        let stated = file.assignments.iter().find(|found| found.is_version());
        match stated.map_or(Some(VERSION), |stated| fold(&stated.typed()?).parse().ok()) {
            Some(VERSION) => Ok(file),
            Some(later) if later > VERSION => Err(StoreError::Newer(path)),
            _ => Err(StoreError::Damaged(path)),
        }
    }

    /// Applies every good line and returns the others. `usable` judges values that name something.
    pub fn read_settings(
        &self,
        settings: &mut Settings,
        usable: impl Fn(Key, &Settings) -> bool,
    ) -> Result<Vec<BadLine>, StoreError> {
        let mut bad = self.read_settings_file(&self.config.join(FILE), settings, &usable)?;
        if let Some(folder) = &self.player {
            bad.extend(self.read_settings_file(&folder.join(FILE), settings, &usable)?);
        }
        Ok(bad)
    }

    fn read_settings_file(
        &self,
        path: &Path,
        settings: &mut Settings,
        usable: impl Fn(Key, &Settings) -> bool,
    ) -> Result<Vec<BadLine>, StoreError> {
        let SettingsText { text, assignments, .. } = self.settings_text(path)?;
        let skipped = text.match_indices(SKIPPED).map(|(at, _)| (at, LineFault::NotASetting));
        let mut faults: Vec<_> = skipped.collect();
        for found in assignments.iter().filter(|found| !found.is_version()) {
            let (at, mut changed) = (found.span.start, settings.clone());
            let Some(key) = Key::parse(&found.name) else {
                faults.push((at, unknown(found)));
                continue;
            };
            if self.settings_path(key) != path {
                continue;
            }
            match found.typed().and_then(|value| changed.set(key, &value)) {
                Some(()) if usable(key, &changed) => *settings = changed,
                _ => faults.push((at, LineFault::WrongValue(key))),
            }
        }
        faults.sort_by_key(|&(at, _)| at);
        let ends: Vec<_> = text.match_indices('\n').map(|(end, _)| end).collect();
        let line_of = |at| 1 + ends.partition_point(|&end| end < at);
        let bad = |(at, fault)| BadLine { path: path.into(), line: line_of(at), fault };
        Ok(faults.into_iter().map(bad).collect())
    }

    pub fn store_setting(&self, key: Key, value: Stored) -> Result<(), StoreError> {
        let path = self.settings_path(key);
        let _lock = self.lock(&path)?;
        let value: Value = match value {
            Stored::Text(text) => text.into(),
            Stored::Number(number) if number.fract() == 0.0 => (number as i64).into(),
            Stored::Number(number) => number.into(),
            Stored::Switch(on) => on.into(),
        };
        self.replace(&path, &self.settings_text(&path)?.with(key, &value))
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
            let file = SettingsText::parse(old).unwrap();
            let new = file.with(Key::Pause, &2.into());
            let found: DocumentMut = new.parse().unwrap();
            prop_assert_eq!(found["pause"].as_integer(), Some(2));
            expected.remove("pause");
            for (name, item) in expected.iter() {
                let (now, before) = (found[name].to_string(), item.to_string());
                prop_assert_eq!(now.trim(), before.trim());
            }
            let new = file.with(Key::Speech, &"on".into());
            prop_assert!(new.parse::<DocumentMut>().is_ok(), "{}", new);
        }
    }
}
