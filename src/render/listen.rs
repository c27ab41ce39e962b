//! The microphone, what was heard, and why nothing was.

use std::io::ErrorKind;
use std::path::Path;

use super::cue::Cue;
use super::errors::{Worded, io_cause};
use super::notes::{Note, tune};
use super::reply::Reply;
use super::text::{Text, notation, unspoken};
use super::words::{counted, path, quoted};
use crate::message::hearing::{ModelFault, SoundFileFault};
use crate::message::listen::{
    Confidence, DownloadFault, ListenFault, Listening, MicrophoneFault, Spoken,
};

const LISTENING: &str = "Listening.";

/// In millions of bytes, as downloads are usually measured.
fn megabytes(bytes: u64) -> String {
    counted(bytes.div_ceil(1_000_000), "megabyte")
}

/// What is spoken, or else played, just before the microphone opens.
pub fn opening() -> (&'static str, Vec<Note>) {
    (LISTENING, tune(&Cue::MicrophoneOpen))
}

pub fn listening(message: &Listening) -> Reply {
    let reply = match message {
        // By now the microphone would hear it.
        Listening::Opened => return Reply::of(unspoken(LISTENING)),
        Listening::Closed => {
            return say!("Microphone closed.").with_cue(Some(Cue::MicrophoneClosed));
        }
        // The question that follows says the line.
        Listening::Heard(Spoken { confidence: Confidence::Doubtful, .. }) => Reply::default(),
        Listening::Heard(Spoken { request, .. }) => {
            let line = request.to_string();
            return say!("Heard: {}.", notation(&line)).with_heard(Some(&line));
        }
        Listening::OnEnter => {
            say!("Enter on an empty line now opens the microphone for one command.")
                + say!("In the board view, press Control T.")
        }
        Listening::Always { wake_phrase } => always(wake_phrase),
        Listening::Downloading { bytes, done, host } => {
            let (size, host) = (megabytes(*bytes), notation(host));
            say!("Downloading the speech model, whisper-tiny: {size} from {}.", host)
                + say!("Going on from {} percent.", done * 100 / bytes.max(&1)).when(*done > 0)
        }
        Listening::Installed { bytes, host } => {
            say!("The speech model is installed: {} from {}.", megabytes(*bytes), notation(host))
                + say!("Type listen, and say a command.")
        }
        Listening::AlreadyInstalled(folder) => {
            say!("The speech model is installed already, in {}.", path(folder))
        }
    };
    reply.with_heard(None)
}

/// The words of the wake phrase are kept apart, so that this reply cannot wake anything.
fn always(wake_phrase: &str) -> Reply {
    let words: Vec<_> = wake_phrase.split(' ').collect();
    say!("The microphone stays open.").with_cue(Some(Cue::MicrophoneOpen))
        + say!("Begin each command with the word {}.", words.join(", and then the word "))
        + say!("The command stop listening ends this, and so does Control C.")
}

pub(super) fn off(was_open: bool) -> Reply {
    let closed = listening(&Listening::Closed).when(was_open);
    (closed + say!("Listening is off.")).with_heard(None)
}

impl Worded for ListenFault {
    fn words(&self) -> Text {
        match self {
            Self::File(file, fault) => sound_file(file, *fault),
            Self::Model { folder, is_usual_folder, fault, bytes } => {
                model(Some(&**folder).filter(|_| !is_usual_folder), *fault, *bytes)
            }
            Self::Microphone(fault) => microphone(*fault).into(),
            Self::Download(fault) => download(fault),
            Self::Silence => text!("No speech was heard."),
            // macOS gives silence, and no error, to a program that may not record.
            Self::Muted if cfg!(target_os = "macos") => text!(
                "Only silence was heard; the microphone may be muted, or barred in the privacy settings."
            ),
            Self::Muted => text!("Only silence was heard, so the microphone may be muted."),
            Self::TooLong { seconds } => {
                text!("That went on for over {seconds} seconds; say one short command.")
            }
            Self::NotUnderstood(words) if words.is_empty() => text!("No command was heard."),
            Self::NotUnderstood(words) => text!(
                "Heard {}, which was not understood; say it again, or say help.",
                quoted(words.trim_end_matches('.'))
            ),
            Self::UseDictation => text!(
                "This page never opens the microphone. Dictate into the command box instead.\nOn a phone, use the keyboard's microphone key. On Windows, press Windows H. On a Mac, press the microphone key, or Control twice."
            ),
            Self::NoTerminal => {
                text!("The microphone cannot be used from here; give listen a WAV file.")
            }
            Self::NoPrompt => {
                text!("The microphone can stay open only at the prompt; try listen alone.")
            }
            Self::Stopped => text!("Stopped."),
        }
    }
}

