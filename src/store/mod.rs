//! Settings, saves, memories and exports.

pub mod code;
pub mod export;
mod file;
mod history;
mod journal;
mod memory;
mod progress;
mod record;
mod roster;
mod saves;
pub mod settings;
mod settings_file;
mod start_rules;

use std::io;
use std::path::{Path, PathBuf};

pub use file::create_new;
pub use journal::Journal;
pub use memory::MemoryFile;
pub use progress::PlayerProgress;
pub use roster::Roster;
pub use saves::SaveName;
pub use settings_file::{BadLine, LineFault};

use crate::game::Fault;
use crate::machine::{Files, system};

#[derive(Clone, Debug)]
pub enum StoreError {
    /// Neither `NIMVOX_HOME` nor the platform names a folder.
    NoHome,
    Read(PathBuf, io::ErrorKind),
    Write(PathBuf, io::ErrorKind),
    Damaged(PathBuf),
    /// The file may be sound, but the rules that it holds did not run.
    Script(PathBuf, Fault),
    Newer(PathBuf),
    TooLarge(PathBuf),
    Exists(PathBuf),
    BadName,
    NoSave {
        name: String,
        nearest: Option<String>,
    },
    UnknownFormat,
    /// For an export that can only be a table.
    NotCsv,
    /// An export would replace a file that is, or may be, someone's own work.
    NotAnExport(PathBuf),
    /// With the fewest bytes that the file would need.
    NoRoom(PathBuf, u64),
    /// With the last heap that can be exported.
    TooManyHeaps(u64),
    /// By Control C.
    Stopped,
}

/// The folders that hold a user's files. Nothing is created until something is stored.
#[derive(Clone)]
pub struct Home {
    files: Files,
    config: PathBuf,
    data: PathBuf,
    /// The folder of a player other than the first.
    player: Option<PathBuf>,
}

impl Home {
    pub fn at(files: Files, folder: &Path) -> Self {
        Self { files, config: folder.into(), data: folder.into(), player: None }
    }

    /// The folders that the machine names.
    pub fn find(files: Files) -> Option<Self> {
        system::config_and_data_folders().map(|[config, data]| Self {
            files,
            config,
            data,
            player: None,
        })
    }

    /// Where the player's progress and running games are.
    fn own_data(&self) -> &Path {
        self.player.as_ref().unwrap_or(&self.data)
    }

    /// The usual folder of the model that recognises speech.
    pub fn model(&self) -> PathBuf {
        self.data.join("model")
    }

    pub fn scripts(&self) -> PathBuf {
        self.config.join("scripts")
    }
}
