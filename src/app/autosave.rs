//! What is stored without being asked for. Trouble with it costs one notice, and play goes on.

use super::outbox::Outbox;
use crate::player::Game;
use crate::script::Host;
use crate::store::settings::{Key, Settings};
use crate::store::{Home, Journal, PlayerProgress, StoreError};

type ProgressChange = Box<dyn Fn(&mut PlayerProgress) + Send + Sync>;

#[derive(Default)]
pub struct Autosave {
    pub home: Option<Home>,
    pub progress: PlayerProgress,
    /// Only the prompt stores things unasked.
    pub is_enabled: bool,
    pub journal: Option<Journal>,
    /// The game, while its journal cannot be written.
    unsaved_game: Option<Game>,
    /// Changes to the progress that are not on disk yet, oldest first.
    unsaved: Vec<ProgressChange>,
    pub outbox: Outbox,
}

impl Autosave {
    pub fn new(home: Option<Home>, outbox: Outbox) -> Self {
        Self { home, outbox, ..Self::default() }
    }

    /// Starts storing things, and gives the unfinished game if one is to be resumed.
    pub fn enable(&mut self, resume: bool, host: &Host) -> Option<Game> {
        self.is_enabled = true;
        let report = |error| self.outbox.report([error]);
        let home = self.home.as_ref().ok_or(StoreError::NoHome).map_err(report).ok()?;
        let (journal, resumed) = home.open_journal(resume, host, report);
        (self.journal, self.progress) =
            (journal, home.progress().map_err(report).unwrap_or_default());
        resumed
    }

    pub fn store_game(&mut self, game: &Game) {
        self.unsaved_game = self.home_if_enabled().map(|_| game.clone());
        self.catch_up();
    }

    /// Is anything waiting for a write that has failed?
    pub fn is_behind(&self) -> bool {
        self.unsaved_game.is_some() || !self.unsaved.is_empty()
    }

    /// Writes whatever is not on disk yet.
    pub fn catch_up(&mut self) {
        let failure = self.write_journal().err();
        self.outbox.report(failure);
        self.store_progress();
    }

    fn write_journal(&mut self) -> Result<(), StoreError> {
        let (Some(home), Some(game)) = (&self.home, &self.unsaved_game) else { return Ok(()) };
        let journal = self.journal.take().map_or_else(|| home.new_journal(), Ok)?;
        self.journal.insert(journal).sync(game)?;
        self.unsaved_game = None;
        Ok(())
    }

    pub fn home_if_enabled(&self) -> Option<&Home> {
        self.home.as_ref().filter(|_| self.is_enabled)
    }

    pub fn change_progress(
        &mut self,
        change: impl Fn(&mut PlayerProgress) + Send + Sync + 'static,
    ) {
        change(&mut self.progress);
        if self.home_if_enabled().is_some() {
            self.unsaved.push(Box::new(change));
            self.store_progress();
        }
    }

    /// Takes in what other instances have stored. A damaged file was reported at the start.
    pub fn refresh_progress(&mut self) {
        if let Some(Ok(stored)) = self.home_if_enabled().map(Home::progress)
            && self.unsaved.is_empty()
        {
            self.progress = stored;
        }
    }

    fn store_progress(&mut self) {
        let Some(home) = self.home.as_ref().filter(|_| !self.unsaved.is_empty()) else { return };
        match home.change_progress(|stored| self.unsaved.iter().for_each(|change| change(stored))) {
            Ok(stored) => (self.progress, self.unsaved) = (stored, Vec::new()),
            Err(error) => self.outbox.report([error]),
        }
    }

    /// Whether the setting was stored.
    pub fn store_setting(&self, key: Key, settings: &Settings) -> Result<bool, StoreError> {
        if self.is_enabled {
            self.home.as_ref().ok_or(StoreError::NoHome)?.store_setting(key, settings.get(key))?;
        }
        Ok(self.is_enabled)
    }
}
