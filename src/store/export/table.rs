//! A CSV file, written as its rows arrive.

use std::io;

use csv::{ErrorKind, Writer, WriterBuilder};

use super::{ExportFile, Exported};
use crate::store::StoreError;

pub struct CsvTable(Writer<ExportFile>);

impl CsvTable {
    pub fn new(
        mut file: ExportFile,
        header: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Result<Self, StoreError> {
        let mut header = header.into_iter().peekable();
        file.corner = header.peek().map(|corner| corner.as_ref().into());
        file.old_file()?;
        let mut table = Self(WriterBuilder::new().buffer_capacity(1 << 16).from_writer(file));
        table.row(header).map(|()| table)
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
