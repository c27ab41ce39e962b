//! The microphone, what was heard, and the download of the speech model.

use std::io::ErrorKind;
use std::path::PathBuf;

use super::hearing::{ModelFault, SoundFileFault};
use crate::english::Request;

/// What was heard.
#[derive(Clone, Debug)]
pub struct Spoken {
    pub request: Request,
    pub confidence: Confidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confidence {
    /// It is what the likeliest words mean, and they could hardly be a stray remark.
    Certain,
    /// It is asked about if it would end or rewind a game.
    Likely,
    /// It is asked about, whatever it is.
    Doubtful,
}

pub enum Listening {
    /// The microphone is open for one utterance.
    Opened,
    Closed,
    Heard(Spoken),
    OnEnter,
    /// The microphone stays open, for commands that follow this phrase.
    Always {
        wake_phrase: &'static str,
    },
    /// `done` of the bytes are there from an earlier try.
    Downloading {
        bytes: u64,
        done: u64,
        host: String,
    },
    Installed {
        bytes: u64,
        host: String,
    },
    AlreadyInstalled(PathBuf),
}

/// Why `listen` gave no line.
#[derive(Clone, Debug, derive_more::From)]
pub enum ListenFault {
    File(PathBuf, SoundFileFault),
    Model {
        folder: PathBuf,
        is_usual_folder: bool,
        fault: ModelFault,
        /// The size of the whole model.
        bytes: u64,
    },
    #[from]
    Microphone(MicrophoneFault),
    Download(DownloadFault),
    Silence,
    /// The microphone gave nothing but zeros, which no room does.
    Muted,
    TooLong {
        seconds: usize,
    },
    NotUnderstood(String),
    /// The library never opens the microphone.
    NoTerminal,
    /// Nor does the page.
    UseDictation,
    /// `listen always` was piped.
    NoPrompt,
    /// By Control C.
    Stopped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "some are Linux's alone"))]
pub enum MicrophoneFault {
    Missing,
    /// The default input is the sound that the speakers play.
    OnlySpeakers,
    Denied,
    /// It went away while it was open.
    Lost,
    /// It is open, and sends nothing.
    Frozen,
    NoServer,
    ServerFrozen,
    /// There is no sound server, and no `arecord`.
    NoRecorder,
    /// The program was suspended while it was open.
    Suspended,
}

/// A `String` is the name of the host.
#[derive(Clone, Debug)]
pub enum DownloadFault {
    BadAddress,
    Unreachable(String),
    Untrusted(String),
    Refused(String),
    BrokenOff(String),
    WrongFile(String),
    /// Another copy of nimvox is downloading to the same folder.
    Busy,
    /// A file of the user's own has the name of one of the model's.
    InTheWay(PathBuf),
    Write(PathBuf, ErrorKind),
}
