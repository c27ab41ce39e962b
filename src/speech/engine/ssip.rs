//! The framing of SSIP, speech-dispatcher's protocol: requests, replies and events.
//!
//! Events arrive between replies. `ssip-client-async` 0.19 can read that mix only through a call
//! that drops the number of a queued message and panics on an unknown code.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use super::address::Address;
use super::{EngineError, UtteranceEvent, names_language};
use crate::machine::clock;

/// How long a working daemon may take over an ordinary request.
pub(super) const REQUEST_TIMEOUT: Duration = Duration::from_secs(3);
/// How long one read waits, and so how long looking for events takes.
const READ: Duration = Duration::from_millis(1);
const MAX_LINE_BYTES: usize = 4096;

const BEGIN: u16 = 701;
const END: u16 = 702;
const CANCELED: u16 = 703;

pub(super) struct SsipReply {
    code: u16,
    pub data: Vec<String>,
}

impl SsipReply {
    pub fn is_ok(&self) -> bool {
        (200..300).contains(&self.code)
    }

    /// The first line of data, which holds a setting or the number of a message.
    pub fn value<T: std::str::FromStr>(&self) -> Option<T> {
        self.data.first()?.parse().ok()
    }
}

pub(super) struct SsipConnection {
    socket: BufReader<UnixStream>,
    /// The line and the reply under way, kept across reads that time out.
    line: Vec<u8>,
    data: Vec<String>,
    events: Vec<UtteranceEvent>,
}

impl SsipConnection {
    pub fn open(address: &Address) -> io::Result<Self> {
        let socket = UnixStream::connect(&address.0)?;
        socket.set_read_timeout(Some(READ))?;
        socket.set_write_timeout(Some(REQUEST_TIMEOUT))?;
        Ok(Self {
            socket: BufReader::new(socket),
            line: Vec::new(),
            data: Vec::new(),
            events: Vec::new(),
        })
    }

    /// Sends a request and returns its reply, which may be a refusal.
    pub fn ask(&mut self, request: &str, timeout: Duration) -> Result<SsipReply, EngineError> {
        let line = format!("{request}\r\n");
        let sent = self.socket.get_mut().write_all(line.as_bytes());
        sent.map_err(|error| engine_error(&error))?;
        let deadline = clock::now() + timeout;
        while clock::now() < deadline {
            if let Some(reply) = self.read_line()? {
                return Ok(reply);
            }
        }
        Err(EngineError::Frozen)
    }

    /// Sends a request that a working daemon never refuses.
    pub fn command(&mut self, request: &str) -> Result<SsipReply, EngineError> {
        Some(self.ask(request, REQUEST_TIMEOUT)?).filter(SsipReply::is_ok).ok_or(EngineError::Died)
    }

    /// Is this connection's language some kind of English?
    pub fn speaks_english(&mut self) -> Result<bool, EngineError> {
        let language = self.ask("GET LANGUAGE", REQUEST_TIMEOUT)?.value::<String>();
        Ok(language.is_some_and(|language| names_language("en", &language)))
    }

    pub fn events(&mut self) -> Result<Vec<UtteranceEvent>, EngineError> {
        loop {
            self.read_line()?;
            if self.socket.buffer().is_empty() {
                return Ok(std::mem::take(&mut self.events));
            }
        }
    }

    /// Reads a line if one is there, and returns the reply that it completes. Events are set aside.
    fn read_line(&mut self) -> Result<Option<SsipReply>, EngineError> {
        let room = MAX_LINE_BYTES - self.line.len();
        let mut socket = (&mut self.socket).take(room as u64);
        match socket.read_until(b'\n', &mut self.line) {
            Ok(_) if self.line.ends_with(b"\n") => {}
            Err(error) if engine_error(&error) == EngineError::Frozen => return Ok(None),
            _ => return Err(EngineError::Died),
        }
        let bytes = std::mem::take(&mut self.line);
        let line = String::from_utf8_lossy(&bytes);
        let (code, rest) = line.split_at_checked(3).ok_or(EngineError::Died)?;
        let code = code.parse().map_err(|_| EngineError::Died)?;
        if let Some(data) = rest.strip_prefix('-') {
            self.data.push(data.trim_end().to_owned());
            return Ok(None);
        }
        let data = std::mem::take(&mut self.data);
        let reply = SsipReply { code, data };
        match code {
            BEGIN => self.events.extend(reply.value().map(UtteranceEvent::Began)),
            END | CANCELED => self.events.extend(reply.value().map(UtteranceEvent::Ended)),
            700..800 => {}
            _ => return Ok(Some(reply)),
        }
        Ok(None)
    }
}

fn engine_error(error: &io::Error) -> EngineError {
    match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::TimedOut => EngineError::Frozen,
        _ => EngineError::Died,
    }
}
