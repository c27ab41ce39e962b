//! Files, slow work, and requests to the terminal.

use std::path::PathBuf;
use std::time::Duration;

use crate::game::Position;
use crate::solver::Progress;
use crate::store::settings::{Color, Echo, Key, Settings, SoundMode, Voice};
use crate::store::{BadLine, SaveName, StoreError};

pub enum Storage {
    Settings(Settings),
    Setting(Settings, Key),
    SettingChanged {
        settings: Settings,
        key: Key,
        /// False in a piped run, which stores none.
        stored: Result<bool, StoreError>,
    },
    /// Lines of the settings file that were skipped.
    BadLines(Vec<BadLine>),
    /// A file is passed over while play goes on.
    Trouble(StoreError),
    /// The run ends with something that could not be written.
    LeftUnsaved,
    Saved {
        name: SaveName,
        replaced: bool,
        is_set_aside: bool,
    },
    /// By an undo or a redo.
    SaveRestored {
        name: SaveName,
        is_redo: bool,
    },
    /// The games whose rules a save carries, and the file that it names as its opponent.
    AboutToRun {
        rules: Vec<String>,
        opponent: Option<PathBuf>,
    },
    Loaded {
        name: SaveName,
        moves: usize,
    },
    Saves(Vec<SaveName>),
}

/// Work that takes longer than a moment. `thinking` if it is the opponent choosing its move.
#[derive(Debug, PartialEq, Eq)]
pub enum Work {
    Started {
        thinking: bool,
    },
    Progress {
        elapsed: Duration,
        progress: Progress,
        thinking: bool,
    },
    /// A line will run when the work ends.
    Queued,
    /// This many waiting lines were stopped with the work.
    Dropped(usize),
    /// Control C was pressed twice, with nothing to stop.
    HowToLeave,
}

/// What a command cannot do for itself. The presenter carries each one out.
pub enum Effect {
    Quit,
    OpenBoard,
    Repeat,
    NextPage,
    /// Change to this mode, if there is one, and say which engine is in use.
    Speech(Option<SoundMode>),
    Echo(Echo),
    Voice(Voice),
    /// Name some of the voices of the speech engine.
    ListVoices,
    Color(Color),
    Sounds(SoundMode),
    StopListening,
    /// Play this position as sound.
    Tones(Position),
}
