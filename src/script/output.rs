//! A script's values as JSON and as text, of bounded size.

use rhai::Dynamic;
use serde_json::Value;

use super::error::{HostNote, Problem};
use super::names;
use super::values::{HelperOptions, ScriptPosition, Split};
use crate::game::Move;
use crate::text::printable;

/// Below the depth at which JSON readers give up.
const MAX_DEPTH: usize = 64;
/// Roughly the most bytes of JSON, and of one line of text.
const MAX_JSON: usize = 4 << 20;
pub(super) const MAX_TEXT: usize = 10_000;

/// The result of `run` or `eval`.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptValue {
    /// Positions and moves are their notation. Where a value is cut short, a string says so.
    pub json: Value,
    /// One printable line, or `None` if there is no value.
    pub text: Option<String>,
}

impl ScriptValue {
    pub(super) fn new(value: &Dynamic) -> Self {
        let text = (!value.is_unit()).then(|| line(value));
        Self { json: json(value, &mut { MAX_JSON }, 0), text }
    }
}

/// A value as one printable line.
pub(super) fn line(value: &Dynamic) -> String {
    let mut text = String::new();
    match json(value, &mut { MAX_TEXT * 8 }, 0) {
        Value::String(string) => text = string,
        Value::Null => {}
        other => write(&other, &mut text),
    }
    shortened(&printable(&text), MAX_TEXT)
}

pub(super) fn shortened(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.into();
    }
    format!(
        "{}, {}",
        text[..text.floor_char_boundary(bytes)].trim_end_matches([',', ' ']),
        HostNote::Cut
    )
}

/// As rhai writes values, with the spaces that keep speech from running numbers together.
fn write(value: &Value, text: &mut String) {
    match value {
        Value::Null => text.push_str("()"),
        Value::Array(items) => {
            text.push('[');
            for (index, item) in items.iter().enumerate() {
                text.push_str(if index > 0 { ", " } else { "" });
                write(item, text);
            }
            text.push(']');
        }
        Value::Object(fields) => {
            text.push_str("#{");
            for (index, (name, item)) in fields.iter().enumerate() {
                text.extend([if index > 0 { ", " } else { "" }, name, ": "]);
                write(item, text);
            }
            text.push('}');
        }
        other => text.push_str(&other.to_string()),
    }
}

fn string(text: &str, bytes_left: &mut usize) -> String {
    let text = shortened(text, (*bytes_left).max(100));
    let text = names::plain(&text);
    *bytes_left = bytes_left.saturating_sub(text.len());
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

fn json(value: &Dynamic, bytes_left: &mut usize, depth: usize) -> Value {
    *bytes_left = bytes_left.saturating_sub(8);
    if depth > MAX_DEPTH {
        HostNote::Cut.to_string().into()
    } else if value.is_unit() {
        Value::Null
    } else if let Ok(number) = value.as_int() {
        number.into()
    } else if let Ok(truth) = value.as_bool() {
        truth.into()
    } else if let Some(number) = value.as_float().ok().filter(|number| number.is_finite()) {
        number.into()
    } else if let Ok(array) = value.as_array_ref() {
        let mut items = Vec::new();
        for item in array.iter() {
            if *bytes_left == 0 {
                items.push(HostNote::Cut.to_string().into());
                break;
            }
            items.push(json(item, bytes_left, depth + 1));
        }
        items.into()
    } else if let Ok(map) = value.as_map_ref() {
        let mut fields = serde_json::Map::new();
        for (name, item) in map.iter() {
            if *bytes_left == 0 {
                fields.insert(HostNote::Cut.to_string(), Value::Null);
                break;
            }
            fields.insert(string(name, bytes_left), json(item, bytes_left, depth + 1));
        }
        fields.into()
    } else if let Ok(text) = value.as_immutable_string_ref() {
        string(&text, bytes_left).into()
    } else {
        string(&notation(value), bytes_left).into()
    }
}

/// A value that has no form of its own in JSON.
pub(super) fn notation(value: &Dynamic) -> String {
    if let Some(wrapped) = value.read_lock::<ScriptPosition>() {
        wrapped.position.to_string()
    } else if let Some(chosen) = value.read_lock::<Move>() {
        chosen.to_string()
    } else if let Some(options) = value.read_lock::<HelperOptions>() {
        format!("Options({})", options.0.count())
    } else if let Some(split) = value.read_lock::<Split>() {
        format!("split({:?})", split.0)
    } else if let Some(problem) = value.read_lock::<Problem>() {
        problem.to_string()
    } else {
        names::plain(&value.flatten_clone().to_string()).into()
    }
}
