//! What is stored without being asked for. Trouble with it costs one notice, and play goes on.

use crate::player::Game;
use crate::reply::{self, Reply};
use crate::script::Host;
use crate::store::settings::{Key, Settings};
use crate::store::{Home, Journal, Progress, StoreError};

pub struct Keeper {
    pub home: Option<Home>,
    pub progress: Progress,
    /// Is this the prompt, which alone stores things unasked?
    pub is_open: bool,
    journal: Option<Journal>,
    told: Vec<StoreError>,
}

impl Keeper {
    pub fn new(home: Option<Home>) -> Self {
        Self {
            home,
            progress: Progress::default(),
            is_open: false,
            journal: None,
            told: Vec::new(),
        }
    }

    /// All failures to write count as one.
    fn notice(&mut self, error: StoreError) -> Reply {
        let unwritable =
            |error: &StoreError| matches!(error, StoreError::Write(..) | StoreError::NoHome);
        if self.told.iter().any(|told| *told == error || unwritable(told) && unwritable(&error)) {
            return Reply::default();
        }
        let notice = reply::keep::trouble(&error);
        self.told.push(error);
        notice
    }

    /// Starts keeping things, and gives the unfinished game if one is to be resumed.
    pub fn open(&mut self, resume: bool, host: &Host, notices: &mut Reply) -> Option<Game> {
        self.is_open = true;
        let Some(home) = &self.home else {
            *notices += self.notice(StoreError::NoHome);
            return None;
        };
        let opened = home.open_journal(resume, host);
        let mut errors = opened.unreadable;
        self.progress = home.progress().map_err(|error| errors.push(error)).unwrap_or_default();
        self.journal = opened.journal.map_err(|error| errors.push(error)).ok();
        *notices += errors.into_iter().map(|error| self.notice(error)).sum();
        opened.resumed
    }

    pub fn begin(&mut self, game: &Game) {
        if let Some(journal) = &mut self.journal {
            journal.begin(game);
        }
    }

    pub fn store_game(&mut self, game: &Game) -> Reply {
        let failure = self.journal.as_mut().and_then(|journal| journal.sync(game).err());
        failure.map(|error| self.notice(error)).unwrap_or_default()
    }

    fn home_if_open(&self) -> Option<&Home> {
        self.home.as_ref().filter(|_| self.is_open)
    }

    pub fn change_progress(&mut self, change: impl Fn(&mut Progress)) -> Reply {
        change(&mut self.progress);
        match self.home_if_open().map(|home| home.change_progress(change)) {
            Some(Ok(stored)) => self.progress = stored,
            Some(Err(error)) => return self.notice(error),
            None => {}
        }
        Reply::default()
    }

    /// Whether the setting was stored.
    pub fn store_setting(&mut self, key: Key, settings: &Settings) -> (bool, Reply) {
        match self.home_if_open().map(|home| home.store_setting(key, settings.get(key))) {
            Some(Err(error)) => (false, self.notice(error)),
            stored => (stored.is_some(), Reply::default()),
        }
    }
}
