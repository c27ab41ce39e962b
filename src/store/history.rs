//! The last lines typed: a header, then one a line, with each backslash doubled.

use std::path::Path;

use super::{Home, StoreError, file};
use crate::machine::DraftKind;
use crate::text::MAX_LINE;

const FILE: &str = "history.txt";
const MAX_LINES: usize = 1000;
const HEADER: &str = "#V2";

fn read(home: &Home, path: &Path) -> Result<String, StoreError> {
    let bytes = home.read(path, (2 * MAX_LINE * MAX_LINES) as u64)?.unwrap_or_default();
    String::from_utf8(bytes).map_err(|_| StoreError::Damaged(path.into()))
}

fn entries(text: &str) -> Vec<String> {
    let mut lines = text.trim_start_matches('\u{feff}').lines().peekable();
    let is_escaped = lines.next_if_eq(&HEADER).is_some();
    let unescaped = |line: &str| {
        line.split(r"\\").map(|piece| piece.replace(r"\n", "\n")).collect::<Vec<_>>().join(r"\")
    };
    let lines = lines.filter(|line| !line.is_empty());
    lines.map(|line| if is_escaped { unescaped(line) } else { line.into() }).collect()
}

fn written(entries: &[String]) -> String {
    entries.iter().map(|entry| entry.replace('\\', r"\\").replace('\n', r"\n") + "\n").collect()
}

impl Home {
    /// Oldest first.
    pub fn history(&self) -> Result<Vec<String>, StoreError> {
        Ok(entries(&read(self, &self.data.join(FILE))?))
    }

    /// Adds to what is on disk now, so that no instance drops another's lines.
    pub fn add_history(&self, lines: &[String]) -> Result<(), StoreError> {
        let path = self.data.join(FILE);
        let _lock = self.lock(&path)?;
        let text = read(self, &path)?;
        let all = [&entries(&text), lines].concat();
        let is_whole = text.lines().next() == Some(HEADER) && text.ends_with('\n');
        if is_whole && all.len() <= MAX_LINES {
            return self.append(&path, &written(lines));
        }
        let text = format!("{HEADER}\n{}", written(&all[all.len().saturating_sub(MAX_LINES)..]));
        file::write(&*self.files, &path, &text, DraftKind::Private)
            .map_err(file::write_failed(&path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_thousand_lines_read_back_as_typed() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(crate::machine::system::files(), folder.path());
        let lines: Vec<_> = (0..1002).map(|n| format!("run c:\\new\\\\{n}\n\\")).collect();
        for (batch, kept) in [(0..5, 0..5), (5..1000, 0..1000), (1000..1002, 2..1002)] {
            home.add_history(&lines[batch]).unwrap();
            assert_eq!(home.history().unwrap(), lines[kept]);
        }
    }
}
