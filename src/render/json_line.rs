//! A reply as one line of JSON.

use serde::Serialize;

use super::cue::Cue;
use super::json::{Data, GameData, PlayedData};
use super::reply::Reply;

#[derive(Serialize)]
struct Object<'a> {
    ok: bool,
    text: String,
    speech: String,
    game: &'a GameData,
    cues: Vec<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    played: &'a [PlayedData],
    #[serde(skip_serializing_if = "Option::is_none")]
    heard: Option<&'a Option<String>>,
    #[serde(flatten)]
    data: Option<&'a Data>,
}

impl Reply {
    /// One object on one line.
    pub fn json(&self, ok: bool, game: &GameData) -> String {
        let (text, speech, played) = (self.text(), self.speech(), &self.played);
        let cues = self.cues.iter().map(Cue::name).collect();
        let (heard, data) = (self.heard.as_ref(), self.data.as_ref());
        let object = Object { ok, text, speech, game, cues, played, heard, data };
        // These types hold nothing that JSON cannot.
        let json = serde_json::to_string(&object).unwrap_or_default();
        // JSON allows these bare, but a terminal or a line splitter would act on them.
        let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        if !json.contains(is_unsafe) {
            return json;
        }
        let escape = |c| if is_unsafe(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
        json.chars().map(escape).collect()
    }
}
