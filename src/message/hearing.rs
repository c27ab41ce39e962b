//! Why a sound file or the speech model cannot be used.

use std::io::ErrorKind;

/// Why a file gave no sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundFileFault {
    /// It is missing, a folder, or not ours to read.
    Unreadable(ErrorKind),
    NotSound,
    /// A WAV file whose samples are compressed, as by ADPCM or GSM.
    Compressed,
    /// A WAV file whose header is cut short or impossible.
    Damaged,
    /// It has no bytes, or no samples.
    Empty,
    /// It lasts longer than this many seconds.
    TooLong(usize),
}

/// Why a folder gave no model. Each names the file at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelFault {
    Missing(&'static str),
    /// Its size or its checksum is not that of whisper-tiny.
    Damaged(&'static str),
    Unreadable(&'static str, ErrorKind),
}
