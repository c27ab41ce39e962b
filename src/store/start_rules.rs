//! The scripted rules of the `start` setting, kept so that a later run can open it without `use`.

use serde::{Deserialize, Serialize};

use super::file::VERSION;
use super::record::{self, ScriptTexts};
use super::{Home, StoreError};
use crate::game::Position;
use crate::script::{Host, bundled_source};

const FILE: &str = "start.json";

#[derive(Serialize, Deserialize)]
pub struct StartRules {
    version: u64,
    games: ScriptTexts,
    /// The setting that they were kept for.
    start: String,
}

impl Home {
    fn read_start_rules(&self) -> Result<Option<StartRules>, StoreError> {
        self.read_json(&self.own_data().join(FILE), VERSION)
    }

    /// The rules that were kept for this value of the setting.
    pub fn start_rules(&self, start: &str) -> Result<Option<StartRules>, StoreError> {
        Ok(self.read_start_rules()?.filter(|rules| rules.start == start && !rules.games.is_empty()))
    }

    /// Opens the position with the rules that were kept for it, if any were.
    pub fn stored_start(&self, start: &str, host: &Host) -> Result<Option<Position>, StoreError> {
        let Some(rules) = self.start_rules(start)? else { return Ok(None) };
        let path = self.own_data().join(FILE);
        let position = record::open_position(&path, start, &rules.games, host)?;
        let is_over = position.is_over().map_err(record::script_failed(&path))?;
        Ok((!is_over).then_some(position))
    }

    pub fn store_start_rules(&self, start: &Position) -> Result<(), StoreError> {
        let (path, mut games) = (self.own_data().join(FILE), record::script_texts(start));
        if games.iter().all(|(name, text)| bundled_source(name) == Some(text)) {
            games.clear();
        }
        let start = start.to_string();
        if games.is_empty() && !matches!(self.start_rules(&start), Ok(Some(_))) {
            return Ok(());
        }
        // A file that cannot be read is never replaced.
        self.read_start_rules()?;
        let text = record::line(&StartRules { version: VERSION, games, start });
        self.replace_bounded(&path, &text)
    }
}
