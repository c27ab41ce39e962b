//! The bytes of a file as text.

use encoding_rs::WINDOWS_1252;

/// A whole file as text with plain line ends. It may be UTF-8, UTF-16 with a byte-order mark, or
/// Windows-1252, which is what Notepad calls ANSI.
pub fn decode(bytes: &[u8]) -> String {
    // `encoding_rs` follows a byte-order mark if there is one.
    let text = str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Into::into);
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
        ] {
            assert_eq!(decode(&bytes), "misère\nb");
        }
    }
}
