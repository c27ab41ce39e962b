//! A path as a person types it.

use std::path::{Component, Path, PathBuf, is_separator};

use unicode_normalization::UnicodeNormalization;

use super::unquote;
use crate::machine::{FileSource, system};

/// The one spelling of text whose accents may be typed with their letters or after them.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// The file that a typed path means. Every path that a user gives goes through here.
///
/// - Quotes around it are dropped.
/// - A leading `~` is the home folder.
/// - Outside Windows, a backslash may come before a space or a sign, as a terminal writes a file
///   that is dropped on it.
/// - A name on disk is found however its accents are spelled.
pub fn typed_path(files: &dyn FileSource, text: &str) -> PathBuf {
    let text = unquote(text);
    let literal = as_stored(files, &from_home(text));
    if cfg!(windows) || files.exists(&literal) {
        literal
    } else {
        as_stored(files, &from_home(&unescaped(text)))
    }
}

fn from_home(text: &str) -> PathBuf {
    let rest = text.strip_prefix('~').filter(|rest| rest.chars().next().is_none_or(is_separator));
    match rest.zip(system::user_folder()) {
        Some((rest, home)) => home.join(rest.trim_start_matches(is_separator)),
        None => text.into(),
    }
}

fn unescaped(text: &str) -> String {
    let mut chars = text.chars().peekable();
    let is_escapable = |c: &char| *c == ' ' || c.is_ascii_punctuation();
    let next = || match chars.next()? {
        '\\' => chars.next_if(is_escapable).or(Some('\\')),
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}

/// The path with each name spelled as its folder spells it.
fn as_stored(files: &dyn FileSource, path: &Path) -> PathBuf {
    if path.as_os_str().is_ascii() || files.exists(path) {
        return path.into();
    }
    let mut found = PathBuf::new();
    for part in path.components() {
        let other = match part {
            Component::Normal(name) if !name.is_ascii() && !files.exists(&found.join(name)) => {
                let wanted = name.to_str().map(composed);
                let paths = files.list(&Path::new(".").join(&found));
                let mut names = paths.iter().filter_map(|path| Some(path.file_name()?.to_owned()));
                names.find(|name| wanted.is_some() && name.to_str().map(composed) == wanted)
            }
            _ => None,
        };
        found.push(other.as_deref().unwrap_or(part.as_os_str()));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed_path(text: &str) -> PathBuf {
        super::typed_path(&*system::files(), text)
    }

    #[test]
    fn only_a_tilde_on_its_own_is_the_home_folder() {
        let home = std::env::home_dir().unwrap();
        assert_eq!(typed_path("~"), home);
        assert_eq!(typed_path("“~//a b.csv”"), home.join("a b.csv"));
        assert_eq!(typed_path("~a.csv"), Path::new("~a.csv"));
        assert_eq!(typed_path(r"~\a.csv") == home.join("a.csv"), cfg!(windows));
    }

    #[test]
    fn a_name_is_found_however_its_accents_are_spelled() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("u\u{308}ber")).unwrap();
        std::fs::write(folder.path().join("u\u{308}ber/é.csv"), "").unwrap();
        assert!(typed_path(&format!("{}/über/e\u{301}.csv", folder.path().display())).is_file());
    }
}
