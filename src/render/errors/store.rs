//! Why a file could not be read or written.

use std::io::ErrorKind;

use super::Worded;
use crate::machine::MAX_IN_MEMORY;
use crate::machine::system::FILES_IN_MEMORY;
use crate::render::text::{Text, notation};
use crate::render::words::{megabytes, path, quoted};
use crate::store::StoreError;
use crate::text::MAX_FILE;

pub fn io_cause(kind: ErrorKind) -> String {
    match kind {
        ErrorKind::NotFound => "its folder does not exist".into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".into(),
        ErrorKind::OutOfMemory if FILES_IN_MEMORY => {
            format!("a browser holds a file of at most {}", megabytes(MAX_IN_MEMORY))
        }
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        ErrorKind::ResourceBusy => "another program may have it open".into(),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "a file is in the place of its folder".into()
        }
        ErrorKind::PermissionDenied | ErrorKind::FileTooLarge | ErrorKind::InvalidFilename => {
            kind.to_string()
        }
        _ => "the system refused".into(),
    }
}

impl Worded for StoreError {
    fn words(&self) -> Text {
        match self {
            Self::NoHome => text!("There is no folder to keep files in; name one in NIMVOX_HOME."),
            Self::Read(file, kind) => text!("Cannot read {}: {}.", path(file), io_cause(*kind)),
            Self::Write(file, kind) => text!("Cannot write {}: {}.", path(file), io_cause(*kind)),
            Self::Damaged(file) => {
                text!("The file {} is damaged, and is left as it is; mend or move it.", path(file))
            }
            Self::Script(file, failure) => text!(
                "The game in {} was not opened, and is left as it is, because its script did not finish. {}",
                path(file),
                notation(failure)
            ),
            Self::Newer(file) => {
                text!("The file {} is from a newer nimvox, and is left as it is.", path(file))
            }
            Self::TooLarge(file) => {
                text!("The file {} is past the limit of {}.", path(file), megabytes(MAX_FILE))
            }
            Self::Exists(file) => text!(
                "The file {} already exists, and is left as it is; move it first.",
                path(file)
            ),
            Self::BadName => text!(
                "A saved game's name is up to 60 letters, digits, spaces and hyphens, and not a path or a device; try monday.",
            ),
            Self::NoSave { name, nearest: Some(nearest) } => {
                text!("There is no saved game {}; try load {}.", quoted(name), notation(nearest))
            }
            Self::NoSave { name, .. } => {
                text!("There is no saved game {}; type load to list them.", quoted(name))
            }
            Self::NotAnExport(file) => text!(
                "The file {} already exists and may hold your own work, so it is left as it is; move it, or choose another name.",
                path(file)
            ),
            Self::NoRoom(file, bytes) if FILES_IN_MEMORY => text!(
                "The file {} needs at least {}, and {}.",
                path(file),
                megabytes(*bytes),
                io_cause(ErrorKind::OutOfMemory)
            ),
            Self::NoRoom(file, bytes) => text!(
                "The disk has no room for {}, which needs at least {}.",
                path(file),
                megabytes(*bytes)
            ),
            Self::TooManyHeaps(last) => text!(
                "An export can go up to heap {last} at the most, and a range as far past its start."
            ),
            Self::Stopped => text!("Stopped."),
            Self::NotCsv => text!("That is saved as a table, so the file's name must end in .csv."),
            Self::UnknownFormat => text!(
                "The file's name must end in .csv for a table, .svg for a plot or .txt for a b-file."
            ),
            Self::NotCsvOrSvg => {
                text!("The file's name must end in .csv for a table or .svg for a plot.")
            }
        }
    }
}
