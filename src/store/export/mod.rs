//! Tables and pictures for other programs to open.
//!
//! An export takes its name only when it is complete, and destroys nothing that a user wrote.

mod graph;
mod map;
mod old_file;
mod plot;
mod table;
mod text_cell;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use graph::{MAX_DRAWN_EDGES, MAX_DRAWN_VERTICES, MarkedGraph, draw_graphs};
pub use map::draw_map;
pub use plot::{Labels, Plot, PlotAxis};
pub use table::CsvTable;
pub use text_cell::{kept_as_text, move_as_text};

use super::{StoreError, file};
use crate::machine::{Draft, DraftKind, Files};
use crate::solver::Control;
use old_file::OldFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Csv,
    Svg,
    /// As the OEIS takes a sequence: on each line an index, a space and a term.
    BFile,
}

impl ExportFormat {
    pub fn of(path: &Path) -> Result<Self, StoreError> {
        match path.extension().map(|found| found.to_ascii_lowercase()) {
            Some(found) if found == "csv" => Ok(Self::Csv),
            Some(found) if found == "svg" => Ok(Self::Svg),
            Some(found) if found == "txt" => Ok(Self::BFile),
            _ => Err(StoreError::UnknownFormat),
        }
    }
}

/// A finished export.
pub struct Exported {
    pub path: PathBuf,
    pub replaced: bool,
    /// Where the file that had this name is now, if it was kept.
    pub kept: Option<PathBuf>,
}

/// An export under way. Open it before the work starts, so that a bad path is refused at once.
pub struct ExportFile {
    pub format: ExportFormat,
    files: Files,
    path: PathBuf,
    draft: Box<dyn Draft>,
    control: Control,
    /// A table's first heading.
    corner: Option<Vec<u8>>,
    has_byte_order_mark: bool,
}

impl ExportFile {
    pub fn open(files: Files, path: PathBuf, control: Control) -> Result<Self, StoreError> {
        let format = ExportFormat::of(&path)?;
        OldFile::at(&files, &path, None)?;
        let draft = files.draft(&path, DraftKind::Export).map_err(file::write_failed(&path))?;
        Ok(Self { format, files, path, draft, control, corner: None, has_byte_order_mark: false })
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
        let ending = old_file::picture_ending(body.as_bytes());
        write!(self, "{body}{ending}").map_err(file::write_failed(&self.path))?;
        self.finish()
    }

    fn check_not_stopped(&self) -> Result<(), StoreError> {
        self.control.check().map_err(|_| StoreError::Stopped)
    }

    /// Excel reads UTF-8 only after this mark. Many other programs take it for part of the first
    /// heading, so a table gets it only on proving not to be ASCII.
    fn add_byte_order_mark(&mut self) -> io::Result<()> {
        let mut marked = self.files.draft(&self.path, DraftKind::Export)?;
        marked.write_all("\u{feff}".as_bytes())?;
        io::copy(&mut self.draft.read_back()?, &mut marked)?;
        (self.draft, self.has_byte_order_mark) = (marked, true);
        Ok(())
    }

    fn old_file(&self) -> Result<OldFile, StoreError> {
        OldFile::at(&self.files, &self.path, self.corner.as_deref())
    }

    /// Does the new file lack anything that the old one holds?
    fn would_lose_something(&mut self) -> io::Result<bool> {
        let (new, old) = (self.draft.read_back()?, self.files.open(&self.path)?);
        Ok(!old_file::begins_with(new, old, || self.control.check().is_ok())?)
    }

    /// Commits the draft, and gives the new name of the old file. A link stays a link.
    fn commit_keeping_old(self) -> io::Result<PathBuf> {
        let real = self.files.canonical(&self.path)?;
        let kept = old_file::name_to_keep(&self.files, &real);
        self.files.rename(&real, &kept)?;
        self.draft.commit().or_else(|error| self.files.rename(&kept, &real).and(Err(error)))?;
        let as_typed = self.path.with_file_name(kept.file_name().unwrap_or_default());
        let is_beside = self.files.canonical(&as_typed).is_ok_and(|found| found == kept);
        Ok(if is_beside { as_typed } else { kept })
    }

    fn finish(mut self) -> Result<Exported, StoreError> {
        let path = self.path.clone();
        // A long export leaves time for someone to edit the old file, or to make one.
        let old = self.old_file()?;
        let keeps_old = old == OldFile::Doubtful
            && self.would_lose_something().map_err(file::write_failed(&path))?;
        self.check_not_stopped()?;
        let kept = match keeps_old {
            true => self.commit_keeping_old().map(Some),
            false => self.draft.commit().map(|()| None),
        };
        let kept = kept.map_err(file::write_failed(&path))?;
        Ok(Exported { path, replaced: old != OldFile::Missing, kept })
    }
}

impl Write for ExportFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.format == ExportFormat::Csv && !self.has_byte_order_mark && !bytes.is_ascii() {
            self.add_byte_order_mark()?;
        }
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
