//! Games kept under a name.

use std::path::PathBuf;

use unicode_normalization::char::is_combining_mark;

use super::record::{self, Record};
use super::{Home, StoreError, file};
use crate::machine::DraftKind;
use crate::player::Game;
use crate::text::{MAX_FILE, composed, decode, nearest};

const EXTENSION: &str = "jsonl";

const MAX_NAME: usize = 60;

/// A name that is one harmless file name on every platform. Letter case, the shape of an apostrophe
/// and the spelling of accents make no difference to it.
#[derive(Clone, Debug)]
pub struct SaveName {
    name: String,
    /// With its accents as they were typed, which is how the first release named the file.
    typed: String,
}

impl SaveName {
    pub fn new(text: &str) -> Result<Self, StoreError> {
        // Dictation ends a line with a full stop.
        let text = text.strip_suffix('.').unwrap_or(text).to_lowercase();
        let typed = text.split_whitespace().collect::<Vec<_>>().join(" ");
        // In lower case, a Turkish capital İ becomes an i with a second dot.
        let name = composed(&typed).replace("i\u{307}", "i").replace(['’', '‘'], "'");
        // Persian and some Indian scripts need the two joiners.
        let allowed = |c: char| {
            c.is_alphanumeric() || is_combining_mark(c) || " -_.'\u{200c}\u{200d}".contains(c)
        };
        let stem = name.split('.').next().unwrap_or_default().trim_end();
        let numbered = stem.strip_suffix(|c: char| c.is_numeric());
        let device = matches!(stem, "con" | "prn" | "aux" | "nul")
            || matches!(numbered, Some("com" | "lpt"));
        let length = name.chars().count().min(typed.chars().count());
        let fits = name.starts_with(char::is_alphanumeric) && length <= MAX_NAME;
        if !fits || device || name.contains("..") || !name.chars().all(allowed) {
            return Err(StoreError::BadName);
        }
        Ok(Self { name, typed })
    }

    pub fn as_str(&self) -> &str {
        &self.name
    }
}

impl Home {
    /// Each save with its file, whose name may be spelled another way.
    fn save_files(&self) -> Vec<(SaveName, PathBuf)> {
        let named = self.files.list(&self.data.join("saves")).into_iter().filter_map(|path| {
            path.extension().filter(|found| found.eq_ignore_ascii_case(EXTENSION))?;
            Some((SaveName::new(path.file_stem()?.to_str()?).ok()?, path))
        });
        let mut files: Vec<_> = named.collect();
        files.sort_by(|a, b| (&a.0.name, &b.1).cmp(&(&b.0.name, &a.1)));
        files
    }

    /// The file that the save has, or else the one that it would get.
    fn save_path(&self, name: &SaveName) -> PathBuf {
        let path = |stem: &str| self.data.join("saves").join(format!("{stem}.{EXTENSION}"));
        let exact =
            [path(&name.typed), path(&name.name)].into_iter().find(|path| self.files.exists(path));
        let alike = || self.save_files().into_iter().find(|(found, _)| found.name == name.name);
        exact.or_else(|| Some(alike()?.1)).unwrap_or_else(|| path(&name.name))
    }

    pub fn has_save(&self, name: &SaveName) -> bool {
        self.files.exists(&self.save_path(name))
    }

    pub fn saves(&self) -> Vec<SaveName> {
        self.save_files().into_iter().map(|(name, _)| name).collect()
    }

    /// Gives the contents of the save that it replaces, and runs none of them. A file that is not
    /// a save of this release or an earlier one is never replaced.
    pub fn save(&self, name: &SaveName, game: &Game) -> Result<Option<Vec<u8>>, StoreError> {
        let path = self.save_path(name);
        let earlier = self.read(&path, MAX_FILE)?;
        if let Some(bytes) = &earlier {
            Record::parse(&path, &decode(bytes))?;
        }
        self.replace_bounded(&path, &record::full_text(game))?;
        Ok(earlier)
    }

    /// Exchanges a save's contents with these, so that another instance's save is not lost either.
    pub fn swap_save(&self, name: &SaveName, contents: &mut Vec<u8>) -> Result<(), StoreError> {
        let path = self.save_path(name);
        let present = self.read(&path, MAX_FILE)?;
        file::write(&*self.files, &path, &*contents, DraftKind::Private)
            .map_err(file::write_failed(&path))?;
        if let Some(present) = present {
            *contents = present;
        }
        Ok(())
    }

    /// A save's file and its contents, of which nothing has run yet.
    pub fn open_save(&self, name: &SaveName) -> Result<(PathBuf, Record), StoreError> {
        let path = self.save_path(name);
        let Some(bytes) = self.read(&path, MAX_FILE)? else {
            let saves = self.saves();
            let nearest = nearest(&name.name, saves.iter().map(SaveName::as_str)).map(String::from);
            return Err(StoreError::NoSave { name: name.name.clone(), nearest });
        };
        Record::parse(&path, &decode(&bytes)).map(|record| (path, record))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_the_folder_or_be_a_device() {
        for name in ["../x", "..", "/tmp/x", "a/b", "a\\b", "c:x", ".x", "", "nul", "COM1.x", "a\0"]
        {
            assert!(matches!(SaveName::new(name), Err(StoreError::BadName)), "{name}");
        }
        assert_eq!(SaveName::new("Café  Night.").unwrap().as_str(), "café night");
    }
}
