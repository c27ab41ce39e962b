//! A CSV table of numbered rows that may hold text, such as games or moves.

use std::iter::once;
use std::path::PathBuf;

use super::table::CsvTable;
use super::{ExportFile, ExportFormat, Exported};
use crate::machine::Files;
use crate::solver::Control;
use crate::store::StoreError;
use crate::text::printable;

/// A column, with its heading.
#[derive(Clone, Copy)]
pub enum Column {
    /// What the program writes: a number, a truth value, or notation exactly as it can be typed.
    Value(&'static str),
    /// What a user or a script wrote.
    Text(&'static str),
}

/// One line, with an apostrophe wherever a spreadsheet might see a formula, a number or a truth
/// value. Quotes alone do not prevent that. In many languages a semicolon also starts a new cell.
fn kept_as_text(text: &str) -> String {
    let text = printable(text);
    let guard = |(index, piece): (usize, &str)| {
        let start = piece.trim();
        let is_truth = ["true", "false"].iter().any(|word| start.eq_ignore_ascii_case(word));
        let is_risky = match index {
            0 => is_truth || start.starts_with(|c: char| !c.is_alphabetic()),
            _ => start.starts_with(|c: char| !c.is_alphanumeric()),
        };
        format!("{}{piece}", if is_risky { "'" } else { "" })
    };
    text.split(';').enumerate().map(guard).collect::<Vec<_>>().join(";")
}

pub struct Records<const N: usize> {
    table: CsvTable,
    columns: [Column; N],
    count: u64,
}

impl<const N: usize> Records<N> {
    /// A first column, headed `counter`, numbers the rows from 1.
    pub fn create(
        files: Files,
        path: PathBuf,
        control: Control,
        counter: &str,
        columns: [Column; N],
    ) -> Result<Self, StoreError> {
        if ExportFormat::of(&path) != Ok(ExportFormat::Csv) {
            return Err(StoreError::NotCsv);
        }
        let headings = columns.map(|(Column::Value(heading) | Column::Text(heading))| heading);
        let file = ExportFile::open(files, path, control)?;
        Ok(Self { table: CsvTable::new(file, once(counter).chain(headings))?, columns, count: 0 })
    }

    pub fn add(&mut self, cells: [&str; N]) -> Result<(), StoreError> {
        self.count += 1;
        let cells = self.columns.iter().zip(cells).map(|(column, cell)| match column {
            Column::Value(_) => cell.into(),
            Column::Text(_) => kept_as_text(cell),
        });
        self.table.row(once(self.count.to_string()).chain(cells))
    }

    /// With the number of rows.
    pub fn finish(self) -> Result<(Exported, u64), StoreError> {
        Ok((self.table.finish()?, self.count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        for (text, cell) in [
            ("take 2, then \"pass\"", "take 2, then \"pass\""),
            ("élan", "élan"),
            ("", ""),
            ("=1+1", "'=1+1"),
            ("\t\r@SUM(A1)", "'  @SUM(A1)"),
            ("-2", "'-2"),
            ("＋1", "'＋1"),
            ("007", "'007"),
            ("True", "'True"),
            ("a\n=1", "a =1"),
            ("a;=1; b; 2", "a;'=1; b; 2"),
            ("\",=1", "'\",=1"),
        ] {
            assert_eq!(kept_as_text(text), cell);
        }
    }
}
