//! Keeping the game under a name, and opening one that was kept.

use std::sync::{Arc, Mutex};

use super::erasure::Erasure;
use super::{App, CommandResult};
use crate::message::Storage;
use crate::store::SaveName;

impl App {
    pub fn save_game(&mut self, name: SaveName) -> CommandResult {
        let earlier = self.home()?.save(&name, self.game())?;
        let replaced = earlier.is_some();
        if let Some(earlier) = earlier {
            self.note_erasure(Erasure::Save(name.clone(), Arc::new(Mutex::new(earlier))));
        }
        self.reply(Storage::Saved { name, replaced, is_set_aside: self.exploration().is_some() })
    }

    /// A save may come from anyone, so the scripts that it asks for are named before they run.
    pub fn load_game(&mut self, name: SaveName) -> CommandResult {
        let (path, record) = self.home()?.open_save(&name)?;
        let rules = record.own_rules();
        let opponent = record.script().and_then(|address| self.host.file_of(address));
        if !rules.is_empty() || opponent.is_some() {
            self.send(Storage::AboutToRun { rules, opponent });
        }
        self.open_other(record.replay(&path, &self.host)?);
        self.send(Storage::Loaded { name, moves: self.game().move_count() });
        self.check_opponent();
        self.open_game()
    }
}
