//! Tables and pictures for other programs to open.
//!
//! An export takes its name only when it is complete, and replaces nothing but an empty file or an
//! earlier export that nobody has changed.

mod map;
mod plot;
mod table;
mod text_cell;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use map::draw_map;
pub use plot::{Labels, Plot};
pub use table::CsvTable;
pub use text_cell::kept_as_text;

use super::{StoreError, file};
use crate::machine::{Draft, DraftKind, Files};
use crate::solver::Control;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Csv,
    Svg,
}

impl ExportFormat {
    pub fn of(path: &Path) -> Result<Self, StoreError> {
        match path.extension().map(|found| found.to_ascii_lowercase()) {
            Some(found) if found == "csv" => Ok(Self::Csv),
            Some(found) if found == "svg" => Ok(Self::Svg),
            _ => Err(StoreError::UnknownFormat),
        }
    }
}

/// A finished export.
pub struct Exported {
    pub path: PathBuf,
    pub replaced: bool,
}

/// An export under way. Open it before the work starts, so that a bad path is refused at once.
pub struct ExportFile {
    pub format: ExportFormat,
    files: Files,
    path: PathBuf,
    draft: Box<dyn Draft>,
    control: Control,
}

/// Says whether a file is in the way, and refuses one that may be someone's own work.
fn check_replaceable(files: &Files, path: &Path) -> Result<bool, StoreError> {
    match files.info(path) {
        Ok(old) if old.is_file && (old.is_export || old.size == 0) => Ok(true),
        Ok(_) => Err(StoreError::NotAnExport(path.into())),
        Err(_) => Ok(false),
    }
}

impl ExportFile {
    pub fn open(files: Files, path: PathBuf, control: Control) -> Result<Self, StoreError> {
        let format = ExportFormat::of(&path)?;
        check_replaceable(&files, &path)?;
        let draft = files.draft(&path, DraftKind::Export).map_err(file::write_failed(&path))?;
        Ok(Self { format, files, path, draft, control })
    }

    /// Refuses an export of at least this size before it fills the disk.
    pub fn require_space(&self, bytes: u64) -> Result<(), StoreError> {
        match self.draft.free_space() {
            Some(free) if free < bytes => Err(StoreError::NoRoom(self.path.clone(), bytes)),
            _ => Ok(()),
        }
    }

    /// `body` is the whole picture but for its closing tag.
    pub fn write_picture(mut self, body: &str) -> Result<Exported, StoreError> {
        writeln!(self, "{body}</svg>").map_err(file::write_failed(&self.path))?;
        self.finish()
    }

    fn check_not_stopped(&self) -> Result<(), StoreError> {
        self.control.check().map_err(|_| StoreError::Stopped)
    }

    fn finish(self) -> Result<Exported, StoreError> {
        self.check_not_stopped()?;
        // A long export leaves time for someone to edit the old file, or to make one.
        let replaced = check_replaceable(&self.files, &self.path)?;
        self.draft.commit().map_err(file::write_failed(&self.path))?;
        Ok(Exported { path: self.path, replaced })
    }
}

impl Write for ExportFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::machine::system;

    #[test]
    fn a_file_that_is_made_during_an_export_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.svg");
        let picture = ExportFile::open(system::files(), path.clone(), Control::default()).unwrap();
        fs::write(&path, "mine").unwrap();
        assert!(matches!(picture.write_picture("<svg>\n"), Err(StoreError::NotAnExport(_))));
        assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
