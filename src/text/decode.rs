//! Which encoding a file is in.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The encoding that a file's first bytes show, and the length of its byte-order mark.
pub(super) fn sniff(start: &[u8]) -> (&'static Encoding, usize) {
    // Without a mark, UTF-16 shows by the zero halves of its first two characters.
    Encoding::for_bom(start).unwrap_or(match start {
        [1..=255, 0, 1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, 0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// A whole file as text with plain line ends. What is not Unicode is read as Windows-1252, which
/// is what Notepad calls ANSI.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = sniff(bytes);
    let (mut text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if damaged && encoding == UTF_8 && mark == 0 {
        text = WINDOWS_1252.decode_without_bom_handling(bytes).0;
    }
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_alike() {
        let wide = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            b"\xef\xbb\xbfmis\xc3\xa8re\r\nb".to_vec(),
            b"mis\xe8re\rb\x1a".to_vec(),
            wide("\u{feff}misère\r\nb", u16::to_le_bytes),
            wide("\u{feff}misère\nb", u16::to_be_bytes),
            wide("misère\nb", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&bytes), "misère\nb");
        }
    }
}
