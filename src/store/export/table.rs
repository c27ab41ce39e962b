//! A CSV file or a b-file, written as its rows arrive.

use std::io;

use csv::{ErrorKind, Writer, WriterBuilder};

use super::{ExportFile, ExportFormat, Exported};
use crate::store::StoreError;

pub struct CsvTable(Writer<ExportFile>);

impl CsvTable {
    /// An empty header is left out, as is a b-file's.
    pub fn new(
        mut file: ExportFile,
        header: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Result<Self, StoreError> {
        let mut header = header.into_iter().peekable();
        file.corner = header.peek().map(|corner| corner.as_ref().into());
        file.old_file()?;
        let is_b_file = file.format == ExportFormat::BFile;
        let mut builder = WriterBuilder::new();
        builder.buffer_capacity(1 << 16).delimiter(if is_b_file { b' ' } else { b',' });
        let mut table = Self(builder.from_writer(file));
        if !is_b_file && header.peek().is_some() {
            table.row(header)?;
        }
        Ok(table)
    }

    /// Adds a row. Text that a user wrote must go through `kept_as_text` first.
    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<(), StoreError> {
        self.0.get_ref().check_not_stopped()?;
        self.0.write_record(cells).map_err(|error| {
            let kind = match error.kind() {
                ErrorKind::Io(error) => error.kind(),
                _ => io::ErrorKind::InvalidData,
            };
            StoreError::Write(self.0.get_ref().path.clone(), kind)
        })
    }

    pub fn finish(self) -> Result<Exported, StoreError> {
        let path = self.0.get_ref().path.clone();
        let file = self.0.into_inner();
        file.map_err(|failure| StoreError::Write(path, failure.error().kind()))?.finish()
    }
}
