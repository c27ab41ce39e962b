//! What the built-in functions take, for telling why a call fits none of them.

use std::sync::LazyLock;

use super::{api, sizes};

struct Signature {
    name: String,
    /// By the names that rhai gives the types of values, or `?` for any.
    types: Vec<String>,
}

static ALL: LazyLock<Vec<Signature>> = LazyLock::new(|| {
    let ours = api::items().filter(|item| !item.is_property()).map(|item| item.call.to_string());
    let mut standard: Vec<_> = sizes::STANDARD.gen_fn_signatures_with_mapper(Into::into).collect();
    standard.sort_unstable();
    ours.chain(standard).filter_map(|text| parse(&text)).collect()
});

/// From `name(parameter: type, ...)`. It leaves out operators, and types that no script meets.
fn parse(text: &str) -> Option<Signature> {
    let (name, rest) = text.split_once('(')?;
    let list = rest.split(" -> ").next()?.strip_suffix(')')?;
    let types = list.split(", ").filter(|parameter| !parameter.is_empty()).map(|parameter| {
        let written = parameter.split_once(": ").map_or("?", |(_, written)| written);
        String::from(match written.trim_start_matches("&mut ") {
            "int" | "INT" => "i64",
            "float" | "FLOAT" => "f64",
            "Array" => "array",
            "Map" => "map",
            "Blob" => "blob",
            "FnPtr" => "Fn",
            "Dynamic" => "?",
            "&str" | "String" | "ImmutableString" => "string",
            other => other,
        })
    });
    let types: Vec<_> = types.collect();
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_met = |name: &String| !matches!(name.as_str(), "f32" | "u8" | "blob");
    (is_plain && types.iter().all(is_met)).then(|| Signature { name: name.into(), types })
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|signature| signature.name.as_str())
}

/// The lists of types that this function takes which are most like these. Empty for an unknown name.
pub(super) fn nearest_to(name: &str, given: &[String]) -> Vec<Vec<String>> {
    let distance = |types: &[String]| {
        let differs = |(a, b): (&String, &String)| a != b && a != "?";
        let mut pairs = types.iter().zip(given);
        let is_other_object = pairs.next().is_some_and(differs);
        (
            is_other_object,
            types.len().abs_diff(given.len()),
            pairs.filter(|&it| differs(it)).count(),
        )
    };
    let named = || ALL.iter().filter(|it| it.name == name).map(|it| &it.types);
    let least = named().map(|types| distance(types)).min();
    let mut found: Vec<Vec<String>> = Vec::new();
    for types in named().filter(|types| Some(distance(types)) == least) {
        if !found.contains(types) {
            found.push(types.clone());
        }
    }
    found
}
