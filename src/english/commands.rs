//! What `phrases.toml` says of each command.

use std::sync::LazyLock;

use toml_edit::DocumentMut;

use super::phrase::Phrase;
use super::request::Request;
use super::vocabulary::{list, variant};

pub const TEXT: &str = include_str!("phrases.toml");
static FILE: LazyLock<DocumentMut> = LazyLock::new(|| TEXT.parse().expect("phrases.toml is TOML"));

/// How much harm a command does if it was not meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Harm {
    /// It only tells.
    None,
    /// It changes a setting or opens something, and leaves the game alone.
    Slight,
    Serious,
}

/// Each phrase, with the name of its command or its courtesy.
pub fn phrases() -> &'static [(&'static str, Phrase)] {
    static PHRASES: LazyLock<Vec<(&str, Phrase)>> = LazyLock::new(|| {
        let of_command = |(name, _)| {
            let texts = FILE[name].get("phrases").and_then(|list| list.as_array()).into_iter();
            let extras = field(name, "extras").unwrap_or_default();
            texts
                .flatten()
                .filter_map(move |text| Some((name, Phrase::parse(text.as_str()?, extras))))
        };
        FILE.iter().flat_map(of_command).collect()
    });
    &PHRASES
}

fn field(command: &str, key: &str) -> Option<&'static str> {
    FILE.get(command)?.get(key)?.as_str()
}

/// One sentence that means the command. One that takes code or a path has none.
pub fn example_sentence(command: &str) -> Option<&'static str> {
    field(command, "example")
}

pub fn is_command(word: &str) -> bool {
    list("command").contains(&word)
}

pub fn harm_of(command: &str) -> Harm {
    field(command, "harm").map_or(Harm::Serious, variant)
}

/// Would it cost the player something if it was not meant?
pub fn is_serious(request: &Request) -> bool {
    harm(request) == Harm::Serious
}

pub fn harm(request: &Request) -> Harm {
    match request {
        // Someone who cannot hear the replies cannot find the way back.
        Request::Command("speech", arguments) if arguments.has("off") => Harm::Serious,
        Request::Command("score", arguments) if arguments.has("reset") => Harm::Serious,
        Request::Command("daily", arguments) if arguments.has("streak") => Harm::None,
        Request::Command("tour", arguments) if arguments.has("simpler") => Harm::None,
        Request::Command("player", arguments) if arguments.file().is_some() => Harm::Slight,
        Request::Command("ladder", arguments) if arguments.has("list") => Harm::None,
        Request::Command(
            "review" | "load" | "set" | "speech" | "sounds" | "opponent" | "player",
            arguments,
        ) if arguments.is_empty() => Harm::None,
        Request::Command(name, _) => harm_of(name),
        Request::Move(_) | Request::Answer(_) => Harm::Serious,
        Request::Offer(..) | Request::Courtesy(_) => Harm::None,
    }
}
