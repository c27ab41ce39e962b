//! The running game, stored as it changes. Each instance locks a numbered journal of its own.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::record::{self, Record};
use super::{Home, StoreError};
use crate::machine::Lock;
use crate::player::Game;
use crate::script::Host;
use crate::text::decode;

/// A journal also holds what was undone, so it may be larger than a named save.
const MAX_JOURNAL: u64 = 1 << 30;

pub struct Journal {
    home: Home,
    path: PathBuf,
    _lock: Lock,
    /// The game as it was last stored, or as it began. `None` after a write has failed.
    stored: Option<Game>,
    /// Did this run write the file? If not, it may hold another game, or end in a torn line.
    can_append: bool,
}

fn read(home: &Home, path: &Path) -> Result<Option<Record>, StoreError> {
    let Some(bytes) = home.read(path, MAX_JOURNAL)? else { return Ok(None) };
    Record::parse(path, &decode(&bytes)).map(Some).or_else(|error| {
        // A crash may have cut the last entry short, so try again without it.
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').ok_or(error)?;
        Record::parse(path, &decode(&bytes[..whole])).map(Some)
    })
}

fn journal_path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("game-{number}.jsonl"))
}

/// The folder's journals, newest first.
fn journals(home: &Home, folder: &Path) -> Vec<PathBuf> {
    let numbers = home.files.list(folder).into_iter().filter_map(|path| {
        path.file_name()?.to_str()?.strip_prefix("game-")?.strip_suffix(".jsonl")?.parse().ok()
    });
    let mut paths: Vec<_> = numbers.map(|number| journal_path(folder, number)).collect();
    paths.sort_by_cached_key(|path| {
        Reverse((home.files.info(path).ok().and_then(|info| info.modified), path.clone()))
    });
    paths
}

/// A journal with the lowest number that has no file and that no other instance has taken.
fn new_journal(home: &Home, folder: &Path) -> Result<Journal, StoreError> {
    let mut number = 0;
    loop {
        number += 1;
        let path = journal_path(folder, number);
        // Another instance may write the file and end between the first look and the lock.
        if !home.files.exists(&path)
            && let Some(journal) = Journal::take(home, &path)?
            && !home.files.exists(&path)
        {
            return Ok(journal);
        }
    }
}

impl Home {
    /// With `resume`, takes the newest unfinished game that no other instance is playing. Every
    /// other unfinished game is left for a later start, however many there are.
    ///
    /// Journals that cannot be opened are reported, and left alone.
    pub fn open_journal(
        &self,
        resume: bool,
        host: &Host,
        report: impl Fn(StoreError),
    ) -> (Option<Journal>, Option<Game>) {
        let folder = self.data.join("running");
        let (mut chosen, mut resumed) = (None, None);
        for path in journals(self, &folder) {
            // In a read-only folder the lock fails, but the game can still be resumed.
            let Some(journal) = Journal::take(self, &path).transpose() else { continue };
            match read(self, &path) {
                Ok(Some(record)) if !record.is_over() => {
                    match (resume && resumed.is_none()).then(|| record.replay(&path, host)) {
                        Some(Ok(game)) => (chosen, resumed) = (Some(journal), Some(game)),
                        Some(Err(error)) => report(error),
                        None => {}
                    }
                }
                Ok(_) => chosen = chosen.or(journal.ok().map(Ok)),
                Err(error) => report(error),
            }
        }
        (chosen.unwrap_or_else(|| new_journal(self, &folder)).map_err(report).ok(), resumed)
    }
}

impl Journal {
    /// `None` if another instance has it.
    fn take(home: &Home, path: &Path) -> Result<Option<Self>, StoreError> {
        let journal = |_lock| Self {
            home: home.clone(),
            path: path.into(),
            _lock,
            stored: None,
            can_append: false,
        };
        Ok(home.try_lock(path)?.map(journal))
    }

    /// Notes the game that a run starts with, which needs no storing until it changes.
    pub fn begin(&mut self, game: &Game) {
        self.stored = Some(game.clone());
    }

    /// Appends what has changed since the last call, or starts the file again for another game.
    pub fn sync(&mut self, game: &Game) -> Result<(), StoreError> {
        let stored = self.stored.take().filter(|stored| stored.is_same(game));
        let keep = stored.as_ref().map(|stored| stored.events().shared(game.events()));
        let unchanged = stored.is_some_and(|stored| {
            [stored.events().len(), game.events().len()].map(Some) == [keep; 2]
                && (&stored.opponent, stored.aided) == (&game.opponent, game.aided)
        });
        if !unchanged {
            match keep.filter(|_| self.can_append) {
                Some(keep) => self.home.append(&self.path, &record::entry(game, keep))?,
                None => self.home.replace(&self.path, &record::full_text(game))?,
            }
            self.can_append = true;
        }
        self.stored = Some(game.clone());
        Ok(())
    }
}
