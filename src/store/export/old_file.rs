//! What may be done with a file that is in an export's way.
//!
//! A picture ends with a checksum, which shows whether it has been edited. A table has no room for
//! one, and the seal on its time is missing from a copy, from an earlier release's table and on a
//! FAT disk. A note in an empty cell can look the same, so such a table is kept under another name.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::ExportFormat;
use crate::machine::Files;
use crate::store::StoreError;

/// Larger than any picture that is exported.
const MAX_PICTURE: u64 = 64 << 20;
/// How many bytes of a table are looked at.
const SAMPLE: u64 = 1 << 20;
/// FAT, exFAT and HFS+ all keep times in multiples of this many nanoseconds.
const COARSE_TIME: u32 = 10_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OldFile {
    Missing,
    /// It is empty, or an export that nobody has changed.
    Untouched,
    /// It has the shape of an exported table, but may have been edited.
    Doubtful,
}

/// The last lines of a picture: the 64-bit FNV-1a checksum of its body, and the closing tag.
pub fn picture_ending(body: &[u8]) -> String {
    let mut sum: u64 = 0xcbf2_9ce4_8422_2325;
    for &byte in body {
        sum = (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("<!-- checksum {sum:016x} -->\n</svg>\n")
}

fn is_untouched_picture(bytes: &[u8]) -> bool {
    let (body, ending) = bytes.split_at(bytes.len().saturating_sub(picture_ending(&[]).len()));
    ending == picture_ending(body).as_bytes()
}

/// Are the rows all as long as the header, and numbered as an export's are? `corner` is the first
/// heading, if that must be a certain one.
fn has_table_shape(file: impl Read, corner: Option<&[u8]>) -> Option<bool> {
    let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(file.take(SAMPLE));
    let header = reader.byte_headers().ok()?.clone();
    if header.len() < 2 || corner.is_some_and(|corner| corner != &header[0]) {
        return Some(false);
    }
    // Losing pairs and learning curves skip numbers.
    let is_counted =
        !header[0].starts_with(b"first") && !header.iter().eq([&header[0], &header[1], b"rule"]);
    let (mut row, mut last) = (csv::StringRecord::new(), None);
    while reader.read_record(&mut row).ok()? && reader.position().byte() < SAMPLE {
        let number: u64 = row.get(0)?.parse().ok()?;
        let follows = last.replace(number).is_none_or(|last| number.checked_sub(last) == Some(1));
        if row.len() != header.len() || is_counted && !follows {
            return Some(false);
        }
    }
    Some(true)
}

/// Is each line two integers, of which the first counts up?
fn has_b_file_shape(file: impl Read) -> Option<bool> {
    let mut text = String::new();
    file.take(SAMPLE).read_to_string(&mut text).ok()?;
    let whole_lines = if text.len() as u64 == SAMPLE { text.rsplit_once('\n')?.0 } else { &text };
    let mut last = None;
    for line in whole_lines.lines() {
        let (index, term) = line.split_once(' ')?;
        let (index, _): (i64, i128) = (index.parse().ok()?, term.parse().ok()?);
        if last.replace(index).is_some_and(|last| index.checked_sub(last) != Some(1)) {
            return Some(false);
        }
    }
    Some(true)
}

impl OldFile {
    /// Refuses a file that is plainly someone's own work. `corner` is the new table's first
    /// heading, once that is known.
    pub fn at(files: &Files, path: &Path, corner: Option<&[u8]>) -> Result<Self, StoreError> {
        let Ok(old) = files.info(path) else { return Ok(Self::Missing) };
        if old.is_file && (old.is_export || old.size == 0) {
            return Ok(Self::Untouched);
        }
        let found = match ExportFormat::of(path)? {
            ExportFormat::Svg => {
                let bytes = files.read(path, MAX_PICTURE);
                bytes.is_ok_and(|bytes| is_untouched_picture(&bytes)).then_some(Self::Untouched)
            }
            ExportFormat::Csv => {
                // Where no seal lasts, the last export may have been a table of any kind.
                let time = old.modified.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
                let keeps_seals = time.is_some_and(|time| time.subsec_nanos() % COARSE_TIME > 0);
                let corner = corner.filter(|_| keeps_seals);
                let has_shape = files.open(path).ok().and_then(|old| has_table_shape(old, corner));
                (has_shape == Some(true)).then_some(Self::Doubtful)
            }
            ExportFormat::BFile => {
                let has_shape = files.open(path).ok().and_then(has_b_file_shape);
                (has_shape == Some(true)).then_some(Self::Doubtful)
            }
        };
        found.ok_or_else(|| StoreError::NotAnExport(path.into()))
    }
}

/// The first free name among `a.old.csv`, `a.old2.csv` and so on.
pub fn name_to_keep(files: &Files, path: &Path) -> PathBuf {
    let is_b_file = matches!(ExportFormat::of(path), Ok(ExportFormat::BFile));
    let ending = if is_b_file { "txt" } else { "csv" };
    let mut kept = path.with_extension(format!("old.{ending}"));
    let mut number = 1_u64;
    while files.exists(&kept) {
        number += 1;
        kept = path.with_extension(format!("old{number}.{ending}"));
    }
    kept
}

/// Does `new` begin with all of `old`? It gives up, with false, once `goes_on` says so.
pub fn begins_with(
    mut new: impl Read,
    mut old: impl Read,
    goes_on: impl Fn() -> bool,
) -> io::Result<bool> {
    while goes_on() {
        let (mut wanted, mut found) = (Vec::new(), Vec::new());
        let length = old.by_ref().take(SAMPLE).read_to_end(&mut wanted)?;
        new.by_ref().take(length as u64).read_to_end(&mut found)?;
        if length == 0 || found != wanted {
            return Ok(length == 0);
        }
    }
    Ok(false)
}
