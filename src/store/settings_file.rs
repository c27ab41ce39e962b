//! The settings as a TOML file that people may edit. It is read a line at a time, so that one
//! mistake costs one line, and changed a line at a time, so that comments stay.

use std::path::{Path, PathBuf};

use toml_edit::Value;

use super::file::{self, Lock, VERSION};
use super::settings::{Key, Settings, Stored};
use super::{Home, StoreError};
use crate::text::{MAX_FILE, decode, fold, nearest, split_word, trim, unquote};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineFault {
    NotASetting,
    UnknownName { name: String, nearest: Option<&'static str> },
    WrongValue(Key),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLine {
    pub path: PathBuf,
    /// From 1.
    pub line: usize,
    pub fault: LineFault,
}

enum Line<'a> {
    Blank,
    Pair { name: &'a str, value: String, comment: &'a str },
    Unreadable,
}

fn parse_line(line: &str) -> Line<'_> {
    let line = trim(line);
    if line.is_empty()
        || line.starts_with(['#', ';'])
        || line.starts_with('[') && line.contains(']')
    {
        return Line::Blank;
    }
    let Some((name, rest)) = line.split_once('=') else { return Line::Unreadable };
    let rest = trim(rest);
    let ends = rest.match_indices('#').map(|(at, _)| at).chain([rest.len()]);
    // A backslash in a Windows path can happen to make a TOML escape, such as a tab.
    let plain = |value: &Value| value.as_str().is_none_or(|text| !text.contains(char::is_control));
    let parsed = |end: usize| Some((trim(&rest[..end]).parse().ok().filter(plain)?, end));
    let (value, comment) = match ends.take(16).find_map(parsed) {
        Some((Value::String(text), end)) => (text.into_value(), &rest[end..]),
        Some((Value::Integer(number), end)) => (number.value().to_string(), &rest[end..]),
        Some((Value::Array(piles), end)) => {
            (fold(&piles.iter().map(Value::to_string).collect::<Vec<_>>().join(" ")), &rest[end..])
        }
        // Anything else is taken as typed, with or without quotes of any kind.
        _ => match split_word(rest) {
            (quoted, comment) if !rest.starts_with(quoted) && comment.starts_with('#') => {
                (quoted.into(), comment)
            }
            _ => {
                let (value, comment) = rest.split_at(rest.find('#').unwrap_or(rest.len()));
                (unquote(value).into(), comment)
            }
        },
    };
    Line::Pair { name: unquote(name), value, comment }
}

/// The file's text, unless it is from a later release.
fn read(path: &Path) -> Result<Option<String>, StoreError> {
    let Some(text) = file::read(path, MAX_FILE)?.map(|bytes| decode(&bytes)) else {
        return Ok(None);
    };
    for line in text.lines() {
        if let Line::Pair { name, value, .. } = parse_line(line)
            && fold(name) == "version"
        {
            match fold(&value).parse::<f64>() {
                Ok(version) if version == VERSION as f64 => {}
                Ok(version) if version > VERSION as f64 => {
                    return Err(StoreError::Newer(path.into()));
                }
                _ => return Err(StoreError::Damaged(path.into())),
            }
        }
    }
    if text.contains('\0') { Err(StoreError::Damaged(path.into())) } else { Ok(Some(text)) }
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
        for (line, text) in (1..).zip(read(&path)?.unwrap_or_default().lines()) {
            let fault = match parse_line(text) {
                Line::Blank => continue,
                Line::Unreadable => LineFault::NotASetting,
                Line::Pair { name, .. } if fold(name) == "version" => continue,
                Line::Pair { name, value, .. } => match Key::parse(name) {
                    Some(key) => {
                        let mut changed = settings.clone();
                        if changed.set(key, &value).is_some() && usable(key, &changed) {
                            *settings = changed;
                            continue;
                        }
                        LineFault::WrongValue(key)
                    }
                    None => {
                        let nearest = nearest(&fold(name), Key::all().map(Key::name));
                        LineFault::UnknownName { name: name.into(), nearest }
                    }
                },
            };
            bad.push(BadLine { path: path.clone(), line, fault });
        }
        Ok(bad)
    }

    pub fn store_setting(&self, key: Key, value: Stored) -> Result<(), StoreError> {
        let path = self.settings_path();
        let _lock = Lock::on(&path)?;
        let old = read(&path)?.unwrap_or_default();
        let value: Value = match value {
            Stored::Text(text) => text.into(),
            Stored::Number(number) if number.fract() == 0.0 => (number as i64).into(),
            Stored::Number(number) => number.into(),
            Stored::Switch(on) => on.into(),
        };
        let pair = format!("{} = {value}", key.name());
        let (mut lines, mut versioned, mut stored) = (Vec::new(), false, false);
        for line in old.lines() {
            lines.push(match parse_line(line) {
                Line::Unreadable => return Err(StoreError::Damaged(path)),
                // A repeated key would make the file invalid TOML.
                Line::Pair { name, .. } if Key::parse(name) == Some(key) && stored => continue,
                Line::Pair { name, comment, .. } if Key::parse(name) == Some(key) => {
                    stored = true;
                    format!("{pair} {comment}").trim_end().into()
                }
                Line::Pair { name, .. } => {
                    versioned |= fold(name) == "version";
                    line.into()
                }
                Line::Blank => line.to_string(),
            });
        }
        lines.splice(..0, (!versioned).then(|| format!("version = {VERSION}")));
        lines.extend((!stored).then_some(pair));
        file::replace(&path, |out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))
    }
}