fn sound_file(file: &Path, fault: SoundFileFault) -> Text {
    let file = path(file);
    match fault {
        SoundFileFault::Unreadable(ErrorKind::NotFound) => text!("There is no file {}.", file),
        SoundFileFault::Unreadable(ErrorKind::IsADirectory) => {
            text!("{} is a folder, not a WAV file.", file)
        }
        SoundFileFault::Unreadable(kind) => text!("Cannot read {}: {}.", file, io_cause(kind)),
        SoundFileFault::NotSound => {
            text!("The file {} is not sound in WAV format; convert it to WAV first.", file)
        }
        SoundFileFault::Compressed => {
            text!("The file {} is compressed; convert it to plain WAV first.", file)
        }
        SoundFileFault::Damaged => text!("The WAV file {} is damaged.", file),
        SoundFileFault::Empty => text!("The file {} is empty.", file),
        SoundFileFault::TooLong(seconds) => {
            text!("The file {} lasts over {seconds} seconds, too long for one command.", file)
        }
    }
}

/// `named` is the folder, if the user chose it.
fn model(named: Option<&Path>, fault: ModelFault, bytes: u64) -> Text {
    let size = megabytes(bytes);
    match (fault, named) {
        (ModelFault::Missing(_), None) => {
            text!("The speech model is not installed; type listen install to download its {size}.")
        }
        (ModelFault::Missing(file), Some(folder)) => text!(
            "The speech model's file {} is missing; type listen install, or set model default.",
            path(&folder.join(file))
        ),
        (ModelFault::Damaged(_), None) => {
            text!("The speech model is damaged; type listen install to download it again.")
        }
        (ModelFault::Damaged(file), Some(folder)) => text!(
            "The model file {} is damaged, or is not that of whisper-tiny; move it, and type listen install.",
            path(&folder.join(file))
        ),
        (ModelFault::Unreadable(file, kind), _) => {
            text!("Cannot read the speech model's file {}: {}.", notation(file), io_cause(kind))
        }
    }
}

fn microphone(fault: MicrophoneFault) -> &'static str {
    match fault {
        MicrophoneFault::Missing => "No microphone was found, or it is in use.",
        MicrophoneFault::OnlySpeakers => {
            "No microphone was found; the default input is only the sound of the speakers."
        }
        MicrophoneFault::Denied => "The system does not let this program use the microphone.",
        MicrophoneFault::Lost => "The microphone was disconnected.",
        MicrophoneFault::Frozen => "The microphone or its sound server has stopped sending sound.",
        MicrophoneFault::NoServer => "There is no microphone, as the sound server is not running.",
        MicrophoneFault::ServerFrozen => {
            "There is no microphone, as the sound server is not answering."
        }
        MicrophoneFault::NoRecorder => {
            "There is no microphone without a sound server or arecord; install alsa-utils."
        }
        MicrophoneFault::Suspended => "Nothing was heard, because the program was suspended.",
    }
}

fn download(fault: &DownloadFault) -> Text {
    match fault {
        DownloadFault::BadAddress => {
            text!("The variable {} is not a web address.", notation("HF_ENDPOINT"))
        }
        DownloadFault::Unreachable(host) => {
            text!("Cannot reach {} to download the model; check the connection.", notation(host))
        }
        DownloadFault::Untrusted(host) => {
            text!("The download needs a secure connection, and {} gave none.", notation(host))
        }
        DownloadFault::Refused(host) => {
            text!("The server {} refused to send the model.", notation(host))
        }
        DownloadFault::BrokenOff(host) => {
            text!("The download from {} broke off; type listen install to go on.", notation(host))
        }
        DownloadFault::WrongFile(host) => {
            text!(
                "What {} sent is not the model; check whether the network wants you to sign in.",
                notation(host)
            )
        }
        DownloadFault::Busy => text!("Another copy of this program is downloading the model."),
        DownloadFault::InTheWay(file) => text!(
            "The file {} is not that of whisper-tiny, and is left as it is; move it first.",
            path(file)
        ),
        DownloadFault::Write(file, kind) => {
            text!("Cannot write {}: {}.", path(file), io_cause(*kind))
        }
    }
}
