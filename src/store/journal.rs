//! The running game, stored as it changes. Each instance locks a numbered journal of its own.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::record::{self, Record};
use super::{Home, StoreError};
use crate::machine::Lock;
use crate::player::Game;
use crate::script::Host;
use crate::text::decode;

const FOLDER: &str = "running";
/// A journal also holds what was undone, so it may be larger than a named save.
const MAX_JOURNAL: u64 = 1 << 30;
/// How many bytes more than a fresh journal holds may be added to it before it is written afresh.
const SLACK: usize = 4 << 20;

pub struct Journal {
    home: Home,
    path: PathBuf,
    _lock: Lock,
    /// The game as it was last stored, or as it began. `None` after a write has failed.
    stored: Option<Game>,
    /// How many bytes may still be appended. It is 0 until this run has written the file, which
    /// may hold another game, or end in a torn line.
    room: usize,
}

fn read(home: &Home, path: &Path) -> Result<Option<Record>, StoreError> {
    let Some(bytes) = home.read(path, MAX_JOURNAL)? else { return Ok(None) };
    Record::parse(path, &decode(&bytes)).map(Some).or_else(|error| {
        let whole = without_torn_end(&bytes).ok_or(error)?;
        Record::parse(path, &decode(whole)).map(Some)
    })
}

/// A crash may cut the last entry short, and a power cut may leave NUL bytes anywhere in it.
fn without_torn_end(bytes: &[u8]) -> Option<&[u8]> {
    let is_torn = |line: &&[u8]| !line.ends_with(b"\n") || line.contains(&0);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let torn: usize = lines.rev().take_while(is_torn).map(<[u8]>::len).sum();
    (torn < bytes.len()).then(|| &bytes[..bytes.len() - torn])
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

impl Home {
    /// A journal with the lowest number that has no file and that no other instance has taken.
    pub fn new_journal(&self) -> Result<Journal, StoreError> {
        let mut number = 0;
        loop {
            number += 1;
            let path = journal_path(&self.own_data().join(FOLDER), number);
            // Another instance may write the file and end between the first look and the lock.
            if !self.files.exists(&path)
                && let Some(journal) = Journal::take(self, &path)?
                && !self.files.exists(&path)
            {
                return Ok(journal);
            }
        }
    }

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
        let (mut chosen, mut resumed) = (None, None);
        for path in journals(self, &self.own_data().join(FOLDER)) {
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
        (chosen.unwrap_or_else(|| self.new_journal()).map_err(report).ok(), resumed)
    }
}

impl Journal {
    /// `None` if another instance has it.
    fn take(home: &Home, path: &Path) -> Result<Option<Self>, StoreError> {
        let journal =
            |_lock| Self { home: home.clone(), path: path.into(), _lock, stored: None, room: 0 };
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
            let entry = keep.map(|keep| record::entry(game, keep));
            if let Some(entry) = entry.filter(|entry| entry.len() <= self.room) {
                self.home.append(&self.path, &entry)?;
                self.room -= entry.len();
            } else {
                let text = record::full_text(game);
                self.home.replace(&self.path, &text)?;
                self.room = text.len() + SLACK;
            }
        }
        self.stored = Some(game.clone());
        Ok(())
    }
}
