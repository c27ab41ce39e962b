//! Scripts' names for things, in place of the Rust paths and made-up names that rhai gives out.

use std::any::type_name;
use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use rhai::ImmutableString;

use super::values::{HelperOptions, ScriptPosition, Split};
use crate::game::Move;
use crate::machine::clock::Instant;

/// rhai names a closure with this and 16 hexadecimal digits.
pub(super) const CLOSURE: &str = "anon$";
/// What `callback` puts in place of a function that passes to another script.
pub(super) const RELAY: &str = "imported_function";

/// Every name in some code, and any other run of letters and digits.
pub(super) fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains("::") && !text.contains(CLOSURE) {
        return text.into();
    }
    let paths = [
        (type_name::<ScriptPosition>(), "Position"),
        (type_name::<Move>(), "Move"),
        (type_name::<Split>(), "Split"),
        (type_name::<HelperOptions>(), "Options"),
        ("nimvox::script::error::Problem", "Error"),
        (type_name::<Range<i64>>(), "range"),
        (type_name::<RangeInclusive<i64>>(), "range"),
        (type_name::<Instant>(), "timestamp"),
        (type_name::<ImmutableString>(), "string"),
        (type_name::<String>(), "string"),
        (type_name::<rhai::FnPtr>(), "Fn"),
        ("rhai::packages::iter_basic::StepRange<i64>", "range"),
        ("rhai::packages::iter_basic::StepRange<f64>", "range"),
        ("rhai::packages::iter_basic::CharsStream", "range"),
        ("rhai::packages::iter_basic::BitRange", "range"),
    ];
    let text = paths.iter().fold(text.to_string(), |text, (path, name)| text.replace(path, name));
    let mut pieces = text.split(CLOSURE);
    let start = pieces.next().unwrap_or_default().to_string();
    pieces.fold(start, |plain, piece| plain + "closure" + piece.get(16..).unwrap_or(piece)).into()
}
