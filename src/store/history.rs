//! The last lines typed: a header, then one a line, with each backslash doubled.

use std::path::Path;

use super::{Home, StoreError};
use crate::text::{MAX_LINE, check_line, decode};

const FILE: &str = "history.txt";
const MAX_LINES: usize = 1000;
const HEADER: &str = "#V2";

fn read(home: &Home, path: &Path) -> Result<Vec<u8>, StoreError> {
    Ok(home.read(path, (2 * MAX_LINE * MAX_LINES) as u64)?.unwrap_or_default())
}

/// A byte that is not UTF-8 is decoded by itself, so that the accents of other lines survive it.
fn text(bytes: &[u8]) -> String {
    if encoding_rs::Encoding::for_bom(bytes).is_some_and(|(found, _)| found != encoding_rs::UTF_8) {
        return decode(bytes);
    }
    let pieces =
        bytes.utf8_chunks().map(|piece| [piece.valid(), &decode(piece.invalid())].concat());
    // A power cut can leave zeros in place of the last lines.
    pieces.collect::<String>().replace('\0', "")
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
    /// Oldest first, and without any line that could not have been typed.
    pub fn history(&self) -> Result<Vec<String>, StoreError> {
        let all = entries(&text(&read(self, &self.data.join(FILE))?));
        Ok(all.into_iter().filter(|line| check_line(line).is_ok()).collect())
    }

    /// Adds to what is on disk now, so that no instance drops another's lines.
    pub fn add_history(&self, lines: &[String]) -> Result<(), StoreError> {
        let path = self.data.join(FILE);
        let _lock = self.lock(&path)?;
        let bytes = read(self, &path)?;
        let text = text(&bytes);
        let all = [&entries(&text), lines].concat();
        let is_whole = text.lines().next() == Some(HEADER) && text.ends_with('\n');
        if is_whole && text.as_bytes() == bytes && all.len() <= MAX_LINES {
            return self.append(&path, &written(lines));
        }
        let text = format!("{HEADER}\n{}", written(&all[all.len().saturating_sub(MAX_LINES)..]));
        self.replace(&path, &text)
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

    #[test]
    fn a_stray_byte_costs_no_other_line() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(crate::machine::system::files(), folder.path());
        let wide = "\u{feff}#V2\r\nmisère\r\ncafé\r\n".encode_utf16().flat_map(u16::to_le_bytes);
        for bytes in [
            b"#V2\nmis\xc3\xa8re\ncaf\xe9\n".to_vec(),
            b"#V2\nmis\xc3\xa8re\n\x1b[2J\ncaf\xc3\xa9\n\0\0\0".to_vec(),
            wide.collect(),
        ] {
            std::fs::write(folder.path().join(FILE), bytes).unwrap();
            home.add_history(&["status".into()]).unwrap();
            assert_eq!(home.history().unwrap(), ["misère", "café", "status"]);
        }
    }
}
