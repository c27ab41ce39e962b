//! The file of what a policy remembers.
//!
//! The first line is a head. Each other line is an array of keys and values in turn, where a null
//! value removes its key. Changes are added as one line, so a move costs the same however large the
//! memory is, and a last line that a crash cut short, or left NUL bytes in, is passed over whole.
//! When the file has grown to twice its contents it is replaced, with a new `id` by which other
//! instances know to read it again.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::file::{self, VERSION};
use super::{Home, StoreError};
use crate::machine::{Lock, is_missing, system};
use crate::script::{MemoryChange, Remembered, is_storable};

const MAX_HEAD: u64 = 1 << 16;
/// A file smaller than this is not worth replacing.
const SMALL: u64 = 1 << 16;

impl Home {
    /// A script in the scripts folder is known by its name, so that the folder can be moved, and any
    /// other file by its whole path. A bundled script's address is its name.
    pub fn memory_path(&self, address: &str) -> PathBuf {
        let script = Path::new(address);
        let real = |path: &Path| self.files.canonical(path).unwrap_or_else(|_| path.into());
        let identity = match (script.parent(), script.file_name()) {
            _ if !script.has_root() => address.into(),
            (Some(folder), Some(name)) if real(folder) == real(&self.scripts()) => {
                format!("scripts/{}", name.to_string_lossy())
            }
            _ => real(script).to_string_lossy().into_owned(),
        };
        let stem = Path::new(&identity).file_stem().unwrap_or_default().to_string_lossy();
        let stem: String = stem.chars().filter(char::is_ascii_alphanumeric).take(40).collect();
        let hash = Sha256::digest(&identity);
        let hash: String = hash[..6].iter().map(|byte| format!("{byte:02x}")).collect();
        self.data.join("memories").join(format!("{stem}-{hash}.jsonl"))
    }
}

pub struct MemoryFile {
    home: Home,
    path: PathBuf,
    contents: Arc<Remembered>,
    /// The `id` of the file that was read, and how many of its bytes.
    read: Option<(String, u64)>,
    /// False if the file lacks something that is in `contents`, or ends in the middle of a line.
    can_append: bool,
    /// Did the last write fail?
    is_behind: bool,
}

fn parse(line: &[u8]) -> Option<Value> {
    serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line)).ok()
}

/// Applies a line wholly or not at all.
fn apply(line: &[u8], contents: &mut Arc<Remembered>) -> Option<()> {
    let Value::Array(items) = parse(line)? else { return None };
    let texts: Vec<_> = items.iter().map(Value::to_string).collect();
    let (pairs, []) = texts.as_chunks() else { return None };
    items.into_iter().all(is_storable).then(|| {
        for [key, value] in pairs {
            Arc::make_mut(contents).set(key, (value != "null").then_some(value));
        }
    })
}

impl MemoryFile {
    /// Nothing is read yet.
    pub fn new(home: Home, path: PathBuf) -> Self {
        Self {
            home,
            path,
            contents: Arc::default(),
            read: None,
            can_append: false,
            is_behind: false,
        }
    }

    /// Reads what has been stored since the last time, and gives the whole memory.
    pub fn refresh(&mut self) -> Result<Arc<Remembered>, StoreError> {
        let result = self.read_new_lines();
        if result.is_err() {
            self.forget();
        }
        result.map(|()| self.contents.clone())
    }

    fn forget(&mut self) {
        (self.contents, self.read, self.can_append, self.is_behind) = Default::default();
    }

