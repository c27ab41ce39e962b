//! A reply as one line of JSON. The names and meanings of its fields are a promise, and so are
//! those that each answer adds with [`Reply::with`].

use serde::Serialize;

use super::reply::Reply;
use crate::message::Snapshot;
use crate::player::{Ending, Game, Side};

#[derive(Clone, Debug, Serialize)]
pub struct GameData {
    position: String,
    rule: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    piles: Option<Vec<u64>>,
    turn: Option<u8>,
    winner: Option<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    drawn: bool,
}

impl GameData {
    pub fn new(snapshot: &Snapshot) -> Self {
        let position = snapshot.position();
        let game = Some(&snapshot.game).filter(|_| snapshot.mode.exploration().is_none());
        Self {
            position: position.to_string(),
            rule: position.rule().name(),
            piles: position.nim_piles(),
            turn: game.and_then(Game::turn).map(Side::number),
            winner: game.and_then(Game::winner).map(Side::number),
            drawn: game.and_then(Game::ending) == Some(Ending::Drawn),
        }
    }
}

fn field(name: &str, value: impl Serialize) -> String {
    // No answer holds anything that JSON cannot.
    format!("\"{name}\":{}", serde_json::to_string(&value).unwrap_or_default())
}

impl Reply {
    /// Adds a field. Of replies that are joined, the last that has any keeps its own.
    pub(super) fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.fields.push(field(name, value));
        self
    }

    /// Adds a field that is left out, and not null, when it has no value.
    pub(super) fn with_some(mut self, name: &str, value: Option<impl Serialize>) -> Self {
        self.fields.extend(value.map(|value| field(name, value)));
        self
    }

    /// One object on one line.
    pub fn json(&self, ok: bool, game: &GameData) -> String {
        let common = Self::default()
            .with("ok", ok)
            .with("text", self.text())
            .with("speech", self.speech())
            .with("game", game)
            .with("cues", self.cues.iter().map(ToString::to_string).collect::<Vec<_>>())
            .with_some("played", Some(&self.played).filter(|played| !played.is_empty()))
            .with_some("heard", self.heard.as_ref());
        let json = format!("{{{}}}", [&common.fields[..], &self.fields].concat().join(","));
        // JSON allows these bare, but a terminal or a line splitter would act on them.
        let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        if !json.contains(is_unsafe) {
            return json;
        }
        let escape = |c| if is_unsafe(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
        json.chars().map(escape).collect()
    }
}
