//! Tab in the line editor.

use std::path::{Path, is_separator};

use crate::command;
use crate::machine::system;
use crate::text::{check_line, composed, typed_path};

/// The most words that a path with spaces is taken to have.
const MAX_PATH_WORDS: usize = 16;

/// Folders, and files with one of the endings, whose paths start like this.
fn paths(start: &str, endings: &[&str]) -> Vec<String> {
    if endings.is_empty() {
        return Vec::new();
    }
    let quotes = [("\"", "\""), ("'", "'"), ("“", "”"), ("‘", "’")];
    let (open, close) =
        quotes.into_iter().find(|(open, _)| start.starts_with(open)).unwrap_or_default();
    let path = &start[open.len()..];
    if path == "~" {
        return vec![format!("{start}/")];
    }
    let (folder, name) = path.split_at(path.rfind(is_separator).map_or(0, |at| at + 1));
    let wanted = composed(&name.replace("\\ ", " "));
    let entries = Path::new(".")
        .join(typed_path(&*system::files(), folder))
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let paths = entries.filter_map(|entry| {
        let found = composed(entry.file_name().to_str()?);
        let rest = found.strip_prefix(&wanted).filter(|_| check_line(&found).is_ok())?;
        if entry.path().is_dir() {
            let is_hidden = name.is_empty() && found.starts_with('.');
            return (!start.is_empty() && !is_hidden).then(|| format!("{start}{rest}/"));
        }
        let fits = endings.iter().any(|ending| found.to_lowercase().ends_with(ending));
        fits.then(|| format!("{start}{rest}{close}"))
    });
    paths.collect()
}

/// Where the text to replace begins, and what could replace it.
pub fn candidates(line: &str) -> (usize, Vec<String>) {
    let last_word = line.trim_end_matches(|c: char| !c.is_whitespace()).len();
    let paths_from = |at: usize| paths(&line[at..], command::file_endings(&line[..at]));
    // A path with spaces begins at an earlier word.
    let spaces = line[..last_word].rmatch_indices(char::is_whitespace).skip(1).take(MAX_PATH_WORDS);
    let earlier = spaces.map(|(at, space)| at + space.len()).map(|at| (at, paths_from(at)));
    let (at, mut words) =
        earlier.filter(|(_, paths)| !paths.is_empty()).last().unwrap_or_else(|| {
            let words = command::completions(&line[..last_word], &line[last_word..]);
            (last_word, [words, paths_from(last_word)].concat())
        });
    words.sort_unstable();
    (at, words)
}
