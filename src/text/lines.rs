//! Lines from a stream, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, WINDOWS_1252};

use super::{MAX_LINE, TextError, trim};

/// Refuses a line that is too long or holds control characters.
pub fn check_line(line: &str) -> Result<(), TextError> {
    if line.len() > MAX_LINE {
        return Err(TextError::LineTooLong);
    }
    match line.chars().find(|&c| c.is_control() && !c.is_whitespace()) {
        Some(control) => Err(TextError::Control(control)),
        None => Ok(()),
    }
}

/// Reads lines in the encodings of [`decode`](super::decode), with any line ending, and never waits
/// for input past a line's end.
pub struct LineReader<R> {
    input: BufReader<R>,
    /// Follows a byte-order mark. Without one it reads Windows-1252, which loses no byte.
    decoder: Decoder,
    /// The last piece of input, and how many of its bytes have been used.
    piece: String,
    used: usize,
    after_return: bool,
    /// The longest line, in bytes.
    limit: usize,
}

impl<R: Read> LineReader<R> {
    pub fn new(input: R) -> Self {
        Self::with_limit(input, MAX_LINE)
    }

    pub fn with_limit(input: R, limit: usize) -> Self {
        let (input, decoder) = (BufReader::new(input), WINDOWS_1252.new_decoder());
        Self { input, decoder, piece: String::new(), used: 0, after_return: false, limit }
    }

    /// Waits until there is text to use. False at the end of the input.
    fn fill(&mut self) -> io::Result<bool> {
        while self.used == self.piece.len() {
            let bytes = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) => return Ok(false),
                bytes => bytes?,
            };
            (self.piece, self.used) = (String::with_capacity(3 * bytes.len() + 8), 0);
            let (_, read, _) = self.decoder.decode_to_string(bytes, &mut self.piece, false);
            self.input.consume(read);
        }
        Ok(true)
    }

    /// The next line, or `None` at the end. A line that cannot be read is skipped whole.
    pub fn line(&mut self) -> io::Result<Option<Result<String, TextError>>> {
        let mut line = String::new();
        while self.fill()? {
            let rest = &self.piece[self.used..];
            let part = rest.split_inclusive(['\r', '\n']).next().unwrap_or(rest);
            self.used += part.len();
            if std::mem::replace(&mut self.after_return, part.ends_with('\r')) && part == "\n" {
                continue;
            }
            // Until `finish`, one byte of input may take three.
            if line.len() <= 3 * self.limit {
                line += part.trim_end_matches(['\r', '\n']);
            }
            if part.ends_with(['\r', '\n']) {
                // On Windows, Control Z and Enter end the input.
                return Ok((!cfg!(windows) || line != "\x1a").then(|| self.finish(line)));
            }
        }
        // DOS tools end a file with Control Z.
        line.truncate(line.trim_end_matches('\x1a').len());
        Ok((!line.is_empty()).then(|| self.finish(line)))
    }

    fn finish(&self, mut line: String) -> Result<String, TextError> {
        if self.decoder.encoding() == WINDOWS_1252 {
            line = String::from_utf8(WINDOWS_1252.encode(&line).0.into()).unwrap_or(line);
        } else if line.contains(char::REPLACEMENT_CHARACTER) && !trim(&line).starts_with('#') {
            return Err(TextError::NotUnicode);
        }
        if line.len() > self.limit { Err(TextError::LineTooLong) } else { Ok(line) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<Result<String, TextError>> {
        let mut reader = LineReader::new(bytes);
        std::iter::from_fn(|| reader.line().unwrap()).collect()
    }

    #[test]
    fn line_ends_and_encodings_do_not_matter() {
        let clean = lines(b"s\n\n2.3\n");
        assert_eq!(clean, [Ok("s".into()), Ok("".into()), Ok("2.3".into())]);
        assert_eq!(lines(b"\xef\xbb\xbfs\r\n\r\n2.3"), clean);
        assert_eq!(lines(b"s\r\r2.3\r\x1a"), clean);
        for text in ["\u{feff}s\r\n\r\n2.3\r\n", "\u{feff}s\n\n2.3"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                assert_eq!(lines(&bytes), clean);
            }
        }
    }

    /// Gives one byte at a time, and fails where a pipe would wait.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read_exact(&mut buffer[..1]).map(|()| 1)
        }
    }

    #[test]
    fn a_line_is_given_as_soon_as_it_ends() {
        for (bytes, line) in [
            (&b"\n"[..], ""),
            (b"s\r", "s"),
            ("é2×3\n".as_bytes(), "é2×3"),
            (b"\xef\xbb\xbfs\n", "s"),
            (b"\xff\xfe\xe9\0\n\0", "é"),
        ] {
            assert_eq!(LineReader::new(Trickle(bytes)).line().unwrap(), Some(Ok(line.into())));
        }
    }

    #[test]
    fn a_bad_line_costs_only_itself() {
        let mut bytes = vec![b'1'; MAX_LINE + 1];
        bytes.extend(b"\nmis\xe8re");
        assert_eq!(lines(&bytes), [Err(TextError::LineTooLong), Ok("misère".into())]);
        let half_a_character = b"\xff\xfe\x00\xd8\n\0s\0";
        assert_eq!(lines(half_a_character), [Err(TextError::NotUnicode), Ok("s".into())]);
    }
}