    fn read_new_lines(&mut self) -> Result<(), StoreError> {
        let path = self.path.clone();
        let (failed, damaged) = (&file::read_failed(&path), || StoreError::Damaged(path.clone()));
        let mut file = match self.home.files.open(&path) {
            Err(error) if is_missing(&error) => {
                if self.read.is_some() {
                    self.forget();
                }
                return Ok(());
            }
            opened => opened.map_err(failed)?,
        };
        let size = file.seek(SeekFrom::End(0)).map_err(failed)?;
        file.rewind().map_err(failed)?;
        let (mut reader, mut line) = (BufReader::new(file), Vec::new());
        reader.by_ref().take(MAX_HEAD).read_until(b'\n', &mut line).map_err(failed)?;
        let head = parse(&line).ok_or_else(damaged)?;
        file::check_version(&path, &head, VERSION)?;
        let id = head["id"].as_str().ok_or_else(damaged)?;
        // These lines were written along with the head, so no crash can have cut them.
        let mut promised = head["entries"].as_u64().ok_or_else(damaged)?;
        let mut at = line.len() as u64;
        match self.read.take() {
            Some((known, read)) if known == id && read <= size => (at, promised) = (read, 0),
            _ => (self.contents, self.can_append) = (Arc::default(), line.ends_with(b"\n")),
        }
        reader.seek(SeekFrom::Start(at)).map_err(failed)?;
        loop {
            line.clear();
            reader.read_until(b'\n', &mut line).map_err(failed)?;
            let has_gap = line.contains(&0) && at + line.len() as u64 == size;
            let is_whole = line.ends_with(b"\n") && !has_gap;
            self.can_append &= is_whole || line.is_empty();
            if !line.trim_ascii().is_empty() {
                match apply(&line, &mut self.contents) {
                    Some(()) => promised = promised.saturating_sub(1),
                    None if has_gap || !is_whole && line.starts_with(b"[") => {}
                    None => return Err(damaged()),
                }
            }
            if !is_whole {
                break;
            }
            at += line.len() as u64;
        }
        self.read = Some((id.into(), at));
        if promised == 0 { Ok(()) } else { Err(damaged()) }
    }

    /// Stores changes to what `refresh` gave under this lock. If that fails they are still kept, and
    /// go with the next changes.
    pub fn store(&mut self, _held: &Lock, changes: &[MemoryChange]) -> Result<(), StoreError> {
        if changes.is_empty() {
            return Ok(());
        }
        let contents = Arc::make_mut(&mut self.contents);
        let mut line = String::new();
        for MemoryChange { key, new, .. } in changes {
            contents.set(key, new.as_deref());
            let before = if line.is_empty() { "[" } else { "," };
            line.extend([before, key, ",", new.as_deref().unwrap_or("null")]);
        }
        line.push_str("]\n");
        let most = SMALL + 2 * contents.bytes();
        match &mut self.read {
            Some((_, size)) if self.can_append && *size + line.len() as u64 <= most => {
                let written = self.home.append(&self.path, &line);
                (self.can_append, self.is_behind) = (written.is_ok(), written.is_err());
                *size += if self.can_append { line.len() as u64 } else { 0 };
                written
            }
            _ => self.replace(),
        }
    }

    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Tries again to store what could not be stored.
    pub fn catch_up(&mut self) -> Result<(), StoreError> {
        if !self.is_behind {
            return Ok(());
        }
        let _lock = self.home.lock(&self.path)?;
        self.refresh()?;
        self.replace()
    }

    /// Writes the file afresh, one entry to a line, if there is a file.
    pub fn tidy(&mut self, _held: &Lock) -> Result<(), StoreError> {
        if self.read.is_some() { self.replace() } else { Ok(()) }
    }

    fn replace(&mut self) -> Result<(), StoreError> {
        let mut entries: Vec<_> = self.contents.entries().collect();
        entries.sort_unstable();
        let id = format!("{:016x}", system::fresh_seed());
        let head = json!({ "version": VERSION, "id": id, "entries": entries.len() });
        let lines = entries.iter().map(|(key, value)| format!("[{key},{value}]\n"));
        let text: String = std::iter::once(format!("{head}\n")).chain(lines).collect();
        (self.can_append, self.is_behind) = (false, true);
        self.home.replace(&self.path, &text)?;
        self.read = Some((id, text.len() as u64));
        (self.can_append, self.is_behind) = (true, false);
        Ok(())
    }
}
