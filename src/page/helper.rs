//! What the page needs at once, even while the worker is busy. It has no files, so it runs nobody's script.

use std::sync::Arc;

use super::protocol::{Menu, to_json};
use crate::app::{App, Options};
use crate::command::{busy_key, completions};
use crate::game::{Position, Ruleset};
use crate::machine::InMemory;
use crate::message::Work;
use crate::player::{Level, Opponent};
use crate::render::page::MenuEntry;
use crate::render::{self, Note, echo, synth};
use crate::script::{ScriptKind, bundled, bundled_source};

/// Completion, typing echo, sound, and the reading of lines that arrive during work.
pub struct PageHelper(App);

impl Default for PageHelper {
    fn default() -> Self {
        let files = Arc::new(InMemory::default());
        Self(App::start(&Options { files, ..Options::new(render::plot_labels) }))
    }
}

impl PageHelper {
    /// The games and the opponents to choose from, as JSON.
    pub fn menu(&self) -> String {
        let has_start = |name: &&str| Position::parse_start(name, &self.0.host).is_ok();
        let scripted = bundled().into_iter().filter(|script| script.kind == ScriptKind::Game);
        let games = Ruleset::native_names().filter(|name| bundled_source(name).is_none());
        let games = games.filter(has_start).map(MenuEntry::named);
        let games = games.chain(scripted.map(|script| MenuEntry::named(&script.name))).collect();
        let opponents = Level::ALL.map(Level::name).into_iter().chain([Opponent::HUMAN.name()]);
        to_json(&Menu { games, opponents: opponents.map(MenuEntry::named).collect() })
    }

    /// The keys under which a plan for this line may be, best first.
    pub fn keys_of(&self, line: &str) -> Vec<String> {
        busy_key(line, &self.0.published.get())
    }

    /// Tells that a line must wait for the work.
    pub fn queued(&self) -> String {
        render::work(&Work::Queued).text()
    }

    /// The words that could finish the last word of a line.
    pub fn completions(&self, before: &str, start: &str) -> Vec<String> {
        completions(before, start)
    }

    /// Tells of several completions.
    pub fn choices(&self, all: &[String]) -> String {
        echo::choices(all).printed()
    }

    /// What the page's voice says of text that was typed, or deleted.
    pub fn echo(&self, text: &str, is_deleted: bool) -> String {
        if is_deleted { echo::deleted(text) } else { echo::typed(text) }.spoken()
    }

    /// The left and right samples in turn, for a reply's notes as JSON.
    pub fn samples(&self, notes: &str, rate: u32) -> Vec<f32> {
        let notes: Vec<Note> = serde_json::from_str(notes).unwrap_or_default();
        synth::frames(notes, rate).flatten().collect()
    }
}
