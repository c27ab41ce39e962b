//! A CSV file, written as its rows arrive.

use std::io;

use csv::{ByteRecord, ErrorKind, Writer, WriterBuilder};

use super::{ExportFile, Exported};
use crate::store::StoreError;

pub struct CsvTable {
    writer: Writer<ExportFile>,
    /// Kept between rows, since `csv` writes a whole record faster than its cells one by one.
    row: ByteRecord,
}

impl CsvTable {
    pub fn new(
        file: ExportFile,
        header: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Result<Self, StoreError> {
        let writer = WriterBuilder::new().buffer_capacity(1 << 16).from_writer(file);
        let mut table = Self { writer, row: ByteRecord::new() };
        table.row(header).map(|()| table)
    }

    /// Adds a row. Text that a user wrote belongs in `Records`, which keeps it from being a formula.
    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<(), StoreError> {
        self.writer.get_ref().check_not_stopped()?;
        self.row.clear();
        self.row.extend(cells);
        self.writer.write_byte_record(&self.row).map_err(|error| {
            let kind = match error.kind() {
                ErrorKind::Io(error) => error.kind(),
                _ => io::ErrorKind::InvalidData,
            };
            StoreError::Write(self.writer.get_ref().path.clone(), kind)
        })
    }

    pub fn finish(self) -> Result<Exported, StoreError> {
        let path = self.writer.get_ref().path.clone();
        let file = self.writer.into_inner();
        file.map_err(|failure| StoreError::Write(path, failure.error().kind()))?.finish()
    }
}
