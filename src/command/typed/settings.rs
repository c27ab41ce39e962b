//! A setting's name and value, as arguments.

use super::{Certainty, Typed, one_number};
use crate::command::bare;
use crate::message::Refusal;
use crate::store::settings::{Key, Settings};
use crate::text::{nearest, split_word, unquote};

impl Typed<'_> {
    /// A setting's name, in one word or two or cut short, and then perhaps its value.
    pub fn setting(self) -> Self {
        self.last(|line, text| match split_setting(text) {
            Ok((key, value)) => line.with_word(key.name(), value).value_of(key),
            Err(refusal) => line.with(Err(refusal), ""),
        })
    }

    pub fn value_of(self, key: Key) -> Self {
        self.last(|line, text| {
            let value = match split_word(text) {
                ("=" | "to", value) if !value.is_empty() => unquote(value),
                _ => unquote(text),
            };
            let value =
                one_number(value).map_or_else(|_| value.into(), |number| number.to_string());
            let is_valid = Settings::default().set(key, &value).is_some();
            line.with_word(&value, "").sure_if(is_valid, Certainty::IfNothingElse)
        })
    }
}

fn split_setting(text: &str) -> Result<(Key, &str), Refusal> {
    let (first, rest) = split_word(text);
    let (second, after) = split_word(rest);
    let word = bare(first);
    let prefixed: Vec<_> = Key::all().filter(|key| key.name().starts_with(&word)).collect();
    match (Key::parse(&format!("{word} {second}")), Key::parse(&word), &prefixed[..]) {
        (Some(key), ..) => Ok((key, after)),
        (_, Some(key), _) | (_, _, &[key]) => Ok((key, rest)),
        (.., []) => match (word.as_str(), bare(rest).as_str()) {
            ("brief" | "full", "" | "on") => Ok((Key::Wording, first)),
            ("brief", "off") => Ok((Key::Wording, "full")),
            _ => Err(Refusal::UnknownSetting {
                nearest: nearest(&word, Key::all().map(Key::name)),
                word,
            }),
        },
        (.., many) => Err(Refusal::Ambiguous {
            word,
            candidates: many.iter().map(|key| key.name()).collect(),
        }),
    }
}
